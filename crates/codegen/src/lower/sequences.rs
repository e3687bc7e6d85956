//! Reading, slicing and comparing sequences, however they are held.

use std::rc::Rc;

use foregone_rules::{Arith, Compare, Type};

use super::control::Label;
use super::values::{Val, View, element_type, member_type};
use super::{Lowered, Lowering, Num};
use crate::Effort;
use crate::interval::Interval;
use crate::layout::{LENGTHS, Shape};
use crate::runtime::routines;

/// A view that would go through more views than this is built instead.
const HEAVIEST: usize = 6;
/// The longest loop that is unrolled.
const LONGEST_UNROLLED: usize = 32;
/// The most copies of a body that nested unrolled loops may make.
const MOST_COPIES: usize = 512;
/// No more loops are unrolled once a function has this many instructions.
const ROOMIEST: usize = 12_000;

/// The body of a loop over a collection.
pub(super) type Visit<'v, 'a, 'f> = &'v mut dyn FnMut(&mut Lowering<'a, 'f>, Val<'a>) -> Lowered;
/// The body of a loop that is also told the place of each element.
type VisitPlaced<'v, 'a, 'f> = &'v mut dyn FnMut(&mut Lowering<'a, 'f>, Num, Val<'a>) -> Lowered;

impl<'a, 'f> Lowering<'a, 'f> {
    pub(super) fn view(&mut self, view: View<'a>, ty: &Type) -> Lowered<Val<'a>> {
        let value = Val::View(Rc::new(view));
        if value.weight() > HEAVIEST { self.built(&value, ty) } else { Ok(value) }
    }

    pub(super) fn len(&mut self, whole: &Val<'a>) -> Num {
        match whole {
            Val::Scalar(_) => Num::ZERO,
            Val::Row(items, _) => Num::size(items.len()),
            Val::Heap(address, shape) => self.load(*address, 0, shape.length()),
            Val::Mask(bits, universe) => self.popcount(*bits).within(Interval::new(0, universe.size() as i64)),
            Val::Packed(len, _, at) => self.read_scalar(*len, *at),
            Val::View(view) => match &**view {
                View::Span { len, .. } | View::Window { len, .. } => *len,
                View::Edited { base, .. } | View::Letters(base) => self.len(base),
                View::Joined(a, b) => {
                    let (a, b) = (self.len(a), self.len(b));
                    self.wrapping(Arith::Add, a, b)
                }
            },
        }
    }

    /// The place that `index` means in `whole`, or a fault.
    pub(super) fn place(&mut self, whole: &Val<'a>, index: Num) -> Lowered<Num> {
        let (len, backwards) = (self.len(whole), self.compare(Compare::Lt, index, Num::ZERO));
        let from_end = self.wrapping(Arith::Add, index, len);
        let place = self.select(backwards, from_end, index);
        let place = self.checked_within(place, Interval::NATURAL)?;
        let inside = self.compare(Compare::Lt, place, len);
        self.check(inside).map(|()| place.within(Interval::new(0, len.range.hi - 1)))
    }

    /// Element `place` of a sequence of type `ty`, which has one there.
    pub(super) fn at(&mut self, whole: &Val<'a>, ty: &Type, place: Num) -> Lowered<Val<'a>> {
        let inner = element_type(ty);
        match whole {
            Val::Row(items, _) if let Some(place) = place.constant() => match items.get(place as usize) {
                Some(item) => Ok(item.clone()),
                None => self.fault(),
            },
            Val::Heap(address, shape) => {
                let slot = self.address(*address, place);
                let word = self.load(slot, 8, Interval::ANY);
                self.at_address(word, shape.element())
            }
            Val::Packed(len, element, at) => {
                let at = self.element_bit(*len, element, *at, place);
                Ok(self.read(element, at))
            }
            Val::View(view) => match &**view {
                View::Span { first, .. } => {
                    let range = Interval::of(Arith::Add, first.range, place.range).0;
                    Ok(Val::Scalar(self.wrapping(Arith::Add, *first, place).within(range)))
                }
                View::Edited { place: edited, item, .. } if place.is(*edited) => Ok(item.clone()),
                View::Edited { base, place: edited, item } => {
                    let (here, old) = (self.compare(Compare::Eq, place, *edited), self.at(base, ty, place)?);
                    match self.blend(here, item, &old) {
                        Some(blended) => Ok(blended),
                        None => self.either(
                            inner,
                            |this, other| this.jump_if(here, false, other),
                            |_| Ok(item.clone()),
                            |_| Ok(old),
                        ),
                    }
                }
                View::Window { base, start, .. } => {
                    let place = self.wrapping(Arith::Add, *start, place);
                    self.at(base, ty, place)
                }
                View::Joined(a, b) => {
                    let seam = self.len(a);
                    let (early, later) =
                        (self.compare(Compare::Lt, place, seam), self.wrapping(Arith::Sub, place, seam));
                    let later = later.within(Interval::NATURAL);
                    self.either(
                        inner,
                        |this, late| this.jump_if(early, false, late),
                        |this| this.at(a, ty, place),
                        |this| this.at(b, ty, later),
                    )
                }
                View::Letters(text) => Ok(Val::row([self.at(text, &Type::Str, place)?])),
            },
            _ => {
                let built = self.built(whole, ty)?;
                self.at(&built, ty, place)
            }
        }
    }

    /// How many turns a loop of `len` turns should be unrolled into, if it should be.
    pub(super) fn unrolled(&self, len: Num) -> Option<usize> {
        let turns = len.constant().map(|len| len.max(0) as usize)?;
        let roomy = turns <= LONGEST_UNROLLED
            && turns * self.copies <= MOST_COPIES
            && self.builder.func.dfg.num_insts() < ROOMIEST;
        (turns <= 1 || (self.unit.effort == Effort::Thorough && roomy)).then_some(turns)
    }

    /// Visits the elements of any collection in order.
    pub(super) fn each(&mut self, whole: &Val<'a>, ty: &Type, visit: Visit<'_, 'a, 'f>) -> Lowered {
        match whole {
            Val::Mask(bits, universe) => self.each_member(*bits, universe, visit),
            _ => self.each_placed(whole, ty, &mut |this, _, item| visit(this, item)),
        }
    }

    pub(super) fn each_placed(&mut self, whole: &Val<'a>, ty: &Type, visit: VisitPlaced<'_, 'a, 'f>) -> Lowered {
        let len = self.len(whole);
        if let Val::Mask(bits, universe) = whole {
            let counter = self.variable(Num::ZERO);
            return self.each_member(*bits, universe, &mut |this, item| {
                let place = this.current(counter, Interval::new(0, universe.size() as i64 - 1));
                let next = this.wrapping(Arith::Add, place, Num::ONE);
                this.assign(counter, next);
                visit(this, place, item)
            });
        }
        if let Some(turns) = self.unrolled(len) {
            let outer = self.copies;
            self.copies *= turns.max(1);
            let mut places = (0..turns).map(Num::size);
            let result =
                places.try_for_each(|place| self.at(whole, ty, place).and_then(|item| visit(self, place, item)));
            self.copies = outer;
            return result;
        }
        let whole = if let Val::Row(..) = whole { &self.built(whole, ty)? } else { whole };
        let last = self.wrapping(Arith::Sub, len, Num::ONE);
        self.count(Num::ZERO, last, |this, place| this.at(whole, ty, place).and_then(|item| visit(this, place, item)))
    }

    /// `lo..hi` as a value.
    pub(super) fn span(&mut self, lo: Num, hi: Num) -> Lowered<Val<'a>> {
        let (some, floor) = (self.compare(Compare::Le, lo, hi), self.wrapping(Arith::Max, lo, hi));
        let gap = self.arith(Arith::Sub, floor, lo)?.within(Interval::NATURAL);
        let len = self.arith(Arith::Add, gap, some)?;
        Ok(Val::View(Rc::new(View::Span { first: lo, len: self.checked_within(len, LENGTHS)? })))
    }

    /// `whole[start:stop]`
    pub(super) fn window(&mut self, whole: Val<'a>, ty: &Type, start: Num, stop: Num) -> Lowered<Val<'a>> {
        let total = self.len(&whole);
        let [start, stop] = [start, stop].map(|bound| {
            let (backwards, from_end) =
                (self.compare(Compare::Lt, bound, Num::ZERO), self.wrapping(Arith::Add, bound, total));
            let (from_end, from_start) =
                (self.wrapping(Arith::Max, from_end, Num::ZERO), self.wrapping(Arith::Min, bound, total));
            self.select(backwards, from_end, from_start).within(Interval::new(0, total.range.hi))
        });
        let len = self.wrapping(Arith::Sub, stop, start);
        let len = self.wrapping(Arith::Max, len, Num::ZERO);
        self.view(View::Window { base: whole, start, len }, ty)
    }

    /// Jumps to `different` unless two values of type `ty` are equal.
    pub(super) fn require_equal(&mut self, a: &Val<'a>, b: &Val<'a>, ty: &Type, different: Label) -> Lowered {
        if let Some(equal) = self.equal_at_once(a, b) {
            return self.jump_if(equal, false, different);
        }
        if let (Val::Row(a, _), Val::Row(b, _), Type::Tuple(types)) = (a, b, ty) {
            return a
                .iter()
                .zip(b.iter())
                .zip(types)
                .try_for_each(|((a, b), ty)| self.require_equal(a, b, ty, different));
        }
        let lengths = (self.len(a), self.len(b));
        let same_length = self.compare(Compare::Eq, lengths.0, lengths.1);
        self.jump_if(same_length, false, different)?;
        let (a, b) = if let Val::Mask(..) | Val::Row(..) = b { (b, a) } else { (a, b) };
        let b = if let Val::Mask(..) = b { &self.built(b, ty)? } else { b };
        self.each_placed(a, ty, &mut |this, place, item| {
            let other = this.at(b, ty, place)?;
            this.require_equal(&item, &other, element_type(ty), different)
        })
    }

    /// Whether two values are equal, if that takes no loop.
    pub(super) fn equal_at_once(&mut self, a: &Val<'a>, b: &Val<'a>) -> Option<Num> {
        match (a, b) {
            (Val::Scalar(a), Val::Scalar(b)) => Some(self.compare(Compare::Eq, *a, *b)),
            (Val::Mask(a, universe), Val::Mask(b, other)) if universe == other => {
                Some(self.compare(Compare::Eq, *a, *b))
            }
            (Val::Row(a, _), Val::Row(b, _)) if a.len() != b.len() => Some(Num::ZERO),
            (Val::Row(a, _), Val::Row(b, _)) if a.len() <= 4 => {
                a.iter().zip(b.iter()).try_fold(Num::ONE, |all, (a, b)| {
                    let equal = self.equal_at_once(a, b)?;
                    Some(self.wrapping(Arith::And, all, equal))
                })
            }
            _ => None,
        }
    }

    /// -1, 0 or 1, as `a` comes before, with or after `b`.
    pub(super) fn order(&mut self, a: Num, b: Num, ty: &Type) -> Lowered<Num> {
        let ty = self.type_word(ty);
        self.call_quietly(routines::compare, &[a, b, ty], Interval::new(-1, 1))
    }

    pub(super) fn type_word(&mut self, ty: &Type) -> Num {
        Num::of(self.unit.constants.ty(ty))
    }

    /// `value`, after a jump to `negative` if it has a negative number where `ty` says `nat`.
    pub(super) fn natural(&mut self, value: &Val<'a>, ty: &Type, negative: Label) -> Lowered<Val<'a>> {
        if !ty.mentions(&Type::Nat) || value.shape(ty).within(&Shape::of_type(ty)) {
            return Ok(value.clone());
        }
        match value {
            Val::Scalar(n) => return self.confined(*n, Interval::NATURAL, negative).map(Val::Scalar),
            Val::Row(items, _) => {
                let items =
                    items.iter().enumerate().map(|(place, item)| self.natural(item, member_type(ty, place), negative));
                return items.collect::<Lowered<Vec<_>>>().map(Val::row);
            }
            Val::View(view)
                if let View::Edited { base, place, item } = &**view
                    && base.shape(ty).within(&Shape::of_type(ty)) =>
            {
                let item = self.natural(item, element_type(ty), negative)?;
                return self.view(View::Edited { base: base.clone(), place: *place, item }, ty);
            }
            _ => self.each(value, ty, &mut |this, item| this.natural(&item, element_type(ty), negative).map(drop))?,
        }
        Ok(value.clone())
    }
}
