//! Finds the values that a plan hides only where a provider receives them.
//!
//! With `value = var.tokens[count.index]` in an `aws_ssm_parameter`, the provider marks `value`
//! sensitive, but `var.tokens` carries no mark. A label or a key made from a token would show what
//! the plan hides. So a text counts as secret if it goes into a sensitive argument, and the plan
//! has it in no attribute that is printed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::label::text_of;
use super::site::{Frame, Site, bare};
use super::written_dynamic::WrittenDynamic;
use super::{Analyzer, holder, with_key};
use crate::addr::{ModuleInstance, Target, quote};
use crate::graph::Item;
use crate::plan::{Expansion, Plan};
use crate::schema;
use crate::source::Span;
use crate::syntax::{self, Body, Expression, ExpressionKind};
use crate::value::{Marks, Value};

pub(super) struct Secrets {
    /// The strings and numbers that go into sensitive arguments.
    ingredients: HashSet<Rc<str>>,
    /// The texts that the plan prints, under each of their words. Most plans never need it.
    printed: OnceCell<HashMap<String, Vec<Rc<str>>>>,
}

impl Analyzer<'_> {
    pub(super) fn is_secret(&self, text: &str) -> bool {
        let Secrets { ingredients, printed } = self.secrets();
        if !ingredients.contains(text) {
            return false;
        }
        let printed = printed.get_or_init(|| printed_texts(self.plan));
        let holders = words(text).map(|word| printed.get(word).map_or(&[][..], Vec::as_slice));
        let fewest = holders.min_by_key(|holders| holders.len()).unwrap_or_default();
        !fewest.iter().any(|holder| holder.contains(text))
    }

    /// Whether source text spells out a secret of this plan, or the value of a sensitive variable.
    pub fn shows_secret(&self, source: &str) -> bool {
        // A text as short as `1` turns up anywhere by chance.
        let is_shown = |text: &str| match text.len() {
            0 => false,
            1..4 => source.contains(&quote(text)),
            _ => source.contains(text) || source.contains(&quote(text)),
        };
        let mut shows =
            self.secrets().ingredients.iter().any(|it| is_shown(it) && self.is_secret(it));
        for node in self.graph().ids().map(|id| &self.graph()[id]) {
            let declared = &self.config().module(node.module).variables;
            let Item::Variable(name) = &node.item else { continue };
            let Some(variable) = declared.get(name).filter(|it| it.marks().secret()) else {
                continue;
            };
            let instances = self.evaluation.instances_of(node.module).iter();
            let values = instances.filter_map(|it| self.evaluation.value(*it, &node.item));
            for value in values.chain(&variable.default) {
                value.walk(&mut |_, part| {
                    shows |= text_of(part).is_some_and(|text| is_shown(&text));
                    true
                });
            }
        }
        shows
    }

    /// The value with a sensitive mark on each part for which [`Self::is_secret`] holds.
    pub(super) fn mark_secrets(&self, value: &Value) -> Value {
        if self.secrets().ingredients.is_empty() {
            return value.clone();
        }
        match text_of(value) {
            Some(text) if self.is_secret(&text) => value.clone().marked(Marks::SENSITIVE),
            _ if value.children().is_empty() => value.clone(),
            _ => value
                .with_children(value.children().iter().map(|it| self.mark_secrets(it)).collect()),
        }
    }

    fn secrets(&self) -> &Secrets {
        self.secrets.get_or_init(|| {
            let mut search = Search {
                analyzer: self,
                pending: Vec::new(),
                seen: HashSet::new(),
                ingredients: HashSet::new(),
            };
            for expansion in &self.plan.expansions {
                search.add_block(expansion);
            }
            while let Some(site) = search.pending.pop() {
                search.trace(&site);
            }
            // This finds those in nested attributes and in JSON bodies, which have no site above.
            for planned in self.plan.changes.iter().filter_map(|change| change.after.as_ref()) {
                planned.walk(&mut |_, part| {
                    if part.marks().secret() {
                        search.add_texts(part);
                    }
                    !part.marks().secret() && part.deep_marks().secret()
                });
            }
            Secrets { ingredients: search.ingredients, printed: OnceCell::new() }
        })
    }
}

/// Goes back from sensitive arguments to the values that they are made of.
struct Search<'a> {
    analyzer: &'a Analyzer<'a>,
    pending: Vec<Site>,
    /// The references that have been followed, each with the module instance that it is in.
    seen: HashSet<(ModuleInstance, Span)>,
    ingredients: HashSet<Rc<str>>,
}

