//! A short "or" of "and"s that separates two sets of sample positions.
//!
//! Clauses are chosen greedily, by positions covered for each character. A clause grows by a beam search, in which one
//! histogram of a feature rates every comparison of it at once.

use std::hash::Hasher;

use foregone_rules::{Budget, Program};
use rustc_hash::{FxHashSet, FxHasher};

use super::sample::Sample;
use super::vocabulary::Feature;
use crate::linear::Result;

const BEAM: usize = 5;
const LONGEST_CLAUSE: usize = 6;
/// The characters of ` and `, and of the shortest test.
const JOINT: usize = 5;
const SHORTEST_TEST: usize = 6;
const WIDEST_WINDOW: i64 = 4000;

/// A feature's values on the sample, as buckets. The first and the last stand for all values too far out to name.
pub(super) struct Column {
    pub feature: Feature,
    /// The characters that it takes, and a few more if it is hard to read.
    pub length: usize,
    /// The value of bucket 0, were it not for the rest.
    low: i64,
    width: usize,
    buckets: Vec<u16>,
}

impl Column {
    /// There is none for a feature that is the same everywhere.
    pub fn new(feature: Feature, sample: &Sample, program: &Program, penalty: usize) -> Option<Self> {
        let expr = feature.plus(0);
        let values = sample.points.checked_values(&expr)?;
        let most = sample.largest_constant().min(WIDEST_WINDOW);
        let near = || values[..sample.near].iter().copied();
        let (low, high) = (near().min()?.clamp(-most, most) - 1, near().max()?.clamp(-most, most) + 1);
        // A landmark of the rules lies far from the sample's box, and is itself the zero of its feature.
        let (low, high) = if feature.right.as_ref().is_some_and(|right| right.constant().is_some()) {
            (-most, most)
        } else {
            (low, high)
        };
        let buckets: Vec<u16> = values.iter().map(|value| (value.clamp(&low, &high) - low) as u16).collect();
        let varies = buckets.iter().any(|&bucket| bucket != buckets[0]);
        varies.then(|| Self {
            length: program.show(&expr).len() + penalty,
            feature,
            low,
            width: (high - low) as usize + 1,
            buckets,
        })
    }

    pub fn same_values(&self, other: &Self) -> bool {
        self.buckets == other.buckets
    }

    fn value(&self, bucket: usize) -> i64 {
        self.low + bucket as i64
    }
}

/// What a test asks of a feature.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Demand {
    In(Vec<i64>),
    NotIn(Vec<i64>),
    AtLeast(i64),
    AtMost(i64),
}

/// A comparison of the feature of one column with constants.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Test {
    pub column: usize,
    pub demand: Demand,
}

impl Test {
    fn passes(&self, columns: &[Column], point: u32) -> bool {
        let column = &columns[self.column];
        let value = column.value(column.buckets[point as usize].into());
        match &self.demand {
            Demand::In(values) => values.contains(&value),
            Demand::NotIn(values) => !values.contains(&value),
            Demand::AtLeast(least) => value >= *least,
            Demand::AtMost(most) => value <= *most,
        }
    }

    fn length(&self, columns: &[Column]) -> usize {
        let constants = match &self.demand {
            Demand::In(values) => list_length(values.len()),
            Demand::NotIn(values) => list_length(values.len()) + 1 + 3 * usize::from(values.len() > 1),
            Demand::AtLeast(_) | Demand::AtMost(_) => list_length(1) + 1,
        };
        columns[self.column].length + constants
    }
}

fn list_length(values: usize) -> usize {
    if values == 1 { 5 } else { 4 + 4 * values }
}

pub(super) type Clause = Vec<Test>;

/// A clause in the making, with the wanted positions not yet covered and the unwanted ones that pass it.
#[derive(Clone)]
struct Draft {
    tests: Clause,
    length: usize,
    wanted: Vec<u32>,
    unwanted: Vec<u32>,
}

/// A test that might be added to a draft.
struct Offer {
    merit: f32,
    draft: usize,
    test: Test,
}

/// Whether every wanted position differs from every unwanted one in some column. If not, covering would fail slowly.
pub(super) fn can_tell_apart(columns: &[Column], wanted: &[u32], unwanted: &[u32]) -> bool {
    let fingerprint = |&point: &u32| {
        let mut hasher = FxHasher::default();
        columns.iter().for_each(|column| hasher.write_u16(column.buckets[point as usize]));
        hasher.finish()
    };
    let wanted: FxHashSet<u64> = wanted.iter().map(fingerprint).collect();
    !unwanted.iter().any(|point| wanted.contains(&fingerprint(point)))
}

