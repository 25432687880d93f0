//! What the names of the language stand for in one place.

use super::expand::gather;
use super::{Evaluation, InstanceId, Place};
use crate::addr::Key;
use crate::config::{Missing, ModuleId, Repetition};
use crate::diag::Diagnostic;
use crate::eval::{Evaluator, Scope};
use crate::functions::Phase;
use crate::graph::{Item, Reference, Subject, is_type_keyword};
use crate::message;
use crate::syntax::{Expression, Step, Traversal};
use crate::value::{Cause, Fingerprint, Marks, Origin, Type, Value};

/// Mistakes in references are found before any pass, so here they only give a failed value.
pub struct PlaceScope<'a> {
    pub evaluation: &'a Evaluation,
    pub place: &'a Place,
}

impl Evaluation {
    /// Lends an evaluator for a place, and keeps what it reports.
    pub fn with_evaluator<T>(
        &self,
        place: &Place,
        diagnostics: &mut Vec<Diagnostic>,
        work: impl FnOnce(&mut Evaluator) -> T,
    ) -> T {
        let scope = PlaceScope { evaluation: self, place };
        let mut evaluator = Evaluator::new(&self.context, &scope);
        let result = work(&mut evaluator);
        diagnostics.extend(evaluator.finish());
        result
    }

    pub fn evaluate(
        &self,
        place: &Place,
        expression: &Expression,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Value {
        self.with_evaluator(place, diagnostics, |evaluator| evaluator.evaluate(expression))
    }

    /// What an expression gives with symbols for all that is made up. `None` if nothing in `value` is.
    pub(super) fn without_placeholders(
        &self,
        place: &Place,
        expression: &Expression,
        value: &Value,
    ) -> Option<Value> {
        self.with_evaluator(place, &mut Vec::new(), |it| it.without_placeholders(expression, value))
    }

    pub(super) fn is_validating(&self) -> bool {
        self.context.phase == Phase::Validate
    }

    /// `module.NAME`, from the outputs that have been worked out so far.
    pub(super) fn gather_call(&self, caller: InstanceId, called: ModuleId) -> Value {
        let call = self.project.config.call(called);
        let (Some(call), Some(expanded)) = (call, self.call_expansion(caller, called)) else {
            return Value::failed();
        };
        if self.is_validating() {
            return Value::unknown(self.call_type(called, &call.repetition), Origin::Unset);
        }
        if let Err(origin) = &expanded.instances {
            return expanded
                .unknown_block(origin, &self[caller].address.child(call.name.clone(), Key::None));
        }
        let keys = expanded.each().iter().map(|each| each.key.clone());
        let objects = self.children(caller, called).iter().map(|child| self.outputs(*child));
        let instances = gather(&call.repetition, keys.zip(objects).collect(), &Value::failed());
        expanded.with_looked_up_keys(instances)
    }

    fn call_type(&self, called: ModuleId, repetition: &Repetition) -> Type {
        let node = self.project.config.node(called);
        let outputs =
            Type::object(node.module.outputs.keys().map(|it| (it.clone(), Type::Dynamic)));
        match repetition {
            _ if node.missing.is_some() || node.module.incomplete => Type::Dynamic,
            Repetition::Single | Repetition::Enabled(_) => outputs,
            Repetition::Count(_) => Type::list(outputs),
            Repetition::ForEach(_) => Type::map(outputs),
        }
    }

    /// What a test's `override_module` puts in the place of a whole module instance.
    pub(super) fn overridden_outputs(&self, instance: InstanceId) -> Option<Value> {
        let node = self.project.config.node(self[instance].module);
        self.project.providers.test()?.outputs(&self[instance].address, node)
    }

    fn outputs(&self, instance: InstanceId) -> Value {
        if let Some(outputs) = self.overridden_outputs(instance) {
            return outputs;
        }
        let node = self.project.config.node(self[instance].module);
        let outputs = Value::object(node.module.outputs.keys().map(|name| {
            let value = self.value(instance, &Item::Output(name.clone()));
            (name.clone(), value.cloned().unwrap_or_else(Value::failed))
        }));
        match &node.missing {
            Some(Missing::NotInstalled { .. }) => {
                let address = &self[instance].address;
                let origin = Origin::not_simulated(Cause::Module(address.clone()));
                Value::symbolic(Type::Dynamic, &origin, Fingerprint::of(&address.to_string()))
            }
            Some(Missing::Failed) => Value::failed(),
            None if node.module.incomplete => outputs.opened(Origin::Failed),
            None => outputs,
        }
    }
}

impl PlaceScope<'_> {
    fn declared(&self, item: &Item) -> Value {
        self.evaluation.value(self.place.module, item).cloned().unwrap_or_else(Value::failed)
    }

