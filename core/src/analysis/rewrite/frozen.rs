//! Writes each element's number down, so that it stays when the list changes.
//!
//! `index(var.azs, each.key)` would shift just as `count.index` does.

use std::collections::HashMap;
use std::rc::Rc;

use crate::addr::quote;
use crate::analysis::edit::{blocks_after, free_name};
use crate::analysis::{Analyzer, TextEdit};
use crate::config::ModuleId;
use crate::source::{Sources, Span};
use crate::syntax::{self, Expression, Step};

/// The maps of numbers that are added to one module, by the name of their local.
#[derive(Default)]
pub struct FrozenNumbers(HashMap<String, String>);

impl FrozenNumbers {
    /// The name of a local that maps keys to numbers: `azs_index` for the list `var.azs`. Unless the
    /// module has the same map already, it is added after the block at `after`.
    pub fn local(
        &mut self,
        analyzer: &Analyzer,
        module: ModuleId,
        list: &Expression,
        numbers: &[(Rc<str>, usize)],
        after: Span,
        edits: &mut Vec<TextEdit>,
    ) -> Option<String> {
        let entries = numbers.iter().map(|(key, number)| format!("{} = {number}\n", quote(key)));
        let map = format!("{{\n{}}}", entries.collect::<String>());
        let written = |name: &str| {
            let declared = analyzer.config().module(module).locals.get(name);
            let declared = declared.map(|it| analyzer.sources().snippet(it.value.span));
            declared.or_else(|| self.0.get(name).cloned())
        };
        let is_other = |text: String| !text.split_whitespace().eq(map.split_whitespace());
        let name =
            free_name(&format!("{}_index", stem(list)), |it| written(it).is_some_and(is_other));
        if written(&name).is_none() {
            let block =
                Sources::default().add("locals.tf", &format!("locals {{\n{name} = {map}\n}}\n"));
            edits.push(blocks_after(analyzer.sources(), after, &syntax::format(&block).ok()?)?);
            self.0.insert(name.clone(), map);
        }
        Some(name)
    }
}

/// The last name of a list's first reference.
fn stem(list: &Expression) -> &str {
    let first = syntax::references(list).into_iter().next();
    let last = first.and_then(|it| it.steps.iter().filter_map(Step::as_attribute).next_back());
    last.map_or("element", |name| &name.text)
}
