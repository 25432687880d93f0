//! Troubles that a plan runs into or cannot show. `cases/cures` has the cures that real Terraform planned.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use planground_core::analysis::Analyzer;
use planground_core::analysis::fixes::{Repair, Request, repair};
use planground_core::analysis::pitfalls::Pitfall;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Outcome};
use planground_core::provider::Shards;
use planground_core::state::State;

use crate::cases::{casefile, in_folder};

/// The plan of each step of a case.
fn plans(case: &str) -> Vec<Outcome> {
    let mut state = Rc::<State>::default();
    let plan = |step: casefile::Step| {
        let options = step.options(Dialect::default());
        let outcome = engine::plan(step.project(), &state, &Shards::bundled(), &options).unwrap();
        if step.applies {
            state = Rc::new(outcome.apply().state);
        }
        outcome
    };
    casefile::steps(case).into_iter().map(plan).collect()
}

fn pitfalls(outcome: &Outcome) -> Vec<Pitfall> {
    let analyzer = Analyzer::new(outcome);
    analyzer.pitfalls(outcome, &analyzer.instance_table(&Default::default()))
}

fn codes(outcome: &Outcome) -> Vec<String> {
    pitfalls(outcome).into_iter().map(|it| it.text.code.to_string()).collect()
}

/// The plan of `before` with one replacement made in it, once `before` is applied.
fn edited(before: &str, old: &str, new: &str) -> Outcome {
    assert!(before.contains(old), "{old}");
    let after = before.replace(old, new);
    let case =
        format!("-- main.tf --\n{before}\n== apply ==\n-- main.tf --\n{after}\n== plan ==\n");
    plans(&case).pop().unwrap()
}

fn fixed(outcome: &Outcome) -> Repair {
    repair(outcome, &Request::default())
}

#[test]
fn each_reported_trouble_is_named_and_its_cure_is_proved() {
    // The totals are what the cured files add, change, destroy and forget.
    for (name, code, cured) in [
        ("cases/causes/tag-edit-replaces-endpoints", "pitfall-depends-on", Some([0, 1, 0, 0])),
        ("cases/causes/queue-tag-blurs-policy", "pitfall-names-pending", Some([0, 1, 0, 0])),
        ("cases/causes/update-triggers-replacement", "pitfall-trigger", Some([0, 1, 0, 0])),
        ("cases/causes/forget-one-module-instance", "pitfall-removed-key", Some([0, 0, 0, 1])),
        ("cases/causes/deprecated-type-renamed", "pitfall-new-type", Some([0, 0, 0, 1])),
        ("cases/causes/guard-leaves-with-its-module", "pitfall-guard-gone", None),
        (
            "cases/causes/fixed-name-created-before-destroy",
            "pitfall-name-taken",
            Some([1, 0, 1, 0]),
        ),
        ("cases/causes/last-ingress-block-stays", "pitfall-last-rule", Some([0, 1, 0, 0])),
        (
            "cases/causes/inner-default-behind-absent-object",
            "pitfall-inner-default",
            Some([1, 0, 0, 0]),
        ),
        ("endless/group-ids-in-security-groups", "pitfall-group-ids", Some([0, 1, 0, 0])),
        ("endless/inline-and-separate-rules-fight", "pitfall-rules-fight", None),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/{name}.case"));
        let outcome = plans(&std::fs::read_to_string(path).unwrap()).pop().unwrap();
        assert_eq!(codes(&outcome), [code], "{name}");
        let summary = fixed(&outcome).made.pop().map(|it| it.summary);
        assert_eq!(summary.map(|it| [it.add, it.change, it.destroy, it.forget]), cured, "{name}");
    }
}

#[test]
fn a_cure_leaves_no_pitfall() {
    for path in in_folder("cures") {
        let outcome = plans(&std::fs::read_to_string(&path).unwrap()).pop().unwrap();
        assert_eq!(codes(&outcome), [""; 0], "{path:?}");
    }
}

#[test]
fn among_the_recorded_cases_only_those_with_such_a_trouble_get_one() {
    let mut found = BTreeSet::new();
    for path in
        ["seeds", "expansion", "providers", "reports", "rewrites"].into_iter().flat_map(in_folder)
    {
        if path.extension().is_some_and(|it| it == "case") {
            let name = path.file_stem().unwrap().display().to_string();
            let all = plans(&std::fs::read_to_string(&path).unwrap());
            found.extend(all.iter().flat_map(codes).map(|code| format!("{name}: {code}")));
        }
    }
    let troubles = [
        "data-source-deferred-by-depends-on: pitfall-depends-on",
        "document-through-a-local: pitfall-names-pending",
        "dynamic-ingress: pitfall-last-rule",
        "guarded-bucket: pitfall-guard-gone",
        "module-depends-on-hides-keys: pitfall-depends-on",
        "object-under-new-type: pitfall-new-type",
        "tag-behind-module-depends-on: pitfall-depends-on",
        "trigger-narrowed-to-id: pitfall-trigger",
    ];
    assert_eq!(Vec::from_iter(found), troubles);
}

const GROUP: &str = r#"
resource "aws_security_group" "db" {
  name = "db"
  ingress {
    from_port = 22
    to_port   = 22
    protocol  = "tcp"
  }
}"#;

