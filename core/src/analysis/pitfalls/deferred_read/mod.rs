//! A data source that waits for a pending change, and leaves existing objects' values unknown.

mod cure;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

pub use cure::draft;

use super::{Cure, Pitfall};
use crate::addr::{Mode, ResourceInstance, Target};
use crate::analysis::analyzer::outwards;
use crate::analysis::{Analyzer, holder, keyless};
use crate::config::ModuleId;
use crate::graph::{NodeId, Site};
use crate::message;
use crate::plan::{Action, Plan, Reason};
use crate::source::Span;
use crate::syntax::Traversal;
use crate::value::{Cause, Origin, Value};

/// What makes a read wait.
#[derive(Clone)]
pub enum Hold {
    /// An entry in the `depends_on` of the data source, or of a module around it.
    DependsOn { block: Target, entry: Span },
    /// The data source names a resource that is being updated. Through a local it would not wait.
    Reference { read: ResourceInstance, module: ModuleId, traversal: Traversal },
}

impl Hold {
    fn span(&self) -> Span {
        match self {
            Self::DependsOn { entry, .. } => *entry,
            Self::Reference { traversal, .. } => traversal.span(),
        }
    }
}

/// The blocks of managed resources that have a change pending.
struct Pending {
    /// Whether some instance is created, destroyed or replaced, and not just updated.
    is_more_than_update: HashMap<NodeId, bool>,
    with_dependants: HashSet<NodeId>,
    /// The same, for the blocks that are more than updated.
    behind_new: HashSet<NodeId>,
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(analyzer: &Analyzer) -> Vec<Pitfall> {
    let (pending, mut first_holds) = (OnceCell::new(), HashMap::new());
    let mut by_first_hold = BTreeMap::<Span, (&ResourceInstance, Vec<Hold>, Vec<Target>)>::new();
    for (victim, read) in victims(analyzer.plan) {
        let first = first_holds.entry(read.keyless()).or_insert_with(|| {
            let holds = holds(analyzer, read, pending.get_or_init(|| Pending::of(analyzer)))?;
            let first = holds.first()?.span();
            by_first_hold.entry(first).or_insert((read, Vec::new(), Vec::new())).1.extend(holds);
            Some(first)
        });
        if let Some((_, _, victims)) = first.and_then(|first| by_first_hold.get_mut(&first)) {
            victims.push(victim);
        }
    }
    let pitfall =
        |(span, (read, holds, victims)): (Span, (&ResourceInstance, Vec<Hold>, Vec<Target>))| {
            let (name, victim) = (analyzer.sources().snippet(span), victims.first()?.to_string());
            let (text, block) = match holds.first()? {
                Hold::DependsOn { block, .. } => {
                    let (holder, read) = (keyless(block).to_string(), read.keyless());
                    let text = message!(
                        "pitfall-depends-on",
                        block = holder,
                        read = read,
                        name = name,
                        victim = victim
                    );
                    (text, block.clone())
                }
                Hold::Reference { .. } => {
                    let text = message!(
                        "pitfall-names-pending",
                        read = read.keyless(),
                        name = name,
                        victim = victim
                    );
                    (text, Target::Resource(read.clone()))
                }
            };
            let is_editable = holds.iter().all(|hold| analyzer.is_editable(hold.span()));
            let cure = is_editable.then_some(Cure::DeferredRead(holds));
            let victims = victims.iter().map(keyless).collect();
            Some(Pitfall { victims, ..Pitfall::new(text, span, Some(&block), cure) })
        };
    by_first_hold.into_iter().filter_map(pitfall).collect()
}

/// The existing objects with unknown values, and the blocks with unknown keys, each with the
/// deferred read behind that. Those that are replaced come first.
fn victims(plan: &Plan) -> Vec<(Target, &ResourceInstance)> {
    let existing = plan.changes.iter().filter(|it| it.before.is_some());
    let (replaced, others): (Vec<_>, Vec<_>) = existing.partition(|it| it.action.is_replace());
    let objects = replaced.into_iter().chain(others).filter(|it| it.action != Action::NoOp);
    let objects = objects.map(|it| (Target::Resource(it.address.clone()), &it.after));
    let unexpanded = plan.expansions.iter().filter(|it| it.keys.is_none());
    let mut found = Vec::new();
    for (victim, value) in unexpanded.map(|it| (it.block.clone(), &it.value)).chain(objects) {
        let mut waiting = value.as_ref().map(awaited).unwrap_or_default();
        let mut seen = HashSet::new();
        while let Some(source) = waiting.pop() {
            let Some(read) = plan.change(&source).filter(|_| seen.insert(source)) else { continue };
            match read.reason {
                Some(Reason::ReadBecauseDependencyPending) => {
                    found.push((victim.clone(), &read.address))
                }
                _ => waiting.extend(read.after.iter().flat_map(awaited)),
            }
        }
    }
    found
}

/// The data sources that the unknown parts of a value wait for.
fn awaited(value: &Value) -> Vec<ResourceInstance> {
    let mut found = Vec::new();
    value.walk(&mut |_, part| {
        if let Some(Origin::AfterApply(cause)) = part.as_unknown().map(|it| &it.origin)
            && let Cause::Attribute { instance, .. } = &**cause
            && instance.resource.mode == Mode::Data
        {
            found.push(instance.clone());
        }
        !part.is_wholly_known()
    });
    found
}

impl Pending {
    fn of(analyzer: &Analyzer) -> Self {
        let mut is_more_than_update = HashMap::new();
        for change in &analyzer.plan.changes {
            if !matches!(change.action, Action::NoOp | Action::Read)
                && let Some(node) = analyzer.graph().block_of(analyzer.config(), &change.address)
            {
                *is_more_than_update.entry(node).or_default() |= change.action != Action::Update;
            }
        }
        let dependants = |nodes| analyzer.graph().with_dependants(nodes).collect();
        let new =
            is_more_than_update.iter().filter(|(_, is_more)| **is_more).map(|(node, _)| *node);
        Self {
            with_dependants: dependants(is_more_than_update.keys().copied().collect()),
            behind_new: dependants(new.collect()),
            is_more_than_update,
        }
    }
}

/// `None` if the read has to wait: the data source itself names an object that is yet to be made,
/// or a module that has one.
fn holds(analyzer: &Analyzer, read: &ResourceInstance, pending: &Pending) -> Option<Vec<Hold>> {
    let (config, graph) = (analyzer.config(), analyzer.graph());
    let own = Target::Resource(read.clone());
    let mut holds = Vec::new();
    for block in outwards(own.clone()) {
        for entry in analyzer.block(&block)?.depends_on {
            let named = analyzer.nodes_named(config.find(&holder(&block))?, &entry.unquoted());
            let waits = |node: &NodeId| match block == own && graph[*node].is_resource() {
                true => pending.is_more_than_update.contains_key(node),
                false => pending.with_dependants.contains(node),
            };
            if named.iter().any(waits) {
                let is_new = |node: &NodeId| {
                    !graph[*node].is_resource() && pending.behind_new.contains(node)
                };
                (block != own || !named.iter().any(is_new)).then_some(())?;
                holds.push(Hold::DependsOn { block: block.clone(), entry: entry.span });
            }
        }
    }
    for used in &graph[analyzer.block(&own)?.node].uses {
        match graph.used(config, used).and_then(|node| pending.is_more_than_update.get(&node)) {
            Some(true) => return None,
            Some(false) if used.site != Site::DependsOn => holds.push(Hold::Reference {
                read: read.clone(),
                module: used.module,
                traversal: used.traversal.clone(),
            }),
            _ => {}
        }
    }
    Some(holds)
}
