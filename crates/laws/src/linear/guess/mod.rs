//! The search for a losing set: ever larger tables, and each way of continuing them, until a guess is proved.

mod periods;
mod sieve;
mod table;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use foregone_automata::{self as automata, Automaton, Cycle, Decider, Formula, Limit, Numeration, Word};
use foregone_rules::{Budget, Claim};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use table::{MOST_CELLS, Table, Tabulator};

use super::meter::Meter;
use super::proof::{Arena, Footing, Verdict, numerations_for};
use super::word::{Sample, Vocabulary, first_box, fit};
use super::{Result, Role, Symbolic};
use crate::NoLaw;

/// The work allowed for one guess from the first table. It grows with the table, so that a costly wrong guess cannot
/// hold up the cheap right one that a larger table gives.
const FIRST_ALLOWANCE: u64 = 1_000_000;
const LAST_ALLOWANCE: u64 = 300_000_000;
/// Beyond this many combinations of remainders, it pays to count in the base that they share.
const MANY_REMAINDERS: u64 = 100;

/// Fewer digits than this show no automaton worth the cost of a proof.
const FEWEST_DIGITS: usize = 3;
/// The longest formula that is tried as a guess, and how many losing positions beyond its box it is fitted to.
const LONGEST_GUESS: usize = 160;
const FAR_POSITIONS: usize = 48;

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
}

