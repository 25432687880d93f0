//! `hashicorp/null`.

use crate::diag::Diagnostic;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::{Finding, Query, Quirks};
use crate::value::Value;

pub struct Null;

impl Quirks for Null {
    fn create(
        &self,
        _: &Request,
        _: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        Ok(vec![("id", large_number(chance))])
    }

    fn read(&self, query: &Query) -> Option<Result<Finding, Diagnostic>> {
        Some(Ok(Finding::exact(vec![
            ("id", "static".into()),
            ("has_computed_default", "default".into()),
            ("outputs", query.config.field("inputs").clone()),
            ("random", large_number(&mut Chance::of(query.request))),
        ])))
    }
}

fn large_number(chance: &mut Chance) -> Value {
    (chance.next() >> 1).to_string().into()
}
