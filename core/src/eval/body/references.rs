//! Finds what a body refers to.

use std::rc::Rc;

use super::dynamic::{iterator_name, settings};
use super::shape::is_dynamic;
use crate::syntax::{self, Body, Expression, Role, Traversal};

/// Every reference in a body and its blocks, except those to a dynamic block's iterator.
pub fn references(body: &Body) -> Vec<Traversal> {
    let mut search = Search::default();
    search.body(body);
    search.found
}

#[derive(Default)]
struct Search {
    iterators: Vec<Rc<str>>,
    found: Vec<Traversal>,
}

impl Search {
    fn body(&mut self, body: &Body) {
        // Without a schema, a JSON object counts as a block when a `dynamic` lies somewhere in it.
        let role = |name: &str| match body.attribute(name) {
            _ if name == "dynamic" => Role::Block { labels: 1 },
            Some(attribute) if holds_dynamic(&attribute.value) => Role::Block { labels: 0 },
            _ => Role::Unknown,
        };
        let body = body.read(role, &mut Vec::new());
        body.attributes.iter().for_each(|attribute| self.expression(&attribute.value));
        for block in body.blocks.iter() {
            if is_dynamic(block) { self.dynamic(block) } else { self.body(&block.body) }
        }
    }

    fn dynamic(&mut self, block: &syntax::Block) {
        let settings = settings(block, &mut Vec::new());
        if let Some(for_each) = settings.attribute("for_each") {
            self.expression(&for_each.value);
        }
        let Ok(iterator) = iterator_name(block, &settings) else { return };
        self.iterators.push(iterator);
        if let Some(labels) = settings.attribute("labels") {
            self.expression(&labels.value);
        }
        settings.blocks_of("content").for_each(|content| self.body(&content.body));
        self.iterators.pop();
    }

    fn expression(&mut self, expression: &Expression) {
        syntax::visit_references(expression, &mut |reference| {
            if !self.iterators.contains(&reference.root.text) {
                self.found.push(reference.clone());
            }
        });
    }
}

fn holds_dynamic(json: &Expression) -> bool {
    let is_dynamic = |key: &Expression| key.as_string().is_some_and(|key| &**key == "dynamic");
    let items = json.as_map().unwrap_or_default();
    items.iter().any(|item| is_dynamic(&item.key) || holds_dynamic(&item.value))
        || json.as_list().unwrap_or_default().iter().any(holds_dynamic)
}
