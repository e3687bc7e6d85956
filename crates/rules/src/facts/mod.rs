//! Structure that can be read off rules. Engines choose their methods by these facts, never by a game's name.

mod bounds;
mod effect;
mod independent;
mod kind;
mod linear;
mod octal;
mod reads;
mod sides;
mod simplify;
mod strides;
mod translations;
mod unordered;
mod window;

pub use effect::{Effect, Successor};
pub use independent::{Independent, Variety};
pub use linear::Linear;
pub use octal::{Argument, Cut, Octal, Sizes, Take};
pub use strides::{Affine, Stride};
pub use translations::Translations;
