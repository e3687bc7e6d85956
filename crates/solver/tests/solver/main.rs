//! The library, as its users call it.

mod published;
mod random;
