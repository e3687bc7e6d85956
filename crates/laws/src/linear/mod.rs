//! Laws of games whose moves are linear arithmetic.
//!
//! ```text
//! rules ─▶ model ─▶ arena ─▶ table ─▶ guess ─▶ proof ─▶ law ─▶ wording, strategy, claims
//!          formulas automata   ▲                 │
//!                              └─ a larger box ──┘
//! ```
//!
//! Only `model` and `proof` need to be right. Whatever the others propose is checked by those two.

mod claim;
mod explain;
mod guess;
mod law;
mod meter;
mod model;
mod play;
mod points;
mod proof;
mod word;

pub use claim::Ruling;
pub use foregone_automata as logic;
pub use law::{Extent, Law};
pub use model::{Fault, Model, Role, Slot, Symbolic, Transition};
pub use proof::{Level, Measure};
pub use word::{Case, Play};

type Result<T, E = crate::NoLaw> = std::result::Result<T, E>;
