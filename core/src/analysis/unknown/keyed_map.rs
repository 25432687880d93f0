//! Rewrites a list of unknown values as a map with known keys.
//!
//! `[for s in aws_subnet.all : s.id]` becomes `{ for key, s in aws_subnet.all : key => s.id }`.

use std::collections::HashSet;
use std::rc::Rc;

use crate::addr::{Key, ResourceInstance, quote};
use crate::analysis::label::naming_attributes;
use crate::analysis::site::{Site, bare};
use crate::analysis::{Analyzer, TextEdit};
use crate::graph::Subject;
use crate::source::Span;
use crate::syntax::{self, Expression, ExpressionKind, For, is_identifier};
use crate::value::Cause;

/// The edit that replaces an expression by a map with known keys.
pub(super) struct KeyedMap {
    pub edit: TextEdit,
    /// What replaces `each.key` in the block: `each.value` or `each.value.id`.
    pub old_key: String,
}

impl Analyzer<'_> {
    pub(super) fn text(&self, expression: &Expression) -> String {
        self.sources().snippet(expression.span)
    }

    pub(super) fn map_for(&self, site: &Site) -> Option<KeyedMap> {
        let mut old_key = "each.value".to_owned();
        let text = match &site.expression.kind {
            ExpressionKind::For(each) => self.keyed_for(site, each, &mut old_key)?,
            ExpressionKind::Tuple(elements) => self.keyed_literal(site, elements)?,
            ExpressionKind::Splat { source, marker, .. } => {
                let source = site.part(call_of("values", source).unwrap_or(source));
                let rest = Span { start: marker.end, ..site.expression.span };
                let (variables, key) = self.stable_key(&source, "key", "item")?;
                let (source, rest) = (self.text(&source.expression), self.sources().snippet(rest));
                format!("{{ for {variables} in {source} : {key} => item{rest} }}")
            }
            _ => self.text(call_of("values", &site.expression)?),
        };
        Some(KeyedMap { edit: TextEdit::new(site.expression.span, text), old_key })
    }

    fn keyed_for(&self, site: &Site, each: &For, old_key: &mut String) -> Option<String> {
        let item = &*each.value_variable.text;
        let value = self.text(&each.value);
        if let Some(key) = each.key.as_ref().map(|key| self.text(key)).filter(|key| *key != value) {
            // With `item.id => item`, the old key can still be read, as `each.value.id`.
            let rest = key.strip_prefix(item).filter(|_| value == item && !each.groups)?;
            each.key.as_ref()?.as_traversal()?;
            old_key.push_str(rest);
        }
        let mut taken = HashSet::from([item]);
        for part in each.scoped() {
            taken.extend(syntax::references(part).into_iter().map(|used| &*used.root.text));
        }
        let fresh = ["key", "name", "stable_key"].into_iter().find(|name| !taken.contains(name));
        let written = each.key_variable.as_ref().map(|name| &*name.text);
        let (variables, key) =
            self.stable_key(&site.part(&each.collection), written.or(fresh)?, item)?;
        let variables = written.map_or(variables, |written| format!("{written}, {item}"));
        let filter = each.condition.as_ref().map(|it| format!(" if {}", self.text(it)));
        let (collection, filter) = (self.text(&each.collection), filter.unwrap_or_default());
        Some(format!("{{ for {variables} in {collection} : {key} => {value}{filter} }}"))
    }

    /// The variables of a `for` over a collection, and a key that survives edits to it.
    /// An index shifts, so it is taken only for the instances of a counted block, which have no
    /// other key and shift anyway.
    fn stable_key(&self, collection: &Site, key: &str, item: &str) -> Option<(String, String)> {
        let by_index = || (format!("{key}, {item}"), key.to_owned());
        self.key_by_name(collection, key, item)
            .or_else(|| self.is_counted(collection).then(by_index))
    }

    /// Whether a list is a block with `count`, or a splat of one.
    fn is_counted(&self, list: &Site) -> bool {
        let mut list = self.resolve(list);
        if let ExpressionKind::Splat { source, .. } = &list.expression.kind {
            list = self.resolve(&list.part(source));
        }
        let ExpressionKind::Reference(traversal) = &list.expression.kind else { return false };
        let subject = self.subject(&list.frame, traversal).filter(|(_, path)| path.is_empty());
        matches!(subject, Some((Subject::Resource(_) | Subject::Call(_), _)))
            && self.value(&list).as_items().is_some()
    }

    fn key_by_name(&self, collection: &Site, key: &str, item: &str) -> Option<(String, String)> {
        let collection = self.mark_secrets(&self.value(collection));
        if collection.as_fields().is_some() {
            return Some((format!("{key}, {item}"), key.to_owned()));
        }
        let elements = [collection.as_items()?.iter().collect::<Vec<_>>()];
        if elements[0].iter().all(|element| element.as_str().is_some()) {
            return (!collection.deep_marks().secret()).then(|| (item.to_owned(), item.to_owned()));
        }
        // An existing resource's `id` is known now, but would not be for the next new instance.
        let is_written = |name: &&Rc<str>| !matches!(&***name, "id" | "arn" | "output");
        let attribute =
            naming_attributes(&elements).filter(is_written).find(|it| is_identifier(it))?;
        Some((item.to_owned(), format!("{item}.{attribute}")))
    }

    /// A known string is its own key, and an unknown one is named after its source.
    fn keyed_literal(&self, site: &Site, elements: &[Expression]) -> Option<String> {
        let mut seen = HashSet::new();
        let entry = |element: &Expression| {
            let value = self.value(&site.part(element));
            let name = match value.origin().and_then(|origin| origin.cause()) {
                Some(Cause::Attribute { instance, .. }) => name_after(instance).into(),
                _ => element.as_string()?.clone(),
            };
            let key = if is_identifier(&name) && &*name != "for" {
                name.to_string()
            } else {
                quote(&name)
            };
            seen.insert(name).then(|| format!("{key} = {}", self.text(element)))
        };
        let entries: Vec<_> = elements.iter().map(entry).collect::<Option<_>>()?;
        Some(format!("{{ {} }}", entries.join(", ")))
    }
}

fn name_after(instance: &ResourceInstance) -> String {
    match &instance.key {
        Key::None => instance.resource.name.to_string(),
        Key::Index(index) => format!("{}_{index}", instance.resource.name),
        Key::Name(key) => key.to_string(),
    }
}

/// The only argument of a call to `function`.
pub(super) fn call_of<'e>(function: &str, expression: &'e Expression) -> Option<&'e Expression> {
    let ExpressionKind::Call(call) = &bare(expression).kind else { return None };
    let [argument] = &call.arguments[..] else { return None };
    (&*call.name.text == function && !call.expands_last).then_some(bare(argument))
}
