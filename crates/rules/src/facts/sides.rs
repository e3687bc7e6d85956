//! Games in which each player has pieces of their own.

use crate::{Expr, Player, Program, Var};

impl Program {
    /// The owner of each position variable, if each player's moves read and write only that player's variables and no
    /// `require` joins the two. Only the end rules then connect the players.
    pub fn sides(&self) -> Option<Vec<Player>> {
        if self.splits() || self.has_extra_turns() || self.is_scoring() {
            return None;
        }
        let mut owners = vec![None; self.position.len()];
        for rule in &self.moves {
            for variable in rule.exprs().flat_map(|expr| self.variables_read(expr)).chain(rule.writes()) {
                if *owners[variable].get_or_insert(rule.owner?) != rule.owner? {
                    return None;
                }
            }
            rule.owner?;
        }
        let owners: Vec<_> = owners.into_iter().map(Option::unwrap_or_default).collect();
        let one_sided =
            |condition| itertools::Itertools::all_equal(&mut self.variables_read(condition).map(|at| owners[at]));
        self.requires.iter().flat_map(Expr::conjuncts).all(one_sided).then_some(owners)
    }

    /// The indices of the position variables that `expr` can read.
    pub fn variables_read(&self, expr: &Expr) -> impl Iterator<Item = usize> + use<> {
        self.reads(expr).into_iter().filter_map(|var| if let Var::Position(index) = var { Some(index) } else { None })
    }
}
