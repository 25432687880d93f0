//! Fits a given value to the variable that receives it.

use super::{Config, Input, Variable};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::message;
use crate::value::{Marks, Origin, Type, Value};

impl Variable {
    /// The type of the variable's values.
    pub fn value_type(&self) -> Type {
        self.ty.as_ref().map_or(Type::Dynamic, |constraint| constraint.ty.without_optional())
    }

    pub fn marks(&self) -> Marks {
        let flags = [(self.sensitive, Marks::SENSITIVE), (self.ephemeral, Marks::EPHEMERAL)];
        flags.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark)).collect()
    }

    /// The value that the module sees: converted, with defaults and marks, not yet validated.
    ///
    /// Loading has reported a required variable that is not given, so here it fails silently.
    pub fn fit(&self, given: Option<&Input>, dialect: Dialect) -> Result<Value, Diagnostic> {
        let value = match (given, &self.default) {
            (Some(input), _) => self.accept(input, dialect)?,
            (None, Some(default)) => default.clone(),
            (None, None) => Value::unknown(self.value_type(), Origin::Failed),
        };
        Ok(value.marked(self.marks()))
    }

    fn accept(&self, input: &Input, dialect: Dialect) -> Result<Value, Diagnostic> {
        let header = self.declaration.header;
        let written = input.written.as_ref().map(|written| written.span);
        let value = match self.ty.as_ref().map(|constraint| constraint.fit(&input.value)) {
            None => input.value.clone(),
            Some(Ok(value)) => value,
            Some(Err(error)) => {
                // The place of the value would be quoted, and its keys appear in the reason.
                let is_secret = (self.marks() | input.value.deep_marks()).secret();
                let detail = if is_secret {
                    let ty = self.value_type().name();
                    message!("config-secret-input-unfit", name = &self.name, kind = ty)
                } else {
                    message!("config-input-unfit", name = &self.name, reason = error.explain())
                };
                let at_value = !self.sensitive && !dialect.has(Difference::OwnDeclarationErrors);
                let span = written.filter(|_| at_value).unwrap_or(header);
                return Err(Diagnostic::error("Invalid value for input variable", detail).at(span));
            }
        };
        if self.nullable || !value.is_null() {
            return Ok(value);
        }
        self.default.clone().ok_or_else(|| {
            let detail = message!("config-input-null", name = &self.name);
            Diagnostic::error("Required variable not set", detail).at(written.unwrap_or(header))
        })
    }
}

impl Config {
    /// The root's required variables that were given no value, for a host to ask about.
    pub fn unset_variables(&self) -> impl Iterator<Item = &Variable> {
        let variables = self.root().variables.values();
        variables.filter(|it| it.default.is_none() && !self.inputs.contains_key(&it.name))
    }
}
