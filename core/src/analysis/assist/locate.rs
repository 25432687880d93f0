//! Finds what the pointer is on in a parsed file, and what its value depends on.

use std::collections::HashSet;

use super::language::BLOCKS;
use super::observe::{Part, RepeatingBlock};
use crate::source::Span;
use crate::syntax::{self, Attribute, Block, Body, Expression, ExpressionKind, OpenBlock, Role};

/// The blocks around the pointer, outermost first, and the argument that it is in.
pub(super) fn surroundings(file: Body, pointer: Span) -> (Vec<Block>, Option<Attribute>) {
    let role = |name: &str| match BLOCKS.iter().find(|(known, _)| *known == name) {
        Some(&(_, labels)) => Role::Block { labels },
        None => Role::Unknown,
    };
    let mut body = file.read(role, &mut Vec::new());
    let mut blocks = Vec::new();
    while let Some(block) = body.blocks.iter().find(|block| block.span().encloses(pointer)).cloned()
    {
        body = block.body.clone();
        blocks.push(block);
    }
    (blocks, body.attributes.iter().find(|attribute| attribute.span().encloses(pointer)).cloned())
}

pub(super) fn header(block: &Block) -> OpenBlock<'_> {
    let labels = block.labels.iter().map(|label| &*label.text).collect();
    OpenBlock { type_name: &block.type_name.text, labels, arguments: Vec::new() }
}

/// The innermost expression under the pointer. On the literal text of `"a-${b}"`, it is the template.
pub(super) fn innermost(value: &Expression, pointer: Span) -> Part<'_> {
    let mut path = vec![value];
    loop {
        let parent = path[path.len() - 1];
        let mut inner = None;
        parent.for_each_child(|child| {
            let is_filler =
                matches!(child.kind, ExpressionKind::SplatItem | ExpressionKind::BareKey(_))
                    || matches!(
                        (&parent.kind, &child.kind),
                        (ExpressionKind::Template(_), ExpressionKind::String(_))
                    );
            if child.span.encloses(pointer) && !is_filler {
                inner = Some(child);
            }
        });
        match inner {
            Some(inner) => path.push(inner),
            None => return Part { path, steps: 0 },
        }
    }
}

/// The blocks around an argument that repeat it within one instance.
pub(super) fn repeats(blocks: &[Block], attribute: &Attribute) -> Vec<RepeatingBlock> {
    let repeat = |block: &Block| {
        let collection =
            block.body.attribute("for_each").filter(|it| !it.value.is(&attribute.value))?;
        let name = match (&*block.type_name.text, block.body.attribute("iterator")) {
            ("dynamic", Some(iterator)) => iterator.value.as_keyword()?,
            ("dynamic", None) => block.labels.first()?.text.clone(),
            ("import" | "provider", _) => "each".into(),
            _ => return None,
        };
        Some(RepeatingBlock { name, collection: collection.value.clone() })
    };
    blocks.iter().filter_map(repeat).collect()
}

/// Whether `part` can differ between the instances of a block, or between rounds.
pub(super) fn varies(part: &Expression, whole: &Expression, repeats: &[RepeatingBlock]) -> bool {
    let free: HashSet<Span> = syntax::references(whole).iter().map(|it| it.root.span).collect();
    let mut open_splats = 0;
    part.walk(&mut |inner| match inner.kind {
        ExpressionKind::SplatItem => open_splats += 1,
        ExpressionKind::Splat { .. } => open_splats -= 1,
        _ => {}
    });
    open_splats > 0
        || syntax::references(part).iter().any(|reference| {
            let root = &reference.root;
            matches!(&*root.text, "count" | "each" | "self")
                || !free.contains(&root.span)
                || repeats.iter().any(|repeat| repeat.name == root.text)
        })
}
