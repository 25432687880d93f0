//! Finds the resource type that a block names.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::catalog::{self, without_public_host};
use super::resource_type::{Behaviour, ResourceType};
use super::shards::Measured;
use super::table::Table;
use super::user_data::{Supplied, UserData};
use super::versions::Versions;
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
    versions: RefCell<Versions>,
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
            versions: RefCell::default(),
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
        self.want(source, constraint, false);
        self.version_warning(source, constraint, span)
    }

    /// Notes a constraint, or the lock file's version. All of them together choose the release.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(crate) fn want(&self, source: &str, constraint: &str, is_locked: bool) {
        if let Some(constraint) = Constraint::parse(constraint) {
            self.versions.borrow_mut().note(source, constraint, is_locked);
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    pub(crate) fn version_warning(
        &self,
        source: &str,
        constraint: &str,
        span: Span,
    ) -> Option<Diagnostic> {
        let (own, ours) = (self.user_data.release(source), self.versions.borrow().release(source));
        let (release, parsed) = (own.or(ours)?, Constraint::parse(constraint)?);
        if own.iter().chain(&ours).any(|release| parsed.allows(release.version)) {
            return None;
        }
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
        if let Some(path) = self.versions.borrow().release(source).map(Release::names_path) {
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
        self.find_in_data(source, mode, name)
    }

    /// Prefers what was measured on the project's own version, whoever measured it.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn find_in_data(&self, source: &str, mode: Mode, name: &str) -> Result<Option<Found>, String> {
        let versions = self.versions.borrow();
        let found = |release: Option<&'static Release>, Measured { schema, is_legacy, .. }| {
            let is_other_version = release.is_some_and(|it| !versions.accept(source, it));
            Ok(Some((Behaviour::Table(Table { release, is_legacy, is_other_version }), schema)))
        };
        let loosened =
            |it: Measured| Measured { schema: Rc::new(it.schema.of_other_version()), ..it };
        let informed = |schema: &Block, it: Measured| Measured {
            schema: Rc::new(schema.with_facts_of(&it.schema)),
            ..it
        };
        let (own, plain) = match self.user_data.schema(source, mode, name) {
            Some(Supplied { measured, release: Some(own) }) if versions.accept(source, own) => {
                return found(Some(own), measured);
            }
            Some(Supplied { measured, release: Some(own) }) => (Some((own, measured)), None),
            other => (None, other.map(|supplied| supplied.measured)),
        };
        let release = versions.release(source);
        let is_exact = release.is_some_and(|it| versions.accept(source, it));
        let Some(ours) = self.measured(release, mode, name)? else {
            return match (own, plain) {
                (_, Some(plain)) => found(None, plain),
                _ if is_exact || !self.user_data.type_names(source, mode).is_empty() => Ok(None),
                (Some((own, measured)), _) => found(Some(own), loosened(measured)),
                _ => Ok(Some((Behaviour::Schemaless, Rc::new(Block::open())))),
            };
        };
        // A type that was not reached in this release is assumed to behave as in the newest.
        let newest = Release::of(source).filter(|_| mode == Mode::Managed && !ours.has_facts);
        let (release, ours) = match self.measured(newest, mode, name)? {
            Some(newer) if newer.has_facts => (newest, informed(&ours.schema, newer)),
            _ => (release, ours),
        };
        match plain {
            _ if is_exact => found(release, ours),
            Some(theirs) => found(release, informed(&theirs.schema, ours)),
            None => found(release, loosened(ours)),
        }
    }

    fn measured(
        &self,
        release: Option<&Release>,
        mode: Mode,
        name: &str,
    ) -> Result<Option<Measured>, String> {
        let Some(path) = release.map(|release| release.shard_path(name)) else { return Ok(None) };
        Ok(self.shards.get(&path).ok_or(path)?.measured(&catalog::key(mode, name)))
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
