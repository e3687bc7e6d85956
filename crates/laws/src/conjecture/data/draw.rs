//! Random values of a given size, and small changes to them.
//!
//! Uniform noise rarely has ties, order or multiples, and that is where games turn. So each draw also picks a style.

use fastrand::Rng;
use foregone_rules::builtins::numbers::reverse_digits;
use foregone_rules::{Type, Value};
use itertools::Itertools;

use super::Family;

/// How large a start is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    /// Its longest list, set or string.
    pub length: usize,
    /// Its largest number.
    pub magnitude: i64,
}

impl Size {
    /// The least size that covers all `values`.
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Size {
        let size = |value: &Value| match value {
            Value::Int(_) => Size { length: 0, magnitude: value.to_i64().map_or(i64::MAX, i64::saturating_abs) },
            Value::Tuple(fields) => Size::of(fields.iter()),
            _ => Size::of(value.items()).join(Size { length: value.length(), magnitude: 0 }),
        };
        values.into_iter().map(size).fold(Size::default(), Size::join)
    }

    pub fn join(self, other: Size) -> Size {
        Size { length: self.length.max(other.length), magnitude: self.magnitude.max(other.magnitude) }
    }

    pub fn covers(self, other: Size) -> bool {
        self.join(other) == self
    }
}

/// A seeded source of values for one family.
pub(crate) struct Dice {
    pub rng: Rng,
    /// The letters that the rules name, then others.
    alphabet: Vec<char>,
    named_letters: usize,
    pinned_length: Option<usize>,
    /// The numbers of the current draw so far, for later ones to be related to.
    recent: Vec<i64>,
    /// The least number of the current draw, unless it may be negative.
    floor: i64,
}

impl Dice {
    pub fn new(family: &Family) -> Self {
        let named = family.strings.iter().flat_map(|text| text.chars()).unique().collect_vec();
        let others = family.scope.letters.iter().copied().chain('a'..='d');
        let alphabet = named.iter().copied().chain(others).unique().take(named.len() + 4).collect();
        let pinned_length = family.scope.length;
        Self { rng: Rng::with_seed(1), alphabet, named_letters: named.len(), pinned_length, recent: vec![], floor: 0 }
    }

    /// The letters that the smallest strings are made of.
    pub fn first_letters(&self) -> &[char] {
        &self.alphabet[..self.named_letters.clamp(2, 3)]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    /// A value of each type, about as large as `size`.
    pub fn values<'a>(&mut self, types: impl Iterator<Item = &'a Type>, size: Size) -> Vec<Value> {
        self.recent.clear();
        self.floor = i64::from(!self.one_in(4));
        let sized = |ty| {
            let magnitude = if self.one_in(3) { self.any_scale(size.magnitude) } else { size.magnitude };
            let length = if self.one_in(4) { self.rng.usize(size.length / 2..=size.length) } else { size.length };
            self.value(ty, Size { length, magnitude })
        };
        types.map(sized).collect()
    }

    fn any_scale(&mut self, most: i64) -> i64 {
        ((most as f64).powf(self.rng.f64()) as i64 + 1).min(most)
    }

    fn value(&mut self, ty: &Type, size: Size) -> Value {
        let inner = Size { length: size.length.min(3), ..size };
        match ty {
            Type::Bool => self.rng.bool().into(),
            Type::Str => Value::Str(self.text(size.length).into()),
            Type::Tuple(fields) => Value::tuple(fields.iter().map(|field| self.value(field, inner))),
            Type::List(element) | Type::Set(element) => {
                let is_list = matches!(ty, Type::List(_));
                let length = self.pinned_length.filter(|_| is_list).unwrap_or(size.length);
                let items = if element.is_integer() {
                    self.numbers(length, size.magnitude, element).into_iter().map(Value::from).collect_vec()
                } else {
                    (0..length).map(|_| self.value(element, inner)).collect()
                };
                if is_list { Value::list(items) } else { Value::set(items) }
            }
            _ => {
                let n = self.number(size.magnitude);
                self.signed(n, ty).into()
            }
        }
    }

    fn signed(&mut self, n: i64, ty: &Type) -> i64 {
        if *ty == Type::Int && self.floor == 0 && self.one_in(2) { -n } else { n }
    }

    fn number(&mut self, most: i64) -> i64 {
        let (plain, small) = (self.rng.i64(self.floor..=most.max(1)), self.rng.i64(1..=4));
        let base: i64 = self.pick(&[2, 2, 3, 10]);
        let power = base.pow(self.any_scale(most.max(1)).max(1).ilog(base));
        let earlier = self.rng.choice(&self.recent).copied().unwrap_or(plain);
        let n = match self.rng.u32(..16) {
            0 => power + self.rng.i64(-1..=1),
            1 => plain - plain % power,
            2 => earlier + self.rng.i64(-2..=2),
            3 => earlier.saturating_mul(small) + self.rng.i64(0..=1),
            4 => earlier / power,
            5 => earlier % power,
            _ => plain,
        };
        let n = if (self.floor..=most).contains(&n) { n } else { plain };
        self.recent.push(n);
        n
    }

