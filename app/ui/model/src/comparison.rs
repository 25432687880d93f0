//! The two versions of a project that someone wants compared.

use planground_messages::{Message, message};
use planground_protocol::{Deployment, File, Presence, Project, Step};

use crate::intake::{self, Arrival, RawFile};

/// A folder or a zip. Its states are dropped: a comparison reads none.
#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub files: Vec<File>,
    /// The paths of what is not UTF-8 text, too large, or a link.
    pub left_out: Vec<String>,
}

impl Version {
    /// `unread` is as for [`intake::sort`].
    pub fn of(files: Vec<RawFile>, unread: Vec<String>) -> Result<Self, Message> {
        match intake::sort(files, unread)? {
            Arrival::Project(bundle) => Ok(Self { files: bundle.files, left_out: bundle.left_out }),
            _ => Err(message!("ui-import-no-configuration")),
        }
    }

    fn step(&self, Deployment { root, var_files, workspace, .. }: &Deployment) -> Step {
        let has = |path: &&String| self.files.iter().any(|file| file.path == **path);
        Step {
            files: self.files.clone(),
            root: if root == "." { String::new() } else { root.clone() },
            var_files: var_files.iter().filter(has).cloned().collect(),
            workspace: workspace.clone().unwrap_or_default(),
            ..Step::default()
        }
    }
}

/// One deployment as a project: the base is its applied step, and the head is in the editor.
pub fn project(base: &Version, head: &Version, deployment: &Deployment) -> Project {
    let (base, head) = (base.step(deployment), head.step(deployment));
    let (applied, current) = match deployment.presence {
        Presence::Kept | Presence::Unknown => (vec![base], head),
        Presence::Added => (Vec::new(), head),
        Presence::Removed => (vec![base.clone()], Step { destroy: true, ..base }),
    };
    Project { applied, current, imported: true, ..Project::default() }
}
