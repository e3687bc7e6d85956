//! The parser's place in the tokens.

use super::tokens::{Bracket, Token, tokenize};
use super::tree::Name;
use crate::{Error, Result, Span, limits};

/// The only words that cannot be names.
const RESERVED: [&str; 9] = ["and", "or", "not", "in", "if", "else", "for", "true", "false"];

pub(super) struct Cursor<'a> {
    text: &'a str,
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
    /// The players named so far: a line that starts with one is about that player, even if the name is a keyword.
    pub players: Vec<&'a str>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        Ok(Self { text, tokens: tokenize(text)?, next: 0, depth: 0, players: Vec::new() })
    }

    pub fn peek(&self) -> Token {
        self.tokens[self.next].0
    }

    /// The tokens from the next one on.
    pub fn rest(&self) -> impl Iterator<Item = Token> {
        self.tokens[self.next..].iter().map(|&(token, _)| token)
    }

    /// The text of the token that is `ahead` places after the next one.
    pub fn text(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.next + ahead).map_or("", |(_, span)| &self.text[span.range()])
    }

    /// The text of the last token taken.
    pub fn text_before(&self) -> &'a str {
        &self.text[self.tokens[self.next - 1].1.range()]
    }

    /// Whether the next token has no blank on either side.
    pub fn touches_both_sides(&self) -> bool {
        self.tokens[self.next - 1..].windows(2).take(2).all(|pair| pair[0].1.end == pair[1].1.start)
    }

    pub fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next - 1].1)
    }

    /// How far the line of the next token is indented. At a line break, that is the line after it.
    pub fn indent(&self) -> usize {
        let start = self.tokens[self.next + usize::from(self.peek() == Token::Newline)].1.start;
        let line = self.text[..start].rsplit('\n').next().unwrap_or_default();
        line.chars().fold(0, |column, blank| if blank == '\t' { (column / 8 + 1) * 8 } else { column + 1 })
    }

    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    pub fn take(&mut self, token: Token) -> bool {
        (self.peek() == token).then(|| self.advance()).is_some()
    }

    pub fn is_word(&self, ahead: usize, word: &str) -> bool {
        self.text(ahead).eq_ignore_ascii_case(word)
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.is_word(0, word).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, token: Token, wanted: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.take_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub fn name(&mut self, wanted: &str) -> Result<Name<'a>> {
        let name = Name { text: self.text(0), span: self.span() };
        if RESERVED.iter().any(|word| self.is_word(0, word)) {
            return Err(self.expected(wanted));
        }
        self.expect(Token::Name, wanted).map(|()| name)
    }

    pub fn end_line(&mut self) -> Result<()> {
        if self.peek() == Token::End { Ok(()) } else { self.expect(Token::Newline, "the end of the line") }
    }

    /// Items separated by commas, up to and including the closing bracket.
    pub fn until<T>(&mut self, bracket: Bracket, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(Token::Close(bracket)) {
            items.push(item(self)?);
            if !self.take(Token::Comma) && self.peek() != Token::Close(bracket) {
                return Err(self.expected(&format!("`,` or {}", bracket.closer())));
            }
        }
        Ok(items)
    }

    /// One or more items separated by commas.
    pub fn several<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(Token::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Runs `parse` one level deeper. Levels that it adds by [`Cursor::deepen`] end with it.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let parsed = crate::limits::with_stack(|| parse(self));
        self.depth = depth;
        parsed
    }

    pub fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING { Err(limits::too_deep().at(self.span())) } else { Ok(()) }
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let (found, span) = match self.peek() {
            Token::Newline | Token::End => {
                ("the end of the line".to_owned(), Span { end: self.span().start, ..self.span() })
            }
            _ => (format!("`{:.80}`", self.text(0)), self.span()),
        };
        let error = Error::invalid(format!("expected {wanted}, found {found}")).at(span);
        match self.peek() {
            Token::Assign(None) => error.help("a comparison is written `==`"),
            Token::Operator(crate::Arith::And | crate::Arith::Or) => {
                error.help("conditions are joined by `and` and `or`")
            }
            Token::Operator(crate::Arith::Div) => error.help("a comment starts with `#`"),
            Token::Newline if wanted == "an expression" => error.help("a line continues only inside brackets"),
            _ => error,
        }
    }
}
