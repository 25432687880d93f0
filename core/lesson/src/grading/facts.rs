//! The names that a lesson's expressions can use: `plan`, `var` and `local`.

use std::cell::OnceCell;

use planground_core::diag::Diagnostic;
use planground_core::engine::{Outcome, Place};
use planground_core::eval::{Evaluator, Scope};
use planground_core::graph::Item;
use planground_core::plan::{Action, ResourceChange};
use planground_core::syntax::{Expression, Step, Traversal};
use planground_core::value::{Type, Value};
use planground_messages::{Message, message};

use super::stage::first_error;

type Fact = fn(&Outcome) -> Value;

/// The attributes of `plan`. Each is built only when an expression names it.
pub const PLAN: &[(&str, Fact)] = &[
    ("add", |it| it.plan.summary().add.into()),
    ("change", |it| it.plan.summary().change.into()),
    ("destroy", |it| it.plan.summary().destroy.into()),
    ("import", |it| it.plan.summary().import.into()),
    ("forget", |it| it.plan.summary().forget.into()),
    ("exit_code", |it| exit_code(it).into()),
    ("actions", |it| by_address(it, |change| Some(action_name(change.action).into()))),
    ("created", |it| addresses(it, |change| change.action == Action::Create)),
    ("updated", |it| addresses(it, |change| change.action == Action::Update)),
    ("replaced", |it| addresses(it, |change| change.action.is_replace())),
    ("destroyed", |it| addresses(it, |change| change.action == Action::Delete)),
    ("unchanged", |it| addresses(it, |change| change.action == Action::NoOp)),
    ("addresses", |it| addresses(it, |it| !matches!(it.action, Action::Delete | Action::Forget))),
    ("moved", moves),
    ("before", |it| by_address(it, |change| change.before.clone())),
    ("after", |it| by_address(it, |change| change.after.clone())),
    ("unknown", |it| by_address(it, unknown_attributes)),
    ("outputs", outputs),
    ("errors", |it| reported(it, true, |error| &error.title)),
    ("warnings", |it| reported(it, false, |warning| &warning.title)),
    ("error_codes", |it| reported(it, true, |error| &error.detail.code)),
];

pub struct Facts<'a> {
    outcome: &'a Outcome,
    plan: Vec<OnceCell<Value>>,
}

impl<'a> Facts<'a> {
    pub fn of(outcome: &'a Outcome) -> Self {
        Self { outcome, plan: vec![Default::default(); PLAN.len()] }
    }

    pub fn evaluate(&self, expression: &Expression) -> Result<Value, Message> {
        let mut evaluator = Evaluator::new(&self.outcome.evaluation.context, self);
        let value = evaluator.evaluate(expression);
        first_error(evaluator.diagnostics()).map_or(Ok(value), Err)
    }

    pub fn truth(&self, condition: &Expression) -> Result<bool, Message> {
        self.evaluate(condition)?.as_bool().ok_or(message!("lesson-not-bool"))
    }

    /// Words for the learner, so never a secret.
    pub fn text(&self, expression: &Expression) -> Result<String, Message> {
        let value = self.evaluate(expression)?;
        let text = value.convert(&Type::String).ok();
        let text = text.filter(|_| !value.deep_marks().secret());
        text.and_then(|it| it.as_str().map(str::to_owned)).ok_or(message!("lesson-not-text"))
    }
}

impl Scope for Facts<'_> {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let declared = |item| self.outcome.evaluation.value(Place::root().module, &item).cloned();
        let value = match (&*reference.root.text, reference.steps.first()) {
            ("var", Some(Step::Attribute(name))) => declared(Item::Variable(name.text.clone())),
            ("local", Some(Step::Attribute(name))) => declared(Item::Local(name.text.clone())),
            ("plan", Some(Step::Attribute(name))) => {
                let fact = PLAN.iter().zip(&self.plan).find(|((it, _), _)| *it == &*name.text);
                fact.map(|((_, build), built)| built.get_or_init(|| build(self.outcome)).clone())
            }
            _ => None,
        };
        let absent = || message!("lesson-name-absent", name = written(reference));
        value.map(|it| (it, 1)).ok_or_else(|| Diagnostic::error("Invalid reference", absent()))
    }
}

/// A reference up to its first attribute.
pub fn written(reference: &Traversal) -> String {
    match reference.steps.first() {
        Some(Step::Attribute(name)) => format!("{}.{}", reference.root.text, name.text),
        _ => reference.root.text.to_string(),
    }
}

fn exit_code(outcome: &Outcome) -> usize {
    match (outcome.has_errors(), outcome.plan.has_changes()) {
        (true, _) => 1,
        (false, true) => 2,
        (false, false) => 0,
    }
}

fn action_name(action: Action) -> &'static str {
    match action {
        Action::NoOp => "no-op",
        Action::Create => "create",
        Action::Read => "read",
        Action::Update => "update",
        Action::DeleteThenCreate | Action::CreateThenDelete => "replace",
        Action::Delete => "destroy",
        Action::Forget => "forget",
    }
}

fn changes(outcome: &Outcome) -> impl Iterator<Item = &ResourceChange> {
    outcome.plan.changes.iter().filter(|change| change.deposed.is_none())
}

fn addresses(outcome: &Outcome, is_wanted: fn(&ResourceChange) -> bool) -> Value {
    let wanted = changes(outcome).filter(|change| is_wanted(change));
    Value::tuple(wanted.map(|change| change.address.to_string().into()))
}

fn by_address(outcome: &Outcome, fact: fn(&ResourceChange) -> Option<Value>) -> Value {
    Value::object(changes(outcome).filter_map(|it| Some((it.address.to_string(), fact(it)?))))
}

fn moves(outcome: &Outcome) -> Value {
    Value::object(changes(outcome).filter_map(|change| {
        Some((change.previous_address.as_ref()?.to_string(), change.address.to_string().into()))
    }))
}

fn unknown_attributes(change: &ResourceChange) -> Option<Value> {
    let attributes = change.after.as_ref()?.as_fields()?.iter();
    let unknown = attributes.filter(|(_, value)| !value.is_wholly_known());
    Some(Value::tuple(unknown.map(|(name, _)| name.clone().into())))
}

fn outputs(outcome: &Outcome) -> Value {
    let kept = outcome.plan.outputs.iter().filter(|output| output.action != Action::Delete);
    Value::object(kept.map(|output| (output.name.clone(), output.after.clone())))
}

fn reported(outcome: &Outcome, is_error: bool, part: fn(&Diagnostic) -> &str) -> Value {
    let found = outcome.diagnostics.iter().filter(|it| it.is_error() == is_error);
    Value::tuple(found.map(|it| part(it).into()))
}
