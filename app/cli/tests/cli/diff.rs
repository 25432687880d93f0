//! `diff` on two folders: which deployments it finds, and what it leaves open.

use serde_json::{Value, json};

use crate::{Folder, NAMES};

pub const COUNTED: &str = r#"variable "names" { type = list(string) }
resource "terraform_data" "by_index" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
"#;

pub fn single(name: &str, trigger: &str) -> String {
    format!("resource \"terraform_data\" \"{name}\" {{\n  triggers_replace = {trigger}\n}}\n")
}

/// `old` has `files`, and `new` has them with `edits`. An empty text stands for no file.
fn versions(files: &[(&str, &str)], edits: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, text)| folder.write(&format!("old/{name}"), text));
    let kept = files.iter().filter(|(name, _)| edits.iter().all(|(edited, _)| edited != name));
    for (name, text) in kept.chain(edits).filter(|(_, text)| !text.is_empty()) {
        folder.write(&format!("new/{name}"), text);
    }
    folder
}

#[track_caller]
pub fn roots(folder: &Folder, words: &str) -> Vec<Value> {
    let run = folder.run(&format!("diff --json {words}"));
    assert_eq!(run.status, Some(0), "{}{}", run.stdout, run.stderr);
    run.json()["roots"].as_array().expect("a list").clone()
}

fn texts<'a>(list: &'a Value, member: Option<&str>) -> Vec<&'a str> {
    let items = list.as_array().expect("a list").iter();
    items.filter_map(|it| member.map_or(it, |name| &it[name]).as_str()).collect()
}

/// `ROOT VAR_FILES: ACTION ADDRESS, …` for each deployment.
#[track_caller]
pub fn outline(folder: &Folder, words: &str) -> Vec<String> {
    let line = |root: &Value| {
        let [actions, addresses] =
            ["action", "address"].map(|it| texts(&root["changes"], Some(it)));
        let changes =
            actions.iter().zip(addresses).map(|(action, address)| format!("{action} {address}"));
        let changes = changes.collect::<Vec<_>>().join(", ").replace("terraform_data.", "");
        let names = [vec![root["root"].as_str().expect("a name")], texts(&root["var_files"], None)];
        format!("{}: {changes}", names.concat().join(" "))
    };
    roots(folder, words).iter().map(line).collect()
}

#[track_caller]
fn caveats(folder: &Folder) -> Vec<String> {
    let roots = roots(folder, "old new");
    texts(&roots[0]["caveats"], Some("code")).into_iter().map(str::to_owned).collect()
}

