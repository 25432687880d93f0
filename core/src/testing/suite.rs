//! Finds and reads a module's test files, and the values that they all share.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::config::decode::Decoder;
use crate::config::inputs::{self, Collected};
use crate::config::test_file::{RunModule, TestFile};
use crate::config::{self, Assignment, Config, Installed, Module, ModuleSource};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::functions::Context;
use crate::source::{FileError, Sources, path};
use crate::{message, sort};

pub const DEFAULT_DIRECTORY: &str = "tests";

/// Which tests to run. The default is all, beside the module and in `tests`.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// `-test-directory`.
    pub directory: Option<String>,
    /// `-filter`: paths from the root module.
    pub files: Vec<String>,
    /// Keeps each run's printed plan.
    pub is_verbose: bool,
}

pub struct Suite<'a> {
    /// The module under test.
    pub config: Config,
    pub files: Vec<TestFile>,
    /// From options, the environment and the module's tfvars files.
    values: Collected<'a>,
    /// Those, and over them the values of the test directory's tfvars files.
    directory_values: Collected<'a>,
}

impl<'a> Suite<'a> {
    pub fn read(
        context: &Context,
        assignments: &'a [Assignment],
        selection: &Selection,
    ) -> (Self, Vec<Diagnostic>) {
        let mut decoder = Decoder::new(context);
        let directory = selection.directory();
        let mut values = inputs::collect(&mut decoder, assignments);
        let mut directory_values = values.clone();
        inputs::add_automatic_files(&mut decoder, &directory, &mut directory_values);
        if context.dialect.has(Difference::TestValuesForAllFiles) {
            values = directory_values.clone();
        }
        let (config, mut diagnostics) = load_unplanned(context, ".", &values);
        allow_ephemeral_outputs(context, &mut diagnostics);
        let files = read_files(&mut decoder, &directory);
        diagnostics.append(&mut decoder.diagnostics);
        (Self { config, files, values, directory_values }, diagnostics)
    }

    pub fn values_for(&self, file: &TestFile) -> &Collected<'a> {
        if file.path.contains('/') { &self.directory_values } else { &self.values }
    }

    pub fn chosen(&self, selection: &Selection, found: &mut Vec<Diagnostic>) -> Vec<&TestFile> {
        let wanted: Vec<_> =
            selection.files.iter().map(|it| path::clean(&it.replace('\\', "/"))).collect();
        for path in wanted.iter().filter(|path| !self.files.iter().any(|it| it.path == **path)) {
            let detail = message!("test-file-unknown", path = path);
            found.push(Diagnostic::warning("Unknown test file", detail));
        }
        self.files.iter().filter(|it| wanted.is_empty() || wanted.contains(&it.path)).collect()
    }
}

impl Selection {
    pub(super) fn directory(&self) -> String {
        path::clean(self.directory.as_deref().unwrap_or(DEFAULT_DIRECTORY))
    }
}

/// Loads a module without asking for its variables. A module's `source` may still use their values.
pub fn load_unplanned(
    context: &Context,
    folder: &str,
    values: &Collected,
) -> (Config, Vec<Diagnostic>) {
    config::load_root(context, folder, &mut |_: &mut Decoder, root: &mut Rc<Module>| {
        let mut inputs = BTreeMap::new();
        for (name, variable) in &root.variables {
            let Some(given) = values.get(name) else { continue };
            let input = inputs::evaluate(&mut Decoder::new(context), variable, given);
            if variable.fit(Some(&input), context.dialect).is_ok() {
                inputs.insert(name.clone(), input);
            }
        }
        inputs
    })
}

pub fn allow_ephemeral_outputs(context: &Context, diagnostics: &mut Vec<Diagnostic>) {
    if context.dialect.has(Difference::EphemeralTestOutputs) {
        diagnostics.retain(|it| it.detail.code != "config-root-output-ephemeral");
    }
}

/// The folder of a run's own module, unless `init` has yet to download it.
pub fn folder_of(module: &RunModule, sources: &Sources) -> Option<String> {
    match ModuleSource::parse(&module.source)? {
        ModuleSource::Local(folder) => Some(path::clean(&folder)),
        _ => Installed::read(sources).folder("", &module.source, module.version.as_ref()),
    }
}

/// In the order of their paths.
pub fn read_files(decoder: &mut Decoder, directory: &str) -> Vec<TestFile> {
    let mut paths = Vec::new();
    if directory.starts_with('/') || directory.split('/').next() == Some("..") {
        let detail = message!("test-directory-outside", path = directory);
        decoder.report(Diagnostic::error("Invalid testing directory", detail));
        return Vec::new();
    }
    for folder in [".", directory] {
        match decoder.context.sources.files().list(folder) {
            Ok(entries) => {
                let files = entries.iter().filter(|it| !it.is_folder && !it.name.starts_with('.'));
                paths.extend(files.map(|it| path::join(folder, &it.name)));
            }
            Err(FileError::Missing) if [".", DEFAULT_DIRECTORY].contains(&folder) => {}
            Err(error @ FileError::Missing) => decoder.report(Diagnostic::warning(
                "Test directory does not exist",
                error.explain(folder),
            )),
            Err(error) => decoder
                .report(Diagnostic::error("Failed to read test directory", error.explain(folder))),
        }
    }
    sort::ascending(&mut paths);
    paths.dedup();
    let reads_tofu = decoder.dialect.has(Difference::TofuFiles);
    let is_test = |path: &&String| {
        ["hcl", "json"].iter().any(|syntax| match path.strip_suffix(&format!(".tftest.{syntax}")) {
            Some(stem) => !reads_tofu || !paths.contains(&format!("{stem}.tofutest.{syntax}")),
            None => reads_tofu && path.ends_with(&format!(".tofutest.{syntax}")),
        })
    };
    paths.iter().filter(is_test).map(|path| decoder.test_file(path)).collect()
}
