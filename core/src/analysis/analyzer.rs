//! The entry to the analyses: a finished plan, whose expressions can be evaluated again.

use std::cell::OnceCell;
use std::rc::Rc;

use super::secrets::Secrets;
use super::site::{Binding, Site};
use crate::addr::{Key, ModuleInstance, ModuleStep, ResourceInstance, Target};
use crate::config::{Config, Declaration, ModuleId, Repetition};
use crate::dialect::Dialect;
use crate::engine::Outcome;
use crate::eval::{Evaluator, Scope};
use crate::functions::Context;
use crate::graph::{self, Counter, Graph, Item, NodeId, Selection, Use};
use crate::plan::Plan;
use crate::source::{Sources, Span, path};
use crate::syntax::{self, Body, Expression, Traversal};
use crate::value::Value;
use crate::walk::{Evaluation, Expanded, Place, PlaceScope};

/// Cheap to make. All its evaluations share one budget of work; past that, each gives a failed value.
pub struct Analyzer<'a> {
    pub evaluation: &'a Evaluation,
    pub plan: &'a Plan,
    pub(super) selection: &'a Selection,
    context: Context,
    pub(super) secrets: OnceCell<Secrets>,
}

/// What a resource block and a module call have in common.
pub struct Declared<'a> {
    /// For a module call, its [`Item::Expand`].
    pub node: NodeId,
    pub declaration: Declaration,
    pub repetition: &'a Repetition,
    pub depends_on: &'a [Expression],
    /// `None` for a module call.
    pub body: Option<&'a Body>,
    /// A module call's arguments. A resource's are in `body`.
    arguments: Vec<&'a Expression>,
}

impl<'a> Declared<'a> {
    /// The expressions of its arguments and nested blocks, without `lifecycle` and provisioners.
    pub fn arguments(&self) -> impl Iterator<Item = &'a Expression> {
        let nested = self.body.into_iter().flat_map(expressions_in);
        self.arguments.iter().copied().chain(nested)
    }
}

pub(super) fn expressions_in(body: &Body) -> Vec<&Expression> {
    let own = body.attributes.iter().map(|attribute| &attribute.value);
    own.chain(body.blocks.iter().flat_map(|block| expressions_in(&block.body))).collect()
}

impl<'a> Analyzer<'a> {
    pub fn new(outcome: &'a Outcome) -> Self {
        let Context { sources, dialect, phase, now, seed, .. } = &outcome.evaluation.context;
        let context = Context::new(sources.clone(), *dialect, *phase, *now, *seed);
        Self {
            evaluation: &outcome.evaluation,
            plan: &outcome.plan,
            selection: outcome.selection(),
            context,
            secrets: OnceCell::new(),
        }
    }

