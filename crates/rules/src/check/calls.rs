//! Checking calls of built-in and `def` functions.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::expressions::{as_collection, as_number, as_sequence, as_set, list};
use super::{Checker, checked, conform, mismatch};
use crate::syntax::tree::{Name, Node};
use crate::{Arith, Builtin, Error, Expr, Fold, Kind, Result, Type, hints};

const ANY: RangeInclusive<usize> = 1..=usize::MAX;

/// Each built-in function, and how many arguments it takes.
const BUILTINS: [(&str, RangeInclusive<usize>); 27] = [
    ("len", 1..=1),
    ("indices", 1..=1),
    ("min", ANY),
    ("max", ANY),
    ("sum", ANY),
    ("xor", ANY),
    ("gcd", ANY),
    ("abs", 1..=1),
    ("all", 1..=1),
    ("any", 1..=1),
    ("sorted", 1..=1),
    ("set", 0..=1),
    ("int", 1..=1),
    ("str", 1..=1),
    ("isqrt", 1..=1),
    ("popcount", 1..=1),
    ("is_prime", 1..=1),
    ("reverse", 1..=1),
    ("digits", 1..=2),
    ("divisors", 1..=1),
    ("powers", 2..=2),
    ("subsets", 1..=1),
    ("product", 1..=1),
    ("strings", 2..=2),
    ("dist", 3..=3),
    ("reachable", 3..=3),
    ("locate", 2..=2),
];

impl Checker {
    pub(super) fn call(&mut self, name: Name, args: &[Node]) -> Result<Expr> {
        if let Some(index) = self.functions.iter().position(|function| function.name == name.text) {
            let function = self.functions[index].clone();
            check_count(name, args.len(), &(function.parameters.len()..=function.parameters.len()))?;
            let args = args.iter().zip(&function.parameters).map(|(arg, ty)| Ok(checked(self.expect(arg, ty)?, ty)));
            return Ok(Expr::new(Kind::Call(index, args.collect::<Result<_>>()?), function.result));
        }
        let Some((builtin, count)) = BUILTINS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.text)) else {
            let known =
                self.functions.iter().map(|function| function.name.as_str()).chain(BUILTINS.map(|(known, _)| known));
            return Err(self.unknown("function", name, known).hint(hints::for_function(name.text)));
        };
        check_count(name, args.len(), count)?;
        let args = self.each(args, Self::expr)?;
        self.builtin(builtin, args, name)
    }

    fn builtin(&mut self, builtin: &str, mut args: Vec<Expr>, name: Name) -> Result<Expr> {
        let numbers = Type::Int.list();
        let graph = numbers.clone().list();
        if matches!(builtin, "dist" | "reachable") && args[0].ty == Type::Int.set().list() {
            let in_order = |neighbours| Ok(Expr::builtin(Builtin::Sorted, [neighbours], numbers.clone()));
            let as_lists = self.map(args.remove(0), in_order)?;
            args.insert(0, as_lists);
        }
        match builtin {
            "min" => self.fold(Fold::Min, Arith::Min, args, name),
            "max" => self.fold(Fold::Max, Arith::Max, args, name),
            "sum" => self.fold(Fold::Total(Arith::Add), Arith::Add, args, name),
            "xor" => self.fold(Fold::Total(Arith::Xor), Arith::Xor, args, name),
            "gcd" => self.fold(Fold::Total(Arith::Gcd), Arith::Gcd, args, name),
            "abs" => typed(Builtin::Abs, args, &[Type::Int], Type::Int),
            "isqrt" => typed(Builtin::Isqrt, args, &[Type::Int], Type::Int),
            "popcount" => typed(Builtin::Popcount, args, &[Type::Int], Type::Int),
            "is_prime" => typed(Builtin::IsPrime, args, &[Type::Int], Type::Bool),
            "divisors" => typed(Builtin::Divisors, args, &[Type::Int], numbers),
            "powers" => typed(Builtin::Powers, args, &[Type::Int, Type::Int], numbers),
            "digits" => {
                args.resize(2, Expr::int(10));
                typed(Builtin::Digits, args, &[Type::Int, Type::Int], numbers)
            }
            "strings" => typed(Builtin::Strings, args, &[Type::Str, Type::Int], Type::Str.list()),
            "dist" => typed(Builtin::Dist, args, &[graph, Type::Int, Type::Int], Type::Int),
            "reachable" => {
                let allowed = as_set(args.remove(2))?;
                args.push(allowed);
                typed(Builtin::Reachable, args, &[graph, Type::Int, Type::Int.set()], Type::Int.set())
            }
            "locate" => typed(Builtin::Locate, args, &[Type::Str.list(), Type::Str], Type::Tuple(vec![Type::Int; 2])),
            "set" => as_set(args.pop().map_or_else(|| list(Vec::new()), Ok)?),
            _ => self.overloaded(builtin, args.remove(0)),
        }
    }

    /// The functions of one argument that take several types.
    fn overloaded(&mut self, builtin: &str, arg: Expr) -> Result<Expr> {
        let ty = arg.ty.clone();
        Ok(match (builtin, &ty) {
            ("len", _) => length(arg)?,
            ("indices", _) => {
                Expr::range(Expr::int(0), Expr::arith(Arith::Sub, length(as_sequence(arg)?)?, Expr::int(1)))
            }
            ("all" | "any", _) => {
                let (items, element) = as_collection(arg)?;
                element.join(&Type::Bool).ok_or_else(|| mismatch(&items, "a collection of conditions"))?;
                Expr::new(Kind::Fold(if builtin == "all" { Fold::All } else { Fold::Any }, Box::new(items)), Type::Bool)
            }
            ("int", Type::Str) => Expr::builtin(Builtin::ParseInt, [arg], Type::Int),
            ("int", _) => as_number(arg)?,
            ("str", Type::Str) => arg,
            ("str", _) => typed(Builtin::Str, vec![arg], &[Type::Int], Type::Str)?,
            ("reverse", Type::Int) => Expr::builtin(Builtin::ReverseDigits, [arg], ty),
            ("reverse", _) => Expr::builtin(Builtin::Reverse, [as_sequence(arg)?], ty),
            ("product", _) => {
                let (mut factors, mut factor) = as_collection(arg)?;
                if factor.element().is_none() {
                    (factors, factor) = as_collection(self.map(factors, |factor| Ok(as_collection(factor)?.0))?)?;
                }
                let element = factor.element().cloned().unwrap_or(Type::Never);
                Expr::builtin(Builtin::Product, [factors], element.list().list())
            }
            _ => {
                let (items, element) = as_collection(arg)?;
                match builtin {
                    "subsets" => Expr::builtin(Builtin::Subsets, [items], element.list().list()),
                    _ => Expr::builtin(Builtin::Sorted, [items], element.list()),
                }
            }
        })
    }

    /// `min`, `max`, `sum`, `xor` or `gcd`, of several arguments or of one collection.
    fn fold(&mut self, fold: Fold, op: Arith, mut args: Vec<Expr>, name: Name) -> Result<Expr> {
        if args.len() > 1 && args.iter().all(|arg| arg.ty == Type::Int) {
            let pair = |a: Expr, b: Expr| {
                let span = name.span.to(b.span);
                Expr::arith(op, a, b).at(span)
            };
            return Ok(args.into_iter().tree_reduce(pair).unwrap_or(Expr::int(0)));
        }
        let items = if args.len() > 1 { list(args)?.at(name.span) } else { args.remove(0) };
        let (items, element) = match (fold, as_collection(items)?) {
            (Fold::Total(_), (items, Type::Int | Type::Never)) => (items, Type::Int),
            (Fold::Total(_), (items, _)) => (self.map(items, as_number)?, Type::Int),
            (_, ordered) => ordered,
        };
        Ok(Expr::new(Kind::Fold(fold, Box::new(items)), element))
    }
}

