//! Links each change to its direct cause.
//!
//! It compares values that the plan already has, and asks for references once for each block and
//! argument, so it takes time in proportion to the changes.

mod arguments;
mod changes;
mod differences;
mod link;
mod position;
mod renamed;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

pub use differences::Difference;
pub use link::{Chosen, Kind, Link};

use super::{References, Source, block_of};
use crate::addr::{Key, ResourceInstance, Target};
use crate::analysis::instance_table::{InstanceTable, RowId};
use crate::plan::{Action, Plan, Reason, ResourceChange};
use changes::Changes;

/// More changing blocks than this behind one argument are not looked at.
const MOST_SOURCES: usize = 16;

/// How many instances at each end of a block a shifted one is compared with.
const NEIGHBOURS: usize = 2;

/// What can be asked about a block.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Question {
    Argument(Rc<str>),
    Repetition,
    Triggers,
    Awaited,
}

type Sources = Option<Rc<[Source]>>;

pub struct Search<'a> {
    pub plan: &'a Plan,
    pub table: &'a InstanceTable<'a>,
    pub references: &'a dyn References,
    pub changes: Changes<'a>,
    /// For each group of the table, whether it gains or loses an element and keeps another.
    is_resized: Vec<bool>,
    sources: RefCell<HashMap<(ResourceInstance, Question), Sources>>,
    by_name: OnceCell<HashMap<String, ResourceInstance>>,
    /// The first few of those groups.
    resized: Vec<usize>,
    positions: position::Positions,
    renamed: OnceCell<HashMap<usize, usize>>,
}

impl<'a> Search<'a> {
    pub fn new(
        plan: &'a Plan,
        table: &'a InstanceTable<'a>,
        references: &'a dyn References,
    ) -> Self {
        let is_resized: Vec<_> = table.groups.iter().map(|group| group.is_resized()).collect();
        Self {
            resized: (0..is_resized.len())
                .filter(|it| is_resized[*it])
                .take(MOST_SOURCES)
                .collect(),
            plan,
            table,
            references,
            changes: Changes::new(plan),
            is_resized,
            sources: RefCell::default(),
            by_name: OnceCell::new(),
            positions: Default::default(),
            renamed: OnceCell::new(),
        }
    }

    /// One for each of [`Self::changes`].
    pub fn links(&self) -> Vec<Chosen> {
        link::choose(self.changes.list.iter().map(|change| self.candidates(change)).collect())
    }

    pub fn row(&self, change: &ResourceChange) -> Option<RowId> {
        self.table.find(&Target::Resource(change.address.clone()))
    }

    /// The sources that have changes. `None` for an argument that is not written.
    fn sources(&self, instance: &ResourceInstance, question: Question) -> Sources {
        let mut known = self.sources.borrow_mut();
        let found =
            known.entry((block_of(instance), question)).or_insert_with_key(|(block, it)| {
                let is_changing = |it: &Source| {
                    block_of(&it.block) != *block && !self.changes.of_block(&it.block).is_empty()
                };
                let all = match it {
                    Question::Argument(name) => self.references.argument(block, name)?,
                    Question::Repetition => {
                        self.references.repetition(&Target::Resource(block.clone()))
                    }
                    Question::Triggers => self.references.triggers(block),
                    Question::Awaited => {
                        self.references.nearest_awaited(block, &is_changing, MOST_SOURCES)
                    }
                };
                Some(all.into_iter().filter(is_changing).take(MOST_SOURCES).collect())
            });
        found.clone()
    }

    fn candidates(&self, change: &ResourceChange) -> Vec<Link> {
        let row = self.row(change);
        let listed = |link| Link { list: row.map(|it| self.table.edited_row(it).group), ..link };
        let shifted =
            row.filter(|row| self.table.is_shifted(*row) && !self.changes_anyway(change, *row));
        let only = match (change.action, change.reason, shifted) {
            _ if change.deposed.is_some() => Link::intended(Kind::Deposed),
            _ if self.plan.is_destroy => return self.of_destruction(change),
            (Action::Read, ..) => return self.of_read(change),
            (Action::Forget, ..) => Link::intended(Kind::Gone),
            (_, Some(Reason::ReplaceBecauseTainted), _) => Link::intended(Kind::Tainted),
            (_, Some(Reason::ReplaceByRequest), _) => Link::intended(Kind::Requested),
            (action, _, Some(row)) => listed(Link {
                // The object of the removed element was meant to go, even if another takes its index.
                is_collateral: !(self.table[row].went_to.is_none() && action.destroys()),
                difference: self
                    .deciding(change)
                    .into_iter()
                    .find(|it| self.is_written(change, it)),
                ..Link::intended(Kind::Shifted)
            }),
            (Action::Create, ..) => self.with_repetition(change, listed(Link::intended(Kind::New))),
            (Action::Delete, ..) => {
                self.with_repetition(change, listed(Link::intended(Kind::Gone)))
            }
            (_, Some(Reason::ReplaceByTriggers), _) => return self.of_triggers(change),
            _ => return self.of_arguments(change),
        };
        vec![only]
    }