    pub fn config(&self) -> &'a Config {
        &self.evaluation.project.config
    }

    pub fn graph(&self) -> &'a Graph {
        &self.evaluation.project.graph
    }

    pub fn sources(&self) -> &'a Rc<Sources> {
        &self.evaluation.project.sources
    }

    pub fn dialect(&self) -> Dialect {
        self.context.dialect
    }

    /// A chain of references that is longer than this must be a cycle.
    pub(super) fn longest_chain(&self) -> usize {
        self.graph().node_count() + 1
    }

    /// Whether a file or folder is one that `init` downloaded, and would overwrite.
    pub(super) fn is_installed(&self, path: &str) -> bool {
        let data_dir = path::clean(&self.sources().environment().data_dir);
        path.split('/').any(|part| part == ".terraform")
            || path.strip_prefix(&data_dir).is_some_and(|rest| rest.starts_with("/modules/"))
    }

    /// Nobody edits a downloaded module or a JSON file by hand.
    pub(super) fn is_editable(&self, span: Span) -> bool {
        let path = &self.sources().get(span.file).path;
        !path.ends_with(".json") && !self.is_installed(path)
    }

    /// The nodes that an expression in a module refers to.
    pub(super) fn nodes_named(&self, module: ModuleId, expression: &Expression) -> Vec<NodeId> {
        let node = |traversal: &Traversal| {
            let (traversal, site) = (traversal.clone(), graph::Site::Argument);
            self.graph()
                .used(self.config(), &Use { traversal, module, site, counter: Counter::None })
        };
        syntax::references(expression).into_iter().filter_map(node).collect()
    }

    /// The block that declares a resource or module instance, whatever its keys.
    pub fn block(&self, address: &Target) -> Option<Declared<'a>> {
        let (config, graph) = (self.config(), self.graph());
        let module = config.find(address.module())?;
        Some(match address {
            Target::Resource(instance) => {
                let resource = config.module(module).resources.get(&instance.resource)?;
                Declared {
                    node: graph.block_of(config, instance)?,
                    declaration: resource.declaration,
                    repetition: &resource.repetition,
                    depends_on: &resource.depends_on,
                    body: Some(&resource.body),
                    arguments: Vec::new(),
                }
            }
            Target::Module(_) => {
                let call = config.call(module)?;
                Declared {
                    node: graph.find(module, &Item::Expand)?,
                    declaration: call.declaration,
                    repetition: &call.repetition,
                    depends_on: &call.depends_on,
                    body: None,
                    arguments: call.arguments.values().map(|argument| &argument.value).collect(),
                }
            }
        })
    }

    /// The value and the keys of a block's `count` or `for_each` in one module instance.
    pub fn expanded(&self, block: &Target) -> Option<&'a Expanded> {
        let within = self.evaluation.find(&holder(block)).ok()?;
        let node = match block {
            Target::Resource(instance) => self.graph().block_of(self.config(), instance),
            Target::Module(module) => self.graph().find(self.config().find(module)?, &Item::Expand),
        };
        self.evaluation.expansion(within, node?)
    }

    /// Evaluates an expression. Errors are dropped: the plan has already reported those that matter.
    pub fn value(&self, site: &Site) -> Value {
        self.with_evaluator(&site.frame.module, &site.frame.bindings, |evaluator| {
            evaluator.evaluate(&site.expression)
        })
        .unwrap_or_else(Value::failed)
    }

    /// Runs `work` with an evaluator that sees a module instance's values and `bindings`.
    pub fn with_evaluator<T>(
        &self,
        module: &ModuleInstance,
        bindings: &[Binding],
        work: impl FnOnce(&mut Evaluator) -> T,
    ) -> Option<T> {
        let place = Place::in_module(self.evaluation.find(module).ok()?);
        let outer = PlaceScope { evaluation: self.evaluation, place: &place };
        Some(work(&mut Evaluator::new(&self.context, &ScopeWithBindings { bindings, outer })))
    }
}

/// A scope in which `bindings` hide the module's own names.
struct ScopeWithBindings<'a> {
    bindings: &'a [Binding],
    outer: PlaceScope<'a>,
}

impl Scope for ScopeWithBindings<'_> {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), crate::diag::Diagnostic> {
        match self.bindings.iter().rfind(|binding| binding.name == reference.root.text) {
            Some(binding) => Ok((binding.value.clone(), 0)),
            None => self.outer.resolve(reference),
        }
    }

    fn requires_provider(&self, name: &str) -> bool {
        self.outer.requires_provider(name)
    }
}

/// The module instance in which a resource is declared, or a module called.
pub fn holder(address: &Target) -> ModuleInstance {
    match address {
        Target::Resource(instance) => instance.module.clone(),
        Target::Module(module) => {
            let steps = module.steps();
            steps[..steps.len().saturating_sub(1)].iter().cloned().collect()
        }
    }
}

/// An address, and then each module instance around it, from the innermost outwards.
pub(super) fn outwards(address: Target) -> impl Iterator<Item = Target> {
    let around =
        |inner: &Target| Some(holder(inner)).filter(|it| !it.is_root()).map(Target::Module);
    std::iter::successors(Some(address), around)
}

/// The address with its last key replaced: `a.b[0]` becomes `a.b["x"]`, or `a.b` for [`Key::None`].
pub fn with_key(address: &Target, key: Key) -> Target {
    match address {
        Target::Resource(instance) => {
            Target::Resource(ResourceInstance { key, ..instance.clone() })
        }
        Target::Module(module) => Target::Module(match module.steps().last() {
            Some(last) => holder(address).child(last.name.clone(), key),
            None => module.clone(),
        }),
    }
}

/// The address of the declaration: without any key, not even those of enclosing modules.
pub fn keyless(address: &Target) -> Target {
    let calls = address.module().calls();
    let module = calls.map(|name| ModuleStep { name: name.clone(), key: Key::None }).collect();
    match address {
        Target::Module(_) => Target::Module(module),
        Target::Resource(ResourceInstance { resource, .. }) => Target::Resource(ResourceInstance {
            module,
            resource: resource.clone(),
            key: Key::None,
        }),
    }
}
