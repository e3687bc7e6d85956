//! What can keep the judge from reaching a verdict.

use std::{
    io,
    path::{Path, PathBuf},
};

/// The result of a call into the judge.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A reason why nothing was judged. A submission's own faults are [`crate::Verdict`]s instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A submission, a package or a folder of tests is not what it should be.
    #[error("{}: {reason}", path.display())]
    Invalid {
        /// The file or folder at fault.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A language's compiler or interpreter is not installed.
    #[error("`{program}` is not installed, or not on PATH. {advice}")]
    MissingCompiler {
        /// The command that was looked for.
        program: &'static str,
        /// How to install it.
        advice: &'static str,
    },
    /// The system cannot confine a program, so none is run.
    #[error("cannot run programs safely here: {0}")]
    Unconfined(String),
    /// [`crate::Cancel::cancel`] was called.
    #[error("judging was cancelled")]
    Cancelled,
    /// The system ran out of something, such as open files.
    #[error("cannot judge: {0}")]
    System(#[from] io::Error),
}

impl Error {
    pub(crate) fn invalid(path: impl AsRef<Path>, reason: impl ToString) -> Error {
        Error::Invalid { path: path.as_ref().into(), reason: reason.to_string() }
    }
}

/// Names the file in an I/O error.
pub(crate) trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::File { path: path.as_ref().into(), cause })
    }
}
