//! The engines against a naive solver, and the specialised methods against the general engines.

mod general;
mod heaps;
mod levels;
mod rewrites;
mod specialists;

/// `FOREGONE_SEEDS` runs more cases than usual.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("FOREGONE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
