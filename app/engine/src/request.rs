//! What a caller asks for. `js/request.ts` describes each member.

use std::borrow::Cow;
use std::collections::BTreeMap;

use planground_api::{
    Assignment, Catalog, Diagnostics, Dialect, Failure, Message, Needs, Options, ProviderData,
    RealPlan, Snapshot, State, Workspace, files, message, nearest,
};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};
use serde_wasm_bindgen::Deserializer;
use wasm_bindgen::JsValue;

const MEMBERS: [&str; 14] = [
    "files",
    "plan",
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
    /// Only a real plan can do without.
    files: Option<Texts>,
    plan: Option<JsonFile>,
    before: Option<Texts>,
    state: Option<JsonFile>,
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
#[serde(untagged, expecting = "expected a file in JSON, or the object that it holds")]
enum JsonFile {
    Unparsed(Content),
    Parsed(Map<String, Value>),
}

impl JsonFile {
    fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Unparsed(content) => content.as_ref().into(),
            Self::Parsed(object) => json_text(object).into_bytes().into(),
        }
    }
}

/// Indented, so that a diagnostic's line says something.
pub fn json_text(object: &Map<String, Value>) -> String {
    serde_json::to_string_pretty(object).unwrap_or_default()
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
        let first = self.before.as_ref().or(self.files.as_ref()).into_iter().flatten();
        let mut workspace = Workspace::new(files(first), self.options(), provider_data);
        if let Some(variables) = &self.variables {
            workspace.give_values(&json_text(variables));
        }
        if let Some(file) = &self.plan {
            return Ok(self.real_plan(file, workspace)?);
        }
        if let Some(file) = &self.state {
            let refused = |reason| Failure::new("Failed to load state", reason);
            workspace.start_from(State::parse(&file.bytes()).map_err(refused)?);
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
            workspace.files = files(self.files.iter().flatten());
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

    pub fn has_real_plan(&self) -> bool {
        self.plan.is_some()
    }

    fn real_plan(&self, file: &JsonFile, mut workspace: Workspace) -> Result<Snapshot, Failure> {
        let decided = [
            ("before", self.before.is_some()),
            ("state", self.state.is_some()),
            ("variables", self.variables.is_some()),
            ("targets", self.targets.is_some()),
            ("excludes", self.excludes.is_some()),
            ("replace", self.replace.is_some()),
            ("destroy", self.destroy.is_some()),
        ];
        if let Some((name, _)) = decided.into_iter().find(|(_, is_given)| *is_given) {
            return Err(invalid(message!("real-plan-request-conflict", name = name)));
        }
        let refused = |reason| Failure::new("Failed to load plan", reason);
        let plan = RealPlan::parse(&file.bytes()).map_err(refused)?;
        workspace.options.dialect = self.dialect.unwrap_or(plan.dialect());
        plan.snapshot(&workspace).map_err(lacks_provider_data)
    }

    /// Those that `before` is applied with too.
    fn options(&self) -> Options {
        let var_files = self.var_files.iter().flatten().cloned();
        Options {
            dialect: self.dialect.unwrap_or_default(),
            variables: var_files.map(Assignment::File).collect(),
            workspace: self.workspace.clone(),
            now: now(),
            ..Options::default()
        }
    }
}

/// Where it wants an object, the deserializer passes on the JavaScript engine's own obscure error.
fn check_objects(request: &JsValue) -> Result<(), Failure> {
    let refuse = |place: &str| Err(invalid(message!("request-not-object", place = place)));
    if !request.is_object() {
        return refuse("request");
    }
    let get = |name: &str| js_sys::Reflect::get(request, &name.into()).unwrap_or_default();
    for name in ["files", "before", "variables"] {
        let is_optional = name != "files" || !get("plan").is_null_or_undefined();
        let member = get(name);
        let is_left_out = is_optional && member.is_null_or_undefined();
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
