//! Function calls: finding the function and evaluating its arguments.

use super::Evaluator;
use super::evaluator::pending;
use super::special::decode_tfvars;
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::functions::{self, Fault, Function, LONG_LIST, Special};
use crate::source::Span;
use crate::syntax::{Call, Expression, Name};
use crate::value::{Cause, ConvertError, Fingerprint, Marks, Origin, Type, Value};
use crate::{Message, message};

pub(super) const CALL_FAILED: &str = "Error in function call";
pub(super) const INVALID_ARGUMENT: &str = "Invalid function argument";

/// A call's arguments, with `...` expanded.
struct Arguments {
    values: Vec<Value>,
    spans: Vec<Span>,
}

/// `Err` holds the result of a call that ends early: a failed value, or an unknown.
pub(super) type Partial<T> = Result<T, Value>;

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Value {
        let name = &call.name.text;
        if !self.scope.allows_functions() {
            let detail = message!("calls-not-allowed", name = name);
            return self.error("Function calls not allowed", detail, span);
        }
        let provider = name.strip_prefix("provider::").and_then(|rest| rest.split_once("::"));
        let (dialect, phase) = (self.context.dialect, self.context.phase);
        let function = functions::find(name, dialect).filter(|function| function.exists_in(phase));
        let result = match (function, provider) {
            (_, Some((provider, _))) if !self.scope.requires_provider(provider) => {
                let detail = message!("call-provider-not-required", provider = provider);
                let title = match dialect.has(Difference::UnknownProviderFunction) {
                    true => "Unknown provider function",
                    false => "Unknown function provider",
                };
                Err(self.error(title, detail, call.name.span))
            }
            (Some(function), _) => self.call_function(function, call, span),
            (None, Some((provider, _))) if provider != "terraform" => self.call_provider(call),
            (None, _) => {
                let error =
                    self.no_such_function(&call.name, message!("call-unknown", name = name));
                let names = functions::all(dialect).filter(|f| f.exists_in(phase)).map(|f| f.name);
                Err(self.fail(error.suggest(name, call.name.span, names)))
            }
        };
        result.unwrap_or_else(|early| early)
    }

    fn no_such_function(&self, name: &Name, detail: Message) -> Diagnostic {
        let namespaced = name.text.contains("::");
        let title =
            match namespaced && self.context.dialect.has(Difference::UnknownProviderFunction) {
                true => "Unknown provider function",
                false => "Call to unknown function",
            };
        Diagnostic::error(title, detail).at(name.span)
    }

    /// Only the provider's own code could answer.
    fn call_provider(&mut self, call: &Call) -> Partial<Value> {
        let Arguments { values, .. } = self.arguments(None, call, call.parentheses)?;
        let own = Origin::not_simulated(Cause::Function(call.name.text.clone()));
        let origin = Origin::strongest(values.iter().filter_map(Value::origin).chain([&own]));
        let marks: Marks = values.iter().map(Value::deep_marks).collect();
        let how = Fingerprint::of(&*call.name.text).with(&values);
        Ok(Value::symbolic(Type::Dynamic, origin.unwrap_or(&own), how).marked(marks))
    }

    fn call_function(&mut self, function: &Function, call: &Call, span: Span) -> Partial<Value> {
        if let Some(refusal) = self.refusal_in_template(function) {
            return Err(self.error(CALL_FAILED, refusal, span));
        }
        match function.special() {
            Some(Special::Try) => self.first_success(call, span),
            Some(Special::Can) => self.succeeds(function, call, span),
            Some(Special::TemplateFile) => self.template_file(function, call, span),
            Some(Special::TemplateString) => self.template_string(function, call, span),
            Some(Special::Convert) => self.convert(function, call, span),
            Some(Special::Type) => self.type_of(function, call, span),
            Some(Special::DecodeTfvars) | None => {
                let Arguments { values, spans } = self.arguments(Some(function), call, span)?;
                let traced = values.iter().any(Value::rests_on_symbols).then(|| values.clone());
                let as_objects = lone_blocks_as_objects(&values);
                let mut result = match function.special() {
                    Some(_) => function.call_with(self.context, values, &mut decode_tfvars),
                    None => function.call(self.context, values),
                };
                if let (Err(fault), Some(values)) = (&result, as_objects) {
                    result = function.call(self.context, values).map_err(|_| fault.clone());
                }
                let result =
                    result.map_err(|fault| self.fail(fault.diagnostic(function, span, &spans)))?;
                Ok(match traced {
                    Some(arguments) => function.trace(self.context, &arguments, result),
                    None => result,
                })
            }
        }
    }

    /// The arguments of a function that takes just `N`.
    pub(super) fn exact_arguments<const N: usize>(
        &mut self,
        function: &Function,
        call: &Call,
        span: Span,
    ) -> Partial<[(Value, Span); N]> {
        let Arguments { values, spans } = self.arguments(Some(function), call, span)?;
        Vec::from_iter(values.into_iter().zip(spans)).try_into().map_err(|_| Value::failed())
    }

    /// Converts each argument as it comes, so that every faulty one is reported, and in order.
    fn arguments(
        &mut self,
        function: Option<&Function>,
        call: &Call,
        span: Span,
    ) -> Partial<Arguments> {
        let start = self.diagnostics.len();
        let (plain, expanded) = self.split_arguments(call)?;
        let mut spans: Vec<_> = call.arguments.iter().map(|argument| argument.span).collect();
        spans.resize(plain.len() + expanded.len(), spans.last().copied().unwrap_or(span));
        if let Some(function) = function {
            let counted = function.check_arity(spans.len());
            counted.map_err(|fault| self.fail(fault.diagnostic(function, span, &spans)))?;
        }
        let mut expanded = expanded.into_iter();
        let mut values = Vec::with_capacity(spans.len());
        for position in 0..spans.len() {
            let given = plain.get(position).map(|argument| self.value(argument));
            let given = given.or_else(|| expanded.next()).unwrap_or_else(Value::failed);
            let written = call.arguments.get(position).or(call.arguments.last());
            let given = match written.filter(|_| function.is_some_and(Function::reads_deeply)) {
                Some(written) => self.read_deeply(given, written),
                None => given,
            };
            if given.is_symbol()
                && let Some(wanted) = function.and_then(|it| it.parameter(position))
            {
                self.context.demands.converted(&given, &wanted.ty());
            }
            values.push(match function.filter(|function| function.special().is_none()) {
                Some(function) => self
                    .fit_once(&given, function, position, spans[position])
                    .unwrap_or_else(|fault| self.fail(fault.diagnostic(function, span, &spans))),
                None => given,
            });
        }
        if self.diagnostics.len() > start {
            Err(Value::failed())
        } else {
            Ok(Arguments { values, spans })
        }
    }

    /// A long list that every instance passes is converted for the first of them only.
    fn fit_once(
        &self,
        given: &Value,
        function: &Function,
        position: usize,
        span: Span,
    ) -> Result<Value, Fault> {
        let ty = function.parameter(position).map_or(Type::Dynamic, |parameter| parameter.ty());
        if given.children().len() < LONG_LIST || ty.is_dynamic() {
            return fit(given, &ty, position);
        }
        let conversions = &self.context.argument_conversions;
        let inputs = [given.clone(), Value::null(ty.clone())];
        if let Some(fitted) = conversions.recall(span, &inputs) {
            return Ok(fitted);
        }
        let fitted = fit(given, &ty, position)?;
        if matches!(ty, Type::Set(_)) && !fitted.is_identical(given) {
            self.context.budget.charge(given.children().len())?;
        }
        conversions.remember(span, &inputs, &fitted);
        Ok(fitted)
    }

    /// The arguments that are yet to be evaluated, and the elements of one followed by `...`.
    pub(super) fn split_arguments<'c>(
        &mut self,
        call: &'c Call,
    ) -> Partial<(&'c [Expression], Vec<Value>)> {
        let Some((last, plain)) = call.arguments.split_last().filter(|_| call.expands_last) else {
            return Ok((&call.arguments, Vec::new()));
        };
        let (list, faulty) = self.attempt(last);
        match list.as_items() {
            _ if faulty => Err(Value::failed()),
            Some(items) => {
                self.charge_bulk(items.len());
                Ok((plain, items.iter().map(|item| item.clone().marked(list.marks())).collect()))
            }
            None if !list.is_known() && (list.ty().is_dynamic() || list.ty().is_sequence()) => {
                self.context.demands.likely(&list, || Type::list(Type::Dynamic));
                Err(pending(Type::Dynamic, [&list]).traced(|| {
                    let plain: Vec<_> =
                        self.tentatively(|this| plain.iter().map(|it| this.value(it)).collect());
                    Fingerprint::of(&*call.name.text).with(&plain).and_text("...").with([&list])
                }))
            }
            None => {
                let kind = if list.is_null() { "null" } else { list.ty().keyword() };
                let detail = message!("call-cannot-expand", kind = kind);
                Err(self.error("Invalid expanding argument value", detail, last.span))
            }
        }
    }
}

/// The other way to read the arguments, if one of them is a block that may not be in a list.
fn lone_blocks_as_objects(values: &[Value]) -> Option<Vec<Value>> {
    let as_object = |value: &Value| value.lone_block().unwrap_or_else(|| value.clone());
    values
        .iter()
        .any(|it| it.lone_block().is_some())
        .then(|| values.iter().map(as_object).collect())
}

fn fit(given: &Value, ty: &Type, position: usize) -> Result<Value, Fault> {
    match given.convert(ty) {
        Ok(value) if value.is_wholly_known() || value.ty().conforms_to(ty) => Ok(value),
        Ok(value) if value.holds_open_object() => Ok(value),
        Ok(value) => {
            Err(Fault::Argument(position, ConvertError::mismatch(value.ty(), ty).explain()))
        }
        Err(ConvertError { exceeded: Some(exceeded), .. }) => Err(Fault::Limit(exceeded)),
        Err(error) => Err(Fault::Argument(position, error.explain())),
    }
}
