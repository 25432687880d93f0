//! The names that a query can use: `plan`, `var` and `local`.

use std::cell::OnceCell;

use planground_answers::{CaveatKind, PlannedAction};
use planground_core::diag::Diagnostic;
use planground_core::engine::Place;
use planground_core::eval::{Evaluator, Scope};
use planground_core::graph::Item;
use planground_core::plan::{Action, Importing, ResourceChange};
use planground_core::syntax::{self, Step, Traversal};
use planground_core::value::{Type, Value};
use planground_messages::{Message, message};

use super::Query;
use crate::{Failure, Snapshot};

type Fact = fn(&Snapshot) -> Value;

/// The attributes of `plan`. Each is built only when an expression names it.
pub const PLAN: &[(&str, Fact)] = &[
    ("add", |it| it.outcome.plan.summary().add.into()),
    ("change", |it| it.outcome.plan.summary().change.into()),
    ("destroy", |it| it.outcome.plan.summary().destroy.into()),
    ("import", |it| it.outcome.plan.summary().import.into()),
    ("forget", |it| it.outcome.plan.summary().forget.into()),
    ("exit_code", |it| usize::from(it.exit_code()).into()),
    ("actions", |it| by_address(it, |change| Some(action_name(change.action).into()))),
    ("created", |it| addresses(it, |change| change.action == Action::Create)),
    ("updated", |it| addresses(it, |change| change.action == Action::Update)),
    ("replaced", |it| addresses(it, |change| change.action.is_replace())),
    ("created_first", |it| addresses(it, |change| change.action == Action::CreateThenDelete)),
    ("destroyed", |it| addresses(it, |change| change.action == Action::Delete)),
    ("unchanged", |it| addresses(it, |change| change.action == Action::NoOp)),
    ("addresses", |it| addresses(it, |it| !matches!(it.action, Action::Delete | Action::Forget))),
    ("moved", moves),
    ("imported", |it| by_address(it, import_id)),
    ("dependencies", dependencies),
    ("before", |it| by_address(it, |change| change.before.clone())),
    ("after", |it| by_address(it, |change| change.after.clone())),
    ("unknown", |it| by_address(it, unknown_attributes)),
    ("outputs", outputs),
    ("unknown_outputs", unknown_outputs),
    ("errors", |it| reported(it, true, |error| &error.title)),
    ("warnings", |it| reported(it, false, |warning| &warning.title)),
    ("error_codes", |it| reported(it, true, |error| &error.detail.code)),
    ("tests", tests),
];

/// The facts that say what becomes of the objects that stay in the configuration.
const CHANGES: [&str; 7] = [
    "plan.change",
    "plan.destroy",
    "plan.actions",
    "plan.updated",
    "plan.replaced",
    "plan.created_first",
    "plan.unchanged",
];
/// The facts that say which objects stay.
const MEMBERS: [&str; 3] = ["plan.forget", "plan.destroyed", "plan.addresses"];

/// What a [`Query`] can read of one plan.
pub struct Facts<'a> {
    snapshot: &'a Snapshot,
    plan: Vec<OnceCell<Value>>,
}

impl Snapshot {
    pub fn facts(&self) -> Facts<'_> {
        Facts { snapshot: self, plan: vec![Default::default(); PLAN.len()] }
    }
}

impl Facts<'_> {
    fn evaluate(&self, query: &Query) -> Result<Value, Message> {
        let mut evaluator = Evaluator::new(&self.snapshot.outcome.evaluation.context, self);
        let value = evaluator.evaluate(&query.expression);
        Failure::first_of(evaluator.diagnostics()).map(described).map_or(Ok(value), Err)
    }

    pub fn truth(&self, condition: &Query) -> Result<bool, Message> {
        self.evaluate(condition)?.as_bool().ok_or(message!("lesson-not-bool"))
    }

    /// What the plan does not know, if the query asks what is destroyed, changed or left alone.
    pub fn doubt(&self, query: &Query) -> Option<Message> {
        let names: Vec<_> =
            syntax::references(&query.expression).into_iter().map(written).collect();
        let asks = |facts: &[&str]| names.iter().any(|name| facts.contains(&name.as_str()));
        if !asks(&CHANGES) && !asks(&MEMBERS) {
            return None;
        }
        if self.snapshot.outcome.config().has_syntax_error {
            return self.snapshot.diagnostics().first_error().map(described);
        }
        let caveat = self.snapshot.caveats().into_iter().find(|caveat| match caveat.kind {
            CaveatKind::Unjudged => true,
            CaveatKind::MayReplace
            | CaveatKind::OtherConfiguration
            | CaveatKind::AssumedUnchanged => asks(&CHANGES),
            _ => false,
        });
        caveat.map(|it| it.text())
    }

    /// The names of the root module's variables.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.snapshot.outcome.config().root().variables.keys().map(|name| &**name)
    }

    /// The first variable that the query reads and the configuration does not declare.
    pub fn undeclared(&self, query: &Query) -> Option<String> {
        let names = syntax::references(&query.expression).into_iter().map(written);
        let mut read = names.filter_map(|name| name.strip_prefix("var.").map(str::to_owned));
        read.find(|name| !self.snapshot.has_variable(name))
    }

    /// Words for the learner, so never a secret.
    pub fn text(&self, query: &Query) -> Result<String, Message> {
        let value = self.evaluate(query)?;
        let text = value.convert(&Type::String).ok();
        let text = text.filter(|_| !value.deep_marks().secret());
        text.and_then(|it| it.as_str().map(str::to_owned)).ok_or(message!("lesson-not-text"))
    }
}

