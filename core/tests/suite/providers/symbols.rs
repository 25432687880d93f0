//! Look-ups as symbols: the same look-up is unchanged, and an edit around one is a change.

use planground_answers::CaveatKind;
use planground_core::analysis::Analyzer;
use planground_core::diff::Diff;
use planground_core::engine::Outcome;
use planground_core::plan::Action::{Create, Delete, DeleteThenCreate, NoOp, Update};
use planground_core::state::State;

use super::{applied, busy, change, errors, first_plan, json, plan, plan_files, verdict};

const LOOK_UPS: &str = r#"
    data "terraform_remote_state" "net" {
      backend = "s3"
      config  = { key = "net" }
    }
    data "aws_subnets" "all" {}
    locals {
      net = data.terraform_remote_state.net.outputs
      ids = data.aws_subnets.all.ids
    }
"#;
const STAND_IN: &str = r#"terraform_data.a["(not simulated)"]"#;

/// Applies `before`, checks that it then plans nothing, and plans `after`.
fn edited(before: &str, after: &str) -> Outcome {
    let [before, after] = [before, after].map(|text| format!("{LOOK_UPS}{text}"));
    let first = first_plan(&before);
    let state = applied(&first);
    for state in [&state, &first.apply().state] {
        let again = plan(&before, state);
        assert_eq!(busy(&again), [""; 0], "{before}");
        assert!(!again.plan.has_changes() && again.plan.unjudged.is_empty(), "{before}");
        let caveats = again.plan.caveats();
        assert!(caveats.iter().all(|it| it.kind == CaveatKind::NeedsMock), "{before}");
    }
    let outcome = plan(&after, &state);
    assert_eq!(errors(&outcome), [""; 0]);
    outcome
}

fn replacing(text: &str, from: &str, to: &str) -> Outcome {
    assert!(text.contains(from));
    edited(text, &text.replace(from, to))
}

fn trigger(expression: &str) -> String {
    format!("resource \"terraform_data\" \"a\" {{\ntriggers_replace = {expression}\n}}\n")
}

/// A state as a real tool would have left it after applying `text`.
fn real(text: &str) -> State {
    State { is_real: true, ..applied(&first_plan(text)) }
}

