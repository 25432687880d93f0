//! The top level of a test file.

use std::collections::HashSet;

use super::{Decoder, Shape};
use crate::config::test_file::{TestFile, TestProvider};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::syntax::{Attribute, Block, Body};

const FILE: Shape = Shape {
    blocks: &[
        ("run", &["name"]),
        ("test", &[]),
        ("variables", &[]),
        ("variable", &["name"]),
        ("provider", &["name"]),
        ("mock_provider", &["name"]),
        ("override_resource", &[]),
        ("override_data", &[]),
        ("override_module", &[]),
    ],
    only: &[("test", Difference::TestStateKeys), ("variable", Difference::TestStateKeys)],
    ..Shape::EMPTY
};

const SETTINGS: Shape = Shape { optional: &["parallel"], ..Shape::EMPTY };

impl Decoder<'_> {
    pub fn test_file(&mut self, path: &str) -> TestFile {
        let mut file = TestFile { path: path.to_owned(), ..TestFile::default() };
        let Some(known) = self.file_of(path, &FILE) else { return file };
        let settings = self.only_block(&known, "test").map(|block| self.content(block, &SETTINGS));
        let is_parallel = settings.and_then(|it| self.flag(&it, "parallel")).unwrap_or_default();
        file.variables = self.test_variables(&known);
        let mut names: HashSet<_> = file.variables.iter().map(|it| it.name.text.clone()).collect();
        for block in known.blocks_of("variable") {
            self.start_block();
            let variable = self.variable(block, None);
            if !names.insert(variable.name.clone()) {
                self.repeated("Duplicate \"variable\" block names", &variable.name, block);
            }
            file.declared.push(variable);
        }
        file.providers = self.test_providers(&known);
        file.overrides = self.overrides(&known, false);
        let mut names = HashSet::new();
        for block in known.blocks_of("run") {
            let mut run = self.run(block, is_parallel);
            if !names.insert(run.name.clone()) && self.worded(true, false) {
                self.repeated("Duplicate \"run\" block names", &run.name, block);
            }
            for passed in run.providers.iter().map(|it| &it.in_parent) {
                let name = passed.full_name();
                let is_declared = file.providers.iter().any(|it| it.config.full_name() == name);
                if !is_declared {
                    let detail = message!("test-provider-missing", name = &name);
                    let title = format!("Missing provider definition for {name}");
                    run.faults.push(Diagnostic::error(title, detail).at(passed.span));
                }
            }
            file.runs.push(run);
        }
        file
    }

    /// What a file holds, when it may hold nothing but what the shape names.
    pub(super) fn file_of(&mut self, path: &str, shape: &Shape) -> Option<Body> {
        let unreadable = |detail| Diagnostic::error("Failed to read file", detail);
        let body = self.parse(path).map_err(|detail| self.report(unreadable(detail))).ok()?;
        let (known, rest) = self.split(&body, shape);
        self.refuse(&rest, shape);
        Some(known)
    }

    fn test_providers(&mut self, known: &Body) -> Vec<TestProvider> {
        let mut providers: Vec<TestProvider> = Vec::new();
        for block in known.blocks.iter() {
            self.start_block();
            let provider = match &*block.type_name.text {
                "provider" => {
                    self.provider(block).map(|config| TestProvider { config, mock: None })
                }
                "mock_provider" => self.mock_provider(block),
                _ => None,
            };
            let Some(provider) = provider else { continue };
            let name = provider.config.full_name();
            if providers.iter().any(|other| other.config.full_name() == name) {
                let title =
                    self.worded("Duplicate provider block", "Duplicated `mock_provider` block");
                self.repeated(title, &name, block);
            }
            providers.push(provider);
        }
        providers
    }

    pub(super) fn test_variables(&mut self, known: &Body) -> Vec<Attribute> {
        let block = self.only_block(known, "variables");
        block.map(|block| self.arguments(&block.body)).unwrap_or_default()
    }

    /// As [`Self::single`], with the title that test files have.
    pub(super) fn only_block<'b>(&mut self, body: &'b Body, keyword: &'b str) -> Option<&'b Block> {
        for repeat in body.blocks_of(keyword).skip(1) {
            let detail = message!("config-block-repeated", name = keyword);
            self.error(format!("Multiple \"{keyword}\" blocks"), detail, repeat.header);
        }
        body.blocks_of(keyword).next()
    }

    pub(super) fn repeated(&mut self, title: impl Into<String>, name: &str, block: &Block) {
        self.error(title.into(), message!("config-declared-twice", name = name), block.header);
    }
}
