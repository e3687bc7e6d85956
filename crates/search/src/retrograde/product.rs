//! Retrograde analysis of games in which each player moves only their own pieces.
//!
//! A position is a pair of one state for each side. Each side's moves are found and stored once, rather than once for
//! each state of the other, and a pair needs only a byte.

use foregone_codegen::{Effort, Layout};
use foregone_rules::{End, Error, Expr, Game, Outcome, Player, Position, Result, Stop, Value};
use itertools::Itertools;

use super::pairs::{Pair, Pairs, Places, Side, for_marks};
use super::{Analysis, Verdict};
use crate::general::{Attempt, Interrupt, Space, Starts};
use crate::reading::Reading;
use crate::storage::Buffer;
use crate::strategy::{Plan, Specialist};
use crate::table::Collector;
use crate::{Measure, Method, Region};

/// The pairs may outnumber the starts by this much, or be this many, before play is assumed to reach too few of them.
const MOST_WASTE: usize = 1 << 9;
const ALWAYS_AFFORDABLE: usize = 1 << 27;

pub(crate) struct Product {
    owners: Vec<Player>,
    solved: Option<Solved>,
    /// Whether an attempt has found the sides too large, or an error in one.
    failed: bool,
}

/// A state's byte can count up to 63 moves.
enum Values {
    Narrow(Analysis<u8>),
    Wide(Analysis<u32>),
}

struct Solved {
    layout: Layout,
    sides: [Side; 2],
    /// Each side's first states are its starts, with these shares of the index of a cell.
    cells: [Buffer<usize>; 2],
    places: Places,
    values: Values,
}

impl Solved {
    #[inline(always)]
    fn verdict(&self, index: usize, mover: Player, played: u64) -> Verdict {
        match &self.values {
            Values::Narrow(analysis) => analysis.verdict(index, mover, played),
            Values::Wide(analysis) => analysis.verdict(index, mover, played),
        }
    }

    /// Puts the value of each pair of starts, unless an `assume` that joins the sides rules it out.
    fn collect(&self, game: &Game, mover: Player, plan: Plan, collector: &mut Collector) -> Attempt<()> {
        let (joint, owners) =
            (game.program.assumes.iter().flat_map(Expr::conjuncts), game.program.sides().unwrap_or_default());
        let joint = joint.filter(|condition| !game.program.variables_read(condition).map(|at| owners[at]).all_equal());
        let excluded = joint.map(|condition| End {
            condition: game.folded(condition).negated(),
            verdict: foregone_rules::Verdict::Mover(Outcome::Lose),
        });
        let game = game.changed(|program| program.ends = excluded.collect());
        let mut counts = [0; 3];
        for_marks(
            &game,
            &self.layout,
            &self.sides,
            self.cells.each_ref().map(|cells| cells.len()),
            |states, marks| {
                let first = self.places.of(Pair { states, mover });
                if !collector.needs_indices() && plan.searched == Measure::Outcome {
                    let more = match &self.values {
                        Values::Narrow(analysis) => analysis.count(first, marks, mover),
                        Values::Wide(analysis) => analysis.count(first, marks, mover),
                    };
                    counts = std::array::from_fn(|outcome| counts[outcome] + more[outcome]);
                    return Ok(());
                }
                for at in marks.iter().positions(|&mark| mark == 0) {
                    let ([a, b], verdict) = (self.places.after(states, at), self.verdict(first + at, mover, 0));
                    let value = (plan.present)(Reading::of_verdict(verdict, plan.searched))?;
                    collector.put(self.cells[0][a as usize] + self.cells[1][b as usize], value)?;
                }
                Ok(())
            },
        )?;
        for (value, count) in (-1..).zip(counts) {
            collector.count((plan.present)(Reading::of(value))?, count);
        }
        Ok(())
    }
}

/// Hands over one side's starts under a layout: each as a key, and its share of the index of a cell.
type Roots<'a> = &'a dyn Fn(&Layout, Player, &mut dyn FnMut(u64, usize) -> Attempt<()>) -> Attempt<()>;

impl Product {
    pub fn new(game: &Game) -> Option<Self> {
        game.program.sides().map(|owners| Self { owners, solved: None, failed: false })
    }

    fn solve(&mut self, game: &Game, boards: &[Vec<Value>], roots: Roots, lengths: bool) -> Result<Option<Solved>> {
        let mut layout = Layout::new(game, boards)?;
        while layout.words() == 1 {
            match self.attempt(game, &layout, roots, lengths) {
                Ok(solved) => return Ok(Some(solved)),
                Err(Interrupt::Relayout(wider)) => layout = *wider,
                Err(Interrupt::Failed(Error::Stopped(stop))) if stop != Stop::Memory => return Err(stop.into()),
                // An error in the rules is for the general engine to report, if play reaches it.
                Err(_) => break,
            }
        }
        self.failed = true;
        Ok(None)
    }

