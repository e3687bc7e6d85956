//! A map from keys to nonzero codes, which takes whichever form is smallest as it fills.
//!
//! Threads may read and write it at once. Only growing needs it alone, so a writer books room for a batch of keys in
//! advance, and stops for [`Memo::make_room`] when there is none.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicUsize};

use foregone_rules::{Budget, Stop};

use super::Zeroed;
use super::slots::{BUCKET, Packed, Wide};

const FIRST_WORDS: usize = 1 << 10;
/// A dense table is faster and never has to grow, so it is worth four times the memory of a hash table, up to this
/// many bytes more.
const DENSE_PREMIUM: usize = 64 << 20;
/// A hash table doubles up to this many slots, and then grows by the square root of two, to waste less.
const DOUBLING: usize = 1 << 22;
/// How many keys ahead of a long run of writes the slots are requested.
const AHEAD: usize = 24;

pub(crate) struct Memo {
    form: Form,
    key_bits: usize,
    /// The largest code that the form can hold.
    largest: u64,
    /// How many more keys may be booked.
    room: AtomicUsize,
    budget: Budget,
}

enum Form {
    /// A byte for every possible key.
    Bytes(Zeroed<AtomicU8>),
    /// Four bytes for every possible key.
    Quads(Zeroed<AtomicU32>),
    Packed(Packed),
    Wide(Wide),
}

/// How many new keys one writer may still add.
#[derive(Default)]
pub(crate) struct Booking(usize);

impl Memo {
    pub fn new(key_bits: usize, budget: &Budget) -> Result<Self, Stop> {
        Self::sized(key_bits, FIRST_WORDS / key_bits.div_ceil(64).max(1), 7, budget)
    }

    /// A memo that can take this many keys before it has to grow.
    pub fn with_room(key_bits: usize, keys: usize, budget: &Budget) -> Result<Self, Stop> {
        let memo = Self::sized(key_bits, keys.saturating_mul(3) / 2, 7, budget)?;
        match &memo.form {
            Form::Bytes(codes) => codes.populate(),
            Form::Packed(slots) => slots.buckets.populate(),
            Form::Quads(_) | Form::Wide(_) => {}
        }
        Ok(memo)
    }

    /// Whether a search that has found this many keys, and is far from done, should take a byte for every key.
    pub fn is_better_dense(key_bits: usize, found: usize, budget: &Budget) -> bool {
        key_bits < 40 && 1 << key_bits <= (128 * found).min(16 * found + DENSE_PREMIUM).min(budget.memory_left() / 2)
    }