/// Clauses such that each of `wanted` passes one and none of `unwanted` does, unless they need over `longest` characters.
pub(super) fn cover(
    columns: &[Column],
    wanted: &[u32],
    unwanted: &[u32],
    longest: usize,
    budget: &Budget,
) -> Result<Option<Vec<Clause>>> {
    let passes = |clause: &Clause, point: u32| clause.iter().all(|test| test.passes(columns, point));
    let mut root = Draft { tests: Vec::new(), length: 0, wanted: wanted.to_vec(), unwanted: unwanted.to_vec() };
    let (mut clauses, mut length) = (Vec::new(), 0);
    while !root.wanted.is_empty() {
        budget.check()?;
        let Some(mut clause) = best_clause(columns, &root) else { return Ok(None) };
        // An early test may have been made needless by later ones.
        for index in (0..clause.len()).rev() {
            let test = clause.remove(index);
            if unwanted.iter().any(|&point| passes(&clause, point)) {
                clause.insert(index, test);
            }
        }
        let (added, before) =
            (clause.iter().map(|test| test.length(columns) + JOINT).sum::<usize>(), root.wanted.len());
        root.wanted.retain(|&point| !passes(&clause, point));
        length += added;
        // The best clause came first, so the rest will hardly go faster.
        if length + added * root.wanted.len() / (before - root.wanted.len()) > longest {
            return Ok(None);
        }
        clause.sort();
        clauses.push(clause);
    }
    for index in (0..clauses.len()).rev() {
        let clause = clauses.remove(index);
        if wanted.iter().any(|&point| passes(&clause, point) && !clauses.iter().any(|other| passes(other, point))) {
            clauses.insert(index, clause);
        }
    }
    Ok(Some(clauses))
}

fn best_clause(columns: &[Column], root: &Draft) -> Option<Clause> {
    if root.unwanted.is_empty() {
        return Some(Vec::new());
    }
    let (mut drafts, mut best) = (vec![root.clone()], None::<(f32, Clause)>);
    let mut histogram = Histogram::default();
    for _ in 0..LONGEST_CLAUSE {
        let mut offers = Vec::new();
        for (index, draft) in drafts.iter().enumerate() {
            for (number, column) in columns.iter().enumerate() {
                let spent = draft.length + JOINT + column.length;
                let to_beat = best.as_ref().map_or(0.0, |best| best.0);
                if draft.wanted.len() as f32 <= to_beat * (spent + list_length(1)) as f32 {
                    continue;
                }
                histogram.fill(column, draft);
                for (covered, demand) in histogram.finishes(column) {
                    let test = Test { column: number, demand };
                    let merit = covered as f32 / (draft.length + JOINT + test.length(columns)) as f32;
                    if covered > 0 && best.as_ref().is_none_or(|best| merit > best.0) {
                        best = Some((merit, [&draft.tests[..], &[test]].concat()));
                    }
                }
                let least = to_beat * (spent + list_length(1) + JOINT + SHORTEST_TEST) as f32;
                for (merit, demand) in histogram.narrowings(column, least as u32).into_iter().flatten() {
                    offers.push(Offer {
                        merit: merit / (spent + 20) as f32,
                        draft: index,
                        test: Test { column: number, demand },
                    });
                }
            }
        }
        offers.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let mut next: Vec<Draft> = Vec::new();
        for Offer { draft, test, .. } in offers.into_iter().take(3 * BEAM) {
            let draft = &drafts[draft];
            let passing = |points: &[u32]| {
                points.iter().copied().filter(|&point| test.passes(columns, point)).collect::<Vec<_>>()
            };
            let (wanted, unwanted) = (passing(&draft.wanted), passing(&draft.unwanted));
            if !next.iter().any(|other| other.wanted == wanted && other.unwanted == unwanted) {
                let length = draft.length + JOINT + test.length(columns);
                next.push(Draft { tests: [&draft.tests[..], &[test]].concat(), length, wanted, unwanted });
            }
            if next.len() == BEAM {
                break;
            }
        }
        drafts = next;
    }
    best.map(|best| best.1)
}

