//! What the recorded cases cannot show: the table's rows, colours and limits.

use std::rc::Rc;

use planground_core::dialect::Dialect;
use planground_core::diff::{Diff, Edit, Row, Shown};
use planground_core::engine::{self, Options};
use planground_core::plan::Plan;
use planground_core::provider::Shards;
use planground_core::render::{self, Content, Style};
use planground_core::source::MemoryFiles;
use planground_core::state::State;
use planground_messages::Catalog;

/// The plan of a `terraform_data` whose arguments go from one text to another.
fn edit(before: &str, after: &str) -> Plan {
    let plan = |arguments: &str, state: State| {
        let text = format!("resource \"terraform_data\" \"a\" {{\n{arguments}\n}}\n");
        let files = Rc::new(MemoryFiles::new([("main.tf", text)]));
        let outcome = engine::plan(files, &state.into(), &Shards::bundled(), &Options::default());
        let outcome = outcome.expect("bundled provider data");
        assert_eq!(outcome.diagnostics, []);
        outcome
    };
    plan(after, plan(before, State::default()).apply().state).plan
}

fn text(text: &str) -> Option<Shown> {
    Some(Shown::Text(text.to_owned()))
}

#[test]
fn rows_number_elements_and_mark_what_the_printed_plan_does_not() {
    let plan = edit(r#"triggers_replace = ["a", "b", ""]"#, r#"triggers_replace = ["b", "", 1]"#);
    let rows = Diff::of_resource(&plan.changes[0], None).outline();
    let row = |depth, name: &str, edit, before, after| Row {
        depth,
        name: name.to_owned(),
        edit,
        before,
        after,
        forces_replacement: depth == 0,
    };
    assert_eq!(rows[0].after, Some(Shown::KnownAfterApply));
    let expected = [
        row(0, "triggers_replace", Edit::Changed, None, None),
        row(1, "[0]", Edit::Removed, text("\"a\""), None),
        row(1, "[0]", Edit::Same, None, text("\"b\"")),
        row(1, "[1]", Edit::Same, None, text("\"\"")),
        row(1, "[2]", Edit::Added, None, text("1")),
    ];
    assert_eq!(rows[1..], expected);
}

#[test]
fn a_value_that_is_sensitive_on_either_side_never_enters_the_diff() {
    let plain = r#"triggers_replace = { key = ["hunter2"] }"#;
    let secret = r#"triggers_replace = { key = sensitive(["hunter2", "x"]) }"#;
    for plan in [edit(plain, secret), edit(secret, plain)] {
        for dialect in [None, Some(Dialect::Terraform), Some(Dialect::OpenTofu)] {
            let diff = Diff::of_resource(&plan.changes[0], dialect);
            assert_eq!(diff.outline()[2].after, Some(Shown::Sensitive));
            assert!(!format!("{diff:?}").contains("hunter2"));
        }
    }
}

#[test]
fn a_terminal_gets_our_colours_and_none_of_the_users_escapes() {
    let plan = edit("", r#"input = "one\n\u001b[2Jtwo""#);
    let coloured = render::plan(&plan, Dialect::Terraform).to_ansi(&Catalog::english());
    assert!(coloured.contains("\x1b[32m+\x1b[0m input  = <<-EOT"), "{coloured}");
    assert!(coloured.contains("\\u{1b}[2Jtwo"), "{coloured}");
}

#[test]
fn lines_hold_the_same_text_in_styled_pieces() {
    let (document, catalog) =
        (render::plan(&edit("", "input = 1"), Dialect::Terraform), Catalog::english());
    let mut joined = String::new();
    for line in document.lines() {
        joined.extend(line.iter().map(|piece| match piece.content {
            Content::Text(text) => text.to_owned(),
            Content::Prose(message) => catalog.format(message),
        }));
        joined.push('\n');
    }
    assert_eq!(joined, document.to_plain(&catalog));
    let unknown = document.pieces().find(|piece| piece.style == Style::Unknown).unwrap();
    assert_eq!(unknown.content, Content::Text("(known after apply)"));
}

#[test]
fn a_huge_object_shows_its_action_without_its_values() {
    let plan = edit("", "input = [for row in range(1000) : format(\"%3000d\", row)]");
    let printed = render::plan(&plan, Dialect::Terraform).to_plain(&Catalog::english());
    assert!(printed.contains("  ~ resource \"terraform_data\" \"a\" (too large to print)\n"));
    assert!(printed.contains("1 to change"));
}

#[test]
fn json_nested_past_the_limit_prints_as_a_plain_string() {
    let plan = edit("", &format!("input = \"{}{}\"", "[".repeat(5000), "]".repeat(5000)));
    let printed = render::plan(&plan, Dialect::Terraform).to_plain(&Catalog::english());
    assert!(printed.contains("+ input  = \"[[[["));
}
