//! What a provider's binary was seen to do. A missing fact is undetermined.

use std::rc::Rc;

use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// For a block: when another is added beside it.
    pub on_change: Option<Effect>,
    /// Setting or unsetting it, where that differs from `on_change`.
    pub on_add: Option<Effect>,
    pub on_remove: Option<Effect>,
    /// The edits that were tried, when their effects differed.
    pub trials: Vec<Trial>,
    /// An edit inside this block is reported as the block's.
    pub replaced_whole: bool,
    /// Its value when it is left unset.
    pub default: Option<Value>,
    /// It defaults to the provider block's argument of the same name.
    pub default_from_provider: bool,
    /// Computed, and yet null when it is left unset.
    pub null_on_create: bool,
    /// A block that the provider fills in when it is left out.
    pub unknown_when_absent: bool,
    /// The resource's attributes that turn unknown when this member changes.
    pub unknown_when_changed: Vec<Rc<str>>,
    pub unknown_on_update: bool,
    /// Editing it plans no change.
    pub ignored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Update,
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Add,
    Change,
    Remove,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub from: Value,
    pub to: Value,
    pub effect: Effect,
}

impl Facts {
    pub fn effect(&self, edit: Edit) -> Option<Effect> {
        match edit {
            Edit::Add => self.on_add.or(self.on_change),
            Edit::Change => self.on_change,
            Edit::Remove => self.on_remove.or(self.on_change),
        }
    }
}
