//! The algorithms behind the built-in functions, generic over how values are stored.
//!
//! The evaluator calls them on [`Value`](crate::Value)s and compiled code on machine words, so each is written once.

pub mod graphs;
pub mod numbers;
pub mod sequences;
