//! A lesson's prose. It is built element by element, so no text is ever read as markup.

use leptos::html::custom;
use leptos::prelude::*;
use planground_lesson::{Node, Tag};
use planground_model::lessons::with_code;

pub fn prose(nodes: &[Node]) -> Vec<AnyView> {
    nodes.iter().map(node).collect()
}

/// A line in which backticks mark code.
pub fn line(text: &str) -> Vec<AnyView> {
    prose(&with_code(text))
}

fn node(node: &Node) -> AnyView {
    let (tag, children) = match node {
        Node::Text(text) => return text.clone().into_any(),
        Node::Element(tag, children) => (tag, prose(children)),
    };
    let name = match tag {
        Tag::Link(address) => {
            let address = address.clone();
            return view! { <a href=address target="_blank" rel="noreferrer">{children}</a> }
                .into_any();
        }
        Tag::Numbered(first) => {
            return view! { <ol start=first.to_string()>{children}</ol> }.into_any();
        }
        Tag::Paragraph => "p",
        Tag::Heading => "h4",
        Tag::Quote => "blockquote",
        Tag::CodeBlock => "pre",
        Tag::Code => "code",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Bullets => "ul",
        Tag::Item => "li",
        Tag::Table => "table",
        Tag::Row => "tr",
        Tag::HeadCell => "th",
        Tag::Cell => "td",
        Tag::Break => "br",
        Tag::Rule => "hr",
    };
    custom(name).child(children).into_any()
}
