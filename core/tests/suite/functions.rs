//! What recorded cases cannot show about functions: the table, limits, chance and secrets.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::eval::{Constants, Evaluator, Scope};
use planground_core::functions::{self, Context, Fault, Function, Phase};
use planground_core::source::{MemoryFiles, Sources};
use planground_core::syntax::{self, Traversal};
use planground_core::value::{Origin, Value};
use planground_messages::Catalog;

const LISTED: [(Dialect, &str); 2] = [
    (Dialect::Terraform, include_str!("../functions/terraform.txt")),
    (Dialect::OpenTofu, include_str!("../functions/opentofu.txt")),
];

struct OnlyFunctions;

impl Scope for OnlyFunctions {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        Constants.resolve(reference)
    }
}

fn context(phase: Phase, seed: u64) -> Context {
    let files = MemoryFiles::new([("app/a.txt", "a"), ("shared/b.txt", "b")]).rooted_at("app");
    let sources = Rc::new(Sources::new(Rc::new(files)));
    Context::new(sources, Dialect::OpenTofu, phase, 1_700_000_000, seed)
}

fn evaluate_in(context: &Context, text: &str) -> (Value, Vec<Diagnostic>) {
    let (expression, errors) = syntax::parse_expression(&context.sources.add("test", text));
    assert_eq!(errors, [], "{text}");
    let mut evaluator = Evaluator::new(context, &OnlyFunctions);
    (evaluator.evaluate(&expression), evaluator.finish())
}

fn evaluate(text: &str) -> (Value, Vec<Diagnostic>) {
    evaluate_in(&context(Phase::Plan, 0), text)
}

fn call(context: &Context, name: &str, text: &str) -> Result<Value, Fault> {
    functions::find(name, context.dialect).unwrap().call(context, vec![text.into()])
}

fn listing(function: &Function) -> String {
    let types: Vec<_> = function.parameters.iter().map(|each| each.ty().to_string()).collect();
    let more = if function.is_variadic { "..." } else { "" };
    format!("{}({}{more})", function.name, types.join(", "))
}

