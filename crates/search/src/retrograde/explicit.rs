//! Retrograde analysis of any game, on a stored graph of its positions.

use foregone_codegen::{Entries, Link};
use foregone_rules::{Budget, Outcome, Player, Stop};

use super::{Analysis, Graph, Limit, Verdict};
use crate::general::{Arena, Attempt};
use crate::storage::{Booking, Buffer, Memo, Zeroed};

/// Keys, numbered in the order that they were first seen.
pub(crate) struct Numbering {
    numbers: Memo,
    booking: Booking,
    keys: Buffer<u64>,
    words: usize,
    room: Vec<u64>,
}

impl Numbering {
    pub fn new(arena: &Arena) -> Result<Self, Stop> {
        Self::of_bits(arena.key_bits(), &arena.space.game.budget)
    }

    pub fn of_bits(bits: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            numbers: Memo::new(bits, budget)?,
            booking: Booking::default(),
            keys: Buffer::new(budget),
            words: bits.div_ceil(64).max(1),
            room: Vec::new(),
        })
    }

    /// All the keys, one after another.
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    pub fn len(&self) -> usize {
        self.keys.len() / self.words
    }

    pub fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.words..][..self.words]
    }

    #[inline]
    pub fn find(&self, key: &[u64]) -> Option<u32> {
        (self.numbers.get(key) as u32).checked_sub(1)
    }

    #[inline]
    pub fn insert(&mut self, key: &[u64]) -> Result<u32, Stop> {
        if let Some(number) = self.find(key) {
            return Ok(number);
        }
        // A move keeps one bit beside the number of its target.
        let number = u32::try_from(self.len()).ok().filter(|&number| number < 1 << 31).ok_or(Stop::Memory)?;
        self.numbers.set(key, u64::from(number) + 1, &mut self.booking)?;
        self.keys.extend(key).map(|()| number)
    }

    /// Hands `visit` the number and the link of each entry.
    #[inline]
    pub fn insert_all(
        &mut self,
        entries: Entries,
        mut visit: impl FnMut(u32, Link) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut room = std::mem::take(&mut self.room);
        for ((key, link), &code) in entries.iter().zip(&*self.numbers.look_up(entries.words, entries.stride, &mut room))
        {
            visit(if code == 0 { self.insert(key)? } else { code as u32 - 1 }, link)?;
        }
        self.room = room;
        Ok(())
    }
}

/// The moves of a graph, grouped by where they lead. Each is twice its origin, plus one if the mover moves again.
pub(super) struct Backwards {
    starts: Zeroed<u32>,
    origins: Zeroed<u32>,
}

impl Backwards {
    /// Reverses `moves`, which are grouped by origin, `counts` to each, and name their targets in the same way.
    pub fn new(moves: &[u32], counts: &[u32], budget: &Budget) -> Result<Self, Stop> {
        u32::try_from(moves.len()).map_err(|_| Stop::Memory)?;
        let (mut starts, mut origins) =
            (Zeroed::<u32>::new(counts.len() + 1, budget)?, Zeroed::new(moves.len(), budget)?);
        moves.iter().for_each(|target| starts[*target as usize / 2] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut rest = moves.iter();
        for (origin, &count) in (0..).zip(counts) {
            if origin % (1 << 16) == 0 {
                budget.check()?;
            }
            for target in rest.by_ref().take(count as usize) {
                let start = &mut starts[*target as usize / 2];
                *start -= 1;
                origins[*start as usize] = 2 * origin + target % 2;
            }
        }
        Ok(Self { starts, origins })
    }

    #[inline(always)]
    pub fn for_origins(&self, target: u32, mut visit: impl FnMut(u32, bool)) {
        let range = self.starts[target as usize] as usize..self.starts[target as usize + 1] as usize;
        for origin in &self.origins[range] {
            visit(origin / 2, origin % 2 == 1);
        }
    }
}

struct Stored<'a> {
    arena: &'a Arena,
    nodes: &'a Numbering,
    /// It is 0 at a finished game and at the horizon, which no move leads back to.
    degrees: Buffer<u32>,
    ends: Buffer<(u32, Outcome)>,
    backwards: Backwards,
}

impl Graph for Stored<'_> {
    fn size(&self) -> usize {
        self.degrees.len()
    }

    fn index(&self, node: u64) -> usize {
        node as usize
    }

    fn mover(&self, node: u64) -> Player {
        self.arena.mover(self.nodes.key(node as usize))
    }

    fn degree(&self, node: u64) -> u32 {
        self.degrees[node as usize]
    }

    fn for_predecessors(&self, node: u64, mut visit: impl FnMut(u64, bool)) {
        self.backwards.for_origins(node as u32, |origin, again| visit(origin.into(), again));
    }

    fn for_ends(&self, mut visit: impl FnMut(u64, Outcome) -> Result<(), Stop>) -> Result<(), Stop> {
        self.ends.iter().try_for_each(|&(node, outcome)| visit(node.into(), outcome))
    }
}

/// The values of the positions that some roots can reach within the move limit.
pub(crate) struct Explicit {
    pub nodes: Numbering,
    /// How many nodes lie within each number of moves of the roots.
    rings: Buffer<usize>,
    /// Whether the move limit cut the graph short, so that a node's value holds only once it has had time to be reached.
    truncated: bool,
    analysis: Analysis<u32>,
}

impl Explicit {
    pub fn new(arena: &mut Arena, mut nodes: Numbering) -> Attempt<Self> {
        let game = arena.space.game.clone();
        let (budget, horizon) = (&game.budget, Limit::of(&game)?.moves());
        let (mut moves, mut degrees, mut ends) = (Buffer::new(budget), Buffer::new(budget), Buffer::new(budget));
        let (mut rings, mut truncated, mut key) = (Buffer::new(budget), false, Vec::new());
        while degrees.len() < nodes.len() {
            if rings.last().is_none_or(|&ring| degrees.len() == ring) {
                rings.push(nodes.len())?;
            }
            let (before, last_ring) = (moves.len(), rings.len() as u64 > horizon);
            nodes.key(degrees.len()).clone_into(&mut key);
            let ended = arena.expand(&key, |entries| {
                truncated |= last_ring;
                if !last_ring {
                    nodes.insert_all(entries, |target, link| moves.push(2 * target + u32::from(link.again())))?;
                }
                Ok(!last_ring)
            })?;
            if let Some(value) = ended {
                ends.push((degrees.len() as u32, Outcome::of_score(&value)))?;
            }
            degrees.push(
                u32::try_from(moves.len() - before).ok().filter(|&degree| degree < 1 << 30).ok_or(Stop::Memory)?,
            )?;
        }
        let backwards = Backwards::new(&moves, &degrees, budget)?;
        drop(moves);
        let analysis = Analysis::new(&Stored { arena, nodes: &nodes, degrees, ends, backwards }, &game, true)?;
        Ok(Self { nodes, rings, truncated, analysis })
    }

    /// The fewest moves from a root to the node with this number.
    pub fn depth(&self, number: usize) -> u64 {
        self.rings.partition_point(|&ring| ring <= number) as u64
    }

    /// The value of `key` after `played` moves, if the graph has enough of what follows it.
    pub fn verdict(&self, arena: &Arena, key: &[u64], played: u64) -> Option<Verdict> {
        let number = self.nodes.find(key)? as usize;
        (!self.truncated || self.depth(number) <= played)
            .then(|| self.analysis.verdict(number, arena.mover(key), played))
    }
}
