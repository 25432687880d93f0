//! Answers "predict the plan" questions from the plan itself.

use std::collections::BTreeSet;

use planground_core::syntax::Expression;
use planground_messages::message;

use super::facts::Facts;
use super::fence::Reader;
use super::{Grader, Stop};
use crate::{Answer, Fence, Mistake, Question, Scene};

impl Grader<'_> {
    pub fn questions<'a>(
        &self,
        scene: &Scene,
        fences: impl IntoIterator<Item = &'a Fence>,
    ) -> Result<Vec<Question>, Stop> {
        let outcome = self.play(scene)?;
        let facts = Facts::of(&outcome);
        fences.into_iter().map(|fence| Ok(answered(fence, &facts)?)).collect()
    }
}

pub(super) fn answered(fence: &Fence, facts: &Facts) -> Result<Question, Mistake> {
    let reader = Reader::new(fence)?;
    let body = &reader.body;
    reader.allow(body, &["question", "answer", "explanation", "multiple"], &["choice"])?;
    let words = |it: Expression| facts.text(&it).map_err(|why| reader.mistake(it.span, why));
    let answer = match (reader.optional(body, "answer")?, body.blocks.is_empty()) {
        (Some(answer), true) => Answer::Typed(words(answer)?),
        (None, false) => among_choices(&reader, facts)?,
        _ => return Err(reader.mistake(body.span, message!("lesson-answer-or-choices"))),
    };
    Ok(Question {
        text: words(reader.required(body, "question")?)?,
        explanation: reader.optional(body, "explanation")?.map(words).transpose()?,
        answer,
    })
}

fn among_choices(reader: &Reader, facts: &Facts) -> Result<Answer, Mistake> {
    let (mut choices, mut right) = (Vec::new(), BTreeSet::new());
    for (position, block) in reader.body.blocks.iter().enumerate() {
        reader.allow(&block.body, &["condition"], &[])?;
        let condition = reader.required(&block.body, "condition")?;
        if facts.truth(&condition).map_err(|why| reader.mistake(condition.span, why))? {
            right.insert(position);
        }
        choices.push(reader.label(block)?);
    }
    let is_multiple = reader.switch("multiple")?;
    if !is_multiple && right.len() != 1 {
        let why = message!("lesson-true-choices", count = right.len());
        return Err(reader.mistake(reader.body.span, why));
    }
    Ok(Answer::Chosen { choices, right, is_multiple })
}
