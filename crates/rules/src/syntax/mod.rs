//! Text to an untyped tree.
//!
//! ```text
//! file        = { declaration NEWLINE }
//! declaration = "game" STRING | "players" NAME "," NAME
//!             | ("given" | "position") variable { "," variable }
//!             | ("require" | "assume") expr
//!             | "def" NAME "(" [ variable { "," variable } ] ")" "=" expr
//!             | ("win" | "lose" | "draw") "if" expr
//!             | "stuck" ("wins" | "draws" | "loses")
//!             | NAME "wins" ("if" expr | "forever" | "after" expr "moves")
//!             | NAME "scores" expr "if" expr
//!             | [NAME] "move" NAME [ "(" NAME "in" expr { "," NAME "in" expr } ")" ] [ "if" expr ] ":" body
//!             | "start" "split" parts
//!             | "claim" ("losing" "iff" | "grundy" "==" | "score" "==") expr
//! variable    = NAME [ ":" type ] [ "=" expr ]
//! type        = NAME | "[" type "]" | "{" type "}" | "(" type { "," type } ")"
//! body        = statement { (";" | indented NEWLINE) statement }
//! statement   = exprs ("=" | OPERATOR "=") exprs | "let" exprs "=" exprs
//!             | "gain" expr | "again" [ "if" expr ] | "split" parts | "pass"
//! parts       = "(" exprs ")" { "," "(" exprs ")" } { clause }
//! clause      = "for" target { "," target } "in" expr | "if" expr
//! ```
//!
//! Expressions are Python's, with `..` between the comparisons and `|`.

mod cursor;
mod declarations;
mod expressions;
mod tokens;
pub(crate) mod tree;

use crate::Result;
use cursor::Cursor;
pub(crate) use expressions::binding;
use tokens::Token;

pub(crate) fn parse_file(text: &str) -> Result<Vec<tree::Declaration<'_>>> {
    let mut cursor = Cursor::new(text)?;
    let mut declarations = Vec::new();
    while cursor.peek() != Token::End {
        declarations.push(cursor.declaration()?);
        cursor.end_line()?;
    }
    Ok(declarations)
}

pub(crate) fn parse_expression(text: &str) -> Result<tree::Node<'_>> {
    let mut cursor = Cursor::new(text)?;
    let node = cursor.expression()?;
    cursor.end_line()?;
    cursor.expect(Token::End, "the end of the value")?;
    Ok(node)
}
