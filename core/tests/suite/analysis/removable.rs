use std::rc::Rc;

use planground_core::analysis::EditedFiles;
use planground_core::engine::{self, Options};
use planground_core::provider::Shards;
use planground_core::source::MemoryFiles;

use super::plan;

#[track_caller]
fn offered(repetition: &str, rest: &str, expected: &str) {
    let planned = plan(&format!("resource \"terraform_data\" \"x\" {{\n{repetition}\n}}\n{rest}"));
    let elements = planned.analyzer().feeding_literals().into_iter().flat_map(|it| it.elements);
    assert_eq!(elements.map(|it| it.name).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn elements_are_found_through_names_and_functions() {
    let locals = r#"locals {
  names = ["a", "b"]
  conf  = { zones = ["x"], other = ["no"], teams = { red = { users = ["u"], tags = ["no"] } } }
}"#;
    offered("count = length(local.names)", locals, r#""a" "b""#);
    offered("count = length(local.names) > 1 ? 1 : 0", locals, r#""a" "b""#);
    offered("count = local.conf != null ? 1 : 0", locals, "");
    offered("count = 2\ninput = local.names[count.index]", locals, "");
    offered("for_each = toset(concat(local.conf.zones, [1]))", locals, r#"1 "x""#);
    offered(
        r#"for_each = { for n in local.names : n => ["no"] if n != "a" }"#,
        locals,
        r#""a" "b""#,
    );
    offered(
        "for_each = toset(flatten([for t in local.conf.teams : t.users]))",
        locals,
        r#""red" "u""#,
    );
    offered(r#"for_each = toset(lookup(local.conf, "zones", []))"#, locals, r#""x""#);
    offered(r#"count = length([{ size = "s", name = "n" }, { size = 1 }])"#, "", r#""n" [1]"#);
}

#[test]
fn only_the_value_in_force_is_offered() {
    let variable = r#"variable "v" { default = ["default"] }"#;
    offered("count = length(var.v)", variable, r#""default""#);
    offered(
        "count = length(var.v)",
        &format!("{variable}\n-- terraform.tfvars --\nv = [\"given\"]"),
        r#""given""#,
    );
}

#[test]
fn elements_are_found_across_modules() {
    let planned = plan(
        r#"module "m" {
  source   = "./m"
  for_each = { eu = { names = ["a"], tags = ["no"] } }
  names    = each.value.names
}
resource "terraform_data" "y" { count = length(module.m["eu"].all) }
-- m/main.tf --
variable "names" {}
resource "terraform_data" "x" { count = length(var.names) }
output "all" { value = terraform_data.x[*].id }"#,
    );
    let analyzer = planned.analyzer();
    let found = analyzer.feeding_literals().into_iter().map(|literal| {
        let feeds =
            literal.feeds.iter().map(|node| analyzer.graph()[*node].name(analyzer.config()));
        format!("{}: {}", literal.elements[0].name, feeds.collect::<Vec<_>>().join(" "))
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [r#""eu": module.m"#, r#""a": terraform_data.y module.m.terraform_data.x"#]
    );
}

#[test]
fn secrets_and_cycles_offer_nothing() {
    offered(
        "count = length(var.v)",
        "variable \"v\" {\ndefault = [\"s\"]\nsensitive = true\n}",
        "",
    );
    offered(r#"count = length(sensitive(["s"]))"#, "", "");
    offered(r#"count = length([sensitive("s")])"#, "", "[0]");
    offered("count = length(local.a)", "locals {\na = local.b.x\nb = local.a[0]\n}", "");
}

/// What is left of a literal after removing each of its elements in turn.
fn without_each(name: &str, before: &str, literal: &str, after: &str) -> Vec<String> {
    let block = "resource \"terraform_data\" \"x\" { count = length(local.l) }";
    let files =
        MemoryFiles::new([("block.tf", block), (name, &format!("{before}{literal}{after}"))]);
    let plan = |files| {
        engine::plan(files, &Rc::default(), &Shards::default(), &Options::default()).unwrap()
    };
    let outcome = plan(Rc::new(files));
    let analyzer = planground_core::analysis::Analyzer::new(&outcome);
    let elements = analyzer.feeding_literals().remove(0).elements;
    let remove = |element: &planground_core::analysis::Removable| {
        let edited =
            EditedFiles::new(analyzer.sources(), std::slice::from_ref(&element.edit)).unwrap();
        let text = edited.texts[name].clone();
        let outcome = plan(Rc::new(edited));
        assert_eq!(
            (outcome.has_errors(), outcome.plan.changes.len()),
            (false, elements.len() - 1),
            "{text}"
        );
        text[before.len()..text.len() - after.len()].to_owned()
    };
    elements.iter().map(remove).collect()
}

#[track_caller]
fn cuts(literal: &str, expected: &[&str]) {
    for line_break in ["\n", "\r\n"] {
        let convert = |text: &str| text.replace('\n', line_break);
        let left =
            without_each("l.tf", &convert("locals {\n l = "), &convert(literal), &convert("\n}\n"));
        assert_eq!(left, expected.iter().map(|text| convert(text)).collect::<Vec<_>>());
    }
}

#[test]
fn an_element_takes_its_comma_along() {
    cuts("[1, 2, 3]", &["[2, 3]", "[1, 3]", "[1, 2]"]);
    cuts("[1, 2,]", &["[2,]", "[1, ]"]);
    cuts("[ 1, ]", &["[]"]);
    cuts("{ a = 1, b = 2 }", &["{ b = 2 }", "{ a = 1 }"]);
    cuts("[1, 2,\n 3, 4]", &["[2,\n 3, 4]", "[1,\n 3, 4]", "[1, 2,\n 4]", "[1, 2,\n 3]"]);
    cuts("[ 1\n , 2\n , 3\n ]", &["[ 2\n , 3\n ]", "[ 1\n , 3\n ]", "[ 1\n , 2\n ]"]);
}

#[test]
fn an_element_on_its_own_line_takes_the_line_and_its_comment() {
    cuts(
        "[\n  # всё, as is\n  1, # one, first\n\t2 // two\n]",
        &["[\n  # всё, as is\n\t2 // two\n]", "[\n  # всё, as is\n  1, # one, first\n]"],
    );
    cuts("{\n a = {\n  x = 1\n }\n b = 2\n}", &["{\n b = 2\n}", "{\n a = {\n  x = 1\n }\n}"]);
    cuts("[1 /* a, b */, 2]", &["[2]", "[1 /* a, b */]"]);
    cuts("{\n a = <<E\nx\nE\n b = 2\n}", &["{\n b = 2\n}", "{\n a = <<E\nx\nE\n}"]);
    cuts("[<<E\nx\nE\n, 2]", &["[2]", "[<<E\nx\nE\n]"]);
}

#[test]
fn json_is_left_without_a_trailing_comma() {
    let left = without_each("l.tf.json", "{\"locals\": {\"l\": ", "[\n 1,\n 2\n]", "}}");
    assert_eq!(left, ["[\n 2\n]", "[\n 1\n]"]);
}
