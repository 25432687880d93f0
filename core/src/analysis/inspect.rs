//! A `for` expression or `dynamic` block, round by round.

use super::site::Frame;
use super::written_dynamic::WrittenDynamic;
use super::{Analyzer, Label, holder, with_key};
use crate::addr::Target;
use crate::source::{Source, Span, path};
use crate::syntax::{self, Block, Body, Expression, ExpressionKind, For};
use crate::value::Value;

const MOST_TABLES: usize = 20;
const MOST_ROWS: usize = 200;

/// The rounds of one loop, in one instance and one round of the loops around it.
#[derive(Clone, Debug)]
pub struct Table {
    /// The instance's address, then the keys of the enclosing rounds. Empty in the root module.
    pub context: Vec<String>,
    /// The collection that the loop goes over. If it is unknown, there are no rows.
    pub collection: Value,
    /// One for each round, up to a few hundred.
    pub rows: Vec<Row>,
}

/// One round. Values keep their marks, so the caller must hide the sensitive ones.
#[derive(Clone, Debug)]
pub struct Row {
    pub key: Value,
    pub value: Value,
    /// The value of the `if` clause, if there is one.
    pub verdict: Option<Value>,
    /// The `k` of `{ for … : k => v }`. `None` if the result is a list.
    pub result_key: Option<Value>,
    /// `None` for an element that the filter drops.
    pub result: Option<Value>,
}

/// The `for` expressions and `dynamic` blocks of a file, in the order written.
pub fn loops(source: &Source) -> Vec<Span> {
    fn gather(body: &Body, found: &mut Vec<Span>) {
        for attribute in body.attributes.iter() {
            attribute.value.walk(&mut |it| {
                found.extend(matches!(it.kind, ExpressionKind::For(_)).then_some(it.span))
            });
        }
        for block in body.blocks.iter() {
            found.extend(WrittenDynamic::of(block).map(|_| block.span()));
            gather(&block.body, found);
        }
    }
    let mut found = Vec::new();
    gather(&syntax::parse_file(source).0, &mut found);
    found.sort();
    found
}

impl Analyzer<'_> {
    /// The tables of one of the spans that [`loops`] gives, for its first few instances.
    pub fn inspect(&self, wanted: Span) -> Vec<Table> {
        let source = self.sources().get(wanted.file);
        let file = syntax::parse_file(&source).0;
        let mut search = Search { analyzer: self, wanted, context: Vec::new(), tables: Vec::new() };
        if let Some(block) = file.blocks.iter().find(|block| block.span().encloses(wanted)) {
            for (address, frame) in
                self.frames(&source, block, wanted).into_iter().take(MOST_TABLES)
            {
                search.context = Vec::from_iter(Some(address).filter(|it| !it.is_empty()));
                search.body(&block.body, &frame);
            }
        }
        search.tables
    }

    /// A frame for each instance of the block around the loop. If the block does not repeat, or the
    /// loop is in its `count` or `for_each`, one for each instance of the file's module.
    fn frames(&self, source: &Source, block: &Block, wanted: Span) -> Vec<(String, Frame)> {
        let (config, folder) = (self.config(), path::join(&source.path, ".."));
        let expansions = self.plan.expansions.iter().filter(|expansion| {
            self.block(&expansion.block).is_some_and(|it| {
                it.declaration.header == block.header
                    && it.repetition.expr().is_some_and(|count| !count.span.encloses(wanted))
            })
        });
        let mut expansions = expansions.peekable();
        if expansions.peek().is_some() {
            let instances = expansions.flat_map(|it| {
                it.keys
                    .iter()
                    .flat_map(|keys| keys.iter())
                    .map(|key| with_key(&it.block, key.clone()))
            });
            let frame =
                |it: Target| (it.to_string(), Frame { module: holder(&it), ..self.frame_of(&it) });
            return instances.take(MOST_TABLES).map(frame).collect();
        }
        let modules = config.ids().filter(|id| path::clean(&config.node(*id).folder) == folder);
        let addresses = modules
            .flat_map(|id| self.evaluation.instances_of(id))
            .map(|it| &self.evaluation[*it].address);
        addresses.map(|address| (address.to_string(), Frame::new(address.clone()))).collect()
    }
}

