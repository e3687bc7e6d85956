//! Finding moves that keep a conjectured value, and noticing any that contradict it.
//!
//! A parameter may have a billion values, so those that the formula's own numbers suggest are tried first.

use std::time::Duration;

use foregone_rules::{Budget, Error, Expr, Game, Int, Kind, Move, Position, Result, Step, Value, Var};
use itertools::{Itertools, iproduct};

use super::hypothesis::unless_faulty;

/// About how many values may be copied over all the moves that are tried.
const WORK: usize = 30_000_000;
const MOST_TRIES: usize = 20_000;
/// The most ways to choose the parameters before the last.
const MOST_PREFIXES: usize = 1 << 18;
/// How long the suggested moves may take, and then a plain walk. A guard can pass over any number of moves.
const PATIENCE: Duration = Duration::from_millis(600);

/// Ways to choose a value between two bounds, given one of the formula's numbers.
const HINTS: [fn(&Int, &Int, &Int) -> Int; 7] = [
    |_, hi, h| hi - (hi ^ h),
    |_, hi, h| hi ^ h,
    |_, hi, _| hi.clone(),
    |lo, _, _| lo.clone(),
    |_, _, h| h.clone(),
    |_, hi, h| hi - h,
    |_, hi, h| if *h > Int::ZERO { hi % h } else { hi.clone() },
];

/// What the moves of a position show.
pub(super) enum Moves {
    /// These keep its worth. They are all that do if `complete`.
    Keeping { steps: Vec<Step>, complete: bool },
    /// By the conjecture's own account, one move is better than that worth or all are worse.
    Contradict,
}

pub(super) struct Hunt<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    /// What the conjecture says that the position is worth.
    pub worth: Int,
    /// What it says of another position, if anything.
    pub judge: &'a dyn Fn(&Position) -> Result<Option<Int>>,
    /// The values of the formula's parts.
    pub numbers: Vec<Int>,
}

/// The last parameter of a move, once the others are chosen.
struct Opening {
    part: usize,
    rule: usize,
    earlier: Vec<Value>,
    lo: Int,
    hi: Int,
}

/// How the moves tried so far have turned out.
#[derive(Default)]
struct Tally {
    keeping: Vec<Step>,
    tried: usize,
    unknown: bool,
    better: bool,
}

