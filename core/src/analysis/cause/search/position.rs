//! Shifts that no `count` is behind: `index(var.zones, each.key)`, `var.zones[0]`, a `for`'s index.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{Difference, Kind, Link, Search};
use crate::addr::{Key, Path, ResourceInstance};
use crate::analysis::cause::block_of;
use crate::analysis::label::text_of;
use crate::plan::ResourceChange;
use crate::value::Value;

/// How many attributes of one block are tried.
const MOST_TRIES: usize = 8;
/// A written index is small, so only the start of a list is tried.
const MOST_ELEMENTS: usize = 16;

#[derive(Default)]
pub struct Positions {
    may_read: RefCell<HashMap<(ResourceInstance, Rc<str>), bool>>,
    columns: RefCell<HashMap<ResourceInstance, Vec<(Path, Column)>>>,
}

/// One attribute across the changing instances of a block. Empty if two of them store the same
/// value: repeated values, such as sizes, turn up elsewhere by chance.
#[derive(Default)]
struct Column {
    stored: HashSet<Rc<str>>,
    planned: HashSet<Rc<str>>,
}

impl Search<'_> {
    pub(super) fn of_position(&self, change: &ResourceChange, leaf: &Difference) -> Option<Link> {
        let (before, after) = (text_of(&leaf.before)?, text_of(&leaf.after)?);
        let asked = (block_of(&change.address), leaf.argument()?.clone());
        let may_read = *(self.positions.may_read.borrow_mut().entry(asked))
            .or_insert_with_key(|(block, name)| self.references.may_read_position(block, name));
        may_read.then_some(())?;
        let list = self
            .handed_over(change, &leaf.path, &before, &after)
            .or_else(|| self.picks_other_element(&before, &after))?;
        Some(Link { list: Some(list), ..Link::collateral(Kind::Position, None) })
    }

    /// The edited list, if a value passes from one instance of the block to another.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn handed_over(
        &self,
        change: &ResourceChange,
        path: &Path,
        before: &str,
        after: &str,
    ) -> Option<usize> {
        let mut all = self.positions.columns.borrow_mut();
        let columns = all.entry(block_of(&change.address)).or_default();
        if columns.len() < MOST_TRIES && columns.iter().all(|(known, _)| known != path) {
            columns.push((path.clone(), self.column(change, path)));
        }
        let (_, column) = columns.iter().find(|(known, _)| known == path)?;
        let (takes, gives) = (column.stored.contains(after), column.planned.contains(before));
        let mut keyed =
            self.table.outwards(self.row(change)?).filter(|it| self.table[*it].key != Key::None);
        let innermost = keyed.next()?;
        let resized = [innermost].into_iter().chain(keyed).find(|it| self.is_resized[it.group]);
        // Where the elements are only reordered, each instance does both.
        let row = resized.filter(|_| takes || gives).or((takes && gives).then_some(innermost))?;
        Some(row.group)
    }

    fn column(&self, change: &ResourceChange, path: &Path) -> Column {
        let text = |side: &Option<Value>| text_of(side.as_ref()?.at(path)?);
        let mut column = Column::default();
        for other in self.changes.of_block(&change.address).iter().map(|at| self.changes.list[*at])
        {
            column.planned.extend(text(&other.after));
            if text(&other.before).is_some_and(|stored| !column.stored.insert(stored)) {
                return Column::default();
            }
        }
        column
    }

    /// The edited list, if a text changes from one of its elements to another, as `list[0]` does.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn picks_other_element(&self, before: &str, after: &str) -> Option<usize> {
        self.resized.iter().copied().find(|list| {
            let group = &self.table.groups[*list];
            let rows = || group.members.iter().take(MOST_ELEMENTS);
            let olds =
                rows().filter_map(|row| Some((&**group.element_name(row, &row.before)?, row)));
            olds.filter(|(old, _)| !old.is_empty() && before.contains(*old)).any(|(old, from)| {
                let news = rows().filter(|to| from.went_to.is_some() || to.came_from.is_some());
                let mut news = news.filter_map(|to| group.element_name(to, &to.after));
                news.any(|new| before.replace(old, new) == after)
            })
        })
    }
}
