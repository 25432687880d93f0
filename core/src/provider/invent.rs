//! Makes up believable values from an attribute's name and type.

use super::Request;
use super::chance::Chance;
use super::object::{Object, awaits_apply};
use super::quirks::Quirks;
use super::typical;
use super::utility::Moment;
use crate::schema::{Block, Member};
use crate::value::{Marks, Type, Value};

pub struct Inventor<'a> {
    pub request: &'a Request<'a>,
    pub quirks: &'a dyn Quirks,
    pub chance: Chance,
}

impl Inventor<'_> {
    /// Replaces everything in a block's value that waits for the apply.
    pub fn complete(&mut self, block: &Block, planned: &Value) -> Value {
        self.complete_inside(None, block, planned)
    }

    /// `name` is that of the block, unless it is the resource's own.
    fn complete_inside(&mut self, name: Option<&str>, block: &Block, planned: &Value) -> Value {
        let completed =
            block.object(|member| match (planned.field(&member.name), member.nested()) {
                (value, _) if awaits_apply(value) => self.member(name, member),
                (value, _) if value.is_wholly_known() => value.clone(),
                (value, Some(nested)) => {
                    let name = Some(&*member.name);
                    nested.map(value, |inner| self.complete_inside(name, &nested.block, inner))
                }
                (value, None) => value.transform(&mut |_, part| {
                    let made_up = || self.attribute(&member.name, part.ty());
                    awaits_apply(part).then(made_up).map(|it| it.marked(Marks::INVENTED))
                }),
            });
        completed.marked(planned.marks())
    }

    /// An identifier is as good as a real one. Anything else is a guess, and is marked as such.
    fn member(&mut self, block: Option<&str>, member: &Member) -> Value {
        if member.is_argument() {
            let typical = typical::value(self.request.type_name(), block, member);
            return typical.unwrap_or_else(|| self.setting(member)).marked(Marks::MADE_UP);
        }
        self.identifier(&member.name, &member.ty)
            .unwrap_or_else(|| self.attribute(&member.name, &member.ty).marked(Marks::ASSUMED))
    }

    /// What the cloud might choose for an argument that is left out.
    fn setting(&mut self, member: &Member) -> Value {
        match member.nested() {
            Some(nested) if nested.max == Some(1) && !member.deprecated => {
                let object = nested.block.object(|inner| match &inner.facts.default {
                    Some(default) => default.clone(),
                    None if inner.computed => self.member(Some(&member.name), inner),
                    None => inner.absent(),
                });
                nested.collect(vec![(member.name.clone(), object)])
            }
            Some(nested) => nested.collect(Vec::new()),
            None => self.identifier(&member.name, &member.ty).unwrap_or_else(|| blank(&member.ty)),
        }
    }

    /// A list gets one element, because configurations read `[0]` of what a provider reports.
    fn attribute(&mut self, name: &str, ty: &Type) -> Value {
        match ty {
            Type::String | Type::Dynamic => {
                self.identifier(name, &Type::String).unwrap_or_else(|| {
                    Value::string(format!("{}-{}", name.replace('_', "-"), self.chance.hex(8)))
                })
            }
            Type::List(element) => {
                let only = self.attribute(name.trim_end_matches('s'), element);
                Value::list(only.ty().clone(), [only])
            }
            Type::Object(object) => {
                let values = object.iter().map(|(name, ty)| self.attribute(name, ty)).collect();
                Value::object_with_names(object.names().clone(), values)
            }
            _ => blank(ty),
        }
    }

    /// A string for a name that tells what its values look like.
    pub fn identifier(&mut self, name: &str, ty: &Type) -> Option<Value> {
        if *ty != Type::String {
            return None;
        }
        if let Some(text) = self.quirks.placeholder(self.request, name, &mut self.chance) {
            return Some(Value::string(text).marked(Marks::INVENTED));
        }
        let has = |word| name.split('_').any(|part| part == word);
        let ends =
            |words: &[&str]| name.rsplit('_').next().is_some_and(|last| words.contains(&last));
        let is_v6 = has("ipv6") || has("v6");
        let chance = &mut self.chance;
        let text = match () {
            () if ends(&["id"]) => chance.uuid(),
            () if name == "name" => format!("example-{}", chance.hex(8)),
            () if has("cidr") && is_v6 => format!("2001:db8:{}:1a00::/56", 1 + chance.below(9999)),
            () if has("cidr") => format!("10.{}.0.0/16", chance.below(256)),
            () if has("ip") && is_v6 => format!("2001:db8::{}", 1 + chance.below(9999)),
            () if ends(&["ip"]) && has("public") => format!("203.0.113.{}", 1 + chance.below(254)),
            () if ends(&["ip", "v4"]) => {
                format!("10.0.{}.{}", chance.below(256), 4 + chance.below(250))
            }
            () if ends(&["dns", "endpoint", "fqdn"]) || name.ends_with("dns_name") => {
                format!("{}.example.com", chance.hex(10))
            }
            () if ends(&["url"]) => format!("https://{}.example.com", chance.hex(10)),
            () if self.request.address.resource.mode == crate::addr::Mode::Data => return None,
            () if ends(&["at", "date", "modified"]) => Moment::at(self.request.now)?.to_string(),
            () => return None,
        };
        Some(Value::string(text).marked(Marks::INVENTED))
    }
}

/// The emptiest value of a type that is not null.
pub fn blank(ty: &Type) -> Value {
    match ty {
        Type::Dynamic | Type::String => Value::string(""),
        Type::Bool => Value::bool(false),
        Type::Number => Value::number(0),
        Type::List(element) => Value::list((**element).clone(), []),
        Type::Set(element) => Value::set((**element).clone(), []),
        Type::Map(element) => Value::map::<&str>((**element).clone(), []),
        Type::Tuple(elements) => Value::tuple(elements.iter().map(blank)),
        Type::Object(object) => Value::object_with_names(
            object.names().clone(),
            object.types().iter().map(blank).collect(),
        ),
    }
}