fn check_count(name: Name, given: usize, allowed: &RangeInclusive<usize>) -> Result<()> {
    let wanted = match (*allowed.start(), *allowed.end()) {
        _ if allowed.contains(&given) => return Ok(()),
        (1, 1) => "1 argument".to_owned(),
        (1, usize::MAX) => "at least 1 argument".to_owned(),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} or {most} arguments"),
    };
    Err(Error::invalid(format!("`{}` takes {wanted}, not {given}", name.text)))
}

fn typed(builtin: Builtin, args: Vec<Expr>, parameters: &[Type], result: Type) -> Result<Expr> {
    let args = args.into_iter().zip(parameters).map(|(arg, ty)| conform(arg, ty)).collect::<Result<Vec<_>>>()?;
    Ok(Expr::builtin(builtin, args, result))
}

fn length(whole: Expr) -> Result<Expr> {
    let span = whole.span;
    Ok(match (whole.kind, whole.ty) {
        (Kind::Range(lo, hi), _) => {
            let count = Expr::arith(Arith::Add, Expr::arith(Arith::Sub, *hi, *lo).at(span), Expr::int(1)).at(span);
            Expr::arith(Arith::Max, count, Expr::int(0))
        }
        (_, Type::Tuple(fields)) => Expr::int(fields.len()),
        (kind, Type::Str) => Expr::builtin(Builtin::Len, [Expr { kind, ty: Type::Str, span }], Type::Int),
        (kind, ty) => Expr::builtin(Builtin::Len, [as_collection(Expr { kind, ty, span })?.0], Type::Int),
    })
}
