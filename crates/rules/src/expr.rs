//! Typed expressions.

use std::cmp::Ordering;

use crate::{Int, Span, Type, Value};

/// A name bound by a parameter, a `let` or a comprehension: an index into [`Program::locals`](crate::Program::locals).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Local(pub usize);

/// Something that an expression can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Var {
    /// An index into [`Program::givens`](crate::Program::givens).
    Given(usize),
    /// An index into [`Program::position`](crate::Program::position).
    Position(usize),
    /// A local name.
    Local(Local),
}

/// A typed expression. Two are equal when they compute the same way, wherever they were written.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it computes.
    pub kind: Kind,
    /// Its type, which never mentions `nat`.
    pub ty: Type,
    /// Where it was written.
    pub span: Span,
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

/// The forms of expression that remain after checking.
///
/// Chained comparisons and `x in a..b` become conjunctions, `-x` is `0 - x`, `indices(xs)` is a range, `min(a, b)` is
/// arithmetic, and a generator is a list comprehension that nobody builds.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A literal, or a value computed in advance.
    Const(Value),
    /// A variable.
    Var(Var),
    /// An operation on two integers.
    Arith(Arith, Box<Expr>, Box<Expr>),
    /// A comparison of two values of any one type.
    Compare(Compare, Box<Expr>, Box<Expr>),
    /// `not e`
    Not(Box<Expr>),
    /// True unless an operand is false; evaluation stops at the first that is.
    And(Vec<Expr>),
    /// False unless an operand is true; evaluation stops at the first that is.
    Or(Vec<Expr>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `a..b`
    Range(Box<Expr>, Box<Expr>),
    /// A list or a tuple, as the type says.
    Items(Vec<Expr>),
    /// A list: one element for each way through the clauses.
    Comprehension(Box<Expr>, Vec<Clause>),
    /// A list or a set reduced to one value.
    Fold(Fold, Box<Expr>),
    /// A field of a tuple.
    Field(Box<Expr>, usize),
    /// A built-in operation.
    Builtin(Builtin, Vec<Expr>),
    /// A call of the function with this index.
    Call(usize, Vec<Expr>),
    /// The value itself, or an error if it is negative where the type says `nat`.
    Checked(Box<Expr>, Type),
}

/// A part of a comprehension.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// `for x in E`, over a list or a set.
    For(Local, Expr),
    /// `if C`
    If(Expr),
}

/// An operation on two integers. Division and remainder round towards minus infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the operator or function of that name")]
pub enum Arith {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Min,
    Max,
    Gcd,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the operator of that name")]
pub enum Compare {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Compare {
    /// Whether the comparison holds of operands in this order.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Compare::Eq => order.is_eq(),
            Compare::Ne => order.is_ne(),
            Compare::Lt => order.is_lt(),
            Compare::Le => order.is_le(),
            Compare::Gt => order.is_gt(),
            Compare::Ge => order.is_ge(),
        }
    }

    /// The comparison that holds of the operands swapped.
    pub fn mirrored(self) -> Compare {
        match self {
            Compare::Eq | Compare::Ne => self,
            Compare::Lt => Compare::Gt,
            Compare::Le => Compare::Ge,
            Compare::Gt => Compare::Lt,
            Compare::Ge => Compare::Le,
        }
    }

    /// The comparison that holds exactly when this one does not.
    pub fn negated(self) -> Compare {
        match self {
            Compare::Eq => Compare::Ne,
            Compare::Ne => Compare::Eq,
            Compare::Lt => Compare::Ge,
            Compare::Le => Compare::Gt,
            Compare::Gt => Compare::Le,
            Compare::Ge => Compare::Lt,
        }
    }
}

/// A way to reduce a collection to one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    /// `sum`, `xor` or `gcd`: this operation, starting from 0.
    Total(Arith),
    /// The least element, of any type. It is an error if there is none.
    Min,
    /// The greatest element, of any type. It is an error if there is none.
    Max,
    /// Whether every element is true.
    All,
    /// Whether some element is true.
    Any,
}

/// A built-in operation. A "sequence" is a list or a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// `len(collection)`
    Len,
    /// `sequence[index]`
    Index,
    /// The sequence, an index, and what stands there in the result.
    Update,
    /// `sequence[start:stop:step]`. A missing bound is given as a number beyond that end.
    Slice,
    /// Whether a list or a set (first) has an element (second).
    Contains,
    /// Whether a string (first) has a substring (second).
    Substring,
    /// `sequence + sequence`
    Concat,
    /// `sequence * count`
    Repeat,
    /// `set | set`
    Union,
    /// `set & set`
    Intersection,
    /// `set - set`
    Difference,
    /// A string as a list of one-letter strings.
    Letters,
    /// `sorted(collection)`
    Sorted,
    /// `set(collection)`
    Set,
    /// `reverse(sequence)`
    Reverse,
    /// `reverse(number)`
    ReverseDigits,
    /// `int(string)`
    ParseInt,
    /// `str(number)`
    Str,
    /// `abs(n)`
    Abs,
    /// `isqrt(n)`
    Isqrt,
    /// `popcount(n)`
    Popcount,
    /// `is_prime(n)`
    IsPrime,
    /// `digits(n, base)`
    Digits,
    /// `divisors(n)`
    Divisors,
    /// `powers(b, n)`
    Powers,
    /// `subsets(collection)`
    Subsets,
    /// `product(collections)`
    Product,
    /// `strings(alphabet, n)`
    Strings,
    /// `dist(adj, u, v)`
    Dist,
    /// `reachable(adj, u, allowed)`
    Reachable,
    /// `locate(grid, c)`
    Locate,
}