#[test]
fn written_parts_that_differ_are_a_certain_change() {
    let cases = [
        (r#""orders.${local.net.zone}""#, "orders", "billing"),
        (r#""${local.net.a}-x-${local.net.b}""#, "-x-", "-y-"),
        (r#"format("%s-a", local.net.zone)"#, "-a", "-b"),
        (r#"join(".", ["www", local.net.zone])"#, "www", "api"),
        (r#"concat(["api"], local.ids)"#, "api", "web"),
        (r#"merge(local.net.tags, { Name = "api" })"#, "api", "web"),
        (r#"[local.net.zone, "api"]"#, "api", "web"),
    ];
    for (expression, from, to) in cases {
        let outcome = replacing(&trigger(expression), from, to);
        let expected = (DeleteThenCreate, "basis-language".into());
        assert_eq!(verdict(&outcome, "terraform_data.a"), expected, "{expression}");
    }
}

#[test]
fn every_operation_counts_in_a_fingerprint() {
    let cases = [
        ("local.ids[0]", "[0]", "[1]"),
        ("local.net.zone", ".zone", ".region"),
        ("upper(local.net.zone)", "upper", "lower"),
        ("element(local.ids, 3)", "3", "4"),
        ("local.net.size + 1", "+", "-"),
        ("-local.net.size", "-", ""),
        ("local.net.on && local.net.up", "&&", "||"),
        (r#"local.net.zone == "x""#, "==", "!="),
        (r#"local.net.on ? "x" : "y""#, "\"y\"", "\"z\""),
        (r#"try(local.net.zone, "x")"#, "\"x\"", "\"y\""),
        ("can(local.net.zone)", "zone", "region"),
        ("[for id in local.ids : upper(id)]", "upper", "lower"),
        (r#"[for id in local.ids : id if id != "x"]"#, "\"x\"", "\"y\""),
        (r#"[for n in ["x"] : 1 if contains(local.ids, n)]"#, "\"x\"", "\"y\""),
        ("{ for k, v in local.net.tags : k => v... }", "...", ""),
        ("local.net.hosts[*].name", "name", "port"),
        (r#"{ (local.net.zone) = "x" }"#, "\"x\"", "\"y\""),
        (r#"{ x = 1 }[local.net.zone]"#, "1", "2"),
        ("max(local.net.sizes...)", "max", "min"),
        (r#""%{ for id in local.ids }${id},%{ endfor }""#, ",", ";"),
        ("jsonencode({ zone = local.net.zone, size = 1 })", "1", "2"),
        ("toset([local.net.a, local.net.b])", "net.b", "net.c"),
        (
            "merge({ a = 1 }, local.net.tags)",
            "{ a = 1 }, local.net.tags",
            "local.net.tags, { a = 1 }",
        ),
        (r#"file("~/a")"#, "~/a", "~/b"),
        ("local.net.zone", "local.net.zone", r#""example.com""#),
        (r#""example.com""#, r#""example.com""#, "local.net.zone"),
    ];
    for (expression, from, to) in cases {
        let outcome = edited(&trigger(expression), &trigger(&expression.replace(from, to)));
        let expected = (DeleteThenCreate, "basis-other-look-up".into());
        assert_eq!(verdict(&outcome, "terraform_data.a"), expected, "{expression}");
    }
}

#[test]
fn a_look_up_goes_by_its_arguments_and_not_by_its_name() {
    let text = format!(
        "provider \"aws\" {{ region = \"eu-west-1\" }}\ndata \"aws_subnets\" \"own\" {{ tags = {{ Tier = \"web\" }} }}\n{}",
        trigger(r#""id-${data.aws_subnets.own.ids[0]}""#)
    );
    assert_eq!(busy(&replacing(&text, "own", "renamed")), [""; 0]);
    assert_eq!(busy(&replacing(&text, "\"id-", "\"${\"id\"}-")), [""; 0]);
    assert_eq!(busy(&replacing(&text, "web", "db")), ["terraform_data.a"]);
    assert_eq!(busy(&replacing(&text, "eu-west-1", "eu-west-2")), ["terraform_data.a"]);
}

#[test]
fn measured_resources_see_edits_around_look_ups() {
    let text = r#"
        data "aws_iam_policy_document" "a" {
          statement {
            actions   = ["s3:GetObject"]
            resources = [local.net.bucket]
          }
        }
        resource "aws_iam_policy" "a" { policy = data.aws_iam_policy_document.a.json }
        resource "aws_instance" "a" {
          ami                    = "ami-1"
          instance_type          = "t3.micro"
          subnet_id              = data.aws_subnets.all.ids[0]
          vpc_security_group_ids = [local.net.web, local.net.ssh]
          tags                   = merge(local.net.tags, { Name = "api" })
        }
        resource "aws_security_group" "a" {
          dynamic "ingress" {
            for_each = local.net.ports
            content {
              from_port = ingress.value
              to_port   = ingress.value
              protocol  = "tcp"
            }
          }
        }
        output "zone" { value = "www.${local.net.zone}" }"#;
    let moved = replacing(text, "[0]", "[1]");
    assert_eq!(verdict(&moved, "aws_instance.a"), (DeleteThenCreate, "basis-other-look-up".into()));
    assert_eq!(change(&replacing(text, "\"api\"", "\"web\""), "aws_instance.a").action, Update);
    assert_eq!(busy(&replacing(text, "GetObject", "PutObject")), ["aws_iam_policy.a"]);
    assert_eq!(busy(&replacing(text, "tcp", "udp")), ["aws_security_group.a"]);
    assert_eq!(replacing(text, "www", "api").plan.outputs[0].action, Update);
}

#[test]
fn attributes_of_an_unknown_provider_survive_a_move_and_tell_objects_apart() {
    let text = format!(
        "resource \"acme_vm\" \"one\" {{}}\nresource \"acme_vm\" \"two\" {{}}\n{}",
        trigger("acme_vm.one.address")
    );
    assert_eq!(busy(&replacing(&text, "acme_vm.one", "acme_vm.two")), ["terraform_data.a"]);
    let moved = text.replace("one", "new") + "moved {\nfrom = acme_vm.one\nto = acme_vm.new\n}";
    assert_eq!(busy(&edited(&text, &moved)), [""; 0]);
}

#[test]
fn a_real_value_is_compared_with_the_written_parts() {
    let state = real(&trigger(r#""orders.example.com""#));
    let against = |state: &State, name: &str| {
        let expression = format!("\"{name}.${{local.net.zone}}\"");
        plan(&format!("{LOOK_UPS}{}", trigger(&expression)), state)
    };
    let fits = against(&state, "orders");
    assert!(change(&fits, "terraform_data.a").is_assumed_unchanged());
    assert_eq!(verdict(&against(&applied(&fits), "orders"), "terraform_data.a").0, NoOp);
    let expected = (DeleteThenCreate, "basis-language".into());
    assert_eq!(verdict(&against(&state, "billing"), "terraform_data.a"), expected);
}

#[test]
fn a_state_without_fingerprints_is_not_judged_until_the_next_apply() {
    let released = r#"{"version": 4, "planground": {"format": 1}, "serial": 1, "resources": [{
        "mode": "managed", "type": "terraform_data", "name": "a",
        "provider": "provider[\"terraform.io/builtin/terraform\"]",
        "instances": [{
          "attributes": {"id": "1", "input": null, "output": null, "triggers_replace": null},
          "planground": {"assumed": [], "not_simulated": [["triggers_replace"]]}}]}]}"#;
    let text = format!("{LOOK_UPS}{}", trigger("local.net.zone"));
    let outcome = plan(&text, &State::parse(released).unwrap());
    assert_eq!((busy(&outcome).len(), outcome.plan.unjudged.len()), (0, 1));
    let later = plan(&text, &applied(&outcome));
    assert_eq!((busy(&later).len(), later.plan.unjudged.len()), (0, 0));
}

const REPOSITORIES: &str = r#"
    resource "terraform_data" "a" {
      for_each         = toset(concat(["api", "web"], local.net.names))
      triggers_replace = "repo-${each.key}"
    }
    resource "terraform_data" "b" {
      for_each         = terraform_data.a
      triggers_replace = [each.value.id, terraform_data.a[each.key].id]
    }"#;

#[test]
fn written_keys_are_planned_beside_a_stand_in() {
    let first = first_plan(&format!("{LOOK_UPS}{REPOSITORIES}"));
    assert_eq!(first.plan.summary().add, 6);
    assert_eq!(verdict(&first, STAND_IN), (Create, "keys-stand-in".into()));
    assert_eq!(first.plan.caveats()[0].addresses, ["terraform_data.a", "terraform_data.b"]);

    let removed = replacing(REPOSITORIES, "\"api\", ", "");
    assert_eq!(busy(&removed), [r#"terraform_data.a["api"]"#, r#"terraform_data.b["api"]"#]);
    assert_eq!(
        verdict(&removed, r#"terraform_data.a["api"]"#),
        (Delete, "keys-no-longer-written".into())
    );
    assert_eq!(replacing(REPOSITORIES, "repo-", "git-").plan.summary().destroy, 6);
    assert_eq!(change(&edited(REPOSITORIES, ""), STAND_IN).action, Delete);
}

#[test]
fn written_keys_survive_functions_and_for_expressions() {
    let cases = [
        r#"toset(["api", local.net.name])"#,
        r#"setunion(["api"], local.ids)"#,
        r#"toset(distinct(flatten([["api"], local.ids])))"#,
        r#"toset(compact(["api", "", local.net.name]))"#,
        r#"merge(local.net.tags, { api = 1 })"#,
        r#"toset(keys(merge({ api = 1 }, local.net.tags)))"#,
        r#"{ for name in concat(["api"], local.ids) : name => upper(name) }"#,
        r#"{ for k, v in { api = true, web = local.net.on } : k => v if v }"#,
        r#"{ api = 1, (local.net.name) = 2 }"#,
    ];
    for for_each in cases {
        let text = format!(
            "resource \"terraform_data\" \"a\" {{\nfor_each = {for_each}\ninput = each.value\n}}"
        );
        let first = first_plan(&format!("{LOOK_UPS}{text}"));
        assert_eq!(busy(&first), [STAND_IN, r#"terraform_data.a["api"]"#], "{for_each}");
        let renamed = replacing(&text, "api", "app");
        assert_eq!(change(&renamed, r#"terraform_data.a["api"]"#).action, Delete, "{for_each}");
    }
}

#[test]
fn a_module_gets_written_members_with_their_defaults() {
    let module = r#"
        variable "apps" { type = map(object({ port = optional(number, 80) })) }
        resource "terraform_data" "a" {
          for_each = var.apps
          input    = each.value.port
        }"#;
    let root = format!(
        "{LOOK_UPS}module \"m\" {{\nsource = \"./m\"\nfor_each = toset(concat([\"x\"], local.ids))\napps = merge(local.net.apps, {{ api = {{}} }})\n}}"
    );
    let planned =
        |root: &str, state: &State| plan_files(&[("main.tf", root), ("m/main.tf", module)], state);
    let first = planned(&root, &State::default());
    let api = change(&first, r#"module.m["x"].terraform_data.a["api"]"#);
    assert_eq!(api.after.as_ref().unwrap().get("input").unwrap().to_json().to_string(), "80");
    let state = applied(&first);
    assert_eq!(busy(&planned(&root, &state)), [""; 0]);
    assert_eq!(planned(&root.replace("\"x\"", ""), &state).plan.summary().destroy, 2);
}

#[test]
fn stored_keys_that_may_be_looked_up_are_not_judged() {
    let block = |keys: &str| {
        format!("{LOOK_UPS}resource \"terraform_data\" \"a\" {{ for_each = toset({keys}) }}")
    };
    let state = real(&block(r#"["api", "shared"]"#));
    let outcome = plan(&block(r#"concat(["api", "web"], local.ids)"#), &state);
    assert_eq!(busy(&outcome), [r#"terraform_data.a["web"]"#]);
    assert_eq!(outcome.plan.unjudged[0].address.to_string(), r#"terraform_data.a["shared"]"#);
}

#[test]
fn a_written_key_must_not_wait_for_the_apply() {
    let text = r#"
        resource "terraform_data" "a" {}
        resource "terraform_data" "b" { for_each = toset(concat([terraform_data.a.id], local.ids)) }"#;
    assert!(
        errors(&first_plan(&format!("{LOOK_UPS}{text}")))[0]
            .starts_with("Invalid for_each argument")
    );
}

#[test]
fn a_certificate_for_a_looked_up_domain_has_its_records() {
    let text = r#"
        resource "aws_acm_certificate" "c" {
          domain_name               = "www.${local.net.zone}"
          subject_alternative_names = ["example.org"]
          validation_method         = "DNS"
        }
        resource "terraform_data" "a" {
          for_each = { for o in aws_acm_certificate.c.domain_validation_options : o.domain_name => o }
          input    = each.value.resource_record_name
        }"#;
    assert_eq!(edited(text, "").plan.summary().destroy, 3);
}

#[test]
fn a_local_remote_state_is_read_from_the_project() {
    let state = r#"{"version": 4, "outputs": {"zone": {"value": "a", "type": "string"}}}"#;
    let cases = [
        (r#"config = { path = "net/x.json" }"#, "net/x.json"),
        (r#"workspace = "prod""#, "terraform.tfstate.d/prod/terraform.tfstate"),
    ];
    for (argument, file) in cases {
        let text = format!(
            "data \"terraform_remote_state\" \"a\" {{\nbackend = \"local\"\ndefaults = {{ size = 1, zone = \"z\" }}\n{argument}\n}}"
        );
        let outputs = "data.terraform_remote_state.a.outputs";
        let found = plan_files(&[("main.tf", &text), (file, state)], &State::default());
        assert_eq!(json(&found, outputs), r#"{"size":1,"zone":"a"}"#);
        assert!(!super::value(&first_plan(&text), outputs).is_known());
    }
}

#[test]
fn a_certain_replacement_is_not_doubted_for_a_placeholder_in_it() {
    let text = r#"
        data "aws_ami" "a" {}
        data "aws_kms_key" "a" { key_id = "alias/a" }
        resource "terraform_data" "key" { triggers_replace = 1 }
        resource "aws_instance" "a" {
          ami           = data.aws_ami.a.id
          instance_type = "t3.micro"
          # more
        }"#;
    let block =
        "ebs_block_device {\ndevice_name = \"/dev/sdb\"\nkms_key_id = data.aws_kms_key.a.arn\n}";
    let unknown = text.replace("= 1", "= 2").replace("data.aws_ami.a.id", "terraform_data.key.id");
    for outcome in [replacing(text, "# more", block), edited(text, &unknown)] {
        assert_eq!(
            verdict(&outcome, "aws_instance.a"),
            (DeleteThenCreate, "basis-measured".into())
        );
    }
    let written = replacing(text, "data.aws_ami.a.id", "\"ami-1\"");
    assert_eq!(verdict(&written, "aws_instance.a"), (DeleteThenCreate, "basis-placeholder".into()));
}

#[test]
fn a_mock_has_what_is_read_in_the_shape_of_its_use() {
    let text = format!(
        r#"{LOOK_UPS}
        resource "terraform_data" "a" {{ count = length(local.net.names) }}
        resource "aws_instance" "b" {{
          ami                    = local.net.images["web"]
          instance_type          = "t3.micro"
          subnet_id              = local.net.subnets[1]
          monitoring             = local.net.is_watched
          vpc_security_group_ids = try(local.net.groups, null)
          tags                   = merge(local.net.tags, {{ for h in local.net.hosts : h.name => h.port + 1 }})
        }}"#
    );
    let outcome = first_plan(&text);
    let state = outcome.plan.reads.iter().find(|it| &*it.address.resource.name == "net").unwrap();
    let mock = Analyzer::new(&outcome).mock_of_uses(&state.address).unwrap();
    let mocked = plan_files(&[("main.tf", &text), ("a.tfmock.hcl", &mock)], &State::default());
    assert_eq!(errors(&mocked), [""; 0]);
    assert_eq!(
        json(&mocked, "local.net"),
        r#"{"groups":[],"hosts":[{"name":"","port":0}],"images":{"web":""},"is_watched":false,"names":[],"subnets":["",""],"tags":{}}"#
    );
}

#[test]
fn an_archive_changes_with_the_files_in_it() {
    let text = format!(
        "data \"archive_file\" \"a\" {{\ntype = \"zip\"\noutput_path = \"a.zip\"\nsource_dir = \"src\"\n}}\n{}",
        trigger("data.archive_file.a.output_md5")
    );
    let with = |code, state: &State| plan_files(&[("main.tf", &text), ("src/a/b.py", code)], state);
    let state = applied(&with("1", &State::default()));
    assert_eq!(busy(&with("1", &state)), [""; 0]);
    assert_eq!(busy(&with("2", &state)), ["terraform_data.a"]);
}

#[test]
fn a_mock_that_is_given_after_an_apply_is_assumed_to_be_what_was_found() {
    let text = format!(
        "{LOOK_UPS}resource \"aws_instance\" \"a\" {{\nami = \"ami-1\"\ninstance_type = \"t3.micro\"\nvpc_security_group_ids = [local.net.group]\n}}"
    );
    let mock = r#"mock_data "terraform_remote_state" { defaults = { outputs = { group = "a" } } }"#;
    let state = applied(&first_plan(&text));
    let mocked = plan_files(&[("main.tf", &text), ("a.tfmock.hcl", mock)], &state);
    assert!(change(&mocked, "aws_instance.a").is_assumed_unchanged());
}

#[test]
fn written_parts_are_shown_unless_they_are_secret() {
    let shown = |expression: &str| {
        let outcome = replacing(&trigger(expression), "orders", "billing");
        format!("{:?}", Diff::of_resource(change(&outcome, "terraform_data.a"), None).outline())
    };
    assert!(shown(r#""orders.${local.net.zone}""#).contains("billing.${…}"));
    let secret = r#""${sensitive("orders")}.${local.net.zone}""#;
    for expression in [secret, &format!("tostring({secret})"), &format!("join(\"\", [{secret}])")] {
        assert!(!shown(expression).contains("billing"), "{expression}");
    }
}
