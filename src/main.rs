//! The `foregone` command.

fn main() {}
