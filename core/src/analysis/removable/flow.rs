//! Follows a `count` or `for_each` back to the literals whose elements decide its instances.

use std::collections::HashSet;

use super::lead::{Lead, Way, splat_ways, way_of_key, way_of_step};
use crate::analysis::site::{bare, path_of};
use crate::config::{Config, ModuleId, Repetition};
use crate::dialect::Dialect;
use crate::graph::{Reference, Subject};
use crate::limits;
use crate::source::Span;
use crate::syntax::{Body, Call, Expression, For, Kind, Traversal};

/// Longer ways into a value than this come only from references that form a cycle.
const LONGEST_PATH: usize = 16;

/// Functions whose result has an element for some or all elements of their arguments.
const PASS_ELEMENTS: &[&str] = &[
    "chunklist",
    "coalesce",
    "coalescelist",
    "compact",
    "concat",
    "distinct",
    "formatlist",
    "keys",
    "matchkeys",
    "max",
    "merge",
    "min",
    "nonsensitive",
    "reverse",
    "setintersection",
    "setproduct",
    "setsubtract",
    "setunion",
    "slice",
    "sort",
    "tolist",
    "tomap",
    "toset",
    "transpose",
    "try",
    "values",
];

pub(super) struct Flow<'a> {
    config: &'a Config,
    dialect: Dialect,
    waiting: Vec<Lead>,
    literals: Vec<Expression>,
}

impl<'a> Flow<'a> {
    pub fn new(config: &'a Config, dialect: Dialect) -> Self {
        Self { config, dialect, waiting: Vec::new(), literals: Vec::new() }
    }

    /// The literals that feed one block and its `dynamic` blocks. `steps` counts all blocks' work.
    pub fn literals(
        mut self,
        module: ModuleId,
        repetition: &Repetition,
        body: Option<&Body>,
        steps: &mut usize,
    ) -> Vec<Expression> {
        self.repetition(module, repetition);
        if let Some(body) = body {
            let start = Lead::new(module, &Expression::new(Kind::Null, body.span), &[]);
            self.dynamic_blocks(&start.within(repetition), body);
        }
        let mut seen = HashSet::<(ModuleId, Span, usize, Vec<Way>)>::new();
        while let Some(lead) = self.waiting.pop().filter(|_| *steps < limits::ANALYSIS_STEPS) {
            *steps += 1;
            let Lead { module, expression, path, .. } = &lead;
            if path.len() <= LONGEST_PATH
                && seen.insert((*module, expression.span, expression.height(), path.clone()))
            {
                self.visit(&lead);
            }
        }
        self.literals
    }

    fn repetition(&mut self, module: ModuleId, repetition: &Repetition) {
        self.waiting.extend(match repetition {
            Repetition::Count(count) => Some(Lead::new(module, count, &[Way::Scalar])),
            Repetition::ForEach(collection) => Some(Lead::new(module, collection, &[])),
            Repetition::Single | Repetition::Enabled(_) => None,
        });
    }

    fn dynamic_blocks(&mut self, outer: &Lead, body: &Body) {
        for block in body.blocks.iter() {
            let collection = block.body.attribute("for_each").map(|it| &it.value);
            let (Some(collection), "dynamic", [label]) =
                (collection, &*block.type_name.text, &block.labels[..])
            else {
                self.dynamic_blocks(outer, &block.body);
                continue;
            };
            // `cond ? [1] : []` switches a block on: its `1` stands for nothing.
            if !is_switch(collection) {
                self.waiting.push(outer.to(collection, &[]));
            }
            let iterator = block.body.attribute("iterator").and_then(|it| it.value.as_keyword());
            let name = iterator.as_ref().unwrap_or(&label.text);
            self.dynamic_blocks(&outer.binding(name, Some(collection), true), &block.body);
        }
    }

