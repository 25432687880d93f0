use crate::{Folder, NAMES, Run};

#[test]
fn one_dash_two_dashes_and_a_separate_value_mean_the_same() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    for spelling in ["--target=", "-target=", "--target ", "-target "] {
        let words =
            format!("plan {spelling}terraform_data.by_index[1] -no-color -input=false -lock=false");
        folder.run(&words).prints("Plan: 1 to add, 0 to change, 0 to destroy.");
    }
}

#[test]
fn the_detailed_exit_code_tells_changes_from_none_and_from_errors() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    assert_eq!(folder.run("plan").status, Some(0));
    assert_eq!(folder.run("plan -detailed-exitcode").status, Some(2));
    assert_eq!(folder.run("plan --json --detailed-exitcode").status, Some(2));
    folder.run("apply -auto-approve").prints("3 added");
    folder.run("plan -detailed-exitcode").prints("No changes.");
    folder.run("plan -detailed-exitcode -var names=[").fails_with("Error:");
}

#[test]
fn later_variables_beat_earlier_ones_and_the_environment() {
    let folder = Folder::with(&[("main.tf", NAMES), ("two.tfvars", r#"names = ["a", "b"]"#)]);
    let run = |words| -> Run {
        folder.command(words).env("TF_VAR_names", r#"["a"]"#).output().unwrap().into()
    };
    run("plan").prints("1 to add");
    run("plan -var-file=two.tfvars").prints("2 to add");
    run("plan -var-file=two.tfvars -var names=[]").prints("No changes.");
    run("plan -var names=[] -var-file=two.tfvars").prints("2 to add");
}

#[test]
fn paths_start_at_the_current_folder_which_only_chdir_moves() {
    let folder = Folder::with(&[("prod/main.tf", NAMES), ("one.tfvars", r#"names = ["a"]"#)]);
    folder.run("apply prod --var-file one.tfvars").prints("1 added");
    folder.run("-chdir=prod plan -var-file=../one.tfvars").prints("No changes.");
    folder.run("plan nowhere").fails_with("nowhere cannot be opened");
    folder.run("-chdir=nowhere plan").fails_with("nowhere cannot be opened");
    folder.run("plan prod -var-file=none.tfvars").fails_with("none.tfvars cannot be read");
    folder.run("plan").fails_with("No configuration files");
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("paln").fails_with(r#"Did you mean "plan"?"#);
    folder.run("plan -tagret=x").fails_with("Did you mean --target?");
    folder.run("plan -").fails_with("no option -");
    folder.run("plan --var").fails_with("--var needs a value");
    folder.run("plan --destroy=maybe").fails_with("true or false");
    folder.run("plan --dialect=pulumi").fails_with("terraform or opentofu");
    folder.run("plan . extra").fails_with("one word too many");
    assert_eq!(
        folder.run("plan --nonsense --json").json()["diagnostics"][0]["code"],
        "cli-option-unknown"
    );
}

#[test]
fn help_lists_commands_and_options() {
    let folder = Folder::with(&[]);
    folder.run("--help").prints("\n  console  Evaluate");
    folder.run("plan -h").prints("\n--detailed-exitcode");
    folder.run("help apply").prints("\n--var-file=FILE");
    folder.run("-version").prints(env!("CARGO_PKG_VERSION"));
}
