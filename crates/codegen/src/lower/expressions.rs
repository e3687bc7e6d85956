//! Expressions, as values and as branches.

use std::mem::offset_of;

use cranelift_codegen::ir::{self, InstBuilder};
use foregone_rules::{Arith, Builtin, Compare, Expr, Fold, Kind, Type, Var, limits};

use super::control::Label;
use super::values::{Val, element_type};
use super::{Entry, Lowered, Lowering, Num, signature};
use crate::interval::Interval;
use crate::layout::Shape;
use crate::runtime::{Context, Status};

/// The largest expression that is evaluated on the chance that it is needed, to save a branch.
const CHEAP: usize = 24;

fn is_cheap(expr: &Expr) -> bool {
    let costly = |inner: &Expr| matches!(inner.kind, Kind::Call(..) | Kind::Comprehension(..));
    expr.walk().enumerate().all(|(count, inner)| count < CHEAP && !costly(inner))
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn number_of(&mut self, expr: &Expr) -> Lowered<Num> {
        self.lower(expr).map(|value| value.num())
    }

    pub(super) fn lower_all(&mut self, exprs: &[Expr]) -> Lowered<Vec<Val<'a>>> {
        exprs.iter().map(|expr| self.lower(expr)).collect()
    }

    pub(super) fn lower(&mut self, expr: &Expr) -> Lowered<Val<'a>> {
        limits::with_stack(|| self.value(expr))
    }

    fn value(&mut self, expr: &Expr) -> Lowered<Val<'a>> {
        let number = match &expr.kind {
            Kind::Const(value) => return self.constant(value, &expr.ty),
            Kind::Var(Var::Given(index)) => return self.constant(&self.unit.game.givens[*index], &expr.ty),
            Kind::Var(Var::Position(index)) => return Ok(self.position[*index].clone()),
            Kind::Var(Var::Local(local)) => {
                let bound = self.locals.iter().rfind(|(known, _)| known == local).map(|(_, value)| value.clone());
                return bound.map_or_else(|| self.fault(), Ok);
            }
            Kind::Arith(op, a, b) => {
                let (a, b) = (self.number_of(a)?, self.number_of(b)?);
                self.arith(*op, a, b)?
            }
            Kind::Compare(op, a, b) => self.comparison(*op, a, b)?,
            Kind::Not(operand) => self.number_of(operand).map(|truth| self.not(truth))?,
            Kind::And(operands) | Kind::Or(operands)
                if is_cheap(expr)
                    && let Some(all) = self.speculate(|this| this.lower_all(operands)) =>
            {
                let op = if let Kind::And(_) = expr.kind { Arith::Min } else { Arith::Max };
                let join = |a: Num, b: Num| match a.constant().or(b.constant()) {
                    Some(_) => self.wrapping(op, a, b),
                    None => self.wrapping(if op == Arith::Min { Arith::And } else { Arith::Or }, a, b),
                };
                all.iter().map(Val::num).reduce(join).unwrap_or(Num::of((op == Arith::Min).into()))
            }
            Kind::And(_) | Kind::Or(_) | Kind::Fold(Fold::All | Fold::Any, _) => {
                self.truth_of(|this, otherwise| this.require(expr, true, otherwise))?
            }
            Kind::If(condition, yes, no) => return self.conditional(expr, condition, yes, no),
            Kind::Range(lo, hi) => {
                let (lo, hi) = (self.number_of(lo)?, self.number_of(hi)?);
                return self.span(lo, hi);
            }
            Kind::Items(items) => return self.lower_all(items).map(Val::row),
            Kind::Comprehension(element, clauses) => return self.comprehension(expr, element, clauses),
            Kind::Fold(Fold::Total(op), items) => self.total(*op, items)?,
            Kind::Fold(fold, items) => return self.extreme(*fold, items),
            Kind::Field(tuple, field) => {
                return self.lower(tuple).and_then(|row| self.at(&row, &tuple.ty, Num::size(*field)));
            }
            Kind::Builtin(builtin, args) => return self.builtin(*builtin, args, &expr.ty),
            Kind::Call(function, args) => return self.lower_all(args).and_then(|args| self.invoke(*function, args)),
            Kind::Checked(operand, ty) => {
                let (value, fault) = (self.lower(operand)?, self.exit(Status::Fault));
                return self.natural(&value, ty, fault);
            }
        };
        Ok(Val::Scalar(number))
    }

    /// True unless `test` jumps to the label that it is given.
    pub(super) fn truth_of(&mut self, test: impl FnOnce(&mut Self, Label) -> Lowered) -> Lowered<Num> {
        Ok(self.either(&Type::Bool, test, |_| Ok(Val::Scalar(Num::ONE)), |_| Ok(Val::Scalar(Num::ZERO)))?.num())
    }

    /// Jumps to `otherwise` unless `condition` is `wanted`.
    pub(super) fn require(&mut self, condition: &Expr, wanted: bool, otherwise: Label) -> Lowered {
        // Whichever truth value decides early is reached by a jump: to `otherwise`, or past the jump to it.
        let early = |this: &mut Self, decisive: bool, seek: &mut dyn FnMut(&mut Self, Label) -> Lowered| match decisive
            == wanted
        {
            true => this.skippable(|this, decided| seek(this, decided).and_then(|()| this.jump(otherwise))),
            false => seek(this, otherwise),
        };
        limits::with_stack(|| match &condition.kind {
            Kind::Not(operand) => self.require(operand, !wanted, otherwise),
            Kind::And(operands) | Kind::Or(operands) => {
                let decisive = matches!(condition.kind, Kind::Or(_));
                early(self, decisive, &mut |this, decided| {
                    operands.iter().try_for_each(|operand| this.require(operand, !decisive, decided))
                })
            }
            Kind::Fold(fold @ (Fold::All | Fold::Any), items) => {
                let decisive = *fold == Fold::Any;
                early(self, decisive, &mut |this, decided| this.seek(items, decisive, decided))
            }
            _ => self.number_of(condition).and_then(|truth| self.jump_if(truth, !wanted, otherwise)),
        })
    }

    fn conditional(&mut self, whole: &Expr, condition: &Expr, yes: &Expr, no: &Expr) -> Lowered<Val<'a>> {
        let truth = self.number_of(condition)?;
        if let Some(truth) = truth.truth() {
            return self.lower(if truth { yes } else { no });
        }
        if is_cheap(yes)
            && is_cheap(no)
            && let Some((yes, no)) = self.speculate(|this| Ok((this.lower(yes)?, this.lower(no)?)))
            && let Some(blended) = self.blend(truth, &yes, &no)
        {
            return Ok(blended);
        }
        self.either(
            &whole.ty,
            |this, other| this.jump_if(truth, false, other),
            |this| this.lower(yes),
            |this| this.lower(no),
        )
    }

    fn comparison(&mut self, op: Compare, a: &Expr, b: &Expr) -> Lowered<Num> {
        let ty = &a.ty.join(&b.ty).unwrap_or(Type::Never);
        match (self.lower(a)?, self.lower(b)?) {
            (Val::Scalar(a), Val::Scalar(b)) => Ok(self.compare(op, a, b)),
            (a, b) if matches!(op, Compare::Eq | Compare::Ne) => {
                let equal = match self.equal_at_once(&a, &b) {
                    Some(equal) => equal,
                    None => self.truth_of(|this, different| this.require_equal(&a, &b, ty, different))?,
                };
                Ok(if op == Compare::Eq { equal } else { self.not(equal) })
            }
            (a, b) => {
                let (a, b) = (self.word(&a, ty)?, self.word(&b, ty)?);
                self.order(a, b, ty).map(|order| self.compare(op, order, Num::ZERO))
            }
        }
    }

    /// Whether a list or a set has `item`.
    pub(super) fn contains(&mut self, whole: &Expr, item: &Expr) -> Lowered<Num> {
        let whole = if let Kind::Builtin(Builtin::Set, items) = &whole.kind { &items[0] } else { whole };
        let ty = &element_type(&whole.ty).join(&item.ty).unwrap_or(Type::Never);
        let (items, item) = (self.lower(whole)?, self.lower(item)?);
        match (&items, &whole.ty) {
            (Val::Mask(bits, universe), _) => return Ok(self.has_member(*bits, universe, &item)),
            (Val::Heap(address, _), Type::Set(_)) => {
                let args = [*address, self.word(&item, ty)?, self.type_word(ty)];
                return self.call_quietly(crate::runtime::routines::has_member, &args, Interval::TRUTH);
            }
            _ => {}
        }
        let absent = self.truth_of(|this, found| {
            this.each(&items, &whole.ty, &mut |this, other| {
                this.skippable(|this, different| {
                    this.require_equal(&item, &other, ty, different).and_then(|()| this.jump(found))
                })
            })
        })?;
        Ok(self.not(absent))
    }

    fn invoke(&mut self, index: usize, args: Vec<Val<'a>>) -> Lowered<Val<'a>> {
        let (program, function) = (self.program, &self.program.functions[index]);
        if *self.unit.inlined[index]
            .get_or_insert_with(|| !function.recursive && program.inlined(&function.body).is_some())
        {
            let outer = self.locals.len();
            self.locals.extend(function.parameters.iter().map(|(local, _)| *local).zip(args));
            let result = self.lower(&function.body);
            self.locals.truncate(outer);
            return result;
        }
        self.commit()?;
        let captured =
            self.unit.captures(index).into_iter().map(|at| (self.position[at].clone(), &program.position[at].ty));
        let passed: Vec<_> =
            args.into_iter().zip(function.parameters.iter().map(|(_, ty)| ty)).chain(captured).collect();
        let mut words = vec![self.context];
        for (value, ty) in &passed {
            words.push(self.word(value, ty).map(|word| self.ssa(word))?);
        }
        let name = ir::UserExternalName::new(0, self.unit.number(Entry::Function(index)) as u32);
        let name = ir::ExternalName::user(self.builder.func.declare_imported_user_function(name));
        let signature = self.builder.import_signature(signature(self.builder.func.signature.call_conv, passed.len()));
        let callee =
            self.builder.import_function(ir::ExtFuncData { name, signature, colocated: false, patchable: false });
        let call = self.builder.ins().call(callee, &words);
        self.allocations += 1;
        let result = self.returned(call, Interval::ANY)?;
        self.at_address(result, &Shape::of_type(&function.body.ty))
    }

    /// The body of a `def` that is not inlined.
    pub(super) fn function(&mut self, index: usize, words: &[ir::Value]) -> Lowered<Num> {
        let (program, function) = (self.program, &self.program.functions[index]);
        let depth = self.get(offset_of!(Context, depth));
        let depth = self.checked_within(depth, Interval::new(0, limits::CALL_DEPTH as i64 - 1))?;
        let deeper = self.wrapping(Arith::Add, depth, Num::ONE);
        self.set(offset_of!(Context, depth), deeper);
        self.poll()?;
        for ((local, ty), &word) in function.parameters.iter().zip(words) {
            let value = self.at_address(Num::any(word), &Shape::of_type(ty))?;
            self.locals.push((*local, value));
        }
        for (at, &word) in self.unit.captures(index).into_iter().zip(&words[function.parameters.len()..]) {
            self.position[at] = self.at_address(Num::any(word), &Shape::of_type(&program.position[at].ty.erased()))?;
        }
        let mark = self.mark();
        let result = self.lower(&function.body)?;
        let word = self.word(&result, &function.body.ty)?;
        if let Val::Scalar(_) = result {
            self.release(&mark);
        }
        self.set(offset_of!(Context, depth), depth);
        Ok(word)
    }
}
