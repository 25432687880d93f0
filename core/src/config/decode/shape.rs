//! Checks a body against the arguments and blocks that the language allows in it.

use std::collections::HashSet;

use super::Decoder;
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::message;
use crate::source::Span;
use crate::syntax::{Attribute, Block, Body, Name, Role};

type Names = &'static [&'static str];

pub struct Shape {
    pub required: Names,
    pub optional: Names,
    /// Each type with the names of its labels.
    pub blocks: &'static [(&'static str, Names)],
    /// Those of the names above that only one tool knows.
    pub only: &'static [(&'static str, Difference)],
}

impl Shape {
    pub const EMPTY: Self = Self { required: &[], optional: &[], blocks: &[], only: &[] };

    fn knows(&self, name: &str, dialect: Dialect) -> bool {
        self.only.iter().all(|(only, difference)| *only != name || dialect.has(*difference))
    }

    pub fn arguments(&self, dialect: Dialect) -> impl Iterator<Item = &'static str> {
        let all = self.required.iter().chain(self.optional).copied();
        all.filter(move |name| self.knows(name, dialect))
    }

    fn labels(&self, type_name: &str, dialect: Dialect) -> Option<Names> {
        let (_, labels) = self.blocks.iter().find(|(name, _)| *name == type_name)?;
        self.knows(type_name, dialect).then_some(labels)
    }

    pub fn has_argument(&self, name: &str, dialect: Dialect) -> bool {
        (self.required.contains(&name) || self.optional.contains(&name))
            && self.knows(name, dialect)
    }

    pub fn role(&self, name: &str, dialect: Dialect) -> Role {
        match self.labels(name, dialect) {
            Some(labels) => Role::Block { labels: labels.len() },
            None if self.has_argument(name, dialect) => Role::Argument,
            None => Role::Unknown,
        }
    }
}

/// Where an argument that a block lacks is reported.
pub fn missing_item(body: &Body, header: Span) -> Span {
    let closing_brace = Span { start: body.span.end.saturating_sub(1), ..body.span };
    if body.is_json { closing_brace } else { header }
}

