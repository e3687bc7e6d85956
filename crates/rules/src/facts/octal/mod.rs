//! One heap, of which a move removes a bounded number and may cut the rest in two.
//!
//! The form is derived from the rules for every size at once, never from samples. [`cases`] turns each move into
//! systems of linear inequalities; [`shapes`] eliminates the parameters exactly and sorts what is left into takes and
//! cuts. Rules that leave any doubt have no form.

mod cases;
mod shapes;
mod system;

use std::ops::RangeInclusive;
use std::sync::Arc;

use cases::Term;
use system::{Lifting, UNKNOWNS};

use crate::{Error, Game, Int, Outcome, Position, Result, Step, Value};

/// The unknowns that describe a move: the heap, how much of it goes, and the smaller of two parts.
const SIZE: usize = 0;
const REMOVED: usize = 1;
const SMALLER: usize = 2;

/// Heap sizes. A range that ends at `u64::MAX` has no end.
pub type Sizes = RangeInclusive<u64>;

/// Every move of a one-heap game, for every size from 0. Each leaves only smaller heaps, so play ends.
#[derive(Clone, Debug, Default)]
pub struct Octal {
    /// The moves that have one result for each size.
    pub takes: Vec<Take>,
    /// The moves that cut a heap anywhere.
    pub cuts: Vec<Cut>,
    /// Where an end rule holds, and what it decides. No move starts there.
    pub ends: Vec<(Sizes, Outcome)>,
    /// The sizes that exist and may be starts, disjoint; `None` if `assume` is not that simple.
    pub starts: Option<Vec<Sizes>>,
    /// Whether the rules also allow negative sizes, of which this form says nothing.
    pub has_negatives: bool,
}

/// A move with one result for each size.
#[derive(Clone, Debug)]
pub struct Take {
    /// Where it is legal.
    pub sizes: Sizes,
    /// It leaves a heap that is smaller by this much, at least 1; or, if `None`, only the heaps `beside`.
    pub lowers: Option<u64>,
    /// Further heaps that it leaves, whatever the size.
    pub beside: Vec<u64>,
    origin: Arc<Origin>,
    smaller: u64,
}

/// The moves that remove a fixed number and leave two heaps.
#[derive(Clone, Debug)]
pub struct Cut {
    /// Where they are legal.
    pub sizes: Sizes,
    /// How many are removed.
    pub removed: u64,
    /// The least size of a part.
    pub least: u64,
    /// The least difference between the parts: 1 if they must be unequal.
    pub gap: u64,
    origin: Arc<Origin>,
}

/// An argument of a move, as a constant plus multiples of the heap and of the smaller part of a cut.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The factor of the heap's size.
    pub size: i64,
    /// The factor of the smaller part's size.
    pub smaller: i64,
    /// The rest.
    pub constant: i64,
}

/// The rule behind a take or a cut, and how to find its arguments.
#[derive(Debug)]
struct Origin {
    rule: usize,
    args: Vec<Term>,
    lifting: Lifting,
}

impl Game {
    /// The moves in octal form, if the position is one number and the rules, the same for both players, have that form.
    pub fn octal(&self) -> Option<Octal> {
        let program = &self.program;
        let plain = program.is_impartial() && !program.is_scoring() && !program.has_extra_turns();
        let one_heap = matches!(&program.position[..], [heap] if heap.ty.is_integer());
        (plain && one_heap).then(|| crate::limits::with_stack(|| shapes::recognise(self)))?
    }
}

impl Octal {
    /// The sizes at which a take, a cut or an end rule starts or stops applying.
    fn changes(&self) -> impl Iterator<Item = u64> {
        let moves = self.takes.iter().map(|take| &take.sizes).chain(self.cuts.iter().map(|cut| &cut.sizes));
        let all = moves.chain(self.ends.iter().map(|(sizes, _)| sizes));
        all.flat_map(|sizes| [Some(*sizes.start()), sizes.end().checked_add(1)]).flatten()
    }

    /// The size from which every heap has the same takes, cuts and end rule.
    pub fn uniform_from(&self) -> u64 {
        self.changes().max().unwrap_or(0)
    }

