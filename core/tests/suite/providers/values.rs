//! What a simulated apply makes up.

use planground_core::plan::Action;

use super::{applied, errors, first_plan, json, plan, settled, value, verdict};

pub(super) fn matches(outcome: &planground_core::engine::Outcome, expression: &str, pattern: &str) {
    let found = value(outcome, expression);
    assert!(
        regex_lite::Regex::new(&format!("^{pattern}$")).unwrap().is_match(found.as_str().unwrap()),
        "{expression}: {found:?}"
    );
}

#[test]
fn identifiers_look_like_those_of_aws() {
    let outcome = settled(
        r#"
        provider "aws" { region = "eu-west-1" }
        resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }
        resource "aws_s3_bucket" "a" { bucket = "logs" }
        resource "aws_iam_role" "a" {
          name_prefix        = "app-"
          assume_role_policy = "{}"
        }"#,
    );
    matches(&outcome, "aws_vpc.a.arn", "arn:aws:ec2:eu-west-1:123456789012:vpc/vpc-[0-9a-f]{17}");
    matches(&outcome, "aws_vpc.a.default_route_table_id", "rtb-[0-9a-f]{17}");
    matches(&outcome, "aws_s3_bucket.a.id", "logs");
    matches(&outcome, "aws_s3_bucket.a.arn", "arn:aws:s3:::logs");
    matches(&outcome, "aws_iam_role.a.arn", "arn:aws:iam::123456789012:role/app-[0-9]{26}");
}

#[test]
fn an_id_is_the_same_on_every_run_and_new_after_a_replacement() {
    let text = r#"resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }"#;
    let id = json(&settled(text), "aws_vpc.a.id");
    assert_eq!(json(&settled(text), "aws_vpc.a.id"), id);
    let edited = text.replace("/16", "/20");
    let replaced = applied(&plan(&edited, &applied(&first_plan(text))));
    assert_ne!(json(&plan(&edited, &replaced), "aws_vpc.a.id"), id);
}

#[test]
fn default_tags_reach_every_resource() {
    let text = r#"
        provider "aws" {
          default_tags { tags = { Team = "a", Name = "default" } }
        }
        resource "aws_vpc" "a" { tags = { Name = "own" } }"#;
    assert_eq!(json(&first_plan(text), "aws_vpc.a.tags_all"), r#"{"Name":"own","Team":"a"}"#);
    let outcome =
        plan(&text.replace(r#"Team = "a""#, r#"Team = "b""#), &applied(&first_plan(text)));
    assert_eq!(verdict(&outcome, "aws_vpc.a"), (Action::Update, "basis-measured".into()));
}

#[test]
fn the_domains_of_a_new_certificate_can_be_keys() {
    let outcome = settled(
        r#"
        resource "aws_acm_certificate" "a" {
          domain_name               = "a.example"
          subject_alternative_names = ["b.example"]
          validation_method         = "DNS"
        }
        resource "terraform_data" "record" {
          for_each = { for option in aws_acm_certificate.a.domain_validation_options : option.domain_name => option }
          input    = each.value.resource_record_name
        }"#,
    );
    assert_eq!(json(&outcome, "keys(terraform_data.record)"), r#"["a.example","b.example"]"#);
}

#[test]
fn the_small_providers_compute_as_the_real_ones() {
    let outcome = settled(
        r#"
        resource "time_offset" "a" {
          base_rfc3339  = "2030-01-31T00:00:00+02:00"
          offset_months = 1
          offset_hours  = 2
        }
        resource "time_rotating" "a" {
          rfc3339       = "2030-01-31T00:00:00+02:00"
          rotation_days = 3
        }
        resource "local_file" "a" {
          filename = "a"
          content  = "hi"
        }
        resource "random_string" "a" {
          length           = 4
          min_numeric      = 2
          min_special      = 2
          override_special = "ж"
        }
        resource "random_shuffle" "a" {
          input        = ["a", "b"]
          result_count = 4
        }
        resource "random_uuid7" "a" {}"#,
    );
    assert_eq!(
        json(&outcome, "[time_offset.a.rfc3339, time_offset.a.unix]"),
        r#"["2030-03-03T02:00:00+02:00",1898726400]"#
    );
    assert_eq!(
        json(&outcome, "time_rotating.a.rotation_rfc3339"),
        r#""2030-02-03T00:00:00+02:00""#
    );
    matches(&outcome, "local_file.a.id", "c22b5f9178342609428d6f51b2c5af4c0bde6a42");
    matches(&outcome, r#"join("", sort(split("", random_string.a.result)))"#, "[0-9]{2}жж");
    assert_eq!(json(&outcome, "sort(random_shuffle.a.result)"), r#"["a","a","b","b"]"#);
    matches(&outcome, "random_uuid7.a.result", ".{14}7.{21}");
}

#[test]
fn a_huge_random_value_is_refused() {
    let outcome = first_plan(r#"resource "random_string" "a" { length = 1e12 }"#);
    assert_eq!(errors(&outcome), [""; 0]);
    assert!(outcome.apply().diagnostics[0].is_limit());
}
