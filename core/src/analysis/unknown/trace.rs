//! Walks from an expression back to the source of an unknown or secret value.

use super::{Link, Trace, Traced};
use crate::addr::{PathStep, ResourceInstance, Target};
use crate::analysis::Analyzer;
use crate::analysis::analyzer::expressions_in;
use crate::analysis::site::{Frame, Site, bare, name_of_step, step_of_key};
use crate::source::Span;
use crate::syntax::{Call, Expression, ExpressionKind, For};
use crate::value::{Data, Value};
use crate::{Message, limits, message};

/// An expression, and a best guess at the path to the traced part of its value.
pub(super) type Position = (Site, Vec<PathStep>);

pub(super) struct Tracer<'a> {
    pub analyzer: &'a Analyzer<'a>,
    pub traced: &'a Traced,
    trace: Trace,
    /// The trace is about unknown keys, and no link has been marked `loses_keys` yet.
    seeks_loss: bool,
}

impl Analyzer<'_> {
    pub(super) fn trace(
        &self,
        site: Site,
        focus: Vec<PathStep>,
        traced: &Traced,
        of_keys: bool,
    ) -> Trace {
        let seeks_loss = of_keys && !matches!(traced, Traced::Secret);
        let mut tracer = Tracer { analyzer: self, traced, trace: Trace::default(), seeks_loss };
        let mut position = (site, focus);
        for _ in 0..limits::TRACE_STEPS {
            let Some(next) = tracer.step(&position.0, &position.1) else { break };
            position = next;
        }
        self.end_at_source(tracer.trace, traced, tracer.seeks_loss)
    }

    /// The argument from which an instance gets the traced value at `path`.
    pub(super) fn argument(
        &self,
        instance: &ResourceInstance,
        path: &[PathStep],
        traced: &Traced,
    ) -> Option<Position> {
        let address = Target::Resource(instance.clone());
        let (body, frame) = (self.block(&address)?.body?, self.frame_of(&address));
        let (name, rest) = path.split_first()?;
        let name = name_of_step(name)?;
        let nested = body.blocks.iter().filter(|block| {
            block.type_name.text == *name || block.labels.first().is_some_and(|it| it.text == *name)
        });
        let own = body.attribute(name).map(|attribute| &attribute.value);
        let candidates =
            own.into_iter().chain(nested.flat_map(|block| expressions_in(&block.body)));
        let mut sites = candidates.map(|expression| frame.at(expression));
        Some((sites.find(|site| traced.is_in(&self.value(site)))?, rest.to_vec()))
    }
}

/// Whether a value is a collection whose keys or length are known.
pub(super) fn has_shape(value: &Value) -> bool {
    match value.data() {
        Data::Set(_) => value.is_wholly_known(),
        _ => value.as_items().is_some() || value.as_fields().is_some(),
    }
}

pub(super) fn prepend(
    first: impl IntoIterator<Item = PathStep>,
    rest: &[PathStep],
) -> Vec<PathStep> {
    first.into_iter().chain(rest.iter().cloned()).collect()
}

