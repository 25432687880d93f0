//! Follows a `count` or `for_each` back to the literals whose elements decide its instances.
//!
//! From `count = length(local.app.zones)` and `locals { app = { zones = ["a", "b"] } }` it finds
//! `["a", "b"]`. It reads only the text, and evaluates nothing.

use foldhash::HashSet;

use super::element_source::{
    ElementSource, Selector, selector_of_key, selector_of_step, splat_selectors,
};
use crate::analysis::site::{bare, path_of};
use crate::config::{Config, ModuleId, Repetition};
use crate::dialect::Dialect;
use crate::graph::{Reference, Subject};
use crate::limits;
use crate::source::Span;
use crate::syntax::{Body, Call, Expression, ExpressionKind, For, Traversal};

/// A longer path than this comes only from references that form a cycle.
const LONGEST_PATH: usize = 16;

/// Functions whose result has an element for some or all elements of their arguments.
const FUNCTIONS_KEEPING_ELEMENTS: &[&str] = &[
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

pub(super) struct LiteralSearch<'a> {
    config: &'a Config,
    dialect: Dialect,
    waiting: Vec<ElementSource>,
    literals: Vec<Expression>,
}

impl<'a> LiteralSearch<'a> {
    pub fn new(config: &'a Config, dialect: Dialect) -> Self {
        Self { config, dialect, waiting: Vec::new(), literals: Vec::new() }
    }

    /// The literals that feed one block and its `dynamic` blocks. `steps` counts the work done
    /// for all blocks so far, against a limit.
    pub fn literals(
        mut self,
        module: ModuleId,
        repetition: &Repetition,
        body: Option<&Body>,
        steps: &mut usize,
    ) -> Vec<Expression> {
        self.repetition(module, repetition);
        if let Some(body) = body {
            let start =
                ElementSource::new(module, &Expression::new(ExpressionKind::Null, body.span), &[]);
            self.dynamic_blocks(&start.within(repetition), body);
        }
        let mut seen = HashSet::<(ModuleId, Span, usize, Vec<Selector>)>::default();
        while let Some(current) = self.waiting.pop().filter(|_| *steps < limits::ANALYSIS_STEPS) {
            *steps += 1;
            let ElementSource { module, expression, path, .. } = &current;
            if path.len() <= LONGEST_PATH
                && seen.insert((*module, expression.span, expression.height(), path.clone()))
            {
                self.visit(&current);
            }
        }
        self.literals
    }

    fn repetition(&mut self, module: ModuleId, repetition: &Repetition) {
        self.waiting.extend(match repetition {
            Repetition::Count(count) => {
                Some(ElementSource::new(module, count, &[Selector::Scalar]))
            }
            Repetition::ForEach(collection) => Some(ElementSource::new(module, collection, &[])),
            Repetition::Single | Repetition::Enabled(_) => None,
        });
    }

    fn dynamic_blocks(&mut self, outer: &ElementSource, body: &Body) {
        for block in body.blocks.iter() {
            let collection = block.body.attribute("for_each").map(|it| &it.value);
            let (Some(collection), "dynamic", [label]) =
                (collection, &*block.type_name.text, &block.labels[..])
            else {
                self.dynamic_blocks(outer, &block.body);
                continue;
            };
            // `cond ? [1] : []` only switches a block on, so its `1` is no element to remove.
            if !is_switch(collection) {
                self.waiting.push(outer.to(collection, &[]));
            }
            let iterator = block.body.attribute("iterator").and_then(|it| it.value.as_keyword());
            let name = iterator.as_ref().unwrap_or(&label.text);
            self.dynamic_blocks(&outer.binding(name, Some(collection), true), &block.body);
        }
    }

