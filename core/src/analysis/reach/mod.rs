//! Which blocks an edit can affect, for those of which a plan says nothing.
//!
//! A module that is not installed cannot be planned. But if its call is written as before, and all
//! that the call reads has the same value as before, then the edit does nothing to it.

mod gaps;
mod nodes;
mod other_file;

use std::collections::BTreeSet;

use foldhash::HashSet;

pub use gaps::{Gap, gaps};

use super::Analyzer;
use crate::addr::Target;
use crate::config::{Config, ModuleId};
use crate::engine::Outcome;
use crate::graph::{Item, Node, NodeId, Site, Use};
use crate::value::Fingerprint;
use nodes::{counterpart, read, repetition, text, values};
use other_file::OtherFile;

pub struct Reach<'a> {
    base: &'a Outcome,
    head: &'a Outcome,
    /// The head's nodes that are written as before, and read what they read before.
    untouched: HashSet<NodeId>,
    /// A missing module may use any provider configuration.
    providers_differ: bool,
    /// The `moved`, `removed` and `import` blocks that only one side has.
    refactorings: Vec<String>,
}

impl<'a> Reach<'a> {
    /// Both plan against the state that the base's apply left. `other_files` are the paths of the
    /// changed files that are no configuration, such as templates, from the root module.
    pub fn new(base: &'a Outcome, head: &'a Outcome, other_files: &[String]) -> Self {
        let refactorings =
            refactorings(base).symmetric_difference(&refactorings(head)).cloned().collect();
        let mut reach = Self {
            base,
            head,
            untouched: HashSet::default(),
            providers_differ: false,
            refactorings,
        };
        if overrides(base) == overrides(head) {
            let files = other_files.iter().map(|path| OtherFile::new(path, head.config()));
            reach.follow(&files.collect::<Vec<_>>());
        }
        reach
    }

    /// Goes through the head's nodes in order. An edit spreads only as far as values differ.
    fn follow(&mut self, files: &[OtherFile]) {
        let (base, head) = (self.base, self.head);
        let (config, graph) = (head.config(), &head.evaluation.project.graph);
        let analyzers = [Analyzer::new(base), Analyzer::new(head)];
        // A path stays the same when its file changes, and a missing module may read that file.
        let (mut same, mut paths) = (HashSet::default(), HashSet::default());
        for &id in &graph.order {
            let node = &graph[id];
            let Some(earlier) = counterpart(node, head, base) else {
                let providers = &config.module(node.module).providers;
                self.providers_differ |= matches!(node.item, Item::Provider(at)
                    if providers.get(at).is_some_and(|it| it.alias.is_none()));
                continue;
            };
            let written = text(head, id);
            let names_file = files.iter().any(|file| file.may_be_named_in(&written));
            let is_unchanged = |need: NodeId| {
                same.contains(&need)
                    || (!paths.contains(&need) && self.reads_same([earlier, id], need, &analyzers))
            };
            let is_untouched = !names_file
                && written == text(base, earlier)
                && graph.needed_by(id).all(is_unchanged);
            let is_path = matches!(node.item, Item::Local(_) | Item::Variable(_) | Item::Output(_))
                && !written.contains("file")
                && (names_file || graph.needed_by(id).any(|need| paths.contains(&need)));
            let is_same = match values(base, earlier).zip(values(head, id)) {
                Some((before, after)) => before == after && !is_path,
                None => is_untouched,
            };
            self.untouched.extend(is_untouched.then_some(id));
            self.providers_differ |= !is_same && matches!(node.item, Item::Provider(_));
            same.extend(is_same.then_some(id));
            paths.extend(is_path.then_some(id));
        }
    }

