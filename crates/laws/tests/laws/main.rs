//! Laws against brute force and published results.

mod export;
mod linear;
mod periodic;
