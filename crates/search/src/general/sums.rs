//! Sums searched whole, for when the xor of their parts says nothing.

use foregone_codegen::{Entries, Expansion};
use foregone_rules::{Board, Budget, Lease, Player, Position, Stop};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Attempt, Space};

/// Numbers the sums met so far. The key of one is twice its number, plus one if the second player is to move.
pub(super) struct Sums {
    /// Each is a word that says whether it has split, then its parts' keys in ascending order, with the first to move.
    boards: IndexSet<Box<[u64]>, FxBuildHasher>,
    lease: Lease,
}

impl Sums {
    pub const KEY_BITS: usize = 40;

    pub fn new(budget: &Budget) -> Self {
        Self { boards: IndexSet::default(), lease: budget.lease() }
    }

    pub fn mover(key: &[u64]) -> Player {
        Player::BOTH[key[0] as usize & 1]
    }

    pub fn key<'a>(&mut self, parts: impl Iterator<Item = &'a [u64]>, split: bool, mover: Player) -> Result<u64, Stop> {
        let board: Box<[u64]> =
            std::iter::once(split.into()).chain(parts.sorted_unstable().flatten().copied()).collect();
        // The set's own tables take about this much for each entry while they grow.
        let bytes = size_of_val(&*board) + 96;
        let (number, fresh) = self.boards.insert_full(board);
        if fresh {
            self.lease.resize(self.lease.bytes() + bytes)?;
        }
        Ok(2 * number as u64 + mover as u64)
    }

    pub fn position(&self, space: &Space, key: &[u64]) -> Position {
        let (board, mover) = (&self.boards[key[0] as usize / 2], Self::mover(key));
        let mut parts =
            board[1..].chunks(space.layout.words()).flat_map(|part| space.layout.unpack(part).board.parts().to_vec());
        Position {
            board: if board[0] == 1 {
                Board::Sum(parts.collect())
            } else {
                Board::Single(parts.next().unwrap_or_default())
            },
            mover,
        }
    }

    pub fn expand(
        &mut self,
        space: &mut Space,
        key: &[u64],
        mut sink: impl FnMut(Entries) -> Attempt<bool>,
    ) -> Attempt<Expansion> {
        let (board, mover, words) = (self.boards[key[0] as usize / 2].clone(), Self::mover(key), space.layout.words());
        let (split, parts, next) =
            (board[0] == 1, board[1..].chunks(words).collect_vec(), space.game.program.next_mover(mover, false));
        let (mut result, mut wanted) = (Expansion::Stuck, true);
        let turn = space.layout.blank(Player::Second);
        for (index, part) in parts.iter().enumerate().dedup_by(|a, b| a.1 == b.1) {
            let (mut source, mut pieces) = (part.to_vec(), Vec::new());
            space.layout.set_mover(&mut source, mover);
            let expansion = space.expand(&source, |entries| {
                for (piece, link) in entries.iter() {
                    if !link.no_part() {
                        pieces.extend(piece.iter().zip(&turn).map(|(word, turn)| word & !turn));
                    }
                    if wanted && !link.more_parts() {
                        let others = parts[..index].iter().chain(&parts[index + 1..]).copied();
                        let key = self.key(others.chain(pieces.chunks(words)), split || link.splits(), next)?;
                        wanted = sink(Entries { words: &[key], key_words: 1, stride: 1 })?;
                        pieces.clear();
                    }
                }
                Ok(wanted)
            })?;
            // Inside a sum, an end rule only says that its part has no moves.
            if expansion == Expansion::Moved || !split {
                result = expansion;
            }
            if !wanted {
                break;
            }
        }
        Ok(result)
    }
}
