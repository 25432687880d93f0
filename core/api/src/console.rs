//! Evaluates an expression against the planned values.

use planground_answers::{Diagnostic, Evaluated};
use planground_core::engine::Place;
use planground_core::render;

use crate::{Diagnostics, Snapshot, shown};

pub struct ConsoleAnswer {
    /// What may be shown of the value, or the errors placed for an editor.
    pub value: Result<Evaluated, Vec<Diagnostic>>,
    /// As the real console prints it. `None` if an error, here or in the configuration, left no value.
    pub printed: Option<String>,
    pub diagnostics: Diagnostics,
}

impl Snapshot {
    /// `scope` is a module instance's address. Any other text stands for the root module.
    pub fn console(&self, scope: &str, line: &str) -> ConsoleAnswer {
        let place = self.address(scope).and_then(|scope| self.outcome.evaluation.place_of(&scope));
        let (value, found) = self.outcome.console(&place.unwrap_or_else(Place::root), line);
        let is_wrong = found.iter().any(|diagnostic| diagnostic.is_error());
        ConsoleAnswer {
            printed: (!is_wrong && !value.has_failed()).then(|| render::value::console(&value)),
            value: match is_wrong {
                true => Err(found.iter().map(|it| self.diagnostic(it)).collect()),
                false => Ok(shown::evaluated(&value)),
            },
            diagnostics: self.listing(found),
        }
    }
}
