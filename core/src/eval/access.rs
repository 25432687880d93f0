//! References, attributes and indexes.

use std::rc::Rc;

use super::Evaluator;
use super::evaluator::pending;
use super::placeholders::reference_name;
use crate::addr::PathStep;
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::source::Span;
use crate::syntax::{Expression, Name, Step, Traversal};
use crate::value::{Cause, Data, Fingerprint, Kind, Marks, Type, Value};
use crate::{Message, limits, message};

const INVALID_INDEX: &str = "Invalid index";
const UNSUPPORTED_ATTRIBUTE: &str = "Unsupported attribute";

impl Evaluator<'_> {
    /// Where a reference starts: at the innermost binding of its name, or else in the scope.
    pub(super) fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let root = &reference.root.text;
        let bound =
            self.bindings.iter().rev().find(|(name, _)| name == root).map(|(_, value)| value);
        let local = bound.or_else(|| self.template.as_ref()?.variables.get(root));
        local.map_or_else(|| self.scope.resolve(reference), |value| Ok((value.clone(), 0)))
    }

    pub(super) fn reference(&mut self, reference: &Traversal) -> Value {
        let (mut value, mut steps) = match self.resolve(reference) {
            Ok(start) => start,
            Err(diagnostic) => return self.fail(diagnostic),
        };
        self.may_be_absent = false;
        loop {
            if self.sets_placeholders_aside && value.marks().made_up() {
                value = value.set_aside(&reference_name(reference, steps));
            }
            if let Some(observer) = &mut self.observer {
                observer.reference(reference, steps, &value);
            }
            value = match reference.steps.get(steps) {
                Some(Step::Attribute(name)) => self.attribute(&value, name),
                Some(Step::Index { key, brackets }) => self.index(&value, key, *brackets),
                None => return value,
            };
            steps += 1;
        }
    }

    pub(super) fn attribute(&mut self, object: &Value, Name { text, span }: &Name) -> Value {
        let lone = object.lone_block();
        let object = lone.as_ref().unwrap_or(object);
        if let Some(found) = self.member(object, text) {
            return found.marked(object.marks());
        }
        let (title, detail) = match object.ty() {
            _ if object.is_null() => (
                "Attempt to get attribute from null value",
                message!("attribute-of-null", name = text),
            ),
            Type::Object(_) => (UNSUPPORTED_ATTRIBUTE, message!("attribute-missing", name = text)),
            Type::Map(_) => ("Missing map element", message!("key-missing", key = text)),
            ty if ty.is_sequence() => {
                let detail = message!("attribute-of-sequence", kind = ty.keyword(), name = text);
                (UNSUPPORTED_ATTRIBUTE, detail)
            }
            ty => (UNSUPPORTED_ATTRIBUTE, message!("attribute-of-primitive", kind = ty.keyword())),
        };
        let error =
            self.suggest_member(Diagnostic::error(title, detail).at(*span), object, text, *span);
        self.fail(error).marked(object.marks().only(Marks::MADE_UP))
    }

    pub(super) fn index(&mut self, collection: &Value, key: &Expression, brackets: Span) -> Value {
        let given = self.value(key);
        let is_name = given.as_str().is_some_and(|key| key.parse::<usize>().is_err());
        let lone = collection.lone_block().filter(|_| is_name);
        let collection = lone.as_ref().unwrap_or(collection);
        let assumed = (collection.marks() | given.marks()).only(Marks::MADE_UP);
        let found = if collection.is_null() {
            self.error("Attempt to index null value", message!("index-of-null"), brackets)
        } else if given.is_null() {
            self.error(INVALID_INDEX, message!("index-null"), brackets)
        } else {
            self.element(collection, &given, key, brackets)
        };
        found.marked(assumed)
    }

    fn element(
        &mut self,
        collection: &Value,
        given: &Value,
        written: &Expression,
        at: Span,
    ) -> Value {
        self.may_be_absent = !collection.is_known() || !given.is_known();
        if collection.is_symbol()
            && let Some(found) = self.element_of_symbol(collection, given)
        {
            return found.marked(collection.marks());
        }
        let undecided = |ty: Option<&Type>| {
            let sources = [given, collection].into_iter().filter(|value| !value.is_known());
            let element = pending(ty.cloned().unwrap_or(Type::Dynamic), sources);
            element.traced(|| element_of(collection, given)).marked(collection.marks())
        };
        // A known object is told by its data, which spares working out the type of a large one.
        let key_type = match collection
            .as_fields()
            .map_or_else(|| collection.ty(), |_| &Type::String)
        {
            _ if given.ty().is_dynamic() => return undecided(None),
            Type::Dynamic => return undecided(None),
            Type::List(_) | Type::Tuple(_) => Type::Number,
            Type::Set(_) => return self.error(INVALID_INDEX, message!("index-of-set"), at),
            _ if collection.as_fields().is_some() || collection.ty().is_mapping() => Type::String,
            ty => {
                let detail = message!("index-of-primitive", kind = ty.keyword());
                return self.error(INVALID_INDEX, detail, at);
            }
        };
        let key = match given.convert(&key_type) {
            Ok(key) if key.is_known() => key,
            Ok(_) => return undecided(collection.ty().element()),
            Err(error) => {
                let kind = collection.ty().keyword();
                let explain = |reason| message!("index-wrong-type", kind = kind, reason = reason);
                return self.unconvertible(&error, INVALID_INDEX, at, explain);
            }
        };
        if !collection.is_known()
            && matches!(collection.ty(), Type::Object(_))
            && (self.context.dialect.has(Difference::UnknownObjectsIndexLoosely)
                || self.sets_placeholders_aside)
        {
            return undecided(None);
        }
        let found = match key.as_string() {
            Some(name) => self.member(collection, name),
            None => item(collection, &key),
        };
        if let Some(found) = found {
            // The real tools forget the marks of a key into an object or into an unknown.
            let passes = matches!(collection.data(), Data::Map(_) | Data::List(_))
                || key_type == Type::Number && collection.ty().element().is_none();
            return found
                .marked(collection.marks() | if passes { key.marks() } else { Marks::NONE });
        }
        let mut error = Diagnostic::error(INVALID_INDEX, no_such_element(collection, given, &key));
        if let (Some(name), Some(_)) = (key.as_str(), written.as_string()) {
            let unquoted = Span { start: written.span.start + 1, end: written.span.end - 1, ..at };
            error = self.suggest_member(error, collection, name, unquoted);
        }
        self.fail(error.at(at))
    }

    /// Notes the use, and finds what is written under this key, or under the same symbol.
    fn element_of_symbol(&mut self, collection: &Value, key: &Value) -> Option<Value> {
        let demands = &self.context.demands;
        match (key.as_string(), key.as_number().and_then(|number| number.to_usize())) {
            (Some(name), _) => demands.member(collection, name),
            (_, Some(position)) => demands.position(collection, position),
            _ => demands.likely(collection, || Type::map(Type::Dynamic)),
        }
        let members = collection.written_members().filter(|it| it.kind == Kind::Mapping)?;
        if let Some(name) = key.as_str() {
            return members.written.get(name).cloned().inspect(|_| self.may_be_absent = false);
        }
        let wanted = key.symbol().map(|it| it.fingerprint).filter(|it| !it.is_blank())?;
        let (_, found) = members.others.iter().find(|(key, _)| key.fingerprint() == wanted)?;
        Some(found.clone())
    }

    /// An attribute or map element, without the marks of what holds it.
    fn member(&mut self, holder: &Value, name: &Rc<str>) -> Option<Value> {
        let written = holder.written_members().map_or(holder, |members| &members.written).get(name);
        self.may_be_absent = written.is_none();
        if written.is_none() {
            self.context.demands.member(holder, name);
        }
        let found = written.cloned().or_else(|| unwritten_member(holder, name))?;
        self.context.demands.read(&found);
        Some(found)
    }

    fn suggest_member(&self, error: Diagnostic, of: &Value, given: &str, at: Span) -> Diagnostic {
        const FEW: usize = 200;
        let names = match (of.data(), of.ty()) {
            _ if self.speculating || of.marks().secret() => return error,
            (Data::Map(fields), _) => fields.names(),
            (_, Type::Object(object)) => object.names(),
            _ => return error,
        };
        // One mistake made by thousands of instances must not search thousands of keys in each.
        let budget = &self.context.budget;
        if names.len() > FEW
            && (budget.spent() > limits::WORK / 20 || budget.charge(4 * names.len()).is_err())
        {
            return error;
        }
        error.suggest(given, at, names.iter().map(|name| &**name))
    }
}

