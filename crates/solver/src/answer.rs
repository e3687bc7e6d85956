//! The value of one position, in words and as JSON.

use std::fmt;
use std::sync::Arc;

use foregone_rules::{Board, Int, Outcome, Position, Program, Step, Value};
use foregone_search::{Request, Solution};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::words;

/// What an answer rests on, from the most direct to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// Every position that matters was examined.
    Search,
    /// A law was proved for every size.
    Proof,
    /// A pattern fits what was examined, and may fail beyond it. Only [`Options::guess`](crate::Options) allows this.
    Conjecture,
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Basis::Search => "search of every position that matters",
            Basis::Proof => "proof of a law that holds at every size",
            Basis::Conjecture => "conjecture: a pattern that fits the small positions, but is NOT proved",
        })
    }
}

/// The value of a position. It displays as plain words, and serialises as the JSON of `foregone solve`.
#[derive(Clone, Debug)]
pub struct Answer {
    /// How the game goes for the player to move.
    pub outcome: Outcome,
    /// What the answer rests on.
    pub basis: Basis,
    /// Moves that keep the value, the recommended one first. A lost position has none, unless the game has scores.
    pub moves: Vec<Step>,
    /// The mover's total minus the opponent's, in a scoring game.
    pub score: Option<Int>,
    /// The Sprague-Grundy value, if it was requested and is defined.
    pub grundy: Option<Int>,
    /// The number of moves when the winner hurries and the loser stalls, if it was requested and is defined.
    pub length: Option<u64>,
    /// The position that was asked about.
    pub position: Position,
    request: Request,
    program: Arc<Program>,
}

impl Answer {
    pub(crate) fn new(program: Arc<Program>, position: Position, request: Request, found: (Solution, Basis)) -> Self {
        let (Solution { outcome, score, grundy, length, moves }, basis) = found;
        Self { outcome, basis, moves, score, grundy, length, position, request, program }
    }

    /// Who wins, as a sentence.
    pub fn verdict(&self) -> String {
        let mover = self.position.mover;
        let names = self.program.players.as_ref().map(|names| [mover, mover.opponent()].map(|p| &names[p as usize]));
        match (names, self.outcome) {
            (None, Outcome::Win) => "The player to move wins.".to_owned(),
            (None, Outcome::Lose) => "The player to move loses.".to_owned(),
            (None, Outcome::Draw) => "The game is a draw.".to_owned(),
            (Some([mover, _]), Outcome::Win) => format!("With {mover} to move, {mover} wins."),
            (Some([mover, other]), Outcome::Lose) => format!("With {mover} to move, {other} wins."),
            (Some([mover, _]), Outcome::Draw) => format!("With {mover} to move, the game is a draw."),
        }
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |step| words::step(&self.program, &self.position.board, step);
        let result = |step: &Step| {
            let again = if step.again { ", with another move to make" } else { "" };
            words::board(&self.program, &step.to.board) + again
        };
        match self.moves.as_slice() {
            [] => Ok(()),
            [step] if self.request.moves == 1 => writeln!(f, "Move:     {}\nLeads to: {}", name(step), result(step)),
            steps => {
                let count = if steps.len() == self.request.moves { "the first " } else { "" };
                writeln!(f, "Moves:    {count}{}", words::grouped(steps.len()))?;
                steps.iter().try_for_each(|step| writeln!(f, "  {} leads to {}", name(step), result(step)))
            }
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.verdict())?;
        if let Some(score) = &self.score {
            writeln!(f, "Score:    {score} (the mover's total minus the opponent's)")?;
        }
        self.write_moves(f)?;
        match &self.grundy {
            Some(grundy) => writeln!(f, "Grundy:   {grundy}")?,
            None if self.request.grundy => writeln!(f, "Grundy:   not defined")?,
            None => {}
        }
        match self.length {
            Some(1) => writeln!(f, "Length:   1 move")?,
            Some(length) => writeln!(f, "Length:   {length} moves")?,
            None if self.request.length => writeln!(f, "Length:   not defined")?,
            None => {}
        }
        write!(f, "Basis:    {}", self.basis)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = |n: &Option<Int>| n.clone().map(Value::Int);
        let named = |step| NamedStep(&self.program, step);
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("outcome", &self.outcome)?;
        object.serialize_entry("basis", &self.basis)?;
        object.serialize_entry("move", &self.moves.first().map(named))?;
        if self.score.is_some() {
            object.serialize_entry("score", &number(&self.score))?;
        }
        if self.request.grundy {
            object.serialize_entry("grundy", &number(&self.grundy))?;
        }
        if self.request.length {
            object.serialize_entry("length", &self.length)?;
        }
        if self.request.moves > 1 {
            object.serialize_entry("moves", &self.moves.iter().map(named).collect::<Vec<_>>())?;
        }
        object.end()
    }
}

/// `{"name": "first", "args": {"k": 8}, "to": {"p": 3, "q": 9}}`
struct NamedStep<'a>(&'a Program, &'a Step);

impl Serialize for NamedStep<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let NamedStep(program, step) = *self;
        let part = |values| Object(move || program.position.iter().map(|variable| &variable.name).zip(values));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("name", &program.moves[step.rule].name)?;
        object.serialize_entry("args", &Object(|| words::parameters(program, step.rule).zip(&step.args)))?;
        match &step.to.board {
            Board::Single(values) => object.serialize_entry("to", &part(values))?,
            Board::Sum(parts) => object.serialize_entry("to", &parts.iter().map(part).collect::<Vec<_>>())?,
        }
        object.end()
    }
}

/// The pairs that a function lists, as a JSON object.
pub(crate) struct Object<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for Object<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0())
    }
}
