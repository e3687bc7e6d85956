//! Tests of terms, each as the samples that pass it, and the terms that are right about many samples.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bits::Bits;
use super::terms::{Terms, UNDEFINED, moduli};
use super::{Condition, Phrase, Target};

#[derive(Clone, Copy)]
enum Test {
    Feature(usize),
    Is(usize, i32),
    AtMost(usize, i32),
    /// The term, the modulus and the remainder.
    Leaves(usize, i32, i32),
    Equal(usize, usize),
    Less(usize, usize),
}

#[derive(Clone, Copy)]
pub(super) struct Atom {
    /// Where it is true.
    pub truth: Bits,
    /// Where it can be evaluated: an index into [`Atoms::domains`].
    domain: usize,
    pub cost: u8,
    test: Test,
}

/// A possible value for a case of the law.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    /// Where it is right.
    pub right: Bits,
    pub cost: u8,
    value: Said,
}

#[derive(Clone, Copy)]
enum Said {
    Truth(bool),
    Number(i64),
    Term(usize),
}

pub(super) struct Atoms {
    /// Distinct up to negation, and in order of cost once [finished](Atoms::finish).
    pub tests: Vec<Atom>,
    /// In order of cost once finished. For truth values, they are `true` and `false`.
    pub answers: Vec<Answer>,
    /// Every sample.
    pub all: Bits,
    /// The target, if it is numbers.
    pub numbers: Option<Vec<i32>>,
    domains: Vec<Bits>,
    domain_numbers: FxHashMap<Bits, usize>,
    /// The domain of each term.
    term_domains: Vec<Bits>,
    /// Each atom by its [`Atoms::key`].
    known: FxHashMap<u64, usize>,
    /// The numbers that terms are compared with.
    bounds: Vec<i32>,
    moduli: Vec<i32>,
}

impl Atoms {
    pub fn new(constants: &[i64], samples: usize, target: &Target) -> Self {
        let all = Bits::of(&vec![(); samples], |()| true);
        let (answers, numbers) = match target {
            Target::Truths(truths) => {
                let answer =
                    |truth| Answer { right: Bits::of(truths, |t| t == truth), cost: 0, value: Said::Truth(truth) };
                (vec![answer(true), answer(false)], None)
            }
            Target::Numbers(numbers) => {
                let answer = |n| Answer { right: Bits::of(numbers, |m| m == n), cost: 1, value: Said::Number(n) };
                let column = numbers.iter().map(|&n| n.try_into().unwrap_or(UNDEFINED)).collect();
                ((-1..=3).map(answer).collect(), Some(column))
            }
        };
        let own = constants.iter().filter_map(|&n| i32::try_from(n).ok()).filter(|&n| n > 2).take(3);
        let (bounds, moduli) = ([0, 1, 2].into_iter().chain(own).collect(), moduli(constants));
        let (tests, term_domains, known) = Default::default();
        let domain_numbers = FxHashMap::from_iter([(all, 0)]);
        Self { tests, answers, all, numbers, domains: vec![all], domain_numbers, term_domains, known, bounds, moduli }
    }

    /// Whether `atom` can be evaluated at all of `samples`.
    #[inline]
    pub fn is_defined(&self, atom: &Atom, samples: &Bits) -> bool {
        atom.domain == 0 || self.domains[atom.domain].contains(samples)
    }

    /// A hash that an atom shares with its negation.
    fn key(truth: Bits, domain: Bits) -> u64 {
        FxBuildHasher.hash_one((truth.0.min((domain - truth).0), domain))
    }

    /// The atom that is true at just these samples, or false at just these.
    pub fn find(&self, truth: Bits) -> Option<usize> {
        let found = self.known.get(&Self::key(truth, self.all)).copied();
        found.filter(|&atom| [truth, self.all - truth].contains(&self.tests[atom].truth))
    }

    fn add(&mut self, test: Test, cost: u8, truth: Bits, domain: Bits) {
        let truth = truth & domain;
        if truth.is_empty() || truth == domain {
            return;
        }
        let index = *self.known.entry(Self::key(truth, domain)).or_insert(self.tests.len());
        if self.tests.get(index).is_some_and(|earlier| earlier.cost <= cost) {
            return;
        }
        let number = *self.domain_numbers.entry(domain).or_insert(self.domains.len());
        if number == self.domains.len() {
            self.domains.push(domain);
        }
        let atom = Atom { truth, domain: number, cost, test };
        if index == self.tests.len() { self.tests.push(atom) } else { self.tests[index] = atom }
    }

    pub fn add_feature(&mut self, leaf: usize, cost: u8, column: &[i32]) {
        self.add(Test::Feature(leaf), cost, Bits::of(column, |n| n == 1), Bits::of(column, |n| n != UNDEFINED));
    }

