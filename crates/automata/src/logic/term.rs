//! Integer expressions, kept as linear sums of atoms.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, RemEuclid, SquareRoot, UnsignedAbs};

use crate::{Formula, Var};

/// A bitwise operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BitOp {
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
}

impl BitOp {
    pub(crate) fn apply<T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>>(self, left: T, right: T) -> T {
        match self {
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
        }
    }
}

/// A summand of a [`Term`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    /// A variable.
    Var(Var),
    /// The first term where the formula holds, and the second elsewhere.
    Choice(Arc<(Formula, Term, Term)>),
    /// The quotient by a positive number, rounded down.
    Quotient(Arc<Term>, u64),
    /// The remainder by a positive number, never negative.
    Remainder(Arc<Term>, u64),
    /// A bitwise operation. What it means for a negative operand is not specified.
    Bits(BitOp, Arc<[Term; 2]>),
    /// `isqrt(radicand · term²)`.
    Root(u64, Arc<Term>),
}

/// An integer: a constant plus multiples of distinct atoms.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    /// Ascending by atom, without zero coefficients.
    parts: Vec<(Atom, IBig)>,
    constant: IBig,
}

impl Term {
    /// The atoms, variables first, with their coefficients.
    pub fn parts(&self) -> &[(Atom, IBig)] {
        &self.parts
    }

    /// The constant summand.
    pub fn offset(&self) -> &IBig {
        &self.constant
    }

    /// Its value, if it has no atoms.
    pub fn as_constant(&self) -> Option<&IBig> {
        self.parts.is_empty().then_some(&self.constant)
    }

    /// `then` where `condition` holds, and `otherwise` elsewhere.
    pub fn choice(condition: Formula, then: Self, otherwise: Self) -> Self {
        match condition {
            Formula::Truth(false) => otherwise,
            Formula::Truth(true) => then,
            _ if then == otherwise => then,
            _ => Atom::Choice(Arc::new((condition, then, otherwise))).into(),
        }
    }

    /// The smaller of the two.
    pub fn lesser(&self, other: &Self) -> Self {
        Self::choice(self.at_most(other), self.clone(), other.clone())
    }

    /// The larger of the two.
    pub fn greater(&self, other: &Self) -> Self {
        Self::choice(self.at_most(other), other.clone(), self.clone())
    }

    /// The absolute value.
    pub fn abs(&self) -> Self {
        Self::choice(Self::default().at_most(self), self.clone(), -self.clone())
    }

    /// The quotient by a positive `divisor`, rounded down.
    pub fn quotient(&self, divisor: u64) -> Self {
        match self.as_constant() {
            Some(value) => value.div_euclid(IBig::from(divisor)).into(),
            None if divisor == 1 => self.clone(),
            None => Atom::Quotient(Arc::new(self.clone()), divisor).into(),
        }
    }

    /// The remainder by a positive `divisor`.
    pub fn remainder(&self, divisor: u64) -> Self {
        match self.as_constant() {
            Some(value) => IBig::from(value.rem_euclid(IBig::from(divisor))).into(),
            None if divisor == 1 => Self::default(),
            None => Atom::Remainder(Arc::new(self.clone()), divisor).into(),
        }
    }

