//! Variables and outputs: what crosses the boundary of a module.

use super::{Evaluation, InstanceId, Place, Rule};
use crate::config::{Input, ModuleId, Output, Variable};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::source::Span;
use crate::value::{Marks, Origin, Value};
use crate::{Message, message};

impl Evaluation {
    /// Also answers where the value was given, for a failed validation to point at.
    pub(super) fn variable(
        &self,
        instance: InstanceId,
        variable: &Variable,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Value, Span) {
        let (config, dialect) = (&self.project.config, self.project.dialect);
        let input = match &self[instance].caller {
            None => config.inputs.get(&variable.name).cloned(),
            Some(caller) => config
                .call(self[instance].module)
                .and_then(|call| call.arguments.get(&variable.name))
                .map(|argument| Input {
                    value: self.evaluate(caller, &argument.value, diagnostics),
                    written: Some(argument.value.clone()),
                }),
        };
        let points_at_input =
            self[instance].caller.is_some() || dialect.has(Difference::ValidationPointsAtTfvars);
        let written = input.as_ref().and_then(|input| input.written.as_ref());
        let given_at =
            written.filter(|_| points_at_input).map_or(variable.declaration.header, |it| it.span);
        let fitted = self.fit(variable, input.as_ref()).or_else(|refusal| {
            let symbol = self[instance].caller.as_ref().and_then(|caller| {
                let Input { value, written } = input.as_ref()?;
                let value = self.without_placeholders(caller, written.as_ref()?, value)?;
                self.fit(variable, Some(&Input { value, written: written.clone() })).ok()
            });
            symbol.ok_or(refusal)
        });
        let fitted =
            fitted.and_then(|value| match value.deep_marks().ephemeral() && !variable.ephemeral {
                true => Err(self
                    .ephemeral_refusal("Variable", message!("variable-ephemeral"))
                    .at(given_at)),
                false => Ok(value),
            });
        let value = match fitted.map_err(|refusal| diagnostics.push(refusal)) {
            _ if self.is_validating() && self[instance].caller.is_none() => any_value_of(variable),
            fitted => fitted.unwrap_or_else(|()| Value::failed()),
        };
        (value, given_at)
    }

    /// Nothing takes the arguments of a missing module, but their mistakes are mistakes all the same.
    pub(super) fn check_unclaimed_arguments(
        &self,
        caller: InstanceId,
        called: ModuleId,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let config = &self.project.config;
        let call = config.call(called).filter(|_| config.node(called).missing.is_some());
        let Some(call) = call else { return };
        for place in self.children(caller, called).iter().flat_map(|it| &self[*it].caller) {
            for argument in call.arguments.values() {
                self.evaluate(place, &argument.value, diagnostics);
            }
        }
    }

    fn fit(&self, variable: &Variable, input: Option<&Input>) -> Result<Value, Diagnostic> {
        let (conversions, place) = (&self.context.conversions, variable.declaration.header);
        if let (Some(input), Some(constraint)) = (input, &variable.ty) {
            self.context.demands.converted(&input.value, &constraint.ty);
        }
        let given = input.map(|input| std::slice::from_ref(&input.value)).unwrap_or_default();
        conversions.recall(place, given).map(Ok).unwrap_or_else(|| {
            let fitted = variable.fit(input, self.project.dialect);
            fitted.inspect(|value| conversions.remember(place, given, value))
        })
    }

    fn ephemeral_refusal(&self, kind: &str, detail: Message) -> Diagnostic {
        match self.project.dialect.has(Difference::EphemeralErrorTitles) {
            true => Diagnostic::error(format!("{kind} does not allow ephemeral value"), detail),
            false => Diagnostic::error("Ephemeral value not allowed", detail),
        }
    }

    pub(super) fn output(
        &self,
        instance: InstanceId,
        output: &Output,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Value {
        let place = Place::in_module(instance);
        let may_go_on =
            self.holds(Rule::OutputPrecondition, &output.preconditions, &place, diagnostics);
        let Some(expression) = output.value.as_ref().filter(|_| may_go_on) else {
            return Value::failed();
        };
        let value = self.evaluate(&place, expression, diagnostics);
        let release = |value| self.release(self[instance].module, output, value, expression.span);
        let released = release(value.clone()).or_else(|refusal| {
            let symbol = self.without_placeholders(&place, expression, &value);
            symbol.and_then(|it| release(it).ok()).ok_or(refusal)
        });
        match released {
            Ok(value) if output.sensitive => value.marked(Marks::SENSITIVE),
            Ok(value) => value,
            Err(refusal) => {
                diagnostics.push(refusal);
                Value::failed()
            }
        }
    }

    /// Lets a value out of its module, if the output's declaration allows for it.
    fn release(
        &self,
        module: ModuleId,
        output: &Output,
        mut value: Value,
        span: Span,
    ) -> Result<Value, Diagnostic> {
        if let Some(constraint) = &output.ty {
            value = constraint.fit(&value).map_err(|error| {
                let detail = message!("output-wrong-type", reason = error.explain());
                Diagnostic::error("Invalid output value", detail).at(span)
            })?;
        }
        let marks = value.deep_marks();
        if marks.ephemeral() && !output.ephemeral {
            return Err(self.ephemeral_refusal("Output", message!("output-ephemeral")).at(span));
        }
        if marks.sensitive()
            && !output.sensitive
            && module == ModuleId::ROOT
            && !self.is_validating()
        {
            let title = "Output refers to sensitive values";
            let header = output.declaration.header;
            return Err(Diagnostic::error(title, message!("output-sensitive")).at(header));
        }
        Ok(if output.ephemeral { value.marked(Marks::EPHEMERAL) } else { value })
    }
}

/// What a variable reads as while validating, which must hold for any value that it may get.
pub(super) fn any_value_of(variable: &Variable) -> Value {
    Value::unknown(variable.value_type(), Origin::Unset).marked(variable.marks())
}