/// For each bucket of a column, how many of a draft's wanted and unwanted positions are in it.
#[derive(Default)]
struct Histogram {
    wanted: Vec<u32>,
    unwanted: Vec<u32>,
    totals: (u32, u32),
}

impl Histogram {
    fn fill(&mut self, column: &Column, draft: &Draft) {
        for (counts, points) in [(&mut self.wanted, &draft.wanted), (&mut self.unwanted, &draft.unwanted)] {
            counts.clear();
            counts.resize(column.width, 0);
            points.iter().for_each(|&point| counts[usize::from(column.buckets[point as usize])] += 1);
        }
        self.totals = (draft.wanted.len() as u32, draft.unwanted.len() as u32);
    }

    /// The demands that shut out every unwanted position, each with how many wanted ones it lets in.
    fn finishes(&self, column: &Column) -> Vec<(u32, Demand)> {
        let (Self { wanted, unwanted, .. }, last) = (self, column.width - 1);
        let (Some(first_bad), Some(last_bad)) =
            (unwanted.iter().position(|&n| n > 0), unwanted.iter().rposition(|&n| n > 0))
        else {
            return Vec::new();
        };
        let clean = || (0..=last).filter(|&bucket| unwanted[bucket] == 0 && wanted[bucket] > 0);
        let count = |buckets: &mut dyn Iterator<Item = usize>| buckets.map(|bucket| wanted[bucket]).sum();
        // Of the bounds that do equally well, the one nearest zero is the likeliest to be the true one.
        let plainest = |from: usize, to: usize| 0.clamp(column.value(from), column.value(to));
        let mut found = Vec::new();
        if clean().next().is_none() {
            return found;
        }
        let named = || clean().filter(|&bucket| bucket != 0 && bucket != last);
        let fullest = named().map(|bucket| wanted[bucket]).max().unwrap_or(0);
        let worthy = || named().filter(|&bucket| 8 * wanted[bucket] >= fullest);
        found.push((count(&mut worthy()), Demand::In(worthy().map(|bucket| column.value(bucket)).collect())));
        if let Some(top) = clean().take_while(|&bucket| bucket < first_bad).last() {
            found.push((count(&mut (0..=top)), Demand::AtMost(plainest(top, first_bad - 1))));
        }
        if let Some(bottom) = clean().find(|&bucket| bucket > last_bad) {
            found.push((count(&mut (bottom..=last)), Demand::AtLeast(plainest(last_bad + 1, bottom))));
        }
        if first_bad > 0 && last_bad < last {
            let barred = (first_bad..=last_bad).filter(|&bucket| unwanted[bucket] > 0);
            found.push((count(&mut clean()), Demand::NotIn(barred.map(|bucket| column.value(bucket)).collect())));
        }
        found
    }

    /// The best equation and the best other demand that shut out some unwanted positions but not all, and let in more
    /// than `least` wanted ones. Their merit is that number times the share of wanted positions among those let in.
    fn narrowings(&self, column: &Column, least: u32) -> [Option<(f32, Demand)>; 2] {
        let (all_wanted, all_unwanted) = self.totals;
        let mut best = [(0.0, 0, 0); 2];
        let mut below = (0, 0);
        for bucket in 0..column.width - 1 {
            let here = (self.wanted[bucket], self.unwanted[bucket]);
            if here == (0, 0) {
                continue;
            }
            below = (below.0 + here.0, below.1 + here.1);
            let rest = |(wanted, unwanted)| (all_wanted - wanted, all_unwanted - unwanted);
            let kinds =
                [here, rest(here), below, rest(below)].into_iter().enumerate().skip(if bucket == 0 { 2 } else { 0 });
            for (kind, (wanted, unwanted)) in kinds {
                if wanted > least && unwanted > 0 && unwanted < all_unwanted {
                    let merit = (wanted as f32).powi(2) / (wanted + unwanted) as f32;
                    if merit > best[kind.min(1)].0 {
                        best[kind.min(1)] = (merit, kind, column.value(bucket));
                    }
                }
            }
        }
        best.map(|(merit, kind, value)| {
            (merit > 0.0).then(|| match kind {
                0 => (merit, Demand::In(vec![value])),
                1 => (merit, Demand::NotIn(vec![value])),
                2 => (merit, Demand::AtMost(value)),
                _ => (merit, Demand::AtLeast(value + 1)),
            })
        })
    }
}
