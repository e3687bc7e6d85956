//! The slowest solver that could be right. It shares nothing with the engines but the evaluator.

use std::collections::HashMap;
use std::fmt;

use foregone_rules::{Board, Ending, Endless, Error, Game, Int, Outcome, Player, Position, Step};

/// Everything that can be asked about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// How the game goes for the mover.
    pub outcome: Outcome,
    /// The number of moves when the winner hurries and the loser stalls.
    ///
    /// A drawn game, a scoring game and a win by endless play alone have none. A win by a move limit lasts until it.
    pub length: Option<u64>,
    /// The Grundy value, if the rules have such values and no cycle can be reached.
    pub grundy: Option<u64>,
    /// The score, in a scoring game.
    pub score: Option<Int>,
    /// The moves that keep the outcome and the score, in the order of the rules. In a lost game, that is all of them.
    pub keeping: Vec<Step>,
    /// Those of `keeping` that also keep the length. Where positions repeat, only these are sure to make progress.
    pub best: Vec<Step>,
}

/// Why there is no answer.
#[derive(Debug)]
pub enum Refusal {
    /// Play reaches more positions than the cap.
    TooMany,
    /// A scoring game can go on for ever.
    EndlessScores,
    /// The rules failed in a position that play reaches.
    Rules(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Rules(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooMany => f.write_str("too many positions for the naive solver"),
            Self::EndlessScores => f.write_str("a scoring game can go on for ever"),
            Self::Rules(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Refusal {}

/// The values of every position that play can reach from some starts.
pub struct Naive {
    game: Game,
    limit: Option<(Player, u64)>,
    numbers: HashMap<Position, usize>,
    nodes: Vec<Node>,
    to_win: Vec<Race>,
    to_draw_or_win: Vec<Race>,
    grundy: Vec<Option<u64>>,
    scores: Vec<Option<Int>>,
}

struct Node {
    position: Position,
    ending: Option<Ending>,
    edges: Vec<Edge>,
}

struct Edge {
    to: usize,
    again: bool,
    gain: Int,
}

/// Within how many moves each side can force the game to end as it wants, if it can.
#[derive(Clone, Copy, Default, PartialEq)]
struct Race {
    mover: Option<u64>,
    other: Option<u64>,
}

impl Race {
    fn swapped_if(self, swap: bool) -> Race {
        if swap { Race { mover: self.other, other: self.mover } } else { self }
    }
}

impl Naive {
    /// Solves all that play can reach from `starts`, if that is at most `cap` positions.
    pub fn explore(game: &Game, starts: impl IntoIterator<Item = Position>, cap: usize) -> Result<Self, Refusal> {
        let (mut numbers, mut nodes) = (HashMap::new(), Vec::new());
        let mut number = |position: &Position, nodes: &mut Vec<Node>| {
            *numbers.entry(unordered(position)).or_insert_with_key(|position| {
                nodes.push(Node { position: position.clone(), ending: None, edges: Vec::new() });
                nodes.len() - 1
            })
        };
        starts.into_iter().for_each(|start| _ = number(&start, &mut nodes));
        let mut next = 0;
        while next < nodes.len() {
            if nodes.len() > cap {
                return Err(Refusal::TooMany);
            }
            nodes[next].ending = game.ending(&nodes[next].position)?;
            for Step { to, again, gain, .. } in game.steps(&nodes[next].position)? {
                let to = number(&to, &mut nodes);
                nodes[next].edges.push(Edge { to, again, gain });
            }
            next += 1;
        }
        let (grundy, scores) = (from_the_end(&nodes, mex), from_the_end(&nodes, best_score));
        if game.program.is_scoring() && scores.contains(&None) {
            return Err(Refusal::EndlessScores);
        }
        let (to_win, to_draw_or_win) = (races(&nodes, Outcome::Win), races(&nodes, Outcome::Draw));
        let limit = game.move_limit()?;
        Ok(Self { game: game.clone(), limit, numbers, nodes, to_win, to_draw_or_win, grundy, scores })
    }

    /// Every position that was reached, the starts first. The parts of a sum are in ascending order.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &Position> {
        self.nodes.iter().map(|node| &node.position)
    }

    /// Whether play can come back to a position.
    pub fn has_cycle(&self) -> bool {
        self.grundy.contains(&None)
    }

    /// The answer for one of the [positions](Naive::positions), taken as the start. Panics on any other.
    pub fn answer(&self, position: &Position) -> Answer {
        self.answer_after(position, 0)
    }

    /// The answer when `played` moves already count against the limit of `wins after N moves`.
    pub fn answer_after(&self, position: &Position, played: u64) -> Answer {
        let node = self.number(position);
        let (outcome, length) = self.result(node, played);
        let score = self.scores[node].clone().filter(|_| self.game.program.is_scoring());
        let grundy = self.grundy[node].filter(|_| self.game.program.has_grundy_values());

        let mut keeping = self.game.steps(position).expect("these moves were made while exploring");
        let after = |step: &Step| self.result(self.number(&step.to), played + 1);
        keeping.retain(|step| match &score {
            _ if self.limit.is_some_and(|(_, limit)| played >= limit) => false,
            Some(score) => {
                let rest = self.scores[self.number(&step.to)].as_ref();
                rest.is_some_and(|rest| total(&step.gain, step.again, rest) == *score)
            }
            None => after(step).0 == if step.again { outcome } else { outcome.opposite() },
        });
        let best = keeping.iter().filter(|step| after(step).1.map(|rest| rest + 1) == length).cloned().collect();
        Answer { outcome, length, grundy, score, keeping, best }
    }

    fn number(&self, position: &Position) -> usize {
        *self.numbers.get(&unordered(position)).expect("the position was explored")
    }

    /// The outcome and the length.
    fn result(&self, node: usize, played: u64) -> (Outcome, Option<u64>) {
        if self.game.program.is_scoring() {
            return (Outcome::of_score(&self.scores[node].clone().unwrap_or_default()), None);
        }
        let left = self.limit.map(|(_, limit)| limit.saturating_sub(played));
        let in_time = |moves: Option<u64>| moves.filter(|&moves| left.is_none_or(|left| moves <= left));
        let (to_win, to_draw_or_win) = (self.to_win[node], self.to_draw_or_win[node]);
        if let Some(moves) = in_time(to_win.mover) {
            return (Outcome::Win, Some(moves));
        }
        if let Some(moves) = in_time(to_win.other) {
            return (Outcome::Lose, Some(moves));
        }
        let (Endless::Forever(patient) | Endless::After(patient, _)) = self.game.program.endless else {
            return (Outcome::Draw, None);
        };
        let patient_moves = self.nodes[node].position.mover == patient;
        match in_time(to_draw_or_win.swapped_if(patient_moves).mover) {
            Some(_) => (Outcome::Draw, None),
            None => (if patient_moves { Outcome::Win } else { Outcome::Lose }, left),
        }
    }
}

/// The order of the parts of a sum does not matter.
fn unordered(position: &Position) -> Position {
    let mut position = position.clone();
    if let Board::Sum(parts) = &mut position.board {
        parts.sort();
    }
    position
}

/// How soon each side can force an ending that is at least as good for it as `goal`. Round `t` finds those that take
/// `t` moves.
fn races(nodes: &[Node], goal: Outcome) -> Vec<Race> {
    let at_once = |node: &Node| match node.ending {
        Some(Ending::Decided(outcome)) => {
            Race { mover: (outcome >= goal).then_some(0), other: (outcome.opposite() >= goal).then_some(0) }
        }
        _ => Race::default(),
    };
    let mut known: Vec<Race> = nodes.iter().map(at_once).collect();
    for round in 1.. {
        let before = known.clone();
        for (node, race) in nodes.iter().zip(&mut known).filter(|(node, _)| node.ending.is_none()) {
            let after = || node.edges.iter().map(|edge| before[edge.to].swapped_if(!edge.again));
            race.mover = race.mover.or_else(|| after().any(|race| race.mover.is_some()).then_some(round));
            race.other = race.other.or_else(|| after().all(|race| race.other.is_some()).then_some(round));
        }
        if known == before {
            break;
        }
    }
    known
}

/// A value for each position, made of its successors' values. There is none where a cycle can be reached.
fn from_the_end<T: Clone>(nodes: &[Node], value: fn(&Node, &[T]) -> T) -> Vec<Option<T>> {
    let mut known = vec![None; nodes.len()];
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for (number, node) in nodes.iter().enumerate().rev() {
            if known[number].is_none()
                && let Some(successors) =
                    node.edges.iter().map(|edge| known[edge.to].clone()).collect::<Option<Vec<T>>>()
            {
                (known[number], progress) = (Some(value(node, &successors)), true);
            }
        }
    }
    known
}

fn mex(_: &Node, successors: &[u64]) -> u64 {
    (0..u64::MAX).find(|value| !successors.contains(value)).unwrap_or_default()
}

fn best_score(node: &Node, successors: &[Int]) -> Int {
    if let Some(Ending::Scored(score)) = &node.ending {
        return score.clone();
    }
    node.edges.iter().zip(successors).map(|(edge, rest)| total(&edge.gain, edge.again, rest)).max().unwrap_or_default()
}

/// What a move is worth, when the `rest` of the game is worth that much to whoever moves next.
fn total(gain: &Int, again: bool, rest: &Int) -> Int {
    if again { gain + rest } else { gain - rest }
}
