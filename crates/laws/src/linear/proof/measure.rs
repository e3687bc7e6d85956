//! The proof that play ends.

use foregone_automata::{Automaton, Decider, Formula, Result, Term};
use foregone_rules::{Arith, Budget, Expr, Int};
use itertools::Itertools;

use super::arena::Moves;
use super::{Arena, bound_above};
use crate::linear::points::{Points, abs, combination, folded};
use crate::linear::{Model, Role, Symbolic};

/// The most candidates that automata are built for. Examples of moves rule out the rest.
const MOST_TRIALS: usize = 64;

/// Quantities of which every move lowers one and leaves the earlier ones as they are, so that play must end.
#[derive(Clone, Debug, Default)]
pub struct Measure {
    /// Most significant first. After them comes [`Role::Heap`], and then [`Role::Skips`], where the model has them.
    pub levels: Vec<Level>,
}

/// One quantity of a [`Measure`].
#[derive(Clone, Debug)]
pub struct Level {
    /// In the language of the rules.
    pub expr: Expr,
    /// In that of the model.
    pub term: Term,
    /// It is at least this wherever a move is possible that leaves the earlier levels as they are.
    pub floor: Int,
}

impl Measure {
    pub(super) fn find(model: &Model, arena: &Arena, decider: &Decider, budget: &Budget) -> Result<Option<Self>> {
        // An added move lowers its own slot and changes nothing that a level can read.
        let of_the_rules = arena.moves.iter().zip(&model.transitions).filter(|pair| pair.1.rule.is_some());
        let pending = of_the_rules.map(|pair| pair.0.clone()).collect();
        let (before, after) = (Points::new(model), Points::new(model));
        let mut search = Search { model, decider, budget, pending, before, after, trials: 0 };
        let mut measure = Self::default();
        loop {
            search.pending.retain(|moves| !moves.pairs.is_empty());
            if search.pending.is_empty() {
                return Ok(Some(measure));
            }
            let Some(level) = search.next_level()? else { return Ok(None) };
            measure.levels.push(level);
        }
    }

    /// Every quantity that falls, the added slots included.
    pub fn terms(&self, model: &Model) -> Vec<Term> {
        let added = [Role::Heap, Role::Skips].into_iter().filter_map(|role| Some(model.slot(&role)?.term()));
        self.levels.iter().map(|level| level.term.clone()).chain(added).collect()
    }
}

struct Search<'a> {
    model: &'a Model,
    decider: &'a Decider<'a>,
    budget: &'a Budget,
    /// The moves that no level so far lowers.
    pending: Vec<Moves>,
    /// Examples of those moves.
    before: Points,
    after: Points,
    trials: usize,
}

impl Search<'_> {
    /// One quantity that every pending move lowers, or else one that some lower and none raises.
    fn next_level(&mut self) -> Result<Option<Level>> {
        (self.before, self.after) = (Points::new(self.model), Points::new(self.model));
        for moves in self.pending.clone() {
            self.note_example(&moves, &moves.pairs);
        }
        let quantities = self.model.quantities();
        for strict in [true, false] {
            for expr in candidates(&quantities) {
                let (before, after) = (self.before.values(&expr), self.after.values(&expr));
                let falls =
                    before.iter().zip(&after).all(|(before, after)| after < before || (!strict && after == before));
                if falls && (before != after || before.is_empty()) && self.trials < MOST_TRIALS {
                    self.trials += 1;
                    if let Some(level) = self.try_level(expr, strict)? {
                        return Ok(Some(level));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Accepts `expr` as the next level if it holds up, and keeps pending only the moves that do not lower it.
    fn try_level(&mut self, expr: Expr, strict: bool) -> Result<Option<Level>> {
        let Ok((Symbolic::Int(term), Formula::Truth(false))) = self.model.lower(&expr, self.budget) else {
            return Ok(None);
        };
        let (mut floor, mut left) = (Int::ZERO, Vec::new());
        for moves in self.pending.clone() {
            let next = term.substitute(&|track| Some(moves.target(track).into()));
            let such_that = |condition: Formula| self.decider.and(&moves.pairs, &self.decider.compile(&condition)?);
            let unlowered = such_that(term.at_most(&next))?;
            let wrong = if strict { unlowered.clone() } else { such_that(term.less_than(&next))? };
            if !wrong.is_empty() {
                self.note_example(&moves, &wrong);
                return Ok(None);
            }
            if !term.is_natural() {
                let Some(bound) = bound_above(&moves.pairs, &-term.clone(), self.decider)? else { return Ok(None) };
                floor = floor.min(Int::ONE - bound);
            }
            left.push(Moves { pairs: unlowered, ..moves });
        }
        self.pending = left;
        Ok(Some(Level { expr, term, floor }))
    }

    fn note_example(&mut self, moves: &Moves, pairs: &Automaton) {
        let values: Option<Vec<u64>> =
            pairs.example().and_then(|values| values.iter().map(|value| value.try_into().ok()).collect());
        let Some(values) = values else { return };
        let value = |track| pairs.tracks().iter().position(|&other| other == track).map_or(0, |index| values[index]);
        let tracks = self.model.tracks();
        self.before.push(self.model, &tracks.iter().map(|&track| value(track)).collect_vec());
        self.after.push(self.model, &tracks.iter().map(|&track| value(moves.target(track))).collect_vec());
    }
}

/// The sum, then weighted sums with ever larger weights, then the largest, the distances from zero and the spread.
fn candidates(quantities: &[Expr]) -> impl Iterator<Item = Expr> {
    let count = quantities.len();
    let each = || quantities.iter().cloned();
    let weighted = move |weights: Vec<i64>| combination(weights.into_iter().zip(quantities), 0);
    let unit = move |index: usize| (0..count).map(move |other| i64::from(other == index));
    let singles = (0..count).flat_map(move |index| [unit(index).collect(), unit(index).map(|one| -one).collect()]);
    let differences =
        (0..count).permutations(2).map(move |pair| unit(pair[0]).zip(unit(pair[1])).map(|(a, b)| a - b).collect());
    let ramps = [(1..=count as i64).collect(), (1..=count as i64).rev().collect()];
    let weights = &[1i64, 0, -1, 2, -2, 3, -3][..[7, 7, 7, 7, 5, 3, 3].get(count).copied().unwrap_or(0)];
    let grid = std::iter::once(()).flat_map(move |()| {
        let all = std::iter::repeat_n(weights.iter().copied(), count).multi_cartesian_product();
        all.sorted_by_key(|weights| weights.iter().map(|weight| weight.abs()).sum::<i64>())
    });
    let curved = std::iter::once(()).flat_map(move |()| {
        let gaps = quantities.iter().array_combinations().map(|[a, b]| abs(combination([(1, a), (-1, b)], 0)));
        let spread = (count <= 4).then(|| folded(Arith::Add, gaps));
        let distance = (count <= 4).then(|| folded(Arith::Add, each().map(abs)));
        [(count <= 4).then(|| folded(Arith::Max, each())), distance, spread]
            .into_iter()
            .flatten()
            .chain(each().map(abs))
    });
    [vec![1; count]].into_iter().chain(singles).chain(differences).chain(ramps).chain(grid).map(weighted).chain(curved)
}
