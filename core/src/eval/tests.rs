//! What the recorded cases cannot show: origins, suggestions, observers, limits and cost.

use std::rc::Rc;

use super::{Constants, Evaluator, Iteration, Observer, Scope, constant};
use crate::diag::Diagnostic;
use crate::dialect::Dialect;
use crate::functions::{Context, Phase};
use crate::render::value::console;
use crate::source::{MemoryFiles, Sources};
use crate::syntax::{Expression, Traversal, parse_expression};
use crate::value::{Cause, Marks, Origin, Type, Value};

struct Names(Value);

impl Scope for Names {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let value = self.0.get(&reference.root.text);
        value.map_or_else(|| Constants.resolve(reference), |value| Ok((value.clone(), 0)))
    }

    fn requires_provider(&self, name: &str) -> bool {
        name == "aws"
    }
}

fn later() -> Origin {
    Origin::after_apply(Cause::Function("timestamp".into()))
}

fn unset() -> Origin {
    Origin::not_simulated(Cause::Variable("region".into()))
}

fn names() -> Names {
    let row = |id: usize| Value::object([("id", Value::string(format!("id-{id}")))]);
    Names(Value::object([
        ("broken", Value::failed()),
        ("later", Value::unknown(Type::String, later())),
        ("unset", Value::unknown(Type::String, unset())),
        ("guess", Value::tuple([Value::from("a")]).marked(Marks::ASSUMED)),
        ("secret", Value::string("hunter2").marked(Marks::SENSITIVE)),
        ("rows", Value::tuple((0..2000).map(row))),
    ]))
}

fn parse(context: &Context, text: &str) -> Expression {
    let (expression, errors) = parse_expression(&context.sources.add("test", text));
    assert_eq!(errors, [], "{text}");
    expression
}

fn evaluate_in(context: &Context, text: &str) -> (Value, Vec<Diagnostic>) {
    let names = names();
    let mut evaluator = Evaluator::new(context, &names);
    (evaluator.evaluate(&parse(context, text)), evaluator.finish())
}

fn value(text: &str) -> Value {
    let (value, errors) = evaluate_in(&Context::default(), text);
    assert_eq!(errors, [], "{text}");
    value
}

fn only_error(text: &str) -> Diagnostic {
    let (value, mut errors) = evaluate_in(&Context::default(), text);
    assert!(value.has_failed() && errors.len() == 1, "{text}: {errors:?}");
    errors.remove(0)
}

#[test]
fn an_earlier_failure_gives_no_new_error_and_no_fallback() {
    for text in ["broken.a[0] + 1", "try(broken.a, 1)", "[for v in broken : v]", "upper(broken)"] {
        assert!(value(text).has_failed(), "{text}");
    }
}

#[test]
fn a_dropped_error_leaves_no_trace_in_the_origin() {
    for text in ["later == \"\" ? [][0] : 1", "later == \"\" && [][0]", "try([][0], later)"] {
        assert_eq!(value(text).origin(), Some(&later()), "{text}");
    }
}

#[test]
fn what_the_real_tool_would_know_stays_not_simulated() {
    assert_eq!(value("\"${unset}-${later}\"").origin(), Some(&later()));
    assert_eq!(value("unset == \"\" ? later : \"a\"").origin(), Some(&unset()));
    assert_eq!(value("{ a = later }[unset]").origin(), Some(&unset()));
    assert_eq!(value("[for v in [later] : v if unset == \"\"]").origin(), Some(&unset()));
    assert_eq!(console(&value("provider::aws::arn_parse(\"a\").region")), "(not simulated)");
}

#[test]
fn an_assumption_spreads_to_whatever_it_decides() {
    for text in ["{ a = 1 }[guess[0]]", "try(guess[5], 1)", "can(guess[0])", "length(guess) > 0"] {
        assert!(value(text).marks().assumed(), "{text}");
    }
    assert!(!value("true ? [\"b\"] : guess").marks().assumed());
}

