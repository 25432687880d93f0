//! Reads a data source now, or leaves it for the apply.

use super::planner::Planner;
use super::{Action, Read, Reason, ResourceChange};
use crate::addr::Mode;
use crate::diag::{Diagnostic, Severity};
use crate::dialect::Difference;
use crate::graph::{Item, NodeId, Site, Use};
use crate::provider::Basis;
use crate::value::{Origin, Value};
use crate::walk::{BlockVisit, LoadedProject, Visit};

impl Planner<'_> {
    pub(super) fn plan_read(
        &mut self,
        visit: &Visit,
        waits: bool,
        found: &mut Vec<Diagnostic>,
    ) -> Value {
        let reported = found.len();
        let value = self.read_or_defer(visit, waits, found);
        if visit.block.resource.check.is_some() {
            // A `check` block never stops a plan.
            found[reported..].iter_mut().for_each(|it| it.severity = Severity::Warning);
        }
        value.unwrap_or_else(Value::failed)
    }

    fn read_or_defer(
        &mut self,
        visit: &Visit,
        waits: bool,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Value> {
        visit.preconditions_hold(found).then_some(())?;
        let config = visit.decode(found).value;
        let is_ephemeral = visit.address.resource.mode == Mode::Ephemeral;
        let reason = match config.origin() {
            Some(Origin::Failed) => return None,
            Some(Origin::AfterApply(_)) => Some(Reason::ReadBecauseConfigUnknown),
            _ if is_ephemeral && !self.project.dialect.has(Difference::EphemeralsInPlan) => None,
            _ => waits.then_some(Reason::ReadBecauseDependencyPending),
        };
        let (provider, schema) =
            (visit.block.kind.provider.clone(), visit.resource_type().schema());
        let address = visit.address.clone();
        let (value, basis) = match reason {
            Some(_) => (visit.resource_type().defer(&visit.request(0), &config), Basis::Language),
            None => {
                let read = self.priors.read(visit, &config).map_err(|it| found.push(it)).ok()?;
                (read.value, read.basis)
            }
        };
        if reason.is_none() || is_ephemeral {
            let (address, provider, schema) = (address.clone(), provider.clone(), schema.clone());
            self.plan.reads.push(Read { address, provider, schema, value: value.clone(), basis });
        }
        visit.postconditions_hold(&value, found);
        let again_for_check =
            visit.block.resource.check.as_ref().map(|_| Reason::ReadBecauseCheckNested);
        if let Some(reason) = reason.or(again_for_check).filter(|_| !is_ephemeral) {
            let change = ResourceChange {
                address,
                previous_address: None,
                deposed: None,
                provider,
                schema: schema.clone(),
                action: Action::Read,
                reason: Some(reason),
                before: None,
                after: Some(value.clone()),
                replace_paths: Vec::new(),
                importing: None,
                basis: Basis::Language,
            };
            self.record(visit.block.node, Some(visit.place.module), change);
        }
        Some(value)
    }

    /// Whether something that the block waits for has yet to change.
    pub(super) fn has_pending_dependency(&mut self, block: &BlockVisit) -> bool {
        let graph = &self.project.graph;
        let ([named, behind], reader) =
            (self.awaited(block), (graph[block.node].module, block.module));
        named.into_iter().any(|node| self.pending.has(graph, node, reader))
            || self.pending.has_behind(graph, behind, reader)
    }

    /// Resources that it names; and what its own and its modules' `depends_on` name, which counts
    /// with all that is behind it.
    ///
    /// A reference through a local does not count, unless the block has conditions.
    fn awaited(&self, block: &BlockVisit) -> [Vec<NodeId>; 2] {
        let LoadedProject { config, graph, .. } = self.project;
        let lifecycle = &block.resource.lifecycle;
        let (mut direct, mut with_dependencies) = (Vec::new(), Vec::new());
        if !lifecycle.preconditions.is_empty() || !lifecycle.postconditions.is_empty() {
            with_dependencies.push(block.node);
        }
        let counts = |used: &&Use| {
            used.site != Site::DependsOn
                || graph.literal_key(used).is_none()
                || self.project.dialect.has(Difference::KeyedDependsOnDefers)
        };
        for used in graph[block.node].uses.iter().filter(counts) {
            match graph.used(config, used) {
                Some(node) if graph[node].is_resource() => direct.push(node),
                Some(node) if used.site == Site::DependsOn => with_dependencies.push(node),
                _ => {}
            }
        }
        let modules =
            std::iter::successors(Some(graph[block.node].module), |id| config.node(*id).parent);
        for call in modules.filter_map(|module| graph.find(module, &Item::Expand)) {
            let written =
                graph[call].uses.iter().filter(|used| used.site == Site::DependsOn).filter(counts);
            with_dependencies.extend(written.filter_map(|used| graph.used(config, used)));
        }
        [direct, with_dependencies]
    }
}
