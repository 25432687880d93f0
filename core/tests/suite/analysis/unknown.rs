use planground_core::addr::Path;
use planground_core::analysis::unknown::{Obstacle, Trace, UnknownKeys};
use planground_core::engine::parse_address;

use super::{Planned, plan, words};

pub const WORKERS: &str = r#"
resource "terraform_data" "worker" {
  for_each = toset(["a", "b"])
  input    = each.key
}
resource "terraform_data" "one" {}
"#;

fn keys_of(for_each: &str, rest: &str) -> (Planned, UnknownKeys) {
    let planned = plan(&format!(
        "{WORKERS}resource \"terraform_data\" \"x\" {{\n for_each = {for_each}\n}}\n{rest}"
    ));
    let mut all = planned.analyzer().unknown_keys();
    assert_eq!(all.len(), 1, "{:?}", planned.outcome.diagnostics);
    (planned, all.remove(0))
}

/// Known keys; then what each unknown one waits for; then the marked text.
#[track_caller]
fn check(for_each: &str, rest: &str, expected: &str) {
    let (planned, keys) = keys_of(for_each, rest);
    let unknown = keys.unknown.iter().map(|key| {
        let source = key.waits_for.address().replace("terraform_data.", "");
        key.candidate.as_ref().map_or(source.clone(), |name| format!("{name}?{source}"))
    });
    let marked = keys.spans.iter().map(|span| planned.outcome.sources().snippet(*span));
    let parts = [keys.known.clone(), unknown.collect(), marked.collect()];
    assert_eq!(parts.map(|part| part.join(" ")).join(" | ").trim(), expected);
}

fn codes(trace: &Trace) -> String {
    trace.links.iter().map(|link| &*link.text.code).collect::<Vec<_>>().join(" ")
}

#[test]
fn known_keys_are_told_from_unknown_ones() {
    check(
        "toset([for w in terraform_data.worker : w.id])",
        "",
        r#"| worker["a"].id worker["b"].id | w.id"#,
    );
    check(r#"toset(["s", terraform_data.one.id])"#, "", r#""s" | one.id | terraform_data.one.id"#);
    check(
        r#"{ for k, w in terraform_data.worker : k => w.id if k == "a" ? true : w.output != "b" }"#,
        "",
        r#""a" | "b"?worker["b"].output | w.output"#,
    );
    check(
        r#"merge({ s = terraform_data.one.id }, { for w in terraform_data.worker : "k-${w.id}" => w.output })"#,
        "",
        r#""s" | worker["a"].id worker["b"].id | w.id"#,
    );
    check(
        "local.all.keys",
        r#"locals { all = { keys = { s = 1, (terraform_data.one.id) = 2 } } }"#,
        r#""s" | one.id | local.all.keys"#,
    );
    check(
        r#"toset(compact(["s", terraform_data.one.id]))"#,
        "",
        r#""s" | one.id | terraform_data.one.id"#,
    );
    check("try({ s = terraform_data.one.id }, {})", "", r#""s" | one.id | terraform_data.one.id"#);
}

#[test]
fn a_chain_crosses_locals_modules_and_arguments() {
    let rest = r#"
resource "terraform_data" "relay" { input = terraform_data.one.id }
locals { both = { other = terraform_data.one.id, id = upper(terraform_data.relay.input) } }
module "m" {
  source   = "./m"
  for_each = { k = local.both }
  id       = each.value.id
}
-- m/main.tf --
variable "id" {}
output "ids" { value = [var.id] }"#;
    let (_, keys) = keys_of(r#"toset(module.m["k"].ids)"#, rest);
    assert_eq!(
        keys.trace.links.iter().map(|link| words(&link.text)).collect::<Vec<_>>(),
        [
            "toset() makes each value a key, so an unknown value is an unknown key.",
            r#"It comes out of module.m["k"] as the output ids."#,
            r#"It is passed to module.m["k"] as var.id."#,
            "each.value.id comes from an element of the collection.",
            "It comes from local.both.",
            "It goes through upper().",
            "It is what terraform_data.relay.input is set to.",
            "terraform_data.one.id is known only once terraform_data.one has been created.",
        ]
    );
    let notes: Vec<_> = keys.trace.notes.iter().map(|note| &*note.code).collect();
    assert_eq!(
        notes,
        ["advice-known-keys", "advice-depends-on-would-not-help", "advice-target-postpones"]
    );
}

#[test]
fn what_is_only_not_simulated_is_no_error() {
    let (planned, keys) =
        keys_of("toset(module.far.names)", r#"module "far" { source = "acme/far/aws" }"#);
    assert!(!planned.outcome.has_errors());
    assert_eq!(keys.obstacle, Obstacle::NotSimulated);
    assert_eq!(codes(&keys.trace), "through-function source-missing-module");
    assert_eq!(keys.unknown[0].waits_for.address(), "module.far");
}

#[test]
fn secret_keys_are_traced_and_not_shown() {
    let rest = r#"
variable "token" {
  default   = "hunter2"
  sensitive = true
}
locals { all = { a = sensitive("hunter3"), b = ["public", var.token] } }"#;
    let (_, keys) = keys_of("toset(local.all.b)", rest);
    assert_eq!(keys.obstacle, Obstacle::Secret);
    assert_eq!(codes(&keys.trace), "through-function through-local source-declared-secret");
    assert!(!format!("{keys:?}").contains("hunter"));

    let (_, keys) = keys_of("{ for name in [var.token, terraform_data.one.id] : name => 1 }", rest);
    assert!(!format!("{keys:?}").contains("hunter"));
}

#[test]
fn any_unknown_attribute_or_output_is_traced() {
    let planned = plan(&format!(
        r#"{WORKERS}
resource "terraform_data" "x" {{ input = {{ ids = values(terraform_data.worker)[*].id }} }}
output "first" {{ value = terraform_data.x.input.ids[1] }}"#
    ));
    let (analyzer, x) =
        (planned.analyzer(), parse_address(planned.outcome.sources(), "terraform_data.x").unwrap());
    let waits_for = |trace: Option<Trace>| trace.unwrap().waits_for.unwrap().address();
    assert_eq!(
        waits_for(analyzer.why_attribute_unknown(&x, &Path::attribute("input").0)),
        r#"terraform_data.worker["a"].id"#
    );
    assert_eq!(
        waits_for(analyzer.why_attribute_unknown(&x, &Path::attribute("id").0)),
        "terraform_data.x.id"
    );
    assert!(analyzer.why_attribute_unknown(&x, &Path::attribute("triggers_replace").0).is_none());
    let trace = analyzer.why_output_unknown(&Path::attribute("first").0).unwrap();
    assert_eq!(codes(&trace), "through-argument through-function source-created");
    assert_eq!(waits_for(Some(trace)), r#"terraform_data.worker["b"].id"#);
}
