//! The search for a losing set: ever larger tables, and each way of continuing them, until a guess is proved.

mod formulas;
mod general;
mod periods;
mod sieve;
mod table;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use foregone_automata::{self as automata, Automaton, Cycle, Decider, Limit, Numeration, Word};
use foregone_rules::Budget;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use general::General;
pub(super) use table::MOST_CELLS;
use table::{Table, Tabulator};

use super::Result;
use super::meter::Meter;
use super::proof::{Arena, Footing, Verdict};
use super::word::Vocabulary;
use crate::NoLaw;

/// The work allowed for one guess from the first table. It grows with the table, so that a costly wrong guess cannot
/// hold up the cheap right one that a larger table gives.
const FIRST_ALLOWANCE: u64 = 1_000_000;
const LAST_ALLOWANCE: u64 = 300_000_000;
/// Beyond this many combinations of remainders, it pays to count in the base that they share.
const MANY_REMAINDERS: u64 = 100;

/// Fewer digits than this show no automaton worth the cost of a proof.
const FEWEST_DIGITS: usize = 3;

/// A losing set that has passed its check.
pub(super) struct Found {
    pub arena: Arena,
    pub losing: Automaton,
    /// For each transition, the positions in which it can win.
    pub winning: Vec<Automaton>,
    /// How the set repeats along each coordinate, if that is how it was found.
    pub cycles: Option<Vec<Cycle>>,
    /// For each coordinate, a value that it never reaches.
    pub bounds: Vec<Option<u64>>,
    /// The law with variables for the rules' large constants, if that is how it was found.
    pub general: Option<Box<General>>,
}

/// Tables grow to at most `most_cells`.
pub(super) fn search(footing: &Footing, arena: Arena, most_cells: u64, budget: &Budget) -> Result<Found> {
    let home = arena.scope.numeration();
    let tabulator =
        Meter::new(budget, LAST_ALLOWANCE).insist(home, |decider| Tabulator::new(footing, &arena, decider))?;
    let mut search = Search {
        footing,
        budget,
        home,
        bounds: tabulator.bounds(),
        arenas: FxHashMap::from_iter([(home, arena)]),
        refuted: FxHashSet::default(),
        allowance: LAST_ALLOWANCE / 4,
        hopeless: false,
    };
    if let Some(found) = search.try_claims()? {
        return Ok(found);
    }
    search.allowance = FIRST_ALLOWANCE;
    let (first_side, growth) = match search.unbounded() {
        0 | 1 => (64u64, 4u64),
        2 => (16, 2),
        3 => (8, 2),
        _ => (4, 2),
    };
    let sides = std::iter::successors(Some(first_side), |side| side.checked_mul(growth));
    let lengths = sides.map(|side| (side - 1).ilog(home.radix() as u64) as usize + 1).dedup();
    for (round, digits) in lengths.enumerate() {
        let Some(table) = tabulator.table(footing, &search.arenas[&home], digits, most_cells, budget)? else { break };
        if let Some(found) = search.try_table(&table)? {
            return Ok(found);
        }
        if (round == 1 || (round == 0 && search.hopeless))
            && let Some(found) = search.try_general()?
        {
            return Ok(found);
        }
        if search.hopeless || (table.reach().is_none() && search.allowance >= LAST_ALLOWANCE) {
            break;
        }
        search.allowance = search.allowance.saturating_mul(4);
    }
    Err(NoLaw::NotFound)
}

struct Search<'a> {
    footing: &'a Footing,
    budget: &'a Budget,
    /// The numeration of the tables.
    home: Numeration,
    bounds: Vec<Option<u64>>,
    arenas: FxHashMap<Numeration, Arena>,
    refuted: FxHashSet<Automaton>,
    allowance: u64,
    /// Whether a guess first fails beyond every table, so that none can show what is wrong with it.
    hopeless: bool,
}

