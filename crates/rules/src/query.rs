//! The values that a user supplies for a game's variables.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::eval::Evaluator;
use crate::{
    Budget, Error, Expr, Game, Move, Player, Program, Result, Source, Type, Value, Var, Variable, check, limits, syntax,
};

/// Values for some of a program's givens and position variables, and who starts. Defaults fill in the rest.
#[derive(Clone, Debug)]
pub struct Query {
    program: Arc<Program>,
    /// The givens, then the position variables.
    values: Vec<Option<Value>>,
    mover: Player,
}

impl Query {
    /// A query with no values yet.
    pub fn new(program: &Arc<Program>) -> Self {
        let values = vec![None; program.givens.len() + program.position.len()];
        Self { program: program.clone(), values, mover: Player::First }
    }

    /// A query with a value for each given.
    pub fn of_givens(program: &Arc<Program>, givens: &[Value]) -> Self {
        let mut query = Self::new(program);
        query.values.iter_mut().zip(givens).for_each(|(slot, value)| *slot = Some(value.clone()));
        query
    }

    /// The rules that it is about.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// This query with `name` set to `value`. The name `mover` takes a player's name.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Result<Self> {
        self.set(name, value.into()).map(|()| self)
    }

    /// Sets `name` to `value`. The name `mover` takes a player's name.
    pub fn set(&mut self, name: &str, value: Value) -> Result<()> {
        if name == "mover" {
            self.mover = self.program.player(&String::from_iter(value.letters()))?;
            return Ok(());
        }
        let (var, variable) = self.program.variable(name)?;
        variable.admit(&value)?;
        let slot = self.slot(var);
        self.values[slot] = Some(value);
        Ok(())
    }

    /// Sets `name` to the value of an expression, as typed on a command line.
    ///
    /// A shell removes quotes, so a string may come without them.
    pub fn set_text(&mut self, name: &str, text: &str, budget: &Budget) -> Result<()> {
        let ty = self.type_of(name)?;
        let value = match Value::parse(name, text, ty, budget) {
            Err(_) if *ty == Type::Str && !text.contains(['"', '\'']) => text.into(),
            Err(error @ Error::Invalid(_)) if ty.mentions(&Type::Str) && !text.contains(['"', '\'']) => {
                return Err(error.help(format!("strings need quotes that the shell leaves alone: '{name}=[\"ab\"]'")));
            }
            value => value?,
        };
        self.set(name, value)
    }

    /// The type that a value for `name` must have.
    pub fn type_of(&self, name: &str) -> Result<&Type> {
        if name == "mover" { Ok(&Type::Str) } else { Ok(&self.program.variable(name)?.1.ty) }
    }

    /// The value supplied for a given or a position variable.
    pub fn get(&self, var: Var) -> Option<&Value> {
        self.values.get(self.slot(var))?.as_ref()
    }

    /// Who moves first.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// Whether any position variable has a value, which overrides `start split`.
    pub fn sets_position(&self) -> bool {
        self.values[self.program.givens.len()..].iter().any(Option::is_some)
    }

    /// The rules with this query's givens, and defaults for the others.
    pub fn game(&self, budget: &Budget) -> Result<Game> {
        let program = &self.program;
        let mut givens = Vec::with_capacity(program.givens.len());
        for index in 0..program.givens.len() {
            let eval = |default: &Expr| Evaluator::new(&program.functions, &givens, &[], budget).eval(default);
            givens.push(self.value_or_default(Var::Given(index), eval).map_err(|error| error.within(&program.source))?);
        }
        Ok(Game { program: program.clone(), givens: givens.into(), budget: budget.clone() })
    }

    /// Like [`Query::game`], but a given that only the start depends on may lack a value. Its value in the result
    /// means nothing. There is no game if play depends on a given that lacks one.
    pub fn game_of_play(&self, budget: &Budget) -> Result<Option<Game>> {
        let program = &self.program;
        let conditions =
            program.requires.iter().chain(&program.assumes).chain(program.ends.iter().map(|end| &end.condition));
        let of_play = conditions.chain(program.moves.iter().flat_map(Move::exprs));
        let (mut needed, mut query) = (BTreeSet::from_iter(of_play.flat_map(|expr| program.reads(expr))), self.clone());
        for (index, given) in program.givens.iter().enumerate().rev().filter(|(index, _)| self.values[*index].is_none())
        {
            match (needed.contains(&Var::Given(index)), &given.default) {
                (true, Some(default)) => needed.extend(program.reads(default)),
                (true, None) => return Ok(None),
                (false, _) => query.values[index] = Some(blank(&given.ty)),
            }
        }
        query.game(budget).map(Some)
    }

    pub(crate) fn value_or_default(&self, var: Var, eval: impl FnOnce(&Expr) -> Result<Value>) -> Result<Value> {
        if let Some(value) = self.get(var) {
            return Ok(value.clone());
        }
        let variable = self.program.variable(self.program.name(var))?.1;
        let default = variable.default.as_ref().ok_or_else(|| variable.missing())?;
        let value = eval(default)?;
        variable.admit(&value).map(|()| value).map_err(|error| error.at(default.span).within(&self.program.source))
    }

    fn slot(&self, var: Var) -> usize {
        match var {
            Var::Given(index) => index,
            Var::Position(index) => self.program.givens.len() + index,
            Var::Local(_) => usize::MAX,
        }
    }
}

/// Some value of `ty`.
fn blank(ty: &Type) -> Value {
    match ty {
        Type::Int | Type::Nat | Type::Never => 0.into(),
        Type::Bool => false.into(),
        Type::Str => "".into(),
        Type::List(_) => Value::List([].into()),
        Type::Set(_) => Value::Set([].into()),
        Type::Tuple(fields) => Value::tuple(fields.iter().map(blank)),
    }
}

impl Value {
    /// Evaluates `text`, an expression that reads no variables, as a `ty`. Errors call it the value of `name`.
    pub fn parse(name: &str, text: &str, ty: &Type, budget: &Budget) -> Result<Value> {
        let source = Source::new(&format!("the value of {name}"), text)?;
        let expr = syntax::parse_expression(&source.text).and_then(|tree| check::closed(&tree, ty));
        expr.and_then(|expr| Evaluator::new(&[], &[], &[], budget).eval(&expr)).map_err(|error| error.within(&source))
    }
}

impl Program {
    /// The player called `name`.
    pub fn player(&self, name: &str) -> Result<Player> {
        let names = || self.players.iter().flatten().map(String::as_str);
        names().position(|known| known == name).map(|index| Player::BOTH[index]).ok_or_else(|| {
            Error::unknown("player", name, names()).help(match &self.players {
                Some([first, second]) => format!("the players are {first} and {second}"),
                None => "the rules name no players; a line such as `players alice, bob` does".to_owned(),
            })
        })
    }
}

impl Variable {
    /// The error for a query that leaves this variable without a value.
    pub fn missing(&self) -> Error {
        let name = &self.name;
        Error::invalid(format!("`{name}` needs a value")).help(format!("add `{name}=VALUE`, of type `{}`", self.ty))
    }

    /// Checks that play may start with `value` in this variable.
    pub(crate) fn admit(&self, value: &Value) -> Result<()> {
        let Self { name, ty, .. } = self;
        value
            .fits_in(limits::ELEMENTS)
            .ok_or_else(|| limits::too_many().note(format!("it is the value of `{name}`")))?;
        if !value.has_type(ty) {
            return Err(Error::invalid(format!("`{name}` has the type `{ty}`, so it cannot be {}", value.abridged())));
        }
        Ok(())
    }
}
