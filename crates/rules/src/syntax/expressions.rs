//! Parsing expressions, from the loosest operator to the tightest.

use super::cursor::Cursor;
use super::tokens::{Bracket, Token};
use super::tree::{Clause, Node, Relation, Shape};
use crate::{Arith, Error, Int, Result, Span, Value, limits};

/// How tightly a left-associative operator binds.
pub(crate) fn binding(op: Arith) -> Option<u8> {
    match op {
        Arith::Or => Some(0),
        Arith::Xor => Some(1),
        Arith::And => Some(2),
        Arith::Shl | Arith::Shr => Some(3),
        Arith::Add | Arith::Sub => Some(4),
        Arith::Mul | Arith::Div | Arith::Mod => Some(5),
        Arith::Pow | Arith::Min | Arith::Max | Arith::Gcd => None,
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn node(&self, start: Span, shape: Shape<'a>) -> Node<'a> {
        Node { shape: Box::new(shape), span: self.since(start) }
    }

    pub(super) fn expression(&mut self) -> Result<Node<'a>> {
        self.nested(|cursor| {
            let yes = cursor.disjunction()?;
            if !cursor.take_word("if") {
                return Ok(yes);
            }
            let condition = cursor.disjunction()?;
            cursor.expect_word("else")?;
            let no = cursor.expression()?;
            Ok(cursor.node(yes.span, Shape::If { condition, yes, no }))
        })
    }

    /// One item, or several as a tuple without brackets.
    pub(super) fn bare_tuple(&mut self, item: fn(&mut Self) -> Result<Node<'a>>) -> Result<Node<'a>> {
        let mut items = self.several(item)?;
        Ok(if items.len() == 1 { items.remove(0) } else { self.node(items[0].span, Shape::Tuple(items)) })
    }

    pub(super) fn disjunction(&mut self) -> Result<Node<'a>> {
        self.connected("or", Shape::Or, |cursor| cursor.connected("and", Shape::And, Self::negation))
    }

    fn connected(
        &mut self,
        word: &str,
        shape: fn(Vec<Node<'a>>) -> Shape<'a>,
        operand: fn(&mut Self) -> Result<Node<'a>>,
    ) -> Result<Node<'a>> {
        let mut operands = vec![operand(self)?];
        while self.take_word(word) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 { operands.remove(0) } else { self.node(operands[0].span, shape(operands)) })
    }

    fn negation(&mut self) -> Result<Node<'a>> {
        let start = self.span();
        if self.take_word("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(self.node(start, Shape::Not(operand)));
        }
        let first = self.range()?;
        let mut links = Vec::new();
        while let Some(relation) = self.relation() {
            links.push((relation, self.range()?));
        }
        Ok(if links.is_empty() { first } else { self.node(start, Shape::Chain(first, links)) })
    }

    fn relation(&mut self) -> Option<Relation> {
        let relation = match self.peek() {
            Token::Compare(op) => Relation::Compare(op),
            _ if self.is_word(0, "in") => Relation::In,
            _ if self.is_word(1, "in") && self.take_word("not") => Relation::NotIn,
            _ => return None,
        };
        self.advance();
        Some(relation)
    }

    fn range(&mut self) -> Result<Node<'a>> {
        let lo = self.arithmetic(0)?;
        if !self.take(Token::Dots) {
            return Ok(lo);
        }
        let hi = self.arithmetic(0)?;
        Ok(self.node(lo.span, Shape::Range(lo, hi)))
    }

    fn arithmetic(&mut self, loosest: u8) -> Result<Node<'a>> {
        let mut left = self.signed()?;
        self.nested(|cursor| {
            while let Token::Operator(op) = cursor.peek()
                && let Some(tightness) = binding(op).filter(|&tightness| tightness >= loosest)
            {
                cursor.refuse_caret_as_power()?;
                cursor.advance();
                cursor.deepen()?;
                let right = cursor.arithmetic(tightness + 1)?;
                left = cursor.node(left.span, Shape::Binary(op, left, right));
            }
            Ok(left)
        })
    }

    /// `10^18` is 24, which nobody who writes it means.
    fn refuse_caret_as_power(&self) -> Result<()> {
        let (base, exponent) = (self.text_before(), self.text(1));
        let least = if base == "10" { 3 } else { 10 };
        let written = self.touches_both_sides() && self.text(0) == "^" && matches!(base, "2" | "10");
        if written && exponent.parse().is_ok_and(|exponent: u32| exponent >= least) {
            let help =
                format!("write `{base}**{exponent}` for the power, or `{base} ^ {exponent}` with spaces for xor");
            return Err(Error::invalid("`^` is xor, not a power").at(self.span()).help(help));
        }
        Ok(())
    }

    fn signed(&mut self) -> Result<Node<'a>> {
        let start = self.span();
        let shape = if self.take(Token::Operator(Arith::Sub)) {
            Shape::Minus(self.nested(Self::signed)?)
        } else if self.take(Token::Tilde) {
            Shape::Invert(self.nested(Self::signed)?)
        } else if self.take(Token::Operator(Arith::Add)) {
            return self.nested(Self::signed);
        } else {
            let base = self.subscripted()?;
            if !self.take(Token::Operator(Arith::Pow)) {
                return Ok(base);
            }
            Shape::Binary(Arith::Pow, base, self.nested(Self::signed)?)
        };
        Ok(self.node(start, shape))
    }

    fn subscripted(&mut self) -> Result<Node<'a>> {
        let mut node = self.atom()?;
        self.nested(|cursor| {
            while cursor.take(Token::Open(Bracket::Square)) {
                cursor.deepen()?;
                let start = node.span;
                let shape = cursor.subscript(node)?;
                cursor.expect(Token::Close(Bracket::Square), "`]`")?;
                node = cursor.node(start, shape);
            }
            Ok(node)
        })
    }

    fn subscript(&mut self, base: Node<'a>) -> Result<Shape<'a>> {
        let mut bounds = [None, None, None];
        if self.peek() != Token::Colon {
            let index = self.expression()?;
            if self.peek() != Token::Colon {
                return Ok(Shape::Index(base, index));
            }
            bounds[0] = Some(index);
        }
        for bound in &mut bounds[1..] {
            if self.take(Token::Colon) && !matches!(self.peek(), Token::Colon | Token::Close(_)) {
                *bound = Some(self.expression()?);
            }
        }
        Ok(Shape::Slice(base, bounds))
    }

    fn atom(&mut self) -> Result<Node<'a>> {
        let start = self.span();
        let shape = match self.peek() {
            Token::Number => Shape::Literal(self.number()?.into()),
            Token::Text => Shape::Literal(self.string()?.as_str().into()),
            Token::Open(bracket) => self.bracketed(bracket)?,
            _ if self.take_word("true") => Shape::Literal(Value::Bool(true)),
            _ if self.take_word("false") => Shape::Literal(Value::Bool(false)),
            _ => {
                let name = self.name("an expression")?;
                if self.take(Token::Open(Bracket::Round)) {
                    Shape::Call(name, self.until(Bracket::Round, Self::element)?)
                } else {
                    Shape::Name(name.text)
                }
            }
        };
        Ok(self.node(start, shape))
    }

    fn bracketed(&mut self, bracket: Bracket) -> Result<Shape<'a>> {
        let start = self.span();
        self.advance();
        let mut generates = false;
        let mut items = self.until(bracket, |cursor| {
            let element = cursor.expression()?;
            generates |= cursor.is_word(0, "for");
            cursor.generated(element)
        })?;
        let shape = match (bracket, items.len()) {
            (_, 2..) if generates => {
                let error = Error::invalid("a comprehension has one element before `for`");
                return Err(error.at(self.since(start)).help("put a tuple in its own brackets: `(a, b) for ...`"));
            }
            (Bracket::Round, 0) => return Err(Error::invalid("empty brackets are not a value").at(self.since(start))),
            (Bracket::Round, 2..) => Shape::Tuple(items),
            (_, 1) if generates || bracket == Bracket::Round => *items.remove(0).shape,
            _ => Shape::List(items),
        };
        Ok(if bracket == Bracket::Curly { Shape::Set(self.node(start, shape)) } else { shape })
    }

    /// An expression, or a generator.
    fn element(&mut self) -> Result<Node<'a>> {
        self.expression().and_then(|element| self.generated(element))
    }

    fn generated(&mut self, element: Node<'a>) -> Result<Node<'a>> {
        let clauses = self.clauses()?;
        Ok(if clauses.is_empty() { element } else { self.node(element.span, Shape::Comprehension(element, clauses)) })
    }

    pub(super) fn clauses(&mut self) -> Result<Vec<Clause<'a>>> {
        self.nested(|cursor| {
            let mut clauses = Vec::new();
            loop {
                if cursor.take_word("for") {
                    let pattern = cursor.bare_tuple(Self::atom)?;
                    cursor.expect_word("in")?;
                    clauses.push(Clause::For(pattern, cursor.disjunction()?));
                } else if !clauses.is_empty() && cursor.take_word("if") {
                    clauses.push(Clause::If(cursor.disjunction()?));
                } else {
                    return Ok(clauses);
                }
                cursor.deepen()?;
            }
        })
    }

    fn number(&mut self) -> Result<Int> {
        let (text, span) = (self.text(0), self.span());
        self.advance();
        limits::check_digits(text).map_err(|error| error.at(span))?;
        let (number, _radix) = Int::from_str_with_radix_prefix(&text.to_ascii_lowercase()).map_err(|_| {
            let error = Error::invalid(format!("`{text:.80}` is not a number")).at(span);
            error.help("write a power of ten as `10**9`, and a product as `2*n`")
        })?;
        Ok(number)
    }

    /// A string literal. Between double quotes the escapes are JSON's.
    pub(super) fn string(&mut self) -> Result<String> {
        let (text, span) = (self.text(0), self.span());
        self.expect(Token::Text, "a string in quotes")?;
        if !text.contains('\\') {
            return Ok(text[1..text.len() - 1].to_owned());
        }
        serde_json::from_str(text).map_err(|_| {
            let error = Error::invalid("this string has an unknown escape").at(span);
            error.help("escapes work between double quotes, where a backslash is written `\\\\`")
        })
    }
}
