//! Laws against brute force and published results.

mod export;
mod conjecture;
mod linear;
mod periodic;
