//! Reads the resources of a `terraform.tfstate`.

use std::borrow::Cow;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::attributes::AttributeReader;
use super::read::{Reader, invalid, keyed};
use super::{Attributes, Object, annotations};
use crate::addr::{Path, PathStep, ResourceInstance};
use crate::value::Json;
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

/// What one object nearly always has in common with earlier ones, and can share.
#[derive(Default)]
struct Shared<'a> {
    attributes: AttributeReader<'a>,
    dependencies: (Option<&'a str>, Rc<[Rc<str>]>),
}

pub fn read(reader: &mut Reader, resources: Vec<Resource>) -> Result<(), Message> {
    reader.expect(resources.iter().map(|resource| resource.instances.len()).sum());
    let mut shared = Shared::default();
    resources.into_iter().try_for_each(|resource| read_resource(reader, resource, &mut shared))
}

fn read_resource<'a>(
    reader: &mut Reader,
    resource: Resource<'a>,
    shared: &mut Shared<'a>,
) -> Result<(), Message> {
    let Resource { module, mode, type_name, name, provider, instances } = resource;
    let block = reader.address(&module, [mode, &type_name, &name])?;
    let usual = reader.provider(provider.as_deref().unwrap_or_default());
    for instance in &instances {
        let address = keyed(&block, parsed(instance.index_key)?.as_ref())?;
        let object = Object {
            attributes: attributes(instance, &address, &mut shared.attributes)?,
            schema_version: instance.schema_version,
            tainted: instance.status == Some("tainted"),
            create_before_destroy: instance.create_before_destroy,
            dependencies: shared.dependencies(instance.dependencies)?,
        };
        let own = instance.provider.as_deref().map(|own| reader.provider(own));
        let provider = own.unwrap_or_else(|| usual.clone());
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

fn attributes<'a>(
    instance: &Instance<'a>,
    address: &ResourceInstance,
    reader: &mut AttributeReader<'a>,
) -> Result<Attributes, Message> {
    let flat = || message!("state-attributes-flat", address = address.to_string());
    let is_builtin =
        ["terraform_data", "terraform_remote_state"].contains(&&*address.resource.type_name);
    let (value, typed) = reader.read(instance.attributes.ok_or_else(flat)?, is_builtin)?;
    value.as_fields().ok_or_else(|| invalid(address.to_string()))?;
    let sensitive = parsed(instance.sensitive_attributes)?;
    let sensitive = sensitive.as_ref().and_then(Json::as_array).unwrap_or_default();
    Ok(Attributes::Stored {
        json: annotations::restore(value, parsed(instance.planground)?.as_ref(), address),
        sensitive: sensitive.iter().map(sensitive_path).collect(),
        typed: Some(typed),
    })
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
