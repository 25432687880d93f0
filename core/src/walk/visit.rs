//! What a pass is given to handle one resource block in one module instance.

use std::rc::Rc;

use super::{Each, Evaluation, Expanded, InstanceId, LoadedProject, Place, ResolvedType, Rule};
use crate::addr::{Key, ResourceInstance, Target};
use crate::config::Resource;
use crate::diag::Diagnostic;
use crate::eval::body::{self, Decoded};
use crate::graph::{NodeId, choose_provider};
use crate::provider::{Request, ResourceType, is_about_combination};
use crate::value::Value;

/// What sets validating, planning and applying apart.
pub trait Pass {
    /// Answers with the value of each instance that references can reach.
    fn block(&mut self, block: &BlockVisit, diagnostics: &mut Vec<Diagnostic>)
    -> Vec<(Key, Value)>;

    fn is_destroying(&self) -> bool {
        false
    }

    /// Whether a block with these `written` instances gets one that stands for its looked-up keys.
    fn has_stand_in(&self, _block: &Target, _written: &[Each]) -> bool {
        true
    }

    fn before_node(&mut self, _: &Evaluation, _: NodeId, _: &mut Vec<Diagnostic>) {}

    /// The block has been visited in every instance of its module.
    fn after_node(&mut self, _: &Evaluation, _: NodeId, _: &mut Vec<Diagnostic>) {}
}

pub struct BlockVisit<'a> {
    pub evaluation: &'a Evaluation,
    pub node: NodeId,
    pub module: InstanceId,
    pub resource: &'a Resource,
    pub kind: &'a ResolvedType,
    pub expanded: &'a Expanded,
}

pub struct Visit<'a> {
    pub block: &'a BlockVisit<'a>,
    pub address: ResourceInstance,
    pub place: Place,
    /// The values of its `provider` block.
    settings: Value,
    pub(crate) provider_key: Option<Rc<str>>,
}

impl BlockVisit<'_> {
    pub fn address(&self, key: Key) -> ResourceInstance {
        let module = self.evaluation[self.module].address.clone();
        ResourceInstance { module, resource: self.resource.address.clone(), key }
    }

    /// Visits each instance, and notes its address on whatever the visit reports.
    pub fn instances(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        mut visit: impl FnMut(&Visit, &mut Vec<Diagnostic>) -> Option<Value>,
    ) -> Vec<(Key, Value)> {
        let project = &self.evaluation.project;
        let choice =
            choose_provider(&project.config, project.graph[self.node].module, self.resource);
        let budget = &self.evaluation.context.budget;
        let within_budget = |_: &&Each| !budget.is_exhausted();
        let outer = budget.repeat(self.expanded.each().len());
        let visits = self.expanded.each().iter().take_while(within_budget).filter_map(|each| {
            let before = diagnostics.len();
            let place = Place { module: self.module, each: each.clone(), this: None };
            let (settings, provider_key) =
                self.provider_instance(&choice, &place, diagnostics).unwrap_or((Value::NULL, None));
            let address = self.address(each.key.clone());
            let instance = Visit { block: self, address, place, settings, provider_key };
            let value = visit(&instance, diagnostics);
            for diagnostic in &mut diagnostics[before..] {
                diagnostic.span.get_or_insert(self.resource.declaration.header);
                if !self.evaluation.is_validating() {
                    diagnostic.instances.push(Target::Resource(instance.address.clone()));
                }
            }
            Some((each.key.clone(), value?))
        });
        let values = visits.collect();
        budget.end_repeat(outer);
        values
    }
}

impl Visit<'_> {
    pub fn resource_type(&self) -> &ResourceType {
        &self.block.kind.resource_type
    }

    /// `generation` tells one apply's made-up values from another's.
    pub fn request(&self, generation: u64) -> Request<'_> {
        let LoadedProject { seed, now, .. } = *self.block.evaluation.project;
        Request { address: &self.address, settings: &self.settings, seed, generation, now }
    }

    /// Evaluates the block's arguments, and has the provider look them over.
    pub fn decode(&self, diagnostics: &mut Vec<Diagnostic>) -> Decoded {
        let (body, resource_type) = (&self.block.resource.body, self.resource_type());
        let reported = diagnostics.len();
        let decoded = self.block.evaluation.with_evaluator(&self.place, diagnostics, |evaluator| {
            body::decode(evaluator, body, resource_type.schema())
        });
        // The real tools stop at a misspelt `instance_typ`, and do not also miss `instance_type`.
        let is_broken = diagnostics.iter().skip(reported).any(Diagnostic::is_error);
        let objections = resource_type.validate(&decoded.value, body).into_iter();
        diagnostics.extend(objections.filter(|it| !(is_broken && is_about_combination(it))));
        decoded
    }

    pub fn preconditions_hold(&self, diagnostics: &mut Vec<Diagnostic>) -> bool {
        let conditions = &self.block.resource.lifecycle.preconditions;
        self.block.evaluation.holds(
            Rule::ResourcePrecondition,
            conditions,
            &self.place,
            diagnostics,
        )
    }

    pub fn postconditions_hold(&self, this: &Value, diagnostics: &mut Vec<Diagnostic>) -> bool {
        let conditions = &self.block.resource.lifecycle.postconditions;
        let place = Place { this: Some(this.clone()), ..self.place.clone() };
        self.block.evaluation.holds(Rule::ResourcePostcondition, conditions, &place, diagnostics)
    }
}