impl Hunt<'_> {
    /// Looks for `most` moves that keep the worth. With none wanted, it only tries a few for a contradiction.
    pub fn run(&self, most: usize) -> Result<Moves> {
        let size = self.position.board.parts().iter().flatten().map(|value| 1 + value.length()).sum::<usize>();
        let tries = (WORK / size.max(1)).clamp(16, MOST_TRIES) / if most == 0 { 16 } else { 1 };
        let mut tally = Tally::default();
        let is_done =
            |tally: &Tally, tries| tally.better || tally.tried >= tries || most > 0 && tally.keeping.len() >= most;
        if most <= 1 {
            let brief = self.brief();
            for step in self.suggestions(&self.openings()?) {
                if let Some(step) = unless_faulty(step)? {
                    self.weigh(&step, &mut tally)?;
                }
                if is_done(&tally, tries * 3 / 4) || brief.check().is_err() {
                    break;
                }
            }
        }
        let brief = Game { budget: self.brief(), ..self.game.clone() };
        let complete = !is_done(&tally, tries)
            && brief
                .find_step(self.position, |step| {
                    brief.budget.check()?;
                    self.weigh(step, &mut tally).map(|()| is_done(&tally, tries))
                })
                .is_ok_and(|stopped_at| stopped_at.is_none());
        self.game.budget.check()?;
        Ok(if tally.better || complete && tally.tried > 0 && !tally.unknown && tally.keeping.is_empty() {
            Moves::Contradict
        } else {
            Moves::Keeping { complete: complete && !tally.unknown || tally.keeping.len() >= most, steps: tally.keeping }
        })
    }

    /// The budget for one way of looking, which leaves time to answer without a move.
    fn brief(&self) -> Budget {
        let budget = &self.game.budget;
        budget.within(budget.remaining().map_or(PATIENCE, |left| PATIENCE.min(left / 4)))
    }

    fn weigh(&self, step: &Step, tally: &mut Tally) -> Result<(), Error> {
        tally.tried += 1;
        match (self.judge)(&step.to)?.map(|next| if step.again { next } else { -next } + &step.gain) {
            None => tally.unknown = true,
            Some(worth) if worth == self.worth => tally.keeping.push(step.clone()),
            Some(worth) => tally.better |= worth > self.worth,
        }
        Ok(())
    }

    /// The moves that the hints suggest: a few for each hint, then more, so that no poor hint uses up the tries.
    fn suggestions<'s>(&'s self, openings: &'s [Opening]) -> impl Iterator<Item = Result<Option<Step>>> + 's {
        let choices = iproduct!([0..3, 3..24, 24..400], [0, -1, 1], HINTS, &self.numbers);
        let arguments = choices.flat_map(move |(turn, nudge, hint, number)| {
            let chosen = openings
                .iter()
                .enumerate()
                .map(move |(at, opening)| (at, hint(&opening.lo, &opening.hi, number) + nudge));
            let fitting = chosen.filter(|(at, last)| (&openings[*at].lo..=&openings[*at].hi).contains(&last));
            fitting.take(turn.end).skip(turn.start)
        });
        arguments.unique().map(|(at, last)| {
            let Opening { part, rule, earlier, .. } = &openings[at];
            self.game.step(self.position, *part, *rule, &[&earlier[..], &[last.into()]].concat())
        })
    }

    fn openings(&self) -> Result<Vec<Opening>> {
        let mut openings = Vec::new();
        for (part, values) in self.position.board.parts().iter().enumerate() {
            for (index, rule) in self.game.program.moves.iter().enumerate() {
                let found = self.open(rule, values, &mut Vec::new(), &mut |earlier, lo, hi| {
                    openings.push(Opening { part, rule: index, earlier: earlier.to_vec(), lo, hi });
                    openings.len() < MOST_PREFIXES
                });
                unless_faulty(found.map(Some))?;
            }
        }
        Ok(openings)
    }

    /// Shows `visit` the bounds of the last parameter after each choice of the others, while it wants more.
    fn open(&self, rule: &Move, values: &[Value], earlier: &mut Vec<Value>, visit: &mut Visit) -> Result<bool> {
        let Some(parameter) = rule.parameters.get(earlier.len()) else { return Ok(true) };
        let eval = |expr: &Expr| {
            let bound = rule.parameters.iter().zip(earlier.iter()).fold(expr.clone(), |expr, (parameter, value)| {
                let ty = parameter.domain.ty.element().unwrap_or(&parameter.domain.ty).clone();
                expr.substituted(Var::Local(parameter.local), &Expr::new(Kind::Const(value.clone()), ty))
            });
            self.game.eval(&bound, values)
        };
        let is_last = earlier.len() + 1 == rule.parameters.len();
        let choices = match &parameter.domain.kind {
            Kind::Range(lo, hi) => {
                let (lo, hi) = (eval(lo)?.int().clone(), eval(hi)?.int().clone());
                if is_last {
                    return Ok(lo > hi || visit(earlier, lo, hi));
                }
                (0..MOST_PREFIXES).map(|offset| &lo + offset).take_while(|n| *n <= hi).map(Value::from).collect_vec()
            }
            _ if is_last => return Ok(true),
            _ => eval(&parameter.domain)?.items().to_vec(),
        };
        for choice in choices {
            earlier.push(choice);
            if !self.open(rule, values, earlier, visit)? {
                return Ok(false);
            }
            earlier.pop();
        }
        self.game.budget.check()?;
        Ok(true)
    }
}

type Visit<'a> = dyn FnMut(&[Value], Int, Int) -> bool + 'a;