    fn numbers(&mut self, length: usize, most: i64, ty: &Type) -> Vec<i64> {
        let mut items = (0..length).map(|_| self.number(most)).collect_vec();
        let modulus = self.rng.i64(2..=3);
        match self.rng.u32(..12) {
            0 | 1 => items = (0..length).map(|_| self.pick(&items[..length.min(2)])).collect(),
            2 => items.sort_unstable(),
            3 | 4 => {
                items.sort_unstable();
                (1..length).for_each(|index| items[index] = items[index].max(items[index - 1] + 1));
            }
            5 => {
                (0..length / 2).for_each(|index| items[length - 1 - index] = items[index]);
                self.rng.shuffle(&mut items);
            }
            6 => items.iter_mut().for_each(|item| *item += (-*item).rem_euclid(modulus)),
            7 => {
                items = (self.floor..).take(length).collect();
                self.rng.shuffle(&mut items);
            }
            8 => {
                let least = self.rng.usize(..=length);
                items[..least].fill(1);
            }
            _ => {}
        }
        items.into_iter().map(|item| self.signed(item, ty)).collect()
    }

    fn text(&mut self, length: usize) -> Vec<char> {
        let only_named = self.named_letters >= 2 && !self.one_in(4);
        let mut letters = self.alphabet[..if only_named { self.named_letters } else { self.alphabet.len() }].to_vec();
        self.rng.shuffle(&mut letters);
        letters.truncate(self.rng.usize(2..=5));
        let (style, mut text) = (self.rng.u32(..5), Vec::with_capacity(length));
        for index in 0..length {
            let others = letters.iter().copied().filter(|letter| Some(letter) != text.last()).collect_vec();
            text.push(match (style, text.last()) {
                (0, Some(&last)) if !self.one_in(3) => last,
                (1, _) => self.pick(&others),
                (2, _) if 2 * index >= length => text[length - 1 - index],
                _ => self.pick(&letters),
            });
        }
        text
    }

    /// `values` with one small change, which may leave a value outside its type.
    pub fn nudged(&mut self, values: &[Value]) -> Vec<Value> {
        let (mut values, size) = (values.to_vec(), Size::of(values));
        self.recent =
            values.iter().flat_map(|value| value.items().iter().chain([value])).filter_map(Value::to_i64).collect();
        if let Some(value) = self.rng.choice(&mut values) {
            *value = self.nudge(value, size.magnitude);
        }
        values
    }

    fn nudge(&mut self, value: &Value, most: i64) -> Value {
        match value {
            Value::Int(n) => {
                let bit = 1_u64 << self.rng.u32(..=most.max(1).ilog2());
                match self.rng.u32(..8) {
                    0 | 1 => (n + 1u8).into(),
                    2 | 3 => (n - 1u8).into(),
                    4 => (n ^ bit).into(),
                    5 => value.to_i64().map_or(0, |n| reverse_digits(n.unsigned_abs())).into(),
                    _ => self.number(most).into(),
                }
            }
            Value::Bool(truth) => (!truth).into(),
            Value::Str(letters) => {
                let letter = self.alphabet[self.rng.usize(..self.alphabet.len())];
                let letter = self.rng.choice(letters.iter().copied()).filter(|_| !self.one_in(4)).unwrap_or(letter);
                Value::Str(self.edited(letters, true, |_, _| letter).into())
            }
            Value::List(items) => Value::list(self.edited(items, true, |dice, item| dice.nudge(item, most))),
            Value::Set(items) => Value::set(self.edited(items, true, |dice, item| dice.nudge(item, most))),
            Value::Tuple(items) => Value::tuple(self.edited(items, false, |dice, item| dice.nudge(item, most))),
        }
    }

    /// `items` with one of them changed or, if they may be `rearranged`, dropped, repeated or moved.
    fn edited<T: Clone>(&mut self, items: &[T], rearranged: bool, change: impl FnOnce(&mut Self, &T) -> T) -> Vec<T> {
        let mut items = items.to_vec();
        if items.is_empty() {
            return items;
        }
        let (at, other) = (self.rng.usize(..items.len()), self.rng.usize(..items.len()));
        match self.rng.u32(..8) {
            0 if rearranged => _ = items.remove(at),
            1 if rearranged => items.insert(other, items[at].clone()),
            2 if rearranged => items.swap(at, other),
            _ => items[at] = change(self, &items[at]),
        }
        items
    }
}
