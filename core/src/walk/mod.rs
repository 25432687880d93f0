//! Visits the graph in order, expanding blocks and keeping values. Every pass shares it.

mod conditions;
mod evaluation;
mod expand;
mod named;
mod project;
mod provider;
mod scope;
mod stand_in;
mod visit;

use std::rc::Rc;

pub use conditions::Rule;
pub(crate) use conditions::{Verdict, explanation};
pub use evaluation::{Evaluation, InstanceId, ModuleValues, Place, Presence};
pub use expand::{Each, Expanded};
pub use project::{LoadedProject, ResolvedType};
pub use scope::PlaceScope;
pub(crate) use stand_in::has_looked_up_keys;
pub use visit::{BlockVisit, Pass, Visit};

pub use crate::deprecated::walk::*;

use expand::Refusal;

use crate::addr::{Key, Path, ResourceInstance, Target};
use crate::config::{Declaration, ModuleId, ProviderConfig, Repetition, Resource};
use crate::diag::Diagnostic;
use crate::eval::body;
use crate::functions::Context;
use crate::graph::{Item, NodeId, Selection};
use crate::limits::{self, Exceeded};
use crate::schema;
use crate::value::{Cause, Origin, Type, Value};

pub fn walk(
    project: &Rc<LoadedProject>,
    context: Context,
    selection: &Selection,
    pass: &mut dyn Pass,
    diagnostics: &mut Vec<Diagnostic>,
) -> Evaluation {
    let mut evaluation = Evaluation::new(project.clone(), context);
    evaluation.is_destroying = pass.is_destroying();
    let mut walk = Walk { project, evaluation, pass, diagnostics, instances: 0 };
    for node in project.graph.order.iter().filter(|node| selection.visits(**node)) {
        walk.node(*node);
        if walk.evaluation.context.budget.is_exhausted() {
            walk.report_exhaustion(*node);
            break;
        }
    }
    walk.evaluation
}

struct Walk<'a> {
    project: &'a LoadedProject,
    evaluation: Evaluation,
    pass: &'a mut dyn Pass,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Of resources and modules, so far.
    instances: usize,
}

