//! Judges a learner's files by what they do.

use planground_core::syntax::{Block, Body, Expression};
use planground_messages::{Message, message};

use super::facts::Facts;
use super::fence::Reader;
use super::stage::{Stage, Values, first_error};
use super::{Grader, Stop};
use crate::{Fence, Mistake, Scene, Shortfall, limits};

pub(super) struct Assertion {
    pub line: usize,
    condition: Expression,
    message: Expression,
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
            let stage = match variation.setup {
                Some(_) => self.set_up(scene, &variation.setup)?,
                None => set_up.clone(),
            };
            if let Some((line, why)) = self.attempt(scene, &check, variation, stage)? {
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
        mut stage: Stage,
    ) -> Result<Option<(usize, Message)>, Stop> {
        let failed = |error| Some((variation.line, message!("lesson-plan-failed", error = error)));
        if variation.before.is_some() {
            match Stage::after(&self.plan(&scene.current, &variation.before, &stage)?) {
                Ok(after) => stage = after,
                Err(error) => return Ok(failed(error)),
            }
        }
        let outcome = self.plan(&scene.current, &variation.variables, &stage)?;
        if let Some(error) = first_error(&outcome.diagnostics).filter(|_| !check.allows_errors) {
            return Ok(failed(error));
        }
        let facts = Facts::of(&outcome);
        let mut assertions = check.assertions.iter().chain(&variation.assertions);
        Ok(assertions.find_map(|it| Some((it.line, it.complaint(&facts)?))))
    }
}

impl Check {
    fn read(fence: &Fence) -> Result<Self, Mistake> {
        let reader = Reader::new(fence)?;
        let body = &reader.body;
        reader.allow(body, &["allow_errors"], &["assert", "variation"])?;
        if let Some(extra) = body.blocks_of("variation").nth(limits::VARIATIONS) {
            return Err(reader.mistake(extra.header, message!("lesson-too-large")));
        }
        let variations = body.blocks_of("variation").map(|it| Variation::read(&reader, it));
        Ok(Self {
            allows_errors: reader.switch("allow_errors")?,
            assertions: Assertion::read_all(&reader, body)?,
            variations: variations.collect::<Result<_, _>>()?,
        })
    }
}

impl Variation {
    fn read(reader: &Reader, Block { body, header, .. }: &Block) -> Result<Self, Mistake> {
        reader.allow(body, &["variables", "before", "setup"], &["assert"])?;
        Ok(Self {
            line: reader.line(*header),
            variables: reader.values(body, "variables")?,
            before: reader.values(body, "before")?,
            setup: reader.values(body, "setup")?,
            assertions: Assertion::read_all(reader, body)?,
        })
    }
}

impl Assertion {
    pub fn read_all(reader: &Reader, body: &Body) -> Result<Vec<Self>, Mistake> {
        let read = |Block { body, header, .. }: &Block| {
            reader.allow(body, &["condition", "error_message"], &[])?;
            Ok(Self {
                line: reader.line(*header),
                condition: reader.required(body, "condition")?,
                message: reader.required(body, "error_message")?,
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
