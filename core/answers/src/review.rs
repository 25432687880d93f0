//! A plan as the reviewer of a change wants it: what is destroyed, and what is not known.

use planground_messages::message;
use serde::{Deserialize, Serialize};

use crate::{Dialect, Explanation, File, Message, PlannedAction};

/// Two versions of a project whose files are all in memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Versions {
    pub base: Vec<File>,
    pub head: Vec<File>,
    pub dialect: Dialect,
    /// Names with commas or spaces between them. Empty for the selected one.
    pub workspace: String,
    /// Seconds since 1970.
    pub clock: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// Only in a comparison of two revisions.
    pub deployment: Option<Deployment>,
    pub explanation: Explanation,
    pub errors: Vec<PlacedError>,
    /// What a comparison does not know, beside the caveats of its plan.
    pub doubts: Vec<Doubt>,
    /// The variables without a value, which are taken to be the same on both sides.
    pub symbols: Vec<String>,
    /// Blocks that cannot be planned, and that the change does not reach.
    pub unreached: Vec<String>,
    pub patch: Option<Patch>,
}

/// A root module with one set of variable files, in one workspace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deployment {
    /// From the top of the revision, which itself is `.`.
    pub root: String,
    /// From the top too, in the order in which they are read.
    pub var_files: Vec<String>,
    /// If one was asked for.
    pub workspace: Option<String>,
    pub presence: Presence,
}

/// Which of the two revisions have a deployment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Kept,
    Added,
    Removed,
    /// A folder whose changed files may belong to a deployment that was not found.
    Unknown,
}

/// An error without the line that it is about, which may hold a secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedError {
    pub title: String,
    pub detail: Message,
    /// `main.tf:7`
    pub place: Option<String>,
}

/// A sentence, and the addresses or names that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub text: Message,
    pub addresses: Vec<String>,
}

/// Rewrites that spare objects which the plan would destroy or change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// A unified diff. `None` if it would show a secret.
    pub text: Option<String>,
    /// What it does, what the plan is afterwards, and where it is not safe.
    pub remarks: Vec<Message>,
}

/// What several reviews come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
    pub forget: usize,
    /// How many of the destroys and replacements are collateral.
    pub collateral: usize,
    pub reviews: usize,
    /// How many of the reviews leave something open.
    pub unjudged: usize,
}

impl Deployment {
    /// `live/app (live/app/prod.tfvars, workspace eu)`
    pub fn name(&self) -> String {
        let workspace = self.workspace.iter().map(|name| format!("workspace {name}"));
        let details: Vec<_> = self.var_files.iter().cloned().chain(workspace).collect();
        match details.is_empty() {
            true => self.root.clone(),
            false => format!("{} ({})", self.root, details.join(", ")),
        }
    }
}

impl PlannedAction {
    pub fn destroys(self) -> bool {
        matches!(self, Self::Delete | Self::Replace)
    }
}

impl PlacedError {
    pub fn text(&self) -> Message {
        let (title, reason) = (&self.title, self.detail.clone());
        match &self.place {
            Some(place) => {
                message!("review-error-at", title = title, place = place, reason = reason)
            }
            None => message!("review-error", title = title, reason = reason),
        }
    }
}

impl Review {
    /// Whether the real plan does no more than this one, drift apart.
    pub fn is_judged(&self) -> bool {
        self.errors.is_empty() && self.doubts.is_empty() && self.explanation.caveats.is_empty()
    }

    /// Sorts collateral destroys first, then other destroys, then what is not judged.
    pub fn urgency(&self) -> impl Ord + use<> {
        let verdict = Verdict::of([self]);
        (verdict.collateral == 0, verdict.destroy == 0, verdict.unjudged == 0)
    }

    /// Every way in which the real plan may do more: errors, doubts and caveats.
    pub fn open_questions(&self) -> Vec<Doubt> {
        let errors = self.errors.iter().map(|it| Doubt { text: it.text(), addresses: Vec::new() });
        let caveats = self.explanation.caveats.iter();
        let caveats = caveats.map(|it| Doubt { text: it.text(), addresses: it.addresses.clone() });
        errors.chain(self.doubts.iter().cloned()).chain(caveats).collect()
    }

    /// What the comparison took for granted.
    pub fn notes(&self) -> Vec<Doubt> {
        let is_added = self.deployment.as_ref().is_some_and(|it| it.presence == Presence::Added);
        let added =
            is_added.then(|| Doubt { text: message!("review-added"), addresses: Vec::new() });
        let lists = [
            (message!("review-symbols", count = self.symbols.len()), &self.symbols),
            (message!("review-unreached", count = self.unreached.len()), &self.unreached),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let lists = lists.map(|(text, names)| Doubt { text, addresses: names.clone() });
        added.into_iter().chain(lists).collect()
    }
}

impl Verdict {
    pub fn of<'a>(reviews: impl IntoIterator<Item = &'a Review>) -> Self {
        let mut verdict = Self::default();
        for review in reviews {
            verdict.reviews += 1;
            verdict.unjudged += usize::from(!review.is_judged());
            for change in &review.explanation.changes {
                let action = change.action;
                verdict.add +=
                    usize::from(matches!(action, PlannedAction::Create | PlannedAction::Replace));
                verdict.change += usize::from(action == PlannedAction::Update);
                verdict.forget += usize::from(action == PlannedAction::Forget);
                verdict.destroy += usize::from(action.destroys());
                verdict.collateral += usize::from(action.destroys() && change.collateral.is_some());
            }
        }
        verdict
    }

    /// One line. It says that nothing is destroyed only if that is known.
    pub fn text(&self) -> Message {
        let Self { add, change, destroy, forget, collateral, reviews, unjudged } = *self;
        let rest = match forget {
            0 => message!("review-rest", add = add, change = change),
            _ => message!("review-rest-forget", add = add, change = change, forget = forget),
        };
        let destroys = message!("review-destroys", destroy = destroy, collateral = collateral);
        match (destroy, unjudged, add + change + forget) {
            _ if reviews == 0 => message!("review-nothing-reached"),
            (0, 0, 0) => message!("review-no-changes"),
            (0, 0, _) => message!("review-none-destroyed", rest = rest),
            (0, _, 0) => message!("review-cannot-tell"),
            (0, ..) => message!("review-cannot-tell-all", rest = rest),
            (_, 0, _) => message!("review-destroyed", destroys = destroys, rest = rest),
            _ => message!("review-destroyed-or-more", destroys = destroys, rest = rest),
        }
    }
}
