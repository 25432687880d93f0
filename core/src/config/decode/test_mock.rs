//! `mock_provider` blocks, their `.tfmock.hcl` files, and overrides.

use std::collections::HashSet;

use super::{Decoder, Shape, value_of};
use crate::addr::{Key, Mode, Target};
use crate::config::ProviderConfig;
use crate::config::test_file::{MockProvider, MockType, MockValues, Override, TestProvider};
use crate::dialect::Difference;
use crate::message;
use crate::source::{Span, path};
use crate::syntax::{Block, Body};

const DURING: &str = "override_during";

const MOCK_FILE: Shape = Shape {
    blocks: &[
        ("mock_resource", &["type"]),
        ("mock_data", &["type"]),
        ("override_resource", &[]),
        ("override_data", &[]),
    ],
    ..Shape::EMPTY
};

const MOCK_PROVIDER: Shape = Shape {
    optional: &["alias", "source", DURING, "for_each"],
    only: &[
        ("source", Difference::MockSources),
        (DURING, Difference::MockSources),
        ("for_each", Difference::ProviderForEach),
    ],
    ..MOCK_FILE
};

const MOCK_TYPE: Shape = Shape {
    optional: &["defaults", DURING],
    only: &[(DURING, Difference::MockSources)],
    ..Shape::EMPTY
};
const OVERRIDE: Shape = Shape { optional: &["target", "values", DURING], ..MOCK_TYPE };
const OVERRIDE_MODULE: Shape = Shape { optional: &["target", "outputs", DURING], ..MOCK_TYPE };

impl Decoder<'_> {
    pub(super) fn mock_provider(&mut self, block: &Block) -> Option<TestProvider> {
        let name = self.local_name(&block.labels[0].text, block.header)?;
        let known = self.content(block, &MOCK_PROVIDER);
        let mut mock = MockProvider {
            during_plan: self.is_during_plan(&known, false),
            ..MockProvider::default()
        };
        // Of two for the same type or address, the first is used.
        self.add_mocks(&known, &mut mock);
        if let Some(folder) = self.text(&known, "source") {
            self.add_mock_files(&folder, block.header, &mut mock);
        }
        let config = ProviderConfig {
            name,
            alias: self.text(&known, "alias"),
            for_each: value_of(&known, "for_each"),
            version: None,
            body: Body::empty(block.body.span),
            declaration: self.declaration(block),
        };
        Some(TestProvider { config, mock: Some(mock) })
    }

    fn add_mock_files(&mut self, folder: &str, span: Span, mock: &mut MockProvider) {
        let entries = match self.context.sources.files().list(folder) {
            Ok(entries) => entries,
            Err(error) => {
                let title = "Failed to read mock data directory";
                return self.error(title, error.explain(folder), span);
            }
        };
        for name in entries.iter().filter(|it| !it.is_folder).map(|it| &it.name) {
            if [".tfmock.hcl", ".tfmock.json"].iter().any(|ending| name.ends_with(ending))
                && let Some(known) = self.file_of(&path::join(folder, name), &MOCK_FILE)
            {
                self.add_mocks(&known, mock);
            }
        }
    }

    fn add_mocks(&mut self, known: &Body, mock: &mut MockProvider) {
        for (keyword, mode) in [("mock_resource", Mode::Managed), ("mock_data", Mode::Data)] {
            let mut seen = HashSet::new();
            for block in known.blocks_of(keyword) {
                let name = block.labels[0].text.clone();
                if !seen.insert(name.clone()) {
                    self.repeated(self.duplicate_title(keyword), &name, block);
                }
                let content = self.content(block, &MOCK_TYPE);
                let defaults = self.mock_values(&content, "defaults", mock.during_plan);
                mock.types.push(MockType { mode, name, defaults });
            }
        }
        mock.overrides.extend(self.overrides(known, mock.during_plan));
    }

    pub(super) fn overrides(&mut self, known: &Body, during_plan: bool) -> Vec<Override> {
        let (mut overrides, mut seen) = (Vec::new(), HashSet::new());
        for block in known.blocks.iter() {
            let keyword = &*block.type_name.text;
            let (mode, shape, argument) = match keyword {
                "override_resource" => (Some(Mode::Managed), &OVERRIDE, "values"),
                "override_data" => (Some(Mode::Data), &OVERRIDE, "values"),
                "override_module" => (None, &OVERRIDE_MODULE, "outputs"),
                _ => continue,
            };
            let content = self.content(block, shape);
            let values = self.mock_values(&content, argument, during_plan);
            let Some((target, target_span)) = self.override_target(block, &content, mode) else {
                continue;
            };
            if !seen.insert(target.clone()) {
                self.repeated(self.duplicate_title(keyword), &target.to_string(), block);
            }
            overrides.push(Override { target, target_span, values });
        }
        overrides
    }

    fn duplicate_title(&self, keyword: &str) -> String {
        self.worded(format!("Duplicate {keyword} block"), format!("Duplicated `{keyword}` block"))
    }

    /// Without a `mode`, the target must be a module.
    fn override_target(
        &mut self,
        block: &Block,
        content: &Body,
        mode: Option<Mode>,
    ) -> Option<(Target, Span)> {
        let Some(written) = value_of(content, "target") else {
            let title = self.worded("Missing target attribute", "Missing required argument");
            self.error(title, message!("config-argument-missing", name = "target"), block.header);
            return None;
        };
        let target = self.traversal(&written).and_then(|it| self.address(&it))?;
        let (found, keyed) = match &target {
            Target::Module(_) => (None, "Module"),
            Target::Resource(instance) => (Some(instance.resource.mode), "Resource"),
        };
        let mut keys = target.module().steps().iter().map(|step| &step.key).chain([target.key()]);
        if found != mode {
            let detail = message!("test-override-kind", block = &block.type_name.text);
            self.error("Invalid override target", detail, written.span);
        } else if self.dialect.has(Difference::OverridesWholeBlocks)
            && keys.any(|key| *key != Key::None)
        {
            let title = format!("{keyed} instance address with keys is not allowed");
            self.error(title, message!("test-override-keyed"), written.span);
        }
        Some((target.clone(), written.span))
    }

    fn mock_values(&mut self, content: &Body, argument: &str, during_plan: bool) -> MockValues {
        let written = value_of(content, argument);
        if let Some(written) =
            written.as_ref().filter(|_| !self.dialect.has(Difference::MockSources))
            && self.constant(written).is_some_and(|value| value.as_fields().is_none())
        {
            self.error("Object expected", message!("test-mock-not-object"), written.span);
        }
        MockValues { written, during_plan: self.is_during_plan(content, during_plan) }
    }

    fn is_during_plan(&mut self, known: &Body, default: bool) -> bool {
        self.choice(known, DURING, ["plan", "apply"]).map_or(default, |word| word == "plan")
    }
}
