//! Running compiled code.

use std::hint::select_unpredictable;
use std::sync::Arc;

use foregone_rules::{Budget, Stop};

use crate::Code;
use crate::runtime::{Context, Sink, Status};

/// How many successors are buffered before the sink sees them: enough to overlap their cache misses.
const BATCH: usize = 128;

/// How many words of successors make a [`Batch`] large enough, and how many are too many for one.
const FULL_BATCH: usize = 1 << 10;
const LARGEST_BATCH: usize = 1 << 20;

/// What a position turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    /// An end rule holds. The mover gains this score or, in a game without scores, loses, draws or wins: -1, 0 or 1.
    Ended(i64),
    /// No end rule holds, and there is no legal move.
    Stuck,
    /// The sink was given its successors.
    Moved,
}

/// Why a position could not be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The rules made an error there. [`Game::explain_fault`](foregone_rules::Game::explain_fault) describes it.
    Fault,
    /// A successor does not fit. [`Layout::after_misfit`](crate::Layout::after_misfit) makes room for it.
    Misfit,
    /// The budget ran out.
    Stopped(Stop),
}

/// What a move does besides leading to a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    flags: u64,
    /// What the mover scores.
    pub gain: i64,
}

impl Link {
    pub(crate) const AGAIN: i64 = 1;
    pub(crate) const MORE_PARTS: i64 = 2;
    pub(crate) const NO_PART: i64 = 4;
    pub(crate) const SPLITS: i64 = 8;

    /// Splits one entry of [`Entries::words`] into its key, of `key_words` words, and its link.
    #[inline]
    pub fn split(entry: &[u64], key_words: usize) -> (&[u64], Link) {
        match entry.split_at(key_words) {
            (key, &[flags, gain]) => (key, Link { flags, gain: gain as i64 }),
            (key, _) => (key, Link::default()),
        }
    }

    /// Whether the same player moves next.
    #[inline]
    pub fn again(self) -> bool {
        self.flags & Self::AGAIN as u64 != 0
    }

    /// Whether the move is a `split`.
    #[inline]
    pub fn splits(self) -> bool {
        self.flags & Self::SPLITS as u64 != 0
    }

    /// Whether the next entry is another part of the same split.
    #[inline]
    pub fn more_parts(self) -> bool {
        self.flags & Self::MORE_PARTS as u64 != 0
    }

    /// Whether the move is a split that leaves nothing, so that the key means nothing.
    #[inline]
    pub fn no_part(self) -> bool {
        self.flags & Self::NO_PART as u64 != 0
    }
}

/// Some successors of a position, in the order of the rules.
#[derive(Clone, Copy, Debug)]
pub struct Entries<'a> {
    /// The entries, one after another: a key and then, if the rules have `again`, `gain` or `split`, two more words.
    pub words: &'a [u64],
    /// The words in a key.
    pub key_words: usize,
    /// The words in an entry.
    pub stride: usize,
}

impl<'a> Entries<'a> {
    /// Each successor's key and link.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (&'a [u64], Link)> {
        self.words.chunks_exact(self.stride).map(move |entry| Link::split(entry, self.key_words))
    }
}

/// The successors of several positions.
#[derive(Debug, Default)]
pub struct Batch {
    /// As in [`Entries::words`].
    pub successors: Vec<u64>,
    /// What each position turned out to be, and where its successors end.
    pub expansions: Vec<(Expansion, usize)>,
}

/// Runs [`Code`] on one thread.
pub struct Machine {
    code: Arc<Code>,
    context: Context,
    buffer: Vec<u64>,
    /// A copy of the key with a word to spare, as code reads a field by the two words that it may straddle.
    source: Vec<u64>,
}

// SAFETY: the context's pointers lead only to memory that the machine owns, and to a sink while it is running.
unsafe impl Send for Machine {}

impl Machine {
    /// A machine whose work counts against `budget`.
    pub fn new(code: Arc<Code>, budget: &Budget) -> Self {
        let words = code.stride * (BATCH * 64 / code.stride).clamp(1, BATCH);
        let (buffer, source) = (vec![0; words + 1], vec![0; code.key_words + 1]);
        let mut machine = Self { code, context: Context::new(budget), buffer, source };
        machine.context.buffer = machine.buffer.as_mut_ptr();
        machine.context.full = machine.context.buffer.wrapping_add(words);
        machine
    }

    /// The code that it runs.
    pub fn code(&self) -> &Arc<Code> {
        &self.code
    }