impl Decoder<'_> {
    /// Parts a body into what the shape names, with the right labels, and all the rest.
    pub fn split(&mut self, body: &Body, shape: &Shape) -> (Body, Body) {
        let dialect = self.dialect;
        let body = self.collect(|found| body.read(|name| shape.role(name, dialect), found));
        let (arguments, other_arguments): (Vec<_>, Vec<_>) = (body.attributes.iter().cloned())
            .partition(|attribute| shape.role(&attribute.name.text, dialect) == Role::Argument);
        let (mut blocks, mut other_blocks) = (Vec::new(), Vec::new());
        for block in body.blocks.iter() {
            match shape.labels(&block.type_name.text, dialect) {
                Some(labels) if self.has_labels(block, labels) => blocks.push(block.clone()),
                Some(_) => {}
                None => other_blocks.push(block.clone()),
            }
        }
        (
            Body { attributes: arguments.into(), blocks: blocks.into(), ..body },
            Body { attributes: other_arguments.into(), blocks: other_blocks.into(), ..body },
        )
    }

    /// As [`Self::split`], and reports the required arguments that the block lacks.
    pub(super) fn split_block(&mut self, block: &Block, shape: &Shape) -> (Body, Body) {
        let (known, rest) = self.split(&block.body, shape);
        for name in shape.required.iter().filter(|name| known.attribute(name).is_none()) {
            self.missing_argument(name, missing_item(&block.body, block.header));
        }
        (known, rest)
    }

    /// What a block holds, when it may hold nothing but what the shape names.
    pub(super) fn content(&mut self, block: &Block, shape: &Shape) -> Body {
        let (known, rest) = self.split_block(block, shape);
        self.refuse(&rest, shape);
        known
    }

    pub fn missing_argument(&mut self, name: &str, span: Span) {
        let detail = message!("config-argument-missing", name = name);
        self.error("Missing required argument", detail, span);
    }

    /// Reports everything in `rest` as having no place in the shape.
    pub fn refuse(&mut self, rest: &Body, shape: &Shape) {
        let dialect = self.dialect;
        let other_tool = |name: &str| {
            let (_, difference) = shape.only.iter().find(|(only, _)| *only == name)?;
            let tool = difference.dialect().name();
            (!dialect.has(*difference))
                .then(|| message!("config-other-tool-only", name = name, tool = tool))
        };
        for Attribute { name: Name { text, span }, .. } in rest.attributes.iter() {
            let detail = other_tool(text).unwrap_or_else(|| match shape.role(text, dialect) {
                Role::Block { .. } => message!("config-block-written-as-argument", name = text),
                _ => message!("config-argument-unsupported", name = text),
            });
            let error = Diagnostic::error(rest.unsupported_argument_title(), detail).at(*span);
            self.report(error.suggest(text, *span, shape.arguments(dialect)));
        }
        for Block { type_name: Name { text, span }, .. } in rest.blocks.iter() {
            let detail = other_tool(text).unwrap_or_else(|| match shape.role(text, dialect) {
                Role::Argument => message!("config-argument-written-as-block", name = text),
                _ => message!("config-block-unsupported", name = text),
            });
            let types = shape.blocks.iter().map(|(name, _)| *name);
            let types = types.filter(|name| shape.knows(name, dialect));
            let error = Diagnostic::error("Unsupported block type", detail).at(*span);
            self.report(error.suggest(text, *span, types));
        }
    }

    fn has_labels(&mut self, block: &Block, wanted: Names) -> bool {
        let keyword = &block.type_name.text;
        let detail = || {
            let labels: String = wanted.iter().map(|label| format!(" \"{label}\"")).collect();
            message!(
                "config-labels-wrong",
                count = wanted.len(),
                header = format!("{keyword}{labels}")
            )
        };
        if let Some(extra) = block.labels.get(wanted.len()) {
            self.error(format!("Extraneous label for {keyword}"), detail(), extra.span);
        } else if let Some(label) = wanted.get(block.labels.len()) {
            self.error(format!("Missing {label} for {keyword}"), detail(), block.header);
        }
        block.labels.len() == wanted.len()
    }

    /// The arguments of a body whose names are the author's to choose, and which has no blocks.
    pub fn arguments(&mut self, body: &Body) -> Vec<Attribute> {
        if let Some(Block { type_name, .. }) = body.blocks.first() {
            let detail = message!("config-argument-written-as-block", name = &type_name.text);
            self.error(format!("Unexpected \"{}\" block", type_name.text), detail, type_name.span);
        }
        let mut seen = HashSet::new();
        let mut arguments = body.attributes.to_vec();
        arguments.retain(|Attribute { name, .. }| {
            let is_first = seen.insert(name.text.clone());
            if !is_first {
                let detail = message!("config-argument-repeated", name = &name.text);
                self.error("Duplicate attribute definition", detail, name.span);
            }
            is_first
        });
        arguments
    }

    /// The block of a type that may occur only once.
    pub(super) fn single<'b>(&mut self, body: &'b Body, keyword: &'b str) -> Option<&'b Block> {
        let mut blocks = body.blocks_of(keyword);
        let first = blocks.next();
        let noun = if keyword == "_" { "escaping" } else { keyword };
        for repeat in blocks {
            let detail = message!("config-block-repeated", name = keyword);
            self.error(format!("Duplicate {noun} block"), detail, repeat.header);
        }
        first
    }

    /// Adds to `rest` what the `_` block holds: arguments named like meta-arguments.
    pub(super) fn with_escaped(&mut self, known: &Body, rest: Body) -> Body {
        let Some(escaped) = self.single(known, "_") else { return rest };
        let mut attributes = rest.attributes.to_vec();
        let taken: HashSet<_> = rest.attributes.iter().map(|other| &other.name.text).collect();
        for attribute @ Attribute { name, .. } in escaped.body.attributes.iter() {
            if taken.contains(&name.text) {
                let detail = message!("config-argument-repeated", name = &name.text);
                self.error("Duplicate argument", detail, name.span);
            } else {
                attributes.push(attribute.clone());
            }
        }
        let blocks = rest.blocks.iter().chain(escaped.body.blocks.iter()).cloned().collect();
        Body { attributes: attributes.into(), blocks, ..rest }
    }

    /// Refuses the block types that the language keeps for later use.
    pub(super) fn reserved(&mut self, known: &Body, types: &[&str], parent: &Block) {
        for Block { type_name, .. } in types.iter().flat_map(|name| known.blocks_of(name)) {
            let title = format!("Reserved block type name in {} block", parent.type_name.text);
            let detail = message!("config-name-reserved", name = &type_name.text);
            self.error(title, detail, type_name.span);
        }
    }
}
