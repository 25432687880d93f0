//! `fix` must never cause the damage that it is there to prevent.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, NAMES};

/// What Terraform 1.15.5 stored for [`NAMES`].
const REAL_STATE: &str = include_str!("names-state.json");

const COUNTED: &str = r#"variable "names" {}
resource "terraform_data" "by_index" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
"#;

fn without_beta(text: &str) -> String {
    text.replace(r#""beta", "#, "")
}

fn caller(names: &str) -> String {
    format!("module \"app\" {{\n  source = \"../app\"\n  names  = {names}\n}}\n")
}

fn commit(folder: &Folder) {
    for words in ["init", "add --all", "-c user.name=a -c user.email=a@example.com commit -m a"] {
        let mut git = Command::new("git");
        git.args(words.split(' ')).current_dir(folder.path(".")).env_clear();
        assert!(git.output().expect("git").status.success(), "{words}");
    }
}

/// The moves of the first rewrite, by their keys: `0 alpha, 2 gamma`.
fn moves(fixed: &Value) -> String {
    let key = |address: &Value| {
        let (_, key) = address.as_str().and_then(|it| it.rsplit_once('[')).expect("a key");
        key.trim_matches([']', '"']).to_owned()
    };
    let moves = fixed["fixes"][0]["moves"].as_array().into_iter().flatten();
    moves
        .map(|it| format!("{} {}", key(&it["from"]), key(&it["to"])))
        .collect::<Vec<_>>()
        .join(", ")
}

fn listed<'a>(list: &'a Value, member: &str) -> Vec<&'a str> {
    list.as_array().expect("a list").iter().filter_map(|it| it[member].as_str()).collect()
}

/// Runs a `fix --write` that must be refused, and gives the paths that it names as at risk.
#[track_caller]
fn at_risk(folder: &Folder, options: &str) -> Vec<String> {
    let run = folder.run(&format!("fix --write --json {options}"));
    let fixed = run.json();
    assert_eq!((run.status, &fixed["written"]), (Some(1), &json!(false)), "{fixed}");
    assert!(listed(&fixed["declined"], "code")[0].ends_with("-at-risk"), "{fixed}");
    let others = fixed["others"].as_array().expect("a list").iter();
    others
        .filter(|it| !it["risk"].is_null())
        .filter_map(|it| it["path"].as_str().map(str::to_owned))
        .collect()
}

#[test]
fn moves_follow_the_real_state_beside_the_files() {
    let folder = Folder::with(&[("main.tf", &without_beta(NAMES))]);
    // Neither a simulated apply nor a commit of the edited list outranks it.
    folder.run("apply");
    folder.write("terraform.tfstate", REAL_STATE);
    commit(&folder);
    let fixed = folder.run("fix --json").json();
    assert_eq!(moves(&fixed), "0 alpha, 2 gamma");
    assert_eq!(fixed["applied"], json!({"source": "state", "name": "terraform.tfstate"}));
    assert_eq!(fixed["proved"], true);
    assert!(folder.run("fix --write").stderr.contains("0 to add, 0 to change, 1 to destroy"));
    assert_eq!(folder.read("terraform.tfstate"), REAL_STATE);
}

#[test]
fn without_a_state_moves_follow_the_last_commit() {
    let folder = Folder::with(&[("live/main.tf", NAMES), ("live/terraform.tfstate", "")]);
    commit(&folder);
    std::fs::remove_file(folder.path("live/main.tf")).unwrap();
    folder.write("live/renamed.tf", &without_beta(NAMES));
    let fixed = folder.run("-chdir=live fix --json").json();
    assert_eq!(moves(&fixed), "0 alpha, 2 gamma");
    assert_eq!(fixed["applied"]["source"], "commit");
    assert_eq!(listed(&fixed["assumptions"], "code"), ["cli-fix-assumes-commit"]);
}

#[test]
fn a_list_that_git_ignores_is_said_to_be_taken_as_it_stands() {
    let values = ("terraform.tfvars", r#"names = ["a", "b"]"#);
    let folder = Folder::with(&[("main.tf", COUNTED), values, (".gitignore", "*.tfvars")]);
    commit(&folder);
    assert!(folder.run("fix").stderr.contains("The commit does not hold terraform.tfvars"));
}

#[test]
fn a_commit_that_does_not_plan_allows_no_moves() {
    let folder = Folder::with(&[("main.tf", &format!("{NAMES}locals {{ a = var.nothing }}\n"))]);
    commit(&folder);
    folder.write("main.tf", &without_beta(NAMES));
    folder.run("fix --write").fails_with("cannot show what was applied");
    assert_eq!(folder.read("main.tf"), without_beta(NAMES));
}

#[test]
fn a_simulated_state_does_not_overrule_the_commit() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    commit(&folder);
    folder.write("main.tf", &without_beta(NAMES));
    folder.run("apply");
    assert_eq!(at_risk(&folder, ""), ["."]);
    assert_eq!(
        moves(&folder.run("fix --json --state=planground.tfstate").json()),
        "0 alpha, 1 gamma"
    );
}

