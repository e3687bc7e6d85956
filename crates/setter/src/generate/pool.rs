//! Finds queries with each outcome, and picks a balanced and varied set of them.

use std::collections::{BTreeMap, HashMap, HashSet};

use fastrand::Rng;
use foregone_rules::{Outcome, Value};
use itertools::Itertools;

use super::random::{Random, Scale};
use crate::{
    Error, Result,
    design::{Design, Hints},
    input::{Record, weight},
    oracle::{Answered, Oracle},
};

/// How often a random record may turn out invalid in a row.
const ATTEMPTS: usize = 3000;
/// The rounds of varying that always happen, and the most that do while an outcome is scarce.
const ROUNDS: [usize; 2] = [2, 12];
/// Once this many numbers and letters have been drawn, only the rounds that always happen do.
const WORK: usize = 2_000_000;

/// How a query was found. Each way is given an equal part of the tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// A nudge away from a query with another outcome.
    NearMiss,
    Shaped(usize),
    /// The result of a winning move.
    Played,
    Related,
    Random,
    /// A nudge that changed nothing.
    Nudged,
}

/// Queries of one scale that can stand in the same file.
pub(crate) struct Pool<'a> {
    design: &'a Design,
    random: Random<'a>,
    /// The values that the queries share, once the first is drawn.
    shared: Hints,
    /// The number of queries in each file.
    queries: usize,
    members: Vec<(Origin, Answered)>,
    seen: HashSet<Record>,
    /// Queries that other tests have, which are picked only for want of others.
    pub used: Option<&'a HashSet<Record>>,
    work: usize,
}

