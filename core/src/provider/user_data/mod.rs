//! Files in which a project tells Planground about its providers. Links carry them like any other.

mod mark_block;
mod marks;
mod mocks;
mod schemas;
mod skeleton;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

pub use schemas::SchemaFile;
pub(super) use schemas::Supplied;
pub(crate) use skeleton::mock_of;

use super::{Release, Shards};
use crate::addr::{Mode, Path, ResourceInstance};
use crate::diag::Diagnostic;
use crate::dialect::Dialect;
use crate::functions::Context;
use crate::schema::Effect;
use crate::sort;
use crate::source::{Files, Sources};
use crate::syntax::{self, Body};

const MOCKS: &str = ".tfmock.hcl";
const MARKS: &str = ".tfschema.hcl";
const SCHEMAS: [&str; 2] = ["schema.json", "schemas.json"];

/// Whether a file of this name, in the root module's folder, describes providers.
pub fn is_provider_file(name: &str) -> bool {
    [MOCKS, MARKS].iter().chain(&SCHEMAS).any(|ending| name.ends_with(ending))
}

pub struct UserData {
    pub dialect: Dialect,
    /// A real provider wrote the prior state, so it may hold values that nobody asked for.
    pub has_real_state: Cell<bool>,
    /// Set while a test runs.
    pub test: OnceCell<Rc<dyn super::Mocks>>,
    sources: Rc<Sources>,
    mocks: Vec<mocks::Mock>,
    marks: marks::ReplacementMarks,
    schemas: Vec<Rc<SchemaFile>>,
}

impl UserData {
    pub fn load(shards: &Shards, context: &Context, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut user_data = Self {
            dialect: context.dialect,
            has_real_state: Cell::default(),
            test: OnceCell::new(),
            sources: context.sources.clone(),
            mocks: Vec::new(),
            marks: marks::ReplacementMarks::default(),
            schemas: Vec::new(),
        };
        let entries = user_data.files().list(".").unwrap_or_default();
        for name in entries.iter().filter(|entry| !entry.is_folder).map(|entry| &entry.name) {
            if name.ends_with(MOCKS) {
                let body = user_data.parse(name, diagnostics);
                user_data
                    .mocks
                    .extend(body.iter().flat_map(|body| mocks::read(body, context, diagnostics)));
            } else if name.ends_with(MARKS) {
                user_data
                    .parse(name, diagnostics)
                    .inspect(|body| user_data.marks.read(body, diagnostics));
            } else if is_provider_file(name) {
                match SchemaFile::load(name, user_data.files(), shards) {
                    Ok(file) => user_data.schemas.push(file),
                    Err(warning) => diagnostics.push(warning),
                }
            }
        }
        // A value for one address beats one for a whole type.
        sort::by_key(&mut user_data.mocks, mocks::Mock::precedence);
        user_data
    }

    fn parse(&self, name: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<Body> {
        let unreadable = |error: crate::source::FileError| {
            diagnostics.push(Diagnostic::error("Failed to read file", error.explain(name)));
        };
        let source = self.sources.load(name).map_err(unreadable).ok()?;
        let (body, errors) = syntax::parse_file(&source);
        diagnostics.extend(errors);
        Some(body)
    }

    pub fn files(&self) -> &dyn Files {
        self.sources.files()
    }

    /// The values given for an instance. Of two with the same name, the later wins.
    pub fn mocked(&self, address: &ResourceInstance) -> Vec<&mocks::Given> {
        self.mocks
            .iter()
            .filter(|mock| mock.applies_to(address))
            .flat_map(|mock| &mock.values)
            .collect()
    }

    /// What the user says that a change at this path does.
    pub fn effect(&self, type_name: &str, path: &Path) -> Option<Effect> {
        self.marks.effect(type_name, path)
    }

    /// Of two files that have the type, a measured one wins.
    pub(super) fn schema(&self, source: &str, mode: Mode, type_name: &str) -> Option<Supplied> {
        let found = self.schemas.iter().filter_map(|file| file.schema(source, mode, type_name));
        found.min_by_key(|supplied| supplied.release.is_none())
    }

    pub fn release(&self, source: &str) -> Option<&'static Release> {
        self.schemas.iter().find_map(|file| file.release(source))
    }

    pub fn type_names(&self, source: &str, mode: Mode) -> Vec<String> {
        self.schemas.iter().flat_map(|file| file.type_names(source, mode)).cloned().collect()
    }
}
