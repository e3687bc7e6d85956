//! Values that depend on unknowns.

use foregone_automata::{Formula, Term, Var};
use foregone_rules::{Int, Value};

/// The longest list that is handled element by element.
pub(super) const MOST_ELEMENTS: usize = 256;

/// A value of the language as a function of the model's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbolic {
    /// An integer.
    Int(Term),
    /// A truth value.
    Bool(Formula),
    /// A list whose length is known.
    List(Vec<Symbolic>),
    /// A tuple.
    Tuple(Vec<Symbolic>),
    /// A string or a collection that depends on nothing.
    Fixed(Value),
}

impl From<Value> for Symbolic {
    fn from(value: Value) -> Self {
        match value {
            Value::Int(number) => Self::Int(number.into()),
            Value::Bool(truth) => Self::Bool(Formula::Truth(truth)),
            _ => Self::Fixed(value),
        }
    }
}

impl Symbolic {
    /// Its value, if it depends on nothing.
    pub fn constant(&self) -> Option<Value> {
        self.resolve(&|term| term.as_constant().cloned(), &|formula| formula.clone())
    }

    /// Its value at a point; none if that takes deciding a quantifier.
    pub fn value(&self, point: &dyn Fn(Var) -> Int) -> Option<Value> {
        self.resolve(&|term| term.value(point), &|formula| formula.substitute(&|var| Some(point(var).into())))
    }

    fn resolve(&self, number: &dyn Fn(&Term) -> Option<Int>, truth: &dyn Fn(&Formula) -> Formula) -> Option<Value> {
        let each = |items: &[Self]| items.iter().map(|item| item.resolve(number, truth)).collect::<Option<Vec<_>>>();
        match self {
            Self::Int(term) => number(term).map(Value::Int),
            Self::Bool(formula) => match truth(formula) {
                Formula::Truth(truth) => Some(truth.into()),
                _ => None,
            },
            Self::List(items) => each(items).map(Value::list),
            Self::Tuple(fields) => each(fields).map(Value::tuple),
            Self::Fixed(value) => Some(value.clone()),
        }
    }

    /// The members of a short list, set or tuple.
    pub(super) fn items(&self) -> Option<Vec<Self>> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items.clone()),
            Self::Fixed(Value::List(items) | Value::Set(items) | Value::Tuple(items)) => {
                (items.len() <= MOST_ELEMENTS).then(|| items.iter().cloned().map(Self::from).collect())
            }
            _ => None,
        }
    }

    pub(super) fn equals(&self, other: &Self) -> Option<Formula> {
        Some(match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.equals(b),
            (Self::Bool(a), Self::Bool(b)) => a.select(b, &!b.clone()),
            (Self::Fixed(a), Self::Fixed(b)) => Formula::Truth(a == b),
            _ => {
                let (ours, theirs) = (self.items()?, other.items()?);
                let pairs = ours.iter().zip(&theirs).map(|(a, b)| a.equals(b)).collect::<Option<Vec<_>>>()?;
                Formula::Truth(ours.len() == theirs.len()).and(&Formula::all(pairs))
            }
        })
    }

    /// `self` where `condition` holds and `other` elsewhere, if they have one shape.
    pub(super) fn or_else(&self, condition: &Formula, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            _ if self == other || *condition == Formula::Truth(true) => self.clone(),
            _ if *condition == Formula::Truth(false) => other.clone(),
            (Self::Int(a), Self::Int(b)) => Self::Int(Term::choice(condition.clone(), a.clone(), b.clone())),
            (Self::Bool(a), Self::Bool(b)) => Self::Bool(condition.select(a, b)),
            (Self::Fixed(Value::Set(_)), _) => return None,
            _ => {
                let (ours, theirs) = (self.items()?, other.items().filter(|theirs| self.has_length(theirs.len()))?);
                let items = ours.iter().zip(&theirs).map(|(a, b)| a.or_else(condition, b)).collect::<Option<_>>()?;
                if matches!(self, Self::Tuple(_) | Self::Fixed(Value::Tuple(_))) {
                    Self::Tuple(items)
                } else {
                    Self::List(items)
                }
            }
        })
    }

    fn has_length(&self, length: usize) -> bool {
        self.items().is_some_and(|items| items.len() == length)
    }

    /// Appends its numbers, with truth values as 0 and 1, if it has the shape of `pattern`.
    pub(super) fn flatten(&self, pattern: &Self, numbers: &mut Vec<Term>) -> Option<()> {
        match (self, pattern) {
            (Self::Int(term), Self::Int(_)) => numbers.push(term.clone()),
            (Self::Bool(truth), Self::Bool(_)) => numbers.push(indicator(truth.clone())),
            (_, Self::List(patterns) | Self::Tuple(patterns)) if self.has_length(patterns.len()) => {
                for (item, pattern) in self.items()?.iter().zip(patterns) {
                    item.flatten(pattern, numbers)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Roughly how many operations it has when written out, shared parts counted each time.
    pub(super) fn size(&self) -> usize {
        let mut size = 0;
        let mut count = |term: &Term| size += 1 + term.parts().len();
        match self {
            Self::Int(term) => term.walk(&mut count),
            Self::Bool(formula) => formula.walk(&mut count),
            Self::List(items) | Self::Tuple(items) => size = items.iter().map(|item| 1 + item.size()).sum(),
            Self::Fixed(_) => {}
        }
        size
    }
}

/// 1 where `condition` holds, and 0 elsewhere.
pub(super) fn indicator(condition: Formula) -> Term {
    Term::choice(condition, 1.into(), 0.into())
}
