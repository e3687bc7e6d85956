//! Retrograde analysis: results spread backwards from the finished games, nearest first.

mod explicit;
mod pairs;
mod product;

use std::hint::select_unpredictable;

use bytemuck::Pod;
use foregone_rules::{Budget, Endless, Game, Outcome, Player, Result, Stop};
use itertools::Itertools;

pub(crate) use explicit::{Explicit, Numbering};

pub(crate) use product::Product;

use crate::storage::{Buffer, Selection, Zeroed, prefetch};
use crate::vector::vectorised;

/// How many states are requested from memory before any is updated.
const IN_FLIGHT: usize = 64;

/// Positions, with their moves backwards. A node is a position's name, which is less than 2^63.
trait Graph {
    fn size(&self) -> usize;
    fn index(&self, node: u64) -> usize;
    fn mover(&self, node: u64) -> Player;
    /// How many moves a position has.
    fn degree(&self, node: u64) -> u32;
    /// Visits the origin of each move into `node`, and says whether the same player moves at both.
    fn for_predecessors(&self, node: u64, visit: impl FnMut(u64, bool));
    /// Visits the finished games.
    fn for_ends(&self, visit: impl FnMut(u64, Outcome) -> Result<(), Stop>) -> Result<(), Stop>;
}

/// Twice a node, plus one if its mover wins.
type Decided = u64;

/// A move whose result is known.
#[derive(Clone, Copy, Default)]
struct Reply {
    /// Its origin, as if this move decided it.
    origin: Decided,
    index: usize,
    degree: u32,
}

/// A position's state: in the low two bits, 0 or its outcome plus one; above them, how many of its moves are known to lose.
trait State: Pod + From<u8> + Into<u32> {
    fn with_bad_move(self) -> Self;
}

impl State for u8 {
    fn with_bad_move(self) -> Self {
        self + 4
    }
}

impl State for u32 {
    fn with_bad_move(self) -> Self {
        self + 4
    }
}

/// The results that one player or the other can force within a number of moves.
struct Forced<S> {
    states: Zeroed<S>,
    lengths: Option<Zeroed<u32>>,
}

impl<S: State> Forced<S> {
    /// A drawn end counts as a win for `hopeful`, if there is such a player.
    fn new(
        graph: &impl Graph,
        rules: Limit,
        hopeful: Option<Player>,
        lengths: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let lengths = lengths.then(|| Zeroed::new(graph.size(), budget)).transpose()?;
        let mut forced = Self { states: Zeroed::new(graph.size(), budget)?, lengths };
        let (mut frontier, mut next) = (Buffer::new(budget), Buffer::new(budget));
        graph.for_ends(|node, outcome| {
            let outcome = match (outcome, hopeful) {
                (Outcome::Draw, Some(player)) => {
                    if player == graph.mover(node) {
                        Outcome::Win
                    } else {
                        Outcome::Lose
                    }
                }
                _ => outcome,
            };
            forced.states[graph.index(node)] = S::from(outcome as u8 + 1);
            if outcome == Outcome::Draw { Ok(()) } else { frontier.push(2 * node + u64::from(outcome == Outcome::Win)) }
        })?;
        let mut replies = [Reply::default(); IN_FLIGHT];
        for length in (1..=rules.moves()).map(|length| length as u32) {
            for batch in frontier.chunks(1 << 12) {
                let (mut settled, mut count, states) = (budget.check(), 0, forced.states.as_ptr());
                for &decided in batch {
                    graph.for_predecessors(
                        decided / 2,
                        #[inline(always)]
                        |node, same_mover| {
                            let (index, wins) = (graph.index(node), (decided % 2 == 1) == same_mover);
                            prefetch(states.wrapping_add(index));
                            replies[count] =
                                Reply { origin: 2 * node + u64::from(wins), index, degree: graph.degree(node) };
                            count = (count + 1) % IN_FLIGHT;
                            if count == 0 {
                                settled = settled.and(forced.settle(&replies, &mut next));
                            }
                        },
                    );
                }
                settled.and(forced.settle(&replies[..count], &mut next))?;
            }
            if let Some(lengths) = &mut forced.lengths {
                next.iter().for_each(|decided| lengths[graph.index(decided / 2)] = length);
            }
            std::mem::swap(&mut frontier, &mut next);
            next.truncate(0);
            if frontier.is_empty() {
                break;
            }
        }
        Ok(forced)
    }

    /// Counts each of `replies` against its origin. The origins that this decides go to `decided`.
    fn settle(&mut self, replies: &[Reply], decided: &mut Buffer<Decided>) -> Result<(), Stop> {
        let states = &mut *self.states;
        let count = |decided: &mut Selection<_>| {
            for &Reply { origin, index, degree } in replies {
                let (state, wins) = (&mut states[index], origin % 2 == 1);
                let (open, worse) = ((*state).into() & 3 == 0, state.with_bad_move());
                let decides = open & (wins | (worse.into() >> 2 == degree));
                let result = S::from(select_unpredictable(wins, Outcome::Win, Outcome::Lose) as u8 + 1);
                *state = select_unpredictable(decides, result, select_unpredictable(open, worse, *state));
                decided.write_if(decides, &[origin]);
            }
        };
        decided.append_some(replies.len(), count).map(drop)
    }

