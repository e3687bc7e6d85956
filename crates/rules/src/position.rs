//! The vocabulary of play: players, positions, steps and endings.

use std::fmt;

use crate::{Int, Value};

/// One of the two players, in the order that `players` names them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Moves first. In a game without named players, every position has this mover.
    #[default]
    First,
    /// Moves second.
    Second,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Player; 2] = [Player::First, Player::Second];

    /// The other player.
    pub fn opponent(self) -> Player {
        Self::BOTH[1 - self as usize]
    }
}

/// How a game goes for the player to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The mover loses.
    Lose,
    /// Nobody wins.
    Draw,
    /// The mover wins.
    Win,
}

impl Outcome {
    /// Every outcome, in order.
    pub const ALL: [Outcome; 3] = [Outcome::Lose, Outcome::Draw, Outcome::Win];

    /// The same result, seen by the other player.
    pub fn opposite(self) -> Outcome {
        Self::ALL[2 - self as usize]
    }

    /// The outcome of a game that ends with the mover `score` ahead.
    pub fn of_score<T: Ord + Default>(score: &T) -> Outcome {
        Self::ALL[(score.cmp(&T::default()) as i8 + 1) as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["lose", "draw", "win"][*self as usize])
    }
}

/// The values of the position variables, in the order of their declarations.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Board {
    /// One value for each variable.
    Single(Vec<Value>),
    /// What `split` leaves: independent parts, each with one value for each variable.
    Sum(Vec<Vec<Value>>),
}

impl Board {
    /// The parts of a sum, or the whole board as one part.
    pub fn parts(&self) -> &[Vec<Value>] {
        match self {
            Board::Single(values) => std::slice::from_ref(values),
            Board::Sum(parts) => parts,
        }
    }
}

/// Everything that changes during play.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The position variables.
    pub board: Board,
    /// Whose turn it is.
    pub mover: Player,
}

impl Position {
    /// A position that is not a sum, with the first player to move.
    pub fn new(values: Vec<Value>) -> Self {
        Self { board: Board::Single(values), mover: Player::First }
    }
}

/// One legal move, with its arguments and its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The index of the move in [`Program::moves`](crate::Program::moves).
    pub rule: usize,
    /// A value for each of its parameters.
    pub args: Vec<Value>,
    /// The part that is moved in; 0 unless the position is a sum.
    pub part: usize,
    /// The position that it leads to.
    pub to: Position,
    /// What the mover scores.
    pub gain: Int,
    /// Whether the same player moves next.
    pub again: bool,
}

/// How a finished game stands, for the player who would move next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The result of a game without scores.
    Decided(Outcome),
    /// What that player gains at the end of a scoring game.
    Scored(Int),
}
