//! The objects that exist, and the outputs that the last apply left.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::ProviderConfiguration;
use crate::addr::{Path, ResourceInstance};
use crate::schema::Block;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Counts the applies that led here.
    pub serial: u64,
    pub lineage: Option<String>,
    /// It goes back to a file that a real tool wrote, whose providers store more than was written.
    pub is_real: bool,
    /// It goes back to a file of an earlier Planground, whose placeholders were the same for every
    /// provider alias. They stay so, or its objects would seem to change.
    pub placeholders_ignore_alias: bool,
    /// The blocks, without keys, that had `prevent_destroy` when they were last applied. The real
    /// tools do not record it.
    pub guarded: BTreeSet<String>,
    pub instances: BTreeMap<ResourceInstance, Instance>,
    /// The root module's.
    pub outputs: BTreeMap<Rc<str>, Output>,
}

#[derive(Clone, Debug)]
pub struct Instance {
    /// The provider's source: `registry.terraform.io/hashicorp/aws`.
    pub provider: Rc<str>,
    /// `None` if the file did not say: `show -json`, or one that an earlier Planground wrote.
    pub configuration: Option<Rc<ProviderConfiguration>>,
    pub current: Option<Object>,
    /// By key: objects that a replacement left behind, which the next apply destroys.
    pub deposed: Vec<(Rc<str>, Object)>,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub attributes: Attributes,
    /// Of its resource type, when it was applied.
    pub schema_version: usize,
    /// Its creation failed half way, so the next plan replaces it.
    pub tainted: bool,
    pub create_before_destroy: bool,
    /// Addresses without keys: `module.network.aws_vpc.main`.
    pub dependencies: Rc<[Rc<str>]>,
}

#[derive(Clone, Debug)]
pub enum Attributes {
    /// As a simulated apply left them, marks included. What was not simulated stays unknown.
    Typed { value: Value, schema: Rc<Block> },
    /// As read from a file. Only the schema can tell a list from a set, so planning fits them.
    Stored {
        json: Value,
        sensitive: Vec<Path>,
        /// The places of type `any`, whose values came with their types. `show -json` has none.
        typed: Option<Vec<Path>>,
    },
}

#[derive(Clone, Debug)]
pub struct Output {
    pub value: Value,
    pub sensitive: bool,
}
