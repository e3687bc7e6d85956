//! A pattern that says what each start is worth, before or after it is tested.

use foregone_automata::{self as automata, Automaton, Cycle, Word};
use foregone_rules::{Error, Expr, Game, Int, Kind, Program, Result, Type, Value, Var};
use foregone_search::Measure;

use super::data::{Family, Sample};
use super::formula::{Phrase, tidied};

/// From this length on, it pays to compute once what a comprehension would compute for each entry.
const LONG: usize = 64;

/// An expression over a family's rows, with its words.
#[derive(Clone)]
pub(super) struct Formula {
    pub expr: Expr,
    pub words: String,
    /// The family's rules, with the names that the expression binds.
    pub program: Program,
}

impl Formula {
    pub fn parse(family: &Family, phrase: &Phrase, ty: &Type) -> Result<Self> {
        let mut program = family.program().clone();
        let expr = tidied(program.parse_expression(&phrase.code, ty)?);
        Ok(Self { expr, words: phrase.words.clone(), program })
    }

    /// The expression as it would be written in the original rules.
    pub fn text(&self, family: &Family) -> String {
        self.program.show(&self.with_constants(family))
    }

    /// Whether the rules' own constants make it false.
    pub fn never_holds(&self, family: &Family) -> bool {
        family.game.eval(&self.with_constants(family), &[]).is_ok_and(|holds| !holds.bool())
    }

    fn with_constants(&self, family: &Family) -> Expr {
        self.expr.clone().rewritten(&mut |inner| match inner.kind {
            Kind::Var(Var::Position(column)) if let Some(n) = family.constant_at(column) => Expr::int(n.clone()),
            _ => inner,
        })
    }

    pub fn holds(&self, game: &Game, row: &[Value]) -> Result<bool> {
        Ok(evaluate(game, &self.expr, row)?.bool())
    }
}

/// The value of `expr` at `row`, in about linear time however long its lists are.
pub(super) fn evaluate(game: &Game, expr: &Expr, row: &[Value]) -> Result<Value> {
    if row.iter().all(|value| value.length() < LONG) {
        return game.eval(expr, row);
    }
    let filled = expr.clone().rewritten(&mut |inner| match inner.kind {
        Kind::Var(Var::Position(column)) => Expr { kind: Kind::Const(row[column].clone()), ..inner },
        _ => inner,
    });
    game.eval(&game.folded(&filled), row)
}

#[derive(Clone)]
pub(super) enum Pattern {
    /// Which starts are lost, and which are drawn if any are.
    Outcomes { losing: Formula, drawn: Option<Box<Formula>> },
    /// Which starts are lost, with nothing said of draws.
    Losses(Formula),
    /// The Grundy value or the score.
    Values(Formula),
    /// The digits of the lost starts. The others are won.
    Digits(Automaton),
}

#[derive(Clone)]
pub(super) struct Hypothesis {
    pub pattern: Pattern,
    /// It speaks only of the starts that meet all of these.
    pub provisos: Vec<Formula>,
    /// How it repeats, if it was read off a repeating table.
    pub cycle: Option<Cycle>,
}

impl Hypothesis {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, provisos: Vec::new(), cycle: None }
    }

    /// The formula for the losing starts or for the values.
    pub fn formula(&self) -> Option<&Formula> {
        match &self.pattern {
            Pattern::Outcomes { losing: formula, .. } | Pattern::Losses(formula) | Pattern::Values(formula) => {
                Some(formula)
            }
            Pattern::Digits(_) => None,
        }
    }

    /// What it says of `row`, if anything, evaluated by `game`: the family's, with any budget.
    pub fn predict(&self, family: &Family, game: &Game, row: &[Value]) -> Result<Option<Int>> {
        for proviso in &self.provisos {
            if !proviso.holds(game, row)? {
                return Ok(None);
            }
        }
        let outcome = |lost| Some(Int::from(if lost { -1 } else { 1 }));
        Ok(match &self.pattern {
            Pattern::Outcomes { drawn: Some(drawn), .. } if drawn.holds(game, row)? => Some(Int::ZERO),
            Pattern::Outcomes { losing, .. } | Pattern::Losses(losing) => outcome(losing.holds(game, row)?),
            Pattern::Values(formula) => Some(evaluate(game, &formula.expr, row)?.int().clone()),
            Pattern::Digits(automaton) => {
                let mut word = Word::new(automaton.numeration());
                for (track, coordinate) in (0..).zip(family.point(row)) {
                    let Ok(natural) = coordinate.clone().try_into() else { return Ok(None) };
                    word.set(automata::Var(track), &natural);
                }
                outcome(automaton.accepts(&word))
            }
        })
    }

    /// Whether it gets `sample` wrong, or cannot be evaluated there. Running out of time counts too.
    pub fn fails(&self, family: &Family, sample: &Sample) -> bool {
        let value = match self.pattern {
            Pattern::Losses(_) if sample.value == 0 => 1,
            _ => sample.value,
        };
        self.predict(family, &family.game, &sample.row)
            .map_or(true, |said| said.is_some_and(|said| said != value.into()))
    }

    /// Whether it says anything of `row`.
    pub fn speaks_of(&self, family: &Family, row: &[Value]) -> bool {
        self.provisos.iter().all(|proviso| proviso.holds(&family.game, row).unwrap_or(false))
    }

    /// The parts of its formula that have type `ty` and can be evaluated alone.
    pub fn parts(&self, ty: Type) -> impl Iterator<Item = &Expr> {
        let all = self.formula().into_iter().flat_map(|formula| formula.expr.walk());
        all.filter(move |part| part.ty == ty && part.constant().is_none() && part.free_locals().is_empty())
    }

    /// What changes when a start crosses one of its boundaries.
    pub fn signature(&self, family: &Family, row: &[Value]) -> Vec<Option<Value>> {
        let conditions = self.parts(Type::Bool).take(12).map(|part| family.game.eval(part, row).ok());
        let said = self.predict(family, &family.game, row).ok().flatten();
        conditions.chain([said.map(|value| value.signum().into())]).collect()
    }
}

/// What the mover can expect where `measure` has this value: the score, or -1, 0 or 1.
pub(super) fn worth(measure: Measure, value: Int) -> Int {
    match measure {
        Measure::Grundy if value.is_zero() => Int::NEG_ONE,
        Measure::Grundy => Int::ONE,
        _ => value,
    }
}

/// Keeps a limit as an error, and turns a fault of the rules or the formula into nothing.
pub(super) fn unless_faulty<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if let Error::Stopped(_) = error { Err(error) } else { Ok(None) })
}