impl Tracer<'_> {
    pub fn link(&mut self, text: Message, span: Span) {
        self.trace.links.push(Link { text, span: Some(span), loses_keys: false });
    }

    /// Adds a link for a step that can make keys unknown. The first such step of a trace about keys
    /// is worded as `loss`, and any other as `otherwise`.
    pub fn blame(&mut self, loss: Message, otherwise: Message, span: Span) {
        let loses_keys = std::mem::take(&mut self.seeks_loss);
        let text = if loses_keys { loss } else { otherwise };
        self.trace.links.push(Link { text, span: Some(span), loses_keys });
    }

    fn holds_traced(&self, site: &Site) -> bool {
        self.traced.is_in(&self.analyzer.value(site))
    }

    fn step(&mut self, site: &Site, hint: &[PathStep]) -> Option<Position> {
        let value = self.analyzer.value(site);
        let focus = self.traced.locate(&value, hint);
        let expression = bare(&site.expression);
        match &expression.kind {
            ExpressionKind::Reference(traversal) => {
                self.reference(&site.frame, traversal, &value, &focus)
            }
            ExpressionKind::Attribute { source, name } => {
                Some((site.part(source), prepend([PathStep::Attribute(name.text.clone())], &focus)))
            }
            ExpressionKind::Index { source, key, .. } => {
                let given = self.analyzer.value(&site.part(key));
                if self.traced.is(&given) {
                    self.blame(message!("lost-to-index"), message!("through-index"), key.span);
                    return Some((site.part(key), Vec::new()));
                }
                Some((site.part(source), prepend(step_of_key(&given), &focus)))
            }
            ExpressionKind::Splat { source, each, .. } => {
                let (element, rest) = focus.split_at(focus.len().min(1));
                Some((site.part(source), [element, &picked_by(each), rest].concat()))
            }
            ExpressionKind::Object(items) if self.traced.is(&value) => {
                let key = items
                    .iter()
                    .map(|item| site.part(&item.key))
                    .find(|key| self.holds_traced(key))?;
                self.blame(message!("lost-to-key"), message!("through-key"), key.expression.span);
                Some((key, Vec::new()))
            }
            ExpressionKind::Tuple(_) | ExpressionKind::Object(_) => {
                let (step, rest) = focus.split_first()?;
                Some((site.part(self.analyzer.literal_part(site, step)?), rest.to_vec()))
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                self.conditional(site, condition, [if_true, if_false], focus)
            }
            ExpressionKind::For(each) => self.for_expression(site, each, &value, focus),
            ExpressionKind::Call(call) => self.call(site, call, &value, focus),
            _ => {
                let mut parts = Vec::new();
                expression.for_each_child(|child| parts.push(site.part(child)));
                Some((parts.into_iter().find(|part| self.holds_traced(part))?, Vec::new()))
            }
        }
    }

    fn conditional(
        &mut self,
        site: &Site,
        condition: &Expression,
        mut branches: [&Expression; 2],
        focus: Vec<PathStep>,
    ) -> Option<Position> {
        let verdict = self.analyzer.value(&site.part(condition));
        if self.traced.is(&verdict) {
            // In `length(compact(ids)) > 0 ? 1 : 0`, `compact` is to blame, not the condition.
            let mut counts = false;
            condition.walk(&mut |part| {
                counts |= matches!(&part.kind, ExpressionKind::Call(call) if &*call.name.text == "length");
            });
            match counts {
                true => self.link(message!("through-condition"), condition.span),
                false => {
                    self.blame(
                        message!("lost-to-condition"),
                        message!("through-condition"),
                        condition.span,
                    );
                }
            }
            return Some((site.part(condition), Vec::new()));
        }
        if verdict.as_bool() == Some(false) {
            branches.reverse();
        }
        let mut branches = branches.into_iter().map(|branch| site.part(branch));
        Some((branches.find(|branch| self.holds_traced(branch))?, focus))
    }

    fn for_expression(
        &mut self,
        site: &Site,
        each: &For,
        value: &Value,
        focus: Vec<PathStep>,
    ) -> Option<Position> {
        let (analyzer, collection) = (self.analyzer, site.part(&each.collection));
        if self.traced.is(&analyzer.value(&collection)) {
            return Some((collection, Vec::new()));
        }
        let passes = |round: &Frame| analyzer.verdict(round, each).as_bool() != Some(false);
        let rounds = || analyzer.iterations(&site.frame, each);
        if self.traced.is(value) {
            let culprit = rounds().find_map(|round| {
                let key = each.key.iter().filter(|_| passes(&round));
                each.condition
                    .iter()
                    .chain(key)
                    .map(|it| round.at(it))
                    .find(|it| self.holds_traced(it))
            })?;
            let span = culprit.expression.span;
            match each.condition.as_ref().is_some_and(|filter| filter.is(&culprit.expression)) {
                true => self.blame(message!("lost-to-filter"), message!("through-filter"), span),
                false => self.blame(message!("lost-to-key"), message!("through-key"), span),
            }
            return Some((culprit, Vec::new()));
        }
        let (step, rest) = focus.split_first()?;
        let hinted = match (step, &each.key) {
            (PathStep::Index(index), _) => rounds().filter(passes).nth(*index),
            (_, key) => rounds().filter(passes).find(|round| {
                let key = key.as_ref().map(|key| analyzer.value(&round.at(key)));
                key.as_ref().and_then(Value::as_string) == name_of_step(step)
            }),
        };
        let mut results = hinted.into_iter().chain(rounds()).map(|round| round.at(&each.value));
        Some((results.find(|result| self.holds_traced(result))?, rest.to_vec()))
    }

    fn call(
        &mut self,
        site: &Site,
        call: &Call,
        value: &Value,
        focus: Vec<PathStep>,
    ) -> Option<Position> {
        let (name, span) = (call.name.text.trim_start_matches("core::"), site.expression.span);
        if name == "sensitive" && matches!(self.traced, Traced::Secret) {
            self.link(message!("source-sensitive-call"), span);
            return None;
        }
        let arguments = call.arguments.iter().map(|argument| site.part(argument));
        let arguments = arguments.map(|argument| (self.analyzer.value(&argument), argument));
        let carriers = arguments.filter(|(given, _)| self.traced.is_in(given));
        let (given, argument) =
            carriers.min_by_key(|(given, _)| self.traced.is(value) && !self.traced.is(given))?;
        let through = message!("through-function", name = name);
        match name {
            _ if has_shape(value) || !has_shape(&given) => self.link(through, span),
            // These only pick an element, which was unknown before.
            "element" | "lookup" | "one" => self.link(through, span),
            "toset" => self.blame(message!("lost-to-toset"), through, span),
            "try" => self.blame(message!("lost-to-try"), through, span),
            _ => self.blame(message!("lost-to-function", name = name), through, span),
        }
        let key = call.arguments.get(1).filter(|_| matches!(name, "element" | "lookup"));
        let key = key.and_then(|key| step_of_key(&self.analyzer.value(&site.part(key))));
        Some((argument, prepend(key, &focus)))
    }
}

/// The attributes that a splat reads from each element.
fn picked_by(each: &Expression) -> Vec<PathStep> {
    match &each.kind {
        ExpressionKind::Attribute { source, name } => {
            prepend(picked_by(source), &[PathStep::Attribute(name.text.clone())])
        }
        _ => Vec::new(),
    }
}