/// Descends to the wanted loop, once for each round of the loops that enclose it.
struct Search<'a> {
    analyzer: &'a Analyzer<'a>,
    wanted: Span,
    context: Vec<String>,
    tables: Vec<Table>,
}

impl Search<'_> {
    fn body(&mut self, body: &Body, frame: &Frame) {
        body.attributes.iter().for_each(|attribute| self.expression(&attribute.value, frame));
        let Some(block) = body.blocks.iter().find(|it| it.span().encloses(self.wanted)) else {
            return;
        };
        match WrittenDynamic::of(block) {
            Some(dynamic) if block.span() == self.wanted => {
                let rows = dynamic.rounds(self.analyzer, frame).take(MOST_ROWS);
                let rows =
                    rows.filter_map(|round| self.block_row(dynamic.content, &round)).collect();
                self.add(dynamic.for_each, frame, rows);
            }
            Some(dynamic) if dynamic.content.span.encloses(self.wanted) => {
                let rounds = dynamic.rounds(self.analyzer, frame);
                self.within(rounds, |search, round| search.body(dynamic.content, round));
            }
            _ => self.body(&block.body, frame),
        }
    }

    fn expression(&mut self, expression: &Expression, frame: &Frame) {
        match &expression.kind {
            _ if !expression.span.encloses(self.wanted) => {}
            ExpressionKind::For(each) if expression.span == self.wanted => {
                let rows = self.analyzer.iterations(frame, each).take(MOST_ROWS);
                let rows = rows.filter_map(|round| self.element_row(each, &round)).collect();
                self.add(&each.collection, frame, rows);
            }
            ExpressionKind::For(each) if !each.collection.span.encloses(self.wanted) => {
                self.within(self.analyzer.iterations(frame, each), |search, round| {
                    each.scoped().for_each(|part| search.expression(part, round));
                });
            }
            _ => expression.for_each_child(|child| self.expression(child, frame)),
        }
    }

    fn within(&mut self, rounds: impl Iterator<Item = Frame>, visit: impl Fn(&mut Self, &Frame)) {
        for (position, round) in
            rounds.take(MOST_TABLES.saturating_sub(self.tables.len())).enumerate()
        {
            let key = round.bindings.last().and_then(|binding| Label::of(&binding.key));
            self.context.push(key.map_or(position.to_string(), |key| key.to_string()));
            visit(self, &round);
            self.context.pop();
        }
    }

    fn add(&mut self, collection: &Expression, frame: &Frame, rows: Vec<Row>) {
        if self.tables.len() < MOST_TABLES {
            let collection = self.analyzer.value(&frame.at(collection));
            self.tables.push(Table { context: self.context.clone(), collection, rows });
        }
    }

    fn element_row(&self, each: &For, round: &Frame) -> Option<Row> {
        let element = round.bindings.last()?;
        // A result from a secret collection is secret, even if it does not read the element.
        let secrecy = element.key.marks();
        let value_of = |part: &Expression| self.analyzer.value(&round.at(part)).marked(secrecy);
        let verdict = each.condition.as_ref().map(value_of);
        let is_dropped = verdict.as_ref().and_then(Value::as_bool) == Some(false);
        let secrecy = verdict.as_ref().map_or(secrecy, Value::marks);
        // If the `if` clause is secret, a missing result would reveal that it was false.
        let shown = |part: &Expression| match secrecy.secret() {
            true => Some(Value::NULL.marked(secrecy)),
            false => (!is_dropped).then(|| value_of(part)),
        };
        Some(Row {
            key: element.key.clone(),
            value: element.value.clone(),
            result_key: each.key.as_ref().and_then(shown),
            result: shown(&each.value),
            verdict,
        })
    }

    fn block_row(&self, content: &Body, round: &Frame) -> Option<Row> {
        let element = round.bindings.last()?;
        let arguments = (content.attributes.iter())
            .map(|it| (it.name.text.clone(), self.analyzer.value(&round.at(&it.value))));
        Some(Row {
            key: element.key.clone(),
            value: element.value.get("value")?.clone(),
            verdict: None,
            result_key: None,
            result: Some(Value::object(arguments).marked(element.key.marks())),
        })
    }
}
