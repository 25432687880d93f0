//! Tells the changes that were asked for from those that only an index shift causes.

use std::mem::discriminant;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{InstanceTable, RowId, Subject};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::label::text_of;
use crate::analysis::{Analyzer, keyless};
use crate::plan::{Action, Reason, ResourceChange};
use crate::syntax::Body;
use crate::value::{Cause, Value};

impl InstanceTable<'_> {
    /// Whether a row's old element went to another index, or its new element came from one.
    pub fn is_shifted(&self, id: RowId) -> bool {
        let row = &self[id];
        let mut others = row.went_to.into_iter().chain(row.came_from);
        others.any(|other| other != id && discriminant(&self[other].key) == discriminant(&row.key))
    }

    pub(super) fn mark_collateral(&mut self, analyzer: &Analyzer) {
        let shifted: Vec<_> = self.row_ids().filter(|id| self.is_shifted(*id)).collect();
        if shifted.is_empty() {
            return;
        }
        let mut shift = Shift::default();
        for id in shifted {
            let row = &mut self[id];
            let Subject::Change(change) = row.subject else { continue };
            // The object of the removed element was meant to go, even if another takes its index.
            let is_meant = row.went_to.is_none() && change.action.destroys();
            row.is_collateral = !is_meant && !matches!(change.action, Action::NoOp | Action::Read);
            shift.add(change);
        }
        self.mark_dependants(analyzer, shift);
        let collateral = self.row_ids().filter(|id| self[*id].is_collateral);
        let collateral: HashSet<_> =
            collateral.flat_map(|id| self[id].changes()).map(|it| &it.address).collect();
        for row in self.groups.iter_mut().flat_map(|group| &mut group.members) {
            row.is_collateral = row.changes().iter().any(|it| collateral.contains(&it.address));
        }
    }

    /// Marks collateral changes in the blocks that depend on shifted ones, in dependency order.
    fn mark_dependants(&mut self, analyzer: &Analyzer, mut shift: Shift) {
        let (config, graph) = (analyzer.config(), analyzer.graph());
        let mut by_node = HashMap::<_, Vec<_>>::default();
        let mut sources = Vec::new();
        for (position, group) in self.groups.iter().enumerate() {
            let Some(node) = analyzer.block(&group.block).map(|declared| declared.node) else {
                continue;
            };
            by_node.entry(node).or_default().push(position);
            let mut row_ids =
                (0..group.members.len()).map(|member| RowId { group: position, member });
            sources.extend(row_ids.any(|id| self.is_shifted(id)).then_some(node));
        }
        let dependants: HashSet<_> = graph.with_dependants(sources).collect();
        for node in graph.order.iter().filter(|node| dependants.contains(node)) {
            let Some(resource) = graph[*node].resource(config) else { continue };
            for group in by_node.remove(node).unwrap_or_default() {
                for row in &mut self.groups[group].members {
                    let Subject::Change(change) = row.subject else { continue };
                    if change.action == Action::Read {
                        shift.instances.insert(change.address.clone());
                    } else if row.went_to.is_some()
                        && !row.is_collateral
                        && shift.explains(change, &resource.body)
                    {
                        row.is_collateral = true;
                        shift.add(change);
                    }
                }
            }
        }
    }
}

/// The changes that are known so far to come from a shift.
#[derive(Default)]
struct Shift {
    instances: HashSet<ResourceInstance>,
    /// The text that changes in their arguments, such as `("beta", "gamma")`.
    changed_parts: HashSet<(Rc<str>, Rc<str>)>,
    /// For each block, the stored ids of its first two such instances, for [`Self::lists_all`].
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
                self.changed_parts.extend(changed_part(before, after));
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
                    _ => changed_part(before, after)
                        .is_some_and(|changed_part| self.changed_parts.contains(&changed_part)),
                };
                has_evidence |= is_shift;
                is_shift
            })
        });
        is_explained && has_evidence
    }

    /// Whether a stored text, such as a policy, names all instances of `source`'s block. Removing an
    /// element would have changed it even without a shift.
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

/// Two texts without their common start and end. `"logs-one"` to `"logs-two"` gives
/// `("one", "two")`, and so does `"arn:logs-one/*"` to `"arn:logs-two/*"` in a dependant.
fn changed_part(before: &Value, after: &Value) -> Option<(Rc<str>, Rc<str>)> {
    let (before, after) = (text_of(before)?, text_of(after)?);
    let bytes = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = before.chars().zip(after.chars()).map_while(bytes).sum();
    let (before, after) = (&before[start..], &after[start..]);
    let end: usize = before.chars().rev().zip(after.chars().rev()).map_while(bytes).sum();
    Some((before[..before.len() - end].into(), after[..after.len() - end].into()))
}
