//! What the engines are tested against: a [`Naive`] solver, random games ([`Family`]) and random [`Expressions`].
//!
//! ```
//! use foregone_rules::Outcome;
//! use foregone_testkit::{Case, Family};
//!
//! let case = Case::new("position n: nat\nmove take(k in 1..3): n -= k", "n=9");
//! let answer = case.solve(100)?;
//! assert_eq!((answer.outcome, answer.length, answer.grundy), (Outcome::Win, Some(5), Some(1)));
//!
//! for (case, answer) in Family::Repeats.solved(0..20) {
//!     let (game, start) = case.load()?;
//!     assert!(answer.keeping.len() <= game.steps(&start)?.len(), "{case}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod dice;
mod expressions;
mod games;
mod heaps;
mod naive;
mod values;

pub use case::Case;
pub use dice::Dice;
pub use expressions::Expressions;
pub use games::Family;
pub use heaps::{heap_rules, heaps_case, octal_rules};
pub use naive::{Answer, Naive, Refusal};
pub use values::{random_type, random_value};
