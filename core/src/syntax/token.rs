//! The tokens of the native syntax.

use std::ops::Range;

use super::BinaryOperator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Identifier,
    Number,
    Newline,
    /// A `#` or `//` comment together with its line break.
    LineComment,
    /// A comment that ends no line.
    Comment,
    Operator(BinaryOperator),
    Bang,
    Equals,
    Arrow,
    Question,
    Colon,
    DoubleColon,
    Comma,
    Dot,
    Ellipsis,
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    OpenParenthesis,
    CloseParenthesis,
    OpenQuote,
    CloseQuote,
    /// `<<EOT` together with its line break.
    OpenHeredoc,
    CloseHeredoc,
    /// Literal text of a template, still escaped, up to the end of its line at most.
    Text,
    /// `${` or `${~`.
    OpenInterpolation,
    /// `%{` or `%{~`.
    OpenDirective,
    /// The `}` or `~}` that ends either.
    CloseSequence,
    NewlineInQuotes,
    Invalid,
    End,
}

impl Symbol {
    pub const MINUS: Self = Self::Operator(BinaryOperator::Subtract);
    pub const STAR: Self = Self::Operator(BinaryOperator::Multiply);

    /// The punctuation that `text` starts with, and its length.
    pub fn punctuation(text: &[u8]) -> Option<(Self, usize)> {
        use BinaryOperator as Binary;
        Some(match text {
            [b'.', b'.', b'.', ..] => (Self::Ellipsis, 3),
            [b'=', b'=', ..] => (Self::Operator(Binary::Equal), 2),
            [b'!', b'=', ..] => (Self::Operator(Binary::NotEqual), 2),
            [b'<', b'=', ..] => (Self::Operator(Binary::LessOrEqual), 2),
            [b'>', b'=', ..] => (Self::Operator(Binary::GreaterOrEqual), 2),
            [b'&', b'&', ..] => (Self::Operator(Binary::And), 2),
            [b'|', b'|', ..] => (Self::Operator(Binary::Or), 2),
            [b':', b':', ..] => (Self::DoubleColon, 2),
            [b'=', b'>', ..] => (Self::Arrow, 2),
            [b'<', ..] => (Self::Operator(Binary::Less), 1),
            [b'>', ..] => (Self::Operator(Binary::Greater), 1),
            [b'+', ..] => (Self::Operator(Binary::Add), 1),
            [b'-', ..] => (Self::MINUS, 1),
            [b'*', ..] => (Self::STAR, 1),
            [b'/', ..] => (Self::Operator(Binary::Divide), 1),
            [b'%', ..] => (Self::Operator(Binary::Modulo), 1),
            [b'!', ..] => (Self::Bang, 1),
            [b'=', ..] => (Self::Equals, 1),
            [b'?', ..] => (Self::Question, 1),
            [b':', ..] => (Self::Colon, 1),
            [b',', ..] => (Self::Comma, 1),
            [b'.', ..] => (Self::Dot, 1),
            [b'[', ..] => (Self::OpenBracket, 1),
            [b']', ..] => (Self::CloseBracket, 1),
            [b'(', ..] => (Self::OpenParenthesis, 1),
            [b')', ..] => (Self::CloseParenthesis, 1),
            [b'\n', ..] => (Self::Newline, 1),
            [b'\r', b'\n', ..] => (Self::Newline, 2),
            _ => return None,
        })
    }

    pub fn ends_line(self) -> bool {
        matches!(self, Self::Newline | Self::LineComment)
    }

    /// Whether the text is at fault wherever it stands.
    pub fn is_invalid(self) -> bool {
        matches!(self, Self::Invalid | Self::NewlineInQuotes)
    }

    /// 1 for an opening bracket of any shape, -1 for a closing one.
    pub fn bracket_change(self) -> isize {
        match self {
            Self::OpenBrace
            | Self::OpenBracket
            | Self::OpenParenthesis
            | Self::OpenInterpolation
            | Self::OpenDirective => 1,
            Self::CloseBrace
            | Self::CloseBracket
            | Self::CloseParenthesis
            | Self::CloseSequence => -1,
            _ => 0,
        }
    }
}
