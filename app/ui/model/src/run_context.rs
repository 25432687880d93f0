//! What a plan depends on besides its files and options: the workspace, and named variable files.

use planground_protocol::{File, Project, Report, Step};

use crate::{kinds, steps};

pub const DEFAULT_WORKSPACE: &str = "default";

pub fn workspace(step: &Step) -> &str {
    if step.workspace.is_empty() { DEFAULT_WORKSPACE } else { &step.workspace }
}

/// The default workspace, and those that steps were applied in.
pub fn workspaces(project: &Project) -> Vec<String> {
    let mut names = vec![DEFAULT_WORKSPACE.to_owned()];
    for name in project.applied.iter().map(workspace) {
        if !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    names
}

/// Once another workspace is in use, the control stays: each has a state of its own.
pub fn has_workspace_choice(project: &Project, report: &Report) -> bool {
    report.reads_workspace || steps::all(project).any(|it| workspace(it) != DEFAULT_WORKSPACE)
}

/// What `terraform workspace select` last chose in a root module, as [`Step::workspace`] has it.
pub fn selected_workspace(files: &[File], root: &str) -> String {
    let path = kinds::join(root, ".terraform/environment");
    let text = files.iter().find(|file| file.path == path).map_or("", |file| &*file.text);
    let name = text.trim_start_matches('\u{feff}').trim();
    if name == DEFAULT_WORKSPACE { String::new() } else { name.to_owned() }
}

/// Where the local backend keeps a workspace's state, from the root module.
pub fn state_path(workspace: &str) -> String {
    match workspace {
        "" => "terraform.tfstate".to_owned(),
        name => format!("terraform.tfstate.d/{name}/terraform.tfstate"),
    }
}

/// `prod`, for a state in `terraform.tfstate.d/prod`.
pub fn workspace_of_state(path: &str) -> Option<&str> {
    let folder = kinds::folder(path);
    (kinds::name(kinds::folder(folder)) == "terraform.tfstate.d").then(|| kinds::name(folder))
}

/// Another root module has its own workspace and its own variable files.
pub fn choose_root(step: &mut Step, root: String) {
    if root != step.root {
        step.workspace = selected_workspace(&step.files, &root);
        step.var_files.clear();
        step.root = root;
    }
}

/// The variable files to offer: the chosen ones, and the unread ones that are not another module's.
/// The file in the editor is offered wherever it lies.
pub fn var_file_choices(step: &Step, report: &Report, shown: &str) -> Vec<String> {
    let is_within = |path: &str, folder: &str| {
        folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
    };
    let root = kinds::join(&step.root, "");
    let is_foreign = |path: &str| {
        let modules = step.files.iter().filter(|file| kinds::is_configuration(&file.path));
        let mut folders = modules.map(|file| kinds::folder(&file.path));
        folders.any(|folder| is_within(path, folder) && !is_within(&root, folder))
    };
    let is_offered = |path: &&String| {
        step.var_files.contains(path)
            || report.unread_var_files.contains(path) && (*path == shown || !is_foreign(path))
    };
    let paths = step.files.iter().map(|file| &file.path);
    paths.filter(|path| kinds::is_tfvars(path)).filter(is_offered).cloned().collect()
}

/// A file that is chosen later is read later, and so its values win.
pub fn choose_var_file(step: &mut Step, path: &str, is_read: bool) {
    step.var_files.retain(|other| other != path);
    step.var_files.extend(is_read.then(|| path.to_owned()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn another_roots_variable_files_are_offered_only_when_open() {
        let unread = ["live/env/prod.tfvars", "other/prod.tfvars", "shared.tfvars"];
        let paths = ["live/main.tf", "other/main.tf", "live/terraform.tfvars"];
        let files: Vec<_> = paths.iter().chain(&unread).map(|path| (*path, "")).collect();
        let step = Step { root: "live".into(), ..step(&files) };
        let report =
            Report { unread_var_files: unread.map(String::from).into(), ..Report::default() };
        assert_eq!(var_file_choices(&step, &report, ""), [unread[0], unread[2]]);
        assert_eq!(var_file_choices(&step, &report, unread[1]), unread);
    }

    #[test]
    fn a_root_module_brings_its_selected_workspace() {
        let mut step = step(&[("live/.terraform/environment", "\u{feff}prod\r\n")]);
        step.var_files.push("a.tfvars".into());
        choose_root(&mut step, "live".into());
        assert_eq!((workspace(&step), step.var_files.len()), ("prod", 0));
        choose_root(&mut step, String::new());
        assert_eq!(workspace(&step), "default");
    }
}
