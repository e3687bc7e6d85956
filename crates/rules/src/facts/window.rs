//! A list or a string that is only ever trimmed, as two indices into its first value.

use std::sync::Arc;

use crate::eval::arith;
use crate::{
    Arith, Builtin, Compare, Expr, Fold, Game, Int, Kind, Move, Program, Statement, Type, Value, Var, Variable,
};

/// Slices of slices are followed this deep, as each one repeats the bounds of the last.
const DEEPEST: usize = 3;

impl Program {
    /// A position variable that moves change, and only to a contiguous part of itself.
    pub fn trimmed_variable(&self) -> Option<usize> {
        fn is_part_of(expr: &Expr, index: usize, depth: usize) -> bool {
            expr.kind == Kind::Var(Var::Position(index))
                || depth > 0 && contiguous(expr).is_some_and(|[whole, ..]| is_part_of(whole, index, depth - 1))
        }
        (0..self.position.len()).filter(|_| !self.splits()).find(|&index| {
            let assigned = self.moves.iter().flat_map(|rule| &rule.body).filter_map(|statement| match statement {
                Statement::Assign(target, value) if *target == index => Some(value),
                _ => None,
            });
            let mut assigned = assigned.peekable();
            matches!(self.position[index].ty, Type::List(_) | Type::Str)
                && assigned.peek().is_some()
                && assigned.all(|value| is_part_of(value, index, DEEPEST))
        })
    }
}

impl Game {
    /// The same game for the parts of `whole`, a value of the [trimmed variable](Program::trimmed_variable) `index`.
    ///
    /// That variable becomes the index of the part's first element. A new last one is the index after its last.
    pub fn windowed(&self, index: usize, whole: &Value) -> Game {
        let mut program = self.program.for_play();
        let ty = std::mem::replace(&mut program.position[index].ty, Type::Nat).erased();
        program.position.push(Variable { ty: Type::Nat, ..program.position[index].clone() });
        let window =
            Window { index, end: program.position.len() - 1, whole: Expr::new(Kind::Const(whole.clone()), ty) };
        let in_play = program.ends.iter().map(|end| window.least_length(&end.condition, false)).max().unwrap_or(0);
        let mut moves = std::mem::take(&mut program.moves);
        program.play_exprs_mut().into_iter().for_each(|expr| window.rewrite(expr, 0));
        moves.iter_mut().for_each(|rule| window.rewrite_move(rule, in_play, &mut program));
        program.moves = moves;
        Game { program: Arc::new(program), ..self.clone() }
    }
}

/// The sequence, the start and the stop of a slice with step 1.
pub(super) fn contiguous(expr: &Expr) -> Option<[&Expr; 3]> {
    match &expr.kind {
        Kind::Builtin(Builtin::Slice, args) if args[3] == Expr::int(1) => Some([&args[0], &args[1], &args[2]]),
        _ => None,
    }
}

struct Window {
    index: usize,
    end: usize,
    whole: Expr,
}

/// Where a part of the whole begins and ends, and how long it is known to be.
struct Part {
    lo: Expr,
    hi: Expr,
    least: i64,
}

impl Window {
    fn rewrite_move(&self, rule: &mut Move, in_play: i64, program: &mut Program) {
        let mut least = in_play.max(self.least_length(&rule.guard, true));
        rule.parameters.iter_mut().for_each(|parameter| self.rewrite(&mut parameter.domain, in_play));
        self.rewrite(&mut rule.guard, in_play);
        for mut statement in std::mem::take(&mut rule.body) {
            let assigns = matches!(statement, Statement::Assign(target, _) if target == self.index);
            let Some(part) = self.part(statement.expr(), least, DEEPEST).filter(|_| assigns) else {
                self.rewrite(statement.expr_mut(), least);
                rule.body.push(statement);
                continue;
            };
            let hi = program.fresh_local("end");
            least = part.least;
            rule.body.extend([
                Statement::Let(hi, part.hi),
                Statement::Assign(self.index, part.lo),
                Statement::Assign(self.end, Expr::var(Var::Local(hi), &Type::Int)),
            ]);
        }
    }

    /// How long the variable must be if `condition` has this `truth`.
    fn least_length(&self, condition: &Expr, truth: bool) -> i64 {
        let is_it = |expr: &Expr| expr.kind == Kind::Var(Var::Position(self.index));
        match &condition.kind {
            Kind::And(all) | Kind::Or(all) if truth == matches!(condition.kind, Kind::And(_)) => {
                all.iter().map(|operand| self.least_length(operand, truth)).max().unwrap_or(0)
            }
            Kind::Compare(op, left, right) => {
                let op = if truth { *op } else { op.negated() };
                let measured = matches!(&left.kind, Kind::Builtin(Builtin::Len, args) if is_it(&args[0]));
                match (op, right.constant().and_then(Value::to_i64).filter(|_| measured)) {
                    (Compare::Gt, Some(n)) => n.saturating_add(1).max(0),
                    (Compare::Ge | Compare::Eq, Some(n)) => n.max(0),
                    (Compare::Ne, Some(0)) => 1,
                    (Compare::Ne, None) => i64::from(is_it(left) && right.constant().is_some_and(|v| v.length() == 0)),
                    _ => 0,
                }
            }
            _ => 0,
        }
    }

