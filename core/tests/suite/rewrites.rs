//! Each case in `cases/rewrites` ends with the files that `fix` writes, planned by the real tools.

use std::rc::Rc;

use planground_core::analysis::fixes::{Repair, Request, repair};
use planground_core::analysis::rewrite::Declined;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::source::{Files, MemoryFiles};
use planground_core::state::State;
use planground_core::value::Json;

use crate::cases::{casefile, in_folder};

fn plan(files: Rc<dyn Files>, state: &Rc<State>) -> Outcome {
    engine::plan(files, state, &Shards::bundled(), &Options::default()).unwrap()
}

fn plan_text(text: &str, state: &Rc<State>) -> Outcome {
    plan(Rc::new(MemoryFiles::new([("main.tf", text)])), state)
}

fn fix(text: &str, address: &str, key: Option<&str>) -> Repair {
    let outcome = plan_text(text, &Rc::new(plan_text(text, &Rc::default()).apply().state));
    let address = engine::parse_address(outcome.sources(), address).unwrap();
    repair(&outcome, &Request { address: Some(&address), key })
}

#[test]
fn the_recorded_files_are_what_fix_writes() {
    for path in in_folder("rewrites") {
        let steps = casefile::steps(&std::fs::read_to_string(&path).unwrap());
        let [.., before, after] = &steps[..] else { panic!("{path:?} has one step") };
        let state = Rc::new(plan(steps[0].project(), &Rc::default()).apply().state);
        let mut files = before.files.clone();
        files.extend(repair(&plan(before.project(), &state), &Request::default()).files);
        assert_ne!(files, before.files, "{path:?}");
        assert_eq!(files, after.files, "{path:?}");
    }
}

#[test]
fn real_terraform_only_moves_objects_but_for_the_edited_element() {
    for path in in_folder("rewrites") {
        let case = std::fs::read_to_string(&path).unwrap();
        let answers =
            Json::parse(&std::fs::read_to_string(path.with_extension("json")).unwrap()).unwrap();
        let last = answers.get("terraform").and_then(Json::as_array).unwrap().last().unwrap();
        let actions = |kind| {
            let changes = last.get(kind).and_then(Json::as_object).unwrap().iter();
            let actions = changes.map(|(_, change)| change.get("actions").unwrap().to_string());
            actions.filter(|actions| actions != r#"["no-op"]"#).collect::<Vec<_>>()
        };
        let name = path.file_stem().unwrap().to_str().unwrap();
        let expected = match name {
            "after-insertion" => vec![r#"["create"]"#],
            _ if name.starts_with("after-removal") => {
                let first_version = case.split("== apply ==").next().unwrap();
                vec![r#"["delete"]"#; first_version.matches("= length(").count()]
            }
            _ => Vec::new(),
        };
        assert_eq!(actions("resources"), expected, "{name}");
        assert_eq!(actions("outputs"), [""; 0], "{name}");
    }
}

fn counted(list: &str, count: &str) -> String {
    format!(
        "resource \"terraform_data\" \"source\" {{}}\nlocals {{\n  list = {list}\n}}\n\
         resource \"terraform_data\" \"web\" {{\n  count = {count}\n  input = local.list[count.index]\n}}\n"
    )
}

#[test]
fn a_rewrite_that_cannot_be_safe_is_declined_with_its_reason() {
    let length = "length(local.list)";
    for (list, count, code) in [
        (r#"["a"]"#, "true ? 1 : 0", "rewrite-is-a-switch"),
        (r#"["a", "b"]"#, "2", "rewrite-not-a-length"),
        (r#"["a", "b"]"#, "length(local.list) - 1", "rewrite-not-a-length"),
        (r#"["a", "b", "a"]"#, length, "rewrite-keys-collide"),
        (r#"["a", sensitive("b")]"#, length, "rewrite-keys-secret"),
        ("[terraform_data.source.id]", length, "rewrite-keys-unknown"),
        ("[{ size = 1 }, { size = 1 }]", length, "rewrite-no-attribute"),
        ("[]", length, "rewrite-list-empty"),
        ("[local.missing]", length, "rewrite-errors-first"),
    ] {
        let repair = fix(&counted(list, count), "terraform_data.web", None);
        assert!(repair.files.is_empty(), "{list}");
        assert_eq!(repair.declined[0].1.explain().code, code, "{list}");
    }
}

#[test]
fn several_possible_keys_are_a_question() {
    let text = counted(
        r#"[{ name = "a", zone = "x" }, { name = "b", zone = "y" }]"#,
        "length(local.list)",
    );
    let asked = fix(&text, "terraform_data.web", None);
    assert_eq!(asked.declined[0].1, Declined::ChooseKey(vec!["name".into(), "zone".into()]));
    let answered = fix(&text, "terraform_data.web", Some("zone"));
    assert_eq!(answered.made[0].moves[1].to.to_string(), r#"terraform_data.web["y"]"#);
}

#[test]
fn an_object_that_its_position_would_still_replace_stops_the_rewrite() {
    let text = counted(r#"["a", "b", "c"]"#, "length(local.list)")
        .replace("  input", "  triggers_replace = count.index\n  input");
    let state = Rc::new(plan_text(&text, &Rc::default()).apply().state);
    let repair = repair(&plan_text(&text.replace(r#""a", "#, ""), &state), &Request::default());
    assert_eq!(repair.declined[0].1.explain().code, "rewrite-would-destroy");
}

#[test]
fn line_endings_stay_and_commands_are_quoted() {
    let text = counted(r#"["it's"]"#, "length(local.list)").replace('\n', "\r\n");
    let repair = fix(&text, "terraform_data.web", None);
    assert!(!repair.files["main.tf"].replace("\r\n", "").contains('\n'));
    let command = repair.made[0].moves[0].command(Dialect::OpenTofu);
    let words = ["tofu", "state", "mv", "terraform_data.web[0]", r#"terraform_data.web["it's"]"#];
    assert_eq!(shlex::split(&command).unwrap(), words);
}

#[test]
fn a_removal_that_the_stored_values_do_not_place_stops_the_rewrite() {
    let text = counted(r#"["aa", "b", "cc"]"#, "length(local.list)")
        .replace("= local.list[count.index]", "= length(local.list[count.index])");
    let state = Rc::new(plan_text(&text, &Rc::default()).apply().state);
    let repair = repair(&plan_text(&text.replace(r#""b", "#, ""), &state), &Request::default());
    assert_eq!(repair.declined[0].1.explain().code, "rewrite-elements-untold");
}
