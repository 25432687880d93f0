//! Values to and from JSON. Marks are ignored, and an unknown is written as null.

use super::Json;
use crate::addr::PathStep;
use crate::message;
use crate::value::collection::sort_by_name;
use crate::value::{ConvertError, Data, Type, Value};

impl Value {
    /// JSON has no infinity, so one is written as the string that converts back to it.
    pub fn to_json(&self) -> Json {
        self.json_with(|_, part| part.to_json())
    }

    /// As a state file has it: where `ty` says `any`, the value comes with its type.
    pub fn to_json_as(&self, ty: &Type) -> Json {
        if ty.is_dynamic() && !self.ty().is_dynamic() {
            let value = self.to_json_as(self.ty());
            return Json::object([("value", value), ("type", self.ty().to_json())]);
        }
        self.json_with(|step, part| part.to_json_as(part_type(ty, &step).unwrap_or(part.ty())))
    }

    fn json_with(&self, write: impl Fn(PathStep, &Value) -> Json) -> Json {
        let parts = self.steps().map(|(step, part)| write(step, part));
        match self.data() {
            Data::Null(_) | Data::Unknown(_) => Json::Null,
            Data::Bool(truth) => Json::Bool(*truth),
            Data::Number(number) if number.is_infinite() => Json::String(number.to_string()),
            Data::Number(number) => Json::Number(number.clone()),
            Data::String(text) => Json::from(&**text),
            Data::Tuple(_) | Data::List(_) | Data::Set(_) => Json::Array(parts.collect()),
            Data::Object(fields) | Data::Map(fields) => {
                Json::object(fields.names().iter().map(|name| &**name).zip(parts))
            }
        }
    }

    /// As `jsondecode` reads: arrays become tuples, and objects stay objects.
    pub fn from_json_implied(json: &Json) -> Self {
        match json {
            Json::Null => Self::NULL,
            Json::Bool(truth) => Self::bool(*truth),
            Json::Number(number) => Self::number(number.clone()),
            Json::String(text) => Self::string(&**text),
            Json::Array(elements) => Self::tuple(elements.iter().map(Self::from_json_implied)),
            Json::Object(members) => {
                Self::object(members.iter().map(|(k, json)| (&**k, Self::from_json_implied(json))))
            }
        }
    }

    /// The reverse of [`Self::to_json_as`]. Absent attributes are null, and extra ones are dropped.
    pub fn from_json(json: &Json, ty: &Type) -> Result<Self, ConvertError> {
        let part = |step: PathStep, json: &Json| {
            let ty = part_type(ty, &step).unwrap_or(&Type::Dynamic);
            Self::from_json(json, ty).map_err(|error| error.within(step))
        };
        let literal = match (json, ty) {
            (Json::Null, _) => Self::NULL,
            (_, Type::Dynamic) => {
                let typed = json.get("value").zip(json.get("type").and_then(Type::from_json));
                let untyped = || ConvertError::new(message!("json-without-type"));
                let (json, ty) = typed.ok_or_else(untyped)?;
                return Self::from_json(json, &ty);
            }
            (Json::Array(elements), _) if ty.is_sequence() => {
                let elements = elements.iter().enumerate();
                let parts = elements.map(|(index, json)| part(PathStep::Index(index), json));
                Self::tuple(parts.collect::<Result<Vec<_>, _>>()?)
            }
            (Json::Object(members), Type::Map(_)) => {
                let (names, members) = sort_by_name(members.iter().map(|(k, json)| (&**k, json)));
                let parts = names.iter().zip(members);
                let parts = parts.map(|(name, json)| part(PathStep::Key(name.clone()), json));
                Self::object_with_names(names.clone(), parts.collect::<Result<_, _>>()?)
            }
            (Json::Object(members), Type::Object(object)) => {
                let mut found = vec![&Json::Null; object.names().len()];
                for (name, json) in members {
                    if let Some(position) = object.position(name) {
                        found[position] = json;
                    }
                }
                let parts = object.names().iter().zip(found);
                let parts = parts.map(|(name, json)| part(PathStep::Attribute(name.clone()), json));
                let values = parts.collect::<Result<_, _>>()?;
                return Ok(Self::object_with_names(object.names().clone(), values));
            }
            _ => Self::from_json_implied(json),
        };
        literal.convert(ty)
    }
}

fn part_type<'a>(ty: &'a Type, step: &PathStep) -> Option<&'a Type> {
    match (ty, step) {
        (Type::Object(object), PathStep::Attribute(name) | PathStep::Key(name)) => object.get(name),
        (Type::Tuple(parts), PathStep::Index(index)) => parts.get(*index),
        _ => ty.element(),
    }
}
