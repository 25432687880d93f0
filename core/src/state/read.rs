//! Tells what kind of file a supposed state is, and holds what reading the two good kinds shares.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Instance, Object, Output, ProviderConfiguration, State, annotations, format4, shown};
use crate::addr::{Key, Mode, ModuleInstance, Resource, ResourceInstance, Target};
use crate::limits::{self, Exceeded};
use crate::source::Sources;
use crate::value::{Json, Type, Value};
use crate::{Message, message, sort, syntax};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// The members of every kind of JSON file that people mistake for a state.
#[derive(Deserialize)]
struct Document<'a> {
    version: Option<u64>,
    #[serde(default)]
    serial: u64,
    lineage: Option<String>,
    #[serde(borrow)]
    outputs: Option<&'a RawValue>,
    #[serde(borrow)]
    resources: Option<Vec<format4::Resource<'a>>>,
    format_version: Option<IgnoredAny>,
    #[serde(borrow)]
    values: Option<&'a RawValue>,
    planned_values: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
    backend: Option<IgnoredAny>,
    provider_schemas: Option<IgnoredAny>,
    planground: Option<Signature>,
}

#[derive(Deserialize)]
struct Signature {
    /// Earlier releases wrote the default configuration for every resource.
    #[serde(default)]
    provider_configurations: bool,
    #[serde(default)]
    from_real_state: bool,
    #[serde(default)]
    placeholders_by_alias: bool,
    #[serde(default)]
    prevent_destroy: Vec<String>,
}

impl State {
    /// Reads a `terraform.tfstate` of format 4, or the output of `terraform show -json`.
    /// As for the real tools, an empty file is an empty state.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, Message> {
        parse(file.as_ref())
    }
}

/// Whether Planground wrote this file last. The real tools drop the member that says so.
pub fn is_ours(file: impl AsRef<[u8]>) -> bool {
    #[derive(Deserialize)]
    struct Signed {
        planground: Option<IgnoredAny>,
    }
    let is_signed = |text: &str| {
        serde_json::from_str::<Signed>(text).is_ok_and(|file| file.planground.is_some())
    };
    decode(file.as_ref()).is_ok_and(|text| is_signed(&text))
}

/// A file's text: UTF-8, or what a byte order mark says. PowerShell's `>` saves UTF-16.
pub fn decode(file: &[u8]) -> Result<Cow<'_, str>, Message> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    if is_malformed { Err(message!("state-not-utf8")) } else { Ok(text) }
}

fn parse(file: &[u8]) -> Result<State, Message> {
    if file.starts_with(ZIP_SIGNATURE) {
        return Err(message!("state-is-binary-plan"));
    }
    if file.len() > limits::STATE_BYTES {
        return Err(message!("state-too-large", limit = limits::STATE_BYTES));
    }
    let text = decode(file)?;
    if text.trim().is_empty() {
        return Ok(State::default());
    }
    if !text.trim_start().starts_with('{') {
        return Err(message!("state-unrecognised"));
    }
    let document: Document = serde_json::from_str(&text)
        .map_err(|error| message!("state-damaged", line = error.line(), column = error.column()))?;
    let mut reader = Reader::default();
    reader.state.is_real = document.planground.as_ref().is_none_or(|it| it.from_real_state);
    reader.state.placeholders_ignore_alias =
        document.planground.as_ref().is_some_and(|it| !it.placeholders_by_alias);
    reader
        .state
        .guarded
        .extend(document.planground.iter().flat_map(|it| it.prevent_destroy.clone()));
    reader.has_configurations =
        document.planground.as_ref().is_none_or(|it| it.provider_configurations);
    match document {
        Document { encrypted_data: Some(_), .. } => return Err(message!("state-is-encrypted")),
        Document { planned_values: Some(_), .. } => return Err(message!("state-is-json-plan")),
        Document { backend: Some(_), .. } => return Err(message!("state-is-backend-record")),
        Document { version: Some(4), serial, lineage, outputs, resources, .. } => {
            (reader.state.serial, reader.state.lineage) = (serial, lineage);
            reader.outputs(outputs.map(Json::from_raw).transpose()?.as_ref())?;
            format4::read(&mut reader, resources.unwrap_or_default())?;
        }
        Document { version: Some(version), .. } => {
            let old = message!("state-format-old", version = version.to_string());
            let new = message!("state-format-new", version = version.to_string());
            return Err(if version < 4 { old } else { new });
        }
        Document { format_version: Some(_), provider_schemas: None, values, .. } => {
            if let Some(values) = values {
                shown::read(&mut reader, &Json::from_raw(values)?)?;
            }
        }
        Document { .. } => return Err(message!("state-unrecognised")),
    }
    reader.finish()
}

#[derive(Default)]
pub(super) struct Reader {
    state: State,
    /// One for each object. Building the state's tree from them at once is far quicker.
    objects: Vec<(ResourceInstance, Instance)>,
    modules: HashMap<String, ModuleInstance>,
    /// Holds the modules' addresses, for the parser.
    addresses: Sources,
    providers: HashMap<String, Provider>,
    has_configurations: bool,
}

