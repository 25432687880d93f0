use crate::{Folder, NAMES};

const STATE: &str = "planground.tfstate";

/// A state that Terraform wrote, with six objects that [`NAMES`] does not declare.
fn real_state() -> String {
    let recorded = include_str!("../../../../core/tests/states/built-in.json");
    let recorded: serde_json::Value = serde_json::from_str(recorded).expect("JSON");
    recorded["terraform"]["state"].to_string()
}

#[test]
fn only_apply_writes_and_the_next_plan_starts_from_there() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("plan").prints("3 to add");
    assert_eq!(folder.names(), ["main.tf"]);
    folder.run("apply").prints("The simulated state is in planground.tfstate.");
    assert_eq!(folder.names(), ["main.tf", STATE]);
    folder
        .run(r#"plan -var names=["alpha","gamma"]"#)
        .prints("Plan: 1 to add, 0 to change, 2 to destroy.");
    folder.run("apply -destroy").prints("3 destroyed");
    folder.run("plan -destroy").prints("nothing to destroy");
}

#[test]
fn a_plan_with_errors_leaves_the_state_alone() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    folder.run("apply").prints("3 added");
    let before = folder.read(STATE);
    folder.write("main.tf", "resource {");
    folder.run("apply").fails_with("main.tf line 1");
    assert_eq!(folder.read(STATE), before);
}

#[test]
fn a_file_that_planground_did_not_write_is_never_replaced() {
    for text in [real_state(), "notes".to_owned(), String::new()] {
        let folder = Folder::with(&[("main.tf", NAMES), (STATE, &text)]);
        folder.run("apply").fails_with("not a state file that Planground wrote");
        assert_eq!(folder.read(STATE), text);
    }
}

#[test]
fn a_real_state_is_read_only_when_named_and_never_written() {
    let folder = Folder::with(&[("main.tf", NAMES), ("terraform.tfstate", &real_state())]);
    assert!(folder.run("plan").prints("3 to add").stderr.contains("name it with --state"));
    folder.run("plan --state terraform.tfstate").prints("0 to add, 0 to change, 6 to destroy");
    folder.run("apply --state terraform.tfstate").prints("Nothing was saved");
    assert_eq!(folder.names(), ["main.tf", "terraform.tfstate"]);
    assert_eq!(folder.read("terraform.tfstate"), real_state());
}

#[test]
fn an_unusable_state_is_refused_by_name() {
    let folder = Folder::with(&[("main.tf", NAMES), ("old.tfstate", r#"{"version": 3}"#)]);
    folder.run("plan --state old.tfstate").fails_with("old.tfstate cannot be used");
    folder.run("plan --state none.tfstate").fails_with("none.tfstate cannot be read");
}

#[cfg(unix)]
#[test]
fn applies_at_once_take_turns() {
    let folder = Folder::with(&[("main.tf", NAMES)]);
    let children: Vec<_> = (0..4).map(|_| folder.command("apply").spawn().unwrap()).collect();
    let runs =
        children.into_iter().map(|child| crate::Run::from(child.wait_with_output().unwrap()));
    assert_eq!(runs.filter(|run| run.prints(" added").stdout.contains("3 added")).count(), 1);
}

#[test]
fn a_state_may_be_empty_or_saved_by_powershell() {
    let folder = Folder::with(&[("main.tf", NAMES), ("empty.tfstate", "")]);
    assert!(folder.run("plan --state=empty.tfstate").stdout.contains("3 to add"));

    folder.run("apply");
    let text = format!("\u{feff}{}", folder.read("planground.tfstate"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path("saved.tfstate"), bytes).unwrap();
    assert!(folder.run("plan --state=saved.tfstate").stdout.contains("No changes."));
}

#[test]
fn only_terraforms_json_says_that_the_flag_is_deprecated() {
    let folder = Folder::with(&[("main.tf", NAMES), ("real.json", &real_state())]);
    let warnings =
        |flags| folder.run(&format!("plan --json {flags}")).json()["diagnostics"].clone();
    assert_eq!(warnings("--state=real.json")[0]["summary"], "Deprecated flag: -state");
    assert_eq!(warnings("--state=real.json --dialect=opentofu"), serde_json::json!([]));
}
