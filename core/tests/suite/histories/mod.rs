//! Properties of planning and applying, over generated configurations and edits.

mod causes;
mod generate;
mod recorded;

use std::rc::Rc;

use planground_core::engine::{self, Options, Outcome};
use planground_core::plan::{Action, ResourceChange};
use planground_core::provider::Shards;
use planground_core::state::{Attributes, State};
use planground_core::value::Value;

use crate::cases::casefile::{self, Step};

const SEEDS: u64 = 120;

fn plan(step: &Step, state: &Rc<State>, options: &Options) -> Outcome {
    engine::plan(step.project(), state, &Shards::bundled(), options).expect("bundled providers")
}

/// Calls `check` for each step that applies in full, with its plan and the state that it left.
/// Like the real tools, a targeted apply may skip some of what it planned.
fn each_apply(check: impl Fn(&Step, &Outcome, &Rc<State>, &str)) {
    let (mut steps, mut applied) = (0, 0);
    for seed in 0..SEEDS {
        let dialect = generate::dialect(seed);
        let (history, mut state) = (generate::history(seed), Rc::default());
        for (number, step) in casefile::steps(&history).iter().enumerate() {
            steps += 1;
            let outcome = plan(step, &state, &step.options(dialect));
            if !outcome.has_errors() {
                applied += 1;
                let result = outcome.apply();
                let place = format!("step {} of\n{history}", number + 1);
                let error = result.diagnostics.iter().find(|it| it.is_error());
                assert!(error.is_none(), "{error:?} in {place}");
                state = Rc::new(result.state);
                if outcome.options.targets.is_empty() && outcome.options.excludes.is_empty() {
                    check(step, &outcome, &state, &place);
                }
            }
        }
    }
    assert!(applied * 4 > steps * 3, "only {applied} of {steps} generated steps are valid");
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
            assert!(!again.plan.has_changes(), "outputs after {place}");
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
        let is_kept = |it: &&ResourceChange| it.deposed.is_none() && it.action != Action::Read;
        for change in outcome.plan.changes.iter().filter(is_kept) {
            let object = state.instances.get(&change.address).and_then(|it| it.current.as_ref());
            match (&change.after, object.map(|object| &object.attributes)) {
                (Some(planned), Some(Attributes::Typed { value, .. })) => {
                    assert!(value.is_wholly_known(), "{value:?} in {place}");
                    assert!(bears_out(planned, value), "{planned:?} became {value:?} in {place}");
                }
                (None, None) => assert!(matches!(change.action, Action::Delete | Action::Forget)),
                _ => panic!("{} is not as planned in {place}", change.address),
            }
        }
    });
}
