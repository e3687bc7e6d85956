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
        // Backwards, so that choices are split last: each split would compile the other atoms twice.
        for (index, (atom, factor)) in term.parts().iter().enumerate().rev() {
            let with = |value: Term| formula.about(term.without(index) + value * factor.clone());
            return match atom {
                Atom::Var(var) => {
                    linear.insert(0, (*var, factor.clone()));
                    continue;
                }
                Atom::Choice(choice) => {
                    self.compile(&choice.0.select(&with(choice.1.clone()), &with(choice.2.clone())))
                }
                Atom::Quotient(dividend, divisor) => match dividend.parts() {
                    [rest @ .., (Atom::Root(radicand, factor), one)] if one.is_one() => {
                        self.with_root((*radicand, factor), dividend.without(rest.len()), *divisor, with)
                    }
                    _ => self.compile(&self.with_quotient(dividend, *divisor, with)),
                },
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
                Atom::Root(radicand, factor) => self.with_root((*radicand, factor), Term::default(), 1, with),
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

    /// Names ⌊(isqrt(radicand · factor²) + rest)/divisor⌋ in `statement`.
    ///
    /// With α = (a + √(a² + 4))/2, n = |factor| and √radicand = (p/q)·√(a² + 4), that is
    /// ⌊(2pnα − apn + q·rest)/(q·divisor)⌋. For the golden ratio and its kin the fraction cancels to ⌊nα⌋ + linear.
    fn with_root(
        &self,
        root: (u64, &Term),
        rest: Term,
        divisor: u64,
        statement: impl Fn(Term) -> Formula,
    ) -> Result<Automaton> {
        let (p, q) = self.numeration.ratio_to_root(root.0).ok_or(Error::Inexpressible)?;
        let (a, size) = (u64::from(self.numeration.a), root.1.abs());
        let [n, multiple, rounded, value] = [(); 4].map(|()| self.fresh());
        let named = |(atom, factor): &(Atom, IBig)| {
            let part = Term::from(atom.clone());
            (if part == size { n.into() } else { part }) * factor.clone()
        };
        let linear =
            (rest.parts().iter().map(named).sum::<Term>() + rest.offset().clone()) * q - Term::from(n) * (a * p);
        let divisor = divisor.checked_mul(q).ok_or(Error::TooLarge)?;
        let cancelled = |common: u64| {
            let divide = |number: &IBig| (number % IBig::from(common)).is_zero().then(|| number / IBig::from(common));
            let parts = linear.parts().iter().map(|(atom, factor)| Some(Term::from(atom.clone()) * divide(factor)?));
            let linear = parts.sum::<Option<Term>>()? + divide(linear.offset())?;
            ((2 * p).is_multiple_of(common) && divisor.is_multiple_of(common)).then_some((
                2 * p / common,
                linear,
                divisor / common,
            ))
        };
        let (scale, linear, divisor) = (1..=2 * p).rev().find_map(cancelled).ok_or(Error::Inexpressible)?;
        let scaled = self.compile(&(Term::from(n) * scale).equals(&multiple.into()))?;
        let rounding = self.eliminate(vec![multiple], vec![scaled, self.times_metallic_mean([multiple, rounded])?])?;
        let result = (linear + rounded).quotient(divisor);
        // The value as a function of n has few tracks, so it is built before it meets the statement.
        let case = |signed: Term| {
            let function =
                self.eliminate(vec![rounded], vec![rounding.clone(), self.compile(&result.equals(&signed))?])?;
            if function.is_empty() {
                return Ok(Automaton::constant(self.numeration, false));
            }
            let uses = self.compile_each(&[size.equals(&n.into()), statement(signed)])?;
            self.eliminate(vec![n, value], [uses, vec![function]].concat())
        };
        self.or(&case(value.into())?, &case(-Term::from(value) - 1)?)
    }

    /// The second track is ⌊α·first⌋. In Ostrowski's system, appending a zero to m gives ⌊(m + 1)α⌋ − a.
    fn times_metallic_mean(&self, [number, rounded]: [Var; 2]) -> Result<Automaton> {
        let [before, shifted] = [self.fresh(), self.fresh()];
        let mut sets = self.compile_each(&[
            (Term::from(before) + 1).equals(&number.into()),
            (Term::from(shifted) + i64::from(self.numeration.a)).equals(&rounded.into()),
        ])?;
        sets.push(self.shifted([before, shifted])?);
        let zero = self.compile(&Formula::zero(Term::from(number) + rounded))?;
        self.or(&self.eliminate(vec![before, shifted], sets)?, &zero)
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
