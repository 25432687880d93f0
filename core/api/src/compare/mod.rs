//! Compares two revisions of a repository, with no state: applies the base in simulation, and
//! explains the plan of the head. `docs/review.md` gives the rules.
//!
//! ```
//! use planground_api::{Comparison, ProviderData, Revision, Scope};
//!
//! let before = r#"
//!     variable "region" {}
//!     resource "terraform_data" "web" {
//!       count            = 2
//!       triggers_replace = var.region
//!     }
//! "#;
//! let base = Revision::in_memory([("live/main.tf", before)]);
//! let head = Revision::in_memory([("live/main.tf", before.replace('2', "1"))]);
//!
//! let comparison = Comparison::new(base, head, Scope::default(), ProviderData::bundled()).unwrap();
//! let review = &comparison.run()?[0].review;
//! assert_eq!(review.explanation.changes[0].address, "terraform_data.web[1]");
//! assert_eq!(review.symbols, ["var.region"]);
//! # Ok::<(), planground_api::Needs>(())
//! ```

mod judge;
mod modules;
mod other_files;
mod patches;
mod revision;
mod run;
mod sides;
mod strays;
mod survey;
mod variants;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use planground_answers::{Deployment, File, Review, Versions, json};
use planground_core::source::path;

pub use modules::Downloaded;
pub use revision::{Revision, Stored};

use crate::{
    Assignment, Catalog, Diagnostics, Message, Needs, Options, ProviderData, Snapshot, message,
};
use run::Run;
use sides::Sides;
use survey::{Root, Survey};
use variants::{Search, Variant};

/// What to compare. The default is everything that the change reaches.
#[derive(Clone, Default)]
pub struct Scope {
    /// The dialect, the clock, and values for every root, which beat those of its variable files.
    pub options: Options,
    /// Root modules, or folders that hold some, from the top.
    pub roots: Vec<String>,
    /// Read in this order, in place of those that would be found: paths from the top, or from each
    /// root, or names in `given`.
    pub var_files: Vec<String>,
    /// Variable files that belong to neither revision. A name in angle brackets keeps errors from
    /// quoting a file's lines.
    pub given: BTreeMap<String, Rc<[u8]>>,
    /// Each deployment is compared in each of these.
    pub workspaces: Vec<String>,
}

/// Two revisions, with the deployments that they hold.
pub struct Comparison {
    sides: Rc<Sides>,
    scope: Scope,
    provider_data: ProviderData,
    roots: Vec<(Root, Vec<Variant>)>,
    strays: Vec<Review>,
}

/// One deployment that the change reaches.
pub struct Compared {
    pub review: Review,
    /// Those of the head's plan.
    pub diagnostics: Diagnostics,
    /// The head has a configuration, and all of it parses.
    pub is_readable: bool,
    /// Kept if a rewrite might spare something.
    snapshot: Option<Snapshot>,
}

impl Comparison {
    /// Fails if there is no configuration, or if `scope` names what neither revision has.
    pub fn new(
        base: Revision,
        head: Revision,
        mut scope: Scope,
        provider_data: ProviderData,
    ) -> Result<Self, Message> {
        for path in scope.roots.iter_mut().chain(&mut scope.var_files) {
            *path = path::clean(path);
        }
        let given = scope.given.iter().map(|(name, bytes)| (path::clean(name), bytes.clone()));
        let sides = Rc::new(Sides::new(base, head, given.collect()));
        let survey = Survey::of(&sides, &scope.options, &scope.roots);
        let search =
            Search { sides: &sides, survey: &survey, scope: &scope, names: Default::default() };
        check(&search)?;
        let variants: Vec<_> = survey.roots.iter().map(|root| search.variants(root)).collect();
        let strays = strays::reviews(&search, &variants);
        let roots = survey.roots.into_iter().zip(variants).collect();
        Ok(Self { sides, scope, provider_data, roots, strays })
    }

    /// After [`Needs`], add those files to the provider data and run it again.
    pub fn run(&self) -> Result<Vec<Compared>, Needs> {
        self.run_watched(&|_| ())
    }