impl Search<'_> {
    fn unbounded(&self) -> usize {
        self.bounds.iter().filter(|bound| bound.is_none_or(|bound| bound > 16)).count()
    }

    fn try_table(&mut self, table: &Table) -> Result<Option<Found>> {
        let tracks = self.footing.model.tracks();
        if let Some(cycles) = table.cycles() {
            let first_turn =
                |point: &&[u64]| point.iter().zip(&cycles).all(|(&value, cycle)| cycle.fold(value) == value);
            let members: FxHashSet<&[u64]> = table.positions().filter(first_turn).collect();
            let numeration = self.footing.required.or_else(|| shared_base(&cycles)).unwrap_or(self.home);
            let repeated =
                |decider: &Decider| decider.periodic(&tracks, &cycles, |point| members.contains(point)).map(Some);
            if let Some(found) = self.try_guess(numeration, Some(table), repeated)? {
                return Ok(Some(Found { cycles: Some(cycles), ..found }));
            }
        }
        let Some(reach) = table.reach().filter(|_| !self.hopeless) else { return Ok(None) };
        // With many coordinates, a box deep enough to show an automaton is out of reach.
        let formula_first = self.unbounded() > 2;
        if formula_first && let Some(found) = self.try_formulas(table)? {
            return Ok(Some(found));
        }
        // The endings are known, and the rest may be simpler without them.
        let samples = [&table.losing[..], &table.losing[..table.endings]];
        let samples = &samples[..1 + usize::from(table.losing.len() - table.endings > 4 * tracks.len())];
        // The table cannot tell guesses that fit it apart, so a costlier numeration must offer a smaller automaton.
        let mut fewest_states = usize::MAX;
        for numeration in self.numerations(reach) {
            // Any table fits some automaton, so a good part of it is kept back to test the guess on.
            let digits = numeration.weights().take_while(|&weight| 4 * weight <= 3 * reach).count().saturating_sub(1);
            for members in samples.iter().filter(|_| digits >= FEWEST_DIGITS) {
                let learnt = |decider: &Decider| {
                    let guess = decider.learn(&tracks, members, digits)?;
                    let Some(guess) = guess.filter(|guess| guess.states() < fewest_states) else { return Ok(None) };
                    let fits = fits(&guess, members, &table.sides, decider.limit())?;
                    fewest_states = if fits { guess.states() } else { fewest_states };
                    Ok(fits.then_some(guess))
                };
                if let Some(found) = self.try_guess(numeration, Some(table), learnt)? {
                    return Ok(Some(found));
                }
            }
        }
        if formula_first { Ok(None) } else { self.try_formulas(table) }
    }

    /// Base 2, Fibonacci, the bases that the rules suggest, and the other small systems. A small table fits too many.
    fn numerations(&self, reach: u64) -> Vec<Numeration> {
        if let Some(required) = self.footing.required {
            return vec![required];
        }
        if reach < 64 {
            return [Numeration::BINARY, Numeration::FIBONACCI][..1 + usize::from(reach >= 32)].to_vec();
        }
        let vocabulary = Vocabulary::new(&self.footing.model, &self.bounds, None, None);
        let bases = vocabulary
            .factors()
            .iter()
            .map(|&factor| factor as u64)
            .chain([3, 5, 10])
            .filter_map(Numeration::for_powers_of);
        let recurrences = (1..=3).flat_map(|b| (2..=6).filter_map(move |a| Numeration::recurrence(a, b)));
        [Numeration::BINARY, Numeration::FIBONACCI].into_iter().chain(bases).chain(recurrences).unique().collect()
    }

    fn try_guess(
        &mut self,
        numeration: Numeration,
        table: Option<&Table>,
        guess: impl FnOnce(&Decider) -> automata::Result<Option<Automaton>>,
    ) -> Result<Option<Found>> {
        let allowance = if numeration.is_base() { self.allowance } else { self.allowance / 8 };
        let found = Meter::new(self.budget, allowance.min(LAST_ALLOWANCE)).attempt(numeration, |decider| {
            let Some(guess) = guess(decider)?.filter(|guess| !self.refuted.contains(guess)) else { return Ok(None) };
            if !self.arenas.contains_key(&numeration) {
                self.arenas.insert(numeration, Arena::new(&self.footing.model, &self.footing.scope, decider)?);
            }
            let arena = &self.arenas[&numeration];
            let losing = arena.complete(&guess, decider)?;
            match arena.check(&losing, decider)? {
                Verdict::Sound(winning) => return Ok(Some((losing, winning))),
                Verdict::Flawed(flaws) => {
                    let first = flaws.example().unwrap_or_default();
                    self.hopeless |= table.is_some() && first.iter().any(|value| *value > UBig::from(MOST_CELLS));
                    self.refuted.insert(guess);
                }
            }
            Ok(None)
        })?;
        Ok(found.flatten().and_then(|(losing, winning)| {
            Some(Found {
                arena: self.arenas.remove(&numeration)?,
                losing,
                winning,
                cycles: None,
                general: None,
                bounds: self.bounds.clone(),
            })
        }))
    }
}

/// The base in which every period is read off the last digit, where base 2 would track many remainders at once.
fn shared_base(cycles: &[Cycle]) -> Option<Numeration> {
    let periods = || cycles.iter().map(|cycle| cycle.period).filter(|&period| period > 1);
    let common = periods().try_fold(1u64, |common, period| (common / common.gcd(period)).checked_mul(period))?;
    let many = periods().count() > 1 && periods().fold(1, u64::saturating_mul) > MANY_REMAINDERS;
    Numeration::base(common).filter(|_| many && !common.is_power_of_two())
}

/// Whether `members` are exactly what `guess` accepts in the box. Most of the box had no part in the guess.
fn fits(guess: &Automaton, members: &[u64], sides: &[u64], limit: Limit) -> automata::Result<bool> {
    let mut word = Word::new(guess.numeration());
    for member in members.rchunks_exact(sides.len()) {
        limit.spend(sides.len())?;
        word.reset(guess.tracks(), member);
        if !guess.accepts(&word) {
            return Ok(false);
        }
    }
    let ranges = sides.iter().map(|side| UBig::ZERO..=UBig::from(side - 1)).collect_vec();
    Ok(guess.count(&ranges, limit)? == (members.len() / sides.len()).into())
}
