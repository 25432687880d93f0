//! Judges a learner's files by what they do.

use planground_api::Workspace;
use planground_api::query::{Block, Body, Facts, Query};
use planground_messages::{Message, message};

use super::replay::{Values, apply, first_error, plan};
use super::{Grader, Stop, fence};
use crate::{Fence, Mistake, Scene, Shortfall, limits};

pub(super) struct Assertion {
    pub line: usize,
    condition: Query,
    message: Query,
}

#[derive(Default)]
struct Variation {
    line: usize,
    variables: Values,
    before: Values,
    setup: Values,
    assertions: Vec<Assertion>,
}

struct Check {
    allows_errors: bool,
    assertions: Vec<Assertion>,
    variations: Vec<Variation>,
}

impl Grader<'_> {
    /// `None` when the scene's current files solve the exercise.
    pub fn grade(&self, scene: &Scene, fence: &Fence) -> Result<Option<Shortfall>, Stop> {
        let check = Check::read(fence)?;
        let set_up = self.set_up(scene, &None)?;
        let as_shown = Variation { line: fence.line, ..Variation::default() };
        for variation in [&as_shown].into_iter().chain(&check.variations) {
            let workspace = match variation.setup {
                Some(_) => self.set_up(scene, &variation.setup)?,
                None => set_up.clone(),
            };
            if let Some((line, why)) = self.attempt(scene, &check, variation, workspace)? {
                let Variation { variables, before, setup, .. } = variation;
                let is_hidden = variables.is_some() || before.is_some() || setup.is_some();
                return Ok(Some(Shortfall { line, why, is_hidden }));
            }
        }
        Ok(None)
    }

    /// The line and the words of the first thing that is wrong in one variation.
    fn attempt(
        &self,
        scene: &Scene,
        check: &Check,
        variation: &Variation,
        mut workspace: Workspace,
    ) -> Result<Option<(usize, Message)>, Stop> {
        let failed = |error| Some((variation.line, message!("lesson-plan-failed", error = error)));
        if variation.before.is_some() {
            match apply(&plan(&scene.current, &variation.before, workspace)?) {
                Ok(after) => workspace = after,
                Err(error) => return Ok(failed(error)),
            }
        }
        let snapshot = plan(&scene.current, &variation.variables, workspace)?;
        if let Some(error) = first_error(&snapshot).filter(|_| !check.allows_errors) {
            return Ok(failed(error));
        }
        let facts = snapshot.facts();
        let mut assertions = check.assertions.iter().chain(&variation.assertions);
        Ok(assertions.find_map(|it| Some((it.line, it.complaint(&facts)?))))
    }
}

impl Check {
    fn read(fence: &Fence) -> Result<Self, Mistake> {
        let body = &fence::parse(fence)?;
        fence::allow(body, &["allow_errors"], &["assert", "variation"])?;
        if let Some(extra) = body.blocks_of("variation").nth(limits::VARIATIONS) {
            return Err(Mistake { line: extra.line, why: message!("lesson-too-large") });
        }
        let variations = body.blocks_of("variation").map(Variation::read);
        Ok(Self {
            allows_errors: fence::switch(body, "allow_errors")?,
            assertions: Assertion::read_all(body)?,
            variations: variations.collect::<Result<_, _>>()?,
        })
    }
}

impl Variation {
    fn read(Block { body, line, .. }: &Block) -> Result<Self, Mistake> {
        fence::allow(body, &["variables", "before", "setup"], &["assert"])?;
        Ok(Self {
            line: *line,
            variables: fence::values(body, "variables")?,
            before: fence::values(body, "before")?,
            setup: fence::values(body, "setup")?,
            assertions: Assertion::read_all(body)?,
        })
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

    /// `None` when it is met.
    pub fn complaint(&self, facts: &Facts) -> Option<Message> {
        let truth = facts.truth(&self.condition);
        if truth == Ok(true) {
            return None;
        }
        Some(match (facts.text(&self.message), truth) {
            (Ok(text), Ok(_)) => message!("lesson-unmet", text = text),
            (Ok(text), Err(reason)) => message!("lesson-untestable", text = text, reason = reason),
            (Err(reason), _) => message!("lesson-unmet-wordless", reason = reason),
        })
    }
}
