//! `diff --json`. `docs/review.md` describes it.

use planground_messages::Catalog;
use serde::Serialize;

use super::{Caveat, Diagnostic, Explanation, Said};
use crate::{Deployment, Doubt, Presence, Review, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    pub format_version: &'static str,
    /// Null if the comparison could not start.
    pub verdict: Option<Said>,
    /// One for each deployment that the change reaches.
    pub roots: Vec<ComparedRoot>,
    /// The comparison could not start, or the plan of some root has errors.
    pub errored: bool,
    /// Why it could not start.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ComparedRoot {
    pub root: String,
    pub var_files: Vec<String>,
    pub workspace: Option<String>,
    pub presence: Presence,
    /// The variables without a value, which are taken to be the same on both sides.
    pub symbols: Vec<String>,
    /// Blocks that cannot be planned, and that the change does not reach.
    pub unreached: Vec<String>,
    pub patch: Option<Patch>,
    #[serde(flatten)]
    pub explanation: Explanation,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Patch {
    /// A unified diff. Null if it would show a secret.
    pub text: Option<String>,
    pub remarks: Vec<Said>,
}

impl Comparison {
    /// Each review comes with the diagnostics of its plan.
    pub fn new(reviews: Vec<(&Review, Vec<Diagnostic>)>, catalog: &Catalog) -> Self {
        let verdict = Verdict::of(reviews.iter().map(|(review, _)| *review));
        let roots = reviews.into_iter().filter_map(|(it, found)| it.json(found, catalog));
        let roots: Vec<_> = roots.collect();
        Self {
            verdict: Some(Said::new(&verdict.text(), catalog)),
            errored: roots.iter().any(|root| root.explanation.errored),
            roots,
            ..Self::refused(Vec::new())
        }
    }

    pub fn refused(diagnostics: Vec<Diagnostic>) -> Self {
        Self { format_version: "1.0", verdict: None, roots: Vec::new(), errored: true, diagnostics }
    }
}

impl Review {
    fn json(&self, diagnostics: Vec<Diagnostic>, catalog: &Catalog) -> Option<ComparedRoot> {
        let Deployment { root, var_files, workspace, presence } = self.deployment.clone()?;
        let said = |message| Said::new(message, catalog);
        let mut explanation = self.explanation.json(diagnostics, catalog);
        // A program that reads `explain --json` looks for all that is not known in `caveats`.
        for Doubt { text, addresses } in &self.doubts {
            explanation.caveats.push(Caveat { text: said(text), addresses: addresses.clone() });
        }
        let patch = self.patch.as_ref().map(|patch| Patch {
            text: patch.text.clone(),
            remarks: patch.remarks.iter().map(said).collect(),
        });
        let (symbols, unreached) = (self.symbols.clone(), self.unreached.clone());
        Some(ComparedRoot {
            root,
            var_files,
            workspace,
            presence,
            symbols,
            unreached,
            patch,
            explanation,
        })
    }
}
