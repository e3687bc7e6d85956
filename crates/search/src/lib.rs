//! Exact values of finitely many game positions.

mod question;
mod region;

pub use question::{Measure, Request, Solution};
pub use region::{Axis, Cell, Region, Summary};
