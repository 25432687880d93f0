//! What a link holds, as a file: for a project whose link is too long.

use planground_messages::{Message, message};
use planground_protocol::Project;
use serde::{Deserialize, Serialize};

use crate::stored::StoredProject;
use crate::{kinds, link};

pub const NAME: &str = "project.planground.json";

#[derive(Serialize, Deserialize)]
struct ProjectFile {
    /// The format's version.
    planground_project: u32,
    project: StoredProject,
}

pub fn write(project: &Project) -> Result<String, Message> {
    let file = ProjectFile { planground_project: 1, project: StoredProject::new(project) };
    link::is_replayable(project).then(|| crate::to_json(&file)).ok_or_else(too_large)
}

/// Nothing if the file is of another kind.
pub fn read(bytes: &[u8]) -> Option<Result<Project, Message>> {
    kinds::has_key(bytes, "planground_project").then(|| {
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let file = serde_json::from_slice::<ProjectFile>(json).ok();
        let project = file.filter(|it| it.planground_project == 1).and_then(|it| it.project.open());
        let project = project.ok_or(message!("ui-project-file-damaged"))?;
        link::is_replayable(&project).then_some(project).ok_or_else(too_large)
    })
}

fn too_large() -> Message {
    let megabytes = link::REPLAYED_BYTES >> 20;
    message!("ui-project-file-too-large", megabytes = megabytes, steps = link::STEPS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn a_file_restores_the_steps_and_a_cut_one_says_so() {
        let (applied, current) = (vec![step(&[("a.tf", "# один")])], step(&[("a.tf", "")]));
        let project = Project {
            applied,
            current,
            steps_back: 1,
            fresh: true,
            imported: true,
            ..Project::default()
        };
        let file = write(&project).unwrap().into_bytes();
        assert_eq!(read(&file), Some(Ok(project)));
        assert_eq!(read(&file[..40]), Some(Err(message!("ui-project-file-damaged"))));
        assert_eq!(read(b"{}"), None);
    }
}
