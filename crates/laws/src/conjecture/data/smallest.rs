//! Every value of a type, lightest first.
//!
//! A number weighs its absolute value. A list, set or string weighs its length plus its members' weights, and a letter
//! weighs nothing.

use foregone_rules::{Type, Value};
use itertools::Itertools;

/// Lists the values of one weight.
pub(super) struct Scales<'a> {
    pub letters: &'a [char],
    /// The one length of every outermost list, which then adds nothing to its weight.
    pub length: Option<usize>,
}

type Rows<'a> = Box<dyn Iterator<Item = Vec<Value>> + 'a>;

impl Scales<'_> {
    /// Every way to give each of `types` a value, with `weight` in all.
    pub fn rows<'a>(&'a self, types: Vec<&'a Type>, weight: usize) -> Rows<'a> {
        let Some((&first, rest)) = types.split_first() else {
            return Box::new((weight == 0).then(Vec::new).into_iter());
        };
        let rest = rest.to_vec();
        let shares = if rest.is_empty() { weight..=weight } else { 0..=weight };
        Box::new(shares.flat_map(move |share| {
            let rest = rest.clone();
            self.values(first, share).flat_map(move |value| {
                self.rows(rest.clone(), weight - share).map(move |row| [vec![value.clone()], row].concat())
            })
        }))
    }

    fn values<'a>(&'a self, ty: &'a Type, weight: usize) -> Box<dyn Iterator<Item = Value> + 'a> {
        let any_length = move |element| (0..=weight).flat_map(move |n| self.rows(vec![element; n], weight - n));
        match ty {
            Type::Nat => Box::new([weight.into()].into_iter()),
            Type::Int => Box::new([weight as i64, -(weight as i64)].into_iter().dedup().map(Value::from)),
            Type::Bool => Box::new([false, true].get(weight).map(|&truth| truth.into()).into_iter()),
            Type::Str => {
                let texts = (0..weight).map(|_| self.letters.iter().copied()).multi_cartesian_product();
                Box::new(texts.map(|letters| Value::Str(letters.into())))
            }
            Type::List(element) if let Some(length) = self.length => {
                Box::new(self.rows(vec![element; length], weight).map(Value::list))
            }
            Type::List(element) => Box::new(any_length(element).map(Value::list)),
            Type::Set(element) => {
                Box::new(any_length(element).filter(|items| items.is_sorted_by(|a, b| a < b)).map(Value::set))
            }
            Type::Tuple(fields) => Box::new(self.rows(fields.iter().collect(), weight).map(Value::tuple)),
            Type::Never => Box::new(std::iter::empty()),
        }
    }
}
