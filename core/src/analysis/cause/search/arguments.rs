//! Asks of each argument that decides an update, a replacement or a deferred read where it comes from.

use std::rc::Rc;

use super::changes::whole;
use super::differences::is_blank;
use super::{Difference, Kind, Link, MOST_SOURCES, Question, Search};
use crate::addr::Key;
use crate::analysis::cause::{Source, block_of};
use crate::analysis::label::text_of;
use crate::plan::{Action, ResourceChange};
use crate::value::Cause;

impl Search<'_> {
    /// The differences that force a replacement, or else all of them.
    pub(super) fn deciding(&self, change: &ResourceChange) -> Vec<Difference> {
        let Some(whole) = whole(change) else {
            return change.after.as_ref().map(Difference::unknowns).unwrap_or_default();
        };
        if !change.action.is_replace() || change.replace_paths.is_empty() {
            return whole.leaves();
        }
        change.replace_paths.iter().flat_map(|path| whole.at(path).leaves()).collect()
    }

    fn sources_of(&self, change: &ResourceChange, leaf: &Difference) -> super::Sources {
        self.sources(&change.address, Question::Argument(leaf.argument()?.clone()))
    }

    pub(super) fn is_written(&self, change: &ResourceChange, leaf: &Difference) -> bool {
        self.sources_of(change, leaf).is_some()
    }

    pub(super) fn of_arguments(&self, change: &ResourceChange) -> Vec<Link> {
        let leaves = self.deciding(change);
        // A weak link is a guess, such as an attribute that the provider changes by itself.
        let (mut links, mut weak) = (Vec::new(), None);
        for leaf in &leaves {
            let differs = || Link::intended(Kind::Differs);
            let link = match self.sources_of(change, leaf) {
                Some(sources) if leaf.is_resized => {
                    let members = self.of_members(change, &sources);
                    Some(
                        members
                            .or_else(|| self.of_destroyed(change, leaf, &sources))
                            .unwrap_or_else(differs),
                    )
                }
                Some(sources) if leaf.is_unknown() => self.of_unknown(change, leaf, &sources),
                Some(sources) => {
                    Some(self.of_known(change, leaf, &sources).unwrap_or_else(differs))
                }
                // The argument was deleted.
                None => (is_blank(&leaf.after) && !leaf.is_resized).then(differs),
            };
            match link.map(|link| link.at(leaf)) {
                Some(link) if link.settles() => return vec![link],
                Some(link) if links.len() < MOST_SOURCES => links.push(link),
                Some(_) => {}
                None if self.is_written(change, leaf) => {
                    weak = Some(Link::collateral(Kind::Unknown, None).at(leaf));
                }
                None if !leaf.is_unknown() => weak = weak.or(Some(differs().at(leaf))),
                None => {}
            }
        }
        if links.is_empty() {
            links.push(weak.unwrap_or_else(|| self.of_nothing_written(change)));
        }
        links
    }

    /// What is left when only a type or a sensitive mark differs, or a deleted argument is computed.
    fn of_nothing_written(&self, change: &ResourceChange) -> Link {
        let Some(whole) = whole(change) else { return Link::collateral(Kind::Unknown, None) };
        let forcing = change.replace_paths.first().map(|path| whole.at(path));
        let mut attributes = whole.after.steps().map(|(step, _)| whole.inside(&step));
        let difference = forcing
            .or_else(|| attributes.find(|it| it.before != it.after && self.is_written(change, it)));
        Link { difference, ..Link::intended(Kind::Differs) }
    }

    fn of_unknown(
        &self,
        change: &ResourceChange,
        leaf: &Difference,
        sources: &[Source],
    ) -> Option<Link> {
        let named = match leaf.after.origin().and_then(|origin| origin.cause()) {
            Some(Cause::Function(_)) => return Some(Link::collateral(Kind::Unknown, None)),
            Some(Cause::Attribute { instance, .. }) if *instance != change.address => {
                self.changes.position(instance)
            }
            _ => None,
        };
        let upstream = named.or_else(|| self.guess_unknown(change, leaf, sources))?;
        let source = self.changes.list[upstream];
        let list = self.row(source).map(|row| self.table.edited_row(row).group);
        // A deferred policy document hides which block it lists.
        let behind_read = self.resized.iter().copied().filter(|_| source.action == Action::Read);
        if let Some(list) =
            list.into_iter().chain(behind_read).find(|list| self.lists_all(leaf, *list))
        {
            return Some(Link { list: Some(list), ..Link::intended(Kind::Members) });
        }
        let is_replaced = change.action.is_replace();
        let is_collateral = match source.action {
            // Whether an update is collateral is up to what defers the read.
            Action::Read => is_replaced,
            Action::Create if self.renamed(upstream).is_some() => true,
            Action::Create if self.references.has_drifted(&source.address, None) => true,
            // Only an edit can point an argument at a new block or a new written key. But a
            // block that grows also leaves `sort(aws_subnet.all[*].id)[0]` unknown.
            Action::Create => {
                let is_named = |it: &Source| {
                    it.block.key == source.address.key
                        && it.block.key != Key::None
                        && block_of(&it.block) == block_of(&source.address)
                };
                is_replaced
                    && !leaf.is_in_list
                    && list.is_some_and(|list| self.is_resized[list])
                    && !sources.iter().any(is_named)
            }
            _ => true,
        };
        Some(Link { is_collateral, ..Link::collateral(Kind::Unknown, Some(upstream)) })
    }

    /// A real plan does not say what an unknown value waits for.
    fn guess_unknown(
        &self,
        change: &ResourceChange,
        leaf: &Difference,
        sources: &[Source],
    ) -> Option<usize> {
        let (reader, evidence) = (&change.address, leaf.evidence());
        let by_value = sources.iter().find_map(|it| self.changes.by_value(it, reader, &evidence));
        by_value.or_else(|| {
            sources.iter().find_map(|source| {
                self.changes.nearest(source, reader, &|it| {
                    let read = match (&source.attribute, &it.after) {
                        (Some(name), Some(after)) => after.get(name).or(Some(after)),
                        (_, after) => after.as_ref(),
                    };
                    read.is_some_and(|value| !value.is_wholly_known())
                })
            })
        })
    }

    /// Whether a stored text, such as a policy, names several instances of a block that gains or
    /// loses one. It would have changed even without a shift.
    fn lists_all(&self, leaf: &Difference, list: usize) -> bool {
        if !self.is_resized[list] {
            return false;
        }
        let stored = leaf.stored_words();
        let existing = self.table.groups[list].members.iter().filter(|row| row.before.is_some());
        let named =
            existing.take(2).filter(|row| row.changes().iter().any(|it| names(&stored, it)));
        named.count() == 2
    }

    /// With `one(aws_eip.nat[*].id)`, the value goes when the object does.
    fn of_destroyed(
        &self,
        change: &ResourceChange,
        leaf: &Difference,
        sources: &[Source],
    ) -> Option<Link> {
        let stored = sources.first().map(|_| leaf.stored_words())?;
        let is_lost = |it: &ResourceChange| it.action == Action::Delete && names(&stored, it);
        let upstream =
            sources.iter().find_map(|it| self.changes.nearest(it, &change.address, &is_lost))?;
        Some(Link { upstream: Some(upstream), ..Link::intended(Kind::Flows) })
    }

    fn of_members(&self, change: &ResourceChange, sources: &[Source]) -> Option<Link> {
        let list = sources.iter().find_map(|source| {
            let last = *self.changes.in_reach(source, &change.address).last()?;
            let row = self.table.edited_row(self.row(self.changes.list[last])?);
            (self.is_resized[row.group] && source.block.key == Key::None).then_some(row.group)
        });
        Some(Link { list: Some(list?), ..Link::intended(Kind::Members) })
    }

    fn of_known(
        &self,
        change: &ResourceChange,
        leaf: &Difference,
        sources: &[Source],
    ) -> Option<Link> {
        let (reader, evidence) = (&change.address, leaf.evidence());
        let is_shifted = |at: usize| {
            self.row(self.changes.list[at]).is_some_and(|row| self.table.is_shifted(row))
        };
        // Two blocks also change alike when both read one local, so a match alone proves little.
        let matching = sources.iter().find_map(|source| {
            let at = self.changes.by_value(source, reader, &evidence)?;
            source.differs_in(self.changes.list[at]).unwrap_or_else(|| is_shifted(at)).then_some(at)
        });
        // Through a function such as `md5`, only the reference is left to go by. In a map of
        // tags, it does not tell which of them is meant.
        let named = || {
            sources.iter().filter(|_| leaf.path.0.len() == 1).find_map(|source| {
                let at = self.changes.counterpart(source, reader)?;
                let theirs = self.changes.list[at];
                let read = theirs.after.as_ref()?.get(source.attribute.as_ref()?)?;
                (read.is_wholly_known() && source.differs_in(theirs)?).then_some(at)
            })
        };
        let Some(upstream) = matching.or_else(named) else {
            let members = || {
                self.of_members(change, sources)
                    .filter(|it| it.list.is_some_and(|list| self.lists_all(leaf, list)))
            };
            let destroyed = || self.of_destroyed(change, leaf, sources);
            return self.of_position(change, leaf).or_else(members).or_else(destroyed);
        };
        let flows = Link::collateral(Kind::Flows, Some(upstream));
        Some(Link { is_collateral: is_shifted(upstream), ..flows })
    }
}

/// Whether one of these words holds the id or the ARN of an existing object.
fn names(words: &[Rc<str>], change: &ResourceChange) -> bool {
    let ids =
        ["id", "arn"].into_iter().filter_map(|name| text_of(change.before.as_ref()?.get(name)?));
    ids.filter(|id| !id.is_empty()).any(|id| words.iter().any(|word| word.contains(&*id)))
}
