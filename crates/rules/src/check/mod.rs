//! The untyped tree to a typed program.

mod calls;
mod coherence;
mod declarations;
mod expressions;
mod operators;
mod statements;

pub(crate) use declarations::program;

use crate::syntax::tree::{Name, Node};
use crate::{Error, Expr, Kind, Local, Program, Result, Type, Var, limits};

/// What a call needs to know of a `def`.
#[derive(Clone)]
struct Signature {
    name: String,
    parameters: Vec<Type>,
    result: Type,
}

/// The names in scope, and the limits on what is built from them.
#[derive(Default)]
struct Checker {
    /// Later entries shadow earlier ones. A name stands for an expression so that a pattern can name a tuple's fields.
    names: Vec<(String, Expr)>,
    functions: Vec<Signature>,
    locals: Vec<String>,
    /// While result types are still being inferred, a faulty expression has type `Never` and is reported later.
    lenient: bool,
    depth: usize,
    built: usize,
}

impl Checker {
    /// Binds `name` to a new local of type `ty`.
    fn bind(&mut self, name: &str, ty: &Type) -> Local {
        let (local, var) = self.fresh(name, ty);
        self.names.push((name.to_owned(), var));
        local
    }

    /// A new local that the user cannot name, and the expression that reads it.
    fn fresh(&mut self, name: &str, ty: &Type) -> (Local, Expr) {
        let local = Local(self.locals.len());
        self.locals.push(name.to_owned());
        (local, Expr::var(Var::Local(local), ty))
    }

    /// Runs `check`, then forgets the names that it bound.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.names.len();
        let checked = check(self);
        self.names.truncate(outer);
        checked
    }

    fn look_up(&self, name: Name) -> Result<Expr> {
        let found = self.names.iter().rfind(|(known, _)| known == name.text);
        found.map(|(_, expr)| expr.clone().at(name.span)).ok_or_else(|| {
            let known = self.names.iter().rev().map(|(known, _)| known.as_str()).chain(["true", "false"]);
            let error = self.unknown("name", name, known);
            match name.text {
                "mover" => {
                    error.help("rules cannot read whose turn it is; give a move an owner, as in `alice move ...`")
                }
                text if self.functions.iter().any(|function| function.name == text) => {
                    error.hint(Some(&format!("call the function as `{text}(...)`")))
                }
                _ => error,
            }
        })
    }

    /// The error for an unknown name. Nobody reads it during inference, so no time goes on a suggestion then.
    fn unknown<'k>(&self, what: &str, name: Name, known: impl Iterator<Item = &'k str>) -> Error {
        Error::unknown(what, name.text, known.take_while(|_| !self.lenient)).at(name.span)
    }

    /// A second use of `expr`. Copies of copies would grow without bound, so each is counted.
    fn copy(&mut self, expr: &Expr) -> Result<Expr> {
        self.count(expr.walk().count()).map(|()| expr.clone())
    }

    fn count(&mut self, expressions: usize) -> Result<()> {
        self.built += expressions;
        if self.built > limits::EXPRESSIONS {
            return Err(Error::invalid(format!("the rules expand to more than {} operations", limits::EXPRESSIONS)));
        }
        Ok(())
    }

    /// Checks an expression whose value is stored in, or passed as, a `wanted`.
    fn expect(&mut self, node: &Node, wanted: &Type) -> Result<Expr> {
        self.expr(node).and_then(|expr| conform(expr, wanted))
    }
}

fn conform(expr: Expr, wanted: &Type) -> Result<Expr> {
    if expr.ty.join(wanted) == Some(wanted.erased()) {
        return Ok(expr);
    }
    let error = mismatch(&expr, &format!("`{wanted}`"));
    Err(match (&expr.ty, wanted) {
        (Type::Int, Type::Bool) => error.help("only a bool is a condition; compare the number, as in `x != 0`"),
        (Type::List(_), Type::Set(_)) => error.help("`set(...)` makes a set of a list"),
        _ => error,
    })
}

fn mismatch(found: &Expr, wanted: &str) -> Error {
    Error::invalid(format!("expected {wanted}, found `{}`", found.ty)).at(found.span)
}

/// `expr`, guarded against a negative number wherever `ty` says `nat`.
fn checked(expr: Expr, ty: &Type) -> Expr {
    let span = expr.span;
    if ty.mentions(&Type::Nat) {
        Expr::new(Kind::Checked(Box::new(expr), ty.clone()), ty.erased()).at(span)
    } else {
        expr
    }
}

/// Checks an expression over the variables and functions of a finished program.
pub(crate) fn expression(program: &mut Program, node: &Node, wanted: &Type) -> Result<Expr> {
    let names = program.variables().map(|(var, variable)| (variable.name.clone(), Expr::var(var, &variable.ty)));
    let functions = program.functions.iter().map(|function| Signature {
        name: function.name.clone(),
        parameters: function.parameters.iter().map(|(_, ty)| ty.clone()).collect(),
        result: function.body.ty.clone(),
    });
    let (names, functions) = (names.collect(), functions.collect());
    let mut checker = Checker { names, functions, locals: program.locals.clone(), ..Checker::default() };
    let expr = checker.expect(node, wanted)?;
    program.locals = checker.locals;
    Ok(expr)
}

/// Checks a query's value, which reads no variables. As in JSON a list may stand for a set, since a shell eats braces.
pub(crate) fn closed(node: &Node, wanted: &Type) -> Result<Expr> {
    match (Checker::default().expr(node)?, wanted) {
        (list @ Expr { ty: Type::List(_), .. }, Type::Set(_)) => conform(expressions::as_set(list)?, wanted),
        (expr, _) => conform(expr, wanted),
    }
}
