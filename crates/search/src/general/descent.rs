//! Memoised depth-first search, on a stack of its own.

use foregone_codegen::Link;
use foregone_rules::{Budget, Stop};

use super::valuation::{ACTIVE, Valuation};
use super::{Arena, Attempt};
use crate::storage::{Buffer, Memo};

/// Below this depth a position keeps few of its unknown successors, and is expanded again for the rest. In a deep game
/// they are mostly known by then, and keeping them all would take memory for every move of every level.
const SHALLOW: usize = 1 << 12;

/// A position that waits for some of its successors.
struct Frame {
    tally: i64,
    /// Where the entry that it waits for begins in `waiting`. Its own key is where its parent's `next` points.
    next: usize,
    end: usize,
    /// How often it has been expanded.
    rounds: u8,
    /// Whether the tally and the waiting entries account for all its moves.
    complete: bool,
}

pub(super) struct Descent<V> {
    valuation: V,
    pub memo: Memo,
    frames: Buffer<Frame>,
    /// The root's key, then the unknown successors of each frame.
    waiting: Buffer<u64>,
    stride: usize,
    key: Vec<u64>,
    codes: Vec<u64>,
}

impl<V: Valuation> Descent<V> {
    pub fn new(valuation: V, key_bits: usize, budget: &Budget) -> Result<Self, Stop> {
        let (memo, frames, waiting) = (Memo::new(key_bits, budget)?, Buffer::new(budget), Buffer::new(budget));
        Ok(Self { valuation, memo, frames, waiting, stride: 0, key: Vec::new(), codes: Vec::new() })
    }

    /// The code of `root`. After an interruption the memo has unfinished entries, and must not be used again.
    #[inline]
    pub fn code(&mut self, arena: &mut Arena, root: &[u64]) -> Attempt<u64> {
        match self.memo.get(root) {
            0 => self.search(arena, root),
            code => Ok(code),
        }
    }

    fn search(&mut self, arena: &mut Arena, root: &[u64]) -> Attempt<u64> {
        let words = root.len();
        self.key.resize(words, 0);
        self.waiting.truncate(0);
        self.waiting.extend(root)?;
        let mut found = self.visit(arena, 0, 0)?;
        while let Some(frame) = self.frames.last_mut() {
            let mut settled = false;
            if frame.next < frame.end {
                let (key, link) = Link::split(&self.waiting[frame.next..][..self.stride], words);
                let code = found.unwrap_or_else(|| self.memo.get(key));
                if code == 0 {
                    let at = frame.next;
                    found = self.visit(arena, at, 0)?;
                    continue;
                }
                (found, frame.next) = (None, frame.next + self.stride);
                settled = self.valuation.add(&mut frame.tally, code, link)?;
                if !settled {
                    continue;
                }
            }
            let Some(frame) = self.frames.pop() else { break };
            let (at, start) = self.frames.last().map_or((0, words), |parent| (parent.next, parent.end));
            self.waiting.truncate(start);
            let code = self.valuation.close(frame.tally)?;
            found = match settled || frame.complete {
                true => self.memo.set(&self.waiting[at..][..words], code).map(|()| Some(code))?,
                false => self.visit(arena, at, frame.rounds)?,
            };
        }
        Ok(found.unwrap_or_default())
    }

    /// Expands the key at `at` in `waiting`. Returns its code if that settles it, and otherwise pushes a frame.
    #[inline]
    fn visit(&mut self, arena: &mut Arena, at: usize, rounds: u8) -> Attempt<Option<u64>> {
        let Self { valuation, memo, frames, waiting, stride, key, codes } = self;
        key.iter_mut().zip(&waiting[at..]).for_each(|(word, stored)| *word = *stored);
        let (start, mut room) = (waiting.len(), if frames.len() < SHALLOW { 256_u64 } else { 2 } << rounds.min(40));
        let (mut tally, mut settled, mut complete) = (valuation.open(), false, true);
        let ended = arena.expand(key, |entries| {
            memo.look_up(entries, codes);
            *stride = entries.stride;
            // Nearly every game has one-word entries, and this loop is where its time goes.
            if entries.stride == 1 && !codes.contains(&0) {
                for &code in codes.iter() {
                    if valuation.add(&mut tally, code, Link::default())? {
                        settled = true;
                        break;
                    }
                }
                return Ok(!settled);
            }
            for (entry, &code) in entries.words.chunks_exact(entries.stride).zip(codes.iter()) {
                let (_, link) = Link::split(entry, entries.key_words);
                if code != 0 || link.no_part() {
                    settled =
                        valuation.add(&mut tally, if link.no_part() { valuation.ended(0)? } else { code }, link)?;
                    if settled {
                        break;
                    }
                } else if room > 0 {
                    room -= 1;
                    waiting.extend(entry)?;
                    // The parts of a split count only together.
                    complete &= !link.splits();
                } else {
                    complete = false;
                }
            }
            Ok(!settled && (room > 0 || complete))
        })?;
        if ended.is_none() && !settled && waiting.len() > start {
            frames.push(Frame { tally, next: start, end: waiting.len(), rounds: rounds + 1, complete })?;
            return Ok(memo.set(key, ACTIVE).map(|()| None)?);
        }
        waiting.truncate(start);
        let tallied = valuation.close(tally);
        let code = ended.map_or(tallied, |value| valuation.ended(value))?;
        memo.set(key, code)?;
        Ok(Some(code))
    }
}
