//! Hints about `dynamic` blocks.

use super::spelling::iterators_without_value;
use super::{Hint, SAMPLES, append, wrap};
use crate::analysis::analyzer::expressions_in;
use crate::analysis::site::Frame;
use crate::analysis::written_dynamic::WrittenDynamic;
use crate::analysis::{Analyzer, Declared, with_key};
use crate::message;
use crate::plan::Expansion;
use crate::syntax::{self, Body, Expression, Step, Traversal};
use crate::value::Value;

impl Analyzer<'_> {
    pub(super) fn dynamic_hints(&self, expansion: &Expansion, declared: &Declared) -> Vec<Hint> {
        let mut hints = Vec::new();
        let Some(body) = declared.body.filter(|body| !body.blocks.is_empty()) else { return hints };
        for key in expansion.keys.iter().flat_map(|keys| keys.iter()).take(SAMPLES) {
            self.add_dynamic_hints(
                body,
                &self.frame_of(&with_key(&expansion.block, key.clone())),
                &mut hints,
            );
        }
        hints
    }

    fn add_dynamic_hints(&self, body: &Body, frame: &Frame, hints: &mut Vec<Hint>) {
        for block in body.blocks.iter() {
            let Some(dynamic) = WrittenDynamic::of(block) else {
                self.add_dynamic_hints(&block.body, frame, hints);
                continue;
            };
            if let Some(hint) = over_one_object(&dynamic, &self.value(&frame.at(dynamic.for_each)))
            {
                hints.push(hint);
                continue;
            }
            for argument in expressions_in(dynamic.content) {
                hints.extend(iterators_without_value(argument, &dynamic.iterator));
            }
            if let Some(round) = dynamic.rounds(self, frame).next() {
                self.add_dynamic_hints(dynamic.content, &round, hints);
            }
        }
    }
}

/// The attribute names after the iterator: `rule.value.ports[0]` gives `value` and `ports`.
fn names(used: &Traversal) -> Vec<&str> {
    used.steps.iter().map_while(Step::as_attribute).map(|name| &*name.text).collect()
}

fn uses<'a>(expression: &'a Expression, iterator: &'a str) -> impl Iterator<Item = &'a Traversal> {
    syntax::references(expression).into_iter().filter(move |used| &*used.root.text == iterator)
}

/// Spots `for_each = { port = 80, protocol = "tcp" }` with a `content` that reads `rule.value.port`.
/// One block was meant, but it generates one for each attribute.
fn over_one_object(dynamic: &WrittenDynamic, collection: &Value) -> Option<Hint> {
    let fields = collection.as_fields().filter(|_| !collection.marks().secret())?;
    let is_attribute_of_object = |name: &str| {
        let lacks = |element: &Value| element.is_known() && element.get(name).is_none();
        fields.get(name).is_some() && fields.values().iter().any(lacks)
    };
    let all_uses =
        || expressions_in(dynamic.content).into_iter().flat_map(|it| uses(it, &dynamic.iterator));
    let mut edits = wrap(dynamic.for_each.span, "[", "]");
    let mut reads_attribute = false;
    for used in all_uses() {
        match names(used)[..] {
            ["key", ..] => return None,
            ["value", name, ..] => reads_attribute |= is_attribute_of_object(name),
            ["value"] | [] => {}
            [name, ..] => {
                reads_attribute |= is_attribute_of_object(name);
                edits.push(append(used.root.span, ".value"));
            }
        }
    }
    // `port = rule.value` and `protocol = rule.value` silence the error, but keep the mistake.
    let mut missing_attributes = Vec::new();
    for argument in
        dynamic.content.attributes.iter().filter(|it| is_attribute_of_object(&it.name.text))
    {
        let whole = uses(&argument.value, &dynamic.iterator)
            .filter(|it| it.steps.len() == 1 && names(it) == ["value"]);
        missing_attributes
            .extend(whole.map(|used| append(used.span(), &format!(".{}", argument.name.text))));
    }
    let text = match (reads_attribute, missing_attributes.len()) {
        (true, _) => message!("hint-dynamic-over-object", attributes = fields.len()),
        (false, 2..) => message!("hint-dynamic-false-fix", attributes = fields.len()),
        (false, _) => return None,
    };
    edits.append(&mut missing_attributes);
    Some(Hint::new(text, dynamic.for_each.span, edits))
}
