//! Random types and values.

use fastrand::Rng;
use foregone_rules::{Type, Value};

/// Integers where a width, a sign or a product changes character.
const EDGES: [i64; 12] =
    [63, 64, 255, 256, 1 << 31, 1 << 32, 3_037_000_499, 3_037_000_500, 1 << 53, 1 << 62, 10i64.pow(18), i64::MAX];

/// A type without `nat`, with collections nested at most `depth` deep.
pub fn random_type(rng: &mut Rng, depth: u32) -> Type {
    match rng.u32(..if depth == 0 { 6 } else { 11 }) {
        0..4 => Type::Int,
        4 => Type::Bool,
        5 => Type::Str,
        6 | 7 => random_type(rng, depth - 1).list(),
        8 | 9 => random_type(rng, depth - 1).set(),
        _ => Type::Tuple((0..rng.u32(2..=3)).map(|_| random_type(rng, depth - 1)).collect()),
    }
}

/// A value of `ty`. Most integers are small, some are at the edges of 64 bits, and collections are often empty.
pub fn random_value(rng: &mut Rng, ty: &Type) -> Value {
    let length = rng.usize(..5);
    match ty {
        Type::Int | Type::Nat => {
            let size = match rng.u32(..16) {
                0 => EDGES[rng.usize(..EDGES.len())] - rng.i64(0..=1),
                1 | 2 => rng.i64(0..1000),
                _ => rng.i64(0..8),
            };
            if *ty == Type::Int && rng.u32(..4) == 0 { -size - 1 } else { size }.into()
        }
        Type::Bool => rng.bool().into(),
        Type::Str => Value::Str((0..length).map(|_| ['a', 'a', 'b', 'b', 'c', '1', 'é'][rng.usize(..7)]).collect()),
        Type::List(element) => Value::list((0..length).map(|_| random_value(rng, element))),
        Type::Set(element) => Value::set((0..length).map(|_| random_value(rng, element))),
        Type::Tuple(fields) => Value::tuple(fields.iter().map(|field| random_value(rng, field))),
        Type::Never => panic!("no value has this type"),
    }
}