/// Lists the operands of an expression, by shared or by mutable reference.
macro_rules! operands {
    ($kind:expr, $iter:ident) => {
        match $kind {
            Kind::Const(_) | Kind::Var(_) => Vec::new(),
            Kind::Not(a) | Kind::Fold(_, a) | Kind::Field(a, _) | Kind::Checked(a, _) => vec![a],
            Kind::Arith(_, a, b) | Kind::Compare(_, a, b) | Kind::Range(a, b) => vec![a, b],
            Kind::If(a, b, c) => vec![a, b, c],
            Kind::And(all) | Kind::Or(all) | Kind::Items(all) | Kind::Builtin(_, all) | Kind::Call(_, all) => {
                all.$iter().collect()
            }
            Kind::Comprehension(element, clauses) => {
                let mut all: Vec<_> = clauses.$iter().map(|(Clause::For(_, e) | Clause::If(e))| e).collect();
                all.push(element);
                all
            }
        }
    };
}

impl Expr {
    /// An expression that stands nowhere in the source.
    pub fn new(kind: Kind, ty: Type) -> Expr {
        Expr { kind, ty, span: Span::default() }
    }

    /// An integer constant.
    pub fn int(n: impl Into<Int>) -> Expr {
        Expr::new(Kind::Const(Value::Int(n.into())), Type::Int)
    }

    /// `true` or `false`.
    pub fn bool(truth: bool) -> Expr {
        Expr::new(Kind::Const(Value::Bool(truth)), Type::Bool)
    }

    /// A variable of type `ty`.
    pub fn var(var: Var, ty: &Type) -> Expr {
        Expr::new(Kind::Var(var), ty.erased())
    }

    /// An operation on two integers.
    pub fn arith(op: Arith, a: Expr, b: Expr) -> Expr {
        Expr::new(Kind::Arith(op, Box::new(a), Box::new(b)), Type::Int)
    }

    /// A comparison.
    pub fn compare(op: Compare, a: Expr, b: Expr) -> Expr {
        Expr::new(Kind::Compare(op, Box::new(a), Box::new(b)), Type::Bool)
    }

    /// The conjunction of `conditions`.
    pub fn all(conditions: impl IntoIterator<Item = Expr>) -> Expr {
        Self::connect(conditions, Kind::And, true)
    }

    /// The disjunction of `conditions`.
    pub fn any(conditions: impl IntoIterator<Item = Expr>) -> Expr {
        Self::connect(conditions, Kind::Or, false)
    }

    fn connect(conditions: impl IntoIterator<Item = Expr>, kind: fn(Vec<Expr>) -> Kind, neutral: bool) -> Expr {
        let mut conditions: Vec<_> = conditions.into_iter().filter(|e| *e != Expr::bool(neutral)).collect();
        match conditions.len() {
            0 => Expr::bool(neutral),
            1 => conditions.remove(0),
            _ => Expr::new(kind(conditions), Type::Bool),
        }
    }

    /// `not self`
    pub fn negated(self) -> Expr {
        Expr::new(Kind::Not(Box::new(self)), Type::Bool)
    }

    /// `yes if self else no`
    pub fn select(self, yes: Expr, no: Expr) -> Expr {
        let ty = yes.ty.join(&no.ty).unwrap_or(Type::Never);
        Expr::new(Kind::If(Box::new(self), Box::new(yes), Box::new(no)), ty)
    }

    /// `lo..hi`
    pub fn range(lo: Expr, hi: Expr) -> Expr {
        Expr::new(Kind::Range(Box::new(lo), Box::new(hi)), Type::Int.list())
    }

    /// A built-in operation with a result of type `ty`.
    pub fn builtin(builtin: Builtin, args: impl Into<Vec<Expr>>, ty: Type) -> Expr {
        Expr::new(Kind::Builtin(builtin, args.into()), ty)
    }

    /// The same expression, standing at `span`.
    #[must_use]
    pub fn at(self, span: Span) -> Expr {
        Expr { span, ..self }
    }

    /// The value, if this is a constant.
    pub fn constant(&self) -> Option<&Value> {
        if let Kind::Const(value) = &self.kind { Some(value) } else { None }
    }

    /// The expressions directly inside this one, in the order that they are evaluated.
    pub fn operands(&self) -> Vec<&Expr> {
        operands!(&self.kind, iter)
    }

    /// The operands, for rewriting.
    pub fn operands_mut(&mut self) -> Vec<&mut Expr> {
        operands!(&mut self.kind, iter_mut)
    }

    /// This expression and all those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|expr| pending.extend(expr.operands().into_iter().rev())))
    }

    /// Applies `rewrite` to every expression, innermost first.
    pub fn rewritten(mut self, rewrite: &mut impl FnMut(Expr) -> Expr) -> Expr {
        for operand in self.operands_mut() {
            *operand = std::mem::replace(operand, Expr::bool(true)).rewritten(rewrite);
        }
        rewrite(self)
    }

    /// The conditions that must all hold for this one to hold, in order.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::And(all) => all.iter().flat_map(Expr::conjuncts).collect(),
            Kind::Const(Value::Bool(true)) => Vec::new(),
            _ => vec![self],
        }
    }
}
