//! Vectors that grow only as far as the budget allows.

use std::ops::{Deref, DerefMut};

use foregone_rules::{Budget, Lease, Stop};

pub(crate) struct Buffer<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Buffer<T> {
    pub fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), lease: budget.lease() }
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        if self.items.capacity() - self.items.len() < more { self.grow(more) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Stop> {
        let more = more.max(self.items.len() / 2).max(64);
        self.lease.resize((self.items.len() + more).saturating_mul(size_of::<T>()))?;
        self.items.try_reserve_exact(more).map_err(|_| Stop::Memory)
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        self.reserve(1).map(|()| self.items.push(item))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}

impl<T: Copy> Buffer<T> {
    #[inline(always)]
    pub fn extend(&mut self, items: &[T]) -> Result<(), Stop> {
        match items {
            // Most keys are one word, and a call to copy it would cost more than the rest of a push.
            &[item] => self.push(item),
            _ => self.reserve(items.len()).map(|()| self.items.extend_from_slice(items)),
        }
    }

    /// Lets `select` append some of `most` items, and returns how many it did.
    #[inline(always)]
    pub fn append_some(&mut self, most: usize, select: impl FnOnce(&mut Selection<T>)) -> Result<usize, Stop> {
        self.reserve(most)?;
        let mut selection = Selection { spare: self.items.spare_capacity_mut(), len: 0 };
        select(&mut selection);
        let added = selection.len;
        // SAFETY: a selection counts only items that it has written, one after another from the old length on.
        unsafe { self.items.set_len(self.items.len() + added) };
        Ok(added)
    }
}

/// The end of a buffer, for filtering into without a branch.
pub(crate) struct Selection<'a, T> {
    spare: &'a mut [std::mem::MaybeUninit<T>],
    len: usize,
}

impl<T: Copy> Selection<'_, T> {
    #[inline(always)]
    pub fn write_if(&mut self, wanted: bool, items: &[T]) {
        self.spare[self.len..][..items.len()].write_copy_of_slice(items);
        self.len += usize::from(wanted) * items.len();
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
