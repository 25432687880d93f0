//! Finds the resource type that a block names.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::catalog::{self, without_public_host};
use super::resource_type::{Behaviour, ResourceType};
use super::shards::{Measured, looks_legacy};
use super::table::Table;
use super::user_data::UserData;
use super::{Release, Shards, builtin};
use crate::addr::Mode;
use crate::config::Constraint;
use crate::diag::Diagnostic;
use crate::functions::Context;
use crate::schema::Block;
use crate::source::Span;
use crate::{message, sort};

const BUILT_IN: &str = "terraform.io/builtin/terraform";

/// The providers of one project: our data, and what the project's own files add to it.
pub struct Providers {
    shards: Shards,
    user_data: Rc<UserData>,
    /// Sources of which the configuration wants a version that was not measured.
    other_version: RefCell<HashSet<&'static str>>,
    /// By source, then by key.
    found: RefCell<HashMap<(String, String), Rc<ResourceType>>>,
}

pub enum Lookup {
    Found(Rc<ResourceType>),
    /// Give this file to [`Shards::insert`], and ask again.
    Needs(String),
    Missing(Diagnostic),
}

impl Providers {
    /// Reads the mocks, schemas and replacement marks that lie in the root module's folder.
    pub fn new(shards: &Shards, context: &Context, diagnostics: &mut Vec<Diagnostic>) -> Self {
        Self {
            user_data: Rc::new(UserData::load(shards, context, diagnostics)),
            shards: shards.clone(),
            other_version: RefCell::default(),
            found: RefCell::default(),
        }
    }

    /// Notes that the real tools wrote the prior state. Their providers store more than was written.
    pub fn expect_real_state(&self) {
        self.user_data.has_real_state.set(true);
    }

    /// From now on, a test's mocks and overrides answer first.
    pub(crate) fn start_test(&self, mocks: Rc<dyn super::Mocks>) {
        self.user_data.test.get_or_init(|| mocks);
    }

    pub(crate) fn test(&self) -> Option<&Rc<dyn super::Mocks>> {
        self.user_data.test.get()
    }

    pub(crate) fn has_real_state(&self) -> bool {
        self.user_data.has_real_state.get()
    }

    /// Notes a version constraint, before any lookup. Warns if our data does not satisfy it.
    pub fn pin(&self, source: &str, constraint: &str, span: Span) -> Option<Diagnostic> {
        let release = Release::of(source)?;
        if Constraint::parse(constraint)?.allows(release.version) {
            return None;
        }
        self.other_version.borrow_mut().insert(release.source);
        let detail = message!(
            "provider-other-version",
            provider = release.source,
            wanted = constraint,
            version = release.version
        );
        Some(Diagnostic::warning("Provider data is for another version", detail).at(span))
    }

    /// `span` is that of the type's label, quotes included.
    pub fn resource_type(
        &self,
        source: &str,
        mode: Mode,
        name: &str,
        span: Option<Span>,
    ) -> Lookup {
        let source = without_public_host(source);
        let identity = (source.to_owned(), catalog::key(mode, name));
        if let Some(found) = self.found.borrow().get(&identity) {
            return Lookup::Found(found.clone());
        }
        match self.find(source, mode, name) {
            Ok(Some(found)) => {
                let found = ResourceType::new(source, mode, name, found, self.user_data.clone());
                let found = Rc::new(found);
                self.found.borrow_mut().insert(identity, found.clone());
                Lookup::Found(found)
            }
            Ok(None) => match self.type_names(source, mode) {
                Ok(names) => Lookup::Missing(no_such_type(source, mode, name, span, &names)),
                Err(path) => Lookup::Needs(path),
            },
            Err(path) => Lookup::Needs(path),
        }
    }

    /// Stands for the type of a stored object that the provider's data does not have.
    pub fn without_schema(&self, source: &str, name: &str) -> Rc<ResourceType> {
        let (source, found) =
            (without_public_host(source), (Behaviour::Schemaless, Rc::new(Block::open())));
        Rc::new(ResourceType::new(source, Mode::Managed, name, found, self.user_data.clone()))
    }

    /// Every type that a provider is known to have, or the file that is needed to tell.
    pub fn type_names(&self, source: &str, mode: Mode) -> Result<Vec<String>, String> {
        let source = without_public_host(source);
        if source == BUILT_IN {
            return Ok(builtin::type_name(mode).map(str::to_owned).into_iter().collect());
        }
        let mut names = self.user_data.type_names(source, mode);
        if let Some(path) = Release::of(source).map(Release::names_path) {
            names.extend(self.shards.get(&path).ok_or(path)?.type_names(mode).map(str::to_owned));
        }
        sort::ascending(&mut names);
        names.dedup();
        Ok(names)
    }

    fn find(&self, source: &str, mode: Mode, name: &str) -> Result<Option<Found>, String> {
        if source == BUILT_IN {
            return Ok(builtin::find(mode, name));
        }
        let release = Release::of(source);
        let is_other_version =
            release.is_some_and(|release| self.other_version.borrow().contains(release.source));
        let measured = match release.map(|release| release.shard_path(name)) {
            Some(path) => self.shards.get(&path).ok_or(path)?.measured(&catalog::key(mode, name)),
            None => None,
        };
        let supplied = || self.user_data.schema(source, mode, name);
        let table = |is_legacy| Behaviour::Table(Table { release, is_legacy, is_other_version });
        Ok(match measured {
            Some(Measured { schema, is_legacy }) if is_other_version => {
                let theirs = supplied().map(|theirs| theirs.with_facts_of(&schema));
                let schema = theirs.unwrap_or_else(|| schema.of_other_version());
                Some((table(is_legacy), Rc::new(schema)))
            }
            Some(Measured { schema, is_legacy }) => Some((table(is_legacy), schema)),
            None => match supplied() {
                Some(schema) => Some((table(looks_legacy(&schema)), Rc::new(schema))),
                None if release.is_some() && !is_other_version => None,
                None if !self.user_data.type_names(source, mode).is_empty() => None,
                None => Some((Behaviour::Schemaless, Rc::new(Block::open()))),
            },
        })
    }
}

pub(super) type Found = (Behaviour, Rc<Block>);

fn no_such_type(
    source: &str,
    mode: Mode,
    name: &str,
    span: Option<Span>,
    names: &[String],
) -> Diagnostic {
    let title = match mode {
        Mode::Managed => "Invalid resource type",
        Mode::Data => "Invalid data source",
        Mode::Ephemeral => "Invalid ephemeral resource",
    };
    let detail = match mode {
        Mode::Data => message!("provider-no-data-source", provider = source, name = name),
        _ => message!("provider-no-resource-type", provider = source, name = name),
    };
    let error = Diagnostic::error(title, detail);
    let Some(span) = span else { return error };
    let quote = u32::from(span.range().len() > name.len());
    let inside = Span { start: span.start + quote, end: span.end - quote, ..span };
    error.at(span).suggest(name, inside, names.iter().map(String::as_str))
}
