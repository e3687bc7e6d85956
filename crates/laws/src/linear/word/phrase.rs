//! Clauses as the shortest expression that says the same.

use foregone_rules::{Arith, Builtin, Compare, Expr, Kind, Program, Type, Value};
use itertools::Itertools;

use super::cover::{Clause, Column, Demand, Test};
use crate::linear::points::combination;

pub(super) struct Phraser<'a> {
    pub columns: &'a [Column],
    pub program: &'a Program,
    /// Whether to say the opposite of the clauses.
    pub negated: bool,
}

impl Phraser<'_> {
    pub fn phrase(&self, clauses: &[Clause]) -> Expr {
        if clauses.iter().any(Vec::is_empty) {
            return Expr::bool(!self.negated);
        }
        let mut options = Vec::new();
        let parts = clauses.iter().into_group_map_by(|clause| self.listed_columns(clause)).into_iter();
        let parts = parts.sorted_by(|a, b| a.0.cmp(&b.0)).flat_map(|(columns, group)| self.alike(&columns, &group));
        options.push(self.either(parts.collect()));
        // A test that several clauses share may be said once.
        let shared = clauses.iter().flatten().counts().into_iter().filter(|&(_, count)| count > 1);
        if let Some((test, _)) =
            shared.max_by_key(|&(test, count)| ((count - 1) * self.columns[test.column].length, test))
        {
            let (mut with, without): (Vec<Clause>, Vec<Clause>) =
                clauses.iter().cloned().partition(|clause| clause.contains(test));
            with.iter_mut().for_each(|clause| clause.retain(|other| other != test));
            options.push(self.either(vec![self.both([self.test(test), self.phrase(&with)]), self.phrase(&without)]));
        }
        self.shortest(options)
    }

    fn shortest(&self, options: Vec<Expr>) -> Expr {
        options.into_iter().min_by_key(|option| self.program.show(option).len()).unwrap_or(Expr::bool(self.negated))
    }

    fn both(&self, parts: impl IntoIterator<Item = Expr>) -> Expr {
        if self.negated { Expr::any(parts) } else { Expr::all(parts) }
    }

    /// Short parts come first.
    fn either(&self, parts: Vec<Expr>) -> Expr {
        let flat = parts.into_iter().flat_map(|part| match (part.kind, self.negated) {
            (Kind::Or(inner), false) | (Kind::And(inner), true) => inner,
            (kind, _) => vec![Expr::new(kind, Type::Bool)],
        });
        let parts = flat.sorted_by_cached_key(|part| {
            let text = self.program.show(part);
            (text.len(), text)
        });
        if self.negated { Expr::all(parts) } else { Expr::any(parts) }
    }

    /// The columns of a clause that only lists values; none for any other clause.
    fn listed_columns(&self, clause: &Clause) -> Vec<usize> {
        let lists = clause.iter().all(|test| matches!(test.demand, Demand::In(_)));
        clause.iter().filter(|_| lists).map(|test| test.column).collect()
    }

    /// Clauses that list values of the same `columns` may be one list of tuples.
    fn alike(&self, columns: &[usize], group: &[&Clause]) -> Vec<Expr> {
        let spelt = |clause: &&Clause| {
            let tests = clause.iter().sorted_by_key(|test| self.is_remainder(test.column));
            self.both(tests.map(|test| self.test(test)))
        };
        let apart = group.iter().map(spelt).collect_vec();
        let values = |test: &Test| if let Demand::In(values) = &test.demand { values.clone() } else { Vec::new() };
        let rows =
            || group.iter().flat_map(|clause| clause.iter().map(values).multi_cartesian_product()).sorted().dedup();
        let together = match columns {
            _ if group.len() < 2 => return apart,
            [] => return apart,
            &[column] => self.test(&Test { column, demand: Demand::In(rows().flatten().collect()) }),
            _ => {
                let fields = columns.iter().map(|&column| self.columns[column].feature.plus(0)).collect();
                let tuple = Expr::new(Kind::Items(fields), Type::Tuple(vec![Type::Int; columns.len()]));
                membership(tuple, Value::list(rows().map(Value::tuple)), !self.negated)
            }
        };
        vec![self.shortest(vec![self.either(apart), together])]
    }

    fn is_remainder(&self, column: usize) -> bool {
        let feature = &self.columns[column].feature;
        feature.right.is_none() && matches!(feature.left.kind, Kind::Arith(Arith::Mod, ..))
    }

    fn test(&self, test: &Test) -> Expr {
        let feature = &self.columns[test.column].feature;
        let (op, constant) = match &test.demand {
            Demand::In(values) | Demand::NotIn(values) => {
                let inside = matches!(test.demand, Demand::In(_));
                let &[value] = &values[..] else {
                    return membership(feature.plus(0), Value::list(values.iter().copied()), inside != self.negated);
                };
                (if inside { Compare::Eq } else { Compare::Ne }, value)
            }
            Demand::AtLeast(1) if self.is_remainder(test.column) => (Compare::Ne, 0),
            Demand::AtLeast(least) if *least > 0 => (Compare::Gt, least - 1),
            Demand::AtLeast(least) => (Compare::Ge, *least),
            Demand::AtMost(most) if *most < 0 || feature.right.is_none() => (Compare::Lt, most + 1),
            Demand::AtMost(most) => (Compare::Le, *most),
        };
        let op = if self.negated { op.negated() } else { op };
        let parity = matches!(&feature.left.kind, Kind::Arith(Arith::Mod, _, two) if **two == Expr::int(2));
        let (op, constant) = match (op, constant) {
            (Compare::Ne, 0 | 1) if parity && feature.right.is_none() => (Compare::Eq, 1 - constant),
            (Compare::Le, 0) | (Compare::Lt, 1) if self.is_remainder(test.column) => (Compare::Eq, 0),
            other => other,
        };
        match (&feature.left.kind, &feature.right) {
            // A truth value, read as 0 or 1.
            (Kind::If(flag, ..), None) if op.holds(1.cmp(&constant)) != op.holds(0.cmp(&constant)) => {
                if op.holds(1.cmp(&constant)) { Expr::clone(flag) } else { flag.clone().negated() }
            }
            (_, Some(right)) if let Some(landmark) = right.constant().and_then(Value::to_i64) => {
                Expr::compare(op, feature.left.clone(), Expr::int(landmark + constant))
            }
            (_, right) => {
                Expr::compare(op, feature.left.clone(), combination(right.iter().map(|right| (1, right)), constant))
            }
        }
    }
}

fn membership(item: Expr, list: Value, inside: bool) -> Expr {
    let contains =
        Expr::builtin(Builtin::Contains, [Expr::new(Kind::Const(list), item.ty.clone().list()), item], Type::Bool);
    if inside { contains } else { contains.negated() }
}