impl Search<'_> {
    fn add_block(&mut self, expansion: &Expansion) -> Option<()> {
        let (analyzer, block) = (self.analyzer, &expansion.block);
        let declared = analyzer.block(block)?;
        let schema =
            analyzer.evaluation.project.resolved_type(declared.node)?.resource_type.schema();
        let body = declared.body.filter(|body| has_secret_argument(body, schema))?;
        match &expansion.keys {
            Some(keys) => {
                for key in keys.iter() {
                    self.add_body(body, schema, &analyzer.frame_of(&with_key(block, key.clone())));
                }
            }
            // A list given to `for_each` is an error, but a hint offers to make keys of it.
            None => {
                for element in expansion.value.as_ref()?.children() {
                    self.add_body(body, schema, &analyzer.frame_of_element(block, element)?);
                }
            }
        }
        Some(())
    }

    fn add_body(&mut self, body: &Body, schema: &schema::Block, frame: &Frame) {
        let secret = body.attributes.iter().filter(|it| is_secret_argument(schema, &it.name.text));
        self.pending.extend(secret.map(|argument| frame.at(&argument.value)));
        for block in body.blocks.iter() {
            let Some((content, schema)) = nested(block, schema) else { continue };
            match WrittenDynamic::of(block) {
                _ if !has_secret_argument(content, schema) => {}
                Some(dynamic) => (dynamic.rounds(self.analyzer, frame))
                    .for_each(|round| self.add_body(content, schema, &round)),
                None => self.add_body(content, schema, frame),
            }
        }
    }

    /// In `base64encode(var.users[count.index].password)`, it takes the password and not the rest of
    /// the user, and then looks at how `var.users` was made.
    fn trace(&mut self, site: &Site) {
        let root = site.part(collection_read_by(&site.expression));
        let is_whole = root.expression.span == bare(&site.expression).span;
        let is_reference = matches!(root.expression.kind, ExpressionKind::Reference(_));
        if is_whole && !is_reference {
            return root.expression.for_each_child(|child| self.pending.push(site.part(child)));
        }
        let is_new = self.seen.insert((site.frame.module.clone(), site.expression.span));
        let differs_by_instance = (syntax::references(&site.expression).iter())
            .any(|used| site.frame.binding(&used.root.text).is_some());
        if is_new || differs_by_instance {
            self.add_texts(&self.analyzer.value(site));
        }
        if is_new && is_whole {
            self.pending.extend(self.analyzer.follow(site));
        } else if is_new {
            let defined = self.analyzer.resolve(&root);
            let is_computed =
                matches!(defined.expression.kind, ExpressionKind::Call(_) | ExpressionKind::For(_));
            self.pending.extend(is_computed.then_some(defined));
        }
    }

    fn add_texts(&mut self, value: &Value) {
        value.walk(&mut |_, part| {
            self.ingredients.extend(text_of(part).filter(|_| part.as_bool().is_none()));
            true
        });
    }
}

impl Analyzer<'_> {
    /// The frame that an instance would have, if `for_each` took a list with this element.
    fn frame_of_element(&self, block: &Target, element: &Value) -> Option<Frame> {
        let mut frame = Frame::new(holder(block));
        let key = if element.as_str().is_some() { element.clone() } else { Value::NULL };
        let each = Value::object([("key", key.clone()), ("value", element.clone())]);
        frame.bind(&"each".into(), each, &Rc::new(self.repetition_site(block)?), &key);
        Some(frame)
    }
}

fn is_secret_argument(schema: &schema::Block, name: &str) -> bool {
    schema.member(name).is_some_and(|member| member.sensitive || member.write_only)
}

fn has_secret_argument(body: &Body, schema: &schema::Block) -> bool {
    let mut blocks = body.blocks.iter().filter_map(|block| nested(block, schema));
    body.attributes.iter().any(|it| is_secret_argument(schema, &it.name.text))
        || blocks.any(|(content, schema)| has_secret_argument(content, schema))
}

/// The body of a nested block, or the `content` of a `dynamic` one, with its schema.
fn nested<'a>(
    block: &'a syntax::Block,
    outer: &'a schema::Block,
) -> Option<(&'a Body, &'a schema::Block)> {
    let (name, body) = match WrittenDynamic::of(block) {
        Some(dynamic) => (block.labels.first()?, dynamic.content),
        None => (&block.type_name, &block.body),
    };
    Some((body, &outer.member(&name.text)?.nested()?.block))
}

/// The `var.a` of `var.a[i].b` or of `element(var.a, i)`. Any other expression gives itself.
fn collection_read_by(mut expression: &Expression) -> &Expression {
    loop {
        expression = match &bare(expression).kind {
            ExpressionKind::Index { source, .. } | ExpressionKind::Attribute { source, .. } => {
                source
            }
            ExpressionKind::Call(call)
                if matches!(&*call.name.text, "element" | "lookup")
                    && !call.arguments.is_empty() =>
            {
                &call.arguments[0]
            }
            _ => return bare(expression),
        };
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn printed_texts(plan: &Plan) -> HashMap<String, Vec<Rc<str>>> {
    let mut by_word = HashMap::<_, Vec<_>>::new();
    for object in plan.changes.iter().flat_map(|change| change.before.iter().chain(&change.after)) {
        object.walk(&mut |_, part| {
            let is_printed = !part.marks().secret();
            if let Some(text) = text_of(part).filter(|_| is_printed) {
                words(&text).for_each(|word| {
                    by_word.entry(word.to_owned()).or_default().push(text.clone());
                });
            }
            is_printed
        });
    }
    by_word
}
