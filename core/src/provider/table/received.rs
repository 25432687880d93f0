//! A configuration as a provider's plugin library hands it to the provider.

use super::Table;
use crate::provider::invent::blank;
use crate::provider::object::{Object, is_blank};
use crate::provider::spelling;
use crate::schema::{Block, Member};
use crate::value::{Origin, Refinement, Type, Value};

impl Table {
    pub(super) fn received(&self, schema: &Block, config: &Value, is_new: bool) -> Value {
        let config = without_refinements(config);
        if !self.is_legacy {
            return config;
        }
        let config = flattened(schema, &config);
        let is_lost = |member: &&Member| {
            let value = config.field(&member.name);
            is_new && member.optional && member.ty.is_collection() && is_blank(value)
        };
        config.with(
            schema.members.iter().filter(is_lost).map(|member| (&member.name, member.absent())),
        )
    }
}

/// Neither library keeps what is known about an unknown value.
fn without_refinements(config: &Value) -> Value {
    config.transform(&mut |_, part| match part.as_unknown() {
        Some(unknown) if unknown.refinement != Refinement::default() => {
            let plain = Value::unknown(unknown.ty.clone(), unknown.origin.clone());
            Some(plain.standing_for(unknown).marked(part.marks()))
        }
        _ => (part.is_wholly_known() || !part.is_known()).then(|| part.clone()),
    })
}

/// The older SDK takes a collection of plain values as unknown if one element is.
/// It alone may rewrite a string.
fn flattened(block: &Block, config: &Value) -> Value {
    if config.as_fields().is_none() {
        return config.clone();
    }
    let object = block.object(|member| {
        let value = config.field(&member.name);
        match member.nested() {
            Some(nested) if !value.children().is_empty() => {
                nested.map(value, |inner| flattened(&nested.block, inner))
            }
            _ if member.accepts_blocks() && member.optional => {
                value.map_children(|_, inner| with_blanks(inner))
            }
            _ => match value.as_str().filter(|_| !member.facts.stored_as.is_empty()) {
                Some(text) => {
                    Value::string(spelling::stored_as(&member.facts, text)).marked(value.marks())
                }
                None => all_or_nothing(value),
            },
        }
    });
    object.marked(config.marks())
}

fn all_or_nothing(value: &Value) -> Value {
    match value.origin() {
        Some(origin @ Origin::AfterApply(_))
            if value.ty().element().is_some_and(Type::is_primitive) =>
        {
            Value::unknown(value.ty().clone(), origin.clone()).marked(value.marks())
        }
        _ => value.clone(),
    }
}

/// In an attribute that is written as blocks, a switch or a list that is left out is not null.
fn with_blanks(object: &Value) -> Value {
    object.map_children(|_, part| match part.ty() {
        ty @ (Type::Bool | Type::List(_) | Type::Set(_)) if part.is_null() => blank(ty),
        _ => all_or_nothing(part),
    })
}
