//! Converting a value to a type.

use super::unify::{element_for, unify_all};
use super::{
    Data, Number, NumberError, ObjectType, Refinement, Symbol, Type, Unknown, Value, may_be_alike,
    unify,
};
use crate::addr::{Path, PathStep};
use crate::limits::Exceeded;
use crate::{Message, message};

/// Why a value does not convert. It never quotes the value.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvertError {
    /// The part at fault.
    pub path: Path,
    pub reason: Message,
    /// Set when the cause is a limit of Planground, which `try` must not hide.
    pub exceeded: Option<Exceeded>,
}

impl ConvertError {
    pub(super) fn new(reason: Message) -> Self {
        Self { path: Path::default(), reason, exceeded: None }
    }

    pub fn mismatch(given: &Type, wanted: &Type) -> Self {
        if let Type::List(element) | Type::Set(element) = wanted
            && given.is_primitive()
            && given == &**element
        {
            let (given, wanted) = (given.name(), wanted.name());
            return Self::new(message!("convert-lone-element", given = given, wanted = wanted));
        }
        let (given, wanted) = match (given.name(), wanted.name()) {
            (a, b) if a == b => (given.to_string(), wanted.to_string()),
            names => names,
        };
        Self::new(message!("convert-mismatch", given = given, wanted = wanted))
    }

    pub fn mixed_elements(wanted: &Type) -> Self {
        Self::new(message!("convert-mixed-elements", kind = wanted.keyword()))
    }

    pub(super) fn within(mut self, step: PathStep) -> Self {
        self.path.0.insert(0, step);
        self
    }

    /// A clause, to stand inside a sentence.
    pub fn explain(&self) -> Message {
        match self.path.0.is_empty() {
            true => self.reason.clone(),
            false => {
                message!("convert-at", path = self.path.to_string(), reason = self.reason.clone())
            }
        }
    }
}

type Converted = Result<Value, ConvertError>;

impl Value {
    /// Keeps marks where they are. Each `any` in `wanted` becomes the type found there.
    pub fn convert(&self, wanted: &Type) -> Converted {
        let same_kind =
            || wanted.element() == Some(&Type::Dynamic) && self.ty().keyword() == wanted.keyword();
        if wanted.is_dynamic() || self.ty() == wanted || (self.is_known() && same_kind()) {
            return Ok(self.clone());
        }
        let converted = self.convert_data(wanted).map_err(|mut error| {
            if self.marks.secret() {
                // The keys of a secret map are secret too.
                error.path = Path::default();
            }
            error
        })?;
        Ok(converted.marked(self.marks))
    }

    fn convert_data(&self, wanted: &Type) -> Converted {
        if let Some(block) = self.lone_block().filter(|_| wanted.is_mapping()) {
            return block.convert(wanted);
        }
        let fits = || self.ty().converts_to(wanted);
        Ok(match (&self.data, wanted) {
            (Data::Null(ty), _) if fits() => Self::null(resolve(ty, &wanted.without_optional())),
            (Data::Unknown(unknown), _) if fits() => convert_unknown(unknown, wanted)
                .described(|| unknown.symbol.converted(self, wanted)),
            (Data::Bool(truth), Type::String) => Self::string(truth.to_string()),
            (Data::Number(number), Type::String) => Self::string(number.to_string()),
            (Data::String(text), Type::Number) => Self::number(parse_number(text)?),
            (Data::String(text), Type::Bool) => match &**text {
                "true" | "1" => Self::bool(true),
                "false" | "0" => Self::bool(false),
                _ => return Err(ConvertError::new(message!("convert-not-bool"))),
            },
            (Data::Tuple(items), Type::Tuple(types)) if items.len() != types.len() => {
                let reason = message!("convert-length", given = items.len(), wanted = types.len());
                return Err(ConvertError::new(reason));
            }
            (Data::Tuple(_), Type::Tuple(types)) => Self::tuple(self.convert_parts(types.iter())?),
            (Data::Set(items), Type::List(_)) if items.len() > 1 && fits() => match self.origin() {
                // Unknown members may turn out equal, and their order is open. The real tools
                // leave the type of the elements as it was.
                Some(origin) => {
                    let ty = wanted.with_parts(self.ty().element().cloned());
                    Self::unknown(ty, origin.clone()).described(|| Symbol::listing(self))
                }
                None => self.convert_elements(wanted)?,
            },
            (Data::Tuple(_) | Data::List(_) | Data::Set(_), Type::List(_) | Type::Set(_))
            | (Data::Object(_) | Data::Map(_), Type::Map(_))
                if !self.children().is_empty() || fits() =>
            {
                self.convert_elements(wanted)?
            }
            (Data::Object(_), Type::Object(object)) => self.convert_attributes(object)?,
            (Data::Map(_), Type::Object(object)) if fits() => self.convert_attributes(object)?,
            _ => return Err(ConvertError::mismatch(self.ty(), wanted)),
        })
    }

