//! Data that compiled code refers to by address.

use foregone_rules::{Type, Value};
use rustc_hash::FxHashMap;

/// Constant collections and types. Nothing in it moves or is freed until it is dropped.
#[derive(Default)]
pub(crate) struct Constants {
    collections: Vec<Vec<i64>>,
    /// The word of each collection seen so far, by the address of its elements, which holding the value keeps unique.
    known: FxHashMap<usize, (Value, i64)>,
    #[expect(clippy::vec_box, reason = "compiled code holds their addresses")]
    types: Vec<Box<Type>>,
}

impl Constants {
    /// `value` as a word, unless it has a number beyond 64 bits.
    pub fn word(&mut self, value: &Value) -> Option<i64> {
        let identity = match value {
            Value::Int(_) => return value.to_i64(),
            Value::Bool(truth) => return Some(i64::from(*truth)),
            Value::Str(letters) => letters.as_ptr().addr(),
            _ => value.items().as_ptr().addr(),
        };
        if let Some(&(_, word)) = self.known.get(&identity) {
            return Some(word);
        }
        let letters = value.letters().iter().map(|&letter| Some(letter as i64));
        let items = letters.chain(value.items().iter().map(|item| self.word(item))).collect::<Option<Vec<_>>>()?;
        let word = self.collection(&items);
        self.known.insert(identity, (value.clone(), word));
        Some(word)
    }

    /// The address of a collection of `items`.
    pub fn collection(&mut self, items: &[i64]) -> i64 {
        let words = [&[items.len() as i64], items].concat();
        let address = words.as_ptr().expose_provenance();
        self.collections.push(words);
        address as i64
    }

    /// The address of a copy of `ty`.
    pub fn ty(&mut self, ty: &Type) -> i64 {
        self.types.push(Box::new(ty.clone()));
        self.types.last().map_or(0, |ty| std::ptr::from_ref::<Type>(ty).expose_provenance() as i64)
    }
}
