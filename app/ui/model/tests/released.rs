//! What users stored with a release opens whole. Each folder of samples was written by that
//! commit's page, from one project, and is never edited.

mod memory;

use memory::Memory;
use planground_model::drafts::Drafts;
use planground_model::{link, project_file};
use planground_protocol::{Dialect, Project};

/// Two imported files and two typed values, applied once, and then `"b"` removed.
fn assert_whole(project: &Project) {
    assert_eq!((project.dialect, project.imported), (Dialect::OpenTofu, true));
    assert_eq!((project.seed, project.clock), (3_984_247_785, 1_798_545_102));
    let [applied] = &project.applied[..] else { panic!("one step was applied") };
    for (step, names) in [(applied, r#"["a", "b", "c"]"#), (&project.current, r#"["a", "c"]"#)] {
        let [main, notes] = &step.files[..] else { panic!("each step has two files") };
        assert_eq!([&*main.path, &*notes.path], ["main.tf", "notes.tf"]);
        assert!(main.text.starts_with("# Серверы\n") && main.text.contains(names));
        assert!(notes.text.lines().count() == 40 && notes.text.ends_with("\r\n"));
        assert_eq!([&step.variables["pin"], &step.variables["zone"]], ["1234", "north"]);
    }
}

#[test]
fn a_link_opens() {
    assert_whole(&link::read(include_str!("06683dd/link.txt").trim()).unwrap().unwrap());
}

#[test]
fn a_project_file_opens() {
    let file = include_bytes!("06683dd/project.planground.json");
    assert_whole(&project_file::read(file).unwrap().unwrap());
}

#[test]
fn a_draft_opens() {
    let items = serde_json::from_str(include_str!("06683dd/storage.json")).unwrap();
    let drafts = Drafts(Memory { items, ..Memory::default() });
    assert_whole(&drafts.open(&drafts.main_id().unwrap()).unwrap().0);
    assert!(drafts.list().iter().any(|draft| draft.title == "terraform_data.web"));
}
