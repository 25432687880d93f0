//! Arguments, blocks and dynamic blocks. The titles and lines are Terraform's.

use planground_core::state::State;

use super::{change, errors, first_plan, json, plan_files, value};

#[test]
fn shape_errors_have_the_real_titles_and_lines() {
    let cases = [
        ("aws_vpc", "cidr_block = [1]", "Incorrect attribute value type:2"),
        ("aws_vpc", "tags {}", "Unsupported block type:2"),
        ("aws_vpc", "id = \"a\"", "Invalid or unknown key:2"),
        ("aws_subnet", "", "Missing required argument:1"),
        ("aws_subnet", "vpc_id = null", "Missing required argument:2"),
        ("aws_s3_bucket", "versioning = {}", "Unsupported argument:2"),
        ("aws_s3_bucket", "versioning \"a\" {}", "Extraneous label for versioning:2"),
        ("aws_s3_bucket", "timeouts {}\ntimeouts {}", "Duplicate timeouts block:3"),
        ("aws_s3_bucket", "versioning {}\nversioning {}", "Too many versioning blocks:3"),
        ("aws_s3_bucket", "dynamic {}", "Missing type for dynamic:2"),
        ("aws_s3_bucket", "dynamic \"versioning\" {\ncontent {}\n}", "Missing required argument:2"),
        (
            "aws_s3_bucket",
            "dynamic \"versioning\" {\nfor_each = []\n}",
            "Missing dynamic content block:2",
        ),
        (
            "aws_s3_bucket",
            "dynamic \"logging\" {\nfor_each = 1\ncontent {}\n}",
            "Invalid dynamic for_each value:3",
        ),
        (
            "aws_s3_bucket",
            "dynamic \"logging\" {\nfor_each = []\nlabels = []\ncontent {}\n}",
            "Unsupported argument:4",
        ),
        (
            "aws_s3_bucket",
            "dynamic \"logging\" {\nfor_each = []\niterator = \"a\"\ncontent {}\n}",
            "Invalid expression:4",
        ),
        ("aws_security_group", "ingress = []\ningress {}", "Unsupported block type:3"),
        ("aws_security_group", "ingress = [{ from_port = 1 }]", "Incorrect attribute value type:2"),
        ("random_id", "byte_length = null", "Missing Configuration for Required Attribute:2"),
        (
            "random_id",
            "byte_length = 1\nhex = \"a\"",
            "Invalid Configuration for Read-Only Attribute:3",
        ),
        ("random_string", "length = 2\nmin_upper = 3", "Invalid Attribute Value:2"),
        ("time_offset", "", "Missing Attribute Configuration:1"),
        ("time_static", "rfc3339 = \"a\"", "Invalid RFC3339 String Value:2"),
        ("local_file", "filename = \"a\"", "Invalid Attribute Combination:1"),
        ("aws_nothing", "", "Invalid resource type:1"),
    ];
    for (kind, body, expected) in cases {
        let outcome = first_plan(&format!("resource \"{kind}\" \"a\" {{\n{body}\n}}"));
        assert_eq!(errors(&outcome), [expected], "{kind}: {body}");
    }
}

#[test]
fn a_misspelled_name_gets_the_nearest() {
    let cases = [
        (r#"resource "aws_s3_buckt" "a" {}"#, "aws_s3_buckt", "aws_s3_bucket"),
        (r#"data "aws_regoin" "a" {}"#, "aws_regoin", "aws_region"),
        (r#"resource "aws_vpc" "a" { cidr_blok = "" }"#, "cidr_blok", "cidr_block"),
    ];
    for (text, wrong, right) in cases {
        let outcome = first_plan(text);
        let suggestion = outcome.diagnostics[0].suggestion.as_ref().unwrap();
        assert_eq!(
            (&*outcome.sources().snippet(suggestion.span), &*suggestion.name),
            (wrong, right)
        );
    }
}

fn subjects(for_each: &str) -> planground_core::engine::Outcome {
    first_plan(&format!(
        r#"
        resource "terraform_data" "later" {{ input = ["a"] }}
        resource "tls_cert_request" "a" {{
          private_key_pem = "a"
          dynamic "subject" {{
            for_each = {for_each}
            iterator = name
            content {{
              common_name = name.value
              country     = "fixed"
            }}
          }}
        }}"#
    ))
}

#[test]
fn a_sensitive_collection_hides_all_that_its_blocks_set() {
    let outcome = subjects(r#"sensitive(["a"])"#);
    let after = change(&outcome, "tls_cert_request.a").after.as_ref().unwrap();
    let hidden: Vec<_> = after.marked_paths().iter().map(|(path, _)| path.to_string()).collect();
    assert_eq!(hidden, [".private_key_pem", ".subject[0].common_name", ".subject[0].country"]);
}

#[test]
fn an_unknown_collection_makes_all_its_blocks_unknown() {
    let outcome = subjects("terraform_data.later.output");
    assert_eq!(errors(&outcome), [""; 0]);
    assert!(!value(&outcome, "tls_cert_request.a.subject").is_known());
}

#[test]
fn json_has_dynamic_blocks_inside_plain_ones() {
    let text = r#"{"data": {"aws_iam_policy_document": {"a": {"statement": {
        "dynamic": {"principals": {"for_each": ["one"], "content": {
            "type": "AWS", "identifiers": ["${principals.value}"]}}}}}}}}"#;
    let outcome = plan_files(&[("main.tf.json", text)], &State::default());
    assert_eq!(errors(&outcome), [""; 0]);
    let found = "jsondecode(data.aws_iam_policy_document.a.json).Statement[0].Principal";
    assert_eq!(json(&outcome, found), r#"{"AWS":"one"}"#);
}

#[test]
fn only_a_write_only_argument_takes_an_ephemeral_value_and_it_is_not_kept() {
    let text = r#"
        variable "secret" {
          ephemeral = true
          default   = "a"
        }
        resource "aws_ssm_parameter" "a" {
          name     = "a"
          type     = "String"
          value_wo = var.secret

          value_wo_version = 1
        }"#;
    assert_eq!(json(&super::settled(text), "aws_ssm_parameter.a.value_wo"), "null");
    assert_eq!(
        errors(&first_plan(&text.replace("value_wo_version = 1", "").replace("value_wo", "value"))),
        ["Invalid use of ephemeral value:9"]
    );
}
