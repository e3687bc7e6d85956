//! Guesses, proves and words the pattern of a game.
//!
//! [`linear`] finds the law of a game whose moves are linear arithmetic, and proves it for every size.
//! [`periodic`] proves that the values of one heap repeat, and [`sums`] combines the laws of independent parts.
//! [`export`] writes a law as a program, or as obligations for another prover.
//!
//! ```
//! use foregone_laws::linear::Law;
//! use foregone_rules::{Budget, Outcome, Program, Query};
//!
//! let program = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
//! let query = Query::new(&program).with("n", 1_000_000_000_000_i64)?;
//! let law = Law::find(&query, &Budget::default())?;
//! let game = query.game(&Budget::default())?;
//! assert_eq!(law.outcome(&game, &game.start(&query)?), Some(Outcome::Lose));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod conjecture;
mod error;
pub mod export;
pub mod linear;
pub mod periodic;
pub mod sums;

pub use error::NoLaw;
