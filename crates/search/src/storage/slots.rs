//! Hash tables that threads share without locks. Both probe linearly, never remove a key, and are never full.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use foregone_rules::{Budget, Stop};

use super::{Zeroed, prefetch};

/// The slots of a packed table that are compared at once, without a branch.
pub(super) const BUCKET: usize = 4;

/// One of `count` places. It grows with the hash, so moving to a larger table writes nearly in order.
#[inline(always)]
fn scatter(key: &[u64], count: usize) -> usize {
    let mix = |hash: u64, &word: &u64| {
        let product = (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (product ^ product >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    };
    ((u128::from(key.iter().fold(0, mix)) * count as u128) >> 64) as usize
}

/// A word for each slot: the key in the high bits, and a nonzero code below it.
pub(super) struct Packed {
    pub buckets: Zeroed<[AtomicU64; BUCKET]>,
    code_bits: u32,
}

impl Packed {
    pub fn new(key_bits: usize, slots: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { buckets: Zeroed::new(slots / BUCKET, budget)?, code_bits: 64 - key_bits as u32 })
    }

    pub fn count(&self) -> usize {
        self.buckets.len() * BUCKET
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View { buckets: &self.buckets, code_bits: self.code_bits }
    }

    /// Moves every key to `larger`, and gives back this table's pages on the way, so that both are never whole at once.
    pub fn move_into(&mut self, larger: &mut Packed, poll: &mut impl FnMut() -> Result<(), Stop>) -> Result<(), Stop> {
        const STRETCH: usize = 1 << 17;
        let larger = larger.view();
        for start in (0..self.buckets.len()).step_by(STRETCH) {
            let end = self.buckets.len().min(start + STRETCH);
            for word in self.buckets[start..end].as_flattened().iter().map(|slot| slot.load(Relaxed)) {
                // An empty slot rewrites an empty slot, which is cheaper than a branch that cannot be predicted.
                let mut bucket = larger.home(word >> self.code_bits);
                while larger.buckets[bucket][BUCKET - 1].load(Relaxed) != 0 {
                    bucket = larger.after(bucket);
                }
                let slots = &larger.buckets[bucket];
                slots[slots[..BUCKET - 1].iter().map(|slot| usize::from(slot.load(Relaxed) != 0)).sum::<usize>()]
                    .store(word, Relaxed);
            }
            self.buckets.discard(start..end);
            poll()?;
        }
        Ok(())
    }

    #[inline]
    pub fn for_slots(&self, mut visit: impl FnMut(&[u64], u64)) {
        let words = self.buckets.as_flattened().iter().map(|slot| slot.load(Relaxed));
        words.for_each(|word| visit(&[word >> self.code_bits], word & ((1 << self.code_bits) - 1)));
    }
}

/// A [`Packed`] table as values that a loop can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    buckets: &'a [[AtomicU64; BUCKET]],
    code_bits: u32,
}

impl View<'_> {
    #[inline(always)]
    pub fn home(&self, key: u64) -> usize {
        scatter(&[key], self.buckets.len())
    }

    /// The home of `key`, which starts on its way into the cache.
    #[inline(always)]
    pub fn request(&self, key: u64) -> usize {
        let home = self.home(key);
        prefetch(self.buckets.as_ptr().wrapping_add(home));
        home
    }

    #[inline(always)]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    #[inline(always)]
    pub fn get(&self, key: u64, mut bucket: usize) -> u64 {
        let (least, codes) = (key << self.code_bits | 1, (1 << self.code_bits) - 1);
        loop {
            let [a, b, c, last] = self.buckets[bucket].each_ref().map(|slot| slot.load(Relaxed));
            // Only the key's own slot is less than `codes` above the least word that it could hold.
            let above = |slot: u64| slot.wrapping_sub(least);
            let nearest = above(a).min(above(b)).min(above(c).min(above(last)));
            if (nearest < codes) | (last == 0) {
                return std::hint::select_unpredictable(nearest < codes, nearest.wrapping_add(1), 0);
            }
            bucket = self.after(bucket);
        }
    }

    /// The first slot that is empty or has `key`, and whether it is empty.
    #[inline(always)]
    fn find(&self, key: u64) -> (&AtomicU64, bool) {
        let mut bucket = self.home(key);
        loop {
            let slots = &self.buckets[bucket];
            let words = slots.each_ref().map(|slot| slot.load(Relaxed));
            let open = words
                .iter()
                .rev()
                .fold(0_u32, |open, &word| open << 1 | u32::from((word == 0) | (word >> self.code_bits == key)));
            if open != 0 {
                let first = open.trailing_zeros() as usize % BUCKET;
                return (&slots[first], words[first] == 0);
            }
            bucket = self.after(bucket);
        }
    }

    /// Returns whether `key` is new.
    #[inline(always)]
    pub fn put(&self, key: u64, code: u64) -> bool {
        let word = key << self.code_bits | code;
        loop {
            match self.find(key) {
                (slot, false) => break slot.store(word, Relaxed),
                (slot, true) if slot.compare_exchange(0, word, Relaxed, Relaxed).is_ok() => return true,
                _ => {}
            }
        }
        false
    }
}

/// For each slot, a code and then the words of a key.
pub(super) struct Wide {
    words: Zeroed<AtomicU64>,
    width: usize,
    count: usize,
}

impl Wide {
    /// The code of a slot whose key is still being written.
    const CLAIMED: u64 = u64::MAX;
    pub const LARGEST: u64 = Self::CLAIMED - 1;

    pub fn new(key_words: usize, count: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { words: Zeroed::new(count * (key_words + 1), budget)?, width: key_words + 1, count })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn key_words(&self) -> usize {
        self.width - 1
    }

    #[inline(always)]
    pub fn home(&self, key: &[u64]) -> usize {
        scatter(key, self.count) * self.width
    }

    #[inline(always)]
    pub fn request(&self, key: &[u64]) -> usize {
        let home = self.home(key);
        prefetch(self.words.as_ptr().wrapping_add(home));
        home
    }

    /// The first slot from `at` on that is empty or has `key`, and its code.
    #[inline(always)]
    fn find(&self, key: &[u64], mut at: usize) -> (&[AtomicU64], u64) {
        loop {
            let slot = &self.words[at..][..self.width];
            match slot[0].load(Acquire) {
                Self::CLAIMED => std::hint::spin_loop(),
                code if code == 0 || slot[1..].iter().zip(key).all(|(stored, &word)| stored.load(Relaxed) == word) => {
                    return (slot, code);
                }
                _ => at = if at + self.width == self.words.len() { 0 } else { at + self.width },
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64], home: usize) -> u64 {
        self.find(key, home).1
    }

    /// Returns whether `key` is new.
    #[inline]
    pub fn put(&self, key: &[u64], code: u64) -> bool {
        loop {
            let (slot, old) = self.find(key, self.home(key));
            if old == 0 {
                if slot[0].compare_exchange(0, Self::CLAIMED, Acquire, Relaxed).is_err() {
                    continue;
                }
                slot[1..].iter().zip(key).for_each(|(stored, &word)| stored.store(word, Relaxed));
            }
            slot[0].store(code, Release);
            return old == 0;
        }
    }

    pub fn for_slots(&self, mut visit: impl FnMut(&[u64], u64)) {
        let mut key = vec![0; self.key_words()];
        for slot in self.words.chunks_exact(self.width) {
            key.iter_mut().zip(&slot[1..]).for_each(|(word, stored)| *word = stored.load(Relaxed));
            visit(&key, slot[0].load(Relaxed));
        }
    }
}
