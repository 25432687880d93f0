//! The mocks and overrides of one run, evaluated, and which of them answers for each object.

use std::collections::HashMap;
use std::rc::Rc;

use super::file::FileRunner;
use super::providers::served_blocks;
use super::random_strings::RandomStrings;
use super::variables::Variables;
use crate::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use crate::config::test_file::{MockValues, Override, Run, TestProvider};
use crate::config::{Node, ProviderConfig};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::message;
use crate::provider::{Mock, Mocks, Request, ResourceType, Stage};
use crate::source::Span;
use crate::value::{Cause, Marks, Origin, Value};
use crate::walk::LoadedProject;

pub struct RunMocks {
    /// Those of the run, and then those of the file.
    overrides: Vec<(Target, Mock)>,
    /// By the address of the resource block, without keys.
    mocked: HashMap<String, Rc<MockedProvider>>,
    /// The values of the file's `provider` blocks, by their header.
    settings: HashMap<Span, Value>,
    ignores_keys: bool,
    random_strings: Rc<RandomStrings>,
}

struct MockedProvider {
    overrides: Vec<(Target, Mock)>,
    types: Vec<(Mode, Rc<str>, Mock)>,
    /// For every other type.
    blank: Mock,
}

impl RunMocks {
    /// Mistakes in the file's providers go to `of_file`.
    pub fn new(
        project: &LoadedProject,
        FileRunner { file, variables, random_strings, .. }: &FileRunner,
        run: &Run,
        found: &mut Vec<Diagnostic>,
        of_file: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut overrides = evaluate_overrides(&run.overrides, variables, found);
        overrides.extend(evaluate_overrides(&file.overrides, variables, found));
        let ignores_keys = project.dialect.has(Difference::OverridesWholeBlocks);
        let (mut mocked, mut settings, mut by_header) =
            (HashMap::new(), HashMap::new(), HashMap::new());
        // A provider that this run does not use may wait for the outputs of a later one.
        for (block, provider) in served_blocks(project, file) {
            let header = provider.config.declaration.header;
            match &provider.mock {
                Some(_) => {
                    let evaluate = || Rc::new(MockedProvider::new(provider, variables, of_file));
                    mocked.insert(block, by_header.entry(header).or_insert_with(evaluate).clone());
                }
                None if provider.config.for_each.is_none() => {
                    let evaluate =
                        || variables.settings(&provider.config.body, &project.config, of_file);
                    settings.entry(header).or_insert_with(evaluate);
                }
                None => {}
            }
        }
        Self { overrides, mocked, settings, ignores_keys, random_strings: random_strings.clone() }
    }

    pub fn mock_of(&self, address: &ResourceInstance) -> Option<&Mock> {
        self.override_of(address).or_else(|| {
            let (provider, resource) = (self.mocked.get(&address.keyless())?, &address.resource);
            let mut types = provider.types.iter();
            let given =
                types.find(|(mode, name, _)| *mode == resource.mode && *name == resource.type_name);
            Some(given.map_or(&provider.blank, |(.., mock)| mock))
        })
    }

    pub fn overrides(&self, address: &ResourceInstance) -> bool {
        self.override_of(address).is_some()
    }

    /// One for the very instance beats one for its block.
    fn override_of(&self, address: &ResourceInstance) -> Option<&Mock> {
        let of_provider =
            self.mocked.get(&address.keyless()).into_iter().flat_map(|it| &it.overrides);
        let fitting = self.overrides.iter().chain(of_provider).filter(|(target, _)| match target {
            Target::Resource(block) if self.ignores_keys => block.keyless() == address.keyless(),
            Target::Resource(_) => target.contains(address),
            Target::Module(_) => false,
        });
        fitting.min_by_key(|(target, _)| *target.key() == Key::None).map(|(_, mock)| mock)
    }

    /// Whether a call is overridden, or lies in a module that is.
    pub fn hides(&self, call: &ModuleInstance) -> bool {
        self.overrides.iter().any(|(target, _)| {
            matches!(target, Target::Module(module)
                if module.calls().eq(call.calls().take(module.steps().len())))
                && *target.key() == Key::None
        })
    }
}

impl Mocks for RunMocks {
    fn answer(
        &self,
        of: &ResourceType,
        request: &Request,
        stage: Stage,
        object: &Value,
    ) -> Option<Result<Value, Diagnostic>> {
        if !matches!(stage, Stage::Apply) {
            self.random_strings.check(request.address, object);
        }
        let mock = self.mock_of(request.address);
        let answer = of.mock_answer(mock, request, stage, object)?;
        if let (Ok(value), Some(mock), Stage::Plan(None) | Stage::Apply | Stage::Read) =
            (&answer, mock, stage)
        {
            self.random_strings.note(value, [object, &mock.values]);
        }
        Some(answer)
    }

    fn settings(&self, block: &ProviderConfig) -> Option<Value> {
        self.settings.get(&block.declaration.header).cloned()
    }

    fn outputs(&self, address: &ModuleInstance, node: &Node) -> Option<Value> {
        let (last, callers) = address.steps().split_last()?;
        let fitting = self.overrides.iter().filter(|(target, _)| match target {
            Target::Module(module) if self.ignores_keys => module.calls().eq(address.calls()),
            Target::Module(module) => module.steps().split_last().is_some_and(|(own, above)| {
                above == callers
                    && own.name == last.name
                    && (own.key == Key::None || own.key == last.key)
            }),
            Target::Resource(_) => false,
        });
        let given = &fitting.min_by_key(|(target, _)| *target.key() == Key::None)?.1.values;
        if node.missing.is_some() {
            return Some(
                given.clone().opened(Origin::not_simulated(Cause::Module(address.clone()))),
            );
        }
        Some(Value::object(node.module.outputs.values().map(|output| {
            let marks = if output.sensitive { Marks::SENSITIVE } else { Marks::NONE };
            (
                output.name.clone(),
                given.get(&output.name).cloned().unwrap_or(Value::NULL).marked(marks),
            )
        })))
    }
}

impl MockedProvider {
    fn new(provider: &TestProvider, variables: &Variables, found: &mut Vec<Diagnostic>) -> Self {
        let blank = Mock { values: Value::empty_object(), span: None, during_plan: false };
        let mut evaluated = Self { overrides: Vec::new(), types: Vec::new(), blank };
        if let Some(mock) = &provider.mock {
            evaluated.overrides = evaluate_overrides(&mock.overrides, variables, found);
            for it in &mock.types {
                evaluated.types.push((
                    it.mode,
                    it.name.clone(),
                    evaluate(&it.defaults, variables, found),
                ));
            }
        }
        evaluated
    }
}

fn evaluate_overrides(
    overrides: &[Override],
    variables: &Variables,
    found: &mut Vec<Diagnostic>,
) -> Vec<(Target, Mock)> {
    overrides.iter().map(|it| (it.target.clone(), evaluate(&it.values, variables, found))).collect()
}

fn evaluate(mock: &MockValues, variables: &Variables, found: &mut Vec<Diagnostic>) -> Mock {
    let span = mock.written.as_ref().map(|written| written.span);
    let values = mock.written.as_ref().map(|written| variables.without_names(written, found));
    let values = values.unwrap_or_else(Value::empty_object);
    if let Some(span) = span.filter(|_| values.is_known() && values.as_fields().is_none()) {
        let detail = message!("test-mock-not-object");
        found.push(Diagnostic::error("Invalid outputs attribute", detail).at(span));
    }
    Mock { values, span, during_plan: mock.during_plan }
}
