//! Data sources: placeholders, what is not simulated, and mocks.

use planground_core::addr::{Mode, Path};
use planground_core::functions::Context;
use planground_core::provider::{Lookup, Providers, Shards};
use planground_core::state::State;
use planground_core::value::Origin;

use super::{busy, errors, first_plan, json, plan_files, settled, value};

const SUBNETS: &str = r#"
    data "aws_subnets" "all" {}
    resource "terraform_data" "each" {
      for_each = toset(data.aws_subnets.all.ids)
    }"#;

fn mocked(text: &str, mocks: &str) -> planground_core::engine::Outcome {
    plan_files(&[("main.tf", text), ("a.tfmock.hcl", mocks)], &State::default())
}

#[test]
fn a_collection_is_not_simulated_and_gives_no_false_error() {
    let outcome = first_plan(SUBNETS);
    assert!(matches!(
        value(&outcome, "data.aws_subnets.all.ids").origin(),
        Some(Origin::NotSimulated(_))
    ));
    assert!(outcome.diagnostics.iter().all(|found| found.title != "Invalid for_each argument"));
}

#[test]
fn an_override_beats_the_mock_of_its_type() {
    let of_type = r#"mock_data "aws_subnets" { defaults = { ids = ["a"] } }"#;
    assert_eq!(busy(&mocked(SUBNETS, of_type)), [r#"terraform_data.each["a"]"#]);
    let both = format!(
        "override_data {{\ntarget = data.aws_subnets.all\nvalues = {{ ids = split(\",\", \"b\") }}\n}}\n{of_type}"
    );
    assert_eq!(busy(&mocked(SUBNETS, &both)), [r#"terraform_data.each["b"]"#]);
}

#[test]
fn a_faulty_mock_is_reported_where_it_stands() {
    let cases = [
        ("mock_data \"aws_subnets\" {\ndefaults = {\nidz = []\n}\n}", "Invalid mock value:3"),
        ("mock_data \"aws_subnets\" {\ndefaults = { ids = 1 }\n}", "Invalid mock value:2"),
        ("override_data {\ntarget = aws_subnets.all\n}", "Invalid override target:2"),
        ("mock \"aws_subnets\" {}", "Unsupported block type:1"),
    ];
    for (mocks, expected) in cases {
        assert_eq!(errors(&mocked(SUBNETS, mocks)), [expected]);
    }
}

#[test]
fn the_skeleton_is_a_mock_that_works() {
    let providers = Providers::new(&Shards::bundled(), &Context::default(), &mut Vec::new());
    let Lookup::Found(subnets) =
        providers.resource_type("hashicorp/aws", Mode::Data, "aws_subnets", None)
    else {
        panic!("no aws_subnets");
    };
    let skeleton = subnets
        .mock_skeleton(&first_plan(SUBNETS).plan.reads[0].address, &[Path::attribute("ids")]);
    assert_eq!(
        busy(&mocked(SUBNETS, &skeleton.replace("[]", r#"["a"]"#))),
        [r#"terraform_data.each["a"]"#]
    );
}

#[test]
fn remote_state_is_not_simulated_until_it_is_mocked() {
    let text = r#"data "terraform_remote_state" "net" { backend = "s3" }"#;
    let output = "data.terraform_remote_state.net.outputs.vpc";
    assert!(matches!(value(&first_plan(text), output).origin(), Some(Origin::NotSimulated(_))));
    let mocks = r#"mock_data "terraform_remote_state" { defaults = { outputs = { vpc = "a" } } }"#;
    assert_eq!(json(&mocked(text, mocks), output), r#""a""#);
}

#[test]
fn look_ups_follow_the_region_and_are_marked_as_assumed() {
    let outcome = settled(
        r#"
        provider "aws" { region = "cn-northwest-1" }
        data "aws_partition" "a" {}
        data "aws_availability_zones" "a" { exclude_names = ["cn-northwest-1b"] }
        data "aws_vpc" "a" { default = true }
        resource "aws_subnet" "a" {
          vpc_id     = data.aws_vpc.a.id
          cidr_block = cidrsubnet(data.aws_vpc.a.cidr_block, 8, 1)
        }"#,
    );
    assert_eq!(json(&outcome, "data.aws_partition.a.partition"), r#""aws-cn""#);
    assert_eq!(
        json(&outcome, "data.aws_availability_zones.a.zone_ids"),
        r#"["cnnw1-az1","cnnw1-az3"]"#
    );
    let id = value(&outcome, "aws_subnet.a.vpc_id");
    assert!(id.marks().assumed() && id.as_str().unwrap().starts_with("vpc-0"));
}
