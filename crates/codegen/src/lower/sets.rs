//! Sets, as bit masks wherever their members are few.

use std::rc::Rc;

use foregone_rules::{Arith, Builtin, Expr, Kind, Type};

use super::control::Label;
use super::sequences::Visit;
use super::values::{Val, element_type};
use super::{Lowered, Lowering, Num};
use crate::interval::Interval;
use crate::layout::{Field, Shape, Universe};
use crate::runtime::Status;
use crate::runtime::routines::{self, SET_OPERATIONS};

/// The elements that go into a mask.
pub(super) enum Members<'e, 'a> {
    Expr(&'e Expr),
    Val(&'e Val<'a>, &'e Type),
}

impl<'a, 'f> Lowering<'a, 'f> {
    pub(super) fn each_member(&mut self, bits: Num, universe: &Universe, visit: Visit<'_, 'a, 'f>) -> Lowered {
        self.skippable(|this, after| {
            this.jump_if(bits, false, after)?;
            let rest = this.variable(bits);
            this.repeat(universe.size() as u64, |this| {
                let bits = this.current(rest, Interval::ANY);
                let (number, others) = this.take_lowest(bits);
                let member = this.member(universe, number.within(Interval::new(0, universe.size() as i64 - 1)))?;
                visit(this, member)?;
                this.assign(rest, others);
                Ok(others)
            })
        })
    }

    fn member(&mut self, universe: &Universe, number: Num) -> Lowered<Val<'a>> {
        match universe {
            Universe::Numbers(range) => {
                Ok(Val::Scalar(self.wrapping(Arith::Add, number, Num::of(range.lo)).within(*range)))
            }
            Universe::Tuples(fields) => {
                let (mut weight, mut rest) = (universe.size(), number);
                let field = |field: &Universe| {
                    weight /= field.size();
                    let digit = self.arith(Arith::Div, rest, Num::size(weight))?;
                    rest = self.arith(Arith::Mod, rest, Num::size(weight))?;
                    self.member(field, digit)
                };
                fields.iter().map(field).collect::<Lowered<Vec<_>>>().map(Val::row)
            }
        }
    }

    /// Whether `item` belongs to `universe`, and its number there if so.
    fn number(&mut self, universe: &Universe, item: &Val<'a>) -> (Num, Num) {
        match (universe, item) {
            (Universe::Numbers(range), Val::Scalar(n)) => {
                (self.is_within(*n, *range), self.wrapping(Arith::Sub, *n, Num::of(range.lo)))
            }
            (Universe::Tuples(fields), Val::Row(items, _)) => {
                fields.iter().zip(items.iter()).fold((Num::ONE, Num::ZERO), |(belongs, number), (field, item)| {
                    let (inside, digit) = self.number(field, item);
                    let shifted = self.wrapping(Arith::Mul, number, Num::size(field.size()));
                    (self.wrapping(Arith::And, belongs, inside), self.wrapping(Arith::Add, shifted, digit))
                })
            }
            _ => (Num::ZERO, Num::ZERO),
        }
    }

    /// `number` as a shift count, which it is only if its item belongs to the universe.
    fn shift_count(&mut self, number: Num) -> Num {
        if number.range.within(Interval::new(0, 63)) { number } else { self.wrapping(Arith::And, number, Num::of(63)) }
    }

    pub(super) fn has_member(&mut self, bits: Num, universe: &Universe, item: &Val<'a>) -> Num {
        let (belongs, number) = self.number(universe, item);
        let count = self.shift_count(number);
        let shifted = self.shift_down(bits, count);
        self.wrapping(Arith::And, shifted, belongs)
    }

    /// The mask of `members`. One outside the universe causes a jump to `outside` or, without that, is left out.
    pub(super) fn mask(
        &mut self,
        members: Members<'_, 'a>,
        universe: &Universe,
        outside: Option<Label>,
    ) -> Lowered<Num> {
        match members {
            Members::Val(Val::Mask(bits, other), _) if **other == *universe => return Ok(*bits),
            Members::Expr(Expr { kind: Kind::Const(set), .. }) if let Some(mask) = universe.mask(set) => {
                return Ok(Num::of(mask as i64));
            }
            Members::Expr(expr) if !matches!(expr.kind, Kind::Builtin(Builtin::Set, _)) => {
                let set = self.lower(expr)?;
                return self.mask(Members::Val(&set, &expr.ty), universe, outside);
            }
            _ => {}
        }
        let mask = self.variable(Num::ZERO);
        let mut add = |this: &mut Self, item: Val<'a>| {
            let (mut belongs, number) = this.number(universe, &item);
            if let Some(outside) = outside {
                this.jump_if(belongs, false, outside)?;
                belongs = Num::ONE;
            }
            let count = this.shift_count(number);
            let (bit, others) = (this.wrapping(Arith::Shl, belongs, count), this.current(mask, Interval::ANY));
            let all = this.wrapping(Arith::Or, others, bit);
            this.assign(mask, all);
            Ok(())
        };
        match members {
            Members::Expr(set) => self.generate(set.operands()[0], &mut add)?,
            Members::Val(set, ty) => self.each(set, ty, &mut add)?,
        }
        Ok(self.current(mask, Interval::ANY))
    }

