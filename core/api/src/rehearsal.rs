//! Plans a project from scratch, to learn what a link to it needs and what its reader will see.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use planground_answers::{Content, Project, Rehearsal, is_test_file};

use crate::{Entry, FileError, Files, Needs, ProviderData, Snapshot, Timeline};

/// The project's paths of the files that have been read.
pub(crate) type Reads = Rc<RefCell<BTreeSet<String>>>;

/// After [`Needs`], add those files and ask again.
pub fn rehearse(project: &Project, provider_data: &ProviderData) -> Result<Rehearsal, Needs> {
    let (mut timeline, reads) = (Timeline::default(), Reads::default());
    (timeline.provider_data, timeline.reads) = (provider_data.clone(), Some(reads.clone()));
    let report = timeline.plan(project)?;
    // A file whose name is known only after apply is read then.
    drop(timeline.snapshot().map(Snapshot::apply));
    if project.current.files.iter().any(|file| is_test_file(&file.path)) {
        timeline.snapshot().map(Snapshot::test).transpose()?;
    }
    let mut digest = DefaultHasher::new();
    for piece in timeline.snapshot().iter().flat_map(|it| it.plan_lines()).flatten() {
        match piece.content {
            Content::Text(text) => text.hash(&mut digest),
            Content::Prose(message) => message.code.hash(&mut digest),
        }
    }
    Ok(Rehearsal {
        outcome: report.outcome,
        totals: report.totals,
        digest: digest.finish(),
        files_read: reads.take().into_iter().collect(),
    })
}

pub(crate) struct Watched {
    pub files: Rc<dyn Files>,
    pub reads: Reads,
}

impl Files for Watched {
    fn read(&self, path: &str) -> Result<Rc<[u8]>, FileError> {
        let bytes = self.files.read(path)?;
        self.reads.borrow_mut().extend(self.files.host_path(path));
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.files.list(folder)
    }

    fn working_directory(&self) -> String {
        self.files.working_directory()
    }

    fn host_path(&self, path: &str) -> Option<String> {
        self.files.host_path(path)
    }
}

#[cfg(test)]
mod tests {
    use planground_answers::{File, Step};

    use super::*;

    fn step(input: &str) -> Step {
        let main = format!("resource \"terraform_data\" \"a\" {{ input = {input} }}");
        let others = ["first.txt", "live/second.txt", "live/credentials", "other/main.tf"];
        let files = others.map(|path| (path, "")).into_iter().chain([("live/main.tf", &*main)]);
        let files = files.map(|(path, text)| File { path: path.into(), text: text.into() });
        Step { files: files.collect(), root: "live".into(), ..Step::default() }
    }

    fn rehearsed(applied: Vec<Step>, current: Step) -> Rehearsal {
        let project = Project { applied, current, ..Project::default() };
        rehearse(&project, &ProviderData::default()).unwrap()
    }

    #[test]
    fn the_files_that_any_step_reads_are_listed() {
        let (first, second) = (step(r#"file("../first.txt")"#), step(r#"file("second.txt")"#));
        let read = rehearsed(vec![first], second).files_read;
        assert_eq!(read, ["first.txt", "live/main.tf", "live/second.txt"]);
    }

    #[test]
    fn plans_with_the_same_totals_are_told_apart() {
        let [one, again, two] = ["1", "0 + 1", "2"].map(|it| rehearsed(Vec::new(), step(it)));
        assert_eq!((one.totals, one.digest), (two.totals, again.digest));
        assert_ne!(one.digest, two.digest);
    }
}
