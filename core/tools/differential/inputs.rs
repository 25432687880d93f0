//! The variables that generated expressions use, and a way to evaluate with them.

use std::collections::HashMap;

use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::eval::{Constants, Evaluator, Scope, TypeConstraint, constant};
use planground_core::functions::{Context, Phase};
use planground_core::syntax::{Expression, Traversal, parse_expression};
use planground_core::value::{Marks, Origin, Type, Value};

/// Variables without a value, so unknown at the console: name, type, and what each might become.
pub const UNKNOWN: [(&str, &str, &[&str]); 11] = [
    ("s", "string", &[r#""a""#, r#""""#, r#""1""#, r#""web-1""#, "null"]),
    ("n", "number", &["0", "2", "-1.5", "null"]),
    ("i", "number", &["0", "1", "2"]),
    ("b", "bool", &["true", "false"]),
    ("list", "list(string)", &["[]", r#"["a"]"#, r#"["b", "a", "b"]"#, "null"]),
    ("set", "set(string)", &["[]", r#"["a", "b"]"#]),
    ("pair", "tuple([string, string])", &[r#"["a", "a"]"#, r#"["b", "a"]"#]),
    ("map", "map(string)", &["{}", r#"{ a = "x", b = "y" }"#, "null"]),
    (
        "object",
        "object({ name = string, size = number })",
        &[r#"{ name = "a", size = 1 }"#, "null"],
    ),
    (
        "objects",
        "list(object({ name = string, size = number }))",
        &["[]", r#"[{ name = "a", size = 1 }]"#],
    ),
    ("any", "any", &["1", r#""a""#, r#"["a"]"#, "{ a = 1 }", "null"]),
];

/// Variables whose value is `"a"`: name, the argument that marks it, and that mark.
pub const MARKED: [(&str, &str, Marks); 2] =
    [("secret", "sensitive", Marks::SENSITIVE), ("passing", "ephemeral", Marks::EPHEMERAL)];

pub struct Inputs(HashMap<&'static str, Value>);

impl Inputs {
    /// `choose` may give each unknown variable one of its candidates.
    pub fn new(mut choose: impl FnMut(&[&'static str]) -> Option<&'static str>) -> Self {
        let context = Context::default();
        let unknown = UNKNOWN.map(|(name, ty, candidates)| {
            let ty = parse_type(ty, &context);
            let known =
                choose(candidates).map(|text| constant(&parse(text, &context).0, &mut vec![]));
            let known = known.map(|value| value.convert(&ty).expect("a candidate fits its type"));
            (name, known.unwrap_or_else(|| Value::unknown(ty, Origin::Unset)))
        });
        let marked = MARKED.map(|(name, _, mark)| (name, Value::string("a").marked(mark)));
        Self(unknown.into_iter().chain(marked).collect())
    }

    pub fn evaluate(&self, text: &str, dialect: Dialect) -> Result<Value, Vec<Diagnostic>> {
        let context = Context::new(Default::default(), dialect, Phase::Console, 0, 0);
        let (expression, mut errors) = parse(text, &context);
        let mut evaluator = Evaluator::new(&context, self);
        let value = evaluator.evaluate(&expression);
        errors.extend(evaluator.finish());
        if errors.is_empty() { Ok(value) } else { Err(errors) }
    }
}

impl Scope for Inputs {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let name = reference.steps.first().and_then(|step| step.as_attribute());
        let value = name.and_then(|name| self.0.get(&*name.text));
        value.map_or_else(|| Constants.resolve(reference), |value| Ok((value.clone(), 1)))
    }
}

fn parse(text: &str, context: &Context) -> (Expression, Vec<Diagnostic>) {
    parse_expression(&context.sources.add("<generated>", text))
}

fn parse_type(text: &str, context: &Context) -> Type {
    TypeConstraint::parse(&parse(text, context).0, context, &mut Vec::new()).ty
}
