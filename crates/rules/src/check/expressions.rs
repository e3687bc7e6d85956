//! Checking literals, comprehensions and subscripts.

use super::{Checker, mismatch};
use crate::syntax::tree::{self, Name, Node, Shape};
use crate::{Arith, Builtin, Clause, Error, Expr, Kind, Result, Type, Value, Var, limits};

impl Checker {
    pub(super) fn expr(&mut self, node: &Node) -> Result<Expr> {
        self.depth += 1;
        let expr = match self.depth > limits::NESTING {
            true => Err(limits::too_deep()),
            false => self.count(1).and_then(|()| limits::with_stack(|| self.scoped(|checker| checker.shape(node)))),
        };
        self.depth -= 1;
        match expr {
            Ok(expr) if expr.ty.size() <= limits::NESTING => Ok(expr.at(node.span)),
            _ if self.lenient => Ok(Expr { ty: Type::Never, ..Expr::int(0) }),
            Ok(_) => Err(Error::invalid(format!("this type has more than {} parts", limits::NESTING)).at(node.span)),
            Err(error) => Err(error.at(node.span)),
        }
    }

    pub(super) fn condition(&mut self, node: &Node) -> Result<Expr> {
        self.expect(node, &Type::Bool)
    }

    pub(super) fn number(&mut self, node: &Node) -> Result<Expr> {
        self.expr(node).and_then(as_number)
    }

    fn shape(&mut self, node: &Node) -> Result<Expr> {
        Ok(match &*node.shape {
            Shape::Literal(value) => {
                let ty = [Type::Int, Type::Bool].into_iter().find(|ty| value.has_type(ty));
                Expr::new(Kind::Const(value.clone()), ty.unwrap_or(Type::Str))
            }
            Shape::Name(text) => self.look_up(Name { text, span: node.span })?,
            Shape::Minus(operand) => match self.number(operand)? {
                Expr { kind: Kind::Const(Value::Int(n)), .. } => Expr::int(-n),
                operand => Expr::arith(Arith::Sub, Expr::int(0), operand),
            },
            Shape::Invert(operand) => Expr::arith(Arith::Sub, Expr::int(-1), self.number(operand)?),
            Shape::Not(operand) => self.condition(operand)?.negated(),
            Shape::Binary(op, a, b) => {
                let (a, b) = (self.expr(a)?, self.expr(b)?);
                self.binary(*op, a, b)?
            }
            Shape::Chain(first, links) => self.chain(first, links)?,
            Shape::And(operands) => Expr::all(self.each(operands, Self::condition)?),
            Shape::Or(operands) => Expr::any(self.each(operands, Self::condition)?),
            Shape::If { condition, yes, no } => {
                let (yes, condition, no) = (self.expr(yes)?, self.condition(condition)?, self.expr(no)?);
                common_type([&yes, &no])?;
                condition.select(yes, no)
            }
            Shape::Range(lo, hi) => Expr::range(self.number(lo)?, self.number(hi)?),
            Shape::List(items) => list(self.each(items, Self::expr)?)?,
            Shape::Tuple(items) => tuple(self.each(items, Self::expr)?),
            Shape::Comprehension(element, clauses) => {
                let clauses = self.clauses(clauses)?;
                comprehension(self.expr(element)?, clauses)
            }
            Shape::Set(items) => as_set(self.expr(items)?)?,
            Shape::Index(base, index) => {
                let hint = matches!(*index.shape, Shape::Range(..)).then_some("a slice is written `xs[i:j]`");
                let (base, index) = (self.expr(base)?, self.number(index).map_err(|error| error.hint(hint))?);
                subscript(base, index)?
            }
            Shape::Slice(base, bounds) => self.slice(base, bounds)?,
            Shape::Call(name, args) => self.call(*name, args)?,
        })
    }

