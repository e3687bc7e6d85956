//! Checking move bodies.

use super::expressions::{as_sequence, common_type, comprehension, field_number, fields, list, pattern_name, tuple};
use super::{Checker, conform};
use crate::syntax::tree::{self, Name, Node, Parts, Shape};
use crate::{Builtin, Clause, Error, Expr, Kind, Result, Span, Statement, Type, Var, Variable};

impl Checker {
    pub(super) fn body(
        &mut self,
        written: &[(tree::Statement, Span)],
        position: &[Variable],
    ) -> Result<Vec<Statement>> {
        let (mut body, mut split) = (Vec::new(), None);
        for (statement, span) in written {
            match statement {
                tree::Statement::Gain(points) => body.push(Statement::Gain(self.number(points)?)),
                tree::Statement::Again(None) => body.push(Statement::Again(Expr::bool(true).at(*span))),
                tree::Statement::Again(Some(condition)) => body.push(Statement::Again(self.condition(condition)?)),
                tree::Statement::Pass => {}
                _ if split.is_some() => {
                    return Err(Error::invalid("`split` must be the last thing a move does").at(*span));
                }
                tree::Statement::Split(parts) => split = Some(Statement::Split(self.parts(parts, position)?.at(*span))),
                tree::Statement::Let(pattern, value) => {
                    let value = self.expr(value)?;
                    self.unpack(pattern, value, &mut body, &mut |checker, pattern, value, body| {
                        let named = checker.hold(&pattern_name(pattern), value, body);
                        checker.name_parts(pattern, named)
                    })?;
                }
                tree::Statement::Assign(target, op, value) => {
                    let mut value = self.expr(value)?;
                    if let Some(op) = op {
                        let old = self.expr(target)?;
                        value = self.binary(*op, old, value)?.at(*span);
                    }
                    self.unpack(target, value, &mut body, &mut Self::assign)?;
                }
            }
        }
        body.extend(split);
        Ok(body)
    }

    /// Evaluates `value` now, into a local.
    fn hold(&mut self, name: &str, value: Expr, body: &mut Vec<Statement>) -> Expr {
        let (local, var) = self.fresh(name, &value.ty);
        let var = var.at(value.span);
        body.push(Statement::Let(local, value));
        var
    }

    /// Hands each part of `target` its part of `value`. All of `value` is evaluated before any is stored.
    fn unpack(
        &mut self,
        target: &Node,
        value: Expr,
        body: &mut Vec<Statement>,
        store: &mut impl FnMut(&mut Self, &Node, Expr, &mut Vec<Statement>) -> Result<()>,
    ) -> Result<()> {
        let Shape::Tuple(targets) = &*target.shape else { return store(self, target, value, body) };
        let values = match value.kind {
            Kind::Items(_) => {
                fields(&value, targets.len())?.into_iter().map(|item| self.hold("item", item, body)).collect()
            }
            _ => fields(&self.hold("item", value, body), targets.len())?,
        };
        targets.iter().zip(values).try_for_each(|(target, value)| self.unpack(target, value, body, store))
    }

    fn assign(&mut self, target: &Node, value: Expr, body: &mut Vec<Statement>) -> Result<()> {
        match &*target.shape {
            Shape::Name(text) => {
                let old = self.look_up(Name { text, span: target.span })?;
                match old.kind {
                    Kind::Var(Var::Position(index)) => body.push(Statement::Assign(index, conform(value, &old.ty)?)),
                    Kind::Var(Var::Given(_)) => {
                        let error = Error::invalid(format!("`{text}` is a given, so a move cannot change it"));
                        return Err(error.at(target.span).help("declare it with `position`"));
                    }
                    _ if self
                        .names
                        .iter()
                        .any(|(known, var)| known == text && matches!(var.kind, Kind::Var(Var::Position(_)))) =>
                    {
                        let message =
                            format!("this would change the local `{text}`, which hides the position's `{text}`");
                        return Err(Error::invalid(message).at(target.span).help("give the local another name"));
                    }
                    _ => {
                        let ty = common_type([&old, &value])?;
                        body.push(Statement::Let(self.bind(text, &ty), value));
                    }
                }
                Ok(())
            }
            Shape::Index(base, index) => {
                let (whole, index) = (self.expr(base)?, self.number(index)?);
                let changed = if let Type::Tuple(types) = &whole.ty {
                    let (field, mut items) = (field_number(&index, types.len())?, fields(&whole, types.len())?);
                    items[field] = conform(value, &types[field])?;
                    tuple(items)
                } else {
                    let ty = whole.ty.clone();
                    let value = conform(value, ty.element().unwrap_or(&Type::Str))?;
                    Expr::builtin(Builtin::Update, [as_sequence(whole)?, index, value], ty)
                };
                self.assign(base, changed.at(target.span), body)
            }
            Shape::Slice(base, [start, _, None]) => {
                // `xs[:i] + value + xs[i:][len(xs[i:j]):]` is right however the bounds clamp or cross.
                let (whole, replaced) = (as_sequence(self.expr(base)?)?, self.expr(target)?);
                let start = start.as_ref().map_or(Ok(Expr::int(0)), |start| self.number(start))?;
                let (ty, end) = (whole.ty.clone(), Expr::int(i64::MAX));
                let cut = |whole, from, to| Expr::builtin(Builtin::Slice, [whole, from, to, Expr::int(1)], ty.clone());
                let join = |a, b| Expr::builtin(Builtin::Concat, [a, b], ty.clone()).at(target.span);
                let before = cut(self.copy(&whole)?, Expr::int(0), self.copy(&start)?);
                let after =
                    cut(cut(whole, start, end.clone()), Expr::builtin(Builtin::Len, [replaced], Type::Int), end);
                self.assign(base, join(join(before, conform(value, &ty)?), after), body)
            }
            _ => {
                Err(Error::invalid("only a variable, an element or a slice without a step can be assigned")
                    .at(target.span))
            }
        }
    }

    /// The list of parts that a `split` makes.
    pub(super) fn parts(&mut self, written: &Parts, position: &[Variable]) -> Result<Expr> {
        self.scoped(|checker| {
            let mut clauses = checker.clauses(&written.clauses)?;
            let parts = written.parts.iter().map(|(values, span)| checker.part(values, *span, position));
            let mut parts = parts.collect::<Result<Vec<_>>>()?;
            if clauses.is_empty() {
                return list(parts);
            }
            if parts.len() > 1 {
                let (local, part) = checker.fresh("part", &parts[0].ty);
                clauses.push(Clause::For(local, list(std::mem::replace(&mut parts, vec![part]))?));
            }
            Ok(comprehension(parts.remove(0), clauses))
        })
    }

    fn part(&mut self, written: &[Node], span: Span, position: &[Variable]) -> Result<Expr> {
        let mut values = self.each(written, Self::expr)?;
        if let [Variable { ty: Type::Tuple(_), .. }] = position
            && values.len() > 1
        {
            values = vec![tuple(values).at(span)];
        }
        if values.len() != position.len() {
            let names = itertools::join(position.iter().map(|variable| &variable.name), ", ");
            return Err(Error::invalid(format!("a part lists every position variable: ({names})")).at(span));
        }
        let values = values.into_iter().zip(position).map(|(value, variable)| conform(value, &variable.ty));
        let ty = Type::Tuple(position.iter().map(|variable| variable.ty.erased()).collect());
        Ok(Expr::new(Kind::Items(values.collect::<Result<_>>()?), ty).at(span))
    }
}
