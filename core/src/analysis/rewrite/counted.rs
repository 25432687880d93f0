//! Finds the list whose length is a `count`.

use std::collections::HashSet;
use std::rc::Rc;

use crate::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use crate::analysis::Analyzer;
use crate::analysis::site::bare;
use crate::config::{Declaration, ModuleId, Repetition};
use crate::graph::{Reference, Subject};
use crate::syntax::{self, Expression, ExpressionKind, Traversal};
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
#[derive(Clone, Copy)]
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

    /// A data source has no objects to move.
    pub fn is_stateful(&self) -> bool {
        !matches!(&self.subject, Subject::Resource(resource) if resource.mode != Mode::Managed)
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

    pub fn block(&self, subject: Subject) -> Option<CountedBlock<'a>> {
        let module = self.analyzer.config().module(self.id);
        let (declaration, repetition) = match &subject {
            Subject::Resource(name) => {
                module.resources.get(name).map(|it| (it.declaration, &it.repetition))?
            }
            Subject::Call(name) => {
                module.calls.get(name).map(|it| (it.declaration, &it.repetition))?
            }
            _ => return None,
        };
        let Repetition::Count(count) = repetition else { return None };
        Some(CountedBlock { subject, declaration, count })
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

    pub fn local(&self, name: &Rc<str>) -> Option<&'a Expression> {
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
                (_, subject) => return self.block(subject?),
            };
        }
        None
    }

    /// What some references read, directly or through locals.
    pub fn subjects_behind(&self, mut pending: Vec<&'a Traversal>) -> HashSet<Subject> {
        let mut found = HashSet::new();
        while let Some(traversal) = pending.pop() {
            let Ok(Reference { subject, .. }) =
                Reference::parse(traversal, self.analyzer.dialect())
            else {
                continue;
            };
            if let (true, Subject::Local(name)) = (found.insert(subject.clone()), &subject) {
                pending.extend(self.local(name).into_iter().flat_map(syntax::references));
            }
        }
        found
    }
}
