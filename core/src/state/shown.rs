//! Reads the output of `terraform show -json`.

use super::format4::strings;
use super::read::{Reader, invalid, keyed};
use super::{Attributes, Object};
use crate::Message;
use crate::addr::{Path, PathStep};
use crate::value::{Json, Value};

pub fn read(reader: &mut Reader, values: &Json) -> Result<(), Message> {
    reader.outputs(values.get("outputs"))?;
    let mut modules: Vec<&Json> = values.get("root_module").into_iter().collect();
    while let Some(module) = modules.pop() {
        let listed = |name| module.get(name).and_then(Json::as_array).unwrap_or_default();
        for resource in listed("resources") {
            read_object(reader, text(module, "address"), resource)?;
        }
        modules.extend(listed("child_modules"));
    }
    Ok(())
}

fn text<'a>(object: &'a Json, name: &str) -> &'a str {
    object.get(name).and_then(Json::as_str).unwrap_or_default()
}

fn read_object(reader: &mut Reader, module: &str, resource: &Json) -> Result<(), Message> {
    let block =
        reader.address(module, ["mode", "type", "name"].map(|name| text(resource, name)))?;
    let address = keyed(&block, resource.get("index"))?;
    let values = resource.get("values").filter(|values| values.as_object().is_some());
    let json = Value::from_json_implied(values.ok_or_else(|| invalid(address.to_string()))?);
    let mut sensitive = Vec::new();
    if let Some(flags) = resource.get("sensitive_values") {
        collect_flagged(flags, &Path::default(), &mut sensitive);
    }
    let object = Object {
        attributes: Attributes::Stored { json, sensitive, typed: None },
        schema_version: match resource.get("schema_version") {
            Some(Json::Number(version)) => version.to_usize().unwrap_or(0),
            _ => 0,
        },
        tainted: resource.get("tainted") == Some(&Json::Bool(true)),
        create_before_destroy: false,
        dependencies: strings(resource.get("depends_on")),
    };
    let deposed_key = resource.get("deposed_key").and_then(Json::as_str);
    reader.add(address, (text(resource, "provider_name").into(), None), deposed_key, object)
}

/// `flags` mirrors the value, with `true` at each sensitive place.
fn collect_flagged(flags: &Json, path: &Path, found: &mut Vec<Path>) {
    match flags {
        Json::Bool(true) => found.push(path.clone()),
        Json::Array(elements) => {
            for (index, flags) in elements.iter().enumerate() {
                collect_flagged(flags, &path.child(PathStep::Index(index)), found);
            }
        }
        Json::Object(members) => {
            for (name, flags) in members {
                collect_flagged(
                    flags,
                    &path.child(PathStep::Attribute(name.as_str().into())),
                    found,
                );
            }
        }
        _ => {}
    }
}
