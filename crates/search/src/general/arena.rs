//! The graph that the general engines walk: single positions, or whole sums.

use foregone_codegen::{Entries, Expansion};
use foregone_rules::{Board, Player, Position};

use super::sums::Sums;
use super::{Attempt, Interrupt, Space};

pub(crate) struct Arena {
    pub space: Space,
    sums: Option<Sums>,
    /// What [`Expansion::Ended`] would say of a position with no move.
    stuck: i64,
}

impl Arena {
    pub fn new(mut space: Space, whole_sums: bool) -> Self {
        space.sample = Some(Vec::new());
        let program = &space.game.program;
        let stuck = if program.is_scoring() { 0 } else { program.stuck as i64 - 1 };
        Self { sums: whole_sums.then(|| Sums::new(&space.game.budget)), stuck, space }
    }

    /// The same graph, for another thread. The numbers of whole sums cannot be shared.
    pub fn fork(&self) -> Option<Self> {
        self.sums.is_none().then(|| Self::new(self.space.fork(), false))
    }

    /// Whether an entry is just one word.
    pub fn is_plain(&self) -> bool {
        self.sums.is_some() || self.space.stride() == 1
    }

    /// Frees the memory of the sums met so far, whose keys then mean nothing.
    pub fn forget(&mut self) {
        self.sums = self.sums.take().map(|_| Sums::new(&self.space.game.budget));
    }

    pub fn key_bits(&self) -> usize {
        if self.sums.is_some() { Sums::KEY_BITS } else { self.space.layout.bits() }
    }

    /// Hands the successors of `key` to `sink`, or returns the value for the mover if the game is over.
    #[inline]
    pub fn expand(&mut self, key: &[u64], sink: impl FnMut(Entries) -> Attempt<bool>) -> Attempt<Option<i64>> {
        let expansion = match &mut self.sums {
            None => self.space.expand(key, sink)?,
            Some(sums) => sums.expand(&mut self.space, key, sink)?,
        };
        Ok(self.final_value(expansion))
    }

    /// What a position is worth to its mover, if the game is over.
    #[inline(always)]
    pub fn final_value(&self, expansion: Expansion) -> Option<i64> {
        match expansion {
            Expansion::Ended(value) => Some(value),
            Expansion::Stuck => Some(self.stuck),
            Expansion::Moved => None,
        }
    }

    /// The key of `position`, which is a sum only if sums are searched whole.
    pub fn key(&mut self, position: &Position) -> Attempt<Vec<u64>> {
        let Space { layout, game, .. } = &self.space;
        let (parts, mover) = (position.board.parts(), if self.sums.is_some() { Player::First } else { position.mover });
        let Some(keys) = parts.iter().map(|values| layout.pack(values, mover)).collect::<Option<Vec<_>>>() else {
            return Err(Interrupt::Relayout(layout.widened(game, parts)?.into()));
        };
        let split = matches!(position.board, Board::Sum(_));
        Ok(match &mut self.sums {
            None => keys.concat(),
            Some(sums) => vec![sums.key(keys.iter().map(Vec::as_slice), split, position.mover)?],
        })
    }

    /// Runs `visit` on the key of the single position that the layout packs as `packed`.
    #[inline]
    pub fn with_key<T>(&mut self, packed: &[u64], visit: impl FnOnce(&mut Self, &[u64]) -> Attempt<T>) -> Attempt<T> {
        if self.sums.is_none() {
            return visit(self, packed);
        }
        let key = self.key(&self.space.layout.unpack(packed))?;
        visit(self, &key)
    }

    pub fn position(&self, key: &[u64]) -> Position {
        self.sums.as_ref().map_or_else(|| self.space.layout.unpack(key), |sums| sums.position(&self.space, key))
    }

    pub fn mover(&self, key: &[u64]) -> Player {
        if self.sums.is_some() { Sums::mover(key) } else { self.space.layout.mover(key) }
    }
}
