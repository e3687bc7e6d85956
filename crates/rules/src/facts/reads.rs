//! What expressions and moves read and write, through the functions that they call.

use std::collections::BTreeSet;

use crate::{Endless, Expr, Kind, Local, Move, Program, Statement, Var, Verdict};

impl Program {
    /// The functions that evaluating `expr` can call, directly or not.
    pub fn callees(&self, expr: &Expr) -> BTreeSet<usize> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![expr]);
        while let Some(expr) = pending.pop() {
            for inner in expr.walk() {
                if let Kind::Call(function, _) = inner.kind
                    && found.insert(function)
                {
                    pending.push(&self.functions[function].body);
                }
            }
        }
        found
    }

    /// The givens and position variables that `expr` can read.
    pub fn reads(&self, expr: &Expr) -> BTreeSet<Var> {
        let bodies = self.callees(expr).into_iter().map(|function| &self.functions[function].body);
        let read = |inner: &Expr| match inner.kind {
            Kind::Var(var @ (Var::Given(_) | Var::Position(_))) => Some(var),
            _ => None,
        };
        bodies.chain([expr]).flat_map(Expr::walk).filter_map(read).collect()
    }

    /// Whether `expr` can read any position variable.
    pub fn reads_position(&self, expr: &Expr) -> bool {
        matches!(self.reads(expr).last(), Some(Var::Position(_)))
    }

    /// A copy to rewrite, without the defaults, assumptions and claims that play never evaluates.
    pub(super) fn for_play(&self) -> Program {
        let mut program = Program { assumes: Vec::new(), claims: Vec::new(), ..self.clone() };
        program.position.iter_mut().for_each(|variable| variable.default = None);
        program
    }

    /// Every expression that play evaluates, for rewriting. Defaults, `start`, `assume` and claims are not among them.
    pub fn play_exprs_mut(&mut self) -> Vec<&mut Expr> {
        let mut all: Vec<_> = self.requires.iter_mut().collect();
        all.extend(self.functions.iter_mut().map(|function| &mut function.body));
        for end in &mut self.ends {
            all.push(&mut end.condition);
            if let Verdict::Scores(_, points) = &mut end.verdict {
                all.push(points);
            }
        }
        if let Endless::After(_, count) = &mut self.endless {
            all.push(count);
        }
        for rule in &mut self.moves {
            all.extend(rule.parameters.iter_mut().map(|parameter| &mut parameter.domain));
            all.push(&mut rule.guard);
            all.extend(rule.body.iter_mut().map(Statement::expr_mut));
        }
        all
    }
}

impl Move {
    /// The domains, the guard and the body's expressions, in the order that they are evaluated.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let domains = self.parameters.iter().map(|parameter| &parameter.domain);
        domains.chain([&self.guard]).chain(self.body.iter().map(Statement::expr))
    }

    /// The position variables that the move assigns.
    pub fn writes(&self) -> BTreeSet<usize> {
        let assigned =
            |statement: &Statement| if let Statement::Assign(index, _) = statement { Some(*index) } else { None };
        self.body.iter().filter_map(assigned).collect()
    }
}

impl Expr {
    /// Whether `var` stands in this expression itself. Functions cannot see their callers' locals.
    pub fn mentions(&self, var: Var) -> bool {
        self.walk().any(|inner| inner.kind == Kind::Var(var))
    }

    /// The locals that this expression reads but does not bind.
    pub fn free_locals(&self) -> BTreeSet<Local> {
        let (mut read, mut bound) = (BTreeSet::new(), BTreeSet::new());
        for inner in self.walk() {
            match &inner.kind {
                Kind::Var(Var::Local(local)) => _ = read.insert(*local),
                Kind::Comprehension(_, clauses) => bound.extend(clauses.iter().filter_map(|clause| match clause {
                    crate::Clause::For(local, _) => Some(*local),
                    crate::Clause::If(_) => None,
                })),
                _ => {}
            }
        }
        &read - &bound
    }

    /// This expression with `value` in place of `var`.
    #[must_use]
    pub fn substituted(self, var: Var, value: &Expr) -> Expr {
        self.rewritten(&mut |inner| if inner.kind == Kind::Var(var) { value.clone() } else { inner })
    }
}
