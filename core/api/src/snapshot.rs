//! One plan, open to questions.

use std::cell::OnceCell;
use std::rc::Rc;

use planground_answers::{Caveat, PlanFiles, Totals, json};
use planground_core::addr::Target;
use planground_core::analysis::Analyzer;
use planground_core::analysis::risk::RiskMap;
use planground_core::engine::{self, Outcome};
use planground_core::plan::Action;
use planground_core::render;
use planground_core::source::Sources;

use crate::places::Places;
use crate::workspace::Prior;
use crate::{Catalog, Diagnostics, Dialect, Message, Workspace};

/// A plan of everything that errors left standing, with the values that led to it.
pub struct Snapshot {
    /// As it was when it was planned.
    pub(crate) workspace: Workspace,
    pub(crate) prior: Rc<Prior>,
    pub(crate) outcome: Rc<Outcome>,
    pub(crate) places: Places,
    /// Made when it is first asked for.
    pub(crate) risk_map: OnceCell<Option<RiskMap>>,
    /// Set if the real tool made the plan.
    pub(crate) plan_files: Option<PlanFiles>,
    pub(crate) simulation: OnceCell<Option<Box<Snapshot>>>,
}

impl Snapshot {
    pub(crate) fn new(workspace: Workspace, prior: Rc<Prior>, outcome: Outcome) -> Self {
        let (places, risk_map, plan_files, simulation) = Default::default();
        Self { workspace, prior, outcome: outcome.into(), places, risk_map, plan_files, simulation }
    }

    pub fn dialect(&self) -> Dialect {
        self.outcome.dialect()
    }

    pub fn has_errors(&self) -> bool {
        self.outcome.has_errors()
    }

    /// Whether the root module declares this variable.
    pub fn has_variable(&self, name: &str) -> bool {
        self.outcome.config().root().variables.contains_key(name)
    }

    /// Whether there is a configuration at all, and all of it parses. A real plan needs none.
    pub fn is_readable(&self) -> bool {
        let config = self.outcome.config();
        self.plan_files.is_some() || !(config.has_syntax_error || config.root().files.is_empty())
    }

    /// What `-detailed-exitcode` gives: 1 on errors, 0 if it is known that nothing changes, else 2.
    pub fn exit_code(&self) -> u8 {
        match (self.has_errors(), self.outcome.plan.has_changes() || !self.caveats().is_empty()) {
            (true, _) => 1,
            (false, true) => 2,
            (false, false) => 0,
        }
    }

    /// What [`Self::totals`] leave open. Show both or neither.
    pub fn caveats(&self) -> Vec<Caveat> {
        self.outcome.plan.caveats()
    }

    pub fn totals(&self) -> Totals {
        let plan = &self.outcome.plan;
        let summary = plan.summary();
        Totals {
            add: summary.add,
            change: summary.change,
            destroy: summary.destroy,
            import: summary.import,
            forget: summary.forget,
            moved: plan.changes.iter().filter(|change| change.previous_address.is_some()).count(),
            outputs: plan.outputs.iter().filter(|output| output.action != Action::NoOp).count(),
        }
    }

    pub fn diagnostics(&self) -> Diagnostics {
        self.listing(self.outcome.diagnostics.clone())
    }

    /// The document of `plan --json`. It lists `diagnostics`, which are this plan's or its apply's.
    /// `V` is made from the JSON text of each value, as [`json::Raw`] is.
    pub fn plan_json<V: From<String>>(
        &self,
        diagnostics: &Diagnostics,
        catalog: &Catalog,
    ) -> json::Plan<V> {
        render::json::whole_plan_document(&self.outcome, &diagnostics.list, catalog)
    }

    pub(crate) fn analyzer(&self) -> Analyzer<'_> {
        Analyzer::new(&self.outcome)
    }

    pub(crate) fn address(&self, text: &str) -> Option<Target> {
        parse_address(text).ok()
    }
}

pub(crate) fn parse_address(text: &str) -> Result<Target, Message> {
    engine::parse_address(&Sources::default(), text)
}
