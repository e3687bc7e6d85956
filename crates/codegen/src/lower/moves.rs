//! The entry points: end rules, then every move.

use std::mem::offset_of;

use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};
use cranelift_frontend::Variable;
use foregone_rules::{Arith, Compare, Move, Player, Statement, Type, Verdict};

use super::control::Label;
use super::values::{Val, element_type};
use super::{Key, Lowered, Lowering, Num, stride};
use crate::Link;
use crate::interval::Interval;
use crate::runtime::{Context, Status, routines};

impl<'a> Lowering<'a, '_> {
    pub(super) fn expand(&mut self, address: ir::Value) -> Lowered {
        let key = match self.unit.layout.words() {
            1 => {
                let word = self.load(Num::any(address), 0, Interval::ANY);
                Key::Word(self.variable(word))
            }
            _ => Key::Memory(address),
        };
        self.open(key)?;
        let mover = self.read_bits(Num::size(self.unit.layout.board_bits), usize::from(self.program.players.is_some()));
        self.end_rules(|this, _, verdict| {
            let value = this.worth(verdict, mover)?;
            this.set(offset_of!(Context, result), value);
            let ended = this.exit(Status::Ended);
            this.jump(ended)
        })?;
        let cursor = self.get(offset_of!(Context, cursor));
        let output = self.variable(cursor);
        for rule in &self.program.moves {
            self.skippable(|this, skip| {
                if let Some(owner) = rule.owner {
                    this.jump_if(mover, owner == Player::First, skip)?;
                }
                this.choose(output, rule, 0)
            })?;
        }
        let cursor = self.current(output, Interval::ANY);
        self.set(offset_of!(Context, cursor), cursor);
        Ok(())
    }

    pub(super) fn mark_ends(&mut self, args: &[ir::Value]) -> Lowered {
        let [base, parts, marks, count] = [0, 1, 2, 3].map(|index| Num::any(args[index]));
        let last = self.wrapping(Arith::Sub, count, Num::ONE);
        // The caller accounts for the work, so the loop is declared short and does not poll.
        let index = self.variable(Num::ZERO);
        self.skippable(|this, after| {
            this.jump_if(count, false, after)?;
            this.repeat(1, |this| {
                let (place, arena) = (this.current(index, Interval::NATURAL), this.mark());
                let part = this.address(parts, place);
                let part = this.load(part, 0, Interval::ANY);
                let key = this.wrapping(Arith::Or, base, part);
                let key = Key::Word(this.variable(key));
                this.open(key)?;
                let (mark, slot) = (this.variable(Num::ZERO), this.wrapping(Arith::Add, marks, place));
                this.skippable(|this, marked| {
                    this.end_rules(|this, number, _| {
                        this.assign(mark, Num::size(number + 1));
                        this.jump(marked)
                    })
                })?;
                let (mark, slot) = (this.builder.use_var(mark), this.ssa(slot));
                this.builder.ins().istore8(MemFlagsData::trusted(), mark, slot, 0);
                this.release(&arena);
                let next = this.wrapping(Arith::Add, place, Num::ONE);
                this.assign(index, next);
                Ok(this.compare(Compare::Lt, place, last))
            })
        })
    }

    /// Runs `end` on the number and the verdict of the first end rule that holds.
    fn end_rules(&mut self, end: impl Fn(&mut Self, usize, &Verdict) -> Lowered) -> Lowered {
        self.program.ends.iter().enumerate().try_for_each(|(number, rule)| {
            self.skippable(|this, skip| {
                this.require(&rule.condition, true, skip).and_then(|()| end(this, number, &rule.verdict))
            })
        })
    }

    /// What `verdict` is worth to `mover`.
    fn worth(&mut self, verdict: &Verdict, mover: Num) -> Lowered<Num> {
        let (player, points) = match verdict {
            Verdict::Mover(outcome) => return Ok(Num::of(*outcome as i64 - 1)),
            Verdict::Wins(player) => (*player, Num::ONE),
            Verdict::Scores(player, points) => (*player, self.number_of(points)?),
        };
        let (own, lost) =
            (self.compare(Compare::Eq, mover, Num::of(player as i64)), self.arith(Arith::Sub, Num::ZERO, points)?);
        Ok(self.select(own, points, lost))
    }

    /// Tries every value of the parameters after the first `chosen`.
    fn choose(&mut self, output: Variable, rule: &Move, chosen: usize) -> Lowered {
        if let Some(parameter) = rule.parameters.get(chosen) {
            return self.consume(&parameter.domain, &mut |this, arg| {
                this.binding(parameter.local, arg, |this| this.choose(output, rule, chosen + 1))
            });
        }
        let before = self.position.clone();
        let result = self.skippable(|this, illegal| this.attempt(output, rule, illegal));
        self.position = before;
        result
    }

    fn attempt(&mut self, output: Variable, rule: &Move, illegal: Label) -> Lowered {
        self.require(&rule.guard, true, illegal)?;
        let (mut gain, mut again) = (Num::ZERO, Num::ZERO);
        for statement in &rule.body {
            let value = self.lower(statement.expr())?;
            match statement {
                Statement::Let(local, _) => self.locals.push((*local, value)),
                Statement::Assign(index, _) => self.position[*index] = value,
                Statement::Gain(_) => gain = self.arith(Arith::Add, gain, value.num())?,
                Statement::Again(_) => again = self.wrapping(Arith::Or, again, value.num()),
                Statement::Split(parts) => return self.split(output, &value, &parts.ty, illegal),
            }
        }
        self.require_existence(illegal)?;
        let flags = self.wrapping(Arith::Mul, again, Num::of(Link::AGAIN));
        self.emit(output, rule.writes(), again, [flags, gain])
    }

    fn require_existence(&mut self, illegal: Label) -> Lowered {
        for (index, variable) in self.program.position.iter().enumerate() {
            self.position[index] = self.natural(&self.position[index].clone(), &variable.ty, illegal)?;
        }
        self.program.requires.iter().try_for_each(|condition| self.require(condition, true, illegal))
    }

    /// Emits each of `parts`, once all are known to exist.
    fn split(&mut self, output: Variable, parts: &Val<'a>, ty: &Type, illegal: Label) -> Lowered {
        let (count, variables) = (self.len(parts), self.position.len());
        let enter = |this: &mut Self, part: &Val<'a>| {
            let values = (0..variables).map(|index| this.at(part, element_type(ty), Num::size(index)));
            values.collect::<Lowered<_>>().map(|values| this.position = values)
        };
        self.each(parts, ty, &mut |this, part| enter(this, &part).and_then(|()| this.require_existence(illegal)))?;
        self.skippable(|this, some| {
            this.jump_if(count, true, some)?;
            this.emit(output, [], Num::ZERO, [Num::of(Link::SPLITS | Link::NO_PART), Num::ZERO])
        })?;
        let last = self.wrapping(Arith::Sub, count, Num::ONE);
        self.each_placed(parts, ty, &mut |this, place, part| {
            enter(this, &part)?;
            let more = this.compare(Compare::Lt, place, last);
            let more = this.wrapping(Arith::Mul, more, Num::of(Link::MORE_PARTS));
            let flags = this.wrapping(Arith::Or, more, Num::of(Link::SPLITS));
            this.emit(output, 0..variables, Num::ZERO, [flags, Num::ZERO])
        })
    }

    /// Writes at `output` the source key with the `changed` variables repacked, and then `link` if entries have one.
    fn emit(
        &mut self,
        output: Variable,
        changed: impl IntoIterator<Item = usize>,
        again: Num,
        link: [Num; 2],
    ) -> Lowered {
        let (layout, variables) = (self.unit.layout, &self.program.position);
        if self.unit.forecasting {
            for index in changed {
                let ty = &variables[index].ty;
                self.unit.stored[index] = self.unit.stored[index].join(&self.position[index].shape(ty).restricted(ty));
            }
            return Ok(());
        }
        let cursor = self.current(output, Interval::ANY);
        let key = self.copy_of_source(cursor)?;
        for index in changed {
            let (field, at) = &layout.fields[index];
            self.rewrite(key, field, Num::size(*at), &self.position[index].clone(), &variables[index].ty)?;
        }
        let passes = self.not(again);
        self.flip(key, Num::size(layout.board_bits), passes, usize::from(self.program.players.is_some()));
        if let Key::Word(key) = key {
            let key = self.current(key, Interval::ANY);
            self.store(cursor, 0, key);
        }
        let stride = stride(self.program, layout);
        (layout.words()..stride).zip(link).for_each(|(word, value)| self.store(cursor, 8 * word, value));
        let (next, full) = (self.address(cursor, Num::size(stride)), self.get(offset_of!(Context, full)));
        self.assign(output, next);
        let filled = self.compare(Compare::Eq, next, full);
        self.rarely(filled, |this| {
            this.set(offset_of!(Context, cursor), next);
            this.call_quietly(routines::drain, &[], Interval::ANY)?;
            let emptied = this.get(offset_of!(Context, cursor));
            this.assign(output, emptied);
            Ok(())
        })
    }

    fn copy_of_source(&mut self, cursor: Num) -> Lowered<Key> {
        match self.source {
            Key::Word(source) => {
                let word = self.current(source, Interval::ANY);
                Ok(Key::Word(self.variable(word)))
            }
            Key::Memory(source) => {
                self.words(self.unit.layout.words(), |this, index| {
                    let (from, to) = (this.address(Num::any(source), index), this.address(cursor, index));
                    let word = this.load(from, 0, Interval::ANY);
                    this.store(to, 0, word);
                    Ok(())
                })?;
                Ok(Key::Memory(self.ssa(cursor)))
            }
        }
    }
}
