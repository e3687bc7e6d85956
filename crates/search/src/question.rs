//! What can be asked of a search, and what it answers.

use foregone_rules::{Int, Outcome, Step};

/// A number that every position has, or lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    /// -1, 0 or 1, as the mover loses, draws or wins.
    #[default]
    Outcome,
    /// The Sprague-Grundy value.
    Grundy,
    /// The number of moves when the winner hurries and the loser stalls.
    Length,
    /// The mover's total minus the opponent's.
    Score,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Measure; 4] = [Measure::Outcome, Measure::Grundy, Measure::Length, Measure::Score];
}

/// What to find out about a position, beyond its outcome and its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// Whether to find the Grundy value.
    pub grundy: bool,
    /// Whether to find the length. The recommended move is then a fastest one.
    pub length: bool,
    /// The most optimal moves to list.
    pub moves: usize,
    /// How many moves have been made since the start, which matters under `wins after N moves`.
    pub played: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self { grundy: false, length: false, moves: 1, played: 0 }
    }
}

/// The value of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// How the game goes for the mover.
    pub outcome: Outcome,
    /// The score, in a scoring game.
    pub score: Option<Int>,
    /// The Grundy value, if it was requested and is defined.
    pub grundy: Option<Int>,
    /// The length, if it was requested and is defined.
    pub length: Option<u64>,
    /// Moves that keep the value, the recommended one first. A lost position has none, unless the game has scores.
    pub moves: Vec<Step>,
}
