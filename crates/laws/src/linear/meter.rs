//! Holds automata to the caller's budget, and single attempts to an allowance of work.

use std::cell::Cell;

use foregone_automata::{Decider, Error, Limit, Numeration};
use foregone_rules::Budget;

use super::Result;
use crate::NoLaw;

/// The most memory for one automaton. No proof that needs more finishes in reasonable time.
const MOST_BYTES: usize = 1 << 29;
const STEPS_PER_LOOK_AT_THE_CLOCK: u64 = 2048;

/// Counts steps of some ten nanoseconds each. An allowance is in steps so that results do not depend on the machine.
pub(super) struct Meter<'a> {
    budget: &'a Budget,
    allowance: u64,
    spent: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget, allowance: u64) -> Self {
        Self { budget, allowance, spent: Cell::new(0) }
    }

    /// Whether to stop.
    pub fn spend(&self, steps: usize) -> bool {
        let before = self.spent.replace(self.spent.get() + steps as u64);
        let look = before / STEPS_PER_LOOK_AT_THE_CLOCK != self.spent.get() / STEPS_PER_LOOK_AT_THE_CLOCK;
        self.spent.get() > self.allowance || (look && self.budget.check().is_err())
    }

    /// The result of `work`, or none if its automata were too large, too slow or impossible.
    pub fn attempt<T>(
        &self,
        numeration: Numeration,
        work: impl FnOnce(&Decider<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>> {
        // Operands, the construction and its minimisation are alive together.
        let bytes = (self.budget.memory_left() / 4).min(MOST_BYTES);
        let result = work(&Decider::new(numeration, Limit { bytes, stop: &|steps| self.spend(steps) }));
        if result.is_err() {
            self.budget.check()?;
        }
        Ok(result.ok())
    }

    /// The result of `work`, without which there is no law.
    pub fn insist<T>(&self, numeration: Numeration, work: impl FnOnce(&Decider<'_>) -> Result<T, Error>) -> Result<T> {
        self.attempt(numeration, work)?.ok_or_else(|| NoLaw::declined("the automata of these rules are too large"))
    }
}