impl<'a> Pool<'a> {
    pub(crate) fn new(design: &'a Design, rng: &'a mut Rng, scale: Scale, queries: usize) -> Pool<'a> {
        let (shared, members, seen, used, work) = Default::default();
        Pool { design, random: Random { rng, scale }, shared, queries, members, seen, used, work }
    }

    /// Up to `wanted` distinct queries, and at least one, with the outcomes taking turns from number `turn`.
    pub(crate) fn balanced(&mut self, wanted: usize, turn: usize, oracle: &mut dyn Oracle) -> Result<Vec<Answered>> {
        let mut fresh = vec![(Origin::Random, None, self.first()?)];
        fresh.extend(self.draw(wanted - 1));
        self.admit(fresh, oracle)?;
        for round in 0..ROUNDS[1] {
            let unused = self.members.iter().filter(|member| !self.is_used(&member.1));
            let counts = unused.map(|member| member.1.outcome).counts();
            let lacks_outcome = self.design.output.tells_outcome() && counts.len() < 2;
            let scarce =
                lacks_outcome || counts.values().any(|&count| count * counts.len() < wanted) || counts.is_empty();
            if round >= ROUNDS[0] && (!scarce || self.work > WORK) {
                break;
            }
            let candidates = self.vary(wanted.div_ceil(2), &counts);
            self.admit(candidates, oracle)?;
        }
        Ok(self.pick(wanted, turn))
    }

    /// Up to `count` more queries, as they come.
    pub(crate) fn unbalanced(&mut self, count: usize, oracle: &mut dyn Oracle) -> Result<Vec<Answered>> {
        let known = self.members.len();
        let fresh = self.draw(count);
        self.admit(fresh, oracle)?;
        Ok(self.members.drain(known..).map(|member| member.1).collect())
    }

    /// The first record, which settles the shared values.
    fn first(&mut self) -> Result<Record> {
        let mut failure = Error::invalid("");
        let scale = self.random.scale;
        for attempt in 0..ATTEMPTS {
            // Constraints may rule a scale out.
            self.random.scale = if attempt < ATTEMPTS / 10 && self.work < WORK { scale } else { Scale::Spread };
            let shape = (attempt % 2 == 1).then(|| self.random.rng.choice(0..self.design.shapes.len())).flatten();
            match self.attempt(shape) {
                Ok(record) => {
                    self.shared = record[..self.design.format.shared_fields].iter().cloned().map(Some).collect();
                    self.seen.insert(record.clone());
                    return Ok(record);
                }
                Err(error) => failure = error,
            }
        }
        Err(failure.within("no random query is valid, so the constraints need a shape; in the last one"))
    }

    fn attempt(&mut self, shape: Option<usize>) -> Result<Record> {
        let (design, queries) = (self.design, self.queries);
        let drawn = design.build_fields(&self.shared, queries, &mut self.random)?;
        self.work += weight(&drawn);
        let assignments = shape.iter().flat_map(|&shape| &design.shapes[shape]);
        let changes: Vec<(usize, Value)> =
            assignments.map(|(index, formula)| Ok((*index, formula.eval(&drawn)?))).collect::<Result<_>>()?;
        design.build(&design.changing(&drawn, changes), queries, &mut self.random)
    }

    /// Up to `count` random records, half of them shaped if there are shapes.
    fn draw(&mut self, count: usize) -> Vec<Candidate> {
        let (mut found, start) = (Vec::new(), self.work);
        for attempt in 0..count * 20 {
            if found.len() == count || self.work - start > WORK * 2 {
                break;
            }
            let shape = (attempt % 2 == 0).then(|| self.random.rng.choice(0..self.design.shapes.len())).flatten();
            let record = self.attempt(shape).ok().filter(|record| self.is_new(record));
            found.extend(record.map(|record| (shape.map_or(Origin::Random, Origin::Shaped), None, record)));
        }
        found
    }

    fn is_used(&self, query: &Answered) -> bool {
        self.used.is_some_and(|used| used.contains(&query.record))
    }

    fn is_new(&mut self, record: &Record) -> bool {
        self.shared.iter().flatten().zip(record).all(|(shared, value)| shared == value)
            && self.seen.insert(record.clone())
    }

    fn vary(&mut self, count: usize, counts: &HashMap<Option<Outcome>, usize>) -> Vec<Candidate> {
        let design = self.design;
        let scarcest = counts.iter().min_by_key(|&(outcome, count)| (count, outcome)).map(|(outcome, _)| *outcome);
        let everyone = (0..self.members.len()).collect_vec();
        let rare = self.members.iter().positions(|member| Some(member.1.outcome) == scarcest).collect_vec();
        let mut found = self.draw(count.div_ceil(2));
        for (origin, parents) in [(Origin::Played, &everyone), (Origin::Related, &everyone), (Origin::Nudged, &rare)] {
            let goal = found.len() + count;
            for _ in 0..count * 4 + 4 {
                let rng = &mut *self.random.rng;
                let Some(parent) = rng.choice(parents).map(|&index| &self.members[index].1) else { break };
                let hints = match origin {
                    Origin::Played => rng.choice(&parent.next).and_then(|next| design.hints_for(&parent.record, next)),
                    Origin::Related => design.related(&parent.record, rng),
                    _ => design.nudged(&parent.record, rng),
                };
                let outcome = parent.outcome;
                let record = hints.and_then(|hints| design.build(&hints, self.queries, &mut self.random).ok());
                self.work += record.as_deref().map_or(0, weight);
                found.extend(record.filter(|record| self.is_new(record)).map(|record| (origin, outcome, record)));
                if found.len() == goal {
                    break;
                }
            }
        }
        found
    }

    fn admit(&mut self, candidates: Vec<Candidate>, oracle: &mut dyn Oracle) -> Result<()> {
        let (lineage, records): (Vec<_>, Vec<_>) =
            candidates.into_iter().map(|(a, b, record)| ((a, b), record)).unzip();
        for ((origin, parent), answered) in lineage.into_iter().zip(oracle.answer(records)?) {
            let origin = if origin == Origin::Nudged && answered.outcome != parent { Origin::NearMiss } else { origin };
            self.members.extend((!answered.outputs.is_empty()).then_some((origin, answered)));
        }
        Ok(())
    }

    fn pick(&mut self, wanted: usize, turn: usize) -> Vec<Answered> {
        self.random.rng.shuffle(&mut self.members);
        let mut classes: BTreeMap<_, BTreeMap<_, Vec<&Answered>>> = BTreeMap::new();
        let (used, unused): (Vec<_>, Vec<_>) = self.members.iter().partition(|member| self.is_used(&member.1));
        for (origin, member) in unused {
            // A query with one winning move is the one that catches a solution which forgets that kind of move.
            let kind = (*origin, member.outputs.len().min(2));
            classes.entry(member.outcome).or_default().entry(kind).or_default().push(member);
        }
        let queues = classes.into_values().map(|kinds| in_turns(kinds.into_values().collect(), turn / 2)).collect_vec();
        in_turns(queues, turn)
            .into_iter()
            .chain(used.into_iter().map(|member| &member.1))
            .take(wanted)
            .cloned()
            .collect()
    }
}

/// How a record was found, the outcome of the query that it came from, and the record.
type Candidate = (Origin, Option<Outcome>, Record);

/// The first of each list, then the second of each, and so on, starting from list number `turn`.
fn in_turns<T>(lists: Vec<Vec<T>>, turn: usize) -> Vec<T> {
    let count = lists.len();
    let ranked = lists.into_iter().enumerate().flat_map(|(list, items)| {
        items.into_iter().enumerate().map(move |(rank, item)| ((rank, (list + turn) % count), item))
    });
    ranked.sorted_by_key(|entry| entry.0).map(|entry| entry.1).collect()
}
