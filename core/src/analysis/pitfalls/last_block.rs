//! The last `ingress` block is gone, and the provider takes that to mean "leave the rules alone".
//!
//! This holds for any list of objects that is optional and computed, and may be written as blocks.

use std::rc::Rc;

use super::proof::{Draft, Sign};
use super::separate_rules::SeparateRules;
use super::{Cure, Pitfall, Planned};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::analyzer::expressions_in;
use crate::analysis::edit::{deletion, free_name, lines};
use crate::analysis::written_dynamic::WrittenDynamic;
use crate::analysis::{Analyzer, TextEdit};
use crate::engine::Outcome;
use crate::message;
use crate::plan::ResourceChange;
use crate::schema::Member;
use crate::source::{Sources, Span};
use crate::syntax::{self, Block, Body, Step};
use crate::value::{Type, Value};

/// Members of which a new object has no elements, so that stored ones were once written.
const START_EMPTY: [(&str, &[&str]); 3] = [
    ("aws_security_group", &["ingress", "egress"]),
    ("aws_network_acl", &["ingress", "egress"]),
    ("aws_route_table", &["route"]),
];

pub struct Leftover {
    instance: ResourceInstance,
    member: Rc<str>,
}

pub fn find(
    analyzer: &Analyzer,
    block: Planned,
    rules: &SeparateRules,
    is_state_real: bool,
) -> Vec<Pitfall> {
    let body = &block.resource.body;
    let usual = START_EMPTY.iter().filter(|(name, _)| *name == &*block.resource.address.type_name);
    let labels = body.blocks_of("dynamic").filter_map(|it| it.labels.first()).map(|it| &*it.text);
    let names = labels.chain(usual.flat_map(|(_, names)| names.iter().copied()));
    let pitfall = |name: &str| {
        let member =
            block.first.schema.member(name).filter(|it| it.accepts_blocks() && it.computed)?;
        (body.attribute(name).is_none() && body.blocks_of(name).next().is_none()).then_some(())?;
        let is_left_over = |change: &&ResourceChange| {
            let frame = || analyzer.frame_of(&Target::Resource(change.address.clone()));
            let is_empty = |it: WrittenDynamic| {
                let collection = analyzer.value(&frame().at(it.for_each));
                collection.is_known() && collection.children().is_empty()
            };
            kept(change, name) > 0
                && rules.of_owner(&change.address).iter().all(|(member, _)| *member != name)
                && dynamics(body, name).filter_map(WrittenDynamic::of).all(is_empty)
        };
        let change = block.staying().find(is_left_over)?;
        let (instance, dynamic) = (&change.address, dynamics(body, name).next());
        let (address, count) = (instance.to_string(), kept(change, name));
        let text = match open_port(change, name) {
            Some(port) => message!(
                "pitfall-last-rule",
                name = name,
                address = address,
                count = count,
                port = port
            ),
            None => message!("pitfall-last-block", name = name, address = address, count = count),
        };
        // A real state also lists the rules that another configuration manages.
        let cure = (dynamic.is_some() || !is_state_real).then(|| {
            Cure::LastBlock(Leftover { instance: instance.clone(), member: member.name.clone() })
        });
        let span = dynamic.map_or(block.resource.declaration.header, |it| it.header);
        Some(Pitfall::of(instance, text, span, cure))
    };
    names.filter_map(pitfall).collect()
}

/// How many stored elements of a member the plan keeps.
fn kept(change: &ResourceChange, member: &str) -> usize {
    let count = |side: &Option<Value>| Some(side.as_ref()?.get(member)?.children().len());
    count(&change.before).min(count(&change.after)).unwrap_or(0)
}

/// The ports of the first stored rule of a security group: `22`, or `80-88`.
fn open_port(change: &ResourceChange, member: &str) -> Option<String> {
    let is_group = change.address.resource.type_name.ends_with("security_group");
    let rules =
        change.before.as_ref()?.get(member).filter(|it| is_group && !it.deep_marks().secret())?;
    let port = |name| rules.children().first()?.get(name)?.as_number()?.to_usize();
    let (from, to) = (port("from_port")?, port("to_port").filter(|to| *to > 0)?);
    Some(if from == to { from.to_string() } else { format!("{from}-{to}") })
}

