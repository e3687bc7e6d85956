//! Expressions, moves and positions as text.

use itertools::Itertools;

use crate::{Arith, Board, Builtin, Clause, Compare, Expr, Fold, Int, Kind, Program, Type, Value, Var, syntax};

/// How tightly an expression binds. The operators of [`syntax::binding`] come between `ARITHMETIC` and `SIGNED`.
type Tightness = u8;
const CONDITIONAL: Tightness = 0;
const OR: Tightness = 1;
const AND: Tightness = 2;
const NOT: Tightness = 3;
const COMPARISON: Tightness = 4;
const RANGE: Tightness = 5;
const ARITHMETIC: Tightness = 6;
const SIGNED: Tightness = 12;
const POWER: Tightness = 13;
const ATOM: Tightness = 14;

impl Program {
    /// An expression as it would be written in rules.
    pub fn show(&self, expr: &Expr) -> String {
        self.operand(expr, CONDITIONAL)
    }

    /// `first(k = 8)`
    pub fn show_move(&self, rule: usize, args: &[Value]) -> String {
        let rule = &self.moves[rule];
        let names = rule.parameters.iter().map(|parameter| self.name(Var::Local(parameter.local)));
        if args.is_empty() { rule.name.clone() } else { format!("{}({})", rule.name, bindings(names, args)) }
    }

    /// `p = 3, q = 9`
    pub fn show_values(&self, values: &[Value]) -> String {
        bindings(self.position.iter().map(|variable| variable.name.as_str()), values)
    }

    /// The values of the position variables, or `(n = 3) + (n = 4)` for a sum.
    pub fn show_board(&self, board: &Board) -> String {
        match board {
            Board::Single(values) => self.show_values(values),
            Board::Sum(parts) if parts.is_empty() => "nothing".to_owned(),
            Board::Sum(parts) => parts.iter().map(|part| format!("({})", self.show_values(part))).join(" + "),
        }
    }

    fn operand(&self, expr: &Expr, least: Tightness) -> String {
        let (text, tightness) = self.written(expr);
        if tightness < least { format!("({text})") } else { text }
    }

