//! Which changes a shift is to blame for, beyond the block that reads the list.

use super::{B, data, edited};

const ZONES: &str = "variable \"zones\" { default = [\"a\", \"b\", \"c\"] }\n";

#[test]
fn a_position_shifts_under_for_each_too() {
    let main = "locals { zones = [\"a\", \"b\", \"c\"] }\n".to_owned()
        + &data(
            "a",
            "for_each = toset(local.zones)\ntriggers_replace = 10 * index(local.zones, each.key)",
        )
        + &data("b", "triggers_replace = \"in-zone-${local.zones[0]}!\"");
    let collateral = [r#"terraform_data.a["b"]"#, r#"terraform_data.a["c"]"#, B];
    for explained in edited(&main, r#""a", "#, "").both(&collateral) {
        assert_eq!(
            explained.story,
            r#"You removed "a", but shifted indexes also replace 3 other instances."#
        );
        explained.says(B, "it depends on a position in a list");
        assert_eq!(explained.headlines().len(), 1);
    }
}

#[test]
fn a_block_that_is_only_counted_over_the_list_has_its_elements() {
    let main = ZONES.to_owned()
        + &data("address", "count = length(var.zones)")
        + &data("subnet", "count = length(var.zones)\ntriggers_replace = var.zones[count.index]");
    let collateral = ["terraform_data.address[2]", "terraform_data.subnet[2]"];
    for explained in edited(&main, r#""b", "#, "").both(&collateral) {
        explained.says(collateral[0], r#""c" has shifted"#);
        assert_eq!(explained.headlines().len(), 1);
    }
}

#[test]
fn an_edit_to_all_instances_is_intended_beside_a_shift() {
    let main = ZONES.to_owned()
        + "locals { size = 1 }\n"
        + &data(
            "a",
            "count = length(var.zones)\ninput = var.zones[count.index]\ntriggers_replace = local.size",
        );
    let step = edited(
        &main,
        "\"a\", \"b\", \"c\"] }\nlocals { size = 1",
        "\"b\", \"c\"] }\nlocals { size = 2",
    );
    let [text, _] = step.both(&["terraform_data.a[2]"]);
    text.ends("terraform_data.a[1]", "you edited local.size @main.tf:2");
}

#[test]
fn a_policy_that_lists_all_instances_would_change_anyway() {
    let main = ZONES.to_owned()
        + r#"resource "aws_s3_bucket" "logs" {
  count  = length(var.zones)
  bucket = "logs-${var.zones[count.index]}"
}
data "aws_iam_policy_document" "read" {
  statement { resources = aws_s3_bucket.logs[*].arn }
}
resource "aws_iam_policy" "read" { policy = data.aws_iam_policy_document.read.json }"#;
    for explained in edited(&main, r#""b", "#, "").both(&["aws_s3_bucket.logs[2]"]) {
        explained.says("aws_iam_policy.read", "it reads the instances of aws_s3_bucket.logs");
    }
}

#[test]
fn a_module_that_turns_to_for_each_does_not_shift() {
    let main = ZONES.to_owned()
        + "module \"m\" {\nsource = \"./m\"\ncount = length(var.zones)\nzone = var.zones[count.index]\n}\n"
        + "-- m/main.tf --\nvariable \"zone\" {}\n"
        + &data("a", "input = var.zone");
    let old = "count = length(var.zones)\nzone = var.zones[count.index]";
    for explained in edited(&main, old, "for_each = toset(var.zones)\nzone = each.key").both(&[]) {
        explained.says("module.m[0].terraform_data.a", "is the same object under a new address");
    }
}
