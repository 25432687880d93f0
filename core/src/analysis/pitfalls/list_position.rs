//! `index(list, each.key)` under `for_each`, which shifts just as `count.index` does.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::proof::{Draft, unwritable};
use super::{Cure, Cured, Pitfall};
use crate::addr::{Key, Target};
use crate::analysis::instance_table::{AppliedElements, InstanceRow};
use crate::analysis::rewrite::FrozenNumbers;
use crate::analysis::{Analyzer, Declared, TextEdit, holder, keyless, with_key};
use crate::config::Repetition;
use crate::engine::Outcome;
use crate::message;
use crate::plan::Action;
use crate::source::Span;
use crate::syntax::{self, Expression, ExpressionKind};

/// A call of `index` that looks for the instance's element.
struct Lookup<'a> {
    call: &'a Expression,
    list: &'a Expression,
    /// The position picks from another list, which may rightly shift along with this one.
    picks: bool,
}

fn lookups<'a>(declared: &Declared<'a>) -> Vec<Lookup<'a>> {
    let (mut found, mut picking) = (Vec::new(), Vec::new());
    let reads_each =
        |it: &Expression| syntax::references(it).iter().any(|it| &*it.root.text == "each");
    for argument in declared.arguments() {
        argument.walk(&mut |part| match &part.kind {
            ExpressionKind::Index { key, .. } => picking.push(key.span),
            ExpressionKind::Call(call) => match (&*call.name.text, &call.arguments[..]) {
                ("element", [_, index]) => picking.push(index.span),
                ("index", [list, element]) if reads_each(element) && !reads_each(list) => {
                    found.push(Lookup { call: part, list, picks: picking.contains(&part.span) });
                }
                _ => {}
            },
            _ => {}
        });
    }
    found
}

pub fn find(analyzer: &Analyzer, block: &Target) -> Option<Pitfall> {
    let declared =
        analyzer.block(block).filter(|it| matches!(it.repetition, Repetition::ForEach(_)))?;
    let lookup = lookups(&declared)
        .into_iter()
        .find(|it| !it.picks && analyzer.is_editable(it.call.span))?;
    let text = message!("pitfall-list-position");
    Some(Pitfall::new(text, lookup.call.span, Some(block), Some(Cure::ListPosition)))
}

pub fn cure(outcome: &Outcome, span: Span, block: &Target) -> Cured {
    let analyzer = Analyzer::new(outcome);
    let declared = analyzer.block(block).ok_or_else(unwritable)?;
    let all = lookups(&declared);
    let lookup = all.iter().find(|it| it.call.span == span).ok_or_else(unwritable)?;
    let module = outcome.config().find(&holder(block)).ok_or_else(unwritable)?;
    let written = |span| outcome.sources().snippet(span);
    let attempt = |undoes_shift| -> Cured {
        let numbers = numbers(&analyzer, block, lookup.call, undoes_shift)
            .ok_or(message!("pitfall-list-position-differs"))?;
        let (mut edits, after) = (Vec::new(), declared.declaration.span);
        let name = FrozenNumbers::default().local(
            &analyzer,
            module,
            lookup.list,
            &numbers,
            after,
            &mut edits,
        );
        let name = name.ok_or_else(unwritable)?;
        let alike = all.iter().filter(|it| !it.picks && written(it.call.span) == written(span));
        edits
            .extend(alike.map(|it| TextEdit::new(it.call.span, format!("local.{name}[each.key]"))));
        let description = message!("pitfall-list-position-frozen", block = block.to_string());
        let draft = Draft {
            edits,
            description,
            notes: vec![message!("rewrite-numbers-frozen", name = name)],
        };
        draft.prove(outcome, &|before, after| {
            let (before, after) = (before.plan.summary(), after.plan.summary());
            after.destroy + after.change <= before.destroy + before.change
        })
    };
    let damage = |it: &Cured| {
        it.as_ref().map_or((usize::MAX, 0), |(it, _)| (it.summary.destroy, it.summary.change))
    };
    [false, true].map(attempt).into_iter().min_by_key(damage).unwrap_or_else(|| Err(unwritable()))
}

/// Each key's position. With `undoes_shift`, an instance that is changing gets the one that it had
/// before elements were removed or inserted ahead of it. `None` if one key has two positions.
fn numbers(
    analyzer: &Analyzer,
    block: &Target,
    call: &Expression,
    undoes_shift: bool,
) -> Option<Vec<(Rc<str>, usize)>> {
    let table = analyzer.instance_table(&AppliedElements::default());
    let mut numbers = HashMap::new();
    for group in table.groups.iter().filter(|group| keyless(&group.block) == *block) {
        let count =
            |has: fn(&InstanceRow) -> bool| group.members.iter().filter(|row| has(row)).count();
        let (existing, planned) =
            (count(|row| row.before.is_some()), count(|row| row.after.is_some()));
        let mut unused = existing..;
        for row in group.members.iter().filter(|row| row.after.is_some()) {
            let Key::Name(key) = &row.key else { return None };
            let value = analyzer
                .value(&analyzer.frame_of(&with_key(&group.block, row.key.clone())).at(call));
            let position = value
                .as_number()
                .filter(|_| !value.marks().secret() && !value.marks().assumed())?
                .to_usize()?;
            let number = match row.changes().iter().any(|it| it.action != Action::NoOp) {
                true if undoes_shift && row.before.is_none() => unused.next()?,
                true if undoes_shift => (position + existing).checked_sub(planned)?,
                _ => position,
            };
            (*numbers.entry(key.clone()).or_insert(number) == number).then_some(())?;
        }
        // Undoing a shift by guesswork must not give two instances one number.
        let distinct: HashSet<_> = numbers.values().collect();
        (!undoes_shift || distinct.len() == numbers.len()).then_some(())?;
    }
    let mut numbers: Vec<_> = numbers.into_iter().collect();
    crate::sort::by_key(&mut numbers, |(key, number)| (*number, key.clone()));
    Some(numbers)
}
