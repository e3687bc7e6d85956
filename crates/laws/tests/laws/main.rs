//! Laws against brute force and published results.

mod linear;
mod periodic;