    /// Whether a node that is written as before gets what it got before from `need`, which differs.
    fn reads_same(
        &self,
        [earlier, id]: [NodeId; 2],
        need: NodeId,
        analyzers: &[Analyzer; 2],
    ) -> bool {
        let (base, head) = (self.base, self.head);
        let (config, graph) = (head.config(), &head.evaluation.project.graph);
        let are_equal = |before: Option<Fingerprint>, after| before.is_some() && before == after;
        let is_same = |(before, after): (&Use, &Use)| match after.site {
            Site::DependsOn | Site::Trigger => false,
            Site::Repetition => are_equal(repetition(base, earlier), repetition(head, id)),
            _ => are_equal(read(base, &analyzers[0], before), read(head, &analyzers[1], after)),
        };
        let uses = base.evaluation.project.graph[earlier].uses.iter().zip(&graph[id].uses);
        let mut uses = uses.filter(|(_, used)| graph.used(config, used) == Some(need)).peekable();
        // The outputs of a missing module are symbols, which do not show that they have changed.
        config.node(graph[need].module).missing.is_none()
            && uses.peek().is_some()
            && uses.all(is_same)
    }

    /// Whether the edit may affect the block of this instance, or anything in this module.
    pub fn touches(&self, address: &Target) -> bool {
        let (config, graph) = (self.head.config(), &self.head.evaluation.project.graph);
        let own = match address {
            Target::Resource(instance) => Some(&instance.resource.name),
            Target::Module(_) => None,
        };
        let is_refactored =
            address.module().calls().chain(own).any(|name| {
                self.refactorings.iter().any(|block| block.contains(&format!(".{name}")))
            });
        let call = match address {
            _ if is_refactored => return true,
            Target::Resource(it) => return self.is_touched(graph.block_of(config, it)),
            Target::Module(call) => call,
        };
        let calls: Vec<_> = call.calls().cloned().collect();
        let is_inside =
            |config: &Config, node: &Node| config.node(node.module).calls.starts_with(&calls);
        let earlier = &self.base.evaluation.project.graph;
        self.providers_differ
            || graph.ids().any(|id| is_inside(config, &graph[id]) && self.is_touched(Some(id)))
            || earlier.ids().any(|id| {
                is_inside(self.base.config(), &earlier[id])
                    && counterpart(&earlier[id], self.base, self.head).is_none()
            })
    }

    pub fn touches_output(&self, name: &str) -> bool {
        let graph = &self.head.evaluation.project.graph;
        self.is_touched(graph.find(ModuleId::ROOT, &Item::Output(name.into())))
    }

    /// Whether the edit may do something else in another workspace.
    pub fn touches_workspace_readers(&self) -> bool {
        let earlier = &self.base.evaluation.project.graph;
        let is_gone = |id: NodeId| self.is_touched(counterpart(&earlier[id], self.base, self.head));
        workspace_readers(self.head).any(|id| self.is_touched(Some(id)))
            || workspace_readers(self.base).any(is_gone)
    }

    fn is_touched(&self, node: Option<NodeId>) -> bool {
        node.is_none_or(|node| !self.untouched.contains(&node))
    }
}

/// All that depends on `terraform.workspace`, but not whole modules for the sake of one block in them.
fn workspace_readers(outcome: &Outcome) -> impl Iterator<Item = NodeId> {
    let graph = &outcome.evaluation.project.graph;
    let reads = |used: &Use| {
        ["terraform.workspace", "tofu.workspace"].contains(&&*used.traversal.to_string())
    };
    let readers = graph.ids().filter(|id| graph[*id].uses.iter().any(reads)).collect();
    graph.with_dependants(readers).filter(move |id| {
        graph[*id].item != Item::Close || outcome.config().node(graph[*id].module).missing.is_some()
    })
}

fn refactorings(outcome: &Outcome) -> BTreeSet<String> {
    let blocks = outcome.config().nodes.iter().flat_map(|node| {
        let moved = node.module.moved.iter().map(|it| it.declaration);
        let removed = node.module.removed.iter().map(|it| it.declaration);
        moved.chain(removed).chain(node.module.imports.iter().map(|it| it.declaration))
    });
    blocks.map(|block| outcome.sources().snippet(block.span)).collect()
}

/// An override file changes blocks whose own text stays the same.
fn overrides(outcome: &Outcome) -> BTreeSet<(String, String)> {
    let paths = outcome.config().nodes.iter().flat_map(|node| &node.module.files);
    let sources =
        paths.filter(|it| it.contains("override.")).filter_map(|it| outcome.sources().find(it));
    sources.map(|source| (source.path.clone(), source.text.clone())).collect()
}
