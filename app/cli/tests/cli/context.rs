//! What the real tools read beside the configuration: the workspace, the lock file, the environment.

use super::{Folder, NAMES, Run};

const REPLICAS: &str = r#"
resource "terraform_data" "replica" {
  count = terraform.workspace == "prod" ? 3 : 1
}
"#;

fn run_with(folder: &Folder, words: &str, variables: &[(&str, &str)]) -> Run {
    folder.command(words).envs(variables.iter().copied()).output().expect("an exit").into()
}

#[test]
fn the_option_beats_the_variable_which_beats_the_selected_workspace() {
    let folder = Folder::with(&[("main.tf", REPLICAS), (".terraform/environment", "prod\r\n")]);
    folder.run("plan").prints("3 to add");
    run_with(&folder, "plan", &[("TF_WORKSPACE", "dev")]).prints("1 to add");
    run_with(&folder, "plan --workspace=prod", &[("TF_WORKSPACE", "dev")]).prints("3 to add");
    folder.run("plan --workspace=../up").fails_with("Invalid workspace name");
}

#[test]
fn each_workspace_has_its_own_state() {
    let folder = Folder::with(&[("main.tf", REPLICAS)]);
    folder.run("apply --workspace=prod").prints("3 to add");
    folder.run("plan --workspace=prod").prints("No changes.");
    folder.run("plan").prints("1 to add, 0 to change, 0 to destroy");

    let state = folder.read("planground.tfstate.d/prod/planground.tfstate");
    folder.write("terraform.tfstate.d/prod/terraform.tfstate", &state);
    folder.run("plan --state terraform.tfstate.d/prod/terraform.tfstate").prints("No changes.");

    folder.write("pulled.json", &state);
    assert!(folder.run("plan --state pulled.json").stderr.contains("name it with --workspace"));
    assert_eq!(folder.run("plan --state pulled.json --workspace=default").stderr, "");
}

#[test]
fn the_data_directory_holds_the_workspace_and_the_modules() {
    let manifest = r#"{"Modules":[{"Key":"m","Source":"git::https://example.com/m.git","Dir":"data/modules/m"}]}"#;
    let folder = Folder::with(&[
        ("main.tf", r#"module "m" { source = "git::https://example.com/m.git" }"#),
        ("data/environment", "prod"),
        ("data/modules/modules.json", manifest),
        ("data/modules/m/main.tf", REPLICAS),
    ]);
    run_with(&folder, "plan", &[("TF_DATA_DIR", "data")]).prints("3 to add");
}

#[test]
fn options_come_from_the_environment_and_typed_ones_win() {
    let folder = Folder::with(&[("main.tf", NAMES), ("one.tfvars", r#"names = ["a"]"#)]);
    let general = [("TF_CLI_ARGS", r#"-var 'names=["a", "b"]' -no-color"#)];
    run_with(&folder, "plan", &general).prints("2 to add");
    run_with(&folder, "plan -var-file=one.tfvars -refresh=False", &general).prints("1 to add");

    let for_plan = [("TF_CLI_ARGS_plan", "-var-file=one.tfvars -out=saved")];
    run_with(&folder, "plan", &for_plan).prints("1 to add");
    let explained = run_with(&folder, "explain --json", &for_plan).json();
    assert_eq!(explained["changes"].as_array().map(Vec::len), Some(1));
    run_with(&folder, "apply", &for_plan).prints("3 to add");
    run_with(&folder, "plan", &[("TF_CLI_ARGS", "-tagret=a.b")]).fails_with("TF_CLI_ARGS");
}

#[cfg(unix)]
#[test]
fn a_variable_file_may_be_a_pipe() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.feed("plan -var-file=/dev/stdin", r#"names = ["a"]"#).prints("1 to add");
}

#[test]
fn the_locked_version_counts_as_a_constraint_does() {
    let text = r#"
        terraform {
          required_providers {
            aws = { source = "hashicorp/aws", version = ">= 5.0" }
          }
        }
        resource "aws_eip" "nat" { vpc = true }
    "#;
    let folder = Folder::with(&[("main.tf", text)]);
    folder.run("plan").fails_with("Unsupported argument");
    let lock = "provider \"registry.terraform.io/hashicorp/aws\" {\n  version = \"5.100.0\"\n}\n";
    folder.write(".terraform.lock.hcl", lock);
    let plan = folder.run("plan --json").json();
    assert_eq!(plan["errored"], false);
    assert_eq!(plan["resource_changes"][0]["basis"]["version"], "5.100.0");
    folder.write(".terraform.lock.hcl", &lock.replace("5.100.0", "5.31.0"));
    let plan = folder.run("plan --json").json();
    assert_eq!(plan["resource_changes"][0]["basis"]["code"], "basis-other-version");
}
