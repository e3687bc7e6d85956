//! The built-in functions on values.

use std::iter::repeat_n;

use dashu_int::UBig;
use dashu_int::ops::{Abs, BitTest, DivRem, SquareRoot};
use itertools::Itertools;

use super::Evaluator;
use crate::builtins::graphs::Explorer;
use crate::builtins::{numbers, sequences};
use crate::{Builtin, Error, Int, Result, Value, limits};

impl Evaluator<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, args: &[Value]) -> Result<Value> {
        let first = &args[0];
        let small = |index: usize| saturated(args[index].int());
        Ok(match builtin {
            Builtin::Len => first.length().into(),
            Builtin::Index => {
                let place = place(first, &args[1])?;
                first.items().get(place).cloned().unwrap_or_else(|| first.letters()[place].into())
            }
            Builtin::Update => self.update(first, place(first, &args[1])?, &args[2])?,
            Builtin::Slice if small(3) == 0 => return Err(Error::invalid("the step of a slice cannot be 0")),
            Builtin::Slice => {
                self.pick(first, sequences::slice_places(first.length(), small(1), small(2), small(3)))?
            }
            Builtin::Reverse => self.pick(first, (0..first.length()).rev())?,
            Builtin::Repeat => {
                let count = first.length().saturating_mul(small(1).max(0) as usize);
                let long = first.items().iter().map(Value::own_size).max().unwrap_or(0);
                self.book(count.min(limits::ELEMENTS) * long)?;
                self.pick(first, (0..count).map(|place| place % first.length()))?
            }
            Builtin::Concat => self
                .make_room(first.length() + args[1].length())
                .and_then(|()| self.book(args.iter().flat_map(Value::items).map(Value::own_size).sum()))
                .map(|()| match first {
                    Value::Str(letters) => Value::Str([letters, args[1].letters()].concat().into()),
                    _ => Value::list([first.items(), args[1].items()].concat()),
                })?,
            Builtin::Contains => match first {
                Value::Set(items) => items.binary_search(&args[1]).is_ok().into(),
                _ => first.items().contains(&args[1]).into(),
            },
            Builtin::Substring => sequences::find(first.letters(), args[1].letters()).is_some().into(),
            Builtin::Union | Builtin::Intersection | Builtin::Difference => {
                let items =
                    sequences::merge(builtin, first.items(), args[1].items(), Value::cmp).cloned().collect_vec();
                self.make_room(items.len()).map(|()| Value::Set(items.into()))?
            }
            Builtin::Letters | Builtin::Sorted | Builtin::Set => {
                self.make_room(first.length()).map(|()| match builtin {
                    Builtin::Letters => Value::list(first.letters().iter().copied()),
                    Builtin::Sorted => Value::list(first.items().iter().cloned().sorted()),
                    _ => Value::set(first.items().iter().cloned()),
                })?
            }
            Builtin::ParseInt => parse_int(&String::from_iter(first.letters()))?.into(),
            Builtin::Str => first.to_string().as_str().into(),
            Builtin::Abs => first.int().abs().into(),
            Builtin::Isqrt => Int::from(natural(first, "isqrt")?.sqrt()).into(),
            Builtin::Popcount => natural(first, "popcount")?.count_ones().into(),
            Builtin::IsPrime => (small(0) > 0 && numbers::is_prime(word(first, "is_prime")?)).into(),
            Builtin::ReverseDigits => {
                let reversed: String = natural(first, "reverse")?.to_string().chars().rev().collect();
                reversed.parse::<Int>().unwrap_or_default().into()
            }
            Builtin::Digits if small(1) < 2 => {
                return Err(Error::invalid(format!("there is no base {}", args[1].abridged())));
            }
            Builtin::Digits => {
                self.make_room(natural(first, "digits")?.bit_len())?;
                Value::list(digits(first.int(), args[1].int()))
            }
            Builtin::Divisors => {
                let mut divisors = Vec::new();
                numbers::divisors(word(first, "divisors")?, &mut divisors);
                self.make_room(divisors.len()).map(|()| divisors.into())?
            }
            Builtin::Powers => {
                natural(first, "powers")?;
                let bits = args[1].int().bit_len();
                self.make_room(bits + bits * bits / (16 * size_of::<Value>()))?;
                Value::list(numbers::powers(first.int().clone(), args[1].int().clone()))
            }
            Builtin::Subsets => self.choices(repeat_n(2, first.length()), |number, _| {
                Value::list(sequences::subset(first.items(), number).cloned())
            })?,
            Builtin::Product => self.choices(first.items().iter().map(Value::length), |number, count| {
                Value::list(sequences::choice(first.items().iter().map(Value::items), number, count).cloned())
            })?,
            Builtin::Strings => {
                let length = usize::try_from(natural(&args[1], "strings")?).unwrap_or(usize::MAX);
                self.make_room(length)?;
                self.choices(repeat_n(first.length(), length), |number, count| {
                    Value::Str(sequences::choice(repeat_n(first.letters(), length), number, count).copied().collect())
                })?
            }
            Builtin::Dist => {
                let distances = distances(first, small(1), |_| true)?;
                let distance = usize::try_from(small(2)).ok().and_then(|to| distances.get(to));
                let distance = distance.ok_or_else(|| no_vertex(small(2), first))?;
                distance
                    .ok_or_else(|| Error::invalid(format!("there is no path from {} to {}", args[1], args[2])))?
                    .into()
            }
            Builtin::Reachable => {
                let distances =
                    distances(first, small(1), |vertex| args[2].items().binary_search(&vertex.into()).is_ok())?;
                Value::set(distances.iter().positions(Option::is_some))
            }
            Builtin::Locate => sequences::locate(first.items().iter().map(Value::letters), args[1].letters())
                .map(Value::tuple)
                .ok_or_else(|| Error::invalid(format!("the grid has no {}", args[1].abridged())))?,
        })
    }

    /// The elements of a list or a string at `places`.
    fn pick(&mut self, whole: &Value, places: impl ExactSizeIterator<Item = usize>) -> Result<Value> {
        self.make_room(places.len())?;
        Ok(match whole {
            Value::Str(letters) => Value::Str(places.map(|place| letters[place]).collect()),
            _ => Value::list(places.map(|place| whole.items()[place].clone())),
        })
    }

    fn update(&mut self, whole: &Value, place: usize, item: &Value) -> Result<Value> {
        fn replaced<T: Clone>(items: &[T], place: usize, item: &T) -> std::sync::Arc<[T]> {
            items.iter().enumerate().map(|(at, old)| if at == place { item } else { old }.clone()).collect()
        }
        self.make_room(whole.length())?;
        match (whole, item.letters()) {
            (Value::Str(letters), [letter]) => Ok(Value::Str(replaced(letters, place, letter))),
            (Value::Str(_), _) => Err(Error::invalid(format!("{} is not one letter", item.abridged()))),
            _ => Ok(Value::List(replaced(whole.items(), place, item))),
        }
    }

    /// The list of all ways to pick one of each of `options`; `build` gets the number of a way, and how many there are.
    fn choices(
        &mut self,
        options: impl ExactSizeIterator<Item = usize>,
        build: impl Fn(usize, usize) -> Value,
    ) -> Result<Value> {
        let width = options.len();
        let count = sequences::count_choices(options).ok_or_else(limits::too_many)?;
        let _all = self.budget.reserve(count * (width + 2) * size_of::<Value>())?;
        self.make_room(count)?;
        let ways = (0..count).map(|number| self.tick().map(|()| build(number, count)));
        ways.collect::<Result<Vec<_>>>().map(Value::list)
    }
}

