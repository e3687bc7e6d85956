//! Packing positions into keys.
//!
//! ```text
//!  bit 0                                                  bits()
//!  | last variable | ... | first variable | mover, if named |  zero to the end of the word
//! ```
//!
//! The last variable is lowest, so a table whose last axis changes fastest visits keys in ascending order.

mod field;
mod shape;
mod staircase;
mod universe;

use std::sync::Arc;

use foregone_rules::{Board, Error, Game, Player, Position, Program, Result, Type, Value, Variable, limits};

pub(crate) use field::{Field, ones};
pub(crate) use shape::{LENGTHS, LETTERS, Shape};
pub(crate) use staircase::Staircase;
pub(crate) use universe::Universe;

use crate::interval::Interval;

/// The largest key, in bits.
const WIDEST: usize = 1 << 27;
/// How often the ranges are widened by what the moves could store, before those that still grow are left to chance.
const FORECASTS: usize = 4;
/// The bits at the end of a word that slack leaves alone, since a table can keep a value there.
const SPARE: usize = 4;

/// A way to store each position of a game as a key: a fixed number of words.
///
/// It covers the positions that it was made for, and those that range analysis foresees. When play leaves it, compiled
/// code reports a [misfit](crate::Halt::Misfit), and [`Layout::after_misfit`] makes a wider one.
#[derive(Clone, Debug)]
pub struct Layout {
    program: Arc<Program>,
    shapes: Vec<Shape>,
    /// For each variable that has so far been a sorted list, whether it descends. It is empty until [`Layout::refitted`].
    orders: Vec<Option<bool>>,
    /// Each variable's field and first bit.
    pub(crate) fields: Vec<(Field, usize)>,
    /// The bits of all the variables. The mover's bit comes next.
    pub(crate) board_bits: usize,
    /// Whether code must build each successor in full before packing it, because a shortcut raised a false alarm.
    pub(crate) cautious: bool,
}

