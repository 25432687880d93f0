//! Made-up values cause no error and no replacement, and hide no real one.

use planground_core::engine::Outcome;
use planground_core::plan::Action;
use planground_core::state::State;
use planground_core::value::Origin;

use super::{applied, busy, errors, first_plan, json, plan, plan_files, settled, value, verdict};

const MADE_UP: &str = r#"
    resource "aws_eks_cluster" "a" {
      name     = "a"
      role_arn = "arn:aws:iam::111122223333:role/a"
      vpc_config { subnet_ids = ["subnet-1"] }
    }
    resource "aws_lambda_invocation" "a" {
      function_name = "a"
      input         = "{}"
    }
    resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }
    resource "other_thing" "a" {}
    data "aws_availability_zones" "a" {}
    locals {
      result = aws_lambda_invocation.a.result
      id     = other_thing.a.id
      zones  = data.aws_availability_zones.a.names
    }
"#;

fn with_input(expression: &str) -> String {
    format!("{MADE_UP}resource \"terraform_data\" \"a\" {{ input = {expression} }}")
}

/// The titles of what an apply reports.
fn reported(outcome: &Outcome) -> Vec<String> {
    assert_eq!(errors(outcome), [""; 0]);
    outcome.apply().diagnostics.iter().map(|found| found.title.to_string()).collect()
}

#[test]
fn what_fails_only_on_a_placeholder_is_not_simulated() {
    for expression in [
        "base64decode(aws_eks_cluster.a.certificate_authority[0].data)",
        r#""x-${jsondecode(local.result).key}""#,
        "local.result + 1",
        "sum([1, local.result])",
        r#"split("/", local.id)[4]"#,
        r#"regex("^[0-9a-f]{40}$", local.id)"#,
        r#"[for part in split("-", local.id) : tonumber(part)][0]"#,
        r#"{ "111122223333" = 1 }[split(":", aws_vpc.a.arn)[4]]"#,
        "local.zones[3]",
        r#"{ for zone in local.zones : zone => 1 }["us-east-1f"]"#,
        r#"length(local.zones) > 3 ? true : tobool("too few zones")"#,
    ] {
        let outcome = settled(&with_input(expression));
        let input = value(&outcome, "terraform_data.a.input");
        assert!(matches!(input.origin(), Some(Origin::NotSimulated(_))), "{expression}: {input:?}");
    }
}

#[test]
fn an_edit_to_such_an_expression_is_still_a_change() {
    let state = applied(&first_plan(&with_input("jsondecode(local.result).old")));
    let outcome = plan(&with_input("jsondecode(local.result).new"), &state);
    assert_eq!(busy(&outcome), ["terraform_data.a"]);
}

#[test]
fn a_real_error_beside_a_placeholder_stays() {
    let state = applied(&first_plan(MADE_UP));
    for expression in [
        r#"[for i, zone in local.zones : cidrsubnet("10.0.0.0/16", 20, i)]"#,
        "[for zone in local.zones : zone.name]",
        "aws_eks_cluster.a.certificate_authority[0].date",
        r#"lookup({ a = local.id }, "b")"#,
        r#"local.id != "" ? [][0] : 1"#,
        "slice([local.id], 0, 2)",
        r#"regex("^subnet-", aws_vpc.a.id)"#,
    ] {
        assert!(plan(&with_input(expression), &state).has_errors(), "{expression}");
    }
}

#[test]
fn try_takes_its_fallback_and_says_that_this_is_assumed() {
    let outcome = settled(MADE_UP);
    for expression in ["try(jsondecode(local.result).a, 1)", r#"can(regex("^/", local.id))"#] {
        let found = value(&outcome, expression);
        assert!(found.is_known() && found.marks().assumed(), "{expression}");
    }
    assert!(!value(&outcome, "try({ a = local.id }.b, 1)").marks().assumed());
}

