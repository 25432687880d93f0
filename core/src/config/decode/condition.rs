//! Conditions, and the `check` blocks that group them.

use super::meta::second_name;
use super::{Decoder, Shape, value_of};
use crate::addr::{self, Mode};
use crate::config::{Check, Condition, Resource};
use crate::message;
use crate::syntax::{Block, Body, Step, Traversal, references};

const CONDITION: Shape = Shape { required: &["condition", "error_message"], ..Shape::EMPTY };

const CHECK: Shape =
    Shape { blocks: &[("data", &["type", "name"]), ("assert", &[])], ..Shape::EMPTY };

impl Decoder<'_> {
    pub(super) fn conditions(&mut self, known: &Body, keyword: &str) -> Vec<Condition> {
        known.blocks_of(keyword).filter_map(|block| self.condition(block)).collect()
    }

    fn condition(&mut self, block: &Block) -> Option<Condition> {
        let known = self.content(block, &CONDITION);
        let condition = value_of(&known, "condition")?;
        if references(&condition).is_empty() {
            let title = format!("Invalid {} expression", block.type_name.text);
            self.error(title, message!("config-condition-constant"), condition.span);
        }
        let error_message = value_of(&known, "error_message")?;
        Some(Condition { condition, error_message, declaration: self.declaration(block) })
    }

    pub(super) fn validations(&mut self, known: &Body, variable: &str) -> Vec<Condition> {
        let validations = self.conditions(known, "validation");
        let is_variable = |reference: &&Traversal| {
            &*reference.root.text == "var" && second_name(reference) == Some(variable)
        };
        for Condition { condition, .. } in &validations {
            if !references(condition).iter().any(is_variable) {
                let detail = message!("config-validation-ignores-variable", name = variable);
                self.error("Invalid variable validation condition", detail, condition.span);
            }
        }
        validations
    }

    pub(super) fn resource_conditions(
        &mut self,
        lifecycle: &Body,
        keyword: &str,
        resource: &addr::Resource,
    ) -> Vec<Condition> {
        let conditions = self.conditions(lifecycle, keyword);
        for expression in conditions.iter().flat_map(|one| [&one.condition, &one.error_message]) {
            if references(expression).iter().any(|reference| refers_to(reference, resource)) {
                let detail = message!("config-condition-reads-itself", name = resource.to_string());
                self.error(format!("Invalid reference in {keyword}"), detail, expression.span);
            }
        }
        conditions
    }

    pub fn check(&mut self, block: &Block) -> (Check, Option<Resource>) {
        let name = self.identifier(&block.labels[0], "Invalid check block name");
        let known = self.content(block, &CHECK);
        let mut sources = known.blocks_of("data");
        let data = sources.next().map(|data| self.resource(data, Mode::Data, Some(name.clone())));
        for extra in sources {
            let detail = message!("config-block-repeated", name = "data");
            self.error("Multiple data resource blocks", detail, extra.header);
        }
        let mut asserts = self.conditions(&known, "assert");
        asserts.retain(|assert| !references(&assert.condition).is_empty());
        if asserts.is_empty() {
            self.error("Zero assert blocks", message!("config-check-empty"), block.header);
        }
        let address = data.as_ref().map(|data| data.address.clone());
        (Check { name, data: address, asserts, declaration: self.declaration(block) }, data)
    }
}

fn refers_to(reference: &Traversal, resource: &addr::Resource) -> bool {
    let after_root = reference.steps.iter().map_while(Step::as_attribute);
    let mut names = [&reference.root].into_iter().chain(after_root).map(|name| &*name.text);
    let prefix = match resource.mode {
        Mode::Managed => None,
        Mode::Data => Some("data"),
        Mode::Ephemeral => Some("ephemeral"),
    };
    let mut wanted = prefix.into_iter().chain([&*resource.type_name, &*resource.name]);
    wanted.all(|name| names.next() == Some(name))
}
