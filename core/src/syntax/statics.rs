//! Reads an expression by its shape, without evaluating it: addresses, keywords and types.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::placement::Placement;
use super::{Call, Expression, ExpressionKind, Item, Name, Step, Traversal, json, parser};
use crate::addr::{Key, Part, quote};
use crate::source::Span;

impl Expression {
    /// In JSON, an address or a type is written inside a string. Anything else is unchanged.
    #[must_use]
    pub fn unquoted(&self) -> Self {
        let ExpressionKind::JsonString { text, .. } = &self.kind else { return self.clone() };
        let span = self.span;
        let placement = if span.range().len() == text.len() + 2 {
            Placement::Decoded { file: span.file, anchors: vec![(0, span.start as usize + 1)] }
        } else {
            Placement::Within(span)
        };
        match parser::expression(text, placement) {
            (expression, faults) if faults.is_empty() => expression,
            (_, faults) => Self::new(ExpressionKind::Error(faults.into_iter().next()), span),
        }
    }

    /// Takes JSON strings as plain text, as in a variable's `default`. Native text is unchanged.
    #[must_use]
    pub fn without_json_templates(&self) -> Self {
        let plain = Self::without_json_templates;
        let kind = match &self.kind {
            ExpressionKind::JsonString { text, template } => match &template.kind {
                ExpressionKind::Error(Some(fault)) if fault.title == json::REPEATED_KEY => {
                    return self.clone();
                }
                _ => ExpressionKind::String(text.clone()),
            },
            ExpressionKind::Tuple(elements) => {
                ExpressionKind::Tuple(elements.iter().map(plain).collect())
            }
            ExpressionKind::Object(items) => {
                let plain = |item: &Item| Item { key: plain(&item.key), value: plain(&item.value) };
                ExpressionKind::Object(items.iter().map(plain).collect())
            }
            _ => return self.clone(),
        };
        Self::new(kind, self.span)
    }

    /// `a.b["c"]`, with nothing to compute.
    pub fn as_traversal(&self) -> Option<Traversal> {
        let text = match &self.unquoted().kind {
            ExpressionKind::Reference(traversal) => return Some(traversal.clone()),
            ExpressionKind::BareKey(name) => name.clone(),
            ExpressionKind::Null => "null".into(),
            ExpressionKind::Bool(truth) => truth.to_string().into(),
            // `null.spare` is an alias of the provider that is called null.
            ExpressionKind::Attribute { source, name } => {
                let mut traversal = source.as_traversal()?;
                traversal.steps.push(Step::Attribute(name.clone()));
                return Some(traversal);
            }
            _ => return None,
        };
        Some(Traversal { root: Name { text, span: self.span }, steps: Vec::new() })
    }

    /// A lone name, such as `all` or `string`.
    pub fn as_keyword(&self) -> Option<Rc<str>> {
        self.as_traversal().filter(|word| word.steps.is_empty()).map(|word| word.root.text)
    }

    /// Quoted text without interpolations, or any JSON string.
    pub fn as_string(&self) -> Option<&Rc<str>> {
        match &self.kind {
            ExpressionKind::String(text) | ExpressionKind::JsonString { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match &self.kind {
            ExpressionKind::Tuple(elements) => Some(elements),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&[Item]> {
        match &self.kind {
            ExpressionKind::Object(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_call(&self) -> Option<Call> {
        match &self.unquoted().kind {
            ExpressionKind::Call(call) => Some(call.clone()),
            _ => None,
        }
    }

    /// The instance key that a literal spells: a string, or a whole number that is not negative.
    pub fn as_key(&self) -> Option<Key> {
        match &self.kind {
            ExpressionKind::String(name) => Some(Key::Name(name.clone())),
            ExpressionKind::Number(number) => number.to_usize().map(Key::Index),
            _ => None,
        }
    }
}

impl Traversal {
    /// The pieces of an address, or the place of an index that cannot be an instance's key.
    pub fn parts(&self) -> Result<Vec<Part>, Span> {
        let steps = self.steps.iter().map(|step| match step {
            Step::Attribute(name) => Ok(Part::Name(name.text.clone())),
            Step::Index { key, brackets } => key.as_key().map(Part::Key).ok_or(*brackets),
        });
        [Ok(Part::Name(self.root.text.clone()))].into_iter().chain(steps).collect()
    }
}

impl Display for Traversal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.root.text)?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Attribute(name) => write!(f, ".{}", name.text),
            Step::Index { key, .. } => match &key.kind {
                ExpressionKind::String(text) => write!(f, "[{}]", quote(text)),
                ExpressionKind::Number(number) => write!(f, "[{number}]"),
                ExpressionKind::Bool(truth) => write!(f, "[{truth}]"),
                _ => f.write_str("[null]"),
            },
        })
    }
}
