//! Tries edits by planning them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Move, containers, moved_blocks};
use crate::addr::ResourceInstance;
use crate::analysis::{EditedFiles, TextEdit};
use crate::engine::Outcome;
use crate::plan::{Action, Plan, ResourceChange};
use crate::source::{Sources, Span};
use crate::state::State;
use crate::{Message, message, syntax};

/// Some edits, and the plan that follows from them.
pub struct Trial {
    pub edits: Vec<TextEdit>,
    pub outcome: Outcome,
}

impl Trial {
    /// Plans the whole of the edited configuration against `state`, whatever its errors.
    pub fn run(
        base: &Outcome,
        edits: &[TextEdit],
        moves: &[Move],
        state: &Rc<State>,
    ) -> Result<Self, Message> {
        let sources = &base.evaluation.project.sources;
        let mut edits = edits.to_vec();
        if !moves.is_empty() {
            edits
                .push(moved_blocks(base.config(), sources, moves).ok_or(message!("rewrite-json"))?);
        }
        let edits = merge_and_format(sources, &edits).ok_or(message!("rewrite-tangled"))?;
        let files = EditedFiles::new(sources, &edits).ok_or(message!("rewrite-tangled"))?;
        let outcome =
            base.replan_whole(Rc::new(files), state).ok_or(message!("rewrite-tangled"))?;
        Ok(Self { edits, outcome })
    }

    pub fn without_errors(self) -> Result<Self, Message> {
        if let Some(error) = self.outcome.errors().next() {
            return Err(message!("rewrite-would-fail", title = &*error.title));
        }
        Ok(self)
    }

    /// The changes that `baseline` does not make to the same objects.
    pub fn changes_not_in<'a>(
        &'a self,
        baseline: &'a Plan,
    ) -> impl Iterator<Item = &'a ResourceChange> {
        let known: HashMap<_, _> =
            baseline.changes.iter().map(|it| (stored_at(it), it.action)).collect();
        self.outcome.plan.changes.iter().filter(move |change| {
            !matches!(change.action, Action::NoOp | Action::Read)
                && known.get(stored_at(change)) != Some(&change.action)
        })
    }
}

/// Once the configuration as it stands is applied, the rewritten one must plan nothing but moves.
/// `moved` holds the edits that add the `moved` blocks.
pub fn prove_equivalent(
    current: &Outcome,
    edits: &[TextEdit],
    moved: &[TextEdit],
) -> Result<Trial, Message> {
    let errors =
        |edits| Trial::run(current, edits, &[], &Rc::default()).map(|it| it.outcome.has_errors());
    if errors(edits)? && !errors(&[])? {
        Trial::run(current, edits, &[], &current.prior)?.without_errors()?;
        return Err(message!("rewrite-keys-unknown"));
    }
    let applied = Rc::new(current.apply().state);
    let baseline = Trial::run(current, &[], &[], &applied)?.without_errors()?.outcome.plan;
    let trial = Trial::run(current, &[edits, moved].concat(), &[], &applied)?.without_errors()?;
    if let Some(change) = trial.changes_not_in(&baseline).next() {
        return Err(message!("rewrite-would-change", address = change.address.to_string()));
    }
    let mut outputs = trial.outcome.plan.outputs.iter().zip(&baseline.outputs);
    match outputs.find(|(new, old)| new.action != Action::NoOp && old.action == Action::NoOp) {
        Some((output, _)) => {
            Err(message!("rewrite-would-change", address = format!("output.{}", output.name)))
        }
        None => Ok(trial),
    }
}

/// Against the real state, no object that moves may be destroyed, nor any other that was safe.
/// The `moved` blocks are among the edits.
pub fn prove_harmless(
    current: &Outcome,
    edits: &[TextEdit],
    moves: &[Move],
) -> Result<Trial, Message> {
    let trial = Trial::run(current, edits, &[], &current.prior)?.without_errors()?;
    let before = |address| current.plan.change(address).map(|change| change.action);
    let destinations: HashSet<_> = moves.iter().map(|it| &it.to).collect();
    let harmed =
        trial.outcome.plan.changes.iter().filter(|it| it.action.destroys()).find(|change| {
            let was_moved = containers(&change.address).any(|it| destinations.contains(&it));
            // The object of an element that is gone may so far have been updated into its neighbour.
            let is_left_over = change.action == Action::Delete
                && before(stored_at(change)).is_some_and(|it| it != Action::NoOp);
            was_moved || !(is_left_over || before(stored_at(change)).is_some_and(Action::destroys))
        });
    match harmed {
        Some(change) => {
            Err(message!("rewrite-would-destroy", address = change.address.to_string()))
        }
        None => Ok(trial),
    }
}

/// The address that a change's object has in the state, before any `moved` block applies.
pub fn stored_at(change: &ResourceChange) -> &ResourceInstance {
    change.previous_address.as_ref().unwrap_or(&change.address)
}

/// One edit for each file. A file that was formatted stays so: `for_each` is wider than `count`.
fn merge_and_format(sources: &Rc<Sources>, edits: &[TextEdit]) -> Option<Vec<TextEdit>> {
    let mut texts: Vec<_> = EditedFiles::new(sources, edits)?.texts.into_iter().collect();
    texts.sort();
    let edit = |(path, text): (String, String)| {
        let source = sources.find(&path)?;
        let text = match syntax::format(&source).is_ok_and(|formatted| formatted == source.text) {
            true => syntax::format(&Sources::default().add(&path, &text)).unwrap_or(text),
            false => text,
        };
        let same_lines = |(old, new): (&str, &str)| (old == new).then_some(old.len());
        let lines = |text| str::split_inclusive(text, '\n');
        let start: usize = lines(&source.text).zip(lines(&text)).map_while(same_lines).sum();
        let (old, new) = (&source.text[start..], &text[start..]);
        let end: usize = lines(old).rev().zip(lines(new).rev()).map_while(same_lines).sum();
        let span = Span::new(source.id, start..source.text.len() - end);
        Some(TextEdit::new(span, &new[..new.len() - end]))
    };
    texts.into_iter().map(edit).collect()
}
