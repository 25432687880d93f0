//! The plan pass: collects changes as the walk goes.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::imports::Imports;
use super::pending::Pending;
use super::priors::Prior;
use super::removals::Removals;
use super::{Action, Goal, Plan, Priors, ResourceChange, Unjudged, self_reference};
use crate::addr::{Key, Mode, ResourceInstance, Target};
use crate::diag::Diagnostic;
use crate::graph::{NodeId, Selection};
use crate::sort;
use crate::value::Value;
use crate::walk::{BlockVisit, Each, Evaluation, InstanceId, LoadedProject, Pass};
use crate::{Message, message};

pub struct Planner<'a> {
    pub(super) project: &'a LoadedProject,
    pub(super) priors: &'a Priors<'a>,
    pub(super) goal: &'a Goal,
    pub(super) generation: u64,
    pub(super) early_creations: HashSet<NodeId>,
    pub(super) imports: Imports<'a>,
    pub(super) removals: Removals,
    /// Of current objects, where `replace_triggered_by` can find them. Without it they go straight
    /// into the plan, which is quicker.
    pub(super) changes: BTreeMap<ResourceInstance, ResourceChange>,
    has_triggers: bool,
    pub(super) pending: Pending,
    /// Blocks with an instance that is updated or replaced.
    pub(super) altered: HashSet<(NodeId, InstanceId)>,
    /// Prior instances, under their block until it has been walked.
    waiting: HashMap<Option<NodeId>, Vec<(&'a ResourceInstance, Prior<'a>)>>,
    pub(super) plan: Plan,
}

/// Blocks whose replacements create first: `create_before_destroy` spreads to dependencies,
/// though not from a block that targeting leaves out.
pub fn early_creations(project: &LoadedProject, selection: &Selection) -> HashSet<NodeId> {
    let LoadedProject { config, graph, .. } = project;
    let asks = |id: &NodeId| {
        graph[*id]
            .resource(config)
            .is_some_and(|it| it.lifecycle.create_before_destroy == Some(true))
    };
    graph
        .with_dependencies(graph.ids().filter(|id| selection.visits(*id)).filter(asks).collect())
        .collect()
}

impl<'a> Planner<'a> {
    pub fn new(
        project: &'a LoadedProject,
        priors: &'a Priors,
        goal: &'a Goal,
        generation: u64,
    ) -> Self {
        let mut waiting = HashMap::<_, Vec<_>>::default();
        let managed = priors.iter().filter(|(at, _)| at.resource.mode == Mode::Managed);
        let managed: Vec<_> = managed.map(|(address, prior)| (address, *prior)).collect();
        for siblings in managed.chunk_by(|(one, _), (other, _)| one.is_sibling(other)) {
            let block = project.graph.block_of(&project.config, siblings[0].0);
            waiting.entry(block).or_default().extend_from_slice(siblings);
        }
        let mut resources = project.config.nodes.iter().flat_map(|it| it.module.resources.values());
        Self {
            project,
            priors,
            goal,
            generation,
            early_creations: early_creations(project, &goal.selection),
            imports: Imports::default(),
            removals: Removals::of(&project.config),
            changes: BTreeMap::new(),
            has_triggers: resources.any(|it| !it.lifecycle.replace_triggered_by.is_empty()),
            pending: Pending::default(),
            altered: HashSet::default(),
            waiting,
            plan: Plan { changes: Vec::with_capacity(priors.len()), ..Plan::default() },
        }
    }

    pub(super) fn record(
        &mut self,
        node: NodeId,
        module: Option<InstanceId>,
        change: ResourceChange,
    ) {
        if change.action != Action::NoOp && change.address.resource.mode == Mode::Managed {
            self.pending.add(node, module);
        }
        if change.action.updates_or_replaces() {
            self.altered.extend(module.map(|module| (node, module)));
        }
        match self.has_triggers {
            true => drop(self.changes.insert(change.address.clone(), change)),
            false => self.plan.changes.push(change),
        }
    }

    pub(super) fn cannot_judge(&mut self, address: &ResourceInstance, why: Message) {
        self.plan.unjudged.push(Unjudged { address: address.clone(), why });
    }

    /// Deals with the prior instances whose block is gone, or was never reached.
    pub fn finish(mut self, evaluation: &Evaluation, diagnostics: &mut Vec<Diagnostic>) -> Plan {
        let mut blocks: Vec<_> = self.waiting.keys().copied().collect();
        sort::ascending(&mut blocks);
        for block in blocks {
            self.settle_priors(evaluation, block, diagnostics);
        }
        self.plan.changes.extend(self.changes.into_values());
        sort::by(&mut self.plan.unjudged, |a, b| a.address.cmp(&b.address));
        self.plan
    }

    fn settle_priors(
        &mut self,
        evaluation: &Evaluation,
        block: Option<NodeId>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let waiting = self.waiting.remove(&block).unwrap_or_default();
        for siblings in waiting.chunk_by(|(one, _), (other, _)| one.is_sibling(other)) {
            let within = evaluation.find(&siblings[0].0.module).ok().zip(block);
            let expanded = within.and_then(|(module, block)| evaluation.expansion(module, block));
            // Both are in the order of their keys.
            let mut declared = expanded.map_or(&[][..], |it| it.each()).iter().peekable();
            for (address, prior) in siblings {
                while declared.next_if(|each| each.key < address.key).is_some() {}
                let is_planned = declared.next_if(|each| each.key == address.key).is_some();
                if !is_planned || !prior.stored.deposed.is_empty() {
                    self.settle(evaluation, block, address, *prior, diagnostics);
                }
            }
        }
    }

    fn keyless_replacement(&self, block: &BlockVisit) -> Option<Diagnostic> {
        let is_repeated = block.expanded.each().first().is_some_and(|each| each.key != Key::None);
        let address = block.address(Key::None);
        (is_repeated && self.goal.replace.contains(&address)).then(|| {
            let detail = message!("replace-lacks-key", address = address.to_string());
            Diagnostic::warning("Incompletely-matched force-replace resource instance", detail)
        })
    }
}

impl Pass for Planner<'_> {
    fn is_destroying(&self) -> bool {
        self.goal.destroy
    }

    fn has_stand_in(&self, block: &Target, written: &[Each]) -> bool {
        self.priors.has_stand_in(block, written, self.project.providers.has_real_state())
    }

    fn before_node(&mut self, evaluation: &Evaluation, node: NodeId, found: &mut Vec<Diagnostic>) {
        if !self.goal.destroy {
            self.imports = Imports::gather(self.project, evaluation, node, found);
        }
    }

    fn block(&mut self, block: &BlockVisit, found: &mut Vec<Diagnostic>) -> Vec<(Key, Value)> {
        found.extend(self_reference::check(block, &self.goal.selection));
        found.extend(self.keyless_replacement(block));
        let is_managed = block.resource.address.mode == Mode::Managed;
        let waits = !is_managed && self.has_pending_dependency(block);
        let selection = &self.goal.selection;
        let mut values = block.instances(found, |visit, found| {
            selection.covers(Some(block.node), &visit.address).then(|| match is_managed {
                true => self.plan_managed(visit, found),
                false => self.plan_read(visit, waits, found),
            })
        });
        values.extend(self.priors.untouched(block, selection));
        values
    }

    fn after_node(&mut self, evaluation: &Evaluation, node: NodeId, found: &mut Vec<Diagnostic>) {
        self.imports.report_absent_targets(evaluation, found);
        self.settle_priors(evaluation, Some(node), found);
    }
}
