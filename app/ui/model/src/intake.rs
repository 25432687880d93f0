//! Sorts out the files that someone drops or picks.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use planground_messages::{Message, message};
use planground_protocol::{File, Project, Step};

use crate::{files, kinds, left_out, project_file, real_plan, run_context};

/// Bytes of text in an imported project, states aside.
pub const PROJECT_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct RawFile {
    pub path: String,
    pub bytes: Arc<[u8]>,
}

#[derive(Debug, PartialEq)]
pub enum Arrival {
    /// A configuration, which opens as a project of its own.
    Project(Bundle),
    /// What the share dialog saved.
    Shared(Box<Project>),
    State(RawFile),
    /// The path and the text of a plan that the real tool made, in any form.
    Plan(String, Arc<str>),
    /// No configuration: tfvars, mocks or schemas for the project that is open.
    Extras(Bundle),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    pub files: Vec<File>,
    /// Kept apart from `files`, which are saved.
    pub states: Vec<RawFile>,
    /// The paths of what is not UTF-8 text, too large, a link, or outside the project.
    pub left_out: Vec<String>,
}

/// `unread` names the files that were too large to read, or links.
pub fn sort(mut raw: Vec<RawFile>, unread: Vec<String>) -> Result<Arrival, Message> {
    if let ([only], []) = (&raw[..], &unread[..]) {
        if let Some(text) = real_plan::text_of(only) {
            return Ok(Arrival::Plan(only.path.clone(), text));
        }
        if let Some(project) = project_file::read(&only.bytes) {
            return project.map(|project| Arrival::Shared(project.into()));
        }
        if kinds::holds_state(&only.path, &only.bytes) {
            return Ok(Arrival::State(only.clone()));
        }
    }
    raw.sort_by(|a, b| a.path.cmp(&b.path));
    let top = shared_top(&raw).len();
    let mut bundle = Bundle { left_out: unread, ..Bundle::default() };
    let mut taken = BTreeSet::new();
    for RawFile { path: given, bytes } in raw {
        let path = files::check_path(&given[top..], []).map(|path| engine_name(path, &bytes));
        match (path.ok().filter(|path| taken.insert(path.clone())), str::from_utf8(&bytes)) {
            (Some(path), _) if kinds::holds_state(&path, &bytes) => {
                bundle.states.push(RawFile { path, bytes });
            }
            (Some(path), Ok(text)) => bundle.files.push(File { path, text: text.into() }),
            _ => bundle.left_out.push(given),
        }
    }
    if bundle.files.iter().map(|file| file.text.len()).sum::<usize>() > PROJECT_BYTES {
        return Err(message!("ui-import-too-much-text", megabytes = PROJECT_BYTES >> 20));
    }
    let is_flat = bundle.files.iter().all(|file| !file.path.contains('/'));
    if !roots(&bundle.files).is_empty() {
        Ok(Arrival::Project(bundle))
    } else if let (true, Some(path)) = (bundle.files.is_empty(), bundle.left_out.first()) {
        Err(message!("ui-import-unusable", path = path))
    } else if !bundle.files.is_empty() && is_flat && bundle.states.is_empty() {
        Ok(Arrival::Extras(bundle))
    } else {
        Err(message!("ui-import-no-configuration"))
    }
}

/// The one folder, with its slash, that holds everything: the one that was picked or zipped.
fn shared_top(raw: &[RawFile]) -> String {
    let top = raw.first().and_then(|file| file.path.split_inclusive('/').next());
    let holds_all = |top: &&str| {
        top.ends_with('/')
            && !matches!(*top, "../" | ".terraform/")
            && raw.iter().all(|file| file.path.starts_with(top))
    };
    top.filter(holds_all).unwrap_or_default().to_owned()
}

fn engine_name(path: String, bytes: &[u8]) -> String {
    match !kinds::is_schema_name(&path) && kinds::is_provider_schema(bytes) {
        true => format!("{}.schema.json", path.trim_end_matches(".json")),
        false => path,
    }
}

/// The folders that could be the root module, the likeliest first.
pub fn roots(files: &[File]) -> Vec<String> {
    let own =
        || files.iter().map(|file| &*file.path).filter(|it| kinds::installed_in(it).is_none());
    let was_run = |path: &&str| kinds::is_tfvars(path) || path.ends_with(".terraform.lock.hcl");
    let installs = files.iter().filter_map(|file| kinds::installed_in(&file.path));
    let run_in: BTreeSet<_> = (own().filter(was_run))
        .chain(installs.map(|folder| folder.trim_end_matches('/')))
        .map(kinds::folder)
        .collect();
    let folders: BTreeSet<_> =
        own().filter(|path| kinds::is_configuration(path)).map(kinds::folder).collect();
    let mut roots: Vec<_> = folders.into_iter().collect();
    roots.sort_by_key(|folder| {
        let is_library = folder.split('/').any(|part| part == "modules");
        (Reverse(run_in.contains(folder)), is_library, folder.split_terminator('/').count())
    });
    roots.into_iter().map(str::to_owned).collect()
}

