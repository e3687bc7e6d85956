//! The graph whose positions are pairs of one state for each side.

use foregone_codegen::{Batch, Code, Effort, Entries, Halt, Layout, Machine};
use foregone_rules::{Game, Outcome, Player, Stop};
use itertools::Itertools;

use super::Graph;
use super::explicit::{Backwards, Numbering};
use crate::general::{Attempt, Interrupt, Space};
use crate::storage::Buffer;

/// How many pairs the end rules are tried on in one call.
const STRETCH: usize = 1 << 12;
/// How many states are expanded together.
const BATCH: usize = 128;

/// One player's states. A key here has only that player's bits, moved down to the lowest.
pub(super) struct Side {
    mask: u64,
    pub states: Numbering,
}

impl Side {
    pub fn new(layout: &Layout, owners: &[Player], player: Player, game: &Game) -> Result<Self, Stop> {
        let mask: u64 = (0..owners.len()).filter(|&at| owners[at] == player).map(|at| layout.mask(at)).sum();
        let bits = 64_u32.saturating_sub(mask.leading_zeros() + mask.trailing_zeros());
        Ok(Self { mask, states: Numbering::of_bits(bits as usize, &game.budget)? })
    }

    #[inline]
    pub fn own(&self, key: u64) -> [u64; 1] {
        [(key & self.mask).unbounded_shr(self.mask.trailing_zeros())]
    }

    fn placed(&self, own: u64) -> u64 {
        own.unbounded_shl(self.mask.trailing_zeros())
    }

    /// Finds every state that the player can reach, and returns how many moves each has and where they lead.
    pub fn explore(&mut self, space: &mut Space, player: Player, most: usize) -> Attempt<(Buffer<u32>, Backwards)> {
        let (budget, turn) = (space.game.budget.clone(), space.layout.blank(player)[0]);
        let (mut degrees, mut moves) = (Buffer::new(&budget), Buffer::new(&budget));
        let (mut batch, mut keys) = (Batch::default(), Vec::new());
        while degrees.len() < self.states.len() {
            keys.clear();
            keys.extend(self.states.keys()[degrees.len()..].iter().take(BATCH).map(|&own| turn | self.placed(own)));
            space.expand_some(&keys, &mut batch)?;
            batch.successors.iter_mut().for_each(|key| [*key] = self.own(*key));
            let entries = Entries { words: &batch.successors, key_words: 1, stride: 1 };
            self.states.insert_all(entries, |target, _| moves.push(2 * target))?;
            let ends = batch.expansions.iter().map(|&(_, end)| end);
            [0].into_iter()
                .chain(ends)
                .tuple_windows()
                .try_for_each(|(start, end)| degrees.push((end - start) as u32))?;
            if self.states.len() > most {
                return Err(Interrupt::Weary);
            }
        }
        let backwards = Backwards::new(&moves, &degrees, &budget)?;
        Ok((degrees, backwards))
    }
}

/// A state of each side, and whose turn it is.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub states: [u32; 2],
    pub mover: Player,
}

impl Pair {
    /// A state's number has 31 bits.
    #[inline(always)]
    fn node(self) -> u64 {
        u64::from(self.states[0]) << 32 | u64::from(self.states[1]) << 1 | self.mover as u64
    }

    #[inline(always)]
    fn of_node(node: u64) -> Self {
        Self { states: [(node >> 32) as u32, node as u32 >> 1], mover: Player::BOTH[node as usize & 1] }
    }
}

/// Where a pair is stored: by mover, then by the smaller side's state, then by the larger's.
#[derive(Clone, Copy)]
pub(super) struct Places {
    counts: [usize; 2],
    strides: [usize; 2],
    /// The larger side.
    inner: usize,
}

impl Places {
    fn new(counts: [usize; 2]) -> Self {
        Self {
            counts,
            strides: if counts[0] > counts[1] { [1, counts[0]] } else { [counts[1], 1] },
            inner: usize::from(counts[0] <= counts[1]),
        }
    }

    /// The states of the pair that is stored `steps` after `states`, in the same stretch.
    #[inline]
    pub fn after(self, mut states: [u32; 2], steps: usize) -> [u32; 2] {
        states[self.inner] += steps as u32;
        states
    }

    #[inline]
    pub fn of(self, Pair { states, mover }: Pair) -> usize {
        mover as usize * self.counts[0] * self.counts[1]
            + states[0] as usize * self.strides[0]
            + states[1] as usize * self.strides[1]
    }
}

pub(super) struct Pairs {
    pub places: Places,
    moves: [(Buffer<u32>, Backwards); 2],
    ends: Buffer<(Pair, Outcome)>,
}

impl Graph for Pairs {
    fn size(&self) -> usize {
        2 * self.places.counts[0] * self.places.counts[1]
    }

