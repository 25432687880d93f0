//! Answers "predict the plan" questions from the plan itself.

use std::collections::BTreeSet;

use planground_api::query::{Body, Facts, Query};
use planground_messages::message;

use super::{Grader, Stop, fence};
use crate::{Answer, Fence, Mistake, Question, Scene};

impl Grader<'_> {
    pub fn questions<'a>(
        &self,
        scene: &Scene,
        fences: impl IntoIterator<Item = &'a Fence>,
    ) -> Result<Vec<Question>, Stop> {
        let snapshot = self.play(scene)?;
        let facts = snapshot.facts();
        fences.into_iter().map(|fence| Ok(answered(fence, &facts)?)).collect()
    }
}

pub(super) fn answered(fence: &Fence, facts: &Facts) -> Result<Question, Mistake> {
    let body = &fence::parse(fence)?;
    fence::allow(body, &["question", "answer", "explanation", "multiple"], &["choice"])?;
    let words = |it: Query| facts.text(&it).map_err(|why| Mistake { line: it.line(), why });
    let answer = match (fence::optional(body, "answer")?, body.blocks.is_empty()) {
        (Some(answer), true) => Answer::Typed(words(answer)?),
        (None, false) => among_choices(body, facts)?,
        _ => return Err(Mistake { line: body.line, why: message!("lesson-answer-or-choices") }),
    };
    Ok(Question {
        text: words(fence::required(body, "question")?)?,
        explanation: fence::optional(body, "explanation")?.map(words).transpose()?,
        answer,
    })
}

fn among_choices(body: &Body, facts: &Facts) -> Result<Answer, Mistake> {
    let (mut choices, mut right) = (Vec::new(), BTreeSet::new());
    for (position, block) in body.blocks.iter().enumerate() {
        fence::allow(&block.body, &["condition"], &[])?;
        let condition = fence::required(&block.body, "condition")?;
        if facts.truth(&condition).map_err(|why| Mistake { line: condition.line(), why })? {
            right.insert(position);
        }
        choices.push(fence::label(block)?);
    }
    let is_multiple = fence::switch(body, "multiple")?;
    if !is_multiple && right.len() != 1 {
        let why = message!("lesson-true-choices", count = right.len());
        return Err(Mistake { line: body.line, why });
    }
    Ok(Answer::Chosen { choices, right, is_multiple })
}
