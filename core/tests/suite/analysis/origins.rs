//! Every recorded error about unknown keys is traced to the attribute that causes it.

use planground_core::analysis::unknown::Obstacle;
use planground_core::value::Json;

use crate::cases::in_folder;

/// A case and its step, from 1; what the keys wait for; and the step that loses them.
const ORIGINS: &str = r#"
filter-on-unknown 1: terraform_data.worker["backup"].output lost-to-filter
sensitive-keys 1: source-declared-secret
set-of-ids 1: terraform_data.worker["backup"].id lost-to-toset
set-of-ids 2: terraform_data.worker["backup"].id lost-to-toset
target-only-hides-it 1: terraform_data.worker["backup"].id lost-to-filter
target-only-hides-it 4: terraform_data.worker["primary"].id lost-to-filter source-replaced
contains-with-unknown-member 2: terraform_data.owner.id lost-to-filter
count-length-of-unknown-elements 2: terraform_data.disk[0].id lost-to-function
count-length-of-unknown-elements 3: terraform_data.disk[0].id lost-to-function
count-switch-on-unknown-string 1: terraform_data.zone.id lost-to-condition
count-unknown 1: terraform_data.size.output source-created
flatten-element-of-unknown-type 2: terraform_data.origin.id lost-to-function
flatten-nested-rules 2: terraform_data.group["db"].id lost-to-key
for-each-sensitive-condition 1: source-sensitive-call
for-each-sensitive-condition 2: source-sensitive-call
for-each-sensitive-map 1: source-sensitive-call
for-each-sensitive-map 2: source-sensitive-call
merge-with-unknown-map 2: terraform_data.extra.output source-created
module-invalid-expansion 1: terraform_data.account.id lost-to-toset
try-hides-known-keys 1: terraform_data.role.id lost-to-try
unknown-condition-picks-keys 1: terraform_data.flag.output lost-to-condition
unknown-in-untaken-branch 2: terraform_data.key.id lost-to-toset
unknown-key-through-locals 1: terraform_data.network.id lost-to-key
unknown-key-through-module-output 1: module.pool.terraform_data.member["m1"].id lost-to-toset
unknown-key-through-module-variable 1: terraform_data.subnet["east"].id lost-to-type
unknown-only-after-source-changes 3: terraform_data.catalog.output source-replaced
unknown-only-after-source-changes 4: terraform_data.catalog.output source-updated
data-source-deferred-by-depends-on 1: data.aws_region.current.region lost-to-condition source-depends-on
data-source-deferred-by-depends-on 4: data.aws_region.current.region lost-to-condition source-depends-on
known-and-computed-attributes 2: aws_s3_bucket.store["logs"].id lost-to-toset
random-integer-as-count 1: random_integer.size.result source-created
random-integer-as-count 4: random_integer.size.result source-replaced
random-shuffle-as-keys 1: random_shuffle.zones.result source-created
subnet-ids-as-keys 1: aws_subnet.tier["app"].id lost-to-toset
count-tests-unknown-input 2: terraform_data.topic.id lost-to-condition
keys-of-a-sensitive-map 1: source-declared-secret
module-depends-on-hides-keys 1: module.workers.data.aws_partition.here.partition lost-to-toset source-depends-on
one-new-id-in-module-list 1: terraform_data.custom.id lost-to-toset
try-hides-known-keys 1: terraform_data.database.id lost-to-try
"#;

#[test]
fn recorded_errors_lead_to_their_origins() {
    let mut found = vec![];
    for path in ["seeds", "expansion", "providers", "reports"].into_iter().flat_map(in_folder) {
        let recorded = std::fs::read_to_string(path.with_extension("json")).unwrap();
        let is_refusal = |text: &str| {
            text.contains("Invalid for_each argument") || text.contains("Invalid count argument")
        };
        if !is_refusal(&recorded) {
            continue;
        }
        let Some(Json::Array(answers)) = Json::parse(&recorded).unwrap().get("terraform").cloned()
        else {
            continue;
        };
        let steps = super::steps(&std::fs::read_to_string(&path).unwrap());
        for (number, (step, answer)) in (1..).zip(steps.iter().zip(answers)) {
            let all = step.analyzer().unknown_keys();
            let errors = step.outcome.diagnostics.iter().map(|error| &*error.detail.code);
            let errors =
                errors.filter(|code| matches!(*code, "count-unknown" | "for-each-unknown"));
            let waiting = all.iter().filter(|keys| keys.obstacle == Obstacle::KnownAfterApply);
            assert_eq!(waiting.count(), errors.count(), "{path:?}, step {number}");
            assert!(all.is_empty() || is_refusal(&answer.to_string()), "{path:?}, step {number}");
            for keys in all {
                let origin = keys.trace.waits_for.map(|cause| cause.address());
                let origin = origin
                    .unwrap_or_else(|| keys.trace.links.last().unwrap().text.code.to_string());
                let losses = keys.trace.links.iter().filter(|link| link.loses_keys);
                let losses: String = losses.map(|link| format!(" {}", link.text.code)).collect();
                found.push(format!(
                    "{} {number}: {origin}{losses}",
                    path.file_stem().unwrap().display()
                ));
            }
        }
    }
    assert!(found.join("\n") == ORIGINS.trim(), "found instead:\n{}", found.join("\n"));
}