    /// Changes the deadline.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.context.budget = budget.clone();
    }

    /// Tries the end rules at `key`, then hands its successors to `sink` in batches, for as long as that returns true.
    ///
    /// `key` must come from the code's layout: from [`Layout::pack`](crate::Layout::pack), or from an earlier expansion.
    #[inline]
    pub fn expand(&mut self, key: &[u64], mut sink: impl FnMut(Entries) -> bool) -> Result<Expansion, Halt> {
        let (key_words, stride, mut moved) = (self.code.key_words, self.code.stride, false);
        match key {
            [word] => self.source[0] = *word,
            _ => self.source[..key_words].copy_from_slice(key),
        }
        let mut drain = |words: &[u64]| {
            moved = true;
            sink(Entries { words, key_words, stride })
        };
        self.context.cursor = self.context.buffer;
        match self.expand_source(&mut drain)? {
            Status::Ended => return Ok(Expansion::Ended(self.context.result)),
            Status::Running if self.filled() > 0 => _ = drain(&self.buffer[..self.filled()]),
            _ => {}
        }
        Ok(if moved { Expansion::Moved } else { Expansion::Stuck })
    }

    /// Expands the first few of some one-word `keys` into `batch`. A halt is at the first key that it lacks.
    pub fn expand_some(&mut self, keys: &[u64], batch: &mut Batch) -> Result<(), Halt> {
        let (Batch { successors, expansions }, mut start) = (batch, 0);
        successors.clear();
        expansions.clear();
        self.context.cursor = self.context.buffer;
        for &key in keys.iter().take(FULL_BATCH) {
            self.source[0] = key;
            let status = self.expand_source(&mut |words| {
                successors.extend_from_slice(words);
                successors.len() < LARGEST_BATCH
            })?;
            if status == Status::Cut {
                return Err(Halt::Stopped(Stop::Memory));
            }
            let end = successors.len() + self.filled();
            let open = select_unpredictable(end == start, Expansion::Stuck, Expansion::Moved);
            expansions.push((
                select_unpredictable(status == Status::Ended, Expansion::Ended(self.context.result), open),
                end,
            ));
            start = end;
            if end >= FULL_BATCH {
                break;
            }
        }
        successors.extend_from_slice(&self.buffer[..self.filled()]);
        Ok(())
    }

    /// Expands `source`. Its successors follow those in the buffer, which goes to `drain` whenever it is full.
    #[inline(always)]
    fn expand_source(&mut self, drain: &mut Sink) -> Result<Status, Halt> {
        // SAFETY: only the lifetime changes, and the pointer is followed only during the run below.
        self.context.sink = Some(unsafe { std::mem::transmute::<*mut Sink, *mut Sink<'static>>(drain) });
        let (entry, source) = (self.code.expand, self.source.as_ptr());
        // SAFETY: the code was compiled for keys of this width, and writes at most one entry and a word past `cursor`.
        self.run(7 + self.source.len(), |context| unsafe { entry(context, source) })
    }

    /// How many words are in the buffer.
    #[inline(always)]
    fn filled(&self) -> usize {
        (self.context.cursor.addr() - self.context.buffer.addr()) / size_of::<u64>()
    }

    /// Tries the end rules at the one-word keys `base | part`, for each of `parts`.
    ///
    /// Each mark becomes 0 if none holds, else the number of the first that does, counting from 1.
    pub fn mark_ends(&mut self, base: u64, parts: &[u64], marks: &mut [u8]) -> Result<(), Halt> {
        let (entry, count) = (self.code.mark_ends.ok_or(Halt::Fault)?, parts.len().min(marks.len()));
        // SAFETY: the code reads `count` parts and writes `count` marks, and both slices are that long.
        self.run(count, |context| unsafe { entry(context, base, parts.as_ptr(), marks.as_mut_ptr(), count) }).map(drop)
    }

    #[inline(always)]
    fn run(&mut self, work: usize, call: impl FnOnce(&mut Context)) -> Result<Status, Halt> {
        let context = &mut self.context;
        context.reset();
        match (context.work(work), self.code.stack_bytes) {
            (None, _) => {}
            (_, 0) => call(context),
            (_, bytes) => stacker::maybe_grow(bytes, bytes, || call(context)),
        }
        match context.status {
            Status::Fault => Err(Halt::Fault),
            Status::Misfit => Err(Halt::Misfit),
            Status::Stopped => Err(Halt::Stopped(context.stop)),
            status => Ok(status),
        }
    }
}
