//! The tree of module calls.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Constraint, Input, Module, ModuleCall};
use crate::addr::ModuleInstance;

/// A place in the tree. A parent's id is lower than its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleId(pub usize);

impl ModuleId {
    pub const ROOT: Self = Self(0);
}

/// Everything that a project declares, and the values given to its root module.
#[derive(Debug)]
pub struct Config {
    /// One entry for each path of calls, the root first. Indexed by [`ModuleId`].
    pub nodes: Vec<Node>,
    /// What was given for the root's variables, not yet fitted to their types.
    pub inputs: BTreeMap<Rc<str>, Input>,
    /// Some file could not be parsed, so results are better left as they were.
    pub has_syntax_error: bool,
    /// By [`ModuleId`].
    pub(super) origins: Vec<Option<Origin>>,
}

/// A call's `source` and `version`, which may be made of variables and locals.
#[derive(Debug)]
pub struct Origin {
    pub source: Rc<str>,
    pub version: Option<Constraint>,
}

/// A module as one path of calls reaches it, before `count` and `for_each` multiply it.
#[derive(Debug)]
pub struct Node {
    pub parent: Option<ModuleId>,
    /// The names of the calls that lead here. Empty for the root.
    pub calls: Vec<Rc<str>>,
    /// `path.module`.
    pub folder: Rc<str>,
    /// Has an entry for every call in `module`.
    pub children: BTreeMap<Rc<str>, ModuleId>,
    /// Shared by all calls of one folder. Empty when the module is `missing`.
    pub module: Rc<Module>,
    pub missing: Option<Missing>,
}

/// Why a called module's files are not there. Nothing can be said about what it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    /// The real tool would download it: its outputs are not simulated.
    NotInstalled { source: Rc<str> },
    /// An error was reported.
    Failed,
}

impl Config {
    pub fn root(&self) -> &Module {
        self.module(ModuleId::ROOT)
    }

    pub fn node(&self, id: ModuleId) -> &Node {
        &self.nodes[id.0]
    }

    pub fn module(&self, id: ModuleId) -> &Module {
        &self.node(id).module
    }

    /// Every id, parents before their children.
    pub fn ids(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.nodes.len()).map(ModuleId)
    }

    pub fn child(&self, parent: ModuleId, name: &str) -> Option<ModuleId> {
        self.node(parent).children.get(name).copied()
    }

    /// The block in the parent that calls this module.
    pub fn call(&self, id: ModuleId) -> Option<&ModuleCall> {
        let node = self.node(id);
        self.module(node.parent?).calls.get(node.calls.last()?)
    }

    /// `None` for the root, and where an error is in the way.
    pub fn origin(&self, id: ModuleId) -> Option<&Origin> {
        self.origins.get(id.0)?.as_ref()
    }

    /// The module that `instance` is an instance of, if it is still called.
    pub fn find(&self, instance: &ModuleInstance) -> Option<ModuleId> {
        instance.calls().try_fold(ModuleId::ROOT, |parent, name| self.child(parent, name))
    }
}
