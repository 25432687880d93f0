//! Finds what a plan does not know, so that no view calls it harmless.

use std::collections::HashSet;

use planground_answers::{Caveat, CaveatKind};

use super::{Action, Expansion, OutputChange, Plan, Read, ResourceChange};
use crate::provider::Basis;
use crate::value::{Origin, Value};

/// Assumptions that leave open whether the provider can make a change in place.
const MAY_REPLACE: [&str; 8] = [
    "basis-undecided",
    "basis-direction",
    "basis-blocks-unknown",
    "basis-not-simulated",
    "basis-fits",
    "basis-schema-only",
    "placeholder-chosen",
    "placeholder-idle-forcing",
];

/// Assumptions about what a change would do, or about an import, which is a change anyway.
/// `rule-supplied` holds of nearly every real instance, and was checked against real plans.
/// Under any other, "no difference" is itself a guess.
const HARMLESS_IF_UNCHANGED: [&str; 6] = [
    "basis-no-data",
    "basis-schema-only",
    "basis-other-version",
    "basis-import",
    "placeholder-import",
    "rule-supplied",
];

impl Plan {
    /// Empty only if the totals are the whole truth, drift apart.
    pub fn caveats(&self) -> Vec<Caveat> {
        if let Some(observed) = &self.observed {
            return observed.caveats.clone();
        }
        let changes = |is_meant: &dyn Fn(&ResourceChange) -> bool| -> Vec<String> {
            self.changes.iter().filter(|it| is_meant(it)).map(|it| it.address.to_string()).collect()
        };
        let unjudged: HashSet<_> = self.unjudged.iter().map(|it| &it.address).collect();
        let mut unchanged =
            changes(&|it| it.is_assumed_unchanged() && !unjudged.contains(&it.address));
        let outputs = self.outputs.iter().filter(|it| it.is_assumed_unchanged());
        unchanged.extend(outputs.map(|it| format!("output.{}", it.name)));
        let waiting = self.expansions.iter().filter(|it| it.needs_mock());
        let reads = |is_meant: &dyn Fn(&Read) -> bool| -> Vec<String> {
            self.reads.iter().filter(|it| is_meant(it)).map(|it| it.address.to_string()).collect()
        };
        let lacks_instances = self.expansions.iter().any(Expansion::is_assumed_empty);
        let all = [
            (CaveatKind::MayReplace, changes(&ResourceChange::may_replace)),
            (CaveatKind::Unjudged, self.unjudged.iter().map(|it| it.address.to_string()).collect()),
            (
                CaveatKind::MissingModule,
                self.missing_modules.iter().map(|it| it.to_string()).collect(),
            ),
            (CaveatKind::NeedsMock, waiting.map(|it| it.block.to_string()).collect()),
            (CaveatKind::EmptyMock, reads(&|it| lacks_instances && it.has_empty_mock())),
            (
                CaveatKind::OtherConfiguration,
                reads(&|it| code(&it.basis) == Some("basis-other-configuration")),
            ),
            (CaveatKind::AssumedUnchanged, unchanged),
            (CaveatKind::OtherVersion, changes(&|it| it.is_update_under(&["basis-other-version"]))),
        ];
        let found = all.into_iter().filter(|(_, addresses)| !addresses.is_empty());
        found.map(|(kind, addresses)| Caveat { kind, addresses }).collect()
    }
}

impl ResourceChange {
    /// It is shown as an update, and the real plan may replace the object instead.
    pub fn may_replace(&self) -> bool {
        self.is_update_under(&MAY_REPLACE)
    }

    fn is_update_under(&self, assumptions: &[&str]) -> bool {
        self.action == Action::Update
            && code(&self.basis).is_some_and(|code| assumptions.contains(&code))
    }

    /// No difference was found, but not everything could be compared.
    pub fn is_assumed_unchanged(&self) -> bool {
        self.action == Action::NoOp
            && code(&self.basis).is_some_and(|code| !HARMLESS_IF_UNCHANGED.contains(&code))
    }
}

impl OutputChange {
    /// What is stored was kept in place of a value that is not simulated.
    pub fn is_assumed_unchanged(&self) -> bool {
        self.action == Action::NoOp
            && self.after.deep_marks().assumed()
            && !self.before.deep_marks().assumed()
    }
}

impl Read {
    /// As *Give a value for…* writes it, until someone fills it in.
    fn has_empty_mock(&self) -> bool {
        let mut mocked = self.value.children().iter().filter(|it| it.marks().assumed());
        code(&self.basis) == Some("basis-mocked") && mocked.any(holds_empty_collection)
    }
}

impl Expansion {
    fn is_assumed_empty(&self) -> bool {
        self.keys.as_ref().is_some_and(|keys| keys.is_empty())
            && self.value.as_ref().is_some_and(|value| value.marks().assumed())
    }

    fn needs_mock(&self) -> bool {
        let origin = self.value.as_ref().and_then(|value| value.origin());
        self.is_partial()
            || (self.keys.is_none() && matches!(origin, Some(Origin::NotSimulated(_))))
    }
}

fn code(basis: &Basis) -> Option<&str> {
    if let Basis::Assumed(assumption) = basis { Some(&assumption.code) } else { None }
}

fn holds_empty_collection(value: &Value) -> bool {
    let is_collection = value.as_items().is_some() || value.as_fields().is_some();
    is_collection
        && (value.children().is_empty() || value.children().iter().any(holds_empty_collection))
}
