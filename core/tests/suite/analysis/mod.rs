//! The analyses, on configurations written as cases.

pub mod causes;
mod instance_table;
mod origins;
mod rekey;
mod removable;
mod secrets;
mod unknown;

use std::rc::Rc;

use planground_core::Message;
use planground_core::analysis::Analyzer;
use planground_core::analysis::instance_table::AppliedElements;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Outcome};
use planground_core::provider::Shards;

use planground_core::state::State;
use planground_messages::Catalog;

use crate::cases::casefile;

/// One step of a case, planned.
pub struct Planned {
    pub outcome: Outcome,
    pub memory: AppliedElements,
}

impl Planned {
    pub fn analyzer(&self) -> Analyzer<'_> {
        Analyzer::new(&self.outcome)
    }
}

/// Every step of a case, each against what the applies before it left.
pub fn steps(case: &str) -> Vec<Planned> {
    let (mut state, mut memory, shards) =
        (Rc::new(State::default()), AppliedElements::default(), Shards::bundled());
    let plan = |step: casefile::Step| {
        let options = step.options(Dialect::Terraform);
        let outcome = engine::plan(step.project(), &state, &shards, &options).unwrap();
        let planned = Planned { outcome, memory: memory.clone() };
        if step.applies && !planned.outcome.has_errors() {
            memory = planned.analyzer().instance_table(&memory).remember(&memory);
            state = Rc::new(planned.outcome.apply().state);
        }
        planned
    };
    casefile::steps(case).into_iter().map(plan).collect()
}

/// Plans what a case has come to at its end. It starts inside `main.tf`.
pub fn plan(case: &str) -> Planned {
    steps(&format!("-- main.tf --\n{case}\n== plan ==\n")).pop().unwrap()
}

pub fn words(message: &Message) -> String {
    Catalog::english().format(message)
}
