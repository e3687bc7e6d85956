//! Why a command failed, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use foregone_solver::{Cause, Error, rules};

use crate::output;

/// The exit status for no answer within the limits, or a submission that is not accepted.
pub const NO_ANSWER: u8 = 1;
/// The exit status for bad input.
pub const BAD_INPUT: u8 = 2;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    /// A library refused the question, or ran into a limit.
    Solver(Error),
    /// Reading or writing failed. The text says what was being done.
    Io(String, io::Error),
}

impl Failure {
    /// Bad input, for a reason that no library reports.
    pub fn usage(message: impl Into<String>) -> Self {
        rules::Error::invalid(message).into()
    }

    pub fn io(doing: impl Into<String>, error: io::Error) -> Self {
        Self::Io(doing.into(), error)
    }

    /// Prints the failure, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let error = match self {
            // The reader has all that it wants, as with `| head`.
            Self::Io(_, error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            failure => failure.to_error(),
        };
        output::remark(error.diagnostic.render(true));
        ExitCode::from(if error.cause == Cause::Invalid { BAD_INPUT } else { NO_ANSWER })
    }

    pub fn to_error(&self) -> Error {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound, PermissionDenied};
        match self {
            Self::Solver(error) => error.clone(),
            Self::Io(doing, error) => {
                let bad_path = matches!(error.kind(), NotFound | PermissionDenied | IsADirectory | NotADirectory);
                let cause = if bad_path { Cause::Invalid } else { Cause::TooLarge };
                Error { cause, ..rules::Error::invalid(format!("{doing}: {error}")).into() }
            }
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Solver(error)
    }
}

impl From<rules::Error> for Failure {
    fn from(error: rules::Error) -> Self {
        Self::Solver(error.into())
    }
}

impl From<foregone_judge::Error> for Failure {
    fn from(error: foregone_judge::Error) -> Self {
        use foregone_judge::Error::{Cancelled, System};
        let cause = if matches!(error, Cancelled | System(_)) { Cause::TooLarge } else { Cause::Invalid };
        Error { cause, ..rules::Error::invalid(error.to_string()).into() }.into()
    }
}

impl From<foregone_setter::Error> for Failure {
    fn from(error: foregone_setter::Error) -> Self {
        match error {
            foregone_setter::Error::Invalid(reason) => Self::usage(reason),
            foregone_setter::Error::OutOfReach(reason) => rules::Error::too_large(reason).into(),
            foregone_setter::Error::Rules(error) => error.into(),
            foregone_setter::Error::Judge(error) => error.into(),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::io("cannot write the output", error)
    }
}
