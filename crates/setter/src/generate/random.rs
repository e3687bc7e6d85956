//! Random choices at a given scale.

use std::{collections::BTreeSet, ops::RangeInclusive};

use dashu_int::{UBig, ops::BitTest};
use fastrand::Rng;
use foregone_rules::Int;

use super::build::Chooser;
use crate::input::GraphKind;

/// Where programs and people tend to slip: the ends of integer and floating-point types.
const NOTABLE_BITS: [usize; 9] = [8, 15, 16, 24, 31, 32, 53, 62, 63];

/// What kind of values to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Numbers within this distance of their simplest value, and sizes of about its square root.
    Within(u32),
    /// The ends of each range and notable powers, in short inputs.
    Boundary,
    /// Every order of magnitude alike.
    Spread,
    /// The longest inputs and the largest numbers.
    Largest,
}

pub(crate) struct Random<'a> {
    pub rng: &'a mut Rng,
    pub scale: Scale,
}

impl Random<'_> {
    fn uniform(&mut self, range: &RangeInclusive<Int>) -> Int {
        let span = range.end() - range.start();
        if let Ok(span) = u128::try_from(&span) {
            return range.start() + self.rng.u128(..=span);
        }
        let mut bytes = vec![0; span.bit_len() / 8 + 9];
        self.rng.fill(&mut bytes);
        range.start() + Int::from(UBig::from_le_bytes(&bytes)) % (span + 1)
    }

    /// The part of a range that this scale draws from.
    fn narrowed(&mut self, range: &RangeInclusive<Int>, is_size: bool) -> RangeInclusive<Int> {
        let (least, most) = (range.start().clone(), range.end().clone());
        let reach: Int = match self.scale {
            Scale::Within(reach) if is_size => (reach.isqrt() + 1).into(),
            Scale::Within(reach) => reach.into(),
            Scale::Boundary if is_size => 3.into(),
            Scale::Spread => Int::ONE << self.rng.usize(1..=(&most - &least).bit_len().max(1)),
            // Not always the very largest, as the parity of a length often decides a game.
            Scale::Largest if is_size || self.rng.u8(..8) == 0 => return (&most - self.rng.u8(..4)).max(least)..=most,
            Scale::Boundary | Scale::Largest => return least..=most,
        };
        let centre = Int::ZERO.clamp(least.clone(), most.clone());
        (&centre - &reach).max(least)..=(centre + reach).min(most)
    }

    fn notable(&mut self, range: &RangeInclusive<Int>) -> Int {
        let bits = range.end().bit_len();
        let near = match self.rng.u8(..8) {
            0..=2 => range.start().clone(),
            3..=5 => range.end().clone(),
            6 => {
                self.rng.choice(NOTABLE_BITS).filter(|&notable| notable < bits).map_or(Int::ZERO, |bit| Int::ONE << bit)
            }
            _ => Int::from(10).pow(self.rng.usize(..=bits * 3 / 10)),
        };
        (near + self.rng.i8(-2..=2)).clamp(range.start().clone(), range.end().clone())
    }

    /// A number with as many digits as `like`, made of only two different ones.
    fn repetitive(&mut self, like: &Int) -> Option<Int> {
        let palette = [self.rng.char('1'..='9'), self.rng.char('0'..='9')];
        self.letters(like.to_string().len(), &palette).into_iter().collect::<String>().parse().ok()
    }
}

impl Chooser for Random<'_> {
    fn number(&mut self, range: &RangeInclusive<Int>, is_size: bool) -> Int {
        if self.scale == Scale::Boundary && !is_size {
            return self.notable(range);
        }
        let range = self.narrowed(range, is_size);
        let number = self.uniform(&range);
        let patterned = (!is_size && self.rng.u8(..6) == 0).then(|| self.repetitive(&number)).flatten();
        patterned.filter(|patterned| range.contains(patterned)).unwrap_or(number)
    }

    fn numbers(&mut self, count: usize, whole: &RangeInclusive<Int>, distinct: bool) -> Vec<Int> {
        let range = self.narrowed(whole, false);
        if distinct {
            // Floyd's sampling, from the whole range if the narrow one is too tight.
            let range = if range.end() - range.start() >= count.into() { &range } else { whole };
            let mut chosen = BTreeSet::new();
            for top in (0..count).rev().map(|left| (range.end() - left).max(range.start().clone())) {
                if !chosen.insert(self.uniform(&(range.start().clone()..=top.clone()))) {
                    chosen.insert(top);
                }
            }
            let mut numbers: Vec<Int> = chosen.into_iter().collect();
            numbers.resize(count, range.end().clone());
            self.rng.shuffle(&mut numbers);
            return numbers;
        }
        let kinds = match self.rng.u8(..8) {
            _ if self.scale == Scale::Boundary => self.rng.usize(1..=3),
            0 => self.rng.usize(1..=3),
            _ => return (0..count).map(|_| self.uniform(&range)).collect(),
        };
        let palette: Vec<Int> = (0..kinds).map(|_| self.number(whole, false)).collect();
        (0..count).map(|_| palette[self.index(kinds)].clone()).collect()
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.u64(..count as u64) as usize
    }

    fn letters(&mut self, count: usize, letters: &[char]) -> Vec<char> {
        let (favourite, bias) = (letters[self.index(letters.len())], [0, 0, 5, 8][self.index(4)]);
        (0..count)
            .map(|_| if self.rng.u8(..10) < bias { favourite } else { letters[self.index(letters.len())] })
            .collect()
    }

    fn edges(&mut self, kind: GraphKind, vertices: usize, count: usize) -> Vec<(usize, usize)> {
        let mut edges = BTreeSet::new();
        if kind.is_connected() {
            // A path, a deep tree, a star, a binary tree, or a random one.
            let style = self.index(8);
            let mut parent = |child: usize| match style {
                0 => child - 1,
                1 | 2 => child - 1 - self.index(child.min(4)),
                3 => self.index(child.min(2)),
                4 => (child - 1) / 2,
                _ => self.index(child),
            };
            edges.extend((1..vertices).map(|child| (parent(child), child)));
        }
        let possible = vertices * (vertices - 1) / if kind == GraphKind::Digraph { 1 } else { 2 };
        while edges.len() < count.min(possible) {
            let (from, to) = (self.index(vertices), self.index(vertices));
            let edge = if kind == GraphKind::Digraph { (from, to) } else { (from.min(to), from.max(to)) };
            edges.extend((from != to).then_some(edge));
        }
        let mut names: Vec<usize> = (0..vertices).collect();
        self.rng.shuffle(&mut names);
        let mut edges: Vec<_> = edges.into_iter().map(|(from, to)| (names[from], names[to])).collect();
        self.rng.shuffle(&mut edges);
        edges
    }
}
