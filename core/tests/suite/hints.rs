//! Hints, the risk map and the iteration inspector.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_core::analysis::hints::Remedy;
use planground_core::analysis::inspect::{Table, loops};
use planground_core::analysis::risk::RiskMap;
use planground_core::analysis::{Analyzer, EditedFiles};
use planground_core::engine::{self, Options, Outcome};
use planground_core::provider::Shards;
use planground_core::render::value::console;
use planground_core::source::{Files, MemoryFiles};

use crate::cases::{casefile, in_folder};

fn plan_files(files: Rc<dyn Files>) -> Outcome {
    engine::plan(files, &Rc::default(), &Shards::bundled(), &Options::default()).unwrap()
}

fn plan(text: &str) -> Outcome {
    plan_files(Rc::new(MemoryFiles::new([("main.tf", text)])))
}

fn resource(body: &str) -> String {
    format!("resource \"terraform_data\" \"it\" {{\n{body}\n}}\n")
}

fn ingress(for_each: &str, from: &str, to: &str) -> String {
    format!(
        "locals {{\n  rule = {{ from_port = 80, to_port = 81 }}\n}}\n\
         resource \"aws_security_group\" \"it\" {{\n  dynamic \"ingress\" {{\n    for_each = {for_each}\n    \
         content {{\n      protocol = \"tcp\"\n      from_port = {from}\n      to_port = {to}\n    }}\n  }}\n}}\n"
    )
}

#[test]
fn each_mistake_gets_its_hint_and_its_fix_gives_what_was_meant() {
    let right_block = ingress("[local.rule]", "ingress.value.from_port", "ingress.value.to_port");
    let keyed =
        |input: &str| resource(&format!("for_each = {{ a = {{ size = 1 }} }}\ninput = {input}"));
    let splat =
        |source: &str| keyed("1") + &format!("output \"ids\" {{\n  value = {source}[*].id\n}}\n");
    for (wrong, code, right) in [
        (
            right_block.replace("[local.rule]", "local.rule"),
            "hint-dynamic-over-object",
            right_block.clone(),
        ),
        (
            ingress("local.rule", "ingress.value", "ingress.value"),
            "hint-dynamic-false-fix",
            right_block.clone(),
        ),
        (
            right_block.replace("value.from", "from"),
            "hint-iterator-without-value",
            right_block.clone(),
        ),
        (keyed("each.size"), "hint-iterator-without-value", keyed("each.value.size")),
        (keyed("\"each.key\""), "hint-quoted-reference", keyed("each.key")),
        (keyed("\"web-each.key\""), "hint-quoted-reference", keyed("\"web-${each.key}\"")),
        (
            resource("count = 1\ninput = \"count.index\""),
            "hint-quoted-reference",
            resource("count = 1\ninput = count.index"),
        ),
        (
            resource("for_each = [\"a\"]"),
            "hint-list-as-for-each",
            resource("for_each = toset([\"a\"])"),
        ),
        (
            resource("for_each = [{ name = \"a\" }]"),
            "hint-objects-as-for-each",
            resource("for_each = { for item in [{ name = \"a\" }] : item.name => item }"),
        ),
        (splat("terraform_data.it"), "hint-splat-on-keys", splat("values(terraform_data.it)")),
    ] {
        let outcome = plan(&wrong);
        let [hint] = &Analyzer::new(&outcome).hints()[..] else {
            panic!("not one hint for {wrong}")
        };
        assert_eq!(hint.text.code, code, "{wrong}");
        let Remedy::Edits(edits) = &hint.remedy else { panic!("no fix for {wrong}") };
        let fixed = EditedFiles::new(&outcome.evaluation.project.sources, edits).unwrap();
        assert_eq!(fixed.texts["main.tf"], right);
        let outcome = plan(&right);
        assert!(!outcome.has_errors() && Analyzer::new(&outcome).hints().is_empty(), "{right}");
    }
}

