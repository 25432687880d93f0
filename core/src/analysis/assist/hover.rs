//! The value of whatever is under the pointer, and what its name means.

use super::block_schema::BlockSchema;
use super::enclosing::Enclosing;
use super::locate::{header, innermost, repeats, surroundings, varies};
use super::observe::{Observed, Part, RepeatingBlock, observe};
use crate::engine::Outcome;
use crate::eval::Scope;
use crate::functions::{self, Phase};
use crate::graph::Item;
use crate::source::Span;
use crate::syntax::{self, Attribute, Block, ExpressionKind, Name, OpenBlock};
use crate::value::{Origin, Value};
use crate::walk::{Place, PlaceScope};
use crate::{Message, message};

const SHOWN: usize = 12;

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    /// By instance; the root module's address is empty. In a `for` or a dynamic block, the round's
    /// keys follow the address. Values keep their marks, so a sensitive one prints as hidden.
    pub values: Vec<(String, Value)>,
    /// How many more instances or rounds there are, at least.
    pub more: usize,
    pub notes: Vec<Message>,
}

/// `offset` is in the text that `outcome` was planned from.
pub fn hover(outcome: &Outcome, path: &str, offset: usize) -> Option<Hover> {
    let source = outcome.sources().find(path)?;
    let pointer = Span::new(source.id, offset..offset + 1);
    let (blocks, attribute) = surroundings(syntax::parse_file(&source).0, pointer);
    let headers: Vec<OpenBlock> = blocks.iter().map(header).collect();
    let hover = match attribute {
        Some(attribute) => {
            in_argument(&Enclosing::new(outcome, path, &headers)?, &blocks, &attribute, pointer)
        }
        None => {
            let block = blocks.last().filter(|block| block.header.encloses(pointer))?;
            let outer = Enclosing::new(outcome, path, &headers[..headers.len() - 1])?;
            on_header(&Enclosing::new(outcome, path, &headers)?, &outer, block)
        }
    };
    (!hover.values.is_empty() || !hover.notes.is_empty()).then_some(hover)
}

fn on_header(enclosing: &Enclosing, outer: &Enclosing, block: &Block) -> Hover {
    let name = block.labels.last().unwrap_or(&block.type_name);
    let mut hover =
        Hover { span: block.header, values: Vec::new(), more: 0, notes: member_notes(outer, name) };
    let item = match &*block.type_name.text {
        _ if enclosing.blocks.len() > 1 => None,
        "variable" => Some(Item::Variable(name.text.clone())),
        "output" => Some(Item::Output(name.text.clone())),
        _ => enclosing.resource().map(Item::Resource),
    };
    for (address, place) in enclosing.module_places() {
        let value =
            item.as_ref().and_then(|item| enclosing.outcome.evaluation.value(place.module, item));
        hover.add(&address, value.map(|value| Observed { keys: Vec::new(), value: value.clone() }));
    }
    hover
}

fn member_notes(enclosing: &Enclosing, name: &Name) -> Vec<Message> {
    let Ok(Some(resource_type)) = enclosing.resource_type() else { return Vec::new() };
    let notes = BlockSchema::at(enclosing, &resource_type).and_then(|members| {
        let member = members.block.member(&name.text)?;
        Some([BlockSchema::summary(member)].into_iter().chain(members.effect(member)).collect())
    });
    notes.unwrap_or_default()
}

fn in_argument(
    enclosing: &Enclosing,
    blocks: &[Block],
    attribute: &Attribute,
    pointer: Span,
) -> Hover {
    let mut part = innermost(&attribute.value, pointer);
    let target = part.path[part.path.len() - 1];
    let mut hover = Hover { span: target.span, values: Vec::new(), more: 0, notes: Vec::new() };
    let on_name = attribute.name.span.encloses(pointer);
    let mut repeats = repeats(blocks, attribute);
    let is_fixed = !varies(target, &attribute.value, &repeats);
    let places =
        if is_fixed { enclosing.module_places().collect() } else { enclosing.instance_places() };
    if is_fixed {
        repeats.clear();
        part.path = vec![target];
    } else if places.is_empty() {
        hover.notes.push(message!("assist-no-instances"));
    }
    match &target.kind {
        ExpressionKind::Reference(reference) if on_name => part.steps = reference.steps.len(),
        ExpressionKind::Reference(reference) => {
            let passed =
                reference.steps.iter().filter(|step| step.span().start <= pointer.start).count();
            // `var` alone has no value, so hovering on it shows `var.name`.
            let is_free =
                syntax::references(&attribute.value).iter().any(|it| std::ptr::eq(*it, reference))
                    && !repeats.iter().any(|repeat| repeat.name == reference.root.text);
            let least = places.first().filter(|_| is_free).and_then(|(_, place)| {
                PlaceScope { evaluation: &enclosing.outcome.evaluation, place }
                    .resolve(reference)
                    .ok()
            });
            part.steps = passed.max(least.map_or(0, |(_, steps)| steps));
            hover.span = reference.span_of(part.steps);
        }
        ExpressionKind::Call(call) if call.name.span.encloses(pointer) => {
            if let Some(function) = functions::find(&call.name.text, enclosing.outcome.dialect()) {
                let signature = message!("assist-function", signature = function.to_string());
                hover.notes.extend([signature, function.description()]);
            }
        }
        _ => {}
    }
    if on_name {
        hover.span = attribute.name.span;
        hover.notes.splice(..0, member_notes(enclosing, &attribute.name));
    }
    hover.evaluate(enclosing, &places, &part, &repeats);
    hover
}

impl Hover {
    fn evaluate(
        &mut self,
        enclosing: &Enclosing,
        places: &[(String, Place)],
        part: &Part,
        repeats: &[RepeatingBlock],
    ) {
        let context = enclosing.project().context(Phase::Plan);
        for (position, (address, place)) in places.iter().enumerate() {
            if self.values.len() == SHOWN {
                self.more += places.len() - position;
                break;
            }
            let scope = PlaceScope { evaluation: &enclosing.outcome.evaluation, place };
            self.add(address, observe(part, repeats, &mut Vec::new(), &context, &scope));
        }
    }

    fn add(&mut self, address: &str, rounds: impl IntoIterator<Item = Observed>) {
        for Observed { keys, value } in rounds {
            if !value.is_known() && matches!(value.origin(), Some(Origin::Failed | Origin::Unset)) {
                continue;
            }
            if self.values.len() == SHOWN {
                self.more += 1;
                continue;
            }
            let names = [address].into_iter().chain(keys.iter().map(String::as_str));
            self.values.push((
                names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join(" · "),
                value,
            ));
        }
    }
}
