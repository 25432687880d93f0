//! Mistakes that plan without an error, or with a baffling one.

mod dynamic;
mod repetition;
mod spelling;

use foldhash::{HashMap, HashSet};

use super::{Analyzer, TextEdit, keyless};
use crate::Message;
use crate::addr::Target;
use crate::sort;
use crate::source::Span;

/// Only this many instances of a block's module, and of the block itself, are checked.
const SAMPLES: usize = 5;

/// Unlike a diagnostic, it is Planground's own opinion. The code of `text` is its stable code.
#[derive(Clone, Debug)]
pub struct Hint {
    pub text: Message,
    pub span: Span,
    /// Without keys. `None` in a local or an output.
    pub block: Option<Target>,
    pub remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    None,
    Edits(Vec<TextEdit>),
    /// `rewrite::to_for_each`, which takes several plans, and so runs only on request.
    ToForEach,
}

impl Hint {
    fn new(text: Message, span: Span, edits: Vec<TextEdit>) -> Self {
        let remedy = if edits.is_empty() { Remedy::None } else { Remedy::Edits(edits) };
        Self { text, span, block: None, remedy }
    }
}

/// The edits that put `open` before a span and `close` after it.
fn wrap(span: Span, open: &str, close: &str) -> Vec<TextEdit> {
    vec![TextEdit::new(Span { end: span.start, ..span }, open), append(span, close)]
}

fn append(span: Span, text: &str) -> TextEdit {
    TextEdit::new(Span { start: span.end, ..span }, text)
}

impl Analyzer<'_> {
    /// In source order. Downloaded modules and JSON files get none: nobody edits those by hand.
    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        let convertible: HashSet<_> =
            super::rewrite::convertible_blocks(self).into_iter().collect();
        let mut visits = HashMap::default();
        for expansion in &self.plan.expansions {
            let Some(declared) = self.block(&expansion.block) else { continue };
            let visits = visits.entry(declared.node).and_modify(|it| *it += 1).or_insert(1);
            if *visits > SAMPLES {
                continue;
            }
            let block = keyless(&expansion.block);
            let mut found = self.dynamic_hints(expansion, &declared);
            found.extend(self.collection_hint(expansion, &declared));
            found.extend(
                convertible
                    .contains(&block)
                    .then(|| repetition::count_over_names(expansion, &declared))
                    .flatten(),
            );
            if *visits == 1 {
                found.extend(self.spelling_hints(expansion.module, &declared));
            }
            hints.extend(found.into_iter().map(|hint| Hint { block: Some(block.clone()), ..hint }));
        }
        hints.extend(
            self.config().ids().flat_map(|module| self.splat_hints_in_named_values(module)),
        );
        hints.retain(|hint| self.is_editable(hint.span));
        sort::by_key(&mut hints, |hint| hint.span);
        hints.dedup_by(|later, first| {
            (later.span, &later.text.code) == (first.span, &first.text.code)
        });
        hints
    }
}
