//! Rewrites a `for_each` over unknown values so that its keys are known, and proves it by planning.

use std::collections::HashSet;
use std::rc::Rc;

use super::keyed_map::{KeyedMap, call_of};
use super::{Obstacle, UnknownKeys};
use crate::addr::{Key, Target};
use crate::analysis::edit::block_around;
use crate::analysis::label::text_of;
use crate::analysis::rewrite::{Move, moved_blocks};
use crate::analysis::site::{Site, bare};
use crate::analysis::{Analyzer, EditedFiles, TextEdit, keyless, with_key};
use crate::engine::Outcome;
use crate::graph::{Item, Subject};
use crate::plan::Unjudged;
use crate::syntax::{self, Expression, ExpressionKind, Step};
use crate::value::Value;

/// Edits after which a plan expands the block, and has no error that it did not have before.
#[derive(Clone, Debug)]
pub struct Rekeying {
    pub edits: Vec<TextEdit>,
    /// The keys that the block then has.
    pub keys: Rc<[Key]>,
}

impl Analyzer<'_> {
    /// `outcome` is the one that this analyzer was made from. Existing instances get `moved` blocks.
    pub fn rekey(&self, keys: &UnknownKeys, outcome: &Outcome) -> Option<Rekeying> {
        let site = self
            .repetition_site(&keys.block)
            .filter(|_| keys.obstacle == Obstacle::KnownAfterApply)?;
        let (mut edits, old_key) = self.edits_for(&site)?;
        edits.extend(self.key_edits(&keys.block, &old_key)?);
        if edits.iter().any(|edit| self.sources().get(edit.span.file).path.ends_with(".json")) {
            return None;
        }
        let attempt = |edits: &[TextEdit]| {
            let after = outcome.replan(Rc::new(EditedFiles::new(self.sources(), edits)?))?;
            let errors =
                |outcome: &Outcome| outcome.diagnostics.iter().filter(|it| it.is_error()).count();
            let expansion = after.plan.expansions.iter().find(|it| it.block == keys.block)?;
            let found = expansion.keys.clone().zip(expansion.value.clone());
            found.filter(|_| errors(&after) < errors(outcome))
        };
        let (new_keys, map) = attempt(&edits)?;
        let moves = self.moves(&keys.block, &map, &old_key)?;
        if !moves.is_empty() {
            edits.push(moved_blocks(self.config(), self.sources(), &moves)?);
            attempt(&edits)?;
        }
        Some(Rekeying { edits, keys: new_keys })
    }

    /// Rewrites the expression itself, or what the module's only caller passes for it.
    fn edits_for(&self, site: &Site) -> Option<(Vec<TextEdit>, String)> {
        let collection = site.part(without_toset(&site.expression));
        let defined = self.resolve(&collection);
        let defined = defined.part(without_toset(&defined.expression));
        let KeyedMap { mut edit, old_key } = self.map_for(&self.resolve(&defined))?;
        if defined.frame.module == site.frame.module {
            // A local stays as it is for its other readers.
            edit.span = site.expression.span;
            return Some((vec![edit], old_key));
        }
        let ExpressionKind::Reference(traversal) = &collection.expression.kind else { return None };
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
        let body = block_around(self.sources(), variable.declaration.header)?.body;
        let keyword =
            body.attribute("type").and_then(|it| it.value.as_call()).map(|call| call.name.span);
        let default = body.attribute("default").map(|default| &default.value);
        if default.is_some_and(|default| default.as_list().is_none_or(|list| !list.is_empty())) {
            return None;
        }
        let edits = keyword.map(|span| TextEdit::new(span, "map"));
        Some(edits.into_iter().chain(default.map(|it| TextEdit::new(it.span, "{}"))).collect())
    }

    /// Replaces each `each.key` in the block by `old_key`, so that arguments keep their values.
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

    /// The moves that keep a block's existing instances. `None` if another instance of the
    /// module has some too.
    fn moves(&self, block: &Target, map: &Value, old_key: &str) -> Option<Vec<Move>> {
        let (declaration, depth) = (keyless(block), block.module().steps().len());
        let mut existing = HashSet::new();
        for Unjudged { address, .. } in &self.plan.unjudged {
            let instance = match block {
                Target::Resource(_) => Target::Resource(address.clone()),
                Target::Module(_) => {
                    Target::Module(address.module.steps().iter().take(depth).cloned().collect())
                }
            };
            if keyless(&instance) == declaration {
                // The new keys are known only for this instance of the module.
                (with_key(&instance, Key::None) == *block).then(|| existing.insert(instance))?;
            }
        }
        let moves = map.as_fields()?.iter().filter_map(|(name, value)| {
            let old = old_key.split('.').skip(2).try_fold(value, |value, name| value.get(name))?;
            let from = with_key(block, Key::Name(text_of(old).filter(|_| !old.marks().secret())?));
            let to = with_key(block, Key::Name(name.clone()));
            (existing.contains(&from) && from != to).then_some(Move { from, to })
        });
        Some(moves.collect())
    }
}

fn without_toset(expression: &Expression) -> &Expression {
    call_of("toset", expression).unwrap_or(bare(expression))
}