    /// A union, an intersection or a difference.
    pub(super) fn set_operation(&mut self, op: Builtin, a: &Expr, b: &Expr, ty: &Type) -> Lowered<Val<'a>> {
        let first = self.lower(a)?;
        if let Val::Mask(bits, universe) = &first
            && self.can_hold(op, universe)
        {
            return self.combine(op, *bits, universe, Members::Expr(b));
        }
        let second = self.lower(b)?;
        if let Val::Mask(bits, universe) = &second
            && op != Builtin::Difference
            && self.can_hold(op, universe)
        {
            return self.combine(op, *bits, universe, Members::Val(&first, ty));
        }
        let both = first.shape(ty).join(&second.shape(ty));
        let (most, which) = (2 * both.length().hi, SET_OPERATIONS.iter().take_while(|&&known| known != op).count());
        let args =
            [self.word(&first, ty)?, self.word(&second, ty)?, self.type_word(element_type(ty)), Num::size(which)];
        let merged = self.call(routines::merge, &args, Interval::ANY)?;
        self.at_address(merged, &Shape::sequence(Interval::new(0, most), both.element().clone()))
    }

    /// Whether the result of `op` on a mask over `universe` should be one too. A union can leave the universe; if that
    /// is a variable's, it is most likely on its way into the key, and a misfit is the right answer.
    fn can_hold(&self, op: Builtin, universe: &Universe) -> bool {
        let layout = self.unit.layout;
        let stored = |(field, _): &(Field, usize)| matches!(field, Field::Mask(known) if known == universe);
        op != Builtin::Union || (!layout.cautious && !self.unit.forecasting && layout.fields.iter().any(stored))
    }

    fn combine(
        &mut self,
        op: Builtin,
        bits: Num,
        universe: &Rc<Universe>,
        members: Members<'_, 'a>,
    ) -> Lowered<Val<'a>> {
        let outside = (op == Builtin::Union).then(|| self.exit(Status::Misfit));
        let other = self.mask(members, universe, outside)?;
        let other = if op == Builtin::Difference { self.wrapping(Arith::Xor, other, Num::of(-1)) } else { other };
        let op = if op == Builtin::Union { Arith::Or } else { Arith::And };
        Ok(Val::Mask(self.wrapping(op, bits, other), universe.clone()))
    }

    /// The sum of a mask of integers, with one count for each binary digit of the members' numbers.
    pub(super) fn sum_of_members(&mut self, bits: Num, range: Interval) -> Lowered<Num> {
        let count = self.popcount(bits);
        let mut sum = self.arith(Arith::Mul, count, Num::of(range.lo))?;
        for digit in 0..range.bits() {
            let having =
                (0..=range.span()).filter(|number| number >> digit & 1 == 1).fold(0, |mask, number| mask | 1 << number);
            let members = self.wrapping(Arith::And, bits, Num::of(having));
            let count = self.popcount(members);
            let worth = self.wrapping(Arith::Shl, count, Num::size(digit));
            sum = self.arith(Arith::Add, sum, worth)?;
        }
        Ok(sum)
    }
}
