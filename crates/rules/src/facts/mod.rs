//! Structure that can be read off rules. Engines choose their methods by these facts, never by a game's name.

mod effect;
mod kind;
mod linear;
mod reads;
mod sides;
mod simplify;
mod translations;

pub use effect::{Effect, Successor};
pub use linear::Linear;
pub use translations::Translations;