    #[inline(always)]
    fn index(&self, node: u64) -> usize {
        self.places.of(Pair::of_node(node))
    }

    fn mover(&self, node: u64) -> Player {
        Pair::of_node(node).mover
    }

    #[inline(always)]
    fn degree(&self, node: u64) -> u32 {
        match Pair::of_node(node) {
            Pair { states: [state, _], mover: Player::First } => self.moves[0].0[state as usize],
            Pair { states: [_, state], mover: Player::Second } => self.moves[1].0[state as usize],
        }
    }

    #[inline(always)]
    fn for_predecessors(&self, node: u64, mut visit: impl FnMut(u64, bool)) {
        let Pair { states: [first, second], mover } = Pair::of_node(node);
        match mover {
            Player::Second => self.moves[0].1.for_origins(
                first,
                #[inline(always)]
                |first, _| visit(Pair { states: [first, second], mover: Player::First }.node(), false),
            ),
            Player::First => self.moves[1].1.for_origins(
                second,
                #[inline(always)]
                |second, _| visit(Pair { states: [first, second], mover: Player::Second }.node(), false),
            ),
        }
    }

    fn for_ends(&self, mut visit: impl FnMut(u64, Outcome) -> Result<(), Stop>) -> Result<(), Stop> {
        self.ends.iter().try_for_each(|&(pair, outcome)| visit(pair.node(), outcome))
    }
}

impl Pairs {
    pub fn new(game: &Game, layout: &Layout, sides: &[Side; 2], moves: [(Buffer<u32>, Backwards); 2]) -> Attempt<Self> {
        let (places, mut ends) =
            (Places::new(sides.each_ref().map(|side| side.states.len())), Buffer::new(&game.budget));
        let stuck = Player::BOTH.map(|mover| moves[mover as usize].0.contains(&0).then_some(mover));
        for_marks(game, layout, sides, places.counts, |first, marks| {
            for (block, start) in marks.chunks(64).zip((0..).step_by(64)) {
                if stuck == [None; 2] && block.iter().fold(0, |all, mark| all | mark) == 0 {
                    continue;
                }
                for ((&mark, at), mover) in block.iter().zip(start..).cartesian_product(Player::BOTH) {
                    let pair = Pair { states: places.after(first, at), mover };
                    let by_rule = game
                        .program
                        .ends
                        .get(usize::from(mark).wrapping_sub(1))
                        .and_then(|end| end.verdict.outcome(mover));
                    let by_default = || {
                        (moves[mover as usize].0[pair.states[mover as usize] as usize] == 0)
                            .then_some(game.program.stuck)
                    };
                    by_rule.or_else(by_default).map_or(Ok(()), |outcome| ends.push((pair, outcome)))?;
                }
            }
            game.budget.count_positions(2 * marks.len() as u64);
            Ok(())
        })?;
        Ok(Self { places, moves, ends })
    }

    /// Whether a byte can count the moves of every pair.
    pub fn is_narrow(&self) -> bool {
        self.moves.iter().all(|(degrees, _)| degrees.iter().all(|&degree| degree < 64))
    }
}

/// Tries the end rules of `game` on the pairs of the first `counts` states. `visit` gets the marks of a stretch of the
/// larger side's states, and the pair that it starts with.
pub(super) fn for_marks(
    game: &Game,
    layout: &Layout,
    sides: &[Side; 2],
    counts: [usize; 2],
    mut visit: impl FnMut([u32; 2], &[u8]) -> Attempt<()>,
) -> Attempt<()> {
    let judge = game.changed(|program| program.moves.clear());
    let code =
        (!game.program.ends.is_empty()).then(|| Code::with_marks(&judge, layout, Effort::Thorough)).transpose()?;
    let mut machine = code.map(|code| Machine::new(code, &game.budget));
    let inner = Places::new(sides.each_ref().map(|side| side.states.len())).inner;
    let (mut parts, mut marks) = (Vec::new(), [0; STRETCH]);
    for (own, first) in sides[inner].states.keys()[..counts[inner]].chunks(STRETCH).zip((0..).step_by(STRETCH)) {
        parts.clear();
        parts.extend(own.iter().map(|&own| sides[inner].placed(own)));
        for (&other, outer) in sides[1 - inner].states.keys()[..counts[1 - inner]].iter().zip(0..) {
            match machine.as_mut().map(|machine| machine.mark_ends(sides[1 - inner].placed(other), &parts, &mut marks))
            {
                Some(Err(Halt::Stopped(stop))) => return Err(stop.into()),
                Some(Err(_)) => return Err(Interrupt::Weary),
                _ => visit(if inner == 1 { [outer, first] } else { [first, outer] }, &marks[..parts.len()])?,
            }
        }
    }
    Ok(())
}
