//! A law in words that a student can follow.

use foregone_rules::{Expr, Outcome, Var};
use itertools::Itertools;

use super::{Case, Law, Play, Role};

/// The most arrows that are worth looking at.
const MOST_ARROWS: usize = 400;

impl Law {
    /// The steps of the proof. Each has been decided for all numbers at once.
    pub fn obligations(&self) -> Vec<String> {
        let (model, program) = (self.model(), &self.model().program);
        let mut steps = Vec::new();
        if !self.invariants().is_empty() {
            steps.push(format!(
                "Every start has {}, and every move keeps it so.",
                program.show(&Expr::all(self.invariants().to_vec()))
            ));
        }
        steps.extend(model.slots.iter().filter_map(|slot| match slot.role {
            Role::Value(_) => None,
            Role::Mover => Some("A position includes whose turn it is.".to_owned()),
            Role::DrawWins => Some(
                "The game is solved twice, with draws given to one player and then to the other. Where that decides the winner, it is a draw.".to_owned(),
            ),
            Role::Skips => Some("An extra turn counts as two moves: after the first, the opponent can only pass.".to_owned()),
            Role::Heap => Some(
                "Play the game beside a Nim heap. The two together are losing exactly when the heap is the game's Grundy value.".to_owned(),
            ),
        }));
        let stuck = if program.stuck == Outcome::Lose { "" } else { ", or has no move" };
        steps.push(format!("Where the game is over{stuck}, the law says what the rules say."));
        steps.push("From a losing position, every move leads to a winning one.".to_owned());
        steps.push("From a winning position in which play goes on, some move leads to a losing one.".to_owned());
        steps.push(self.why_play_ends());
        steps.push(
            "So whoever always leaves a losing position can keep doing so until the game ends, and wins.".to_owned(),
        );
        steps
    }

    fn why_play_ends(&self) -> String {
        let show = |expr| self.model().program.show(expr);
        match &self.measure().levels[..] {
            [] => "Play ends, as the rules allow no move.".to_owned(),
            [level] => format!(
                "Play ends: every move lowers {}, which is at least {} while a move is left.",
                show(&level.expr),
                level.floor
            ),
            levels => format!(
                "Play ends: every move lowers one of {} and leaves those before it as they are, and none can fall for ever.",
                levels.iter().map(|level| show(&level.expr)).join("; ")
            ),
        }
    }

    /// A line for each case of a [`Law::strategy`], such as `if p > 3*q: first(k = p - 3*q)`.
    pub fn strategy_in_words(&self, cases: &[Case<Play>]) -> Vec<String> {
        let program = &self.model().program;
        let line = |(index, Case { when, answer }): (usize, &Case<Play>)| {
            let rule = &program.moves[answer.rule];
            let names = rule.parameters.iter().map(|parameter| program.name(Var::Local(parameter.local)));
            let args = names.zip(&answer.args).map(|(name, arg)| format!("{name} = {}", program.show(arg))).join(", ");
            let play = if args.is_empty() { rule.name.clone() } else { format!("{}({args})", rule.name) };
            let lead = if index == 0 { "if" } else { "else if" };
            match when {
                None => format!("{lead} the move is legal and leaves a losing position: {play}"),
                Some(when) if *when != Expr::bool(true) => format!("{lead} {}: {play}", program.show(when)),
                Some(_) if index == 0 => format!("always: {play}"),
                Some(_) => format!("else: {play}"),
            }
        };
        cases.iter().enumerate().map(line).collect()
    }

    /// The automaton of the losing positions with a line on how to read it, unless it is too large to take in.
    pub fn drawing(&self) -> Option<String> {
        let (model, numeration) = (self.model(), self.automaton().numeration());
        let names = model.slots.iter().flat_map(|slot| {
            let name = match &slot.role {
                Role::Value(read) => model.program.show(read),
                Role::Mover => "[the second player moves]".to_owned(),
                Role::DrawWins => "[a draw counts as a win]".to_owned(),
                Role::Skips => "[the mover must pass]".to_owned(),
                Role::Heap => "the Grundy value".to_owned(),
            };
            match slot.sign {
                Some(_) => vec![format!("[{name} < 0]"), format!("max({name}, -1 - {name})")],
                None => vec![name],
            }
        });
        let system = match numeration.is_base() {
            true => format!("in {numeration}"),
            false => format!("greedily with the weights {}, ...", numeration.weights().take(6).join(", ")),
        };
        let meaning = if model.slot(&Role::Heap).is_some() { "The value is right" } else { "The position is losing" };
        Some(format!(
            "Write {} {system}, one above another, and follow the columns of digits from the left.\n\
             {meaning} if that ends in a state in brackets, and not if an arrow is missing.\n{}",
            names.format(", "),
            self.automaton().draw(MOST_ARROWS)?
        ))
    }
}
