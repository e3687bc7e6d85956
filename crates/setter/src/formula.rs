//! Expressions of the rules language over the fields of an input.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use foregone_rules::{Budget, Expr, Game, Program, Type, Value, Var};

use crate::Result;

/// The least that the checker takes as rules.
const NO_GAME: &str = "position foregone_ = 0\nmove pass: foregone_ = 0\n";
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// The names that a formula may read, in the order of the values that it is evaluated on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope(pub Vec<(String, Type)>);

/// A checked expression, in which name number `i` of its scope is given number `i`.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub text: String,
    pub expr: Expr,
}

impl Scope {
    /// Adds a name, which hides an earlier one that is the same.
    pub(crate) fn push(&mut self, name: &str, ty: Type) {
        self.hide(name);
        self.0.push((name.into(), ty));
    }

    pub(crate) fn hide(&mut self, name: &str) {
        if let Some(index) = self.0.iter().position(|known| known.0 == name) {
            self.0[index].0 = format!("hidden_{index}_");
        }
    }

    pub(crate) fn parse(&self, text: &str, wanted: &Type) -> Result<Formula> {
        let givens: String = self.0.iter().map(|(name, ty)| format!("given {name}: {ty}\n")).collect();
        let mut program = Arc::unwrap_or_clone(Program::parse("the fields", &(givens + NO_GAME))?);
        Ok(Formula { text: text.trim().into(), expr: program.parse_expression(text.trim(), &wanted.erased())? })
    }
}

impl Formula {
    pub(crate) fn eval(&self, values: &[Value]) -> Result<Value> {
        static GAME: LazyLock<Game> = LazyLock::new(|| {
            let program = Program::parse("problem.toml", NO_GAME).expect("these rules are fixed, and tested");
            Game { program, givens: Arc::default(), budget: Budget::default() }
        });
        if let Some(index) = self.bare_name() {
            return Ok(values[index].clone());
        }
        let game =
            Game { program: GAME.program.clone(), givens: values.into(), budget: GAME.budget.within(TIME_LIMIT) };
        game.eval(&self.expr, &[]).map_err(|error| crate::Error::from(error).within(format_args!("in `{}`", self.text)))
    }

    pub(crate) fn reads(&self, index: usize) -> bool {
        self.expr.mentions(Var::Given(index))
    }

    /// The index of the name, if that is all the formula is.
    pub(crate) fn bare_name(&self) -> Option<usize> {
        if let foregone_rules::Kind::Var(Var::Given(index)) = self.expr.kind { Some(index) } else { None }
    }
}