    fn visit(&mut self, lead: &Lead) {
        let expression = bare(&lead.expression);
        let path = &lead.path[..];
        let inside = |way: Way| [&[way], path].concat();
        match &expression.kind {
            Kind::Tuple(_) | Kind::Object(_) => self.literal(lead, expression),
            Kind::Reference(traversal) => self.reference(lead, traversal),
            Kind::Attribute { source, name } => {
                self.waiting.push(lead.to(source, &inside(Way::Named(name.text.clone()))));
            }
            Kind::Index { source, key, .. } => {
                self.waiting.push(lead.to(source, &inside(way_of_key(key))));
            }
            Kind::Splat { source, .. } if path.is_empty() => {
                self.waiting.push(lead.to(source, &[]))
            }
            Kind::Splat { source, each, .. } => {
                let path = if path[0] == Way::Nested { path } else { &path[1..] };
                self.waiting.push(lead.to(source, &[&splat_ways(each), path].concat()));
                if lead.path == [Way::Nested] {
                    self.waiting.push(lead.to(source, &[]));
                }
            }
            Kind::Call(call) => self.call(lead, call),
            Kind::For(each) => self.for_expression(lead, each),
            Kind::Conditional { condition, if_true, if_false } => {
                self.waiting.extend([lead.to(if_true, path), lead.to(if_false, path)]);
                self.waiting.push(lead.to(condition, &[Way::Scalar]));
            }
            Kind::Binary { left, right, .. } => {
                self.waiting.extend([left, right].map(|side| lead.to(side, &[Way::Scalar])));
            }
            Kind::Unary { operand, .. } => self.waiting.push(lead.to(operand, &[Way::Scalar])),
            _ => {}
        }
    }

    fn literal(&mut self, lead: &Lead, literal: &Expression) {
        let elements = literal.as_list().unwrap_or_default();
        let items = literal.as_map().unwrap_or_default();
        let Some((way, rest)) = lead.path.split_first() else {
            return self.literals.push(literal.clone());
        };
        let mut go = |part: &Expression, path: &[Way]| {
            if !matches!(part.kind, Kind::String(_) | Kind::Number(_) | Kind::Bool(_)) {
                self.waiting.push(lead.to(part, path));
            }
        };
        match way {
            Way::Scalar => {}
            Way::Position(index) => elements.get(*index).into_iter().for_each(|it| go(it, rest)),
            Way::Named(name) => {
                let named = items.iter().filter(|item| match way_of_key(&item.key) {
                    Way::Named(key) => key == *name,
                    _ => true,
                });
                named.for_each(|item| go(&item.value, rest));
            }
            Way::Any => {
                let parts = elements.iter().chain(items.iter().map(|item| &item.value));
                parts.for_each(|part| go(part, rest));
            }
            Way::Nested => {
                elements.iter().for_each(|element| go(element, &lead.path));
                match rest {
                    [] if literal.as_list().is_some() => self.literals.push(literal.clone()),
                    [] => {}
                    [_, inside @ ..] => elements.iter().for_each(|element| go(element, inside)),
                }
            }
        }
    }

    fn for_expression(&mut self, lead: &Lead, each: &For) {
        let mut inner = lead.binding(&each.value_variable.text, Some(&each.collection), false);
        if let Some(key) = &each.key_variable {
            inner = inner.binding(&key.text, None, false);
        }
        match &lead.path[..] {
            [Way::Scalar] => return,
            [] => {}
            [Way::Nested] => self.waiting.push(inner.to(&each.value, &lead.path)),
            [Way::Nested, _, rest @ ..] => {
                let paths = [&lead.path[..], rest];
                return self.waiting.extend(paths.map(|path| inner.to(&each.value, path)));
            }
            [_, rest @ ..] => return self.waiting.push(inner.to(&each.value, rest)),
        }
        self.waiting.push(lead.to(&each.collection, &[]));
        self.waiting.extend(each.condition.iter().map(|filter| inner.to(filter, &[Way::Scalar])));
    }

