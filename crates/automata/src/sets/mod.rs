//! Building automata: from arithmetic, from other automata, and from examples.

mod arithmetic;
mod boolean;
mod explore;
mod interner;
mod learn;
mod minimize;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

pub(crate) use arithmetic::Relation;
pub use learn::Cycle;

use crate::{Automaton, Limit, Numeration, Var};

/// A linear relation, its coefficients and its constant.
type Shape = (Relation, Vec<i64>, i64);

/// Builds and combines the automata of one numeration, within a [`Limit`].
///
/// Every automaton handed to it must be in its numeration.
pub struct Decider<'a> {
    pub(crate) numeration: Numeration,
    pub(crate) limit: Limit<'a>,
    /// The same few linear relations recur on different tracks.
    relations: RefCell<FxHashMap<Shape, Automaton>>,
    next_fresh: Cell<u32>,
}

impl<'a> Decider<'a> {
    /// Variables from this one on are the decider's own.
    pub const RESERVED: Var = Var(1 << 30);

    /// A decider for `numeration`.
    pub fn new(numeration: Numeration, limit: Limit<'a>) -> Self {
        Self { numeration, limit, relations: RefCell::default(), next_fresh: Cell::new(Self::RESERVED.0) }
    }

    /// How it writes numbers.
    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// What bounds its work.
    pub fn limit(&self) -> Limit<'a> {
        self.limit
    }

    /// A variable later than every other.
    pub(crate) fn fresh(&self) -> Var {
        Var(self.next_fresh.replace(self.next_fresh.get() + 1))
    }
}
