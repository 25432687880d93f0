//! Finds the collection whose elements a block's instances stand for.

use crate::addr::{Key, ResourceInstance, Target};
use crate::analysis::site::{Frame, Site, bare};
use crate::analysis::{Analyzer, Declared, holder};
use crate::config::Repetition;
use crate::syntax::{self, Expression, ExpressionKind};
use crate::value::{Data, Value};
use crate::{graph, limits};

/// The list that a `count` goes through, or the collection of a `for_each`.
pub(super) struct Elements {
    collection: Value,
    /// The block that the list is made from: `aws_subnet.all` for `aws_subnet.all[*].id`.
    pub source: Option<Target>,
    /// The maps in which the block looks its element up: `var.rules[var.names[count.index]]`.
    pub maps: Vec<Site>,
    pub has_computed_keys: bool,
}

impl Elements {
    pub fn of(&self, key: &Key) -> Option<Value> {
        let element = match key {
            Key::None => return None,
            Key::Index(index) => self.collection.children().get(*index)?.clone(),
            Key::Name(name) if self.collection.as_items().is_some() => name.clone().into(),
            Key::Name(name) => self.collection.get(name)?.clone(),
        };
        Some(element.marked(self.collection.marks()))
    }
}

impl Analyzer<'_> {
    pub(super) fn elements(&self, block: &Target, declared: &Declared) -> Option<Elements> {
        declared.repetition.expr()?;
        let expanded = self.expanded(block).filter(|expanded| expanded.instances.is_ok())?;
        match declared.repetition {
            Repetition::ForEach(_) => {
                let made = self.repetition_site(block).and_then(|it| self.making_loop(&it));
                let written = made.and_then(|it| self.behind_keys(&it));
                Some(Elements {
                    collection: self.mark_secrets(written.as_ref().or(expanded.value.as_ref())?),
                    source: None,
                    maps: Vec::new(),
                    has_computed_keys: written.is_some(),
                })
            }
            Repetition::Count(_) => self.counted_list(block, declared, expanded.each().len()),
            _ => None,
        }
    }

    /// Of the lists that the block reads by `count.index`, the one whose length is its `count`.
    fn counted_list(&self, block: &Target, declared: &Declared, count: usize) -> Option<Elements> {
        let frame = Frame::new(holder(block));
        let (mut indexed, mut maps, mut uses_index) = (Vec::new(), Vec::new(), false);
        for argument in declared.arguments() {
            argument.walk(&mut |part| {
                uses_index |= is_count_index(part);
                indexed.extend(list_read_by_index(part).map(|list| frame.at(list)));
                maps.extend(map_read_by_element(part).map(|map| frame.at(map)));
            });
        }
        let measured = self.measured(self.repetition_site(block)?).filter(|_| uses_index);
        let text = |site: &Site| self.sources().snippet(site.expression.span);
        let measured_text = measured.as_ref().map(text);
        let lists =
            indexed.into_iter().chain(measured).enumerate().filter_map(|(position, site)| {
                let list = self.value(&site);
                let surplus =
                    list.children().len().checked_sub(count).filter(|_| list.is_known())?;
                let is_measured = list.as_items().is_some() && Some(text(&site)) == measured_text;
                Some(((surplus, !is_measured, position), site, list))
            });
        let (_, site, collection) = lists.min_by_key(|(rank, ..)| *rank)?;
        let source = self.counted_block(site.clone());
        let made = self.making_loop(&site).filter(|_| source.is_none());
        let collection = made.and_then(|it| self.behind_list(&it)).unwrap_or(collection);
        Some(Elements {
            collection: self.mark_secrets(&collection),
            source,
            maps,
            has_computed_keys: false,
        })
    }

    /// The `for` that makes a collection, also through locals and `toset`.
    fn making_loop(&self, collection: &Site) -> Option<Site> {
        let mut site = self.resolve(collection);
        if let ExpressionKind::Call(call) = &site.expression.kind
            && &*call.name.text == "toset"
        {
            site = self.resolve(&site.part(call.arguments.first()?));
        }
        matches!(site.expression.kind, ExpressionKind::For(_)).then_some(site)
    }

    /// The `list` of `length(list)`, also through a local or `cond ? length(list) : 0`.
    pub(super) fn measured(&self, mut count: Site) -> Option<Site> {
        for _ in 0..limits::NESTING {
            count = self.resolve(&count);
            count = match &count.expression.kind {
                ExpressionKind::Call(call) if &*call.name.text == "length" => {
                    return Some(count.part(call.arguments.first()?));
                }
                ExpressionKind::Conditional { condition, if_true, if_false } => {
                    let is_true = self.value(&count.part(condition)).as_bool()?;
                    count.part(if is_true { if_true } else { if_false })
                }
                _ => return None,
            };
        }
        None
    }

    /// The block whose instances a list mirrors, as `aws_subnet.all[*].id` does.
    pub(super) fn counted_block(&self, mut list: Site) -> Option<Target> {
        for _ in 0..limits::NESTING {
            list = self.resolve(&list);
            let (module, key) = (list.frame.module.clone(), Key::None);
            list = match &list.expression.kind {
                ExpressionKind::Splat { source, .. } => list.part(source),
                ExpressionKind::For(each) if each.key.is_none() && each.condition.is_none() => {
                    list.part(&each.collection)
                }
                ExpressionKind::Call(call) if &*call.name.text == "tolist" => {
                    list.part(call.arguments.first()?)
                }
                ExpressionKind::Reference(traversal) => {
                    return match self
                        .subject(&list.frame, traversal)
                        .filter(|(_, path)| path.is_empty())?
                        .0
                    {
                        graph::Subject::Resource(resource) => {
                            Some(Target::Resource(ResourceInstance { module, resource, key }))
                        }
                        graph::Subject::Call(name) => Some(Target::Module(module.child(name, key))),
                        _ => None,
                    };
                }
                _ => return None,
            };
        }
        None
    }

    /// Whether keys are indexes, or are built from the index in a `for` over a list.
    pub(super) fn is_positional(&self, block: &Target, declared: &Declared) -> bool {
        let Repetition::ForEach(_) = declared.repetition else {
            return matches!(declared.repetition, Repetition::Count(_));
        };
        let Some(site) = self.repetition_site(block).map(|it| self.resolve(&it)) else {
            return false;
        };
        let ExpressionKind::For(each) = &site.expression.kind else { return false };
        let (Some(index), Some(key)) = (&each.key_variable, &each.key) else { return false };
        syntax::references(key).iter().any(|used| used.root.text == index.text)
            && matches!(
                self.value(&site.part(&each.collection)).data(),
                Data::List(_) | Data::Tuple(_)
            )
    }
}

fn is_count_index(expression: &Expression) -> bool {
    matches!(&bare(expression).kind, ExpressionKind::Reference(used) if &*used.root.text == "count")
}

/// The `list` of `list[count.index]` or `element(list, count.index)`.
fn list_read_by_index(expression: &Expression) -> Option<&Expression> {
    match &expression.kind {
        ExpressionKind::Index { source, key, .. } => is_count_index(key).then_some(source),
        ExpressionKind::Call(call) if &*call.name.text == "element" => {
            let [list, index] = &call.arguments[..] else { return None };
            is_count_index(index).then_some(list)
        }
        _ => None,
    }
}

/// The `map` of `map[list[count.index]]` or `lookup(map, list[count.index])`.
fn map_read_by_element(expression: &Expression) -> Option<&Expression> {
    let (map, key) = match &expression.kind {
        ExpressionKind::Index { source, key, .. } => (source, key),
        ExpressionKind::Call(call) if &*call.name.text == "lookup" => {
            (call.arguments.first()?, call.arguments.get(1)?)
        }
        _ => return None,
    };
    list_read_by_index(bare(key)).and(Some(map))
}
