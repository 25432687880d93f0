use crate::{Folder, NAMES};

#[test]
fn fix_prints_a_patch_and_changes_files_only_when_told() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("apply");
    let shown = folder.run("fix");
    assert!(shown.stdout.starts_with("--- a/main.tf\n+++ b/main.tf\n"), "{}", shown.stdout);
    assert!(shown.stdout.contains("\n+  for_each         = toset(var.names)\n"));
    assert_eq!(folder.read("main.tf"), NAMES);

    assert_eq!(folder.run("fix terraform_data.by_index --write").status, Some(0));
    assert!(folder.run("plan").stdout.contains("Plan: 0 to add, 0 to change, 0 to destroy."));
}

#[test]
fn fix_tells_a_program_what_it_did_and_what_it_declined() {
    let switch = "resource \"terraform_data\" \"switch\" {\n  count = true ? 1 : 0\n}\n";
    let folder = Folder::with(&[("main.tf", NAMES), ("switch.tf", switch)]);
    let fixed = folder.run("fix --json").json();
    assert_eq!(fixed["fixes"][0]["moves"][1]["to"], r#"terraform_data.by_index["beta"]"#);
    assert_eq!(fixed["written"], false);

    let declined = folder.run("fix terraform_data.switch --json");
    assert_eq!(declined.status, Some(1));
    assert_eq!(declined.json()["declined"][0]["code"], "rewrite-is-a-switch");
}
