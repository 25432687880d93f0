//! Properties of planning and applying, over generated configurations and edits.

mod generate;

use std::rc::Rc;

use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome};
use planground_core::plan::Action;
use planground_core::provider::Shards;
use planground_core::state::{Attributes, State};
use planground_core::value::Value;

use crate::cases::casefile::{self, Step};

const SEEDS: u64 = 120;

fn plan(step: &Step, state: &Rc<State>, options: &Options) -> Outcome {
    engine::plan(step.project(), state, &Shards::default(), options).expect("only built-in types")
}

/// Calls `check` for each step that applies, with its plan and the state that it left.
fn each_apply(check: impl Fn(&Step, &Outcome, &Rc<State>, &str)) {
    let (mut steps, mut applied) = (0, 0);
    for seed in 0..SEEDS {
        let dialect = if seed % 2 == 0 { Dialect::Terraform } else { Dialect::OpenTofu };
        let (history, mut state) = (generate::history(seed), Rc::default());
        for (number, step) in casefile::steps(&history).iter().enumerate() {
            steps += 1;
            let outcome = plan(step, &state, &step.options(dialect));
            if !outcome.has_errors() {
                applied += 1;
                let result = outcome.apply();
                let place = format!("step {} of\n{history}", number + 1);
                assert!(result.diagnostics.is_empty(), "{:?} in {place}", result.diagnostics);
                state = Rc::new(result.state);
                check(step, &outcome, &state, &place);
            }
        }
    }
    assert!(applied * 10 > steps * 9, "only {applied} of {steps} generated steps are valid");
}

#[test]
fn a_plan_right_after_apply_is_empty() {
    each_apply(|step, outcome, state, place| {
        let options = Options { replace: Vec::new(), ..step.options(outcome.dialect()) };
        let from_file = State::parse(state.to_text(outcome.dialect())).unwrap();
        for state in [state, &Rc::new(from_file)] {
            let again = plan(step, state, &options);
            let pending = again.plan.changes.iter().find(|change| change.is_noteworthy());
            assert!(pending.is_none(), "{pending:#?} after {place}");
            assert!(
                !options.targets.is_empty() || !again.plan.has_changes(),
                "outputs after {place}"
            );
        }
    });
}

fn bears_out(planned: &Value, applied: &Value) -> bool {
    let (parts, results) = (planned.children(), applied.children());
    match planned.is_wholly_known() {
        true => planned.same_data(applied),
        false if !planned.is_known() => true,
        false => {
            parts.len() == results.len() && parts.iter().zip(results).all(|(a, b)| bears_out(a, b))
        }
    }
}

#[test]
fn apply_never_changes_a_value_that_the_plan_knew() {
    each_apply(|_, outcome, state, place| {
        for change in &outcome.plan.changes {
            let object = state.instances.get(&change.address).and_then(|it| it.current.as_ref());
            match (&change.after, object.map(|object| &object.attributes)) {
                (Some(planned), Some(Attributes::Typed { value, .. })) => {
                    assert!(value.is_wholly_known(), "{value:?} in {place}");
                    assert!(bears_out(planned, value), "{planned:?} became {value:?} in {place}");
                }
                (None, None) => assert_eq!(change.action, Action::Delete),
                _ => panic!("{} is not as planned in {place}", change.address),
            }
        }
    });
}

/// `HISTORIES=folder` writes the cases there, to be recorded with the real tools and checked.
#[test]
#[ignore = "a developer's tool"]
fn write_histories() {
    let folder = std::path::PathBuf::from(std::env::var("HISTORIES").expect("HISTORIES=folder"));
    for seed in 0..SEEDS {
        std::fs::write(folder.join(format!("{seed}.case")), generate::history(seed)).unwrap();
    }
}
