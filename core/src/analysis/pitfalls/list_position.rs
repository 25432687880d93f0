//! `index(list, each.key)` under `for_each`, which shifts just as `count.index` does.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::proof::{Draft, Sign, prove, unwritable};
use super::{Cure, Cured, Pitfall};
use crate::addr::{Key, Target};
use crate::analysis::instance_table::{AppliedElements, Group, InstanceRow};
use crate::analysis::rewrite::FrozenNumbers;
use crate::analysis::{Analyzer, Declared, TextEdit, holder, keyless, with_key};
use crate::config::{ModuleId, Repetition};
use crate::engine::Outcome;
use crate::plan::{Action, Plan};
use crate::source::Span;
use crate::syntax::{self, Expression, ExpressionKind};
use crate::{Message, message};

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

/// Tries the numbers as they are, and as they were before a shift, and takes what does less damage.
pub fn cure(outcome: &Outcome, pitfalls: &[Pitfall]) -> Cured {
    let analyzer = Analyzer::new(outcome);
    let table = analyzer.instance_table(&AppliedElements::default());
    let mut by_block = HashMap::<_, Vec<_>>::new();
    table
        .groups
        .iter()
        .for_each(|group| by_block.entry(keyless(&group.block)).or_default().push(group));
    let attempt = |undoes_shift| -> Cured {
        let (mut frozen, mut drafts) = (HashMap::new(), Vec::new());
        for Pitfall { span, block, .. } in pitfalls {
            let block = block.as_ref().ok_or_else(unwritable)?;
            let groups = by_block.get(block).map_or(&[][..], Vec::as_slice);
            let mut draft = draft(&analyzer, block, *span, groups, undoes_shift, &mut frozen)?;
            if pitfalls.len() > 1 {
                // The blocks of a batch share one choice, which must then be the best for each.
                draft.sign = Sign::shown(|_, after| is_spared(groups, &after.plan));
            }
            drafts.push(draft);
        }
        prove(drafts, outcome)
    };
    let damage = |cured: &Cured| {
        let first = cured.iter().flatten().next();
        first.map_or((usize::MAX, 0), |(it, _)| (it.summary.destroy, it.summary.change))
    };
    [false, true].map(attempt).into_iter().min_by_key(damage).unwrap_or_else(|| Err(unwritable()))
}

fn draft(
    analyzer: &Analyzer,
    block: &Target,
    span: Span,
    groups: &[&Group],
    undoes_shift: bool,
    frozen: &mut HashMap<ModuleId, FrozenNumbers>,
) -> Result<Draft<'static>, Message> {
    let declared = analyzer.block(block).ok_or_else(unwritable)?;
    let all = lookups(&declared);
    let lookup = all.iter().find(|it| it.call.span == span).ok_or_else(unwritable)?;
    let module = analyzer.config().find(&holder(block)).ok_or_else(unwritable)?;
    let numbers = numbers(analyzer, groups, lookup.call, undoes_shift)
        .ok_or(message!("pitfall-list-position-differs"))?;
    let (mut edits, after) = (Vec::new(), declared.declaration.span);
    let frozen = frozen.entry(module).or_default();
    let name = frozen.local(analyzer, module, lookup.list, &numbers, after, &mut edits);
    let name = name.ok_or_else(unwritable)?;
    let written = |span| analyzer.sources().snippet(span);
    let alike = all.iter().filter(|it| !it.picks && written(it.call.span) == written(span));
    edits.extend(alike.map(|it| TextEdit::new(it.call.span, format!("local.{name}[each.key]"))));
    Ok(Draft {
        edits,
        description: message!("pitfall-list-position-frozen", block = block.to_string()),
        notes: vec![message!("rewrite-numbers-frozen", name = name)],
        sign: Sign::shown(|before, after| {
            let (before, after) = (before.plan.summary(), after.plan.summary());
            after.destroy + after.change <= before.destroy + before.change
        }),
    })
}

/// Whether a plan neither updates nor replaces any object of these blocks.
fn is_spared(groups: &[&Group], plan: &Plan) -> bool {
    let changes = groups.iter().flat_map(|group| &group.members).flat_map(InstanceRow::changes);
    let mut planned = changes.filter_map(|change| plan.change(&change.address));
    !planned.any(|it| it.action.updates_or_replaces())
}

/// Each key's position. With `undoes_shift`, an instance that is changing gets the one that it had
/// before elements were removed or inserted ahead of it. `None` if one key has two positions.
fn numbers(
    analyzer: &Analyzer,
    groups: &[&Group],
    call: &Expression,
    undoes_shift: bool,
) -> Option<Vec<(Rc<str>, usize)>> {
    let mut numbers = HashMap::new();
    for group in groups {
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
