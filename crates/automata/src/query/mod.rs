//! Reading answers off an automaton.

mod choose;
mod complete;
mod count;
mod draw;
mod sample;
mod word;

pub use choose::Chooser;
pub use word::Word;
