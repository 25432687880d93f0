//! An expression together with the names that it can read, so that it can be evaluated again.

use std::rc::Rc;

use super::analyzer::{Analyzer, holder, with_key};
use crate::addr::{Key, ModuleInstance, PathStep, Target};
use crate::config::Repetition;
use crate::graph::{Reference, Subject};
use crate::syntax::{Expression, ExpressionKind, For, Step, Traversal};
use crate::value::{Data, Value};

/// The names that an expression sees: a module instance's, and those bound around it.
#[derive(Clone, Debug)]
pub struct Frame {
    pub module: ModuleInstance,
    /// The innermost comes last.
    pub bindings: Vec<Binding>,
}

/// A variable of a `for`, or `count`, or `each`.
#[derive(Clone, Debug)]
pub struct Binding {
    pub name: Rc<str>,
    pub value: Value,
    /// The collection that is iterated over. For `count`, the count itself.
    pub collection: Rc<Site>,
    /// The current element's key in that collection.
    pub key: Value,
}

/// An expression, and the frame in which it is evaluated.
#[derive(Clone, Debug)]
pub struct Site {
    pub frame: Frame,
    pub expression: Expression,
}

impl Frame {
    pub fn new(module: ModuleInstance) -> Self {
        Self { module, bindings: Vec::new() }
    }

    pub fn at(&self, expression: &Expression) -> Site {
        Site { frame: self.clone(), expression: expression.clone() }
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().rfind(|binding| &*binding.name == name)
    }

    pub(super) fn bind(
        &mut self,
        name: &Rc<str>,
        value: Value,
        collection: &Rc<Site>,
        key: &Value,
    ) {
        let (name, collection, key) = (name.clone(), collection.clone(), key.clone());
        self.bindings.push(Binding { name, value, collection, key });
    }
}

impl Site {
    /// The site of a subexpression, in the same frame.
    pub fn part(&self, expression: &Expression) -> Self {
        self.frame.at(expression)
    }
}

/// An expression without wrappers that leave its value as it is: `(x)` and `"${x}"` give `x`.
pub fn bare(mut expression: &Expression) -> &Expression {
    while let ExpressionKind::Parentheses(inner)
    | ExpressionKind::Interpolation(inner)
    | ExpressionKind::JsonString { template: inner, .. } = &expression.kind
    {
        expression = inner;
    }
    expression
}

pub(super) fn step_of_key(key: &Value) -> Option<PathStep> {
    match key.data() {
        Data::String(name) => Some(PathStep::Key(name.clone())),
        _ => key.as_number()?.to_usize().map(PathStep::Index),
    }
}

/// The steps of a reference as a path, up to the first index that is not a literal key.
pub(super) fn path_of(steps: &[Step]) -> Vec<PathStep> {
    let step = |step: &Step| match step {
        Step::Attribute(name) => Some(PathStep::Attribute(name.text.clone())),
        Step::Index { key, .. } => match key.as_key()? {
            Key::Name(name) => Some(PathStep::Key(name)),
            Key::Index(index) => Some(PathStep::Index(index)),
            Key::None => None,
        },
    };
    steps.iter().map_while(step).collect()
}

/// Takes an instance's key off the front of a path, if the block has keys.
pub(super) fn split_key<'p>(
    repetition: &Repetition,
    path: &'p [PathStep],
) -> Option<(Key, &'p [PathStep])> {
    if !matches!(repetition, Repetition::Count(_) | Repetition::ForEach(_)) {
        return Some((Key::None, path));
    }
    Some(match path.split_first()? {
        (PathStep::Index(index), rest) => (Key::Index(*index), rest),
        (PathStep::Attribute(name) | PathStep::Key(name), rest) => (Key::Name(name.clone()), rest),
    })
}

pub(super) fn name_of_step(step: &PathStep) -> Option<&Rc<str>> {
    match step {
        PathStep::Attribute(name) | PathStep::Key(name) => Some(name),
        PathStep::Index(_) => None,
    }
}

