//! What is known of a value while code is being generated, and how it becomes a word.

use std::mem::offset_of;
use std::rc::Rc;

use foregone_rules::{Arith, Compare, Type, Value};

use super::control::Label;
use super::{Absent, Lowered, Lowering, Num};
use crate::interval::Interval;
use crate::layout::{Field, LENGTHS, Shape, Universe};
use crate::runtime::{Context, routines};

/// The longest constant collection whose elements are tracked one by one.
const LONGEST_ROW: usize = 64;

#[derive(Clone)]
pub(super) enum Val<'a> {
    /// An integer, a truth value or a letter.
    Scalar(Num),
    /// A tuple or a sequence whose elements are known one by one, and its address if it has one.
    Row(Rc<[Val<'a>]>, Option<Num>),
    /// A sequence in memory.
    Heap(Num, Rc<Shape>),
    /// A set with a bit for each member of a universe.
    Mask(Num, Rc<Universe>),
    /// A sequence that is still in the source key: the range of its length, its elements' field, and its first bit.
    Packed(Interval, &'a Field, Num),
    /// A sequence that is described rather than built.
    View(Rc<View<'a>>),
}

pub(super) enum View<'a> {
    /// `len` integers from `first` on.
    Span { first: Num, len: Num },
    /// `base` with `item` at `place`.
    Edited { base: Val<'a>, place: Num, item: Val<'a> },
    /// `len` elements of `base` from `start` on.
    Window { base: Val<'a>, start: Num, len: Num },
    /// One sequence after another.
    Joined(Val<'a>, Val<'a>),
    /// The letters of a string, as strings.
    Letters(Val<'a>),
}

impl<'a> Val<'a> {
    pub fn row(items: impl IntoIterator<Item = Val<'a>>) -> Self {
        Val::Row(items.into_iter().collect(), None)
    }

    /// The number. The type checker sees to it that there is one.
    pub fn num(&self) -> Num {
        let Val::Scalar(n) = self else { unreachable!("a collection where a number belongs") };
        *n
    }

    /// Bounds on this value, which has type `ty`.
    pub fn shape(&self, ty: &Type) -> Shape {
        let inner = element_type(ty);
        match (self, ty) {
            (Val::Scalar(n), _) => Shape::Scalar(n.range),
            (Val::Row(items, _), Type::Tuple(types)) => {
                Shape::Tuple(items.iter().zip(types).map(|(item, ty)| item.shape(ty)).collect())
            }
            (Val::Row(items, _), _) => {
                let element = items.iter().fold(Shape::Empty, |all, item| all.join(&item.shape(inner)));
                Shape::sequence(Interval::point(items.len() as i64), element)
            }
            (Val::Heap(_, shape), _) => Shape::clone(shape),
            (Val::Mask(_, universe), _) => universe.subsets(),
            (Val::Packed(len, element, _), _) => Shape::sequence(*len, element.shape()),
            (Val::View(view), _) => match &**view {
                View::Span { first, len } => {
                    let last = first.range.hi.saturating_add((len.range.hi - 1).max(0));
                    Shape::sequence(len.range, Shape::Scalar(Interval::new(first.range.lo, last)))
                }
                View::Edited { base, item, .. } => {
                    let base = base.shape(ty);
                    Shape::sequence(base.length(), base.element().join(&item.shape(inner)))
                }
                View::Window { base, len, .. } => Shape::sequence(len.range, base.shape(ty).element().clone()),
                View::Joined(a, b) => {
                    let (a, b) = (a.shape(ty), b.shape(ty));
                    Shape::sequence(Interval::of(Arith::Add, a.length(), b.length()).0, a.element().join(b.element()))
                }
                View::Letters(text) => {
                    let text = text.shape(&Type::Str);
                    Shape::sequence(text.length(), Shape::sequence(Interval::point(1), text.element().clone()))
                }
            },
        }
    }

    /// How many views an access goes through.
    pub fn weight(&self) -> usize {
        let Val::View(view) = self else { return 0 };
        1 + match &**view {
            View::Span { .. } => 0,
            View::Edited { base, item, .. } => base.weight() + item.weight(),
            View::Window { base, .. } | View::Letters(base) => base.weight(),
            View::Joined(a, b) => a.weight() + b.weight(),
        }
    }
}

/// The type of a sequence's elements, where a letter counts as an integer.
pub(super) fn element_type(ty: &Type) -> &Type {
    ty.element().unwrap_or(&Type::Int)
}

/// The type of element `place` of a tuple or a sequence.
pub(super) fn member_type(ty: &Type, place: usize) -> &Type {
    if let Type::Tuple(fields) = ty { &fields[place] } else { element_type(ty) }
}

/// Values that branches are bringing to one place.
pub(super) struct Confluence<'a> {
    arms: Vec<(Label, Val<'a>)>,
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn constant(&mut self, value: &Value, ty: &Type) -> Lowered<Val<'a>> {
        let Some(word) = self.unit.constants.word(value) else { return self.fault() };
        if let Value::Int(_) | Value::Bool(_) = value {
            return Ok(Val::Scalar(Num::of(word)));
        }
        let shapes = &mut self.unit.constant_shapes;
        let shape = shapes.entry(word).or_insert_with(|| Shape::of_value(value).unwrap_or(Shape::Empty)).clone();
        if let Type::Set(element) = ty
            && let Some(universe) = Universe::of(shape.element(), element)
            && let Some(mask) = universe.mask(value)
        {
            return Ok(Val::Mask(Num::of(mask as i64), Rc::new(universe)));
        }
        if value.length() > LONGEST_ROW || shape.element().length().hi > LONGEST_ROW as i64 {
            return self.at_address(Num::of(word), &shape);
        }
        let letters = value.letters().iter().map(|&letter| Ok(Val::Scalar(Num::of(letter as i64))));
        let items = value.items().iter().enumerate().map(|(place, item)| self.constant(item, member_type(ty, place)));
        Ok(Val::Row(letters.chain(items).collect::<Lowered<_>>()?, Some(Num::of(word))))
    }

    /// The value that `word` is or points to.
    pub(super) fn at_address(&mut self, word: Num, shape: &Shape) -> Lowered<Val<'a>> {
        Ok(match shape {
            Shape::Empty => return self.fault(),
            Shape::Scalar(range) => Val::Scalar(word.within(*range)),
            Shape::Sequence(..) => Val::Heap(word, Rc::new(shape.clone())),
            Shape::Tuple(fields) => {
                let field = |(place, shape)| {
                    let item = self.load(word, 8 * (place + 1), Interval::ANY);
                    self.at_address(item, shape)
                };
                Val::Row(fields.iter().enumerate().map(field).collect::<Lowered<_>>()?, Some(word))
            }
        })
    }

    /// The same value, built in memory unless it is a scalar.
    pub(super) fn built(&mut self, value: &Val<'a>, ty: &Type) -> Lowered<Val<'a>> {
        let word = self.word(value, ty)?;
        self.at_address(word, &value.shape(ty))
    }

    /// The value as one word.
    pub(super) fn word(&mut self, value: &Val<'a>, ty: &Type) -> Lowered<Num> {
        match value {
            Val::Scalar(word) | Val::Row(_, Some(word)) | Val::Heap(word, _) => Ok(*word),
            Val::Row(items, None) => {
                let words = items.iter().enumerate().map(|(place, item)| self.word(item, member_type(ty, place)));
                let words = words.collect::<Lowered<Vec<_>>>()?;
                if let Some(constants) = words.iter().map(|word| word.constant()).collect::<Option<Vec<_>>>() {
                    return Ok(Num::of(self.unit.constants.collection(&constants)));
                }
                let address = self.allocate(Num::size(words.len()))?;
                words.into_iter().enumerate().for_each(|(place, word)| self.store(address, 8 * (place + 1), word));
                Ok(address)
            }
            _ => {
                let len = self.len(value);
                let address = self.allocate(len)?;
                self.each_placed(value, ty, &mut |this, place, item| {
                    this.put(address, place, &item, element_type(ty))
                })?;
                Ok(address)
            }
        }
    }

    /// Writes element `place` of the collection at `address`.
    pub(super) fn put(&mut self, address: Num, place: Num, item: &Val<'a>, ty: &Type) -> Lowered {
        let (word, slot) = (self.word(item, ty)?, self.address(address, place));
        self.store(slot, 8, word);
        Ok(())
    }

    /// A collection of `len` elements that are yet to be written.
    pub(super) fn allocate(&mut self, len: Num) -> Lowered<Num> {
        self.commit()?;
        self.allocations += 1;
        let len = self.checked_within(len, LENGTHS)?;
        let (top, end) = (self.get(offset_of!(Context, top)), self.get(offset_of!(Context, end)));
        let last = self.address(top, len);
        let (address, crowded) = (self.variable(top), self.compare(Compare::Ge, last, end));
        let next = self.address(last, Num::ONE);
        let new_top = self.variable(next);
        self.rarely(crowded, |this| {
            let fresh = this.call(routines::allocate, &[len], Interval::ANY)?;
            let top = this.get(offset_of!(Context, top));
            this.assign(address, fresh);
            this.assign(new_top, top);
            Ok(())
        })?;
        let (address, new_top) = (self.current(address, Interval::ANY), self.current(new_top, Interval::ANY));
        self.set(offset_of!(Context, top), new_top);
        self.store(address, 0, len);
        Ok(address)
    }

    /// `yes` or `no` without a branch, if they are held alike.
    pub(super) fn blend(&mut self, condition: Num, yes: &Val<'a>, no: &Val<'a>) -> Option<Val<'a>> {
        match (yes, no) {
            (Val::Scalar(yes), Val::Scalar(no)) => Some(Val::Scalar(self.select(condition, *yes, *no))),
            (Val::Mask(yes, universe), Val::Mask(no, other)) if universe == other => {
                Some(Val::Mask(self.select(condition, *yes, *no), universe.clone()))
            }
            (Val::Row(yes, _), Val::Row(no, _)) if yes.len() == no.len() && yes.len() <= 4 => yes
                .iter()
                .zip(no.iter())
                .map(|(yes, no)| self.blend(condition, yes, no))
                .collect::<Option<Vec<_>>>()
                .map(Val::row),
            _ => None,
        }
    }

    /// The value of `yes` unless `test` jumps to the label that it is given, and then of `no`.
    pub(super) fn either(
        &mut self,
        ty: &Type,
        test: impl FnOnce(&mut Self, Label) -> Lowered,
        yes: impl FnOnce(&mut Self) -> Lowered<Val<'a>>,
        no: impl FnOnce(&mut Self) -> Lowered<Val<'a>>,
    ) -> Lowered<Val<'a>> {
        let (otherwise, mut confluence) = (self.label(), Confluence { arms: Vec::new() });
        let first = test(self, otherwise).and_then(|()| yes(self));
        if !self.is_reached(otherwise) {
            return first;
        }
        let first = first.and_then(|value| self.arrive(&mut confluence, value));
        self.land(first, otherwise)?;
        _ = no(self).and_then(|value| self.arrive(&mut confluence, value));
        self.merge(confluence, ty)
    }

    /// Ends the current branch with `value`. How it is handed over is decided once all the branches are known.
    fn arrive(&mut self, confluence: &mut Confluence<'a>, value: Val<'a>) -> Lowered {
        let tail = self.label();
        confluence.arms.push((tail, value));
        self.jump(tail)
    }

    fn merge(&mut self, Confluence { arms }: Confluence<'a>, ty: &Type) -> Lowered<Val<'a>> {
        if let [(tail, value)] = &arms[..] {
            return self.land(Err(Absent::Unreachable), *tail).map(|()| value.clone());
        }
        let universe = match &arms[..] {
            [(_, Val::Mask(_, universe)), (_, Val::Mask(_, other))] if universe == other => Some(universe.clone()),
            _ => None,
        };
        let (after, word) = (self.label(), self.builder.declare_var(cranelift_codegen::ir::types::I64));
        let mut shape = Shape::Empty;
        for (tail, value) in &arms {
            shape = shape.join(&value.shape(ty));
            self.land(Err(Absent::Unreachable), *tail)?;
            let held = match value {
                Val::Mask(bits, _) if universe.is_some() => Ok(*bits),
                _ => self.word(value, ty),
            };
            _ = held.map(|held| self.assign(word, held)).and_then(|()| self.jump::<()>(after));
        }
        self.land(Err(Absent::Unreachable), after)?;
        let word = self.current(word, Interval::ANY);
        match universe {
            Some(universe) => Ok(Val::Mask(word, universe)),
            None => self.at_address(word, &shape),
        }
    }
}
