//! The model as automata in one numeration, and the test of a losing set.

use foregone_automata::{Automaton, Decider, Formula, Result, Var as Track};

use crate::linear::Model;
use crate::linear::model::after;

/// The legal moves of one transition.
#[derive(Clone, Debug)]
pub(in crate::linear) struct Moves {
    /// The tracks that they change.
    pub changed: Vec<Track>,
    /// Over every track of the position before, and the changed ones after.
    pub pairs: Automaton,
}

impl Moves {
    /// The track on which `pairs` has the new value of `track`.
    pub fn target(&self, track: Track) -> Track {
        if self.changed.contains(&track) { after(track) } else { track }
    }

    /// The tracks of `pairs` that are not those of the position before.
    pub fn new_tracks(&self) -> Vec<Track> {
        self.changed.iter().copied().map(after).collect()
    }

    /// The moves that lead into `set`.
    pub fn landing_in(&self, set: &Automaton, decider: &Decider) -> Result<Automaton> {
        decider.and(&self.pairs, &set.renamed(|track| self.target(track)))
    }

    /// The positions with a move into `set`.
    pub fn can_reach(&self, set: &Automaton, decider: &Decider) -> Result<Automaton> {
        decider.exists(&self.new_tracks(), self.landing_in(set, decider)?)
    }
}

/// Sets of positions, each over every track, and the moves between them.
#[derive(Clone, Debug)]
pub(in crate::linear) struct Arena {
    /// The positions that count.
    pub scope: Automaton,
    /// Those that an end rule makes lost.
    pub lost: Automaton,
    /// Those that are lost unless they have a move to a lost one.
    pub open: Automaton,
    /// For each transition of the model.
    pub moves: Vec<Moves>,
}

/// What [`Arena::check`] finds.
pub(in crate::linear) enum Verdict {
    /// The set passes. For each transition, the positions in which it leads into the set.
    Sound(Vec<Automaton>),
    /// The set and the rules disagree on these positions, or on these moves.
    Flawed(Automaton),
}

impl Arena {
    pub fn new(model: &Model, scope: &Formula, decider: &Decider) -> Result<Self> {
        let scope = decider.and(&decider.everything(&model.tracks())?, &decider.compile(scope)?)?;
        let lost = decider.and(&scope, &decider.compile(&model.lost_at_once)?)?;
        let mut open = decider.minus(&decider.minus(&scope, &lost)?, &decider.compile(&model.won_at_once)?)?;
        let mut moves = Vec::with_capacity(model.transitions.len());
        for transition in &model.transitions {
            let (changed, equations) = model.changes(transition);
            let step = Formula::exists(transition.choices.clone(), Formula::all(equations).and(&transition.allowed));
            let mut these = Moves { changed, pairs: decider.and(&decider.compile(&step)?, &open)? };
            these.pairs = these.landing_in(&scope, decider)?;
            moves.push(these);
        }
        if model.stuck_wins != Formula::Truth(false) {
            let mut stuck = decider.and(&open, &decider.compile(&model.stuck_wins)?)?;
            for these in &moves {
                stuck = decider.minus(&stuck, &these.can_reach(&scope, decider)?)?;
            }
            open = decider.minus(&open, &stuck)?;
        }
        Ok(Self { scope, lost, open, moves })
    }

    /// The positions with any move into `set`.
    pub fn can_reach(&self, set: &Automaton, decider: &Decider) -> Result<Automaton> {
        decider.union(self.moves.iter().map(|moves| moves.can_reach(set, decider)).collect::<Result<_>>()?)
    }

    /// The set that follows the end rules where they decide, and `guess` where they do not.
    pub fn complete(&self, guess: &Automaton, decider: &Decider) -> Result<Automaton> {
        decider.or(&decider.and(guess, &self.open)?, &self.lost)
    }

    /// Whether `losing` holds the lost endings, and of the open positions exactly those with no move into it.
    pub fn check(&self, losing: &Automaton, decider: &Decider) -> Result<Verdict> {
        // Most wrong guesses fail this half, which needs no projection and so cannot blow up.
        let mut entering = Vec::with_capacity(self.moves.len());
        for moves in &self.moves {
            let landing = moves.landing_in(losing, decider)?;
            let inside = decider.and(&landing, losing)?;
            if !inside.is_empty() {
                return Ok(Verdict::Flawed(inside));
            }
            entering.push(landing);
        }
        let (mut winning, mut cornered) = (Vec::with_capacity(self.moves.len()), self.open.clone());
        for (moves, landing) in self.moves.iter().zip(entering) {
            let escapes = decider.exists(&moves.new_tracks(), landing)?;
            cornered = decider.minus(&cornered, &escapes)?;
            winning.push(escapes);
        }
        let flaws = decider.differ(&decider.or(&cornered, &self.lost)?, losing)?;
        Ok(if flaws.is_empty() { Verdict::Sound(winning) } else { Verdict::Flawed(flaws) })
    }
}
