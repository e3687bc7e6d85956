//! Computing in advance whatever depends only on the givens.

use std::sync::Arc;

use crate::{Clause, Expr, Game, Kind, Program, Value, Var};

impl Game {
    /// `expr` with the givens filled in and its constant parts computed.
    ///
    /// Ranges stay ranges. A part whose evaluation fails stays as it is, to fail if play reaches it.
    pub fn folded(&self, expr: &Expr) -> Expr {
        let mut expr = expr.clone();
        self.fold(&mut expr);
        expr
    }

    /// The rules with every expression of play [folded](Game::folded).
    pub fn specialised(&self) -> Game {
        let mut program = Program::clone(&self.program);
        program.play_exprs_mut().into_iter().for_each(|expr| self.fold(expr));
        Game { program: Arc::new(program), ..self.clone() }
    }

    fn fold(&self, expr: &mut Expr) {
        // Operands are folded only as far as evaluation would go, so that a branch not taken costs nothing.
        match &mut expr.kind {
            Kind::Const(_) | Kind::Var(Var::Position(_) | Var::Local(_)) => return,
            Kind::If(condition, yes, no) => {
                self.fold(condition);
                if let Some(Value::Bool(truth)) = condition.constant() {
                    *expr = Expr { ty: expr.ty.clone(), ..self.folded(if *truth { yes } else { no }) };
                    return;
                }
                self.fold(yes);
                self.fold(no);
                return;
            }
            Kind::And(operands) => return *expr = Expr::all(self.folded_until(false, operands)).at(expr.span),
            Kind::Or(operands) => return *expr = Expr::any(self.folded_until(true, operands)).at(expr.span),
            // A generator is evaluated with its fold or not at all, as the fold may stop early.
            Kind::Fold(_, items) => self.fold_lazily(items),
            Kind::Range(..) | Kind::Comprehension(..) => self.fold_lazily(expr),
            _ => expr.operands_mut().into_iter().for_each(|operand| self.fold(operand)),
        }
        let lazy = |operand: &Expr| matches!(operand.kind, Kind::Range(..) | Kind::Comprehension(..));
        let ready = expr.operands().iter().all(|operand| operand.constant().is_some() || lazy(operand));
        let worth = !matches!(expr.kind, Kind::Range(..)) && (ready || lazy(expr));
        if worth && expr.free_locals().is_empty() && !self.program.reads_position(expr) {
            let value = self.eval(expr, &[]);
            if let Ok(value) = value {
                expr.kind = Kind::Const(value);
            }
        }
    }

    /// Folds the inside of a range or a comprehension, and leaves it unbuilt.
    fn fold_lazily(&self, items: &mut Expr) {
        match &mut items.kind {
            Kind::Range(lo, hi) => [lo, hi].into_iter().for_each(|bound| self.fold(bound)),
            Kind::Comprehension(element, clauses) => {
                clauses.iter_mut().for_each(|(Clause::For(_, operand) | Clause::If(operand))| self.fold(operand));
                self.fold(element);
            }
            _ => self.fold(items),
        }
    }

    /// The folded `operands` up to the first that is always `decisive`.
    fn folded_until(&self, decisive: bool, operands: &[Expr]) -> Vec<Expr> {
        let folded = operands.iter().map(|operand| self.folded(operand));
        itertools::Itertools::take_while_inclusive(folded, |operand| *operand != Expr::bool(decisive)).collect()
    }
}
