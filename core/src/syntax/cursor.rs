//! Tells what surrounds a place in a text that is being typed, and so may not parse.

use super::lexer::Lexer;
use super::token::{Symbol, Token};

/// Everything here is learnt from the text before the cursor.
#[derive(Debug, PartialEq, Eq)]
pub struct Cursor<'a> {
    /// Where the word being typed starts.
    pub word_start: usize,
    pub wanted: Wanted<'a>,
    /// Outermost first.
    pub blocks: Vec<OpenBlock<'a>>,
    /// The argument whose value holds the cursor.
    pub argument: Option<&'a str>,
    /// The `for` expressions whose variables are in scope, outermost first.
    pub loops: Vec<Loop<'a>>,
    /// The innermost open call: the function's name, and the number of arguments before the cursor.
    pub call: Option<(&'a str, usize)>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Wanted<'a> {
    /// In a comment, in literal text, or right after a value.
    Nothing,
    /// The name of an argument or of a block.
    Definition,
    /// The first label of a block of this type.
    Label(&'a str),
    Value,
    /// A name after the dot that follows this expression.
    AttributeOf(&'a str),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenBlock<'a> {
    pub type_name: &'a str,
    pub labels: Vec<&'a str>,
    /// The names and the text of the arguments that are complete.
    pub arguments: Vec<(&'a str, &'a str)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop<'a> {
    /// The value's variable comes last.
    pub variables: Vec<&'a str>,
    pub collection: &'a str,
}

impl<'a> OpenBlock<'a> {
    pub fn argument(&self, name: &str) -> Option<&'a str> {
        self.arguments.iter().find(|(written, _)| *written == name).map(|(_, value)| *value)
    }
}

/// The file, a block, or an open bracket, quote or sequence.
#[derive(Default)]
struct Frame<'a> {
    /// `None` for the file.
    opener: Option<Symbol>,
    block: Option<OpenBlock<'a>>,
    /// What lies directly in it; for a body, on the current line only.
    tokens: Vec<Token>,
    /// Of a block's header, as far as it has been read.
    labels: Vec<&'a str>,
    /// The `%{ for }` directives that are open in a template.
    loops: Vec<Loop<'a>>,
}

struct Reader<'a> {
    text: &'a str,
    outer: Vec<Frame<'a>>,
    inner: Frame<'a>,
}

impl<'a> Cursor<'a> {
    /// Reads `text` from `start`, where a top-level definition must begin, to its end.
    pub fn at_end_of(text: &'a str, start: usize) -> Self {
        let mut lexer = Lexer::code(text);
        if start > 0 {
            lexer.restart_at(start);
        }
        let mut reader = Reader { text, outer: Vec::new(), inner: Frame::default() };
        let mut word_start = text.len();
        let mut in_comment = false;
        for token in lexer {
            let is_last = token.end == text.len();
            let spelling = &text[token.range()];
            match token.symbol {
                Symbol::Identifier | Symbol::Text if is_last => word_start = token.start,
                Symbol::Comment => in_comment |= is_last && !spelling.starts_with("/*"),
                _ if text[token.start..].starts_with("/*") && token.symbol != Symbol::Text => {
                    in_comment = true
                }
                _ => reader.read(token),
            }
        }
        let frames = || reader.outer.iter().chain([&reader.inner]);
        let body = frames().rfind(|frame| frame.is_body());
        Self {
            word_start,
            wanted: if in_comment { Wanted::Nothing } else { reader.wanted() },
            blocks: frames().filter_map(|frame| frame.block.clone()).collect(),
            argument: body.and_then(|body| body.argument(text)),
            loops: frames().flat_map(|frame| frame.open_loops(text)).collect(),
            call: reader.call(),
        }
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, token: Token) {
        let (text, inner) = (self.text, &mut self.inner);
        let in_header = inner.is_body() && inner.argument(text).is_none();
        match token.symbol {
            symbol if symbol.ends_line() && inner.is_body() => inner.end_line(text),
            symbol if symbol.ends_line() && inner.opener != Some(Symbol::OpenBrace) => {}
            Symbol::OpenBrace if in_header => {
                let type_name = inner.tokens.first().map_or("", |first| &text[first.range()]);
                let labels = std::mem::take(&mut inner.labels);
                self.open(token, Some(OpenBlock { type_name, labels, arguments: Vec::new() }));
            }
            Symbol::OpenQuote | Symbol::OpenHeredoc => self.open(token, None),
            Symbol::CloseQuote | Symbol::CloseHeredoc | Symbol::NewlineInQuotes => {
                self.close(token)
            }
            symbol if symbol.bracket_change() > 0 => self.open(token, None),
            symbol if symbol.bracket_change() < 0 => self.close(token),
            symbol => {
                if symbol == Symbol::Identifier && in_header && !inner.tokens.is_empty() {
                    inner.labels.push(&text[token.range()]);
                }
                inner.tokens.push(token);
            }
        }
    }

    fn open(&mut self, token: Token, block: Option<OpenBlock<'a>>) {
        self.inner.tokens.push(token);
        let opened = Frame { opener: Some(token.symbol), block, ..Frame::default() };
        self.outer.push(std::mem::replace(&mut self.inner, opened));
    }

    fn close(&mut self, token: Token) {
        let Some(outer) = self.outer.pop() else { return };
        let (text, closed) = (self.text, std::mem::replace(&mut self.inner, outer));
        let first = closed.tokens.first().map_or("", |first| &text[first.range()]);
        match closed.opener {
            Some(Symbol::OpenQuote) => self.inner.labels.push(first),
            Some(Symbol::OpenDirective) if first == "endfor" => drop(self.inner.loops.pop()),
            Some(Symbol::OpenDirective) => {
                self.inner.loops.extend(closed.for_header(text, Some(token)))
            }
            _ => {}
        }
        self.inner.tokens.push(token);
    }

    fn wanted(&self) -> Wanted<'a> {
        let (text, inner) = (self.text, &self.inner);
        if matches!(inner.opener, Some(Symbol::OpenQuote | Symbol::OpenHeredoc)) {
            return match self
                .outer
                .last()
                .filter(|outer| outer.is_body())
                .map(|body| &body.tokens[..])
            {
                Some([type_name, _quote]) => Wanted::Label(&text[type_name.range()]),
                _ => Wanted::Nothing,
            };
        }
        match inner.tokens.split_last() {
            None if inner.is_body() => Wanted::Definition,
            _ if inner.is_body() && inner.argument(text).is_none() => Wanted::Nothing,
            Some((dot, before)) if dot.symbol == Symbol::Dot => {
                let start = before.get(chain_start(before)).unwrap_or(dot).start;
                Wanted::AttributeOf(&text[start..dot.start])
            }
            Some((last, _)) if matches!(&text[last.range()], "in" | "if") => Wanted::Value,
            Some((last, _)) if ends_term(last.symbol) || last.symbol == Symbol::DoubleColon => {
                Wanted::Nothing
            }
            _ => Wanted::Value,
        }
    }

    fn call(&self) -> Option<(&'a str, usize)> {
        let innermost_first = [&self.inner].into_iter().chain(self.outer.iter().rev());
        innermost_first.zip(self.outer.iter().rev()).find_map(|(inside, outside)| {
            let [before @ .., Token { symbol: Symbol::OpenParenthesis, .. }] = &outside.tokens[..]
            else {
                return None;
            };
            let last = before.last().filter(|last| last.symbol == Symbol::Identifier)?;
            let name = &self.text[before[chain_start(before)].start..last.end];
            let commas = inside.tokens.iter().filter(|token| token.symbol == Symbol::Comma);
            (!matches!(name, "in" | "if")).then(|| (name, commas.count()))
        })
    }
}

