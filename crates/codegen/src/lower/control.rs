//! Branches, loops, exits and calls.

use std::mem::offset_of;

use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData, types::I64};
use cranelift_frontend::Variable;
use foregone_rules::{Arith, Compare};

use super::{Absent, Lowered, Lowering, Num, signature};
use crate::interval::Interval;
use crate::runtime::routines::{self, Routine};
use crate::runtime::{Context, Status};

/// Loops that may repeat more often than this poll the budget.
const UNPOLLED: u64 = 1 << 12;

/// A place further on in the code.
#[derive(Clone, Copy)]
pub(super) struct Label {
    block: ir::Block,
    id: usize,
}

/// The top of the arena at some point, to free back to.
pub(super) struct Mark {
    top: Num,
    end: Num,
    allocations: usize,
}

impl Lowering<'_, '_> {
    /// Refuses to go on if evaluation is speculative.
    pub(super) fn commit(&self) -> Lowered {
        if self.speculating { Err(Absent::Unsafe) } else { Ok(()) }
    }

    /// The result of `lower` if it needs no branch and cannot fail.
    pub(super) fn speculate<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Option<T> {
        let outer = (std::mem::replace(&mut self.speculating, true), self.locals.len(), self.copies);
        let result = lower(self);
        (self.speculating, self.copies) = (outer.0, outer.2);
        self.locals.truncate(outer.1);
        result.ok()
    }

    pub(super) fn label(&mut self) -> Label {
        self.reached.push(false);
        Label { block: self.builder.create_block(), id: self.reached.len() - 1 }
    }

    pub(super) fn cold_label(&mut self) -> Label {
        let label = self.label();
        self.builder.set_cold_block(label.block);
        label
    }

    pub(super) fn is_reached(&self, label: Label) -> bool {
        self.reached[label.id]
    }

    /// Jumps to `label`. The result says that nothing follows.
    pub(super) fn jump<T>(&mut self, label: Label) -> Lowered<T> {
        self.commit()?;
        self.reached[label.id] = true;
        self.builder.ins().jump(label.block, &[]);
        Err(Absent::Unreachable)
    }

    /// Jumps to `label` if `condition` is `when`.
    pub(super) fn jump_if(&mut self, condition: Num, when: bool, label: Label) -> Lowered {
        if let Some(truth) = condition.truth() {
            return if truth == when { self.jump(label) } else { Ok(()) };
        }
        self.commit()?;
        let (next, condition) = (self.builder.create_block(), self.ssa(condition));
        let (yes, no) = if when { (label.block, next) } else { (next, label.block) };
        self.builder.ins().brif(condition, yes, &[], no, &[]);
        self.reached[label.id] = true;
        self.builder.seal_block(next);
        self.builder.switch_to_block(next);
        Ok(())
    }

    /// Continues at `label`, falling through from the code `before` it if that has an end.
    pub(super) fn land(&mut self, before: Lowered, label: Label) -> Lowered {
        match before {
            Err(Absent::Unsafe) => return before,
            _ if !self.reached[label.id] => return before,
            Ok(()) => _ = self.builder.ins().jump(label.block, &[]),
            Err(Absent::Unreachable) => {}
        }
        self.builder.seal_block(label.block);
        self.builder.switch_to_block(label.block);
        Ok(())
    }

    /// Runs `body`, which may jump to the label that it is given to skip the rest of itself.
    pub(super) fn skippable(&mut self, body: impl FnOnce(&mut Self, Label) -> Lowered) -> Lowered {
        let (after, locals) = (self.label(), self.locals.len());
        let result = body(self, after);
        self.locals.truncate(locals);
        self.land(result, after)
    }

    /// Runs `body` out of line, in the rare case that `condition` holds.
    pub(super) fn rarely(&mut self, condition: Num, body: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        self.skippable(|this, after| {
            let rare = this.cold_label();
            let usual = this.jump_if(condition, true, rare).and_then(|()| this.jump(after));
            this.land(usual, rare)?;
            body(this)
        })
    }

    /// The label that returns with `status`, or with the status already set if that is `Running`.
    pub(super) fn exit(&mut self, status: Status) -> Label {
        self.exits.iter().find(|(known, _)| *known == status).map(|&(_, label)| label).unwrap_or_else(|| {
            let label = self.cold_label();
            self.exits.push((status, label));
            label
        })
    }

    pub(super) fn finish_exits(&mut self) {
        for (status, label) in std::mem::take(&mut self.exits) {
            if self.land(Err(Absent::Unreachable), label).is_ok() {
                if status != Status::Running {
                    self.set(offset_of!(Context, status), Num::of(status as i64));
                }
                let zero = self.ssa(Num::ZERO);
                self.builder.ins().return_(&[zero]);
            }
        }
    }

    /// Faults unless `condition` holds.
    pub(super) fn check(&mut self, condition: Num) -> Lowered {
        let fault = self.exit(Status::Fault);
        self.jump_if(condition, false, fault)
    }

    pub(super) fn fault<T>(&mut self) -> Lowered<T> {
        let fault = self.exit(Status::Fault);
        self.jump(fault)
    }

