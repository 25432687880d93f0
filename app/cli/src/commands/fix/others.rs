//! The other ways in which a root module is deployed: with its variable files, and its states.
//!
//! Nothing records which variable file goes with which state, so each state is paired with the
//! values under which it plans the fewest changes.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::{Assignment, DEFAULT_WORKSPACE, Failure, State, Workspace};

use super::deployment::{Deployment, Evidence};
use super::git::Commit;
use super::survey::{Root, is_automatic, workspace_of};
use super::views::real_path;
use crate::disk::is_values_file;
use crate::root_module::plan;
use crate::state_file;

pub struct Other {
    /// The root module's folder, the variable file or the state by which the user knows it.
    pub path: PathBuf,
    pub deployment: Deployment,
    /// Nothing says that it is deployed at all. If it does not plan, it is taken not to be.
    pub is_guess: bool,
}

/// One way to give a root module its variables.
struct Values {
    path: PathBuf,
    workspace: Workspace,
    is_guess: bool,
    /// It is only what remains when values are not given, and has no file of its own.
    is_defaults: bool,
    /// A deployment with these values is being checked already.
    is_taken: bool,
}

pub struct Search<'a> {
    pub own: &'a Deployment,
    pub commit: Option<&'a Rc<Commit>>,
    pub loose_values_files: &'a [PathBuf],
}

impl Search<'_> {
    /// Every deployment of a root, but the user's own.
    pub fn deployments(&self, root: &Root) -> Result<Vec<Other>, Failure> {
        let is_own = self.is_own(root);
        let mut values = self.values(root)?;
        let mut found = Vec::new();
        for path in self.states(root)? {
            found.extend(with_best_values(path, &mut values)?);
        }
        let has_state = !found.is_empty()
            || (is_own
                && matches!(
                    self.own.evidence,
                    Evidence::State(_) | Evidence::Plan { .. } | Evidence::Simulated(_)
                ));
        let has_choice = values.len() > 1;
        for (position, it) in values.into_iter().enumerate() {
            let is_users = is_own && position == 0;
            // If the defaults were deployed too, they would have been the best fit for some state.
            if it.is_taken || (it.is_defaults && has_state && has_choice && !is_users) {
                continue;
            }
            let deployment = Deployment::without_state(it.workspace, self.commit)?;
            // The user's simulated state is no reason to contradict the commit.
            if !(is_users && matches!(deployment.evidence, Evidence::Nothing)) {
                found.push(Other { path: it.path, deployment, is_guess: it.is_guess });
            }
        }
        Ok(found)
    }

    fn is_own(&self, root: &Root) -> bool {
        root.folder == Path::new(&self.own.workspace.files.working_directory())
    }

    /// Without the user's own, and without a simulated state whose workspace has a real one.
    fn states<'r>(&self, root: &'r Root) -> Result<Vec<&'r PathBuf>, Failure> {
        let (own_path, own_workspace) = match &self.own.evidence {
            Evidence::State(path) | Evidence::Simulated(path) if self.is_own(root) => {
                (Some(real_path(path)), Some(self.own.workspace.selected_workspace()?))
            }
            _ => (None, None),
        };
        let is_other = |path: &&PathBuf| {
            let workspace = workspace_name(path);
            let is_outranked = own_workspace.as_ref() == Some(&workspace)
                || root.folder.join(state_file::real_path(&workspace)).exists();
            own_path != Some(real_path(path)) && !(state_file::is_simulated(path) && is_outranked)
        };
        Ok(root.states.iter().filter(is_other).collect())
    }

    /// In the user's own root, the first is what the user chose.
    fn values(&self, root: &Root) -> Result<Vec<Values>, Failure> {
        let (own, is_own) = (&self.own.workspace, self.is_own(root));
        let mut plain = workspace_of(root.files.clone(), own);
        let (mut all, mut named) = (Vec::new(), Vec::new());
        if is_own {
            plain.options = own.options.clone();
            plain.options.variables.retain(|assignment| match assignment {
                Assignment::File(name) => {
                    named.push(real_path(&root.folder.join(name)));
                    false
                }
                _ => true,
            });
            let is_taken = !matches!(self.own.evidence, Evidence::Simulated(_));
            let (path, workspace) = (root.folder.clone(), own.clone());
            all.push(Values { path, workspace, is_guess: false, is_defaults: false, is_taken });
            // `--var` may try out a list, while the one in the files is what was applied.
            let (path, mut workspace) = (root.folder.clone(), own.clone());
            workspace.options.variables.retain(|it| !matches!(it, Assignment::Flag(_)));
            if workspace.options.variables != own.options.variables {
                all.push(Values {
                    path,
                    workspace,
                    is_guess: true,
                    is_defaults: true,
                    is_taken: false,
                });
            }
        }

        let (automatic, mut files): (Vec<_>, Vec<_>) =
            root.values_files.iter().cloned().partition(|path| is_automatic(path, &root.folder));
        files.extend(named.iter().flat_map(|path| values_files_beside(path)));
        files.retain(|path| !named.contains(&real_path(path)) && !is_automatic(path, &root.folder));
        files.sort();
        files.dedup();
        let mut loose = Vec::new();
        for path in self.loose_values_files {
            if !files.contains(path) && !named.contains(&real_path(path)) {
                let diagnostics = plan(&with_files(root, &plain, [path]))?.diagnostics();
                loose.extend((!diagnostics.has_code("config-input-undeclared")).then_some(path));
            }
        }

        if !is_own || !named.is_empty() {
            let has_files = is_own || !(files.is_empty() && loose.is_empty());
            all.push(Values {
                path: automatic.first().filter(|_| is_own).unwrap_or(&root.folder).clone(),
                workspace: plain.clone(),
                is_guess: has_files || root.is_linked_to,
                is_defaults: automatic.is_empty(),
                is_taken: false,
            });
        }
        for path in files.iter().chain(loose) {
            let mut workspace = with_files(root, &plain, [path]);
            // A file that does not give every value is one layer of several, as `common.tfvars` is.
            if plan(&workspace)?.diagnostics().has_code("config-input-missing") {
                let layers =
                    files.iter().chain(&named).filter(|layer| *layer != path && layer.is_file());
                workspace = with_files(root, &plain, layers.chain([path]));
            }
            let (path, is_guess) = (path.clone(), !files.contains(path));
            all.push(Values { path, workspace, is_guess, is_defaults: false, is_taken: false });
        }
        Ok(all)
    }
}

