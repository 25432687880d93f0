use serde_json::{Value, json};

use super::{Folder, NAMES};

const IDS: &str = r#"
resource "terraform_data" "worker" {
  for_each = toset(["a"])
}
locals {
  ids = [for w in terraform_data.worker : w.id]
}
resource "terraform_data" "probe" {
  for_each = toset(local.ids)
}
output "ids" {
  value = local.ids
}
"#;

fn explain(folder: &Folder, words: &str) -> Value {
    let run = folder.run(&format!("explain --json {words}"));
    assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
    serde_json::from_str(&run.stdout).expect("JSON")
}

fn after_removal() -> Folder {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("apply");
    folder.write("main.tf", &NAMES.replace(r#""beta", "#, ""));
    folder
}

#[test]
fn a_shift_is_told_from_the_state_alone() {
    assert_eq!(
        after_removal().run("explain").stdout,
        r#"
You removed "beta", but shifted indexes also replace one other instance.

Intended:
  replace terraform_data.by_index[1]  "beta" -> "gamma"

Collateral, only because indexes shift:
  delete  terraform_data.by_index[2]  "gamma"

Hint (main.tf:7):
  These instances are known by their position in a list. Removing any element but the last shifts the ones after it. With for_each they are known by name.
"#
    );
}

#[test]
fn an_address_narrows_the_changes() {
    let answer = explain(&after_removal(), "terraform_data.by_index[2]");
    assert_eq!(answer["removed"], json!(["beta"]));
    let [change] = &answer["changes"].as_array().unwrap()[..] else { panic!("{answer}") };
    assert_eq!(change["impact"], "collateral");
    assert_eq!(change["element_went_to"], "terraform_data.by_index[1]");
}

#[test]
fn unknown_keys_come_with_their_chain_and_a_fix() {
    let folder = Folder::with(&[("main.tf", IDS)]);
    let keys = &explain(&folder, "terraform_data.probe")["unknown_keys"][0];
    assert_eq!(keys["waits_for"], r#"terraform_data.worker["a"].id"#);
    let chain = keys["chain"].as_array().unwrap();
    let lines: Vec<_> = chain.iter().map(|link| link["range"]["start"]["line"].clone()).collect();
    assert_eq!(lines, [9, 6, 6, 2]);
    assert_eq!(chain[0]["loses_keys"], true);
    assert_eq!(keys["fix"][0]["text"], "{ for key, w in terraform_data.worker : key => w.id }");
    assert!(folder.run("explain").stdout.contains("! 1. toset() makes each value a key"));
    assert_eq!(folder.names(), ["main.tf"]);
}

#[test]
fn an_output_or_an_expression_is_traced() {
    let folder = Folder::with(&[("main.tf", IDS)]);
    for address in ["output.ids", "local.ids[0]", r#"terraform_data.worker["a"]"#] {
        let traced = &explain(&folder, address)["unknown_values"][0];
        assert_eq!(traced["waits_for"], r#"terraform_data.worker["a"].id"#, "{address}");
    }
}

#[test]
fn what_does_not_exist_or_parse_is_refused() {
    let folder = Folder::with(&[("main.tf", IDS)]);
    let run = folder.run("explain terraform_data.prob");
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("There is no terraform_data.prob to explain."), "{}", run.stderr);
    folder.write("main.tf", "locals {");
    assert_eq!(folder.run("explain").status, Some(1));
}
