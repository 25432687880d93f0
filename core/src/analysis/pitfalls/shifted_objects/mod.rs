//! Indexes that shift in a block that cannot be rewritten, as in a downloaded module. Its objects
//! can still move.

mod cure;

use std::collections::BTreeMap;

pub use cure::cure;
use foldhash::HashSet;

use super::{Cure, Pitfall};
use crate::addr::Target;
use crate::analysis::analyzer::outwards;
use crate::analysis::instance_table::{Group, InstanceTable};
use crate::analysis::rewrite::Reindexing;
use crate::analysis::{Analyzer, holder, keyless};
use crate::message;

/// `convertible` holds the blocks that are better rewritten with `for_each`.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(
    analyzer: &Analyzer,
    table: &InstanceTable,
    convertible: &HashSet<Target>,
) -> Vec<Pitfall> {
    let mut by_scope = BTreeMap::<_, Vec<_>>::new();
    for group in
        table.groups.iter().filter(|it| is_harmed(it) && !convertible.contains(&keyless(&it.block)))
    {
        if Reindexing::of(table, group).is_some_and(|it| it.shifts()) {
            by_scope.entry(scope(analyzer, &group.block)).or_default().push(&group.block);
        }
    }
    let pitfall = |(scope, blocks): (Target, Vec<&Target>)| {
        let block = *blocks.first()?;
        let shown = if scope.module().is_root() { block } else { &scope };
        let span = analyzer.block(shown)?.declaration.header;
        let (name, module) = (block.to_string(), scope.to_string());
        let text = match is_installed(analyzer, block) {
            true => message!("pitfall-installed-shift", block = name, module = module),
            false => message!("pitfall-unkeyed-shift", block = name),
        };
        let pitfall = Pitfall::new(text, span, Some(shown), Some(Cure::Reindex(scope.clone())));
        Some(Pitfall { victims: blocks.into_iter().map(keyless).collect(), ..pitfall })
    };
    by_scope.into_iter().filter_map(pitfall).collect()
}

pub fn is_harmed(group: &Group) -> bool {
    group.is_positional && group.members.iter().any(|row| row.is_collateral)
}

fn is_installed(analyzer: &Analyzer, block: &Target) -> bool {
    let config = analyzer.config();
    config.find(&holder(block)).is_some_and(|id| analyzer.is_installed(&config.node(id).folder))
}

/// The module whose blocks move together, without keys: the block's own, or the outermost
/// downloaded one around it.
fn scope(analyzer: &Analyzer, block: &Target) -> Target {
    let call = outwards(block.clone()).skip(1).find(|it| !is_installed(analyzer, it));
    call.map_or(Target::Module(Default::default()), |call| keyless(&call))
}
