//! Retrograde analysis of games in which each player moves only their own pieces.
//!
//! A position is a pair of one state for each side. Each side's moves are found and stored once, rather than once for
//! each state of the other, and a pair needs only a byte.

use std::sync::Arc;

use foregone_codegen::{Code, Effort, Layout, Machine};
use foregone_rules::{Error, Expr, Game, Outcome, Player, Position, Program, Result, Stop, Value};

use super::explicit::{Backwards, Numbering};
use super::{Analysis, Graph, Verdict};
use crate::general::{Attempt, Interrupt, Space, Starts};
use crate::reading::Reading;
use crate::storage::Buffer;
use crate::strategy::{Plan, Specialist};
use crate::table::Collector;
use crate::{Measure, Method, Region};

/// The pairs may outnumber the starts by this much, or be this many, before play is assumed to reach too few of them.
const MOST_WASTE: usize = 1 << 9;
const ALWAYS_AFFORDABLE: usize = 1 << 27;
/// How many end rules are tried in one call.
const STRETCH: usize = 1 << 12;

pub(crate) struct Product {
    owners: Vec<Player>,
    solved: Option<Solved>,
    /// Whether an attempt has found the sides too large, or an error in one.
    failed: bool,
}

/// One player's states. A key here has only that player's bits, moved down to the lowest.
struct Side {
    mask: u64,
    states: Numbering,
}

impl Side {
    fn new(layout: &Layout, owners: &[Player], player: Player, game: &Game) -> Result<Self, Stop> {
        let mask: u64 = (0..owners.len()).filter(|&at| owners[at] == player).map(|at| layout.mask(at)).sum();
        let bits = 64_u32.saturating_sub(mask.leading_zeros() + mask.trailing_zeros());
        Ok(Self { mask, states: Numbering::of_bits(bits as usize, &game.budget)? })
    }

    #[inline]
    fn own(&self, key: u64) -> [u64; 1] {
        [(key & self.mask).unbounded_shr(self.mask.trailing_zeros())]
    }

    fn placed(&self, own: u64) -> u64 {
        own.unbounded_shl(self.mask.trailing_zeros())
    }

    /// Finds every state that the player can reach, and returns how many moves each has and where they lead.
    fn explore(&mut self, space: &mut Space, player: Player, most: usize) -> Attempt<(Buffer<u32>, Backwards)> {
        let (budget, turn) = (space.game.budget.clone(), space.layout.blank(player)[0]);
        let (mut degrees, mut moves) = (Buffer::new(&budget), Buffer::new(&budget));
        while degrees.len() < self.states.len() {
            let before = moves.len();
            space.expand(&[turn | self.placed(self.states.key(degrees.len())[0])], |entries| {
                entries.words.iter().try_for_each(|&key| moves.push(2 * self.states.insert(&self.own(key))?))?;
                if self.states.len() > most { Err(Interrupt::Weary) } else { Ok(true) }
            })?;
            degrees.push((moves.len() - before) as u32)?;
        }
        let backwards = Backwards::new(&moves, &degrees, &budget)?;
        Ok((degrees, backwards))
    }
}

/// A state of each side, and whose turn it is.
#[derive(Clone, Copy)]
struct Pair {
    states: [u32; 2],
    mover: Player,
}

/// Where a pair is stored: by mover, then by the smaller side's state, then by the larger's.
#[derive(Clone, Copy)]
struct Places {
    counts: [usize; 2],
    strides: [usize; 2],
}

impl Places {
    fn new(counts: [usize; 2]) -> Self {
        Self { counts, strides: if counts[0] > counts[1] { [1, counts[0]] } else { [counts[1], 1] } }
    }

    #[inline]
    fn of(self, Pair { states, mover }: Pair) -> usize {
        mover as usize * self.counts[0] * self.counts[1]
            + states[0] as usize * self.strides[0]
            + states[1] as usize * self.strides[1]
    }
}

struct Pairs {
    places: Places,
    moves: [(Buffer<u32>, Backwards); 2],
    ends: Buffer<(Pair, Outcome)>,
}

impl Graph for Pairs {
    type Node = Pair;

    fn size(&self) -> usize {
        2 * self.places.counts[0] * self.places.counts[1]
    }

    #[inline]
    fn index(&self, pair: Pair) -> usize {
        self.places.of(pair)
    }

    fn mover(&self, pair: Pair) -> Player {
        pair.mover
    }