    /// A bitwise operation on two terms that are not negative.
    pub fn bits(&self, op: BitOp, other: &Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (Some(left), Some(right)) => op.apply(left.clone(), right.clone()).into(),
            _ => Atom::Bits(op, Arc::new([self.clone(), other.clone()])).into(),
        }
    }

    /// `isqrt(radicand · self²)`.
    pub fn root(&self, radicand: u64) -> Self {
        match self.as_constant() {
            Some(value) => IBig::from((value.unsigned_abs().sqr() * radicand).sqrt()).into(),
            None => Atom::Root(radicand, Arc::new(self.clone())).into(),
        }
    }

    /// Whether its shape shows that it is never negative.
    pub fn is_natural(&self) -> bool {
        let natural = |atom: &Atom| match atom {
            Atom::Var(_) | Atom::Remainder(..) | Atom::Bits(..) | Atom::Root(..) => true,
            Atom::Choice(choice) => match &**choice {
                // An absolute value.
                (Formula::AtMostZero(tested), then, otherwise) if tested == otherwise && *then == -tested.clone() => {
                    true
                }
                (_, then, otherwise) => then.is_natural() && otherwise.is_natural(),
            },
            Atom::Quotient(term, _) => term.is_natural(),
        };
        self.constant >= IBig::ZERO && self.parts.iter().all(|(atom, factor)| *factor > IBig::ZERO && natural(atom))
    }

    /// A bound from above that its shape shows, for a natural term.
    pub fn ceiling(&self) -> Option<u64> {
        self.parts.iter().try_fold(u64::try_from(&self.constant).ok()?, |sum, (atom, factor)| {
            let most = match atom {
                Atom::Var(_) | Atom::Root(..) => return None,
                Atom::Choice(choice) => choice.1.ceiling()?.max(choice.2.ceiling()?),
                Atom::Quotient(term, divisor) => term.ceiling()? / divisor,
                Atom::Remainder(_, divisor) => divisor - 1,
                Atom::Bits(_, terms) => {
                    (terms[0].ceiling()? | terms[1].ceiling()?).checked_add(1)?.checked_next_power_of_two()? - 1
                }
            };
            sum.checked_add(most.checked_mul(factor.try_into().ok()?)?)
        })
    }

    /// The term with its free variables replaced where `value` gives a replacement, and simplified.
    pub fn substitute(&self, value: &dyn Fn(Var) -> Option<Self>) -> Self {
        self.parts.iter().fold(self.constant.clone().into(), |sum: Self, (atom, factor)| {
            let replaced = match atom {
                Atom::Var(var) => value(*var).unwrap_or_else(|| (*var).into()),
                Atom::Choice(choice) => {
                    Self::choice(choice.0.substitute(value), choice.1.substitute(value), choice.2.substitute(value))
                }
                Atom::Quotient(term, divisor) => term.substitute(value).quotient(*divisor),
                Atom::Remainder(term, divisor) => term.substitute(value).remainder(*divisor),
                Atom::Bits(op, terms) => terms[0].substitute(value).bits(*op, &terms[1].substitute(value)),
                Atom::Root(radicand, term) => term.substitute(value).root(*radicand),
            };
            sum + replaced * factor.clone()
        })
    }

    /// Its value at a point; none if that takes deciding a quantifier.
    pub fn value(&self, point: &dyn Fn(Var) -> IBig) -> Option<IBig> {
        self.parts.iter().try_fold(self.constant.clone(), |sum, (atom, factor)| match atom {
            Atom::Var(var) => Some(sum + point(*var) * factor),
            _ => {
                Some(sum + Self::from(atom.clone()).substitute(&|var| Some(point(var).into())).as_constant()? * factor)
            }
        })
    }

    /// Calls `visit` on this term and every term inside it.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        for (atom, _) in &self.parts {
            match atom {
                Atom::Var(_) => {}
                Atom::Choice(choice) => {
                    choice.0.walk(visit);
                    choice.1.walk(visit);
                    choice.2.walk(visit);
                }
                Atom::Quotient(term, _) | Atom::Remainder(term, _) | Atom::Root(_, term) => term.walk(visit),
                Atom::Bits(_, terms) => terms.iter().for_each(|term| term.walk(visit)),
            }
        }
    }

    /// The term without its summand number `index`.
    pub(crate) fn without(&self, index: usize) -> Self {
        let mut rest = self.clone();
        rest.parts.remove(index);
        rest
    }
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Self {
        Self { parts: vec![(atom, IBig::ONE)], constant: IBig::ZERO }
    }
}

impl From<Var> for Term {
    fn from(var: Var) -> Self {
        Atom::Var(var).into()
    }
}

impl From<IBig> for Term {
    fn from(constant: IBig) -> Self {
        Self { parts: Vec::new(), constant }
    }
}

impl From<i64> for Term {
    fn from(constant: i64) -> Self {
        IBig::from(constant).into()
    }
}

impl<T: Into<Term>> Add<T> for Term {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        self.constant += other.constant;
        for (atom, factor) in other.parts {
            match self.parts.binary_search_by(|part| part.0.cmp(&atom)) {
                Ok(index) => self.parts[index].1 += factor,
                Err(index) => self.parts.insert(index, (atom, factor)),
            }
        }
        self.parts.retain(|part| !part.1.is_zero());
        self
    }
}

impl<T: Into<Term>> Sub<T> for Term {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().neg())
    }
}

impl<T: Into<IBig>> Mul<T> for Term {
    type Output = Self;

    fn mul(mut self, factor: T) -> Self {
        let factor = factor.into();
        self.constant *= &factor;
        self.parts.iter_mut().for_each(|part| part.1 *= &factor);
        self.parts.retain(|part| !part.1.is_zero());
        self
    }
}

impl Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl std::iter::Sum for Term {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
