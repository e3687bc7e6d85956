//! Groups of variables that no move and no `require` joins.

use std::collections::BTreeSet;

use crate::{Expr, Kind, Program, Statement, Var, Variable};

/// The variables of one part, and the moves that change them.
#[derive(Clone, Debug)]
pub struct Group {
    pub variables: Vec<usize>,
    pub rules: Vec<usize>,
}

impl Group {
    /// The groups that have moves, and the rules of each, if there are several.
    pub fn all(whole: &Program) -> Option<(Vec<Group>, Vec<Program>)> {
        let reads = |expr: &Expr| {
            let read = whole.reads(expr).into_iter();
            BTreeSet::from_iter(read.filter_map(|var| if let Var::Position(index) = var { Some(index) } else { None }))
        };
        let requires: Vec<_> = whole.requires.iter().flat_map(Expr::conjuncts).collect();
        let touched = whole.moves.iter().map(|rule| rule.exprs().flat_map(reads).chain(rule.writes()).collect());
        let touched: Vec<BTreeSet<_>> = touched.collect();
        let mut joined: Vec<BTreeSet<usize>> = Vec::new();
        for mut set in touched.iter().cloned().chain(requires.iter().map(|condition| reads(condition))) {
            let met: Vec<_> = joined.extract_if(.., |other| !other.is_disjoint(&set)).collect();
            set.extend(met.into_iter().flatten());
            joined.push(set);
        }
        joined.sort();
        let group = |set: &BTreeSet<usize>| {
            let rules: Vec<_> = (0..touched.len()).filter(|&rule| !touched[rule].is_disjoint(set)).collect();
            (!rules.is_empty()).then(|| Group { variables: set.iter().copied().collect(), rules })
        };
        let groups: Vec<_> = joined.iter().filter_map(group).collect();
        (groups.len() > 1 && touched.iter().all(|set| !set.is_empty())).then_some(())?;
        let rules = |group: &Group| {
            let own = |condition: &&Expr| reads(condition).iter().any(|read| group.variables.contains(read));
            group.program(whole, requires.iter().copied().filter(own).cloned().collect())
        };
        let programs = groups.iter().map(rules).collect();
        Some((groups, programs))
    }

    fn program(&self, whole: &Program, requires: Vec<Expr>) -> Program {
        let mut part = Program { requires, ..whole.stripped(&self.variables) };
        let own = |&index: &usize| Variable { default: None, ..whole.position[index].clone() };
        part.position = self.variables.iter().map(own).collect();
        part.moves = self.rules.iter().map(|&rule| whole.moves[rule].clone()).collect();
        let renumber = |index: &mut usize| *index = self.variables.partition_point(|other| other < index);
        for expr in part.play_exprs_mut() {
            *expr = expr.clone().rewritten(&mut |mut inner| {
                if let Kind::Var(Var::Position(index)) = &mut inner.kind {
                    renumber(index);
                }
                inner
            });
        }
        for statement in part.moves.iter_mut().flat_map(|rule| &mut rule.body) {
            if let Statement::Assign(index, _) = statement {
                renumber(index);
            }
        }
        part
    }
}
