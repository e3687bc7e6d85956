//! Why the site cannot start.

use std::{io, path::PathBuf};

/// The result of starting or running the site.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the site cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The database cannot be used. It has been left as it was.
    #[error("{}: {reason}", path.display())]
    Database {
        /// The database's file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The user has no data folder.
    #[error("there is no home folder to keep the database in. Name a folder with `--data`")]
    Homeless,
    /// A folder that should hold problems cannot be read, or has none.
    #[error("{}: {reason}", path.display())]
    Folder {
        /// The folder.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The port is taken or forbidden.
    #[error("cannot listen on port {port}: {cause}. Choose another with `--port`")]
    Port {
        /// The port that was asked for.
        port: u16,
        /// What the system said.
        cause: io::Error,
    },
    /// The system ran out of something, such as threads.
    #[error("cannot serve: {0}")]
    System(#[from] io::Error),
}
