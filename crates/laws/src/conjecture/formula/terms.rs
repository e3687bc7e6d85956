//! Integer terms, built bottom-up from the features in order of cost.

use std::ops::Range;

use foregone_rules::{Budget, Result};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::atoms::Atoms;
use super::{CAPACITY, Feature, Phrase};

/// Stands where a term has no value, or none that fits.
pub(super) const UNDEFINED: i32 = i32::MIN;
/// How many of the simplest terms keep their columns, to be parts of others.
const KEPT: usize = 4_000;
/// No term costs more.
const DEAREST: u8 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Unary {
    Plus(i32),
    Times(i32),
    Over(i32),
    Modulo(i32),
    Square,
    Root,
    Negated,
}

#[derive(Clone, Copy, PartialEq)]
enum Binary {
    Add,
    Sub,
    Mod,
    Div,
    Xor,
    Min,
    Max,
    Distance,
    Mul,
    And,
    Gcd,
}

/// Each operation on two terms, with its cost.
const BINARIES: [(Binary, u8); 11] = {
    use Binary::*;
    [(Add, 1), (Sub, 1), (Mod, 1), (Div, 1), (Xor, 1), (Min, 1), (Max, 1), (Distance, 1), (Mul, 1), (And, 2), (Gcd, 2)]
};

#[derive(Clone, Copy)]
enum Recipe {
    Leaf(usize),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

/// Distinct terms, numbered in order of cost.
pub(super) struct Terms<'a> {
    leaves: Vec<(&'a Feature, &'a [i32])>,
    unaries: Vec<(Unary, u8)>,
    recipes: Vec<(Recipe, u8)>,
    /// The columns of the first terms.
    pub columns: Vec<Vec<i32>>,
    /// Each term by the [`fingerprint`] of its column.
    known: FxHashMap<u64, usize>,
}

impl<'a> Terms<'a> {
    pub fn new(leaves: Vec<(&'a Feature, &'a [i32])>, constants: &[i64]) -> Self {
        use Unary::*;
        let mut unaries = vec![(Plus(1), 1), (Plus(-1), 2), (Modulo(2), 1), (Over(2), 1), (Times(2), 1)];
        unaries.extend([(Square, 2), (Root, 2), (Negated, 2), (Plus(2), 3), (Plus(-2), 3)]);
        for m in moduli(constants).into_iter().filter(|&m| m > 2) {
            unaries.extend([(Modulo(m), 2), (Over(m), 2), (Times(m), 3)]);
        }
        Self { leaves, unaries, recipes: Vec::new(), columns: Vec::new(), known: FxHashMap::default() }
    }

    pub fn count(&self) -> usize {
        self.recipes.len()
    }

    pub fn cost(&self, term: usize) -> u8 {
        self.recipes[term].1
    }

    pub fn feature(&self, leaf: usize) -> &Feature {
        self.leaves[leaf].0
    }

    /// Shows `atoms` every feature, and up to `most` terms made of them.
    pub fn enumerate(&mut self, most: usize, atoms: &mut Atoms, budget: &Budget) -> Result<()> {
        let mut levels = vec![Range::default()];
        let (mut column, mut built) = (Vec::with_capacity(CAPACITY), 0);
        for cost in 1..=DEAREST {
            let first = self.count();
            for leaf in (0..self.leaves.len()).filter(|&leaf| self.feature(leaf).cost == cost).collect_vec() {
                match self.leaves[leaf] {
                    (feature, column) if feature.denial.is_some() => atoms.add_feature(leaf, cost, column),
                    (_, column) => _ = self.add(Recipe::Leaf(leaf), cost, column, most, atoms),
                }
            }
            let level = |cost: Option<u8>| cost.map_or(0..0, |cost| levels[usize::from(cost)].clone());
            let pairs = iproduct!(BINARIES, 1..cost).flat_map(|((op, own), left)| {
                let pairs = iproduct!(level(Some(left)), level((cost - left).checked_sub(own)));
                let ordered = matches!(op, Binary::Sub | Binary::Mod | Binary::Div);
                pairs.filter(move |(a, b)| a < b || ordered && a != b).map(move |(a, b)| Recipe::Binary(op, a, b))
            });
            let unaries = self.unaries.clone().into_iter();
            let singles = unaries.flat_map(|(op, own)| level(cost.checked_sub(own)).map(move |a| Recipe::Unary(op, a)));
            // A level may be cut short, so the recipes with the simplest parts go first.
            let recipes = pairs.chain(singles).take(if built < most { 16 * most } else { 0 });
            for (tried, recipe) in recipes.sorted_by_key(Recipe::rank).enumerate() {
                if built >= most {
                    break;
                }
                if tried % 256 == 0 {
                    budget.check()?;
                }
                self.compute(recipe, &mut column);
                built += usize::from(self.add(recipe, cost, &column, most, atoms));
            }
            levels.push(first.min(self.columns.len())..self.columns.len());
        }
        Ok(())
    }

