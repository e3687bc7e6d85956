//! Turning givens and large constants into position variables that no move changes.
//!
//! One compiled search then serves all their values, and a constant too large for any table can be studied small.

use foregone_rules::{
    Builtin, Claim, Clause, Endless, Expr, Game, Int, Kind, Program, Span, Statement, Type, Value, Var, Variable,
};
use itertools::Itertools;

/// The rules with the `freed` givens, then the `constants`, placed before the position variables.
///
/// There are none if the move limit reads a freed given.
pub(super) fn lifted(original: &Program, freed: &[usize], constants: &[Int]) -> Option<Program> {
    let mut program = original.clone();
    let endless = std::mem::replace(&mut program.endless, Endless::Draw);
    let added = freed.len() + constants.len();
    let rename = |expr: &mut Expr| {
        rewrite(expr, |inner| {
            let var = match inner.kind {
                Kind::Var(Var::Given(index)) => match freed.binary_search(&index) {
                    Ok(place) => Var::Position(place),
                    Err(freed_before) => Var::Given(index - freed_before),
                },
                Kind::Var(Var::Position(index)) => Var::Position(added + index),
                _ => return inner,
            };
            Expr { kind: Kind::Var(var), ..inner }
        });
    };
    for expr in program.play_exprs_mut() {
        rename(expr);
        rewrite(expr, |inner| {
            let place = constants.iter().position(|n| matches!(inner.constant(), Some(Value::Int(m)) if m == n));
            place.map_or(inner, |place| Expr::var(Var::Position(freed.len() + place), &Type::Int))
        });
    }
    for statement in program.moves.iter_mut().flat_map(|rule| &mut rule.body) {
        if let Statement::Assign(index, _) = statement {
            *index += added;
        }
    }
    let defaults = program.givens.iter_mut().chain(&mut program.position).filter_map(|v| v.default.as_mut());
    let claims = program.claims.iter_mut().map(|(Claim::Losing(e) | Claim::Grundy(e) | Claim::Score(e))| e);
    defaults.chain(claims).chain(&mut program.assumes).chain(&mut program.start).for_each(rename);
    program.endless = endless;
    if let Endless::After(_, count) = &mut program.endless {
        if freed.iter().any(|&index| original.reads(count).contains(&Var::Given(index))) {
            return None;
        }
        rename(count);
    }

    let mut variables = freed.iter().rev().map(|&index| program.givens.remove(index)).collect_vec();
    variables.reverse();
    for index in 0..constants.len() {
        let name = unused_name(original, &format!("constant{index}"));
        variables.push(Variable { name, ty: Type::Nat, default: None, span: Span::default() });
    }
    carry_into_parts(&mut program, &variables);
    program.position.splice(0..0, variables);
    Some(program)
}

/// Makes every part of a split begin with the `carried` variables.
fn carry_into_parts(program: &mut Program, carried: &[Variable]) {
    if carried.is_empty() || !program.splits() {
        return;
    }
    let local = program.fresh_local("part");
    let own = program.position.iter().map(|variable| variable.ty.erased()).collect_vec();
    let part = Expr::var(Var::Local(local), &Type::Tuple(own.clone()));
    let kept = carried.iter().enumerate().map(|(index, variable)| Expr::var(Var::Position(index), &variable.ty));
    let fields =
        own.into_iter().enumerate().map(|(index, ty)| Expr::new(Kind::Field(Box::new(part.clone()), index), ty));
    let items = kept.chain(fields).collect_vec();
    let ty = Type::Tuple(items.iter().map(|item| item.ty.clone()).collect());
    let longer = Expr::new(Kind::Items(items), ty.clone());
    let splits = program.moves.iter_mut().flat_map(|rule| &mut rule.body).filter_map(|statement| match statement {
        Statement::Split(parts) => Some(parts),
        _ => None,
    });
    for parts in splits.chain(&mut program.start) {
        let each = Kind::Comprehension(Box::new(longer.clone()), vec![Clause::For(local, parts.clone())]);
        *parts = Expr::new(each, ty.clone().list());
    }
}

/// The rules with arithmetic on literals done, so that `10**9` is one constant.
pub(super) fn with_literals_folded(game: &Game) -> Program {
    let mut program = Program::clone(&game.program);
    for expr in program.play_exprs_mut() {
        rewrite(expr, |inner| {
            let literal =
                matches!(inner.kind, Kind::Arith(..)) && inner.operands().iter().all(|e| e.constant().is_some());
            if literal { game.folded(&inner) } else { inner }
        });
    }
    program
}

/// Every expression that play evaluates, but for the move limit.
pub(crate) fn expressions_of_play(program: &Program) -> Vec<Expr> {
    let mut program = Program { endless: Endless::Draw, ..program.clone() };
    program.play_exprs_mut().into_iter().map(|expr| expr.clone()).collect()
}

/// The numbers and strings written in `expr`, at any depth.
pub(super) fn literals(expr: &Expr) -> Vec<&Value> {
    fn leaves(value: &Value) -> Vec<&Value> {
        if value.items().is_empty() { vec![value] } else { value.items().iter().flat_map(leaves).collect() }
    }
    // A slice stands for a missing bound by a huge number.
    let is_open = |bound: &&Expr| bound.constant().and_then(Value::to_i64).is_some_and(|n| n.unsigned_abs() >= 1 << 62);
    let operands = match &expr.kind {
        Kind::Const(value) => return leaves(value),
        Kind::Builtin(Builtin::Slice, args) => args.iter().filter(|bound| !is_open(bound)).collect(),
        _ => expr.operands(),
    };
    operands.into_iter().flat_map(literals).collect()
}

/// `wanted`, lengthened until no variable or function of `program` has that name.
pub(crate) fn unused_name(program: &Program, wanted: &str) -> String {
    let taken = |name: &String| program.variable(name).is_ok() || program.functions.iter().any(|f| f.name == *name);
    (0..).map(|extra| format!("{wanted}{}", "_".repeat(extra))).find(|name| !taken(name)).unwrap_or_default()
}

fn rewrite(expr: &mut Expr, mut change: impl FnMut(Expr) -> Expr) {
    *expr = std::mem::replace(expr, Expr::bool(true)).rewritten(&mut change);
}