#[test]
fn each_dialect_has_exactly_the_functions_that_its_tool_lists() {
    for (dialect, listed) in LISTED {
        let listed: BTreeSet<_> = listed.lines().skip(1).map(str::to_owned).collect();
        let built_in =
            |function: &&Function| function.exists_in(Phase::Plan) && !function.name.contains("::");
        assert_eq!(
            functions::all(dialect).filter(built_in).map(listing).collect::<BTreeSet<_>>(),
            listed
        );
        for signature in LISTED.iter().flat_map(|(_, listed)| listed.lines().skip(1)) {
            let (name, _) = signature.split_once('(').unwrap();
            for name in [name, &format!("core::{name}")] {
                assert_eq!(
                    functions::find(name, dialect).is_some(),
                    listed.contains(signature),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn every_function_is_described() {
    let catalog = Catalog::english();
    for function in LISTED.iter().flat_map(|(dialect, _)| functions::all(*dialect)) {
        assert!(catalog.format(&function.description()).ends_with('.'), "{}", function.name);
    }
}

#[test]
fn results_past_a_limit_are_refused_even_inside_try() {
    let wide = r#"format("%100000s", "")"#;
    for bomb in [
        "setproduct(range(1000), range(1000), range(1000), range(1000))".to_owned(),
        "setproduct(setproduct(range(100), range(100)), setproduct(range(100), range(100)))".to_owned(),
        format!("setproduct(toset([{wide}]), range(1000))"),
        r#"format("%999999999d", 1)"#.to_owned(),
        r#"format("%.99999999999999999999999f", 1)"#.to_owned(),
        r#"formatlist("%9999999s", range(1000))"#.to_owned(),
        r#"indent(99999999999, "a\nb")"#.to_owned(),
        format!("join({wide}, range(1000))"),
        format!(r#"replace({wide}, " ", {wide})"#),
        format!(r#"replace({wide}, "/ /", {wide})"#),
        format!(r#"jsondecode(replace({wide}, " ", "["))"#),
        format!(r#"yamldecode(replace({wide}, " ", "["))"#),
        format!(r#"yamldecode(replace({wide}, " ", "- "))"#),
        format!(r#"regex("${{replace({wide}, " ", "(?:")}}${{replace({wide}, " ", ")")}}", "")"#),
        format!(r#"parseint(replace({wide}, " ", "9"), 10)"#),
        r#"fileset(".", replace(format("%50s", ""), " ", "{a,b}"))"#.to_owned(),
        r#"yamldecode(join("\n", concat(["k0: &k0 x"], [for i in range(60) : "k${i + 1}: &k${i + 1} [*k${i}, *k${i}]"])))"#.to_owned(),
    ] {
        let (_, errors) = evaluate(&format!("try({bomb}, 0)"));
        assert!(errors.iter().any(Diagnostic::is_limit), "{bomb}: {errors:?}");
    }
}

#[test]
fn a_gzip_bomb_is_refused() {
    let context = context(Phase::Plan, 0);
    let member =
        (100_000..).map(|length| call(&context, "base64gzip", &" ".repeat(length)).unwrap());
    // Members without Base64 padding can be strung together as text.
    let member = member.take(3000).find(|member| !member.as_str().unwrap().ends_with('=')).unwrap();
    let unpacked = call(&context, "base64gunzip", &member.as_str().unwrap().repeat(400));
    assert!(matches!(unpacked, Err(Fault::Limit(_))));
}

#[test]
fn time_and_chance_come_from_the_context_at_apply() {
    let text = r#"[timestamp(), uuid(), uuid(), bcrypt("a", 4)]"#;
    let applied = |seed| evaluate_in(&context(Phase::Apply, seed), text).0;
    let first = applied(1);
    let [time, one, other, hash] = first.children() else { panic!("{first:?}") };
    assert_eq!(time.as_str(), Some("2023-11-14T22:13:20Z"));
    assert_ne!(one, other);
    assert_eq!((&hash.as_str().unwrap()[..7], hash.as_str().unwrap().len()), ("$2a$04$", 60));
    assert_eq!(applied(1), first);
    assert_ne!(applied(2), first);
    for planned in evaluate(text).0.children() {
        assert!(matches!(planned.origin(), Some(Origin::AfterApply(_))));
    }
    assert_eq!(evaluate("plantimestamp()").0, *time);
}

#[test]
fn files_come_only_from_the_project() {
    assert_eq!(evaluate(r#"file("../shared/b.txt")"#).0, Value::from("b"));
    assert_eq!(evaluate(r#"file(abspath("a.txt"))"#).0, Value::from("a"));
    assert_eq!(evaluate(r#"file("../../b.txt")"#).1[0].title, "Invalid function argument");
    assert!(evaluate(r#"fileexists("/b.txt")"#).0.marks().assumed());
    assert!(evaluate(r#"fileset("/", "**")"#).0.marks().assumed());
    for home in [r#"file("~/key.pub")"#, r#"filemd5(pathexpand("~/key.pub"))"#] {
        assert!(matches!(evaluate(home).0.origin(), Some(Origin::NotSimulated(_))), "{home}");
    }
}

#[test]
fn errors_keep_sensitive_arguments_to_themselves() {
    let catalog = Catalog::english();
    let templates = [
        "tonumber(_)",
        "tobool(_)",
        "abs(_)",
        "sum([_])",
        "lookup({}, _)",
        "parseint(_, 2)",
        "file(_)",
        "cidrhost(_, 1)",
        r#"timeadd(_, "1h")"#,
        r#"format("%d", _)"#,
        "jsondecode(_)",
        r#"csvdecode("${_},${_}")"#,
        r#"textencodebase64("", _)"#,
        "transpose({ (_) = null })",
    ];
    for template in templates {
        let (_, errors) = evaluate(&template.replace('_', r#"sensitive("hunter2")"#));
        assert!(!catalog.format(&errors[0].detail).contains("hunter"), "{template}");
    }
}

/// Every text of up to four pieces, to reach the parsers' corners.
#[test]
fn no_short_text_makes_a_parser_panic() {
    let alphabets: [(&str, &[&str]); 4] = [
        ("yamldecode", &["[", "!", "!a:", ",", "|", "\n ", "é", "\"", "\\", "\u{feff}", "%"]),
        ("csvdecode", &["é", ",", "\"", "\n", "\r"]),
        ("format", &["%", "[", "]", ".", "0", "1", "é", "s"]),
        ("base64gunzip", &["H4sI", "AAAA", "/w==", "="]),
    ];
    for (name, pieces) in alphabets {
        let (context, mut texts) = (context(Phase::Plan, 0), vec![String::new()]);
        for _ in 0..4 {
            texts = texts
                .iter()
                .flat_map(|text| pieces.iter().map(move |piece| format!("{text}{piece}")))
                .collect();
            for text in &texts {
                assert!(
                    !matches!(call(&context, name, text), Err(Fault::Limit(_))),
                    "{name}({text:?})"
                );
            }
        }
    }
}
