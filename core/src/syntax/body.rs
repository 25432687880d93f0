//! Bodies: the arguments and blocks of a file or of a block.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Expression, ExpressionKind, Item, Name};
use crate::diag::Diagnostic;
use crate::message;
use crate::source::Span;

/// Cheap to clone. A JSON body holds only attributes until [`Body::read`] finds its blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub attributes: Rc<[Attribute]>,
    pub blocks: Rc<[Block]>,
    /// A block's body includes its braces.
    pub span: Span,
    pub is_json: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: Name,
    pub value: Expression,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub type_name: Name,
    pub labels: Vec<Name>,
    pub body: Body,
    /// The type and the labels: where the real tools report trouble with the block as a whole.
    pub header: Span,
}

/// What a name means in a body. Only the JSON syntax needs to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Argument,
    Block {
        labels: usize,
    },
    /// Left as it is, to be read again later or refused.
    Unknown,
}

impl Attribute {
    pub fn span(&self) -> Span {
        self.name.span.to(self.value.span)
    }
}

impl Block {
    pub fn span(&self) -> Span {
        self.header.to(self.body.span)
    }
}

impl Body {
    pub fn empty(span: Span) -> Self {
        Self { attributes: Rc::default(), blocks: Rc::default(), span, is_json: false }
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| &*attribute.name.text == name)
    }

    pub fn blocks_of<'a>(&'a self, type_name: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| &*block.type_name.text == type_name)
    }

    /// The real tools' title for an attribute that does not belong here.
    pub fn unsupported_argument_title(&self) -> &'static str {
        if self.is_json { "Extraneous JSON object property" } else { "Unsupported argument" }
    }

    /// Where the real tools report an argument that this body lacks.
    pub fn missing_item_span(&self) -> Span {
        let Span { start, end, .. } = self.span;
        let brace = if self.is_json { end.saturating_sub(1) } else { start };
        Span { start: brace, end: end.min(brace + 1), ..self.span }
    }

    /// Tells this body's blocks from its arguments, one level deep. A native body is unchanged.
    pub fn read(&self, role_of: impl Fn(&str) -> Role, diagnostics: &mut Vec<Diagnostic>) -> Self {
        if !self.is_json {
            return self.clone();
        }
        let mut attributes = Vec::new();
        let mut found = JsonBlocks { blocks: self.blocks.to_vec(), diagnostics };
        let mut seen = HashSet::new();
        for attribute @ Attribute { name, value } in self.attributes.iter() {
            match role_of(&name.text) {
                Role::Block { labels } => found.unpack(name, &mut Vec::new(), labels, value),
                Role::Argument if !seen.insert(&name.text) => {
                    let detail = message!("syntax-argument-repeated", name = &name.text);
                    let repeated = Diagnostic::error("Duplicate argument", detail);
                    found.diagnostics.push(repeated.at(name.span));
                }
                Role::Argument | Role::Unknown => attributes.push(attribute.clone()),
            }
        }
        Self { attributes: attributes.into(), blocks: found.blocks.into(), ..*self }
    }

    /// The body that a JSON object, or an array of objects, stands for.
    pub(super) fn from_json(value: &Expression, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut attributes = json_properties(value, diagnostics);
        attributes.retain(|attribute| &*attribute.name.text != "//");
        Self { attributes: attributes.into(), is_json: true, ..Self::empty(value.span) }
    }
}

struct JsonBlocks<'a> {
    blocks: Vec<Block>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl JsonBlocks<'_> {
    /// Each level of objects gives one label; what lies under the last is a body or several.
    fn unpack(&mut self, name: &Name, labels: &mut Vec<Name>, wanted: usize, value: &Expression) {
        if labels.len() < wanted {
            let properties = json_properties(value, self.diagnostics);
            if properties.is_empty() {
                let detail = message!("syntax-json-label-missing", name = &name.text);
                self.diagnostics
                    .push(Diagnostic::error("Missing block label", detail).at(value.span));
            }
            for property in properties {
                labels.push(property.name);
                self.unpack(name, labels, wanted, &property.value);
                labels.pop();
            }
            return;
        }
        let bodies = match &value.kind {
            ExpressionKind::Null => &[],
            ExpressionKind::Tuple(bodies) => bodies.as_slice(),
            _ => std::slice::from_ref(value),
        };
        for body in bodies {
            let body = Body::from_json(body, self.diagnostics);
            let header = Span { end: value.span.start + 1, ..value.span };
            self.blocks.push(Block {
                type_name: name.clone(),
                labels: labels.clone(),
                body,
                header,
            });
        }
    }
}

fn json_properties(value: &Expression, diagnostics: &mut Vec<Diagnostic>) -> Vec<Attribute> {
    let objects = match &value.kind {
        ExpressionKind::Null => &[],
        ExpressionKind::Tuple(objects) => objects.as_slice(),
        _ => std::slice::from_ref(value),
    };
    let mut properties = Vec::new();
    for object in objects {
        let ExpressionKind::Object(items) = &object.kind else {
            let detail = message!("syntax-json-object-wanted");
            diagnostics
                .push(Diagnostic::error("Incorrect JSON value type", detail).at(object.span));
            continue;
        };
        properties.extend(items.iter().filter_map(|Item { key, value }| {
            let name = Name { text: key.as_string()?.clone(), span: key.span };
            Some(Attribute { name, value: value.clone() })
        }));
    }
    properties
}
