//! Answers by cases: which move wins where, and what the Grundy value is.
//!
//! An answer is fitted to sample positions. The positions in which it is right are then worked out exactly, so a list
//! of cases that leaves none over is proved.

use foregone_automata::{self as automata, Automaton, Decider, Formula, Word};
use foregone_rules::{Budget, Expr, Int, Kind, Player, Type};
use itertools::Itertools;

use super::CHECK_STEPS;
use super::sample::{far_members, first_box, for_each_in_box};
use super::vocabulary::Feature;
use crate::linear::law::Extent;
use crate::linear::points::Points;
use crate::linear::{Law, Result, Role, Symbolic};

const MOST_CASES: usize = 12;
const LONGEST_CONDITION: usize = 120;
const NEAR_POSITIONS: usize = 96;
/// How many near positions a far one counts for. An answer that fits far out is general.
const FAR_WEIGHT: usize = 8;

/// One line of an answer by cases. The first line that applies is the one to use.
#[derive(Clone, Debug)]
pub struct Case<T> {
    /// When it applies; `true` for the last. If there is no short way to say it: whenever the answer is right, which
    /// for a move means that it is legal and leaves the opponent a loss.
    pub when: Option<Expr>,
    /// What to do, or what the value is.
    pub answer: T,
}

/// A move with its arguments as expressions over the position.
#[derive(Clone, Debug)]
pub struct Play {
    /// The index of the move in the rules.
    pub rule: usize,
    /// One for each parameter.
    pub args: Vec<Expr>,
}

/// An answer, the positions in which it is right, and what it is made of, which may also tell where that is.
struct Proposal<T> {
    answer: T,
    right: Automaton,
    features: Vec<Feature>,
}

/// Sample positions, each with the numbers that an answer should give there.
struct Targets {
    points: Points,
    weights: Vec<usize>,
    numbers: Vec<Vec<i64>>,
}

impl Law {
    /// A winning move for every position of the scope in which `mover` wins and play goes on, if a few cases suffice.
    pub fn strategy(&self, mover: Player, budget: &Budget) -> Result<Option<Vec<Case<Play>>>> {
        if let Some(general) = &self.found.general {
            let mut cases = general.law.strategy(mover, budget)?;
            for Case { when, answer } in cases.iter_mut().flatten() {
                when.iter_mut().chain(&mut answer.args).for_each(|expr| *expr = general.specialised(expr.clone()));
            }
            return Ok(cases);
        }
        let model = self.model();
        let pinned = |set: &Automaton, decider: &Decider| self.pinned(set, mover, false, Extent::Play, decider);
        let winning: Vec<Automaton> = self.decide(budget, |decider| {
            let of_the_rules = self.found.winning.iter().zip(&model.transitions).filter(|pair| pair.1.rule.is_some());
            of_the_rules.map(|pair| pinned(pair.0, decider)).collect()
        })?;
        let region = self.decide(budget, |decider| decider.union(winning.clone()))?;
        self.by_cases(region, budget, |left| {
            for (index, (transition, wins)) in model.transitions.iter().zip(&winning).enumerate() {
                let region = self.decide(budget, |decider| decider.and(left, wins))?;
                let Some(rule) = transition.rule.filter(|_| !region.is_empty()) else { continue };
                let numeric = transition
                    .args
                    .iter()
                    .filter_map(|arg| if let Symbolic::Int(term) = arg { Some(term) } else { None });
                let targets = self.targets(&region, |point, word| {
                    model.write_flag(&Role::Mover, mover == Player::Second, word);
                    let choices = self.choose(index, word, 1, budget).ok()?.pop()?;
                    let value = |track| match transition.choices.iter().position(|&choice| choice == track) {
                        Some(index) => Int::from(choices[index].clone()),
                        None => point.get(track.0 as usize / 2).copied().unwrap_or(0).into(),
                    };
                    numeric.clone().map(|term| term.value(&value)?.try_into().ok()).collect()
                });
                let Some((amounts, features, fits)) = self.amounts(targets, numeric.cloned().collect(), budget) else {
                    return Ok(None);
                };
                let mut amounts = amounts.into_iter();
                let parameters = transition.args.iter().zip(&model.program.moves[rule].parameters);
                let args = parameters.map(|(arg, parameter)| match arg {
                    Symbolic::Int(_) => amounts.next(),
                    _ => Some(Expr::new(Kind::Const(arg.constant()?), parameter.domain.ty.element()?.clone())),
                });
                let Some(args) = args.collect() else { return Ok(None) };
                let moves = self.winning_choices(index, budget)?;
                let right = self.attempt(budget, CHECK_STEPS, |decider| {
                    pinned(
                        &decider.eliminate(
                            transition.choices.clone(),
                            vec![moves.clone(), self.compile(&fits, decider)?],
                        )?,
                        decider,
                    )
                })?;
                return Ok(right.map(|right| Proposal { answer: Play { rule, args }, right, features }));
            }
            Ok(None)
        })
    }

