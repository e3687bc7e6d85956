//! The ways to search.

use std::fmt;

/// A way to find exact values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Memoised depth-first search.
    #[default]
    Descent,
    /// A pass down the levels to find the positions, and one back to value them.
    Levels,
    /// Retrograde analysis of the graph of positions.
    Retrograde,
    /// Depth-first search of parts, whose Grundy values are combined by xor.
    Parts,
    /// Search in which a whole sum is one position.
    WholeSums,
    /// Each losing position marks those that can move to it, a row of bits at a time.
    Sieve,
    /// Retrograde analysis of pairs, with each player's moves stored once.
    Product,
    /// A table of one heap's Grundy values, by the rare-value method where it splits.
    Heap,
    /// The xor of the Grundy values of a list's elements, or of separate variables.
    Independent,
    /// Scores of whole levels at once, in vector registers.
    Wavefront,
    /// Search of a list or a string as two indices into its first value.
    Window,
    /// Search of sorted lists only.
    Sorted,
}

impl Method {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Method::Heap => {
                ("a table of one heap", "each move removes a bounded number and leaves at most two heaps that vary")
            }
            Method::Independent => {
                ("Grundy values of independent parts", "each move reads and changes one part, and the last move wins")
            }
            Method::Descent => ("depth-first search", "no faster method fits, and no position was seen to repeat"),
            Method::Levels => ("search by levels", "each position shows how many moves led to it"),
            Method::Retrograde => ("retrograde analysis", "positions can repeat, or the number of moves is limited"),
            Method::Parts => {
                ("Grundy values of parts", "the game splits and the last move wins, so parts combine by xor")
            }
            Method::Sieve => ("sieve", "every move subtracts an amount that does not depend on the position"),
            Method::Product => {
                ("retrograde analysis of pairs", "each player's moves read and change only that player's own variables")
            }
            Method::Wavefront => {
                ("wavefront", "the position is two integers, and every move is a fixed stride with a gain")
            }
            Method::Window => ("search of a list as two indices", "moves only ever trim it at its ends"),
            Method::Sorted => ("search of sorted lists", "nothing in the rules depends on the order of the list"),
            Method::WholeSums => {
                ("search of whole sums", "the game splits, but the xor of its parts does not answer this")
            }
        }
    }

    /// Why the method applies.
    pub fn reason(self) -> &'static str {
        self.words().1
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().0)
    }
}
