//! The evaluator: slow, simple, and the definition of what an expression means.

mod arithmetic;
mod builtins;

use std::ops::ControlFlow;

pub(crate) use arithmetic::arith;
use dashu_int::ops::BitTest;

use crate::{Budget, Clause, Error, Expr, Fold, Function, Int, Kind, Lease, Local, Result, Type, Value, Var, limits};

/// Whether a loop goes on.
pub(crate) type Flow = Result<ControlFlow<()>>;
pub(crate) const GO_ON: Flow = Ok(ControlFlow::Continue(()));

/// How many loop turns and calls pass between looks at the budget.
const POLL_EVERY: u32 = 1 << 10;
/// One operation on a number this long costs more than a look at the budget.
const SLOW_BITS: usize = 1 << 12;
/// How many levels of recursion get their stack together, and about how much each takes.
const LEVELS_AT_ONCE: usize = 32;
const LEVEL_BYTES: usize = 1 << 10;

fn no_value() -> Error {
    Error::invalid("this has no value yet")
}

pub(crate) struct Evaluator<'a> {
    functions: &'a [Function],
    givens: &'a [Value],
    budget: &'a Budget,
    pub position: Vec<Value>,
    pub locals: Vec<(Local, Value)>,
    /// Whether an integer beyond 64 bits is an error, as it is in search.
    pub narrow: bool,
    calls: usize,
    depth: usize,
    ticks: u32,
    /// The elements built inside the outermost comprehension under way; any of them may still be in use.
    built: usize,
    building: Option<Lease>,
}

impl<'a> Evaluator<'a> {
    pub fn new(functions: &'a [Function], givens: &'a [Value], position: &[Value], budget: &'a Budget) -> Self {
        let (position, locals) = (position.to_vec(), Vec::new());
        Self {
            functions,
            givens,
            budget,
            position,
            locals,
            narrow: false,
            calls: 0,
            depth: 0,
            ticks: 0,
            built: 0,
            building: None,
        }
    }

    #[inline]
    pub fn eval(&mut self, expr: &Expr) -> Result<Value> {
        match self.at_hand(expr) {
            Some(value) => Ok(value.clone()),
            None => self.work_out(expr),
        }
    }

    /// The value of a constant or a variable. Half of all expressions are one, and need no checks.
    #[inline]
    fn at_hand<'e>(&'e self, expr: &'e Expr) -> Option<&'e Value> {
        match &expr.kind {
            _ if self.narrow => None,
            Kind::Const(value) => Some(value),
            Kind::Var(var) => self.read(*var),
            _ => None,
        }
    }

    /// Applies `operation` to the values of two expressions, without copying one that is at hand.
    #[inline]
    fn with_both<T>(&mut self, a: &Expr, b: &Expr, operation: impl FnOnce(&Value, &Value) -> T) -> Result<T> {
        let first = if self.at_hand(a).is_some() { None } else { Some(self.work_out(a)?) };
        let second = if self.at_hand(b).is_some() { None } else { Some(self.work_out(b)?) };
        let values = first.as_ref().or_else(|| self.at_hand(a)).zip(second.as_ref().or_else(|| self.at_hand(b)));
        let (a, b) = values.ok_or_else(no_value)?;
        if matches!(a, Value::Int(n) if n.bit_len() > SLOW_BITS) {
            self.budget.check()?;
        }
        Ok(operation(a, b))
    }

    fn work_out(&mut self, expr: &Expr) -> Result<Value> {
        let built = self.built;
        let value = self.deeper(|evaluator| evaluator.compute(expr)).map_err(|error| error.at(expr.span))?;
        if let Value::Int(_) | Value::Bool(_) = value {
            // Whatever was built on the way to a number is garbage by now.
            self.built = built;
        }
        match &value {
            Value::Int(n) if self.narrow && i64::try_from(n).is_err() => return Err(limits::overflow().at(expr.span)),
            Value::Int(n) if n.bit_len() > SLOW_BITS => self.budget.check()?,
            _ => {}
        }
        Ok(value)
    }

