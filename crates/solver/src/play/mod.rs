//! A game in progress, with a perfect player to consult.

mod choices;
mod notation;

use std::fmt;
use std::time::{Duration, Instant};

use foregone_rules::{Ending, Int, Outcome, Player, Position, Query, Step};
use foregone_search::Request;

pub use choices::Choices;
pub(crate) use choices::endless_growth;

use crate::{Answer, Basis, Cause, Result, Solver, words};

/// The least time that is spent on finding the quickest win or the longest defence.
const FINESSE: Duration = Duration::from_secs(1);

/// A game in progress. Either seat can be played by a person or by [`Session::best`].
///
/// The seats are [`Player::First`] and [`Player::Second`]: the named players, or else who started and who did not.
///
/// ```
/// # use foregone_solver::{Player, Program, Query, Session, Solver};
/// let rules = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
/// let mut session = Session::new(Solver::default(), Query::new(&rules).with("n", 5)?)?;
/// let step = session.read_move("take 2")?;
/// assert!(session.mistake(&step)?.is_some());
/// session.play(step);
/// while let Some(step) = session.best()? {
///     session.play(step);
/// }
/// assert_eq!(session.finish()?.unwrap().winner, Some(Player::Second));
/// # Ok::<(), foregone_solver::Error>(())
/// ```
pub struct Session {
    solver: Solver,
    query: Query,
    start: Position,
    /// Each move so far, with the seat that made it.
    history: Vec<(Player, Step)>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The seat that won, unless it is a draw.
    pub winner: Option<Player>,
    /// The total of each seat, in a scoring game.
    pub scores: Option<[Int; 2]>,
}

/// What a move gives away. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The outcome of the whole game that the mover could force.
    pub before: Outcome,
    /// The one that the move leaves.
    pub after: Outcome,
    /// The points that it costs, in a scoring game.
    pub points: Option<Int>,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.points.as_ref().map(|n| format!("costs {n} point{}", if n.is_one() { "" } else { "s" }));
        let outcome = match (self.before, self.after) {
            (Outcome::Win, Outcome::Draw) => Some("throws away a win for a draw"),
            (Outcome::Win, Outcome::Lose) => Some("throws away a win"),
            (Outcome::Draw, Outcome::Lose) => Some("throws away a draw"),
            _ => None,
        };
        write!(f, "That move {}.", itertools::join(points.as_deref().into_iter().chain(outcome), " and "))
    }
}

impl Session {
    /// A game from the position that `query` asks about.
    pub fn new(mut solver: Solver, query: Query) -> Result<Self> {
        let start = solver.game(&query)?.start(&query)?;
        Ok(Self { solver, query, start, history: Vec::new() })
    }

    /// Ends the game, and hands back the solver with all that it has learnt.
    pub fn into_solver(self) -> Solver {
        self.solver
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.history.last().map_or(&self.start, |(_, step)| &step.to)
    }

    /// The position now, in words.
    pub fn show_position(&self) -> String {
        words::board(self.query.program(), &self.position().board)
    }

    /// The seat that moves next.
    pub fn turn(&self) -> Player {
        match self.history.last() {
            None => self.start.mover,
            Some((seat, step)) if step.again => *seat,
            Some((seat, _)) => seat.opponent(),
        }
    }

    /// Each move so far, with the seat that made it.
    pub fn history(&self) -> &[(Player, Step)] {
        &self.history
    }

    /// What each seat has gained so far, in a scoring game.
    pub fn scores(&self) -> Option<[Int; 2]> {
        let total = |seat| self.history.iter().filter(|(by, _)| *by == seat).map(|(_, step)| &step.gain).sum();
        self.query.program().is_scoring().then(|| Player::BOTH.map(total))
    }

    /// The legal moves, or a sample where they are too many.
    pub fn choices(&mut self) -> Result<Choices> {
        Ok(Choices::of(&self.solver.game(&self.query)?, self.position())?)
    }

    /// The legal move that a person typed: `take 3`, `take(k = 3)`, or `2: take 3` in the second part of a sum.
    pub fn read_move(&mut self, text: &str) -> Result<Step> {
        Ok(notation::read(&self.solver.game(&self.query)?, self.position(), text)?)
    }

    /// A move from the position now, as [`read_move`](Self::read_move) reads it.
    pub fn write_move(&self, step: &Step) -> String {
        notation::write(self.query.program(), self.position(), step)
    }

    /// Makes a move that this session gave for the position now.
    pub fn play(&mut self, step: Step) {
        self.history.push((self.turn(), step));
    }

    /// Takes back the latest move of `seat`, and all since. It says whether there was one.
    pub fn undo(&mut self, seat: Player) -> bool {
        self.history.iter().rposition(|(by, _)| *by == seat).map(|kept| self.history.truncate(kept)).is_some()
    }

