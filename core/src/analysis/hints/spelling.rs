//! Hints that need no values, only the text.

use super::{Hint, append, wrap};
use crate::analysis::site::bare;
use crate::analysis::{Analyzer, Declared, TextEdit};
use crate::config::{ModuleId, Repetition};
use crate::graph::{Reference, Subject};
use crate::message;
use crate::source::Span;
use crate::syntax::{self, Expression, ExpressionKind, Step, Traversal, is_identifier};

impl Analyzer<'_> {
    pub(super) fn spelling_hints(&self, module: ModuleId, declared: &Declared) -> Vec<Hint> {
        let counters: &[&str] = match declared.repetition {
            Repetition::Count(_) => &["count.index"],
            Repetition::ForEach(_) => &["each.key", "each.value"],
            _ => &[],
        };
        let mut hints = Vec::new();
        for argument in declared.arguments().chain(declared.repetition.expr()) {
            argument.walk(&mut |part| {
                hints.extend(counters.iter().find_map(|counter| self.quoted(part, counter)));
                hints.extend(self.keyed_splat(module, part));
            });
            if matches!(declared.repetition, Repetition::ForEach(_)) {
                hints.extend(iterators_without_value(argument, "each"));
            }
        }
        hints
    }

    pub(super) fn splat_hints_in_named_values(&self, id: ModuleId) -> Vec<Hint> {
        let module = self.config().module(id);
        let outputs = module.outputs.values().filter_map(|output| output.value.as_ref());
        let mut hints = Vec::new();
        for value in module.locals.values().map(|local| &local.value).chain(outputs) {
            value.walk(&mut |part| hints.extend(self.keyed_splat(id, part)));
        }
        hints
    }

    /// Spots `"each.key"` or `"web-each.key"`. A string with spaces is taken to be a description.
    fn quoted(&self, part: &Expression, counter: &str) -> Option<Hint> {
        let ExpressionKind::String(text) = &part.kind else { return None };
        let (_, after) = text.split_once(counter).filter(|_| !text.contains([' ', '{']))?;
        let written = self.sources().snippet(part.span);
        let is_path = after.split('.').skip(1).all(is_identifier)
            && (after.is_empty() || after.starts_with('.'));
        let edits = if written == format!("\"{counter}{after}\"") && is_path {
            vec![TextEdit::new(part.span, &**text)]
        } else if after.starts_with(|next: char| next.is_alphanumeric() || next == '_') {
            return None;
        } else {
            let start = part.span.start as usize + written.find(counter)?;
            wrap(Span::new(part.span.file, start..start + counter.len()), "${", "}")
        };
        Some(Hint::new(message!("hint-quoted-reference", name = counter), part.span, edits))
    }

    /// Spots `aws_subnet.all[*].id` where the block has `for_each`, and so is a map.
    fn keyed_splat(&self, id: ModuleId, part: &Expression) -> Option<Hint> {
        let ExpressionKind::Splat { source, each, .. } = &part.kind else { return None };
        let ExpressionKind::Reference(traversal) = &source.kind else { return None };
        let reference = Reference::parse(traversal, self.dialect()).ok()?;
        let module = self.config().module(id);
        let repetition = match &reference.subject {
            Subject::Resource(address) => &module.resources.get(address)?.repetition,
            Subject::Call(name) => &module.calls.get(name)?.repetition,
            _ => return None,
        };
        let is_mistaken = matches!(repetition, Repetition::ForEach(_))
            && reference.rest(traversal).is_empty()
            && each.kind != ExpressionKind::SplatItem;
        let text = message!("hint-splat-on-keys", block = traversal.to_string());
        is_mistaken.then(|| Hint::new(text, part.span, wrap(source.span, "values(", ")")))
    }
}

/// `rule.port` for `rule.value.port`, or `rule` alone as a whole argument.
pub(super) fn iterators_without_value(argument: &Expression, iterator: &str) -> Vec<Hint> {
    let lacks_value = |used: &&Traversal| match used.steps.first() {
        _ if &*used.root.text != iterator => false,
        Some(Step::Attribute(name)) => !matches!(&*name.text, "key" | "value" | "index"),
        Some(Step::Index { .. }) => false,
        None => bare(argument).span == used.span(),
    };
    let hint = |used: &Traversal| {
        let text = message!("hint-iterator-without-value", iterator = iterator);
        Hint::new(text, used.span(), vec![append(used.root.span, ".value")])
    };
    syntax::references(argument).into_iter().filter(lacks_value).map(hint).collect()
}
