//! Rewrites a `for_each` over unknown values so that its keys are known, and proves it by planning.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::keyed_map::{KeyedMap, call_of};
use super::{Obstacle, UnknownKeys};
use crate::addr::{Key, Target};
use crate::analysis::batch::{BatchSize, has_new_error};
use crate::analysis::edit::block_around;
use crate::analysis::label::text_of;
use crate::analysis::rewrite::{Move, containers, moved_blocks};
use crate::analysis::site::{Site, bare};
use crate::analysis::{Analyzer, EditedFiles, TextEdit, keyless, with_key};
use crate::engine::Outcome;
use crate::graph::{Item, Subject};
use crate::syntax::{self, Expression, ExpressionKind, Step};
use crate::value::Value;

/// Edits after which a plan expands the block, and has no error that it did not have before.
#[derive(Clone, Debug)]
pub struct Rekeying {
    pub edits: Vec<TextEdit>,
    /// The keys that the block then has.
    pub keys: Rc<[Key]>,
}

/// A rewrite that is yet to be tried.
struct Draft<'a> {
    /// Among the blocks that were asked for.
    position: usize,
    block: &'a Target,
    edits: Vec<TextEdit>,
    /// How the block then spells what `each.key` was.
    old_key: String,
}

impl Analyzer<'_> {
    /// `outcome` is the one that this analyzer was made from. Existing instances get `moved` blocks.
    pub fn rekey(&self, keys: &UnknownKeys, outcome: &Outcome) -> Option<Rekeying> {
        self.rekey_each(std::slice::from_ref(keys), outcome).pop()?
    }

    /// As [`Self::rekey`] of each, with far fewer plans.
    pub fn rekey_each(&self, all: &[UnknownKeys], outcome: &Outcome) -> Vec<Option<Rekeying>> {
        let mut found = vec![None; all.len()];
        for (position, rekeying) in self.rekey_in_batches(all, outcome, all.len()).flatten() {
            found[position] = Some(rekeying);
        }
        found
    }

    /// The rewrites that work, with their positions in `all`, as they were proved together.
    pub(in crate::analysis) fn rekey_in_batches(
        &self,
        all: &[UnknownKeys],
        outcome: &Outcome,
        most: usize,
    ) -> impl Iterator<Item = Vec<(usize, Rekeying)>> {
        let drafts =
            all.iter().enumerate().filter_map(|(position, keys)| self.draft(position, keys));
        // A rewrite is proved by the error that it removes, and `-destroy` may report none.
        let drafts: Vec<_> = if outcome.has_errors() { drafts.collect() } else { Vec::new() };
        let (mut size, mut done) = (BatchSize::all(), 0);
        std::iter::from_fn(move || {
            loop {
                let batch = drafts[done..].chunks(size.most().min(most).max(1)).next()?;
                let proved = size.verdict(batch.len(), self.prove(batch, outcome).ok_or(()));
                done += if proved.is_some() { batch.len() } else { 0 };
                if let Some(Ok(proved)) = proved {
                    return Some(proved);
                }
            }
        })
    }

    fn draft<'k>(&self, position: usize, keys: &'k UnknownKeys) -> Option<Draft<'k>> {
        let block = &keys.block;
        let site =
            self.repetition_site(block).filter(|_| keys.obstacle == Obstacle::KnownAfterApply)?;
        let (mut edits, old_key) = self.edits_for(&site)?;
        edits.extend(self.key_edits(block, &old_key)?);
        let is_json = |edit: &TextEdit| self.sources().get(edit.span.file).path.ends_with(".json");
        (!edits.iter().any(is_json)).then_some(Draft { position, block, edits, old_key })
    }

    fn prove(&self, drafts: &[Draft], outcome: &Outcome) -> Option<Vec<(usize, Rekeying)>> {
        let attempt = |edits: &[TextEdit]| -> Option<Vec<_>> {
            let after = outcome.replan(Rc::new(EditedFiles::new(self.sources(), edits)?))?;
            let is_better = after.errors().count() < outcome.errors().count()
                && (drafts.len() == 1 || !has_new_error(outcome, &after));
            if !is_better {
                return None;
            }
            // Reversed, so that a block's first expansion stays.
            let by_block: HashMap<_, _> =
                after.plan.expansions.iter().rev().map(|it| (&it.block, it)).collect();
            let expanded = |draft: &Draft| {
                let expansion = by_block.get(draft.block)?;
                expansion.keys.clone().zip(expansion.value.clone())
            };
            drafts.iter().map(expanded).collect()
        };
        // The calls of one module share the edits inside it.
        let mut seen = HashSet::new();
        let edits = drafts.iter().flat_map(|it| &it.edits).filter(|edit| seen.insert(*edit));
        let mut edits: Vec<_> = edits.cloned().collect();
        let (existing, mut proved) = (self.unjudged_by_block(), Vec::new());
        for (draft, (keys, map)) in drafts.iter().zip(attempt(&edits)?) {
            let mut own = draft.edits.clone();
            let moves = moves(draft, &map, existing.get(&keyless(draft.block)))?;
            if !moves.is_empty() {
                own.push(moved_blocks(self.config(), self.sources(), &moves)?);
                edits.extend(own.last().cloned());
            }
            proved.push((draft.position, Rekeying { edits: own, keys }));
        }
        if edits.len() > seen.len() {
            attempt(&edits)?;
        }
        Some(proved)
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

    /// The resource and module instances that hold an object which the plan could not judge.
    fn unjudged_by_block(&self) -> HashMap<Target, HashSet<Target>> {
        let mut found = HashMap::<_, HashSet<_>>::new();
        for instance in self.plan.unjudged.iter().flat_map(|it| containers(&it.address)) {
            found.entry(keyless(&instance)).or_default().insert(instance);
        }
        found
    }
}

/// The moves that keep a block's `existing` instances. `None` if another instance of the module has
/// some too, since the new keys are known only for this one.
fn moves(draft: &Draft, map: &Value, existing: Option<&HashSet<Target>>) -> Option<Vec<Move>> {
    let Draft { block, old_key, .. } = draft;
    if existing.into_iter().flatten().any(|instance| with_key(instance, Key::None) != **block) {
        return None;
    }
    let moves = map.as_fields()?.iter().filter_map(|(name, value)| {
        let old = old_key.split('.').skip(2).try_fold(value, |value, name| value.get(name))?;
        let from = with_key(block, Key::Name(text_of(old).filter(|_| !old.marks().secret())?));
        let to = with_key(block, Key::Name(name.clone()));
        (existing?.contains(&from) && from != to).then_some(Move { from, to })
    });
    Some(moves.collect())
}

fn without_toset(expression: &Expression) -> &Expression {
    call_of("toset", expression).unwrap_or(bare(expression))
}
