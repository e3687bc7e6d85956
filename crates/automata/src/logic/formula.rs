//! Statements about natural numbers. The constructors fold whatever is plain without an automaton.

use std::ops::Not;
use std::sync::Arc;

use dashu_int::IBig;

use crate::{Atom, Term, Var};

/// A first-order statement whose variables range over the natural numbers.
///
/// A bound variable must not also occur free, nor be bound again inside its own scope.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Formula {
    /// True or false outright.
    Truth(bool),
    /// The term is 0.
    Zero(Term),
    /// The term is 0 or negative.
    AtMostZero(Term),
    /// The term is a multiple of the positive number.
    MultipleOf(u64, Term),
    /// The term is a power of the number, which is at least 2. 1 counts.
    PowerOf(u64, Term),
    /// Negation.
    Not(Arc<Formula>),
    /// Conjunction.
    All(Arc<[Formula]>),
    /// Disjunction.
    Any(Arc<[Formula]>),
    /// Some values of the variables make the formula true.
    Exists(Vec<Var>, Arc<Formula>),
}

impl Term {
    /// `self == other`.
    pub fn equals(&self, other: &Self) -> Formula {
        Formula::zero(self.clone() - other.clone())
    }

    /// `self <= other`.
    pub fn at_most(&self, other: &Self) -> Formula {
        Formula::at_most_zero(self.clone() - other.clone())
    }

    /// `self < other`.
    pub fn less_than(&self, other: &Self) -> Formula {
        Formula::at_most_zero(self.clone() - other.clone() + 1)
    }
}

impl Formula {
    /// The conjunction of `parts`.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(true, parts)
    }

    /// The disjunction of `parts`.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(false, parts)
    }

    fn connect(conjunction: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Truth(truth) if truth == conjunction => {}
                Self::Truth(_) => return part,
                Self::All(inner) if conjunction => flat.extend_from_slice(&inner),
                Self::Any(inner) if !conjunction => flat.extend_from_slice(&inner),
                _ => flat.push(part),
            }
        }
        match flat.len() {
            0 => Self::Truth(conjunction),
            1 => flat.remove(0),
            _ if conjunction => Self::All(flat.into()),
            _ => Self::Any(flat.into()),
        }
    }

    /// Both hold.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        Self::all([self.clone(), other.clone()])
    }

    /// `then` where this holds, and `otherwise` elsewhere.
    #[must_use]
    pub fn select(&self, then: &Self, otherwise: &Self) -> Self {
        Self::any([self.and(then), (!self.clone()).and(otherwise)])
    }

    /// Some values of `vars` satisfy `body`.
    pub fn exists(vars: impl IntoIterator<Item = Var>, body: Self) -> Self {
        let mut vars: Vec<Var> = vars.into_iter().collect();
        match body {
            Self::Truth(_) => body,
            _ if vars.is_empty() => body,
            Self::Exists(inner, body) => {
                vars.extend(inner);
                Self::Exists(vars, body)
            }
            _ => Self::Exists(vars, Arc::new(body)),
        }
    }

    /// `term` is a multiple of the positive `modulus`.
    pub fn multiple_of(modulus: u64, term: Term) -> Self {
        match term.remainder(modulus).as_constant() {
            Some(remainder) => Self::Truth(remainder.is_zero()),
            None => Self::MultipleOf(modulus, term),
        }
    }

    /// `term` is a power of `base`, which is at least 2.
    pub fn power_of(base: u64, term: Term) -> Self {
        let Some(value) = term.as_constant() else { return Self::PowerOf(base, term) };
        let mut powers = std::iter::successors(Some(IBig::ONE), |power| Some(power * base));
        Self::Truth(powers.find(|power| power >= value).as_ref() == Some(value))
    }

    pub(crate) fn zero(term: Term) -> Self {
        match term.parts() {
            [] => Self::Truth(term.offset().is_zero()),
            [(Atom::Remainder(dividend, modulus), factor)] if *factor == factor.signum() => {
                let remainder = -term.offset() * factor;
                let possible = IBig::ZERO <= remainder && remainder < IBig::from(*modulus);
                Self::Truth(possible).and(&Self::multiple_of(*modulus, Term::clone(dividend) - remainder))
            }
            _ => Self::Zero(term),
        }
    }

    pub(crate) fn at_most_zero(term: Term) -> Self {
        if (term.clone() - 1).is_natural() {
            Self::Truth(false)
        } else if (-term.clone()).is_natural() {
            Self::Truth(true)
        } else {
            Self::AtMostZero(term)
        }
    }

    /// The statements that this one is the conjunction of.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::Truth(true) => &[],
            Self::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// The same kind of atomic statement about another term.
    pub(crate) fn about(&self, term: Term) -> Self {
        match *self {
            Self::Zero(_) => Self::zero(term),
            Self::AtMostZero(_) => Self::at_most_zero(term),
            Self::MultipleOf(modulus, _) => Self::multiple_of(modulus, term),
            Self::PowerOf(base, _) => Self::power_of(base, term),
            _ => self.clone(),
        }
    }

    /// The formula with its free variables replaced where `value` gives a replacement, and simplified.
    #[must_use]
    pub fn substitute(&self, value: &dyn Fn(Var) -> Option<Term>) -> Self {
        match self {
            Self::Truth(_) => self.clone(),
            Self::Zero(term) | Self::AtMostZero(term) | Self::MultipleOf(_, term) | Self::PowerOf(_, term) => {
                self.about(term.substitute(value))
            }
            Self::Not(inner) => !inner.substitute(value),
            Self::All(parts) => Self::all(parts.iter().map(|part| part.substitute(value))),
            Self::Any(parts) => Self::any(parts.iter().map(|part| part.substitute(value))),
            Self::Exists(vars, body) => {
                Self::exists(vars.clone(), body.substitute(&|var| if vars.contains(&var) { None } else { value(var) }))
            }
        }
    }

    /// Calls `visit` on every term in the formula, and on the terms inside those.
    pub fn walk(&self, visit: &mut dyn FnMut(&Term)) {
        self.atoms(&mut |atom| {
            if let Self::Zero(term) | Self::AtMostZero(term) | Self::MultipleOf(_, term) | Self::PowerOf(_, term) = atom
            {
                term.walk(visit);
            }
        });
    }

    /// Calls `visit` on each statement that the connectives and quantifiers join.
    pub fn atoms(&self, visit: &mut dyn FnMut(&Self)) {
        match self {
            Self::Not(inner) | Self::Exists(_, inner) => inner.atoms(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.atoms(visit)),
            _ => visit(self),
        }
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Truth(truth) => Self::Truth(!truth),
            Self::AtMostZero(term) => Self::at_most_zero(-term + 1),
            Self::Not(inner) => Arc::unwrap_or_clone(inner),
            _ => Self::Not(Arc::new(self)),
        }
    }
}
