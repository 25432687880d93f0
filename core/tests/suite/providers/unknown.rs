//! Providers, and versions of providers, that were not measured.

use planground_core::plan::Action;
use planground_core::state::State;
use planground_core::value::Origin;

use super::{applied, busy, errors, first_plan, json, plan, plan_files, settled, value, verdict};

const ADDRESS: &str = "vmworkstation_vm.a";
const MACHINE: &str = r#"
    terraform {
      required_providers {
        vmworkstation = { source = "elsudano/vmworkstation", version = "0.2.1" }
      }
    }
    resource "vmworkstation_vm" "a" {
      sourceid = "image"
      memory   = 1024
      network { name = "lan" }
    }"#;
const SCHEMA: &str = r#"{"format_version": "1.0", "provider_schemas": {
    "registry.terraform.io/elsudano/vmworkstation": {"resource_schemas": {"vmworkstation_vm": {"block": {
      "attributes": {
        "id": {"type": "string", "optional": true, "computed": true},
        "sourceid": {"type": "string", "required": true},
        "memory": {"type": "number", "optional": true},
        "disks": {"optional": true, "nested_type": {"nesting_mode": "map", "attributes": {
          "size": {"type": "number", "required": true},
          "path": {"type": "string", "computed": true}}}}},
      "block_types": {"network": {"nesting_mode": "list", "max_items": 1, "block": {"attributes": {
        "name": {"type": "string", "required": true}}}}}}}}}}}"#;

#[test]
fn any_attribute_can_be_read() {
    let (first, later) = (first_plan(MACHINE), settled(MACHINE));
    for attribute in ["vmworkstation_vm.a.ip", "vmworkstation_vm.a.network[0].mac"] {
        assert!(matches!(value(&first, attribute).origin(), Some(Origin::AfterApply(_))));
        assert!(matches!(value(&later, attribute).origin(), Some(Origin::NotSimulated(_))));
    }
    assert_eq!(json(&first, "vmworkstation_vm.a.memory"), "1024");
}

#[test]
fn the_provider_decides_unless_the_user_has_marked_the_argument() {
    let state = applied(&first_plan(MACHINE));
    for (old, new) in [("1024", "2048"), ("memory   = 1024", ""), ("lan", "wan")] {
        let outcome = plan(&MACHINE.replace(old, new), &state);
        assert_eq!(verdict(&outcome, ADDRESS), (Action::Update, "basis-undecided".into()));
    }
    let marks = r#"resource "vmworkstation_vm" { forces_replacement = ["sourceid"] }"#;
    let files = [("main.tf", &*MACHINE.replace("image", "other")), ("a.tfschema.hcl", marks)];
    assert_eq!(
        verdict(&plan_files(&files, &state), ADDRESS),
        (Action::DeleteThenCreate, "basis-marked".into())
    );
}

#[test]
fn what_a_real_provider_added_is_no_change() {
    let state = State::parse(
        r#"{"version": 4, "serial": 1, "lineage": "a", "resources": [{
          "mode": "managed", "type": "vmworkstation_vm", "name": "a",
          "provider": "provider[\"registry.terraform.io/elsudano/vmworkstation\"]",
          "instances": [{"attributes": {"id": "1", "sourceid": "image", "memory": "1024", "ip": "192.0.2.1",
            "network": [{"name": "lan", "mac": "aa"}]}}]}]}"#,
    );
    let outcome = plan(MACHINE, &state.unwrap());
    assert_eq!(verdict(&outcome, ADDRESS), (Action::NoOp, "basis-only-written".into()));
    assert_eq!(json(&outcome, "vmworkstation_vm.a.network[0].mac"), r#""aa""#);
}

