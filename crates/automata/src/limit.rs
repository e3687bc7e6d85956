//! What bounds a construction, and why one may fail.

/// Why an automaton was not built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// One automaton outgrew [`Limit::bytes`].
    #[error("an automaton grew too large")]
    TooLarge,
    /// [`Limit::stop`] asked to stop.
    #[error("stopped")]
    Stopped,
    /// The formula has no automaton in this numeration, as xor has none in base 3.
    #[error("the formula cannot be expressed in this numeration")]
    Inexpressible,
}

/// The result of building an automaton.
pub type Result<T> = std::result::Result<T, Error>;

/// Bounds on the work of building automata.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    /// Roughly the most memory that one construction may use.
    pub bytes: usize,
    /// Polled every few microseconds with the number of steps taken since the last poll. `true` stops the work.
    pub stop: &'a dyn Fn(usize) -> bool,
}

impl Limit<'_> {
    /// No bound at all.
    pub const NONE: Limit<'static> = Limit { bytes: usize::MAX, stop: &|_| false };

    /// Records `steps`, and fails if the work should stop.
    pub fn spend(&self, steps: usize) -> Result<()> {
        if (self.stop)(steps) { Err(Error::Stopped) } else { Ok(()) }
    }
}
