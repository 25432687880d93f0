//! A `check` fence: its assertions, and the inputs that it tries.

use planground_api::query::{Block, Body, Facts, Query};
use planground_messages::{Message, message};

use super::fence;
use super::replay::Values;
use crate::{Fence, Mistake, limits};

pub(super) struct Check {
    pub allows_errors: bool,
    pub assertions: Vec<Assertion>,
    /// The first varies nothing: it is the plan that the learner sees.
    pub variations: Vec<Variation>,
}

#[derive(Default)]
pub(super) struct Variation {
    pub line: usize,
    pub variables: Option<Values>,
    pub before: Option<Values>,
    pub setup: Option<Values>,
    pub days_later: u16,
    /// It starts from empty state, not from the set-up.
    pub is_fresh: bool,
    pub edits: Vec<Edit>,
    pub assertions: Vec<Assertion>,
}

/// A fault put into one of the learner's files, which the learner's tests should notice.
pub(super) struct Edit {
    pub file: String,
    pub from: String,
    pub to: String,
}

pub(super) struct Assertion {
    pub line: usize,
    condition: Query,
    message: Query,
}

/// Why an assertion is not met.
pub(super) struct Complaint {
    /// For the learner, who cannot see the check.
    pub words: Message,
    /// For the author: the error in evaluating it, which may quote its expressions.
    pub error: Option<Message>,
}

impl Check {
    pub fn read(fence: &Fence) -> Result<Self, Mistake> {
        let body = &fence::parse(fence)?;
        fence::allow(body, &["allow_errors"], &["assert", "variation"])?;
        if let Some(extra) = body.blocks_of("variation").nth(limits::VARIATIONS) {
            return Err(Mistake { line: extra.line, why: message!("lesson-too-large") });
        }
        let as_shown = Variation { line: fence.line, ..Variation::default() };
        let variations = body.blocks_of("variation").map(Variation::read);
        Ok(Self {
            allows_errors: fence::switch(body, "allow_errors")?,
            assertions: Assertion::read_all(body)?,
            variations: [Ok(as_shown)].into_iter().chain(variations).collect::<Result<_, _>>()?,
        })
    }
}

impl Variation {
    fn read(Block { body, line, .. }: &Block) -> Result<Self, Mistake> {
        let arguments = ["variables", "before", "setup", "days_later", "fresh"];
        fence::allow(body, &arguments, &["edit", "assert"])?;
        Ok(Self {
            line: *line,
            variables: fence::values(body, "variables")?,
            before: fence::values(body, "before")?,
            setup: fence::values(body, "setup")?,
            days_later: fence::days(body, "days_later")?,
            is_fresh: fence::switch(body, "fresh")?,
            edits: body.blocks_of("edit").map(Edit::read).collect::<Result<_, _>>()?,
            assertions: Assertion::read_all(body)?,
        })
    }

    /// Whether it has inputs other than those that the learner sees.
    pub fn is_hidden(&self) -> bool {
        let mut values = [&self.variables, &self.before, &self.setup].into_iter().flatten();
        let is_elsewhere = self.is_fresh || self.days_later > 0;
        is_elsewhere || !self.edits.is_empty() || values.any(|it| !it.pairs.is_empty())
    }
}

impl Edit {
    fn read(Block { body, .. }: &Block) -> Result<Self, Mistake> {
        fence::allow(body, &["file", "from", "to"], &[])?;
        let text = |name| fence::text(body, name);
        Ok(Self { file: text("file")?, from: text("from")?, to: text("to")? })
    }
}

impl Assertion {
    pub fn read_all(body: &Body) -> Result<Vec<Self>, Mistake> {
        let read = |Block { body, line, .. }: &Block| {
            fence::allow(body, &["condition", "error_message"], &[])?;
            Ok(Self {
                line: *line,
                condition: fence::required(body, "condition")?,
                message: fence::required(body, "error_message")?,
            })
        };
        body.blocks_of("assert").map(read).collect()
    }

    /// An object of which the plan cannot tell is in no count, so `plan.destroy == 0` would hold.
    pub fn doubt(&self, facts: &Facts) -> Option<Complaint> {
        let caveat = facts.doubt(&self.condition)?;
        Some(message!("lesson-in-doubt", caveat = caveat).into())
    }

    /// `None` when it is met.
    pub fn complaint(&self, facts: &Facts) -> Option<Complaint> {
        let truth = facts.truth(&self.condition);
        if truth == Ok(true) {
            return None;
        }
        let text = facts.text(&self.message);
        let words = match &text {
            Ok(text) => message!("lesson-unmet", text = text),
            Err(_) => message!("lesson-unmet-wordless"),
        };
        let absent = facts.undeclared(&self.condition).or_else(|| facts.undeclared(&self.message));
        let words = match absent {
            Some(name) => message!("lesson-variable-needed", words = words, name = name),
            None => words,
        };
        Some(Complaint { words, error: truth.err().or(text.err()) })
    }
}

impl From<Message> for Complaint {
    fn from(words: Message) -> Self {
        Self { words, error: None }
    }
}

impl Complaint {
    pub fn for_author(self) -> Message {
        match self.error {
            Some(error) => message!("lesson-untestable", text = self.words, reason = error),
            None => self.words,
        }
    }
}
