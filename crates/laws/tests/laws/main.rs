//! Laws against brute force and published results.

mod conjecture;
mod export;
mod linear;
mod periodic;