    /// The next size at which the takes, cuts or end rule may differ from those at `size`, or `u64::MAX`.
    pub fn next_change(&self, size: u64) -> u64 {
        self.changes().filter(|&change| change > size).min().unwrap_or(u64::MAX)
    }

    /// What an end rule decides at `size`, if one holds.
    pub fn end(&self, size: u64) -> Option<Outcome> {
        self.ends.iter().find(|(sizes, _)| sizes.contains(&size)).map(|(_, outcome)| *outcome)
    }
}

impl Take {
    /// The index of its rule in [`Program::moves`](crate::Program::moves).
    pub fn rule(&self) -> usize {
        self.origin.rule
    }

    /// The xor of `entry` over the heaps that it leaves of one of `size`, if it is legal there.
    #[inline]
    pub fn leaves(&self, size: u64, entry: impl Fn(u64) -> u16) -> Option<u16> {
        let heaps = || self.lowers.map(|lowers| size - lowers).into_iter().chain(self.beside.iter().copied());
        self.sizes.contains(&size).then(|| heaps().fold(0, |xor, heap| xor ^ entry(heap)))
    }

    fn removed(&self) -> u64 {
        self.lowers.map_or(0, |lowers| lowers - self.smaller)
    }

    /// Its arguments at every size, if they are numbers that its result determines.
    pub fn args(&self) -> Option<Vec<Argument>> {
        let fixed = |arg: Argument| {
            Some(Argument {
                smaller: 0,
                constant: arg.smaller.checked_mul(self.smaller as i64)?.checked_add(arg.constant)?,
                ..arg
            })
        };
        self.origin.args(self.removed())?.into_iter().map(fixed).collect()
    }

    /// This move from a single heap, whose size must be among its `sizes`.
    pub fn step(&self, game: &Game, position: &Position) -> Result<Step> {
        self.origin.step(game, position, self.removed(), self.smaller)
    }
}

impl Cut {
    /// The index of their rule in [`Program::moves`](crate::Program::moves).
    pub fn rule(&self) -> usize {
        self.origin.rule
    }

    /// The sizes that the smaller part of a heap of `size` can have.
    pub fn smaller_parts(&self, size: u64) -> std::ops::Range<u64> {
        let shared = size.checked_sub(self.removed + self.gap).filter(|_| self.sizes.contains(&size));
        self.least..shared.map_or(0, |shared| shared / 2 + 1)
    }

    /// The arguments of each, if they are numbers that its result determines.
    pub fn args(&self) -> Option<Vec<Argument>> {
        self.origin.args(self.removed)
    }

    /// The cut of a single heap that leaves one of the [`smaller_parts`](Cut::smaller_parts).
    pub fn step(&self, game: &Game, position: &Position, smaller: u64) -> Result<Step> {
        self.origin.step(game, position, self.removed, smaller)
    }
}

impl Origin {
    fn args(&self, removed: u64) -> Option<Vec<Argument>> {
        let affine = |arg: &Term| {
            let form = self.lifting.solved(arg.form()?)?;
            let constant = form.factors[REMOVED].checked_mul(removed as i64)?.checked_add(form.constant)?;
            Some(Argument { size: form.factors[SIZE], smaller: form.factors[SMALLER], constant })
        };
        self.args.iter().map(affine).collect()
    }

    fn step(&self, game: &Game, position: &Position, removed: u64, smaller: u64) -> Result<Step> {
        let mut unknowns = [Int::ZERO; UNKNOWNS];
        unknowns[SIZE] = position.board.parts()[0][0].int().clone();
        unknowns[REMOVED] = removed.into();
        unknowns[SMALLER] = smaller.into();
        self.lifting.lift(&mut unknowns);
        let value = |arg: &Term| match arg {
            Term::Number(form) => Value::Int(form.value(&unknowns)),
            Term::Other(value) => value.clone(),
        };
        let args: Vec<_> = self.args.iter().map(value).collect();
        let illegal = || Error::invalid(format!("{} is not legal here", game.program.show_move(self.rule, &args)));
        game.step(position, 0, self.rule, &args)?.ok_or_else(illegal)
    }
}
