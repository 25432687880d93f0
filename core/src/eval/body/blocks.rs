//! Collects the nested blocks of one type, written or generated, into one value.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::shape::{brace, check_labels, generated_type, is_dynamic, is_for, labels};
use super::{Decoder, failed};
use crate::addr::PathStep;
use crate::diag::Diagnostic;
use crate::eval::Evaluator;
use crate::message;
use crate::schema::{Block, Member, Nested, Nesting};
use crate::source::Span;
use crate::syntax::{self, Body};
use crate::value::{Fingerprint, Origin, Type, Value};

/// The blocks of one type so far.
#[derive(Default)]
pub struct Collected {
    pub blocks: Vec<Element>,
    /// Why their number cannot be told.
    pub unknown: Option<Origin>,
    /// Of the blocks that are generated from symbols.
    pub generated: Vec<Fingerprint>,
}

pub struct Element {
    pub label: Option<Rc<str>>,
    pub value: Value,
    pub header: Span,
    pub brace: Span,
}

impl Collected {
    pub fn become_unknown(&mut self, origin: &Origin) {
        self.unknown = Origin::strongest(self.unknown.iter().chain([origin])).cloned();
    }

    /// What stands for the blocks if their number cannot be told.
    fn unknown_value(&self, ty: &Type) -> Option<Value> {
        Some(Value::unknown(ty.clone(), self.unknown.clone()?).traced(|| {
            let written = Fingerprint::of("blocks").with(self.blocks.iter().map(|it| &it.value));
            self.generated.iter().copied().fold(written, Fingerprint::and)
        }))
    }
}

impl Decoder {
    pub(super) fn blocks(
        &mut self,
        evaluator: &mut Evaluator,
        body: &Body,
        member: &Member,
    ) -> Value {
        let written: Vec<_> =
            body.blocks.iter().filter(|block| is_for(block, &member.name)).collect();
        let as_blocks = (!written.is_empty()).then(|| attribute_as_blocks(member)).flatten();
        let Some(nested) = member.as_block().or(as_blocks.as_ref()) else {
            return if member.required { failed(member) } else { member.absent() };
        };
        let collected = self.collect(evaluator, &written, &nested.block, Some(labels(nested)));
        if let Some(unknown) = collected.unknown_value(&member.ty) {
            return unknown;
        }
        if let Some(mut error) = miscount(&member.name, nested, &collected.blocks, body) {
            error.severity = self.severity;
            evaluator.report(error);
            if self.severity == crate::diag::Severity::Error {
                return failed(member);
            }
        }
        // To the provider, no blocks at all leave an attribute unset, where `= []` empties it.
        if collected.blocks.is_empty() {
            return member.absent();
        }
        let keyed =
            |block: Element| (block.label.unwrap_or_else(|| member.name.clone()), block.value);
        nested.collect(collected.blocks.into_iter().map(keyed).collect())
    }

    pub(super) fn open_blocks(
        &mut self,
        evaluator: &mut Evaluator,
        written: &[&syntax::Block],
    ) -> Value {
        let collected = self.collect(evaluator, written, &Block::open(), None);
        let (unknown, blocks) = (collected.unknown_value(&Type::Dynamic), collected.blocks);
        let keyed = |block: &Element| Some((block.label.clone()?, block.value.clone()));
        match (unknown, blocks.iter().map(keyed).collect::<Option<Vec<_>>>()) {
            (Some(unknown), _) => unknown,
            (None, Some(keyed)) if !keyed.is_empty() => Value::object(keyed),
            _ => Value::tuple(blocks.into_iter().map(|block| block.value)),
        }
    }

    /// `labels` is how many each block takes, if a schema says.
    fn collect(
        &mut self,
        evaluator: &mut Evaluator,
        written: &[&syntax::Block],
        schema: &Block,
        labels: Option<usize>,
    ) -> Collected {
        let mut collected = Collected::default();
        for block in written {
            if is_dynamic(block) {
                self.unfold(evaluator, block, schema, labels, &mut collected);
                continue;
            }
            let value = self.element(evaluator, &block.body, schema, collected.blocks.len());
            let label = block.labels.first().map(|label| label.text.clone());
            collected.blocks.push(Element {
                label,
                value,
                header: block.header,
                brace: brace(&block.body),
            });
        }
        collected
    }

    pub(super) fn element(
        &mut self,
        evaluator: &mut Evaluator,
        body: &Body,
        schema: &Block,
        position: usize,
    ) -> Value {
        self.path.0.push(PathStep::Index(position));
        let value = self.body(evaluator, body, schema);
        self.path.0.pop();
        value
    }
}

/// A body's blocks by the type that they are or generate.
pub fn by_type<'a>(
    evaluator: &mut Evaluator,
    body: &'a Body,
) -> BTreeMap<Rc<str>, Vec<&'a syntax::Block>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for block in body.blocks.iter() {
        if let Some(error) = is_dynamic(block).then(|| check_labels(block, 1, "type")).flatten() {
            evaluator.report(error);
        } else if let Some(name) = generated_type(block) {
            groups.entry(name.text.clone()).or_default().push(block);
        }
    }
    groups
}

/// The schema by which a list or set of objects is written as blocks.
fn attribute_as_blocks(member: &Member) -> Option<Nested> {
    let Type::Object(object) = member.ty.element().filter(|_| member.accepts_blocks())? else {
        return None;
    };
    let optional = |(name, ty): (&Rc<str>, &Type)| Member {
        optional: true,
        ..Member::new(name.clone(), ty.clone())
    };
    Some(Nested {
        nesting: if matches!(member.ty, Type::Set(_)) { Nesting::Set } else { Nesting::List },
        min: 0,
        max: None,
        block: Rc::new(Block::new(object.iter().map(optional).collect())),
    })
}

fn miscount(name: &str, nested: &Nested, blocks: &[Element], parent: &Body) -> Option<Diagnostic> {
    let count = blocks.len();
    let too_many =
        |most: usize| message!("block-too-many", name = name, most = most, count = count);
    let (title, detail, span) = if count < nested.min {
        let title = match nested.nesting.is_single() {
            true => format!("Missing {name} block"),
            false => format!("Insufficient {name} blocks"),
        };
        let detail = message!("block-too-few", name = name, least = nested.min, count = count);
        (title, detail, brace(parent))
    } else if nested.nesting.is_single() {
        (format!("Duplicate {name} block"), too_many(1), blocks.get(1)?.header)
    } else if nested.nesting == Nesting::Map {
        let mut seen = HashSet::new();
        let repeat = blocks.iter().find(|block| !seen.insert(&block.label))?;
        (
            format!("Duplicate {name} block"),
            message!("block-label-repeated", name = name),
            repeat.header,
        )
    } else {
        let most = nested.max?;
        (format!("Too many {name} blocks"), too_many(most), blocks.get(most)?.brace)
    };
    Some(Diagnostic::error(title, detail).at(span))
}
