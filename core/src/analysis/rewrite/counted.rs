//! Finds the list that a `count` measures, and the blocks that must change together.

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
pub struct Counted<'a> {
    /// A resource or a call.
    pub subject: Subject,
    pub declaration: Declaration,
    pub count: &'a Expression,
}

/// `length(list)`, perhaps as one side of `condition ? … : 0`.
#[derive(Clone)]
pub struct Measure {
    pub list: Expression,
    /// The condition, and the value of it that gives instances.
    pub switch: Option<(Expression, bool)>,
}

/// The counted blocks of one module.
pub struct Module<'a> {
    pub analyzer: &'a Analyzer<'a>,
    pub id: ModuleId,
}

impl Counted<'_> {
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

impl<'a> Module<'a> {
    pub fn blocks(&self) -> impl Iterator<Item = Counted<'a>> + use<'a> {
        let module = self.analyzer.config().module(self.id);
        let resources = (module.resources.values())
            .map(|it| (Subject::Resource(it.address.clone()), it.declaration, &it.repetition));
        let calls = (module.calls.values())
            .map(|it| (Subject::Call(it.name.clone()), it.declaration, &it.repetition));
        resources.chain(calls).filter_map(|(subject, declaration, repetition)| {
            let Repetition::Count(count) = repetition else { return None };
            Some(Counted { subject, declaration, count })
        })
    }

    pub fn text(&self, expression: &Expression) -> String {
        self.analyzer.sources().snippet(expression.span)
    }

    /// What a reference names, if nothing follows the name.
    pub fn whole(&self, expression: &Expression) -> Option<Subject> {
        let ExpressionKind::Reference(traversal) = &bare(expression).kind else { return None };
        let reference = Reference::parse(traversal, self.analyzer.dialect()).ok()?;
        reference.rest(traversal).is_empty().then_some(reference.subject)
    }

    fn local(&self, name: &Rc<str>) -> Option<&'a Expression> {
        Some(&self.analyzer.config().module(self.id).locals.get(name)?.value)
    }

    /// Follows locals, and the length of another counted block, to the list behind them.
    pub fn measure(&self, block: &Counted<'a>) -> Result<Measure, Message> {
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
                        None => return Ok(Measure { list: list.clone(), switch }),
                    }
                }
                _ => match self.whole(count) {
                    Some(Subject::Local(name)) => self.local(&name).ok_or_else(not_a_length)?,
                    _ => return Err(not_a_length()),
                },
            };
        }
        Err(not_a_length())
    }

    /// The counted block that a list has one element for each instance of.
    fn block_behind(&self, mut list: &'a Expression) -> Option<Counted<'a>> {
        for _ in 0..limits::NESTING {
            list = match (&bare(list).kind, self.whole(list)) {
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
    /// One left behind would go on shifting against the others.
    pub fn family(&self, first: Counted<'a>, measure: &Measure) -> Vec<Counted<'a>> {
        let written = |it: &Measure| {
            (
                self.text(&it.list),
                it.switch.as_ref().map(|(condition, on)| (self.text(condition), *on)),
            )
        };
        let is_alike = |it: &Counted<'a>| {
            it.subject != first.subject
                && self.measure(it).is_ok_and(|it| written(&it) == written(measure))
        };
        let mut others: Vec<_> = self.blocks().filter(is_alike).collect();
        let mut family = vec![first];
        let mut next = 0;
        while let Some(member) = family.get(next).cloned() {
            let is_tied =
                |other: &mut Counted| self.needs(&member, other) || self.needs(other, &member);
            family.extend(others.extract_if(.., is_tied));
            next += 1;
        }
        family
    }

    /// Whether one block reads another, directly or through locals.
    fn needs(&self, user: &Counted, used: &Counted) -> bool {
        let (config, graph) = (self.analyzer.config(), self.analyzer.graph());
        let is_written_in = |span, block: &Counted| block.declaration.span.encloses(span);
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
