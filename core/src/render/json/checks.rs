//! `checks`: the verdicts on conditions, gathered by the block and the instance that they guard.

use foldhash::HashMap;
use planground_answers::json::{
    Check, CheckProblem, CheckStatus, CheckedAddress, CheckedBlock, CheckedInstance,
};
use planground_messages::Catalog;

use super::{address_in, instance_key, mode, module_address, unless_empty};
use crate::addr::{Key, ResourceInstance};
use crate::config::{Condition, Module};
use crate::engine::Outcome;
use crate::graph::{Item, NodeId};
use crate::sort;
use crate::source::Span;
use crate::walk::{Expanded, InstanceId, LoadedProject, Verdict};

struct Gathering<'a> {
    outcome: &'a Outcome,
    verdicts: HashMap<(Span, InstanceId, &'a Key), &'a Verdict>,
    catalog: &'a Catalog,
}

pub fn checks(outcome: &Outcome, catalog: &Catalog) -> Vec<Check> {
    let tested = outcome.evaluation.tested();
    // The real tools test nothing in a plan to destroy.
    let verdicts = tested.iter().filter(|_| !outcome.plan.is_destroy);
    let verdicts = verdicts.map(|it| ((it.condition, it.module, &it.key), &it.verdict)).collect();
    let gathering = Gathering { outcome, verdicts, catalog };
    let graph = &outcome.evaluation.project.graph;
    let mut checks: Vec<_> = graph.ids().filter_map(|node| gathering.block(node)).collect();
    sort::by(&mut checks, |a, b| a.address.to_display.cmp(&b.address.to_display));
    checks
}

/// The kind of a block that can have conditions, its keyword in an address, its name, and those.
fn conditions_of<'a>(
    module: &'a Module,
    item: &'a Item,
) -> Option<(&'static str, String, &'a str, Vec<&'a Condition>)> {
    let named = |kind, keyword: &str, name: &'a str, conditions: &'a [Condition]| {
        (kind, format!("{keyword}.{name}"), name, conditions.iter().collect())
    };
    Some(match item {
        Item::Variable(name) => named("var", "var", name, &module.variables.get(name)?.validations),
        Item::Check(name) => named("check", "check", name, &module.checks.get(name)?.asserts),
        Item::Output(name) => {
            named("output_value", "output", name, &module.outputs.get(name)?.preconditions)
        }
        Item::Resource(address) => {
            let lifecycle = &module.resources.get(address)?.lifecycle;
            let conditions = lifecycle.preconditions.iter().chain(&lifecycle.postconditions);
            ("resource", address.to_string(), &address.name, conditions.collect())
        }
        Item::Expand | Item::Local(_) | Item::Provider(_) | Item::Close => return None,
    })
}

impl Gathering<'_> {
    fn block(&self, node: NodeId) -> Option<Check> {
        let evaluation = &self.outcome.evaluation;
        let LoadedProject { config, graph, .. } = &*evaluation.project;
        let (id, item) = (graph[node].module, &graph[node].item);
        let (kind, local, name, conditions) =
            conditions_of(config.module(id), item).filter(|it| !it.3.is_empty())?;
        let resource = if let Item::Resource(resource) = item { Some(resource) } else { None };
        let mut instances = Vec::new();
        let mut is_expanded = self.is_reached(node);
        for within in evaluation.instances_of(id).iter().filter(|_| self.is_reached(node)) {
            let module = &evaluation[*within].address;
            let keys: Vec<_> = match resource.and(Some(evaluation.expansion(*within, node))) {
                None => vec![Key::None],
                Some(expanded) => {
                    is_expanded &= expanded.is_some_and(Expanded::is_decided);
                    expanded.iter().flat_map(|it| it.each()).map(|it| it.key.clone()).collect()
                }
            };
            for key in keys {
                let to_display = match resource.cloned() {
                    None => address_in(&module.to_string(), &local),
                    Some(resource) => {
                        let (module, key) = (module.clone(), key.clone());
                        ResourceInstance { module, resource, key }.to_string()
                    }
                };
                let address = CheckedAddress {
                    instance_key: instance_key(&key),
                    module: (!module.is_root()).then(|| module.to_string()),
                    to_display,
                };
                instances.push(self.instance(address, &conditions, *within, &key));
            }
        }
        sort::by(&mut instances, |a, b| a.address.to_display.cmp(&b.address.to_display));
        let least = if is_expanded { CheckStatus::Pass } else { CheckStatus::Unknown };
        let module = module_address(config, id);
        Some(Check {
            address: CheckedBlock {
                kind,
                mode: resource.map(|it| mode(it.mode)),
                name: name.to_owned(),
                to_display: address_in(&module, &local),
                module: (!module.is_empty()).then_some(module),
                type_name: resource.map(|it| it.type_name.to_string()),
            },
            status: instances.iter().map(|it| it.status).fold(least, Ord::max),
            instances: unless_empty(instances),
        })
    }

    /// Whether the plan came to the block, in module instances that are all known.
    fn is_reached(&self, node: NodeId) -> bool {
        let Outcome { evaluation, plan, .. } = self.outcome;
        let LoadedProject { config, graph, .. } = &*evaluation.project;
        let mut calls =
            std::iter::successors(Some(graph[node].module), |id| config.node(*id).parent);
        let is_expanded = |called| {
            let Some((parent, call)) =
                config.node(called).parent.zip(graph.find(called, &Item::Expand))
            else {
                return true;
            };
            let mut callers = evaluation.instances_of(parent).iter();
            callers.all(|it| evaluation.expansion(*it, call).is_some_and(Expanded::is_decided))
        };
        let is_root_output = matches!(graph[node].item, Item::Output(_))
            && config.node(graph[node].module).parent.is_none();
        self.outcome.selection().visits(node)
            && (!plan.is_destroy || is_root_output)
            && calls.all(is_expanded)
    }

    fn instance(
        &self,
        address: CheckedAddress,
        conditions: &[&Condition],
        within: InstanceId,
        key: &Key,
    ) -> CheckedInstance {
        let (mut status, mut problems) = (CheckStatus::Pass, Vec::new());
        for condition in conditions {
            let own = match self.verdicts.get(&(condition.condition.span, within, key)) {
                Some(Verdict::Holds) => CheckStatus::Pass,
                None | Some(Verdict::Unknown) => CheckStatus::Unknown,
                Some(Verdict::Invalid) => CheckStatus::Error,
                Some(Verdict::Fails(message)) => {
                    let written = Some(message).filter(|it| it.code == "condition-failed");
                    problems.extend(
                        written.map(|it| CheckProblem { message: self.catalog.format(it) }),
                    );
                    CheckStatus::Fail
                }
            };
            status = status.max(own);
        }
        sort::ascending(&mut problems);
        CheckedInstance { address, status, problems: unless_empty(problems) }
    }
}