    /// Whether a shifted instance changes just as its neighbours do. A shift gives each instance
    /// other values, so this is an edit to the block.
    fn changes_anyway(&self, change: &ResourceChange, row: RowId) -> bool {
        let stays = |it: &ResourceChange| it.before.is_some() && it.after.is_some();
        if !stays(change) || (self.table[row].went_to.is_none() && change.action.destroys()) {
            return false;
        }
        let block = self.changes.of_block(&change.address).iter();
        let ends = block.clone().take(NEIGHBOURS).chain(block.rev().take(NEIGHBOURS));
        let mut others = ends
            .map(|at| self.changes.list[*at])
            .filter(|it| stays(it) && it.address != change.address)
            .peekable();
        let written = |change: &ResourceChange| {
            let mut leaves = self.deciding(change);
            leaves.retain(|it| self.is_written(change, it));
            leaves
        };
        let own = written(change);
        let is_shared = |other: &ResourceChange| {
            let theirs = written(other);
            own.len() == theirs.len() && own.iter().zip(&theirs).all(|(a, b)| a.is_like(b))
        };
        !own.is_empty() && others.peek().is_some() && others.all(is_shared)
    }

    /// With `for_each = aws_subnet.all`, an instance comes and goes with its subnet.
    fn with_repetition(&self, change: &ResourceChange, link: Link) -> Link {
        let address = &change.address;
        let own_group = self.row(change).map(|row| row.group);
        if address.key == Key::None || link.list != own_group {
            return link;
        }
        let sources = self.sources(address, Question::Repetition).unwrap_or_default();
        let mut found = sources.iter().filter_map(|it| self.changes.counterpart(it, address));
        let upstream = found.find(|at| {
            let theirs = self.changes.list[*at];
            theirs.action == change.action && theirs.address.key == address.key
        });
        Link { upstream, ..link }
    }

    fn of_triggers(&self, change: &ResourceChange) -> Vec<Link> {
        let sources = self.sources(&change.address, Question::Triggers).unwrap_or_default();
        let is_altered = |it: &ResourceChange| it.action.updates_or_replaces();
        let fired = sources.iter().filter_map(|source| {
            let differs =
                |it: &ResourceChange| is_altered(it) && source.differs_in(it) != Some(false);
            self.changes.nearest(source, &change.address, &differs)
        });
        let link = |upstream| Link::collateral(Kind::Triggered, upstream);
        let mut links: Vec<_> = fired.map(|it| link(Some(it))).collect();
        if links.is_empty() {
            // An attribute may also fire by turning sensitive.
            let any = |it: &Source| self.changes.nearest(it, &change.address, &is_altered);
            links.push(link(sources.iter().find_map(any)));
        }
        if !change.replace_paths.is_empty() {
            links.extend(self.of_arguments(change));
        }
        links
    }

    fn of_read(&self, change: &ResourceChange) -> Vec<Link> {
        match change.reason {
            Some(Reason::ReadBecauseCheckNested) => return vec![Link::intended(Kind::Check)],
            Some(Reason::ReadBecauseConfigUnknown) => return self.of_arguments(change),
            _ => {}
        }
        let address = &change.address;
        let sources = self.sources(address, Question::Awaited).unwrap_or_default();
        let is_pending = |it: &ResourceChange| it.reason != Some(Reason::ReadBecauseCheckNested);
        let link = |source: &Source, upstream| Link {
            depends_on: source.depends_on.clone(),
            ..Link::collateral(Kind::Waits, Some(upstream))
        };
        let near = |it: &Source| Some(link(it, self.changes.nearest(it, address, &is_pending)?));
        // A data source waits for whole blocks, so any of their instances holds it back.
        let any = |it: &Source| Some(link(it, *self.changes.of_block(&it.block).first()?));
        let found = sources.iter().find_map(near).or_else(|| sources.iter().find_map(any));
        vec![found.unwrap_or(Link::collateral(Kind::Waits, None))]
    }

    fn of_destruction(&self, change: &ResourceChange) -> Vec<Link> {
        let address = &change.address;
        if self.references.is_targeted(address) {
            return vec![Link::intended(Kind::Destroying)];
        }
        let named = |block: &ResourceInstance| (block.to_string(), block.clone());
        let blocks = self.by_name.get_or_init(|| self.changes.blocks().map(named).collect());
        let mut links = Vec::new();
        for name in self.references.dependencies(address).iter() {
            let Some(block) = blocks.get(&**name).cloned() else { continue };
            let is_sibling = block.module.calls().eq(address.module.calls());
            let any = self.changes.of_block(&block).first().copied().filter(|_| !is_sibling);
            let source = Source { block, attribute: None, depends_on: None };
            let upstream = self.changes.nearest(&source, address, &|_| true).or(any);
            links.extend(upstream.map(|it| Link::collateral(Kind::Reached, Some(it))));
        }
        if links.is_empty() {
            links.push(Link::collateral(Kind::Reached, None));
        }
        links
    }
}