    /// How the game ended, if it has.
    pub fn finish(&mut self) -> Result<Option<Finish>> {
        let (game, seat) = (self.solver.game(&self.query)?, self.turn());
        let ending = match game.end_rule(self.position())? {
            // A sample finds a move at once where walking through 10^18 arguments in order might not.
            None if !self.choices()?.steps.is_empty() => None,
            _ => game.ending(self.position())?,
        };
        let mut scores = self.scores();
        let outcome = match (ending, &mut scores) {
            (Some(Ending::Scored(points)), Some(scores)) => {
                // The end rule's points go to whom it favours, so that a lead never shows as a negative total.
                let (gainer, points) = if points < Int::ZERO { (seat.opponent(), -points) } else { (seat, points) };
                scores[gainer as usize] += points;
                Outcome::of_score(&(&scores[seat as usize] - &scores[seat.opponent() as usize]))
            }
            (Some(Ending::Decided(outcome)), _) => outcome,
            _ => {
                let reached = game.move_limit()?.filter(|&(_, moves)| self.history.len() as u64 >= moves);
                return Ok(reached.map(|(winner, _)| Finish { winner: Some(winner), scores }));
            }
        };
        Ok(Some(Finish { winner: [Some(seat.opponent()), None, Some(seat)][outcome as usize], scores }))
    }

    /// The value of the position now, with its length where that is within reach.
    pub fn answer(&mut self) -> Result<Answer> {
        let (position, started) = (self.position().clone(), Instant::now());
        let request = Request { played: self.history.len() as u64, ..Request::default() };
        let plain = self.solver.solve_reached(&self.query, &position, &request)?;
        if plain.basis != Basis::Search && crate::engines::board_size(&position.board) > 1e6 {
            return Ok(plain);
        }
        let budget = self.solver.allowance().within(FINESSE.max(10 * started.elapsed()));
        match self.solver.solve_within(budget, &self.query, Some(&position), &Request { length: true, ..request }) {
            Err(error) if error.cause != Cause::Invalid => Ok(plain),
            exact => exact,
        }
    }

    /// The perfect move, which hurries when it wins and stalls when it loses. A finished game has none.
    pub fn best(&mut self) -> Result<Option<Step>> {
        if self.finish()?.is_some() {
            return Ok(None);
        }
        let answer = self.answer()?;
        if let Some(step) = answer.moves.into_iter().next() {
            return Ok(Some(step));
        }
        let (game, choices) = (self.solver.game(&self.query)?, self.choices()?);
        if let Some(length) = answer.length {
            let (position, budget) = (self.position().clone(), self.solver.allowance());
            let request = Request { length: true, moves: 0, played: self.history.len() as u64 + 1, grundy: false };
            let stalling = game.find_step(&position, |step| {
                let after = self.solver.solve_within(budget.clone(), &self.query, Some(&step.to), &request)?;
                Ok::<_, crate::Error>(after.length.map(|rest| rest + 1) == Some(length))
            })?;
            if stalling.is_some() {
                return Ok(stalling);
            }
        }
        // With no length to go by, keep the game as large as can be, and never end it by choice.
        let mut lasting = Vec::new();
        for step in choices.steps {
            let endless = answer.basis == Basis::Search && self.is_endless_after(&step);
            lasting.push((
                endless,
                game.end_rule(&step.to)?.is_none(),
                crate::engines::board_size(&step.to.board),
                step,
            ));
        }
        let longest = lasting.into_iter().rev().max_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)));
        match longest {
            Some((.., step)) => Ok(Some(step)),
            None => game.find_step(self.position(), |_| Ok(true)),
        }
    }

    /// Whether `step` leads to play that the opponent wins only by its never ending.
    fn is_endless_after(&mut self, step: &Step) -> bool {
        let request = Request { length: true, moves: 0, ..Request::default() };
        matches!(self.query.program().endless, foregone_rules::Endless::Forever(_))
            && self.solver.solve_reached(&self.query, &step.to, &request).is_ok_and(|after| after.length.is_none())
    }

    /// What `step` would give away, if anything.
    pub fn mistake(&mut self, step: &Step) -> Result<Option<Mistake>> {
        let request = Request { moves: 0, played: self.history.len() as u64, ..Request::default() };
        let now = self.solver.solve_reached(&self.query, &self.position().clone(), &request)?;
        let next =
            self.solver.solve_reached(&self.query, &step.to, &Request { played: request.played + 1, ..request })?;
        let mistake = match (self.scores(), now.score, next.score) {
            (Some(scores), Some(best), Some(rest)) => {
                let lead = &scores[self.turn() as usize] - &scores[self.turn().opponent() as usize];
                let made = &step.gain + if step.again { rest } else { -rest };
                let (before, after) = (Outcome::of_score(&(&lead + &best)), Outcome::of_score(&(&lead + &made)));
                (made < best).then(|| Mistake { before, after, points: Some(best - made) })
            }
            _ => {
                let after = if step.again { next.outcome } else { next.outcome.opposite() };
                (after < now.outcome).then_some(Mistake { before: now.outcome, after, points: None })
            }
        };
        Ok(mistake)
    }
}
