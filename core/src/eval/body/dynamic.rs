//! `dynamic` blocks: one block for each element of a collection.

use std::rc::Rc;

use super::Decoder;
use super::blocks::{Collected, Element};
use super::shape::{brace, check_labels};
use crate::addr::Path;
use crate::diag::Diagnostic;
use crate::eval::Evaluator;
use crate::message;
use crate::schema::Block;
use crate::source::Span;
use crate::syntax::{self, Body, Expression, Role};
use crate::value::{Fingerprint, Members, Origin, Type, Value};

/// What one `dynamic` block came to.
#[derive(Clone, Debug)]
pub struct Unfolded {
    /// Where the generated blocks go: `.rule[0].header`.
    pub path: Path,
    /// The whole `dynamic` block.
    pub span: Span,
    pub for_each: Value,
    /// `None` if `for_each` is unknown or invalid.
    pub rounds: Option<Vec<Round>>,
}

/// `key` and `value` carry the collection's marks, so that showing them reveals nothing.
#[derive(Clone, Debug)]
pub struct Round {
    pub key: Value,
    pub value: Value,
    pub block: Value,
}

struct Generator {
    for_each: Expression,
    iterator: Rc<str>,
    label: Option<Expression>,
    content: Body,
}

impl Decoder {
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn unfold(
        &mut self,
        evaluator: &mut Evaluator,
        block: &syntax::Block,
        schema: &Block,
        labels: Option<usize>,
        collected: &mut Collected,
    ) {
        let mut errors = Vec::new();
        let generator = Generator::read(block, labels, &mut errors).filter(|_| errors.is_empty());
        errors.into_iter().for_each(|error| evaluator.report(error));
        let Some(generator) = generator else { return collected.become_unknown(&Origin::Failed) };
        let for_each = generator.collection(evaluator).marked(self.marks);
        let (outer_marks, was_blind) = (self.marks, self.is_blind);
        let record = self.unfolded.len();
        if !was_blind {
            let (path, span, for_each) = (self.path.clone(), block.span(), for_each.clone());
            self.unfolded.push(Unfolded { path, span, for_each, rounds: None });
        }
        self.marks = for_each.marks();
        if let Some(unknown) = for_each.as_unknown() {
            collected.become_unknown(&unknown.origin);
            if for_each.is_symbol() && !was_blind {
                evaluator.context().demands.likely(&for_each, || Type::list(Type::Dynamic));
                let trace =
                    |it: &mut Evaluator| self.trace(it, &generator, schema, &for_each, block);
                collected.generated.push(evaluator.tentatively(trace));
            }
            if !for_each.has_failed() {
                self.is_blind = true;
                let anything = Value::unknown(Type::Dynamic, unknown.origin.clone());
                self.generate(
                    evaluator,
                    &generator,
                    schema,
                    [anything.clone(), anything],
                    block,
                    collected,
                );
            }
        } else {
            let mut rounds = Vec::new();
            for (key, value) in for_each.entries() {
                if let Err(exceeded) = evaluator.context().budget.charge(1) {
                    evaluator.exceed(exceeded, generator.for_each.span);
                    collected.become_unknown(&Origin::Failed);
                    break;
                }
                let element = [key, value.clone()].map(|part| part.marked(self.marks));
                rounds
                    .push(self.generate(evaluator, &generator, schema, element, block, collected));
            }
            if let Some(record) = self.unfolded.get_mut(record).filter(|_| !was_blind) {
                record.rounds = Some(rounds);
            }
        }
        (self.marks, self.is_blind) = (outer_marks, was_blind);
    }

    /// How the blocks are made from a collection that is not simulated.
    fn trace(
        &mut self,
        evaluator: &mut Evaluator,
        generator: &Generator,
        schema: &Block,
        for_each: &Value,
        written: &syntax::Block,
    ) -> Fingerprint {
        let Some(members) = Members::of(for_each) else { return Fingerprint::BLANK };
        let (recorded, mut discarded) = (self.unfolded.len(), Collected::default());
        let mut fingerprint = members.outline();
        for (key, value, _) in members.entries(&Value::origin_of([for_each])) {
            let round =
                self.generate(evaluator, generator, schema, [key, value], written, &mut discarded);
            fingerprint = fingerprint.with([&round.block]);
        }
        self.unfolded.truncate(recorded);
        fingerprint
    }

    fn generate(
        &mut self,
        evaluator: &mut Evaluator,
        generator: &Generator,
        schema: &Block,
        [key, value]: [Value; 2],
        written: &syntax::Block,
        collected: &mut Collected,
    ) -> Round {
        let iterator = Value::object([("key", key.clone()), ("value", value.clone())]);
        let block = evaluator.with_binding(generator.iterator.clone(), iterator, |evaluator| {
            let label = generator.label.as_ref().filter(|_| !self.is_blind).and_then(|label| {
                evaluate_label(evaluator, label)
                    .inspect_err(|origin| collected.become_unknown(origin))
                    .ok()
            });
            let value = self.element(evaluator, &generator.content, schema, collected.blocks.len());
            let (header, brace) = (written.header, brace(&generator.content));
            collected.blocks.push(Element { label, value: value.clone(), header, brace });
            value
        });
        Round { key, value, block }
    }
}

