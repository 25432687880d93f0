//! A part of one definition in the text, and what it is made of.

use std::rc::Rc;

use crate::addr::{Key, ModuleInstance, PathStep, Resource, ResourceInstance, Target};
use crate::analysis::keyless;
use crate::source::Span;
use crate::syntax::Expression;

/// A part of a named value, such as `local.sizes["eu"]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    /// A key that is not known is left out, here and in [`Slot::Resource`].
    pub module: ModuleInstance,
    pub slot: Slot,
    pub path: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Local(Rc<str>),
    Variable(Rc<str>),
    Output(Rc<str>),
    /// Its arguments. The path starts with the name of one.
    Resource(Resource, Key),
    Triggers(Resource, Key),
    /// The `count` or `for_each` of a resource, or else of the module's own call.
    Repetition(Option<Resource>),
    /// By position among the module's `provider` blocks.
    Provider(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    At(PathStep),
    /// Any member.
    Any,
    /// Which members there are, as `length` and `for_each` ask.
    Keys,
}

/// What one spot's definition consists of.
#[derive(Default)]
pub struct Reading {
    /// The expression, or the first nested block. `None` if nothing is written for this part.
    pub span: Option<Span>,
    pub reads: Vec<Read>,
    /// It takes an index from a list, or picks an element by a written one.
    pub reads_position: bool,
    /// The calls whose result depends on more than their arguments: `timestamp()`, `file(…)`.
    pub impure_calls: Vec<Expression>,
    /// The syntax that bears on this part, in order. Two texts with equal pieces mean the same.
    pub pieces: Vec<Piece>,
    /// The keys and conditions that were evaluated, in order.
    pub choices: Vec<Option<PathStep>>,
}

pub struct Read {
    pub spot: Spot,
    /// The outermost call around the reference that does more than pick or gather members.
    pub function: Option<(Rc<str>, Span)>,
    /// Only which instances a block has is read.
    pub is_membership: bool,
}

pub struct Piece {
    pub text: String,
    pub span: Span,
}

impl Step {
    pub fn name(&self) -> Option<&Rc<str>> {
        match self {
            Self::At(PathStep::Attribute(name) | PathStep::Key(name)) => Some(name),
            _ => None,
        }
    }

    pub fn key(&self) -> Key {
        match self {
            Self::At(PathStep::Index(index)) => Key::Index(*index),
            _ => self.name().cloned().map_or(Key::None, Key::Name),
        }
    }

    pub fn of_key(key: &Key) -> Self {
        match key {
            Key::None => Self::Any,
            Key::Index(index) => Self::At(PathStep::Index(*index)),
            Key::Name(name) => Self::At(PathStep::Key(name.clone())),
        }
    }
}

impl Spot {
    /// The resource or module instance in whose block it is written.
    pub fn block(&self) -> Option<Target> {
        let module = self.module.clone();
        let (resource, key) = match &self.slot {
            Slot::Resource(resource, key) | Slot::Triggers(resource, key) => {
                (resource, key.clone())
            }
            Slot::Repetition(Some(resource)) => (resource, Key::None),
            Slot::Repetition(None) => return Some(Target::Module(module)),
            _ => return None,
        };
        Some(Target::Resource(ResourceInstance { module, resource: resource.clone(), key }))
    }

    /// Without keys: `module.net.local.zones`, `aws_vpc.core`.
    pub fn holder(&self) -> String {
        let own = match &self.slot {
            Slot::Local(name) => format!("local.{name}"),
            Slot::Variable(name) => format!("var.{name}"),
            Slot::Output(name) => format!("output.{name}"),
            Slot::Provider(_) => "provider".to_owned(),
            _ => return self.block().map(|it| keyless(&it).to_string()).unwrap_or_default(),
        };
        let calls: String = self.module.calls().flat_map(|call| ["module.", call, "."]).collect();
        calls + &own
    }
}
