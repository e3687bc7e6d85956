//! Which kind of game a program describes.

use crate::{Endless, Outcome, Program, Statement, Verdict};

impl Program {
    fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.moves.iter().flat_map(|rule| &rule.body)
    }

    /// Whether the game is decided by a score.
    pub fn is_scoring(&self) -> bool {
        self.statements().any(|statement| matches!(statement, Statement::Gain(_)))
            || self.ends.iter().any(|end| matches!(end.verdict, Verdict::Scores(..)))
    }

    /// Whether a position can be a sum of parts.
    pub fn splits(&self) -> bool {
        self.start.is_some() || self.statements().any(|statement| matches!(statement, Statement::Split(_)))
    }

    /// Whether a player can move twice in a row.
    pub fn has_extra_turns(&self) -> bool {
        self.statements().any(|statement| matches!(statement, Statement::Again(_)))
    }

    /// Whether a finished game can be drawn. Endless play is another matter.
    pub fn has_drawn_ends(&self) -> bool {
        self.stuck == Outcome::Draw || self.ends.iter().any(|end| matches!(end.verdict, Verdict::Mover(Outcome::Draw)))
    }

    /// Whether the rules treat the players alike, named or not.
    pub fn is_impartial(&self) -> bool {
        self.moves.iter().all(|rule| rule.owner.is_none())
            && self.ends.iter().all(|end| matches!(end.verdict, Verdict::Mover(_)))
            && matches!(self.endless, Endless::Draw)
    }

    /// Whether the Sprague-Grundy theorem applies wherever play ends: the same moves for both, strict turns, no
    /// scores, and the last move wins.
    pub fn has_grundy_values(&self) -> bool {
        self.is_impartial()
            && self.stuck == Outcome::Lose
            && self.ends.iter().all(|end| matches!(end.verdict, Verdict::Mover(Outcome::Lose)))
            && !self.has_extra_turns()
            && !self.is_scoring()
    }
}
