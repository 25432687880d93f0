//! Lends the names of elements to the blocks whose own stored values do not show them.
//!
//! A route that stores only ids stands for the same zones as the table that is counted over the
//! same list.

use foldhash::HashMap;

use super::{Group, InstanceRow, InstanceTable, stored};
use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::analysis::cause::References;
use crate::analysis::{Analyzer, holder, keyless};
use crate::sort;
use crate::syntax::ExpressionKind;

/// Each round passes names on by at least one block.
const MOST_ROUNDS: usize = 8;

/// Where the elements of a counted group come from.
#[derive(Default)]
struct Lineage {
    /// The group whose instances it mirrors.
    source: Option<usize>,
    /// What its `count` measures, and the module instance in which that has this name.
    list: Option<(ModuleInstance, String)>,
}

impl InstanceTable<'_> {
    pub(super) fn share_names(&mut self, analyzer: &Analyzer, references: &dyn References) {
        let is_counted = |group: &Group| {
            group.members.iter().any(|row| row.after.is_some() && matches!(row.key, Key::Index(_)))
                && group.members.iter().any(|row| row.before.is_some())
        };
        let lineages = (0..self.groups.len()).map(|position| {
            let lineage = match analyzer.block(&self.groups[position].block) {
                None if !is_counted(&self.groups[position]) => {
                    self.groups[position].infer_numbered_keys(references);
                    None
                }
                _ if !is_counted(&self.groups[position]) => None,
                Some(_) => self.written_lineage(position, analyzer),
                None => self.planned_lineage(position, references),
            };
            lineage.unwrap_or_default()
        });
        let lineages: Vec<_> = lineages.collect();
        for _ in 0..MOST_ROUNDS {
            let mut ranks: Vec<_> = self.groups.iter().map(Group::rank).collect();
            let mut best = HashMap::default();
            for (position, lineage) in lineages.iter().enumerate() {
                let Some(list) = &lineage.list else { continue };
                let leader = best.entry(list).or_insert(position);
                if ranks[position] > ranks[*leader] {
                    *leader = position;
                }
            }
            let mut is_settled = true;
            for (position, lineage) in lineages.iter().enumerate() {
                let twin = lineage.list.as_ref().and_then(|list| best.get(list).copied());
                for lender in lineage.source.into_iter().chain(twin) {
                    if ranks[lender] > ranks[position] && self.inherit(position, lender) {
                        self.groups[position].is_dependant = lineage.source == Some(lender);
                        (ranks[position], is_settled) = (ranks[lender], false);
                    }
                }
            }
            if is_settled {
                break;
            }
        }
    }

    fn written_lineage(&self, position: usize, analyzer: &Analyzer) -> Option<Lineage> {
        let count = analyzer.repetition_site(&self.groups[position].block)?;
        let measured = analyzer.measured(count.clone());
        let mirrored = measured.clone().and_then(|list| analyzer.counted_block(list));
        let list = analyzer.resolve(&measured.unwrap_or(count));
        let span = list.expression.span;
        let name = match &list.expression.kind {
            ExpressionKind::Reference(_) => analyzer.sources().snippet(span),
            _ => format!("{} {}", analyzer.sources().get(span.file).path, span.start),
        };
        let source = mirrored.and_then(|block| self.positions.get(&block).copied());
        Some(Lineage { source, list: Some((list.frame.module, name)) })
    }

    /// For a block of a real plan, whose text is not at hand.
    fn planned_lineage(&mut self, position: usize, references: &dyn References) -> Option<Lineage> {
        let group = &mut self.groups[position];
        let module = holder(&group.block);
        let block = Some(keyless(&group.block)).filter(|block| references.declares(block))?;
        group.is_positional = true;
        stored::infer_elements(group);
        let source = references.repetition(&block).into_iter().find_map(|source| {
            let is_beside = source.block.module.calls().eq(module.calls());
            let mirrored = ResourceInstance { module: module.clone(), ..source.block };
            self.positions.get(&Target::Resource(mirrored)).copied().filter(|_| is_beside)
        });
        Some(Lineage { source, list: references.counted_over(&block).map(|name| (module, name)) })
    }
}

impl Group<'_> {
    /// For a block of a real plan: keys such as `"0"` or `"01-build"` are positions, if they count
    /// up on both sides and some stored value passes from one to another.
    fn infer_numbered_keys(&mut self, references: &dyn References) {
        let number = |key: &Key| {
            let Key::Name(name) = key else { return None };
            let mut runs = name.split(|it: char| !it.is_ascii_digit());
            runs.find(|run| !run.is_empty())?.parse::<usize>().ok()
        };
        let counts_up = |has_side: fn(&InstanceRow) -> bool| {
            let rows = self.members.iter().filter(|row| has_side(row));
            let Some(mut numbers) = rows.map(|row| number(&row.key)).collect::<Option<Vec<_>>>()
            else {
                return false;
            };
            sort::ascending(&mut numbers);
            let first = numbers.first().copied().filter(|first| *first <= 1);
            first.is_some_and(|first| numbers.iter().copied().eq(first..first + numbers.len()))
        };
        if counts_up(|row| row.before.is_some())
            && counts_up(|row| row.after.is_some())
            && references.declares(&keyless(&self.block))
        {
            self.is_positional = true;
            stored::infer_elements(self);
            self.is_positional = self.knows_applied_elements();
        }
    }

    /// How well the earlier elements are known: 0 not at all, 1 by a stored value, 2 by name.
    fn rank(&self) -> u8 {
        let mut befores = self.members.iter().filter_map(|row| row.before.as_ref());
        match self.knows_applied_elements() {
            false => 0,
            true if befores.any(|side| side.stand_in.is_some()) => 1,
            true => 2,
        }
    }
}
