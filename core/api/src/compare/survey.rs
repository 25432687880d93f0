//! Finds the root modules of two revisions, and those that the change may reach.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_core::config;
use planground_core::functions::{Context, Phase};
use planground_core::source::{Environment, Sources};

use super::other_files::has_file_function;
use super::revision::{Stored, folder_of};
use super::sides::{RootFiles, Seen, Side, Sides};
use crate::Options;
use crate::file_kinds::{is_module_file, is_tool_folder, is_values_file};

/// What reading a root module's files shows, without a plan.
#[derive(Clone, Default)]
pub struct Outline {
    /// The real paths of its modules' folders and files.
    pub folders: BTreeSet<String>,
    pub files: BTreeSet<String>,
    pub variables: BTreeSet<String>,
    pub has_required_variable: bool,
    /// Something that was read is different on the other side.
    differs: bool,
    /// It has a file function, or a module that is not installed and may have one.
    pub reads_files: bool,
}

pub struct Root {
    pub folder: String,
    /// `None` on a side that does not have it.
    pub base: Option<Outline>,
    pub head: Option<Outline>,
}

pub struct Survey {
    pub roots: Vec<Root>,
    /// Every variable file, with the nearest module folder at or above it.
    pub values_files: Vec<(String, Option<String>)>,
}

impl Root {
    pub fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.base.iter().chain(&self.head)
    }

    pub fn outline(&self, side: Side) -> Option<&Outline> {
        if side == Side::Base { self.base.as_ref() } else { self.head.as_ref() }
    }

    /// Whether its modules or its automatic variable files have changed.
    pub fn is_edited(&self) -> bool {
        self.base.is_none() || self.head.is_none() || self.outlines().any(|it| it.differs)
    }
}

impl Survey {
    /// A folder that another calls as a module is no root, unless it has variable files or is
    /// `named`. Neither is one that only keeps files for others to link to.
    pub fn of(sides: &Rc<Sides>, options: &Options, named: &[String]) -> Self {
        let is_own = |path: &&str| !path.split('/').any(is_tool_folder);
        let folders_of = |side| -> BTreeSet<&str> {
            let paths = sides.get(side).entries.keys().map(String::as_str);
            paths.filter(|it| is_module_file(it)).filter(is_own).map(folder_of).collect()
        };
        let (in_base, in_head) = (folders_of(Side::Base), folders_of(Side::Head));
        let values: BTreeSet<_> =
            sides.paths().filter(|it| is_values_file(it)).filter(is_own).collect();
        let linked = link_targets(sides);
        let unlinked = sides.paths().filter(|it| is_module_file(it) && !linked.contains(*it));
        let in_use: BTreeSet<_> = unlinked.chain(values.iter().copied()).map(folder_of).collect();
        let is_named = |folder: &str| named.iter().any(|it| it == folder);
        let mut folders: BTreeSet<&str> = in_base.union(&in_head).copied().collect();
        folders.retain(|folder| in_use.contains(folder) || is_named(folder));

        let home = |path: &str| {
            let above = super::revision::prefixes(folder_of(path)).rev().chain(["."]);
            above.filter_map(|folder| folders.get(folder)).map(|it| it.to_string()).next()
        };
        let values_files: Vec<_> =
            values.iter().map(|path| (path.to_string(), home(path))).collect();
        let is_deployed = |folder: &str| {
            is_named(folder) || values_files.iter().any(|(_, home)| home.as_deref() == Some(folder))
        };

        let (mut roots, mut called) = (Vec::new(), BTreeSet::new());
        for &folder in &folders {
            if called.contains(folder) && !is_deployed(folder) {
                continue;
            }
            let read = |side| outline(sides, side, folder, options);
            let head = in_head.contains(folder).then(|| read(Side::Head));
            let is_same = |it: &&Outline| {
                !it.differs
                    && !sides.changed.iter().any(|path| it.folders.contains(folder_of(path)))
            };
            let base = in_base.contains(folder).then(|| {
                head.as_ref().filter(is_same).cloned().unwrap_or_else(|| read(Side::Base))
            });
            let root = Root { folder: folder.to_owned(), base, head };
            let modules = root.outlines().flat_map(|it| &it.folders);
            called.extend(modules.filter(|it| *it != folder).cloned());
            roots.push(root);
        }
        roots.retain(|root| !called.contains(&root.folder) || is_deployed(&root.folder));
        Self { roots, values_files }
    }
}

/// The real paths of the files that links in other folders lead to.
fn link_targets(sides: &Sides) -> BTreeSet<String> {
    let mut targets = BTreeSet::new();
    for revision in [Side::Base, Side::Head].map(|side| sides.get(side)) {
        for (path, stored) in &revision.entries {
            let real = matches!(stored, Stored::Link(_)).then(|| revision.real(path));
            targets.extend(real.filter(|real| folder_of(real) != folder_of(path)));
        }
    }
    targets
}

fn outline(sides: &Rc<Sides>, side: Side, folder: &str, options: &Options) -> Outline {
    let seen = Rc::default();
    let files = Rc::new(RootFiles::new(sides, side, folder, &seen));
    let environment = Environment::new(&*files, None, options.data_dir.as_deref());
    let sources = Rc::new(Sources::in_environment(files, environment));
    let context = Context::new(sources.clone(), options.dialect, Phase::Plan, options.now, 0);
    let (config, _) = config::load(&context, &[]);
    // A plan lists the root's folder too, and then a new file in it counts.
    let seen = Seen { folders: BTreeSet::new(), ..seen.take() };
    let paths: BTreeSet<_> = config.nodes.iter().flat_map(|node| &node.module.files).collect();
    let texts: Vec<_> = paths.into_iter().filter_map(|path| sources.find(path)).collect();
    let real = |paths: &BTreeSet<String>| paths.iter().map(|it| sides.get(side).real(it)).collect();
    Outline {
        folders: real(&seen.modules),
        files: real(&seen.files),
        variables: config.root().variables.keys().map(|name| name.to_string()).collect(),
        has_required_variable: config.unset_variables().next().is_some(),
        differs: sides.differ_in(&seen),
        reads_files: config.nodes.iter().any(|node| node.missing.is_some())
            || texts.iter().any(|source| has_file_function(&source.text)),
    }
}
