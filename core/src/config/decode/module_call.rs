//! `module` blocks.

use std::collections::HashSet;

use super::{Decoder, Shape, value_of};
use crate::config::{ModuleCall, PassedProvider};
use crate::dialect::Difference;
use crate::message;
use crate::sort;
use crate::syntax::{Attribute, Block, Body, Item};

const IGNORE_DEPRECATIONS: &str = "ignore_nested_deprecations";

pub const MODULE_CALL: Shape = Shape {
    required: &["source"],
    optional: &["version", "count", "for_each", "depends_on", "providers", IGNORE_DEPRECATIONS],
    blocks: &[("_", &[]), ("lifecycle", &[]), ("locals", &[]), ("provider", &["type"])],
    only: &[(IGNORE_DEPRECATIONS, Difference::IgnoreNestedDeprecations)],
};

const LIFECYCLE: Shape = Shape { optional: &["enabled"], ..Shape::EMPTY };

impl Decoder<'_> {
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn module_call(&mut self, block: &Block) -> ModuleCall {
        let (known, rest) = self.split_block(block, &MODULE_CALL);
        self.reserved(&known, &["locals", "provider"], block);
        let lifecycle = if self.dialect.has(Difference::Enabled) {
            self.single(&known, "lifecycle").map(|lifecycle| self.content(lifecycle, &LIFECYCLE))
        } else {
            self.reserved(&known, &["lifecycle"], block);
            None
        };
        let rest = self.with_escaped(&known, rest);
        for Block { type_name, .. } in rest.blocks.iter() {
            let detail = message!("config-argument-written-as-block", name = &type_name.text);
            self.error("Unsupported block type", detail, type_name.span);
        }
        let arguments = self.arguments(&Body { blocks: [].into(), ..rest });
        ModuleCall {
            name: self.identifier(&block.labels[0], "Invalid module instance name"),
            source: value_of(&known, "source"),
            version: value_of(&known, "version"),
            repetition: self.repetition(&known, lifecycle.as_ref()),
            arguments: sort::into_map(arguments.into_iter().map(|it| (it.name.text.clone(), it))),
            depends_on: self.depends_on(&known),
            providers: self.passed_providers(&known),
            ignore_nested_deprecations: self.ignores_deprecations(&known),
            body: block.body.clone(),
            declaration: self.declaration(block),
        }
    }

    fn ignores_deprecations(&mut self, known: &Body) -> bool {
        let Some(written) = value_of(known, IGNORE_DEPRECATIONS) else { return false };
        let value = self.constant(&written);
        value.as_ref().and_then(|value| value.as_bool()).unwrap_or_else(|| {
            let fault = if value.is_some() { "type" } else { "value" };
            let detail =
                message!("config-literal-wanted", name = IGNORE_DEPRECATIONS, kind = "bool");
            self.error(format!("Invalid {fault} for {IGNORE_DEPRECATIONS}"), detail, written.span);
            false
        })
    }

    pub(super) fn passed_providers(&mut self, known: &Body) -> Vec<PassedProvider> {
        let Some(Attribute { value, .. }) = known.attribute("providers") else { return Vec::new() };
        let mut passed = Vec::new();
        let mut seen = HashSet::new();
        for Item { key, value } in self.map(value) {
            let (Some(in_child), Some(in_parent)) =
                (self.provider_reference(key), self.provider_reference(value))
            else {
                continue;
            };
            if seen.insert(in_child.full_name()) {
                passed.push(PassedProvider { in_child, in_parent });
            } else {
                let detail = message!("config-argument-repeated", name = in_child.full_name());
                self.error("Duplicate provider address", detail, value.span);
            }
        }
        passed
    }
}