#[test]
fn a_missing_name_gets_the_nearest_one() {
    let cases = [
        ("{ size = 1 }.sise", "size", 13..17),
        ("tomap({ web = 1 })[\"wbe\"]", "web", 20..23),
        ("lenght([])", "length", 0..6),
    ];
    for (text, name, place) in cases {
        let suggestion = only_error(text).suggestion.clone().unwrap();
        assert_eq!((&*suggestion.name, suggestion.span.range()), (name, place));
    }
}

#[test]
fn no_error_quotes_a_secret() {
    let texts = [
        "{ a = 1 }[secret]",
        "{ for v in [1, 2] : secret => v }",
        "{ (secret) = 1 }.hunter",
        "true ? { (secret) = 1 } : { a = [] }",
        "{ for v in sensitive([\"hunter2\", \"hunter2\"]) : v => 1 }",
        "[for v in sensitive([\"hunter2\"]) : {}[v]]",
        "[for v in sensitive([\"hunter2\"]) : cidrhost(v, 1)]",
        "[for t in [\"$${{}[a]}\"] : templatestring(t, { a = secret })]",
    ];
    for text in texts {
        assert!(!format!("{:?}", only_error(text)).contains("hunter2"), "{text}");
    }
}

#[test]
fn one_mistake_in_many_rounds_is_reported_once() {
    assert_eq!(only_error("[for row in rows : row.name]").title, "Unsupported attribute");
    assert_eq!(only_error("rows[*].name").title, "Unsupported attribute");
}

#[test]
fn nothing_hides_a_limit() {
    let doubled = (0..40).fold("1".to_owned(), |it, _| format!("[for v in [{it}] : [v, v]][0]"));
    let huge = "[for v in [1e9999] : v * v]";
    for text in
        [format!("try({doubled}, 1)"), format!("can({huge})"), format!("true ? [] : {huge}")]
    {
        assert!(only_error(&text).is_limit(), "{text}");
    }
}

#[test]
fn a_template_that_includes_itself_is_refused() {
    let files = MemoryFiles::new([("loop.tftpl", "a${templatefile(\"loop.tftpl\", {})}")]);
    let sources = Rc::new(Sources::new(Rc::new(files)));
    let context = Context::new(sources, Dialect::OpenTofu, Phase::Plan, 0, 0);
    let (_, errors) = evaluate_in(&context, "try(templatefile(\"loop.tftpl\", {}), 1)");
    assert!(matches!(&errors[..], [only] if only.is_limit()), "{errors:?}");
}

#[test]
fn a_splat_that_every_round_repeats_is_worked_out_once() {
    let context = Context::default();
    let (ids, _) = evaluate_in(&context, "[for i, _ in rows : element(rows[*].id, i)]");
    assert_eq!(ids.children()[1999], Value::from("id-1999"));
    assert!(context.budget.spent() < 20 * 2000, "{} steps", context.budget.spent());
}

#[test]
fn a_remembered_result_follows_its_inputs() {
    let sums = value("[for n in [1, 1, 2] : sum([for row in rows : n])]");
    assert_eq!(sums.to_json().to_string(), "[2000,2000,4000]");
    let context = Context::new(Rc::default(), Dialect::Terraform, Phase::Apply, 0, 0);
    let (ids, _) =
        evaluate_in(&context, "toset([for n in [1, 1] : [for row in rows : uuid()][0]])");
    assert_eq!(ids.children().len(), 2);
}

#[test]
fn an_observer_hears_each_round_and_no_trial() {
    #[derive(Default)]
    struct Rounds(Vec<String>);
    impl Observer for Rounds {
        fn value(&mut self, _: &Expression, value: &Value) {
            assert!(value.is_wholly_known());
        }

        fn iteration(&mut self, _: &Expression, round: &Iteration) {
            let parts = [Some(&round.key), round.verdict.as_ref(), round.result.as_ref()];
            self.0.push(parts.map(|part| part.map_or("-".into(), console)).join(" "));
        }
    }
    let (context, names, mut rounds) = (Context::default(), names(), Rounds::default());
    let expression = parse(&context, "[for v in [1, 5] : v * 2 if v > 2]");
    Evaluator::new(&context, &names).observed(&mut rounds).evaluate(&expression);
    assert_eq!(rounds.0, ["0 false -", "1 true 10"]);
}