#[test]
fn a_list_on_the_command_line_does_not_overrule_the_committed_one() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    commit(&folder);
    let fix = r#"fix --write -var names=["alpha","gamma"]"#;
    folder.run(fix).fails_with("also applied without your --var");
    assert_eq!(folder.run(&format!("{fix} --skip=.")).status, Some(0));
}

#[test]
fn with_neither_state_nor_commit_the_assumption_is_said() {
    let folder = Folder::with(&[("main.tf", &without_beta(NAMES))]);
    let said = folder.run("fix").stderr;
    assert!(said.contains("the list as it stands") && !said.contains("0 to destroy"), "{said}");
    let fixed = folder.run("fix --json").json();
    assert_eq!((&fixed["applied"]["source"], &fixed["proved"]), (&json!("assumed"), &json!(false)));
    assert_eq!(listed(&fixed["assumptions"], "code"), ["cli-fix-assumes-list"]);
}

#[test]
fn a_missing_module_keeps_a_rewrite_from_being_proved() {
    let missing = "module \"vpc\" {\n  source = \"acme/vpc/aws\"\n}\n";
    let files = [("main.tf", NAMES), ("vpc.tf", missing), ("terraform.tfstate", REAL_STATE)];
    let folder = Folder::with(&files);
    let said = folder.run("fix").prints("for_each").stderr.clone();
    assert!(said.contains("not known") && !said.contains("0 to destroy"), "{said}");
    let fixed = folder.run("fix --json").json();
    assert_eq!(fixed["proved"], false);
    assert_eq!(fixed["caveats"][0]["addresses"], json!(["module.vpc"]));
}

