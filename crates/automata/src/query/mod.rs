//! Reading answers off an automaton.

mod complete;
mod count;
mod draw;
mod sample;
mod word;

pub use word::Word;
