//! Which numbers make up a position, and the tracks that hold them.

use std::sync::Arc;

use dashu_int::UBig;
use foregone_automata::{Formula, Term, Var as Track};
use foregone_rules::{Builtin, Compare, Expr, Int, Kind, Program, Query, Type, Value, Var, Variable};

use super::lower::Lowering;
use super::symbolic::Symbolic;
use crate::NoLaw;
use crate::linear::Result;

/// The most natural numbers in a position. A table that shows a pattern in more would not fit.
const MOST_COORDINATES: usize = 12;

/// The first track that is not a coordinate's.
pub(super) const FIRST_LOCAL: Track = Track(2 * MOST_COORDINATES as u32);

/// The track of a coordinate before a move.
pub(in crate::linear) fn track(coordinate: usize) -> Track {
    Track(2 * coordinate as u32)
}

/// The track of the same coordinate after the move. It comes next, so the one can replace the other in an automaton.
pub(in crate::linear) fn after(track: Track) -> Track {
    Track(track.0 + 1)
}

/// What a [`Slot`] stands for. All but the first are added to make the game one of plain normal play.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// The number or truth value that this expression reads from the position or from a free given.
    Value(Expr),
    /// 0 or 1, for the named player to move.
    Mover,
    /// 1 if a draw counts as a win for the player to move, and 0 if for the other.
    DrawWins,
    /// 1 after `again`: the opponent's only move is to hand the turn back.
    Skips,
    /// A Nim heap played beside the game. The sum is lost exactly when the heap is the game's Grundy value.
    Heap,
}

/// One integer of a position. A truth value is 0 or 1.
#[derive(Clone, Debug)]
pub struct Slot {
    /// What it stands for.
    pub role: Role,
    /// The coordinate that holds it, or −1 − it if it is negative.
    pub(in crate::linear) size: usize,
    /// For an `int`, the coordinate that is 1 if it is negative.
    pub(in crate::linear) sign: Option<usize>,
    /// Whether it is only ever 0 or 1.
    pub is_flag: bool,
}

impl Slot {
    /// Its value.
    pub fn term(&self) -> Term {
        let size = Term::from(track(self.size));
        let Some(sign) = self.sign else { return size };
        Term::choice(Term::from(track(sign)).equals(&Term::default()), size.clone(), -size - 1)
    }

    /// The variables that hold it.
    pub fn tracks(&self) -> impl Iterator<Item = Track> + use<> {
        self.sign.into_iter().chain([self.size]).map(track)
    }

    /// The values of its tracks that make it `value`.
    pub(in crate::linear) fn encode(&self, value: &Int, mut set: impl FnMut(Track, &UBig)) -> Option<()> {
        match value.as_ubig() {
            Some(size) => set(track(self.size), size),
            None => {
                set(track(self.sign?), &UBig::ONE);
                set(track(self.size), (!value).as_ubig()?);
            }
        }
        Some(())
    }

    /// Its value at a point, given as one number for each coordinate.
    pub(in crate::linear) fn decode(&self, point: &[u64]) -> i64 {
        let size = point[self.size] as i64;
        if self.sign.is_some_and(|sign| point[sign] != 0) { !size } else { size }
    }
}

/// Hands out slots and their coordinates.
pub(super) struct Layout<'a> {
    program: &'a Arc<Program>,
    pub slots: Vec<Slot>,
    pub coordinates: usize,
}

impl<'a> Layout<'a> {
    pub fn new(program: &'a Arc<Program>) -> Self {
        Self { program, slots: Vec::new(), coordinates: 0 }
    }

    pub fn add(&mut self, role: Role, ty: &Type) -> Result<Term> {
        let sign = (*ty == Type::Int).then_some(self.coordinates);
        self.coordinates += 1 + usize::from(sign.is_some());
        if self.coordinates > MOST_COORDINATES {
            return Err(NoLaw::declined("a position has too many numbers for an automaton"));
        }
        let slot = Slot { role, size: self.coordinates - 1, sign, is_flag: *ty == Type::Bool };
        let term = slot.term();
        self.slots.push(slot);
        Ok(term)
    }

    /// The unknown value of `var`. Its lists are as long as in `query`, in its default, or as `require` says.
    pub fn unknown(
        &mut self,
        var: Var,
        variable: &Variable,
        query: &Query,
        lowering: &mut Lowering,
    ) -> Result<Symbolic> {
        let read = Expr::var(var, &variable.ty);
        let example = match (query.get(var), &variable.default) {
            _ if variable.ty.is_integer() => None,
            (Some(value), _) => Some(value.clone().into()),
            (None, Some(default)) => {
                let faults = lowering.faults.len();
                let value = lowering.value(default).ok();
                lowering.faults.truncate(faults);
                value
            }
            (None, None) => None,
        };
        self.shaped(read, &variable.ty, example.as_ref())
    }

    fn shaped(&mut self, read: Expr, ty: &Type, example: Option<&Symbolic>) -> Result<Symbolic> {
        let examples = example.and_then(Symbolic::items);
        let example_at = |index: usize| examples.as_ref().and_then(|items| items.get(index));
        let refuse = |why: &str| NoLaw::declined(format!("`{}` is a `{ty}`{why}", self.program.show(&read)));
        Ok(match ty {
            Type::Int | Type::Nat => Symbolic::Int(self.add(Role::Value(read), ty)?),
            Type::Bool => Symbolic::Bool(!Formula::Zero(self.add(Role::Value(read), ty)?)),
            Type::Tuple(fields) => {
                let field = |(index, ty): (usize, &Type)| {
                    self.shaped(
                        Expr::new(Kind::Field(Box::new(read.clone()), index), ty.erased()),
                        ty,
                        example_at(index),
                    )
                };
                Symbolic::Tuple(fields.iter().enumerate().map(field).collect::<Result<_>>()?)
            }
            Type::List(ty) => {
                let length = examples.as_ref().map(Vec::len).or_else(|| self.stated_length(&read));
                let length = length.ok_or_else(|| refuse(" with no short, fixed length"))?;
                let item = |index: usize| {
                    let read = Expr::builtin(Builtin::Index, [read.clone(), Expr::int(index)], ty.erased());
                    self.shaped(read, ty, example_at(index))
                };
                Symbolic::List((0..length).map(item).collect::<Result<_>>()?)
            }
            Type::Str | Type::Set(_) | Type::Never => return Err(refuse(", not a number")),
        })
    }

    /// The `n` of a `require` or an `assume` that says `len(list) == n`.
    fn stated_length(&self, list: &Expr) -> Option<usize> {
        let length = Expr::builtin(Builtin::Len, [list.clone()], Type::Int);
        let conditions = self.program.requires.iter().chain(&self.program.assumes).flat_map(Expr::conjuncts);
        conditions.into_iter().find_map(|condition| match &condition.kind {
            Kind::Compare(Compare::Eq, a, b) if **a == length || **b == length => {
                a.constant().or(b.constant()).and_then(Value::to_i64)?.try_into().ok()
            }
            _ => None,
        })
    }
}