impl Scope for Facts<'_> {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let declared =
            |item| self.snapshot.outcome.evaluation.value(Place::root().module, &item).cloned();
        let value = match (&*reference.root.text, reference.steps.first()) {
            ("var", Some(Step::Attribute(name))) => declared(Item::Variable(name.text.clone())),
            ("local", Some(Step::Attribute(name))) => declared(Item::Local(name.text.clone())),
            ("plan", Some(Step::Attribute(name))) => {
                let fact = PLAN.iter().zip(&self.plan).find(|((it, _), _)| *it == &*name.text);
                fact.map(|((_, build), built)| built.get_or_init(|| build(self.snapshot)).clone())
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

/// An error in one message: its title, then its reason.
pub fn described(Failure { title, detail }: Failure) -> Message {
    message!("lesson-error", title = &*title, reason = detail)
}

fn action_name(action: Action) -> &'static str {
    match action.planned() {
        None => "no-op",
        Some(PlannedAction::Delete) => "destroy",
        Some(action) => action.name(),
    }
}

fn changes(snapshot: &Snapshot) -> impl Iterator<Item = &ResourceChange> {
    snapshot.outcome.plan.changes.iter().filter(|change| change.deposed.is_none())
}

fn addresses(snapshot: &Snapshot, is_wanted: fn(&ResourceChange) -> bool) -> Value {
    let wanted = changes(snapshot).filter(|change| is_wanted(change));
    Value::tuple(wanted.map(|change| change.address.to_string().into()))
}

fn by_address(snapshot: &Snapshot, fact: fn(&ResourceChange) -> Option<Value>) -> Value {
    Value::object(changes(snapshot).filter_map(|it| Some((it.address.to_string(), fact(it)?))))
}

fn moves(snapshot: &Snapshot) -> Value {
    Value::object(changes(snapshot).filter_map(|change| {
        Some((change.previous_address.as_ref()?.to_string(), change.address.to_string().into()))
    }))
}

fn import_id(change: &ResourceChange) -> Option<Value> {
    Some(match change.importing.as_ref()? {
        Importing::Id(id) => id.clone().into(),
        Importing::Identity(identity) => identity.clone(),
    })
}

/// An apply records them, also for the objects that it leaves alone.
fn dependencies(snapshot: &Snapshot) -> Value {
    let state = snapshot.outcome.apply().state;
    Value::object(state.instances.iter().filter_map(|(address, instance)| {
        let blocks = instance.current.as_ref()?.dependencies.iter();
        Some((address.to_string(), Value::tuple(blocks.map(|block| block.clone().into()))))
    }))
}

fn unknown_attributes(change: &ResourceChange) -> Option<Value> {
    let attributes = change.after.as_ref()?.as_fields()?.iter();
    let unknown = attributes.filter(|(_, value)| !value.is_wholly_known());
    Some(Value::tuple(unknown.map(|(name, _)| name.clone().into())))
}

fn outputs(snapshot: &Snapshot) -> Value {
    let kept =
        snapshot.outcome.plan.outputs.iter().filter(|output| output.action != Action::Delete);
    Value::object(kept.map(|output| (output.name.clone(), output.after.clone())))
}

fn unknown_outputs(snapshot: &Snapshot) -> Value {
    let unknown = snapshot.outcome.plan.outputs.iter().filter(|it| !it.after.is_wholly_known());
    Value::tuple(unknown.map(|output| output.name.clone().into()))
}

/// Each run's status. Of two runs with one name, the worse counts.
fn tests(snapshot: &Snapshot) -> Value {
    let Ok(tests) = snapshot.test() else { return Value::failed() };
    let report = tests.report();
    let mut runs: Vec<_> = report.runs().collect();
    planground_core::sort::by_key(&mut runs, |run| run.status);
    Value::object(runs.into_iter().map(|run| (run.name.clone(), run.status.name().into())))
}

fn reported(snapshot: &Snapshot, is_error: bool, part: fn(&Diagnostic) -> &str) -> Value {
    let found = snapshot.outcome.diagnostics.iter().filter(|it| it.is_error() == is_error);
    Value::tuple(found.map(|it| part(it).into()))
}
