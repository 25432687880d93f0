//! What the search for causes has to be told about a configuration.

use std::rc::Rc;

use crate::addr::{Path, ResourceInstance, Target};
use crate::source::Span;

/// A configuration's references, from its text or from the `configuration` of a real plan.
///
/// A `block` has no keys, not even those of its modules, and is asked about once. An `instance`
/// has its keys. The methods after [`Self::has_drifted`] are called only when words are wanted.
pub trait References {
    /// The resources that an argument or a nested block reads, through any locals, variables,
    /// outputs and data sources that are read while planning. `None` if it is not written.
    fn argument(&self, block: &ResourceInstance, name: &str) -> Option<Vec<Source>>;

    /// The same for the `count` or `for_each` of a resource or a module call.
    fn repetition(&self, block: &Target) -> Vec<Source>;

    /// What its `replace_triggered_by` names, or else all that it depends on.
    fn triggers(&self, block: &ResourceInstance) -> Vec<Source>;

    /// What a data source waits for, the nearest first: the resources that it names, and all
    /// behind its own and its modules' `depends_on`.
    fn awaited(&self, block: &ResourceInstance) -> Vec<Source>;

    /// The first `most` of [`Self::awaited`] that are wanted.
    fn nearest_awaited(
        &self,
        block: &ResourceInstance,
        is_wanted: &dyn Fn(&Source) -> bool,
        most: usize,
    ) -> Vec<Source> {
        self.awaited(block).into_iter().filter(is_wanted).take(most).collect()
    }

    /// The blocks that the state records as an object's dependencies: `module.net.aws_vpc.main`.
    fn dependencies(&self, instance: &ResourceInstance) -> Rc<[Rc<str>]>;

    /// Whether the configuration has this resource block or module call.
    fn declares(&self, block: &Target) -> bool;

    /// For a block whose text is not at hand: a name for what its `count` measures, such as
    /// `local.zones`. Blocks of one module instance with the same name have the same elements.
    fn counted_over(&self, _block: &Target) -> Option<String> {
        None
    }

    /// Whether an argument may depend on a position in a list, as with `index()` or `[0]`.
    fn may_read_position(&self, _block: &ResourceInstance, _name: &str) -> bool {
        true
    }

    /// Under `-destroy`: whether the flags name this instance, rather than something that it needs.
    fn is_targeted(&self, _instance: &ResourceInstance) -> bool {
        true
    }

    /// Whether an attribute, or with `None` the object's existence, changed outside the tool.
    fn has_drifted(&self, _instance: &ResourceInstance, _attribute: Option<&str>) -> bool {
        false
    }

    /// Where a part of an instance's block is written.
    fn place(&self, _instance: &Target, _part: Part) -> Option<Span> {
        None
    }

    /// What lies between a part of `instance` and the resource that it reads, the nearest first.
    /// With no `source`, it leads to a function such as `timestamp`.
    fn route(
        &self,
        _instance: &Target,
        _part: Part,
        _source: Option<&ResourceInstance>,
    ) -> Vec<Carrier> {
        Vec::new()
    }

    /// The edit that changed a part of `instance`, if the earlier text is known.
    /// `stored_at` is its address in the state.
    fn edit(&self, _instance: &Target, _stored_at: &Target, _part: Part) -> Option<Edit> {
        None
    }

    /// Who makes a replacement create first, if its own block does not.
    fn early_creator(&self, _block: &ResourceInstance) -> Option<EarlyCreator> {
        None
    }
}

/// A resource that is read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// Its modules have no keys. It has a key of its own only if one is written: `aws_subnet.a[0]`.
    pub block: ResourceInstance,
    /// `None` if all of it is read, or if it is not known which attribute is.
    pub attribute: Option<Rc<str>>,
    /// The data source or module call whose `depends_on` leads to it.
    pub depends_on: Option<Target>,
}

/// A part of a resource block or a module call.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Header,
    /// The path starts with the name of an argument or a nested block.
    Argument(&'a Path),
    Repetition,
    Triggers,
    DependsOn,
    /// The `removed` or `moved` block that names it.
    Refactoring,
}

/// Something that passes a value on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Carrier {
    pub kind: CarrierKind,
    /// `module.net.var.zones`, `local.ids`, `jsonencode`.
    pub name: String,
    pub span: Option<Span>,
}

impl Carrier {
    const OMISSION: &str = "…";

    /// Stands for the middle of a long route.
    pub(super) fn omission(span: Option<Span>) -> Self {
        Self { kind: CarrierKind::Value, name: Self::OMISSION.to_owned(), span }
    }

    pub(super) fn is_omission(&self) -> bool {
        self.name == Self::OMISSION
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CarrierKind {
    /// A local, a variable, an output, or an argument of another block.
    Value,
    Function,
}

/// A difference between the text that was applied and the text that is planned.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What lies between the part that was asked about and the edit, the nearest first.
    pub route: Vec<Carrier>,
    pub kind: EditKind,
    /// The block or named value that holds it, without keys: `aws_vpc.core`, `local.zones`.
    pub holder: String,
    /// Its argument, if `holder` is a block.
    pub argument: Option<Rc<str>>,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Text,
    /// A root variable is given another value.
    Input,
    /// A function such as `file` reads a file whose contents differ.
    File,
    /// An earlier apply changed an attribute, and left out this object, which reads it.
    Applied,
}

/// A block whose `create_before_destroy` spreads to what it depends on.
#[derive(Clone, Debug)]
pub struct EarlyCreator {
    pub block: String,
    pub span: Option<Span>,
    /// The named values and blocks through which it depends on the replaced one. The middle of a
    /// long way is left out.
    pub route: Vec<String>,
    /// The replaced block says `create_before_destroy = false`.
    pub is_overriding: bool,
}
