//! Edits to AWS resources, against what Terraform planned for them. `record-edits` records it.

use std::collections::BTreeMap;

use planground_core::addr::{Path, PathStep};
use planground_core::engine::Outcome;
use planground_core::plan::Action;
use planground_core::state::State;
use serde_json::{Value as Json, json};

use super::{applied, errors, plan_files};

const FILES: [(&str, &str); 4] = [
    ("main.tf", include_str!("../../aws/main.tf")),
    ("compute.tf", include_str!("../../aws/compute.tf")),
    ("network.tf", include_str!("../../aws/network.tf")),
    ("storage.tf", include_str!("../../aws/storage.tf")),
];

fn plan(prior: &State, edited: bool) -> Outcome {
    let variables = format!("edited = {edited}");
    let outcome = plan_files(&[&FILES[..], &[("terraform.tfvars", &*variables)]].concat(), prior);
    assert_eq!(errors(&outcome), [""; 0]);
    outcome
}

fn real_state() -> State {
    State::parse(include_bytes!("../../aws/state.json")).unwrap()
}

fn steps(path: &Path) -> Json {
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => json!(**name),
        PathStep::Index(index) => json!(index),
    };
    path.0.iter().map(step).collect()
}

/// Where the plan's actions, or the reasons for a replacement, are not Terraform's.
fn disagreements(outcome: &Outcome, recorded: &str) -> Vec<String> {
    let plans: BTreeMap<String, Json> =
        serde_json::from_str(include_str!("../../aws/plans.json")).unwrap();
    let mut found = Vec::new();
    for change in &outcome.plan.changes {
        let real = &plans[recorded][change.address.to_string()];
        let actions = match change.action {
            Action::NoOp => Json::Null,
            Action::Update => json!(["update"]),
            Action::DeleteThenCreate => json!(["delete", "create"]),
            other => json!(format!("{other:?}")),
        };
        let mut real_paths = real["replace_paths"].as_array().cloned().unwrap_or_default();
        real_paths.sort_by_key(Json::to_string);
        let mut paths: Vec<_> = change.replace_paths.iter().map(steps).collect();
        paths.sort_by_key(Json::to_string);
        if actions != real["actions"] || paths != real_paths {
            found.push(format!(
                "{} ({}): {actions} {}, not {real}",
                change.address,
                change.basis.kind(),
                json!(paths)
            ));
        }
    }
    found
}

#[test]
fn real_state_plans_no_phantom_change() {
    let found = disagreements(&plan(&real_state(), false), "unedited");
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn edits_of_real_state_get_the_real_verdicts() {
    let found = disagreements(&plan(&real_state(), true), "edited");
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn edits_of_simulated_state_get_the_real_verdicts() {
    let state = applied(&plan(&State::default(), false));
    let mut found = disagreements(&plan(&state, true), "edited");
    // moto loses a new bucket's tags, so the real plan updates even the one that is not edited.
    found.retain(|line| !line.starts_with("aws_s3_bucket.base "));
    assert!(found.is_empty(), "{}", found.join("\n"));
}
