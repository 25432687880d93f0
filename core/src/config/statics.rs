//! Evaluates a module's `source` and `version`, which must be known before anything is planned.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::decode::{Decoder, second_name};
use super::{Config, Input, Missing, ModuleId, Variable};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::eval::{Evaluator, Scope};
use crate::functions::Context;
use crate::message;
use crate::syntax::{Expression, Traversal, references};
use crate::value::{Origin, Type, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Named {
    Local(ModuleId, Rc<str>),
    Variable(ModuleId, Rc<str>),
}

impl Named {
    fn of(module: ModuleId, reference: &Traversal) -> Option<Self> {
        match &*reference.root.text {
            "local" => Some(Self::Local(module, second_name(reference)?.into())),
            "var" => Some(Self::Variable(module, second_name(reference)?.into())),
            _ => None,
        }
    }

    fn all_in(module: ModuleId, expression: &Expression) -> impl Iterator<Item = Self> {
        references(expression).into_iter().filter_map(move |reference| Self::of(module, reference))
    }

    /// The expression that gives this its value, and the module in which that is written.
    fn definition<'a>(
        &self,
        config: &'a Config,
        dialect: Dialect,
    ) -> Option<(ModuleId, &'a Expression)> {
        match self {
            Self::Local(id, name) => Some((*id, &config.module(*id).locals.get(name)?.value)),
            Self::Variable(id, name) => {
                config.module(*id).variables.get(name).filter(|it| is_static(it, dialect))?;
                Some((config.node(*id).parent?, &config.call(*id)?.arguments.get(name)?.value))
            }
        }
    }
}

fn is_static(variable: &Variable, dialect: Dialect) -> bool {
    variable.constant || !dialect.has(Difference::ConstVariables)
}

/// The locals and variables worked out so far.
#[derive(Default)]
pub struct Statics {
    values: HashMap<Named, Value>,
}

impl Statics {
    /// The value of the `argument` of a call in `module`. `None` for a null.
    pub fn text(
        &mut self,
        decoder: &mut Decoder,
        config: &Config,
        module: ModuleId,
        written: &Expression,
        argument: &str,
    ) -> Result<Option<Rc<str>>, Missing> {
        if decoder.dialect.has(Difference::ConstVariables)
            && let Some(reference) = (references(written).into_iter())
                .find(|reference| !matches!(&*reference.root.text, "var" | "local" | "path"))
        {
            let detail = message!("config-static-dynamic", name = reference.to_string());
            decoder.error(format!("Invalid module {argument}"), detail, reference.span());
            return Err(Missing::Failed);
        }
        let value = self.evaluate(decoder, config, module, written);
        let (title, detail) = match value.convert(&Type::String) {
            _ if value.has_failed() => return Err(Missing::Failed),
            _ if !value.is_wholly_known() => (
                format!("Unknown module {argument}"),
                message!("config-static-unknown", name = argument),
            ),
            _ if value.deep_marks().secret() => (
                "Sensitive value not allowed".to_owned(),
                message!("config-static-secret", name = argument),
            ),
            Ok(text) => return Ok(text.as_string().cloned()),
            Err(error) => (
                decoder.worded("Incorrect value type", "Unsuitable value type").to_owned(),
                error.explain(),
            ),
        };
        decoder.error(title, detail, written.span);
        Err(Missing::Failed)
    }

    /// Unknown if the expression needs anything that only a plan can tell.
    pub fn evaluate(
        &mut self,
        decoder: &mut Decoder,
        config: &Config,
        module: ModuleId,
        expression: &Expression,
    ) -> Value {
        // A chain of locals may be longer than the stack is deep, so this does not recurse.
        let mut waiting: Vec<Named> = Named::all_in(module, expression).collect();
        let mut started = HashSet::new();
        while let Some(named) = waiting.pop() {
            if self.values.contains_key(&named) {
                continue;
            }
            let definition = named.definition(config, decoder.dialect);
            if let Some((place, written)) = definition.filter(|_| started.insert(named.clone())) {
                waiting.push(named);
                waiting.extend(Named::all_in(place, written).filter(|it| !started.contains(it)));
                continue;
            }
            let given = definition.map(|(place, written)| Input {
                value: self.run(decoder, config, place, written),
                written: Some(written.clone()),
            });
            let value = settle(decoder, config, &named, given);
            self.values.extend(value.map(|value| (named, value)));
        }
        self.run(decoder, config, module, expression)
    }

