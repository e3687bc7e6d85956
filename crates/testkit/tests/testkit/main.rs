//! The test kit is itself tested: on games solved by hand, and against a plain minimax.

mod generators;
mod naive;