/// `n`, or the nearest machine integer.
pub(super) fn saturated(n: &Int) -> i64 {
    i64::try_from(n).unwrap_or(if *n < Int::ZERO { -i64::MAX } else { i64::MAX })
}

fn place(whole: &Value, index: &Value) -> Result<usize> {
    sequences::resolve_index(saturated(index.int()), whole.length()).ok_or_else(|| {
        Error::invalid(format!("index {} is out of range for a length of {}", index.abridged(), whole.length()))
    })
}

fn natural<'v>(n: &'v Value, function: &str) -> Result<&'v UBig> {
    n.int().as_ubig().ok_or_else(|| Error::invalid(format!("`{function}` of the negative number {}", n.abridged())))
}

fn word(n: &Value, function: &str) -> Result<u64> {
    u64::try_from(natural(n, function)?)
        .map_err(|_| Error::too_large(format!("`{function}` takes numbers below 2**64")))
}

/// The digits of `n`, most significant first. Those in the square of the base are split in two, as dividing a long
/// number once for each digit would take quadratic time.
fn digits(n: &Int, base: &Int) -> Vec<Int> {
    if n < base {
        return vec![n.clone()];
    }
    let halves = digits(n, &(base * base)).into_iter().flat_map(|pair| <[Int; 2]>::from(pair.div_rem(base)));
    halves.skip_while(Int::is_zero).collect()
}

fn parse_int(text: &str) -> Result<Int> {
    limits::check_digits(text)?;
    let number = text.trim().parse().ok().filter(|_| !text.contains('_'));
    number.ok_or_else(|| Error::invalid(format!("{} is not a number", Value::from(text).abridged())))
}

fn distances(graph: &Value, start: i64, allowed: impl Fn(i64) -> bool) -> Result<Vec<Option<u32>>> {
    let neighbours = |vertex: usize| graph.items()[vertex].items().iter().map(|next| saturated(next.int()));
    let found = Explorer::default().distances(graph.length(), start, neighbours, allowed).map(<[_]>::to_vec);
    found.map_err(|vertex| no_vertex(vertex, graph))
}

fn no_vertex(vertex: i64, graph: &Value) -> Error {
    Error::invalid(format!("there is no vertex {vertex} in a graph of {}", graph.length()))
}
