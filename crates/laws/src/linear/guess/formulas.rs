//! Formulas as guesses: the rules' own claims, and whatever short formula fits a table.

use foregone_automata::{Atom, Formula, Numeration, Word};
use foregone_rules::{Claim, Expr};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::table::Table;
use super::{Found, Search};
use crate::linear::points::Points;
use crate::linear::proof::numerations_for;
use crate::linear::word::{Sample, Vocabulary, first_box, fit, with_bounds};
use crate::linear::{Result, Role, Symbolic};

/// The longest formula that is tried as a guess.
const LONGEST: usize = 160;
/// How many losing positions beyond its box a formula is fitted to, and how many more it is then tested on.
const FAR_POSITIONS: usize = 32;
const TEST_POSITIONS: usize = 400;
const MOST_REFITS: usize = 3;

impl Search<'_> {
    /// A true claim may be a law that no table is large enough to show.
    pub(super) fn try_claims(&mut self) -> Result<Option<Found>> {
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

    /// A formula may need far fewer positions to show than its automaton does.
    pub(super) fn try_formulas(&mut self, table: &Table) -> Result<Option<Found>> {
        match self.formula_for(table)?.map(|expr| self.footing.model.lower(&expr, self.budget)) {
            Some(Ok((Symbolic::Bool(formula), _))) => self.try_formula(&formula, Some(table)),
            _ => Ok(None),
        }
    }

    fn try_formula(&mut self, formula: &Formula, table: Option<&Table>) -> Result<Option<Found>> {
        let mut needed = vec![self.footing.required, shared_modulus(formula)];
        numerations_for(formula, &mut needed);
        for numeration in needed.into_iter().flatten().chain([Numeration::BINARY]).unique().take(2) {
            let bounded = with_bounds(formula, numeration, &self.bounds);
            if let Some(found) = self.try_guess(numeration, table, |decider| decider.compile(&bounded).map(Some))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// A short formula that fits the positions of `table` in which play goes on.
    fn formula_for(&self, table: &Table) -> Result<Option<Expr>> {
        let model = &self.footing.model;
        let mut sides = first_box(&self.bounds, None);
        let too_soon = self.unbounded() <= 2 && table.reach() < sides.iter().max().map(|side| 4 * side);
        if too_soon || model.values().count() < model.slots.len() {
            return Ok(None);
        }
        sides.iter_mut().zip(&table.sides).for_each(|(side, tabled)| *side = (*side).min(*tabled));
        let open_losses = table.positions().take(table.endings / sides.len());
        let (members, tracks) = (open_losses.clone().collect::<FxHashSet<_>>(), model.tracks());
        let (open, mut word) = (&self.arenas[&self.home].open, Word::new(self.home));
        let mut label = |point: &[u64]| {
            word.reset(&tracks, point);
            let tabled = point.iter().zip(&table.sides).all(|(value, side)| value < side);
            (tabled && open.accepts(&word)).then(|| members.contains(point))
        };
        let mut rng = fastrand::Rng::with_seed(0);
        let mut trials: Vec<Vec<u64>> =
            rng.choose_multiple(open_losses, TEST_POSITIONS).into_iter().map(Vec::from).collect();
        trials.extend((0..TEST_POSITIONS / 4).map(|_| table.sides.iter().map(|&side| rng.u64(..side)).collect()));
        // Near misses: a losing position moved one step along every axis at once, as laws often run diagonally.
        trials.extend(trials.clone().into_iter().map(|point| point.into_iter().map(|value| value + 1).collect()));
        rng.shuffle(&mut trials);
        let mut far = trials[..trials.len().min(FAR_POSITIONS)].to_vec();
        trials.retain(|point| label(point).is_some());

        let vocabulary = Vocabulary::new(model, &self.bounds, None, self.footing.required);
        let mut tests = Points::new(model);
        trials.iter().for_each(|point| tests.push(model, point));
        for _ in 0..MOST_REFITS {
            let sample = Sample::new(model, &sides, &far, &mut label);
            let Some(expr) = fit(&sample, &vocabulary, &model.program, LONGEST, self.budget)? else { break };
            let answers = trials.iter().zip(tests.truths(&expr));
            let misses = answers.filter(|(point, answer)| label(point) != Some(*answer)).map(|miss| miss.0.clone());
            let fitted = far.len();
            far.extend(misses.take(FAR_POSITIONS / 4));
            if far.len() == fitted {
                return Ok(Some(expr));
            }
        }
        Ok(None)
    }
}

/// The base in which several remainders by one large number are each a last digit.
fn shared_modulus(formula: &Formula) -> Option<Numeration> {
    let mut moduli = Vec::new();
    formula.walk(&mut |term| {
        let modulus = |part: &(Atom, _)| if let Atom::Remainder(_, modulus) = part.0 { Some(modulus) } else { None };
        moduli.extend(term.parts().iter().filter_map(modulus));
    });
    let modulus = *moduli.first()?;
    Numeration::base(modulus)
        .filter(|_| moduli.len() > 1 && moduli.iter().all_equal() && modulus > 10 && !modulus.is_power_of_two())
}
