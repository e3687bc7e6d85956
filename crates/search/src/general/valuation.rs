//! How a position's value follows from those of its successors.

use std::hint::select_unpredictable;

use foregone_codegen::Link;
use foregone_rules::{Budget, Error, Lease, limits};

use super::{Attempt, Interrupt};
use crate::table::{decode, encode};

/// The code of a position that is being searched. A move to one closes a cycle.
pub(super) const ACTIVE: u64 = 1;

/// Values are stored as codes of at least 2. A tally is what is known of a position while its moves are examined;
/// tallies are opened and closed like brackets.
pub(super) trait Valuation: Send + Sized {
    /// The same valuation with no open tally, for another thread; or none, if a search can stop short of some moves.
    /// What such a search meets would then depend on timing.
    fn fork(&self, budget: &Budget) -> Option<Self>;
    /// The code of a finished game that is worth `value` to the mover.
    fn ended(&self, value: i64) -> Attempt<u64>;
    fn open(&mut self) -> i64;
    /// Counts a move to a position with `code`. A code below 2 changes nothing, so that callers need no branch.
    fn add(&mut self, tally: &mut i64, code: u64, link: Link);
    /// Counts moves with these codes and no links.
    fn add_all(&mut self, tally: &mut i64, codes: &[u64]);
    /// Counts a move that closes a cycle.
    fn add_cycle(&mut self, tally: &mut i64) -> Attempt<()>;
    /// Whether the remaining moves no longer matter.
    fn is_settled(&self, tally: i64) -> bool;
    fn close(&mut self, tally: i64) -> Attempt<u64>;
    /// Closes a tally whose result is not needed.
    fn discard(&mut self, _tally: i64) {}
}

/// A value that the mover maximises and the opponent sees negated.
pub(super) trait Negamax: Send + Clone {
    /// A value that no move can improve on, if the search may stop there.
    fn unbeatable(&self) -> Option<i64> {
        None
    }

    /// What a finished game is worth.
    fn of_end(value: i64) -> i64 {
        value
    }

    /// What a move is worth if it leads to a position worth `value` to the same player.
    fn of_move(value: i64, link: Link) -> i64 {
        value.saturating_add(link.gain)
    }

    /// The code of the least value among `codes`, or one below 2 if none is a value.
    #[inline(always)]
    fn least(codes: &[u64]) -> u64 {
        let values = codes.iter().map(|&code| select_unpredictable(code > ACTIVE, decode(code), i64::MAX));
        Some(values.fold(i64::MAX, i64::min))
            .filter(|&least| least < i64::MAX)
            .map_or(0, |least| encode(least).unwrap_or(0))
    }

    /// Whether `value` may be the result of running out of range.
    fn is_extreme(value: i64) -> bool {
        value.unsigned_abs() >= i64::MAX as u64 - 1
    }

    fn on_cycle() -> Interrupt {
        Interrupt::Cycle
    }
}

impl<N: Negamax> Valuation for N {
    fn fork(&self, _: &Budget) -> Option<Self> {
        self.unbeatable().is_none().then(|| self.clone())
    }

    #[inline(always)]
    fn ended(&self, value: i64) -> Attempt<u64> {
        self.clone().close(N::of_end(value))
    }

    #[inline(always)]
    fn open(&mut self) -> i64 {
        i64::MIN
    }

    #[inline(always)]
    fn add(&mut self, best: &mut i64, code: u64, link: Link) {
        let value = N::of_move(if link.again() { decode(code) } else { decode(code).wrapping_neg() }, link);
        *best = select_unpredictable(code > ACTIVE, value.max(*best), *best);
    }

    #[inline(always)]
    fn add_all(&mut self, best: &mut i64, codes: &[u64]) {
        self.add(best, N::least(codes), Link::default());
    }

    fn add_cycle(&mut self, _: &mut i64) -> Attempt<()> {
        Err(N::on_cycle())
    }

    #[inline(always)]
    fn is_settled(&self, best: i64) -> bool {
        self.unbeatable() == Some(best)
    }

    #[inline(always)]
    fn close(&mut self, best: i64) -> Attempt<u64> {
        if N::is_extreme(best) {
            Err(limits::overflow().note("in the value of a position").into())
        } else {
            Ok(encode(best)?)
        }
    }
}

/// -1, 0 or 1.
#[derive(Clone)]
pub(super) struct Outcomes {
    /// Whether to go on past a winning move, so that every reachable position is visited.
    pub exhaustive: bool,
}

impl Negamax for Outcomes {
    #[inline(always)]
    fn unbeatable(&self) -> Option<i64> {
        (!self.exhaustive).then_some(1)
    }

