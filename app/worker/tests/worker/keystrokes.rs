//! What a worker keeps between keystrokes saves work, and never shows in an answer.

use planground_protocol::{Dialect, File, Outcome};

use crate::Page;

const CALL: &str = "module \"a\" {\n  source = \"./a\"\n}\n";

fn set(page: &mut Page, path: &str, text: Option<&str>) {
    let files = &mut page.project.current.files;
    files.retain(|file| file.path != path);
    files.extend(text.map(|text| File { path: path.into(), text: text.into() }));
}

#[track_caller]
fn plans_as_a_new_worker(page: &mut Page) -> Outcome {
    let report = page.plan();
    assert_eq!(report, Page { project: page.project.clone(), ..Page::default() }.plan());
    report.outcome
}

#[test]
fn every_edit_gives_what_a_new_worker_would() {
    let counted = |count| format!("resource \"terraform_data\" \"it\" {{\n  count = {count}\n}}\n");
    let provisioned = "resource \"terraform_data\" \"p\" {\n  provisioner \"local-exec\" {\n    \
                       command = \"true\"\n    quiet = file(\"quiet.txt\")\n  }\n}\n";
    let mut page = Page::with(CALL);
    set(&mut page, "a/main.tf", Some(&counted(2)));
    page.apply();
    for (path, text, outcome) in [
        ("main.tf", Some(&*format!("\n{CALL}")), Outcome::Planned),
        ("a/main.tf", Some(&counted(3)), Outcome::Planned),
        // A file that is read first gives all others a new id.
        ("0.tf", Some("locals {}"), Outcome::Planned),
        ("a/override.tf", Some(&counted(1)), Outcome::Planned),
        ("a/override.tf", None, Outcome::Planned),
        ("a/more.tf", Some("locals {"), Outcome::Unparsed),
        ("0.tf", Some("locals { }"), Outcome::Unparsed),
        ("a/more.tf", Some("terraform {\n  backend \"local\" {}\n}\n"), Outcome::Planned),
        ("0.tf", None, Outcome::Planned),
        ("quiet.txt", Some("true"), Outcome::Planned),
        ("a/more.tf", Some(provisioned), Outcome::Planned),
        ("quiet.txt", Some("perhaps"), Outcome::Partial),
    ] {
        set(&mut page, path, text);
        for _ in 0..2 {
            assert_eq!(plans_as_a_new_worker(&mut page), outcome, "{path}: {text:?}");
        }
    }
}

#[test]
fn a_module_is_read_again_for_the_other_tool() {
    let mut page = Page::with(CALL);
    let only_tofu =
        "resource \"terraform_data\" \"it\" {\n  lifecycle {\n    enabled = true\n  }\n}\n";
    set(&mut page, "a/main.tf", Some(only_tofu));
    page.project.dialect = Dialect::OpenTofu;
    assert_eq!(plans_as_a_new_worker(&mut page), Outcome::Planned);
    page.project.dialect = Dialect::Terraform;
    assert_eq!(plans_as_a_new_worker(&mut page), Outcome::Partial);
}

#[test]
fn an_unchanged_module_is_not_read_again() {
    let module: String = (0..200)
        .map(|number| format!("variable \"v{number}\" {{\n  type = map(object({{ a = optional(string, \"a\") }}))\n  default = {{}}\n}}\n"))
        .collect();
    let mut page = Page::with(CALL);
    set(&mut page, "a/main.tf", Some(&module));
    page.plan();
    let mut after_editing = |path, text: &str| {
        set(&mut page, path, Some(&format!("\n{text}")));
        allocation_counter::measure(|| drop(page.plan())).count_total
    };
    let (call, called) = (after_editing("main.tf", CALL), after_editing("a/main.tf", &module));
    assert!(3 * call < called, "{call} allocations, and {called} when the module is read");
}
