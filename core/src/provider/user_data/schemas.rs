//! The output of `terraform providers schema -json`, and the probe's, which adds what it measured.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::addr::Mode;
use crate::diag::Diagnostic;
use crate::message;
use crate::provider::catalog::canonical;
use crate::provider::shards::Measured;
use crate::provider::{Release, Shards};
use crate::schema::Reader;
use crate::source::Files;
use crate::value::Json;

/// Each type stays text until a configuration uses it.
type Types = BTreeMap<String, Box<RawValue>>;

#[derive(Default, Deserialize)]
struct Document {
    #[serde(default)]
    provider_schemas: BTreeMap<String, Provider>,
    /// A link kept only the types in use, so the providers may have others.
    #[serde(default)]
    planground_trimmed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Provider {
    resource_schemas: Types,
    data_source_schemas: Types,
    ephemeral_resource_schemas: Types,
}

/// A type as a project's own file describes it.
pub(in crate::provider) struct Supplied {
    pub measured: Measured,
    /// `None` if the file has only the schema.
    pub release: Option<&'static Release>,
}

pub struct SchemaFile {
    bytes: Rc<[u8]>,
    document: Document,
}

impl SchemaFile {
    /// A JSON file of another kind, such as a JSON Schema, describes no provider.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn load(name: &str, files: &dyn Files, shards: &Shards) -> Result<Rc<Self>, Diagnostic> {
        let ignored = |detail| Diagnostic::warning("Provider schema ignored", detail);
        let bytes = files.read(name).map_err(|error| ignored(error.explain(name)))?;
        let mut kept = shards.schema_files.borrow_mut();
        if let Some(file) = kept.get(name).filter(|file| file.bytes == bytes) {
            return Ok(file.clone());
        }
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let document = match serde_json::from_slice(json) {
            Ok(document) => document,
            Err(error) if error.is_data() => Document::default(),
            Err(error) => {
                return Err(ignored(message!(
                    "schema-file-invalid",
                    path = name,
                    line = error.line()
                )));
            }
        };
        let file = Rc::new(Self { bytes, document });
        kept.insert(name.to_owned(), file.clone());
        Ok(file)
    }

    pub(super) fn schema(&self, source: &str, mode: Mode, type_name: &str) -> Option<Supplied> {
        let json = Json::from_raw(self.types(source, mode)?.get(type_name)?).ok()?;
        let measured = Measured::read(&json, Reader::new(&|_| None))?;
        Some(Supplied { measured, release: release(source, &json) })
    }

    /// The release of this provider that the user measured.
    pub fn release(&self, source: &str) -> Option<&'static Release> {
        let mut types =
            [Mode::Managed, Mode::Data].into_iter().filter_map(|it| self.types(source, it));
        release(source, &Json::from_raw(types.find_map(|it| it.values().next())?).ok()?)
    }

    /// None if the file may lack some.
    pub fn type_names(&self, source: &str, mode: Mode) -> impl Iterator<Item = &String> {
        let all = self.types(source, mode).filter(|_| !self.document.planground_trimmed);
        all.into_iter().flat_map(Types::keys)
    }

    fn types(&self, source: &str, mode: Mode) -> Option<&Types> {
        let mut providers = self.document.provider_schemas.iter();
        let (_, provider) = providers.find(|(other, _)| canonical(other) == canonical(source))?;
        Some(match mode {
            Mode::Managed => &provider.resource_schemas,
            Mode::Data => &provider.data_source_schemas,
            Mode::Ephemeral => &provider.ephemeral_resource_schemas,
        })
    }
}

fn release(source: &str, json: &Json) -> Option<&'static Release> {
    Some(Release::of_user(&canonical(source), json.get("measured_version")?.as_str()?))
}
