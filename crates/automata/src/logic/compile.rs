//! From a formula to its automaton.

use dashu_int::IBig;

use crate::sets::Relation;
use crate::{Atom, Automaton, Decider, Error, Formula, Result, Term, Var};

impl Decider<'_> {
    /// The automaton of the values of the free variables that make `formula` true.
    pub fn compile(&self, formula: &Formula) -> Result<Automaton> {
        match formula {
            Formula::Truth(truth) => Ok(Automaton::constant(self.numeration, *truth)),
            Formula::Zero(term) => self.atomic(formula, Relation::Zero, term),
            Formula::AtMostZero(term) => self.atomic(formula, Relation::AtMostZero, term),
            Formula::MultipleOf(modulus, term) => self.atomic(formula, Relation::MultipleOf(*modulus), term),
            Formula::PowerOf(base, term) => {
                let var = self.fresh();
                self.eliminate(vec![var], vec![self.power(var, *base)?, self.compile(&term.equals(&var.into()))?])
            }
            Formula::Not(inner) => self.not(&self.compile(inner)?),
            Formula::All(parts) => self.eliminate(Vec::new(), self.compile_each(parts)?),
            Formula::Any(parts) => self.union(self.compile_each(parts)?),
            Formula::Exists(vars, body) => self.quantified(vars, body),
        }
    }

    /// The tuples in any of the sets.
    pub fn union(&self, sets: Vec<Automaton>) -> Result<Automaton> {
        let union = sets.into_iter().map(Ok).reduce(|union, set| self.or(&union?, &set?));
        union.unwrap_or_else(|| Ok(Automaton::constant(self.numeration, false)))
    }

    fn compile_each(&self, formulas: &[Formula]) -> Result<Vec<Automaton>> {
        formulas.iter().map(|formula| self.compile(formula)).collect()
    }

    /// A variable that an equation determines is substituted away, which saves a track and a projection.
    fn quantified(&self, vars: &[Var], body: &Formula) -> Result<Automaton> {
        if let Formula::Any(parts) = body {
            return self.union(parts.iter().map(|part| self.quantified(vars, part)).collect::<Result<_>>()?);
        }
        let Some((var, value)) = body.conjuncts().iter().find_map(|part| solve(part, vars)) else {
            return self.eliminate(vars.to_vec(), self.compile_each(body.conjuncts())?);
        };
        let rest = body.substitute(&|other| (other == var).then(|| value.clone()));
        let others = vars.iter().copied().filter(|&other| other != var);
        self.compile(&Formula::exists(others, Term::default().at_most(&value).and(&rest)))
    }

    /// Intersects `sets` and projects `vars` away, each as early as it can go and the narrowest first.
    pub fn eliminate(&self, mut vars: Vec<Var>, mut sets: Vec<Automaton>) -> Result<Automaton> {
        loop {
            let neighbours = |var: Var| {
                let mut tracks: Vec<Var> =
                    sets.iter().filter(|set| set.layer_of(var).is_some()).flat_map(|set| set.tracks.clone()).collect();
                tracks.sort_unstable();
                tracks.dedup();
                tracks
            };
            let Some(index) = (0..vars.len()).rev().min_by_key(|&index| neighbours(vars[index]).len()) else {
                return self.intersection(sets);
            };
            let var = vars.remove(index);
            let near = neighbours(var);
            // A set that adds no track can only narrow the product.
            let bucket = sets.extract_if(.., |set| set.tracks.iter().all(|track| near.contains(track))).collect();
            sets.push(self.exists(&[var], self.intersection(bucket)?)?);
        }
    }

    fn intersection(&self, mut sets: Vec<Automaton>) -> Result<Automaton> {
        sets.sort_by_key(Automaton::edges);
        sets.dedup();
        let intersection = sets.into_iter().map(Ok).reduce(|all, set| self.and(&all?, &set?));
        intersection.unwrap_or_else(|| Ok(Automaton::constant(self.numeration, true)))
    }

    /// `formula` says that `term` stands in `relation` to zero. Its atoms are named or split until it is linear.
    fn atomic(&self, formula: &Formula, relation: Relation, term: &Term) -> Result<Automaton> {
        let mut linear = Vec::new();
        for (index, (atom, factor)) in term.parts().iter().enumerate() {
            let with = |value: Term| formula.about(term.without(index) + value * factor.clone());
            return match atom {
                Atom::Var(var) => {
                    linear.push((*var, factor.clone()));
                    continue;
                }
                Atom::Choice(choice) => {
                    self.compile(&choice.0.select(&with(choice.1.clone()), &with(choice.2.clone())))
                }
                Atom::Quotient(dividend, divisor) => self.compile(&self.with_quotient(dividend, *divisor, with)),
                Atom::Remainder(dividend, divisor) => {
                    let var = self.fresh();
                    let small = Term::from(var).less_than(&IBig::from(*divisor).into());
                    let congruent = Formula::multiple_of(*divisor, Term::clone(dividend) - var);
                    let remainder = self.compile(&small.and(&congruent))?;
                    self.eliminate(vec![var], vec![remainder, self.compile(&with(var.into()))?])
                }
                Atom::Bits(op, operands) => {
                    let vars = [self.fresh(), self.fresh(), self.fresh()];
                    let ceilings = operands[0].ceiling().zip(operands[1].ceiling()).map(<[u64; 2]>::from);
                    let operation = self.bitwise(*op, vars, ceilings)?;
                    let [left, right] = [0, 1].map(|side| operands[side].equals(&vars[side].into()));
                    let mut sets = self.compile_each(&[left, right, with(vars[2].into())])?;
                    sets.push(operation);
                    self.eliminate(vars.to_vec(), sets)
                }
                Atom::Root(radicand, factor) => self.with_root(*radicand, factor, with),
            };
        }
        self.linear(relation, &linear, term.offset())
    }

    fn with_quotient(&self, dividend: &Term, divisor: u64, statement: impl Fn(Term) -> Formula) -> Formula {
        let var = self.fresh();
        let case = |quotient: Term| {
            let floor = quotient.clone() * divisor;
            let next = floor.clone() + IBig::from(divisor);
            Formula::exists(
                [var],
                Formula::all([floor.at_most(dividend), dividend.less_than(&next), statement(quotient)]),
            )
        };
        let negative = (!dividend.is_natural()).then(|| case(-Term::from(var) - 1));
        Formula::any([case(var.into())].into_iter().chain(negative))
    }

    /// In Ostrowski's system for α = (a + √(a² + 4))/2, appending a zero to m gives ⌊(m + 1)α⌋ − a. And for
    /// √radicand = (p/q)·√(a² + 4), ⌊n√radicand⌋ = ⌊(⌊2pnα⌋ − apn)/q⌋.
    fn with_root(&self, radicand: u64, factor: &Term, statement: impl Fn(Term) -> Formula) -> Result<Automaton> {
        let (p, q) = self.numeration.ratio_to_root(radicand).ok_or(Error::Inexpressible)?;
        let a = u64::from(self.numeration.a);
        let [before, shifted, size, scaled] = [self.fresh(), self.fresh(), self.fresh(), self.fresh()];
        let n = Term::from(size);
        let mut sets = self.compile_each(&[
            (Term::from(before) + 1).equals(&(n.clone() * (2 * p))),
            (Term::from(shifted) + IBig::from(a) - n.clone() * (a * p)).equals(&scaled.into()),
        ])?;
        sets.push(self.shifted([before, shifted])?);
        let positive = self.eliminate(vec![before, shifted], sets)?;
        let multiple = self.or(&positive, &self.compile(&Formula::zero(n.clone() + scaled))?)?;
        let mut sets = self.compile_each(&[factor.abs().equals(&n), statement(Term::from(scaled).quotient(q))])?;
        sets.push(multiple);
        self.eliminate(vec![size, scaled], sets)
    }
}

/// One of `vars` and its value, if `equation` is linear and gives it without a division.
fn solve(equation: &Formula, vars: &[Var]) -> Option<(Var, Term)> {
    let Formula::Zero(term) = equation else { return None };
    if !term.parts().iter().all(|(atom, _)| matches!(atom, Atom::Var(_))) {
        return None;
    }
    term.parts().iter().enumerate().find_map(|(index, (atom, factor))| match atom {
        Atom::Var(var) if vars.contains(var) && *factor == factor.signum() => {
            Some((*var, term.without(index) * -factor))
        }
        _ => None,
    })
}