    pub(super) fn each(&mut self, nodes: &[Node], check: fn(&mut Self, &Node) -> Result<Expr>) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| check(self, node)).collect()
    }

    /// Checks the clauses of a comprehension, and leaves their names in scope.
    pub(super) fn clauses(&mut self, clauses: &[tree::Clause]) -> Result<Vec<Clause>> {
        let check = |clause: &tree::Clause| match clause {
            tree::Clause::If(condition) => self.condition(condition).map(Clause::If),
            tree::Clause::For(pattern, domain) => {
                let (domain, element) = as_collection(self.expr(domain)?)?;
                let (local, var) = self.fresh(&pattern_name(pattern), &element);
                self.name_parts(pattern, var)?;
                Ok(Clause::For(local, domain))
            }
        };
        clauses.iter().map(check).collect()
    }

    /// Makes the names in `pattern` stand for `whole` or for its fields.
    pub(super) fn name_parts(&mut self, pattern: &Node, whole: Expr) -> Result<()> {
        match &*pattern.shape {
            Shape::Name(name) => self.names.push(((*name).to_owned(), whole)),
            Shape::Tuple(patterns) => {
                for (pattern, field) in patterns.iter().zip(fields(&whole.at(pattern.span), patterns.len())?) {
                    self.name_parts(pattern, field)?;
                }
            }
            _ => return Err(Error::invalid("expected a name, or a tuple of names").at(pattern.span)),
        }
        Ok(())
    }

    fn slice(&mut self, base: &Node, [start, stop, step]: &[Option<Node>; 3]) -> Result<Expr> {
        let base = as_sequence(self.expr(base)?)?;
        let step = step.as_ref().map_or(Ok(Expr::int(1)), |step| self.number(step))?;
        let mut bound = |bound: &Option<Node>, missing: i64| match (bound, step.constant()) {
            (Some(bound), _) => self.number(bound),
            (None, Some(step)) => Ok(Expr::int(step.int().signum() * missing)),
            (None, None) => {
                let forwards = Expr::compare(crate::Compare::Gt, self.copy(&step)?, Expr::int(0));
                Ok(forwards.select(Expr::int(missing), Expr::int(-missing)))
            }
        };
        let (start, stop, ty) = (bound(start, -i64::MAX)?, bound(stop, i64::MAX)?, base.ty.clone());
        Ok(Expr::builtin(Builtin::Slice, [base, start, stop, step], ty))
    }
}

/// What to call the local behind a pattern when an expression is printed: `r_c` for `(r, c)`.
pub(super) fn pattern_name(pattern: &Node) -> String {
    match &*pattern.shape {
        Shape::Name(name) => (*name).to_owned(),
        Shape::Tuple(patterns) => itertools::join(patterns.iter().map(pattern_name), "_"),
        _ => String::new(),
    }
}

/// As in Python, a truth value counts as 0 or 1 in arithmetic.
pub(super) fn as_number(expr: Expr) -> Result<Expr> {
    match expr.ty {
        Type::Int | Type::Never => Ok(expr),
        Type::Bool => {
            let span = expr.span;
            Ok(expr.select(Expr::int(1), Expr::int(0)).at(span))
        }
        _ => Err(mismatch(&expr, "a number")),
    }
}

/// A list or a set to iterate over, and the type of its elements.
pub(super) fn as_collection(expr: Expr) -> Result<(Expr, Type)> {
    let span = expr.span;
    match (&expr.ty, expr.ty.element().cloned()) {
        (_, Some(element)) => Ok((expr, element)),
        (Type::Str, _) => Ok((Expr::builtin(Builtin::Letters, [expr], Type::Str.list()).at(span), Type::Str)),
        (Type::Tuple(types), _) => as_collection(list(fields(&expr, types.len())?)?.at(span)),
        (Type::Int, _) => Err(mismatch(&expr, "a list, a set or a string").help("a range is written `1..n`")),
        _ => Err(mismatch(&expr, "a list, a set or a string")),
    }
}

