//! Checks the names in a body against a schema.

use crate::diag::{Diagnostic, Severity};
use crate::message;
use crate::schema::{Block, Member, Nested, Nesting};
use crate::source::Span;
use crate::syntax::{self, Body, Name};

/// What the language itself reads from a resource, so that no schema lists it.
const META_ARGUMENTS: &[&str] = &["count", "for_each", "provider", "depends_on"];
const META_BLOCKS: &[&str] = &["dynamic", "lifecycle", "provisioner", "connection"];

/// A resource's own body, unlike a block nested in it, may have meant a meta-argument.
pub fn check(body: &Body, schema: &Block, severity: Severity, is_nested: bool) -> Vec<Diagnostic> {
    let (meta_arguments, meta_blocks) =
        if is_nested { (&[][..], &["dynamic"][..]) } else { (META_ARGUMENTS, META_BLOCKS) };
    let mut found = Vec::new();
    for name in body.attributes.iter().map(|attribute| &attribute.name) {
        let title = body.unsupported_argument_title();
        match schema.member(&name.text).map(Member::as_block) {
            Some(None) => {}
            Some(Some(_)) => {
                let detail = message!("argument-is-block", name = &name.text);
                found.push(Diagnostic::new(severity, title, detail).at(name.span));
            }
            None => found.push(unknown_name(name, title, schema, severity, meta_arguments)),
        }
    }
    for block in body.blocks.iter() {
        found.extend(check_block(block, body, schema, severity, meta_blocks));
    }
    let is_written = |member: &Member| {
        body.attribute(&member.name).is_some()
            || (member.accepts_blocks()
                && body.blocks.iter().any(|block| is_for(block, &member.name)))
    };
    for member in schema.members.iter().filter(|member| member.required && !is_written(member)) {
        let detail = message!("argument-missing", name = &member.name);
        found.push(Diagnostic::new(severity, "Missing required argument", detail).at(brace(body)));
    }
    found
}

fn check_block(
    block: &syntax::Block,
    body: &Body,
    schema: &Block,
    severity: Severity,
    meta: &[&str],
) -> Option<Diagnostic> {
    const TITLE: &str = "Unsupported block type";
    if is_dynamic(block)
        && let Some(error) = check_labels(block, 1, "type")
    {
        return Some(error);
    }
    let name = generated_type(block)?;
    let Some(member) = schema.member(&name.text) else {
        let is_meta = ["lifecycle", "provisioner", "connection"].contains(&&*name.text);
        let detail = message!("dynamic-meta-block", name = &name.text);
        return Some(match is_meta && is_dynamic(block) {
            true => Diagnostic::error(TITLE, detail).at(name.span),
            false if is_dynamic(block) => unknown_name(name, TITLE, schema, severity, &[]),
            false => unknown_name(name, TITLE, schema, severity, meta),
        });
    };
    let detail = match member.as_block() {
        None if !member.accepts_blocks() => message!("block-is-argument", name = &name.text),
        None if body.attribute(&name.text).is_some() => {
            message!("block-and-argument", name = &name.text)
        }
        _ if is_dynamic(block) => return None,
        nested => return check_labels(block, nested.map_or(0, labels), "key"),
    };
    Some(Diagnostic::new(severity, TITLE, detail).at(name.span))
}

/// `label` is what the real tools call the one label that such a block may need.
pub fn check_labels(block: &syntax::Block, wanted: usize, label: &str) -> Option<Diagnostic> {
    let name = &block.type_name.text;
    let (title, span) = match block.labels.get(wanted) {
        Some(extra) => (format!("Extraneous label for {name}"), extra.span),
        None if block.labels.len() < wanted => {
            (format!("Missing {label} for {name}"), brace(&block.body))
        }
        None => return None,
    };
    Some(
        Diagnostic::error(title, message!("block-label-count", name = name, count = wanted))
            .at(span),
    )
}

fn unknown_name(
    name: &Name,
    title: &'static str,
    schema: &Block,
    severity: Severity,
    meta: &[&str],
) -> Diagnostic {
    let detail = match severity {
        Severity::Error => message!("argument-unknown", name = &name.text),
        Severity::Warning => message!("argument-of-other-version", name = &name.text),
    };
    let arguments = schema.members.iter().filter(|member| member.is_argument());
    let quote = u32::from(name.span.range().len() > name.text.len());
    let inside = Span { start: name.span.start + quote, end: name.span.end - quote, ..name.span };
    let unknown = Diagnostic::new(severity, title, detail).at(name.span);
    let names = arguments.map(|member| &*member.name).chain(meta.iter().copied());
    unknown.suggest(&name.text, inside, names)
}

pub fn labels(nested: &Nested) -> usize {
    usize::from(nested.nesting == Nesting::Map)
}

pub fn is_dynamic(block: &syntax::Block) -> bool {
    &*block.type_name.text == "dynamic"
}

/// The type of the blocks that this one is or generates.
pub fn generated_type(block: &syntax::Block) -> Option<&Name> {
    if is_dynamic(block) { block.labels.first() } else { Some(&block.type_name) }
}

pub fn is_for(block: &syntax::Block, type_name: &str) -> bool {
    generated_type(block).is_some_and(|name| &*name.text == type_name)
}

/// Where the real tools report what a body lacks.
pub fn brace(body: &Body) -> Span {
    Span { end: body.span.end.min(body.span.start + 1), ..body.span }
}
