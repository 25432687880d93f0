//! A data source that waits for a pending change, and leaves existing objects' values unknown.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::proof::{Draft, unwritable};
use super::{Cure, Cured, Pitfall};
use crate::addr::{Mode, ResourceInstance, Target};
use crate::analysis::analyzer::outwards;
use crate::analysis::edit::{block_around, blocks_after, deletion, free_name};
use crate::analysis::{Analyzer, TextEdit, holder, keyless};
use crate::config::ModuleId;
use crate::engine::Outcome;
use crate::graph::{NodeId, Site};
use crate::message;
use crate::plan::{Action, Plan, Reason};
use crate::source::Span;
use crate::syntax::{Step, Traversal};
use crate::value::{Cause, Origin, Value};

/// Data sources that only compute, so that reading them early cannot fail or be out of date.
const COMPUTING: [&str; 4] =
    ["aws_iam_policy_document", "cloudinit_config", "google_iam_policy", "template_file"];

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
        let nodes = is_more_than_update.keys().copied().collect();
        Self {
            with_dependants: analyzer.graph().with_dependants(nodes).collect(),
            is_more_than_update,
        }
    }
}

/// `None` if the read has to wait: the data source itself names an object that is yet to be made.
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

pub fn cure(outcome: &Outcome, holds: &[Hold]) -> Cured {
    let analyzer = Analyzer::new(outcome);
    let (mut entries, mut references) = (BTreeMap::<_, (_, HashSet<_>)>::new(), BTreeMap::new());
    for hold in holds {
        match hold {
            Hold::DependsOn { block, entry } => {
                let header = analyzer.block(block).ok_or_else(unwritable)?.declaration.header;
                entries.entry(header).or_insert((block, HashSet::new())).1.insert(*entry);
            }
            Hold::Reference { read, module, traversal } => {
                references.insert(traversal.span(), (read, *module, traversal));
            }
        }
    }
    let (mut edits, mut steps, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (block, dropped) in entries.values() {
        let (cuts, is_whole) = without_entries(&analyzer, dropped).ok_or_else(unwritable)?;
        let block = keyless(block).to_string();
        edits.extend(cuts);
        steps.push(match is_whole {
            true => message!("pitfall-depends-on-dropped", block = block),
            false => message!("pitfall-depends-on-narrowed", block = block),
        });
    }
    notes.extend((!entries.is_empty()).then(|| message!("pitfall-depends-on-order")));
    let mut locals = HashMap::<_, String>::new();
    for (span, (read, module, traversal)) in references {
        let written = traversal.to_string();
        if !locals.contains_key(&(module, written.clone())) {
            let declared = &analyzer.config().module(module).locals;
            let is_taken =
                |name: &str| declared.contains_key(name) || locals.values().any(|it| it == name);
            let name = free_name(&local_name(traversal), is_taken);
            let block = analyzer.block(&Target::Resource(read.clone())).ok_or_else(unwritable)?;
            let text = format!("locals {{\n  {name} = {written}\n}}");
            edits.extend(blocks_after(outcome.sources(), block.declaration.span, &text));
            steps.push(message!(
                "pitfall-through-local",
                name = &written,
                read = read.keyless(),
                local = &name
            ));
            if !COMPUTING.contains(&&*read.resource.type_name) {
                notes.push(message!("pitfall-read-early", read = read.keyless()));
            }
            locals.insert((module, written.clone()), name);
        }
        edits.extend(
            locals.get(&(module, written)).map(|it| TextEdit::new(span, format!("local.{it}"))),
        );
    }
    notes.dedup();
    let mut steps = steps.into_iter();
    let description = steps.next().ok_or_else(unwritable)?;
    let draft = Draft { edits, description, notes: steps.chain(notes).collect() };
    draft.prove(outcome, &|before, after| victims(&after.plan).len() < victims(&before.plan).len())
}

/// The edits that take entries out of one `depends_on`, and whether that was all of them.
fn without_entries(analyzer: &Analyzer, dropped: &HashSet<Span>) -> Option<(Vec<TextEdit>, bool)> {
    let block = block_around(analyzer.sources(), *dropped.iter().next()?)?;
    let argument = block.body.attribute("depends_on")?;
    let spans: Vec<_> = argument.value.as_list()?.iter().map(|entry| entry.span).collect();
    let Some(last_kept) = spans.iter().rfind(|span| !dropped.contains(span)) else {
        return Some((vec![deletion(analyzer.sources(), argument.span())], true));
    };
    let leading = spans.iter().zip(spans.iter().skip(1));
    let leading = leading.filter(|(entry, _)| dropped.contains(entry) && *entry < last_kept);
    let leading = leading.map(|(entry, next)| Span { end: next.start, ..*entry });
    let trailing = Span { start: last_kept.end, ..*spans.last()? };
    Some((leading.chain([trailing]).map(|span| TextEdit::new(span, "")).collect(), false))
}

/// `alerts_arn` for `aws_sns_topic.alerts.arn`.
fn local_name(traversal: &Traversal) -> String {
    let names = traversal.steps.iter().filter_map(Step::as_attribute).map(|name| &*name.text);
    names.collect::<Vec<_>>().join("_")
}
