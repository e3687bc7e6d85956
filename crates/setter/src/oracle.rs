//! Where answers come from: the solver, or the problem's reference solution.

use std::{
    num::NonZero,
    time::{Duration, Instant},
};

use foregone_judge::{self as judge, Cancel, Limits, Program, Verdict, excerpt};
use foregone_rules::{Budget, Int, Outcome, Position, Step};
use foregone_solver::{Basis, Cause, Options, Request, Solver};
use itertools::Itertools;

use crate::{
    Error, Result,
    design::Design,
    error::refuse,
    input::Record,
    output::{Form, OR},
};

/// The most winning moves that the solver is asked to list for one query.
const MAX_MOVES: usize = 1000;
/// How many results of winning moves are kept, for finding lost positions.
const FOLLOWED: usize = 4;
const SOLVER_MEMORY: usize = 1 << 30;

/// A query with its answer.
#[derive(Clone, Debug)]
pub(crate) struct Answered {
    pub record: Record,
    /// Who wins, if the output says.
    pub outcome: Option<Outcome>,
    /// Every right output.
    pub outputs: Vec<String>,
    /// Where some of the best moves lead.
    pub next: Vec<Position>,
}

pub(crate) trait Oracle {
    /// Answers valid records, in order.
    fn answer(&mut self, records: Vec<Record>) -> Result<Vec<Answered>>;
}

/// A solver that gives up on a position after `patience`. It never guesses.
pub(crate) fn solver(patience: Duration) -> Solver {
    let usual = Options::default();
    let memory_limit = usual.memory_limit.min(SOLVER_MEMORY);
    Solver::new(Options { time_limit: Some(patience), memory_limit, threads: Some(NonZero::<usize>::MIN), ..usual })
}

pub(crate) struct BySolver<'a> {
    design: &'a Design,
    solver: Solver,
    cancel: &'a Cancel,
    /// After this, everything is out of reach.
    pub deadline: Option<Instant>,
    /// Whether some answer rested on a proved law.
    pub used_proof: bool,
}

impl<'a> BySolver<'a> {
    pub(crate) fn new(design: &'a Design, patience: Duration, cancel: &'a Cancel) -> BySolver<'a> {
        BySolver { design, solver: solver(patience), cancel, deadline: None, used_proof: false }
    }

    pub(crate) fn solve(&mut self, record: Record) -> Result<Answered> {
        if self.cancel.is_cancelled() {
            return Err(judge::Error::Cancelled.into());
        }
        let (design, output) = (self.design, &self.design.output);
        let beyond = |reason: &str| {
            Error::OutOfReach(format!("the solver has no certain answer for {}: {reason}", design.describe(&record)))
        };
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(beyond("it has used all its time"));
        }
        let [_, grundy, length] = output.measures();
        let request =
            Request { grundy, length, moves: if output.names_moves() { MAX_MOVES + 1 } else { 1 }, played: 0 };
        let answer = self.solver.solve_with(&design.query(&record)?, &request).map_err(|error| match error.cause {
            Cause::Invalid => Error::invalid(error),
            _ => beyond(&error.diagnostic.message),
        })?;
        if answer.moves.len() > MAX_MOVES {
            return Err(beyond(&format!("it has more than {MAX_MOVES} best moves")));
        }
        self.used_proof |= answer.basis == Basis::Proof;
        let measures = [answer.score, answer.grundy, answer.length.map(Int::from)];
        let outputs = output.write(&record, answer.outcome, &measures, &answer.moves)?;
        let next = answer.moves.into_iter().take(FOLLOWED).map(|step| step.to).collect();
        Ok(Answered { record, outcome: output.tells_outcome().then_some(answer.outcome), outputs, next })
    }
}

impl Oracle for BySolver<'_> {
    fn answer(&mut self, records: Vec<Record>) -> Result<Vec<Answered>> {
        records.into_iter().map(|record| self.solve(record)).collect()
    }
}

pub(crate) struct ByReference<'a> {
    pub design: &'a Design,
    pub name: &'a str,
    pub program: &'a Program,
    pub limits: Limits,
    pub cancel: &'a Cancel,
}

impl Oracle for ByReference<'_> {
    fn answer(&mut self, records: Vec<Record>) -> Result<Vec<Answered>> {
        let (design, name) = (self.design, self.name);
        let mut answered = Vec::new();
        for (file, own) in design.format.deal(&records, |record| record) {
            let input = design.format.write(&file);
            let run = self.program.run(input.as_bytes(), self.limits, self.cancel)?;
            let text = String::from_utf8_lossy(&run.output);
            let listed = if design.output.has_choices() { Some(listing(&text)) } else { design.split(&text) };
            let Some(listed) = listed.filter(|listed| run.verdict == Verdict::Accepted && listed.len() == file.len())
            else {
                let fault = if run.message.is_empty() { "its output does not fit [output]" } else { &run.message };
                refuse!(
                    "{name} fails: {fault}\ninput:\n{}\noutput:\n{}",
                    excerpt(input.as_bytes()),
                    excerpt(&run.output)
                );
            };
            for (record, outputs) in file.into_iter().zip(listed).take(own) {
                let words = outputs[0].split_whitespace().collect_vec();
                let Some(form) = design.output.forms_of(&words).first().copied() else {
                    refuse!("{name} wrote `{:.60}`, which does not fit [output]", outputs[0]);
                };
                let next = design.step(form, record, &words).flatten().map(|step| step.to).into_iter().collect();
                answered.push(Answered { record: record.clone(), outcome: form.outcome, outputs, next });
            }
        }
        Ok(answered)
    }
}

/// Reads one line for each query, with its right outputs.
pub(crate) fn listing(text: &str) -> Vec<Vec<String>> {
    let outputs = |line: &str| {
        line.split_whitespace().collect_vec().split(|&word| word == OR).map(|words| words.join(" ")).collect()
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(outputs).collect()
}

impl Design {
    /// Cuts an output into that of each query, keeping its line breaks.
    pub(crate) fn split(&self, text: &str) -> Option<Vec<Vec<String>>> {
        let words = text.split_whitespace().collect_vec();
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let (mut rest, mut outputs) = (&words[..], Vec::new());
        while !rest.is_empty() {
            let own;
            (own, rest) = rest.split_at(self.output.forms_of(rest).first()?.len());
            let last = own.last()?;
            outputs.push(vec![text[offset(own[0])..offset(last) + last.len()].to_owned()]);
        }
        Some(outputs)
    }

    /// The move that `words` name, if they can be read as one: `Some(None)` if it is not legal.
    pub(crate) fn step(&self, form: &Form, record: &Record, words: &[&str]) -> Option<Option<Step>> {
        let arguments = self.output.arguments(form, &self.rules, record, words)?;
        let (game, position) = self.start(record, &Budget::default().within(Duration::from_secs(2))).ok()?;
        let mut steps =
            (0..position.board.parts().len()).map(|part| game.step(&position, part, form.rule?, &arguments).ok());
        steps.find(|step| !matches!(step, Some(None))).unwrap_or(Some(None))
    }
}
