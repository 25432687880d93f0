//! A `dynamic` block as it is written, and the frames in which its `content` is evaluated.

use std::rc::Rc;

use super::Analyzer;
use super::site::{Binding, Frame};
use crate::syntax::{Block, Body, Expression};
use crate::value::Value;

pub struct WrittenDynamic<'a> {
    pub iterator: Rc<str>,
    pub for_each: &'a Expression,
    pub content: &'a Body,
}

impl<'a> WrittenDynamic<'a> {
    /// `None` for another kind of block, or one that lacks a part.
    pub fn of(block: &'a Block) -> Option<Self> {
        let label = block.labels.first().filter(|_| &*block.type_name.text == "dynamic")?;
        let iterator = block.body.attribute("iterator").and_then(|it| it.value.as_keyword());
        Some(Self {
            iterator: iterator.unwrap_or_else(|| label.text.clone()),
            for_each: &block.body.attribute("for_each")?.value,
            content: &block.body.blocks_of("content").next()?.body,
        })
    }

    /// A frame for each block that it generates. The iterator is the last binding.
    pub fn rounds(
        &self,
        analyzer: &Analyzer,
        frame: &Frame,
    ) -> impl Iterator<Item = Frame> + use<> {
        let site = Rc::new(frame.at(self.for_each));
        let collection = analyzer.value(&site);
        let marked = |value: &Value| value.clone().marked(collection.marks());
        let entries: Vec<_> =
            collection.entries().map(|(key, it)| (marked(&key), marked(it))).collect();
        let (frame, name) = (frame.clone(), self.iterator.clone());
        entries.into_iter().map(move |(key, value)| {
            let value = Value::object([("key", key.clone()), ("value", value)]);
            let mut frame = frame.clone();
            frame.bindings.push(Binding {
                name: name.clone(),
                value,
                collection: site.clone(),
                key,
            });
            frame
        })
    }
}