impl<'a> Frame<'a> {
    fn is_body(&self) -> bool {
        self.opener.is_none() || self.block.is_some()
    }

    fn argument(&self, text: &'a str) -> Option<&'a str> {
        match self.tokens[..] {
            [name, Token { symbol: Symbol::Equals, .. }, ..] => Some(&text[name.range()]),
            _ => None,
        }
    }

    fn end_line(&mut self, text: &'a str) {
        if let (Some(name), [_, equals, .., last]) = (self.argument(text), &self.tokens[..])
            && let Some(block) = &mut self.block
        {
            block.arguments.push((name, text[equals.end..last.end].trim()));
        }
        self.tokens.clear();
        self.labels.clear();
    }

    fn open_loops(&self, text: &'a str) -> impl Iterator<Item = Loop<'a>> {
        self.loops.iter().cloned().chain(self.for_header(text, None))
    }

    /// `for … in collection`, once a colon or the token `closer` has ended it.
    fn for_header(&self, text: &'a str, closer: Option<Token>) -> Option<Loop<'a>> {
        let spelling = |token: &Token| &text[token.range()];
        let mut tokens = self.tokens.iter().filter(|token| !token.symbol.ends_line());
        tokens.next().filter(|first| spelling(first) == "for")?;
        let names = tokens.by_ref().map(spelling).take_while(|word| *word != "in");
        let variables = names.filter(|word| *word != ",").collect();
        let start = tokens.clone().next()?.start;
        let mut conditionals = 0;
        let colon = tokens.find(|token| {
            conditionals += isize::from(token.symbol == Symbol::Question);
            conditionals -= isize::from(token.symbol == Symbol::Colon);
            conditionals < 0
        });
        Some(Loop { variables, collection: text[start..colon.copied().or(closer)?.start].trim() })
    }
}

fn ends_term(symbol: Symbol) -> bool {
    symbol.bracket_change() < 0
        || matches!(
            symbol,
            Symbol::Identifier | Symbol::Number | Symbol::CloseQuote | Symbol::CloseHeredoc
        )
}

/// The position of the token that starts the last term, given that `tokens` end with its steps.
fn chain_start(tokens: &[Token]) -> usize {
    let continues = |pair: &[Token]| match (pair[0].symbol, pair[1].symbol) {
        (Symbol::Dot | Symbol::DoubleColon, _) | (_, Symbol::Dot | Symbol::DoubleColon) => true,
        (_, closer) if closer.bracket_change() < 0 => true,
        (term, Symbol::OpenBracket | Symbol::OpenParenthesis) => {
            ends_term(term) && pair[0].end == pair[1].start
        }
        _ => false,
    };
    tokens.windows(2).rposition(|pair| !continues(pair)).map_or(0, |position| position + 1)
}
