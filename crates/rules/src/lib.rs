//! The rules language of Foregone.
//!
//! Text becomes a typed [`Program`]. A [`Query`] supplies values; fixing the givens makes a [`Game`], whose methods
//! define what the rules mean, on unbounded integers. [`facts`] reads structure off a program for the engines.
//!
//! ```
//! use foregone_rules::{Budget, Program, Query};
//!
//! let program = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
//! let query = Query::new(&program).with("n", 2)?;
//! let game = query.game(&Budget::default())?;
//! assert_eq!(game.steps(&game.start(&query)?)?.len(), 2);
//! # Ok::<(), foregone_rules::Error>(())
//! ```

mod budget;
pub mod builtins;
mod check;
mod error;
mod eval;
mod expr;
pub mod facts;
mod game;
mod hints;
mod json;
pub mod limits;
mod position;
mod print;
mod program;
mod query;
mod source;
mod syntax;
mod types;
mod value;

pub use budget::{Budget, Lease, Stop};
pub use error::{Diagnostic, Error, Result};
pub use expr::{Arith, Builtin, Clause, Compare, Expr, Fold, Kind, Local, Var};
pub use game::Game;
pub use position::{Board, Ending, Outcome, Player, Position, Step};
pub use program::{Claim, End, Endless, Function, Move, Parameter, Program, Statement, Variable, Verdict};
pub use query::Query;
pub use source::{Source, Span};
pub use types::Type;
pub use value::{Int, Value};