pub(super) fn as_sequence(expr: Expr) -> Result<Expr> {
    match expr.ty {
        Type::List(_) | Type::Str | Type::Never => Ok(expr),
        Type::Set(_) => Err(mismatch(&expr, "a list or a string").help("`sorted(...)` makes a list of a set")),
        _ => Err(mismatch(&expr, "a list or a string")),
    }
}

pub(super) fn as_set(expr: Expr) -> Result<Expr> {
    if let Type::Set(_) = expr.ty {
        return Ok(expr);
    }
    let (items, element) = as_collection(expr)?;
    let span = items.span;
    Ok(Expr::builtin(Builtin::Set, [items], element.set()).at(span))
}

pub(super) fn common_type<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Type> {
    let join = |so_far: Type, expr: &Expr| so_far.join(&expr.ty).ok_or_else(|| mismatch(expr, &format!("`{so_far}`")));
    exprs.into_iter().try_fold(Type::Never, join)
}

pub(super) fn list(items: Vec<Expr>) -> Result<Expr> {
    let ty = common_type(&items)?.list();
    Ok(Expr::new(Kind::Items(items), ty))
}

pub(super) fn tuple(items: Vec<Expr>) -> Expr {
    let ty = Type::Tuple(items.iter().map(|item| item.ty.clone()).collect());
    Expr::new(Kind::Items(items), ty)
}

pub(super) fn comprehension(element: Expr, clauses: Vec<Clause>) -> Expr {
    let ty = element.ty.clone().list();
    Expr::new(Kind::Comprehension(Box::new(element), clauses), ty)
}

/// The `count` fields of a tuple.
pub(super) fn fields(whole: &Expr, count: usize) -> Result<Vec<Expr>> {
    match (&whole.kind, &whole.ty) {
        (_, Type::Tuple(types)) if types.len() != count => Err(mismatch(whole, &format!("a tuple of {count}"))),
        (Kind::Items(items), Type::Tuple(_)) => Ok(items.clone()),
        (_, Type::Tuple(_) | Type::Never) if whole.walk().count() * count <= limits::NESTING.pow(2) / 4 => {
            (0..count).map(|index| subscript(whole.clone(), Expr::int(index))).collect()
        }
        (_, Type::Tuple(_)) => Err(limits::too_deep().at(whole.span)),
        _ => Err(mismatch(whole, &format!("a tuple of {count}"))),
    }
}

/// Which field of a tuple with `count` fields a literal `index` means.
pub(super) fn field_number(index: &Expr, count: usize) -> Result<usize> {
    let literal = index.constant().and_then(Value::to_i64);
    let literal = literal.ok_or_else(|| Error::invalid("a tuple takes only a literal index").at(index.span))?;
    crate::builtins::sequences::resolve_index(literal, count)
        .ok_or_else(|| Error::invalid(format!("this tuple has only {count} fields")).at(index.span))
}

pub(super) fn subscript(base: Expr, index: Expr) -> Result<Expr> {
    let span = base.span;
    if let Type::Tuple(types) = &base.ty {
        let field = field_number(&index, types.len())?;
        let ty = types[field].clone();
        return Ok(Expr::new(Kind::Field(Box::new(base), field), ty).at(span));
    }
    let base = as_sequence(base)?;
    let ty = base.ty.element().cloned().unwrap_or(Type::Str);
    Ok(Expr::builtin(Builtin::Index, [base, index], ty).at(span))
}

impl Checker {
    /// `[change(x) for x in items]`
    pub(super) fn map(&mut self, items: Expr, change: impl FnOnce(Expr) -> Result<Expr>) -> Result<Expr> {
        let (items, element) = as_collection(items)?;
        let (local, _) = self.fresh("x", &element);
        let span = items.span;
        let changed = change(Expr::var(Var::Local(local), &element).at(span))?;
        Ok(comprehension(changed, vec![Clause::For(local, items)]).at(span))
    }
}