impl Bundle {
    /// The position in `states` of the one that the real tool would use in this root module, or
    /// else of a plan in JSON that lies there.
    pub fn own_state(&self, root: &str) -> Option<usize> {
        let workspace = run_context::selected_workspace(&self.files, root);
        let path = kinds::join(root, &run_context::state_path(&workspace));
        let is_own_plan = |file: &RawFile| {
            kinds::folder(&file.path) == root && kinds::has_key(&file.bytes, "planned_values")
        };
        let own = self.states.iter().position(|state| state.path == path);
        own.or_else(|| self.states.iter().position(is_own_plan))
    }

    /// The folder of the chosen state says which workspace it is of. Failing that, the root module's
    /// selected workspace is used.
    pub fn project(&self, root: String, state: Option<&str>, seed: u32, clock: i64) -> Project {
        let is_default = state == Some(&*kinds::join(&root, &run_context::state_path("")));
        let workspace = match state.and_then(run_context::workspace_of_state) {
            Some(name) => name.to_owned(),
            None if is_default => String::new(),
            None => run_context::selected_workspace(&self.files, &root),
        };
        let current = Step { files: self.files.clone(), root, workspace, ..Step::default() };
        Project { seed, clock, current, imported: true, ..Project::default() }
    }

    /// Whether it is nothing but files that a link was made without.
    pub fn is_missed_by(&self, project: &Project) -> bool {
        self.files.iter().all(|file| left_out::place_of(project, &file.path).is_some())
    }

    /// Puts the files where they are missed, or else into the root module's folder, in place of any
    /// with the same names.
    pub fn add_to(&self, project: &mut Project) {
        for File { path, text } in &self.files {
            let missed = left_out::place_of(project, path).cloned();
            let step = &mut project.current;
            let path = missed.unwrap_or_else(|| kinds::join(&step.root, path));
            step.files.retain(|file| file.path != path);
            step.files.push(File { path, text: text.clone() });
        }
        project.imported = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(files: &[(&str, &[u8])]) -> Result<Arrival, Message> {
        let raw = |(path, bytes): &(&str, &[u8])| RawFile {
            path: (*path).into(),
            bytes: (*bytes).into(),
        };
        sort(files.iter().map(raw).collect(), Vec::new())
    }

    fn paths(bundle: &Bundle) -> Vec<&str> {
        bundle.files.iter().map(|file| &*file.path).collect()
    }

    #[test]
    fn a_repository_gives_its_files_its_roots_and_its_state() {
        let Ok(Arrival::Project(bundle)) = sorted(&[
            ("repo/modules/net/main.tf", b""),
            ("repo/live/prod/main.tf", b""),
            ("repo/live/prod/.terraform/modules/vpc/main.tf", b""),
            ("repo/live/prod/terraform.tfstate", b"{}"),
            ("repo/live/dev/main.tf", b""),
            ("repo/logo.png", b"\x89PNG"),
            ("repo/../outside.tf", b""),
        ]) else {
            panic!("not a project")
        };
        assert_eq!(roots(&bundle.files), ["live/prod", "live/dev", "modules/net"]);
        assert_eq!((bundle.own_state("live/prod"), bundle.own_state("live/dev")), (Some(0), None));
        assert_eq!(bundle.files.len(), 4);
        assert_eq!(bundle.left_out, ["repo/../outside.tf", "repo/logo.png"]);
    }

    #[test]
    fn the_chosen_state_decides_the_workspace() {
        let Ok(Arrival::Project(bundle)) = sorted(&[
            ("main.tf", b""),
            (".terraform/environment", b"dev"),
            ("terraform.tfstate", b"{}"),
            ("terraform.tfstate.d/dev/terraform.tfstate", b"{}"),
            ("terraform.tfstate.d/prod/terraform.tfstate", b"{}"),
        ]) else {
            panic!("not a project")
        };
        assert_eq!(bundle.own_state(""), Some(1));
        let workspace = |state| bundle.project(String::new(), state, 0, 0).current.workspace;
        assert_eq!(workspace(Some(&bundle.states[2].path)), "prod");
        assert_eq!(workspace(Some("terraform.tfstate")), "");
        assert_eq!([workspace(Some("pulled.tfstate")), workspace(None)], ["dev", "dev"]);
    }

    #[test]
    fn a_schema_under_any_name_joins_the_root_module() {
        let Ok(Arrival::Extras(bundle)) = sorted(&[("vm.json", br#"{"provider_schemas":{}}"#)])
        else {
            panic!("not extras")
        };
        let mut project = Project::default();
        project.current.root = "live".into();
        bundle.add_to(&mut project);
        assert_eq!(paths(&bundle), ["vm.schema.json"]);
        assert_eq!(project.current.files[0].path, "live/vm.schema.json");
    }

    #[test]
    fn what_cannot_be_opened_says_why() {
        let code = |files| sorted(files).unwrap_err().code;
        assert_eq!(code(&[("main.tf", b"\xff\xfe")]), "ui-import-unusable");
        assert_eq!(code(&[("a/b.txt", b""), ("c/d.txt", b"")]), "ui-import-no-configuration");
        assert_eq!(code(&[]), "ui-import-no-configuration");
        let long = vec![b' '; PROJECT_BYTES + 1];
        assert_eq!(sorted(&[("main.tf", &long)]).unwrap_err().code, "ui-import-too-much-text");
    }
}
