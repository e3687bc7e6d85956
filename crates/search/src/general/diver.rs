//! One thread's depth-first search, on a stack of its own.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foregone_codegen::{Entries, Link};
use foregone_rules::{Budget, Stop};

use super::valuation::{ACTIVE, Valuation};
use super::{Arena, Attempt, Interrupt};
use crate::storage::{Booking, Buffer, Memo};
use crate::vector::vectorised;

/// Below this depth a position keeps few of its unknown successors, and is expanded again for the rest. In a deep game
/// they are mostly known by then, and keeping them all would take memory for every move of every level.
const SHALLOW: usize = 1 << 12;
/// A follower gives up at this depth. It cannot tell a cycle, and there is little to share in so narrow a game.
const FOLLOWER_DEPTH: usize = 1 << 14;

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

/// What one expansion has found so far.
struct Survey {
    tally: i64,
    /// How many more unknown successors are kept.
    room: usize,
    complete: bool,
}

pub(super) struct Diver<V> {
    pub valuation: V,
    /// 0 for the leader, which alone marks the positions on its stack. Followers take successors in other orders.
    rank: usize,
    frames: Buffer<Frame>,
    /// The root's key, then the unknown successors of each frame.
    waiting: Buffer<u64>,
    stride: usize,
    key: Vec<u64>,
    /// Room for the codes of a batch of successors.
    codes: Vec<u64>,
    /// The code of the position that was finished last, until its parent takes it; or 0.
    found: u64,
    pub booking: Booking,
    /// A code for `key` that the memo had no room for.
    unstored: Option<u64>,
}

impl<V: Valuation> Diver<V> {
    pub fn new(valuation: V, rank: usize, budget: &Budget) -> Self {
        let (frames, waiting) = (Buffer::new(budget), Buffer::new(budget));
        Self {
            valuation,
            rank,
            frames,
            waiting,
            stride: 0,
            key: Vec::new(),
            codes: Vec::new(),
            found: 0,
            booking: Booking::default(),
            unstored: None,
        }
    }

    pub fn start(&mut self, root: &[u64]) -> Result<(), Stop> {
        self.found = 0;
        self.key.resize(root.len(), 0);
        self.waiting.truncate(0);
        self.waiting.extend(root)
    }

    /// How many moves it is from the root.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Stores the code that made this diver pause, if one did. Returns whether the memo may have been rebuilt for it.
    pub fn catch_up(&mut self, memo: &mut Memo) -> Result<bool, Stop> {
        self.unstored.take().map_or(Ok(false), |code| memo.set(&self.key, code, &mut self.booking).map(|()| true))
    }