#[test]
fn each_root_has_the_members_of_explain() {
    let after = NAMES.replace(r#""beta", "#, "");
    let folder = versions(&[("main.tf", NAMES)], &[("main.tf", &after)]);
    let root = roots(&folder, "old new").remove(0);
    assert_eq!((&root["root"], &root["var_files"]), (&json!("."), &json!([])));
    assert_eq!(texts(&root["changes"], Some("impact")), ["intended", "collateral"]);
    folder.run("diff old new").prints("2 to destroy (1 collateral); 1 to add").prints("+moved {");
    assert_eq!(folder.names(), ["new", "old"]);

    folder.run("apply old");
    folder.write("old/main.tf", &after);
    for (name, value) in folder.run("-chdir=old explain --json").json().as_object().unwrap() {
        assert!(root.get(name).is_some(), "{name}");
        assert!(
            !["removed", "summary", "caveats"].contains(&&**name) || root[name] == *value,
            "{name}"
        );
    }
}

#[test]
fn a_shared_module_reaches_its_callers_and_no_other_root() {
    let call = "module \"app\" { source = \"../../modules/app\" }";
    let (before, after) = (single("a", "1"), single("a", "2"));
    let files = [
        ("live/dev/main.tf", call),
        ("live/prod/main.tf", call),
        ("dns/main.tf", &*before),
        ("modules/app/main.tf", &before),
    ];
    let folder = versions(&files, &[("modules/app/main.tf", &after), ("README.md", "Hello")]);
    let both = ["live/dev: replace module.app.a", "live/prod: replace module.app.a"];
    assert_eq!(outline(&folder, "old new"), both);
    assert_eq!(outline(&folder, "old new --root=live"), both);
    assert_eq!(outline(&folder, "old new --root new/live/prod/"), both[1..]);
    folder.run("diff old new --root=dns").prints("The change reaches no root module.");
    folder.run("diff old new --root=lve").fails_with("Neither version has a root module in lve.");
    // The module lies outside the two folders.
    assert_eq!(outline(&folder, "old/live/dev new/live/dev"), [".: replace module.app.a"]);
}

#[test]
fn a_file_that_a_plan_reads_reaches_it() {
    let (reads, other) =
        (single("a", r#"file("../shared/boot.sh")"#), single("b", r#"file("own.txt")"#));
    let files = [
        ("a/main.tf", &*reads),
        ("shared/boot.sh", "1"),
        ("b/main.tf", &other),
        ("b/own.txt", "1"),
        ("b/notes.md", "1"),
    ];
    let folder = versions(&files, &[("shared/boot.sh", "2"), ("b/notes.md", "2")]);
    assert_eq!(outline(&folder, "old new"), ["a: replace a"]);
}

#[test]
fn each_variable_file_that_is_not_automatic_is_a_deployment() {
    let files = [
        ("main.tf", COUNTED),
        ("terraform.tfvars", "names = []"),
        ("dev.tfvars", r#"names = ["a"]"#),
        ("envs/prod.tfvars.json", r#"{"names": ["a", "b"]}"#),
        ("backend.tfvars", "bucket = \"states\""),
    ];
    let folder = versions(&files, &[("main.tf", &COUNTED.replace("length(var.names)", "0"))]);
    let all = [
        ". dev.tfvars: delete by_index[0]",
        ". envs/prod.tfvars.json: delete by_index[0], delete by_index[1]",
    ];
    assert_eq!(outline(&folder, "old new"), all);
    assert_eq!(outline(&folder, "old new --var-file=dev.tfvars"), all[..1]);
    folder.write("mine.tfvars", r#"names = ["z"]"#);
    assert_eq!(
        outline(&folder, "old new --var-file=mine.tfvars"),
        [". <mine.tfvars>: delete by_index[0]"]
    );
    folder
        .run("diff old new --var-file=prd.tfvars")
        .fails_with("Neither version has the variable file");
    folder
        .run("diff old new --var nmes=1")
        .fails_with("No root module declares the variable nmes.");

    let folder = versions(&files, &[("dev.tfvars", "names = []")]);
    assert_eq!(outline(&folder, "old new"), all[..1]);
    let folder = versions(&files, &[("dev.tfvars", ""), ("test.tfvars", files[2].1)]);
    assert_eq!(outline(&folder, "old new"), [". test.tfvars: "]);
}

#[test]
fn variable_files_apart_from_the_roots_go_by_name() {
    let main = format!("variable \"zone\" {{}}\n{COUNTED}{}", single("z", "var.zone"));
    let names = r#"names = ["a"]"#;
    let files = [
        ("db/main.tf", &*main),
        ("web/main.tf", &main),
        ("vars/prod/common.tfvars", "zone = 1"),
        ("vars/prod/db.tfvars", names),
        ("vars/prod/web.tfvars", names),
    ];
    let folder = versions(&files, &[("vars/prod/db.tfvars", "names = []")]);
    assert_eq!(
        outline(&folder, "old new"),
        ["db vars/prod/common.tfvars vars/prod/db.tfvars: delete by_index[0]"]
    );
    assert_eq!(
        outline(&versions(&files, &[("vars/prod/common.tfvars", "zone = 2")]), "old new").len(),
        2
    );
}

#[test]
fn a_variable_without_a_value_is_the_same_on_both_sides() {
    let text = format!(
        "variable \"env\" {{}}\n{}{}",
        single("a", "var.env"),
        single("b", r#""x-${var.env}""#)
    );
    let edited = text.replace("x-", "y-").replace("{}", "{ default = \"dev\" }");
    let folder = versions(&[("main.tf", &text)], &[("main.tf", &edited)]);
    assert_eq!(outline(&folder, "old new --fail-on=unjudged"), [".: replace b"]);
    assert_eq!(roots(&folder, "old new")[0]["symbols"], json!(["var.env"]));
}

#[test]
fn what_cannot_be_planned_counts_only_if_the_change_reaches_it() {
    let call = "locals { size = 1 }\nmodule \"vpc\" {\n  source = \"acme/vpc/aws\"\n  size = local.size\n  code = \"./src\"\n}\n";
    let text = format!("{call}{COUNTED}{}", single("a", "7"));
    let with = |from: &str, to: &str| {
        versions(&[("main.tf", &text)], &[("main.tf", &text.replace(from, to))])
    };
    let root = roots(&with("7", "8"), "old new --fail-on=unjudged").remove(0);
    assert_eq!(root["unreached"], json!(["module.vpc", "terraform_data.by_index"]));
    assert_eq!(caveats(&with("size = 1", "size = 2")), ["caveat-missing-module"]);
    assert_eq!(caveats(&with("[count.index]", "[0]")), ["caveat-needs-mock"]);
    let reads = |size: &str| {
        text.replace("size = 1", "size = terraform_data.b.id")
            + &single("b", "1").replace("triggers_replace = 1", size)
    };
    let folder = versions(&[("main.tf", &reads("input = 1"))], &[("main.tf", &reads("input = 2"))]);
    assert_eq!(outline(&folder, "old new --fail-on=unjudged"), [".: update b"]);
    let folder =
        versions(&[("main.tf", &reads(""))], &[("main.tf", &reads("triggers_replace = 2"))]);
    assert_eq!(caveats(&folder), ["caveat-missing-module"]);
    for gone in [call, COUNTED] {
        assert_eq!(caveats(&with(gone, "")), ["review-base-gaps"]);
        with(gone, "").run("diff old new").prints("Cannot tell what is destroyed");
    }
    let folder = versions(&[("main.tf", &text), ("src/app.py", "1")], &[("src/app.py", "2")]);
    assert_eq!(caveats(&folder), ["caveat-missing-module"]);
}

#[test]
fn a_base_that_needed_a_targeted_apply_is_applied_whole() {
    let text = "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" {\n  count = terraform_data.a.id == \"\" ? 0 : 2\n}\n";
    let folder = versions(&[("main.tf", text)], &[("main.tf", &text.replace(": 2", ": 1"))]);
    assert_eq!(outline(&folder, "old new --fail-on=unjudged"), [".: delete b[1]"]);
}

#[test]
fn a_base_with_an_error_is_compared_as_far_as_it_goes() {
    let (before, after) =
        (single("a", "local.nope") + &single("b", "1"), single("a", "1") + &single("b", "2"));
    let folder = versions(&[("main.tf", &before)], &[("main.tf", &after)]);
    assert_eq!(outline(&folder, "old new"), [".: replace b"]);
    assert!(caveats(&folder).contains(&"review-base-failed".to_owned()));

    let folder = versions(&[("main.tf", "locals {")], &[("main.tf", &after)]);
    assert_eq!(outline(&folder, "old new"), [".: "]);
    assert_eq!(folder.run("diff old new --fail-on=unjudged").status, Some(3));
    folder.run("diff new old").fails_with("main.tf");
}

#[test]
fn a_root_that_is_gone_is_destroyed_and_a_new_one_created() {
    let text = single("a", "1");
    let folder = versions(&[("a/main.tf", &text)], &[("a/main.tf", ""), ("b/main.tf", &text)]);
    assert_eq!(outline(&folder, "old new"), ["a: delete a", "b: create a"]);
    assert_eq!(caveats(&folder), ["review-removed"]);
}

#[test]
fn other_workspaces_are_an_open_question_until_they_are_named() {
    let text = single("a", r#"terraform.workspace == "prod" ? 1 : 0"#);
    let folder = versions(&[("main.tf", &text)], &[("main.tf", &text.replace('1', "2"))]);
    assert_eq!(caveats(&folder), ["review-workspace"]);
    let words = "old new --workspace=dev --workspace=prod --fail-on=unjudged";
    assert_eq!(outline(&folder, words), [".: ", ".: replace a"]);
    let folder = versions(&[("main.tf", &text)], &[("b.tf", &single("b", "1"))]);
    assert!(caveats(&folder).is_empty());
    let reads = single("a", r#"file("${terraform.workspace}.txt")"#);
    let files = [("main.tf", &*reads), ("default.txt", "1"), ("prod.txt", "1")];
    assert_eq!(caveats(&versions(&files, &[("prod.txt", "2")])), ["review-workspace"]);
}

#[test]
fn a_patch_says_which_other_deployment_it_would_harm() {
    let files = [
        ("main.tf", COUNTED),
        ("dev.tfvars", r#"names = ["a", "b"]"#),
        ("prod.tfvars", r#"names = ["x", "y"]"#),
    ];
    let folder = versions(&files, &[("dev.tfvars", r#"names = ["b"]"#)]);
    folder.run("diff old new").prints("By itself it is not safe for . (prod.tfvars)");
}

#[test]
fn operands_that_name_nothing_are_refused() {
    let folder = Folder::with(&[("a/notes.txt", ""), ("b/notes.txt", "")]);
    folder.run("diff").fails_with("Name what to compare with");
    folder.run("diff a b c").fails_with("one word too many");
    folder.run("diff a c").fails_with("c is not a folder");
    folder.run("diff a b/notes.txt").fails_with("is a file");
    folder.run("diff a b").fails_with("Neither version has a .tf or .tofu file.");
    folder.run("diff a").fails_with("lies inside");
}

#[test]
fn a_changed_file_that_fits_no_root_is_an_open_question() {
    let files = [
        ("app/main.tf", COUNTED),
        ("vars/a.tfvars", "names = []\nzone = 1"),
        ("live/terragrunt.hcl", "a = 1"),
    ];
    let folder = versions(&files, &[("vars/a.tfvars", "names = [1]\nzone = 1")]);
    assert_eq!(caveats(&folder), ["review-stray-values"]);
    assert_eq!(
        outline(&folder, "old new --var-file=vars/a.tfvars"),
        ["app vars/a.tfvars: create by_index[0]"]
    );
    assert_eq!(
        caveats(&versions(&files, &[("live/terragrunt.hcl", "a = 2")])),
        ["review-terragrunt"]
    );
}
