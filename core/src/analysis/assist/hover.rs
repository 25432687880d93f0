//! The value of whatever is under the pointer, and what its name means.

use super::locate::{header, innermost, repeats, surroundings, varies};
use super::members::Members;
use super::observe::{Heard, Part, Repeat, listen};
use super::site::Site;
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
            in_argument(&Site::new(outcome, path, &headers)?, &blocks, &attribute, pointer)
        }
        None => {
            let block = blocks.last().filter(|block| block.header.encloses(pointer))?;
            let outer = Site::new(outcome, path, &headers[..headers.len() - 1])?;
            on_header(&Site::new(outcome, path, &headers)?, &outer, block)
        }
    };
    (!hover.values.is_empty() || !hover.notes.is_empty()).then_some(hover)
}

fn on_header(site: &Site, outer: &Site, block: &Block) -> Hover {
    let name = block.labels.last().unwrap_or(&block.type_name);
    let mut hover =
        Hover { span: block.header, values: Vec::new(), more: 0, notes: member_notes(outer, name) };
    let item = match &*block.type_name.text {
        _ if site.blocks.len() > 1 => None,
        "variable" => Some(Item::Variable(name.text.clone())),
        "output" => Some(Item::Output(name.text.clone())),
        _ => site.resource().map(Item::Resource),
    };
    for (address, place) in site.module_places() {
        let value =
            item.as_ref().and_then(|item| site.outcome.evaluation.value(place.module, item));
        hover.add(&address, value.map(|value| Heard { keys: Vec::new(), value: value.clone() }));
    }
    hover
}

fn member_notes(site: &Site, name: &Name) -> Vec<Message> {
    let Ok(Some(resource_type)) = site.resource_type() else { return Vec::new() };
    let notes = Members::at(site, &resource_type).and_then(|members| {
        let member = members.block.member(&name.text)?;
        Some([Members::summary(member)].into_iter().chain(members.effect(member)).collect())
    });
    notes.unwrap_or_default()
}

fn in_argument(site: &Site, blocks: &[Block], attribute: &Attribute, pointer: Span) -> Hover {
    let mut part = innermost(&attribute.value, pointer);
    let target = part.path[part.path.len() - 1];
    let mut hover = Hover { span: target.span, values: Vec::new(), more: 0, notes: Vec::new() };
    let on_name = attribute.name.span.encloses(pointer);
    let mut repeats = repeats(blocks, attribute);
    let is_fixed = !varies(target, &attribute.value, &repeats);
    let places = if is_fixed { site.module_places().collect() } else { site.instance_places() };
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
            // `var` alone has no value, so the first steps of a reference go together.
            let is_free =
                syntax::references(&attribute.value).iter().any(|it| std::ptr::eq(*it, reference))
                    && !repeats.iter().any(|repeat| repeat.name == reference.root.text);
            let least = places.first().filter(|_| is_free).and_then(|(_, place)| {
                PlaceScope { evaluation: &site.outcome.evaluation, place }.resolve(reference).ok()
            });
            part.steps = passed.max(least.map_or(0, |(_, steps)| steps));
            hover.span = reference.span_of(part.steps);
        }
        ExpressionKind::Call(call) if call.name.span.encloses(pointer) => {
            if let Some(function) = functions::find(&call.name.text, site.outcome.dialect()) {
                let signature = message!("assist-function", signature = function.to_string());
                hover.notes.extend([signature, function.description()]);
            }
        }
        _ => {}
    }
    if on_name {
        hover.span = attribute.name.span;
        hover.notes.splice(..0, member_notes(site, &attribute.name));
    }
    hover.evaluate(site, &places, &part, &repeats);
    hover
}

impl Hover {
    fn evaluate(
        &mut self,
        site: &Site,
        places: &[(String, Place)],
        part: &Part,
        repeats: &[Repeat],
    ) {
        let context = site.project().context(Phase::Plan);
        for (position, (address, place)) in places.iter().enumerate() {
            if self.values.len() == SHOWN {
                self.more += places.len() - position;
                break;
            }
            let scope = PlaceScope { evaluation: &site.outcome.evaluation, place };
            self.add(address, listen(part, repeats, &mut Vec::new(), &context, &scope));
        }
    }

    fn add(&mut self, address: &str, rounds: impl IntoIterator<Item = Heard>) {
        for Heard { keys, value } in rounds {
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
