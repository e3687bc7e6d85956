//! Bounds on whole values.

use foregone_rules::{Type, Value, limits};

use crate::interval::Interval;

/// What is known of a value: the range of each number in it and the length of each collection.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// No value has this shape. The elements of an empty collection do.
    Empty,
    /// An integer, a truth value as 0 or 1, or a letter as its code point.
    Scalar(Interval),
    Tuple(Vec<Shape>),
    /// A list, a string, or a set in ascending order: its length, and its elements.
    Sequence(Interval, Box<Shape>),
}

pub(crate) const LENGTHS: Interval = Interval::new(0, limits::ELEMENTS as i64);
pub(crate) const LETTERS: Interval = Interval::new(0, char::MAX as i64);

impl Shape {
    pub fn sequence(len: Interval, element: Shape) -> Shape {
        Shape::Sequence(if element == Shape::Empty { Interval::point(0) } else { len }, Box::new(element))
    }

    /// All the values of `ty`.
    pub fn of_type(ty: &Type) -> Shape {
        match ty {
            Type::Never => Shape::Empty,
            Type::Int => Shape::Scalar(Interval::ANY),
            Type::Nat => Shape::Scalar(Interval::NATURAL),
            Type::Bool => Shape::Scalar(Interval::TRUTH),
            Type::Str => Shape::sequence(LENGTHS, Shape::Scalar(LETTERS)),
            Type::List(element) | Type::Set(element) => Shape::sequence(LENGTHS, Shape::of_type(element)),
            Type::Tuple(fields) => Shape::Tuple(fields.iter().map(Shape::of_type).collect()),
        }
    }

    /// Just `value`, unless it has a number beyond 64 bits.
    pub fn of_value(value: &Value) -> Option<Shape> {
        let point = |n| Shape::Scalar(Interval::point(n));
        let element = match value {
            Value::Int(_) => return value.to_i64().map(point),
            Value::Bool(truth) => return Some(point(i64::from(*truth))),
            Value::Tuple(items) => return items.iter().map(Shape::of_value).collect::<Option<_>>().map(Shape::Tuple),
            Value::Str(letters) => letters.iter().fold(Shape::Empty, |all, &letter| all.join(&point(letter as i64))),
            _ => value.items().iter().try_fold(Shape::Empty, |all, item| Some(all.join(&Shape::of_value(item)?)))?,
        };
        Some(Shape::sequence(Interval::point(value.length() as i64), element))
    }

    /// The smallest shape that covers both.
    pub fn join(&self, other: &Shape) -> Shape {
        self.zip(other, &Interval::hull, &Interval::hull)
    }

    /// Combines the ranges of numbers by `numbers` and those of lengths by `lengths`.
    pub fn zip(
        &self,
        other: &Shape,
        numbers: &impl Fn(Interval, Interval) -> Interval,
        lengths: &impl Fn(Interval, Interval) -> Interval,
    ) -> Shape {
        match (self, other) {
            (Shape::Scalar(a), Shape::Scalar(b)) => Shape::Scalar(numbers(*a, *b)),
            (Shape::Tuple(a), Shape::Tuple(b)) => {
                Shape::Tuple(a.iter().zip(b).map(|(a, b)| a.zip(b, numbers, lengths)).collect())
            }
            (Shape::Sequence(a_len, a), Shape::Sequence(b_len, b)) => {
                Shape::sequence(lengths(*a_len, *b_len), a.zip(b, numbers, lengths))
            }
            (Shape::Empty, known) | (known, _) => known.clone(),
        }
    }

    pub fn within(&self, outer: &Shape) -> bool {
        self.join(outer) == *outer
    }

    /// The part of this shape that `ty` allows.
    pub fn restricted(&self, ty: &Type) -> Shape {
        match (self, ty) {
            (Shape::Scalar(range), Type::Nat) => range.meet(Interval::NATURAL).map_or(Shape::Empty, Shape::Scalar),
            (Shape::Tuple(fields), Type::Tuple(types)) => {
                Shape::Tuple(fields.iter().zip(types).map(|(field, ty)| field.restricted(ty)).collect())
            }
            (Shape::Sequence(len, element), Type::List(ty) | Type::Set(ty)) => {
                Shape::sequence(*len, element.restricted(ty))
            }
            _ => self.clone(),
        }
    }

    /// The shape of a sequence's elements.
    pub fn element(&self) -> &Shape {
        if let Shape::Sequence(_, element) = self { element } else { &Shape::Empty }
    }

    /// The range of a sequence's length.
    pub fn length(&self) -> Interval {
        match self {
            Shape::Sequence(len, _) => *len,
            Shape::Tuple(fields) => Interval::point(fields.len() as i64),
            _ => Interval::point(0),
        }
    }
}
