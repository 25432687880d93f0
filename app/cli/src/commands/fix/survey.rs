//! Searches a repository for root modules, variable files and states.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::file_kinds::is_automatic_values_file;
use planground_api::{Assignment, Options, Workspace};
use walkdir::{DirEntry, WalkDir};

use super::views::real_path;
use crate::disk::{DiskFiles, is_module_file, is_values_file};

/// A folder that someone may run Terraform in. All paths are real paths.
pub struct Root {
    pub folder: PathBuf,
    pub files: Rc<DiskFiles>,
    /// The files of all its modules. One that two modules share by a link is here twice.
    pub sources: Vec<PathBuf>,
    /// The variable files and the states in it, or in folders below it that hold no module.
    pub values_files: Vec<PathBuf>,
    pub states: Vec<PathBuf>,
    /// Other folders link to its files, so it may be no more than a place to keep them.
    pub is_linked_to: bool,
}

pub struct Survey {
    pub roots: Vec<Root>,
    /// Variable files in no module's folder, such as `envs/prod.tfvars` beside `app/`.
    pub loose_values_files: Vec<PathBuf>,
}

/// The real path of each file of each module of a workspace. The root module comes first.
pub fn module_files(workspace: &Workspace) -> Vec<(PathBuf, Vec<PathBuf>)> {
    let root = PathBuf::from(workspace.files.working_directory());
    let real = |name: &String| real_path(&root.join(name));
    let modules = workspace.modules().into_iter();
    modules.map(|(folder, files)| (real(&folder), files.iter().map(real).collect())).collect()
}

/// The nearest folder that holds all of these.
pub fn common_folder<'a>(first: &Path, others: impl Iterator<Item = &'a PathBuf>) -> PathBuf {
    let mut common = first.to_owned();
    for other in others {
        while !other.starts_with(&common) && common.pop() {}
    }
    common
}

/// Whether Terraform reads a variable file without being told to.
pub fn is_automatic(path: &Path, root: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.parent() == Some(root) && is_automatic_values_file(&name)
}

/// A workspace for another root. Of the user's options, it gets those that a shell would pass on.
pub fn workspace_of(files: Rc<DiskFiles>, own: &Workspace) -> Workspace {
    let Options { dialect, mut variables, data_dir, now, .. } = own.options.clone();
    variables.retain(|assignment| matches!(assignment, Assignment::Environment { .. }));
    let options = Options { dialect, variables, data_dir, now, ..Options::default() };
    Workspace::new(files, options, own.provider_data.clone())
}

impl Survey {
    /// A folder that another calls as a module is no root, unless it has a state or variable files.
    pub fn of(top: &Path, own: &Workspace) -> Self {
        let is_searched = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
        };
        let own_folder = PathBuf::from(own.files.working_directory());
        let (mut folders, mut others) = (BTreeSet::from([own_folder.clone()]), Vec::new());
        let walk = WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(is_searched);
        for entry in walk.flatten().filter(|entry| !entry.file_type().is_dir()) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_module_file(&name) {
                folders.extend(entry.path().parent().map(Path::to_owned));
            } else if is_values_file(&name) || name.ends_with(".tfstate") {
                others.push(entry.into_path());
            }
        }

        let (mut roots, mut called, mut linked) =
            (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for folder in folders {
            let Ok(files) = DiskFiles::new(&folder).map(Rc::new) else { continue };
            // A root of the repository may read any file of it, as it would with `--project`.
            let _ = files.admit(top);
            let mut modules = module_files(&workspace_of(files.clone(), own));
            modules.sort();
            modules.dedup();
            for (module, sources) in &modules {
                called.extend((*module != folder).then(|| module.clone()));
                let homes = sources.iter().filter_map(|source| source.parent());
                linked.extend(homes.filter(|home| *home != module.as_path()).map(Path::to_owned));
            }
            let sources = modules.into_iter().flat_map(|(_, sources)| sources).collect();
            let (values_files, states, is_linked_to) = Default::default();
            roots.insert(
                folder.clone(),
                Root { folder, files, sources, values_files, states, is_linked_to },
            );
        }

        let mut loose_values_files = Vec::new();
        for path in others {
            let is_state = path.extension().is_some_and(|it| it == "tfstate");
            let home = path.ancestors().find(|it| roots.contains_key(*it)).map(Path::to_owned);
            match home.and_then(|home| roots.get_mut(&home)) {
                Some(root) if is_state => root.states.push(path),
                Some(root) => root.values_files.push(path),
                None => loose_values_files.extend((!is_state).then_some(path)),
            }
        }
        let roots = roots.into_values().filter_map(|root| {
            let is_deployed = root.folder == own_folder
                || !(root.states.is_empty() && root.values_files.is_empty());
            let is_linked_to = !is_deployed && linked.contains(&root.folder);
            (is_deployed || !called.contains(&root.folder)).then_some(Root { is_linked_to, ..root })
        });
        Self { roots: roots.collect(), loose_values_files }
    }
}