    /// The win or the loss that is forced within `moves`, and its length if lengths are kept.
    #[inline]
    fn within(&self, index: usize, moves: u64) -> Option<(Outcome, u64)> {
        let outcome = *Outcome::ALL.get((self.states[index].into() as usize & 3).wrapping_sub(1))?;
        let length = self.lengths.as_ref().map_or(0, |lengths| lengths[index].into());
        (outcome != Outcome::Draw && length <= moves).then_some((outcome, length))
    }
}

/// Who wins play that goes on too long, and after how many moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    favoured: Option<Player>,
    moves: Option<u64>,
}

impl Limit {
    pub fn of(game: &Game) -> Result<Self> {
        let forever = if let Endless::Forever(player) = game.program.endless { Some(player) } else { None };
        let after = game.move_limit()?;
        Ok(Self { favoured: forever.or(after.map(|(player, _)| player)), moves: after.map(|(_, moves)| moves) })
    }

    /// What play that goes on too long is worth to `mover`.
    fn outcome(self, mover: Player) -> Outcome {
        self.favoured.map_or(Outcome::Draw, |favoured| if favoured == mover { Outcome::Win } else { Outcome::Lose })
    }

    fn moves(self) -> u64 {
        self.moves.unwrap_or(u64::MAX)
    }

    fn left_after(self, played: u64) -> u64 {
        self.moves.map_or(u64::MAX, |moves| moves.saturating_sub(played))
    }
}

/// What retrograde analysis says of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    pub length: Option<u64>,
    /// How many moves it takes to make sure of the outcome. Preferring less keeps the winner from going round in circles.
    pub delay: u64,
}

/// The values of all the positions of a graph.
struct Analysis<S> {
    limit: Limit,
    wins: Forced<S>,
    /// Where the player who loses long play can force at least a draw, if any game ends in one.
    escapes: Option<Forced<S>>,
}

impl<S: State> Analysis<S> {
    /// Without `lengths`, a verdict has the right outcome only when no move has been played.
    fn new(graph: &impl Graph, game: &Game, lengths: bool) -> Result<Self> {
        let limit = Limit::of(game)?;
        let forced = |hopeful| Forced::new(graph, limit, hopeful, lengths, &game.budget);
        let underdog = limit.favoured.filter(|_| game.program.has_drawn_ends()).map(Player::opponent);
        Ok(Self { limit, wins: forced(None)?, escapes: underdog.map(|player| forced(Some(player))).transpose()? })
    }

    /// How many of the positions from index `first` on have each outcome, leaving out those with a nonzero mark.
    fn count(&self, first: usize, marks: &[u8], mover: Player) -> [u64; 3] {
        let mut counts = [0; 3];
        if self.escapes.is_some() {
            let included = marks.iter().positions(|&mark| mark == 0);
            included.for_each(|at| counts[self.verdict(first + at, mover, 0).outcome as usize] += 1);
            return counts;
        }
        let [lost, won, all] = vectorised(
            #[inline(always)]
            || {
                let (mut lost, mut won, mut all) = (0_u32, 0_u32, 0_u32);
                for (&state, &mark) in self.wins.states[first..].iter().zip(marks) {
                    let has = |outcome| u32::from((mark == 0) & (state.into() & 3 == outcome as u32 + 1));
                    (lost, won, all) = (lost + has(Outcome::Lose), won + has(Outcome::Win), all + u32::from(mark == 0));
                }
                [lost, won, all].map(u64::from)
            },
        );
        (counts[Outcome::Lose as usize], counts[Outcome::Win as usize]) = (lost, won);
        counts[self.limit.outcome(mover) as usize] += all - lost - won;
        counts
    }

    #[inline]
    fn verdict(&self, index: usize, mover: Player, played: u64) -> Verdict {
        let left = self.limit.left_after(played);
        if let Some((outcome, length)) = self.wins.within(index, left) {
            return Verdict { outcome, length: Some(length), delay: length };
        }
        let outcome = self.limit.outcome(mover);
        if outcome == Outcome::Draw {
            return Verdict { outcome, length: None, delay: 0 };
        }
        match self.escapes.as_ref().and_then(|escapes| escapes.within(index, left)) {
            Some((forced, delay)) if forced != outcome => Verdict { outcome: Outcome::Draw, length: None, delay },
            _ => Verdict { outcome, length: self.limit.moves.map(|_| left), delay: left },
        }
    }
}