impl Walk<'_> {
    fn node(&mut self, id: NodeId) {
        let node = &self.project.graph[id];
        let parent = self.project.config.node(node.module).parent;
        // A call is expanded and gathered in its caller.
        let visited_in = match node.item {
            Item::Expand | Item::Close => parent,
            _ => Some(node.module),
        };
        let Some(visited_in) = visited_in else { return };
        if node.is_resource() {
            self.pass.before_node(&self.evaluation, id, self.diagnostics);
        }
        let instances = self.evaluation.instances_of(visited_in).to_vec();
        let outer = self.evaluation.context.budget.repeat(instances.len());
        for instance in instances {
            if self.evaluation.context.budget.charge(1).is_err() {
                return self.evaluation.context.budget.end_repeat(outer);
            }
            if self.evaluation.overridden_outputs(instance).is_some() {
                continue;
            }
            let before = self.diagnostics.len();
            if let Some(value) = self.node_in(id, instance) {
                self.evaluation.set_value(instance, id, value);
            }
            self.note_module(before, instance);
        }
        self.evaluation.context.budget.end_repeat(outer);
        if node.is_resource() {
            self.pass.after_node(&self.evaluation, id, self.diagnostics);
        }
    }

    fn node_in(&mut self, id: NodeId, instance: InstanceId) -> Option<Value> {
        let node = &self.project.graph[id];
        let module = self.project.config.module(node.module);
        let place = Place::in_module(instance);
        let (evaluation, diagnostics) = (&mut self.evaluation, &mut *self.diagnostics);
        match &node.item {
            Item::Expand => self.expand_call(id, node.module, instance),
            Item::Close => {
                evaluation.check_unclaimed_arguments(instance, node.module, diagnostics);
                let value = evaluation.gather_call(instance, node.module);
                evaluation.set_call(instance, node.module, value);
            }
            Item::Variable(name) => {
                let variable = module.variables.get(name)?;
                let (value, given_at) = evaluation.variable(instance, variable, diagnostics);
                evaluation.set_value(instance, id, value);
                let rule = Rule::Validation { given_at };
                let is_valid = evaluation.holds(rule, &variable.validations, &place, diagnostics);
                if evaluation.is_validating() {
                    return Some(named::any_value_of(variable));
                }
                return (!is_valid).then(Value::failed);
            }
            Item::Local(name) => {
                return Some(evaluation.evaluate(
                    &place,
                    &module.locals.get(name)?.value,
                    diagnostics,
                ));
            }
            Item::Output(name) => {
                return Some(evaluation.output(instance, module.outputs.get(name)?, diagnostics));
            }
            Item::Check(name) => {
                let asserts = &module.checks.get(name)?.asserts;
                evaluation.holds(Rule::Assertion, asserts, &place, diagnostics);
            }
            Item::Provider(position) => {
                return Some(self.provider(id, module.providers.get(*position)?, instance));
            }
            Item::Resource(address) => {
                return self.resource(id, module.resources.get(address)?, instance);
            }
        }
        None
    }

    fn expand(
        &mut self,
        block: Declaration,
        repetition: &Repetition,
        within: InstanceId,
    ) -> Expanded {
        let (evaluation, place) = (&self.evaluation, Place::in_module(within));
        let span = repetition.expr().map_or(block.header, |expression| expression.span);
        let reported = self.diagnostics.len();
        let value = repetition.expr().map(|it| evaluation.evaluate(&place, it, self.diagnostics));
        if self.diagnostics[reported..].iter().any(|it| it.is_error() && !it.is_limit())
            && !evaluation.is_validating()
        {
            let follow_up = expand::failed_instances(repetition, self.project.dialect);
            self.diagnostics.extend(follow_up.map(|diagnostic| diagnostic.at(span)));
        }
        let is_refused = |value: &Value| {
            let found = expand::instances(repetition, value, self.project.dialect);
            matches!(found, Err(Refusal::Invalid(_)))
        };
        let symbol = (repetition.expr().zip(value.as_ref()))
            .filter(|(_, value)| value.marks().made_up() && is_refused(value))
            .and_then(|(written, value)| evaluation.without_placeholders(&place, written, value));
        // A tuple is refused whatever is in it, though its symbol has no type.
        let is_list = |it: &Value| matches!(it.ty(), Type::Tuple(_));
        let value = match symbol {
            Some(symbol) if !is_refused(&symbol) && !value.as_ref().is_some_and(is_list) => {
                Some(symbol)
            }
            _ => value,
        };
        let given = value.clone().unwrap_or(Value::NULL);
        let found = expand::instances(repetition, &given, self.project.dialect).and_then(|found| {
            self.instances += if evaluation.is_validating() { 1 } else { found.len() };
            match self.instances <= limits::INSTANCES {
                true => Ok(found),
                false => Err(Refusal::Invalid(Diagnostic::limit(Exceeded::Instances))),
            }
        });
        let instances = found.map(Rc::from).map_err(|refusal| {
            let (diagnostic, origin) = match refusal {
                Refusal::Invalid(diagnostic) => (Some(diagnostic), Origin::Failed),
                Refusal::Unknown(_) if evaluation.is_validating() => (None, Origin::Unset),
                Refusal::Unknown(origin) => {
                    let diagnostic = expand::unknown_instances(repetition, &origin);
                    let is_error = diagnostic.as_ref().is_some_and(Diagnostic::is_error);
                    (diagnostic, if is_error { Origin::Failed } else { origin })
                }
            };
            self.diagnostics.extend(diagnostic.map(|diagnostic| diagnostic.at(span)));
            origin
        });
        let instances = match instances {
            // Whatever the keys, validation looks at one instance without any.
            _ if evaluation.is_validating() => Ok([Each::default()].into()),
            Ok(_) if block.broken => Err(Origin::Failed),
            instances => instances,
        };
        Expanded { value, instances }
    }

    /// Plans the written keys of a `for_each` whose other keys are looked up.
    fn expand_written(
        &mut self,
        expanded: Expanded,
        block: Declaration,
        repetition: &Repetition,
        address: impl FnOnce(&Evaluation) -> Target,
    ) -> Expanded {
        let (Some(value), Err(origin @ Origin::NotSimulated(_))) =
            (&expanded.value, &expanded.instances)
        else {
            return expanded;
        };
        let demands = &self.evaluation.context.demands;
        match repetition {
            Repetition::ForEach(_) => demands.converted(value, &Type::map(Type::Dynamic)),
            Repetition::Count(_) => demands.converted(value, &Type::Number),
            _ => demands.converted(value, &Type::Bool),
        }
        let (Repetition::ForEach(written), false) = (repetition, block.broken) else {
            return expanded;
        };
        let instances = match stand_in::split(value, origin) {
            Ok((mut each, stand_in)) => {
                if self.pass.has_stand_in(&address(&self.evaluation), &each) {
                    each.insert(each.partition_point(|it| it.key < stand_in.key), stand_in);
                }
                self.instances += each.len();
                match self.instances <= limits::INSTANCES {
                    true => Ok(each.into()),
                    false => Err(Some(Diagnostic::limit(Exceeded::Instances))),
                }
            }
            Err(origin) => Err(expand::unknown_instances(repetition, &origin)),
        };
        let instances = instances.map_err(|refusal| {
            self.diagnostics.extend(refusal.map(|diagnostic| diagnostic.at(written.span)));
            Origin::Failed
        });
        Expanded { instances, ..expanded }
    }

    fn expand_call(&mut self, node: NodeId, called: ModuleId, caller: InstanceId) {
        let config = &self.project.config;
        let Some(call) = config.call(called) else { return };
        let expanded = self.expand(call.declaration, &call.repetition, caller);
        let expanded = self.expand_written(expanded, call.declaration, &call.repetition, |all| {
            Target::Module(all[caller].address.child(call.name.clone(), Key::None))
        });
        for each in expanded.each() {
            let address =
                self.evaluation[caller].address.child(call.name.clone(), each.key.clone());
            let place = Place { module: caller, each: each.clone(), this: None };
            if self.evaluation.context.budget.charge(self.project.graph.slots(called)).is_err() {
                return;
            }
            self.evaluation.add_instance(address, called, Some(place));
        }
        self.evaluation.set_expansion(caller, node, expanded);
    }

    fn provider(&mut self, node: NodeId, block: &ProviderConfig, instance: InstanceId) -> Value {
        let repetition = block.for_each.clone().map_or(Repetition::Single, Repetition::ForEach);
        let expanded = self.expand(block.declaration, &repetition, instance);
        let of_test = self.project.providers.test().and_then(|test| test.settings(block));
        let settings = expanded.each().iter().map(|each| {
            let place = Place { module: instance, each: each.clone(), this: None };
            let decoded = self.evaluation.with_evaluator(&place, self.diagnostics, |evaluator| {
                body::decode(evaluator, &block.body, &schema::Block::open())
            });
            (each.key.clone(), of_test.clone().unwrap_or(decoded.value))
        });
        let value = expand::gather(&repetition, settings.collect(), &Value::NULL);
        self.evaluation.set_expansion(instance, node, expanded);
        value
    }

    fn resource(&mut self, node: NodeId, resource: &Resource, module: InstanceId) -> Option<Value> {
        let kind = self.project.resolved_type(node)?;
        let expanded = self.expand(resource.declaration, &resource.repetition, module);
        let expanded =
            self.expand_written(expanded, resource.declaration, &resource.repetition, |all| {
                let (module, resource) = (all[module].address.clone(), resource.address.clone());
                Target::Resource(ResourceInstance { module, resource, key: Key::None })
            });
        let evaluation = &self.evaluation;
        let block = BlockVisit { evaluation, node, module, resource, kind, expanded: &expanded };
        let instances = self.pass.block(&block, self.diagnostics);
        let value = match &expanded.instances {
            Err(origin) => expanded.unknown_block(origin, &block.address(Key::None)),
            Ok(_) if evaluation.is_validating() => instances.into_iter().next()?.1,
            Ok(_) => {
                // Targeting can leave out an instance that does not exist yet.
                let cause =
                    Cause::Attribute { instance: block.address(Key::None), path: Path::default() };
                let gap = Value::unknown(Type::Dynamic, Origin::after_apply(cause));
                expanded.with_looked_up_keys(expand::gather(&resource.repetition, instances, &gap))
            }
        };
        self.evaluation.set_expansion(module, node, expanded);
        Some(value)
    }

    /// Says in which module instance the diagnostics since `first` arose.
    fn note_module(&mut self, first: usize, instance: InstanceId) {
        let address = &self.evaluation[instance].address;
        if address.is_root() || self.evaluation.is_validating() {
            return;
        }
        for diagnostic in self.diagnostics[first..].iter_mut().filter(|it| it.instances.is_empty())
        {
            diagnostic.instances.push(Target::Module(address.clone()));
        }
    }

    fn report_exhaustion(&mut self, node: NodeId) {
        if !self.diagnostics.iter().any(Diagnostic::is_limit) {
            let mut diagnostic = Diagnostic::limit(Exceeded::Work);
            let declaration = self.project.graph[node].declaration(&self.project.config);
            diagnostic.span = declaration.map(|declaration| declaration.header);
            self.diagnostics.push(diagnostic);
        }
    }
}