    /// `expr` as a part of the whole, if it is one, where the variable has at least `least` elements.
    fn part(&self, expr: &Expr, least: i64, depth: usize) -> Option<Part> {
        if expr.kind == Kind::Var(Var::Position(self.index)) {
            let [lo, hi] = [self.index, self.end].map(|index| Expr::var(Var::Position(index), &Type::Int));
            return Some(Part { lo, hi, least });
        }
        let [outer, start, stop] = contiguous(expr)?;
        let outer = self.part(outer, least, depth.checked_sub(1)?)?;
        let [start, stop] = [start, stop].map(|bound| self.rewritten(bound, least));
        let (lo, hi) = (outer.clamped(&start), outer.clamped(&stop));
        // How many elements are cut off, if each bound counts from its own end.
        let front = number(&start).map(|n| if n == -i64::MAX { 0 } else { n }).filter(|&n| n >= 0);
        let back = number(&stop).filter(|&n| n < 0 || n == i64::MAX).map(|n| n.min(0).saturating_neg());
        let left = front.zip(back).map(|(front, back)| outer.least.saturating_sub(front).saturating_sub(back));
        let ordered = front == Some(0) || back == Some(0) || left.is_some_and(|left| left >= 0);
        let hi = if ordered { hi } else { Expr::arith(Arith::Max, lo.clone(), hi) };
        Some(Part { lo, hi, least: left.unwrap_or(0).max(0) })
    }

    fn rewritten(&self, expr: &Expr, least: i64) -> Expr {
        let mut expr = expr.clone();
        self.rewrite(&mut expr, least);
        expr
    }

    fn rewrite(&self, expr: &mut Expr, least: i64) {
        match self.read(expr, least) {
            Some(read) => *expr = read.at(expr.span),
            None => expr.operands_mut().into_iter().for_each(|operand| self.rewrite(operand, least)),
        }
    }

    /// `expr` in terms of the indices, if it reads a part directly. Lengths, elements and totals take constant time.
    fn read(&self, expr: &Expr, least: i64) -> Option<Expr> {
        let part = |expr| self.part(expr, least, DEEPEST);
        let element = |of: &Expr, index| Expr::builtin(Builtin::Index, [of.clone(), index], expr.ty.clone());
        let whole = self.whole.constant()?;
        Some(match &expr.kind {
            Kind::Builtin(Builtin::Len, args) => part(&args[0])?.length(),
            Kind::Builtin(Builtin::Index, args) => {
                element(&self.whole, part(&args[0])?.place(self.rewritten(&args[1], least), whole.length()))
            }
            Kind::Fold(Fold::Total(op @ (Arith::Add | Arith::Xor)), items) => {
                let Part { lo, hi, .. } = part(items)?;
                let mut totals = vec![Int::ZERO];
                for item in whole.items() {
                    totals.push(arith(*op, totals.last()?, item.int()).ok()?);
                }
                let totals = Expr::new(Kind::Const(Value::list(totals)), Type::Int.list());
                Expr::arith(
                    if *op == Arith::Add { Arith::Sub } else { *op },
                    element(&totals, hi),
                    element(&totals, lo),
                )
            }
            _ => {
                let Part { lo, hi, .. } = part(expr)?;
                Expr::builtin(Builtin::Slice, [self.whole.clone(), lo, hi, Expr::int(1)], expr.ty.clone())
            }
        })
    }
}

impl Part {
    fn length(&self) -> Expr {
        Expr::arith(Arith::Sub, self.hi.clone(), self.lo.clone())
    }

    /// `offset` from the start, or if it is negative, from the end.
    fn counted(&self, offset: i64) -> Expr {
        match offset {
            0 => self.lo.clone(),
            _ => Expr::arith(Arith::Add, if offset < 0 { &self.hi } else { &self.lo }.clone(), Expr::int(offset)),
        }
    }

    /// Where a bound of a slice of this part falls in the whole.
    fn clamped(&self, bound: &Expr) -> Expr {
        let from_end =
            || Expr::arith(Arith::Max, Expr::arith(Arith::Add, self.hi.clone(), bound.clone()), self.lo.clone());
        let from_start =
            || Expr::arith(Arith::Add, self.lo.clone(), Expr::arith(Arith::Min, bound.clone(), self.length()));
        match number(bound) {
            Some(i64::MAX) => self.hi.clone(),
            Some(n) if n == -i64::MAX => self.lo.clone(),
            Some(n) if (-self.least..=self.least).contains(&n) => self.counted(n),
            Some(n) if n < 0 => from_end(),
            Some(_) => from_start(),
            None => is_negative(bound).select(from_end(), from_start()),
        }
    }

    /// Where an index of this part falls in the whole, or `outside` if it is out of range.
    fn place(&self, index: Expr, outside: usize) -> Expr {
        if let Some(n) = number(&index).filter(|n| (-self.least..self.least).contains(n)) {
            return self.counted(n);
        }
        let place = Expr::arith(Arith::Add, is_negative(&index).select(self.hi.clone(), self.lo.clone()), index);
        let inside = [
            Expr::compare(Compare::Le, self.lo.clone(), place.clone()),
            Expr::compare(Compare::Lt, place.clone(), self.hi.clone()),
        ];
        Expr::all(inside).select(place, Expr::int(outside))
    }
}

/// The value of an expression that is a constant. Only [specialised](Game::specialised) rules have negative ones.
fn number(expr: &Expr) -> Option<i64> {
    expr.constant()?.to_i64()
}

fn is_negative(expr: &Expr) -> Expr {
    Expr::compare(Compare::Lt, expr.clone(), Expr::int(0))
}
