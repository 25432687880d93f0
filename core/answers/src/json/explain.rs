//! `explain --json`. `docs/explanations.md` describes it.

use planground_messages::Catalog;
use serde::Serialize;

use super::{Basis, Caveat, Diagnostic, Said, Unjudged};
use crate::{Element, Obstacle, PlannedAction, Range, Remedy, Severity};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explanation {
    pub format_version: &'static str,
    pub summary: Option<Said>,
    pub removed: Vec<String>,
    pub inserted: Vec<String>,
    pub changes: Vec<ExplainedChange>,
    /// The worst first.
    pub groups: Vec<CauseGroup>,
    pub unjudged: Vec<Unjudged>,
    /// Unless this is empty, the real plan may do more than `changes` says.
    pub caveats: Vec<Caveat>,
    pub unknown_keys: Vec<UnknownKeys>,
    pub unknown_values: Vec<UnknownValue>,
    pub hints: Vec<Hint>,
    /// Set if the real tool made the plan.
    pub real_plan: Option<super::RealPlan>,
    pub errored: bool,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExplainedChange {
    pub address: String,
    pub action: PlannedAction,
    /// The action is `update`, and the real plan may replace the object instead.
    pub may_replace: bool,
    pub basis: Basis,
    pub impact: Impact,
    /// Why the change is collateral.
    pub reason: Option<Said>,
    /// From the change back to the edit.
    pub cause: Vec<CauseStep>,
    pub element_before: Option<String>,
    pub element_after: Option<String>,
    pub element_went_to: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CauseStep {
    #[serde(flatten)]
    pub text: Said,
    pub address: Option<String>,
    pub range: Option<Range>,
}

/// The changes that have one root cause.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CauseGroup {
    #[serde(flatten)]
    pub headline: Said,
    pub addresses: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    Intended,
    Collateral,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnknownKeys {
    pub address: String,
    pub obstacle: Obstacle,
    /// As HCL writes them.
    pub known: Vec<String>,
    pub unknown: Vec<UnknownKey>,
    pub ranges: Vec<Range>,
    pub fix: Option<Vec<TextEdit>>,
    #[serde(flatten)]
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnknownKey {
    pub waits_for: String,
    pub candidate: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextEdit {
    pub range: Range,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnknownValue {
    pub address: String,
    #[serde(flatten)]
    pub trace: Trace,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trace {
    pub waits_for: Option<String>,
    pub chain: Vec<Link>,
    pub notes: Vec<Said>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    #[serde(flatten)]
    pub text: Said,
    pub loses_keys: bool,
    pub range: Option<Range>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    #[serde(flatten)]
    pub text: Said,
    pub address: Option<String>,
    pub range: Range,
    pub has_fix: bool,
    /// The fix, if it is one that a plan has to bear out, and one did.
    pub cure: Option<Cure>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cure {
    #[serde(flatten)]
    pub description: Said,
    pub edits: Vec<TextEdit>,
    /// To be run in this order.
    pub commands: Vec<String>,
    pub notes: Vec<Said>,
    /// What the plan adds, changes and destroys afterwards, and what that plan does not know.
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
    pub caveats: Vec<Caveat>,
    /// Why it is not proved, or null.
    pub doubt: Option<Said>,
}

fn edit(hunk: &crate::Hunk) -> TextEdit {
    TextEdit { range: hunk.range.clone(), text: hunk.edit.text.clone() }
}

fn name(element: &Element) -> String {
    element.name.clone()
}

impl crate::Explanation {
    /// `diagnostics` are those of the plan that it explains.
    pub fn json(&self, diagnostics: Vec<Diagnostic>, catalog: &Catalog) -> Explanation {
        let value = |it: &crate::UnknownValue| UnknownValue {
            address: it.address.clone(),
            trace: it.trace.json(catalog),
        };
        Explanation {
            format_version: "1.0",
            summary: self.summary.as_ref().map(|it| Said::new(it, catalog)),
            removed: self.removed.iter().map(name).collect(),
            inserted: self.inserted.iter().map(name).collect(),
            changes: self.changes.iter().map(|it| it.json(catalog)).collect(),
            groups: self.causes.groups.iter().map(|it| it.json(catalog)).collect(),
            unjudged: self.unjudged.iter().map(|it| it.json(catalog)).collect(),
            caveats: self.caveats.iter().map(|it| it.json(catalog)).collect(),
            unknown_keys: self.unknown_keys.iter().map(|it| it.json(catalog)).collect(),
            unknown_values: self.unknown_values.iter().map(value).collect(),
            hints: self.hints.iter().map(|it| it.json(catalog)).collect(),
            real_plan: self.real_plan.as_ref().map(|it| it.json(catalog)),
            errored: diagnostics.iter().any(|it| it.severity == Severity::Error),
            diagnostics,
        }
    }
}

impl crate::ExplainedChange {
    fn json(&self, catalog: &Catalog) -> ExplainedChange {
        let steps = self.cause.remarks.iter().chain(&self.cause.steps);
        ExplainedChange {
            address: self.address.clone(),
            action: self.action,
            may_replace: self.may_replace,
            basis: self.basis.json(catalog),
            impact: if self.collateral.is_some() { Impact::Collateral } else { Impact::Intended },
            reason: self.collateral.as_ref().map(|it| Said::new(it, catalog)),
            cause: steps.map(|it| it.json(catalog)).collect(),
            element_before: self.element_before.as_ref().map(name),
            element_after: self.element_after.as_ref().map(name),
            element_went_to: self.element_went_to.clone(),
        }
    }
}

impl crate::CauseStep {
    fn json(&self, catalog: &Catalog) -> CauseStep {
        let (address, range) = (self.address.clone(), self.range.clone());
        CauseStep { text: Said::new(&self.text, catalog), address, range }
    }
}

impl crate::CauseGroup {
    fn json(&self, catalog: &Catalog) -> CauseGroup {
        let addresses = self.effects.iter().flat_map(|it| it.addresses.clone()).collect();
        CauseGroup { headline: Said::new(&self.headline, catalog), addresses }
    }
}

impl crate::UnknownKeys {
    fn json(&self, catalog: &Catalog) -> UnknownKeys {
        let key = |it: &crate::UnknownKey| UnknownKey {
            waits_for: it.waits_for.clone(),
            candidate: it.candidate.clone(),
        };
        UnknownKeys {
            address: self.block.clone(),
            obstacle: self.obstacle,
            known: self.known.clone(),
            unknown: self.unknown.iter().map(key).collect(),
            ranges: self.ranges.clone(),
            fix: self.fix.as_ref().map(|fix| fix.hunks.iter().map(edit).collect()),
            trace: self.trace.json(catalog),
        }
    }
}

impl crate::Trace {
    fn json(&self, catalog: &Catalog) -> Trace {
        let link = |it: &crate::Link| Link {
            text: Said::new(&it.text, catalog),
            loses_keys: it.loses_keys,
            range: it.range.clone(),
        };
        Trace {
            waits_for: self.waits_for.clone(),
            chain: self.links.iter().map(link).collect(),
            notes: self.notes.iter().map(|it| Said::new(it, catalog)).collect(),
        }
    }
}

impl crate::Hint {
    fn json(&self, catalog: &Catalog) -> Hint {
        let tried = if let Remedy::Tried(tried) = &self.remedy { Some(&**tried) } else { None };
        Hint {
            text: Said::new(&self.text, catalog),
            address: self.block.clone(),
            range: self.range.clone(),
            has_fix: self.remedy != Remedy::None && tried.is_none_or(Result::is_ok),
            cure: tried.and_then(|it| it.as_ref().ok()).map(|cure| cure.json(catalog)),
        }
    }
}

impl crate::Cure {
    fn json(&self, catalog: &Catalog) -> Cure {
        let crate::Rewrite { description, moves, notes, totals, caveats, .. } = &self.rewrite;
        Cure {
            description: Said::new(description, catalog),
            edits: self.hunks.iter().map(edit).collect(),
            commands: moves.iter().map(|it| it.command.clone()).collect(),
            notes: notes.iter().map(|it| Said::new(it, catalog)).collect(),
            add: totals.add,
            change: totals.change,
            destroy: totals.destroy,
            doubt: self.rewrite.doubt().map(|it| Said::new(&it, catalog)),
            caveats: caveats.iter().map(|it| it.json(catalog)).collect(),
        }
    }
}