fn values_files_beside(file: &Path) -> Vec<PathBuf> {
    let entries = file.parent().filter(|_| file.is_file()).and_then(|it| it.read_dir().ok());
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| is_values_file(&path.to_string_lossy())).collect()
}

fn with_files<'a>(
    root: &Root,
    plain: &Workspace,
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> Workspace {
    let mut workspace = plain.clone();
    for path in paths {
        // If this fails, so does reading the file, and the plan says why.
        let _ = root.files.admit(path);
        workspace.options.variables.push(Assignment::File(path.display().to_string()));
    }
    workspace
}

fn workspace_name(state: &Path) -> String {
    state_file::workspace_of(state).unwrap_or_else(|| DEFAULT_WORKSPACE.to_owned())
}

/// `None` for a state without objects.
fn with_best_values(path: &Path, values: &mut [Values]) -> Result<Option<Other>, Failure> {
    let is_simulated = state_file::is_simulated(path);
    let (state, evidence) = match Deployment::state_at(path) {
        Ok(None) => return Ok(None),
        Ok(Some(state)) if is_simulated => (state, Evidence::Simulated(path.to_owned())),
        Ok(Some(state)) => (state, Evidence::State(path.to_owned())),
        Err(failure) => (State::default(), Evidence::Unusable(failure.detail)),
    };
    let name = workspace_name(path);
    let mut fits = Vec::new();
    for candidate in values {
        let mut workspace = candidate.workspace.clone();
        workspace.options.workspace = Some(name.clone());
        workspace.start_from(state.clone());
        let snapshot = plan(&workspace)?;
        let totals = snapshot.totals();
        let is_namesake = candidate.path.file_stem().is_some_and(|stem| *stem == *name);
        let misfit =
            (snapshot.has_errors(), totals.add + totals.change + totals.destroy, !is_namesake);
        fits.push((misfit, workspace, candidate));
    }
    Ok(fits.into_iter().min_by_key(|(misfit, ..)| *misfit).map(|(_, workspace, best)| {
        best.is_taken |= matches!(evidence, Evidence::State(_));
        let deployment = Deployment { workspace, evidence };
        Other { path: path.to_owned(), deployment, is_guess: false }
    }))
}
