//! Replaces spellings from before Terraform 0.12: bare labels, `"${value}"` and quoted types.

use std::ops::Range;

use crate::addr::quote;
use crate::syntax::lexer::Lexer;
use crate::syntax::token::{Symbol, Token};
use crate::syntax::{Attribute, Block, Body, ExpressionKind};

type Edit = (Range<usize>, String);

pub(super) fn rewrite(text: &str, file: &Body) -> String {
    let mut edits = Vec::new();
    edit_body(text, file, &[], &mut edits);
    edits.sort_by_key(|(range, _)| range.start);
    let mut rewritten = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, replacement) in edits {
        rewritten.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    rewritten + &text[copied..]
}

fn edit_body(text: &str, body: &Body, enclosing: &[&str], edits: &mut Vec<Edit>) {
    for Attribute { name, value } in body.attributes.iter() {
        let written = &text[value.span.range()];
        let replacement = match value.kind {
            _ if enclosing == ["variable"] && &*name.text == "type" => {
                modern_type(written).map(str::to_owned)
            }
            ExpressionKind::Interpolation(_) => unwrapped(written),
            _ => None,
        };
        edits.extend(replacement.map(|replacement| (value.span.range(), replacement)));
    }
    for block in body.blocks.iter() {
        edits.extend(quoted_labels(block));
        edit_body(text, &block.body, &[enclosing, &[&*block.type_name.text]].concat(), edits);
    }
}

fn quoted_labels(block: &Block) -> Option<Edit> {
    let after_type = block.type_name.span.end as usize..block.labels.last()?.span.end as usize;
    Some((after_type, block.labels.iter().map(|label| quote(&label.text)).collect()))
}

fn modern_type(written: &str) -> Option<&'static str> {
    Some(match written {
        "list" => "list(any)",
        "map" => "map(any)",
        "set" => "set(any)",
        "\"string\"" => "string",
        "\"list\"" => "list(string)",
        "\"map\"" => "map(string)",
        _ => return None,
    })
}

/// The expression inside `"${ }"`, in parentheses if it has several lines.
fn unwrapped(written: &str) -> Option<String> {
    let tokens: Vec<Token> = Lexer::code(written).collect();
    let [Token { symbol: Symbol::OpenQuote, .. }, _, inside @ .., _, _] = tokens.as_slice() else {
        return None;
    };
    let mut open_quotes = 0;
    for token in inside {
        match token.symbol {
            Symbol::OpenQuote => open_quotes += 1,
            Symbol::CloseQuote => open_quotes -= 1,
            // It ends a sequence of a heredoc, which the real tools take for a second part.
            Symbol::CloseSequence if open_quotes == 0 => return None,
            _ => {}
        }
    }
    let is_newline = |token: &&Token| token.symbol == Symbol::Newline;
    let first = inside.iter().find(|token| !is_newline(token))?;
    let last = inside.iter().rfind(|token| !is_newline(token))?;
    let has_lines =
        inside.iter().filter(is_newline).any(|line| (first.start..last.end).contains(&line.start));
    let is_enclosed =
        (first.symbol, last.symbol) == (Symbol::OpenParenthesis, Symbol::CloseParenthesis);
    let expression = &written[first.start..last.end];
    Some(if has_lines && !is_enclosed { format!("({expression})") } else { expression.to_owned() })
}