pub(super) fn search(footing: &Footing, arena: Arena, budget: &Budget) -> Result<Found> {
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
        allowance: LAST_ALLOWANCE / 10,
        hopeless: false,
    };
    if let Some(found) = search.try_claims()? {
        return Ok(found);
    }
    search.allowance = FIRST_ALLOWANCE;
    let unbounded = search.bounds.iter().filter(|bound| bound.is_none_or(|bound| bound > 16)).count();
    let (first_side, growth) = match unbounded {
        0 | 1 => (64u64, 4u64),
        2 => (16, 2),
        3 => (8, 2),
        _ => (4, 2),
    };
    let sides = std::iter::successors(Some(first_side), |side| side.checked_mul(growth));
    for digits in sides.map(|side| (side - 1).ilog(home.radix() as u64) as usize + 1).dedup() {
        let Some(table) = tabulator.table(footing, &search.arenas[&home], digits, budget)? else { break };
        if let Some(found) = search.try_table(&table)? {
            return Ok(found);
        }
        if search.hopeless || (table.reach().is_none() && search.allowance == LAST_ALLOWANCE) {
            break;
        }
        search.allowance = (search.allowance * 4).min(LAST_ALLOWANCE);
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
    /// A true claim may be a law that no table is large enough to show.
    fn try_claims(&mut self) -> Result<Option<Found>> {
        let model = &self.footing.model;
        let heap = model.slot(&Role::Heap);
        for claim in &model.program.claims {
            let (Claim::Losing(expr) | Claim::Grundy(expr)) = claim else { continue };
            let formula = match (model.lower(expr, self.budget), heap) {
                (Ok((Symbolic::Bool(losing), _)), None) => losing,
                (Ok((Symbolic::Int(value), _)), _) => value.equals(&heap.map(|heap| heap.term()).unwrap_or_default()),
                _ => continue,
            };
            if let Some(found) = self.try_formula(&formula, None)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn try_formula(&mut self, formula: &Formula, table: Option<&Table>) -> Result<Option<Found>> {
        let mut needed = vec![self.footing.required];
        numerations_for(formula, &mut needed);
        let numeration = needed.into_iter().flatten().next().unwrap_or(Numeration::BINARY);
        self.try_guess(numeration, table, |decider| decider.compile(formula).map(Some))
    }

    fn try_table(&mut self, table: &Table) -> Result<Option<Found>> {
        let tracks = self.footing.model.tracks();
        if let Some(cycles) = table.cycles() {
            let members: FxHashSet<&[u64]> = table.positions().collect();
            let numeration = self.footing.required.or_else(|| shared_base(&cycles)).unwrap_or(self.home);
            let repeated =
                |decider: &Decider| decider.periodic(&tracks, &cycles, |point| members.contains(point)).map(Some);
            if let Some(found) = self.try_guess(numeration, Some(table), repeated)? {
                return Ok(Some(Found { cycles: Some(cycles), ..found }));
            }
        }
        let Some(reach) = table.reach().filter(|_| !self.hopeless) else { return Ok(None) };
        // The endings are known, and the rest may be simpler without them.
        let samples = [&table.losing[..], &table.losing[..table.endings]];
        let samples = &samples[..1 + usize::from(table.losing.len() - table.endings > 4 * tracks.len())];
        for numeration in self.numerations() {
            // Any table fits some automaton, so a good part of it is kept back to test the guess on.
            let digits = numeration.weights().take_while(|&weight| 4 * weight <= 3 * reach).count().saturating_sub(1);
            for members in samples.iter().filter(|_| digits >= FEWEST_DIGITS) {
                let learnt = |decider: &Decider| {
                    let guess = decider.learn(&tracks, members, digits)?;
                    Ok(guess.filter(|guess| fits(guess, members, &table.sides)))
                };
                if let Some(found) = self.try_guess(numeration, Some(table), learnt)? {
                    return Ok(Some(found));
                }
            }
        }
        match self.formula_for(table)? {
            Some(formula) => self.try_formula(&formula, Some(table)),
            None => Ok(None),
        }
    }

    /// A short formula that fits `table`. It may need far fewer positions to show than its automaton does.
    fn formula_for(&self, table: &Table) -> Result<Option<Formula>> {
        let model = &self.footing.model;
        let mut sides = first_box(&self.bounds, None);
        if model.values().count() < model.slots.len() || table.reach() < sides.iter().max().map(|side| 4 * side) {
            return Ok(None);
        }
        sides.iter_mut().zip(&table.sides).for_each(|(side, tabled)| *side = (*side).min(*tabled));
        let mut rng = fastrand::Rng::with_seed(0);
        let mut far = rng.choose_multiple(table.positions().map(<[u64]>::to_vec), FAR_POSITIONS);
        far.extend((0..FAR_POSITIONS / 4).map(|_| table.sides.iter().map(|&side| rng.u64(..side)).collect()));
        let (members, tracks) = (table.positions().collect::<FxHashSet<_>>(), model.tracks());
        let (scope, mut word) = (&self.arenas[&self.home].scope, Word::new(self.home));
        let sample = Sample::new(model, &sides, &far, |point| {
            word.reset(&tracks, point);
            (point.iter().zip(&table.sides).all(|(value, side)| value < side) && scope.accepts(&word))
                .then(|| members.contains(point))
        });
        let vocabulary = Vocabulary::new(model, None, self.footing.required);
        let Some(expr) = fit(&sample, &vocabulary, &model.program, LONGEST_GUESS, self.budget)? else {
            return Ok(None);
        };
        Ok(if let Ok((Symbolic::Bool(formula), _)) = model.lower(&expr, self.budget) { Some(formula) } else { None })
    }

    /// Base 2, Fibonacci, the bases that the rules suggest, and the other small systems.
    fn numerations(&self) -> Vec<Numeration> {
        if let Some(required) = self.footing.required {
            return vec![required];
        }
        let vocabulary = Vocabulary::new(&self.footing.model, None, None);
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
        let found = Meter::new(self.budget, self.allowance).attempt(numeration, |decider| {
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
fn fits(guess: &Automaton, members: &[u64], sides: &[u64]) -> bool {
    let mut word = Word::new(guess.numeration());
    let accepted = members.rchunks_exact(sides.len()).all(|member| {
        word.reset(guess.tracks(), member);
        guess.accepts(&word)
    });
    let ranges = sides.iter().map(|side| UBig::ZERO..=UBig::from(side - 1)).collect_vec();
    accepted && guess.count(&ranges, Limit::NONE) == Ok((members.len() / sides.len()).into())
}
