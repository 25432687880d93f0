//! The one wrapper around every call, so that a function's body is only its own logic.

use std::ops::Index;

use super::fault::{Blame, Result};
use super::signature::{Body, MarkRule, Shape};
use super::{Context, Fault, Function, Parameter};
use crate::dialect::Difference;
use crate::limits::{self, Exceeded};
use crate::message;
use crate::value::{Data, Marks, Number, Origin, Refinement, Type, Value, go_quote};

/// How many bytes written, and how many looked at, count as one step of work.
const BYTES_WRITTEN_PER_STEP: usize = 8;
const BYTES_READ_PER_STEP: usize = 32;

/// The arguments of one call: counted, converted, and stripped of the marks that the result gets.
pub struct Call<'a> {
    pub context: &'a Context,
    pub function: &'a Function,
    pub arguments: Vec<Value>,
    /// Whether an argument is unknown that the function needs to know.
    pub is_held_up: bool,
    has_secret: bool,
}

impl Function {
    /// Calls a function that is not [special](Self::special).
    pub fn call(&self, context: &Context, arguments: Vec<Value>) -> Result<Value> {
        self.call_with(context, arguments, &mut |call| match self.body {
            Body::Plain(body) => body(call),
            Body::Special(_) => Err(message!("call-needs-evaluator").into()),
        })
    }

    /// Applies the rules for arity, types, nulls, unknowns and marks around `body`.
    pub fn call_with(
        &self,
        context: &Context,
        arguments: Vec<Value>,
        body: &mut dyn FnMut(&Call<'_>) -> Result<Value>,
    ) -> Result<Value> {
        self.check_arity(arguments.len())?;
        let has_secret = arguments.iter().any(|argument| argument.deep_marks().secret());
        let mut call = Call { context, function: self, arguments, is_held_up: false, has_secret };
        call.convert_arguments()?;
        let is_untyped = call.check_nulls()?;
        call.is_held_up = is_untyped
            || (self.each_parameter().zip(&call.arguments))
                .any(|(parameter, argument)| !parameter.takes_unknown && !argument.is_known());
        let marks = call.take_marks(is_untyped);
        let result = if is_untyped {
            call.unknown(Type::Dynamic)
        } else if call.is_held_up && !self.infers_type {
            call.pending()
        } else {
            body(&call)
        };
        let result = match result {
            // Whatever is wrong may only follow from the error that has been reported.
            Err(Fault::Argument(..) | Fault::Call(_)) if call.has_failed() => Value::failed(),
            other => other?,
        };
        result.check_limits()?;
        if !self.is_constant_time {
            let bytes = result.as_str().map_or(0, str::len);
            call.charge(result.children().len() + bytes / BYTES_WRITTEN_PER_STEP)?;
        }
        Ok(if self.may_be_null { result } else { result.not_null() }.marked(marks))
    }

    /// Whether it goes through all that its arguments hold, and does not only pick from them.
    pub(crate) fn reads_deeply(&self) -> bool {
        !self.is_constant_time
    }

    pub fn check_arity(&self, given: usize) -> Result<()> {
        if given + usize::from(self.is_variadic) < self.parameters.len() {
            Err(Fault::TooFewArguments(given))
        } else if given > self.parameters.len() && !self.is_variadic {
            Err(Fault::TooManyArguments)
        } else {
            Ok(())
        }
    }

    fn each_parameter(&self) -> impl Iterator<Item = &Parameter> {
        (0..).map_while(|position| self.parameter(position))
    }
}

/// The steps of the wrapper.
impl Call<'_> {
    fn convert_arguments(&mut self) -> Result<()> {
        let pairs = self.function.each_parameter().zip(&mut self.arguments);
        for (position, (parameter, argument)) in pairs.enumerate() {
            if !self.function.is_constant_time {
                let read = match parameter.marks {
                    MarkRule::Deep => argument.size(),
                    MarkRule::Searched => 0,
                    _ => argument.children().len(),
                };
                self.context.budget.charge(read / BYTES_READ_PER_STEP)?;
            }
            if parameter.shape != Shape::Any {
                *argument = converted(argument, &parameter.ty()).blame(position)?;
            }
        }
        Ok(())
    }

    /// Answers whether an argument of unknown type, met first, leaves everything open.
    fn check_nulls(&self) -> Result<bool> {
        let pairs = self.function.each_parameter().zip(&self.arguments);
        for (position, (parameter, argument)) in pairs.enumerate() {
            match argument.data() {
                Data::Null(_) if !parameter.takes_null => {
                    return Err(Fault::Argument(position, message!("function-argument-null")));
                }
                Data::Unknown(unknown) if unknown.ty.is_dynamic() && !parameter.takes_untyped => {
                    return Ok(true);
                }
                _ => {}
            }
        }
        Ok(false)
    }