    /// Adds the tests of a new term. The later it comes among the `most` that will be built, the fewer it gets.
    pub fn add_term(&mut self, term: usize, column: &[i32], terms: &Terms, most: usize) {
        let (cost, domain) = (terms.cost(term), Bits::of(column, |n| n != UNDEFINED));
        self.term_domains.push(domain);
        if let Some(target) = &self.numbers {
            let right = Bits::of_pairs(column, target, |a, b| a == b) & domain;
            if right.count() > self.all.count() / 8 {
                self.answers.push(Answer { right, cost, value: Said::Term(term) });
            }
        }
        let early = term < 200 + most / 4;
        for index in 0..if early { self.bounds.len() } else { 1 } {
            let (bound, cost) = (self.bounds[index], cost + 1 + u8::from(index > 1));
            self.add(Test::Is(term, bound), cost, Bits::of(column, |n| n == bound), domain);
            self.add(Test::AtMost(term, bound), cost, Bits::of(column, |n| n <= bound), domain);
        }
        self.add(Test::Leaves(term, 2, 0), cost + 1, Bits::of(column, |n| n & 1 == 0), domain);
        for index in (1..self.moduli.len()).filter(|_| early) {
            let modulus = self.moduli[index];
            let remainders = column.iter().map(|n| n.rem_euclid(modulus)).collect_vec();
            for left in 0..modulus.min(4) {
                let cost = cost + 2 + u8::from(left > 0);
                self.add(Test::Leaves(term, modulus, left), cost, Bits::of(&remainders, |n| n == left), domain);
            }
        }
        for (other, simpler) in terms.columns.iter().enumerate().take(term.min(most / (term + 1) + 2)) {
            let (cost, domain) =
                (cost + terms.cost(other) + 1 + u8::from(terms.cost(other) > 2), domain & self.term_domains[other]);
            let (less, more) =
                (Bits::of_pairs(column, simpler, |a, b| a < b), Bits::of_pairs(column, simpler, |a, b| a > b));
            self.add(Test::Equal(term, other), cost, domain - less - more, domain);
            self.add(Test::Less(term, other), cost, less, domain);
            self.add(Test::Less(other, term), cost, more, domain);
        }
    }

    /// Puts everything in order of cost.
    pub fn finish(&mut self, terms: &mut Terms) {
        if let Some(term) = self.numbers.as_ref().and_then(|target| terms.combine_into(target)) {
            self.answers.push(Answer { right: self.all, cost: terms.cost(term), value: Said::Term(term) });
        }
        self.answers.sort_by_key(|answer| answer.cost);
        let order = (0..self.tests.len()).sorted_by_key(|&atom| self.tests[atom].cost).collect_vec();
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &atom)| places[atom] = place);
        self.known.values_mut().for_each(|atom| *atom = places[*atom]);
        self.tests = order.into_iter().map(|atom| self.tests[atom]).collect();
    }
}

impl Answer {
    /// The truth value that this is, if it is one.
    pub fn truth(&self) -> Option<bool> {
        if let Said::Truth(truth) = self.value { Some(truth) } else { None }
    }

    pub fn phrase(&self, terms: &Terms) -> Phrase {
        match self.value {
            Said::Truth(truth) => Phrase::new(truth.to_string(), if truth { "always" } else { "never" }),
            Said::Number(n) => Phrase::plain(n),
            Said::Term(term) => terms.phrase(term),
        }
    }
}

impl Atom {
    pub fn condition(&self, terms: &Terms) -> Condition {
        let fill = |patterns, term, numbers: &[i32]| {
            // Nothing follows the subject of a sentence that it could be confused with.
            let subject = Phrase { joint: None, ..terms.phrase(term) };
            let numbers = numbers.iter().map(Phrase::plain).collect_vec();
            Condition::fill(patterns, &[&subject].into_iter().chain(&numbers).collect_vec())
        };
        let pair = |patterns, a, b| {
            Condition::fill(patterns, &[a, b].map(|term| Phrase { joint: None, ..terms.phrase(term) }).each_ref())
        };
        match self.test {
            Test::Feature(leaf) => {
                let feature = terms.feature(leaf);
                Condition { phrase: feature.phrase.clone(), denial: feature.denial.clone().unwrap_or_default() }
            }
            Test::Is(term, n) => fill(["{0} == {1}", "{0} is {1}", "{0} is not {1}"], term, &[n]),
            Test::AtMost(term, n) => fill(["{0} <= {1}", "{0} is at most {1}", "{0} is more than {1}"], term, &[n]),
            Test::Leaves(term, 2, _) => fill(["{0} % 2 == 0", "{0} is even", "{0} is odd"], term, &[]),
            Test::Leaves(term, modulus, 0) => {
                fill(["{0} % {1} == 0", "{0} is a multiple of {1}", "{0} is not a multiple of {1}"], term, &[modulus])
            }
            Test::Leaves(term, modulus, left) => {
                fill(["{0} % {1} == {2}", "{0} is {2} modulo {1}", "{0} is not {2} modulo {1}"], term, &[modulus, left])
            }
            Test::Equal(a, b) => pair(["{0} == {1}", "{0} equals {1}", "{0} differs from {1}"], a, b),
            Test::Less(a, b) => pair(["{0} < {1}", "{0} is less than {1}", "{0} is at least {1}"], a, b),
        }
    }
}
