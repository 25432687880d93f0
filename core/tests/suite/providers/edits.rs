//! Edits to cloud resources, against what Terraform planned for them. `record-edits` records it.

use planground_core::addr::{Path, PathStep};
use planground_core::engine::Outcome;
use planground_core::plan::Action;
use planground_core::state::State;
use serde_json::{Value as Json, json};

use super::{applied, errors, plan_files};

/// A folder of `tests/edits`.
struct Edits {
    files: Vec<(String, String)>,
    state: State,
    plans: Json,
}

impl Edits {
    fn read(name: &str) -> Self {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/edits").join(name);
        let text = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
        let names =
            folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
        Self {
            files: names
                .filter(|it| it.ends_with(".tf"))
                .map(|it| (it.clone(), text(&it)))
                .collect(),
            state: State::parse(text("state.json")).unwrap(),
            plans: serde_json::from_str(&text("plans.json")).unwrap(),
        }
    }

    fn plan(&self, prior: &State, edited: bool) -> Outcome {
        let files = self.files.iter().map(|(name, text)| (&**name, &**text));
        let variables = edited.then_some(("terraform.tfvars", "edited = true"));
        let outcome = plan_files(&files.chain(variables).collect::<Vec<_>>(), prior);
        assert_eq!(errors(&outcome), [""; 0]);
        outcome
    }

    /// Where the plan's actions, or the reasons for a replacement, are not Terraform's.
    fn disagreements(&self, prior: &State, edited: bool) -> Vec<String> {
        let recorded = &self.plans[if edited { "edited" } else { "unedited" }];
        let mut found = Vec::new();
        for change in &self.plan(prior, edited).plan.changes {
            let address = change.address.to_string();
            // Where the stub loses or adds something, the real plan also shows that.
            if !prior.is_real && self.plans["unedited"].get(&address).is_some() {
                continue;
            }
            let real = &recorded[&address];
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
                let basis = change.basis.kind();
                found.push(format!("{address} ({basis}): {actions} {}, not {real}", json!(paths)));
            }
        }
        found
    }
}

fn steps(path: &Path) -> Json {
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => json!(**name),
        PathStep::Index(index) => json!(index),
    };
    path.0.iter().map(step).collect()
}

/// Plans Terraform's state as it is and with the edits, and then the edits after a simulated apply.
fn agree(name: &str) {
    let edits = Edits::read(name);
    let mut found = vec![("untouched", edits.disagreements(&edits.state, false))];
    if edits.plans.get("edited").is_some() {
        let simulated = applied(&edits.plan(&State::default(), false));
        found.push(("edited", edits.disagreements(&edits.state, true)));
        found.push(("simulated, then edited", edits.disagreements(&simulated, true)));
    }
    found.retain(|(_, lines)| !lines.is_empty());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn ordinary_aws_edits() {
    agree("aws");
}

#[test]
fn awkward_aws_edits() {
    agree("aws-awkward");
}

#[test]
fn what_aws_fills_in_is_no_change() {
    agree("aws-untouched");
}

#[test]
fn ordinary_google_edits() {
    agree("google");
}

#[test]
fn ordinary_kubernetes_edits() {
    agree("kubernetes");
}
