//! Edits a module's text for blocks that go from indexes to keys.

use std::collections::HashMap;

use super::Move;
use super::conversion::{Conversion, Origins};
use super::counted::ModuleBlocks;
use super::frozen::FrozenNumbers;
use super::keying::Snippets;
use super::parallel::{Pairing, PositionalRead};
use crate::addr::{Key, quote};
use crate::analysis::TextEdit;
use crate::analysis::site::bare;
use crate::graph::{Reference, Subject};
use crate::source::Span;
use crate::syntax::{Attribute, Body, Expression, ExpressionKind, Step, Traversal};

/// One conversion, and what editing has found out about it.
pub struct Job<'a> {
    pub conversion: &'a Conversion<'a>,
    pub origins: &'a Origins,
    /// What stands for `count.index`, once something needs it.
    number: Option<String>,
    /// The local that holds those numbers.
    pub numbers_local: Option<String>,
    /// The lists that are read as maps from now on, as they are written.
    pub keyed_lists: Vec<String>,
    /// The lists that `zipmap` pairs with the keys, and so lose an element when the keys do.
    pub zipped_lists: Vec<String>,
}

pub struct Editor<'a> {
    pub module: ModuleBlocks<'a>,
    pub jobs: Vec<Job<'a>>,
    pub edits: Vec<TextEdit>,
    /// Positions in `jobs`, by a block's subject and by the spans of its header and its `count`.
    by_subject: HashMap<&'a Subject, usize>,
    by_span: HashMap<Span, usize>,
    frozen: FrozenNumbers,
    /// How often each subject is referred to, other than by one of `parallel_reads`.
    pub(super) other_uses: HashMap<Subject, usize>,
    pub(super) parallel_reads: Vec<(usize, PositionalRead)>,
    /// The `type` of each variable, by the span of its header.
    pub(super) types: HashMap<Span, Expression>,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Position {
    /// The job whose block it is in, where `count.index` is about to go.
    job: Option<usize>,
    /// Only addresses are allowed here, as in `depends_on` or an `import`'s `to`.
    takes_addresses: bool,
}

impl<'a> Job<'a> {
    pub fn new(conversion: &'a Conversion<'a>, origins: &'a Origins) -> Self {
        let (number, numbers_local, keyed_lists, zipped_lists) = Default::default();
        Self { conversion, origins, number, numbers_local, keyed_lists, zipped_lists }
    }

    pub fn moves(&self) -> Vec<Move> {
        self.conversion.moves(self.origins)
    }
}

impl<'a> Editor<'a> {
    pub fn new(module: ModuleBlocks<'a>, jobs: Vec<Job<'a>>) -> Self {
        let (mut by_subject, mut by_span) = (HashMap::new(), HashMap::new());
        for (position, job) in jobs.iter().enumerate() {
            let conversion: &'a Conversion = job.conversion;
            for block in &conversion.blocks {
                by_subject.insert(&block.subject, position);
                by_span
                    .extend([block.declaration.header, block.count.span].map(|it| (it, position)));
            }
        }
        let (edits, frozen, other_uses, parallel_reads, types) = Default::default();
        Self { module, jobs, edits, by_subject, by_span, frozen, other_uses, parallel_reads, types }
    }

    pub fn file(&mut self, file: &Body) {
        for block in
            file.blocks.iter().filter(|it| !matches!(&*it.type_name.text, "moved" | "removed"))
        {
            let ty = block.body.attribute("type").filter(|_| &*block.type_name.text == "variable");
            self.types.extend(ty.map(|it| (block.header, it.value.clone())));
            let job = self.by_span.get(&block.header).copied();
            self.body(&block.body, job, &*block.type_name.text == "import");
        }
    }

    fn body(&mut self, body: &Body, job: Option<usize>, is_import: bool) {
        for Attribute { name, value } in body.attributes.iter() {
            if let Some(&job) = self.by_span.get(&value.span) {
                self.replace(name.span, "for_each");
                self.replace(value.span, &self.snippets(job).for_each);
                value.walk(&mut |part| self.count_use(part));
                continue;
            }
            let takes_addresses = matches!(&*name.text, "depends_on" | "replace_triggered_by")
                || (is_import && &*name.text == "to");
            self.expression(value, Position { job, takes_addresses });
        }
        body.blocks.iter().for_each(|block| self.body(&block.body, job, false));
    }

