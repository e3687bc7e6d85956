//! Solving for one variable again and again, by tables.
//!
//! A search over the unknown's digits has to guess, and backtracks. Here a first pass, from the last column, finds at each
//! one the set of states from which the rest can be accepted. The second pass then never takes a wrong digit.

use dashu_int::UBig;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::{Automaton, Node, Var, Word};

/// The most entries in a table that is still quick to build and stays in the cache.
const MOST_ENTRIES: usize = 1 << 16;

/// An automaton, and the variable to solve it for.
#[derive(Clone, Debug)]
pub struct Chooser {
    automaton: Automaton,
    unknown: Var,
    tables: Option<Tables>,
}

/// A symbol is a column of the known digits. A case is a set's number times `symbols`, plus a symbol.
#[derive(Clone, Debug)]
struct Tables {
    /// For each case, the first case of the set that leads into its set on its symbol.
    earlier: Vec<u16>,
    /// For each case and then each state, the least digit that leads into the set, and where.
    steps: Vec<(u8, u8)>,
}

impl Chooser {
    /// Tabulates `automaton`, if it is small.
    pub fn new(automaton: Automaton, unknown: Var) -> Self {
        Self { tables: automaton.layer_of(unknown).and_then(|free| Tables::new(&automaton, free)), automaton, unknown }
    }

    /// What it solves.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// The same as [`Automaton::solutions`].
    pub fn solutions(&self, word: &Word, most: usize) -> Vec<UBig> {
        let quick = self.tables.as_ref().filter(|_| most == 1).and_then(|tables| self.least(tables, word));
        quick.map_or_else(|| self.automaton.solutions(self.unknown, word, most), |least| vec![least])
    }

    /// The least solution, if it is no longer than the longest known value.
    fn least(&self, tables: &Tables, word: &Word) -> Option<UBig> {
        let Automaton { numeration, tracks, accepting, .. } = &self.automaton;
        let known = || tracks.iter().filter(|&&var| var != self.unknown).map(|&var| word.digits(var));
        let mut cases: SmallVec<[u16; 128]> = smallvec![0; known().map(<[u8]>::len).max()?];
        for (digits, place) in known().zip(0..) {
            let weight = (numeration.radix() as u16).pow(place);
            cases.iter_mut().zip(digits).for_each(|(symbol, &digit)| *symbol += weight * u16::from(digit));
        }
        cases.iter_mut().fold(0, |set, case| {
            *case += set;
            tables.earlier[usize::from(*case)]
        });
        let (mut digits, mut state): (SmallVec<[u8; 128]>, _) =
            (smallvec![0; cases.len()], self.automaton.start() as u8);
        for (digit, &case) in digits.iter_mut().zip(cases.iter().rev()) {
            (*digit, state) = tables.steps[usize::from(case) * accepting.len() + usize::from(state)];
        }
        accepting[usize::from(state)].then(|| numeration.read(&digits))
    }
}

impl Tables {
    fn new(automaton: &Automaton, free: usize) -> Option<Self> {
        let (radix, states, depth) = (automaton.numeration.radix(), automaton.accepting.len(), automaton.tracks.len());
        let symbols =
            radix.checked_pow(depth as u32 - 1).filter(|&symbols| symbols <= MOST_ENTRIES && states <= 128)?;
        let next = |state: usize, symbol: usize, digit: usize| {
            let known = |place: usize| symbol / radix.pow(place as u32) % radix;
            let read = |layer: usize| if layer == free { digit } else { known(layer - usize::from(layer > free)) };
            (0..depth).fold(state as Node, |node, layer| automaton.step(layer, node, read(layer))) as u8
        };
        (symbols * states * radix <= MOST_ENTRIES).then_some(())?;
        let target = |at: usize| next(at / radix % states, at / radix / states, at % radix);
        let targets: Vec<u8> = (0..symbols * states * radix).map(target).collect();

        let accepted = (0..states).map(|state| u128::from(automaton.accepting[state]) << state).sum::<u128>();
        let (mut sets, mut numbers) = (vec![accepted], FxHashMap::from_iter([(accepted, 0)]));
        let mut tables = Self { earlier: Vec::new(), steps: Vec::new() };
        while let Some(&set) = sets.get(tables.earlier.len() / symbols) {
            (sets.len() * symbols * states <= MOST_ENTRIES).then_some(())?;
            for on_symbol in targets.chunks(states * radix) {
                let mut earlier = 0;
                for (state, targets) in on_symbol.chunks(radix).enumerate() {
                    let step = targets.iter().position(|&target| set >> target & 1 == 1);
                    earlier |= u128::from(step.is_some()) << state;
                    tables.steps.push(step.map_or((0, Automaton::DEAD as u8), |digit| (digit as u8, targets[digit])));
                }
                let number = *numbers.entry(earlier).or_insert_with(|| {
                    sets.push(earlier);
                    sets.len() - 1
                });
                tables.earlier.push(u16::try_from(number * symbols).ok()?);
            }
        }
        Some(tables)
    }
}
