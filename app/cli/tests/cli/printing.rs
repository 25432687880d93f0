use serde_json::json;

use crate::{Folder, NAMES, Run};

const MISSPELLED: &str = "# Имена\nresource \"terraform_data\" \"a\" {\n\tinput = [\"я\", local.nmaes]\n}\nlocals {\n  names = 1\n}\n";

#[test]
fn an_error_shows_its_line_and_the_nearest_name() {
    let run = Folder::with(&[("main.tf", MISSPELLED)]).run("plan");
    run.fails_with("  on main.tf line 3:\n   3: \tinput = [\"я\", local.nmaes]\n      \t              ^^^^^^^^^^^\n");
    run.fails_with("Did you mean \"names\"?");
    assert_eq!(run.stdout, "");
}

#[test]
fn an_error_in_json_has_a_code_and_counts_columns_in_characters() {
    let plan = Folder::with(&[("main.tf", MISSPELLED)]).run("plan --json").json();
    let error = &plan["diagnostics"][0];
    assert_eq!((&plan["errored"], &error["suggestion"]), (&json!(true), &json!("names")));
    assert_eq!(error["range"]["start"], json!({ "line": 3, "column": 16, "byte": 61 }));
    assert!(error["code"].as_str().is_some_and(|code| code != error["detail"]));
}

#[test]
fn the_values_of_variables_are_never_quoted() {
    let main = "variable \"pin\" {\n  type      = list(number)\n  sensitive = true\n}\n";
    let folder = Folder::with(&[("main.tf", main), ("terraform.tfvars", "pin = \"hunter2\"\n")]);
    for run in ["plan", "plan --json", "plan -var pin=[hunter2"].map(|words| folder.run(words)) {
        assert_eq!(run.status, Some(1));
        assert!(!(run.stdout + &run.stderr).contains("hunter2"));
    }
}

#[test]
fn a_placeholder_is_labelled_in_text_and_json() {
    let main = "data \"aws_vpc\" \"main\" {}\nresource \"terraform_data\" \"a\" {\n  input = data.aws_vpc.main.id\n}\n";
    let folder = Folder::with(&[("main.tf", main)]);
    folder
        .run("plan")
        .prints("rest on a placeholder or on your .tfmock.hcl file.\n  terraform_data.a\n");
    let plan = folder.run("plan --json").json();
    assert_eq!(plan["resource_changes"][0]["change"]["after_assumed"]["input"], true);
    assert_eq!(plan["resource_changes"][0]["basis"]["kind"], "language");
    assert_eq!(plan["data_reads"][0]["basis"]["kind"], "assumed");
}

#[test]
fn what_is_not_simulated_is_not_called_known_after_apply() {
    let main = "module \"m\" {\n  source = \"example/net/aws\"\n}\noutput \"name\" {\n  value = module.m.name\n}\n";
    let folder = Folder::with(&[("main.tf", main)]);
    folder.run("plan").prints("  + name = (not simulated)\n");
    assert_eq!(
        folder.run("plan --json").json()["output_changes"]["name"]["after_not_simulated"],
        true
    );
}

#[test]
fn an_unknown_provider_decides_between_update_and_replacement() {
    let main =
        "variable \"n\" {}\nresource \"vmworkstation_vm\" \"a\" {\n  processors = var.n\n}\n";
    let folder = Folder::with(&[("main.tf", main)]);
    folder.run("apply -var n=1").prints("1 added");
    folder
        .run("plan -var n=2")
        .prints("# (update or replace: the provider decides)")
        .prints("\"1\" -> \"2\"");
}

#[test]
fn a_pipe_gets_no_colour_and_may_close_early() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    assert!(!folder.run("plan").stdout.contains('\x1b'));
    folder.write("many.tf", "resource \"terraform_data\" \"many\" {\n  count = 1000\n}\n");
    let mut child = folder.command("plan -detailed-exitcode").spawn().unwrap();
    drop(child.stdout.take());
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, run.stderr.as_str()), (Some(2), ""));
}