    fn convert_parts<'a>(
        &self,
        types: impl Iterator<Item = &'a Type>,
    ) -> Result<Vec<Value>, ConvertError> {
        let parts = self.steps().zip(types);
        parts.map(|((step, part), ty)| part.convert(ty).map_err(|e| e.within(step))).collect()
    }

    fn convert_elements(&self, wanted: &Type) -> Converted {
        if let Some(element) = wanted.element().filter(|it| it.has_dynamic())
            && self.holds_open_object()
        {
            // A common type would lack what is not written, so each element keeps its own.
            let elements = self.convert_parts(std::iter::repeat(element))?;
            let differ = elements.iter().any(|it| Some(it.ty()) != elements.first().map(Self::ty));
            if differ && may_be_alike(&elements.iter().collect::<Vec<_>>()) {
                return Ok(match self.as_fields() {
                    Some(fields) => Self::object_with_names(fields.names().clone(), elements),
                    None => Self::tuple(elements),
                });
            }
        }
        let mixed = || ConvertError::mixed_elements(wanted);
        let element = element_for(self.ty(), wanted).ok_or_else(mixed)?;
        let mut elements = self.convert_parts(std::iter::repeat(&element))?;
        // An `any` further down was resolved for each element alone, and must now agree across them.
        let reconciles = match wanted {
            Type::List(_) => true,
            Type::Map(_) => element.is_collection() || element.is_mapping(),
            _ => false,
        };
        let is_open =
            |part: &Self| element.has_dynamic() || !part.is_known() && part.ty().has_dynamic();
        if reconciles && elements.iter().any(is_open) {
            let common = unify_all(elements.iter().map(Value::ty)).ok_or_else(mixed)?;
            elements = elements.iter().map(|e| e.convert(&common)).collect::<Result<_, _>>()?;
        }
        if self.as_items().is_some()
            && !matches!((&self.data, wanted), (Data::Tuple(_), Type::List(_)))
        {
            elements = elements.into_iter().map(plain_if_null).collect();
        }
        let element = match elements.is_empty() {
            true => element.without_optional(),
            false => Self::align_types(&mut elements).ok_or_else(mixed)?,
        };
        Ok(match (wanted, self.as_fields()) {
            (_, Some(fields)) => Self::map_with_names(element, fields.names().clone(), elements),
            (Type::Set(_), _) => Self::set(element, elements),
            _ => Self::list(element, elements),
        })
    }

    /// The one type that all `elements` have, which untyped nulls and unknowns among them take on.
    pub fn align_types(elements: &mut [Value]) -> Option<Type> {
        let typed = elements.iter().map(Value::ty).find(|ty| !ty.is_dynamic());
        let common = typed.cloned().unwrap_or(Type::Dynamic);
        for element in elements {
            if element.ty().is_dynamic() {
                *element = element.convert(&common).ok()?;
            } else if *element.ty() != common {
                return None;
            }
        }
        Some(common)
    }

    fn convert_attributes(&self, wanted: &ObjectType) -> Converted {
        let attributes = wanted.iter().map(|(name, ty)| {
            match self.get(name).cloned().or_else(|| self.absent_attribute(name)) {
                Some(given) => given
                    .convert(ty)
                    .map(plain_if_null)
                    .map_err(|e| e.within(PathStep::Attribute(name.clone()))),
                None if wanted.is_optional(name) => Ok(Self::null(ty.without_optional())),
                None => Err(ConvertError::new(message!("convert-missing-attribute", name = name))),
            }
        });
        Ok(Self::object_with_names(wanted.names().clone(), attributes.collect::<Result<_, _>>()?))
    }
}

/// In most conversions, the real tools drop the marks of a null inside the value.
fn plain_if_null(part: Value) -> Value {
    if part.is_null() { part.unmarked() } else { part }
}

fn parse_number(text: &str) -> Result<Number, ConvertError> {
    text.parse().map_err(|error| match error {
        NumberError::NotANumber => ConvertError::new(message!("convert-not-number")),
        NumberError::OutOfRange => ConvertError {
            exceeded: Some(Exceeded::NumberRange),
            ..ConvertError::new(Exceeded::NumberRange.explain())
        },
    })
}

fn convert_unknown(Unknown { ty, refinement, origin, .. }: &Unknown, wanted: &Type) -> Value {
    let (min_length, max_length) = match (ty, wanted.is_collection()) {
        (Type::Tuple(_) | Type::Object(_), true) => (ty.parts().len(), Some(ty.parts().len())),
        (_, true) => (refinement.min_length, refinement.max_length),
        (_, false) => (0, None),
    };
    let min_length = if matches!(wanted, Type::Set(_)) { min_length.min(1) } else { min_length };
    let refinement =
        Refinement { not_null: refinement.not_null, ..Refinement::length(min_length, max_length) };
    Value::refined(resolve(ty, &wanted.without_optional()), origin.clone(), refinement)
}

/// `wanted`, with each `any` replaced by what `given` has in its place.
fn resolve(given: &Type, wanted: &Type) -> Type {
    match (given, wanted) {
        (_, Type::Dynamic) => given.clone(),
        (Type::Dynamic, _) => wanted.clone(),
        (_, Type::Object(object)) => wanted.with_parts(object.iter().map(|(name, ty)| {
            let part =
                if let Type::Object(given) = given { given.get(name) } else { given.element() };
            resolve(part.unwrap_or(&Type::Dynamic), ty)
        })),
        (Type::Tuple(given), Type::Tuple(parts)) => {
            Type::tuple(given.iter().zip(&**parts).map(|(given, part)| resolve(given, part)))
        }
        _ => match (unify(given.parts()), wanted.element()) {
            (Some(given), Some(element)) => wanted.with_parts([resolve(&given, element)]),
            _ => wanted.clone(),
        },
    }
}
