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
    /// A larger or smaller number, range or collection, where that differs from `on_change`.
    pub on_grow: Option<Effect>,
    pub on_shrink: Option<Effect>,
    /// What differs while another top-level argument has a certain value.
    pub when: Vec<Condition>,
    /// The provider blames these attributes for the replacement, and not the argument itself.
    pub reported_as: Vec<Rc<str>>,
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
    /// The respellings that plan no change, such as `case`, and those that plan one.
    pub ignores: Vec<Rc<str>>,
    pub heeds: Vec<Rc<str>>,
    /// How the provider rewrites the string, such as `lower`.
    pub stored_as: Vec<Rc<str>>,
    /// How the provider puts it together while planning: `{account_id}@{project}.example.com`.
    pub template: Option<Rc<str>>,
    pub rules: Option<Rc<Rules>>,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub argument: Rc<str>,
    pub is: Value,
    pub on_add: Option<Effect>,
    pub on_change: Option<Effect>,
    pub on_remove: Option<Effect>,
    pub on_grow: Option<Effect>,
    pub on_shrink: Option<Effect>,
    pub unknown_when_changed: Vec<Rc<str>>,
}

/// What validation demands. Other arguments are named from the resource down: `disk.0.size`.
#[derive(Clone, Debug)]
pub struct Rules {
    pub choices: Option<Choices>,
    pub conflicts_with: Vec<Rc<str>>,
    pub required_with: Vec<Rc<str>>,
    pub exactly_one_of: Vec<Rc<str>>,
    pub at_least_one_of: Vec<Rc<str>>,
}

#[derive(Clone, Debug)]
pub struct Choices {
    pub values: Vec<Rc<str>>,
    pub any_case: bool,
    /// Of the provider's error, with holes such as `{value}`.
    pub title: Rc<str>,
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

impl Condition {
    /// `None` if the edit does what it does without the condition.
    pub fn effect(&self, edit: Edit) -> Option<Effect> {
        match edit {
            Edit::Add => self.on_add,
            Edit::Change => self.on_change,
            Edit::Remove => self.on_remove,
        }
    }
}
