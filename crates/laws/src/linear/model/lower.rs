//! Expressions of the language as first-order arithmetic.
//!
//! This mirrors the evaluator. Wherever that would report an error, the condition for it is recorded as a fault, and
//! the prover later shows that no fault can happen.

use std::sync::Arc;

use foregone_automata::{Formula, Term, Var as Track};
use foregone_rules::{Budget, Compare, Error, Expr, Game, Kind, Local, Program, Type, Var, limits};

use super::symbolic::Symbolic;
use crate::NoLaw;
use crate::linear::Result;

/// The most expressions lowered for one model, which also ends runaway recursion.
const FUEL: usize = 20_000;
const LARGEST_VALUE: usize = 4_000;
const DEEPEST_CALL: usize = 64;

/// Where evaluating an expression would be an error.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The positions in which it would.
    pub when: Formula,
    /// What would go wrong.
    pub what: String,
    /// Whether the evaluator really fails in all of them. If not, the model only cannot say what happens there.
    pub is_exact: bool,
}

pub(super) struct Lowering {
    /// Evaluates operations on constants.
    game: Game,
    pub givens: Vec<Symbolic>,
    pub position: Vec<Symbolic>,
    pub locals: Vec<(Local, Symbolic)>,
    /// What must hold for evaluation to get here.
    pub path: Vec<Formula>,
    /// The variables of the enclosing parameters and generators.
    pub bound: Vec<Track>,
    pub faults: Vec<Fault>,
    /// Whether a list was indexed by an unknown, which enumerating a parameter may avoid.
    pub indexed_blindly: bool,
    next_track: u32,
    fuel: usize,
    calls: usize,
}

impl Lowering {
    /// Tracks from `first_free` on are its to bind.
    pub fn new(program: &Arc<Program>, budget: &Budget, first_free: Track) -> Self {
        Self {
            game: Game { program: program.clone(), givens: Arc::default(), budget: budget.clone() },
            givens: Vec::new(),
            position: Vec::new(),
            locals: Vec::new(),
            path: Vec::new(),
            bound: Vec::new(),
            faults: Vec::new(),
            indexed_blindly: false,
            next_track: first_free.0,
            fuel: FUEL,
            calls: 0,
        }
    }

    pub fn fresh(&mut self) -> Track {
        self.next_track += 1;
        Track(self.next_track - 1)
    }

    pub fn quote(&self, expr: &Expr) -> String {
        let text = self.game.program.show(expr);
        if text.chars().count() > 60 { format!("`{:.57}...`", text) } else { format!("`{text}`") }
    }

    pub fn not_linear(&self, expr: &Expr) -> NoLaw {
        NoLaw::declined(format!("{} is not linear arithmetic", self.quote(expr)))
    }

    /// Records that `expr` does `what` if evaluation gets here and `when` holds.
    pub fn fault(&mut self, when: Formula, expr: &Expr, what: &str) {
        let when = Formula::all(self.path.iter().cloned().chain([when]));
        if when != Formula::Truth(false) {
            let what = format!("{} {what}", self.quote(expr));
            self.faults.push(Fault { when: Formula::exists(self.bound.clone(), when), what, is_exact: true });
        }
    }

