//! The types of the language.

use std::fmt;

use itertools::Itertools;

/// The type of a variable or an expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A mathematical integer.
    Int,
    /// An integer that must not be negative. Only declarations have this type; expressions have [`Type::Int`].
    Nat,
    /// `true` or `false`.
    Bool,
    /// A sequence of letters.
    Str,
    /// `[T]`
    List(Box<Type>),
    /// `{T}`
    Set(Box<Type>),
    /// `(T, U)`
    Tuple(Vec<Type>),
    /// The type with no values: the elements of `[]` and of `set()`. It fits wherever any type is wanted.
    Never,
}

impl Type {
    /// `[self]`
    pub fn list(self) -> Type {
        Type::List(Box::new(self))
    }

    /// `{self}`
    pub fn set(self) -> Type {
        Type::Set(Box::new(self))
    }

    /// Whether this is `int` or `nat`.
    pub fn is_integer(&self) -> bool {
        matches!(self, Type::Int | Type::Nat)
    }

    /// The type of a list's or a set's elements.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::List(element) | Type::Set(element) => Some(element),
            Type::Never => Some(&Type::Never),
            _ => None,
        }
    }

    /// Whether `inner` is this type or a part of it.
    pub fn mentions(&self, inner: &Type) -> bool {
        self == inner
            || match self {
                Type::List(element) | Type::Set(element) => element.mentions(inner),
                Type::Tuple(fields) => fields.iter().any(|field| field.mentions(inner)),
                _ => false,
            }
    }

    /// This type with `int` for each `nat`.
    pub fn erased(&self) -> Type {
        match self {
            Type::Nat => Type::Int,
            Type::List(element) => element.erased().list(),
            Type::Set(element) => element.erased().set(),
            Type::Tuple(fields) => Type::Tuple(fields.iter().map(Type::erased).collect()),
            other => other.clone(),
        }
    }

    /// The expression type that holds the values of both, if there is one.
    pub fn join(&self, other: &Type) -> Option<Type> {
        Some(match (self, other) {
            (Type::Never, ty) | (ty, Type::Never) => ty.erased(),
            (Type::List(a), Type::List(b)) => a.join(b)?.list(),
            (Type::Set(a), Type::Set(b)) => a.join(b)?.set(),
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
                Type::Tuple(a.iter().zip(b).map(|(a, b)| a.join(b)).collect::<Option<_>>()?)
            }
            (a, b) => Some(a.erased()).filter(|a| *a == b.erased())?,
        })
    }

    /// How many types this one is made of.
    pub(crate) fn size(&self) -> usize {
        1 + match self {
            Type::List(element) | Type::Set(element) => element.size(),
            Type::Tuple(fields) => fields.iter().map(Type::size).sum(),
            _ => 0,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Int => f.write_str("int"),
            Type::Nat => f.write_str("nat"),
            Type::Bool => f.write_str("bool"),
            Type::Str => f.write_str("string"),
            Type::List(element) => write!(f, "[{element}]"),
            Type::Set(element) => write!(f, "{{{element}}}"),
            Type::Tuple(fields) => write!(f, "({})", fields.iter().format(", ")),
            Type::Never => f.write_str("_"),
        }
    }
}
