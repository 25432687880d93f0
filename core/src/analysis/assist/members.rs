//! What a provider's schema says about the block at a site.

use std::rc::Rc;

use super::site::Site;
use crate::addr::Mode;
use crate::provider::ResourceType;
use crate::schema::{Block, Effect, Member};
use crate::{Message, message};

pub(super) struct Members<'a> {
    pub block: &'a Rc<Block>,
    resource_type: &'a ResourceType,
    is_top_level: bool,
    is_managed: bool,
}

impl<'a> Members<'a> {
    /// `None` where the provider has no say, as in `lifecycle`.
    pub fn at(site: &Site, resource_type: &'a ResourceType) -> Option<Self> {
        let mut block = resource_type.schema();
        let mut nested = site.blocks.iter().skip(1);
        while let Some(inner) = nested.next() {
            let name = match inner.type_name {
                "dynamic" => nested.next().and(inner.labels.first())?,
                name => name,
            };
            block = &block.member(name)?.nested()?.block;
        }
        let is_managed = site.resource()?.mode == Mode::Managed;
        Some(Self { block, resource_type, is_top_level: site.blocks.len() == 1, is_managed })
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

    /// What changing a member does. Nothing is said of what cannot change.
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
