//! Why a question has no answer.

use std::time::Duration;

use bytesize::ByteSize;
use foregone_rules::{self as rules, Diagnostic, Stop};

use crate::{Engine, Options, words};

/// The result of asking a [`Solver`](crate::Solver).
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question has no answer, with the place, how far the work got and what to try.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{diagnostic}")]
pub struct Error {
    /// The kind of failure.
    pub cause: Cause,
    /// What to tell the user.
    pub diagnostic: Box<Diagnostic>,
}

/// A kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The rules or the values are at fault.
    Invalid,
    /// A number or a collection is beyond a fixed limit.
    TooLarge,
    /// Time or memory ran out, or the work was cancelled.
    Stopped(Stop),
}

impl From<rules::Error> for Error {
    fn from(error: rules::Error) -> Self {
        let (cause, diagnostic) = match error {
            rules::Error::Invalid(diagnostic) => (Cause::Invalid, diagnostic),
            rules::Error::TooLarge(diagnostic) => (Cause::TooLarge, diagnostic),
            rules::Error::Stopped(stop) => {
                (Cause::Stopped(stop), Box::new(Diagnostic { message: stop.to_string(), ..Diagnostic::default() }))
            }
        };
        Self { cause, diagnostic }
    }
}

/// How a piece of work stood when a limit ended it.
pub(crate) struct Shortfall {
    pub positions: u64,
    pub elapsed: Duration,
    /// Whether a conjecture has an answer that was withheld.
    pub guessable: bool,
    /// A line of play that grows and grows, in words.
    pub growth: Option<String>,
}

impl Error {
    /// The error as the object `{"error": "..."}`. The text is one line, unless it has a place to show.
    pub fn to_json(&self) -> serde_json::Value {
        let Diagnostic { message, span, notes, help, .. } = &*self.diagnostic;
        let text = match span {
            Some(_) => self.to_string(),
            None => itertools::join([message].into_iter().chain(notes).chain(help), "; "),
        };
        serde_json::json!({ "error": text })
    }

    /// Adds which limit was reached, how far the work got and what to try.
    pub(crate) fn explained(mut self, options: &Options, shortfall: Shortfall) -> Self {
        let diagnostic = &mut *self.diagnostic;
        let mut remedies = Vec::new();
        if shortfall.guessable {
            diagnostic.notes.push("a pattern fits the small positions, but it is not proved".to_owned());
            remedies.push("`--guess` would answer from that pattern");
        }
        match (self.cause, options.time_limit) {
            (Cause::Invalid | Cause::Stopped(Stop::Cancelled), _) => return self,
            (Cause::Stopped(Stop::Time), Some(limit)) => {
                diagnostic.message = format!("the time limit of {} s was reached", limit.as_secs_f64());
                remedies.push("allow more with `--time-limit`");
            }
            (Cause::Stopped(Stop::Memory), _) => {
                let bytes = ByteSize(options.memory_limit as u64).display();
                let limit = if options.memory_limit.is_multiple_of(1_000_000) { bytes.si() } else { bytes.iec() };
                diagnostic.message = format!("the memory limit of {limit} was reached");
                remedies.push("allow more with `--memory-limit`");
            }
            _ => {}
        }
        if shortfall.positions > 0 {
            let (positions, seconds) = (words::grouped(shortfall.positions), shortfall.elapsed.as_secs_f64());
            diagnostic.notes.push(format!("search examined {positions} positions in {seconds:.1} s"));
        }
        if let Some(growth) = shortfall.growth {
            diagnostic.notes.push(format!("the supply of new positions may be endless: {growth}"));
            remedies.push("if play is endless, bound it with `require` or with an end rule such as `draw if`");
        } else {
            remedies.push(match options.engine {
                Engine::Search => "ask about a smaller position, or drop `--engine search` so that a law may answer",
                Engine::Auto => "ask about a smaller position, or look for a pattern with `foregone law`",
            });
        }
        diagnostic.help.get_or_insert_with(|| remedies.join("; "));
        self
    }
}