    /// A short expression for the Grundy value, if this is a law of [`Law::find_grundy`] and one is found.
    pub fn grundy_formula(&self, extent: Extent, budget: &Budget) -> Result<Option<Expr>> {
        let Some(heap) = self.model().slot(&Role::Heap) else { return Ok(None) };
        if let Some(general) = &self.found.general {
            return Ok(general.law.grundy_formula(extent, budget)?.map(|formula| general.specialised(formula)));
        }
        let region = self.decide(budget, |decider| self.positions(None, Player::First, extent, decider))?;
        let cases = self.by_cases(region, budget, |left| {
            let value = |_: &[u64], word: &mut Word| {
                Some(vec![self.automaton().least(heap.tracks().next()?, word)?.try_into().ok()?])
            };
            let Some((mut amounts, features, fits)) =
                self.amounts(self.targets(left, value), vec![heap.term()], budget)
            else {
                return Ok(None);
            };
            let right = self.attempt(budget, CHECK_STEPS, |decider| self.grundy_fits(&fits, decider))?;
            Ok(amounts.pop().zip(right).map(|(answer, right)| Proposal { answer, right, features }))
        })?;
        let mut cases = cases.into_iter().flatten().rev();
        let last = cases.next().map(|case| case.answer);
        Ok(last.and_then(|last| cases.try_fold(last, |rest, case| Some(case.when?.select(case.answer, rest)))))
    }

    /// The positions whose Grundy value, as the heap, satisfies `condition`.
    pub(in crate::linear) fn grundy_fits(&self, condition: &Formula, decider: &Decider) -> automata::Result<Automaton> {
        let added = self.model().slots.iter().filter(|slot| !matches!(slot.role, Role::Value(_)));
        let sets = vec![self.automaton().clone(), self.compile(condition, decider)?];
        decider.eliminate(added.flat_map(|slot| slot.tracks()).collect(), sets)
    }

    /// Asks `propose` for an answer and the positions in which it is right, until none of `left` is left.
    fn by_cases<T>(
        &self,
        mut left: Automaton,
        budget: &Budget,
        mut propose: impl FnMut(&Automaton) -> Result<Option<Proposal<T>>>,
    ) -> Result<Option<Vec<Case<T>>>> {
        let mut splits = Vec::new();
        while !left.is_empty() {
            let Some(Proposal { answer, right, features }) = propose(&left)?.filter(|_| splits.len() < MOST_CASES)
            else {
                return Ok(None);
            };
            let [taken, rest] =
                self.decide(budget, |decider| Ok([decider.and(&left, &right)?, decider.minus(&left, &right)?]))?;
            left = rest.clone();
            splits.push((answer, features, [taken, rest]));
        }
        let word = |(answer, features, [taken, rest]): (T, Vec<Feature>, [Automaton; 2])| {
            let when = if rest.is_empty() {
                Some(Expr::bool(true))
            } else {
                self.separate([&taken, &rest], &self.found.bounds, &features, LONGEST_CONDITION, budget)?
            };
            Ok(Case { when, answer })
        };
        splits.into_iter().map(word).collect::<Result<_>>().map(Some)
    }

    fn targets(&self, region: &Automaton, mut numbers: impl FnMut(&[u64], &mut Word) -> Option<Vec<i64>>) -> Targets {
        let mut word = Word::new(region.numeration());
        let mut near = Vec::new();
        for_each_in_box(
            &first_box(&self.found.bounds[..region.tracks().len()], self.found.cycles.as_deref()),
            |point| {
                word.reset(region.tracks(), point);
                near.extend(region.accepts(&word).then(|| (point.to_vec(), 1)));
            },
        );
        let stride = (near.len() / NEAR_POSITIONS) | 1;
        let far = far_members(region).into_iter().map(|point| (point, FAR_WEIGHT));
        let mut targets = Targets { points: Points::new(self.model()), weights: Vec::new(), numbers: Vec::new() };
        for (point, weight) in near.into_iter().step_by(stride).chain(far) {
            word.reset(region.tracks(), &point);
            if let Some(numbers) = numbers(&point, &mut word) {
                targets.points.push(self.model(), &point);
                targets.weights.push(weight);
                targets.numbers.push(numbers);
            }
        }
        targets
    }

    /// For each of `terms`, an expression that equals it on much of `targets`, with its feature; and the condition that they all do.
    fn amounts(
        &self,
        mut targets: Targets,
        terms: Vec<automata::Term>,
        budget: &Budget,
    ) -> Option<(Vec<Expr>, Vec<Feature>, Formula)> {
        let program = &self.model().program;
        let valued = |feature: Feature| Some((targets.points.checked_values(&feature.plus(0))?, feature));
        let features = self.vocabulary(&self.found.bounds).amounts().into_iter().filter_map(valued).collect_vec();
        let (mut amounts, mut used, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
        for (index, term) in terms.iter().enumerate() {
            let offsets = |values: &[i64]| {
                targets
                    .numbers
                    .iter()
                    .zip(values)
                    .map(|(numbers, value)| numbers[index].wrapping_sub(*value))
                    .collect_vec()
            };
            let commonest = features.iter().filter_map(|(values, feature)| {
                let weighted = offsets(values).into_iter().zip(&targets.weights).sorted_unstable().collect_vec();
                let runs = weighted
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|run| (run.iter().map(|pair| pair.1).sum::<usize>(), run[0].0));
                runs.max_by_key(|&(weight, offset)| (weight, std::cmp::Reverse(offset.unsigned_abs())))
                    .map(|run| (run.0, run.1, values, feature))
            });
            let best = commonest.max_set_by_key(|candidate| candidate.0);
            let (_, offset, values, feature) =
                best.into_iter().min_by_key(|best| program.show(&best.3.plus(best.1)).len())?;
            let offsets = offsets(values);
            targets.weights.iter_mut().zip(offsets).for_each(|(weight, other)| *weight *= usize::from(other == offset));
            let (amount, Symbolic::Int(value), fails) = self.read_back(&feature.plus(offset), &Type::Int, budget)?
            else {
                return None;
            };
            conditions.push(value.equals(term).and(&!fails));
            amounts.push(amount);
            used.push(feature.clone());
        }
        Some((amounts, used, Formula::all(conditions)))
    }
}
