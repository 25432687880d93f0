//! Finds the list whose length is a `count`, and the blocks that must change together.

use std::rc::Rc;

use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::analysis::Analyzer;
use crate::analysis::site::bare;
use crate::config::{Declaration, ModuleId, Repetition};
use crate::graph::{Item, Reference, Subject};
use crate::syntax::{Expression, ExpressionKind};
use crate::{Message, limits, message};

/// A resource block or module call with `count`.
#[derive(Clone)]
pub struct CountedBlock<'a> {
    /// A resource or a call.
    pub subject: Subject,
    pub declaration: Declaration,
    pub count: &'a Expression,
}

/// `length(list)`, perhaps as one side of `condition ? … : 0`.
#[derive(Clone)]
pub struct CountedList {
    pub list: Expression,
    /// The condition, and the value of it that gives instances.
    pub switch: Option<(Expression, bool)>,
}

/// The counted blocks of one module.
pub struct ModuleBlocks<'a> {
    pub analyzer: &'a Analyzer<'a>,
    pub id: ModuleId,
}

impl CountedBlock<'_> {
    pub fn address(&self, within: &ModuleInstance, key: Key) -> Target {
        match &self.subject {
            Subject::Resource(resource) => {
                let (module, resource) = (within.clone(), resource.clone());
                Target::Resource(ResourceInstance { module, resource, key })
            }
            Subject::Call(name) => Target::Module(within.child(name.clone(), key)),
            _ => Target::Module(within.clone()),
        }
    }

    pub fn name(&self) -> String {
        self.address(&ModuleInstance::default(), Key::None).to_string()
    }
}

impl<'a> ModuleBlocks<'a> {
    pub fn blocks(&self) -> impl Iterator<Item = CountedBlock<'a>> + use<'a> {
        let module = self.analyzer.config().module(self.id);
        let resources = (module.resources.values())
            .map(|it| (Subject::Resource(it.address.clone()), it.declaration, &it.repetition));
        let calls = (module.calls.values())
            .map(|it| (Subject::Call(it.name.clone()), it.declaration, &it.repetition));
        resources.chain(calls).filter_map(|(subject, declaration, repetition)| {
            let Repetition::Count(count) = repetition else { return None };
            Some(CountedBlock { subject, declaration, count })
        })
    }

    pub fn text(&self, expression: &Expression) -> String {
        self.analyzer.sources().snippet(expression.span)
    }

    /// What a reference names as a whole: `local.a`, but not `local.a.b` or `local.a[0]`.
    pub fn whole_reference(&self, expression: &Expression) -> Option<Subject> {
        let ExpressionKind::Reference(traversal) = &bare(expression).kind else { return None };
        let reference = Reference::parse(traversal, self.analyzer.dialect()).ok()?;
        reference.rest(traversal).is_empty().then_some(reference.subject)
    }

    fn local(&self, name: &Rc<str>) -> Option<&'a Expression> {
        Some(&self.analyzer.config().module(self.id).locals.get(name)?.value)
    }

    /// Follows locals, and the length of another counted block, to the list behind them.
    pub fn counted_list(&self, block: &CountedBlock<'a>) -> Result<CountedList, Message> {
        let (mut count, mut switch) = (block.count, None);
        let is_number =
            |it: &Expression, number: usize| bare(it).as_key() == Some(Key::Index(number));
        let not_a_length = || message!("rewrite-not-a-length", block = block.name());
        for _ in 0..limits::NESTING {
            count = match &bare(count).kind {
                ExpressionKind::Conditional { condition, if_true, if_false }
                    if switch.is_none() =>
                {
                    let is_on_when = is_number(if_false, 0);
                    let (on, off) =
                        if is_on_when { (if_true, if_false) } else { (if_false, if_true) };
                    if !is_number(off, 0) {
                        return Err(not_a_length());
                    }
                    if is_number(on, 1) {
                        return Err(message!("rewrite-is-a-switch", block = block.name()));
                    }
                    switch = Some((condition.clone(), is_on_when));
                    on
                }
                ExpressionKind::Call(call)
                    if &*call.name.text == "length" && !call.expands_last =>
                {
                    let list = bare(call.arguments.first().ok_or_else(not_a_length)?);
                    match self.block_behind(list) {
                        Some(other) => other.count,
                        None => return Ok(CountedList { list: list.clone(), switch }),
                    }
                }
                _ => match self.whole_reference(count) {
                    Some(Subject::Local(name)) => self.local(&name).ok_or_else(not_a_length)?,
                    _ => return Err(not_a_length()),
                },
            };
        }
        Err(not_a_length())
    }

    /// The counted block whose instances a list mirrors, as `aws_subnet.all[*].id` does.
    fn block_behind(&self, mut list: &'a Expression) -> Option<CountedBlock<'a>> {
        for _ in 0..limits::NESTING {
            list = match (&bare(list).kind, self.whole_reference(list)) {
                (ExpressionKind::Splat { source, .. }, _) => source,
                (_, Some(Subject::Local(name))) => self.local(&name)?,
                (_, subject) => {
                    return self.blocks().find(|it| Some(&it.subject) == subject.as_ref());
                }
            };
        }
        None
    }

    /// The block, and those over the same list that are tied to it by references.
    ///
    /// They are converted together. One that kept `count` would still shift when an element is
    /// removed, and would then point at the wrong instances of the others.
    pub fn tied_blocks(
        &self,
        first: CountedBlock<'a>,
        counted_list: &CountedList,
    ) -> Vec<CountedBlock<'a>> {
        let written = |it: &CountedList| {
            (
                self.text(&it.list),
                it.switch.as_ref().map(|(condition, on)| (self.text(condition), *on)),
            )
        };
        let is_alike = |it: &CountedBlock<'a>| {
            it.subject != first.subject
                && self.counted_list(it).is_ok_and(|it| written(&it) == written(counted_list))
        };
        let mut others: Vec<_> = self.blocks().filter(is_alike).collect();
        let mut tied_blocks = vec![first];
        let mut next = 0;
        while let Some(block) = tied_blocks.get(next).cloned() {
            let is_tied =
                |other: &mut CountedBlock| self.needs(&block, other) || self.needs(other, &block);
            tied_blocks.extend(others.extract_if(.., is_tied));
            next += 1;
        }
        tied_blocks
    }

    /// Whether one block reads another, directly or through locals.
    fn needs(&self, user: &CountedBlock, used: &CountedBlock) -> bool {
        let (config, graph) = (self.analyzer.config(), self.analyzer.graph());
        let is_written_in = |span, block: &CountedBlock| block.declaration.span.encloses(span);
        let uses = graph.ids().flat_map(|id| &graph[id].uses).filter(|it| it.module == self.id);
        let mut pending: Vec<_> =
            uses.filter(|it| is_written_in(it.traversal.span(), user)).collect();
        let mut seen = std::collections::HashSet::new();
        while let Some(next) = pending.pop() {
            let reference = Reference::parse(&next.traversal, self.analyzer.dialect());
            if reference.is_ok_and(|it| it.subject == used.subject) {
                return true;
            }
            let local =
                graph.used(config, next).filter(|id| matches!(graph[*id].item, Item::Local(_)));
            pending.extend(
                local.filter(|id| seen.insert(*id)).into_iter().flat_map(|id| &graph[id].uses),
            );
        }
        false
    }
}