    /// Keeps a term unless an earlier one has its column, or it is mostly undefined.
    fn add(&mut self, recipe: Recipe, cost: u8, column: &[i32], most: usize, atoms: &mut Atoms) -> bool {
        let (term, undefined) = (self.count(), column.iter().filter(|&&n| n == UNDEFINED).count());
        let constant = !matches!(recipe, Recipe::Leaf(_)) && column.iter().all_equal();
        if constant || 2 * undefined > column.len() || *self.known.entry(fingerprint(column)).or_insert(term) != term {
            return false;
        }
        self.recipes.push((recipe, cost));
        if term < KEPT {
            self.columns.push(column.to_vec());
        }
        atoms.add_term(term, column, self, most);
        true
    }

    /// The cheapest sum or difference of two terms that is `target`.
    pub fn combine_into(&mut self, target: &[i32]) -> Option<usize> {
        let wanted = fingerprint(target);
        let ways = self.known.iter().flat_map(|(&print, &a)| {
            let partners = [(Binary::Add, wanted.wrapping_sub(print)), (Binary::Sub, print.wrapping_sub(wanted))];
            let known = &self.known;
            partners.into_iter().filter_map(move |(op, partner)| Some((a, *known.get(&partner)?, op)))
        });
        let (a, b, op) = ways.min_by_key(|&(a, b, op)| (self.cost(a) + self.cost(b), a, op as u8))?;
        self.recipes.push((Recipe::Binary(op, a, b), self.cost(a) + self.cost(b) + 1));
        Some(self.count() - 1)
    }

    fn compute(&self, recipe: Recipe, out: &mut Vec<i32>) {
        #[inline]
        fn each(out: &mut Vec<i32>, a: &[i32], b: &[i32], op: impl Fn(i32, i32) -> Option<i32>) {
            let value = |(&a, &b)| if a == UNDEFINED || b == UNDEFINED { None } else { op(a, b) };
            out.clear();
            out.extend(a.iter().zip(b).map(|pair| value(pair).unwrap_or(UNDEFINED)));
        }
        match recipe {
            Recipe::Leaf(leaf) => self.leaves[leaf].1.clone_into(out),
            Recipe::Unary(op, a) => {
                let a = &self.columns[a];
                match op {
                    Unary::Plus(n) => each(out, a, a, |a, _| a.checked_add(n)),
                    Unary::Times(n) => each(out, a, a, |a, _| a.checked_mul(n)),
                    Unary::Over(n) => each(out, a, a, |a, _| a.checked_div_euclid(n)),
                    Unary::Modulo(n) => each(out, a, a, |a, _| a.checked_rem_euclid(n)),
                    Unary::Square => each(out, a, a, i32::checked_mul),
                    Unary::Root => each(out, a, a, |a, _| a.checked_isqrt()),
                    Unary::Negated => each(out, a, a, |a, _| a.checked_neg()),
                }
            }
            Recipe::Binary(op, a, b) => {
                let (a, b) = (&self.columns[a], &self.columns[b]);
                match op {
                    Binary::Add => each(out, a, b, i32::checked_add),
                    Binary::Sub => each(out, a, b, i32::checked_sub),
                    Binary::Mul => each(out, a, b, i32::checked_mul),
                    Binary::Mod => each(out, a, b, |a, b| a.checked_rem_euclid(b.max(0))),
                    Binary::Div => each(out, a, b, |a, b| a.checked_div_euclid(b.max(0))),
                    Binary::Xor => each(out, a, b, |a, b| Some(a ^ b)),
                    Binary::And => each(out, a, b, |a, b| Some(a & b)),
                    Binary::Min => each(out, a, b, |a, b| Some(a.min(b))),
                    Binary::Max => each(out, a, b, |a, b| Some(a.max(b))),
                    Binary::Distance => each(out, a, b, |a, b| a.abs_diff(b).try_into().ok()),
                    Binary::Gcd => each(out, a, b, |a, b| Some(num_integer::gcd(a, b))),
                }
            }
        }
    }

