//! Providers, seen through whole plans.

mod bodies;
mod data;
mod edits;
mod every_type;
mod facts;
mod placeholders;
mod shapes;
mod symbols;
mod unknown;
mod values;
mod versions;

use std::rc::Rc;

use planground_core::engine::{self, Options, Outcome, Place};
use planground_core::plan::{Action, ResourceChange};
use planground_core::provider::{Basis, Shards};
use planground_core::source::MemoryFiles;
use planground_core::state::State;
use planground_core::value::Value;

fn plan_files(files: &[(&str, &str)], prior: &State) -> Outcome {
    let files = Rc::new(MemoryFiles::new(files.iter().copied()));
    engine::plan(files, &Rc::new(prior.clone()), &Shards::bundled(), &Options::default()).unwrap()
}

fn plan(text: &str, prior: &State) -> Outcome {
    plan_files(&[("main.tf", text)], prior)
}

fn first_plan(text: &str) -> Outcome {
    plan(text, &State::default())
}

/// The state after an apply, as the command line would read it back.
fn applied(outcome: &Outcome) -> State {
    assert_eq!(errors(outcome), [""; 0]);
    let applied = outcome.apply();
    assert_eq!(applied.diagnostics.iter().find(|found| found.is_error()), None);
    State::parse(applied.state.to_text(outcome.dialect())).unwrap()
}

/// The plan that follows an apply of the same text, which must be empty.
fn settled(text: &str) -> Outcome {
    let outcome = plan(text, &applied(&first_plan(text)));
    assert_eq!(busy(&outcome), [""; 0]);
    outcome
}

/// Each error as `title:line`.
fn errors(outcome: &Outcome) -> Vec<String> {
    let line = |span: planground_core::source::Span| {
        outcome.sources().get(span.file).line_of(span.start).0
    };
    let errors = outcome.diagnostics.iter().filter(|found| found.is_error());
    errors.map(|error| format!("{}:{}", error.title, error.span.map_or(0, line))).collect()
}

fn busy(outcome: &Outcome) -> Vec<String> {
    let changes = outcome.plan.changes.iter().filter(|change| change.action != Action::NoOp);
    changes.map(|change| change.address.to_string()).collect()
}

fn change<'a>(outcome: &'a Outcome, address: &str) -> &'a ResourceChange {
    let found = outcome.plan.changes.iter().find(|change| change.address.to_string() == address);
    found.unwrap_or_else(|| panic!("no {address}; errors: {:?}", errors(outcome)))
}

/// The action on an instance, and the code of the explanation of its basis.
fn verdict(outcome: &Outcome, address: &str) -> (Action, String) {
    let change = change(outcome, address);
    (change.action, Basis::explain(&change.basis).code.into_owned())
}

fn value(outcome: &Outcome, expression: &str) -> Value {
    let (value, diagnostics) = outcome.console(&Place::root(), expression);
    assert_eq!(diagnostics, [], "{expression}");
    value
}

fn json(outcome: &Outcome, expression: &str) -> String {
    value(outcome, expression).to_json().to_string()
}