#[test]
fn a_placeholder_fits_any_argument_and_variable() {
    let text = format!(
        r#"{MADE_UP}
        resource "aws_sqs_queue" "a" {{ delay_seconds = local.result }}
        module "m" {{
          source = "./m"
          port   = local.result
        }}"#
    );
    let files = [("main.tf", &*text), ("m/main.tf", r#"variable "port" { type = number }"#)];
    let state = applied(&plan_files(&files, &State::default()));
    let later = plan_files(&files, &state);
    assert_eq!((errors(&later), busy(&later)), (vec![], vec![]));
    let counted = format!("{MADE_UP}resource \"terraform_data\" \"a\" {{ count = local.result }}");
    let outcome = plan(&counted, &applied(&first_plan(MADE_UP)));
    let titles: Vec<_> = outcome.diagnostics.iter().map(|found| &*found.title).collect();
    assert_eq!(titles, ["Instances not simulated"]);
}

#[test]
fn a_condition_fails_only_if_the_real_value_could_not_save_it() {
    let check = |condition: &str| {
        let module = format!(
            "variable \"id\" {{\nvalidation {{\ncondition = {condition}\nerror_message = \"No.\"\n}}\n}}"
        );
        let root = format!("{MADE_UP}module \"m\" {{\nsource = \"./m\"\nid = local.id\n}}");
        let files = [("main.tf", &*root), ("m/main.tf", &*module)];
        let outcome = plan_files(&files, &applied(&first_plan(MADE_UP)));
        outcome.diagnostics.iter().map(|found| found.title.to_string()).collect::<Vec<_>>()
    };
    for condition in [r#"can(regex("^[0-9a-f]{40}$", var.id))"#, r#"startswith(var.id, "/")"#] {
        assert_eq!(check(condition), ["Condition not simulated"]);
    }
    for condition in ["var.id == null", r#"length(var.id) > 3 && upper("a") == "a""#] {
        assert_eq!(check(condition), ["Invalid value for variable"], "{condition}");
    }
    assert_eq!(reported(&first_plan(&with_input("jsondecode(local.result)"))), [""; 0]);
}

#[test]
fn writing_out_what_the_cloud_chose_replaces_nothing() {
    let replaced = (Action::DeleteThenCreate, "basis-placeholder");
    let instance = ("aws_instance", "ami = \"ami-1\"\ninstance_type = \"t3.micro\"");
    let cluster =
        ("aws_eks_cluster", "name = \"a\"\nrole_arn = \"a\"\nvpc_config { subnet_ids = [\"a\"] }");
    let family = |family| format!("kubernetes_network_config {{ ip_family = \"{family}\" }}");
    for ((kind, body), added, (action, basis)) in [
        (instance, r#"tenancy = "default""#, (Action::NoOp, "placeholder-typical")),
        (instance, r#"tenancy = "dedicated""#, replaced),
        (instance, r#"availability_zone = "us-east-1c""#, (Action::NoOp, "placeholder-chosen")),
        (instance, "root_block_device { encrypted = true }", replaced),
        (instance, r#"subnet_id = "subnet-1""#, replaced),
        (
            instance,
            "private_ip = \"10.0.0.9\"\ntags = { a = 1 }",
            (Action::Update, "placeholder-chosen"),
        ),
        (cluster, &*family("ipv4"), (Action::NoOp, "placeholder-typical")),
        (cluster, &*family("ipv6"), replaced),
    ] {
        let text = |added| format!("resource \"{kind}\" \"a\" {{\n{body}\n{added}\n}}");
        let outcome = plan(&text(added), &applied(&first_plan(&text(""))));
        assert_eq!(verdict(&outcome, &format!("{kind}.a")), (action, basis.into()), "{added}");
        assert_eq!(outcome.plan.caveats().is_empty(), action.is_replace(), "{added}");
        assert_eq!(plan(&text(added), &applied(&outcome)).plan.caveats(), [], "{added}");
    }
}

#[test]
fn a_written_value_that_was_looked_up_is_no_choice_of_the_cloud() {
    let text = r#"
        data "aws_availability_zones" "a" {}
        resource "aws_subnet" "a" {
          vpc_id            = "a"
          availability_zone = data.aws_availability_zones.a.names[0]
        }"#;
    let outcome = plan(&text.replace("[0]", "[1]"), &applied(&first_plan(text)));
    assert_eq!(verdict(&outcome, "aws_subnet.a").0, Action::DeleteThenCreate);
}

#[test]
fn a_random_value_is_imported_from_its_id() {
    let outcome = first_plan(
        r#"
        import {
          to = random_integer.a
          id = "7,1,9"
        }
        resource "random_integer" "a" {
          min = 1
          max = 9
        }
        import {
          to = random_id.a
          id = "web-,p-9hUg"
        }
        resource "random_id" "a" {
          byte_length = 4
          prefix      = "web-"
        }"#,
    );
    assert_eq!(busy(&outcome), [""; 0]);
    assert_eq!(
        json(&outcome, "[random_integer.a.result, random_id.a.hex]"),
        r#"[7,"web-a7ef6152"]"#
    );
}

#[test]
fn an_unwritten_block_in_a_real_state_is_a_change_only_if_it_says_something() {
    let text = r#"
        resource "aws_lb" "a" {
          name    = "a"
          subnets = ["subnet-1"]
        }
        resource "aws_ecs_service" "a" { name = "a" }"#;
    let verdicts = |is_on: bool| {
        let resource = |kind: &str, attributes: serde_json::Value| {
            serde_json::json!({
                "mode": "managed", "type": kind, "name": "a",
                "provider": "provider[\"registry.terraform.io/hashicorp/aws\"]",
                "instances": [{ "attributes": attributes }],
            })
        };
        let logs = serde_json::json!({ "name": "a", "subnets": ["subnet-1"], "access_logs": [{ "bucket": "", "enabled": is_on }] });
        let breaker = serde_json::json!({
            "name": "a", "deployment_circuit_breaker": [{ "enable": is_on, "rollback": false }],
        });
        let resources = [resource("aws_lb", logs), resource("aws_ecs_service", breaker)];
        let state = serde_json::json!({ "version": 4, "serial": 1, "lineage": "a", "resources": resources });
        let outcome = plan(text, &State::parse(state.to_string()).unwrap());
        ["aws_lb.a", "aws_ecs_service.a"].map(|address| verdict(&outcome, address))
    };
    let [known, other] = verdicts(false);
    assert_eq!(known, (Action::NoOp, "basis-measured".into()));
    assert_eq!(other, (Action::NoOp, "placeholder-idle-block".into()));
    assert_eq!(verdicts(true).map(|(action, _)| action), [Action::Update; 2]);
}
