//! The `foregone` command, run as a user runs it.

#[cfg(unix)]
mod tutorial;
