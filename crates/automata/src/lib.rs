//! Numeration systems, and first-order arithmetic decided with automata.
//!
//! A tuple of natural numbers is written in a [`Numeration`], one number to a track, most significant digit first.
//! Every set that a [`Formula`] defines is then accepted by an [`Automaton`], which a [`Decider`] builds. Two
//! automata for the same set are equal, so any statement about all numbers is settled by one comparison.
//!
//! ```
//! use foregone_automata::{Decider, Formula, Limit, Numeration, Term, Var};
//!
//! // Every number from 8 on is a sum of threes and fives.
//! let [n, threes, fives] = [0, 1, 2].map(|index| Term::from(Var(index)));
//! let sum = Formula::exists([Var(1), Var(2)], n.equals(&(threes * 3 + fives * 5)));
//! let exceptions = Formula::all([Term::from(8).at_most(&n), !sum]);
//! let decider = Decider::new(Numeration::BINARY, Limit::NONE);
//! assert!(decider.compile(&exceptions)?.is_empty());
//! # Ok::<(), foregone_automata::Error>(())
//! ```

mod automaton;
mod limit;
mod logic;
mod numeration;
mod query;
mod sets;

pub use automaton::{Automaton, Node, Var};
pub use limit::{Error, Limit, Result};
pub use logic::{Atom, BitOp, Formula, Term};
pub use numeration::Numeration;
pub use query::{Chooser, Word};
pub use sets::{Cycle, Decider};