    /// Searches on for at most `steps` steps, or until `pause` is set. Returns the root's code once it is known.
    ///
    /// `PLAIN` says that an entry is one word, which is so for most games and makes every slice here a register.
    pub fn dive<const PLAIN: bool>(
        &mut self,
        arena: &mut Arena,
        memo: &Memo,
        pause: &AtomicBool,
        steps: usize,
    ) -> Attempt<Option<u64>> {
        let words = if PLAIN { 1 } else { self.key.len() };
        for _ in 0..steps {
            if self.unstored.is_some() || pause.load(Relaxed) {
                break;
            }
            let stride = if PLAIN { 1 } else { self.stride };
            let Some(frame) = self.frames.last_mut() else {
                if self.found != 0 {
                    return Ok(Some(self.found));
                }
                self.visit::<PLAIN>(arena, memo, 0, 0)?;
                continue;
            };
            while frame.next < frame.end && !self.valuation.is_settled(frame.tally) {
                let (key, link) = Link::split(&self.waiting[frame.next..][..stride], words);
                match if self.found == 0 { memo.get(key) } else { std::mem::take(&mut self.found) } {
                    ACTIVE if self.rank == 0 => self.valuation.add_cycle(&mut frame.tally)?,
                    0 | ACTIVE => break,
                    code => self.valuation.add(&mut frame.tally, code, link),
                }
                frame.next += stride;
            }
            let settled = self.valuation.is_settled(frame.tally);
            if frame.next < frame.end && !settled {
                let next = frame.next;
                self.visit::<PLAIN>(arena, memo, next, 0)?;
            } else if let Some(frame) = self.frames.pop() {
                let (at, start) = self.frames.last().map_or((0, words), |parent| (parent.next, parent.end));
                self.waiting.truncate(start);
                if settled || frame.complete {
                    let code = self.valuation.close(frame.tally)?;
                    self.take_key::<PLAIN>(at);
                    self.finish::<PLAIN>(memo, code);
                } else {
                    self.valuation.discard(frame.tally);
                    self.visit::<PLAIN>(arena, memo, at, frame.rounds)?;
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn take_key<const PLAIN: bool>(&mut self, at: usize) {
        let words = if PLAIN { 1 } else { self.key.len() };
        self.key[..words].copy_from_slice(&self.waiting[at..][..words]);
    }

    #[inline(always)]
    fn store<const PLAIN: bool>(&mut self, memo: &Memo, code: u64) {
        if !memo.try_set(if PLAIN { &self.key[..1] } else { &self.key }, code, &mut self.booking) {
            self.unstored = Some(code);
        }
    }

    #[inline(always)]
    fn finish<const PLAIN: bool>(&mut self, memo: &Memo, code: u64) {
        self.found = code;
        self.store::<PLAIN>(memo, code);
    }

    /// Expands the key at `at` in `waiting`, and either finishes it or pushes a frame.
    #[inline(always)]
    fn visit<const PLAIN: bool>(&mut self, arena: &mut Arena, memo: &Memo, at: usize, rounds: u8) -> Attempt<()> {
        self.take_key::<PLAIN>(at);
        let Self { valuation, waiting, stride, key, codes, rank, .. } = self;
        let (start, room) = (waiting.len(), if self.frames.len() < SHALLOW { 256 } else { 2 } << rounds.min(40));
        let mut survey = Survey { tally: valuation.open(), room, complete: true };
        let ended = arena.expand(if PLAIN { &key[..1] } else { key }, |entries| {
            *stride = entries.stride;
            vectorised(
                #[inline(always)]
                || survey.examine::<PLAIN>(entries, (memo, codes), valuation, waiting, *rank == 0),
            )
        })?;
        if ended.is_none() && waiting.len() > start && !valuation.is_settled(survey.tally) {
            self.frames.push(Frame {
                tally: survey.tally,
                next: start,
                end: waiting.len(),
                rounds: rounds + 1,
                complete: survey.complete,
            })?;
            match self.rank {
                0 => self.store::<PLAIN>(memo, ACTIVE),
                _ if self.frames.len() > FOLLOWER_DEPTH => return Err(Interrupt::Weary),
                _ => self.reorder(start),
            }
            return Ok(());
        }
        waiting.truncate(start);
        let code = match ended {
            Some(value) => {
                valuation.discard(survey.tally);
                valuation.ended(value)?
            }
            None => valuation.close(survey.tally)?,
        };
        self.finish::<PLAIN>(memo, code);
        Ok(())
    }

    /// Shuffles the entries from `start` on, so that threads spread over the game rather than tread on each other.
    #[inline]
    fn reorder(&mut self, start: usize) {
        let (entries, stride) = (&mut self.waiting[start..], self.stride);
        if self.rank % 2 == 1 {
            entries.reverse();
            entries.chunks_exact_mut(stride).filter(|_| stride > 1).for_each(<[u64]>::reverse);
        }
        if self.rank > 1 {
            entries.rotate_left(stride * (self.rank / 2 * (1 + self.frames.len()) % (entries.len() / stride)));
        }
    }
}

impl Survey {
    /// Counts the known successors among `entries` and keeps the others. Returns whether more are wanted.
    #[inline(always)]
    fn examine<const PLAIN: bool>(
        &mut self,
        entries: Entries,
        (memo, room): (&Memo, &mut Vec<u64>),
        valuation: &mut impl Valuation,
        waiting: &mut Buffer<u64>,
        leads: bool,
    ) -> Attempt<bool> {
        let (stride, words) = if PLAIN { (1, 1) } else { (entries.stride, entries.key_words) };
        let (codes, least_known) =
            (&mut *memo.look_up(entries.words, stride, room), if leads { ACTIVE } else { ACTIVE + 1 });
        let (mut tally, mut torn) = (self.tally, false);
        if stride == words {
            valuation.add_all(&mut tally, codes);
        } else {
            for ((_, link), code) in entries.iter().zip(&mut *codes) {
                if link.no_part() {
                    *code = valuation.ended(0)?;
                }
                // The parts of a split count only together.
                torn |= link.splits() && *code < least_known;
                valuation.add(&mut tally, *code, link);
            }
        }
        let mut kept = 0;
        if codes.iter().fold(false, |open, &code| open | (code <= ACTIVE)) {
            let mut cycle = false;
            kept = waiting.append_some(
                entries.words.len(),
                #[inline(always)]
                |unknown| {
                    for (entry, &code) in entries.words.chunks_exact(stride).zip(&*codes) {
                        unknown.write_if(code < least_known, entry);
                        cycle |= code == ACTIVE;
                    }
                },
            )? / stride;
            if cycle && leads {
                valuation.add_cycle(&mut tally)?;
            }
        }
        waiting.truncate(waiting.len() - kept.saturating_sub(self.room) * stride);
        *self = Survey {
            tally,
            room: self.room.saturating_sub(kept),
            complete: self.complete && !torn && kept <= self.room,
        };
        Ok(!valuation.is_settled(tally) && (self.room > 0 || self.complete))
    }
}
