//! Evaluating rules on an unknown heap: every branch becomes a case with its own linear conditions.
//!
//! Everything here gives `None` for rules that are not piecewise linear, or whose evaluation could fail.

use std::cell::Cell;

use super::system::{Form, System, UNKNOWNS};
use crate::{Arith, Builtin, Clause, Compare, Expr, Game, Kind, Local, Type, Value, Var};

/// The most values of a constant range that are tried one by one, which lets a parameter be used in any way.
const LISTED: i64 = 256;
/// The most branches that one game may take.
const BRANCHES: usize = 200_000;

/// What a variable stands for.
#[derive(Clone, Debug)]
pub enum Term {
    Number(Form),
    Other(Value),
}

impl Term {
    fn of(value: &Value) -> Term {
        let number = value.to_i64().filter(|&number| number > i64::MIN);
        number.map_or_else(|| Term::Other(value.clone()), |number| Term::Number(Form::constant(number)))
    }

    pub fn form(&self) -> Option<Form> {
        if let Term::Number(form) = self { Some(*form) } else { None }
    }
}

/// One way through the branches so far.
#[derive(Clone, Debug)]
pub struct Case {
    pub system: System,
    /// How many unknowns are taken.
    pub unknowns: usize,
    /// Later entries hide earlier ones.
    pub scope: Vec<(Var, Term)>,
}

impl Case {
    pub fn with(mut self, var: Var, term: Term) -> Case {
        self.scope.push((var, term));
        self
    }

    pub fn get(&self, var: Var) -> Option<&Term> {
        self.scope.iter().rfind(|(known, _)| *known == var).map(|(_, term)| term)
    }

    fn fresh(&mut self) -> Option<Form> {
        self.unknowns += 1;
        (self.unknowns < UNKNOWNS).then(|| Form::unknown(self.unknowns - 1))
    }

    fn and(self, row: Form) -> Case {
        Case { system: self.system.and(row), ..self }
    }
}

/// A result for each case.
pub type Cases<T> = Vec<(Case, T)>;

/// Carries each case on.
pub fn then<T, U>(cases: Cases<T>, mut next: impl FnMut(Case, T) -> Option<Cases<U>>) -> Option<Cases<U>> {
    cases.into_iter().try_fold(Vec::new(), |mut all, (case, result)| {
        all.extend(next(case, result)?);
        Some(all)
    })
}

/// Evaluates expressions that are inlined and folded.
pub struct Brancher<'g> {
    game: &'g Game,
    branches: Cell<usize>,
}

