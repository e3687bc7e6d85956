//! Integer expressions as sums of terms.

use std::ops::{Add, Mul, Sub};

use crate::{Arith, Expr, Int, Kind, Value, Var};

/// A constant plus multiples of atoms. An atom is a variable, or any expression that is not itself linear.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    /// Distinct atoms, each with a coefficient that is not zero.
    pub terms: Vec<(Expr, Int)>,
    /// The rest.
    pub constant: Int,
}

impl Linear {
    /// Multiplies out the sums and constant factors of an integer expression.
    pub fn of(expr: &Expr) -> Linear {
        let atom = || Linear { terms: vec![(expr.clone(), Int::ONE)], constant: Int::ZERO };
        match &expr.kind {
            Kind::Const(Value::Int(n)) => n.clone().into(),
            Kind::Arith(Arith::Add, a, b) => Linear::of(a) + Linear::of(b),
            Kind::Arith(Arith::Sub, a, b) => Linear::of(a) - Linear::of(b),
            Kind::Arith(Arith::Mul, a, b) => match (Linear::of(a), Linear::of(b)) {
                (factor, sum) | (sum, factor) if factor.terms.is_empty() => sum * &factor.constant,
                _ => atom(),
            },
            _ => atom(),
        }
    }

    /// The value, if there are no terms.
    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    /// The coefficient of the atom that is `var` itself.
    pub fn coefficient(&self, var: Var) -> Int {
        self.terms.iter().find(|(atom, _)| atom.kind == Kind::Var(var)).map_or(Int::ZERO, |(_, factor)| factor.clone())
    }

    /// The sum without the atom that is `var` itself. Other atoms may still mention it.
    #[must_use]
    pub fn without(mut self, var: Var) -> Linear {
        self.terms.retain(|(atom, _)| atom.kind != Kind::Var(var));
        self
    }

    /// The sum as an expression, with what is added before what is subtracted.
    pub fn to_expr(&self) -> Expr {
        let constant = (!self.constant.is_zero()).then_some((None, &self.constant));
        let mut terms: Vec<_> = self.terms.iter().map(|(atom, factor)| (Some(atom), factor)).chain(constant).collect();
        terms.sort_by_key(|(_, factor)| **factor < Int::ZERO);
        let sum = terms.into_iter().fold(None, |sum, (atom, factor)| {
            let (op, size) = if *factor < Int::ZERO { (Arith::Sub, -factor) } else { (Arith::Add, factor.clone()) };
            let term = match atom {
                Some(atom) if size.is_one() => atom.clone(),
                Some(atom) => Expr::arith(Arith::Mul, Expr::int(size), atom.clone()),
                None => Expr::int(size),
            };
            Some(if sum.is_none() && op == Arith::Add {
                term
            } else {
                Expr::arith(op, sum.unwrap_or(Expr::int(0)), term)
            })
        });
        self.as_constant().cloned().map(Expr::int).or(sum).unwrap_or(Expr::int(0))
    }
}

impl<T: Into<Int>> From<T> for Linear {
    fn from(constant: T) -> Self {
        Linear { terms: Vec::new(), constant: constant.into() }
    }
}

impl Add for Linear {
    type Output = Linear;

    fn add(mut self, other: Linear) -> Linear {
        self.constant += other.constant;
        for (atom, factor) in other.terms {
            match self.terms.iter_mut().find(|(known, _)| *known == atom) {
                Some((_, sum)) => *sum += factor,
                None => self.terms.push((atom, factor)),
            }
        }
        self.terms.retain(|(_, factor)| !factor.is_zero());
        self
    }
}

impl Sub for Linear {
    type Output = Linear;

    fn sub(self, other: Linear) -> Linear {
        self + other * &Int::NEG_ONE
    }
}

impl Mul<&Int> for Linear {
    type Output = Linear;

    fn mul(mut self, factor: &Int) -> Linear {
        self.constant *= factor;
        self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient *= factor);
        self.terms.retain(|(_, coefficient)| !coefficient.is_zero());
        self
    }
}