    /// A variable that starts as `initial`.
    pub(super) fn variable(&mut self, initial: Num) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.assign(variable, initial);
        variable
    }

    pub(super) fn assign(&mut self, variable: Variable, value: Num) {
        let value = self.ssa(value);
        self.builder.def_var(variable, value);
    }

    pub(super) fn current(&mut self, variable: Variable, range: Interval) -> Num {
        Num::new(self.builder.use_var(variable), range)
    }

    /// Repeats `turn`, at most `most` times, for as long as it ends with a true condition.
    pub(super) fn repeat(&mut self, most: u64, turn: impl FnOnce(&mut Self) -> Lowered<Num>) -> Lowered {
        self.commit()?;
        let (head, after, outer) = (self.builder.create_block(), self.builder.create_block(), self.repeats);
        self.builder.ins().jump(head, &[]);
        self.builder.switch_to_block(head);
        self.repeats = outer.saturating_mul(most);
        let polled = if self.repeats > UNPOLLED { self.poll() } else { Ok(()) };
        let again = polled.and_then(|()| turn(self));
        self.repeats = outer;
        if let Ok(again) = again {
            let again = self.ssa(again);
            self.builder.ins().brif(again, head, &[], after, &[]);
            self.builder.seal_block(after);
            self.builder.switch_to_block(after);
        }
        self.builder.seal_block(head);
        again.map(drop)
    }

    /// A loop from `lo` to `hi`, both included.
    pub(super) fn count(&mut self, lo: Num, hi: Num, body: impl FnOnce(&mut Self, Num) -> Lowered) -> Lowered {
        self.skippable(|this, after| {
            let empty = this.compare(Compare::Gt, lo, hi);
            this.jump_if(empty, true, after)?;
            let (counter, range) = (this.variable(lo), Interval::new(lo.range.lo, hi.range.hi));
            this.repeat(range.span().saturating_add(1), |this| {
                let n = this.current(counter, range);
                body(this, n)?;
                let next = this.wrapping(Arith::Add, n, Num::ONE);
                this.assign(counter, next);
                Ok(this.compare(Compare::Lt, n, hi))
            })
        })
    }

    pub(super) fn poll(&mut self) -> Lowered {
        let fuel = self.get(offset_of!(Context, fuel));
        let fuel = self.wrapping(Arith::Sub, fuel, Num::ONE);
        self.set(offset_of!(Context, fuel), fuel);
        let spent = self.compare(Compare::Lt, fuel, Num::ZERO);
        self.rarely(spent, |this| this.call_quietly(routines::poll, &[], Interval::ANY).map(drop))
    }

    /// Calls a routine that may allocate, and whose result lies in `range`.
    pub(super) fn call(&mut self, routine: Routine, args: &[Num], range: Interval) -> Lowered<Num> {
        self.allocations += 1;
        self.call_quietly(routine, args, range)
    }

    /// Calls a routine that does not allocate.
    pub(super) fn call_quietly(&mut self, routine: Routine, args: &[Num], range: Interval) -> Lowered<Num> {
        self.commit()?;
        let mut values = vec![self.context; 5];
        for (value, &arg) in values[1..].iter_mut().zip(args) {
            *value = self.ssa(arg);
        }
        let signature = self.builder.import_signature(signature(self.builder.func.signature.call_conv, 4));
        let address = self.ssa(Num::of(routine as usize as i64));
        let call = self.builder.ins().call_indirect(signature, address, &values);
        self.returned(call, range)
    }

    /// The result of `call`, once it is known not to have failed.
    pub(super) fn returned(&mut self, call: ir::Inst, range: Interval) -> Lowered<Num> {
        let result = Num::new(self.builder.inst_results(call)[0], range);
        let (status, leave) = (self.get(offset_of!(Context, status)), self.exit(Status::Running));
        self.jump_if(status, true, leave).map(|()| result)
    }

    pub(super) fn mark(&mut self) -> Mark {
        Mark {
            top: self.get(offset_of!(Context, top)),
            end: self.get(offset_of!(Context, end)),
            allocations: self.allocations,
        }
    }

    /// Frees what was allocated since `mark`.
    pub(super) fn release(&mut self, mark: &Mark) {
        if self.allocations > mark.allocations {
            self.set(offset_of!(Context, top), mark.top);
            self.set(offset_of!(Context, end), mark.end);
        }
    }

    /// The context's field at `offset`.
    pub(super) fn get(&mut self, offset: usize) -> Num {
        self.load(Num::any(self.context), offset, Interval::ANY)
    }

    pub(super) fn set(&mut self, offset: usize, value: Num) {
        self.store(Num::any(self.context), offset, value);
    }

    pub(super) fn load(&mut self, address: Num, offset: usize, range: Interval) -> Num {
        let address = self.ssa(address);
        Num::new(self.builder.ins().load(I64, MemFlagsData::trusted(), address, offset as i32), range)
    }

    pub(super) fn store(&mut self, address: Num, offset: usize, value: Num) {
        let (address, value) = (self.ssa(address), self.ssa(value));
        self.builder.ins().store(MemFlagsData::trusted(), value, address, offset as i32);
    }

    /// The address `words` words after `base`.
    pub(super) fn address(&mut self, base: Num, words: Num) -> Num {
        let bytes = self.wrapping(Arith::Shl, words, Num::of(3));
        self.wrapping(Arith::Add, base, bytes)
    }
}