    /// As [`Self::run`]. `on_deployment` hears of each before it is compared.
    pub fn run_watched(&self, on_deployment: &dyn Fn(Deployment)) -> Result<Vec<Compared>, Needs> {
        let (mut compared, mut needed) = (Vec::new(), BTreeSet::new());
        for run in self.runs().filter(|run| self.is_wanted(run.root)) {
            on_deployment(run.deployment());
            match run.compare() {
                Ok(reached) => compared.extend(reached),
                Err(Needs(paths)) => needed.extend(paths),
            }
        }
        compared.extend(self.strays.iter().cloned().map(|review| Compared {
            review,
            diagnostics: Diagnostics::default(),
            is_readable: true,
            snapshot: None,
        }));
        if needed.is_empty() { Ok(compared) } else { Err(Needs(needed.into_iter().collect())) }
    }

    /// A named root stands for itself alone, and any other folder for the roots in it.
    fn is_wanted(&self, root: &Root) -> bool {
        let is_root = |folder: &str| self.roots.iter().any(|(root, _)| root.folder == folder);
        let holds = |named: &String| {
            *named == root.folder || (!is_root(named) && revision::is_within(&root.folder, named))
        };
        self.scope.roots.is_empty() || self.scope.roots.iter().any(holds)
    }

    fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.roots.iter().flat_map(move |(root, variants)| {
            variants.iter().flat_map(move |variant| {
                let named = self.scope.workspaces.iter().map(|name| Some(name.as_str()));
                let all = named.chain(self.scope.workspaces.is_empty().then_some(None));
                all.map(move |workspace| Run { comparison: self, root, variant, workspace })
            })
        })
    }

    /// The document of `diff --json`.
    pub fn json(compared: &[Compared], catalog: &Catalog) -> json::Comparison {
        let reviews = compared.iter().map(|it| (&it.review, it.diagnostics.json(catalog)));
        json::Comparison::new(reviews.collect(), catalog)
    }
}

/// A mistyped name must not give a comparison that finds nothing.
fn check(search: &Search) -> Result<(), Message> {
    let (Scope { options, roots: named, var_files, .. }, roots) =
        (search.scope, &search.survey.roots);
    if roots.is_empty() {
        return Err(message!("review-no-configuration"));
    }
    let holds_root =
        |folder: &&String| roots.iter().any(|it| revision::is_within(&it.folder, folder));
    if let Some(path) = named.iter().find(|folder| !holds_root(folder)) {
        return Err(message!("review-root-unknown", path = path));
    }
    let is_wanted = |root: &&Root| {
        named.is_empty() || named.iter().any(|folder| revision::is_within(&root.folder, folder))
    };
    let is_lost =
        |name: &&String| roots.iter().filter(is_wanted).all(|it| search.locate(it, name).is_none());
    if let Some(path) = var_files.iter().find(is_lost) {
        return Err(message!("review-var-file-unknown", path = path));
    }
    let is_declared =
        |name: &&str| roots.iter().flat_map(Root::outlines).any(|it| it.variables.contains(*name));
    match options.variables.iter().filter_map(flag_name).find(|name| !is_declared(name)) {
        Some(name) => Err(message!("review-variable-unknown", name = name)),
        None => Ok(()),
    }
}

/// The variable that a `-var` sets.
fn flag_name(assignment: &Assignment) -> Option<&str> {
    let Assignment::Flag(flag) = assignment else { return None };
    Some(flag.split_once('=')?.0)
}

/// A whole comparison, for a host that has only plain data. The inner error says why there is none.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn compare(
    versions: &Versions,
    provider_data: &ProviderData,
) -> Result<Result<Vec<Review>, Message>, Needs> {
    let revision =
        |files: &[File]| Revision::in_memory(files.iter().map(|it| (&it.path, it.text.as_bytes())));
    let workspaces = versions.workspace.split([' ', ',']).filter(|name| !name.is_empty());
    let scope = Scope {
        options: Options { dialect: versions.dialect, now: versions.clock, ..Options::default() },
        workspaces: workspaces.map(str::to_owned).collect(),
        ..Scope::default()
    };
    let (base, head) = (revision(&versions.base), revision(&versions.head));
    Ok(match Comparison::new(base, head, scope, provider_data.clone()) {
        Ok(comparison) => Ok(comparison.run()?.into_iter().map(|it| it.review).collect()),
        Err(reason) => Err(reason),
    })
}