    pub fn phrase(&self, term: usize) -> Phrase {
        let infix = |sign: &'static str, word: &str, a: &Phrase, b: &Phrase| {
            let [a, b] = [a, b].map(|side| Phrase { joint: side.words.contains(' ').then_some(sign), ..side.clone() });
            Phrase::fill(&format!("{{0}} {sign} {{1}}"), &format!("{{0}} {word} {{1}}"), &[&a, &b]).joined_by(sign)
        };
        let binary = |op, a: &Phrase, b: &Phrase| match op {
            Binary::Add => infix("+", "+", a, b),
            Binary::Sub => infix("-", "-", a, b),
            Binary::Mul => infix("*", "times", a, b),
            Binary::Mod => infix("%", "mod", a, b),
            Binary::Div => infix("/", "div", a, b),
            Binary::Xor => infix("^", "xor", a, b),
            Binary::And => infix("&", "&", a, b),
            Binary::Min => Phrase::fill("min({0}, {1})", "the smaller of {0} and {1}", &[a, b]),
            Binary::Max => Phrase::fill("max({0}, {1})", "the larger of {0} and {1}", &[a, b]),
            Binary::Distance => Phrase::fill("abs({0} - {1})", "the difference between {0} and {1}", &[a, b]),
            Binary::Gcd => Phrase::fill("gcd({0}, {1})", "the gcd of {0} and {1}", &[a, b]),
        };
        match self.recipes[term].0 {
            Recipe::Leaf(leaf) => self.feature(leaf).phrase.clone(),
            Recipe::Binary(op, a, b) => binary(op, &self.phrase(a), &self.phrase(b)),
            Recipe::Unary(op, a) => {
                let a = &self.phrase(a);
                match op {
                    Unary::Plus(n) => binary(if n < 0 { Binary::Sub } else { Binary::Add }, a, &Phrase::plain(n.abs())),
                    Unary::Times(n) => binary(Binary::Mul, &Phrase::plain(n), a),
                    Unary::Over(n) => binary(Binary::Div, a, &Phrase::plain(n)),
                    Unary::Modulo(n) => binary(Binary::Mod, a, &Phrase::plain(n)),
                    Unary::Square => Phrase::fill("{0}**2", "the square of {0}", &[a]),
                    Unary::Root => Phrase::fill("isqrt({0})", "the whole square root of {0}", &[a]),
                    Unary::Negated => Phrase::fill("-{0}", "minus {0}", &[a]),
                }
            }
        }
    }
}

impl Recipe {
    /// Roughly how many recipes have simpler parts.
    fn rank(&self) -> usize {
        match *self {
            Recipe::Leaf(_) => 0,
            Recipe::Unary(_, a) => 4 * a,
            Recipe::Binary(_, a, b) => (a + 1) * (b + 1),
        }
    }
}

/// The numbers worth dividing by: the smallest, those in the rules, and one more than those.
pub(super) fn moduli(constants: &[i64]) -> Vec<i32> {
    let own = constants.iter().filter_map(|&n| i32::try_from(n).ok()).filter(|n| (3..1 << 16).contains(n));
    [2, 3, 4].into_iter().chain(own.take(3).flat_map(|n| [n, n + 1])).unique().collect()
}

/// A hash that adds when columns do, so that one term of a sum can be looked up from the other.
fn fingerprint(column: &[i32]) -> u64 {
    column.iter().fold(0, |hash: u64, &n| hash.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(n as u64))
}
