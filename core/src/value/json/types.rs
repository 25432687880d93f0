//! Types as state files and provider schemas write them: `["list","string"]`.

use super::Json;
use crate::value::Type;

impl Type {
    pub fn to_json(&self) -> Json {
        let keyword = Json::from(self.tool_keyword());
        let mut form = vec![keyword];
        match self {
            Self::Dynamic | Self::Bool | Self::Number | Self::String => return form.remove(0),
            Self::List(element) | Self::Set(element) | Self::Map(element) => {
                form.push(element.to_json());
            }
            Self::Tuple(parts) => form.push(Json::Array(parts.iter().map(Self::to_json).collect())),
            Self::Object(object) => {
                form.push(Json::object(object.iter().map(|(name, ty)| (&**name, ty.to_json()))));
                if !object.optional().is_empty() {
                    form.push(Json::Array(
                        object.optional().iter().map(|n| (**n).into()).collect(),
                    ));
                }
            }
        }
        Json::Array(form)
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let (keyword, details) = match json {
            Json::Array(form) => form.split_first()?,
            keyword => (keyword, &[][..]),
        };
        Some(match (keyword.as_str()?, details) {
            ("dynamic", []) => Self::Dynamic,
            ("bool", []) => Self::Bool,
            ("number", []) => Self::Number,
            ("string", []) => Self::String,
            ("list", [element]) => Self::list(Self::from_json(element)?),
            ("set", [element]) => Self::set(Self::from_json(element)?),
            ("map", [element]) => Self::map(Self::from_json(element)?),
            ("tuple", [Json::Array(parts)]) => {
                Self::Tuple(parts.iter().map(Self::from_json).collect::<Option<_>>()?)
            }
            ("object", [Json::Object(attributes), optional @ ..]) => {
                let attributes =
                    attributes.iter().map(|(k, ty)| Some((&**k, Self::from_json(ty)?)));
                let optional = optional.iter().filter_map(Json::as_array).flatten();
                Self::object_with_optional(
                    attributes.collect::<Option<Vec<_>>>()?,
                    optional.filter_map(Json::as_str).map(Into::into),
                )
            }
            _ => return None,
        })
    }
}
