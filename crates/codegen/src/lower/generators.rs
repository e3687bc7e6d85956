//! Ranges and comprehensions, fused into the loops that consume them.

use foregone_rules::{Arith, Clause, Compare, Expr, Fold, Kind, Local, Type};

use super::control::Label;
use super::sequences::Visit;
use super::values::{Val, element_type};
use super::{Lowered, Lowering, Num};
use crate::interval::Interval;
use crate::layout::{LENGTHS, Shape, Universe};
use crate::runtime::routines;

/// A comprehension over at most this many items is built in place, in room for all of them.
const SMALL: i64 = 1 << 10;

impl<'a, 'f> Lowering<'a, 'f> {
    /// Visits the elements of a list or a set, without building a range or a comprehension.
    pub(super) fn generate(&mut self, items: &Expr, visit: Visit<'_, 'a, 'f>) -> Lowered {
        match &items.kind {
            Kind::Comprehension(element, clauses) => self.clauses(element, clauses, visit),
            Kind::Range(lo, hi) => {
                let (lo, hi) = (self.number_of(lo)?, self.number_of(hi)?);
                match self.speculate(|this| this.span(lo, hi)) {
                    Some(span) if lo.constant().and(hi.constant()).is_some() => self.each(&span, &items.ty, visit),
                    _ => self.count(lo, hi, |this, n| visit(this, Val::Scalar(n))),
                }
            }
            _ => {
                let whole = self.lower(items)?;
                self.each(&whole, &items.ty, visit)
            }
        }
    }

    /// Runs `body` with `local` bound to `item`.
    pub(super) fn binding<T>(
        &mut self,
        local: Local,
        item: Val<'a>,
        body: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let outer = self.locals.len();
        self.locals.push((local, item));
        let result = foregone_rules::limits::with_stack(|| body(self));
        self.locals.truncate(outer);
        result
    }

    fn clauses(&mut self, element: &Expr, clauses: &[Clause], visit: Visit<'_, 'a, 'f>) -> Lowered {
        match clauses.split_first() {
            None => self.lower(element).and_then(|item| visit(self, item)),
            Some((Clause::If(condition), rest)) => self.skippable(|this, skip| {
                this.require(condition, true, skip)?;
                this.clauses(element, rest, visit)
            }),
            Some((Clause::For(local, items), rest)) => self.generate(items, &mut |this, item| {
                this.binding(*local, item, |this| this.clauses(element, rest, visit))
            }),
        }
    }

    /// Visits the elements of `items`, and frees what each turn allocates.
    pub(super) fn consume(&mut self, items: &Expr, visit: Visit<'_, 'a, 'f>) -> Lowered {
        let turn = |this: &mut Self, body: &mut dyn FnMut(&mut Self) -> Lowered| {
            let mark = this.mark();
            body(this).map(|()| this.release(&mark))
        };
        match &items.kind {
            Kind::Comprehension(element, clauses) if let [Clause::For(local, outer), rest @ ..] = &clauses[..] => self
                .generate(outer, &mut |this, item| {
                    turn(this, &mut |this| {
                        this.binding(*local, item.clone(), |this| this.clauses(element, rest, visit))
                    })
                }),
            _ => self.generate(items, &mut |this, item| turn(this, &mut |this| visit(this, item.clone()))),
        }
    }

