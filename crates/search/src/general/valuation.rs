//! How a position's value follows from those of its successors.

use foregone_codegen::Link;
use foregone_rules::{Budget, Error, limits};

use super::{Attempt, Interrupt};
use crate::storage::Buffer;
use crate::table::{decode, encode};

/// The code of a position that is being searched. A move to one closes a cycle.
pub(super) const ACTIVE: u64 = 1;

/// Values are stored as codes of at least 2. A tally is what is known of a position while its moves are examined;
/// tallies are opened and closed like brackets.
pub(super) trait Valuation {
    /// The code of a finished game that is worth `value` to the mover.
    fn ended(&self, value: i64) -> Attempt<u64>;
    fn open(&mut self) -> i64;
    /// Counts a move to a position with `code`. Returns whether the remaining moves no longer matter.
    fn add(&mut self, tally: &mut i64, code: u64, link: Link) -> Attempt<bool>;
    fn close(&mut self, tally: i64) -> Attempt<u64>;
}

/// A value that the mover maximises and the opponent sees negated.
pub(super) trait Negamax {
    /// A value that no move can improve on.
    fn unbeatable(&self) -> i64;
    /// What a finished game is worth.
    fn of_end(value: i64) -> i64;
    /// What a move is worth if it leads to a position worth `value` to the same player.
    fn of_move(value: i64, link: Link) -> Option<i64>;
    fn on_cycle() -> Interrupt {
        Interrupt::Cycle
    }
}

impl<N: Negamax> Valuation for N {
    #[inline(always)]
    fn ended(&self, value: i64) -> Attempt<u64> {
        Ok(encode(N::of_end(value))?)
    }

    #[inline(always)]
    fn open(&mut self) -> i64 {
        -i64::MAX
    }

    #[inline(always)]
    fn add(&mut self, best: &mut i64, code: u64, link: Link) -> Attempt<bool> {
        if code == ACTIVE {
            return Err(N::on_cycle());
        }
        let value = if link.again() { decode(code) } else { -decode(code) };
        *best = N::of_move(value, link).ok_or_else(limits::overflow)?.max(*best);
        Ok(*best >= self.unbeatable())
    }

    #[inline(always)]
    fn close(&mut self, best: i64) -> Attempt<u64> {
        Ok(encode(best)?)
    }
}

/// -1, 0 or 1.
pub(super) struct Outcomes {
    /// Whether to go on past a winning move, so that every reachable position is visited.
    pub exhaustive: bool,
}

impl Negamax for Outcomes {
    fn unbeatable(&self) -> i64 {
        if self.exhaustive { i64::MAX } else { 1 }
    }

    fn of_end(value: i64) -> i64 {
        value
    }

    fn of_move(value: i64, _: Link) -> Option<i64> {
        Some(value)
    }
}

/// The outcome times `FAR`, brought one nearer to 0 by each move.
pub(super) struct Lengths;

impl Lengths {
    const FAR: i64 = 1 << 30;

    pub fn read(code: u64) -> Option<i64> {
        Some(decode(code)).filter(|&value| value != 0).map(|value| Self::FAR - value.abs())
    }
}

impl Negamax for Lengths {
    fn unbeatable(&self) -> i64 {
        i64::MAX
    }

    fn of_end(value: i64) -> i64 {
        value * Self::FAR
    }

    fn of_move(value: i64, _: Link) -> Option<i64> {
        (value.abs() != 1).then(|| value - value.signum())
    }
}

pub(super) struct Scores;

impl Negamax for Scores {
    fn unbeatable(&self) -> i64 {
        i64::MAX
    }

    fn of_end(value: i64) -> i64 {
        value
    }

    fn of_move(value: i64, link: Link) -> Option<i64> {
        value.checked_add(link.gain).filter(|&score| score > -i64::MAX)
    }

    fn on_cycle() -> Interrupt {
        Error::invalid("scores cannot be combined with endless play, and a position of this game can repeat").into()
    }
}

/// Grundy values. A tally is where its bits begin in `seen`, or the complement of that once a cycle is in reach.
pub(super) struct Grundy {
    /// For each open tally, a bit for each value among its successors.
    seen: Buffer<u64>,
    /// The xor of the parts so far of the current split.
    parts: u64,
}

impl Grundy {
    const UNDEFINED: u64 = 2;
    const ZERO: u64 = 3;

    pub fn new(budget: &Budget) -> Self {
        Self { seen: Buffer::new(budget), parts: 0 }
    }

    pub fn read(code: u64) -> Option<i64> {
        code.checked_sub(Self::ZERO).map(|value| value as i64)
    }
}

impl Valuation for Grundy {
    fn ended(&self, _: i64) -> Attempt<u64> {
        Ok(Self::ZERO)
    }

    #[inline(always)]
    fn open(&mut self) -> i64 {
        self.parts = 0;
        self.seen.len() as i64
    }

    #[inline(always)]
    fn add(&mut self, tally: &mut i64, code: u64, link: Link) -> Attempt<bool> {
        let Some(mut value) = code.checked_sub(Self::ZERO) else {
            *tally = !*tally;
            return Ok(true);
        };
        if link.splits() {
            value = std::mem::take(&mut self.parts) ^ if link.no_part() { 0 } else { value };
            if link.more_parts() {
                self.parts = value;
                return Ok(false);
            }
        }
        let word = *tally as usize + value as usize / 64;
        if word >= self.seen.len() {
            self.seen.resize(word + 1, 0)?;
        }
        self.seen[word] |= 1 << (value % 64);
        Ok(false)
    }

    #[inline(always)]
    fn close(&mut self, tally: i64) -> Attempt<u64> {
        let start = tally.max(!tally) as usize;
        let full = self.seen[start..].iter().take_while(|&&word| word == u64::MAX).count();
        let mex = 64 * full as u64 + u64::from(self.seen.get(start + full).map_or(0, |word| word.trailing_ones()));
        self.seen.truncate(start);
        Ok(if tally < 0 { Self::UNDEFINED } else { Self::ZERO + mex })
    }
}
