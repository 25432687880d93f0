//! What the probe records beyond update and replace, and how it shows in a verdict.

use planground_core::engine::Outcome;
use planground_core::plan::Action::{self, DeleteThenCreate, NoOp, Update};

use super::{applied, change, errors, first_plan, json, plan, verdict};

/// The plan of `text` with `after` in place of `@`, once it was applied with `before` there.
fn edited(text: &str, before: &str, after: &str) -> Outcome {
    plan(&text.replace('@', after), &applied(&first_plan(&text.replace('@', before))))
}

fn measured(action: Action) -> (Action, String) {
    (action, "basis-measured".into())
}

#[test]
fn growing_and_shrinking_differ() {
    let disk = "resource \"google_compute_disk\" \"a\" {\nname = \"a\"\nsize = @\n}";
    let of_disk = |from, to| verdict(&edited(disk, from, to), "google_compute_disk.a");
    assert_eq!(of_disk("50", "200"), measured(Update));
    assert_eq!(of_disk("200", "50"), measured(DeleteThenCreate));

    let subnet = r#"resource "google_compute_subnetwork" "a" {
      name          = "a"
      network       = "main"
      ip_cidr_range = "@"
    }"#;
    let of_subnet = |from, to| verdict(&edited(subnet, from, to), "google_compute_subnetwork.a");
    assert_eq!(of_subnet("10.8.1.0/24", "10.8.0.0/22"), measured(Update));
    assert_eq!(of_subnet("10.8.0.0/22", "10.8.1.0/24"), measured(DeleteThenCreate));
    assert_eq!(of_subnet("10.8.1.0/24", "10.9.0.0/22"), measured(DeleteThenCreate));
}

#[test]
fn a_respelling_counts_as_it_was_measured_for_that_argument() {
    let group = r#"resource "azurerm_resource_group" "a" {
      @
    }"#;
    let with = |name, location| format!("name = \"{name}\"\nlocation = \"{location}\"");
    let of_group = |name, location| {
        let outcome = edited(group, &with("shop", "West Europe"), &with(name, location));
        verdict(&outcome, "azurerm_resource_group.a")
    };
    assert_eq!(of_group("shop", "westeurope"), measured(NoOp));
    assert_eq!(of_group("Shop", "West Europe"), measured(DeleteThenCreate));
    assert_eq!(of_group("shop", "North Europe"), measured(DeleteThenCreate));
    let first = first_plan(&group.replace('@', &with("shop", "West Europe")));
    assert_eq!(json(&first, "azurerm_resource_group.a.location"), r#""westeurope""#);
}

#[test]
fn a_hand_written_rule_makes_the_verdict_an_assumption() {
    let database = r#"resource "aws_db_instance" "a" {
      instance_class = "db.t3.micro"
      engine_version = "@"
    }"#;
    let outcome = edited(database, "16.3", "16");
    assert_eq!(verdict(&outcome, "aws_db_instance.a"), (NoOp, "rule-engine-version".into()));
    assert!(change(&outcome, "aws_db_instance.a").is_assumed_unchanged());
    assert_eq!(verdict(&edited(database, "16.3", "16.3"), "aws_db_instance.a"), measured(NoOp));
}

