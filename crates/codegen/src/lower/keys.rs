//! Reading fields out of the source key, and writing them into a successor's.

use std::rc::Rc;

use cranelift_codegen::ir;
use cranelift_frontend::Variable;
use foregone_rules::{Arith, Type};

use super::sets::Members;
use super::values::{Val, View, element_type, member_type};
use super::{Lowered, Lowering, Num};
use crate::interval::Interval;
use crate::layout::{Field, ones};
use crate::runtime::Status;

/// Where a key is held.
#[derive(Clone, Copy)]
pub(super) enum Key {
    /// One word, in a register.
    Word(Variable),
    /// Several words at this address, with one more after them that may be read and written back.
    Memory(ir::Value),
}

impl<'a> Lowering<'a, '_> {
    /// Makes `key` the source, and the position variables its fields.
    pub(super) fn open(&mut self, key: Key) -> Lowered {
        self.source = key;
        self.position = self.unit.layout.fields.iter().map(|(field, at)| self.read(field, Num::size(*at))).collect();
        for (index, (field, _)) in self.unit.layout.fields.iter().enumerate() {
            // A staircase is decoded once, and kept in memory too for indices that are not constant.
            if let (Field::Staircase(_), row @ Val::Row(items, _)) = (field, &self.position[index].clone()) {
                self.position[index] = Val::Row(items.clone(), Some(self.word(row, &Type::Int.list())?));
            }
        }
        Ok(())
    }

    /// The value of `field` at bit `at` of the source key.
    pub(super) fn read(&mut self, field: &'a Field, at: Num) -> Val<'a> {
        match field {
            Field::Scalar(range) => Val::Scalar(self.read_scalar(*range, at)),
            Field::Sequence(len, element) => Val::Packed(*len, element, at),
            Field::Mask(universe) => Val::Mask(self.read_bits(at, universe.size()), Rc::new(universe.clone())),
            Field::Staircase(stairs) => {
                let mut outline = self.read_bits(at, stairs.bits());
                let mut step = |rank: usize| {
                    let bit;
                    (bit, outline) = self.take_lowest(outline);
                    Val::Scalar(
                        self.wrapping(Arith::Add, bit, Num::of(stairs.range.lo.wrapping_sub(rank as i64)))
                            .within(stairs.range),
                    )
                };
                let ascending: Vec<_> = (0..stairs.len).map(&mut step).collect();
                self.orders.push(ascending.iter().map(Val::num).collect());
                Val::row((0..stairs.len).map(|place| ascending[stairs.rank(place)].clone()))
            }
            Field::Tuple(fields) => Val::row(Field::starts(fields).map(|(field, start)| {
                let at = self.wrapping(Arith::Add, at, Num::size(start));
                self.read(field, at)
            })),
        }
    }

    pub(super) fn read_scalar(&mut self, range: Interval, at: Num) -> Num {
        let code = self.read_bits(at, range.bits());
        self.wrapping(Arith::Add, code, Num::of(range.lo)).within(range)
    }

    /// The first bit of element `place` of the sequence at bit `at`.
    pub(super) fn element_bit(&mut self, len: Interval, element: &Field, at: Num, place: Num) -> Num {
        let (first, skipped) = (
            self.wrapping(Arith::Add, at, Num::size(len.bits())),
            self.wrapping(Arith::Mul, place, Num::size(element.bits())),
        );
        self.wrapping(Arith::Add, first, skipped)
    }

    pub(super) fn read_bits(&mut self, at: Num, bits: usize) -> Num {
        if bits == 0 {
            return Num::ZERO;
        }
        let shifted = match self.source {
            Key::Word(key) => {
                let key = self.current(key, Interval::ANY);
                self.shift_down(key, at)
            }
            Key::Memory(base) => {
                let (address, shift) = self.locate(base, at);
                let low = self.load(address, 0, Interval::ANY);
                let mut shifted = self.shift_down(low, shift);
                if shift.range.hi as usize + bits > 64 {
                    let high = self.load(address, 8, Interval::ANY);
                    let (high, rest) =
                        (self.wrapping(Arith::Shl, high, Num::ONE), self.wrapping(Arith::Sub, Num::of(63), shift));
                    let high = self.wrapping(Arith::Shl, high, rest);
                    shifted = self.wrapping(Arith::Or, shifted, high);
                }
                shifted
            }
        };
        self.wrapping(Arith::And, shifted, Num::of(ones(bits) as i64))
    }

    /// The address of the word that has bit `at`, and the bit's place in it.
    fn locate(&mut self, base: ir::Value, at: Num) -> (Num, Num) {
        let word = self.wrapping(Arith::Shr, at, Num::of(6));
        let shift = match word.constant() {
            Some(word) => self.wrapping(Arith::Sub, at, Num::of(64 * word)),
            None => self.wrapping(Arith::And, at, Num::of(63)),
        };
        (self.address(Num::any(base), word), shift)
    }

    /// Flips the bits of `key` from `at` on that are set in `code`, which has `bits` bits.
    pub(super) fn flip(&mut self, key: Key, at: Num, code: Num, bits: usize) {
        self.change(key, at, code, bits, |this, word, part| this.wrapping(Arith::Xor, word, part));
    }

    fn change(&mut self, key: Key, at: Num, code: Num, bits: usize, apply: impl Fn(&mut Self, Num, Num) -> Num) {
        match key {
            _ if bits == 0 || code.is(Num::ZERO) => {}
            Key::Word(key) => {
                let (word, part) = (self.current(key, Interval::ANY), self.wrapping(Arith::Shl, code, at));
                let word = apply(self, word, part);
                self.assign(key, word);
            }
            Key::Memory(base) => {
                let (address, shift) = self.locate(base, at);
                let mut parts = vec![self.wrapping(Arith::Shl, code, shift)];
                if shift.range.hi as usize + bits > 64 {
                    let (half, rest) = (self.shift_down(code, Num::ONE), self.wrapping(Arith::Sub, Num::of(63), shift));
                    parts.push(self.shift_down(half, rest));
                }
                for (index, part) in parts.into_iter().enumerate() {
                    let word = self.load(address, 8 * index, Interval::ANY);
                    let word = apply(self, word, part);
                    self.store(address, 8 * index, word);
                }
            }
        }
    }

    fn clear(&mut self, key: Key, at: Num, bits: usize) -> Lowered {
        let clear_word = |this: &mut Self, word: Num, bits: usize| {
            let skipped = this.wrapping(Arith::Mul, word, Num::of(64));
            let at = this.wrapping(Arith::Add, at, skipped);
            this.change(key, at, Num::of(ones(bits) as i64), bits, |this, word, part| {
                let kept = this.wrapping(Arith::Xor, part, Num::of(-1));
                this.wrapping(Arith::And, word, kept)
            });
            Ok(())
        };
        self.words(bits / 64, |this, word| clear_word(this, word, 64))?;
        clear_word(self, Num::size(bits / 64), bits % 64)
    }

    /// Runs `body` for each of `count` words, in a loop only if they are many.
    pub(super) fn words(&mut self, count: usize, mut body: impl FnMut(&mut Self, Num) -> Lowered) -> Lowered {
        match count {
            ..=4 => (0..count).try_for_each(|word| body(self, Num::size(word))),
            _ => self.count(Num::ZERO, Num::size(count - 1), body),
        }
    }

    /// Stores `value` in a field of `key` that so far holds the same bits as in the source.
    pub(super) fn rewrite(&mut self, key: Key, field: &Field, at: Num, value: &Val<'a>, ty: &Type) -> Lowered {
        if let (Field::Sequence(len, element), false) = (field, self.unit.layout.cautious)
            && let Some(edits) = edits(value, element, at)
        {
            for (done, &(place, item)) in edits.iter().enumerate() {
                let at = self.element_bit(*len, element, at, place);
                match done {
                    0 => self.rewrite(key, element, at, item, element_type(ty))?,
                    _ => self
                        .clear(key, at, element.bits())
                        .and_then(|()| self.write(key, element, at, item, element_type(ty)))?,
                }
            }
            return Ok(());
        }
        self.clear(key, at, field.bits())?;
        self.write(key, field, at, value, ty)
    }

    /// Stores `value` in a zeroed field of `key`, or reports a misfit.
    fn write(&mut self, key: Key, field: &Field, at: Num, value: &Val<'a>, ty: &Type) -> Lowered {
        let misfit = self.exit(Status::Misfit);
        match (field, value) {
            (Field::Scalar(range), _) => {
                let n = self.confined(value.num(), *range, misfit)?;
                let code = self.wrapping(Arith::Sub, n, Num::of(range.lo));
                self.flip(key, at, code, range.bits());
            }
            (Field::Mask(universe), _) => {
                let mask = self.mask(Members::Val(value, ty), universe, Some(misfit))?;
                self.flip(key, at, mask, universe.size());
            }
            (Field::Staircase(stairs), _) => {
                let len = self.len(value);
                self.confined(len, Interval::point(stairs.len as i64), misfit)?;
                let mut previous = None;
                for place in 0..stairs.len {
                    let item = self.at(value, ty, Num::size(place))?.num();
                    let item = self.confined(item, stairs.range, misfit)?;
                    if let Some(previous) = previous.replace(item) {
                        let (low, high) = if stairs.descending { (item, previous) } else { (previous, item) };
                        let in_order = self.is_at_most(low, high);
                        self.jump_if(in_order, false, misfit)?;
                    }
                    let height = self.wrapping(Arith::Sub, item, Num::of(stairs.range.lo));
                    let bit = self.wrapping(Arith::Shl, Num::of(1 << stairs.rank(place)), height);
                    self.flip(key, at, bit, stairs.bits());
                }
            }
            (Field::Tuple(fields), _) => {
                for (place, (field, start)) in Field::starts(fields).enumerate() {
                    let (item, at) =
                        (self.at(value, ty, Num::size(place))?, self.wrapping(Arith::Add, at, Num::size(start)));
                    self.write(key, field, at, &item, member_type(ty, place))?;
                }
            }
            (Field::Sequence(len, element), Val::Packed(same_len, same, from))
                if len == same_len && **element == **same && field.bits() <= 64 =>
            {
                let code = self.read_bits(*from, field.bits());
                self.flip(key, at, code, field.bits());
            }
            (Field::Sequence(len, element), _) => {
                let length = Val::Scalar(self.len(value));
                self.write(key, &Field::Scalar(*len), at, &length, &Type::Int)?;
                self.each_placed(value, ty, &mut |this, place, item| {
                    let at = this.element_bit(*len, element, at, place);
                    this.write(key, element, at, &item, element_type(ty))
                })?;
            }
        }
        Ok(())
    }
}

/// The places and items by which `value` differs from the source's sequence of `element`s at bit `at`, oldest first,
/// if it is that sequence edited.
fn edits<'v, 'a>(value: &'v Val<'a>, element: &Field, at: Num) -> Option<Vec<(Num, &'v Val<'a>)>> {
    match value {
        Val::Packed(_, packed, from) if std::ptr::eq(*packed, element) && from.is(at) => Some(Vec::new()),
        Val::View(view) if let View::Edited { base, place, item } = &**view => {
            let mut all = edits(base, element, at)?;
            all.push((*place, item));
            Some(all)
        }
        _ => None,
    }
}
