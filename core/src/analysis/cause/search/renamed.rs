//! Pairs a destroy with the create that is the same object under another address.

use std::mem::{Discriminant, discriminant};

use foldhash::HashMap;

use super::Search;
use super::differences::{fits, is_blank};
use crate::addr::{Key, ResourceInstance};
use crate::analysis::cause::block_of;
use crate::analysis::rewrite::renamed_pairs;
use crate::plan::{Action, Reason, ResourceChange};
use crate::value::Value;

impl Search<'_> {
    /// For either change of such a pair, the other.
    pub fn renamed(&self, change: usize) -> Option<usize> {
        self.renamed.get_or_init(|| self.find_renamed()).get(&change).copied()
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn find_renamed(&self) -> HashMap<usize, usize> {
        let (list, mut renamed) = (&self.changes.list, HashMap::default());
        for (from, to) in renamed_pairs(self.plan) {
            let Some((old, new)) = self.changes.position(from).zip(self.changes.position(to))
            else {
                continue;
            };
            // An object that loses only its key may just as well have left, and another come.
            let is_rekeyed = block_of(from) == block_of(to) && !key_kinds(from).eq(key_kinds(to));
            let has_lost_block = list[old].reason == Some(Reason::DeleteBecauseNoResourceConfig);
            if is_rekeyed || has_lost_block || is_alike(list[old], list[new]) {
                renamed.extend([(old, new), (new, old)]);
            }
        }
        let name = |at: usize| {
            let address = &list[at].address;
            (&address.module, &address.resource.name, &address.key)
        };
        let unpaired = |action| {
            let is_free = |at: &usize| list[*at].deposed.is_none() && !renamed.contains_key(at);
            (0..list.len())
                .filter(|at| list[*at].action == action)
                .filter(is_free)
                .collect::<Vec<_>>()
        };
        let (deleted, created) = (unpaired(Action::Delete), unpaired(Action::Create));
        let deleted: HashMap<_, _> = deleted.into_iter().map(|at| (name(at), at)).collect();
        for new in created {
            if let Some(&old) =
                deleted.get(&name(new)).filter(|old| is_alike(list[**old], list[new]))
            {
                renamed.extend([(old, new), (new, old)]);
            }
        }
        renamed
    }
}

fn key_kinds(address: &ResourceInstance) -> impl Iterator<Item = Discriminant<Key>> {
    address.module.steps().iter().map(|step| &step.key).chain([&address.key]).map(discriminant)
}

/// Whether the new object sets some attributes that the old one has, and all of them as they are.
fn is_alike(old: &ResourceChange, new: &ResourceChange) -> bool {
    let Some((before, after)) = old.before.as_ref().zip(new.after.as_ref()) else { return false };
    let is_set = |it: &Value| it.is_wholly_known() && !is_blank(it);
    let shared = after
        .steps()
        .filter_map(|(step, planned)| is_set(planned).then_some((before.child(&step)?, planned)));
    let mut shared = shared.filter(|(stored, _)| is_set(stored)).peekable();
    shared.peek().is_some() && shared.all(|(stored, planned)| fits(stored, planned))
}
