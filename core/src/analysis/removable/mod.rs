//! The elements of literals that feed a `count` or `for_each`, and how to remove each.

mod cut;
mod element_source;
mod search;

use std::collections::BTreeMap;

use super::label::{USUAL_NAMES, shorten};
use super::site::bare;
use super::{Analyzer, TextEdit};
use crate::addr::quote;
use crate::graph::{Item, NodeId};
use crate::source::{Source, Span};
use crate::syntax::{self, Expression, ExpressionKind};
use cut::ElementText;
use search::LiteralSearch;

/// A list or map that is written out in the text, such as `["a", "b"]`.
#[derive(Clone, Debug)]
pub struct Literal {
    pub span: Span,
    pub elements: Vec<Removable>,
    /// The resource blocks and module calls (as [`Item::Expand`]) that it feeds.
    pub feeds: Vec<NodeId>,
}

#[derive(Clone, Debug)]
pub struct Removable {
    /// The element, or its key in a map, short and as HCL writes it: `"beta"`.
    pub name: String,
    /// Where it is written. In a map, that is both its key and its value.
    pub span: Span,
    pub edit: TextEdit,
}

impl Analyzer<'_> {
    /// In source order. Literals behind a sensitive variable, output or call are left out.
    pub fn feeding_literals(&self) -> Vec<Literal> {
        let (config, graph) = (self.config(), self.graph());
        let mut found = BTreeMap::<Span, (Expression, Vec<NodeId>)>::new();
        let mut steps = 0;
        for id in graph.ids() {
            let node = &graph[id];
            let call = config.node(node.module).parent.zip(config.call(node.module));
            let (module, repetition, body) = match (node.resource(config), call) {
                (Some(resource), _) => (node.module, &resource.repetition, Some(&resource.body)),
                (_, Some((parent, call))) if node.item == Item::Expand => {
                    (parent, &call.repetition, None)
                }
                _ => continue,
            };
            let search = LiteralSearch::new(config, self.dialect());
            for literal in search.literals(module, repetition, body, &mut steps) {
                let (_, feeds) = found.entry(literal.span).or_insert((literal, Vec::new()));
                if feeds.last() != Some(&id) {
                    feeds.push(id);
                }
            }
        }
        let literals = found.into_iter().map(|(span, (literal, feeds))| {
            let elements = elements(self, &self.sources().get(span.file), &literal);
            Some(Literal { span, elements: elements?, feeds })
        });
        literals.flatten().filter(|literal| !literal.elements.is_empty()).collect()
    }
}

/// `None` for a literal whose spans do not lie in the file as written, as inside a JSON string.
fn elements(analyzer: &Analyzer, source: &Source, literal: &Expression) -> Option<Vec<Removable>> {
    let written = source.slice(literal.span);
    let is_json = source.path.ends_with(".json");
    let listed =
        literal.as_list().unwrap_or_default().iter().map(|element| (element, element.span));
    let keyed = literal.as_map().unwrap_or_default().iter();
    let parts: Vec<_> =
        listed.chain(keyed.map(|item| (&item.key, item.key.span.to(item.value.span)))).collect();
    let inside = literal.span.start as usize + 1..(literal.span.end as usize).checked_sub(1)?;
    let element = |(position, (named, span)): (usize, &(&Expression, Span))| {
        let neighbour = |position: Option<usize>| Some(parts.get(position?)?.1.range());
        let previous = neighbour(position.checked_sub(1)).map_or(inside.start, |it| it.end);
        let next = neighbour(Some(position + 1)).map_or(inside.end, |it| it.start);
        let (text, element, is_only) = (&*source.text, span.range(), parts.len() == 1);
        [previous..element.start, element.clone(), element.end..next]
            .into_iter()
            .try_for_each(|range| text.get(range).map(drop))?;
        let cut = ElementText { text, previous, element, next, is_only, is_json }.cut();
        let name = name(analyzer, source, named).unwrap_or_else(|| format!("[{position}]"));
        Some(Removable { name, span: *span, edit: TextEdit::new(Span::new(span.file, cut), "") })
    };
    let is_whole = written.starts_with(['[', '{']) && written.ends_with([']', '}']);
    is_whole.then(|| parts.iter().enumerate().map(element).collect())?
}

fn name(analyzer: &Analyzer, source: &Source, element: &Expression) -> Option<String> {
    let mut is_secret = false;
    element.walk(&mut |part| {
        is_secret |=
            matches!(&part.kind, ExpressionKind::Call(call) if call.name.text.ends_with("sensitive"));
        is_secret |= part.as_string().is_some_and(|text| analyzer.is_secret(text));
    });
    match &bare(element).kind {
        ExpressionKind::String(text) | ExpressionKind::BareKey(text) => {
            (!analyzer.is_secret(text)).then(|| quote(&shorten(text.clone())))
        }
        ExpressionKind::Object(items) => {
            let rank = |item: &&syntax::Item| match &bare(&item.key).kind {
                ExpressionKind::BareKey(key) | ExpressionKind::String(key) => {
                    USUAL_NAMES.iter().position(|it| *it == &**key)
                }
                _ => None,
            };
            let texts = items
                .iter()
                .filter(|item| matches!(bare(&item.value).kind, ExpressionKind::String(_)));
            let naming = texts.min_by_key(|item| rank(item).unwrap_or(USUAL_NAMES.len()));
            name(analyzer, source, &naming?.value)
        }
        _ if is_secret => None,
        _ => {
            let words: Vec<_> = source.slice(element.span).split_whitespace().take(20).collect();
            Some(shorten(words.join(" ").into()).to_string())
        }
    }
}
