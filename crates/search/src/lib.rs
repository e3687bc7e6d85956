//! Exact values of finitely many game positions.
//!
//! A [`Searcher`] answers for one [`Game`](foregone_rules::Game). It picks a [`Method`] by the structure that it finds
//! in the rules, and falls back on two general engines: a memoised depth-first search, and retrograde analysis for
//! games that can repeat. Whichever runs, the answer is the same.

mod general;
mod heap;
mod method;
mod optimal;
mod question;
mod reading;
mod region;
mod retrograde;
mod rewritten;
mod searcher;
mod sieve;
mod storage;
mod strategy;
mod sum;
mod table;
mod vector;
mod wavefront;

pub use heap::{Entries, HeapTable};
pub use method::Method;
pub use question::{Measure, Request, Solution};
pub use region::{Axis, Cell, Region, Summary};
pub use searcher::Searcher;
pub use sum::{Sum, Valuer, try_each_step};
pub use table::Table;
