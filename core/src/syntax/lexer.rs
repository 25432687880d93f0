//! Cuts native syntax into tokens, on demand. Any text can be cut; the parser judges it.

use super::token::{Symbol, Token};

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// What kind of text the lexer is in.
#[derive(Clone, Copy, Debug)]
enum Mode<'a> {
    /// Inside `${ }`, the count tells an object's closing brace from the sequence's.
    Code {
        open_braces: usize,
    },
    Quoted,
    Heredoc {
        marker: &'a str,
    },
    BareTemplate,
}

#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    position: usize,
    mode: Mode<'a>,
    outer_modes: Vec<Mode<'a>>,
    /// Keeps many unclosed `/*` from each searching the whole text.
    no_comment_closes: bool,
}

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && identifier_length(text) == text.len()
}

pub(super) fn identifier_length(text: &str) -> usize {
    if !text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) {
        return 0;
    }
    text.find(|next| next != '-' && !unicode_ident::is_xid_continue(next)).unwrap_or(text.len())
}

/// Takes any run of digits, points and exponents, so that `1.2.3` is one faulty number.
fn number_length(text: &[u8]) -> usize {
    let (mut seen, mut length) = (0, 0);
    loop {
        seen += match text[seen..] {
            [b'0'..=b'9' | b'.', ..] => 1,
            [b'e' | b'E', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 3,
            _ => return length,
        };
        if text[seen - 1] != b'.' {
            length = seen;
        }
    }
}

fn character_length(text: &str) -> usize {
    text.chars().next().map_or(0, char::len_utf8)
}

/// The marker of the heredoc that `text` opens, and the length of the opening line.
fn heredoc_opening(text: &str) -> Option<(&str, usize)> {
    let named = text.strip_prefix("<<-").or_else(|| text.strip_prefix("<<"))?;
    let (marker, rest) = named.split_at(identifier_length(named));
    let body = rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n"))?;
    (!marker.is_empty()).then_some((marker, text.len() - body.len()))
}

impl<'a> Lexer<'a> {
    pub fn code(text: &'a str) -> Self {
        Self::new(text, Mode::Code { open_braces: 0 })
    }

    pub fn template(text: &'a str) -> Self {
        Self::new(text, Mode::BareTemplate)
    }

    fn new(text: &'a str, mode: Mode<'a>) -> Self {
        let position =
            if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 };
        Self { text, position, mode, outer_modes: Vec::new(), no_comment_closes: false }
    }

    /// Forgets whatever is open, and reads code from `position` on.
    pub fn restart_at(&mut self, position: usize) {
        *self = Self { position, ..Self::code(self.text) };
    }

    /// The next token; at the end, [`Symbol::End`] for ever.
    pub fn token(&mut self) -> Token {
        if matches!(self.mode, Mode::Code { .. }) {
            let spaces = self.rest().bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
            self.position += spaces.count();
        }
        let (symbol, length) = match self.mode {
            _ if self.rest().is_empty() => (Symbol::End, 0),
            Mode::Code { open_braces } => self.in_code(open_braces),
            Mode::Quoted => self.sequence().unwrap_or_else(|| self.in_quotes()),
            Mode::Heredoc { marker } => self.sequence().unwrap_or_else(|| self.in_heredoc(marker)),
            Mode::BareTemplate => {
                self.sequence().unwrap_or_else(|| self.line_of_text(Symbol::Text))
            }
        };
        let start = self.position;
        self.position += length;
        Token { symbol, start, end: self.position }
    }

    /// Whether the rest of this line leaves a quote open. Inside `${ }` a `}` is the likelier loss.
    pub fn line_ends_in_quotes(mut self) -> bool {
        if self.outer_modes.len() > 1 {
            return false;
        }
        loop {
            let is_quoted = matches!(self.mode, Mode::Quoted);
            let token = self.token();
            if token.symbol == Symbol::End || self.text[token.range()].contains(['\r', '\n']) {
                return is_quoted;
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn enter(&mut self, mode: Mode<'a>) {
        self.outer_modes.push(std::mem::replace(&mut self.mode, mode));
    }

    fn leave(&mut self) {
        self.mode = self.outer_modes.pop().unwrap_or(self.mode);
    }

    fn in_code(&mut self, open_braces: usize) -> (Symbol, usize) {
        let rest = self.rest();
        match rest.as_bytes() {
            [b'0'..=b'9', ..] => (Symbol::Number, number_length(rest.as_bytes())),
            [b'#', ..] | [b'/', b'/', ..] => match rest.find('\n') {
                Some(newline) => (Symbol::LineComment, newline + 1),
                None => (Symbol::Comment, rest.len()),
            },
            [b'/', b'*', ..] if let Some(length) = self.comment_length() => {
                (Symbol::Comment, length)
            }
            [b'"', ..] => {
                self.enter(Mode::Quoted);
                (Symbol::OpenQuote, 1)
            }
            [b'<', b'<', ..] if let Some((marker, length)) = heredoc_opening(rest) => {
                self.enter(Mode::Heredoc { marker });
                (Symbol::OpenHeredoc, length)
            }
            [b'{', ..] => {
                self.mode = Mode::Code { open_braces: open_braces + 1 };
                (Symbol::OpenBrace, 1)
            }
            [b'}', ..] => (self.close_brace(open_braces), 1),
            [b'~', b'}', ..] => {
                self.close_brace(open_braces);
                (Symbol::CloseSequence, 2)
            }
            bytes => Symbol::punctuation(bytes).unwrap_or_else(|| match identifier_length(rest) {
                0 => (Symbol::Invalid, character_length(rest)),
                length => (Symbol::Identifier, length),
            }),
        }
    }

    fn comment_length(&mut self) -> Option<usize> {
        if self.no_comment_closes {
            return None;
        }
        let inside = self.rest()[2..].find("*/");
        self.no_comment_closes = inside.is_none();
        inside.map(|inside| inside + "/**/".len())
    }

    fn close_brace(&mut self, open_braces: usize) -> Symbol {
        if open_braces == 0 && !self.outer_modes.is_empty() {
            self.leave();
            return Symbol::CloseSequence;
        }
        self.mode = Mode::Code { open_braces: open_braces.saturating_sub(1) };
        Symbol::CloseBrace
    }

    fn sequence(&mut self) -> Option<(Symbol, usize)> {
        let (symbol, after) = match self.rest().as_bytes() {
            [b'$', b'{', after @ ..] => (Symbol::OpenInterpolation, after),
            [b'%', b'{', after @ ..] => (Symbol::OpenDirective, after),
            _ => return None,
        };
        self.enter(Mode::Code { open_braces: 0 });
        Some((symbol, 2 + usize::from(after.starts_with(b"~"))))
    }

    fn in_quotes(&mut self) -> (Symbol, usize) {
        let rest = self.rest().as_bytes();
        match (self.text_length(true), rest[0]) {
            (0, b'"') => {
                self.leave();
                (Symbol::CloseQuote, 1)
            }
            (0, b'\\') => (Symbol::Invalid, 1),
            (0, _) => (Symbol::NewlineInQuotes, 1),
            (length, _) => (Symbol::Text, length),
        }
    }

    fn in_heredoc(&mut self, marker: &str) -> (Symbol, usize) {
        let (symbol, length) = self.line_of_text(Symbol::Invalid);
        let starts_line = self.text[..self.position].ends_with('\n');
        match self.rest()[..length].strip_suffix('\n') {
            Some(line) if starts_line && symbol == Symbol::Text && line.trim() == marker => {
                self.leave();
                (Symbol::CloseHeredoc, line.strip_suffix('\r').unwrap_or(line).len())
            }
            _ => (symbol, length),
        }
    }

    /// At a lone carriage return the real tools stop cutting, and take all the rest as one token.
    fn line_of_text(&self, after_lone_return: Symbol) -> (Symbol, usize) {
        let length = self.text_length(false);
        let (text, after) = self.rest().as_bytes().split_at(length);
        match after {
            // The real tools cut such a line before its last byte, which limits what `~` trims.
            [b'\n', ..] if matches!(text, [.., b'$' | b'%', b' ' | b'\t']) => {
                (Symbol::Text, length)
            }
            [b'\r', b'\n', ..]
                if text.iter().rev().take_while(|byte| b"$%".contains(byte)).count() == 1 =>
            {
                (Symbol::Text, length + 1)
            }
            [b'\n', ..] => (Symbol::Text, length + 1),
            [b'\r', b'\n', ..] => (Symbol::Text, length + 2),
            [b'\r', ..] if length == 0 => (after_lone_return, self.rest().len()),
            _ => (Symbol::Text, length),
        }
    }

    /// How far literal text runs before a line break, a sequence or a closing quote.
    fn text_length(&self, quoted: bool) -> usize {
        let bytes = self.rest().as_bytes();
        let mut length = 0;
        loop {
            length += match bytes[length..] {
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
                [] | [b'\r' | b'\n', ..] | [b'$' | b'%', b'{', ..] => return length,
                [b'"', ..] | [b'\\'] | [b'\\', b'\r' | b'\n', ..] if quoted => return length,
                [b'\\', ..] if quoted => 2,
                _ => 1,
            };
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        Some(self.token()).filter(|token| token.symbol != Symbol::End)
    }
}
