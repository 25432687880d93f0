//! The members of the plan format that describe more than the changes.

use std::collections::BTreeMap;

use planground_answers::json;
use planground_answers::{Caveat, CaveatKind};
use planground_messages::Catalog;

use super::change::held;
use super::{checks, configuration, plan_document, relevant, unless_empty, values};
use crate::config::{Config, Variable};
use crate::diag::Diagnostic;
use crate::engine::Outcome;
use crate::functions::timestamp::Timestamp;

/// `found` are the diagnostics of the plan or of its apply.
pub fn whole_plan_document<V: From<String>>(
    outcome: &Outcome,
    found: &[Diagnostic],
    catalog: &Catalog,
) -> json::Plan<V> {
    let (plan, project) = (&outcome.plan, &outcome.evaluation.project);
    let changes = plan_document(plan, found, outcome.sources(), outcome.dialect(), catalog);
    let lacks_objects =
        |it: &Caveat| it.kind.leaves_out_instances() || it.kind == CaveatKind::Unjudged;
    json::Plan {
        // The output of a failed plan ends up in logs.
        variables: Some(variables(&project.config)).filter(|it| !it.is_empty() && !changes.errored),
        planned_values: Some(values::planned(plan, outcome.dialect())),
        prior_state: values::prior(outcome),
        configuration: Some(held(configuration::configuration(project))),
        relevant_attributes: unless_empty(relevant::attributes(outcome)),
        checks: unless_empty(checks::checks(outcome, catalog)),
        timestamp: Some(Timestamp::at_unix(project.now).to_string()),
        complete: !changes.errored
            && !outcome.selection().is_partial()
            && !plan.caveats().iter().any(lacks_objects),
        ..changes
    }
}

/// As they were given, before any conversion. No plan holds what an ephemeral one was given.
fn variables<V: From<String>>(config: &Config) -> BTreeMap<String, json::Variable<V>> {
    let variable = |it: &Variable| {
        let given = config.inputs.get(&it.name).filter(|_| !it.ephemeral).map(|it| &it.value);
        let value = given.or(it.default.as_ref()).filter(|value| value.is_wholly_known())?;
        Some((it.name.to_string(), json::Variable { value: held(value.to_json()) }))
    };
    config.root().variables.values().filter_map(variable).collect()
}