    fn visit(&mut self, current: &ElementSource) {
        let expression = bare(&current.expression);
        let path = &current.path[..];
        let inside = |selector: Selector| [&[selector], path].concat();
        match &expression.kind {
            ExpressionKind::Tuple(_) | ExpressionKind::Object(_) => {
                self.literal(current, expression)
            }
            ExpressionKind::Reference(traversal) => self.reference(current, traversal),
            ExpressionKind::Attribute { source, name } => {
                self.waiting.push(current.to(source, &inside(Selector::Named(name.text.clone()))));
            }
            ExpressionKind::Index { source, key, .. } => {
                self.waiting.push(current.to(source, &inside(selector_of_key(key))));
            }
            ExpressionKind::Splat { source, .. } if path.is_empty() => {
                self.waiting.push(current.to(source, &[]))
            }
            ExpressionKind::Splat { source, each, .. } => {
                let path = if path[0] == Selector::Nested { path } else { &path[1..] };
                self.waiting.push(current.to(source, &[&splat_selectors(each), path].concat()));
                if current.path == [Selector::Nested] {
                    self.waiting.push(current.to(source, &[]));
                }
            }
            ExpressionKind::Call(call) => self.call(current, call),
            ExpressionKind::For(each) => self.for_expression(current, each),
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                self.waiting.extend([current.to(if_true, path), current.to(if_false, path)]);
                self.waiting.push(current.to(condition, &[Selector::Scalar]));
            }
            ExpressionKind::Binary { left, right, .. } => {
                self.waiting
                    .extend([left, right].map(|side| current.to(side, &[Selector::Scalar])));
            }
            ExpressionKind::Unary { operand, .. } => {
                self.waiting.push(current.to(operand, &[Selector::Scalar]))
            }
            _ => {}
        }
    }

    fn literal(&mut self, current: &ElementSource, literal: &Expression) {
        let elements = literal.as_list().unwrap_or_default();
        let items = literal.as_map().unwrap_or_default();
        let Some((selector, rest)) = current.path.split_first() else {
            return self.literals.push(literal.clone());
        };
        let mut go = |part: &Expression, path: &[Selector]| {
            if !matches!(
                part.kind,
                ExpressionKind::String(_) | ExpressionKind::Number(_) | ExpressionKind::Bool(_)
            ) {
                self.waiting.push(current.to(part, path));
            }
        };
        match selector {
            Selector::Scalar => {}
            Selector::Position(index) => {
                elements.get(*index).into_iter().for_each(|it| go(it, rest))
            }
            Selector::Named(name) => {
                let named = items.iter().filter(|item| match selector_of_key(&item.key) {
                    Selector::Named(key) => key == *name,
                    _ => true,
                });
                named.for_each(|item| go(&item.value, rest));
            }
            Selector::Any => {
                let parts = elements.iter().chain(items.iter().map(|item| &item.value));
                parts.for_each(|part| go(part, rest));
            }
            Selector::Nested => {
                elements.iter().for_each(|element| go(element, &current.path));
                match rest {
                    [] if literal.as_list().is_some() => self.literals.push(literal.clone()),
                    [] => {}
                    [_, inside @ ..] => elements.iter().for_each(|element| go(element, inside)),
                }
            }
        }
    }

    fn for_expression(&mut self, current: &ElementSource, each: &For) {
        let mut inner = current.binding(&each.value_variable.text, Some(&each.collection), false);
        if let Some(key) = &each.key_variable {
            inner = inner.binding(&key.text, None, false);
        }
        match &current.path[..] {
            [Selector::Scalar] => return,
            [] => {}
            [Selector::Nested] => self.waiting.push(inner.to(&each.value, &current.path)),
            [Selector::Nested, _, rest @ ..] => {
                let paths = [&current.path[..], rest];
                return self.waiting.extend(paths.map(|path| inner.to(&each.value, path)));
            }
            [_, rest @ ..] => return self.waiting.push(inner.to(&each.value, rest)),
        }
        self.waiting.push(current.to(&each.collection, &[]));
        self.waiting
            .extend(each.condition.iter().map(|filter| inner.to(filter, &[Selector::Scalar])));
    }

    fn call(&mut self, current: &ElementSource, call: &Call) {
        let path = &current.path[..];
        let inside = |selector: Selector| [&[selector], path].concat();
        let name = call.name.text.trim_start_matches("core::");
        let mut go = |argument, path: &[Selector]| self.waiting.push(current.to(argument, path));
        match (name, &call.arguments[..]) {
            ("length" | "contains", [collection, ..]) => go(collection, &[]),
            ("range", bounds) => bounds.iter().for_each(|bound| go(bound, &[Selector::Scalar])),
            ("flatten", [lists]) => go(lists, &inside(Selector::Nested)),
            ("zipmap", [keys, _]) if path.is_empty() => go(keys, &[]),
            ("element" | "lookup", [collection, key, default @ ..]) => {
                go(collection, &inside(selector_of_key(key)));
                default.iter().for_each(|default| go(default, path));
            }
            (_, arguments) if FUNCTIONS_KEEPING_ELEMENTS.contains(&name) => {
                // Positions and keys may differ between a function's result and its arguments.
                let path = match path {
                    [Selector::Position(_), rest @ ..] => [&[Selector::Any], rest].concat(),
                    [Selector::Nested, ..] if name == "values" => inside(Selector::Any),
                    _ => path.to_vec(),
                };
                for (position, argument) in arguments.iter().enumerate() {
                    if call.expands_last && position + 1 == arguments.len() {
                        go(argument, &[&[Selector::Any], &path[..]].concat());
                        go(argument, &[]);
                    } else {
                        go(argument, &path);
                    }
                }
            }
            _ => {}
        }
    }

    fn reference(&mut self, current: &ElementSource, traversal: &Traversal) {
        let path_after = |steps: usize| {
            let written = path_of(traversal.steps.get(steps..).unwrap_or_default());
            written
                .into_iter()
                .map(selector_of_step)
                .chain(current.path.iter().cloned())
                .collect::<Vec<_>>()
        };
        let mut bound =
            std::iter::successors(current.variables.as_ref(), |bound| bound.outer.as_ref());
        if let Some(bound) = bound.find(|bound| bound.name == traversal.root.text) {
            let path =
                [vec![Selector::Any], path_after(usize::from(bound.has_key_and_value))].concat();
            return self
                .waiting
                .extend(bound.collection.iter().map(|it| it.to(&it.expression, &path)));
        }
        if let Ok(Reference { subject, steps }) = Reference::parse(traversal, self.dialect) {
            let next = self.definition(current.module, &subject, &path_after(steps));
            self.waiting.extend(next);
        }
    }

    /// Stops at anything declared secret, whose elements must not be named.
    fn definition(
        &mut self,
        id: ModuleId,
        subject: &Subject,
        path: &[Selector],
    ) -> Option<ElementSource> {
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
            Subject::Local(name) => {
                Some(ElementSource::new(id, &module.locals.get(name)?.value, path))
            }
            Subject::Variable(name) => {
                let variable =
                    module.variables.get(name).filter(|it| !it.sensitive && !it.ephemeral)?;
                let call = config.call(id);
                if let Some(argument) = call.and_then(|call| call.arguments.get(name)) {
                    let current =
                        ElementSource::new(config.node(id).parent?, &argument.value, path);
                    return Some(current.within(&call?.repetition));
                }
                let written = match config.inputs.get(name).filter(|_| call.is_none()) {
                    Some(input) => &input.written,
                    None => &variable.written_default,
                };
                Some(ElementSource::new(id, written.as_ref()?, path))
            }
            Subject::Call(name) => {
                let [Selector::Named(output), path @ ..] =
                    instance(&module.calls.get(name)?.repetition)?
                else {
                    return None;
                };
                let child = config.child(id, name)?;
                let output = config.module(child).outputs.get(output).filter(|it| !it.sensitive)?;
                Some(ElementSource::new(child, output.value.as_ref()?, path))
            }
            Subject::Resource(address) => {
                let resource = module.resources.get(address)?;
                let [Selector::Named(name), path @ ..] = instance(&resource.repetition)? else {
                    return None;
                };
                let argument = &resource.body.attribute(name)?.value;
                Some(ElementSource::new(id, argument, path).within(&resource.repetition))
            }
            _ => None,
        }
    }
}

fn is_switch(collection: &Expression) -> bool {
    let is_trivial = |branch: &Expression| branch.as_list().is_some_and(|list| list.len() <= 1);
    matches!(&bare(collection).kind, ExpressionKind::Conditional { if_true, if_false, .. }
        if is_trivial(if_true) && is_trivial(if_false))
}
