//! How the root module's outputs change.

use std::rc::Rc;

use super::{Action, Goal, OutputChange};
use crate::addr::Path;
use crate::config::ModuleId;
use crate::graph::Item;
use crate::provider::Comparison;
use crate::sort;
use crate::state::State;
use crate::value::{Data, Marks, Origin, Value};
use crate::walk::{Evaluation, Place};

pub fn changes(evaluation: &Evaluation, state: &State, goal: &Goal) -> Vec<OutputChange> {
    let declared = evaluation.project.config.module(ModuleId::ROOT);
    let evaluated = declared.outputs.keys().filter_map(|name| {
        let after = evaluation.value(Place::root().module, &Item::Output(name.clone()))?;
        Some(change(name, stored(state, name), after, state.is_real))
    });
    let is_gone = |name: &&Rc<str>| {
        !declared.outputs.contains_key(*name)
            && !declared.incomplete
            && !goal.selection.is_partial()
    };
    let gone = state.outputs.keys().filter(is_gone).map(|name| removal(state, name));
    let mut changes: Vec<_> = evaluated.chain(gone).collect();
    sort::by(&mut changes, |a, b| a.name.cmp(&b.name));
    changes
}

/// The state holds null for whatever is still to be applied.
pub fn storable(value: &Value) -> Value {
    value.transform(&mut |_, part| match part.origin() {
        Some(Origin::AfterApply(_)) if part.is_known() => None,
        Some(Origin::AfterApply(_)) => Some(Value::null(part.ty().clone()).marked(part.marks())),
        _ => Some(part.clone()),
    })
}

pub(super) fn removal(state: &State, name: &Rc<str>) -> OutputChange {
    let before = stored(state, name).unwrap_or(Value::NULL);
    OutputChange { name: name.clone(), action: Action::Delete, before, after: Value::NULL }
}

fn stored(state: &State, name: &str) -> Option<Value> {
    let output = state.outputs.get(name)?;
    Some(output.value.clone().marked(if output.sensitive { Marks::SENSITIVE } else { Marks::NONE }))
}

fn change(name: &Rc<str>, before: Option<Value>, after: &Value, is_real: bool) -> OutputChange {
    let comparison = Comparison::exact().against(is_real);
    let kept = |before| keep_unsimulated(&comparison, before, after);
    let after = before.as_ref().map_or_else(|| after.clone(), kept);
    let action = match &before {
        _ if after.is_null() && before.as_ref().is_none_or(Value::is_null) => Action::NoOp,
        None => Action::Create,
        Some(before) if is_unchanged(before, &after) => Action::NoOp,
        Some(_) => Action::Update,
    };
    // If either side is a secret, the other would give it away.
    let before = before.unwrap_or(Value::NULL);
    let secrecy = (before.marks() | after.marks()).only(Marks::SENSITIVE);
    let (before, after) = (before.marked(secrecy), after.marked(secrecy));
    OutputChange { name: name.clone(), action, before, after }
}

fn is_unchanged(before: &Value, after: &Value) -> bool {
    let is_settled = matches!(after.origin(), None | Some(Origin::NotSimulated(_)));
    is_settled && before.same_data(after) && before.marks().sensitive() == after.marks().sensitive()
}

/// Puts what is stored in the place of each symbol that is taken to be unchanged.
fn keep_unsimulated(comparison: &Comparison, before: &Value, after: &Value) -> Value {
    let same =
        |path: &Path, part: &Value| before.at(path).filter(|it| comparison.same("", it, part));
    after.transform(&mut |path, part| match part.origin() {
        None => Some(part.clone()),
        Some(Origin::NotSimulated(_)) if matches!(part.data(), Data::Unknown(_) | Data::Set(_)) => {
            Some(match same(path, part) {
                Some(stored) if stored.fingerprint() == part.fingerprint() => {
                    stored.unmarked().marked(part.marks())
                }
                Some(stored) => stored.unmarked().marked(part.marks() | Marks::ASSUMED),
                None => part.clone(),
            })
        }
        Some(_) => None,
    })
}
