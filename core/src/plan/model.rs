//! What a plan says.

use std::rc::Rc;

use planground_answers::PlannedAction;

use super::observed::Observed;
use crate::Message;
use crate::addr::{Key, ModuleInstance, Path, ResourceInstance, Target};
use crate::config::ModuleId;
use crate::provider::Basis;
use crate::schema::Block;
use crate::state::State;
use crate::value::Value;
use crate::walk::has_looked_up_keys;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// In the order of a printed plan. Data sources read while planning are in `reads`.
    pub changes: Vec<ResourceChange>,
    /// The root module's, by name.
    pub outputs: Vec<OutputChange>,
    pub reads: Vec<Read>,
    /// One for each resource block and module call in each module instance.
    pub expansions: Vec<Expansion>,
    /// Existing objects of which the plan cannot say what happens.
    pub unjudged: Vec<Unjudged>,
    /// Module calls whose source is not in the project at the version that is written, without instance keys.
    pub missing_modules: Vec<ModuleInstance>,
    pub is_destroy: bool,
    /// The state that `-destroy` takes its objects out of.
    pub(crate) refreshed: Option<Rc<State>>,
    /// Set if the real tool made this plan.
    pub observed: Option<Rc<Observed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    NoOp,
    Create,
    /// A data source that waits for the apply.
    Read,
    Update,
    DeleteThenCreate,
    CreateThenDelete,
    Delete,
    Forget,
}

impl Action {
    pub fn is_replace(self) -> bool {
        matches!(self, Self::DeleteThenCreate | Self::CreateThenDelete)
    }

    pub fn adds(self) -> bool {
        self == Self::Create || self.is_replace()
    }

    pub fn destroys(self) -> bool {
        self == Self::Delete || self.is_replace()
    }

    pub(crate) fn updates_or_replaces(self) -> bool {
        self == Self::Update || self.is_replace()
    }

    pub fn planned(self) -> Option<PlannedAction> {
        Some(match self {
            Self::NoOp => return None,
            Self::Create => PlannedAction::Create,
            Self::Read => PlannedAction::Read,
            Self::Update => PlannedAction::Update,
            Self::DeleteThenCreate | Self::CreateThenDelete => PlannedAction::Replace,
            Self::Delete => PlannedAction::Delete,
            Self::Forget => PlannedAction::Forget,
        })
    }
}

/// The real tools' `action_reason`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    ReplaceBecauseTainted,
    ReplaceBecauseCannotUpdate,
    ReplaceByRequest,
    ReplaceByTriggers,
    DeleteBecauseNoResourceConfig,
    DeleteBecauseWrongRepetition,
    DeleteBecauseCountIndex,
    DeleteBecauseEachKey,
    DeleteBecauseEnabledFalse,
    DeleteBecauseNoModule,
    DeleteBecauseNoMoveTarget,
    ReadBecauseConfigUnknown,
    ReadBecauseDependencyPending,
    ReadBecauseCheckNested,
}

impl Reason {
    const NAMES: [(Self, &'static str); 14] = [
        (Self::ReplaceBecauseTainted, "replace_because_tainted"),
        (Self::ReplaceBecauseCannotUpdate, "replace_because_cannot_update"),
        (Self::ReplaceByRequest, "replace_by_request"),
        (Self::ReplaceByTriggers, "replace_by_triggers"),
        (Self::DeleteBecauseNoResourceConfig, "delete_because_no_resource_config"),
        (Self::DeleteBecauseWrongRepetition, "delete_because_wrong_repetition"),
        (Self::DeleteBecauseCountIndex, "delete_because_count_index"),
        (Self::DeleteBecauseEachKey, "delete_because_each_key"),
        (Self::DeleteBecauseEnabledFalse, "delete_because_enabled_false"),
        (Self::DeleteBecauseNoModule, "delete_because_no_module"),
        (Self::DeleteBecauseNoMoveTarget, "delete_because_no_move_target"),
        (Self::ReadBecauseConfigUnknown, "read_because_config_unknown"),
        (Self::ReadBecauseDependencyPending, "read_because_dependency_pending"),
        (Self::ReadBecauseCheckNested, "read_because_check_nested"),
    ];

    /// As a plan in JSON has it.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(reason, _)| *reason == self).map_or("", |(_, name)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, own)| *own == name).map(|(reason, _)| *reason)
    }
}

