//! The library, as its users call it.

mod answers;
mod batch;
mod laws;
mod limits;
mod play;
mod published;
mod random;
mod tables;

use foregone_solver::Query;
use foregone_testkit::Case;

const TRIPLE: &str = "position p, q: nat\nlose if p == 3*q or q == 3*p\n\
                      move first(k in 1..p): p -= k\nmove second(k in 1..q): q -= k";
const TAKE: &str = "given most: nat = 3\nposition n: nat\nmove take(k in 1..most): n -= k";
const KAYLES: &str = "position n: nat\nmove bowl(k in 1..2, left in 0..(n-k)/2): split (left), (n - k - left)";

fn query(rules: &str, values: &str) -> Query {
    Case::new(rules, values).query().unwrap()
}
