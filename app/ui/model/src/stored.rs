//! A project as links and drafts hold it. What was once written must open for ever:
//! a new field needs a default, and no field changes its name or meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use planground_protocol::{Dialect, File, LeftOut, Project, Step};
use serde::{Deserialize, Serialize};

use crate::{left_out, modules, steps};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredProject {
    dialect: Dialect,
    seed: u32,
    clock: i64,
    /// Each distinct text once, since most files stay the same from step to step.
    texts: Vec<Arc<str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    applied: Vec<StoredStep>,
    current: StoredStep,
    #[serde(skip_serializing_if = "is_zero")]
    steps_back: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fresh: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    imported: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lacks_state: bool,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredStep {
    /// Each file's path, and its text's position in `texts`.
    files: Vec<(String, usize)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    root: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    variables: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    var_files: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    workspace: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    excludes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replacements: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    destroy: bool,
    #[serde(skip_serializing_if = "LeftOut::is_empty")]
    left_out: LeftOut,
}

impl StoredProject {
    /// Leaves out the imported state, the typed values of sensitive variables, and fetched modules.
    pub fn new(whole: &Project) -> Self {
        let mut project = whole.clone();
        steps::all_mut(&mut project).for_each(modules::strip);
        Self::with_modules(&project)
    }

    pub(crate) fn with_modules(whole: &Project) -> Self {
        let mut project = whole.clone();
        for name in &whole.secret_variables {
            left_out::withhold_variable(&mut project, name);
        }
        let mut texts = Vec::new();
        let mut positions = BTreeMap::new();
        let mut store_file = |File { path, text }: File| {
            let position = positions.entry(text.clone()).or_insert_with(|| {
                texts.push(text);
                texts.len() - 1
            });
            (path, *position)
        };
        let mut store_step = |step: &Step| {
            let Step {
                files,
                root,
                variables,
                var_files,
                workspace,
                targets,
                excludes,
                replacements,
                destroy,
                left_out,
            } = step.clone();
            let files = files.into_iter().map(&mut store_file).collect();
            StoredStep {
                files,
                root,
                variables,
                var_files,
                workspace,
                targets,
                excludes,
                replacements,
                destroy,
                left_out,
            }
        };
        let applied = project.applied.iter().map(&mut store_step).collect();
        let current = store_step(&project.current);
        let Project { dialect, seed, clock, steps_back, fresh, imported, .. } = project;
        let lacks_state = crate::timeline::has_imported_state(whole);
        Self {
            dialect,
            seed,
            clock,
            texts,
            applied,
            current,
            steps_back,
            fresh,
            imported,
            lacks_state,
        }
    }

    /// Each distinct text, with the path of a file that has it.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = (&str, &mut Arc<str>)> {
        let mut paths = vec![""; self.texts.len()];
        for (path, text) in self.applied.iter().chain([&self.current]).flat_map(|it| &it.files) {
            if let Some(place) = paths.get_mut(*text) {
                *place = path;
            }
        }
        paths.into_iter().zip(&mut self.texts)
    }

    /// The project, unless the parts do not fit together.
    pub fn open(self) -> Option<Project> {
        let Self {
            dialect,
            seed,
            clock,
            texts,
            applied,
            current,
            steps_back,
            fresh,
            imported,
            lacks_state,
        } = self;
        let applied = applied.into_iter().map(|step| step.open(&texts)).collect::<Option<_>>()?;
        let current = current.open(&texts)?;
        Some(Project {
            dialect,
            seed,
            clock,
            applied,
            current,
            steps_back,
            fresh,
            imported,
            lacks_state,
            imported_state: None,
            planned_step: None,
            secret_variables: Vec::new(),
        })
    }
}

impl StoredStep {
    fn open(self, texts: &[Arc<str>]) -> Option<Step> {
        let Self {
            files,
            root,
            variables,
            var_files,
            workspace,
            targets,
            excludes,
            replacements,
            destroy,
            left_out,
        } = self;
        let mut paths = BTreeSet::new();
        let open_file = |(path, text): (String, usize)| {
            let text = texts.get(text)?.clone();
            paths.insert(path.clone()).then_some(File { path, text })
        };
        let files: Vec<File> = files.into_iter().map(open_file).collect::<Option<_>>()?;
        let step = Step {
            files,
            root,
            variables,
            var_files,
            workspace,
            targets,
            excludes,
            replacements,
            destroy,
            left_out,
        };
        (!step.files.is_empty()).then_some(step)
    }
}