#[derive(Clone, Debug)]
pub struct ResourceChange {
    pub address: ResourceInstance,
    /// Where the state has it, if it moves.
    pub previous_address: Option<ResourceInstance>,
    /// The key of the left-over object that this change is about.
    pub deposed: Option<Rc<str>>,
    /// The provider's source: `registry.terraform.io/hashicorp/aws`.
    pub provider: Rc<str>,
    pub schema: Rc<Block>,
    pub action: Action,
    pub reason: Option<Reason>,
    /// Both sides carry their sensitive marks, those of the schema included.
    pub before: Option<Value>,
    pub after: Option<Value>,
    pub replace_paths: Vec<Path>,
    pub importing: Option<Importing>,
    pub basis: Basis,
}

#[derive(Clone, Debug)]
pub enum Importing {
    Id(Rc<str>),
    Identity(Value),
}

#[derive(Clone, Debug)]
pub struct OutputChange {
    pub name: Rc<str>,
    /// One of `NoOp`, `Create`, `Update` and `Delete`.
    pub action: Action,
    /// Null when there is none. A sensitive output is marked as a whole.
    pub before: Value,
    pub after: Value,
}

/// A data source that was read while planning, or an ephemeral resource.
#[derive(Clone, Debug)]
pub struct Read {
    pub address: ResourceInstance,
    pub provider: Rc<str>,
    pub schema: Rc<Block>,
    pub value: Value,
    pub basis: Basis,
}

/// What one block's `count` or `for_each` came to.
#[derive(Clone, Debug)]
pub struct Expansion {
    /// The block's address, without a last key.
    pub block: Target,
    /// The module that declares the block.
    pub module: ModuleId,
    /// The value of `count`, `for_each` or `enabled`, if there is one.
    pub value: Option<Value>,
    /// In order. `None` when they cannot be told: `value` is invalid, unknown or not simulated.
    pub keys: Option<Rc<[Key]>>,
}

#[derive(Clone, Debug)]
pub struct Unjudged {
    pub address: ResourceInstance,
    pub why: Message,
}

/// The figures of the `Plan:` line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub import: usize,
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
    pub forget: usize,
}

impl Expansion {
    /// Whether `keys` has only the written ones, and a look-up may give more.
    pub fn is_partial(&self) -> bool {
        self.keys.is_some() && self.value.as_ref().is_some_and(has_looked_up_keys)
    }
}

impl ResourceChange {
    /// Its address, with the key of an object that a replacement left behind.
    pub fn row_address(&self) -> String {
        match &self.deposed {
            Some(key) => format!("{} (deposed object {key})", self.address),
            None => self.address.to_string(),
        }
    }

    /// Whether a printed plan mentions it.
    pub fn is_noteworthy(&self) -> bool {
        self.action != Action::NoOp || self.previous_address.is_some() || self.importing.is_some()
    }
}

impl Plan {
    /// The change to an instance's current object.
    pub fn change(&self, address: &ResourceInstance) -> Option<&ResourceChange> {
        let first = self.changes.partition_point(|change| change.address < *address);
        self.changes.get(first).filter(|found| found.address == *address && found.deposed.is_none())
    }

    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        for change in &self.changes {
            summary.import += usize::from(change.importing.is_some());
            summary.add += usize::from(change.action.adds());
            summary.change += usize::from(change.action == Action::Update);
            summary.destroy += usize::from(change.action.destroys());
            summary.forget += usize::from(change.action == Action::Forget);
        }
        summary
    }

    /// Whether applying it would do anything. The real plan may do more: see [`Self::caveats`].
    pub fn has_changes(&self) -> bool {
        self.changes.iter().any(ResourceChange::is_noteworthy)
            || self.outputs.iter().any(|output| output.action != Action::NoOp)
    }
}
