//! Reads the resources of a `terraform.tfstate`.

use std::borrow::Cow;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::read::{Reader, invalid, keyed};
use super::{Attributes, Object, annotations};
use crate::addr::{Path, PathStep, ResourceInstance};
use crate::value::{Json, Names, Type, Value};
use crate::{Message, message};

#[derive(Deserialize)]
pub struct Resource<'a> {
    #[serde(default, borrow)]
    module: Cow<'a, str>,
    mode: &'a str,
    #[serde(rename = "type", borrow)]
    type_name: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    /// OpenTofu moves it into the instances when they use several configurations.
    provider: Option<String>,
    #[serde(default, borrow)]
    instances: Vec<Instance<'a>>,
}

#[derive(Deserialize)]
struct Instance<'a> {
    #[serde(borrow)]
    index_key: Option<&'a RawValue>,
    status: Option<&'a str>,
    deposed: Option<&'a str>,
    provider: Option<String>,
    #[serde(default)]
    schema_version: usize,
    attributes: Option<&'a RawValue>,
    sensitive_attributes: Option<&'a RawValue>,
    dependencies: Option<&'a RawValue>,
    #[serde(default)]
    create_before_destroy: bool,
    planground: Option<&'a RawValue>,
}

/// What the instances of one resource nearly always have in common, and can share.
#[derive(Default)]
struct Shared<'a> {
    names: Names,
    dependencies: (Option<&'a str>, Rc<[Rc<str>]>),
}

pub fn read(reader: &mut Reader, resource: Resource) -> Result<(), Message> {
    let Resource { module, mode, type_name, name, provider, instances } = resource;
    let block = reader.address(&module, [mode, &type_name, &name])?;
    let mut shared = Shared::default();
    for instance in &instances {
        let address = keyed(&block, parsed(instance.index_key)?.as_ref())?;
        let object = Object {
            attributes: attributes(instance, &address, &mut shared.names)?,
            schema_version: instance.schema_version,
            tainted: instance.status == Some("tainted"),
            create_before_destroy: instance.create_before_destroy,
            dependencies: shared.dependencies(instance.dependencies)?,
        };
        let provider = instance.provider.as_ref().or(provider.as_ref());
        let provider = reader.provider(provider.map_or("", String::as_str));
        reader.add(address, provider, instance.deposed.filter(|key| !key.is_empty()), object)?;
    }
    Ok(())
}

fn parsed(raw: Option<&RawValue>) -> Result<Option<Json>, Message> {
    raw.map(Json::from_raw).transpose()
}

impl<'a> Shared<'a> {
    fn dependencies(&mut self, raw: Option<&'a RawValue>) -> Result<Rc<[Rc<str>]>, Message> {
        let text = raw.map(RawValue::get);
        if text != self.dependencies.0 {
            self.dependencies = (text, strings(parsed(raw)?.as_ref()));
        }
        Ok(self.dependencies.1.clone())
    }
}

pub fn strings(list: Option<&Json>) -> Rc<[Rc<str>]> {
    let elements = list.and_then(Json::as_array).unwrap_or_default();
    elements.iter().filter_map(Json::as_str).map(Rc::from).collect()
}

fn attributes(
    instance: &Instance,
    address: &ResourceInstance,
    names: &mut Names,
) -> Result<Attributes, Message> {
    let flat = || message!("state-attributes-flat", address = address.to_string());
    let json = parsed(instance.attributes)?.ok_or_else(flat)?;
    let members = json.as_object().ok_or_else(|| invalid(address.to_string()))?;
    if !members.iter().map(|(name, _)| name.as_str()).eq(names.iter().map(|name| &**name)) {
        *names = members.iter().map(|(name, _)| name.as_str().into()).collect();
    }
    let is_builtin =
        ["terraform_data", "terraform_remote_state"].contains(&&*address.resource.type_name);
    let mut unwrapper = Unwrapper { is_builtin, ..Unwrapper::default() };
    let values = names.iter().zip(members);
    let values =
        values.map(|(name, (_, json))| unwrapper.at(PathStep::Attribute(name.clone()), json));
    let value = if names.is_sorted_by(|before, after| before < after) {
        Value::object_with_names(names.clone(), values.collect())
    } else {
        Value::object(names.iter().cloned().zip(values))
    };
    let sensitive = parsed(instance.sensitive_attributes)?;
    let sensitive = sensitive.as_ref().and_then(Json::as_array).unwrap_or_default();
    Ok(Attributes::Stored {
        json: annotations::restore(value, parsed(instance.planground)?.as_ref(), address),
        sensitive: sensitive.iter().map(sensitive_path).collect(),
        typed: Some(unwrapper.typed),
    })
}

/// Finds the values that were written with their types.
#[derive(Default)]
struct Unwrapper {
    /// Every object among its attributes is known to be of type `any`.
    is_builtin: bool,
    path: Path,
    typed: Vec<Path>,
}

impl Unwrapper {
    fn at(&mut self, step: PathStep, json: &Json) -> Value {
        self.path.0.push(step);
        let value = match (with_type(json, self.is_builtin), json) {
            (Some(value), _) => {
                self.typed.push(self.path.clone());
                value
            }
            (None, Json::Array(elements)) => {
                let elements = elements.iter().enumerate();
                Value::tuple(elements.map(|(index, json)| self.at(PathStep::Index(index), json)))
            }
            (None, Json::Object(members)) => Value::object(members.iter().map(|(name, json)| {
                let name: Rc<str> = name.as_str().into();
                (name.clone(), self.at(PathStep::Attribute(name), json))
            })),
            (None, _) => Value::from_json_implied(json),
        };
        self.path.0.pop();
        value
    }
}

/// An ordinary object's members are written in sorted order, so only a wrapper has `value` first.
/// Tools such as `jq -S` sort those too, which can be undone where a wrapper `is_expected`.
fn with_type(json: &Json, is_expected: bool) -> Option<Value> {
    let [(first, _), _] = json.as_object()? else { return None };
    let ty = json.get("type").filter(|_| is_expected || first == "value")?;
    Value::from_json(json.get("value")?, &Type::from_json(ty)?).ok()
}

/// A step that cannot be followed, such as a set's member, makes all that holds it sensitive.
fn sensitive_path(steps: &Json) -> Path {
    let step = |step: &Json| match step.get("value")? {
        Json::String(name) => Some(PathStep::Attribute(name.as_str().into())),
        key => match key.get("value")? {
            Json::String(key) => Some(PathStep::Key(key.as_str().into())),
            Json::Number(index) => index.to_usize().map(PathStep::Index),
            _ => None,
        },
    };
    Path(steps.as_array().unwrap_or_default().iter().map_while(step).collect())
}
