//! What can go wrong with a problem.

use std::{fmt::Display, path::Path};

/// The result of work on a problem.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a problem could not be read, or its tests not made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The problem's files, or an input for it, are at fault.
    #[error("{0}")]
    Invalid(String),
    /// The solver has no certain answer for a position within its limits.
    #[error("{0}")]
    OutOfReach(String),
    /// The rules are at fault, or the work was stopped.
    #[error(transparent)]
    Rules(#[from] foregone_rules::Error),
    /// A program could not be compiled or run.
    #[error(transparent)]
    Judge(#[from] foregone_judge::Error),
}

impl Error {
    pub(crate) fn invalid(reason: impl Display) -> Error {
        Error::Invalid(reason.to_string())
    }

    pub(crate) fn file(path: &Path, cause: impl Display) -> Error {
        Error::Invalid(format!("{}: {cause}", path.display()))
    }

    /// Says where the fault lies.
    pub(crate) fn within(self, place: impl Display) -> Error {
        match self {
            Error::Invalid(_) | Error::Rules(foregone_rules::Error::Invalid(_)) => {
                Error::Invalid(format!("{place}: {self}"))
            }
            other => other,
        }
    }
}

/// Returns an [`Error::Invalid`] with a formatted reason.
macro_rules! refuse {
    ($($reason:tt)*) => { return Err($crate::Error::Invalid(format!($($reason)*))) };
}
pub(crate) use refuse;
