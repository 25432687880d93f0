//! Takes entries out of `depends_on`, and passes references through locals.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Hold, victims};
use crate::addr::Target;
use crate::analysis::edit::{block_around, blocks_after, deletion, free_name};
use crate::analysis::pitfalls::proof::{Draft, Sign, unwritable};
use crate::analysis::{Analyzer, TextEdit, keyless};
use crate::engine::Outcome;
use crate::source::Span;
use crate::syntax::{Step, Traversal};
use crate::{Message, message};

/// Data sources that only compute, so that reading them early cannot fail or be out of date.
const COMPUTING: [&str; 4] =
    ["aws_iam_policy_document", "cloudinit_config", "google_iam_policy", "template_file"];

pub fn draft(outcome: &Outcome, holds: &[Hold]) -> Result<Draft<'static>, Message> {
    let analyzer = Analyzer::new(outcome);
    let (mut entries, mut references) = (BTreeMap::<_, (_, HashSet<_>)>::new(), BTreeMap::new());
    for hold in holds {
        match hold {
            Hold::DependsOn { block, entry } => {
                let header = analyzer.block(block).ok_or_else(unwritable)?.declaration.header;
                entries.entry(header).or_insert((block, HashSet::new())).1.insert(*entry);
            }
            Hold::Reference { read, module, traversal } => {
                references.insert(traversal.span(), (read, *module, traversal));
            }
        }
    }
    let (mut edits, mut steps, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (block, dropped) in entries.values() {
        let (cuts, is_whole) = without_entries(&analyzer, dropped).ok_or_else(unwritable)?;
        let block = keyless(block).to_string();
        edits.extend(cuts);
        steps.push(match is_whole {
            true => message!("pitfall-depends-on-dropped", block = block),
            false => message!("pitfall-depends-on-narrowed", block = block),
        });
    }
    notes.extend((!entries.is_empty()).then(|| message!("pitfall-depends-on-order")));
    let mut locals = HashMap::<_, String>::new();
    for (span, (read, module, traversal)) in references {
        let written = traversal.to_string();
        if !locals.contains_key(&(module, written.clone())) {
            let declared = &analyzer.config().module(module).locals;
            let is_taken =
                |name: &str| declared.contains_key(name) || locals.values().any(|it| it == name);
            let name = free_name(&local_name(traversal), is_taken);
            let block = analyzer.block(&Target::Resource(read.clone())).ok_or_else(unwritable)?;
            let text = format!("locals {{\n  {name} = {written}\n}}");
            edits.extend(blocks_after(outcome.sources(), block.declaration.span, &text));
            steps.push(message!(
                "pitfall-through-local",
                name = &written,
                read = read.keyless(),
                local = &name
            ));
            if !COMPUTING.contains(&&*read.resource.type_name) {
                notes.push(message!("pitfall-read-early", read = read.keyless()));
            }
            locals.insert((module, written.clone()), name);
        }
        edits.extend(
            locals.get(&(module, written)).map(|it| TextEdit::new(span, format!("local.{it}"))),
        );
    }
    notes.dedup();
    let mut steps = steps.into_iter();
    let description = steps.next().ok_or_else(unwritable)?;
    let sign = Sign::Fewer(|outcome| victims(&outcome.plan).len());
    Ok(Draft { edits, description, notes: steps.chain(notes).collect(), sign })
}

/// The edits that take entries out of one `depends_on`, and whether that was all of them.
fn without_entries(analyzer: &Analyzer, dropped: &HashSet<Span>) -> Option<(Vec<TextEdit>, bool)> {
    let block = block_around(analyzer.sources(), *dropped.iter().next()?)?;
    let argument = block.body.attribute("depends_on")?;
    let spans: Vec<_> = argument.value.as_list()?.iter().map(|entry| entry.span).collect();
    let Some(last_kept) = spans.iter().rfind(|span| !dropped.contains(span)) else {
        return Some((vec![deletion(analyzer.sources(), argument.span())], true));
    };
    let leading = spans.iter().zip(spans.iter().skip(1));
    let leading = leading.filter(|(entry, _)| dropped.contains(entry) && *entry < last_kept);
    let leading = leading.map(|(entry, next)| Span { end: next.start, ..*entry });
    let trailing = Span { start: last_kept.end, ..*spans.last()? };
    Some((leading.chain([trailing]).map(|span| TextEdit::new(span, "")).collect(), false))
}

/// `alerts_arn` for `aws_sns_topic.alerts.arn`.
fn local_name(traversal: &Traversal) -> String {
    let names = traversal.steps.iter().filter_map(Step::as_attribute).map(|name| &*name.text);
    names.collect::<Vec<_>>().join("_")
}