    fn attempt(&self, game: &Game, layout: &Layout, roots: Roots, lengths: bool) -> Attempt<Solved> {
        let side = |player| Side::new(layout, &self.owners, player, game);
        let (mut sides, mut cells) =
            ([side(Player::First)?, side(Player::Second)?], Player::BOTH.map(|_| Buffer::new(&game.budget)));
        for ((player, side), cells) in Player::BOTH.into_iter().zip(&mut sides).zip(&mut cells) {
            roots(layout, player, &mut |key, cell| {
                Ok(side.states.insert(&side.own(key)).and_then(|_| cells.push(cell))?)
            })?;
        }
        let starts = cells[0].len() * cells[1].len();
        let most = ALWAYS_AFFORDABLE.max(starts * MOST_WASTE) / 2;
        let mut explore = |player: Player| {
            // Alone, a side knows neither the end rules nor what the other side requires.
            let alone = game.changed(|program| {
                let own =
                    |condition: &&Expr| game.program.variables_read(condition).all(|at| self.owners[at] == player);
                (program.ends, program.requires) =
                    (Vec::new(), game.program.requires.iter().flat_map(Expr::conjuncts).filter(own).cloned().collect());
                program.moves.retain(|rule| rule.is_open_to(player));
            });
            let effort = if starts > 1 << 16 { Effort::Thorough } else { Effort::Quick };
            let most = (most / sides[player.opponent() as usize].states.len().max(1)).min(starts.max(1 << 16) * 32);
            sides[player as usize].explore(&mut Space::new(&alone, layout.clone(), effort)?, player, most)
        };
        let moves = [explore(Player::First)?, explore(Player::Second)?];
        let pairs = Pairs::new(game, layout, &sides, moves)?;
        let values = match pairs.is_narrow() {
            true => Values::Narrow(Analysis::new(&pairs, game, lengths)?),
            false => Values::Wide(Analysis::new(&pairs, game, lengths)?),
        };
        Ok(Solved { layout: layout.clone(), sides, cells, places: pairs.places, values })
    }

    fn known(&self, position: &Position, played: u64) -> Option<Verdict> {
        let solved = self.solved.as_ref()?;
        let (key, mover) = (solved.layout.pack(position.board.parts().first()?, position.mover)?[0], position.mover);
        let [first, second] = solved.sides.each_ref().map(|side| side.states.find(&side.own(key)));
        Some(solved.verdict(solved.places.of(Pair { states: [first?, second?], mover }), mover, played))
    }

    fn answers(&self, measure: Measure) -> bool {
        !self.failed && matches!(measure, Measure::Outcome | Measure::Length)
    }
}

impl Specialist for Product {
    fn method(&self) -> Method {
        Method::Product
    }

    fn cost(&self, position: &Position, measure: Measure) -> Option<u64> {
        self.answers(measure).then(|| if self.known(position, 0).is_some() { 0 } else { ALWAYS_AFFORDABLE as u64 / 8 })
    }

    fn read(&mut self, game: &Game, position: &Position, measure: Measure, played: u64) -> Result<Option<Reading>> {
        if self.known(position, played).is_none() {
            let boards = position.board.parts();
            let root: Roots =
                &|layout, _, visit| visit(layout.pack(&boards[0], position.mover).ok_or(Interrupt::Weary)?[0], 0);
            self.solved = None;
            self.solved = self.solve(game, boards, root, true)?;
        }
        Ok(self.known(position, played).map(|verdict| Reading::of_verdict(verdict, measure)))
    }

    fn scan(&mut self, game: &Game, region: &Region, plan: Plan, collector: &mut Collector) -> Result<bool> {
        if !self.answers(plan.searched) || region.count() < 1 << 6 {
            return Ok(false);
        }
        let starts = Starts::new(game, region, collector.needs_indices())?;
        let [Some(first), Some(second)] =
            Player::BOTH.map(|player| starts.half(|variable| self.owners[variable] == player))
        else {
            return Ok(false);
        };
        let roots: Roots = &|layout, player, visit| {
            let half = [&first, &second][player as usize];
            half.for_each(layout, |entries| {
                entries.iter().try_for_each(|(key, link)| visit(key[0], link.gain as usize))
            })
        };
        let solved = self.solve(game, &starts.corners, roots, plan.searched == Measure::Length)?;
        match solved.map(|solved| solved.collect(game, region.query.mover(), plan, collector)) {
            Some(Err(Interrupt::Failed(error))) => Err(error),
            collected => Ok(matches!(collected, Some(Ok(())))),
        }
    }
}