impl Analyzer<'_> {
    /// The `count`, `for_each` or `enabled` of a block.
    pub fn repetition_site(&self, block: &Target) -> Option<Site> {
        Some(Frame::new(holder(block)).at(self.block(block)?.repetition.expr()?))
    }

    /// The frame of the arguments of one resource or module instance, with its `count` or `each`.
    pub fn frame_of(&self, instance: &Target) -> Frame {
        let block = with_key(instance, Key::None);
        let mut frame = Frame::new(holder(&block));
        let Some(collection) = self.repetition_site(&block).map(Rc::new) else { return frame };
        match instance.key() {
            Key::None => {}
            Key::Index(index) => {
                let key = Value::number(*index);
                let count = Value::object([("index", key.clone())]);
                frame.bind(&"count".into(), count, &collection, &key);
            }
            Key::Name(name) => {
                let key = Value::string(name.clone());
                let all = self.expanded(&block).and_then(|expanded| expanded.value.as_ref());
                let value = all.and_then(|all| all.get(name)).unwrap_or(&key).clone();
                let each = Value::object([("key", key.clone()), ("value", value)]);
                frame.bind(&"each".into(), each, &collection, &key);
            }
        }
        frame
    }

    /// A frame for each element that a `for` goes through; none if its collection is unknown.
    pub fn iterations<'f>(
        &self,
        frame: &'f Frame,
        each: &'f For,
    ) -> impl Iterator<Item = Frame> + use<'f> {
        let site = Rc::new(frame.at(&each.collection));
        let collection = self.value(&site);
        let marked = |value: &Value| value.clone().marked(collection.marks());
        let entries = collection.entries().map(|(key, value)| (marked(&key), marked(value)));
        entries.collect::<Vec<_>>().into_iter().map(move |(key, value)| {
            let mut frame = frame.clone();
            if let Some(name) = &each.key_variable {
                frame.bind(&name.text, key.clone(), &site, &key);
            }
            frame.bind(&each.value_variable.text, value, &site, &key);
            frame
        })
    }

    /// Whether an iteration passes the filter; `true` when there is none.
    pub fn verdict(&self, iteration: &Frame, each: &For) -> Value {
        let condition = each.condition.as_ref();
        condition.map_or(Value::bool(true), |condition| self.value(&iteration.at(condition)))
    }

    /// Splits `var.a.b[0]` into what it names (`var.a`) and the path into that (`.b[0]`).
    /// `None` for `count`, `each` and loop variables.
    pub fn subject(
        &self,
        frame: &Frame,
        traversal: &Traversal,
    ) -> Option<(Subject, Vec<PathStep>)> {
        if frame.binding(&traversal.root.text).is_some() {
            return None;
        }
        let reference = Reference::parse(traversal, self.dialect()).ok()?;
        let path = path_of(reference.rest(traversal));
        Some((reference.subject, path))
    }

    /// The expression behind a local, a called module's variable, or a module's output,
    /// and what is left of `path` to follow inside its value.
    pub fn definition<'p>(
        &self,
        module: &ModuleInstance,
        subject: &Subject,
        path: &'p [PathStep],
    ) -> Option<(Site, &'p [PathStep])> {
        let config = self.config();
        let id = config.find(module)?;
        match subject {
            Subject::Local(name) => Some((
                Frame::new(module.clone()).at(&config.module(id).locals.get(name)?.value),
                path,
            )),
            Subject::Variable(name) => {
                let argument = &config.call(id)?.arguments.get(name)?.value;
                Some((self.frame_of(&Target::Module(module.clone())).at(argument), path))
            }
            Subject::Call(name) => {
                let (key, path) = split_key(&config.module(id).calls.get(name)?.repetition, path)?;
                let (output, path) = path.split_first()?;
                let outputs = &config.module(config.child(id, name)?).outputs;
                let value = outputs.get(name_of_step(output)?)?.value.as_ref()?;
                Some((Frame::new(module.child(name.clone(), key)).at(value), path))
            }
            _ => None,
        }
    }

    /// The expression that defines a reference: given `locals { a = { b = f(x) } }`, `local.a.b`
    /// leads to `f(x)`. `None` if no single expression does.
    pub fn follow(&self, site: &Site) -> Option<Site> {
        let ExpressionKind::Reference(traversal) = &bare(&site.expression).kind else {
            return None;
        };
        let (subject, path) = self.subject(&site.frame, traversal)?;
        let (definition, path) = self.definition(&site.frame.module, &subject, &path)?;
        path.iter()
            .try_fold(definition, |site, step| Some(site.part(self.literal_part(&site, step)?)))
    }

    /// Repeats [`Self::follow`] as far as it leads.
    pub fn resolve(&self, site: &Site) -> Site {
        let chain = std::iter::successors(Some(site.clone()), |site| self.follow(site));
        let last = chain.take(self.longest_chain()).last().unwrap_or_else(|| site.clone());
        last.part(bare(&last.expression))
    }

    /// The part of a list or map literal that a step leads to.
    pub(super) fn literal_part<'s>(
        &self,
        site: &'s Site,
        step: &PathStep,
    ) -> Option<&'s Expression> {
        match (&bare(&site.expression).kind, step) {
            (ExpressionKind::Tuple(elements), PathStep::Index(index)) => elements.get(*index),
            (ExpressionKind::Object(items), _) => {
                let name = name_of_step(step)?;
                let is_named = |key: &Expression| match &key.kind {
                    ExpressionKind::BareKey(text) | ExpressionKind::String(text) => text == name,
                    _ => super::label::text_of(&self.value(&site.part(key))).as_ref() == Some(name),
                };
                items.iter().rfind(|item| is_named(&item.key)).map(|item| &item.value)
            }
            _ => None,
        }
    }
}
