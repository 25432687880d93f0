//! Type expressions, such as `list(object({ size = optional(number, 10) }))`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Constants, Evaluator};
use crate::diag::Diagnostic;
use crate::functions::Context;
use crate::sort;
use crate::source::Span;
use crate::syntax::{Call, Expression, Item};
use crate::value::{ConvertError, Data, Fingerprint, Symbol, Type, Value, unify};
use crate::{Message, message};

const INVALID_TYPE: &str = "Invalid type specification";
const PRIMITIVES: [&str; 4] = ["string", "number", "bool", "any"];
const CONSTRUCTORS: [&str; 6] = ["list", "set", "map", "tuple", "object", "optional"];

/// A type, and what its optional attributes default to.
#[derive(Clone, Debug)]
pub struct TypeConstraint {
    pub ty: Type,
    defaults: Option<Rc<Defaults>>,
}

/// Mirrors the type, but only as far down as there is a default.
#[derive(Debug)]
enum Defaults {
    Elements(TypeConstraint),
    Tuple(Vec<TypeConstraint>),
    Object(BTreeMap<Rc<str>, (TypeConstraint, Option<Value>)>),
}

impl From<Type> for TypeConstraint {
    fn from(ty: Type) -> Self {
        Self { ty, defaults: None }
    }
}

impl TypeConstraint {
    /// A part that cannot be read is reported, and stands for `any`.
    pub fn parse(written: &Expression, context: &Context, errors: &mut Vec<Diagnostic>) -> Self {
        Reader { context, errors }.constraint(written)
    }

    /// Fills in defaults, then converts.
    pub fn fit(&self, value: &Value) -> Result<Value, ConvertError> {
        self.complete(value).convert(&self.ty)
    }

    fn with_defaults(ty: Type, any: bool, defaults: Defaults) -> Self {
        Self { ty, defaults: any.then(|| Rc::new(defaults)) }
    }

    fn complete(&self, value: &Value) -> Value {
        if self.defaults.is_some() && value.is_symbol() {
            return self.complete_symbol(value);
        }
        let (names, children) = match (self.defaults.as_deref(), value.as_fields()) {
            (Some(Defaults::Elements(element)), fields) if !value.children().is_empty() => (
                fields.map(|fields| fields.names().clone()),
                value.children().iter().map(|child| element.complete(child)).collect(),
            ),
            (Some(Defaults::Tuple(parts)), None) if parts.len() == value.children().len() => {
                let pairs = parts.iter().zip(value.children());
                (None, pairs.map(|(part, child)| part.complete(child)).collect())
            }
            (Some(Defaults::Object(attributes)), Some(fields)) => {
                let mut given = sort::into_map(
                    fields.iter().map(|(name, value)| (name.clone(), value.clone())),
                );
                for (name, (part, default)) in attributes {
                    let own = given.get(name).cloned().or_else(|| value.absent_attribute(name));
                    let filled = part.complete_attribute(own, default.as_ref());
                    given.extend(filled.map(|value| (name.clone(), value)));
                }
                (Some(given.keys().cloned().collect()), given.into_values().collect())
            }
            _ => return value.clone(),
        };
        rebuild(value, names, children).marked(value.marks())
    }

    /// Written members get their defaults, and the rest remembers which those were.
    fn complete_symbol(&self, value: &Value) -> Value {
        let fingerprint = value.fingerprint().and(self.fingerprint());
        value.with_symbol(match (self.defaults.as_deref(), value.written_members()) {
            (Some(Defaults::Elements(element)), Some(members)) => {
                Symbol::collection(fingerprint, members.map(|member| element.complete(member)))
            }
            _ => Symbol::opaque(fingerprint),
        })
    }

    /// Of the defaults.
    fn fingerprint(&self) -> Fingerprint {
        let none = Fingerprint::of("defaults");
        match self.defaults.as_deref() {
            None => none,
            Some(Defaults::Elements(element)) => element.fingerprint(),
            Some(Defaults::Tuple(parts)) => {
                parts.iter().map(Self::fingerprint).fold(none, Fingerprint::and)
            }
            Some(Defaults::Object(attributes)) => {
                attributes.iter().fold(none, |so_far, (name, (part, default))| {
                    so_far.and_text(name).and(part.fingerprint()).with(default)
                })
            }
        }
    }

    fn complete_attribute(&self, given: Option<Value>, default: Option<&Value>) -> Option<Value> {
        match (given, default) {
            (Some(given), Some(default)) if !given.is_null() => {
                let is_never_null = !default.is_null() && !given.ty().is_dynamic();
                Some(self.complete(&if is_never_null { given.not_null() } else { given }))
            }
            (_, Some(default)) => Some(self.complete(default)),
            (given, None) => given.map(|given| self.complete(&given)),
        }
    }
}

/// Keeps the kind of collection if the completed children still share a type.
fn rebuild(original: &Value, names: Option<Rc<[Rc<str>]>>, children: Vec<Value>) -> Value {
    let unified = || {
        let element = unify(&children.iter().map(|it| it.ty().clone()).collect::<Vec<_>>())?;
        let converted = children.iter().map(|child| child.convert(&element).ok());
        Some((converted.collect::<Option<Vec<_>>>()?, element))
    };
    let uniform = if original.ty().is_collection() { unified() } else { None };
    match (names, uniform) {
        (Some(names), Some((values, element))) => Value::map_with_names(element, names, values),
        (Some(names), None) => Value::object_with_names(names, children),
        (None, Some((members, element))) if matches!(original.data(), Data::Set(_)) => {
            Value::set(element, members)
        }
        (None, Some((elements, element))) => Value::list(element, elements),
        (None, None) => Value::tuple(children),
    }
}

