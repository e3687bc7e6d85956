//! The layout of positions, and native code for their successors.
//!
//! A [`Layout`] packs a position into a key of a few words. [`Code`] is a game's rules compiled for one layout, and a
//! [`Machine`] runs it: given a key, it reports the end rule that holds or streams the keys of the successors.
//! Nothing here knows who wins.

mod code;
mod interval;
mod layout;
mod lower;
mod machine;
mod runtime;

pub use code::{Code, Effort};
pub use layout::Layout;
pub use machine::{Batch, Entries, Expansion, Halt, Link, Machine};
