//! Printing, and writing files. Unlike `println!`, nothing here panics on a closed pipe or a full disk.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use atomic_write_file::AtomicWriteFile;
use foregone_solver::Screen;
use serde::Serialize;

use crate::failure::{Failure, Result};

/// Whether output is for a person or for a program.
#[derive(clap::Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints a result in words or as JSON.
    pub fn print(&self, result: &(impl Display + Serialize)) -> Result<()> {
        if self.json { print_json(result) } else { print(result) }
    }

    /// Runs a command. Under `--json` its failure is also printed as `{"error": "..."}`.
    pub fn reporting<T>(&self, command: impl FnOnce() -> Result<T>) -> Result<T> {
        command().inspect_err(|failure| {
            if self.json {
                _ = print_json(&failure.to_error().to_json());
            }
        })
    }
}

/// Prints a line on stdout.
pub fn print(text: impl Display) -> Result<()> {
    to_stdout(|stdout| writeln!(stdout, "{text}"))
}

/// Prints a line of JSON on stdout.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    to_stdout(|stdout| {
        serde_json::to_writer(&mut *stdout, value)?;
        writeln!(stdout)
    })
}

/// Prints a line on stderr, without its colours where they would not show.
pub fn remark(text: impl Display) {
    _ = writeln!(anstream::stderr(), "{text}");
}

/// Lets `write` fill stdout through a buffer.
pub fn to_stdout<E: Into<Failure>>(write: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> Result<()> {
    buffered(io::stdout().lock(), write)
}

fn buffered<E: Into<Failure>>(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, sink);
    write(&mut buffer).map_err(Into::into)?;
    Ok(buffer.flush()?)
}

/// Lets `write` fill a file. The file appears whole or not at all, and a bad path is refused before `write` starts.
pub fn to_file<E: Into<Failure>>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> Result<()> {
    let fill = || -> Result<()> {
        // A pipe or a device must be written to rather than replaced, and so must the target of a link.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return buffered(File::options().write(true).open(path)?, write);
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or_else(|_| path.into()))?;
        buffered(&mut file, write)?;
        Ok(file.commit()?)
    };
    fill().map_err(|failure| match failure {
        Failure::Io(_, error) => Failure::io(format!("cannot write {}", path.display()), error),
        other => other,
    })
}

/// What stdout can show.
pub fn screen() -> Screen {
    let stdout = io::stdout();
    let size = terminal_size::terminal_size().filter(|_| stdout.is_terminal());
    Screen { width: size.map(|(width, _)| width.0.into()), colour: AutoStream::choice(&stdout) != ColorChoice::Never }
}
