//! How one value is stored in the bits of a key.

use foregone_rules::{Type, Value};

use super::{LENGTHS, Shape, Staircase, Universe};
use crate::interval::Interval;

/// The encoding of the values of one shape, in a fixed number of bits. Equal values have equal bits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Field {
    /// The distance from the bottom of the range.
    Scalar(Interval),
    /// The fields one after another.
    Tuple(Vec<Field>),
    /// The length, as a scalar in this range, then room for the most elements. Room that is not used is zero.
    Sequence(Interval, Box<Field>),
    /// A bit for each possible member.
    Mask(Universe),
    /// A list of integers in order. Only a whole variable is stored so.
    Staircase(Staircase),
}

impl Field {
    pub fn new(shape: &Shape, ty: &Type) -> Field {
        match (shape, ty) {
            (Shape::Scalar(range), Type::Int | Type::Nat) => Field::Scalar(rounded(*range)),
            (Shape::Scalar(range), _) => Field::Scalar(*range),
            (Shape::Tuple(shapes), Type::Tuple(types)) => {
                Field::Tuple(shapes.iter().zip(types).map(|(shape, ty)| Field::new(shape, ty)).collect())
            }
            (_, Type::Tuple(types)) => Field::Tuple(types.iter().map(|ty| Field::new(shape, ty)).collect()),
            (_, Type::Set(element)) if let Some(universe) = Universe::of(shape.element(), element) => {
                Field::Mask(universe)
            }
            (_, Type::List(_) | Type::Set(_) | Type::Str) => {
                let len = shape.length().meet(LENGTHS).unwrap_or(Interval::point(0));
                Field::Sequence(len, Box::new(Field::new(shape.element(), ty.element().unwrap_or(&Type::Never))))
            }
            _ => Field::Scalar(Interval::point(0)),
        }
    }

    pub fn bits(&self) -> usize {
        match self {
            Field::Scalar(range) => range.bits(),
            Field::Tuple(fields) => fields.iter().map(Field::bits).fold(0, usize::saturating_add),
            Field::Sequence(len, element) => {
                (len.hi as usize).saturating_mul(element.bits()).saturating_add(len.bits())
            }
            Field::Mask(universe) => universe.size(),
            Field::Staircase(staircase) => staircase.bits(),
        }
    }

    /// Its bits, counting one for each number that needs none yet.
    pub fn bulk(&self) -> usize {
        match self {
            Field::Tuple(fields) => fields.iter().map(Field::bulk).fold(0, usize::saturating_add),
            Field::Sequence(len, element) => (len.hi as usize).saturating_mul(element.bulk()).saturating_add(1),
            _ => self.bits().max(1),
        }
    }

    /// All the values that it can hold.
    pub fn shape(&self) -> Shape {
        match self {
            Field::Scalar(range) => Shape::Scalar(*range),
            Field::Tuple(fields) => Shape::Tuple(fields.iter().map(Field::shape).collect()),
            Field::Sequence(len, element) => Shape::sequence(*len, element.shape()),
            Field::Mask(universe) => universe.subsets(),
            Field::Staircase(stairs) => {
                Shape::sequence(Interval::point(stairs.len as i64), Shape::Scalar(stairs.range))
            }
        }
    }

    /// Writes `value` into zeroed bits of `key` from bit `at` on, if it fits.
    pub fn pack(&self, value: &Value, key: &mut [u64], at: usize) -> Option<()> {
        match self {
            Field::Scalar(range) => {
                let n = if let Value::Bool(truth) = value { i64::from(*truth) } else { value.to_i64()? };
                put_scalar(*range, n, key, at)?;
            }
            Field::Tuple(fields) => {
                let pack = |at, (field, item): (&Field, _)| field.pack(item, key, at).map(|()| at + field.bits());
                fields.iter().zip(value.items()).try_fold(at, pack)?;
            }
            Field::Sequence(len, element) => {
                put_scalar(*len, value.length() as i64, key, at)?;
                let (first, width) = (at + len.bits(), element.bits());
                for place in 0..value.length() {
                    match value.items().get(place) {
                        Some(item) => element.pack(item, key, first + place * width)?,
                        None => element.pack(&u32::from(value.letters()[place]).into(), key, first + place * width)?,
                    }
                }
            }
            Field::Mask(universe) => put(key, at, universe.mask(value)?),
            Field::Staircase(staircase) => put(key, at, staircase.outline(value)?),
        }
        Some(())
    }

    /// The value of type `ty` at bit `at` of `key`.
    pub fn unpack(&self, ty: &Type, key: &[u64], at: usize) -> Value {
        let scalar = |range: &Interval| range.lo.wrapping_add_unsigned(get(key, at, range.bits()));
        match (self, ty) {
            (Field::Scalar(range), Type::Bool) => (scalar(range) != 0).into(),
            (Field::Scalar(range), _) => scalar(range).into(),
            (Field::Tuple(fields), _) => {
                let types = if let Type::Tuple(types) = ty { types.as_slice() } else { &[] };
                Value::tuple(
                    Self::starts(fields).zip(types).map(|((field, start), ty)| field.unpack(ty, key, at + start)),
                )
            }
            (Field::Sequence(len, element), _) => {
                let (first, width, inner) = (at + len.bits(), element.bits(), ty.element().unwrap_or(&Type::Int));
                let items = (0..scalar(len) as usize).map(|place| element.unpack(inner, key, first + place * width));
                match ty {
                    Type::Str => Value::Str(items.filter_map(|code| char::from_u32(code.to_i64()? as u32)).collect()),
                    Type::Set(_) => Value::set(items),
                    _ => Value::list(items),
                }
            }
            (Field::Staircase(staircase), _) => staircase.list(get(key, at, staircase.bits())),
            (Field::Mask(universe), _) => {
                let mask = get(key, at, universe.size());
                Value::set(
                    (0..universe.size()).filter(|number| mask >> number & 1 == 1).map(|number| universe.member(number)),
                )
            }
        }
    }

    /// Each of `fields` with its first bit, when they stand one after another.
    pub fn starts(fields: &[Field]) -> impl Iterator<Item = (&Field, usize)> {
        fields.iter().scan(0, |next, field| Some((field, std::mem::replace(next, *next + field.bits()))))
    }
}

/// The range with all the values that its bits have room for.
fn rounded(range: Interval) -> Interval {
    Interval::new(range.lo, range.lo.saturating_add_unsigned(ones(range.bits())))
}

/// A word whose lowest `bits` bits are set.
pub(crate) fn ones(bits: usize) -> u64 {
    u64::MAX.unbounded_shr(64 - bits as u32)
}

fn put_scalar(range: Interval, n: i64, key: &mut [u64], at: usize) -> Option<()> {
    range.contains(n).then(|| put(key, at, n.abs_diff(range.lo)))
}

fn put(key: &mut [u64], at: usize, code: u64) {
    let wide = u128::from(code) << (at % 64);
    for (word, part) in key.iter_mut().skip(at / 64).zip([wide as u64, (wide >> 64) as u64]) {
        *word |= part;
    }
}

fn get(key: &[u64], at: usize, bits: usize) -> u64 {
    let word = |index: usize| u128::from(key.get(index).copied().unwrap_or(0));
    ((word(at / 64) | word(at / 64 + 1) << 64) >> (at % 64)) as u64 & ones(bits)
}
