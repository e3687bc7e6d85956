//! Numbers distinct slices in order of arrival, without an allocation for each.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

const VACANT: u32 = u32::MAX;

pub(super) struct Interner<T> {
    items: Vec<T>,
    /// Slice `id` is `items[bounds[id]..bounds[id + 1]]`.
    bounds: Vec<usize>,
    /// Open addressing: the low half of a hash, and an id.
    slots: Vec<(u32, u32)>,
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub fn with_capacity(slices: usize) -> Self {
        let mut bounds = Vec::with_capacity(slices + 1);
        bounds.push(0);
        Self {
            items: Vec::with_capacity(2 * slices),
            bounds,
            slots: vec![(0, VACANT); (2 * slices).next_power_of_two()],
        }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn get(&self, id: usize) -> &[T] {
        &self.items[self.bounds[id]..self.bounds[id + 1]]
    }

    /// Every slice, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + (self.bounds.capacity() + self.slots.len()) * 8
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.bounds.truncate(1);
        self.slots.fill((0, VACANT));
    }

    #[inline]
    pub fn intern(&mut self, slice: &[T]) -> u32 {
        let hash = FxBuildHasher.hash_one(slice) as u32;
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at].1 != VACANT {
            let (seen, id) = self.slots[at];
            if seen == hash && self.get(id as usize).iter().eq(slice) {
                return id;
            }
            at = (at + 1) & mask;
        }
        let id = self.len() as u32;
        self.slots[at] = (hash, id);
        self.items.extend_from_slice(slice);
        self.bounds.push(self.items.len());
        if 2 * self.len() > self.slots.len() {
            self.grow();
        }
        id
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![(0, VACANT); 4 * self.slots.len()];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|slot| slot.1 != VACANT) {
            let mut at = slot.0 as usize & mask;
            while slots[at].1 != VACANT {
                at = (at + 1) & mask;
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}
