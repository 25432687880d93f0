//! What a plan does not know. Every headline says it beside the totals.

use planground_messages::message;
use serde::{Deserialize, Serialize};

use crate::Message;

/// One way in which the real plan may do more than the totals say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caveat {
    pub kind: CaveatKind,
    /// What it concerns: instances, blocks, module calls or outputs. None if it is all of a real plan.
    pub addresses: Vec<String>,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CaveatKind {
    /// Updates that the provider may turn into replacements.
    MayReplace,
    /// Existing objects of which the plan cannot say what happens.
    Unjudged,
    /// Module calls whose source is not in the project, or not in the version that is written.
    MissingModule,
    /// Blocks whose `count` or `for_each` needs a value that is not simulated.
    NeedsMock,
    /// Data sources whose mock has an empty collection, while a mock leaves some block no instances.
    EmptyMock,
    /// Data sources that are now read through another provider configuration.
    OtherConfiguration,
    /// Objects and outputs in which no difference was found, though not all could be compared.
    AssumedUnchanged,
    /// Updates that were measured on another version of the provider than the project's.
    OtherVersion,
    /// The real tool stopped at an error.
    Errored,
    /// The real plan is of a part of the configuration. The addresses are of the objects left out.
    Incomplete,
    /// Changes that the real tool put off to a later plan.
    Deferred,
    /// What was given as a real plan is one of Planground's own.
    Simulated,
}

impl CaveatKind {
    /// Applying such a plan creates fewer objects than the real tool would.
    pub fn leaves_out_instances(self) -> bool {
        matches!(self, Self::MissingModule | Self::NeedsMock)
    }
}

impl Caveat {
    /// One short sentence.
    pub fn text(&self) -> Message {
        let count = self.addresses.len();
        match self.kind {
            CaveatKind::MayReplace => message!("caveat-may-replace", count = count),
            CaveatKind::Unjudged => message!("caveat-unjudged", count = count),
            CaveatKind::MissingModule => message!("caveat-missing-module", count = count),
            CaveatKind::NeedsMock => message!("caveat-needs-mock", count = count),
            CaveatKind::EmptyMock => message!("caveat-empty-mock", count = count),
            CaveatKind::OtherConfiguration => message!("caveat-other-configuration", count = count),
            CaveatKind::AssumedUnchanged => message!("caveat-assumed-unchanged", count = count),
            CaveatKind::OtherVersion => message!("caveat-other-version", count = count),
            CaveatKind::Errored => message!("real-plan-caveat-errored"),
            CaveatKind::Incomplete => message!("real-plan-caveat-incomplete"),
            CaveatKind::Deferred => message!("real-plan-caveat-deferred", count = count),
            CaveatKind::Simulated => message!("real-plan-caveat-simulated"),
        }
    }
}

/// What a verdict rests on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Basis {
    Language,
    Measured {
        provider: String,
        version: String,
    },
    Assumed(Message),
    /// The real tool's own plan says so.
    Observed,
}

/// An existing object of which the plan cannot say what happens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unjudged {
    pub address: String,
    pub why: Message,
}