#[test]
fn a_secret_duplicate_is_not_named() {
    let codes = |list: &str| {
        let outcome = plan(&resource(&format!("for_each = toset({list})")));
        Analyzer::new(&outcome).hints().into_iter().map(|hint| hint.text.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(r#"["a", "b", "a"]"#), ["hint-duplicates-dropped"]);
    assert_eq!(codes(r#"[sensitive("a"), "a"]"#), [""; 0]);
}

#[test]
fn among_the_recorded_cases_only_those_about_a_mistake_get_a_hint() {
    let mut hinted = BTreeSet::new();
    for folder in ["seeds", "expansion", "config", "change", "providers", "reports", "syntax"] {
        for path in in_folder(folder) {
            for step in casefile::steps(&std::fs::read_to_string(&path).unwrap()) {
                let outcome = plan_files(step.project());
                let mut hints = Analyzer::new(&outcome).hints();
                hints.retain(|hint| hint.remedy != Remedy::ToForEach);
                if !hints.is_empty() && !outcome.has_errors() {
                    hinted.insert(path.file_stem().unwrap().display().to_string());
                }
            }
        }
    }
    let mistakes = [
        "duplicates-in-list",
        "dynamic-over-object",
        "instances-from-image",
        "keys-are-normalised",
    ];
    assert_eq!(Vec::from_iter(hinted), mistakes);
}

#[test]
fn the_earlier_an_element_stands_the_more_its_removal_replaces() {
    let outcome = plan(&format!(
        "locals {{\n  names = [\"a\", \"b\", \"c\"]\n  safe = [\"x\", \"y\"]\n}}\n{}{}",
        resource("count = length(local.names)\ntriggers_replace = local.names[count.index]"),
        resource("for_each = toset(local.safe)").replace("\"it\"", "\"keyed\""),
    ));
    let map = RiskMap::new(&outcome).unwrap();
    let [list] = &map.lists[..] else { panic!("only the counted list is at risk") };
    let risks: Vec<_> = list.elements.iter().map(|it| map.risk(&outcome, it).unwrap()).collect();
    assert_eq!(risks.iter().map(|risk| risk.replaced.len()).collect::<Vec<_>>(), [2, 1, 0]);
    assert!(risks.iter().all(|risk| risk.destroyed[0].to_string() == "terraform_data.it[2]"));
}

fn tables(text: &str, position: usize) -> Vec<Table> {
    let outcome = plan(text);
    Analyzer::new(&outcome).inspect(loops(&outcome.sources().find("main.tf").unwrap())[position])
}

fn rows(table: &Table) -> Vec<String> {
    let cells = table.rows.iter().map(|row| {
        let optional = [&row.verdict, &row.result_key, &row.result].into_iter().flatten();
        [&row.key, &row.value]
            .into_iter()
            .chain(optional)
            .map(console)
            .collect::<Vec<_>>()
            .join(" ")
    });
    cells.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_for_shows_each_round_in_each_instance() {
    let text = resource(
        "for_each = { a = [1, 2] }\ninput = { for n in each.value : \"k${n}\" => n * 10 if n > 1 }",
    );
    let [table] = &tables(&text, 0)[..] else { panic!("one instance") };
    assert_eq!(table.context, [r#"terraform_data.it["a"]"#]);
    assert_eq!(rows(table), ["0 1 false", r#"1 2 true "k2" 20"#]);
}

#[test]
fn an_inner_loop_has_a_table_for_each_outer_round() {
    let found =
        tables("locals {\n  x = [for k, v in { p = [1], q = [2] } : [for n in v : n + 1]]\n}\n", 1);
    assert_eq!(
        found.iter().map(|it| it.context.concat()).collect::<Vec<_>>(),
        [r#""p""#, r#""q""#]
    );
    assert_eq!(rows(&found[1]), ["0 2 3"]);
}

#[test]
fn a_dynamic_block_over_an_object_shows_a_round_for_each_attribute() {
    let found = tables(&ingress("local.rule", "ingress.value", "ingress.value"), 0);
    assert_eq!(
        rows(&found[0])[1],
        r#""to_port" 81 { "from_port" = 81 "protocol" = "tcp" "to_port" = 81 }"#
    );
}

#[test]
fn rounds_over_a_secret_show_nothing_of_it() {
    let found = tables("locals {\n  x = [for k, v in sensitive({ pin = 7 }) : 1 if v > 5]\n}\n", 0);
    assert_eq!(rows(&found[0]), [["(sensitive value)"; 4].join(" ")]);
}
