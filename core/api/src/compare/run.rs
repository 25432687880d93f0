//! Applies one deployment's base in simulation, and plans its head.

use std::cell::RefCell;
use std::rc::Rc;

use planground_answers::{Deployment, Doubt, Presence, Review};
use planground_core::analysis::keyless;

use super::judge::{Judgement, judge};
use super::sides::{RootFiles, Seen, Side};
use super::survey::Root;
use super::variants::Variant;
use super::{Compared, Comparison, flag_name, other_files};
use crate::places::path_from;
use crate::{Assignment, Needs, Options, Snapshot, Workspace, message};

/// How many times a base with errors is applied. Each time stands for one `apply -target`.
const MOST_APPLIES: usize = 8;

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub comparison: &'a Comparison,
    pub root: &'a Root,
    pub variant: &'a Variant,
    pub workspace: Option<&'a str>,
}

/// What the simulated apply of the base left.
pub struct Base {
    pub workspace: Workspace,
    /// Every block was applied whole, and would be the same in any other workspace.
    is_whole: bool,
}

impl Run<'_> {
    pub fn deployment(&self) -> Deployment {
        let presence = self.variant.presence;
        let var_files = self.variant.files(self.last_side()).to_vec();
        let workspace = self.workspace.map(str::to_owned);
        Deployment { root: self.root.folder.clone(), var_files, workspace, presence }
    }

    fn last_side(&self) -> Side {
        if self.variant.presence == Presence::Removed { Side::Base } else { Side::Head }
    }

    pub fn files(&self, side: Side, seen: &Rc<RefCell<Seen>>) -> RootFiles {
        RootFiles::new(&self.comparison.sides, side, &self.root.folder, seen)
    }

    fn variables(&self, side: Side) -> Vec<Assignment> {
        let Comparison { sides, scope, .. } = self.comparison;
        let files =
            self.variant.files(side).iter().map(|path| match sides.given.contains_key(path) {
                true => Assignment::File(path.clone()),
                false => Assignment::File(path_from(&self.root.folder, path)),
            });
        // One `--var` serves all roots, and most of them may not declare its variable.
        let is_declared =
            |name: &str| self.root.outline(side).is_some_and(|it| it.variables.contains(name));
        let common =
            scope.options.variables.iter().filter(|it| flag_name(it).is_none_or(is_declared));
        files.chain(common.cloned()).collect()
    }

    pub fn unapplied(&self, side: Side, seen: &Rc<RefCell<Seen>>) -> Workspace {
        let Comparison { scope, provider_data, .. } = self.comparison;
        let options = Options {
            variables: self.variables(side),
            workspace: self.workspace.map(str::to_owned).or(scope.options.workspace.clone()),
            ..scope.options.clone()
        };
        let files = Rc::new(self.files(side, seen));
        Workspace::new(files, options, provider_data.clone())
    }

    /// A base that does not plan from an empty state, as when a `for_each` once needed a targeted
    /// apply, is applied again and again for as long as that creates anything.
    pub fn apply_base(&self, seen: &Rc<RefCell<Seen>>) -> Result<Base, Needs> {
        let mut workspace = self.unapplied(Side::Base, seen);
        workspace.symbols = Some(Vec::new());
        if self.variant.presence == Presence::Added {
            return Ok(Base { workspace, is_whole: true });
        }
        for _ in 0..MOST_APPLIES {
            let snapshot = workspace.plan()?;
            let (applied, has_failed) = snapshot.apply_despite_errors();
            let has_grown =
                applied.state.0.instances.len() > snapshot.prior.state.0.instances.len();
            workspace = applied.workspace();
            workspace.symbols = Some(snapshot.symbols());
            if !has_failed || !has_grown {
                let is_whole =
                    !has_failed && snapshot.caveats().is_empty() && !snapshot.guesses_workspace();
                return Ok(Base { workspace, is_whole });
            }
        }
        Ok(Base { workspace, is_whole: false })
    }

    /// A variable that had no value in the base keeps its symbol when the head gives it a default:
    /// whoever applied the base still passes a value.
    pub fn plan_head(&self, base: &Base, files: RootFiles) -> Result<Snapshot, Needs> {
        let mut workspace = base.workspace.clone();
        match self.variant.presence {
            Presence::Removed => workspace.options.destroy = true,
            _ => {
                workspace.files = Rc::new(files);
                workspace.options.variables = self.variables(Side::Head);
            }
        }
        workspace.plan()
    }

    fn is_edited(&self) -> bool {
        let Variant { base, head, presence } = self.variant;
        self.root.is_edited()
            || *presence != Presence::Kept
            || base != head
            || head.iter().any(|path| self.comparison.sides.file_differs(path))
    }

    pub fn may_be_reached(&self) -> bool {
        self.is_edited()
            || !other_files::of(self.root, &self.variant.head, &self.comparison.sides).is_empty()
    }

    /// `None` if the change does not reach it.
    pub fn compare(&self) -> Result<Option<Compared>, Needs> {
        let (sides, seen) = (&self.comparison.sides, Rc::default());
        let other_files = other_files::of(self.root, &self.variant.head, sides);
        let is_edited = self.is_edited();
        if !is_edited && other_files.is_empty() {
            return Ok(None);
        }
        let base = self.apply_base(&seen)?;
        let is_reached = is_edited || sides.differ_in(&seen.borrow());
        if !is_reached && base.is_whole {
            return Ok(None);
        }
        let mut head = self.plan_head(&base, self.files(Side::Head, &seen))?;
        let is_open = !base.is_whole || head.guesses_workspace() || !head.caveats().is_empty();
        let judgement = match is_open && self.variant.presence != Presence::Added {
            true => judge(&base.workspace.plan()?, &mut head, &other_files),
            false => Judgement::of(&head),
        };
        if !is_reached && judgement.is_empty() {
            return Ok(None);
        }
        let review = self.review(&head, judgement);
        Ok(Some(Compared {
            diagnostics: head.diagnostics(),
            is_readable: head.is_readable() || self.variant.presence == Presence::Removed,
            snapshot: (self.variant.presence == Presence::Kept && head.may_be_rescued(&review))
                .then_some(head),
            review,
        }))
    }

    fn review(&self, head: &Snapshot, judgement: Judgement) -> Review {
        let Judgement { caveats, unjudged, mut doubts, unreached, holds_in_any_workspace } =
            judgement;
        let mut explanation = head.explain();
        explanation.caveats = caveats;
        explanation.unjudged.extend(unjudged);
        explanation.unknown_keys.retain(|keys| {
            head.address(&keys.block)
                .is_none_or(|it| !unreached.contains(&keyless(&it).to_string()))
        });
        let doubt = |text| Doubt { text, addresses: Vec::new() };
        if self.variant.presence == Presence::Removed {
            doubts.push(doubt(message!("review-removed")));
        }
        if !holds_in_any_workspace && head.guesses_workspace() {
            let name = &head.outcome.sources().environment().workspace;
            doubts.push(doubt(message!("review-workspace", name = name)));
        }
        let symbols = head.symbols().iter().map(|name| format!("var.{name}")).collect();
        let deployment = Some(self.deployment());
        Review { deployment, doubts, symbols, unreached, ..head.review(explanation) }
    }
}

impl Snapshot {
    fn guesses_workspace(&self) -> bool {
        self.workspace.options.workspace.is_none() && self.reads_workspace()
    }

    /// The names of the root module's variables that are symbols.
    fn symbols(&self) -> Vec<String> {
        let inputs = self.outcome.config().inputs.iter();
        let symbols =
            inputs.filter(|(_, it)| !it.value.is_wholly_known() && !it.value.has_failed());
        symbols.map(|(name, _)| name.to_string()).collect()
    }
}