impl Layout {
    /// A layout for `boards` and for what is likely to follow them.
    pub fn new<'a>(game: &Game, boards: impl IntoIterator<Item = &'a Vec<Value>>) -> Result<Layout> {
        let variables = &game.program.position;
        let mut shapes = vec![Shape::Empty; variables.len()];
        boards.into_iter().try_for_each(|values| cover(&game.program, &mut shapes, values))?;
        let shapes = shapes.iter().zip(variables).map(|(shape, variable)| down_to_zero(shape, &variable.ty));
        let bare = Layout {
            program: game.program.clone(),
            shapes: Vec::new(),
            orders: Vec::new(),
            fields: Vec::new(),
            board_bits: 0,
            cautious: false,
        };
        bare.reshaped(shapes.collect())?.forecast(game)
    }

    fn reshaped(&self, shapes: Vec<Shape>) -> Result<Layout> {
        let field = |(index, shape): (usize, &Shape)| {
            let staircase = self.orders.get(index).and_then(|&descending| Staircase::new(shape, descending?));
            (staircase.map_or_else(|| Field::new(shape, &self.program.position[index].ty), Field::Staircase), 0)
        };
        let mut fields: Vec<_> = shapes.iter().enumerate().map(field).collect();
        let mut board_bits = 0_usize;
        for (field, at) in fields.iter_mut().rev() {
            (*at, board_bits) = (board_bits, board_bits.saturating_add(field.bits()));
        }
        if board_bits > WIDEST {
            return Err(Error::too_large(format!("a position would take more than the limit of {} MiB", WIDEST >> 23)));
        }
        Ok(Layout { shapes, fields, board_bits, ..self.clone() })
    }

    /// Widens each variable to what the moves can store in it, if that stops growing.
    fn forecast(self, game: &Game) -> Result<Layout> {
        let mut trial = self.clone();
        let mut growing = vec![false; self.shapes.len()];
        for _ in 0..FORECASTS {
            let mut shapes = trial.shapes.clone();
            for (index, stored) in crate::lower::stored_shapes(game, &trial).iter().enumerate() {
                let wanted = shapes[index].join(stored);
                let [field, old] =
                    [&wanted, &shapes[index]].map(|shape| Field::new(shape, &self.program.position[index].ty));
                growing[index] = field != old;
                if field.bulk() < self.fields[index].0.bulk() + 56 {
                    shapes[index] = wanted;
                }
            }
            if shapes == trial.shapes {
                break;
            }
            trial = self.reshaped(shapes)?;
        }
        let settled = growing.iter().enumerate().map(|(index, &growing)| match (growing, &self.shapes[index]) {
            // A counter that starts from nothing is sure to outgrow its few bits.
            (true, Shape::Scalar(range)) => Shape::Scalar(range.hull(Interval::new(0, 31))),
            (true, known) => known.clone(),
            (false, _) => trial.shapes[index].clone(),
        });
        self.reshaped(settled.collect())
    }

    /// A layout that also covers `boards`, with room to spare so that widening stays rare.
    pub fn widened<'a>(&self, game: &Game, boards: impl IntoIterator<Item = &'a Vec<Value>>) -> Result<Layout> {
        let (mut wider, mut needed) = (self.clone(), self.shapes.clone());
        boards.into_iter().try_for_each(|values| wider.admit(&mut needed, values))?;
        wider.grown(&needed)?.forecast(game)
    }

    /// A layout that covers every successor of the position at which `game` reported a misfit.
    pub fn after_misfit(&self, game: &Game, key: &[u64]) -> Result<Layout> {
        let (position, mut wider, mut needed) = (self.unpack(key), self.clone(), self.shapes.clone());
        game.find_step(&position, |step| {
            let covered = step.to.board.parts().iter().try_for_each(|values| wider.admit(&mut needed, values));
            covered.map(|()| false).map_err(|_| game.explain_fault(&position))
        })?;
        match wider.grown(&needed)? {
            wider if wider.fields != self.fields => Ok(wider),
            _ if self.cautious => Err(game.explain_fault(&position)),
            same => Ok(Layout { cautious: true, ..same }),
        }
    }

    /// A much smaller layout, if a `sample` of the keys that play has met suggests one. A layout is refitted only once.
    ///
    /// Its collections are just as wide as in the sample, and a list that is always in order becomes a staircase.
    pub fn refitted<'a>(&self, sample: impl Iterator<Item = &'a [u64]>) -> Option<Layout> {
        let is_collection = |shape: &Shape| matches!(shape, Shape::Sequence(..));
        (self.orders.is_empty() && self.shapes.iter().any(is_collection)).then_some(())?;
        let boards: Vec<_> = sample.flat_map(|key| self.unpack(key).board.parts().to_vec()).collect();
        let forgotten = self.shapes.iter().zip(&self.fields).map(|(shape, (field, _))| match field {
            Field::Sequence(..) => Shape::Empty,
            _ => shape.clone(),
        });
        let mut shapes: Vec<_> = forgotten.collect();
        boards.iter().try_for_each(|values| cover(&self.program, &mut shapes, values)).ok()?;
        let order = |(index, variable): (usize, &Variable)| {
            let always =
                |&descending: &bool| boards.iter().all(|values| Staircase::is_in_order(descending, &values[index]));
            [false, true].into_iter().find(always).filter(|_| variable.ty.erased() == Type::Int.list())
        };
        let orders = self.program.position.iter().enumerate().map(order).collect();
        Layout { orders, ..self.clone() }
            .reshaped(shapes)
            .ok()
            .filter(|tight| 4 * tight.bits() <= 3 * self.bits() || tight.words() < self.words())
    }

    /// Extends `needed` to `values`, and gives up any order that they break.
    fn admit(&mut self, needed: &mut [Shape], values: &[Value]) -> Result<()> {
        for (order, value) in self.orders.iter_mut().zip(values) {
            order.take_if(|descending| !Staircase::is_in_order(*descending, value));
        }
        cover(&self.program, needed, values)
    }

    fn grown(&self, needed: &[Shape]) -> Result<Layout> {
        let with_slack = |slack: u32| {
            let shapes = self.shapes.iter().zip(needed).zip(&self.program.position).map(|((old, needed), variable)| {
                // In a collection, slack is paid for once for each element.
                let slack = if let Shape::Sequence(..) = needed { slack.min(1) } else { slack };
                let numbers = |old, needed| stretched(old, needed, slack);
                old.zip(needed, &numbers, &numbers).restricted(&variable.ty)
            });
            self.reshaped(shapes.collect())
        };
        // Slack is free up to the end of a word. Without any, a growing list would be widened at every move.
        let tight = with_slack(0)?;
        let free = [4, 2, 1]
            .into_iter()
            .flat_map(with_slack)
            .find(|roomy| (roomy.bits() + SPARE).div_ceil(64) == (tight.bits() + SPARE).div_ceil(64));
        Ok(free.or_else(|| with_slack(1).ok().filter(|_| tight.words() > 1)).unwrap_or(tight))
    }

    /// How many bits of a key are in use.
    pub fn bits(&self) -> usize {
        self.board_bits + usize::from(self.program.players.is_some())
    }

    /// How many words a key has.
    pub fn words(&self) -> usize {
        self.bits().div_ceil(64).max(1)
    }

    /// The bits of a one-word key that hold the variable with this index.
    pub fn mask(&self, variable: usize) -> u64 {
        let (field, at) = &self.fields[variable];
        ones(field.bits()).unbounded_shl(*at as u32)
    }

    /// The key of a position, if the layout covers it.
    pub fn pack(&self, values: &[Value], mover: Player) -> Option<Vec<u64>> {
        let mut key = self.blank(mover);
        self.fields.iter().zip(values).try_for_each(|((field, at), value)| field.pack(value, &mut key, *at))?;
        Some(key)
    }

    /// A key with nothing in it but the mover.
    pub fn blank(&self, mover: Player) -> Vec<u64> {
        let mut key = vec![0; self.words()];
        self.set_mover(&mut key, mover);
        key
    }

    /// The position that `key` stands for.
    pub fn unpack(&self, key: &[u64]) -> Position {
        let values =
            self.fields.iter().zip(&self.program.position).map(|((field, at), v)| field.unpack(&v.ty, key, *at));
        Position { board: Board::Single(values.collect()), mover: self.mover(key) }
    }

    /// Whose turn it is at `key`.
    pub fn mover(&self, key: &[u64]) -> Player {
        Player::BOTH[key.get(self.board_bits / 64).map_or(0, |word| word >> (self.board_bits % 64) & 1) as usize]
    }

    /// Makes it `mover`'s turn at `key`, if the players are named.
    pub fn set_mover(&self, key: &mut [u64], mover: Player) {
        if self.program.players.is_some() && self.mover(key) != mover {
            key[self.board_bits / 64] ^= 1 << (self.board_bits % 64);
        }
    }
}

