//! Merges a block of an override file into the block that it overrides, before either is decoded.

use std::collections::HashSet;
use std::rc::Rc;

use super::decode::{Decoder, LIFECYCLE, Shape};
use crate::message;
use crate::syntax::{Attribute, Block, Body};

const CONDITIONS: [&str; 3] = ["validation", "precondition", "postcondition"];

/// Arguments are replaced one by one, nested blocks type by type, and `lifecycle` in depth.
pub fn merge(decoder: &mut Decoder, base: &Block, changes: &Block, shape: &Shape) -> Block {
    let dialect = decoder.dialect;
    let [old, new] = [base, changes].map(|block| {
        decoder.collect(|found| block.body.read(|name| shape.role(name, dialect), found))
    });
    let in_lifecycle = &*base.type_name.text == "lifecycle";
    let mut attributes = new.attributes.to_vec();
    attributes.retain(|attribute| takes_effect(decoder, attribute, in_lifecycle));
    let mut blocks = Vec::new();
    for block in new.blocks.iter() {
        let keyword = &*block.type_name.text;
        if CONDITIONS.contains(&keyword) && shape.blocks.iter().any(|(name, _)| *name == keyword) {
            let detail = message!("config-override-unsupported", name = keyword);
            decoder.error(format!("Can't override {keyword} blocks"), detail, block.header);
        } else if keyword == "lifecycle" {
            let empty = Block { body: Body::empty(block.body.span), ..block.clone() };
            let original = old.blocks_of(keyword).next().unwrap_or(&empty);
            blocks.push(merge(decoder, original, block, &LIFECYCLE));
        } else {
            blocks.push(block.clone());
        }
    }
    let new_names = attributes.iter().map(|attribute| &attribute.name.text);
    let replaced: HashSet<Rc<str>> =
        new_names.chain(blocks.iter().map(type_made)).cloned().collect();
    let kept = old.attributes.iter().filter(|attribute| !replaced.contains(&attribute.name.text));
    let kept_blocks = old.blocks.iter().filter(|block| !replaced.contains(type_made(block)));
    let body = Body {
        attributes: kept.cloned().chain(attributes).collect(),
        blocks: kept_blocks.cloned().chain(blocks).collect(),
        span: old.span,
        is_json: old.is_json || new.is_json,
    };
    Block { body, ..base.clone() }
}

fn takes_effect(decoder: &mut Decoder, attribute: &Attribute, in_lifecycle: bool) -> bool {
    match (&*attribute.name.text, attribute.value.as_list()) {
        // The real tools drop these without a word.
        ("replace_triggered_by", _) | ("ignore_changes", Some([])) if in_lifecycle => false,
        ("enabled", _) if in_lifecycle && LIFECYCLE.has_argument("enabled", decoder.dialect) => {
            false
        }
        ("depends_on", Some(references)) => {
            if let Some(first) = references.first() {
                let detail = message!("config-override-unsupported", name = "depends_on");
                decoder.error("Unsupported override", detail, first.span);
            }
            false
        }
        _ => true,
    }
}

/// A `dynamic` block counts as the type of block that it makes.
fn type_made(block: &Block) -> &Rc<str> {
    match block.labels.first() {
        Some(label) if &*block.type_name.text == "dynamic" => &label.text,
        _ => &block.type_name.text,
    }
}
