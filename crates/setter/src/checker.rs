//! The checker of a game problem: it takes any winning move, and says why a wrong answer is wrong.

use std::{sync::Arc, time::Duration};

use foregone_judge::{Cancel, Case, Check, quoted};
use foregone_rules::{Budget, Outcome, Step};
use foregone_solver::Request;
use itertools::Itertools;

use crate::{
    design::Design,
    input::Record,
    oracle::{Answered, BySolver, Oracle, listing, solver},
    output::OR,
};

/// The first line of an answer file that lists every right output, one query to a line.
const LISTING: &str = "any of\n";
/// How long the solver may think about one position while an answer is being checked.
const PATIENCE: Duration = Duration::from_secs(2);
/// How many of the opponent's winning replies are looked through for one that ends the game.
const REPLIES: usize = 8;

impl Design {
    /// The test that asks these queries.
    pub(crate) fn case(&self, name: String, queries: &[&Answered]) -> Case {
        let (input, answer) = self.files(queries);
        Case::new(name, input, answer)
    }

    /// A test's input and answer files.
    pub(crate) fn files(&self, queries: &[&Answered]) -> (String, String) {
        let input = self.format.write(&queries.iter().map(|query| &query.record).collect_vec());
        if !self.output.has_choices() {
            return (input, queries.iter().map(|query| query.outputs[0].clone() + "\n").collect());
        }
        let line = |query: &&Answered| query.outputs.join(&format!(" {OR} ")).replace('\n', " ") + "\n";
        (input, LISTING.to_owned() + &queries.iter().map(line).collect::<String>())
    }
}

/// Checks outputs against answer files, whether ours or plain ones that a user brings.
#[derive(Debug)]
pub(crate) struct GameChecker {
    pub design: Arc<Design>,
}

impl Check for GameChecker {
    fn check(&self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<(), String> {
        let [input, answer, output] = [input, answer, output].map(String::from_utf8_lossy);
        let words = output.split_ascii_whitespace().collect_vec();
        let is_plain = !answer.starts_with(LISTING);
        if is_plain && self.length_of(&answer, &words) == Some(words.len()) {
            return Ok(());
        }
        let listed = match answer.strip_prefix(LISTING) {
            Some(lines) => listing(lines),
            None => {
                self.complete(&input, self.design.split(&answer).unwrap_or_else(|| vec![vec![answer.trim().into()]]))
            }
        };
        let mut rest = &words[..];
        for (index, outputs) in listed.iter().enumerate() {
            let Some(length) = outputs.iter().filter_map(|right| self.length_of(right, rest)).max() else {
                let place = if listed.len() > 1 { format!("query {}: ", index + 1) } else { String::new() };
                return Err(place + &self.fault(&input, index, outputs, rest));
            };
            rest = &rest[length..];
        }
        rest.first().map_or(Ok(()), |extra| Err(format!("{} follows the whole answer", quoted(extra.as_bytes()))))
    }

    fn expected(&self, answer: &[u8]) -> Vec<u8> {
        let Some(lines) = answer.strip_prefix(LISTING.as_bytes()) else { return answer.into() };
        listing(&String::from_utf8_lossy(lines))
            .into_iter()
            .map(|outputs| outputs[0].clone() + "\n")
            .collect::<String>()
            .into()
    }
}

impl GameChecker {
    /// The number of words in `right`, if `words` start with them.
    fn length_of(&self, right: &str, words: &[&str]) -> Option<usize> {
        let same =
            |a: &str, b: &str| if self.design.output.case_sensitive { a == b } else { a.eq_ignore_ascii_case(b) };
        right.split_whitespace().try_fold(0, |count, word| same(word, words.get(count)?).then_some(count + 1))
    }

    /// A plain answer file names one winning move, so the solver adds the others.
    fn complete(&self, input: &str, mut listed: Vec<Vec<String>>) -> Vec<Vec<String>> {
        let solve =
            || BySolver::new(&self.design, PATIENCE, &Cancel::default()).answer(self.design.format.read(input)?);
        if self.design.output.has_choices() {
            for (outputs, solved) in listed.iter_mut().zip(solve().unwrap_or_default()) {
                outputs.extend(solved.outputs);
            }
        }
        listed
    }

    fn fault(&self, input: &str, index: usize, outputs: &[String], words: &[&str]) -> String {
        let expected = quoted(outputs[0].as_bytes());
        if words.is_empty() {
            return format!("the output ends where {expected} was expected");
        }
        let forms = self.design.output.forms_of(words);
        let length = forms.first().map_or(outputs[0].split_whitespace().count(), |form| form.len());
        let found = quoted(words[..length.min(words.len())].join(" ").as_bytes());
        let plain =
            format!("expected {}{expected}, found {found}", if outputs.len() > 1 { "for example " } else { "" });
        let record = self.design.format.read(input).ok().and_then(|records| records.into_iter().nth(index));
        match record.and_then(|record| self.refute_move(&record, words).or_else(|| self.refute_claim(&record, words))) {
            Some(refutation) => format!("{refutation} ({plain})"),
            None => plain,
        }
    }

