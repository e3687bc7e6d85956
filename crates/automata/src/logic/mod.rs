//! First-order arithmetic: its syntax, and its translation to automata.

mod compile;
mod formula;
mod term;

pub use formula::Formula;
pub use term::{Atom, BitOp, Term};