    fn sized(key_bits: usize, slots: usize, code: u64, budget: &Budget) -> Result<Self, Stop> {
        let slots = slots.next_multiple_of(BUCKET).max(2 * BUCKET);
        let keys = 1_usize.checked_shl(key_bits as u32).unwrap_or(usize::MAX);
        let (affordable, packed) = (
            (slots * 32).min(slots * 8 + DENSE_PREMIUM).min(budget.memory_left()),
            u64::MAX.unbounded_shr(key_bits as u32),
        );
        let (form, largest, room) = match code {
            ..=0xFF if keys <= affordable => (Form::Bytes(Zeroed::new(keys, budget)?), 0xFF, usize::MAX),
            ..=0xFFFF_FFFF if keys <= affordable / 4 => {
                (Form::Quads(Zeroed::new(keys, budget)?), 0xFFFF_FFFF, usize::MAX)
            }
            _ if code <= packed && key_bits > 0 => {
                (Form::Packed(Packed::new(key_bits, slots, budget)?), packed, slots * 4 / 5)
            }
            _ => (Form::Wide(Wide::new(key_bits.div_ceil(64).max(1), slots, budget)?), Wide::LARGEST, slots * 2 / 3),
        };
        Ok(Self { form, key_bits, largest, room: room.into(), budget: budget.clone() })
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    /// The code of `key`, or 0.
    #[inline(always)]
    pub fn get(&self, key: &[u64]) -> u64 {
        match &self.form {
            Form::Bytes(codes) => place(codes, key[0]).load(Relaxed).into(),
            Form::Quads(codes) => place(codes, key[0]).load(Relaxed).into(),
            Form::Packed(slots) => slots.view().get(key[0], slots.view().home(key[0])),
            Form::Wide(slots) => slots.get(key, slots.home(key)),
        }
    }

    /// The code of each entry of `stride` words, in `room`. Cache misses overlap, which is why they come in bulk.
    #[inline(always)]
    pub fn look_up<'a>(&self, entries: &[u64], stride: usize, room: &'a mut Vec<u64>) -> &'a mut [u64] {
        let count = entries.len() / stride;
        if room.len() < count {
            room.resize(count, 0);
        }
        let (codes, entries) = (&mut room[..count], entries.chunks_exact(stride));
        match &self.form {
            Form::Bytes(table) => {
                let table = &table[..];
                codes
                    .iter_mut()
                    .zip(entries)
                    .for_each(|(code, entry)| *code = place(table, entry[0]).load(Relaxed).into());
            }
            Form::Quads(table) => {
                let table = &table[..];
                codes
                    .iter_mut()
                    .zip(entries)
                    .for_each(|(code, entry)| *code = place(table, entry[0]).load(Relaxed).into());
            }
            Form::Packed(slots) => {
                let slots = slots.view();
                codes.iter_mut().zip(entries.clone()).for_each(|(home, entry)| *home = slots.request(entry[0]) as u64);
                codes.iter_mut().zip(entries).for_each(|(code, entry)| *code = slots.get(entry[0], *code as usize));
            }
            Form::Wide(slots) => {
                let keys = entries.map(|entry| &entry[..slots.key_words()]);
                codes.iter_mut().zip(keys.clone()).for_each(|(home, key)| *home = slots.request(key) as u64);
                codes.iter_mut().zip(keys).for_each(|(code, key)| *code = slots.get(key, *code as usize));
            }
        }
        codes
    }

    /// Stores `code` unless the memo first has to [make room](Memo::make_room).
    #[inline(always)]
    #[must_use]
    pub fn try_set(&self, key: &[u64], code: u64, booking: &mut Booking) -> bool {
        let fits = code <= self.largest && (booking.0 > 0 || self.book(booking, 1));
        if fits {
            booking.0 -= usize::from(self.put(key, code));
        }
        fits
    }

    /// Like [`Memo::try_set`], for the one-word key of each entry of `stride` words, all or none of them.
    ///
    /// `code` takes an entry's index. `stored` is told each key, and whether it is new.
    #[inline(always)]
    #[must_use]
    pub fn try_set_all(
        &self,
        entries: &[u64],
        stride: usize,
        code: impl Fn(usize) -> u64,
        booking: &mut Booking,
        mut stored: impl FnMut(u64, bool),
    ) -> bool {
        let (keys, count) = (entries.chunks_exact(stride).map(|entry| entry[0]).enumerate(), entries.len() / stride);
        if (0..count).fold(0, |most, index| most.max(code(index))) > self.largest
            || booking.0 < count && !self.book(booking, count)
        {
            return false;
        }
        match &self.form {
            Form::Bytes(codes) => {
                let codes = &codes[..];
                for (index, key) in keys {
                    let slot = place(codes, key);
                    stored(key, slot.load(Relaxed) == 0);
                    slot.store(code(index) as u8, Relaxed);
                }
            }
            Form::Packed(slots) => {
                let (slots, mut added) = (slots.view(), 0);
                keys.clone().take(AHEAD).for_each(|(_, key)| _ = slots.request(key));
                for (index, key) in keys {
                    entries.get((index + AHEAD) * stride).into_iter().for_each(|&later| _ = slots.request(later));
                    let is_new = slots.put(key, code(index));
                    added += usize::from(is_new);
                    stored(key, is_new);
                }
                booking.0 -= added;
            }
            _ => {
                for (index, key) in keys {
                    stored(key, self.get(&[key]) == 0);
                    booking.0 -= usize::from(self.put(&[key], code(index)));
                }
            }
        }
        true
    }

    /// Keeps the one-word `keys` that have `code`.
    #[inline]
    pub fn retain(&self, keys: &mut Vec<u64>, code: u64) {
        let mut kept = 0;
        for (index, found) in self.look_up(keys, 1, &mut Vec::new()).iter().enumerate() {
            (keys[kept], kept) = (keys[index], kept + usize::from(*found == code));
        }
        keys.truncate(kept);
    }

    /// Books more room, and returns whether `booking` then has enough for `keys`.
    #[cold]
    fn book(&self, booking: &mut Booking, keys: usize) -> bool {
        let batch = keys.max(256);
        let before = self.room.fetch_update(Relaxed, Relaxed, |room| Some(room.saturating_sub(batch)));
        booking.0 += before.map_or(0, |room| room.min(batch));
        booking.0 >= keys
    }

    /// Stores `code`, and grows if it must.
    #[inline]
    pub fn set(&mut self, key: &[u64], code: u64, booking: &mut Booking) -> Result<(), Stop> {
        while !self.try_set(key, code, booking) {
            *booking = Booking::default();
            self.make_room(code)?;
        }
        Ok(())
    }

    /// Returns whether that took a slot of a hash table.
    #[inline(always)]
    fn put(&self, key: &[u64], code: u64) -> bool {
        match &self.form {
            Form::Bytes(codes) => place(codes, key[0]).store(code as u8, Relaxed),
            Form::Quads(codes) => place(codes, key[0]).store(code as u32, Relaxed),
            Form::Packed(slots) => return slots.view().put(key[0], code),
            Form::Wide(slots) => return slots.put(key, code),
        }
        false
    }

    /// Moves to a form with room for more keys, and for `code`. Bookings are void afterwards, and so is the memo if
    /// this fails.
    #[cold]
    fn make_room(&mut self, code: u64) -> Result<(), Stop> {
        let full = *self.room.get_mut() == 0;
        let (mut len, mut largest) = (0, code);
        self.for_each(|_, code| (len, largest) = (len + 1, largest.max(code)));
        let slots = match &self.form {
            Form::Bytes(_) | Form::Quads(_) => (2 * len).max(FIRST_WORDS),
            Form::Packed(slots) => slots.count(),
            Form::Wide(slots) => slots.count(),
        };
        let slots = if !full {
            slots.max(len * 7 / 4)
        } else if slots < DOUBLING {
            2 * slots
        } else {
            slots * 99 / 70
        };
        let mut larger = Self::sized(self.key_bits, slots, largest, &self.budget)?;
        *larger.room.get_mut() -= len;
        let budget = self.budget.clone();
        let mut poll = || budget.check();
        match (&mut self.form, &mut larger.form) {
            (Form::Packed(old), Form::Packed(new)) => old.move_into(new, &mut poll)?,
            _ => self.for_each(|key, code| _ = larger.put(key, code)),
        }
        *self = larger;
        Ok(())
    }

    /// Visits every key and its code, in no particular order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(&[u64], u64)) {
        self.for_slots(|key, code| {
            if code != 0 {
                visit(key, code)
            }
        });
    }

    /// Also visits the empty slots, with code 0, for a caller that can do without a branch.
    #[inline]
    pub fn for_slots(&self, mut visit: impl FnMut(&[u64], u64)) {
        match &self.form {
            Form::Bytes(codes) => {
                (0..codes.len() as u64).for_each(|key| visit(&[key], place(codes, key).load(Relaxed).into()))
            }
            Form::Quads(codes) => {
                (0..codes.len() as u64).for_each(|key| visit(&[key], place(codes, key).load(Relaxed).into()))
            }
            Form::Packed(slots) => slots.for_slots(visit),
            Form::Wide(slots) => slots.for_slots(visit),
        }
    }
}

/// The element for `key` in a dense table. Successors often differ by powers of two, and would then all compete for one
/// set of the cache; this permutes the cache lines so that they do not.
#[inline(always)]
fn place<T>(table: &[T], key: u64) -> &T {
    &table[(key ^ ((key >> 6 ^ key >> 13) & !63)) as usize]
}
