//! What later runs can read of an earlier one.

use super::Variables;
use crate::addr::{Key, ModuleInstance};
use crate::config::test_file::Run;
use crate::graph::Item;
use crate::value::{Cause, Marks, Origin, Type, Value};
use crate::walk::{Evaluation, Place};

impl Variables<'_> {
    pub fn outputs_of(&self, run: &str) -> Option<Value> {
        self.outputs.get(run).cloned().flatten()
    }

    pub fn keep_outputs(&mut self, run: &Run, evaluation: &Evaluation) {
        if self.is_per_run && !run.applies {
            return;
        }
        let outputs = evaluation.project.config.root().outputs.keys().map(|name| {
            let value = evaluation.value(Place::root().module, &Item::Output(name.clone()));
            let value = value.filter(|it| !(run.applies && it.has_failed())).cloned();
            (
                name.clone(),
                value.unwrap_or_else(|| if run.applies { Value::NULL } else { Value::failed() }),
            )
        });
        let outputs = match self.is_per_run {
            false => Value::object(outputs),
            // OpenTofu reads them from the state, which has no null outputs and only one run's.
            true => {
                for other in self.file.runs.iter().filter(|it| it.state_key == run.state_key) {
                    self.outputs.remove(&other.name);
                }
                Value::object(outputs.filter(|(_, it)| !it.is_null()))
                    .without_marks(Marks::SENSITIVE)
            }
        };
        self.outputs.insert(run.name.clone(), Some(outputs));
    }

    /// For a run whose module is not installed.
    pub fn guess_outputs(&mut self, run: &Run) {
        let origin = Origin::not_simulated(Cause::Module(
            ModuleInstance::default().child(run.name.clone(), Key::None),
        ));
        self.outputs.insert(run.name.clone(), Some(Value::unknown(Type::Dynamic, origin)));
    }

    pub fn lose_outputs(&mut self, run: &Run) {
        self.outputs.insert(run.name.clone(), None);
    }
}
