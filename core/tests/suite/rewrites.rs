//! Each case in `cases/rewrites` and `cases/cures` ends with the files that `fix` writes, planned by the real tools.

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
    for path in [in_folder("rewrites"), in_folder("cures")].concat() {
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
fn an_object_that_would_still_be_replaced_stops_the_rewrite() {
    let text = counted(r#"["a", "b", "c"]"#, "length(local.list)")
        .replace("  input", "  triggers_replace = length(local.list)\n  input");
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

const ZONES: &str = r#"
locals {
  zones = ["a", "b", "c"]
}
resource "terraform_data" "subnet" {
  count            = length(local.zones)
  triggers_replace = [local.zones[count.index], cidrsubnet("10.0.0.0/16", 8, count.index)]
}
"#;

fn applied(text: &str) -> Rc<State> {
    Rc::new(plan_text(text, &Rc::default()).apply().state)
}

fn totals(outcome: &Outcome) -> [usize; 3] {
    assert!(!outcome.has_errors(), "{:?}", outcome.diagnostics);
    let summary = outcome.plan.summary();
    [summary.add, summary.change, summary.destroy]
}

#[test]
fn after_a_rewrite_any_element_leaves_alone() {
    let repair = fix(ZONES, "terraform_data.subnet", None);
    let codes: Vec<_> = repair.remarks[0].notes.iter().map(|note| &note.code).collect();
    assert_eq!(codes, ["rewrite-numbers-frozen", "rewrite-removal-safe"]);
    let text = &repair.files["main.tf"];
    let state = Rc::new(plan_text(text, &applied(ZONES)).apply().state);
    for element in [r#""a", "#, r#""b", "#, r#", "c""#] {
        assert_eq!(
            totals(&plan_text(&text.replacen(element, "", 1), &state)),
            [0, 0, 1],
            "{element}"
        );
    }
}

#[test]
fn an_inserted_element_gets_a_number_that_no_object_has() {
    let edited = ZONES.replace(r#"["a", "b", "c"]"#, r#"["new", "x", "a", "b", "c"]"#);
    let repair = repair(&plan_text(&edited, &applied(ZONES)), &Request::default());
    let text = &repair.files["main.tf"];
    assert!(text.contains("\"new\" = 3\n") && text.contains("\"a\"   = 0\n"), "{text}");
    assert_eq!(totals(&plan_text(text, &applied(ZONES))), [2, 0, 0]);
}

#[test]
fn a_shift_that_remains_is_said() {
    for (other, code) in [
        ("triggers_replace = terraform_data.subnet[0].id", Some("rewrite-shift-replaces")),
        ("input = element(terraform_data.subnet[*].id, 1)", Some("rewrite-shift-updates")),
        (
            "for_each = { for i, it in terraform_data.subnet : i => it.id }\ntriggers_replace = each.value",
            Some("rewrite-shift-replaces"),
        ),
        ("input = terraform_data.subnet[2].id", Some("rewrite-removal-fails")),
        // It changes whichever element goes, and rightly.
        ("input = terraform_data.subnet[*].id", None),
    ] {
        let text = format!("{ZONES}resource \"terraform_data\" \"other\" {{\n{other}\n}}\n");
        let remarks = &fix(&text, "terraform_data.subnet", None).remarks[0];
        assert_eq!(remarks.remaining_shift.as_ref().map(|it| &*it.code), code, "{other}");
    }
}

#[test]
fn numbers_that_differ_between_instances_of_a_module_are_said_to_shift() {
    let child =
        ZONES.replace("locals {\n  zones = [\"a\", \"b\", \"c\"]\n}", "variable \"zones\" {}");
    let root = "module \"net\" {\n  source = \"./net\"\n  for_each = { one = [\"a\", \"b\"], two = [\"b\", \"a\"] }\n  zones = each.value\n}\n";
    let files = Rc::new(MemoryFiles::new([
        ("main.tf", root),
        ("net/main.tf", &*child.replace("local.", "var.")),
    ]));
    let state = Rc::new(plan(files.clone(), &Rc::default()).apply().state);
    let repair = repair(&plan(files, &state), &Request::default());
    assert!(repair.files["net/main.tf"].contains("index(var.zones, each.key)"));
    assert_eq!(repair.remarks[0].remaining_shift.as_ref().unwrap().code, "rewrite-shift-replaces");
}

#[test]
fn one_block_that_fails_does_not_stop_the_others_and_one_without_instances_is_passed_over() {
    let block = |name: &str, list: &str, trigger: &str| {
        format!(
            "locals {{\n  {name} = {list}\n}}\nresource \"terraform_data\" \"{name}\" {{\n  \
             count = length(local.{name})\n  triggers_replace = [local.{name}[count.index], {trigger}]\n}}\n"
        )
    };
    let text = |trigger| {
        let names = ["a", "b", "c", "d", "e"];
        let blocks =
            names.map(|it| block(it, r#"["x", "y"]"#, if it == "d" { trigger } else { "0" }));
        blocks.concat() + &block("empty", "[]", "0")
    };
    let repair = repair(&plan_text(&text("1"), &applied(&text("0"))), &Request::default());
    let declined: Vec<_> = repair.declined.iter().map(|(block, _)| block.to_string()).collect();
    assert_eq!((repair.made.len(), declined), (4, vec!["terraform_data.d".to_owned()]));
}

#[test]
fn ids_of_a_counted_block_are_keyed_by_index_and_other_unknown_keys_get_a_reason() {
    let text = |for_each: &str| {
        format!(
            "resource \"terraform_data\" \"web\" {{\n  count = 2\n}}\n\
             resource \"terraform_data\" \"probe\" {{\n  for_each = {for_each}\n}}\n"
        )
    };
    let fixed = |for_each| repair(&plan_text(&text(for_each), &Rc::default()), &Request::default());
    assert_eq!(
        fixed("toset(terraform_data.web[*].id)").files["main.tf"],
        text("{ for key, item in terraform_data.web : key => item.id }")
    );
    let declined = fixed("toset(split(\"-\", terraform_data.web[0].id))").declined;
    assert_eq!(declined[0].1.explain().code, "rewrite-no-known-keys");
}