    /// Why the move that `words` name is wrong.
    fn refute_move(&self, record: &Record, words: &[&str]) -> Option<String> {
        let design = &*self.design;
        let (game, start) = design.start(record, &Budget::default().within(PATIENCE * 2)).ok()?;
        // Words that fit a fixed answer better, such as `0` for a loss, are not a move.
        let mut forms = design.output.forms_of(words).into_iter().take_while(|form| form.rule.is_some());
        let (form, step) = forms.find_map(|form| Some((form, design.step(form, record, words)?)))?;
        let arguments = design.output.arguments(form, &design.rules, record, words)?;
        let [doing, _] = design.output.phrases(&design.rules, record, form.rule?, &arguments);
        let from = design.show(&start);
        let Some(step) = step else {
            return Some(match game.end_rule(&start).ok()? {
                Some(_) => format!("{doing} is not possible: at {from} the game is already over"),
                None => format!("{doing} from {from} is not a legal move"),
            });
        };
        let made = format!("{doing} from {from} leaves {}", design.show(&step.to));
        let request = Request { moves: REPLIES, played: 1, ..Request::default() };
        let after = solver(PATIENCE).solve_reached(&design.query(record).ok()?, &step.to, &request).ok()?;
        let ours = if step.again { after.outcome } else { after.outcome.opposite() };
        let ends = |reply: &&Step| game.ending(&reply.to).is_ok_and(|ending| ending.is_some());
        let does = |reply: &Step| design.output.phrases(&design.rules, record, reply.rule, &reply.args)[1].clone();
        Some(match (ours, after.moves.iter().find(ends), after.moves.first()) {
            _ if after.score.is_some() => format!("{made}, which is not the move asked for"),
            (Outcome::Win, ..) => format!("{made} and wins, but is not the move asked for"),
            (Outcome::Draw, ..) => format!("{made}, which is a draw"),
            (Outcome::Lose, Some(reply), _) => format!("{made}; the opponent {} and you have lost", does(reply)),
            (Outcome::Lose, _, Some(reply)) => {
                format!("{made}; the opponent {}, and from {} you cannot win", does(reply), design.show(&reply.to))
            }
            (Outcome::Lose, ..) => format!("{made}, where you have lost"),
        })
    }

    /// Why the outcome or the score that `words` claim is wrong.
    fn refute_claim(&self, record: &Record, words: &[&str]) -> Option<String> {
        let design = &*self.design;
        let claimed = design.output.forms_of(words).first()?.outcome;
        let (query, mut solver) = (design.query(record).ok()?, solver(PATIENCE));
        let answer = solver
            .solve(&query)
            .ok()
            .filter(|answer| claimed.map_or(answer.score.is_some(), |claimed| answer.outcome != claimed))?;
        let (from, mover) = (design.show(&answer.position), design.mover(&answer.position));
        let is_over = solver.game(&query).ok()?.ending(&answer.position).ok()?.is_some();
        let result = match (&answer.score, answer.outcome) {
            (Some(score), Outcome::Win) => format!("finishes {score} ahead"),
            (Some(score), Outcome::Lose) => format!("finishes at best {} behind", -score),
            (_, outcome) => ["loses", "draws", "wins"][outcome as usize].to_owned(),
        };
        Some(match answer.moves.first() {
            _ if is_over => format!("at {from} the game is already over, and {mover} {result}"),
            Some(step) => {
                let [doing, _] = design.output.phrases(&design.rules, record, step.rule, &step.args);
                format!("from {from}, {mover} {result} by {doing}, which leaves {}", design.show(&step.to))
            }
            None => format!("from {from}, {mover} {result} whichever move is made"),
        })
    }
}

/// Checks a program that writes answer files: it must list exactly the right outputs.
#[derive(Debug)]
pub(crate) struct ListingChecker;

impl Check for ListingChecker {
    fn check(&self, _input: &[u8], answer: &[u8], output: &[u8]) -> Result<(), String> {
        let read = |bytes: &[u8]| {
            let lines = listing(&String::from_utf8_lossy(bytes.strip_prefix(LISTING.as_bytes()).unwrap_or(bytes)));
            lines.into_iter().map(|outputs| outputs.into_iter().sorted().dedup().collect_vec()).collect_vec()
        };
        if read(answer) == read(output) { Ok(()) } else { Err("it does not list exactly the right outputs".into()) }
    }
}
