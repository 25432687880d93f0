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

#[test]
fn a_shift_that_remains_keeps_a_rewrite_from_being_proved() {
    let first = "resource \"terraform_data\" \"first\" { input = terraform_data.by_index[0].id }\n";
    let folder = Folder::with(&[("main.tf", NAMES), ("first.tf", first)]);
    folder.run("apply");
    assert!(folder.run("fix").stderr.contains("would still change terraform_data.first"));
    let fixed = folder.run("fix --json").json();
    assert_eq!(fixed["fixes"][0]["remaining_shift"]["code"], "rewrite-shift-updates");
    assert_eq!(fixed["proved"], false);
}

#[test]
fn a_shift_in_a_downloaded_module_gets_commands_and_no_refusals() {
    let manifest = r#"{"Modules":[{"Key":"net","Source":"registry.terraform.io/acme/net/aws",
        "Version":"1.0.0","Dir":".terraform/modules/net"}]}"#;
    let call = |names: &str| {
        format!("module \"net\" {{\n  source = \"acme/net/aws\"\n  names = {names}\n}}\n")
    };
    let folder = Folder::with(&[
        (".terraform/modules/modules.json", manifest),
        (".terraform/modules/net/main.tf", NAMES),
        ("main.tf", &call(r#"["a", "b", "c"]"#)),
    ]);
    folder.run("apply");
    folder.write("main.tf", &call(r#"["a", "c"]"#));
    let block = "module.net.terraform_data.by_index";
    let command = |from, to| format!("terraform state mv '{block}[{from}]' '{block}[{to}]'\n");
    for address in ["", "module.net", block] {
        let run = folder.run(&format!("fix --commands {address}"));
        assert_eq!(run.stdout, command(1, 3) + &command(2, 1));
        assert!(run.stderr.contains("0 to add, 0 to change, 1 to destroy"), "{}", run.stderr);
        for unwanted in ["left as it is", "state mv", "--commands"] {
            assert!(!run.stderr.contains(unwanted), "{}", run.stderr);
        }
    }
    folder.run("explain").prints(&command(2, 1));
    assert_eq!(folder.run("fix --write --json").json()["written"], false);
}

#[test]
fn explain_shows_a_cure_and_no_line_that_only_moves() {
    let text = "resource \"aws_instance\" \"web\" {\n  ami             = \"ami-1\"\n  \
                instance_type   = \"t3.micro\"\n  user_data       = sensitive(\"hunter2\")\n  \
                security_groups = [\"sg-1\"]\n}\n";
    let folder = Folder::with(&[("main.tf", text)]);
    let run = folder.run("explain");
    run.prints("+   vpc_security_group_ids = [\"sg-1\"]");
    assert!(!run.stdout.contains("hunter2"), "{}", run.stdout);
    let explained = folder.run("explain --json");
    assert!(!explained.stdout.contains("hunter2"), "{}", explained.stdout);
    let hint = &explained.json()["hints"][0];
    assert_eq!(hint["cure"]["edits"][0]["text"], "vpc_security_group_ids");
}

#[test]
fn the_simulated_state_remembers_prevent_destroy() {
    let guarded =
        "resource \"terraform_data\" \"db\" {\n  lifecycle { prevent_destroy = true }\n}\n";
    let folder = Folder::with(&[("main.tf", NAMES), ("db.tf", guarded)]);
    folder.run("apply");
    folder.write("db.tf", "");
    folder.run("explain").prints("Hint:\n  terraform_data.db had prevent_destroy");
}

#[test]
fn an_import_is_not_written_for_a_workspace_that_has_another_object() {
    let text = "resource \"aws_s3_bucket_object\" \"note\" {\n  bucket = terraform.workspace\n  key = \"a\"\n}\n";
    let folder = Folder::with(&[("main.tf", text)]);
    folder.run("apply");
    folder.run("apply --workspace=prod");
    folder.write("main.tf", &text.replace("bucket_object", "object"));
    folder.run("fix --write").fails_with("by the id of another deployment's object");
}
