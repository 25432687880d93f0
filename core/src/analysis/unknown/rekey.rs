//! Rewrites a `for_each` over unknown values as a map that has them under known keys.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Obstacle, UnknownKeys};
use crate::addr::{Key, ResourceInstance, Target, quote};
use crate::analysis::label::{naming_attributes, text_of};
use crate::analysis::site::{Site, bare};
use crate::analysis::{EditedFiles, Inquiry, TextEdit, with_key};
use crate::engine::Outcome;
use crate::graph::{Item, Subject};
use crate::source::{Files, Span};
use crate::syntax::{self, Expression, For, Kind, Step, is_identifier};
use crate::value::Value;

/// Edits after which a plan expands the block, and has no error that it did not have before.
#[derive(Clone, Debug)]
pub struct Rekeying {
    pub edits: Vec<TextEdit>,
    /// The keys that the block then has.
    pub keys: Rc<[Key]>,
}

/// A map with known keys, in place of the expression at `span`.
struct Map {
    edit: TextEdit,
    /// What stands for the old `each.key` from now on.
    old_key: String,
}

impl Inquiry<'_> {
    /// `plan` plans other files as `outcome` was planned. Existing instances get `moved` blocks.
    pub fn rekey(
        &self,
        keys: &UnknownKeys,
        outcome: &Outcome,
        plan: &dyn Fn(Rc<dyn Files>) -> Option<Outcome>,
    ) -> Option<Rekeying> {
        let site = self
            .repetition_site(&keys.block)
            .filter(|_| keys.obstacle == Obstacle::KnownAfterApply)?;
        let (mut edits, old_key) = self.edits_for(&site)?;
        edits.extend(self.key_edits(&keys.block, &old_key)?);
        if edits.iter().any(|edit| self.sources().get(edit.span.file).path.ends_with(".json")) {
            return None;
        }
        let attempt = |edits: &[TextEdit]| {
            let after = plan(Rc::new(EditedFiles::new(self.sources(), edits)?))?;
            let errors =
                |outcome: &Outcome| outcome.diagnostics.iter().filter(|it| it.is_error()).count();
            let expansion = after.plan.expansions.iter().find(|it| it.block == keys.block)?;
            let found = expansion.keys.clone().zip(expansion.value.clone());
            found.filter(|_| errors(&after) < errors(outcome))
        };
        let (new_keys, map) = attempt(&edits)?;
        if let Some(moves) = self.moves(&keys.block, &map, &old_key)? {
            edits.push(moves);
            attempt(&edits)?;
        }
        Some(Rekeying { edits, keys: new_keys })
    }

    /// Rewrites the expression itself, or what the module's only caller passes for it.
    fn edits_for(&self, site: &Site) -> Option<(Vec<TextEdit>, String)> {
        let collection = site.part(without_toset(&site.expression));
        let defined = self.resolve(&collection);
        let defined = defined.part(without_toset(&defined.expression));
        let Map { mut edit, old_key } = self.map_for(&self.resolve(&defined))?;
        if defined.frame.module == site.frame.module {
            // A local stays as it is for its other readers.
            edit.span = site.expression.span;
            return Some((vec![edit], old_key));
        }
        let Kind::Reference(traversal) = &collection.expression.kind else { return None };
        let (Subject::Variable(name), path) = self.subject(&site.frame, traversal)? else {
            return None;
        };
        let argument = self.follow(&collection).filter(|_| path.is_empty())?;
        if argument.frame.module != defined.frame.module {
            return None;
        }
        edit.span = argument.expression.span;
        let unwrapped = TextEdit::new(site.expression.span, self.text(&collection.expression));
        let edits = [edit, unwrapped].into_iter().chain(self.retype(site, &name)?);
        Some((edits.collect(), old_key))
    }

    /// Makes a variable a map, provided that nothing else reads it or gives it a value.
    fn retype(&self, site: &Site, name: &Rc<str>) -> Option<Vec<TextEdit>> {
        let (config, graph) = (self.config(), self.graph());
        let id = config.find(&site.frame.module)?;
        let node = graph.find(id, &Item::Variable(name.clone()))?;
        let uses = graph.needing(node).flat_map(|user| &graph[user].uses);
        let readers = uses.filter(|used| graph.used(config, used) == Some(node)).count();
        let callers = config.nodes.iter().filter(|it| it.folder == config.node(id).folder).count();
        let variable = config.module(id).variables.get(name)?;
        if readers != 1 || callers != 1 || !variable.validations.is_empty() {
            return None;
        }
        let header = variable.declaration.header;
        let (file, _) = syntax::parse_file(&self.sources().get(header.file));
        let body = &file.blocks.iter().find(|block| block.header == header)?.body;
        let keyword =
            body.attribute("type").and_then(|it| it.value.as_call()).map(|call| call.name.span);
        let default = body.attribute("default").map(|default| &default.value);
        if default.is_some_and(|default| default.as_list().is_none_or(|list| !list.is_empty())) {
            return None;
        }
        let edits = keyword.map(|span| TextEdit::new(span, "map"));
        Some(edits.into_iter().chain(default.map(|it| TextEdit::new(it.span, "{}"))).collect())
    }

    fn text(&self, expression: &Expression) -> String {
        self.sources().snippet(expression.span)
    }

    fn map_for(&self, site: &Site) -> Option<Map> {
        let mut old_key = "each.value".to_owned();
        let text = match &site.expression.kind {
            Kind::For(each) => self.keyed_for(site, each, &mut old_key)?,
            Kind::Tuple(elements) => self.keyed_literal(site, elements)?,
            Kind::Splat { source, marker, .. } => {
                let source = site.part(call_of("values", source).unwrap_or(source));
                let rest = Span { start: marker.end, ..site.expression.span };
                let (variables, key) = self.stable_key(&source, "key", "item")?;
                let (source, rest) = (self.text(&source.expression), self.sources().snippet(rest));
                format!("{{ for {variables} in {source} : {key} => item{rest} }}")
            }
            _ => self.text(call_of("values", &site.expression)?),
        };
        Some(Map { edit: TextEdit::new(site.expression.span, text), old_key })
    }

    fn keyed_for(&self, site: &Site, each: &For, old_key: &mut String) -> Option<String> {
        let item = &*each.value_variable.text;
        let value = self.text(&each.value);
        if let Some(key) = each.key.as_ref().map(|key| self.text(key)).filter(|key| *key != value) {
            // `item.id => item` keeps the id within reach.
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
    /// A position is none: it shifts.
    fn stable_key(&self, collection: &Site, key: &str, item: &str) -> Option<(String, String)> {
        let collection = self.value(collection);
        if collection.as_fields().is_some() {
            return Some((format!("{key}, {item}"), key.to_owned()));
        }
        let elements = [collection.as_items()?.iter().collect::<Vec<_>>()];
        if elements[0].iter().all(|element| element.as_str().is_some()) {
            return Some((item.to_owned(), item.to_owned()));
        }
        // Of a resource, only what the configuration sets is known before each later apply too.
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
                Some(crate::value::Cause::Attribute { instance, .. }) => {
                    name_after(instance).into()
                }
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

    /// Keeps what the block made of `each.key`.
    fn key_edits(&self, block: &Target, old_key: &str) -> Option<Vec<TextEdit>> {
        let (graph, declared) = (self.graph(), self.block(block)?);
        let arguments = declared.arguments().flat_map(syntax::references);
        let others = graph[declared.node].uses.iter().map(|used| &used.traversal);
        let keys = arguments.chain(others).filter(|used| {
            let step = used.steps.first().and_then(Step::as_attribute);
            &*used.root.text == "each" && step.is_some_and(|name| &*name.text == "key")
        });
        let spans = keys.map(|used| used.span_of(1));
        let spans: HashSet<_> =
            spans.filter(|span| declared.declaration.span.encloses(*span)).collect();
        Some(spans.into_iter().map(|span| TextEdit::new(span, old_key)).collect())
    }

    /// `moved` blocks for the instances that exist. `None` if they cannot be written.
    fn moves(&self, block: &Target, map: &Value, old_key: &str) -> Option<Option<TextEdit>> {
        let existing: Vec<_> = self.plan.unjudged.iter().map(|it| &it.address).collect();
        let declaration = crate::analysis::keyless(block);
        let is_inside = |address: &&&ResourceInstance| {
            let Target::Resource(keyless) =
                crate::analysis::keyless(&Target::Resource((**address).clone()))
            else {
                return false;
            };
            declaration.contains(&keyless)
        };
        let existing: Vec<_> = existing.iter().filter(is_inside).collect();
        if existing.is_empty() {
            return Some(None);
        }
        if !crate::analysis::holder(block).is_root() {
            return None;
        }
        let key_of = |address: &ResourceInstance| match block {
            Target::Resource(_) => address.key.clone(),
            Target::Module(_) => address.module.steps()[0].key.clone(),
        };
        let existing: HashSet<_> = existing.into_iter().map(|address| key_of(address)).collect();
        let span = self.block(block)?.declaration.span;
        let line = if self.sources().get(span.file).text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = String::new();
        for (name, value) in map.as_fields()?.iter() {
            let old = old_key.split('.').skip(2).try_fold(value, |value, name| value.get(name));
            let old = old.filter(|old| !old.marks().secret()).and_then(text_of).map(Key::Name);
            if let Some(old) =
                old.filter(|old| existing.contains(old) && *old != Key::Name(name.clone()))
            {
                let (from, to) = (with_key(block, old), with_key(block, Key::Name(name.clone())));
                text += &[
                    "",
                    "",
                    "moved {",
                    &format!("  from = {from}"),
                    &format!("  to   = {to}"),
                    "}",
                ]
                .join(line);
            }
        }
        Some((!text.is_empty()).then(|| TextEdit::new(Span { start: span.end, ..span }, text)))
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
fn call_of<'e>(function: &str, expression: &'e Expression) -> Option<&'e Expression> {
    let Kind::Call(call) = &bare(expression).kind else { return None };
    let [argument] = &call.arguments[..] else { return None };
    (&*call.name.text == function && !call.expands_last).then_some(bare(argument))
}

fn without_toset(expression: &Expression) -> &Expression {
    call_of("toset", expression).unwrap_or(bare(expression))
}