#[test]
fn an_address_is_known_only_if_its_parts_are() {
    let account = |id: &str| {
        first_plan(&format!(
            r#"provider "google" {{ project = "shop" }}
            resource "terraform_data" "later" {{}}
            resource "google_service_account" "a" {{ account_id = {id} }}"#
        ))
    };
    let member = json(&account("\"runner\""), "google_service_account.a.member");
    assert_eq!(member, r#""serviceAccount:runner@shop.iam.gserviceaccount.com""#);
    let later = account("terraform_data.later.id");
    assert!(!super::value(&later, "google_service_account.a.email").is_known());
}

#[test]
fn a_refusal_needs_a_real_value_and_keeps_a_secret() {
    let network = |mode: &str| {
        let text = format!(
            r#"resource "terraform_data" "later" {{}}
            data "google_compute_network" "other" {{ name = "other" }}
            resource "google_compute_network" "a" {{
              name         = "a"
              routing_mode = {mode}
            }}"#
        );
        errors(&first_plan(&text))
    };
    for fine in
        ["\"GLOBAL\"", "null", "terraform_data.later.id", "data.google_compute_network.other.id"]
    {
        assert_eq!(network(fine), [""; 0], "{fine}");
    }
    let title = r#"expected routing_mode to be one of ["REGIONAL" "GLOBAL" ""], got"#;
    assert_eq!(network("\"global\""), [format!("{title} global:5")]);
    assert_eq!(network("sensitive(\"hunter2\")"), [format!("{title} (sensitive value):5")]);
}

#[test]
fn an_argument_that_may_be_null_conflicts_with_nothing() {
    let namespace = |prefix: &str| {
        errors(&first_plan(&format!(
            r#"resource "terraform_data" "later" {{}}
            resource "kubernetes_namespace_v1" "a" {{
              metadata {{
                name          = "a"
                generate_name = {prefix}
              }}
            }}"#
        )))
    };
    assert_eq!(namespace("null"), [""; 0]);
    assert_eq!(namespace("terraform_data.later.id"), [""; 0]);
    assert_eq!(namespace("\"a-\"").len(), 2);
}

#[test]
fn only_the_first_security_group_of_a_network_load_balancer_replaces_it() {
    let of = |kind: &str, before, after| {
        let text = format!(
            r#"resource "aws_lb" "a" {{
              load_balancer_type = "{kind}"
              subnets            = ["subnet-1"]
              security_groups    = @
            }}"#
        );
        verdict(&edited(&text, before, after), "aws_lb.a")
    };
    let (one, two) = (r#"["sg-1"]"#, r#"["sg-1", "sg-2"]"#);
    assert_eq!(of("network", "[]", one).0, DeleteThenCreate);
    assert_eq!(of("network", one, "[]"), measured(DeleteThenCreate));
    assert_eq!(of("network", one, two), measured(Update));
    assert_eq!(of("application", "[]", one).0, Update);
}

#[test]
fn a_function_gets_a_new_version_only_if_it_is_published() {
    for (publish, is_known) in [(true, false), (false, true)] {
        let text = format!(
            r#"resource "aws_lambda_function" "a" {{
              function_name = "a"
              role          = "arn:aws:iam::123456789012:role/a"
              image_uri     = "a"
              publish       = {publish}
              environment {{ variables = {{ LEVEL = "@" }} }}
            }}"#
        );
        let version =
            super::value(&edited(&text, "info", "debug"), "aws_lambda_function.a.version");
        assert_eq!(version.is_known(), is_known);
    }
}

#[test]
fn respaced_json_is_no_change_only_where_the_provider_parses_it() {
    let (tight, loose) = (r#"{\"a\":1,\"b\":2}"#, r#"{ \"b\": 2, \"a\": 1 }"#);
    let rule = r#"resource "aws_cloudwatch_event_rule" "a" { event_pattern = "@" }"#;
    assert_eq!(verdict(&edited(rule, tight, loose), "aws_cloudwatch_event_rule.a"), measured(NoOp));
    let api = r#"resource "aws_api_gateway_rest_api" "a" {
      name = "a"
      body = "@"
    }"#;
    assert_eq!(verdict(&edited(api, tight, loose), "aws_api_gateway_rest_api.a"), measured(Update));
}

#[test]
fn a_misspelt_argument_is_not_also_missed() {
    let text = "resource \"aws_instance\" \"a\" {\nami = \"a\"\ninstance_typ = \"t3.micro\"\n}";
    assert_eq!(errors(&first_plan(text)), ["Unsupported argument:3"]);
    let without = text.replace("instance_typ = \"t3.micro\"", "");
    assert_eq!(errors(&first_plan(&without)), ["Missing required argument:1"]);
}