    fn run(
        &self,
        decoder: &mut Decoder,
        config: &Config,
        module: ModuleId,
        expression: &Expression,
    ) -> Value {
        let scope = StaticScope { values: &self.values, config, module, context: decoder.context };
        let mut evaluator = Evaluator::new(decoder.context, &scope);
        let value = evaluator.evaluate(expression);
        evaluator.finish().into_iter().for_each(|diagnostic| decoder.report(diagnostic));
        value
    }
}

/// `None` for a name that is not declared.
fn settle(
    decoder: &mut Decoder,
    config: &Config,
    named: &Named,
    given: Option<Input>,
) -> Option<Value> {
    let Named::Variable(id, name) = named else { return given.map(|given| given.value) };
    let variable = config.module(*id).variables.get(name)?;
    if !is_static(variable, decoder.dialect) {
        return Some(not_yet_known());
    }
    let given = if *id == ModuleId::ROOT { config.inputs.get(name) } else { given.as_ref() };
    let value = variable.fit(given, decoder.dialect).map_err(|error| decoder.report(error));
    Some(value.unwrap_or_else(|()| Value::failed()))
}

fn not_yet_known() -> Value {
    Value::unknown(Type::Dynamic, Origin::Unset)
}

struct StaticScope<'a> {
    values: &'a HashMap<Named, Value>,
    config: &'a Config,
    module: ModuleId,
    context: &'a Context,
}

impl Scope for StaticScope<'_> {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let refuse = |title, detail| Err(Diagnostic::error(title, detail).at(reference.span()));
        let is_strict = !self.context.dialect.has(Difference::ConstVariables);
        let known = Named::of(self.module, reference).and_then(|named| self.values.get(&named));
        let declared = self.config.module(self.module);
        let undeclared = || message!("config-static-undeclared", name = reference.to_string());
        let dynamic = || message!("config-static-dynamic", name = reference.to_string());
        let text = match (&*reference.root.text, second_name(reference), known) {
            (.., Some(value)) if is_strict && value.has_failed() => {
                let detail = message!("config-static-failed", name = reference.to_string());
                return refuse("Unable to compute static value", detail);
            }
            (.., Some(value)) => return Ok((value.clone(), 1)),
            ("path", Some("module"), _) => self.config.node(self.module).folder.to_string(),
            ("path", Some("root"), _) => ".".to_owned(),
            ("path", Some("cwd"), _) => self.context.sources.files().working_directory(),
            ("terraform" | "tofu", Some("workspace"), _) => {
                self.context.sources.environment().workspace.clone()
            }
            ("local", Some(name), _) if !declared.locals.contains_key(name) => {
                let title = if is_strict {
                    "Undefined local"
                } else {
                    "Reference to undeclared local value"
                };
                return refuse(title, undeclared());
            }
            ("var", ..) if is_strict => return refuse("Undefined variable", undeclared()),
            ("var", ..) => return refuse("Reference to undeclared input variable", undeclared()),
            // A cycle is left for the graph to report.
            _ if !is_strict => return Ok((not_yet_known(), reference.steps.len())),
            ("local", Some(name), _) => {
                let detail = message!("config-static-circular", name = reference.to_string());
                let span =
                    declared.locals.get(name).map_or(reference.span(), |it| it.declaration.span);
                return Err(Diagnostic::error("Circular reference", detail).at(span));
            }
            ("module", ..) => {
                return refuse("Module output not supported in static context", dynamic());
            }
            _ => return refuse("Dynamic value in static context", dynamic()),
        };
        Ok((Value::string(text), 1))
    }
}
