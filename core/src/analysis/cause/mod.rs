//! Why each object changes.
//!
//! | Module | Job | When |
//! |---|---|---|
//! | `search` | Links each change to the one that causes it, and so tells intended from collateral. | In each plan that updates, replaces or destroys. |
//! | `words` | Chains of steps with their places, groups by root cause, and the graph. | On request. |
//! | `written` | The [`References`] of a configuration's text. | For both. |
//! | `observed` | Those of a real plan. | In its place, for such a plan. |
//!
//! The first two see only a plan's changes and its [`References`], so they serve a real plan too.
//! The earlier text decides where a chain ends, and never whether a change is collateral.

mod observed;
mod references;
pub(super) mod search;
mod tally;
mod words;
mod written;

use std::rc::Rc;

pub use references::*;
pub(super) use tally::Tally;
pub use words::{Explainer, Places};
pub use written::Written;

use super::Analyzer;
use crate::addr::{Key, ModuleStep, ResourceInstance};
use crate::engine::Outcome;

impl Analyzer<'_> {
    /// `earlier` are the plans whose applies left the state, the newest first.
    pub fn references<'r>(&'r self, earlier: &'r [Rc<Outcome>]) -> Box<dyn References + 'r> {
        match &self.plan.observed {
            Some(observed) => observed::Listed::boxed(self, observed),
            None => Box::new(Written::new(self, earlier)),
        }
    }
}

/// The address of an instance's declaration: without any key, not even those of its modules.
fn block_of(instance: &ResourceInstance) -> ResourceInstance {
    let module = match instance.module.steps().iter().all(|step| step.key == Key::None) {
        true => instance.module.clone(),
        false => (instance.module.calls())
            .map(|name| ModuleStep { name: name.clone(), key: Key::None })
            .collect(),
    };
    ResourceInstance { module, resource: instance.resource.clone(), key: Key::None }
}
