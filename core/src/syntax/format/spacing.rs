//! Which neighbouring tokens have a space between them.

use crate::syntax::token::Symbol::{self, *};

/// Whether a space goes between `left`, spelled `spelling`, and `right`. `earlier` precedes `left`.
pub(super) fn has_space(
    earlier: Option<Symbol>,
    left: Symbol,
    spelling: &str,
    right: Symbol,
) -> bool {
    match (left, right) {
        (_, Newline | Comma | Ellipsis | Dot) | (Dot, _) => false,
        (Identifier, OpenParenthesis | DoubleColon) | (DoubleColon, Identifier) => false,
        (Comma, _) => true,
        (Text | OpenQuote | OpenHeredoc, _) | (_, Text | CloseQuote | CloseHeredoc) => false,
        // `for x in [`, which is no index.
        (Identifier, _) if spelling == "in" && earlier == Some(Identifier) => true,
        (Identifier | Number, OpenBracket) | (Bang, _) => false,
        (_, OpenBracket) if left.bracket_change() < 0 => false,
        (Symbol::MINUS, _) => earlier.is_some_and(|earlier| !precedes_sign(earlier)),
        (OpenBrace, CloseBrace) | (CloseSequence, OpenInterpolation | OpenDirective) => false,
        (OpenBrace, _) | (_, CloseBrace) => true,
        (OpenInterpolation | OpenDirective, OpenBrace) | (CloseBrace, CloseSequence) => true,
        _ => left.bracket_change() <= 0 && right.bracket_change() >= 0,
    }
}

/// Whether a minus after `symbol` is set as a sign. After `=>` or `${`, the real tools set it apart.
fn precedes_sign(symbol: Symbol) -> bool {
    matches!(
        symbol,
        OpenParenthesis
            | OpenBrace
            | OpenBracket
            | Equals
            | Colon
            | Comma
            | Question
            | Bang
            | Operator(_)
    )
}
