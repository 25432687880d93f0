//! Reads a data source without a cloud to ask.

use super::Table;
use crate::addr::{Path, PathStep};
use crate::diag::Diagnostic;
use crate::message;
use crate::provider::chance::Chance;
use crate::provider::compare::Comparison;
use crate::provider::invent::Inventor;
use crate::provider::object::{Object, awaits_apply, is_blank};
use crate::provider::quirks::Query;
use crate::provider::{Basis, Read, Request, ResourceType, remote_state};
use crate::schema::{Block, Member};
use crate::value::{Marks, Value};

impl Table {
    /// Makes each computed attribute that is left unset wait for the apply.
    pub fn defer(schema: &Block, request: &Request, config: &Value) -> Value {
        unread(schema, request, config, &Path::default())
    }

    /// Takes each attribute from the first that has it: a mock, an exact answer, the state,
    /// a typical answer, a placeholder. What is left is not simulated.
    pub fn read(
        &self,
        of: &ResourceType,
        request: &Request,
        config: &Value,
        stored: Option<&Value>,
    ) -> Result<Read, Diagnostic> {
        let mocked = of.mocked_attributes(request)?;
        let mut basis = (!mocked.is_empty()).then(|| Basis::Assumed(message!("basis-mocked")));
        let mut value = Self::defer(&of.schema, request, config).filled(mocked);
        let query = Query { request, schema: &of.schema, config, files: of.user_data.files() };
        let finding =
            self.quirks().read(&query).transpose()?.or_else(|| remote_state::read(&query));
        let is_exact = finding.as_ref().is_some_and(|finding| finding.assumption.is_none());
        let stored = stored.filter(|stored| !is_exact && self.answers(&of.schema, stored, config));
        if let Some(stored) = stored.and_then(Value::as_fields) {
            value = value.filled(stored.iter().map(|(name, found)| (name, found.clone())));
            basis.get_or_insert(Basis::Assumed(message!("basis-stored")));
        }
        if let Some(finding) = finding {
            let marks = if is_exact { config.deep_marks() } else { Marks::ASSUMED };
            let marked = finding
                .attributes
                .into_iter()
                .map(|(name, found)| (name, found.without_marks(Marks::INVENTED).marked(marks)));
            value = value.filled(marked);
            basis.get_or_insert(match (finding.assumption, self.release) {
                (Some(assumption), _) => assumption,
                (None, Some(_)) => self.basis(of),
                (None, None) => Basis::Language,
            });
        }
        let answer = request.answer(config, query.files);
        let value = self.with_placeholders(request, config, &value).traced(|| answer.fingerprint());
        Ok(Read {
            value: Self::expose(of, value, |_| answer),
            basis: basis.unwrap_or_else(|| Basis::Assumed(message!("basis-placeholders"))),
        })
    }

    /// Whether a stored result was found with the arguments that are written now.
    fn answers(&self, schema: &Block, stored: &Value, config: &Value) -> bool {
        let comparison = Comparison::new(true, &|_, _, _| false);
        let still_holds = |member: &Member| {
            let (stored, written) = (stored.field(&member.name), config.field(&member.name));
            match member.nested() {
                Some(nested) if written.is_known() && !member.computed => {
                    let (stored, written) = (nested.objects(stored), nested.objects(written));
                    let is_among =
                        |new| stored.iter().any(|old| self.answers(&nested.block, old, new));
                    stored.len() == written.len() && written.iter().all(is_among)
                }
                _ => is_blank(written) || comparison.same(&member.name, stored, written),
            }
        };
        schema.members.iter().all(still_holds)
    }

    /// The same query finds the same placeholders, wherever and whenever it is made.
    /// One that holds a symbol finds only symbols.
    fn with_placeholders(&self, request: &Request, config: &Value, value: &Value) -> Value {
        let query = request.query(config);
        value.transform(&mut |path, part| {
            if !awaits_apply(part) {
                return (part.is_wholly_known() || !part.is_known()).then(|| part.clone());
            }
            let chance = Chance::from_text(&format!("{query}{path}"));
            let mut inventor = Inventor { request, quirks: self.quirks(), chance };
            let placeholder = match path.0.last() {
                Some(PathStep::Attribute(name)) if config.is_wholly_known() => {
                    inventor.identifier(name, part.ty())
                }
                _ => None,
            };
            let not_simulated =
                || Value::unknown(part.ty().clone(), request.not_simulated(path.clone()));
            Some(placeholder.map_or_else(not_simulated, |it| it.unmarked().marked(Marks::ASSUMED)))
        })
    }
}

fn unread(block: &Block, request: &Request, config: &Value, path: &Path) -> Value {
    if config.as_fields().is_none() {
        return config.clone();
    }
    block.object(|member| {
        let written = config.field(&member.name);
        let path = || path.child(PathStep::Attribute(member.name.clone()));
        match member.nested() {
            _ if member.computed && written.is_null() => {
                Value::unknown(member.ty.clone(), request.after_apply(path()))
            }
            Some(nested) => {
                nested.map(written, |inner| unread(&nested.block, request, inner, &path()))
            }
            None => written.clone(),
        }
    })
}