fn element_of(collection: &Value, key: &Value) -> Fingerprint {
    let whole = collection.fingerprint();
    match (key.as_str(), key.as_number().and_then(|number| number.to_usize())) {
        (Some(name), _) => whole.member(name),
        (_, Some(position)) => whole.and_count(position),
        _ => whole.and_text("index").with([key]),
    }
}

fn unwritten_member(holder: &Value, name: &Rc<str>) -> Option<Value> {
    let Some(unknown) = holder.as_unknown() else { return holder.absent_attribute(name) };
    let ty = match &unknown.ty {
        Type::Dynamic => &Type::Dynamic,
        Type::Map(element) => element,
        Type::Object(object) => object.get(name)?,
        _ => return None,
    };
    // Further down, the unknown may have been computed from the attribute rather than be it.
    let origin = match unknown.origin.cause() {
        Some(Cause::Attribute { path, .. }) if path.0.is_empty() => {
            unknown.origin.within(PathStep::Attribute(name.clone()))
        }
        _ => unknown.origin.clone(),
    };
    Some(Value::unknown(ty.clone(), origin).traced(|| holder.fingerprint().member(name)))
}

/// An element of a list or tuple, without the marks of what holds it.
fn item(sequence: &Value, key: &Value) -> Option<Value> {
    let index = key.as_number()?.to_usize();
    let ty = match sequence.as_unknown().map(|unknown| &unknown.ty) {
        None => return sequence.children().get(index?).cloned(),
        Some(Type::List(element)) => element,
        Some(tuple) => tuple.parts().get(index?)?,
    };
    Some(pending(ty.clone(), [sequence]).traced(|| element_of(sequence, key)))
}

fn no_such_element(collection: &Value, given: &Value, key: &Value) -> Message {
    let length = collection.length_range().0;
    match key.data() {
        _ if (collection.marks() | key.marks()).secret() => message!("index-missing-secret"),
        Data::String(name) if given.as_number().is_some() => {
            message!("index-by-number", key = name)
        }
        Data::String(name) => message!("key-missing", key = name),
        Data::Number(index) if index.is_negative() || !index.is_integer() => {
            message!("index-not-natural", index = index.to_string())
        }
        _ if length == 0 => message!("index-of-empty"),
        _ => {
            let index = key.as_number().map(ToString::to_string).unwrap_or_default();
            message!("index-past-end", index = index, length = length, last = length - 1)
        }
    }
}
