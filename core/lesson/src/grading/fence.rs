//! Reads the HCL of a fence, and words its mistakes with the lesson's lines.

use planground_api::query::{Block, Body, Query};
use planground_messages::message;

use super::replay::Values;
use crate::{Fence, Mistake};

pub fn parse(fence: &Fence) -> Result<Body, Mistake> {
    Ok(Body::parse(&fence.text, fence.line)?)
}

/// Refuses anything in `body` but these arguments and blocks.
pub fn allow(body: &Body, arguments: &[&str], blocks: &[&str]) -> Result<(), Mistake> {
    let written = body.arguments.iter().map(|it| (&*it.name, it.line, arguments));
    let opened = body.blocks.iter().map(|it| (&*it.type_name, it.line, blocks));
    let stray = written.chain(opened).find(|(name, _, allowed)| !allowed.contains(name));
    let Some((name, line, _)) = stray else { return Ok(()) };
    let shapes = arguments.iter().map(|it| format!("{it} = …"));
    let shapes: Vec<_> = shapes.chain(blocks.iter().map(|it| format!("{it} {{…}}"))).collect();
    let why = message!("lesson-item-unknown", name = name, allowed = shapes.join(", "));
    Err(Mistake { line, why })
}

/// An argument that will be evaluated against a plan.
pub fn optional(body: &Body, name: &str) -> Result<Option<Query>, Mistake> {
    let Some(argument) = body.argument(name) else { return Ok(None) };
    argument.value.check_names()?;
    Ok(Some(argument.value.clone()))
}

pub fn required(body: &Body, name: &str) -> Result<Query, Mistake> {
    let why = message!("lesson-argument-missing", name = name);
    optional(body, name)?.ok_or(Mistake { line: body.line, why })
}

/// A required argument that is written out.
pub fn text(body: &Body, name: &str) -> Result<String, Mistake> {
    let text = required(body, name)?.constant_text()?;
    text.ok_or(Mistake { line: body.line, why: message!("lesson-not-text") })
}

pub fn label(block: &Block) -> Result<String, Mistake> {
    match block.labels.as_slice() {
        [label] => Ok(label.clone()),
        _ => Err(Mistake { line: block.line, why: message!("lesson-choice-label") }),
    }
}

/// False when it is not written.
pub fn switch(body: &Body, name: &str) -> Result<bool, Mistake> {
    let Some(argument) = body.argument(name) else { return Ok(false) };
    let not_bool = Mistake { line: argument.line, why: message!("lesson-not-bool") };
    argument.value.constant_bool()?.ok_or(not_bool)
}

/// An argument that is an object of variables' values.
pub fn values(body: &Body, name: &str) -> Result<Option<Values>, Mistake> {
    let Some(argument) = body.argument(name) else { return Ok(None) };
    let invalid = Mistake { line: argument.line, why: message!("lesson-not-values", name = name) };
    let pairs = argument.value.constant_object()?.ok_or(invalid)?;
    Ok(Some(Values { line: argument.line, pairs }))
}

/// 0 when it is not written.
pub fn days(body: &Body, name: &str) -> Result<u16, Mistake> {
    let Some(argument) = body.argument(name) else { return Ok(0) };
    let days = argument.value.constant_text()?.and_then(|text| text.parse().ok());
    days.ok_or(Mistake { line: argument.line, why: message!("lesson-not-days", name = name) })
}
