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

One edit (removal of "beta") destroys 1 object and replaces 1.
  Collateral:
    terraform_data.by_index[2] is destroyed  "gamma"
      because count no longer reaches its index (main.tf:7)
      because "gamma" has shifted from terraform_data.by_index[2] to terraform_data.by_index[1] (main.tf:7)
      because you removed "beta" (main.tf:7)
      It counts as replaced: terraform_data.by_index[1] is made anew for the same element. (main.tf:6)
  Intended:
    terraform_data.by_index[1] is replaced  "beta" -> "gamma"
      because triggers_replace changes from "beta" to "gamma", which forces replacement (main.tf:8)
      because terraform_data.by_index[1] stood for "beta" and now stands for "gamma" (main.tf:7)
      because you removed "beta" (main.tf:7)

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

fn after_replacing_a_source() -> Folder {
    let main = r#"resource "terraform_data" "key" { triggers_replace = 1 }
resource "terraform_data" "lock" { triggers_replace = terraform_data.key.id }
"#;
    let folder = Folder::with(&[("main.tf", main)]);
    folder.run("apply");
    folder.write("main.tf", &main.replace("= 1", "= 2"));
    folder
}

#[test]
fn an_address_leads_with_the_argument_that_forces_it() {
    let run = after_replacing_a_source().run("explain terraform_data.lock");
    let lead = "
terraform_data.lock is replaced
  because triggers_replace is known only after apply, which forces replacement (main.tf:2)
  because it comes from terraform_data.key, which is replaced (main.tf:1)
";
    assert!(run.stdout.starts_with(lead), "{}", run.stdout);
    run.prints("Computed by the provider during apply: id");
}

#[test]
fn each_change_has_its_cause_in_json() {
    let answer = explain(&after_replacing_a_source(), "");
    let (lock, steps) = (&answer["changes"][1], answer["changes"][1]["cause"].as_array().unwrap());
    assert_eq!(lock["impact"], "collateral");
    let outline =
        steps.iter().map(|it| json!([it["code"], it["address"], it["range"]["start"]["line"]]));
    let expected = json!([
        ["cause-forces", "terraform_data.lock", 2],
        ["cause-comes-from", "terraform_data.key", 1],
        ["cause-forces", "terraform_data.key", 1],
    ]);
    assert_eq!(Value::from_iter(outline), expected);
    assert_eq!(
        answer["groups"][0]["addresses"],
        json!(["terraform_data.lock", "terraform_data.key"])
    );
}

#[test]
fn the_graph_is_printed_for_mermaid_and_keeps_text_as_text() {
    let run = after_replacing_a_source().run("explain --mermaid");
    run.prints(r#"n2["terraform_data.lock<br>1 replaced, collateral"]:::destroyed"#);
    run.prints(r#"n0 -->|"triggers_replace"| n2"#);

    let folder = Folder::with(&[("main.tf", &NAMES.replace("beta", "<b>`#"))]);
    folder.run("apply");
    folder.write("main.tf", &NAMES.replace(r#""beta", "#, ""));
    folder.run("explain --mermaid").prints("removal of #34;#60;b#62;#96;#35;#34;");
    assert_eq!(folder.run("explain --mermaid --json").status, Some(1));
}

#[test]
fn creates_fold_away() {
    Folder::with(&[("main.tf", NAMES)])
        .run("explain")
        .prints("\nThe plan creates 3 objects.\n\nHint");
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

#[test]
fn a_long_way_through_locals_leaves_out_the_middle() {
    let link = |at: usize| {
        format!(
            "locals {{ l{at} = local.l{} }}\n\
             resource \"terraform_data\" \"r{at}\" {{ triggers_replace = local.l{at} }}\n",
            at - 1
        )
    };
    let text = |head: usize| {
        format!(
            "resource \"terraform_data\" \"r0\" {{ triggers_replace = {head} }}\n\
             locals {{ l0 = terraform_data.r0.id }}\n{}",
            (1..=60).map(link).collect::<String>()
        )
    };
    let folder = Folder::with(&[("main.tf", &text(1))]);
    folder.run("apply");
    folder.write("main.tf", &text(2));
    let whole = folder.run("explain").stdout;
    for last in [5, 20, 31, 32, 47, 60] {
        let own = whole.split(&format!("    terraform_data.r{last} is replaced\n")).nth(1).unwrap();
        let steps = own.lines().skip(1).take_while(|it| !it.contains("terraform_data.r0"));
        let found: Vec<_> = steps.filter_map(|it| it.rsplit(' ').nth(1)).collect();
        let mut expected: Vec<_> = (0..=last).rev().map(|at| format!("local.l{at}")).collect();
        if expected.len() > 32 {
            expected.splice(24..expected.len() - 7, ["values".to_owned()]);
        }
        assert_eq!(found, expected);
    }
}