/// A source, and the configuration if it is known.
type Provider = (Rc<str>, Option<Rc<ProviderConfiguration>>);

impl Reader {
    /// Both kinds of file list outputs alike.
    pub fn outputs(&mut self, outputs: Option<&Json>) -> Result<(), Message> {
        for (name, output) in outputs.and_then(Json::as_object).unwrap_or_default() {
            let json = output.get("value").unwrap_or(&Json::Null);
            let value = match output.get("type").and_then(Type::from_json) {
                Some(ty) => {
                    Value::from_json(json, &ty).map_err(|_| invalid(format!("output.{name}")))?
                }
                None => Value::from_json_implied(json),
            };
            let value = annotations::restore_output(value, output.get(annotations::MEMBER), name);
            let sensitive = output.get("sensitive") == Some(&Json::Bool(true));
            self.state.outputs.insert(name.as_str().into(), Output { value, sensitive });
        }
        Ok(())
    }

    /// The address of a resource's instances, before their keys. The root module is `""`.
    pub fn address(
        &mut self,
        module: &str,
        [mode, type_name, name]: [&str; 3],
    ) -> Result<ResourceInstance, Message> {
        let mode = match mode {
            "managed" => Mode::Managed,
            "data" => Mode::Data,
            _ => return Err(invalid(format!("{type_name}.{name}"))),
        };
        let resource = Resource { mode, type_name: type_name.into(), name: name.into() };
        Ok(ResourceInstance { module: self.module(module)?, resource, key: Key::None })
    }

    fn module(&mut self, address: &str) -> Result<ModuleInstance, Message> {
        if address.is_empty() {
            return Ok(ModuleInstance::default());
        }
        if let Some(module) = self.modules.get(address) {
            return Ok(module.clone());
        }
        let traversal = syntax::parse_traversal(&self.addresses.add("", address)).ok();
        let parts = traversal.and_then(|traversal| traversal.parts().ok());
        match parts.map(|parts| Target::from_parts(&parts)) {
            Some(Ok(Target::Module(module))) if module.steps().len() <= limits::MODULE_DEPTH => {
                self.modules.insert(address.to_owned(), module.clone());
                Ok(module)
            }
            _ => Err(invalid(address)),
        }
    }

    /// From `module.a.provider["host/namespace/name"].alias`, or Terraform 0.12's `provider.name`.
    pub fn provider(&mut self, address: &str) -> Provider {
        if let Some(known) = self.providers.get(address) {
            return known.clone();
        }
        let after = |marker: &str| Some(address.split_once(marker)?.1);
        let source = after("provider[\"").and_then(|rest| rest.split('"').next());
        let source = source.or_else(|| after("provider.")?.split('.').next()).unwrap_or(address);
        let configuration =
            ProviderConfiguration::parse(address).filter(|_| self.has_configurations);
        let provider = (source.into(), configuration.map(Rc::new));
        self.providers.entry(address.to_owned()).or_insert(provider).clone()
    }

    pub fn expect(&mut self, objects: usize) {
        self.objects.reserve(objects.min(limits::INSTANCES));
    }

    pub fn add(
        &mut self,
        address: ResourceInstance,
        (provider, configuration): Provider,
        deposed_key: Option<&str>,
        object: Object,
    ) -> Result<(), Message> {
        if self.objects.len() >= limits::INSTANCES {
            return Err(Exceeded::Instances.explain());
        }
        let (current, deposed) = match deposed_key {
            Some(key) => (None, vec![(key.into(), object)]),
            None => (Some(object), Vec::new()),
        };
        self.objects.push((address, Instance { provider, configuration, current, deposed }));
        Ok(())
    }

    fn finish(self) -> Result<State, Message> {
        let (mut objects, mut repeated) = (self.objects, None);
        sort::by(&mut objects, |(one, _), (other, _)| one.cmp(other));
        objects.dedup_by(|(address, later), (kept, instance)| {
            if address != kept {
                return false;
            }
            if instance.current.is_some() && later.current.is_some() {
                repeated.get_or_insert_with(|| address.to_string());
            }
            instance.current = instance.current.take().or(later.current.take());
            instance.deposed.append(&mut later.deposed);
            true
        });
        match repeated {
            Some(address) => Err(message!("state-instance-repeated", address = address)),
            None => Ok(State { instances: objects.into_iter().collect(), ..self.state }),
        }
    }
}

pub(super) fn keyed(
    address: &ResourceInstance,
    key: Option<&Json>,
) -> Result<ResourceInstance, Message> {
    let key = match key {
        None | Some(Json::Null) => Some(Key::None),
        Some(Json::String(name)) => Some(Key::Name(name.as_str().into())),
        Some(Json::Number(index)) => index.to_usize().map(Key::Index),
        Some(_) => None,
    };
    Ok(ResourceInstance {
        key: key.ok_or_else(|| invalid(address.to_string()))?,
        ..address.clone()
    })
}

pub(super) fn invalid(entry: impl Into<String>) -> Message {
    message!("state-entry-invalid", address = entry.into())
}
