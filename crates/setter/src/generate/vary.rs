//! New queries from old ones.

use fastrand::Rng;
use foregone_rules::{Int, Value};
use itertools::Itertools;

use crate::{
    design::{Design, Hints},
    input::{Record, integer},
};

impl Design {
    /// The fields of a query that can be changed on their own.
    fn own_fields(&self) -> Vec<usize> {
        (self.format.shared_fields..self.format.fields.len())
            .filter(|&i| self.format.fields[i].bounds().is_some())
            .collect()
    }

    /// A query that differs from `record` as little as can be.
    pub(super) fn nudged(&self, record: &Record, rng: &mut Rng) -> Option<Hints> {
        let all = self.own_fields();
        // The same nudge to every field keeps equal values equal, and so moves along a line of rare outcomes.
        let fields = if rng.u8(..3) == 0 { all } else { vec![rng.choice(all)?] };
        let same = rng.fork();
        let changes = fields.into_iter().filter_map(|index| Some((index, nudge(&record[index], &mut same.clone())?)));
        Some(changes.collect_vec()).filter(|changes| !changes.is_empty()).map(|changes| self.changing(record, changes))
    }

    /// A query in which some values are made from others. Rare outcomes nearly always need such a relation.
    pub(super) fn related(&self, record: &Record, rng: &mut Rng) -> Option<Hints> {
        let index =
            rng.choice(self.own_fields().into_iter().filter(|&i| !self.format.fields[i].is_size).collect_vec())?;
        let is_model = |&other: &usize| other != index && self.format.scope.0[other].1 == self.format.scope.0[index].1;
        let model = &record[rng.choice((0..record.len()).filter(is_model).collect_vec()).unwrap_or(index)];
        Some(self.changing(record, [(index, relate(model, rng)?)]))
    }

    /// Queries that are a little simpler than `record`, the boldest cuts first.
    pub(crate) fn simplified(&self, record: &Record) -> Vec<Hints> {
        let fields = (0..record.len()).filter(|&index| self.format.fields[index].bounds().is_some()).collect_vec();
        // A cut made in every field at once keeps a relation between them.
        let groups = [fields.clone()].into_iter().chain(fields.iter().map(|&index| vec![index])).collect_vec();
        let cuts = (0..CUTS).cartesian_product(&groups).map(|(cut, group)| {
            self.changing(record, group.iter().filter_map(|&index| Some((index, simplify(&record[index], cut)?))))
        });
        cuts.unique().collect()
    }
}

/// How many ways [`simplify`] has.
const CUTS: usize = 40;

fn simplify(value: &Value, cut: usize) -> Option<Value> {
    match (value, cut) {
        (Value::Int(number), 0..=3) => Some((number / [1000_u32, 10, 3, 2][cut]).into()),
        (Value::Int(number), 4..=9) => Some((number - number.signum() * [1_u32, 2, 3, 4, 6, 9][cut - 4]).into()),
        (Value::Int(number), 10..=29) => as_digits(number, |digits| without(digits, cut - 10..cut - 9)),
        (Value::Int(number), _) => as_digits(number, |mut digits| {
            // Lower one digit value wherever it stands.
            let digit = char::from_digit(39 - cut as u32, 10).filter(|&digit| digit > '1')?;
            digits.iter_mut().filter(|other| **other == digit).for_each(|other| *other = (digit as u8 - 1) as char);
            Some(digits)
        }),
        (Value::Str(letters), _) => Some(Value::Str(shorten(letters.to_vec(), cut)?.into())),
        (Value::List(items), 0..20) => Some(Value::List(shorten(items.to_vec(), cut)?.into())),
        (Value::List(items), 20..30) => {
            Some(Value::List(items.iter().map(|item| simplify(item, cut - 20)).collect::<Option<_>>()?))
        }
        (Value::List(items), _) => {
            let mut items = items.to_vec();
            let item = items.get_mut((cut - 30) / 2)?;
            *item = simplify(item, 3 + cut % 2)?;
            Some(Value::List(items.into()))
        }
        _ => None,
    }
}

fn shorten<T>(items: Vec<T>, cut: usize) -> Option<Vec<T>> {
    let (half, all) = (items.len() / 2, items.len());
    without(items, [0..half, half..all].get(cut).cloned().unwrap_or_else(|| cut - 2..cut - 1))
}

fn without<T>(mut items: Vec<T>, range: std::ops::Range<usize>) -> Option<Vec<T>> {
    items.get(range.clone())?;
    items.drain(range);
    Some(items)
}

fn as_digits(number: &Int, change: impl FnOnce(Vec<char>) -> Option<Vec<char>>) -> Option<Value> {
    Some(integer(&String::from_iter(change(number.to_string().chars().collect())?))?.into())
}

fn nudge(value: &Value, rng: &mut Rng) -> Option<Value> {
    match value {
        Value::Int(number) if rng.u8(..5) < 3 => Some((number + rng.choice([-2_i32, -1, -1, 1, 1, 2])?).into()),
        Value::Int(number) => as_digits(number, |digits| edit(digits, rng, |_, rng| Some(rng.digit(10)))),
        Value::Str(letters) => {
            Some(Value::Str(edit(letters.to_vec(), rng, |_, rng| rng.choice(letters.iter()).copied())?.into()))
        }
        Value::List(items) => Some(Value::List(edit(items.to_vec(), rng, nudge)?.into())),
        _ => None,
    }
}

/// Removes, repeats, swaps or changes one item.
fn edit<T: Clone>(mut items: Vec<T>, rng: &mut Rng, change: impl Fn(&T, &mut Rng) -> Option<T>) -> Option<Vec<T>> {
    let (place, last) = (rng.choice(0..items.len())?, items.len() - 1);
    match rng.u8(..6) {
        0 | 1 if last > 0 => drop(items.remove(place)),
        2 => items.insert(place, items[place].clone()),
        3 if place < last => items.swap(place, place + 1),
        _ => items[place] = change(&items[place], rng)?,
    }
    Some(items)
}

fn relate(model: &Value, rng: &mut Rng) -> Option<Value> {
    match model {
        Value::Int(number) => match rng.u8(..10) {
            0 => Some(model.clone()),
            1 => Some((number * rng.u8(2..=4)).into()),
            2 => Some((number / rng.u8(2..=4)).into()),
            3 => Some((number - number % rng.u8(2..=12)).into()),
            _ => as_digits(number, |digits| part(digits, rng)),
        },
        Value::Str(letters) => Some(Value::Str(part(letters.to_vec(), rng)?.into())),
        Value::List(items) => {
            let mut items = items.to_vec();
            match rng.u8(..4) {
                // Equal pairs, of which the second player can copy every move.
                0 | 1 => (1..items.len()).step_by(2).for_each(|index| items[index] = items[index - 1].clone()),
                2 => {
                    let step = rng.u8(2..=4);
                    for item in &mut items {
                        if let Value::Int(number) = item {
                            *number = (&*number / step).max(Int::ONE) * step;
                        }
                    }
                }
                _ => items = vec![rng.choice(&items)?.clone(); items.len()],
            }
            rng.shuffle(&mut items);
            Some(Value::List(items.into()))
        }
        _ => None,
    }
}

/// A run of the items, either way round.
fn part<T: Clone>(items: Vec<T>, rng: &mut Rng) -> Option<Vec<T>> {
    let length = rng.choice(1..items.len() + 1)?;
    let mut run = items[rng.usize(..=items.len() - length)..][..length].to_vec();
    if rng.bool() {
        run.reverse();
    }
    Some(run)
}
