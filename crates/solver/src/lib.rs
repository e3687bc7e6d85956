//! Solves two-player games from their rules.
//!
//! Parse a [`Program`], give its variables values in a [`Query`], and ask a [`Solver`]. The solver picks the engine,
//! keeps what it learns for later questions, and says on what [`Basis`] each [`Answer`] rests.
//!
//! ```
//! use foregone_solver::{Outcome, Program, Query, Solver};
//!
//! let rules = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
//! let answer = Solver::default().solve(&Query::new(&rules).with("n", 10)?)?;
//! assert_eq!(answer.outcome, Outcome::Win);
//! assert_eq!(answer.moves[0].args, [2.into()]);
//! # Ok::<(), foregone_solver::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | value a position | [`Solver::solve`], [`Solver::solve_with`], [`Solver::batch`] |
//! | value a box of positions, and draw it | [`Solver::table`], [`Solver::summary`], [`Table`] |
//! | value everything that play can reach | [`Solver::reachable`], [`Solver::reachable_summary`] |
//! | find and prove the pattern | [`Solver::law`] |
//! | write a law as a program, or its proof for z3 | [`Solver::emit`], [`Solver::certificate`] |
//! | play against the perfect opponent | [`Session`] |
//! | limit time, memory or threads | [`Options`] |

mod answer;
mod batch;
mod engines;
mod error;
mod export;
mod law;
mod options;
mod play;
mod solver;
mod table;
mod words;

pub use answer::{Answer, Basis};
pub use batch::LINE_BYTES;
pub use engines::Method;
pub use error::{Cause, Error, Result};
pub use export::Language;
pub use foregone_rules as rules;
pub use foregone_rules::{Int, Outcome, Player, Position, Program, Query, Step, Value};
pub use foregone_search::{Cell, Measure, Request};
pub use law::{Automaton, LawRequest, Report, Section, Status};
pub use options::{Engine, Options};
pub use play::{Choices, Finish, Mistake, Session};
pub use solver::Solver;
pub use table::{Axis, Listing, Region, Screen, Summary, Table};
pub use words::grouped;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
