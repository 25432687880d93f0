//! What turning one group of counted blocks into `for_each` takes, before anything is planned.

use std::collections::HashMap;
use std::rc::Rc;

use super::counted::{CountedBlock, CountedList, ModuleBlocks};
use super::keying::{KeyScheme, Snippets};
use super::{Declined, Move};
use crate::addr::{Key, ModuleInstance};
use crate::analysis::instance_table::{Group, InstanceRow, InstanceTable};
use crate::analysis::site::Frame;
use crate::plan::Action;
use crate::value::{Data, Value};
use crate::{Message, message};

pub struct Conversion<'a> {
    pub module: ModuleBlocks<'a>,
    /// They count the same list, and read one another.
    pub blocks: Vec<CountedBlock<'a>>,
    pub list: CountedList,
    pub scheme: KeyScheme,
    pub is_set: bool,
    pub snippets: Snippets,
    pub lists: Vec<ListKeys>,
}

/// The new key for each index of the list, in one instance of the module.
pub struct ListKeys {
    pub within: ModuleInstance,
    pub keys: Vec<Rc<str>>,
}

/// For each of [`Conversion::lists`]: the index of each existing instance, and the one that its
/// element has now, unless that is gone.
#[derive(Clone, PartialEq)]
pub struct Origins(Vec<Vec<(usize, Option<usize>)>>);

impl<'a> Conversion<'a> {
    /// `key` names the attribute that keys a list of objects, when more than one could.
    pub fn new(
        module: ModuleBlocks<'a>,
        blocks: Vec<CountedBlock<'a>>,
        list: CountedList,
        key: Option<&str>,
    ) -> Result<Self, Declined> {
        let first = blocks.first().ok_or(message!("rewrite-tangled"))?;
        let (places, values): (Vec<_>, Vec<_>) = values(module, first, &list)?.into_iter().unzip();
        let scheme = KeyScheme::choose(&values, key)?;
        let lists = (places.into_iter().zip(&values))
            .map(|(within, value)| Ok(ListKeys { within, keys: scheme.keys(value)? }));
        let lists = lists.collect::<Result<Vec<_>, Declined>>()?;
        // The keys of a map are no values of it, and so have no marks.
        if lists.iter().flat_map(|list| &list.keys).any(|key| module.analyzer.is_secret(key)) {
            return Err(message!("rewrite-keys-secret").into());
        }
        let is_set = values.iter().any(|value| matches!(value.data(), Data::Set(_)));
        let snippets = Snippets::new(&module, &list, &scheme, is_set);
        Ok(Self { module, blocks, list, scheme, is_set, snippets, lists })
    }

    /// As if the list had been applied as it stands.
    pub fn in_order(&self) -> Origins {
        let unshifted = |list: &ListKeys| (0..list.keys.len()).map(|it| (it, Some(it))).collect();
        Origins(self.lists.iter().map(unshifted).collect())
    }

    /// What the stored values of each block say, without repeats. All the blocks shift in the same
    /// way, but perhaps only one shows its elements.
    pub fn stored_origins(&self, table: &InstanceTable) -> Result<Vec<Origins>, Message> {
        let mut all = Vec::new();
        let stateful = || self.blocks.iter().filter(|block| block.is_stateful());
        for block in
            stateful().filter(|it| !self.lists.iter().any(|list| self.is_guess(table, it, list)))
        {
            let origins =
                Origins(self.lists.iter().map(|list| shifts(table, block, list)).collect());
            if !all.contains(&origins) {
                all.push(origins);
            }
        }
        match stateful().next().filter(|_| all.is_empty()) {
            Some(block) => Err(message!("rewrite-elements-untold", block = block.name())),
            None => Ok(all),
        }
    }

