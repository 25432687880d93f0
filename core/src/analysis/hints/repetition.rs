//! Hints about what `count` and `for_each` are given.

use std::collections::HashSet;

use super::{Hint, Remedy, wrap};
use crate::analysis::label::naming_attributes;
use crate::analysis::site::bare;
use crate::analysis::{Analyzer, Declared, Label};
use crate::config::Repetition;
use crate::message;
use crate::plan::Expansion;
use crate::source::Span;
use crate::syntax::{self, ExpressionKind, is_identifier};
use crate::value::{Data, Type, Value};

impl Analyzer<'_> {
    pub(super) fn collection_hint(
        &self,
        expansion: &Expansion,
        declared: &Declared,
    ) -> Option<Hint> {
        let Repetition::ForEach(written) = declared.repetition else { return None };
        let value = expansion.value.as_ref()?;
        match value.data() {
            Data::List(_) | Data::Tuple(_) => {
                Some(list_as_for_each(&self.mark_secrets(value), written.span))
            }
            Data::Set(_) => self.dropped_duplicate(expansion, written.span),
            _ => None,
        }
    }

    /// Spots `toset(["a", "a"])`. In `toset(concat(x, y))`, dropping duplicates is usually the aim.
    fn dropped_duplicate(&self, expansion: &Expansion, span: Span) -> Option<Hint> {
        let site = self.resolve(&self.repetition_site(&expansion.block)?);
        let ExpressionKind::Call(call) = &site.expression.kind else { return None };
        let given = site.part(call.arguments.first().filter(|_| &*call.name.text == "toset")?);
        if !matches!(
            self.resolve(&given).expression.kind,
            ExpressionKind::Tuple(_) | ExpressionKind::Reference(_)
        ) {
            return None;
        }
        let list = Some(self.mark_secrets(&self.value(&given)))
            .filter(|list| !list.deep_marks().secret())?;
        let mut seen = HashSet::new();
        let repeated =
            list.children().iter().find(|it| it.as_str().is_some_and(|it| !seen.insert(it)))?;
        let text = message!(
            "hint-duplicates-dropped",
            name = Label::of(repeated)?.to_string(),
            elements = list.children().len(),
            instances = expansion.keys.as_ref()?.len(),
        );
        Some(Hint::new(text, span, Vec::new()))
    }
}

fn list_as_for_each(list: &Value, span: Span) -> Hint {
    let elements = list.children();
    let sides = [elements.iter().collect()];
    let is_text = |it: &Value| *it.ty() == Type::String && !it.is_null();
    let is_usable = !list.deep_marks().secret() && list.is_wholly_known();
    match naming_attributes(&sides).find(|name| is_identifier(name)) {
        Some(name) if !list.marks().secret() => {
            let edits = wrap(span, "{ for item in ", &format!(" : item.{name} => item }}"));
            Hint::new(message!("hint-objects-as-for-each", name = name), span, edits)
        }
        _ if is_usable && elements.iter().all(is_text) => {
            Hint::new(message!("hint-list-as-for-each"), span, wrap(span, "toset(", ")"))
        }
        _ => Hint::new(message!("hint-list-needs-keys"), span, Vec::new()),
    }
}

/// Suggests `for_each`, unless nothing can shift: there is one instance, or none reads `count.index`.
pub(super) fn count_over_names(expansion: &Expansion, declared: &Declared) -> Option<Hint> {
    let is_index = |used: &&syntax::Traversal| &*used.root.text == "count";
    let reads_index =
        declared.arguments().any(|it| syntax::references(bare(it)).iter().any(is_index));
    let span = declared.repetition.expr().filter(|_| reads_index)?.span;
    (expansion.keys.as_ref()?.len() > 1).then(|| Hint {
        remedy: Remedy::ToForEach,
        ..Hint::new(message!("hint-count-over-names"), span, Vec::new())
    })
}