fn dynamics<'a>(body: &'a Body, member: &'a str) -> impl Iterator<Item = &'a Block> {
    body.blocks_of("dynamic").filter(move |it| it.labels.iter().any(|label| &*label.text == member))
}

pub fn draft<'a>(
    outcome: &Outcome,
    Leftover { instance, member }: &'a Leftover,
) -> Option<Draft<'a>> {
    Some(Draft {
        edits: edits(outcome, instance, member)?,
        description: message!(
            "pitfall-last-block-as-argument",
            name = member,
            block = instance.keyless()
        ),
        notes: vec![message!("pitfall-last-block-exclusive", name = member)],
        sign: Sign::shown(|_, after| {
            after.plan.change(instance).is_some_and(|it| kept(it, member) == 0)
        }),
    })
}

fn edits(outcome: &Outcome, instance: &ResourceInstance, name: &str) -> Option<Vec<TextEdit>> {
    let (analyzer, sources) = (Analyzer::new(outcome), outcome.sources());
    let declared = analyzer.block(&Target::Resource(instance.clone()))?;
    let member = outcome.plan.change(instance)?.schema.member(name)?;
    let blocks: Vec<_> = dynamics(declared.body?, name).collect();
    let Some((first, others)) = blocks.split_first() else {
        let block = declared.declaration.span;
        let text = sources.snippet(block);
        let end = block.start + text.strip_suffix('}')?.trim_end().len() as u32;
        let added = lines(sources, Span { start: end, ..block }, &format!("\n  {name} = []\n}}"));
        // A block on one line can hold only one argument.
        let brace = block.start + text.find('{')? as u32 + 1;
        let is_opened = text.contains('\n') || brace == end;
        let opening =
            (!is_opened).then(|| lines(sources, Span { start: brace, end: brace, ..block }, "\n "));
        return Some(opening.into_iter().chain([added]).collect());
    };
    let list = |block: &&Block| for_expression(sources, &WrittenDynamic::of(block)?, member);
    let lists = blocks.iter().map(list).collect::<Option<Vec<_>>>()?;
    let value = match &lists[..] {
        [only] => only.clone(),
        _ => format!("concat(\n{},\n)", lists.join(",\n")),
    };
    // Inside a block, so that it is indented as an argument is.
    let block = syntax::format(
        &Sources::default().add("block.tf", &format!("a {{\n{name} = {value}\n}}\n")),
    )
    .ok()?;
    let argument = block.strip_prefix("a {")?.trim_end().strip_suffix('}')?.trim();
    let deletions = others.iter().map(|block| deletion(sources, block.span()));
    Some([lines(sources, first.span(), argument)].into_iter().chain(deletions).collect())
}

/// As an argument, each object must have every attribute, so those that were left out are null.
fn for_expression(sources: &Sources, dynamic: &WrittenDynamic, member: &Member) -> Option<String> {
    let Type::Object(object) = member.ty.element().filter(|_| dynamic.content.blocks.is_empty())?
    else {
        return None;
    };
    let used: Vec<_> =
        expressions_in(dynamic.content).into_iter().flat_map(syntax::references).collect();
    let (item, key) =
        (&*dynamic.iterator, free_name("key", |name| used.iter().any(|it| &*it.root.text == name)));
    let (mut attributes, mut reads_key) = (String::new(), false);
    for argument in dynamic.content.attributes.iter() {
        let (mut text, mut done) = (String::new(), argument.value.span.start);
        for it in
            syntax::references(&argument.value).into_iter().filter(|it| &*it.root.text == item)
        {
            let is_key = &*it.steps.first().and_then(Step::as_attribute)?.text == "key";
            text += &sources.snippet(Span { start: done, end: it.root.span.start, ..it.root.span });
            text += if is_key { &key } else { item };
            (done, reads_key) = (it.span_of(1).end, reads_key || is_key);
        }
        text += &sources.snippet(Span { start: done, ..argument.value.span });
        attributes += &format!("{} = {text}\n", argument.name.text);
    }
    let omitted = object.names().iter().filter(|name| dynamic.content.attribute(name).is_none());
    attributes.extend(omitted.map(|name| format!("{name} = null\n")));
    let variables = if reads_key { format!("{key}, {item}") } else { item.to_owned() };
    Some(format!(
        "[for {variables} in {} : {{\n{attributes}}}]",
        sources.snippet(dynamic.for_each.span)
    ))
}
