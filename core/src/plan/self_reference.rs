//! Blocks whose instances read each other.

use std::collections::HashSet;

use crate::addr::Key;
use crate::diag::Diagnostic;
use crate::graph::{Reference, Selection, Site, Use};
use crate::message;
use crate::syntax::Step;
use crate::walk::{BlockVisit, LoadedProject};

pub(super) fn check(block: &BlockVisit, selection: &Selection) -> Option<Diagnostic> {
    in_arguments(block).or_else(|| in_provisioners(block, selection))
}

fn own_uses<'a>(block: &BlockVisit<'a>, site: Site) -> impl Iterator<Item = &'a Use> + use<'a> {
    let (LoadedProject { config, graph, .. }, node) = (&*block.evaluation.project, block.node);
    let is_own = move |it: &&Use| it.site == site && graph.used(config, it) == Some(node);
    graph[node].uses.iter().filter(is_own)
}

/// Instances cannot read their own block. With several, the real tools call that a cycle.
fn in_arguments(block: &BlockVisit) -> Option<Diagnostic> {
    let used = own_uses(block, Site::Argument).next()?;
    let reference = Reference::parse(&used.traversal, block.evaluation.project.dialect).ok()?;
    let address = block.resource.address.to_string();
    let title = match (block.expanded.each(), reference.rest(&used.traversal)) {
        ([], _) => return None,
        ([_], _) | (_, [Step::Index { .. }, ..]) => "Self-referential block".to_owned(),
        _ => format!("Cycle: {address}"),
    };
    let detail = message!("block-needs-itself", address = address);
    Some(Diagnostic::error(title, detail).at(used.traversal.span()))
}

/// Every instance waits for those that a provisioner names, so two that are named wait for each other.
/// A key that is computed, or that no instance has, names them all.
fn in_provisioners(block: &BlockVisit, selection: &Selection) -> Option<Diagnostic> {
    own_uses(block, Site::Provisioner).next()?;
    let keys = block.expanded.each().iter().map(|each| each.key.clone());
    let planned: HashSet<Key> = keys
        .filter(|key| selection.covers(Some(block.node), &block.address(key.clone())))
        .collect();
    let mut named = HashSet::new();
    let closing = own_uses(block, Site::Provisioner).find(|used| {
        match block.evaluation.project.graph.literal_key(used).filter(|key| planned.contains(key)) {
            Some(key) => named.insert(key) && named.len() > 1,
            None => planned.len() > 1,
        }
    })?;
    let address = block.resource.address.to_string();
    let detail = message!("provisioner-needs-siblings", address = &address);
    Some(Diagnostic::error(format!("Cycle: {address}"), detail).at(closing.traversal.span()))
}