    #[inline]
    fn degree(&self, pair: Pair) -> u32 {
        self.moves[pair.mover as usize].0[pair.states[pair.mover as usize] as usize]
    }

    #[inline]
    fn for_predecessors(&self, Pair { states: [first, second], mover }: Pair, mut visit: impl FnMut(Pair, bool)) {
        match mover {
            Player::Second => self.moves[0]
                .1
                .for_origins(first, |first, _| visit(Pair { states: [first, second], mover: Player::First }, false)),
            Player::First => self.moves[1]
                .1
                .for_origins(second, |second, _| visit(Pair { states: [first, second], mover: Player::Second }, false)),
        }
    }

    fn for_ends(&self, mut visit: impl FnMut(Pair, Outcome) -> Result<(), Stop>) -> Result<(), Stop> {
        self.ends.iter().try_for_each(|&(pair, outcome)| visit(pair, outcome))
    }
}

impl Pairs {
    /// Tries the end rules at every pair.
    fn find_ends(&mut self, game: &Game, layout: &Layout, sides: &[Side; 2]) -> Attempt<()> {
        let judge = variant(game, |program| program.moves.clear());
        let mut machine = Machine::new(Code::with_marks(&judge, layout, Effort::Thorough)?, &game.budget);
        let inner = usize::from(self.places.counts[0] <= self.places.counts[1]);
        let stuck = self.moves.each_ref().map(|(degrees, _)| degrees.contains(&0));
        let (mut parts, mut marks) = (Vec::new(), [0; STRETCH]);
        for (own, first) in sides[inner].states.keys().chunks(STRETCH).zip((0..).step_by(STRETCH)) {
            parts.clear();
            parts.extend(own.iter().map(|&own| sides[inner].placed(own)));
            for (mover, (&other, outer)) in
                itertools::iproduct!(Player::BOTH, sides[1 - inner].states.keys().iter().zip(0..))
            {
                let (base, marks) =
                    (layout.blank(mover)[0] | sides[1 - inner].placed(other), &mut marks[..parts.len()]);
                machine.mark_ends(base, &parts, marks).map_err(|halt| match halt {
                    foregone_codegen::Halt::Stopped(stop) => stop.into(),
                    _ => Interrupt::Weary,
                })?;
                let pair = |at: usize| Pair {
                    states: if inner == 1 { [outer, first + at as u32] } else { [first + at as u32, outer] },
                    mover,
                };
                for at in (0..marks.len()).take_while(|_| stuck[mover as usize]) {
                    if marks[at] == 0 && self.degree(pair(at)) == 0 {
                        marks[at] = game.program.stuck as u8 + 1;
                    }
                }
                for (block, start) in
                    marks.chunks(64).zip((0..).step_by(64)).filter(|(block, _)| block.iter().fold(0, |a, b| a | b) != 0)
                {
                    for (&mark, at) in block.iter().zip(start..).filter(|(mark, _)| **mark != 0) {
                        self.ends.push((pair(at), Outcome::ALL[usize::from(mark - 1)]))?;
                    }
                }
                game.budget.count_positions(parts.len() as u64);
            }
        }
        Ok(())
    }
}

fn variant(game: &Game, change: impl FnOnce(&mut Program)) -> Game {
    let mut program = Program::clone(&game.program);
    change(&mut program);
    Game { program: Arc::new(program), ..game.clone() }
}

/// A state's byte can count up to 63 moves.
enum Values {
    Narrow(Analysis<u8>),
    Wide(Analysis<u32>),
}

struct Solved {
    layout: Layout,
    sides: [Side; 2],
    places: Places,
    values: Values,
}

impl Solved {
    #[inline]
    fn verdict(&self, key: u64, mover: Player, played: u64) -> Option<Verdict> {
        let [first, second] = &self.sides;
        let index = self
            .places
            .of(Pair { states: [first.states.find(&first.own(key))?, second.states.find(&second.own(key))?], mover });
        Some(match &self.values {
            Values::Narrow(analysis) => analysis.verdict(index, mover, played),
            Values::Wide(analysis) => analysis.verdict(index, mover, played),
        })
    }
}

/// Hands over the keys of the starts under a layout.
type Roots<'a> = &'a dyn Fn(&Layout, &mut dyn FnMut(&[u64], usize) -> Attempt<()>) -> Attempt<()>;

