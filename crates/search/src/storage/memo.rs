//! A map from keys to nonzero codes, which takes whichever form is smallest as it fills.

use foregone_codegen::Entries;
use foregone_rules::{Budget, Stop};

use super::{Zeroed, prefetch};

const FIRST_SLOTS: usize = 1 << 9;
/// A dense table is worth this many times the memory of a hash table, as it is faster and never has to grow.
const DENSE_PREMIUM: usize = 4;

pub(crate) struct Memo {
    form: Form,
    key_bits: usize,
    key_words: usize,
    /// The largest code that the form can hold.
    largest: u64,
    /// How many keys a hash table has.
    len: usize,
    budget: Budget,
}

/// Both hash tables probe linearly, and an empty slot is zero.
enum Form {
    /// A byte for every possible key.
    Bytes(Zeroed<u8>),
    /// Four bytes for every possible key.
    Quads(Zeroed<u32>),
    /// A word for each slot: the key in the low bits and the code above it.
    Packed(Zeroed<u64>),
    /// For each slot, the code and then the key.
    Wide(Zeroed<u64>, usize),
}

/// The slot where the search for `key` begins. It grows with the hash, so a rehash writes nearly in order.
#[inline(always)]
fn home(key: &[u64], slots: usize) -> usize {
    let mix = |hash: u64, &word: &u64| {
        let wide = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        (wide as u64 ^ (wide >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    };
    ((u128::from(key.iter().fold(0, mix)) * slots as u128) >> 64) as usize
}

/// The slot that has `key`, or the empty one where it belongs.
#[inline(always)]
fn find_packed(slots: &[u64], key: u64, key_bits: usize, mut slot: usize) -> usize {
    while slots[slot] != 0 && slots[slot] & ((1 << key_bits) - 1) != key {
        slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
    }
    slot
}

/// The first word of the slot that has `key`, or of the empty one where it belongs.
#[inline(always)]
fn find_wide(words: &[u64], key: &[u64], slot: usize) -> usize {
    let mut at = slot * (key.len() + 1);
    while words[at] != 0 && !words[at + 1..][..key.len()].iter().eq(key) {
        at = Some(at + key.len() + 1).filter(|&next| next < words.len()).unwrap_or(0);
    }
    at
}

impl Memo {
    pub fn new(key_bits: usize, budget: &Budget) -> Result<Self, Stop> {
        Self::sized(key_bits, (FIRST_SLOTS / key_bits.div_ceil(64).max(1)).max(4), 7, budget)
    }

    fn sized(key_bits: usize, slots: usize, code: u64, budget: &Budget) -> Result<Self, Stop> {
        let key_words = key_bits.div_ceil(64).max(1);
        let packed = u64::MAX.unbounded_shr(key_bits as u32);
        let keys = 1_usize.checked_shl(key_bits as u32).unwrap_or(usize::MAX);
        let affordable = (slots * 8 * DENSE_PREMIUM).min(budget.memory_left());
        let (form, largest) = match code {
            ..=0xFF if keys <= affordable => (Form::Bytes(Zeroed::new(keys, budget)?), 0xFF),
            ..=0xFFFF_FFFF if keys <= affordable / 4 => (Form::Quads(Zeroed::new(keys, budget)?), 0xFFFF_FFFF),
            _ if code <= packed => (Form::Packed(Zeroed::new(slots, budget)?), packed),
            _ => (Form::Wide(Zeroed::new(slots * (key_words + 1), budget)?, slots), u64::MAX),
        };
        Ok(Self { form, key_bits, key_words, largest, len: 0, budget: budget.clone() })
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    /// The code of `key`, or 0.
    #[inline]
    pub fn get(&self, key: &[u64]) -> u64 {
        match &self.form {
            Form::Bytes(codes) => codes[key[0] as usize].into(),
            Form::Quads(codes) => codes[key[0] as usize].into(),
            Form::Packed(slots) => {
                slots[find_packed(slots, key[0], self.key_bits, home(&key[..1], slots.len()))] >> self.key_bits
            }
            Form::Wide(words, slots) => words[find_wide(words, key, home(key, *slots))],
        }
    }

    /// Fills `codes` with the code of each entry's key. All the slots are requested before any is read.
    #[inline]
    pub fn look_up(&self, entries: Entries, codes: &mut Vec<u64>) {
        codes.clear();
        let firsts = || entries.words.iter().step_by(entries.stride);
        match &self.form {
            Form::Bytes(table) => codes.extend(firsts().map(|&key| u64::from(table[key as usize]))),
            Form::Quads(table) => codes.extend(firsts().map(|&key| u64::from(table[key as usize]))),
            Form::Packed(slots) => {
                codes.extend(
                    firsts()
                        .map(|&key| home(&[key], slots.len()))
                        .inspect(|&slot| prefetch(&slots[slot]))
                        .map(|slot| slot as u64),
                );
                for (code, &key) in codes.iter_mut().zip(firsts()) {
                    *code = slots[find_packed(slots, key, self.key_bits, *code as usize)] >> self.key_bits;
                }
            }
            Form::Wide(words, slots) => {
                let homes = entries.iter().map(|(key, _)| home(key, *slots));
                codes.extend(
                    homes.inspect(|&slot| prefetch(&words[slot * (self.key_words + 1)])).map(|slot| slot as u64),
                );
                for (code, (key, _)) in codes.iter_mut().zip(entries.iter()) {
                    *code = words[find_wide(words, key, *code as usize)];
                }
            }
        }
    }

    #[inline]
    pub fn set(&mut self, key: &[u64], code: u64) -> Result<(), Stop> {
        if code > self.largest || self.len * 4 >= self.slots() * 3 {
            self.rebuild(code)?;
        }
        self.put(key, code);
        Ok(())
    }

    #[inline]
    fn put(&mut self, key: &[u64], code: u64) {
        match &mut self.form {
            Form::Bytes(codes) => codes[key[0] as usize] = code as u8,
            Form::Quads(codes) => codes[key[0] as usize] = code as u32,
            Form::Packed(slots) => {
                let slot = find_packed(slots, key[0], self.key_bits, home(&key[..1], slots.len()));
                self.len += usize::from(slots[slot] == 0);
                slots[slot] = key[0] | code << self.key_bits;
            }
            Form::Wide(words, slots) => {
                let at = find_wide(words, key, home(key, *slots));
                self.len += usize::from(words[at] == 0);
                words[at] = code;
                words[at + 1..][..key.len()].copy_from_slice(key);
            }
        }
    }

    #[inline]
    fn slots(&self) -> usize {
        match &self.form {
            Form::Bytes(_) | Form::Quads(_) => 1 << self.key_bits,
            Form::Packed(slots) => slots.len(),
            Form::Wide(_, slots) => *slots,
        }
    }

    /// Moves to a form with room for another key, and for `code`.
    #[cold]
    fn rebuild(&mut self, code: u64) -> Result<(), Stop> {
        let (mut len, mut largest) = (0_usize, code);
        self.for_each(|_, code| {
            (len, largest) = (len + 1, largest.max(code));
            Ok::<_, Stop>(())
        })?;
        let slots = (2 * len).next_power_of_two().max(FIRST_SLOTS / self.key_words).max(4);
        // Near the memory limit a smaller step may still fit.
        let sized = |slots| Self::sized(self.key_bits, slots, largest, &self.budget);
        let mut larger = sized(slots).or_else(|_| sized(len * 5 / 3 + 4))?;
        self.for_each(|key, code| {
            larger.put(key, code);
            if larger.len % (1 << 16) == 1 { self.budget.check() } else { Ok(()) }
        })?;
        *self = larger;
        Ok(())
    }

    /// Visits every key and its code, in no particular order.
    pub fn for_each<E>(&self, mut visit: impl FnMut(&[u64], u64) -> Result<(), E>) -> Result<(), E> {
        let mut filled = |key: &[u64], code: u64| if code == 0 { Ok(()) } else { visit(key, code) };
        match &self.form {
            Form::Bytes(codes) => (0..).zip(codes.iter()).try_for_each(|(key, &code)| filled(&[key], code.into())),
            Form::Quads(codes) => (0..).zip(codes.iter()).try_for_each(|(key, &code)| filled(&[key], code.into())),
            Form::Packed(slots) => {
                slots.iter().try_for_each(|slot| filled(&[slot & ((1 << self.key_bits) - 1)], slot >> self.key_bits))
            }
            Form::Wide(words, _) => {
                words.chunks_exact(self.key_words + 1).try_for_each(|slot| filled(&slot[1..], slot[0]))
            }
        }
    }
}
