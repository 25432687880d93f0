//! `relevant_attributes`: the attributes of other resources that the changes are made from.

use std::collections::BTreeSet;

use foldhash::HashSet;
use planground_answers::json::RelevantAttribute;

use super::reference::Referent;
use super::{instance_key, listed_ephemerals};
use crate::addr::{Key, ModuleInstance, ResourceInstance};
use crate::config::{Module, Resource};
use crate::dialect::Difference;
use crate::engine::Outcome;
use crate::eval::body;
use crate::graph::{Item, Subject};
use crate::plan::Action;
use crate::source::Span;
use crate::syntax::{self, Body, Expression, Step, Traversal};
use crate::value::Type;
use crate::walk::{InstanceId, LoadedProject};

/// Follows references without evaluating them, as the real tools do.
struct Search<'a> {
    project: &'a LoadedProject,
    waiting: Vec<(ModuleInstance, Traversal)>,
    seen: HashSet<(ModuleInstance, Span)>,
    /// A resource block, and the one argument that was followed if it was not all of them.
    entered: HashSet<(ModuleInstance, Span, Option<String>)>,
    found: BTreeSet<(String, Vec<Key>)>,
}

pub fn attributes(outcome: &Outcome) -> Vec<RelevantAttribute> {
    let Outcome { evaluation, plan, .. } = outcome;
    let project = &*evaluation.project;
    let (waiting, seen, entered, found) = Default::default();
    let mut search = Search { project, waiting, seen, entered, found };
    let changed = plan.changes.iter().filter(|it| it.action != Action::NoOp).map(|it| &it.address);
    let opened = listed_ephemerals(plan, project.dialect).map(|it| &it.address);
    for ResourceInstance { module, resource, .. } in changed.chain(opened) {
        if let Some(block) = search.module(module).and_then(|it| it.resources.get(resource)) {
            search.enter(module, block, None);
        }
    }
    for output in plan.outputs.iter().filter(|output| output.action != Action::NoOp) {
        let declared = project.config.root().outputs.get(&output.name);
        search.expression(&ModuleInstance::default(), declared.and_then(|it| it.value.as_ref()));
    }
    // No state keeps a called module's outputs, so the real tools count each as new.
    for id in project.config.ids().skip(1).filter(|_| !plan.is_destroy) {
        for output in project.config.module(id).outputs.values() {
            let item = Item::Output(output.name.clone());
            let is_set =
                |it: &&InstanceId| evaluation.value(**it, &item).is_some_and(|it| !it.is_null());
            for instance in evaluation.instances_of(id).iter().filter(is_set) {
                search.expression(&evaluation[*instance].address, output.value.as_ref());
            }
        }
    }
    while let Some((module, traversal)) = search.waiting.pop() {
        search.follow(&module, &traversal);
    }
    let attribute = |(resource, path): (String, Vec<Key>)| RelevantAttribute {
        resource,
        attribute: path.iter().filter_map(instance_key).collect(),
    };
    search.found.into_iter().map(attribute).collect()
}

impl<'a> Search<'a> {
    fn module(&self, instance: &ModuleInstance) -> Option<&'a Module> {
        let config = &self.project.config;
        config.find(instance).map(|id| config.module(id))
    }

    fn add(&mut self, module: &ModuleInstance, traversal: &Traversal) {
        if self.seen.insert((module.clone(), traversal.span())) {
            self.waiting.push((module.clone(), traversal.clone()));
        }
    }

    fn expression(&mut self, module: &ModuleInstance, expression: Option<&Expression>) {
        for traversal in expression.into_iter().flat_map(syntax::references) {
            self.add(module, traversal);
        }
    }

    fn enter(&mut self, module: &ModuleInstance, block: &Resource, only: Option<&str>) {
        let identity = (module.clone(), block.declaration.header, only.map(str::to_owned));
        if !self.entered.insert(identity) {
            return;
        }
        let body = only.map_or_else(|| block.body.clone(), |name| part_of(&block.body, name));
        for traversal in body::references(&body) {
            match &*traversal.root.text {
                "count" | "each" => self.expression(module, block.repetition.expr()),
                _ => self.add(module, &traversal),
            }
        }
    }

    fn follow(&mut self, within: &ModuleInstance, traversal: &Traversal) -> Option<()> {
        let (referent, module) =
            (Referent::of(traversal, self.project.dialect)?, self.module(within)?);
        match &referent.subject {
            Subject::Local(name) => self.expression(within, Some(&module.locals.get(name)?.value)),
            Subject::Variable(name) => {
                let config = &self.project.config;
                let argument = config.call(config.find(within)?)?.arguments.get(name)?;
                let caller = within.steps().split_last()?.1.iter().cloned().collect();
                self.expression(&caller, Some(&argument.value));
            }
            Subject::Call(name) => {
                let called = within.child(name.clone(), referent.key.clone());
                let outputs = self.module(&called)?.outputs.values();
                for output in
                    outputs.filter(|it| referent.output.is_none_or(|name| *it.name == *name))
                {
                    self.expression(&called, output.value.as_ref());
                }
            }
            Subject::Resource(resource) => {
                let block = module.resources.get(resource);
                let is_checked = self.project.dialect.has(Difference::RelevantPathsFitSchema);
                (block.is_some() || !is_checked).then_some(())?;
                let (module, key) = (within.clone(), referent.key.clone());
                let address = ResourceInstance { module, resource: resource.clone(), key };
                let path = self.path(&address, referent.rest());
                let first =
                    if let Some(Key::Name(name)) = path.first() { Some(&**name) } else { None };
                block.into_iter().for_each(|block| self.enter(within, block, first));
                self.found.insert((address.to_string(), path));
            }
            _ => {}
        }
        Some(())
    }

    fn path(&self, address: &ResourceInstance, steps: &[Step]) -> Vec<Key> {
        let LoadedProject { config, graph, dialect, .. } = self.project;
        let keys = steps.iter().map_while(|step| match step {
            Step::Attribute(name) => Some(Key::Name(name.text.clone())),
            Step::Index { key, .. } => key.as_key(),
        });
        let kind = graph.block_of(config, address).and_then(|it| self.project.resolved_type(it));
        let schema = kind.map(|kind| kind.resource_type.schema()).filter(|it| it.is_exact());
        let Some(schema) = schema.filter(|_| dialect.has(Difference::RelevantPathsFitSchema))
        else {
            return keys.collect();
        };
        let step = |ty: &mut &'a Type, key: Key| {
            *ty = match (*ty, &key) {
                (Type::Object(object), Key::Name(name)) => object.get(name)?,
                (Type::Map(element), Key::Name(_)) | (Type::List(element), Key::Index(_)) => {
                    element
                }
                _ => return None,
            };
            Some(key)
        };
        keys.scan(schema.ty(), step).collect()
    }
}

/// The argument of that name, or the blocks of that type, written out or dynamic.
fn part_of(body: &Body, name: &str) -> Body {
    let attributes = body.attributes.iter().filter(|it| *it.name.text == *name);
    let blocks = body.blocks.iter().filter(|block| body::is_for(block, name));
    Body { attributes: attributes.cloned().collect(), blocks: blocks.cloned().collect(), ..*body }
}