impl Product {
    pub fn new(game: &Game) -> Option<Self> {
        game.program.sides().map(|owners| Self { owners, solved: None, failed: false })
    }

    fn solve(&mut self, game: &Game, boards: &[Vec<Value>], roots: Roots, lengths: bool) -> Result<Option<Solved>> {
        let mut layout = Layout::new(game, boards)?;
        while layout.words() == 1 {
            match self.attempt(game, &layout, roots, lengths) {
                Ok(solved) => return Ok(Some(solved)),
                Err(Interrupt::Widen(wider)) => layout = *wider,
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
        let (mut sides, mut starts) = ([side(Player::First)?, side(Player::Second)?], 0);
        roots(layout, &mut |keys, stride| {
            starts += keys.len() / stride;
            for side in &mut sides {
                keys.iter().step_by(stride).try_for_each(|&key| side.states.insert(&side.own(key)).map(drop))?;
            }
            Ok(())
        })?;
        let most = ALWAYS_AFFORDABLE.max(starts * MOST_WASTE) / 2;
        let mut explore = |player: Player| {
            // Alone, a side knows neither the end rules nor what the other side requires.
            let alone = variant(game, |program| {
                let own =
                    |condition: &&Expr| game.program.variables_read(condition).all(|at| self.owners[at] == player);
                (program.ends, program.requires) =
                    (Vec::new(), game.program.requires.iter().flat_map(Expr::conjuncts).filter(own).cloned().collect());
                program.moves.retain(|rule| rule.is_open_to(player));
            });
            let most = (most / sides[player.opponent() as usize].states.len().max(1)).min(starts.max(1 << 16) * 32);
            sides[player as usize].explore(&mut Space::new(&alone, layout.clone(), Effort::Quick)?, player, most)
        };
        let moves = [explore(Player::First)?, explore(Player::Second)?];
        let places = Places::new(sides.each_ref().map(|side| side.states.len()));
        let mut pairs = Pairs { places, moves, ends: Buffer::new(&game.budget) };
        pairs.find_ends(game, layout, &sides)?;
        let values = match pairs.moves.iter().all(|(degrees, _)| degrees.iter().all(|&degree| degree < 64)) {
            true => Values::Narrow(Analysis::new(&pairs, game, lengths)?),
            false => Values::Wide(Analysis::new(&pairs, game, lengths)?),
        };
        Ok(Solved { layout: layout.clone(), sides, places, values })
    }

    fn known(&self, position: &Position, played: u64) -> Option<Verdict> {
        let solved = self.solved.as_ref()?;
        solved.verdict(solved.layout.pack(position.board.parts().first()?, position.mover)?[0], position.mover, played)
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
                &|layout, visit| visit(&layout.pack(&boards[0], position.mover).ok_or(Interrupt::Weary)?, 1);
            self.solved = None;
            self.solved = self.solve(game, boards, root, true)?;
        }
        Ok(self.known(position, played).map(|verdict| Reading::of_verdict(verdict, measure)))
    }

    fn scan(&mut self, game: &Game, region: &Region, plan: Plan, collector: &mut Collector) -> Result<bool> {
        if !self.answers(plan.searched) || region.count() < 1 << 6 {
            return Ok(false);
        }
        let (starts, mover) = (Starts::new(game, region, collector.needs_indices())?, region.query.mover());
        let roots: Roots = &|layout, visit| starts.for_each(layout, |entries| visit(entries.words, entries.stride));
        let Some(solved) = self.solve(game, &starts.corners, roots, plan.searched == Measure::Length)? else {
            return Ok(false);
        };
        let mut counts = [0; 3];
        let totals_only = !collector.needs_indices() && plan.searched == Measure::Outcome;
        let scanned = starts.for_each(&solved.layout, |entries| {
            for (key, link) in entries.iter() {
                match solved.verdict(key[0], mover, 0).ok_or(Interrupt::Weary)? {
                    verdict if totals_only => counts[verdict.outcome as usize] += 1,
                    verdict => collector
                        .put(link.gain as usize, (plan.present)(Reading::of_verdict(verdict, plan.searched))?)?,
                }
            }
            Ok(())
        });
        for (value, count) in (-1..).zip(counts) {
            collector.count((plan.present)(Reading::of(value))?, count);
        }
        if let Err(Interrupt::Failed(error)) = scanned { Err(error) } else { Ok(scanned.is_ok()) }
    }
}
