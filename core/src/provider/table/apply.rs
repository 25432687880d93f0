//! Fills in what a plan left for the apply.

use super::Table;
use crate::diag::Diagnostic;
use crate::provider::chance::Chance;
use crate::provider::invent::Inventor;
use crate::provider::object::Object;
use crate::provider::request::unreported;
use crate::provider::{Request, ResourceType};
use crate::schema::Member;
use crate::value::{Number, Value};

impl Table {
    pub fn apply(
        &self,
        of: &ResourceType,
        request: &Request,
        prior: Option<&Value>,
        planned: &Value,
    ) -> Result<Value, Diagnostic> {
        let mut chance = Chance::of(request);
        let mut value = planned.filled(of.mocked_attributes(request)?);
        if let Some(prior) = prior.and_then(Value::as_fields) {
            let carried = |(name, old)| Some((name, successor(of.schema.member(name)?, old)?));
            let carried = prior.iter().map(|(name, old)| (&**name, old)).filter_map(carried);
            value = value.filled(carried);
        }
        let created = self.quirks().create(request, &value, &mut chance)?;
        let mut inventor = Inventor { request, quirks: self.quirks(), chance };
        let value = inventor.complete(&of.schema, &value.completed(created));
        Ok(Self::expose(of, value, |object| unreported(request.address, object)))
    }
}

/// What an attribute that an update made unknown turns out to be, unless it is made anew.
fn successor(member: &Member, old: &Value) -> Option<Value> {
    let name = &*member.name;
    let is_identity = member.facts.unknown_on_update && ["id", "arn", "name"].contains(&name);
    let is_counter = name.ends_with("version") || name.ends_with("revision");
    match old.as_number() {
        Some(number) if is_counter => number.plus(&Number::from(1)).ok().map(Value::number),
        _ => (is_identity && !old.is_null()).then(|| old.clone()),
    }
}
