//! Who needs whom, and so in which order to evaluate.
//!
//! A node is one declaration in one module of the tree, whatever its instances. Variables and
//! outputs are nodes of their own, so two modules may use each other's outputs.

mod dependencies;
mod imports;
mod provider;
mod selection;
mod shortcuts;
mod subject;
mod uses;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::visit::{Dfs, Reversed, Walker};

pub(crate) use dependencies::Dependencies;
pub(crate) use imports::ImportTargets;
pub use provider::{ProviderChoice, choose_provider};
pub use selection::Selection;
pub use subject::{Reference, Subject, is_type_keyword, picked_output};
pub use uses::{Counter, Site, Use, provisioning};

pub use crate::deprecated::graph::*;

use crate::addr::{self, Key, ResourceInstance};
use crate::config::{Config, Declaration, ModuleId};
use crate::dialect::Dialect;
use crate::sort;
use crate::syntax::Step;

pub type NodeId = petgraph::graph::NodeIndex;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Works out the module's instances. Everything in the module needs it.
    Expand,
    Variable(Rc<str>),
    Local(Rc<str>),
    /// By position among the module's `provider` blocks.
    Provider(usize),
    Resource(addr::Resource),
    Output(Rc<str>),
    Check(Rc<str>),
    /// Needs everything in the module, and stands for the call as a whole.
    Close,
}

#[derive(Debug)]
pub struct Node {
    pub module: ModuleId,
    pub item: Item,
    /// Its position among the nodes of its module.
    pub slot: usize,
    pub uses: Vec<Use>,
}

pub struct Graph {
    /// An edge leads from a node to one that it needs.
    nodes: DiGraph<Node, ()>,
    by_item: Vec<HashMap<Item, NodeId>>,
    pub(crate) imports: ImportTargets,
    dialect: Dialect,
    /// Every node after those that it needs. Nodes in a cycle are left out.
    pub order: Vec<NodeId>,
    pub cycles: Vec<Vec<NodeId>>,
}

impl Graph {
    pub fn build(config: &Config, dialect: Dialect) -> Self {
        let (nodes, by_item, order, cycles) = Default::default();
        let mut graph =
            Self { nodes, by_item, imports: ImportTargets::of(config), dialect, order, cycles };
        config.ids().for_each(|module| graph.declare(config, module));
        graph.connect(config, &HashSet::default());
        // Which outputs of a missing module need which inputs is not known, so a cycle through its
        // outputs proves nothing.
        let is_missing = |id: &NodeId| {
            graph[*id].item == Item::Close && config.node(graph[*id].module).missing.is_some()
        };
        let doubted: HashSet<_> = graph.cycles.concat().into_iter().filter(is_missing).collect();
        if !doubted.is_empty() {
            graph.connect(config, &doubted);
        }
        graph
    }

    /// A single output of a call among `doubted` does not wait for the call's arguments.
    fn connect(&mut self, config: &Config, doubted: &HashSet<NodeId>) {
        self.nodes.clear_edges();
        for id in self.ids() {
            let mut needs = self.needs(config, id, doubted);
            sort::ascending(&mut needs);
            needs.dedup();
            for need in needs {
                self.nodes.add_edge(id, need, ());
            }
        }
        (self.order, self.cycles) = Default::default();
        for mut component in kosaraju_scc(&self.nodes) {
            if component.len() == 1 {
                self.order.append(&mut component);
            } else {
                sort::ascending(&mut component);
                self.cycles.push(component);
            }
        }
    }

    fn declare(&mut self, config: &Config, id: ModuleId) {
        let module = config.module(id);
        let items = [Item::Expand, Item::Close]
            .into_iter()
            .chain(module.variables.keys().cloned().map(Item::Variable))
            .chain(module.locals.keys().cloned().map(Item::Local))
            .chain((0..module.providers.len()).map(Item::Provider))
            .chain(module.resources.keys().cloned().map(Item::Resource))
            .chain(module.outputs.keys().cloned().map(Item::Output))
            .chain(module.checks.keys().cloned().map(Item::Check));
        let declared = items.enumerate().map(|(slot, item)| {
            let mut node = Node { module: id, item: item.clone(), slot, uses: Vec::new() };
            node.uses = uses::uses(config, &node, &self.imports);
            (item, self.nodes.add_node(node))
        });
        let declared = declared.collect();
        self.by_item.push(declared);
    }

    fn needs(&self, config: &Config, id: NodeId, doubted: &HashSet<NodeId>) -> Vec<NodeId> {
        let node = &self[id];
        let place = config.node(node.module);
        let needed = |used: &Use| match self.used(config, used)? {
            call if doubted.contains(&call) && picked_output(self.rest(used)).is_some() => {
                self.find(self[call].module, &Item::Expand)
            }
            need => Some(need),
        };
        let mut needs: Vec<_> = node.uses.iter().filter_map(needed).collect();
        match &node.item {
            Item::Expand => needs.extend(place.parent.and_then(|it| self.find(it, &Item::Expand))),
            Item::Close => {
                needs.extend(self.by_item[node.module.0].values());
                needs.extend(place.children.values().filter_map(|it| self.find(*it, &Item::Close)));
            }
            _ => needs.extend(self.find(node.module, &Item::Expand)),
        }
        if let Some(resource) = node.resource(config) {
            needs.extend(choose_provider(config, node.module, resource).node(self));
        }
        // Validation has its own words for a node that refers to itself.
        needs.retain(|need| *need != id);
        needs
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.node_count()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        self.nodes.node_indices()
    }

