//! Splits Markdown into top-level blocks, and turns its prose into a harmless tree.

use planground_messages::{Message, message};
use pulldown_cmark::{
    BlockQuoteKind, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag as Syntax,
};

use super::role::{self, Role};
use crate::{Fence, Mistake, Node, Prose, Tag, limits};

const SAFE_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

pub struct Block {
    pub line: usize,
    pub content: Content,
}

pub enum Content {
    Title(String),
    StepTitle(String),
    Prose(Prose),
    Hint(Prose),
    Fence(Role, Fence),
}

/// An element whose end has not come yet.
struct Open<'a> {
    syntax: Syntax<'a>,
    line: usize,
    children: Prose,
}

/// Reads the Markdown that starts at the offset `body`.
pub fn blocks(text: &str, body: usize) -> Result<Vec<Block>, Mistake> {
    let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let options = Options::ENABLE_TABLES | Options::ENABLE_GFM;
    let (mut blocks, mut open) = (Vec::new(), Vec::<Open>::new());
    let parser = Parser::new_ext(text.get(body..).unwrap_or_default(), options);
    for (event, range) in parser.into_offset_iter() {
        let mut line = 1 + breaks.partition_point(|offset| *offset < body + range.start);
        let content = match event {
            Event::Start(_) if open.len() == limits::PROSE_NESTING => {
                return Err(Mistake { line, why: message!("lesson-too-deep") });
            }
            Event::Start(syntax) => {
                open.push(Open { syntax, line, children: Vec::new() });
                continue;
            }
            Event::End(_) => {
                let Some(ended) = open.pop() else { continue };
                line = ended.line;
                ended.close(open.last()).map_err(|why| Mistake { line, why })?
            }
            other => Content::Prose(leaf(other).into_iter().collect()),
        };
        match (open.last_mut(), content) {
            (None, content) => blocks.push(Block { line, content }),
            (Some(parent), Content::Prose(nodes)) => parent.children.extend(nodes),
            (Some(_), _) => return Err(Mistake { line, why: message!("lesson-nested") }),
        }
    }
    Ok(blocks)
}

fn leaf(event: Event) -> Option<Node> {
    Some(match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Node::Text(text.into()),
        Event::Code(text) => Node::Element(Tag::Code, vec![Node::Text(text.into())]),
        Event::SoftBreak => Node::Text(" ".into()),
        Event::HardBreak => Node::Element(Tag::Break, Vec::new()),
        Event::Rule => Node::Element(Tag::Rule, Vec::new()),
        _ => return None,
    })
}

impl Open<'_> {
    fn close(self, parent: Option<&Self>) -> Result<Content, Message> {
        let Self { syntax, line, children } = self;
        let role = match &syntax {
            Syntax::CodeBlock(CodeBlockKind::Fenced(info)) => role::read(info)?,
            _ => None,
        };
        if let Some(role) = role {
            return Ok(Content::Fence(role, Fence { line: line + 1, text: plain(&children) }));
        }
        Ok(match (syntax, parent) {
            (Syntax::Heading { level: HeadingLevel::H1, .. }, None) => {
                Content::Title(plain(&children))
            }
            (Syntax::Heading { level: HeadingLevel::H2, .. }, None) => {
                Content::StepTitle(plain(&children))
            }
            (Syntax::BlockQuote(Some(BlockQuoteKind::Tip)), _) => Content::Hint(children),
            (syntax, _) => Content::Prose(match tag(syntax, parent) {
                Some(tag) => vec![Node::Element(tag, children)],
                None => children,
            }),
        })
    }
}

/// `None` keeps only the contents.
fn tag(syntax: Syntax, parent: Option<&Open>) -> Option<Tag> {
    Some(match syntax {
        Syntax::Paragraph | Syntax::HtmlBlock => Tag::Paragraph,
        Syntax::Heading { .. } => Tag::Heading,
        Syntax::BlockQuote(_) => Tag::Quote,
        Syntax::CodeBlock(_) => Tag::CodeBlock,
        Syntax::List(first) => first.map_or(Tag::Bullets, Tag::Numbered),
        Syntax::Item => Tag::Item,
        Syntax::Table(_) => Tag::Table,
        Syntax::TableHead | Syntax::TableRow => Tag::Row,
        Syntax::TableCell if parent?.syntax == Syntax::TableHead => Tag::HeadCell,
        Syntax::TableCell => Tag::Cell,
        Syntax::Emphasis => Tag::Emphasis,
        Syntax::Strong => Tag::Strong,
        Syntax::Link { link_type: LinkType::Email, dest_url, .. } => {
            Tag::Link(format!("mailto:{dest_url}"))
        }
        // An image would be a request to another origin.
        Syntax::Link { dest_url, .. } | Syntax::Image { dest_url, .. } if is_safe(&dest_url) => {
            Tag::Link(dest_url.into())
        }
        _ => return None,
    })
}

fn is_safe(address: &str) -> bool {
    let starts_with = |scheme: &&str| {
        address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    SAFE_SCHEMES.iter().any(starts_with)
}

fn plain(nodes: &[Node]) -> String {
    let text = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Element(_, children) => plain(children),
    };
    nodes.iter().map(text).collect()
}
