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
            self.search(body, &self.frame_of(&with_key(&expansion.block, key.clone())), &mut hints);
        }
        hints
    }

    fn search(&self, body: &Body, frame: &Frame, hints: &mut Vec<Hint>) {
        for block in body.blocks.iter() {
            let Some(dynamic) = WrittenDynamic::of(block) else {
                self.search(&block.body, frame, hints);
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
                self.search(dynamic.content, &round, hints);
            }
        }
    }
}

/// The names after the iterator, up to the first index.
fn names(used: &Traversal) -> Vec<&str> {
    used.steps.iter().map_while(Step::as_attribute).map(|name| &*name.text).collect()
}

fn uses<'a>(expression: &'a Expression, iterator: &'a str) -> impl Iterator<Item = &'a Traversal> {
    syntax::references(expression).into_iter().filter(move |used| &*used.root.text == iterator)
}

/// The content reads the collection's own attributes, so it is meant as one block's settings.
fn over_one_object(dynamic: &WrittenDynamic, collection: &Value) -> Option<Hint> {
    let fields = collection.as_fields().filter(|_| !collection.marks().secret())?;
    let is_own = |name: &str| {
        let lacks = |element: &Value| element.is_known() && element.get(name).is_none();
        fields.get(name).is_some() && fields.values().iter().any(lacks)
    };
    let all_uses =
        || expressions_in(dynamic.content).into_iter().flat_map(|it| uses(it, &dynamic.iterator));
    let mut edits = wrap(dynamic.for_each.span, "[", "]");
    let mut reads_own = false;
    for used in all_uses() {
        match names(used)[..] {
            ["key", ..] => return None,
            ["value", name, ..] => reads_own |= is_own(name),
            ["value"] | [] => {}
            [name, ..] => {
                reads_own |= is_own(name);
                edits.push(append(used.root.span, ".value"));
            }
        }
    }
    // The false cure: the bare value given to arguments that are named like the attributes.
    let mut bare = Vec::new();
    for argument in dynamic.content.attributes.iter().filter(|it| is_own(&it.name.text)) {
        let whole = uses(&argument.value, &dynamic.iterator)
            .filter(|it| it.steps.len() == 1 && names(it) == ["value"]);
        bare.extend(whole.map(|used| append(used.span(), &format!(".{}", argument.name.text))));
    }
    let text = match (reads_own, bare.len()) {
        (true, _) => message!("hint-dynamic-over-object", attributes = fields.len()),
        (false, 2..) => message!("hint-dynamic-false-fix", attributes = fields.len()),
        (false, _) => return None,
    };
    edits.append(&mut bare);
    Some(Hint::new(text, dynamic.for_each.span, edits))
}
