//! Decides which provider block, mock or override of a test file serves each object of a run.

use std::collections::HashMap;
use std::rc::Rc;

use super::variables::Variables;
use crate::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use crate::config::test_file::{MockValues, Override, Run, TestFile, TestProvider};
use crate::config::{Module, ModuleId, Node, ProviderConfig};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::graph::{ProviderChoice, choose_provider};
use crate::message;
use crate::provider::{Mock, Mocks, Request, ResourceType, Stage};
use crate::source::Span;
use crate::syntax::Body;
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
}

struct MockedProvider {
    overrides: Vec<(Target, Mock)>,
    types: Vec<(Mode, Rc<str>, Mock)>,
    /// For every other type.
    blank: Mock,
}

/// Puts the test file's providers in the place of the module's own. Their bodies see other names
/// than the module's, so [`RunMocks`] evaluates them.
pub fn add_providers(file: &TestFile, run: &Run, root: &mut Module, dialect: Dialect) {
    let all = file.providers.iter().map(|provider| provider.config.clone());
    let passed = run.providers.iter().filter_map(|passed| {
        let config = all.clone().find(|it| it.full_name() == passed.in_parent.full_name())?;
        let (name, alias) = (passed.in_child.name.clone(), passed.in_child.alias.clone());
        Some(ProviderConfig { name, alias, ..config })
    });
    let reaches =
        |it: &ProviderConfig| !dialect.has(Difference::MocksNeedMention) || names(root, &it.name);
    let added: Vec<_> = match run.providers.is_empty() {
        true => all.clone().filter(reaches).collect(),
        false => passed.collect(),
    };
    for mut config in added {
        if config.for_each.is_none() {
            config.body = Body::empty(config.body.span);
        }
        root.providers.retain(|own| own.full_name() != config.full_name());
        root.providers.push(config);
    }
}

fn names(module: &Module, provider: &str) -> bool {
    let passed = module.calls.values().flat_map(|call| &call.providers);
    module.required_providers.contains_key(provider)
        || module.providers.iter().any(|it| &*it.name == provider)
        || module.resources.values().any(|it| it.provider_name() == provider)
        || passed.map(|it| &*it.in_parent.name).any(|name| name == provider)
}

impl RunMocks {
    /// Mistakes in the file's providers go to `of_file`.
    pub fn new(
        project: &LoadedProject,
        file: &TestFile,
        run: &Run,
        variables: &Variables,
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
        Self { overrides, mocked, settings, ignores_keys }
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
        of.mock_answer(self.mock_of(request.address), request, stage, object)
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

/// Each resource block that a provider of the test file serves, by its address without keys.
fn served_blocks<'a>(
    project: &LoadedProject,
    file: &'a TestFile,
) -> Vec<(String, &'a TestProvider)> {
    let LoadedProject { config, graph, .. } = project;
    let served = graph.ids().filter_map(|id| {
        let (module, resource) = (graph[id].module, graph[id].resource(config)?);
        let ProviderChoice::Block { module: ModuleId::ROOT, position, .. } =
            choose_provider(config, module, resource)
        else {
            return None;
        };
        let header = config.root().providers.get(position)?.declaration.header;
        let provider = file.providers.iter().find(|it| it.config.declaration.header == header)?;
        let calls: String =
            config.node(module).calls.iter().map(|it| format!("module.{it}.")).collect();
        Some((format!("{calls}{}", resource.address), provider))
    });
    served.collect()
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
