//! Numbering the possible members of a small set, so that the set is one word with a bit for each.

use foregone_rules::{Type, Value};

use super::Shape;
use crate::interval::Interval;

/// At most 64 values, numbered in ascending order: a range of integers, or tuples of them in mixed radix.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Universe {
    Numbers(Interval),
    Tuples(Vec<Universe>),
}

impl Universe {
    /// The universe of the values of `ty` that have `shape`, if it is small enough.
    pub fn of(shape: &Shape, ty: &Type) -> Option<Universe> {
        let universe = match (shape, ty) {
            (Shape::Scalar(range), Type::Int | Type::Nat) if range.span() < 64 => Universe::Numbers(*range),
            (Shape::Empty, Type::Int | Type::Nat) => Universe::Numbers(Interval::point(0)),
            (Shape::Tuple(shapes), Type::Tuple(types)) => Universe::Tuples(
                shapes.iter().zip(types).map(|(shape, ty)| Universe::of(shape, ty)).collect::<Option<_>>()?,
            ),
            _ => return None,
        };
        (universe.size() <= 64).then_some(universe)
    }

    pub fn size(&self) -> usize {
        match self {
            Universe::Numbers(range) => range.span() as usize + 1,
            Universe::Tuples(fields) => fields.iter().map(Universe::size).fold(1, usize::saturating_mul),
        }
    }

    /// The shape of its members.
    pub fn shape(&self) -> Shape {
        match self {
            Universe::Numbers(range) => Shape::Scalar(*range),
            Universe::Tuples(fields) => Shape::Tuple(fields.iter().map(Universe::shape).collect()),
        }
    }

    /// The shape of its subsets.
    pub fn subsets(&self) -> Shape {
        Shape::sequence(Interval::new(0, self.size() as i64), self.shape())
    }

    /// The number of `value`, if it is a member.
    pub fn number(&self, value: &Value) -> Option<usize> {
        match self {
            Universe::Numbers(range) => value.to_i64().filter(|&n| range.contains(n)).map(|n| (n - range.lo) as usize),
            Universe::Tuples(fields) => fields
                .iter()
                .zip(value.items())
                .try_fold(0, |number, (field, item)| Some(number * field.size() + field.number(item)?)),
        }
    }

    /// The bits of a set, if all its elements are members.
    pub fn mask(&self, set: &Value) -> Option<u64> {
        set.items().iter().try_fold(0, |mask, item| Some(mask | 1 << self.number(item)?))
    }

    pub fn member(&self, number: usize) -> Value {
        match self {
            Universe::Numbers(range) => (range.lo + number as i64).into(),
            Universe::Tuples(fields) => {
                let mut weight = self.size();
                Value::tuple(fields.iter().map(|field| {
                    weight /= field.size();
                    field.member(number / weight % field.size())
                }))
            }
        }
    }
}