    /// A comprehension as a value.
    pub(super) fn comprehension(&mut self, whole: &Expr, element: &Expr, clauses: &[Clause]) -> Lowered<Val<'a>> {
        if let [Clause::For(local, items), filters @ ..] = clauses
            && filters.iter().all(|clause| matches!(clause, Clause::If(_)))
            && let Some(source) = self.speculate(|this| this.lower(items))
            && let len = self.len(&source)
            && len.range.hi <= SMALL
        {
            let mut each = |this: &mut Self, visit: Visit<'_, 'a, 'f>| {
                this.each(&source, &items.ty, &mut |this, item| {
                    this.binding(*local, item, |this| this.clauses(element, filters, visit))
                })
            };
            if filters.is_empty() && self.unrolled(len).is_some() && !matches!(source, Val::Mask(..)) {
                let mut row = Vec::new();
                each(self, &mut |_, item| {
                    row.push(item);
                    Ok(())
                })?;
                return Ok(Val::row(row));
            }
            let lengths = if filters.is_empty() { len.range } else { Interval::new(0, len.range.hi) };
            return self.fill(len, lengths, &element.ty, &mut each);
        }
        let start = self.call_quietly(routines::pile_height, &[], Interval::NATURAL)?;
        let mut shape = Shape::Empty;
        self.generate(whole, &mut |this, item| {
            shape = shape.join(&item.shape(&element.ty));
            let word = this.word(&item, &element.ty)?;
            this.call_quietly(routines::push, &[word, start], Interval::ANY).map(drop)
        })?;
        let address = self.call(routines::gather, &[start], Interval::ANY)?;
        self.at_address(address, &Shape::sequence(LENGTHS, shape))
    }

    /// The list of the at most `room` elements that `each` visits.
    fn fill(
        &mut self,
        room: Num,
        lengths: Interval,
        ty: &Type,
        each: &mut dyn FnMut(&mut Self, Visit<'_, 'a, 'f>) -> Lowered,
    ) -> Lowered<Val<'a>> {
        let (address, filled, mut shape) = (self.allocate(room)?, self.variable(Num::ZERO), Shape::Empty);
        each(self, &mut |this, item| {
            shape = shape.join(&item.shape(ty));
            let place = this.current(filled, LENGTHS);
            let next = this.wrapping(Arith::Add, place, Num::ONE);
            this.assign(filled, next);
            this.put(address, place, &item, ty)
        })?;
        let len = self.current(filled, lengths);
        self.store(address, 0, len);
        self.at_address(address, &Shape::sequence(lengths, shape))
    }

    /// Jumps to `found` at the first element of `items` that is `sought`.
    pub(super) fn seek(&mut self, items: &Expr, sought: bool, found: Label) -> Lowered {
        // The element is a condition in its own right, so it branches directly rather than through a value.
        let (element, mut clauses) = match &items.kind {
            Kind::Comprehension(element, clauses) => (Expr::clone(element), clauses.clone()),
            _ => return self.consume(items, &mut |this, item| this.jump_if(item.num(), sought, found)),
        };
        clauses.push(Clause::If(if sought { element } else { element.negated() }));
        let matches = Expr::new(Kind::Comprehension(Box::new(Expr::bool(true)), clauses), items.ty.clone());
        self.consume(&matches, &mut |this, _| this.jump(found))
    }

    /// `sum`, `xor` or `gcd`.
    pub(super) fn total(&mut self, op: Arith, items: &Expr) -> Lowered<Num> {
        if op == Arith::Add
            && let Type::Set(_) = items.ty
            && let Some(Val::Mask(bits, universe)) = self.speculate(|this| this.lower(items))
            && let Universe::Numbers(range) = *universe
            && range.magnitude() < 1 << 56
        {
            return self.sum_of_members(bits, range);
        }
        self.commit()?;
        let (total, outer, mut range) = (self.variable(Num::ZERO), self.repeats, Interval::point(0));
        self.consume(items, &mut |this, item| {
            let mut added = item.num().range.hull(Interval::point(0));
            if op == Arith::Add {
                let times = if this.repeats == u64::MAX {
                    i64::MAX
                } else {
                    (this.repeats / outer).try_into().unwrap_or(i64::MAX)
                };
                added = Interval::of(Arith::Mul, added, Interval::point(times)).0;
            }
            range = range.hull(Interval::of(op, range, added).0);
            let so_far = this.current(total, Interval::ANY);
            this.arith(op, so_far, item.num()).map(|sum| this.assign(total, sum))
        })?;
        Ok(self.current(total, range))
    }

    /// `min` or `max`.
    pub(super) fn extreme(&mut self, fold: Fold, items: &Expr) -> Lowered<Val<'a>> {
        self.commit()?;
        let (op, better, worst) =
            if fold == Fold::Min { (Arith::Min, Compare::Lt, i64::MAX) } else { (Arith::Max, Compare::Gt, i64::MIN) };
        let (best, seen, ty, mut shape) =
            (self.variable(Num::of(worst)), self.variable(Num::ZERO), element_type(&items.ty), Shape::Empty);
        let mut visit = |this: &mut Self, item: Val<'a>| {
            shape = shape.join(&item.shape(ty));
            let (word, so_far, any) =
                (this.word(&item, ty)?, this.current(best, Interval::ANY), this.current(seen, Interval::TRUTH));
            this.assign(seen, Num::ONE);
            if let Val::Scalar(n) = item {
                let winner = this.wrapping(op, so_far, n);
                this.assign(best, winner);
                return Ok(());
            }
            let rival = this.select(any, so_far, word);
            let order = this.order(word, rival, ty)?;
            let wins = this.compare(better, order, Num::ZERO);
            let winner = this.select(wins, word, rival);
            this.assign(best, winner);
            Ok(())
        };
        // The best collection so far has to outlive its turn.
        if matches!(ty, Type::Int | Type::Bool) {
            self.consume(items, &mut visit)
        } else {
            self.generate(items, &mut visit)
        }?;
        let any = self.current(seen, Interval::TRUTH);
        self.check(any)?;
        let best = self.current(best, Interval::ANY);
        self.at_address(best, &shape)
    }
}