    /// The codes of -1, 0 and 1 are 3, 2 and 4.
    #[inline(always)]
    fn least(codes: &[u64]) -> u64 {
        let seen = codes.iter().fold(0_u64, |seen, &code| seen | 1 << (code % 64));
        [0, 2, 3, 3, 4, 2, 3, 3][seen as usize >> 2 & 7]
    }
}

/// The outcome times `FAR`, brought one nearer to 0 by each move.
#[derive(Clone)]
pub(super) struct Lengths;

impl Lengths {
    const FAR: i64 = 1 << 30;

    pub fn read(code: u64) -> Option<i64> {
        Some(decode(code)).filter(|&value| value != 0).map(|value| Self::FAR - value.abs())
    }
}

impl Negamax for Lengths {
    fn of_end(value: i64) -> i64 {
        value * Self::FAR
    }

    #[inline(always)]
    fn of_move(value: i64, _: Link) -> i64 {
        value - value.signum()
    }

    fn is_extreme(value: i64) -> bool {
        value.unsigned_abs() == 1
    }
}

#[derive(Clone)]
pub(super) struct Scores;

impl Negamax for Scores {
    fn on_cycle() -> Interrupt {
        Error::invalid("scores cannot be combined with endless play, and a position of this game can repeat").into()
    }
}

/// Grundy values. A tally is where its bits begin in `seen`.
pub(super) struct Grundy {
    /// For each open tally, a bit for each code among its successors.
    seen: Vec<u64>,
    lease: Lease,
    /// The xor of the parts so far of the current split.
    parts: u64,
}

impl Grundy {
    /// The code of a position from which play can repeat.
    const UNDEFINED: u64 = 2;
    const ZERO: u64 = 3;

    pub fn new(budget: &Budget) -> Self {
        Self { seen: Vec::new(), lease: budget.lease(), parts: 0 }
    }

    pub fn read(code: u64) -> Option<i64> {
        code.checked_sub(Self::ZERO).map(|value| value as i64)
    }

    #[cold]
    fn extend(&mut self, word: usize, bit: u64) {
        self.seen.resize(word, 0);
        self.seen.push(bit);
    }
}

impl Valuation for Grundy {
    fn fork(&self, budget: &Budget) -> Option<Self> {
        Some(Self::new(budget))
    }

    fn discard(&mut self, tally: i64) {
        self.seen.truncate(tally as usize);
    }

    fn ended(&self, _: i64) -> Attempt<u64> {
        Ok(Self::ZERO)
    }

    #[inline(always)]
    fn open(&mut self) -> i64 {
        self.parts = 0;
        self.seen.extend([0; 2]);
        self.seen.len() as i64 - 2
    }

    #[inline(always)]
    fn add(&mut self, tally: &mut i64, mut code: u64, link: Link) {
        if link.splits() && code != Self::UNDEFINED {
            let sum = self.parts ^ code.saturating_sub(Self::ZERO);
            (self.parts, code) = if link.more_parts() { (sum, 0) } else { (0, Self::ZERO + sum) };
        }
        let (word, bit) = (*tally as usize + code as usize / 64, 1 << (code % 64));
        match self.seen.get_mut(word) {
            Some(seen) => *seen |= bit,
            None => self.extend(word, bit),
        }
    }

    #[inline(always)]
    fn add_all(&mut self, tally: &mut i64, codes: &[u64]) {
        // Nearly all values are small, and their bits are gathered in vector registers.
        let bit = |place: u64| if place < 64 { 1 << place } else { 0 };
        let gather = |[low, high, all]: [u64; 3], &code| [low | bit(code), high | bit(code ^ 64), all | code];
        let [low, high, all] = codes.iter().fold([0; 3], gather);
        self.seen[*tally as usize] |= low;
        self.seen[*tally as usize + 1] |= high;
        if all >= 128 {
            codes.iter().for_each(|&code| self.add(tally, code, Link::default()));
        }
    }

    fn add_cycle(&mut self, tally: &mut i64) -> Attempt<()> {
        self.add(tally, Self::UNDEFINED, Link::default());
        Ok(())
    }

    #[inline(always)]
    fn is_settled(&self, tally: i64) -> bool {
        self.seen[tally as usize] >> Self::UNDEFINED & 1 == 1
    }

    #[inline(always)]
    fn close(&mut self, tally: i64) -> Attempt<u64> {
        let undefined = self.is_settled(tally);
        let seen = &mut self.seen[tally as usize..];
        seen[0] |= (1 << Self::ZERO) - 1;
        let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
        let least_missing = 64 * full as u64 + u64::from(seen.get(full).map_or(0, |word| word.trailing_ones()));
        self.seen.truncate(tally as usize);
        if 16 * self.seen.capacity() > self.lease.bytes() {
            self.lease.resize(16 * self.seen.capacity())?;
        }
        Ok(if undefined { Self::UNDEFINED } else { least_missing })
    }
}
