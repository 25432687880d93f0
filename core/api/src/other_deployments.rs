//! Tries a rewrite on the deployments that one workspace knows of by itself: its other Terraform
//! workspaces, and the variable files that it holds and does not read.

use std::rc::Rc;

use crate::{Assignment, Files, Message, Snapshot, Workspace, message};

impl Snapshot {
    /// What the rewritten files would do to the first of them that they harm.
    pub(crate) fn harm_elsewhere(
        &self,
        rewritten: &Rc<dyn Files>,
        has_moves: bool,
    ) -> Option<Message> {
        let selected = &self.outcome.sources().environment().workspace;
        let names = self.workspace.applied.keys().filter(|name| *name != selected);
        let workspaces = names.map(|name| {
            let mut workspace = self.workspace.clone();
            workspace.options.workspace = Some(name.clone());
            Some((name.clone(), workspace))
        });
        let files = self.unread_values_files().into_iter();
        let files = files.map(|path| Some((path.clone(), self.applied_with(path)?)));
        workspaces.chain(files).flatten().find_map(|(name, mut workspace)| {
            let before = workspace.plan().ok()?;
            workspace.files = rewritten.clone();
            let reason = before.harm(&workspace.plan().ok()?, has_moves)?;
            Some(message!("harm-in", name = name, reason = reason))
        })
    }

    /// In the root module's folder, and in the folders directly below it.
    fn unread_values_files(&self) -> Vec<String> {
        let list = |folder: &str| self.workspace.files.list(folder).unwrap_or_default().into_iter();
        let mut paths = Vec::new();
        for entry in list(".").filter(|entry| !entry.name.starts_with('.')) {
            match entry.is_folder {
                true => {
                    paths.extend(list(&entry.name).map(|it| format!("{}/{}", entry.name, it.name)))
                }
                false => paths.push(entry.name),
            }
        }
        paths.retain(|path| {
            path.trim_end_matches(".json").ends_with(".tfvars")
                && self.outcome.sources().find(path).is_none()
        });
        paths
    }

    /// This configuration, applied from nothing with one more variable file.
    fn applied_with(&self, values_file: String) -> Option<Workspace> {
        let mut workspace = self.workspace.clone();
        workspace.start_from(Default::default());
        workspace.options.variables.push(Assignment::File(values_file));
        Some(workspace.plan().ok()?.apply().workspace())
    }
}