    /// Whether the list has changed in length, objects that stay are changing, and `block`'s stored
    /// values do not show which elements they were made from. Any of them might be the one to go.
    fn is_guess(&self, table: &InstanceTable, block: &CountedBlock, list: &ListKeys) -> bool {
        let Some(group) = group_of(table, block, list) else { return false };
        let stays = |row: &&InstanceRow| row.before.is_some() && row.after.is_some();
        let groups = self.blocks.iter().filter_map(|block| group_of(table, block, list));
        let staying = groups.flat_map(|it| &it.members).filter(stays);
        !group.knows_applied_elements()
            && !group.members.iter().all(|row| stays(&row))
            && staying.flat_map(|row| row.changes()).any(|it| it.action == Action::Update)
    }

    pub fn moves(&self, origins: &Origins) -> Vec<Move> {
        let mut moves = Vec::new();
        for block in self.blocks.iter().filter(|block| block.is_stateful()) {
            for (ListKeys { within, keys }, shifts) in self.lists.iter().zip(&origins.0) {
                moves.extend(shifts.iter().filter_map(|(was, is)| {
                    let to = block.address(within, Key::Name(keys.get((*is)?)?.clone()));
                    Some(Move { from: block.address(within, Key::Index(*was)), to })
                }));
            }
        }
        moves
    }

    /// The `count.index` that each key was applied with. A new one gets a number that no existing
    /// object has. `None` if two instances of the module number one key differently.
    pub fn numbers(&self, origins: &Origins) -> Option<Vec<(Rc<str>, usize)>> {
        let (mut numbers, mut known) = (Vec::new(), HashMap::new());
        for (list, shifts) in self.lists.iter().zip(&origins.0) {
            let applied: HashMap<_, _> =
                shifts.iter().filter_map(|(was, is)| Some(((*is)?, *was))).collect();
            let mut unused = shifts.iter().map(|(was, _)| was + 1).max().unwrap_or(0)..;
            for (index, key) in list.keys.iter().enumerate() {
                let number = applied.get(&index).copied().or_else(|| unused.next())?;
                match known.insert(key, number) {
                    None => numbers.push((key.clone(), number)),
                    Some(other) => (other == number).then_some(())?,
                }
            }
        }
        Some(numbers)
    }
}

/// The list in every instance of every module that is read from the same folder.
fn values(
    module: ModuleBlocks,
    block: &CountedBlock,
    counted_list: &CountedList,
) -> Result<Vec<(ModuleInstance, Value)>, Message> {
    let (analyzer, config) = (module.analyzer, module.analyzer.config());
    let sharing =
        config.ids().filter(|id| config.node(*id).folder == config.node(module.id).folder);
    let instances = sharing.flat_map(|id| analyzer.evaluation.instances_of(id));
    let mut lists = Vec::new();
    for within in instances.map(|instance| &analyzer.evaluation[*instance].address) {
        let expanded = analyzer.expanded(&block.address(within, Key::None));
        let each = expanded.and_then(|expanded| expanded.instances.as_ref().ok());
        if !each.ok_or(message!("rewrite-keys-unknown"))?.is_empty() {
            let list = analyzer.value(&Frame::new(within.clone()).at(&counted_list.list));
            lists.push((within.clone(), analyzer.mark_secrets(&list)));
        }
    }
    Ok(lists)
}

fn group_of<'t, 'p>(
    table: &'t InstanceTable<'p>,
    block: &CountedBlock,
    list: &ListKeys,
) -> Option<&'t Group<'p>> {
    table.groups.get(table.find(&block.address(&list.within, Key::Index(0)))?.group)
}

fn shifts(
    table: &InstanceTable,
    block: &CountedBlock,
    list: &ListKeys,
) -> Vec<(usize, Option<usize>)> {
    let index = |key: &Key| if let Key::Index(index) = key { Some(*index) } else { None };
    let rows = group_of(table, block, list).into_iter().flat_map(|group| &group.members);
    let shift = |row: &InstanceRow| {
        Some((index(&row.key)?, row.went_to.and_then(|to| index(&table[to].key))))
    };
    rows.filter(|row| row.before.is_some()).filter_map(shift).collect()
}