    pub fn find(&self, module: ModuleId, item: &Item) -> Option<NodeId> {
        self.by_item.get(module.0)?.get(item).copied()
    }

    /// The block that declares an instance, whatever the keys on the way.
    pub fn block_of(&self, config: &Config, instance: &ResourceInstance) -> Option<NodeId> {
        self.find(config.find(&instance.module)?, &Item::Resource(instance.resource.clone()))
    }

    pub fn slots(&self, module: ModuleId) -> usize {
        self.by_item[module.0].len()
    }

    /// The node that a reference reads, if it names one that is declared.
    pub fn used(&self, config: &Config, used: &Use) -> Option<NodeId> {
        let reference = Reference::parse(&used.traversal, self.dialect).ok()?;
        let rest = reference.rest(&used.traversal);
        match reference.subject {
            Subject::Variable(name) => self.find(used.module, &Item::Variable(name)),
            Subject::Local(name) => self.find(used.module, &Item::Local(name)),
            Subject::Resource(address) => self.find(used.module, &Item::Resource(address)),
            Subject::Call(name) => {
                let child = config.child(used.module, &name)?;
                picked_output(rest)
                    .and_then(|output| self.find(child, &Item::Output(output.text.clone())))
                    .or_else(|| self.find(child, &Item::Close))
            }
            _ => None,
        }
    }

    /// The steps of a reference that go on into the value of what it names.
    pub(crate) fn rest<'a>(&self, used: &'a Use) -> &'a [Step] {
        let reference = Reference::parse(&used.traversal, self.dialect).ok();
        reference.map_or(&[], |reference| reference.rest(&used.traversal))
    }

    /// The `0` of `aws_instance.web[0].id`.
    pub(crate) fn literal_key(&self, used: &Use) -> Option<Key> {
        let Step::Index { key, .. } = self.rest(used).first()? else { return None };
        key.as_key()
    }

    /// The nodes that this one needs directly.
    pub fn needed_by(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.nodes.neighbors(id)
    }

    /// The nodes that need this one directly.
    pub fn needing(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.nodes.neighbors_directed(id, Direction::Incoming)
    }

    /// These nodes and all that they need, however indirectly.
    pub fn with_dependencies(&self, from: Vec<NodeId>) -> impl Iterator<Item = NodeId> {
        Dfs { stack: from, ..Dfs::empty(&self.nodes) }.iter(&self.nodes)
    }

    /// These nodes and all that need them, however indirectly.
    pub fn with_dependants(&self, from: Vec<NodeId>) -> impl Iterator<Item = NodeId> {
        Dfs { stack: from, ..Dfs::empty(&self.nodes) }.iter(Reversed(&self.nodes))
    }
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Node {
    pub fn resource<'a>(&self, config: &'a Config) -> Option<&'a crate::config::Resource> {
        let Item::Resource(address) = &self.item else { return None };
        config.module(self.module).resources.get(address)
    }

    pub fn is_resource(&self) -> bool {
        matches!(self.item, Item::Resource(_))
    }

    /// Where it is written. The root module is not written anywhere.
    pub fn declaration(&self, config: &Config) -> Option<Declaration> {
        let module = config.module(self.module);
        Some(match &self.item {
            Item::Expand | Item::Close => config.call(self.module)?.declaration,
            Item::Variable(name) => module.variables.get(name)?.declaration,
            Item::Local(name) => module.locals.get(name)?.declaration,
            Item::Provider(position) => module.providers.get(*position)?.declaration,
            Item::Resource(address) => module.resources.get(address)?.declaration,
            Item::Output(name) => module.outputs.get(name)?.declaration,
            Item::Check(name) => module.checks.get(name)?.declaration,
        })
    }

    /// Its address without keys: `module.network.local.zones`.
    pub fn name(&self, config: &Config) -> String {
        let place = config.node(self.module);
        let own = match &self.item {
            Item::Expand | Item::Close => None,
            Item::Variable(name) => Some(format!("var.{name}")),
            Item::Local(name) => Some(format!("local.{name}")),
            Item::Provider(position) => {
                place.module.providers.get(*position).map(|it| format!("provider.{}", it.name))
            }
            Item::Resource(address) => Some(address.to_string()),
            Item::Output(name) => Some(format!("output.{name}")),
            Item::Check(name) => Some(format!("check.{name}")),
        };
        let calls = place.calls.iter().map(|call| format!("module.{call}"));
        calls.chain(own).collect::<Vec<_>>().join(".")
    }
}
