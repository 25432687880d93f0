//! Tells the changes that were asked for from those that only an index shift causes.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::rc::Rc;

use super::{InstanceTable, RowId, Subject};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::label::text_of;
use crate::analysis::{Analyzer, keyless};
use crate::plan::{Action, Reason, ResourceChange};
use crate::syntax::Body;
use crate::value::{Cause, Value};

impl InstanceTable<'_> {
    /// Whether it gives its element to another index, or takes one from there.
    pub fn is_shifted(&self, row_id: RowId) -> bool {
        let member = &self[row_id];
        let mut others = member.went_to.into_iter().chain(member.came_from);
        others.any(|other| {
            other != row_id && discriminant(&self[other].key) == discriminant(&member.key)
        })
    }

    pub(super) fn judge(&mut self, analyzer: &Analyzer) {
        let shifted: Vec<_> = self.row_ids().filter(|row_id| self.is_shifted(*row_id)).collect();
        if shifted.is_empty() {
            return;
        }
        let mut shift = Shift::default();
        for row_id in shifted {
            let member = &mut self[row_id];
            let Subject::Change(change) = member.subject else { continue };
            // The object of the removed element was meant to go, even if another takes its index.
            let is_meant = member.went_to.is_none() && change.action.destroys();
            member.is_collateral =
                !is_meant && !matches!(change.action, Action::NoOp | Action::Read);
            shift.add(change);
        }
        self.spread(analyzer, shift);
        let collateral = self.row_ids().filter(|row_id| self[*row_id].is_collateral);
        let collateral: HashSet<_> =
            collateral.flat_map(|row_id| self[row_id].changes()).map(|it| &it.address).collect();
        for member in self.groups.iter_mut().flat_map(|group| &mut group.members) {
            member.is_collateral =
                member.changes().iter().any(|it| collateral.contains(&it.address));
        }
    }

    /// Follows the damage into the blocks that depend on shifted ones, sources first.
    fn spread(&mut self, analyzer: &Analyzer, mut shift: Shift) {
        let (config, graph) = (analyzer.config(), analyzer.graph());
        let mut by_node = HashMap::<_, Vec<_>>::new();
        let mut sources = Vec::new();
        for (position, group) in self.groups.iter().enumerate() {
            let Some(node) = analyzer.block(&group.block).map(|declared| declared.node) else {
                continue;
            };
            by_node.entry(node).or_default().push(position);
            let mut row_ids =
                (0..group.members.len()).map(|member| RowId { group: position, member });
            sources.extend(row_ids.any(|row_id| self.is_shifted(row_id)).then_some(node));
        }
        let dependants: HashSet<_> = graph.with_dependants(sources).collect();
        for node in graph.order.iter().filter(|node| dependants.contains(node)) {
            let Some(resource) = graph[*node].resource(config) else { continue };
            for group in by_node.remove(node).unwrap_or_default() {
                for member in &mut self.groups[group].members {
                    let Subject::Change(change) = member.subject else { continue };
                    if change.action == Action::Read {
                        shift.instances.insert(change.address.clone());
                    } else if member.went_to.is_some()
                        && !member.is_collateral
                        && shift.explains(change, &resource.body)
                    {
                        member.is_collateral = true;
                        shift.add(change);
                    }
                }
            }
        }
    }
}

/// What the shift has touched so far.
#[derive(Default)]
struct Shift {
    instances: HashSet<ResourceInstance>,
    /// How their known arguments change.
    swaps: HashSet<(Rc<str>, Rc<str>)>,
    /// For each declaration, the stored ids of the first two.
    ids: HashMap<Target, Vec<Rc<str>>>,
}

impl Shift {
    fn add(&mut self, change: &ResourceChange) {
        self.instances.insert(change.address.clone());
        let Some(before) = &change.before else { return };
        let ids = self.ids.entry(declaration(&change.address)).or_default();
        if ids.len() < 2 {
            ids.extend(before.get("id").and_then(text_of));
        }
        if let Some(after) = &change.after {
            differences(before, after, &mut |before, after| {
                self.swaps.extend(swap(before, after));
                true
            });
        }
    }

    /// Whether every argument that differs does so because of the shift.
    fn explains(&self, change: &ResourceChange, body: &Body) -> bool {
        let (Some(before), Some(after)) = (&change.before, &change.after) else { return false };
        if change.action != Action::Update && !change.action.is_replace() {
            return false;
        }
        let mut has_evidence = change.reason == Some(Reason::ReplaceByTriggers);
        let blocks =
            body.blocks.iter().map(|block| block.labels.first().unwrap_or(&block.type_name));
        let mut written = body.attributes.iter().map(|attribute| &attribute.name).chain(blocks);
        let is_explained = written.all(|name| {
            let Some((before, after)) = before.get(&name.text).zip(after.get(&name.text)) else {
                return true;
            };
            differences(before, after, &mut |before, after| {
                let is_shift = match after.as_unknown().and_then(|unknown| unknown.origin.cause()) {
                    Some(Cause::Attribute { instance, .. }) if *instance == change.address => {
                        return true;
                    }
                    Some(Cause::Attribute { instance, .. }) => {
                        self.instances.contains(instance) && !self.lists_all(before, instance)
                    }
                    _ => swap(before, after).is_some_and(|swap| self.swaps.contains(&swap)),
                };
                has_evidence |= is_shift;
                is_shift
            })
        });
        is_explained && has_evidence
    }

    /// A text such as a policy that names all instances would have changed without any shift.
    fn lists_all(&self, stored: &Value, source: &ResourceInstance) -> bool {
        let ids = self.ids.get(&declaration(source)).filter(|ids| ids.len() > 1);
        stored
            .as_str()
            .zip(ids)
            .is_some_and(|(text, ids)| ids.iter().all(|id| text.contains(&**id)))
    }
}

fn declaration(instance: &ResourceInstance) -> Target {
    keyless(&Target::Resource(instance.clone()))
}

/// Visits the innermost places that differ, for as long as `visit` answers true.
fn differences(
    before: &Value,
    after: &Value,
    visit: &mut dyn FnMut(&Value, &Value) -> bool,
) -> bool {
    let names = |value: &Value| value.as_fields().map(|fields| fields.names().clone());
    let (old, new) = (before.children(), after.children());
    match before.same_data(after) {
        true => true,
        false if old.is_empty() || old.len() != new.len() || names(before) != names(after) => {
            visit(before, after)
        }
        false => old.iter().zip(new).all(|(before, after)| differences(before, after, visit)),
    }
}

/// The part in which two texts differ, which stays the same when a template wraps them.
fn swap(before: &Value, after: &Value) -> Option<(Rc<str>, Rc<str>)> {
    let (before, after) = (text_of(before)?, text_of(after)?);
    let bytes = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = before.chars().zip(after.chars()).map_while(bytes).sum();
    let (before, after) = (&before[start..], &after[start..]);
    let end: usize = before.chars().rev().zip(after.chars().rev()).map_while(bytes).sum();
    Some((before[..before.len() - end].into(), after[..after.len() - end].into()))
}