    /// Runs `inner`, whose faults may cover positions in which the evaluator has a value.
    pub fn inexactly<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (known, result) = (self.faults.len(), inner(self));
        self.faults[known..].iter_mut().for_each(|fault| fault.is_exact = false);
        result
    }

    /// Runs `inner`, then forgets the names, conditions and variables that it brought into scope.
    pub fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.locals.len(), self.path.len(), self.bound.len());
        let result = inner(self);
        self.locals.truncate(outer.0);
        self.path.truncate(outer.1);
        self.bound.truncate(outer.2);
        result
    }

    pub fn number(&mut self, expr: &Expr) -> Result<Term> {
        let Symbolic::Int(term) = self.value(expr)? else { return Err(self.not_linear(expr)) };
        Ok(term)
    }

    pub fn condition(&mut self, expr: &Expr) -> Result<Formula> {
        let Symbolic::Bool(formula) = self.value(expr)? else { return Err(self.not_linear(expr)) };
        Ok(formula)
    }

    /// Whether every one of `conditions` is `wanted`, each being evaluated only if those before it are.
    pub fn each_is<'e>(&mut self, wanted: bool, conditions: impl IntoIterator<Item = &'e Expr>) -> Result<Formula> {
        self.scoped(|this| {
            let outer = this.path.len();
            for condition in conditions {
                let holds = this.condition(condition)?;
                this.path.push(if wanted { holds } else { !holds });
                if this.path.last() == Some(&Formula::Truth(false)) {
                    break;
                }
            }
            Ok(Formula::all(this.path[outer..].iter().cloned()))
        })
    }

    /// Takes one unit of fuel.
    pub fn tick(&mut self) -> Result<()> {
        self.fuel = self.fuel.checked_sub(1).ok_or_else(too_long)?;
        if self.fuel.is_multiple_of(64) {
            self.game.budget.check()?;
        }
        Ok(())
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Symbolic> {
        self.tick()?;
        limits::with_stack(|| self.compute(expr)).and_then(modest)
    }

    fn compute(&mut self, expr: &Expr) -> Result<Symbolic> {
        let found = match &expr.kind {
            Kind::Const(value) => Some(value.clone().into()),
            Kind::Var(Var::Given(index)) => self.givens.get(*index).cloned(),
            Kind::Var(Var::Position(index)) => self.position.get(*index).cloned(),
            Kind::Var(Var::Local(local)) => {
                self.locals.iter().rfind(|bound| bound.0 == *local).map(|bound| bound.1.clone())
            }
            Kind::Not(operand) => Some(Symbolic::Bool(!self.condition(operand)?)),
            Kind::And(operands) => Some(Symbolic::Bool(self.each_is(true, operands)?)),
            Kind::Or(operands) => {
                let none = self.each_is(false, operands)?;
                Some(Symbolic::Bool(Formula::any(none.conjuncts().iter().map(|part| !part.clone()))))
            }
            Kind::If(condition, yes, no) => match self.condition(condition)? {
                Formula::Truth(truth) => Some(self.value(if truth { yes } else { no })?),
                holds => self.value_if(holds.clone(), yes)?.or_else(&holds, &self.value_if(!holds.clone(), no)?),
            },
            Kind::Call(function, args) => Some(self.call(*function, args)?),
            _ => match self.special_form(expr)? {
                Some(value) => Some(value),
                None => return self.operation(expr),
            },
        };
        found.ok_or_else(|| self.not_linear(expr))
    }

    fn value_if(&mut self, condition: Formula, expr: &Expr) -> Result<Symbolic> {
        self.scoped(|this| {
            this.path.push(condition);
            this.value(expr)
        })
    }

    fn call(&mut self, function: usize, args: &[Expr]) -> Result<Symbolic> {
        let program = self.game.program.clone();
        let function = &program.functions[function];
        if self.calls == DEEPEST_CALL {
            return Err(NoLaw::declined(format!("`{}` is recursive", function.name)));
        }
        let args = args.iter().map(|arg| self.value(arg)).collect::<Result<Vec<_>>>()?;
        self.scoped(|this| {
            this.locals.extend(function.parameters.iter().map(|parameter| parameter.0).zip(args));
            this.calls += 1;
            let result = this.value(&function.body);
            this.calls -= 1;
            result
        })
    }

    /// An expression that evaluates each of its operands once.
    fn operation(&mut self, expr: &Expr) -> Result<Symbolic> {
        let operands = expr.operands().into_iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        if let Some(constants) = operands.iter().map(Symbolic::constant).collect::<Option<Vec<_>>>() {
            let mut closed = expr.clone();
            closed.operands_mut().into_iter().zip(constants).for_each(|(slot, value)| slot.kind = Kind::Const(value));
            return match self.game.eval(&closed, &[]) {
                Ok(value) => Ok(value.into()),
                Err(Error::Stopped(stop)) => Err(stop.into()),
                Err(_) if expr.ty == Type::Int => {
                    self.fault(Formula::Truth(true), expr, "fails");
                    Ok(Symbolic::Int(Term::default()))
                }
                Err(_) => Err(NoLaw::declined(format!("{} fails", self.quote(expr)))),
            };
        }
        let result = match (&expr.kind, &operands[..]) {
            (Kind::Arith(op, ..), [Symbolic::Int(a), Symbolic::Int(b)]) => {
                self.arith(*op, a, b, expr).map(Symbolic::Int)
            }
            (Kind::Compare(op, ..), [a, b]) => compare(*op, a, b).map(Symbolic::Bool),
            (Kind::Items(_), _) if matches!(expr.ty, Type::Tuple(_)) => Some(Symbolic::Tuple(operands)),
            (Kind::Items(_), _) => Some(Symbolic::List(operands)),
            (Kind::Field(_, field), [tuple]) => tuple.items().and_then(|fields| fields.get(*field).cloned()),
            (Kind::Checked(_, ty), [value]) => has_type(value, ty).map(|fits| {
                self.fault(!fits, expr, "can be negative where a `nat` is needed");
                value.clone()
            }),
            (Kind::Builtin(builtin, _), _) => self.builtin(*builtin, &operands, expr),
            _ => None,
        };
        result.ok_or_else(|| self.not_linear(expr))
    }
}

pub(super) fn too_long() -> NoLaw {
    NoLaw::declined("the rules are too long to turn into automata")
}

/// Refuses a value that is too large to go on with. Sharing would otherwise let sizes double at every step.
pub(super) fn modest(value: Symbolic) -> Result<Symbolic> {
    if value.size() > LARGEST_VALUE { Err(too_long()) } else { Ok(value) }
}

fn compare(op: Compare, a: &Symbolic, b: &Symbolic) -> Option<Formula> {
    match (op, a, b) {
        (Compare::Eq, ..) => a.equals(b),
        (Compare::Ne, ..) => a.equals(b).map(|equal| !equal),
        (Compare::Le, Symbolic::Int(a), Symbolic::Int(b)) | (Compare::Ge, Symbolic::Int(b), Symbolic::Int(a)) => {
            Some(a.at_most(b))
        }
        (Compare::Lt, Symbolic::Int(a), Symbolic::Int(b)) | (Compare::Gt, Symbolic::Int(b), Symbolic::Int(a)) => {
            Some(a.less_than(b))
        }
        _ => None,
    }
}

/// Where `value` has no negative number in the place of a `nat`.
pub(super) fn has_type(value: &Symbolic, ty: &Type) -> Option<Formula> {
    let each = |fits: Option<Vec<Formula>>| fits.map(Formula::all);
    match (value, ty) {
        _ if !ty.mentions(&Type::Nat) => Some(Formula::Truth(true)),
        (Symbolic::Fixed(value), _) => Some(Formula::Truth(value.has_type(ty))),
        (Symbolic::Int(term), _) => Some(Term::default().at_most(term)),
        (Symbolic::List(items), Type::List(ty)) => each(items.iter().map(|item| has_type(item, ty)).collect()),
        (Symbolic::Tuple(fields), Type::Tuple(types)) => {
            each(fields.iter().zip(types).map(|(field, ty)| has_type(field, ty)).collect())
        }
        _ => None,
    }
}
