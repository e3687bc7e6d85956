//! The values of the language.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use itertools::Itertools;

use crate::Type;

/// An integer of any size. Up to 128 bits it needs no allocation.
pub type Int = dashu_int::IBig;

/// A value. Values of one type are totally ordered; collections compare element by element.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// An integer.
    Int(Int),
    /// A truth value.
    Bool(bool),
    /// A string, as its letters.
    Str(Arc<[char]>),
    /// A list.
    List(Arc<[Value]>),
    /// A set, ascending and without repeats. [`Value::set`] builds one.
    Set(Arc<[Value]>),
    /// A tuple.
    Tuple(Arc<[Value]>),
}

impl Value {
    /// The list of `items`.
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }

    /// The set of `items`.
    pub fn set<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::Set(items.into_iter().map(Into::into).sorted_unstable().dedup().collect())
    }

    /// The tuple of `items`.
    pub fn tuple<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::Tuple(items.into_iter().map(Into::into).collect())
    }

    /// The integer. Panics on any other value, which the type checker rules out.
    pub fn int(&self) -> &Int {
        let Value::Int(n) = self else { panic!("{self} is not an integer") };
        n
    }

    /// The truth value. Panics on any other value, which the type checker rules out.
    pub fn bool(&self) -> bool {
        let Value::Bool(truth) = self else { panic!("{self} is not a truth value") };
        *truth
    }

    /// The letters of a string; empty for any other value.
    pub fn letters(&self) -> &[char] {
        if let Value::Str(letters) = self { letters } else { &[] }
    }

    /// The members of a list, set or tuple; empty for any other value.
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) | Value::Set(items) | Value::Tuple(items) = self { items } else { &[] }
    }

    /// The number of members or letters.
    pub fn length(&self) -> usize {
        self.items().len() + self.letters().len()
    }

    /// How many values this one is made of, itself included. It is a measure of its memory.
    pub fn size(&self) -> usize {
        1 + self.own_size() + self.letters().len() / 8 + self.items().iter().map(Value::size).sum::<usize>()
    }

    /// How many more values would fit in the memory that each copy of this one takes. Only a long number takes any.
    pub(crate) fn own_size(&self) -> usize {
        if let Value::Int(n) = self { size_of_val(n.as_sign_words().1) / size_of::<Value>() } else { 0 }
    }

    /// This value as a machine integer, if it is one.
    pub fn to_i64(&self) -> Option<i64> {
        if let Value::Int(n) = self { i64::try_from(n).ok() } else { None }
    }

    /// Whether this is a value of `ty`, with no negative number where the type says `nat`.
    pub fn has_type(&self, ty: &Type) -> bool {
        match (self, ty) {
            (Value::Int(_), Type::Int) | (Value::Bool(_), Type::Bool) | (Value::Str(_), Type::Str) => true,
            (Value::Int(n), Type::Nat) => n.sign() == dashu_int::Sign::Positive,
            (Value::List(items), Type::List(element)) | (Value::Set(items), Type::Set(element)) => {
                let is_natural = |item: &Value| matches!(item, Value::Int(n) if n.sign() == dashu_int::Sign::Positive);
                // Long lists are of numbers, and get by without a call for each.
                items.iter().all(|item| element.is_integer() && is_natural(item) || item.has_type(element))
            }
            (Value::Tuple(items), Type::Tuple(fields)) => {
                items.len() == fields.len() && items.iter().zip(fields).all(|(item, field)| item.has_type(field))
            }
            _ => false,
        }
    }

    /// What is left of `allowance` after the elements at every depth, unless they are more. Lists share their elements,
    /// so a value that was quick to build can be far too large to walk.
    pub(crate) fn fits_in(&self, allowance: usize) -> Option<usize> {
        let mut nested = self.items().iter().filter(|item| !matches!(item, Value::Int(_)));
        nested.try_fold(allowance.checked_sub(self.length())?, |left, item| item.fits_in(left))
    }

    /// The value as it is written in rules, cut short if it is long.
    pub fn abridged(&self) -> String {
        const SHOWN: usize = 120;
        // Writing stops when the buffer is full, so a huge value costs no more than a small one.
        let mut buffer = [0; 4 * (SHOWN + 1)];
        let mut rest = &mut buffer[..];
        _ = write!(rest, "{self}");
        let written = 4 * (SHOWN + 1) - rest.len();
        let mut text = String::from_utf8_lossy(&buffer[..written]).into_owned();
        if let Some((cut, _)) = text.char_indices().nth(SHOWN) {
            text.replace_range(cut.., "…");
        }
        text
    }
}

/// Writes the value as an expression that reads back as itself.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(n) => write!(f, "{n}"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Str(letters) => write!(f, "{}", serde_json::Value::from(String::from_iter(letters.iter()))),
            Value::List(items) => write!(f, "[{}]", items.iter().format(", ")),
            Value::Set(items) if items.is_empty() => f.write_str("set()"),
            Value::Set(items) => write!(f, "{{{}}}", items.iter().format(", ")),
            Value::Tuple(items) => write!(f, "({})", items.iter().format(", ")),
        }
    }
}

macro_rules! from_integers {
    ($($ty:ty),*) => {$(
        impl From<$ty> for Value {
            fn from(n: $ty) -> Self {
                Value::Int(n.into())
            }
        }
    )*};
}
from_integers!(Int, i32, i64, i128, u32, u64, u128, usize);

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value::Bool(truth)
    }
}

impl From<char> for Value {
    fn from(letter: char) -> Self {
        Value::Str([letter].into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Str(text.chars().collect())
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Value::list(items)
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Value::list(items)
    }
}
