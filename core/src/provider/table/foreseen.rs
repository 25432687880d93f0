//! Strings that a provider knows while it plans a new object, such as a service account's address.

use std::rc::Rc;

use super::Table;
use crate::provider::object::Object;
use crate::provider::{Request, templates};
use crate::schema::Block;
use crate::value::{Fingerprint, Marks, Type, Value};

impl Table {
    pub(super) fn foreseen(
        &self,
        schema: &Block,
        request: &Request,
        config: &Value,
    ) -> Vec<(Rc<str>, Value)> {
        let unset = schema.members.iter().filter(|member| config.field(&member.name).is_null());
        let filled = unset.filter_map(|member| {
            let value = self.fill(member.facts.template.as_deref()?, request, config)?;
            Some((member.name.clone(), value))
        });
        filled.collect()
    }

    /// A hole names an argument, or else a setting of the provider block.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn fill(&self, template: &str, request: &Request, config: &Value) -> Option<Value> {
        let mut parts = Vec::new();
        let text = templates::expand(template, &mut |hole, _| {
            let mut given = [config.field(hole), request.settings.field(hole)].into_iter();
            let part = given.find(|it| !it.is_null()).cloned();
            let part = part.or_else(|| self.quirks().setting(hole))?;
            let text = part.as_str().unwrap_or_default().to_owned();
            parts.push(part);
            Some(text)
        })?;
        let marks = parts.iter().fold(Marks::NONE, |all, part| all | part.marks());
        if parts.iter().all(Value::is_known) {
            return Some(Value::string(text).marked(marks.only(Marks::MADE_UP)));
        }
        parts.iter().all(|part| part.is_known() || part.is_symbol()).then(|| {
            let how = Fingerprint::of(template).with(&parts);
            Value::symbolic(Type::String, &Value::origin_of(&parts), how)
        })
    }
}