    /// Runs one more level of the recursion. The stack grows as needed, and counts against the memory limit.
    fn deeper<T>(&mut self, level: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        let result = if self.depth.is_multiple_of(LEVELS_AT_ONCE) {
            let booked = self.budget.reserve(LEVELS_AT_ONCE * LEVEL_BYTES);
            booked.map_err(Error::from).and_then(|_lease| limits::with_stack(|| level(self)))
        } else {
            level(self)
        };
        self.depth -= 1;
        result
    }

    pub fn holds(&mut self, condition: &Expr) -> Result<bool> {
        Ok(self.eval(condition)?.bool())
    }

    fn compute(&mut self, expr: &Expr) -> Result<Value> {
        Ok(match &expr.kind {
            Kind::Const(value) => value.clone(),
            Kind::Var(var) => self.read(*var).cloned().ok_or_else(no_value)?,
            Kind::Arith(op, a, b) => self.with_both(a, b, |a, b| arith(*op, a.int(), b.int()))??.into(),
            Kind::Compare(op, a, b) => op.holds(self.with_both(a, b, Value::cmp)?).into(),
            Kind::Not(operand) => (!self.holds(operand)?).into(),
            Kind::And(operands) => (!self.finds(false, operands)?).into(),
            Kind::Or(operands) => self.finds(true, operands)?.into(),
            Kind::If(condition, yes, no) => {
                let chosen = if self.holds(condition)? { yes } else { no };
                self.eval(chosen)?
            }
            Kind::Range(lo, hi) => {
                let (lo, hi) = (self.eval(lo)?, self.eval(hi)?);
                let count = builtins::saturated(&(hi.int() - lo.int() + 1u8)).max(0) as usize;
                self.make_room(count)?;
                self.book(count * hi.own_size().max(lo.own_size()))?;
                Value::list((0..count).map(|offset| lo.int() + offset))
            }
            Kind::Comprehension(..) => self.collect(expr)?,
            Kind::Items(items) if matches!(expr.ty, Type::Tuple(_)) => Value::tuple(self.eval_all(items)?),
            Kind::Items(items) => Value::list(self.eval_all(items)?),
            Kind::Fold(fold, items) => self.fold(*fold, items)?,
            Kind::Field(tuple, field) => self.eval(tuple)?.items()[*field].clone(),
            Kind::Builtin(builtin, args) => {
                let args = self.eval_all(args)?;
                self.builtin(*builtin, &args)?
            }
            Kind::Call(function, args) => self.call(&self.functions[*function], args)?,
            Kind::Checked(operand, ty) => match self.eval(operand)? {
                value if value.has_type(ty) => value,
                value => return Err(Error::invalid(format!("{} is not a `{ty}`", value.abridged()))),
            },
        })
    }

    fn read(&self, var: Var) -> Option<&Value> {
        match var {
            Var::Given(index) => self.givens.get(index),
            Var::Position(index) => self.position.get(index),
            Var::Local(local) => self.locals.iter().rfind(|(bound, _)| *bound == local).map(|(_, value)| value),
        }
    }

