//! The troubles in `tests/cases/causes`, which people have reported in public.

use planground_core::dialect::Dialect;

use super::{Step, steps};

/// The first step of a case that only plans.
fn case(name: &str) -> Step {
    let path = format!("{}/tests/cases/causes/{name}.case", env!("CARGO_MANIFEST_DIR"));
    steps(&std::fs::read_to_string(path).unwrap(), Dialect::Terraform).swap_remove(1)
}

#[test]
fn a_tag_replaces_an_endpoint_through_depends_on() {
    let endpoint = "module.links.aws_vpc_endpoint.store";
    let [text, state] = case("tag-edit-replaces-endpoints").both(&[
        "data.aws_security_group.stock",
        endpoint,
        "module.links.data.aws_region.here",
    ]);
    let chain = "
service_name is known only after apply, which forces replacement @links/main.tf:7
it comes from module.links.data.aws_region.here, which is read during apply @links/main.tf:3
module.links has depends_on @main.tf:14
that leads to data.aws_security_group.stock, which is read during apply @main.tf:6
it waits for aws_vpc.core, which is updated @main.tf:1
tags[\"stage\"] changes @main.tf:3";
    assert_eq!(state.chain(endpoint), chain);
    assert_eq!(
        text.chain(endpoint),
        format!("{chain}\nyou edited tags of aws_vpc.core @main.tf:3")
    );
    for explained in [text, state] {
        assert_eq!(
            explained.headlines(),
            ["One edit (tags of aws_vpc.core) replaces 1 object and updates 1."]
        );
        assert_eq!(
            explained.story,
            "As a side effect of the change to tags of aws_vpc.core, the plan also replaces 1 object."
        );
        let mut edges = explained.edges();
        edges.sort();
        let expected = [
            "aws_vpc.core ×1 > data.aws_security_group.stock ×1",
            "data.aws_security_group.stock ×1 > depends_on of module.links",
            "depends_on of module.links > module.links.data.aws_region.here ×1",
            "module.links.data.aws_region.here ×1 > module.links.aws_vpc_endpoint.store ×1",
            "tags of aws_vpc.core > aws_vpc.core ×1",
        ];
        assert_eq!(edges, expected);
    }
}

#[test]
fn a_tag_on_a_topic_blurs_its_policy() {
    let policy = "aws_iam_policy.publish";
    for explained in
        case("queue-tag-blurs-policy").both(&[policy, "data.aws_iam_policy_document.publish"])
    {
        explained.says(policy, "policy is known only after apply");
        explained.says(policy, "it waits for aws_sns_topic.alerts, which is updated");
    }
}

#[test]
fn an_update_fires_a_trigger() {
    let alias = "terraform_data.alias";
    let [text, state] = case("update-triggers-replacement").both(&[alias]);
    let chain = r#"
its replace_triggered_by fires @main.tf:7
that watches terraform_data.function, which is updated @main.tf:1
input changes from "128 MB" to "256 MB" @main.tf:2"#;
    assert_eq!(state.chain(alias), chain);
    text.ends(alias, "you edited input of terraform_data.function @main.tf:2");
}

#[test]
fn create_before_destroy_spreads_through_a_local() {
    for explained in case("order-spreads-through-a-local").both(&[]) {
        explained
            .says("terraform_data.lock", "although its block says create_before_destroy = false");
        explained.says(
            "terraform_data.lock",
            "terraform_data.pool has create_before_destroy and reaches it through local.facts",
        );
    }
}

#[test]
fn a_dependant_that_stores_only_ids_shifts_too() {
    let collateral = [
        "terraform_data.gateway[2]",
        "terraform_data.route[1]",
        "terraform_data.route[2]",
        "terraform_data.table[1]",
        "terraform_data.table[2]",
    ];
    let [text, state] = case("explain-dependant-of-shifted").both(&collateral);
    let route = "terraform_data.route[2]";
    state.says(
        route,
        r#""zone-c" has shifted from terraform_data.route[2] to terraform_data.route[1]"#,
    );
    state.says(route, r#"you removed "zone-b""#);
    text.ends(route, "you edited local.zones @main.tf:2");
    let tally = "destroys 3 objects, replaces 1 and updates 2.";
    assert_eq!(text.headlines(), [format!("One edit (local.zones) {tally}")]);
    assert_eq!(state.headlines(), [format!(r#"One edit (removal of "zone-b") {tally}"#)]);
    assert_eq!(text.story, state.story);
}

#[test]
fn a_targeted_destroy_reaches_into_another_module_instance() {
    let [one, two] = ["one", "two"]
        .map(|key| format!(r#"module.cluster["{key}"].module.board[0].terraform_data.release"#));
    for explained in case("destroy-one-nested-module-instance").both(&[&one, &two]) {
        explained.says(&one, "tie whole blocks, not instances @cluster/main.tf:9");
        assert_eq!(explained.headlines(), ["-destroy destroys 3 objects."]);
    }
}

#[test]
fn a_forgotten_instance_leads_to_its_removed_block() {
    for explained in case("forget-one-module-instance").both(&[]) {
        explained.ends(
            "module.retired.terraform_data.store",
            "a removed block lets go of it @gone.tf:6",
        );
    }
}

#[test]
fn a_new_type_is_the_same_object() {
    for explained in case("deprecated-type-renamed").both(&[]) {
        let remark = "aws_s3_object.note, which is created, is the same object under a new type";
        explained.says("aws_s3_bucket_object.note", remark);
        let headline = "One edit (aws_s3_bucket_object.note renamed to aws_s3_object.note) \
                        destroys 1 object and creates 1.";
        assert_eq!(explained.headlines(), [headline]);
    }
}

#[test]
fn a_database_goes_with_its_module() {
    for explained in case("guard-leaves-with-its-module").both(&[]) {
        explained.ends(
            "module.ledger.terraform_data.database",
            "module.ledger is no longer in the configuration",
        );
    }
}

#[test]
fn a_port_forces_a_target_group_to_be_replaced() {
    let [text, state] = case("fixed-name-created-before-destroy").both(&[]);
    let group = "aws_lb_target_group.api";
    assert_eq!(
        state.chain(group),
        "\nport changes from 8080 to 9090, which forces replacement @main.tf:7"
    );
    text.ends(group, "you edited port of aws_lb_target_group.api @main.tf:7");
}
