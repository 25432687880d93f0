//! Plans against states that the real tools wrote, as `tools/cases/record-state` recorded them.

use std::rc::Rc;

use planground_core::state::State;
use planground_core::value::Json;

use super::{DIALECTS, casefile, replay};

fn agrees(name: &str) {
    let read = |ending| {
        let path = format!("{}/tests/states/{name}.{ending}", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).expect("a recorded state")
    };
    let mut steps = casefile::steps(&read("case"));
    steps.retain(|step| !step.applies);
    let recorded = Json::parse(&read("json")).expect("answers in JSON");
    let mut faults = Vec::new();
    for (key, dialect) in DIALECTS {
        let part = |name| recorded.get(key).and_then(|all| all.get(name)).expect("a whole record");
        let answers = part("plans").as_array().expect("a list of plans");
        for form in ["state", "shown"] {
            let state = Rc::new(State::parse(part(form).to_string()).expect("a readable state"));
            let found = replay::play(&steps, answers, dialect, state, &|state| state);
            faults.extend(found.faults.iter().map(|fault| format!("[{key}, {form}] {fault}")));
        }
    }
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn built_in_resources() {
    agrees("built-in");
}

#[test]
fn random_null_and_time_resources() {
    agrees("random");
}

#[test]
fn aws_resources_over_names() {
    agrees("aws-names");
}

#[test]
fn an_aws_network() {
    agrees("aws-network");
}

#[test]
fn tainted_and_deposed_objects() {
    agrees("left-over");
}

#[test]
fn aws_blocks_that_are_sensitive_or_unknown() {
    agrees("aws-blocks");
}