    pub(super) fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.edits.push(TextEdit::new(span, text));
    }

    pub(super) fn snippets(&self, job: usize) -> &'a Snippets {
        let conversion: &'a Conversion = self.jobs[job].conversion;
        &conversion.snippets
    }

    /// The job that converts the block which an expression names as a whole.
    fn job_of(&self, expression: &Expression) -> Option<usize> {
        self.by_subject.get(&self.module.whole_reference(expression)?).copied()
    }

    fn count_use(&mut self, expression: &Expression) {
        if let ExpressionKind::Reference(traversal) = &expression.kind
            && let Ok(reference) = Reference::parse(traversal, self.module.analyzer.dialect())
        {
            *self.other_uses.entry(reference.subject).or_default() += 1;
        }
    }

    fn expression(&mut self, expression: &Expression, at: Position) {
        let span = expression.span;
        if let Some(job) = at.job {
            if self.is_count_index(expression) && bare(expression).is(expression) {
                let number = self.number(job);
                return self.replace(span, number);
            }
            if self.read_by_position(expression, job, at).is_some() {
                return;
            }
        }
        self.count_use(expression);
        match &expression.kind {
            ExpressionKind::Reference(traversal) => self.reference(traversal, at),
            ExpressionKind::Index { source, key, brackets }
                if let Some(job) = self.job_of(source) =>
            {
                let keys = &self.snippets(job).keys;
                self.replace(Span { end: brackets.start + 1, ..*brackets }, format!("[{keys}["));
                self.expression(key, at);
                self.replace(Span { start: brackets.end - 1, ..*brackets }, "]]");
            }
            ExpressionKind::Splat { source, each, marker }
                if let Some(job) = self.job_of(source) =>
            {
                let (block, name) = (self.module.text(source), self.fresh_name(expression));
                let keys = &self.snippets(job).switched_keys;
                self.replace(
                    source.span.to(*marker),
                    format!("[for {name} in {keys} : {block}[{name}]"),
                );
                self.expression(each, at);
                self.replace(Span { start: span.end, ..span }, "]");
            }
            // `length(aws_subnet.all)` stays as it is: the map has as many entries as the list had.
            ExpressionKind::Call(call)
                if &*call.name.text == "length"
                    && call.arguments.iter().all(|it| self.job_of(it).is_some()) => {}
            _ => expression.for_each_child(|child| self.expression(child, at)),
        }
    }

    fn is_count_index(&self, expression: &Expression) -> bool {
        self.module.whole_reference(expression) == Some(Subject::CountIndex)
    }

    /// What replaces `count.index`: the element's frozen number, or else its position in the list.
    fn number(&mut self, job: usize) -> String {
        let Self { module, jobs, edits, frozen, .. } = self;
        let Job { conversion, origins, number, numbers_local, .. } = &mut jobs[job];
        let made = number.get_or_insert_with(|| {
            *numbers_local = conversion.numbers(origins).and_then(|numbers| {
                let (list, after) = (&conversion.list.list, conversion.blocks.first()?.declaration);
                frozen.local(module.analyzer, module.id, list, &numbers, after.span, edits)
            });
            match numbers_local {
                Some(name) => format!("local.{name}[each.key]"),
                None => format!("index({}, each.key)", conversion.snippets.keys),
            }
        });
        made.clone()
    }

    /// Rewrites `list[count.index]` or `element(list, count.index)`, unless it needs the number.
    fn read_by_position(
        &mut self,
        expression: &Expression,
        job: usize,
        at: Position,
    ) -> Option<()> {
        let (list, index) = match &expression.kind {
            ExpressionKind::Index { source, key, .. } => (source, key),
            ExpressionKind::Call(call) if &*call.name.text == "element" => {
                let [list, index] = &call.arguments[..] else { return None };
                (list, index)
            }
            _ => return None,
        };
        self.is_count_index(index).then_some(())?;
        if let Some(text) = self.own_element(bare(list), job) {
            self.replace(expression.span, text);
            return Some(());
        }
        let read = PositionalRead { whole: expression.span, list: list.clone() };
        let is_plain = self
            .module
            .whole_reference(list)
            .is_some_and(|it| matches!(it, Subject::Local(_) | Subject::Variable(_)));
        match self.jobs[job].conversion.pairing(list)? {
            Pairing::Parallel if is_plain => {
                self.parallel_reads.push((job, read));
                return Some(());
            }
            Pairing::Parallel => self.zip(job, &read, true),
            Pairing::Derived => self.zip(job, &read, false),
            Pairing::DerivedInPart => {
                self.replace(index.span, format!("index({}, each.key)", self.snippets(job).keys));
            }
        }
        self.expression(list, at);
        Some(())
    }

    /// The element of the counted list itself, or of a block that is converted with it.
    fn own_element(&self, list: &Expression, job: usize) -> Option<String> {
        let text = self.module.text(list);
        match &list.kind {
            _ if self.job_of(list) == Some(job) => Some(format!("{text}[each.key]")),
            ExpressionKind::Splat { source, marker, .. } if self.job_of(source) == Some(job) => {
                let steps =
                    self.module.analyzer.sources().snippet(Span { start: marker.end, ..list.span });
                Some(format!("{}[each.key]{steps}", self.module.text(source)))
            }
            _ => (self.snippets(job).element_reads.iter())
                .find_map(|(read, each)| (*read == text).then(|| (*each).to_owned())),
        }
    }

    fn reference(&mut self, traversal: &Traversal, at: Position) {
        let Ok(reference) = Reference::parse(traversal, self.module.analyzer.dialect()) else {
            return;
        };
        let Some(&job) = self.by_subject.get(&reference.subject) else { return };
        let Snippets { keys, switched_keys, .. } = self.snippets(job);
        match reference.rest(traversal).first() {
            Some(Step::Index { key, brackets }) => {
                let literal = match (key.as_key(), self.jobs[job].conversion.lists.first()) {
                    (Some(Key::Index(index)), Some(list)) if at.takes_addresses => {
                        list.keys.get(index)
                    }
                    _ => None,
                };
                let by_position = || format!("{keys}[{}]", self.module.text(key));
                let key = literal.map_or_else(by_position, |key| quote(key));
                self.replace(*brackets, format!("[{key}]"));
            }
            None if !at.takes_addresses => {
                let list = format!("[for key in {switched_keys} : {traversal}[key]]");
                self.replace(traversal.span(), list);
            }
            _ => {}
        }
    }

    /// A name for a `for` variable that shadows no name which the expression reads.
    fn fresh_name(&self, around: &Expression) -> String {
        let used = crate::syntax::references(around);
        let mut name = "key".to_owned();
        while used.iter().any(|it| *it.root.text == name) {
            name.insert_str(0, "own_");
        }
        name
    }
}