impl Generator {
    fn read(
        block: &syntax::Block,
        labels: Option<usize>,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let body = settings(block, errors);
        let mut refuse_stray = |title, name: &syntax::Name, known: &[&str]| {
            let error = Diagnostic::error(title, message!("dynamic-stray", name = &name.text));
            errors.push(error.at(name.span).suggest(&name.text, name.span, known.iter().copied()));
        };
        for name in body.attributes.iter().map(|attribute| &attribute.name) {
            let takes_labels = &*name.text == "labels" && labels != Some(0);
            let known = ["for_each", "iterator"];
            if !takes_labels && !known.contains(&&*name.text) {
                refuse_stray(body.unsupported_argument_title(), name, &known);
            }
        }
        for name in
            body.blocks.iter().map(|block| &block.type_name).filter(|name| &*name.text != "content")
        {
            refuse_stray("Unsupported block type", name, &["content"]);
        }
        let needed = [Some("for_each"), (labels == Some(1)).then_some("labels")];
        for name in needed.into_iter().flatten().filter(|name| body.attribute(name).is_none()) {
            let detail = message!("argument-missing", name = name);
            errors.push(Diagnostic::error("Missing required argument", detail).at(brace(&body)));
        }
        let for_each = body.attribute("for_each")?.value.clone();
        let contents: Vec<_> = body.blocks_of("content").collect();
        let content = match contents[..] {
            [content] => check_labels(content, 0, "").map_or(Ok(content.body.clone()), Err),
            [] => {
                Err(Diagnostic::error("Missing dynamic content block", message!("dynamic-content"))
                    .at(brace(&body)))
            }
            [_, extra, ..] => Err(Diagnostic::error(
                "Extraneous dynamic content block",
                message!("dynamic-content"),
            )
            .at(extra.header)),
        };
        let parts = iterator_name(block, &body).and_then(|iterator| {
            Ok(Self {
                for_each,
                iterator,
                label: label_expression(&body, labels)?,
                content: content?,
            })
        });
        parts.map_err(|error| errors.push(error)).ok()
    }

    /// Unlike a resource's, it may be a list, unknown or sensitive.
    fn collection(&self, evaluator: &mut Evaluator) -> Value {
        let value = evaluator.evaluate(&self.for_each);
        let detail = match value.ty() {
            _ if value.has_failed() => return Value::failed(),
            _ if value.is_null() => message!("dynamic-over-null"),
            ty if ty.is_primitive() => message!("dynamic-over-single", kind = ty.name()),
            _ => return value,
        };
        let symbol = evaluator.without_placeholders(&self.for_each, &value);
        symbol.filter(|it| !it.is_known() && !it.ty().is_primitive()).unwrap_or_else(|| {
            evaluator.error("Invalid dynamic for_each value", detail, self.for_each.span)
        })
    }
}

/// The body of a `dynamic` block, with `content` read as a block in JSON too.
pub fn settings(block: &syntax::Block, errors: &mut Vec<Diagnostic>) -> Body {
    let role =
        |name: &str| if name == "content" { Role::Block { labels: 0 } } else { Role::Argument };
    block.body.read(role, errors)
}

pub fn iterator_name(block: &syntax::Block, settings: &Body) -> Result<Rc<str>, Diagnostic> {
    let Some(iterator) = settings.attribute("iterator") else {
        return Ok(block.labels.first().unwrap_or(&block.type_name).text.clone());
    };
    let title = match iterator.value.as_traversal() {
        Some(name) if name.steps.is_empty() => return Ok(name.root.text),
        Some(_) => "Invalid dynamic iterator name",
        None => "Invalid expression",
    };
    Err(Diagnostic::error(title, message!("dynamic-iterator")).at(iterator.value.span))
}

fn label_expression(
    settings: &Body,
    wanted: Option<usize>,
) -> Result<Option<Expression>, Diagnostic> {
    let Some(labels) = settings.attribute("labels") else { return Ok(None) };
    let (title, span) = match (labels.value.as_list(), wanted) {
        (None, _) => ("Invalid expression", labels.value.span),
        (Some([]), Some(1)) => ("Insufficient dynamic block labels", labels.value.span),
        (Some([_, extra, ..]), Some(1)) => ("Extraneous dynamic block label", extra.span),
        (Some(labels), _) => return Ok(labels.first().cloned()),
    };
    Err(Diagnostic::error(title, message!("dynamic-labels")).at(span))
}

fn evaluate_label(evaluator: &mut Evaluator, label: &Expression) -> Result<Rc<str>, Origin> {
    let value = evaluator.evaluate(label);
    if let Some(origin) = value.origin().filter(|origin| !matches!(origin, Origin::AfterApply(_))) {
        return Err(origin.clone());
    }
    let text = value.convert(&Type::String).ok().filter(|text| !text.marks().secret());
    text.and_then(|text| text.as_string().cloned()).ok_or_else(|| {
        evaluator.error("Invalid dynamic block label", message!("dynamic-label-value"), label.span);
        Origin::Failed
    })
}