impl<'g> Brancher<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, branches: Cell::new(BRANCHES) }
    }

    /// Counts one more branch.
    pub fn spend(&self) -> Option<()> {
        self.branches.set(self.branches.get().checked_sub(1)?);
        self.game.budget.check().ok()
    }

    /// The value of an expression that reads only constants.
    fn known(&self, expr: &Expr, case: &Case) -> Option<Value> {
        let filled = expr.free_locals().into_iter().try_fold(expr.clone(), |expr, local| {
            let value = match case.get(Var::Local(local))? {
                Term::Number(form) => form.as_constant()?.into(),
                Term::Other(value) => value.clone(),
            };
            Some(expr.substituted(Var::Local(local), &Expr::new(Kind::Const(value), Type::Never)))
        })?;
        (!self.game.program.reads_position(&filled)).then(|| self.game.eval(&filled, &[]).ok())?
    }

    /// Whether `row >= 0`.
    pub fn sign(&self, row: Form, case: Case) -> Option<Cases<bool>> {
        self.spend()?;
        if let Some(constant) = row.as_constant() {
            return Some(vec![(case, constant >= 0)]);
        }
        let mut cases = Vec::new();
        for (case, truth) in [(case.clone().and(row), true), (case.and(row.denied()?), false)] {
            if !case.system.is_empty()? {
                cases.push((case, truth));
            }
        }
        Some(cases)
    }

    fn pair(&self, a: &Expr, b: &Expr, case: Case) -> Option<Cases<(Form, Form)>> {
        then(self.number(a, case)?, |case, a| then(self.number(b, case)?, |case, b| Some(vec![(case, (a, b))])))
    }

    /// The value of an integer expression.
    pub fn number(&self, expr: &Expr, case: Case) -> Option<Cases<Form>> {
        use Arith::{Add, Div, Max, Min, Mod, Mul, Shl, Shr, Sub};
        let form = match &expr.kind {
            Kind::Const(value) => Term::of(value).form(),
            Kind::Var(var) => case.get(*var)?.form(),
            Kind::Arith(op @ (Add | Sub | Mul | Div | Mod | Shl | Shr | Min | Max), a, b) => {
                return then(self.pair(a, b, case)?, |case, (a, b)| self.arith(*op, a, b, case));
            }
            Kind::If(condition, yes, no) => {
                return then(self.truth(condition, case)?, |case, truth| {
                    self.number(if truth { yes } else { no }, case)
                });
            }
            Kind::Builtin(Builtin::Abs, args) => {
                let magnitude = |case, form| self.arith(Max, form, Form::default().minus(form)?, case);
                return then(self.number(&args[0], case)?, magnitude);
            }
            Kind::Checked(operand, _) => {
                let safe = |case: Case, form: Form| case.system.clone().and(form.denied()?).is_empty()?.then_some(case);
                return then(self.number(operand, case)?, |case, form| Some(vec![(safe(case, form)?, form)]));
            }
            _ => Term::of(&self.known(expr, &case)?).form(),
        };
        Some(vec![(case, form?)])
    }

    fn arith(&self, op: Arith, a: Form, b: Form, mut case: Case) -> Option<Cases<Form>> {
        let times = |form: Form, factor| form.mix(factor, Form::default(), 0);
        let power = || Some(Form::constant(2i64.checked_pow(b.as_constant()?.try_into().ok()?)?));
        let form = match op {
            Arith::Add => a.mix(1, b, 1)?,
            Arith::Sub => a.minus(b)?,
            Arith::Mul => a.as_constant().map_or_else(|| times(a, b.as_constant()?), |factor| times(b, factor))?,
            Arith::Shl => return self.arith(Arith::Mul, a, power()?, case),
            Arith::Shr => return self.arith(Arith::Div, a, power()?, case),
            Arith::Div | Arith::Mod => {
                let divisor = b.as_constant().filter(|&divisor| divisor > 0)?;
                let constant = a.as_constant().map(|a| Form::constant(a.div_euclid(divisor)));
                let quotient = constant.or_else(|| case.fresh())?;
                let remainder = a.mix(1, quotient, -divisor)?;
                case = case.and(remainder).and(Form::constant(divisor - 1).minus(remainder)?);
                if op == Arith::Div { quotient } else { remainder }
            }
            _ => {
                let choose = |case, at_least| Some(vec![(case, if at_least == (op == Arith::Max) { a } else { b })]);
                return then(self.sign(a.minus(b)?, case)?, choose);
            }
        };
        Some(vec![(case, form)])
    }

    /// The value of a condition.
    pub fn truth(&self, expr: &Expr, case: Case) -> Option<Cases<bool>> {
        match &expr.kind {
            Kind::Not(operand) => then(self.truth(operand, case)?, |case, truth| Some(vec![(case, !truth)])),
            Kind::And(operands) => self.until(false, operands, case),
            Kind::Or(operands) => self.until(true, operands, case),
            Kind::If(condition, yes, no) => {
                then(self.truth(condition, case)?, |case, truth| self.truth(if truth { yes } else { no }, case))
            }
            Kind::Compare(op, a, b) if a.ty.is_integer() => {
                then(self.pair(a, b, case)?, |case, (a, b)| self.compare(*op, a, b, case))
            }
            Kind::Builtin(Builtin::Contains, args) if args[1].ty.is_integer() && self.known(expr, &case).is_none() => {
                let equal = |item| Expr::compare(Compare::Eq, args[1].clone(), item);
                self.until(true, &Vec::from_iter(self.listed(&args[0], &case)?.into_iter().map(equal)), case)
            }
            _ => self.known(expr, &case).map(|truth| vec![(case, truth.bool())]),
        }
    }

    /// The cases in which a condition is `wanted`.
    pub fn assuming(&self, expr: &Expr, wanted: bool, case: Case) -> Option<Cases<()>> {
        then(self.truth(expr, case)?, |case, truth| Some(Vec::from_iter((truth == wanted).then_some((case, ())))))
    }

    fn until(&self, decisive: bool, operands: &[Expr], case: Case) -> Option<Cases<bool>> {
        let (mut decided, mut open) = (Vec::new(), vec![(case, !decisive)]);
        for operand in operands {
            open = then(open, |case, _| self.truth(operand, case))?;
            decided.extend(open.extract_if(.., |(_, truth)| *truth == decisive));
        }
        decided.extend(open);
        Some(decided)
    }

    fn compare(&self, op: Compare, a: Form, b: Form, case: Case) -> Option<Cases<bool>> {
        let (at_least, at_most) = (a.minus(b)?, b.minus(a)?);
        match op {
            Compare::Ge => self.sign(at_least, case),
            Compare::Le => self.sign(at_most, case),
            Compare::Gt => self.sign(at_most.denied()?, case),
            Compare::Lt => self.sign(at_least.denied()?, case),
            Compare::Eq | Compare::Ne => {
                let equal = then(self.sign(at_least, case)?, |case, truth| {
                    if truth { self.sign(at_most, case) } else { Some(vec![(case, false)]) }
                });
                then(equal?, |case, equal| Some(vec![(case, equal == (op == Compare::Eq))]))
            }
        }
    }

    /// The elements of a collection whose length is fixed.
    fn listed(&self, items: &Expr, case: &Case) -> Option<Vec<Expr>> {
        match &items.kind {
            Kind::Items(items) => Some(items.clone()),
            Kind::Builtin(Builtin::Set, args) => self.listed(&args[0], case),
            _ => {
                let constant = |value: &Value| Some(Expr::new(Kind::Const(value.clone()), items.ty.element()?.clone()));
                self.known(items, case)?.items().iter().map(constant).collect()
            }
        }
    }

    /// Binds `local` to each element of `domain`.
    pub fn bind(&self, local: Local, domain: &Expr, case: Case) -> Option<Cases<()>> {
        then(self.member(domain, case)?, |case, term| Some(vec![(case.with(Var::Local(local), term), ())]))
    }

    fn term(&self, expr: &Expr, case: Case) -> Option<Cases<Term>> {
        self.spend()?;
        if expr.ty.is_integer() {
            then(self.number(expr, case)?, |case, form| Some(vec![(case, Term::Number(form))]))
        } else {
            self.known(expr, &case).map(|value| vec![(case, Term::Other(value))])
        }
    }

    fn member(&self, domain: &Expr, case: Case) -> Option<Cases<Term>> {
        match &domain.kind {
            Kind::Range(lo, hi) => then(self.pair(lo, hi, case)?, |mut case, (lo, hi)| {
                if let (Some(lo), Some(hi)) = (lo.as_constant(), hi.as_constant())
                    && hi.saturating_sub(lo) < LISTED
                {
                    let each = |value| self.spend().map(|()| (case.clone(), Term::Number(Form::constant(value))));
                    return (lo..=hi).map(each).collect();
                }
                let unknown = case.fresh()?;
                Some(vec![(case.and(unknown.minus(lo)?).and(hi.minus(unknown)?), Term::Number(unknown))])
            }),
            Kind::Comprehension(element, clauses) => {
                let cases = clauses.iter().try_fold(vec![(case, ())], |cases, clause| {
                    then(cases, |case, ()| match clause {
                        Clause::For(local, items) => self.bind(*local, items, case),
                        Clause::If(condition) => self.assuming(condition, true, case),
                    })
                });
                then(cases?, |case, ()| self.term(element, case))
            }
            Kind::If(condition, yes, no) => {
                then(self.truth(condition, case)?, |case, truth| self.member(if truth { yes } else { no }, case))
            }
            _ => {
                let items = self.listed(domain, &case)?.into_iter().map(|item| (case.clone(), item));
                then(items.collect(), |case, item| self.term(&item, case))
            }
        }
    }

    /// The sizes of the parts that a `split` lists.
    pub fn parts(&self, parts: &Expr, case: Case) -> Option<Cases<Vec<Form>>> {
        let offered = match &parts.kind {
            Kind::Comprehension(part, clauses) => {
                let (Clause::For(local, items), filters) = clauses.split_first()? else { return None };
                let filter = |clause: &Clause| if let Clause::If(test) = clause { Some(test.clone()) } else { None };
                let kept = Expr::all(filters.iter().map(filter).collect::<Option<Vec<_>>>()?);
                let each = |item| [&kept, part].map(|expr| expr.clone().substituted(Var::Local(*local), &item));
                // A set would drop one of two equal parts.
                let items = self.listed(items, &case).filter(|_| matches!(items.ty, Type::List(_)))?;
                items.into_iter().map(each).collect::<Vec<_>>()
            }
            _ => self.listed(parts, &case)?.into_iter().map(|part| [Expr::bool(true), part]).collect(),
        };
        offered.iter().try_fold(vec![(case, Vec::new())], |cases, [kept, part]| {
            let size = match &part.kind {
                Kind::Items(fields) => fields.first()?.clone(),
                _ => Expr::new(Kind::Field(Box::new(part.clone()), 0), Type::Int),
            };
            then(cases, |case, sizes| {
                then(self.truth(kept, case)?, |case, kept| match kept {
                    true => {
                        then(self.number(&size, case)?, |case, size| Some(vec![(case, [&sizes[..], &[size]].concat())]))
                    }
                    false => Some(vec![(case, sizes.clone())]),
                })
            })
        })
    }
}
