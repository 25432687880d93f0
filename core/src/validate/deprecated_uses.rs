//! Finds the references that read a deprecated output or attribute.
//!
//! The real tools mark the values. Going by the text costs a plan nothing when nothing is deprecated.

use std::collections::HashMap;
use std::rc::Rc;

use crate::config::Module;
use crate::dialect::Difference;
use crate::graph::{Item, Node, NodeId, Site, Use};
use crate::schema::Block;
use crate::syntax::{Body, Expression, ExpressionKind, Step, Traversal};
use crate::walk::LoadedProject;

/// An output, with its author's note; or a provider's attribute or resource type.
#[derive(Clone)]
pub struct Part {
    pub name: Rc<str>,
    pub note: Option<Rc<str>>,
}

#[derive(Clone)]
enum Holding {
    /// The value itself is deprecated.
    Whole(Part),
    /// It is an object with these attributes, or a collection of such objects.
    Among(Rc<[Part]>),
}

pub struct Tracker<'a> {
    project: &'a LoadedProject,
    holdings: HashMap<NodeId, Holding>,
}

impl<'a> Tracker<'a> {
    pub fn new(project: &'a LoadedProject) -> Self {
        Self { project, holdings: HashMap::new() }
    }

    /// The node's references that deserve a warning. Call it after the nodes that this one needs.
    pub fn visit(&mut self, id: NodeId) -> Vec<(&'a Use, Part)> {
        let LoadedProject { config, graph, dialect, .. } = self.project;
        let (node, mut found) = (&graph[id], Vec::new());
        let own = self.declared(id);
        let is_exempt = own.is_some() && matches!(node.item, Item::Output(_));
        let uses = if self.holdings.is_empty() || is_exempt { &[][..] } else { &node.uses[..] };
        for used in uses.iter().filter(|it| !matches!(it.site, Site::DependsOn | Site::Trigger)) {
            let source = graph.used(config, used).filter(|source| *source != id);
            let Some(read) = source.and_then(|source| self.read(source, node, used)) else {
                continue;
            };
            let is_argument = matches!(node.item, Item::Variable(_));
            match read {
                Holding::Among(_) if is_argument || matches!(node.item, Item::Local(_)) => {
                    self.holdings.insert(id, read);
                }
                Holding::Among(parts) => found.extend(parts.first().map(|it| (used, it.clone()))),
                Holding::Whole(part) => {
                    if is_argument && !dialect.has(Difference::DeprecationTitles) {
                        self.holdings.insert(id, Holding::Whole(part.clone()));
                    }
                    found.push((used, part));
                }
            }
        }
        self.holdings.extend(own.map(|own| (id, own)));
        found
    }

    fn declared(&self, id: NodeId) -> Option<Holding> {
        let LoadedProject { config, graph, dialect, .. } = self.project;
        let module = config.module(graph[id].module);
        let parts: Rc<[Part]> = match &graph[id].item {
            Item::Output(name) => return output(module, name).map(Holding::Whole),
            Item::Close => module.outputs.keys().filter_map(|name| output(module, name)).collect(),
            Item::Resource(address) => {
                let schema = self.schema(id)?;
                if schema.is_deprecated() && !dialect.has(Difference::DeprecationTitles) {
                    return Some(Holding::Whole(attribute(&address.type_name)));
                }
                schema
                    .members
                    .iter()
                    .filter(|it| it.deprecated)
                    .map(|it| attribute(&it.name))
                    .collect()
            }
            _ => return None,
        };
        (!parts.is_empty()).then_some(Holding::Among(parts))
    }

    fn schema(&self, id: NodeId) -> Option<&'a Block> {
        Some(&**self.project.resolved_type(id)?.resource_type.schema()).filter(|it| it.is_exact())
    }

    /// What a reference takes out of a node's value.
    fn read(&self, source: NodeId, node: &Node, used: &Use) -> Option<Holding> {
        let holding = self.holdings.get(&source)?;
        let Holding::Among(parts) = holding else { return Some(holding.clone()) };
        let named =
            |name: &str| parts.iter().find(|it| *it.name == *name).cloned().map(Holding::Whole);
        if let Some(name) = self.project.graph.rest(used).iter().find_map(Step::as_attribute) {
            return named(&name.text);
        }
        if self.schema(source).is_some() && self.project.dialect.has(Difference::DeprecationTitles)
        {
            return None;
        }
        let expression = enclosing(self.project, node, &used.traversal)?;
        if passes_on(expression, &used.traversal) {
            return Some(holding.clone());
        }
        // `block[each.key].name`, `block[*].name` or `for it in block : it.name`.
        let mut picked = None;
        expression.walk(&mut |part: &Expression| {
            let name = match &part.kind {
                ExpressionKind::Attribute { source, name } if holds(source, &used.traversal) => {
                    Some(name)
                }
                ExpressionKind::Splat { source, each, .. } if holds(source, &used.traversal) => {
                    let ExpressionKind::Attribute { name, .. } = &each.kind else { return };
                    Some(name)
                }
                ExpressionKind::For(each) if holds(&each.collection, &used.traversal) => {
                    let ExpressionKind::Reference(value) = &each.value.kind else { return };
                    let is_element = value.root.text == each.value_variable.text;
                    value.steps.first().and_then(Step::as_attribute).filter(|_| is_element)
                }
                _ => None,
            };
            picked = picked.take().or_else(|| named(&name?.text));
        });
        picked
    }
}

fn output(module: &Module, name: &Rc<str>) -> Option<Part> {
    Some(Part { name: name.clone(), note: Some(module.outputs.get(name)?.deprecated.clone()?) })
}

fn attribute(name: &Rc<str>) -> Part {
    Part { name: name.clone(), note: None }
}

fn holds(expression: &Expression, reference: &Traversal) -> bool {
    expression.span.encloses(reference.span())
}

/// Whether the expression's value has the objects that the reference names in it, whole.
fn passes_on(expression: &Expression, reference: &Traversal) -> bool {
    match &expression.kind {
        ExpressionKind::Reference(_) => holds(expression, reference),
        ExpressionKind::Index { source: inner, .. } | ExpressionKind::Parentheses(inner) => {
            passes_on(inner, reference)
        }
        ExpressionKind::Tuple(elements) => elements.iter().any(|it| passes_on(it, reference)),
        ExpressionKind::Object(items) => items.iter().any(|it| passes_on(&it.value, reference)),
        _ => false,
    }
}

/// The value of the argument, local or output in which a reference stands.
fn enclosing<'a>(
    project: &'a LoadedProject,
    node: &Node,
    reference: &Traversal,
) -> Option<&'a Expression> {
    let module = project.config.module(node.module);
    let expression = match &node.item {
        Item::Local(name) => &module.locals.get(name)?.value,
        Item::Output(name) => module.outputs.get(name)?.value.as_ref()?,
        Item::Variable(name) => &project.config.call(node.module)?.arguments.get(name)?.value,
        Item::Resource(address) => in_body(&module.resources.get(address)?.body, reference)?,
        _ => return None,
    };
    Some(expression).filter(|it| holds(it, reference))
}

fn in_body<'a>(body: &'a Body, reference: &Traversal) -> Option<&'a Expression> {
    let mut values = body.attributes.iter().map(|attribute| &attribute.value);
    (values.find(|value| holds(value, reference)))
        .or_else(|| body.blocks.iter().find_map(|block| in_body(&block.body, reference)))
}