    fn take_marks(&mut self, is_untyped: bool) -> Marks {
        let mut taken = Marks::NONE;
        let lasting = !is_untyped && self.context.dialect.has(Difference::UnknownResultsKeepMarks);
        for (parameter, argument) in self.function.each_parameter().zip(&mut self.arguments) {
            let (marks, bare) = match parameter.marks {
                MarkRule::Kept => continue,
                MarkRule::Deep => (argument.deep_marks(), argument.deeply_unmarked()),
                MarkRule::Searched => (argument.deep_marks(), argument.unmarked()),
                MarkRule::OuterLasting if lasting => (argument.marks(), argument.unmarked()),
                MarkRule::Outer if argument.is_null() => {
                    (argument.marks().only(Marks::MADE_UP), argument.unmarked())
                }
                _ if self.is_held_up => (Marks::NONE, argument.unmarked()),
                _ => (argument.marks(), argument.unmarked()),
            };
            taken |= marks;
            *argument = bare;
        }
        taken
    }

    fn has_failed(&self) -> bool {
        self.arguments.iter().any(Value::has_failed)
    }
}

/// What bodies use. A parameter's type has been checked, so reading it cannot fail.
impl Call<'_> {
    pub fn text(&self, position: usize) -> &str {
        self[position].as_str().unwrap_or_default()
    }

    pub(super) fn number(&self, position: usize) -> Number {
        self[position].as_number().cloned().unwrap_or(Number::ZERO)
    }

    pub(super) fn items(&self, position: usize) -> &[Value] {
        self[position].children()
    }

    pub(super) fn whole(&self, position: usize) -> Result<i64> {
        self.number(position).to_i64().ok_or_else(|| self.not_whole(position))
    }

    pub(super) fn not_whole(&self, position: usize) -> Fault {
        let parameter = self.function.parameter(position).map_or("", |parameter| parameter.name);
        message!("needs-whole-number", parameter = parameter).into()
    }

    /// Why the arguments are not wholly known. One that is unknown itself outranks what others hold.
    pub(super) fn origin(&self) -> Origin {
        let unknown = self.arguments.iter().filter(|argument| !argument.is_known());
        let origin = Origin::strongest(unknown.filter_map(Value::origin))
            .or_else(|| Origin::strongest(self.arguments.iter().filter_map(Value::origin)));
        origin.cloned().unwrap_or(Origin::Unset)
    }

    /// An unknown result that waits for whatever the arguments wait for.
    pub fn unknown(&self, ty: Type) -> Result<Value> {
        self.refined(ty, Refinement::default())
    }

    pub(super) fn refined(&self, ty: Type, refinement: Refinement) -> Result<Value> {
        Ok(Value::refined(ty, self.origin(), refinement))
    }

    /// An unknown result of the declared type.
    pub(super) fn pending(&self) -> Result<Value> {
        self.unknown(self.function.returns.ty())
    }

    /// Quotes a piece of an argument for a message, unless it may be a secret.
    pub fn shown(&self, text: &str) -> String {
        const LONGEST: usize = 80;
        match text.char_indices().nth(LONGEST) {
            _ if self.has_secret => "(sensitive value)".to_owned(),
            Some((cut, _)) => go_quote(&text[..cut]) + "…",
            None => go_quote(text),
        }
    }

    pub(super) fn charge(&self, steps: usize) -> Result<()> {
        Ok(self.context.budget.charge(steps)?)
    }

    /// For looking at so many elements and bytes.
    pub(super) fn charge_reading(&self, size: usize) -> Result<()> {
        self.charge(size / BYTES_READ_PER_STEP)
    }

    /// Call before building a text that could be far longer than the arguments.
    pub(super) fn allow_text(&self, bytes: usize) -> Result<()> {
        if bytes > limits::VALUE_SIZE { Err(Exceeded::ValueSize.into()) } else { Ok(()) }
    }

    /// Call before building many new values, each of which takes an allocation.
    pub(super) fn allow_values(&self, count: usize) -> Result<()> {
        const STEPS_PER_VALUE: usize = 5;
        self.allow_text(count)?;
        self.charge(count * STEPS_PER_VALUE)
    }
}

impl Index<usize> for Call<'_> {
    type Output = Value;

    fn index(&self, position: usize) -> &Value {
        &self.arguments[position]
    }
}

pub(super) fn converted(value: &Value, ty: &Type) -> Result<Value> {
    value
        .convert(ty)
        .map_err(|error| error.exceeded.map_or_else(|| error.explain().into(), Fault::Limit))
}

/// The type of the elements of a list, set or map.
pub(super) fn element_type(collection: &Value) -> Type {
    collection.ty().element().cloned().unwrap_or(Type::Dynamic)
}

/// How many elements a collection has, unless unknown members of a set may yet turn out equal.
pub(super) fn known_length(collection: &Value) -> Option<usize> {
    let length = collection.children().len();
    match collection.data() {
        Data::Unknown(unknown) => {
            matches!(unknown.ty, Type::Tuple(_) | Type::Object(_)).then(|| unknown.ty.parts().len())
        }
        Data::Set(_) if length > 1 && !collection.is_wholly_known() => None,
        _ => Some(length),
    }
}

pub(super) fn string_list<T: Into<Value>>(texts: impl IntoIterator<Item = T>) -> Value {
    Value::list(Type::String, texts.into_iter().map(Into::into))
}