    fn eval_all(&mut self, exprs: &[Expr]) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr)).collect()
    }

    /// Whether one of `conditions` is `wanted`, evaluating no more of them than it must.
    pub fn finds(&mut self, wanted: bool, conditions: &[Expr]) -> Result<bool> {
        for condition in conditions {
            if self.holds(condition)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn call(&mut self, function: &Function, args: &[Expr]) -> Result<Value> {
        let args = self.eval_all(args)?;
        self.tick()?;
        if self.calls == limits::CALL_DEPTH {
            let message = format!("calls of `{}` nest deeper than the limit of {}", function.name, limits::CALL_DEPTH);
            return Err(Error::too_large(message).help("check that the recursion ends"));
        }
        let outer = self.locals.len();
        self.locals.extend(function.parameters.iter().map(|(local, _)| *local).zip(args));
        self.calls += 1;
        let result = self.eval(&function.body);
        self.calls -= 1;
        self.locals.truncate(outer);
        result
    }

    fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        if self.ticks == POLL_EVERY {
            self.ticks = 0;
            self.budget.check()?;
        }
        Ok(())
    }

    /// Checks that a collection of `count` elements may be built.
    fn make_room(&mut self, count: usize) -> Result<()> {
        if count > limits::ELEMENTS { Err(limits::too_many()) } else { self.book(count) }
    }

    /// Checks that the memory of `count` values may be taken.
    fn book(&mut self, count: usize) -> Result<()> {
        if count >= POLL_EVERY as usize {
            self.budget.check()?;
        }
        // Twice the size, as a collection is gathered and then copied.
        let bytes = |count: usize| 2 * count * size_of::<Value>();
        match &mut self.building {
            Some(lease) => {
                self.built += count;
                lease.resize(bytes(self.built))?;
            }
            None => _ = self.budget.reserve(bytes(count))?,
        }
        Ok(())
    }

    fn collect(&mut self, comprehension: &Expr) -> Result<Value> {
        let outermost = self.building.is_none();
        self.building.get_or_insert_with(|| self.budget.lease());
        let (mut items, mut kept) = (Vec::new(), self.built);
        let flow = self.for_each(comprehension, &mut |evaluator, item| {
            // A number keeps none of the collections that it was drawn from.
            if item.length() == 0 {
                evaluator.built = kept;
            }
            evaluator.make_room(if items.len() < limits::ELEMENTS { 1 } else { usize::MAX })?;
            evaluator.book(item.own_size())?;
            kept = evaluator.built;
            items.push(item);
            GO_ON
        });
        if outermost {
            (self.built, self.building) = (0, None);
        }
        flow.map(|_| Value::list(items))
    }

    /// Visits the elements of a list or a set, without building a range or a comprehension.
    pub fn for_each(&mut self, items: &Expr, visit: &mut dyn FnMut(&mut Self, Value) -> Flow) -> Flow {
        let mut all = |evaluator: &mut Self, items: &mut dyn Iterator<Item = Value>| {
            for item in items {
                evaluator.tick()?;
                if visit(evaluator, item)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            GO_ON
        };
        match &items.kind {
            Kind::Range(lo, hi) => {
                let (lo, hi) = (self.eval(lo)?, self.eval(hi)?);
                let upwards = std::iter::successors(Some(lo.int().clone()), |n| Some(n + Int::ONE));
                all(self, &mut upwards.take_while(|n| n <= hi.int()).map(Value::Int))
            }
            Kind::Comprehension(element, clauses) => self.generate(element, clauses, visit),
            _ => {
                let whole = self.eval(items)?;
                all(self, &mut whole.items().iter().cloned())
            }
        }
    }

    /// Runs `body` with `local` bound to each element of `items`.
    pub fn for_each_bound(&mut self, local: Local, items: &Expr, body: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        self.for_each(items, &mut |evaluator, item| {
            let outer = evaluator.locals.len();
            evaluator.locals.push((local, item));
            let flow = evaluator.deeper(&mut *body);
            evaluator.locals.truncate(outer);
            flow
        })
    }

    fn generate(
        &mut self,
        element: &Expr,
        clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self, Value) -> Flow,
    ) -> Flow {
        match clauses.split_first() {
            None => self.eval(element).and_then(|item| visit(self, item)),
            Some((Clause::If(condition), rest)) if self.holds(condition)? => self.generate(element, rest, visit),
            Some((Clause::If(_), _)) => GO_ON,
            Some((Clause::For(local, items), rest)) => {
                self.for_each_bound(*local, items, &mut |evaluator| evaluator.generate(element, rest, visit))
            }
        }
    }

    fn fold(&mut self, fold: Fold, items: &Expr) -> Result<Value> {
        let mut result = match fold {
            Fold::Total(_) => Some(Value::from(0)),
            Fold::Min | Fold::Max => None,
            Fold::All | Fold::Any => Some(Value::Bool(fold == Fold::All)),
        };
        _ = self.for_each(items, &mut |_, item| {
            let decided = matches!((fold, &item), (Fold::All, Value::Bool(false)) | (Fold::Any, Value::Bool(true)));
            result = Some(match (fold, result.take()) {
                (Fold::Total(op), Some(total)) => arith(op, total.int(), item.int())?.into(),
                (Fold::Min, Some(least)) => least.min(item),
                (Fold::Max, Some(greatest)) => greatest.max(item),
                _ => item,
            });
            Ok(if decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        result.ok_or_else(|| Error::invalid(format!("`{}` of nothing", if fold == Fold::Min { "min" } else { "max" })))
    }
}
