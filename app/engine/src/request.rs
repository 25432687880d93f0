//! What a caller asks for. `js/request.ts` describes each member.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_api::{
    Assignment, Catalog, Diagnostics, Dialect, Failure, Files, Message, Needs, Options,
    ProviderData, Snapshot, State, Workspace, message, nearest,
};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};
use serde_wasm_bindgen::Deserializer;
use wasm_bindgen::JsValue;

use crate::variables;

const MEMBERS: [&str; 13] = [
    "files",
    "before",
    "state",
    "variables",
    "varFiles",
    "dialect",
    "workspace",
    "targets",
    "excludes",
    "replace",
    "destroy",
    "language",
    "address",
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    files: Texts,
    before: Option<Texts>,
    state: Option<StateFile>,
    variables: Option<Map<String, Value>>,
    var_files: Option<Vec<String>>,
    pub dialect: Option<Dialect>,
    workspace: Option<String>,
    targets: Option<Vec<String>>,
    excludes: Option<Vec<String>>,
    replace: Option<Vec<String>>,
    destroy: Option<bool>,
    pub language: Option<Language>,
    pub address: Option<String>,
    /// A misspelt `before` must not give a plan that destroys nothing.
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

pub type Texts = BTreeMap<String, Content>;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a Uint8Array")]
pub enum Content {
    Bytes(serde_bytes::ByteBuf),
}

impl AsRef<[u8]> for Content {
    fn as_ref(&self) -> &[u8] {
        let Self::Bytes(bytes) = self;
        bytes
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a state file, or the object that it holds")]
enum StateFile {
    Unparsed(Content),
    Parsed(Map<String, Value>),
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ru,
}

impl Language {
    pub fn catalog(self) -> Catalog {
        match self {
            Self::En => Catalog::english(),
            Self::Ru => Catalog::russian(),
        }
    }
}

pub fn invalid(reason: Message) -> Failure {
    Failure::new("Invalid request", reason)
}

/// `unknown` gives the request's members that are not among `members`.
pub fn read<T: DeserializeOwned>(
    value: JsValue,
    members: &[&str],
    unknown: fn(&T) -> &BTreeMap<String, IgnoredAny>,
) -> Result<T, Failure> {
    check_objects(&value)?;
    let request = serde_path_to_error::deserialize(Deserializer::from(value)).map_err(|error| {
        let place = format!("request.{}", error.path());
        let reason = error.inner().to_string();
        let (place, reason) = (place.trim_end_matches('.'), reason.trim_start_matches("Error: "));
        invalid(message!("request-invalid", place = place, reason = reason))
    })?;
    let Some(name) = unknown(&request).keys().next() else { return Ok(request) };
    Err(invalid(match nearest(name, members.iter().copied()) {
        Some(near) => message!("request-misspelled", name = name, near = near),
        None => message!("request-unknown", name = name, known = members.join(", ")),
    }))
}

/// In seconds since 1970.
pub fn now() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}

impl Request {
    pub fn read(value: JsValue) -> Result<Self, Failure> {
        read(value, &MEMBERS, |request: &Self| &request.unknown)
    }

    /// Applies `before` on top of `state`, and plans `files` against the result.
    pub fn plan(&self, provider_data: ProviderData) -> Result<Snapshot, Diagnostics> {
        let first = self.before.as_ref().unwrap_or(&self.files);
        let mut workspace =
            Workspace::new(self.with_variables(first), self.options(), provider_data);
        if let Some(file) = &self.state {
            let state = match file {
                StateFile::Unparsed(content) => State::parse(content.as_ref()),
                StateFile::Parsed(object) => {
                    State::parse(Value::from(object.clone()).to_string().as_bytes())
                }
            };
            workspace
                .start_from(state.map_err(|reason| Failure::new("Failed to load state", reason))?);
        }
        if self.before.is_some() {
            let snapshot = planned(&workspace)?;
            let applied = snapshot.apply();
            // Against what was only half applied, the plan would miss what it destroys.
            let reason = match applied.diagnostics.first_error() {
                Some(error) => Some(error.detail),
                None => snapshot
                    .caveats()
                    .iter()
                    .find(|it| it.kind.leaves_out_instances())
                    .map(|it| it.text()),
            };
            if let Some(reason) = reason {
                let mut diagnostics = applied.diagnostics;
                diagnostics.push(Failure::new(
                    "Apply failed",
                    message!("request-before-failed", reason = reason),
                ));
                return Err(diagnostics);
            }
            workspace = applied.workspace();
            workspace.files = self.with_variables(&self.files);
        }
        let list = |given: &Option<Vec<String>>| given.clone().unwrap_or_default();
        workspace.options = Options {
            targets: list(&self.targets),
            excludes: list(&self.excludes),
            replace: list(&self.replace),
            destroy: self.destroy.unwrap_or_default(),
            ..workspace.options
        };
        Ok(planned(&workspace)?)
    }

    /// Those that `before` is applied with too.
    fn options(&self) -> Options {
        let given = self.variables.as_ref().map(|_| variables::FILE.to_owned());
        let var_files = self.var_files.iter().flatten().cloned().chain(given);
        Options {
            dialect: self.dialect.unwrap_or_default(),
            variables: var_files.map(Assignment::File).collect(),
            workspace: self.workspace.clone(),
            now: now(),
            ..Options::default()
        }
    }

    fn with_variables(&self, texts: &Texts) -> Rc<dyn Files> {
        variables::beside(planground_api::files(texts), self.variables.clone().unwrap_or_default())
    }
}

/// Where it wants an object, the deserializer passes on the JavaScript engine's own obscure error.
fn check_objects(request: &JsValue) -> Result<(), Failure> {
    let refuse = |place: &str| Err(invalid(message!("request-not-object", place = place)));
    if !request.is_object() {
        return refuse("request");
    }
    for name in ["files", "before", "variables"] {
        let member = js_sys::Reflect::get(request, &name.into()).unwrap_or_default();
        let is_left_out = name != "files" && member.is_null_or_undefined();
        if !is_left_out && (!member.is_object() || member.is_array()) {
            return refuse(&format!("request.{name}"));
        }
    }
    Ok(())
}

fn planned(workspace: &Workspace) -> Result<Snapshot, Failure> {
    workspace.plan().map_err(lacks_provider_data)
}

pub fn lacks_provider_data(Needs(paths): Needs) -> Failure {
    let detail = message!("provider-data-damaged", path = paths.join(", "));
    Failure::new("Missing provider data", detail)
}
