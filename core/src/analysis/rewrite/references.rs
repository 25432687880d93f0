//! Edits a module's text for blocks that go from indexes to keys.

use std::rc::Rc;

use super::counted::{CountedBlock, ModuleBlocks};
use super::keying::Snippets;
use crate::addr::{Key, quote};
use crate::analysis::TextEdit;
use crate::analysis::site::bare;
use crate::graph::{Reference, Subject};
use crate::source::Span;
use crate::syntax::{Attribute, Body, Expression, ExpressionKind, Step, Traversal};

pub struct Editor<'a> {
    pub module: &'a ModuleBlocks<'a>,
    pub tied_blocks: &'a [CountedBlock<'a>],
    pub snippets: &'a Snippets,
    /// The key for each old index, for places that allow only a literal, such as `depends_on`.
    pub literal_keys: &'a [Rc<str>],
    pub edits: Vec<TextEdit>,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Position {
    /// Inside a block that is being converted, so `count.index` is about to go.
    is_in_converted: bool,
    /// Only addresses are allowed here, as in `depends_on` or an `import`'s `to`.
    takes_addresses: bool,
}

impl Editor<'_> {
    pub fn file(&mut self, file: &Body) {
        for block in
            file.blocks.iter().filter(|it| !matches!(&*it.type_name.text, "moved" | "removed"))
        {
            let is_in_converted =
                self.tied_blocks.iter().any(|it| it.declaration.header == block.header);
            self.body(&block.body, is_in_converted, &*block.type_name.text == "import");
        }
    }

    fn body(&mut self, body: &Body, is_in_converted: bool, is_import: bool) {
        for Attribute { name, value } in body.attributes.iter() {
            if self.tied_blocks.iter().any(|block| block.count.span == value.span) {
                self.replace(name.span, "for_each".to_owned());
                self.replace(value.span, self.snippets.for_each.clone());
                continue;
            }
            let takes_addresses = matches!(&*name.text, "depends_on" | "replace_triggered_by")
                || (is_import && &*name.text == "to");
            self.expression(value, Position { is_in_converted, takes_addresses });
        }
        body.blocks.iter().for_each(|block| self.body(&block.body, is_in_converted, false));
    }

    fn replace(&mut self, span: Span, text: String) {
        self.edits.push(TextEdit::new(span, text));
    }

    fn is_converted(&self, expression: &Expression) -> bool {
        let subject = self.module.whole_reference(expression);
        self.tied_blocks.iter().any(|block| Some(&block.subject) == subject.as_ref())
    }

    fn expression(&mut self, expression: &Expression, at: Position) {
        let Snippets { keys, switched_keys, .. } = self.snippets;
        let span = expression.span;
        if let Some(text) = self.own_element(expression).filter(|_| at.is_in_converted) {
            return self.replace(span, text);
        }
        match &expression.kind {
            ExpressionKind::Reference(_)
                if at.is_in_converted && self.is_count_index(expression) =>
            {
                self.replace(span, format!("index({keys}, each.key)"));
            }
            ExpressionKind::Reference(traversal) => self.reference(traversal, at),
            ExpressionKind::Index { source, key, brackets } if self.is_converted(source) => {
                self.replace(Span { end: brackets.start + 1, ..*brackets }, format!("[{keys}["));
                self.expression(key, at);
                self.replace(Span { start: brackets.end - 1, ..*brackets }, "]]".to_owned());
            }
            ExpressionKind::Splat { source, each, marker } if self.is_converted(source) => {
                let (block, name) = (self.module.text(source), self.fresh_name(expression));
                let opening = format!("[for {name} in {switched_keys} : {block}[{name}]");
                self.replace(source.span.to(*marker), opening);
                self.expression(each, at);
                self.replace(Span { start: span.end, ..span }, "]".to_owned());
            }
            // `length(aws_subnet.all)` stays as it is: the map has as many entries as the list had.
            ExpressionKind::Call(call)
                if &*call.name.text == "length"
                    && call.arguments.iter().all(|it| self.is_converted(it)) => {}
            _ => expression.for_each_child(|child| self.expression(child, at)),
        }
    }

    fn is_count_index(&self, expression: &Expression) -> bool {
        self.module.whole_reference(expression) == Some(Subject::CountIndex)
    }

    /// `list[count.index]` or `element(list, count.index)`, rewritten with `each` if possible.
    fn own_element(&self, expression: &Expression) -> Option<String> {
        let (list, index) = match &expression.kind {
            ExpressionKind::Index { source, key, .. } => (source, key),
            ExpressionKind::Call(call) if &*call.name.text == "element" => {
                let [list, index] = &call.arguments[..] else { return None };
                (list, index)
            }
            _ => return None,
        };
        let list = self.is_count_index(index).then(|| bare(list))?;
        let text = self.module.text(list);
        match &list.kind {
            _ if self.is_converted(list) => Some(format!("{text}[each.key]")),
            ExpressionKind::Splat { source, marker, .. } if self.is_converted(source) => {
                let steps =
                    self.module.analyzer.sources().snippet(Span { start: marker.end, ..list.span });
                Some(format!("{}[each.key]{steps}", self.module.text(source)))
            }
            _ => (self.snippets.element_reads.iter())
                .find_map(|(read, each)| (*read == text).then(|| (*each).to_owned())),
        }
    }

    fn reference(&mut self, traversal: &Traversal, at: Position) {
        let Snippets { keys, switched_keys, .. } = self.snippets;
        let Ok(reference) = Reference::parse(traversal, self.module.analyzer.dialect()) else {
            return;
        };
        if !self.tied_blocks.iter().any(|block| block.subject == reference.subject) {
            return;
        }
        match reference.rest(traversal).first() {
            Some(Step::Index { key, brackets }) => {
                let literal = match key.as_key() {
                    Some(Key::Index(index)) if at.takes_addresses => self.literal_keys.get(index),
                    _ => None,
                };
                let by_position = || format!("{keys}[{}]", self.module.text(key));
                let key = literal.map_or_else(by_position, |key| quote(key));
                self.replace(*brackets, format!("[{key}]"));
            }
            None if !at.takes_addresses => {
                let list = format!("[for key in {switched_keys} : {traversal}[key]]");
                self.replace(traversal.span(), list);
            }
            _ => {}
        }
    }

    /// A name for a `for` variable that shadows no name which the expression reads.
    fn fresh_name(&self, around: &Expression) -> String {
        let used = crate::syntax::references(around);
        let mut name = "key".to_owned();
        while used.iter().any(|it| *it.root.text == name) {
            name.insert_str(0, "own_");
        }
        name
    }
}