#[test]
fn a_constant_has_no_names_and_no_calls() {
    let mut errors = Vec::new();
    constant(&parse(&Context::default(), "[web, upper(\"a\"), [for v in [1] : v]]"), &mut errors);
    let titles: Vec<_> = errors.iter().map(|error| &*error.title).collect();
    assert_eq!(titles, ["Variables not allowed", "Function calls not allowed"]);
}

/// Steps that are spent, and those of them that count against the main limit.
fn steps(text: &str) -> (usize, usize) {
    let context = Context::default();
    assert_eq!(evaluate_in(&context, text).1, [], "{text}");
    (context.budget.spent(), context.budget.counted())
}

#[test]
fn a_list_that_every_round_searches_is_indexed() {
    for search in [
        "contains(rows[*].id, row.id)",
        "contains(concat(rows[*].id, [later, secret]), \"none\")",
        "index(rows, row)",
        "setintersection(rows[*].id, [row.id])",
        "setsubtract([row.id], rows[*].id)",
        "[for it in rows : it if it.id == row.id]",
        "{ for at, it in rows : at => it if at >= 0 && (row.id == lower(it.id)) && row != null }",
    ] {
        let (spent, _) = steps(&format!("[for row in rows : {search}]"));
        assert!(spent < 100 * 2000, "{search}: {spent} steps");
    }
}

#[test]
fn a_filter_has_steps_of_its_own_unless_it_is_repeated_without_end() {
    let filtered = "[for it in rows : it if startswith(it.id, \"${n}\")]";
    let (spent, counted) = steps(&format!("[for n in range(20) : {filtered}]"));
    assert!(counted < spent / 100, "{counted} of {spent} steps");
    let context = Context::default();
    let _ = context.budget.repeat(100_000);
    evaluate_in(&context, &format!("[for n in [1] : {filtered}]"));
    assert_eq!(context.budget.counted(), context.budget.spent());
}

/// The same search, made once by itself and then again and again, must give the same each time.
#[test]
fn an_index_changes_no_answer() {
    struct Anything;
    impl Observer for Anything {}
    let odd = ["\"id-3\"", "3", "3.0", "null", "later", "unset", "secret", "guess", "[]", "{}"];
    let searches = [
        "contains(list, x)",
        "index(list, x)",
        "[for at, it in list : at if it == x]",
        "[for it in list : it if x == upper(it) && it != 3]",
        "{ for at, it in list : at => it if x && it == \"id-3\" }",
        "[for it in list : uuid() if it == x && uuid() != \"\"]",
    ];
    for (search, member) in searches.iter().flat_map(|it| odd.map(|member| (it, member))) {
        let new_context = || Context::new(Rc::default(), Dialect::Terraform, Phase::Apply, 0, 0);
        let (shared, plain, names) = (new_context(), new_context(), names());
        let ids = |range| format!("[for n in range({range}) : \"id-${{n}}\"]");
        let list = value(&format!("concat({}, [{member}], {})", ids("10"), ids("2, 70")));
        let (expression, again) = (parse(&shared, search), parse(&plain, search));
        for x in
            ["\"id-50\"", "\"ID-5\"", "\"none\"", "true"].iter().chain(&odd).map(|it| value(it))
        {
            let run = |mut evaluator: Evaluator, expression, list: Value| {
                let found = evaluator.with_binding("list".into(), list, |it| {
                    it.with_binding("x".into(), x.clone(), |it| it.evaluate(expression))
                });
                (found, evaluator.finish())
            };
            // A copy is not recognised, and an observer is given every round.
            let (copy, mut observer) = (Value::tuple(list.children().to_vec()), Anything);
            assert_eq!(
                run(Evaluator::new(&shared, &names), &expression, list.clone()),
                run(Evaluator::new(&plain, &names).observed(&mut observer), &again, copy),
                "{search} with {member} and {x:?}"
            );
        }
    }
}