fn cover(program: &Program, shapes: &mut [Shape], values: &[Value]) -> Result<()> {
    for ((shape, value), variable) in shapes.iter_mut().zip(values).zip(&program.position) {
        let overflow = || limits::overflow().note(format!("`{}` is {}", variable.name, value.abridged()));
        *shape = shape.join(&Shape::of_value(value).ok_or_else(overflow)?);
    }
    Ok(())
}

/// Most games count down, so numbers get room to reach 0 and sets to empty.
fn down_to_zero(shape: &Shape, ty: &Type) -> Shape {
    let zero = Interval::point(0);
    match (shape, ty) {
        (Shape::Scalar(range), Type::Int | Type::Nat) => Shape::Scalar(range.hull(zero)),
        (Shape::Scalar(_), Type::Bool) => Shape::of_type(ty),
        (Shape::Tuple(fields), Type::Tuple(types)) => {
            Shape::Tuple(fields.iter().zip(types).map(|(f, ty)| down_to_zero(f, ty)).collect())
        }
        (Shape::Sequence(len, element), Type::List(ty)) => Shape::sequence(*len, down_to_zero(element, ty)),
        (Shape::Sequence(len, element), Type::Set(_)) => Shape::sequence(len.hull(zero), Shape::clone(element)),
        _ => shape.clone(),
    }
}

/// `old` extended to `needed` and then, at each end that had to move, until it is `2**slack` times as wide.
fn stretched(old: Interval, needed: Interval, slack: u32) -> Interval {
    let extra = needed.span().saturating_mul((1 << slack) - 1);
    let lo = if needed.lo < old.lo { needed.lo.saturating_sub_unsigned(extra) } else { old.lo };
    let hi = if needed.hi > old.hi { needed.hi.saturating_add_unsigned(extra) } else { old.hi };
    Interval::new(if needed.lo >= 0 { lo.max(0) } else { lo }, hi)
}