struct Reader<'a> {
    context: &'a Context,
    errors: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn refuse(&mut self, detail: Message, span: Span) -> TypeConstraint {
        self.errors.push(Diagnostic::error(INVALID_TYPE, detail).at(span));
        Type::Dynamic.into()
    }

    /// `list` alone is a real word misused, and needs an example, not another word.
    fn refuse_word(
        &mut self,
        word: &str,
        at: Span,
        whole: Span,
        fitting: &[&str],
    ) -> TypeConstraint {
        let is_real = PRIMITIVES.contains(&word) || CONSTRUCTORS.contains(&word);
        let fitting = fitting.iter().copied().filter(|_| !is_real);
        let error = Diagnostic::error(INVALID_TYPE, misuse(word)).at(whole);
        self.errors.push(error.suggest(word, at, fitting));
        Type::Dynamic.into()
    }

    fn constraint(&mut self, written: &Expression) -> TypeConstraint {
        if let Some(word) = written.as_keyword() {
            return match &*word {
                "any" => Type::Dynamic.into(),
                "bool" => Type::Bool.into(),
                "number" => Type::Number.into(),
                "string" => Type::String.into(),
                _ => self.refuse_word(&word, written.span, written.span, &PRIMITIVES),
            };
        }
        let Some(Call { name, arguments, .. }) = written.as_call() else {
            return self.refuse(message!("config-type-wanted"), written.span);
        };
        match (&*name.text, &arguments[..]) {
            ("list", [element]) => self.collection(Type::list, element),
            ("set", [element]) => self.collection(Type::set, element),
            ("map", [element]) => self.collection(Type::map, element),
            ("tuple", [elements]) => match elements.as_list() {
                Some(elements) => self.tuple(elements),
                None => self.refuse(misuse("tuple"), elements.span),
            },
            ("object", [attributes]) => match attributes.as_map() {
                Some(attributes) => self.object(attributes),
                None => self.refuse(misuse("object"), attributes.span),
            },
            (word, _) => self.refuse_word(word, name.span, written.span, &CONSTRUCTORS),
        }
    }

    fn collection(&mut self, kind: fn(Type) -> Type, element: &Expression) -> TypeConstraint {
        let element = self.constraint(element);
        let (ty, any) = (kind(element.ty.clone()), element.defaults.is_some());
        TypeConstraint::with_defaults(ty, any, Defaults::Elements(element))
    }

    fn tuple(&mut self, elements: &[Expression]) -> TypeConstraint {
        let parts: Vec<_> = elements.iter().map(|element| self.constraint(element)).collect();
        let ty = Type::tuple(parts.iter().map(|part| part.ty.clone()));
        let any = parts.iter().any(|part| part.defaults.is_some());
        TypeConstraint::with_defaults(ty, any, Defaults::Tuple(parts))
    }

    fn object(&mut self, items: &[Item]) -> TypeConstraint {
        let mut attributes = BTreeMap::new();
        let mut optional = Vec::new();
        for Item { key, value } in items {
            let Some(name) = key.as_keyword() else {
                self.refuse(message!("config-type-attribute-name"), key.span);
                continue;
            };
            let attribute = match value.as_call().filter(|call| &*call.name.text == "optional") {
                Some(call) => {
                    optional.push(name.clone());
                    self.optional(&call.arguments, value.span)
                }
                None => (self.constraint(value), None),
            };
            if attributes.insert(name.clone(), attribute).is_some() {
                self.refuse(message!("config-argument-repeated", name = name), key.span);
            }
        }
        let types = attributes.iter().map(|(name, (part, _))| (name.clone(), part.ty.clone()));
        let ty = Type::object_with_optional(types, optional);
        let any =
            attributes.values().any(|(part, default)| default.is_some() || part.defaults.is_some());
        TypeConstraint::with_defaults(ty, any, Defaults::Object(attributes))
    }

    fn optional(
        &mut self,
        arguments: &[Expression],
        call: Span,
    ) -> (TypeConstraint, Option<Value>) {
        let (part, written) = match arguments {
            [part] => return (self.constraint(part), None),
            [part, default] => (self.constraint(part), default),
            _ => return (self.refuse(misuse("optional"), call), None),
        };
        let mut evaluator = Evaluator::new(self.context, &Constants);
        let default = evaluator.evaluate(written).convert(&part.ty);
        self.errors.extend(evaluator.finish());
        if let Err(error) = &default {
            let detail = message!("config-default-unfit", reason = error.explain());
            let title = "Invalid default value for optional attribute";
            self.errors.push(Diagnostic::error(title, detail).at(written.span));
        }
        (part, default.ok())
    }
}

/// How a word of the type language should have been written.
fn misuse(word: &str) -> Message {
    let example = match word {
        "list" | "set" | "map" => format!("{word}(string)"),
        "tuple" => "tuple([string, number])".to_owned(),
        "object" => "object({ name = string })".to_owned(),
        "optional" => "object({ size = optional(number, 10) })".to_owned(),
        "any" | "bool" | "number" | "string" => word.to_owned(),
        _ => return message!("config-type-unknown", name = word),
    };
    message!("config-type-misused", name = word, example = example)
}
