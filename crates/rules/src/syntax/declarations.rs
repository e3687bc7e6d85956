//! Parsing declarations, types and move bodies.

use super::cursor::Cursor;
use super::tokens::{Bracket, Token};
use super::tree::{Declaration, Def, Form, Move, Name, Node, Parts, Shape, Statement, Variable};
use crate::{Compare, Error, Outcome, Result, Span, Type, hints, limits};

const KEYWORDS: [&str; 14] = [
    "game", "players", "given", "position", "require", "assume", "def", "win", "lose", "draw", "stuck", "move",
    "start", "claim",
];
const PLAYER_KEYWORDS: [&str; 3] = ["move", "wins", "scores"];
const TYPES: [(&str, Type); 4] = [("int", Type::Int), ("nat", Type::Nat), ("bool", Type::Bool), ("string", Type::Str)];

impl<'a> Cursor<'a> {
    pub(super) fn declaration(&mut self) -> Result<Declaration<'a>> {
        let (start, indent) = (self.span(), self.indent());
        let hint = hints::for_keyword(self.text(0));
        let first = self.name("a declaration").map_err(|error| error.hint(hint))?;
        let keyword = first.text.to_ascii_lowercase();
        let names_player = PLAYER_KEYWORDS.iter().any(|word| self.is_word(0, word))
            && (self.players.contains(&first.text) || !KEYWORDS.contains(&keyword.as_str()));
        let form = match keyword.as_str() {
            _ if names_player => self.player_declaration(first, indent)?,
            "game" => Form::Title(self.string()?),
            "players" => self.players()?,
            "given" => Form::Givens(self.variables()?),
            "position" => Form::Position(self.variables()?),
            "require" => Form::Require(self.expression()?),
            "assume" => Form::Assume(self.expression()?),
            "def" => Form::Def(self.def()?),
            "win" => Form::MoverIf(Outcome::Win, self.condition()?),
            "lose" => Form::MoverIf(Outcome::Lose, self.condition()?),
            "draw" => Form::MoverIf(Outcome::Draw, self.condition()?),
            "stuck" if self.take_word("wins") => Form::Stuck(Outcome::Win),
            "stuck" if self.take_word("draws") => Form::Stuck(Outcome::Draw),
            "stuck" if self.take_word("loses") => Form::Stuck(Outcome::Lose),
            "stuck" => return Err(self.expected("`wins`, `draws` or `loses`")),
            "move" => Form::Move(self.rule(None, indent)?),
            "start" => Form::Start(self.expect_word("split").and_then(|()| self.parts())?),
            "claim" => self.claim()?,
            _ if self.players.contains(&first.text) => return Err(self.expected("`move`, `wins` or `scores`")),
            _ => {
                let known = KEYWORDS.into_iter().chain(self.players.iter().copied());
                let error = Error::unknown("declaration", first.text, known).at(first.span).hint(hint);
                return Err(if self.assigns() { error.help("indent the lines of a move's body") } else { error });
            }
        };
        Ok(Declaration { form, span: self.since(start) })
    }

    fn player_declaration(&mut self, player: Name<'a>, indent: usize) -> Result<Form<'a>> {
        if self.take_word("move") {
            return self.rule(Some(player), indent).map(Form::Move);
        }
        if self.take_word("scores") {
            return self.scored().map(|(score, condition)| Form::ScoresIf(player, score, condition));
        }
        self.expect_word("wins")?;
        if self.take_word("forever") {
            Ok(Form::Forever(player))
        } else if self.take_word("after") {
            let count = self.expression()?;
            if !self.take_word("move") {
                self.expect_word("moves")?;
            }
            Ok(Form::After(player, count))
        } else if self.is_word(0, "if") {
            Ok(Form::WinsIf(player, self.condition()?))
        } else {
            Err(self.expected("`if`, `forever` or `after`"))
        }
    }

    /// `E if C`, where E may itself be `x if c else y`.
    fn scored(&mut self) -> Result<(Node<'a>, Node<'a>)> {
        let yes = self.disjunction()?;
        self.expect_word("if")?;
        let condition = self.disjunction()?;
        if !self.take_word("else") {
            return Ok((yes, condition));
        }
        let (no, last) = self.nested(Self::scored)?;
        Ok((Node { span: yes.span.to(no.span), shape: Box::new(Shape::If { condition, yes, no }) }, last))
    }

    fn condition(&mut self) -> Result<Node<'a>> {
        self.expect_word("if")?;
        self.expression()
    }

    fn optional_condition(&mut self) -> Result<Option<Node<'a>>> {
        self.is_word(0, "if").then(|| self.condition()).transpose()
    }

    fn players(&mut self) -> Result<Form<'a>> {
        let start = self.span();
        let names = self.several(|cursor| cursor.name("a player's name"))?;
        self.players.extend(names.iter().map(|name| name.text));
        let pair = names.try_into().map_err(|_| Error::invalid("a game has exactly two players").at(self.since(start)));
        pair.map(Form::Players)
    }

    fn claim(&mut self) -> Result<Form<'a>> {
        if self.take_word("losing") {
            self.expect_word("iff")?;
            return self.expression().map(Form::ClaimLosing);
        }
        let form = match () {
            () if self.take_word("grundy") => Form::ClaimGrundy,
            () if self.take_word("score") => Form::ClaimScore,
            () => return Err(self.expected("`losing iff`, `grundy ==` or `score ==`")),
        };
        self.expect(Token::Compare(Compare::Eq), "`==`")?;
        self.expression().map(form)
    }

    fn variables(&mut self) -> Result<Vec<Variable<'a>>> {
        self.several(Self::variable).and_then(share_types)
    }

    fn variable(&mut self) -> Result<Variable<'a>> {
        let name = self.name("a variable's name")?;
        let ty = self.take(Token::Colon).then(|| self.ty()).transpose()?;
        let default = self.take(Token::Assign(None)).then(|| self.expression()).transpose()?;
        Ok(Variable { name, ty, default })
    }

    fn ty(&mut self) -> Result<Type> {
        let start = self.span();
        let Token::Open(bracket) = self.peek() else {
            let name = self.name("a type")?;
            let known = TYPES.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(name.text));
            return known.map(|(_, ty)| ty).ok_or_else(|| {
                let error = Error::unknown("type", name.text, []).at(name.span);
                error.help("the types are int, nat, bool, string, [T], {T} and (T, U)")
            });
        };
        self.advance();
        let mut inner = self.nested(|cursor| cursor.until(bracket, Self::ty))?;
        match (bracket, inner.len()) {
            (Bracket::Round, 2..) => Ok(Type::Tuple(inner)),
            (Bracket::Round, 1) => Ok(inner.remove(0)),
            (Bracket::Square, 1) => Ok(inner.remove(0).list()),
            (Bracket::Curly, 1) => Ok(inner.remove(0).set()),
            _ => Err(Error::invalid("expected one type inside these brackets").at(self.since(start))),
        }
    }

    fn def(&mut self) -> Result<Def<'a>> {
        let name = self.name("the function's name")?;
        self.expect(Token::Open(Bracket::Round), "`(`")?;
        let parameters = share_types(self.until(Bracket::Round, Self::variable)?)?.into_iter().map(|p| match p {
            Variable { name, ty: Some(ty), default: None } => Ok((name, ty)),
            _ => Err(Error::invalid("a function's parameter cannot have a default").at(p.name.span)),
        });
        let parameters = parameters.collect::<Result<_>>()?;
        self.expect(Token::Assign(None), "`=`")?;
        Ok(Def { name, parameters, body: self.expression()? })
    }

    fn rule(&mut self, owner: Option<Name<'a>>, indent: usize) -> Result<Move<'a>> {
        let name = self.name("the move's name")?;
        let mut parameters = Vec::new();
        if self.take(Token::Open(Bracket::Round)) {
            parameters = self.until(Bracket::Round, |cursor| {
                let name = cursor.name("a parameter's name")?;
                cursor.expect_word("in")?;
                Ok((name, cursor.expression()?))
            })?;
        }
        let guard = self.optional_condition()?;
        self.expect(Token::Colon, "`:` and what the move does")?;
        let mut body = Vec::new();
        loop {
            match self.peek() {
                Token::Newline if self.indent() > indent && !self.text(1).is_empty() => self.advance(),
                Token::Semicolon => self.advance(),
                Token::Newline | Token::End if body.is_empty() => {
                    let error = self.expected("what the move does");
                    return Err(error.help("write it after the colon or on indented lines; `pass` changes nothing"));
                }
                Token::Newline | Token::End => return Ok(Move { owner, name, parameters, guard, body }),
                _ if body.len() == limits::DECLARATIONS => {
                    return Err(limits::too_many_declared("statements in one move").at(self.span()));
                }
                _ => {
                    let explain = self.misplaced();
                    body.push(self.statement().map_err(explain)?);
                }
            }
        }
    }

    /// Explains a statement that fails because it is something else: a declaration, or an `if` or a loop.
    fn misplaced(&self) -> impl FnOnce(Error) -> Error + use<> {
        let (first, span) = (self.text(0), self.span());
        let keyword = KEYWORDS.iter().any(|word| self.is_word(0, word)) || self.players.contains(&first);
        let declares = keyword && self.rest().nth(1) == Some(Token::Name);
        let hint = hints::for_keyword(first);
        move |error| match hint {
            _ if declares => {
                Error::invalid("this declaration is inside a move").at(span).help("give it its own line, not indented")
            }
            Some(_) => Error::invalid("a move's body has no such statement").at(span).hint(hint),
            None => error,
        }
    }

    /// Whether the rest of the statement has an `=`. That tells `gain += 1` from `gain 1`.
    fn assigns(&self) -> bool {
        let mut statement = self.rest().take_while(|token| !matches!(token, Token::Semicolon | Token::Newline));
        statement.any(|token| matches!(token, Token::Assign(_)))
    }

    fn statement(&mut self) -> Result<(Statement<'a>, Span)> {
        let start = self.span();
        let statement = if self.assigns() {
            let binds =
                matches!(self.rest().nth(1), Some(Token::Name | Token::Open(Bracket::Round))) && self.take_word("let");
            let target = self.bare_tuple(Self::disjunction)?;
            let op = match self.peek() {
                Token::Assign(op) if op.is_none() || !binds => op,
                _ => return Err(self.expected("`=`")),
            };
            self.advance();
            let value = self.bare_tuple(Self::expression)?;
            if binds { Statement::Let(target, value) } else { Statement::Assign(target, op, value) }
        } else if self.take_word("gain") {
            Statement::Gain(self.expression()?)
        } else if self.take_word("again") {
            Statement::Again(self.optional_condition()?)
        } else if self.take_word("split") {
            Statement::Split(self.parts()?)
        } else if self.take_word("pass") {
            Statement::Pass
        } else {
            let error = Error::unknown("statement", self.text(0), ["let", "gain", "again", "split", "pass"]).at(start);
            return Err(error.help("a move's body has assignments such as `n -= 1`, and let, gain, again and split"));
        };
        match self.peek() {
            Token::Semicolon | Token::Newline | Token::End => Ok((statement, self.since(start))),
            _ => Err(self.expected("`;` or the end of the line")),
        }
    }

    fn parts(&mut self) -> Result<Parts<'a>> {
        let parts = self.several(|cursor| {
            let start = cursor.span();
            cursor.expect(Token::Open(Bracket::Round), "a part in brackets, such as `(n - 1)`")?;
            Ok((cursor.until(Bracket::Round, Self::expression)?, cursor.since(start)))
        })?;
        Ok(Parts { parts, clauses: self.clauses()? })
    }
}

/// Gives each bare name the type written after it, as in `x, y: nat`.
fn share_types(mut variables: Vec<Variable<'_>>) -> Result<Vec<Variable<'_>>> {
    let mut following = None;
    for variable in variables.iter_mut().rev() {
        if variable.ty.is_none() && variable.default.is_none() {
            let name = variable.name.text;
            let untyped =
                || Error::invalid(format!("`{name}` needs a type")).help(format!("write `{name}: nat`, for example"));
            variable.ty = Some(following.ok_or_else(|| untyped().at(variable.name.span))?);
        }
        following = variable.ty.clone();
    }
    Ok(variables)
}
