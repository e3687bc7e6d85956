//! Finding the moves that keep a position's value.
//!
//! Engines know only keys, so the evaluator lists the moves of the one position that is asked about.

use std::collections::HashSet;

use foregone_rules::{Board, Ending, Error, Int, Outcome, Position, Result, Step};

use crate::strategy::Strategy;
use crate::{Measure, Request, Solution};

impl Strategy {
    pub fn solve(&mut self, position: &Position, request: &Request) -> Result<Solution> {
        if let Some(solution) = self.solve_by_parts(position, request)? {
            return Ok(solution);
        }
        let played = request.played;
        // A Grundy value says who wins too, and its table is then the only one needed.
        let grundy = if request.grundy { self.read(position, Measure::Grundy, played)?.value } else { None };
        let length = if request.length { self.read(position, Measure::Length, played)?.value } else { None };
        let measure = match grundy {
            _ if self.game.program.is_scoring() => Measure::Score,
            Some(_) => Measure::Grundy,
            None => Measure::Outcome,
        };
        let reading = self.read(position, measure, played)?;
        let (method, worth) = (self.method, worth(reading.value, measure));
        let outcome = Outcome::of_score(&worth);
        let out_of_moves = self.game.move_limit()?.is_some_and(|(_, limit)| played >= limit);
        let moves = if request.moves == 0 || out_of_moves || (outcome == Outcome::Lose && measure != Measure::Score) {
            Vec::new()
        } else if length.is_none() && self.uses_xor(measure) {
            self.balancing_moves(position, request.moves)?
        } else {
            let hurry = match (length, reading.delay) {
                (_, Some(delay)) if measure == Measure::Outcome => Hurry::Delay(delay),
                (Some(length), _) => Hurry::Length(length),
                _ => Hurry::No,
            };
            self.keeping_moves(position, Goal { measure, worth, hurry, played: played + 1 }, request.moves)?
        };
        self.method = method;
        let score = (measure == Measure::Score).then(|| worth.into());
        Ok(Solution {
            outcome,
            score,
            grundy: grundy.map(Int::from),
            length: length.map(|length| length as u64),
            moves,
        })
    }

    /// Up to `most` moves that keep the goal: the recommended one, then the others in the order of the rules.
    fn keeping_moves(&mut self, position: &Position, goal: Goal, most: usize) -> Result<Vec<Step>> {
        let game = self.game.clone();
        let (mut moves, mut recommended) = (Vec::new(), None);
        // Where nothing measures progress, at least end the game when that can be done at once.
        if goal.hurry == Hurry::No && goal.measure != Measure::Score && goal.worth > 0 {
            let mut tries = 0..GLANCE;
            let finishes = |step: &Step| {
                let ending = if step.again { Outcome::Win } else { Outcome::Lose };
                Ok::<_, Error>(game.end_rule(&step.to)? == Some(Ending::Decided(ending)))
            };
            // An error here is in a branch that the answer may not need.
            let found = game.find_step(position, |step| if tries.next().is_some() { finishes(step) } else { Ok(true) });
            recommended = found.ok().flatten().filter(|step| finishes(step).unwrap_or(false));
        }
        if recommended.is_none() || most > 1 {
            game.find_step(position, |step| {
                let reading = self.read(&step.to, goal.measure, goal.played)?;
                let next = Int::from(worth(reading.value, goal.measure));
                if (if step.again { next } else { -next }) + &step.gain == Int::from(goal.worth) {
                    let hurries = recommended.is_none()
                        && match goal.hurry {
                            Hurry::No => true,
                            Hurry::Delay(delay) => reading
                                .delay
                                .is_none_or(|next| next < delay || next == delay && matches!(delay, 0 | u64::MAX)),
                            Hurry::Length(length) => {
                                self.read(&step.to, Measure::Length, goal.played)?.value == Some(length - 1)
                            }
                        };
                    if hurries {
                        recommended = Some(step.clone());
                    } else if moves.len() < most && recommended.as_ref() != Some(step) && !moves.contains(step) {
                        moves.push(step.clone());
                    }
                }
                Ok::<_, Error>(recommended.is_some() && moves.len() + 1 >= most)
            })?;
        }
        Ok(recommended.into_iter().chain(moves).take(most).collect())
    }

    /// Up to `most` moves that bring the xor of a sum's parts to 0.
    fn balancing_moves(&mut self, position: &Position, most: usize) -> Result<Vec<Step>> {
        let (game, total) = (self.game.clone(), self.read(position, Measure::Grundy, 0)?.value.unwrap_or(0));
        let (mut moves, mut useless) = (Vec::new(), HashSet::new());
        for (index, values) in position.board.parts().iter().enumerate() {
            let (part, before) =
                (Position { board: Board::Single(values.clone()), mover: position.mover }, moves.len());
            if before == most || useless.contains(values) {
                continue;
            }
            let wanted = self.read(&part, Measure::Grundy, 0)?.value.map(|grundy| grundy ^ total);
            if let (1, Some(wanted)) = (most, wanted)
                && let Some(step) = self.shortcut(&part, wanted)?
            {
                return Ok(Vec::from_iter(game.step(position, index, step.rule, &step.args)?));
            }
            game.find_step(&part, |step| {
                if self.read(&step.to, Measure::Grundy, 0)?.value == wanted {
                    let fresh = game.step(position, index, step.rule, &step.args)?.filter(|step| !moves.contains(step));
                    moves.extend(fresh);
                }
                Ok::<_, Error>(moves.len() == most)
            })?;
            if moves.len() == before {
                useless.insert(values);
            }
        }
        Ok(moves)
    }
}

/// How many moves are looked through for one that wins at once.
const GLANCE: usize = 256;

/// What an optimal move has to keep.
#[derive(Clone, Copy)]
struct Goal {
    measure: Measure,
    worth: i64,
    hurry: Hurry,
    /// The number of moves played once it is made.
    played: u64,
}

/// What the recommended move has to lower.
#[derive(Clone, Copy, PartialEq)]
enum Hurry {
    No,
    Delay(u64),
    Length(i64),
}

/// What a position is worth to its mover: its score, or -1, 0 or 1.
fn worth(value: Option<i64>, measure: Measure) -> i64 {
    match (measure, value.unwrap_or(0)) {
        (Measure::Grundy, grundy) => {
            if grundy == 0 {
                -1
            } else {
                1
            }
        }
        (_, value) => value,
    }
}