    fn listed<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        exprs.into_iter().map(|expr| self.show(expr)).join(", ")
    }

    fn written(&self, expr: &Expr) -> (String, Tightness) {
        let infix = |a, symbol: &str, b| {
            (format!("{} {symbol} {}", self.operand(a, RANGE), self.operand(b, RANGE)), COMPARISON)
        };
        match &expr.kind {
            Kind::Const(value @ Value::Int(n)) if *n < Int::ZERO => (value.to_string(), SIGNED),
            Kind::Const(value) => (value.to_string(), ATOM),
            Kind::Var(var) => (self.name(*var).to_owned(), ATOM),
            Kind::Arith(op, a, b) => self.arith(*op, a, b),
            Kind::Compare(op, a, b) => infix(a, op.symbol(), b),
            Kind::Builtin(Builtin::Contains | Builtin::Substring, args) => infix(&args[1], "in", &args[0]),
            Kind::Not(operand) => match &operand.kind {
                Kind::Builtin(Builtin::Contains | Builtin::Substring, args) => infix(&args[1], "not in", &args[0]),
                _ => (format!("not {}", self.operand(operand, NOT)), NOT),
            },
            Kind::And(all) => (all.iter().map(|operand| self.operand(operand, AND)).join(" and "), AND),
            // `and` binds tighter, but people read it better in brackets.
            Kind::Or(all) => {
                let least = |operand: &Expr| if let Kind::Or(_) = operand.kind { OR } else { NOT };
                (all.iter().map(|operand| self.operand(operand, least(operand))).join(" or "), OR)
            }
            Kind::If(condition, yes, no) => (
                format!("{} if {} else {}", self.operand(yes, OR), self.operand(condition, OR), self.show(no)),
                CONDITIONAL,
            ),
            Kind::Range(lo, hi) => {
                (format!("{}..{}", self.operand(lo, ARITHMETIC), self.operand(hi, ARITHMETIC)), RANGE)
            }
            Kind::Items(items) if matches!(expr.ty, Type::Tuple(_)) => (format!("({})", self.listed(items)), ATOM),
            Kind::Items(items) => (format!("[{}]", self.listed(items)), ATOM),
            Kind::Comprehension(..) => (format!("[{}]", self.generator(expr)), ATOM),
            Kind::Fold(fold, items) => (format!("{}({})", fold.name(), self.generator(items)), ATOM),
            Kind::Field(tuple, field) => (format!("{}[{field}]", self.operand(tuple, ATOM)), ATOM),
            Kind::Builtin(builtin, args) => self.builtin(*builtin, args),
            Kind::Call(function, args) => (format!("{}({})", self.functions[*function].name, self.listed(args)), ATOM),
            Kind::Checked(operand, _) => self.written(operand),
        }
    }

    fn generator(&self, items: &Expr) -> String {
        let Kind::Comprehension(element, clauses) = &items.kind else { return self.show(items) };
        let clauses = clauses.iter().map(|clause| match clause {
            Clause::For(local, items) => {
                format!("for {} in {}", self.name(Var::Local(*local)), self.operand(items, OR))
            }
            Clause::If(condition) => format!("if {}", self.operand(condition, OR)),
        });
        format!("{} {}", self.show(element), clauses.format(" "))
    }

    fn arith(&self, op: Arith, a: &Expr, b: &Expr) -> (String, Tightness) {
        match (op, syntax::binding(op)) {
            (Arith::Sub, _) if *a == Expr::int(0) => (format!("-{}", self.operand(b, POWER)), SIGNED),
            (Arith::Pow, _) => (format!("{}**{}", self.operand(a, ATOM), self.operand(b, SIGNED)), POWER),
            (_, None) => (format!("{}({})", op.symbol(), self.listed([a, b])), ATOM),
            (_, Some(binding)) => {
                let (tightness, gap) = (ARITHMETIC + binding, if op == Arith::Mul { "" } else { " " });
                let (a, b) = (self.operand(a, tightness), self.operand(b, tightness + 1));
                (format!("{a}{gap}{}{gap}{b}", op.symbol()), tightness)
            }
        }
    }

    fn builtin(&self, builtin: Builtin, args: &[Expr]) -> (String, Tightness) {
        let bound = |bound: &Expr, missing: i64| match args[3].constant() {
            Some(step) if *bound == Expr::int(step.int().signum() * missing) => String::new(),
            _ => self.show(bound),
        };
        let whole = || self.operand(&args[0], ATOM);
        let name = match builtin {
            Builtin::Index => return (format!("{}[{}]", whole(), self.show(&args[1])), ATOM),
            Builtin::Slice => {
                let step = if args[3] == Expr::int(1) { String::new() } else { format!(":{}", self.show(&args[3])) };
                return (
                    format!("{}[{}:{}{step}]", whole(), bound(&args[1], -i64::MAX), bound(&args[2], i64::MAX)),
                    ATOM,
                );
            }
            Builtin::Update => {
                let (whole, index) = (whole(), self.show(&args[1]));
                let item = if args[0].ty == Type::Str {
                    self.operand(&args[2], SIGNED)
                } else {
                    format!("[{}]", self.show(&args[2]))
                };
                return (format!("({whole}[:{index}] + {item} + {whole}[{index}:][1:])"), ATOM);
            }
            Builtin::Letters => return self.written(&args[0]),
            Builtin::Concat => return self.arith(Arith::Add, &args[0], &args[1]),
            Builtin::Repeat => return self.arith(Arith::Mul, &args[0], &args[1]),
            Builtin::Union => return self.arith(Arith::Or, &args[0], &args[1]),
            Builtin::Intersection => return self.arith(Arith::And, &args[0], &args[1]),
            Builtin::Difference => return self.arith(Arith::Sub, &args[0], &args[1]),
            Builtin::Digits if args[1] == Expr::int(10) => return (format!("digits({})", self.show(&args[0])), ATOM),
            Builtin::ReverseDigits => "reverse".to_owned(),
            Builtin::ParseInt => "int".to_owned(),
            Builtin::IsPrime => "is_prime".to_owned(),
            named => format!("{named:?}").to_lowercase(),
        };
        (format!("{name}({})", self.listed(args)), ATOM)
    }
}

fn bindings<'a>(names: impl Iterator<Item = &'a str>, values: &[Value]) -> String {
    names.zip(values).map(|(name, value)| format!("{name} = {}", value.abridged())).join(", ")
}

impl Arith {
    /// The operator, or the function's name.
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", "min", "max", "gcd"][self as usize]
    }
}

impl Compare {
    /// The operator.
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}

impl Fold {
    fn name(self) -> &'static str {
        match self {
            Fold::Total(Arith::Add) => "sum",
            Fold::Total(Arith::Xor) => "xor",
            Fold::Total(op) => op.symbol(),
            Fold::Min => "min",
            Fold::Max => "max",
            Fold::All => "all",
            Fold::Any => "any",
        }
    }
}