#[test]
fn rules_fight_only_in_one_direction_of_one_group() {
    let rule = |kind: &str, group: &str| {
        let text = format!(
            "{GROUP}\nresource \"aws_security_group\" \"other\" {{}}\n\
             resource \"aws_vpc_security_group_{kind}_rule\" \"it\" {{\n\
             ip_protocol = \"-1\"\ncidr_ipv4 = \"10.0.0.0/8\"\nsecurity_group_id = aws_security_group.{group}.id\n}}"
        );
        let all = plans(&format!("-- main.tf --\n{text}\n== apply ==\n== plan ==\n"));
        all.iter().map(|outcome| codes(outcome).len()).collect::<Vec<_>>()
    };
    assert_eq!(rule("ingress", "db"), [1, 1]);
    assert_eq!(rule("egress", "db"), [0, 0]);
    assert_eq!(rule("ingress", "other"), [0, 0]);
}

#[test]
fn a_deleted_last_rule_gets_an_empty_list_also_in_a_block_on_one_line() {
    for (left, cured) in [
        ("{\n  name = \"db\"\n}", "{\n  name    = \"db\"\n  ingress = []\n}"),
        ("{ name = \"db\" }", "{\n  name    = \"db\"\n  ingress = []\n}"),
    ] {
        let outcome = edited(GROUP, &GROUP[GROUP.find('{').unwrap()..], left);
        assert_eq!(
            fixed(&outcome).files["main.tf"].trim(),
            format!("resource \"aws_security_group\" \"db\" {cured}")
        );
    }
}

#[test]
fn a_read_that_needs_a_new_object_keeps_waiting() {
    let text = r#"
resource "terraform_data" "source" { triggers_replace = 1 }
data "aws_region" "here" { depends_on = [terraform_data.source] }
resource "terraform_data" "user" { triggers_replace = data.aws_region.here.region }"#;
    assert_eq!(codes(&edited(text, "triggers_replace = 1", "triggers_replace = 2")), [""; 0]);
    let updated =
        edited(text, "triggers_replace = 1 }", "\n  triggers_replace = 1\n  input = 2\n}");
    assert_eq!(codes(&updated), ["pitfall-depends-on"]);
    let user = engine::parse_address(updated.sources(), "terraform_data.user").unwrap();
    let cured = repair(&updated, &Request { address: Some(&user), key: None });
    assert_eq!(cured.made[0].summary.destroy, 0);
}

#[test]
fn a_fixed_name_is_cured_only_when_a_replacement_is_due() {
    let text = r#"
resource "aws_lb_target_group" "api" {
  name        = lower("Public-API")
  target_type = "lambda"
  lifecycle { create_before_destroy = true }
}"#;
    let idle = edited(text, "api", "api");
    assert_eq!((codes(&idle), fixed(&idle).made.len()), (vec!["pitfall-name-fixed".to_owned()], 0));
    assert_eq!(codes(&edited(text, "Public", "Private")), [""; 0]);
    let cured = &fixed(&edited(text, "lambda", "ip")).files["main.tf"];
    assert!(cured.contains(r#"name_prefix = substr(lower("Public-API"), 0, 6)"#), "{cured}");
}

#[test]
fn a_guard_that_was_lifted_first_is_not_missed() {
    let block = |guard| {
        format!(
            "resource \"terraform_data\" \"db\" {{\n  lifecycle {{ prevent_destroy = {guard} }}\n}}\n"
        )
    };
    let case = format!(
        "-- main.tf --\n{}== apply ==\n-- main.tf --\n{}== apply ==\n-- main.tf --\n== plan ==\n",
        block(true),
        block(false)
    );
    assert_eq!(codes(&plans(&case).pop().unwrap()), [""; 0]);
}

#[test]
fn an_instance_that_is_still_declared_is_not_forgotten() {
    let text = "resource \"terraform_data\" \"web\" { count = 2 }\n# here";
    let removed = "removed {\n  from = terraform_data.web[1]\n  lifecycle { destroy = false }\n}";
    let repair = fixed(&edited(text, "# here", removed));
    assert!(repair.files.is_empty());
    assert_eq!(repair.declined[0].1.explain().code, "rewrite-would-fail");
}

#[test]
fn objects_are_reindexed_only_where_that_saves_them() {
    let text = r#"
locals { names = ["a", "b", "c"] }
resource "terraform_data" "web" {
  count            = max(1, length(local.names))
  triggers_replace = [local.names[count.index], "fixed"]
}"#;
    let saved = fixed(&edited(text, r#""a", "#, ""));
    assert!(saved.files.is_empty() && saved.remarks[0].needs_commands);
    assert_eq!((saved.made[0].summary.add, saved.made[0].summary.destroy), (0, 1));
    let numbered = fixed(&edited(&text.replace(r#""fixed""#, "count.index"), r#""a", "#, ""));
    assert_eq!(numbered.declined[0].1.explain().code, "pitfall-reindexing-saves-nothing");
}

#[test]
fn a_read_that_waits_for_a_module_with_a_new_object_keeps_waiting() {
    let case = |edit: &str| {
        format!(
            r#"-- main.tf --
module "net" {{ source = "./net" }}
data "aws_region" "here" {{ depends_on = [module.net] }}
resource "terraform_data" "user" {{ triggers_replace = data.aws_region.here.region }}
-- net/main.tf --
resource "terraform_data" "it" {{}}
== apply ==
-- net/main.tf --
resource "terraform_data" "it" {{ {edit} = 1 }}
== plan ==
"#
        )
    };
    assert_eq!(codes(&plans(&case("input")).pop().unwrap()), ["pitfall-depends-on"]);
    assert_eq!(codes(&plans(&case("triggers_replace")).pop().unwrap()), [""; 0]);
}
