//! Text to tokens.

use logos::Logos;

use crate::{Arith, Compare, Error, Result, Span, hints};

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[\s--\n]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub(super) enum Token {
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Name,
    #[regex(r"[0-9][0-9A-Za-z_]*")]
    Number,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    #[regex(r"'([^'\\\n]|\\[^\n])*'")]
    Text,
    #[token("+", |_| Arith::Add)]
    #[token("-", |_| Arith::Sub)]
    #[token("*", |_| Arith::Mul)]
    #[token("/", |_| Arith::Div)]
    #[token("//", |_| Arith::Div)]
    #[token("%", |_| Arith::Mod)]
    #[token("**", |_| Arith::Pow)]
    #[token("&", |_| Arith::And)]
    #[token("|", |_| Arith::Or)]
    #[token("^", |_| Arith::Xor)]
    #[token("<<", |_| Arith::Shl)]
    #[token(">>", |_| Arith::Shr)]
    Operator(Arith),
    #[token("=", |_| Some(None::<Arith>))]
    #[token("+=", |_| Some(Some(Arith::Add)))]
    #[token("-=", |_| Some(Some(Arith::Sub)))]
    #[token("*=", |_| Some(Some(Arith::Mul)))]
    #[token("/=", |_| Some(Some(Arith::Div)))]
    #[token("//=", |_| Some(Some(Arith::Div)))]
    #[token("%=", |_| Some(Some(Arith::Mod)))]
    #[token("**=", |_| Some(Some(Arith::Pow)))]
    #[token("&=", |_| Some(Some(Arith::And)))]
    #[token("|=", |_| Some(Some(Arith::Or)))]
    #[token("^=", |_| Some(Some(Arith::Xor)))]
    #[token("<<=", |_| Some(Some(Arith::Shl)))]
    #[token(">>=", |_| Some(Some(Arith::Shr)))]
    Assign(Option<Arith>),
    #[token("==", |_| Compare::Eq)]
    #[token("!=", |_| Compare::Ne)]
    #[token("<", |_| Compare::Lt)]
    #[token("<=", |_| Compare::Le)]
    #[token(">", |_| Compare::Gt)]
    #[token(">=", |_| Compare::Ge)]
    Compare(Compare),
    #[token("(", |_| Bracket::Round)]
    #[token("[", |_| Bracket::Square)]
    #[token("{", |_| Bracket::Curly)]
    Open(Bracket),
    #[token(")", |_| Bracket::Round)]
    #[token("]", |_| Bracket::Square)]
    #[token("}", |_| Bracket::Curly)]
    Close(Bracket),
    #[token("~")]
    Tilde,
    #[token("..")]
    Dots,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[token("\n")]
    Newline,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    pub(super) fn closer(self) -> &'static str {
        ["`)`", "`]`", "`}`"][self as usize]
    }
}

/// The tokens of `text`, ending in [`Token::End`]. Blank lines and line breaks inside brackets leave none.
pub(super) fn tokenize(text: &str) -> Result<Vec<(Token, Span)>> {
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let mut open = Vec::new();
    for (token, range) in Token::lexer(text).spanned() {
        let span = Span { start: range.start, end: range.end };
        let token = token.map_err(|()| stray(text, span.start))?;
        match token {
            Token::Open(_) => open.push(span),
            Token::Close(_) => _ = open.pop(),
            Token::Newline if !open.is_empty() || tokens.last().is_none_or(|last| last.0 == token) => continue,
            _ => {}
        }
        tokens.push((token, span));
    }
    if let Some(span) = open.pop() {
        return Err(Error::invalid("this bracket is never closed").at(span));
    }
    tokens.push((Token::End, Span { start: text.len(), end: text.len() }));
    Ok(tokens)
}

fn stray(text: &str, start: usize) -> Error {
    let letter = text[start..].chars().next().unwrap_or_default();
    let error = match letter {
        '"' | '\'' => Error::invalid("this string is never closed"),
        _ => Error::invalid(format!("unexpected character {letter:?}")).hint(hints::for_character(letter)),
    };
    error.at(Span { start, end: start + letter.len_utf8() })
}
