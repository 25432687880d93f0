//! Checks that a rewrite ends the shift, by planning the removal of an element.
//!
//! What changes when the first element goes, and not when the last one does, depends on a position.
//! A policy that lists every bucket changes both times, and rightly.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::keying::KeyScheme;
use super::references::Job;
use crate::addr::Key;
use crate::analysis::analyzer::expressions_in;
use crate::analysis::{Analyzer, EditedFiles, TextEdit};
use crate::engine::Outcome;
use crate::plan::ResourceChange;
use crate::source::Span;
use crate::syntax::{self, Expression, ExpressionKind};
use crate::{Message, message};

pub enum Removal {
    /// The list has one element.
    Untried,
    ShiftsNothing,
    /// What still shifts, or why the removal could not be planned.
    Doubtful(Message),
}

#[derive(Clone, Copy)]
enum Collection {
    List,
    Set,
    Map,
}

/// The collections to shorten in one module's folder, by their text without blanks.
type Cuts = HashMap<String, Collection>;

/// One answer for each job. `rewritten` plans the text that the jobs made.
pub fn try_removals(rewritten: &Outcome, jobs: &[Job]) -> Vec<Removal> {
    let is_tried = |job: &Job| job.conversion.lists.iter().any(|list| list.keys.len() > 1);
    let mut cuts = HashMap::<_, Cuts>::new();
    for job in jobs.iter().filter(|job| is_tried(job)) {
        let (conversion, module) = (job.conversion, job.conversion.module);
        let kind = match conversion.scheme {
            KeyScheme::MapKeys => Collection::Map,
            _ if conversion.is_set => Collection::Set,
            _ => Collection::List,
        };
        let folder = module.analyzer.config().node(module.id).folder.clone();
        let cuts = cuts.entry(folder).or_default();
        cuts.insert(without_blanks(&module.text(&conversion.list.list)), kind);
        cuts.extend(job.zipped_lists.iter().map(|it| (without_blanks(it), Collection::List)));
    }
    let places = places(rewritten, &cuts);
    let plans = (!places.is_empty()).then(|| {
        let applied = Rc::new(rewritten.apply().state);
        let plan_without = |is_first| {
            let edits: Vec<_> = places.iter().map(|it| cut(rewritten, *it, is_first)).collect();
            let files = EditedFiles::new(&rewritten.evaluation.project.sources, &edits)?;
            rewritten.replan_whole(Rc::new(files), &applied)
        };
        // Only these are kept of it, so that the two plans need not be in memory together.
        let last = plan_without(false).map(|last| {
            let addresses = altered(&last).map(|it| it.address.clone());
            (addresses.collect::<HashSet<_>>(), last.errors().next().cloned())
        });
        plan_without(true).zip(last)
    });
    let Some((first, (anyway, last_error))) = plans.flatten() else {
        return jobs.iter().map(|_| Removal::Untried).collect();
    };
    let analyzer = Analyzer::new(&first);
    let mut shifted = BTreeMap::<_, Vec<_>>::new();
    for change in altered(&first) {
        if !anyway.contains(&change.address) {
            let node = analyzer.graph().block_of(analyzer.config(), &change.address);
            shifted.entry(node).or_default().push(change);
        }
    }
    let error = first.errors().chain(&last_error).next();
    let verdict = |job: &Job| {
        let lists = job.conversion.lists.iter().filter(|_| !shifted.is_empty());
        let blocks = lists.flat_map(|list| {
            job.conversion.blocks.iter().map(|block| block.address(&list.within, Key::None))
        });
        let nodes = blocks.filter_map(|block| Some(analyzer.block(&block)?.node)).collect();
        let reached = analyzer.graph().with_dependants(nodes);
        let own: Vec<_> = reached.filter_map(|node| shifted.get(&Some(node))).flatten().collect();
        let worst = own.iter().min_by_key(|it| (!it.action.destroys(), &it.address));
        match (worst, error) {
            _ if !is_tried(job) => Removal::Untried,
            (Some(change), _) => {
                let (address, others) = (change.address.to_string(), own.len() - 1);
                Removal::Doubtful(match change.action.destroys() {
                    true => message!("rewrite-shift-replaces", address = address, others = others),
                    false => message!("rewrite-shift-updates", address = address, others = others),
                })
            }
            (None, Some(error)) => {
                Removal::Doubtful(message!("rewrite-removal-fails", title = &*error.title))
            }
            (None, None) => Removal::ShiftsNothing,
        }
    };
    jobs.iter().map(verdict).collect()
}

fn altered(outcome: &Outcome) -> impl Iterator<Item = &ResourceChange> {
    outcome.plan.changes.iter().filter(|it| it.action.updates_or_replaces())
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Wherever a collection is read. Cutting it there works for any source of its elements: a
/// literal, a variable file, `-var` or a function.
fn places(outcome: &Outcome, cuts: &HashMap<Rc<str>, Cuts>) -> Vec<(Span, Collection)> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for node in &outcome.config().nodes {
        let Some(cuts) = cuts.get(&node.folder).filter(|_| seen.insert(&node.folder)) else {
            continue;
        };
        let files = node.module.files.iter().filter(|path| !path.ends_with(".json"));
        for source in files.filter_map(|path| outcome.sources().find(path)) {
            let kind_at = |span| cuts.get(&without_blanks(source.slice(span))).copied();
            let (file, _) = syntax::parse_file(&source);
            // Their arguments are addresses and constants, or check the collection as it is given.
            let evaluated = (file.blocks.iter())
                .filter(|it| !matches!(&*it.type_name.text, "moved" | "removed" | "variable"));
            for expression in evaluated.flat_map(|block| expressions_in(&block.body)) {
                find(expression, &kind_at, &mut found);
            }
        }
    }
    found
}

fn find(
    expression: &Expression,
    kind_at: &dyn Fn(Span) -> Option<Collection>,
    found: &mut Vec<(Span, Collection)>,
) {
    let place = |span| Some((span, kind_at(span)?));
    let own = match &expression.kind {
        // `var.names[0]` is one reference.
        ExpressionKind::Reference(it) => {
            (1..=it.steps.len()).find_map(|steps| place(it.span_of(steps)))
        }
        ExpressionKind::String(_) => None,
        _ => place(expression.span),
    };
    match own {
        Some(own) => found.push(own),
        None => expression.for_each_child(|child| find(child, kind_at, found)),
    }
}

/// `try` spares the instances of a module in which the collection is empty or null.
fn cut(outcome: &Outcome, (span, kind): (Span, Collection), is_first: bool) -> TextEdit {
    let all = format!("({})", outcome.sources().snippet(span));
    let shorter = |list: String| match is_first {
        true => format!("slice({list}, 1, length({all}))"),
        false => format!("slice({list}, 0, length({all}) - 1)"),
    };
    let rest = match kind {
        Collection::List => shorter(all.clone()),
        Collection::Set => format!("toset({})", shorter(format!("tolist({all})"))),
        Collection::Map => {
            let [keys, values] = ["keys", "values"].map(|part| shorter(format!("{part}({all})")));
            format!("zipmap({keys}, {values})")
        }
    };
    TextEdit::new(span, format!("try({rest}, {all})"))
}
