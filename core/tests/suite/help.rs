//! Common slips, and what their first error says. The titles are in the recorded cases.

use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::engine::Place;
use planground_core::render;
use planground_messages::Catalog;

use crate::analysis::{plan, words};

fn first(text: &str) -> Diagnostic {
    plan(text).outcome.diagnostics.first().expect(text).clone()
}

/// Each suggestion, as the text that it replaces and the name that it offers.
fn suggestions(text: &str) -> Vec<String> {
    let outcome = plan(text).outcome;
    let offers = outcome.diagnostics.iter().filter_map(|it| it.suggestion.as_ref());
    offers.map(|it| format!("{} → {}", outcome.sources().snippet(it.span), it.name)).collect()
}

#[test]
fn a_value_of_the_wrong_type_is_explained_once() {
    let explained = |value: &str| {
        let body = format!("security_groups = {value}");
        words(&first(&format!("resource \"aws_lb\" \"a\" {{\n{body}\n}}")).detail)
    };
    for (value, reason) in [
        ("\"a\"", "set(string) is needed, but this is a single string; put it in square brackets"),
        ("{ a = 1 }", "set(string) is needed, but this is object"),
        ("[[\"a\"]]", "at [0], string is needed, but this is tuple"),
    ] {
        assert_eq!(explained(value), format!("This value does not fit security_groups: {reason}."));
    }
}

#[test]
fn a_missing_quote_is_named_whatever_it_trips_over() {
    let error = |value: &str| first(&format!("locals {{\n  a = {value}\n}}"));
    for value in [
        r#"["alpha, "beta"]"#,
        r#"[alpha", "beta"]"#,
        "[\"alpha\", beta\", \"gamma\"]\r",
        r#"{ a = "x, b = "y" }"#,
        r#"join(", ["a"])"#,
        r#"x == "a ? "b" : "c""#,
        r#"alpha""#,
    ] {
        assert_eq!(error(value).detail.code, "syntax-quote-unpaired", "{value}");
    }
    assert_eq!(error(r#"["alpha, "beta"]"#).title, "Missing item separator");
    for (value, code) in [
        (r#"["alpha" "beta"]"#, "syntax-list-separator"),
        (r#"["alpha" "beta"] # 5" wide"#, "syntax-list-separator"),
        (r#""${var.a""#, "syntax-interpolation-unclosed"),
        (r#"“alpha""#, "syntax-wrong-quote"),
        (r#""alpha"#, "syntax-quote-unclosed"),
    ] {
        assert_eq!(error(value).detail.code, code, "{value}");
    }
}

#[test]
fn a_misspelled_word_of_the_language_gets_the_real_one() {
    let inside = |header: &str, body: &str| format!("{header} {{\n{body}\n}}\n");
    let resource = |body| inside("resource \"terraform_data\" \"a\"", body);
    let group = |body| inside("resource \"aws_security_group\" \"a\"", body);
    let variable = |body| inside("variable \"a\"", body);
    let call = inside("module \"m\"", "source = \"./m\"\nforeach = {}");
    for (text, expected) in [
        (resource("foreach = {}\ninput = each.key"), "foreach → for_each"),
        (resource("for-each = {}"), "for-each → for_each"),
        (resource("cuont = 1"), "cuont → count"),
        (resource("depend_on = []"), "depend_on → depends_on"),
        (resource("lifecyle {}"), "lifecyle → lifecycle"),
        (inside("data \"aws_region\" \"a\"", "foreach = {}"), "foreach → for_each"),
        (inside("resource \"other_thing\" \"a\"", "forEach = {}"), "forEach → for_each"),
        (group("dynamic \"ingress\" {\nforeach = []\ncontent {}\n}"), "foreach → for_each"),
        (group("dynamic \"ingress\" {\nfor_each = []\ncontents {}\n}"), "contents → content"),
        (call + "-- m/main.tf --\nlocals {}", "foreach → for_each"),
        (variable("type = strng"), "strng → string"),
        (variable("type = lsit(string)"), "lsit → list"),
        (variable("type = map(boolean)"), ""),
        (variable("type = map(numbr)"), "numbr → number"),
        (variable("type = set"), ""),
        (group("timeouts {\nforeach = []\n}"), ""),
    ] {
        assert_eq!(suggestions(&text).concat(), expected, "{text}");
    }
}

#[test]
fn a_mistake_in_the_text_comes_before_a_value_that_is_yet_to_be_given() {
    let titles = |text| -> Vec<String> {
        plan(text).outcome.diagnostics.iter().map(|it| it.title.to_string()).collect()
    };
    assert_eq!(titles("variable \"a\" { type = strng }"), ["Invalid type specification"]);
    assert_eq!(titles("variable \"a\" { defualt = 1 }"), ["Unsupported argument"]);
    assert_eq!(
        titles("variable \"a\" {}\nvariable \"b\" { type = strng }"),
        ["Invalid type specification", "No value for required variable"]
    );
}

#[test]
fn a_printed_plan_counts_its_moves() {
    let case = r#"
        resource "terraform_data" "old" { count = 2 }
== apply ==
-- main.tf --
        resource "terraform_data" "new" { count = 2 }
        moved {
          from = terraform_data.old
          to   = terraform_data.new
        }"#;
    let printed = render::plan(&plan(case).outcome.plan, Dialect::Terraform);
    let printed = printed.to_plain(&Catalog::english());
    assert!(printed.contains("0 to destroy.\n\n2 objects move to new addresses"), "{printed}");
}

#[test]
fn the_console_tells_a_failed_element_from_an_unknown_one() {
    let text = "locals {\n  bad = 1 + \"a\"\n}\nresource \"terraform_data\" \"a\" {}";
    let (value, _) = plan(text).outcome.console(&Place::root(), "[local.bad, terraform_data.a.id]");
    assert_eq!(render::value::console(&value), "[\n  (error),\n  (known after apply),\n]");
}
