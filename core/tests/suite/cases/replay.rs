//! Runs a case through the engine.

use std::rc::Rc;

use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome, Place};
use planground_core::provider::Shards;
use planground_core::render;
use planground_core::state::State;
use planground_core::value::Json;
use planground_messages::Catalog;

use super::casefile::Step;
use super::observe;

thread_local! {
    static CATALOG: Catalog = Catalog::english();
    static SHARDS: Shards = Shards::bundled();
}

#[derive(Default)]
pub struct Findings {
    pub faults: Vec<String>,
    /// Errors and warnings of our own.
    pub extras: Vec<String>,
}

pub fn plan(step: &Step, state: &Rc<State>, options: &Options) -> Outcome {
    let outcome = SHARDS.with(|shards| engine::plan(step.project(), state, shards, options));
    outcome.unwrap_or_else(|_| panic!("provider data is missing"))
}

/// Plays the steps as the command line does, through a state file, and then as the page does.
pub fn steps(steps: &[Step], answers: &[Json], dialect: Dialect) -> Findings {
    let through_file =
        |state: State| State::parse(state.to_text(dialect)).expect("a state that we wrote");
    let found = play(steps, answers, dialect, Rc::default(), &through_file);
    if !found.faults.is_empty() || !steps.iter().any(|step| step.applies) {
        return found;
    }
    let faults = play(steps, answers, dialect, Rc::default(), &|state| state).faults;
    let faults = faults.iter().map(|fault| format!("with the state in memory, {fault}")).collect();
    Findings { faults, ..found }
}

pub fn play(
    steps: &[Step],
    answers: &[Json],
    dialect: Dialect,
    mut state: Rc<State>,
    keep: &dyn Fn(State) -> State,
) -> Findings {
    assert_eq!(steps.len(), answers.len(), "the answers are stale");
    let mut findings = Findings::default();
    for (position, (step, expected)) in steps.iter().zip(answers).enumerate() {
        let prior = step.state().map_or_else(|| state.clone(), Rc::new);
        let outcome = plan(step, &prior, &step.options(dialect));
        let mut diagnostics = outcome.diagnostics.clone();
        if step.applies && !outcome.has_errors() {
            let applied = outcome.apply();
            diagnostics.extend(applied.diagnostics);
            state = Rc::new(keep(applied.state));
        }
        let json = CATALOG.with(|catalog| {
            render::json::plan(&outcome.plan, &diagnostics, outcome.sources(), dialect, catalog)
        });
        let json = Json::parse(&json.to_string()).expect("a plan in valid JSON");
        let mut found = observe::differences(expected, &json);
        if let Some(lines) = expected.get("text").and_then(Json::as_array) {
            let text =
                CATALOG.with(|catalog| render::plan(&outcome.plan, dialect).to_plain(catalog));
            let lines: Vec<&str> = lines.iter().filter_map(Json::as_str).collect();
            found.extend(observe::text_difference(&lines, &observe::plan_body(&text)));
        }
        let in_step = |text: &String| format!("step {}: {text}", position + 1);
        findings.faults.extend(found.iter().map(in_step));
        findings.extras.extend(observe::extras(expected, &json).iter().map(in_step));
    }
    findings
}

pub fn table(prelude: Step, answers: &[(String, Json)], dialect: Dialect) -> Vec<String> {
    let outcome = plan(&prelude, &Rc::default(), &prelude.options(dialect));
    let fault = |(expression, expected): &(String, Json)| {
        let (value, diagnostics) = outcome.console(&Place::root(), expression);
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let mut got: Vec<_> =
            errors.map(|error| Json::object([("error", (*error.title).into())])).collect();
        if got.is_empty() {
            got.push(Json::object([("text", Json::String(render::value::console(&value)))]));
        }
        (!got.contains(expected))
            .then(|| format!("{expression}\n      should be {expected}, is {}", got[0]))
    };
    answers.iter().filter_map(fault).collect()
}