#[test]
fn a_supplied_schema_checks_and_converts() {
    let with_schema = |text: &str, state: &State| {
        plan_files(&[("main.tf", text), ("schema.json", SCHEMA)], state)
    };
    let empty = State::default();
    assert_eq!(
        errors(&with_schema(&MACHINE.replace("memory", "memry"), &empty)),
        ["Unsupported argument:9"]
    );
    let text = MACHINE.replace("memory   = 1024", r#"disks = { root = { size = "8" } }"#);
    let first = with_schema(&text, &empty);
    assert_eq!(json(&first, "vmworkstation_vm.a.disks.root.size"), "8");
    assert!(!value(&first, "vmworkstation_vm.a.disks.root.path").is_known());
    assert_eq!(busy(&with_schema(&text, &applied(&first))), [""; 0]);
}

#[test]
fn a_faulty_mark_or_schema_file_is_reported() {
    let with = |name, text| plan_files(&[("main.tf", MACHINE), (name, text)], &State::default());
    let marks = "resource \"vmworkstation_vm\" {\nreplaces = []\n}";
    assert_eq!(errors(&with("a.tfschema.hcl", marks)), ["Invalid replacement mark:2"]);
    assert_eq!(with("schema.json", &SCHEMA[..90]).diagnostics[0].title, "Provider schema ignored");
    assert_eq!(with("schema.json", "[1]").diagnostics, []);
}

#[test]
fn another_version_turns_unknown_names_into_warnings() {
    let text = r#"
        terraform {
          required_providers {
            aws = { source = "hashicorp/aws", version = "~> 4.0" }
          }
        }
        resource "aws_vpc" "a" { enable_classiclink = true }
        resource "aws_db_security_group" "a" { name = "a" }
        output "a" { value = aws_vpc.a.enable_classiclink }"#;
    let outcome = first_plan(text);
    let titles: Vec<_> =
        outcome.diagnostics.iter().map(|found| (&*found.title, found.is_error())).collect();
    assert_eq!(
        titles,
        [("Provider data is for another version", false), ("Unsupported argument", false)]
    );
    assert_eq!(verdict(&outcome, "aws_vpc.a"), (Action::Create, "basis-other-version".into()));
    assert!(first_plan(&text.replace("4.0", "6.0")).has_errors());
}

#[test]
fn a_single_block_reads_as_an_object_too() {
    let text = format!(
        r#"{MACHINE}
        module "m" {{
          source  = "./m"
          network = vmworkstation_vm.a.network
        }}"#
    );
    let files = [
        ("main.tf", &*text),
        ("m/main.tf", "variable \"network\" { type = object({ name = string }) }"),
    ];
    let first = plan_files(&files, &State::default());
    for outcome in [&first, &plan_files(&files, &applied(&first))] {
        assert_eq!(errors(outcome), [""; 0]);
        for read in ["N.name", "N[\"name\"]", "N[0].name", "try(N.name, 1)", "lookup(N, \"name\")"]
        {
            assert_eq!(json(outcome, &read.replace('N', "vmworkstation_vm.a.network")), r#""lan""#);
        }
    }
    let of_instances = format!("{MACHINE}\noutput \"a\" {{ value = [vmworkstation_vm.a].memory }}");
    assert_eq!(errors(&first_plan(&of_instances)), ["Unsupported attribute:12"]);
}

#[test]
fn objects_of_one_type_go_together_whatever_is_written_in_them() {
    let text = format!(
        "{MACHINE}\nresource \"vmworkstation_vm\" \"b\" {{\nmemory = 1\ndisks = [1]\n}}
        resource \"vmworkstation_vm\" \"c\" {{ memory = 2 }}
        resource \"vmworkstation_vm\" \"d\" {{\nmemory = 3\nname = \"d\"\n}}
        locals {{\na = vmworkstation_vm.a\nb = vmworkstation_vm.b\n}}"
    );
    for outcome in [first_plan(&text), settled(&text)] {
        for (expression, memory) in [
            ("tolist([local.a, local.b])[1]", "1"),
            ("tomap({ a = local.a, b = local.b }).a", "1024"),
            ("tolist([{ vm = [local.a] }, { vm = [local.b] }])[1].vm[0]", "1"),
            ("(false ? local.a : local.b)", "1"),
            ("coalesce(null, local.b, local.a)", "1"),
            ("tolist([vmworkstation_vm.c, vmworkstation_vm.d])[0]", "2"),
        ] {
            assert_eq!(json(&outcome, &format!("{expression}.memory")), memory, "{expression}");
            assert!(!value(&outcome, &format!("{expression}.ip")).is_known(), "{expression}");
        }
    }
    let mixed = format!("{text}\noutput \"a\" {{ value = tolist([local.a, 1]) }}");
    assert!(first_plan(&mixed).has_errors());
}

#[test]
fn an_output_of_the_whole_object_settles() {
    let text =
        MACHINE.replace("1024", "toset([1])") + "\noutput \"a\" { value = vmworkstation_vm.a }";
    assert_eq!(settled(&text).plan.outputs[0].action, Action::NoOp);
}
