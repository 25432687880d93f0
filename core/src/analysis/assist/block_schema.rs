//! What a provider's schema says about the block around the cursor.

use std::rc::Rc;

use super::enclosing::Enclosing;
use crate::addr::Mode;
use crate::provider::ResourceType;
use crate::schema::{Block, Effect, Member};
use crate::{Message, message};

pub(super) struct BlockSchema<'a> {
    pub block: &'a Rc<Block>,
    resource_type: &'a ResourceType,
    is_top_level: bool,
    is_managed: bool,
}

impl<'a> BlockSchema<'a> {
    /// `None` in a block that is not the provider's, such as `lifecycle`.
    pub fn at(enclosing: &Enclosing, resource_type: &'a ResourceType) -> Option<Self> {
        let mut block = resource_type.schema();
        let mut nested = enclosing.blocks.iter().skip(1);
        while let Some(inner) = nested.next() {
            let name = match inner.type_name {
                "dynamic" => nested.next().and(inner.labels.first())?,
                name => name,
            };
            block = &block.member(name)?.nested()?.block;
        }
        let is_managed = enclosing.resource()?.mode == Mode::Managed;
        Some(Self { block, resource_type, is_top_level: enclosing.blocks.len() == 1, is_managed })
    }

    pub fn summary(member: &Member) -> Message {
        let (name, ty) = (&member.name, member.ty.name());
        match member {
            _ if member.as_block().is_some() => message!("assist-block", name = name),
            _ if member.required => message!("assist-required", name = name, ty = ty),
            _ if member.is_argument() => message!("assist-optional", name = name, ty = ty),
            _ => message!("assist-read-only", name = name, ty = ty),
        }
    }

    /// Whether changing an argument updates or replaces the object. `None` in a data source, and for
    /// a read-only attribute.
    pub fn effect(&self, member: &Member) -> Option<Message> {
        let effect = match self.is_top_level {
            true => self.resource_type.effect_of(&member.name),
            false => member.facts.on_change,
        };
        let facts = &member.facts;
        let others = facts
            .trials
            .iter()
            .map(|trial| trial.effect)
            .chain(facts.on_add)
            .chain(facts.on_remove);
        let varies = others.into_iter().any(|other| Some(other) != effect);
        (self.is_managed && member.is_argument()).then(|| match effect {
            None => message!("assist-effect-unknown"),
            Some(_) if varies => message!("assist-effect-varies"),
            Some(Effect::Replace) => message!("assist-effect-replace"),
            Some(Effect::Update) => message!("assist-effect-update"),
        })
    }
}
