//! The meta-arguments that several kinds of block share.

use std::rc::Rc;

use super::Decoder;
use crate::config::Repetition;
use crate::message;
use crate::source::Sources;
use crate::syntax::{self, Attribute, Body, Expression, ExpressionKind, Item, Traversal};

impl Decoder<'_> {
    pub(super) fn repetition(&mut self, known: &Body, lifecycle: Option<&Body>) -> Repetition {
        let enabled = lifecycle.and_then(|lifecycle| lifecycle.attribute("enabled"));
        let (count, for_each) = (known.attribute("count"), known.attribute("for_each"));
        let written: Vec<&Attribute> = [count, enabled, for_each].into_iter().flatten().collect();
        // The real tools look at each file alone, so an override may add a second one.
        if let [first, .., last] = written[..]
            && first.name.span.file == last.name.span.file
        {
            let names: Vec<_> =
                written.iter().map(|one| format!("\"{}\"", one.name.text)).collect();
            let names = match &names[..] {
                [a, b, c] => format!("{a}, {b}, and {c}"),
                _ => names.join(" and "),
            };
            let detail = message!(
                "config-repetition-twice",
                first = &first.name.text,
                second = &last.name.text
            );
            let earliest = written.iter().map(|one| one.name.span).min().unwrap_or(first.name.span);
            let place = self.worded(last.name.span, earliest);
            self.error(format!("Invalid combination of {names}"), detail, place);
        }
        match (count, for_each, enabled) {
            (Some(count), ..) => Repetition::Count(count.value.clone()),
            (_, Some(for_each), _) => Repetition::ForEach(for_each.value.clone()),
            (.., Some(enabled)) => Repetition::Enabled(enabled.value.clone()),
            _ => Repetition::Single,
        }
    }

    pub(super) fn depends_on(&mut self, known: &Body) -> Vec<Expression> {
        let Some(attribute) = known.attribute("depends_on") else { return Vec::new() };
        let mut references = Vec::new();
        for element in self.list(&attribute.value) {
            let element = self.without_quotes(element, "Quoted references are deprecated");
            if let Some(traversal) = self.traversal(&element) {
                references
                    .push(Expression::new(ExpressionKind::Reference(traversal), element.span));
            }
        }
        references
    }

    /// The elements of a list that must be written out.
    pub(super) fn list<'e>(&mut self, expression: &'e Expression) -> &'e [Expression] {
        expression.as_list().unwrap_or_else(|| {
            self.error("Invalid expression", message!("config-list-wanted"), expression.span);
            &[]
        })
    }

    pub(super) fn map<'e>(&mut self, expression: &'e Expression) -> &'e [Item] {
        expression.as_map().unwrap_or_else(|| {
            self.error("Invalid expression", message!("config-map-wanted"), expression.span);
            &[]
        })
    }

    pub(super) fn traversal(&mut self, expression: &Expression) -> Option<Traversal> {
        let traversal = expression.as_traversal();
        if traversal.is_none() {
            self.error("Invalid expression", message!("config-reference-wanted"), expression.span);
        }
        traversal
    }

    /// Terraform 0.11 wrote references and keywords in quotes, which still works with a warning.
    pub(super) fn without_quotes(
        &mut self,
        written: &Expression,
        title: &'static str,
    ) -> Expression {
        let ExpressionKind::String(text) = &written.kind else { return written.unquoted() };
        self.warning(title, message!("config-quotes-deprecated", text = text), written.span);
        if let Err(fault) = syntax::parse_traversal(&Sources::default().add("", text)) {
            self.report(fault.at(written.span));
        }
        let quoted = ExpressionKind::JsonString { text: text.clone(), template: written.clone() };
        Expression::new(quoted, written.span).unquoted()
    }

    /// Reads an argument that is one of a few bare words.
    pub(super) fn keyword(
        &mut self,
        known: &Body,
        name: &str,
        words: [&str; 2],
    ) -> Option<Rc<str>> {
        let written = &known.attribute(name)?.value;
        let word = self.without_quotes(written, "Quoted keywords are deprecated").as_keyword();
        let word = word.filter(|word| words.contains(&&**word));
        if word.is_none() {
            let [first, second] = words;
            let detail =
                message!("config-keyword-wanted", name = name, first = first, second = second);
            self.error(format!("Invalid \"{name}\" keyword"), detail, written.span);
        }
        word
    }
}

/// The name after a reference's root: `key` in `each.key`.
pub fn second_name(traversal: &Traversal) -> Option<&str> {
    Some(&traversal.steps.first()?.as_attribute()?.text)
}