    /// The value of a call, and how many of the steps after its name that took.
    fn call(&self, name: &str, rest: &[Step]) -> Option<(Value, usize)> {
        let (evaluation, caller) = (self.evaluation, self.place.module);
        let called = evaluation.project.config.child(evaluation[caller].module, name)?;
        if let Some(ended) = evaluation.ended_call(caller, called) {
            return Some((ended.clone(), 0));
        }
        // One output may be read while the module's others still wait.
        let picked = match rest {
            _ if evaluation.is_validating() => None,
            [Step::Attribute(output), ..] => Some((Key::None, output, 1)),
            [Step::Index { key, .. }, Step::Attribute(output), ..] => {
                key.as_key().map(|key| (key, output, 2))
            }
            _ => None,
        };
        let output = picked.and_then(|(key, output, steps)| {
            let child = evaluation.child(caller, called, &key)?;
            Some((evaluation.value(child, &Item::Output(output.text.clone()))?.clone(), steps))
        });
        output.or_else(|| Some((evaluation.gather_call(caller, called), 0)))
    }

    /// Without an instance at hand, as in the validate pass, only the type is known.
    fn of_instance(value: Option<Value>, ty: Type) -> Value {
        value.unwrap_or_else(|| Value::unknown(ty, Origin::Unset))
    }
}

impl Scope for PlaceScope<'_> {
    fn requires_provider(&self, name: &str) -> bool {
        let module = self.evaluation[self.place.module].module;
        self.evaluation.project.config.module(module).required_providers.contains_key(name)
    }

    fn resolve(&self, traversal: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let Evaluation { project, context, .. } = self.evaluation;
        match project.bad_references.get().and_then(|all| all.get(&traversal.root.span)) {
            Some(Some(fault)) if !self.evaluation.is_validating() => return Err(fault.clone()),
            Some(_) => return Ok((Value::failed(), traversal.steps.len())),
            None => {}
        }
        if is_type_keyword(traversal, project.dialect) {
            let detail = message!("reference-bare-word", word = &traversal.root.text);
            return Err(Diagnostic::error("Unknown variable", detail).at(traversal.span()));
        }
        let Ok(reference) = Reference::parse(traversal, project.dialect) else {
            return Ok((Value::failed(), traversal.steps.len()));
        };
        let (each, rest, steps) = (&self.place.each, reference.rest(traversal), reference.steps);
        let value = match reference.subject {
            Subject::Variable(name) => self.declared(&Item::Variable(name)),
            Subject::Local(name) => self.declared(&Item::Local(name)),
            Subject::Resource(address) => self.declared(&Item::Resource(address)),
            Subject::Call(name) => {
                let (value, more) = self.call(&name, rest).unwrap_or((Value::failed(), 0));
                return Ok((value, steps + more));
            }
            Subject::CountIndex => {
                let index =
                    if let Key::Index(index) = each.key { Some(index.into()) } else { None };
                Self::of_instance(index, Type::Number)
            }
            Subject::EachKey | Subject::EachValue if each.symbols().is_some() => {
                let is_key = matches!(reference.subject, Subject::EachKey);
                let symbol = each.symbols().map(|(key, value)| if is_key { key } else { value });
                Self::of_instance(symbol.cloned(), Type::Dynamic)
            }
            Subject::EachKey => {
                let key = match &each.key {
                    Key::Name(key) => {
                        // A member of a set is its own key, and as made up.
                        let member = each.value.as_ref().filter(|it| it.as_str() == Some(&**key));
                        let is_made_up = member.is_some_and(|it| it.marks().made_up());
                        let marks = if is_made_up { Marks::INVENTED } else { Marks::NONE };
                        Some(Value::string(key.clone()).marked(marks))
                    }
                    // An `import` may go through a list.
                    Key::Index(index) => Some((*index).into()),
                    Key::None => None,
                };
                Self::of_instance(key, Type::String)
            }
            Subject::EachValue => Self::of_instance(each.value.clone(), Type::Dynamic),
            Subject::This => Self::of_instance(self.place.this.clone(), Type::Dynamic),
            Subject::ModulePath => {
                project.config.node(self.evaluation[self.place.module].module).folder.clone().into()
            }
            Subject::RootPath => project.config.node(ModuleId::ROOT).folder.clone().into(),
            Subject::WorkingDirectory => project.sources.files().working_directory().into(),
            Subject::Workspace => project.sources.environment().workspace.as_str().into(),
            Subject::Applying => {
                Value::bool(context.phase == Phase::Apply).marked(Marks::EPHEMERAL)
            }
        };
        Ok((value, steps))
    }
}
