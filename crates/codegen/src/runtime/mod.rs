//! What compiled code needs while it runs.
//!
//! Every value is one word. A number, a truth value or a letter is itself; a collection or a tuple is the address of
//! its length, which its elements follow. Collections are immutable, and live in the arena or among the constants.

mod constants;
pub(crate) mod routines;

use foregone_rules::builtins::graphs::Explorer;
use foregone_rules::{Budget, Lease, Stop, limits};

pub(crate) use constants::Constants;

/// How much work passes between looks at the budget. A unit is about one turn of a loop.
const FUEL: i64 = 1 << 16;
const FIRST_CHUNK_WORDS: usize = 1 << 11;

/// Why compiled code returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub(crate) enum Status {
    /// Nothing has interrupted it.
    Running,
    /// An end rule holds, and `result` is its value.
    Ended,
    /// The consumer of successors wants no more.
    Cut,
    /// The rules made an error, which the evaluator can describe.
    Fault,
    /// A successor does not fit the layout.
    Misfit,
    /// The budget ran out, and `stop` says how.
    Stopped,
}

/// Takes a full buffer of successors, and says whether to go on.
pub(crate) type Sink<'a> = dyn FnMut(&[u64]) -> bool + 'a;

/// The state of one thread's run. Compiled code reads and writes the leading fields.
#[repr(C)]
pub(crate) struct Context {
    pub status: Status,
    pub result: i64,
    pub fuel: i64,
    /// How deeply compiled functions are nested.
    pub depth: i64,
    /// The free part of the arena's current chunk.
    pub top: *mut i64,
    pub end: *mut i64,
    /// Where the next successor goes. The buffer is drained once this reaches `full`.
    pub cursor: *mut u64,
    pub full: *mut u64,
    pub buffer: *mut u64,
    pub sink: Option<*mut Sink<'static>>,
    pub stop: Stop,
    pub budget: Budget,
    chunks: Vec<Vec<i64>>,
    /// Elements of collections whose length is not yet known.
    pile: Vec<i64>,
    lease: Lease,
    explorer: Explorer,
    divisors: Vec<u64>,
}

impl Context {
    pub fn new(budget: &Budget) -> Self {
        Self {
            status: Status::Running,
            result: 0,
            fuel: FUEL,
            depth: 0,
            top: std::ptr::null_mut(),
            end: std::ptr::null_mut(),
            cursor: std::ptr::null_mut(),
            full: std::ptr::null_mut(),
            buffer: std::ptr::null_mut(),
            sink: None,
            stop: Stop::Time,
            budget: budget.clone(),
            chunks: vec![vec![0; FIRST_CHUNK_WORDS]],
            pile: Vec::new(),
            lease: budget.lease(),
            explorer: Explorer::default(),
            divisors: Vec::new(),
        }
    }

    /// Forgets everything about the last position.
    #[inline]
    pub fn reset(&mut self) {
        (self.status, self.depth) = (Status::Running, 0);
        self.pile.clear();
        self.enter_chunk(0);
    }

    #[inline]
    fn enter_chunk(&mut self, index: usize) {
        let chunk = &mut self.chunks[index];
        self.top = chunk.as_mut_ptr();
        self.end = self.top.wrapping_add(chunk.len());
    }

    fn stopped<T>(&mut self, result: Result<T, Stop>) -> Option<T> {
        result.map_err(|stop| (self.status, self.stop) = (Status::Stopped, stop)).ok()
    }

    /// Accounts for `units` of work, and fails if the budget has run out.
    #[inline]
    pub fn work(&mut self, units: usize) -> Option<()> {
        self.fuel -= units as i64;
        if self.fuel < 0 {
            self.fuel = FUEL;
            self.stopped(self.budget.check())?;
        }
        Some(())
    }

    fn book(&mut self, more_words: usize) -> Option<()> {
        let words = self.chunks.iter().map(Vec::len).sum::<usize>() + self.pile.capacity() + more_words;
        let booked = self.lease.resize(words * size_of::<i64>());
        self.stopped(booked)
    }

    /// A collection of `len` elements that are yet to be written.
    fn allocate(&mut self, len: usize) -> Option<*mut i64> {
        self.work(Some(len).filter(|&len| len <= limits::ELEMENTS)?)?;
        while self.end.addr() - self.top.addr() < (len + 1) * size_of::<i64>() {
            // Compiled code frees by restoring `top` and `end`, so the current chunk is known only by its end.
            let next = 1 + self.chunks.iter().position(|chunk| chunk.as_ptr().wrapping_add(chunk.len()) == self.end)?;
            if next == self.chunks.len() {
                let words = (len + 1).max(FIRST_CHUNK_WORDS << next.min(12));
                self.book(words)?;
                self.chunks.push(vec![0; words]);
            }
            self.enter_chunk(next);
        }
        let address = self.top;
        // SAFETY: the loop left room for the length and `len` elements between `top` and `end`, inside one chunk.
        unsafe {
            address.write(len as i64);
            self.top = address.add(len + 1);
        }
        Some(address)
    }

    /// The collection of `items`, of which there are at most `most`.
    fn collection(&mut self, most: usize, items: impl Iterator<Item = i64>) -> Option<i64> {
        let address = self.allocate(most)?;
        // SAFETY: `allocate` returned room for a length and `most` elements, and nothing else refers to it yet.
        let words = unsafe { std::slice::from_raw_parts_mut(address, most + 1) };
        words[0] = words[1..].iter_mut().zip(items).map(|(word, item)| *word = item).count() as i64;
        Some(address.expose_provenance() as i64)
    }

    fn push(&mut self, item: i64) -> Option<()> {
        if self.pile.len() == self.pile.capacity() {
            self.book(self.pile.len())?;
        }
        self.pile.push(item);
        Some(())
    }

    /// The collection of what was pushed after the pile was `start` high.
    fn gather(&mut self, start: usize) -> Option<i64> {
        let mut pile = std::mem::take(&mut self.pile);
        let gathered = self.collection(pile.len() - start, pile.drain(start..));
        self.pile = pile;
        gathered
    }
}