    fn call(&mut self, lead: &Lead, call: &Call) {
        let path = &lead.path[..];
        let inside = |way: Way| [&[way], path].concat();
        let name = call.name.text.trim_start_matches("core::");
        let mut go = |argument, path: &[Way]| self.waiting.push(lead.to(argument, path));
        match (name, &call.arguments[..]) {
            ("length" | "contains", [collection, ..]) => go(collection, &[]),
            ("range", bounds) => bounds.iter().for_each(|bound| go(bound, &[Way::Scalar])),
            ("flatten", [lists]) => go(lists, &inside(Way::Nested)),
            ("zipmap", [keys, _]) if path.is_empty() => go(keys, &[]),
            ("element" | "lookup", [collection, key, default @ ..]) => {
                go(collection, &inside(way_of_key(key)));
                default.iter().for_each(|default| go(default, path));
            }
            (_, arguments) if PASS_ELEMENTS.contains(&name) => {
                // Positions and keys may differ between a function's result and its arguments.
                let path = match path {
                    [Way::Position(_), rest @ ..] => [&[Way::Any], rest].concat(),
                    [Way::Nested, ..] if name == "values" => inside(Way::Any),
                    _ => path.to_vec(),
                };
                for (position, argument) in arguments.iter().enumerate() {
                    if call.expands_last && position + 1 == arguments.len() {
                        go(argument, &[&[Way::Any], &path[..]].concat());
                        go(argument, &[]);
                    } else {
                        go(argument, &path);
                    }
                }
            }
            _ => {}
        }
    }

    fn reference(&mut self, lead: &Lead, traversal: &Traversal) {
        let path_after = |steps: usize| {
            let written = path_of(traversal.steps.get(steps..).unwrap_or_default());
            written
                .into_iter()
                .map(way_of_step)
                .chain(lead.path.iter().cloned())
                .collect::<Vec<_>>()
        };
        let mut bound = std::iter::successors(lead.names.as_ref(), |bound| bound.outer.as_ref());
        if let Some(bound) = bound.find(|bound| bound.name == traversal.root.text) {
            let path = [vec![Way::Any], path_after(usize::from(bound.is_pair))].concat();
            return self
                .waiting
                .extend(bound.collection.iter().map(|it| it.to(&it.expression, &path)));
        }
        if let Ok(Reference { subject, steps }) = Reference::parse(traversal, self.dialect) {
            let next = self.definition(lead.module, &subject, &path_after(steps));
            self.waiting.extend(next);
        }
    }

    /// Stops at anything declared secret, whose elements must not be named.
    fn definition(&mut self, id: ModuleId, subject: &Subject, path: &[Way]) -> Option<Lead> {
        let config = self.config;
        let module = config.module(id);
        let mut instance = |repetition: &Repetition| match (repetition, path) {
            (Repetition::Single | Repetition::Enabled(_), _) => Some(path),
            (_, [_, rest @ ..]) => Some(rest),
            (_, []) => {
                self.repetition(id, repetition);
                None
            }
        };
        match subject {
            Subject::Local(name) => Some(Lead::new(id, &module.locals.get(name)?.value, path)),
            Subject::Variable(name) => {
                let variable =
                    module.variables.get(name).filter(|it| !it.sensitive && !it.ephemeral)?;
                let call = config.call(id);
                if let Some(argument) = call.and_then(|call| call.arguments.get(name)) {
                    let lead = Lead::new(config.node(id).parent?, &argument.value, path);
                    return Some(lead.within(&call?.repetition));
                }
                let written = match config.inputs.get(name).filter(|_| call.is_none()) {
                    Some(input) => &input.written,
                    None => &variable.written_default,
                };
                Some(Lead::new(id, written.as_ref()?, path))
            }
            Subject::Call(name) => {
                let [Way::Named(output), path @ ..] =
                    instance(&module.calls.get(name)?.repetition)?
                else {
                    return None;
                };
                let child = config.child(id, name)?;
                let output = config.module(child).outputs.get(output).filter(|it| !it.sensitive)?;
                Some(Lead::new(child, output.value.as_ref()?, path))
            }
            Subject::Resource(address) => {
                let resource = module.resources.get(address)?;
                let [Way::Named(name), path @ ..] = instance(&resource.repetition)? else {
                    return None;
                };
                let argument = &resource.body.attribute(name)?.value;
                Some(Lead::new(id, argument, path).within(&resource.repetition))
            }
            _ => None,
        }
    }
}

fn is_switch(collection: &Expression) -> bool {
    let is_trivial = |branch: &Expression| branch.as_list().is_some_and(|list| list.len() <= 1);
    matches!(&bare(collection).kind, Kind::Conditional { if_true, if_false, .. }
        if is_trivial(if_true) && is_trivial(if_false))
}
