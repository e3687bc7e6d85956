//! Answering for one position by a conjecture.

use foregone_rules::{Board, Ending, Game, Int, Outcome, Position, Result, Type, Value};
use foregone_search::{Measure, Request, Solution};
use itertools::Itertools;

use super::Conjecture;
use super::data::Size;
use super::hypothesis::{evaluate, unless_faulty, worth};
use super::moves::{Hunt, Moves};

impl Conjecture {
    /// What the conjecture says of `position`, unless it does not cover all that `request` asks.
    ///
    /// Each move that it names is legal, and keeps the value by the conjecture. It may find none. If it meets a move
    /// that contradicts the conjecture, there is no answer.
    pub fn solve(&self, game: &Game, position: &Position, request: &Request) -> Result<Option<Solution>> {
        let program = &game.program;
        let needed = match request {
            Request { length: true, .. } => false,
            _ if program.is_scoring() => self.measure == Measure::Score,
            Request { grundy: true, .. } if program.has_grundy_values() => self.measure == Measure::Grundy,
            _ => request.played == 0 || game.move_limit()?.is_none(),
        };
        let lifted = Game { budget: game.budget.clone(), ..self.family.game.clone() };
        let value = if needed { self.value(game, &lifted, position, false)? } else { None };
        let Some(value) = value else { return Ok(None) };
        let worth_of_start = worth(self.measure, value.clone());
        let (outcome, is_scoring) = (Outcome::of_score(&worth_of_start), self.measure == Measure::Score);

        let judge = |after: &Position| match game.end_rule(after)? {
            Some(Ending::Decided(outcome)) => Ok(Some(Int::from(outcome as i8 - Outcome::Draw as i8))),
            Some(Ending::Scored(points)) => Ok(Some(points)),
            None => Ok(self.value(game, &lifted, after, true)?.map(|value| worth(self.measure, value))),
        };
        let numbers = self.numbers(game, &lifted, position, &value);
        let most = if outcome == Outcome::Lose && !is_scoring { 0 } else { request.moves };
        let hunt = Hunt { game, position, worth: worth_of_start, judge: &judge, numbers };
        Ok(match hunt.run(most)? {
            Moves::Contradict => None,
            Moves::Keeping { complete: false, .. } if most > 1 => None,
            Moves::Keeping { mut steps, .. } => {
                steps.truncate(most);
                let grundy = (request.grundy && self.measure == Measure::Grundy).then(|| value.clone());
                Some(Solution { outcome, score: is_scoring.then_some(value), grundy, length: None, moves: steps })
            }
        })
    }

    /// The measure of a start or, if `after_a_move`, of what one move makes of a start.
    fn value(&self, game: &Game, lifted: &Game, position: &Position, after_a_move: bool) -> Result<Option<Int>> {
        let family = &self.family;
        let lenient = after_a_move && self.holds_after_a_move;
        if !lenient && position.mover != family.mover() && !game.program.is_impartial() {
            return Ok(None);
        }
        // A limit on moves may begin to matter at any size beyond those tested.
        let tested = Size { length: self.evidence.longest, magnitude: self.evidence.largest };
        let limited = game.move_limit()?.is_some();
        let covered = |row: &Vec<Value>| {
            (lenient || family.includes(lifted, row)) && (!limited || tested.covers(Size::of(&family.free_values(row))))
        };
        let of = |values: &[Value]| match family.row_of(game, values).filter(covered) {
            Some(row) => unless_faulty(self.hypothesis.predict(family, lifted, &row)),
            None => Ok(None),
        };
        match &position.board {
            board if family.begins_as_sum() => {
                if is_the_opening(game, board) {
                    of(&[])
                } else {
                    Ok(None)
                }
            }
            Board::Single(values) => of(values),
            Board::Sum(parts) if self.measure == Measure::Grundy => {
                parts.iter().try_fold(Some(Int::ZERO), |total, part| Ok(total.zip(of(part)?).map(|(a, b)| a ^ b)))
            }
            Board::Sum(_) => Ok(None),
        }
    }

    /// The numbers that a good move probably depends on.
    fn numbers(&self, game: &Game, lifted: &Game, position: &Position, value: &Int) -> Vec<Int> {
        let row = position.board.parts().first().and_then(|values| self.family.row_of(game, values));
        let parts = row.iter().flat_map(|row| self.hypothesis.parts(Type::Int).map(|part| evaluate(lifted, part, row)));
        let numbers = parts.take(12).flatten().map(|number| number.int().clone());
        (self.measure == Measure::Grundy)
            .then(|| value.clone())
            .into_iter()
            .chain(numbers)
            .chain([Int::ZERO])
            .unique()
            .collect()
    }
}

/// Whether `board` is the sum that `start split` builds.
pub(super) fn is_the_opening(game: &Game, board: &Board) -> bool {
    let (Some(start), Board::Sum(parts)) = (&game.program.start, board) else { return false };
    game.eval(start, &[])
        .is_ok_and(|opening| opening.items().iter().map(Value::items).eq(parts.iter().map(Vec::as_slice)))
}
