//! What a plan does not know is in its headline, its JSON and its exit status.

use serde_json::json;

use super::{Folder, NAMES};

/// Checks every view of the plan for one caveat.
#[track_caller]
fn assert_caveat(folder: &Folder, options: &str, code: &str, sentence: &str, addresses: &[&str]) {
    for command in ["plan", "explain"] {
        let printed = folder.run(&format!("{command} {options}"));
        printed.prints(sentence);
        for calming in ["No changes", "already matches", "Nothing to explain"] {
            assert!(!printed.stdout.contains(calming), "{}", printed.stdout);
        }
        let document = folder.run(&format!("{command} --json {options}")).json();
        let mut caveats = document["caveats"].as_array().into_iter().flatten();
        let caveat = caveats.find(|it| it["code"] == code).expect(code);
        assert_eq!(caveat["addresses"], json!(addresses));
    }
    assert_eq!(folder.run(&format!("plan --detailed-exitcode {options}")).status, Some(2));
}

#[test]
fn a_plan_that_knows_everything_has_none() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("apply");
    folder.run("plan --detailed-exitcode").prints("No changes.");
    assert_eq!(folder.run("plan --json").json()["caveats"], json!([]));
}

#[test]
fn a_missing_module_and_the_objects_in_it() {
    let call = |source| format!(r#"module "net" {{ source = "{source}" }}"#);
    let object = r#"resource "terraform_data" "a" {}"#;
    let folder = Folder::with(&[("main.tf", &call("acme/net/aws")), ("net/main.tf", object)]);
    let sentence = "1 module is not installed";
    assert_caveat(&folder, "", "caveat-missing-module", sentence, &["module.net"]);

    folder.write("main.tf", &call("./net"));
    folder.run("apply");
    folder.write("main.tf", &call("acme/net/aws"));
    let address = "module.net.terraform_data.a";
    assert_caveat(&folder, "", "caveat-unjudged", "1 existing object is not judged", &[address]);
    assert_eq!(folder.run("explain --json").json()["unjudged"][0]["address"], address);
    folder.run(&format!("explain {address}")).prints(sentence).prints(address);
}

#[test]
fn a_block_that_waits_for_a_mock() {
    let text = r#"
        data "acme_zones" "all" {}
        resource "terraform_data" "zone" { count = length(data.acme_zones.all.names) }
    "#;
    let folder = Folder::with(&[("main.tf", text)]);
    assert_caveat(&folder, "", "caveat-needs-mock", "1 block waits", &["terraform_data.zone"]);

    let mock = "override_data {\n target = data.acme_zones.all\n values = { names = [] }\n}";
    folder.write("mocks.tfmock.hcl", mock);
    assert_caveat(
        &folder,
        "",
        "caveat-empty-mock",
        "1 mock is left empty",
        &["data.acme_zones.all"],
    );
    folder.write("mocks.tfmock.hcl", &mock.replace("[]", r#"["north"]"#));
    assert_eq!(folder.run("plan --json").json()["caveats"], json!([]));
}

#[test]
fn a_mock_that_is_empty_deep_inside() {
    let text = r#"
        data "terraform_remote_state" "org" { backend = "s3" }
        resource "terraform_data" "a" { for_each = toset(data.terraform_remote_state.org.outputs.names) }
    "#;
    let address = "data.terraform_remote_state.org";
    let mock = format!(
        "override_data {{\n target = {address}\n values = {{ outputs = {{ names = [] }} }}\n}}"
    );
    let folder = Folder::with(&[("main.tf", text), ("mocks.tfmock.hcl", &mock)]);
    assert_caveat(&folder, "", "caveat-empty-mock", "1 mock is left empty", &[address]);
}

#[test]
fn a_look_up_that_moves_to_another_provider_alias() {
    let text = r#"
        provider "aws" { alias = "old" }
        provider "aws" { alias = "new" }
        data "aws_vpc" "shared" { provider = aws.old }
        resource "terraform_data" "a" { triggers_replace = data.aws_vpc.shared.id }
    "#;
    let folder = Folder::with(&[]);
    for text in [&text.replace("aws_vpc", "aws_caller_identity"), text] {
        folder.write("main.tf", text);
        folder.run("apply");
        folder.run("plan --detailed-exitcode").prints("No changes.");
        folder.write("main.tf", &text.replace("aws.old", "aws.new"));
        folder.run("plan").prints("1 to add, 0 to change, 1 to destroy");
    }

    let stored = |mode, name: [&str; 2], provider, attributes| json!({"mode": mode, "type": name[0], "name": name[1], "provider": provider, "instances": [{"attributes": attributes}]});
    let (aws, builtin) = (
        r#"provider["registry.terraform.io/hashicorp/aws"].old"#,
        r#"provider["terraform.io/builtin/terraform"]"#,
    );
    let trigger = json!({"id": "a", "triggers_replace": {"value": "vpc-1", "type": "string"}});
    let state = json!({"version": 4, "serial": 1, "resources": [
        stored("data", ["aws_vpc", "shared"], aws, json!({"id": "vpc-1"})),
        stored("managed", ["terraform_data", "a"], builtin, trigger),
    ]});
    folder.write("real.json", &state.to_string());
    let (code, sentence) = ("caveat-other-configuration", "may find something else");
    assert_caveat(&folder, "--state real.json", code, sentence, &["data.aws_vpc.shared"]);
}

#[test]
fn updates_that_may_be_replacements() {
    let text = NAMES.replace("terraform_data", "acme_server");
    let folder = Folder::with(&[("main.tf", &text)]);
    folder.run("apply");
    folder.write("main.tf", &text.replace(r#""alpha", "#, ""));
    let (sentence, addresses) = (
        "2 of the updates may be replacements.",
        ["acme_server.by_index[0]", "acme_server.by_index[1]"],
    );
    assert_caveat(&folder, "", "caveat-may-replace", sentence, &addresses);
    folder.run("plan").prints(&format!("2 to change, 1 to destroy.\n{sentence}"));

    let explained = folder.run("explain");
    explained.prints("update or replace 2 instances").prints("the provider decides");
    assert!(!explained.stdout.contains("in place"), "{}", explained.stdout);
    let change = &folder.run("explain --json").json()["changes"][0];
    assert_eq!(
        (&change["may_replace"], &change["basis"]["kind"]),
        (&json!(true), &json!("assumed"))
    );
}

#[test]
fn a_real_object_that_cannot_be_compared_whole() {
    let state = json!({"version": 4, "serial": 1, "resources": [{
        "mode": "managed", "type": "acme_server", "name": "a",
        "provider": "provider[\"registry.terraform.io/hashicorp/acme\"]",
        "instances": [{"attributes": {"id": "s-1", "name": "a", "zone": "north"}}],
    }]});
    let text = r#"resource "acme_server" "a" { name = "a" }"#;
    let folder = Folder::with(&[("main.tf", text), ("real.json", &state.to_string())]);
    let (code, sentence) = ("caveat-assumed-unchanged", "only assumed to be unchanged");
    assert_caveat(&folder, "--state real.json", code, sentence, &["acme_server.a"]);
}

#[test]
fn an_error_is_not_nothing_to_explain() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("apply");
    folder.write("main.tf", &NAMES.replace("length(var.names)", "length(var.nmaes)"));
    let explained = folder.run("explain");
    assert!(!explained.prints("The plan has errors").stdout.contains("Nothing to explain"));
}