#[test]
fn a_module_that_another_root_calls_is_not_rewritten() {
    let (dev, prod) = (caller(r#"["a", "b"]"#), caller(r#"["x", "y"]"#));
    let files = [("app/main.tf", COUNTED), ("dev/main.tf", &dev), ("prod/main.tf", &prod)];
    let folder = Folder::with(&files);
    folder.write("unrelated/main.tf", NAMES);
    assert_eq!(at_risk(&folder, "-chdir=dev"), ["../prod"]);
    assert_eq!(folder.read("app/main.tf"), COUNTED);

    // The way through: rewrite for one root, and then let the other catch up with its commit.
    commit(&folder);
    assert_eq!(folder.run("-chdir=dev fix --write --skip=../prod").status, Some(0));
    let said = folder.run("-chdir=prod fix --write").stderr;
    assert!(said.contains("0 to add, 0 to change, 0 to destroy"), "{said}");
}

#[test]
fn a_root_whose_instances_cannot_be_told_is_at_risk() {
    let looked_up = caller("data.aws_subnets.all.ids") + "data \"aws_subnets\" \"all\" {}\n";
    let unset = caller("var.names") + "variable \"names\" {}\n";
    for prod in [looked_up, unset] {
        let dev = caller(r#"["a"]"#);
        let files = [("app/main.tf", COUNTED), ("dev/main.tf", &dev), ("prod/main.tf", &prod)];
        assert_eq!(at_risk(&Folder::with(&files), "-chdir=dev"), ["../prod"], "{prod}");
    }
}

#[test]
fn each_variable_file_is_proved_or_named() {
    let folder = Folder::with(&[
        ("main.tf", COUNTED),
        ("dev.tfvars", r#"names = ["a", "b"]"#),
        ("envs/prod.tfvars", r#"names = ["a", "b", "c"]"#),
        ("secrets.tfvars", ""),
    ]);
    assert!(at_risk(&folder, "-var-file=dev.tfvars").contains(&"envs/prod.tfvars".to_owned()));
    // The moves for the longer list are right for the shorter one too.
    let fixed = folder.run("fix --write --json -var-file=envs/prod.tfvars").json();
    assert_eq!(fixed["written"], true);
    assert_eq!(listed(&fixed["others"], "path"), ["dev.tfvars", "secrets.tfvars"]);
}

#[test]
fn another_workspace_with_a_state_is_protected() {
    let prod = "terraform.tfstate.d/prod/terraform.tfstate";
    let folder = Folder::with(&[("main.tf", NAMES), (prod, REAL_STATE)]);
    assert_eq!(listed(&folder.run("fix --json").json()["others"], "path"), [prod]);
    folder.write("main.tf", &without_beta(NAMES));
    assert_eq!(at_risk(&folder, ""), [prod]);
    assert_eq!(moves(&folder.run("fix --json --workspace=prod").json()), "0 alpha, 2 gamma");
}

#[test]
fn a_read_only_file_stops_the_whole_rewrite() {
    let dev = caller(r#"["a"]"#);
    let folder = Folder::with(&[("app/main.tf", COUNTED), ("dev/main.tf", &dev)]);
    let mut permissions = folder.path("dev/main.tf").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("dev/main.tf"), permissions).unwrap();
    folder.run("-chdir=dev fix --write").fails_with("main.tf cannot be written: it is read-only");
    assert_eq!((folder.read("app/main.tf"), folder.read("dev/main.tf")), (COUNTED.to_owned(), dev));
    assert_eq!(folder.path("dev").read_dir().unwrap().count(), 1);
}

#[test]
fn an_interrupted_rewrite_blocks_plans_until_it_is_undone() {
    let (dev, journal) = (caller(r#"["a"]"#), "dev/planground-fix-interrupted.tf");
    let folder = Folder::with(&[("app/main.tf", COUNTED), ("dev/main.tf", &dev)]);
    let fixed = folder.run("-chdir=dev fix --json").json();
    let (module, root) = (&fixed["files"]["../app/main.tf"], &fixed["files"]["main.tf"]);
    let texts = json!([
        {"path": "../app/main.tf", "before": COUNTED, "after": module},
        {"path": "main.tf", "before": dev, "after": root},
    ]);
    folder.write(journal, &format!("It was interrupted.\n# {texts}\n"));
    folder.write("dev/.main.tf.planground.a1b2c3", "its draft");
    folder.run("-chdir=dev plan").fails_with("It was interrupted.");
    folder.run("-chdir=dev fix").fails_with("Add --write");

    folder.write("app/main.tf", "# edited since");
    folder.run("-chdir=dev fix --write").fails_with("../app/main.tf has been edited since");
    folder.write("app/main.tf", module.as_str().unwrap());
    assert_eq!(folder.run("-chdir=dev fix --write").status, Some(0));
    assert_eq!(
        (&json!(folder.read("app/main.tf")), &json!(folder.read("dev/main.tf"))),
        (module, root)
    );
    assert_eq!(folder.path("dev").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
mod with_links_and_pipes {
    use std::io::Write;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_file_that_two_roots_link_to_is_not_rewritten() {
        let folder = Folder::with(&[
            ("shared/main.tf", COUNTED),
            ("dev/terraform.tfvars", r#"names = ["a"]"#),
            ("prod/terraform.tfvars", r#"names = ["x"]"#),
        ]);
        symlink("../shared/main.tf", folder.path("dev/main.tf")).unwrap();
        symlink("../shared/main.tf", folder.path("prod/main.tf")).unwrap();
        assert_eq!(at_risk(&folder, "-chdir=dev"), ["../prod"]);
        folder.write("prod/terraform.tfvars", r#"names = ["a"]"#);
        assert_eq!(folder.run("-chdir=dev fix --write").status, Some(0));
        assert!(folder.path("dev/main.tf").is_symlink());
        assert!(folder.read("shared/main.tf").contains("for_each"));
    }

    /// The other state is a pipe, which holds the run up after it has read `main.tf`.
    #[test]
    fn an_edit_that_is_saved_meanwhile_is_kept() {
        let folder = Folder::with(&[("main.tf", NAMES)]);
        assert!(
            Command::new("mkfifo").arg(folder.path("slow.tfstate")).status().unwrap().success()
        );
        let child = folder.command("fix --write").spawn().unwrap();
        let mut pipe = std::fs::File::create(folder.path("slow.tfstate")).unwrap();
        let edited = format!("{NAMES}# saved meanwhile\n");
        folder.write("main.tf", &edited);
        pipe.write_all(REAL_STATE.as_bytes()).unwrap();
        drop(pipe);
        crate::Run::from(child.wait_with_output().unwrap()).fails_with("main.tf was saved while");
        assert_eq!(folder.read("main.tf"), edited);
    }

    #[test]
    fn apply_writes_through_a_linked_state() {
        let folder = Folder::with(&[("main.tf", NAMES)]);
        folder.run("apply");
        std::fs::rename(folder.path("planground.tfstate"), folder.path("kept.json")).unwrap();
        symlink("kept.json", folder.path("planground.tfstate")).unwrap();
        folder.write("main.tf", &without_beta(NAMES));
        folder.run("apply").prints("2 destroyed");
        assert!(folder.path("planground.tfstate").is_symlink());
        assert!(!folder.read("kept.json").contains("beta"));
    }
}
