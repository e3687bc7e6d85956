//! A game's positions as keys, and their successors by compiled code.

use std::time::{Duration, Instant};

use foregone_codegen::{Batch, Code, Effort, Entries, Expansion, Halt, Layout, Machine};
use foregone_rules::{Budget, Error, Game, Stop};

/// How many positions are expanded between reports of progress.
const REPORT_EVERY: u64 = 256;
const SAMPLE_WORDS: usize = 1 << 10;

/// Why an engine gave up its current attempt.
#[derive(Debug)]
pub(crate) enum Interrupt {
    /// The layout is too narrow, or far too wide. Keys under this one are different, so the work starts again.
    Relayout(Box<Layout>),
    /// A position repeats, so depth-first search does not apply.
    Cycle,
    /// The work passed its allowance, so another method should have a turn.
    Weary,
    Failed(Error),
}

pub(crate) type Attempt<T> = Result<T, Interrupt>;

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Interrupt::Failed(error)
    }
}

impl From<Stop> for Interrupt {
    fn from(stop: Stop) -> Self {
        Interrupt::Failed(stop.into())
    }
}

/// Compiled rules. They are compiled quickly at first, and again thoroughly once the work proves to be long.
pub(crate) struct Space {
    pub game: Game,
    pub layout: Layout,
    machine: Machine,
    /// When to compile thoroughly, unless that is done.
    upgrade: Option<Instant>,
    expansions: u64,
    /// Some of the keys met before the upgrade, if the layout may be refitted to them then.
    pub sample: Option<Vec<u64>>,
    /// How many more positions and moves may be examined before [`Interrupt::Weary`].
    pub allowance: i64,
}

impl Space {
    pub fn new(game: &Game, layout: Layout, effort: Effort) -> Result<Self, Error> {
        let start = Instant::now();
        let machine = Machine::new(Code::new(game, &layout, effort)?, &game.budget);
        let upgrade = (effort == Effort::Quick).then(|| start + 6 * start.elapsed() + Duration::from_millis(2));
        Ok(Self { game: game.clone(), layout, machine, upgrade, expansions: 0, sample: None, allowance: i64::MAX })
    }

    /// The same code, for another thread.
    pub fn fork(&self) -> Self {
        let (game, layout, machine) =
            (self.game.clone(), self.layout.clone(), Machine::new(self.machine.code().clone(), &self.game.budget));
        Self { game, layout, machine, upgrade: None, expansions: 0, sample: None, allowance: i64::MAX }
    }

    pub fn is_thorough(&self) -> bool {
        self.upgrade.is_none()
    }

    /// Whether the allowance is one that a search could use up.
    pub fn is_on_trial(&self) -> bool {
        self.allowance < i64::MAX / 2
    }

    pub fn stride(&self) -> usize {
        self.machine.code().stride()
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.game.budget = budget.clone();
        self.machine.set_budget(budget);
    }

    /// Like [`Machine::expand`], with a sink that can fail.
    #[inline]
    pub fn expand(&mut self, key: &[u64], mut sink: impl FnMut(Entries) -> Attempt<bool>) -> Attempt<Expansion> {
        self.expansions += 1;
        if self.upgrade.is_some() || self.expansions.is_multiple_of(REPORT_EVERY) {
            self.report(key)?;
        }
        let (mut failure, allowance) = (None, &mut self.allowance);
        let expansion = self.machine.expand(key, |entries| {
            *allowance -= 8 + entries.words.len() as i64;
            match sink(entries) {
                Ok(wanted) => wanted && *allowance >= 0,
                Err(interrupt) => failure.replace(interrupt).is_some(),
            }
        });
        if let Some(interrupt) = failure {
            return Err(interrupt);
        }
        match expansion {
            Err(halt) => Err(self.explain(halt, key)),
            Ok(_) if self.allowance < 0 => Err(Interrupt::Weary),
            Ok(expansion) => Ok(expansion),
        }
    }

    /// Like [`Machine::expand_some`]. An error in the rules is left for a search with a fixed order to report.
    #[inline]
    pub fn expand_some(&mut self, keys: &[u64], batch: &mut Batch) -> Attempt<()> {
        self.machine.expand_some(keys, batch).map_err(|halt| match halt {
            Halt::Fault => Interrupt::Weary,
            halt => self.explain(halt, &[keys[batch.expansions.len()]]),
        })
    }

    #[cold]
    fn report(&mut self, key: &[u64]) -> Attempt<()> {
        // A search goes deep first, so its first keys span the most.
        let wanted = self.expansions < REPORT_EVERY || self.expansions.is_multiple_of(REPORT_EVERY / 8);
        self.sample
            .iter_mut()
            .filter(|sample| wanted && sample.len() < SAMPLE_WORDS)
            .for_each(|sample| sample.extend(key));
        if !self.expansions.is_multiple_of(REPORT_EVERY) {
            return Ok(());
        }
        self.game.budget.count_positions(REPORT_EVERY);
        if self.upgrade.take_if(|when| Instant::now() >= *when).is_some() {
            if let Some(tight) = self.sample.take().and_then(|sample| self.layout.refitted(sample.chunks(key.len()))) {
                return Err(Interrupt::Relayout(tight.into()));
            }
            self.machine = Machine::new(Code::new(&self.game, &self.layout, Effort::Thorough)?, &self.game.budget);
        }
        Ok(())
    }

    #[cold]
    pub fn explain(&self, halt: Halt, key: &[u64]) -> Interrupt {
        match halt {
            Halt::Fault => self.game.explain_fault(&self.layout.unpack(key)).into(),
            Halt::Misfit => self
                .layout
                .after_misfit(&self.game, key)
                .map_or_else(Interrupt::from, |wider| Interrupt::Relayout(wider.into())),
            Halt::Stopped(stop) => stop.into(),
        }
    }
}
