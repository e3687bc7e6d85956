//! Arrays that start as zeros.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use foregone_rules::{Budget, Lease, Stop};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// An array of fixed length whose pages cost nothing until they are touched.
pub(crate) struct Zeroed<T> {
    map: MmapMut,
    len: usize,
    _lease: Lease,
    _element: PhantomData<T>,
}

impl<T: Zeroable> Zeroed<T> {
    pub fn new(len: usize, budget: &Budget) -> Result<Self, Stop> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let lease = budget.reserve(bytes)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| Stop::Memory)?;
        // Random access to a large table is otherwise bound by page faults and by misses in the TLB.
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self { map, len, _lease: lease, _element: PhantomData })
    }

    /// Takes all the pages now. A page that is first read and then written faults twice, and interrupts every thread.
    pub fn populate(&self) {
        #[cfg(target_os = "linux")]
        drop(self.map.advise(memmap2::Advice::PopulateWrite));
    }

    /// Gives back the pages of elements that are no longer needed. They may read as zeros afterwards.
    pub fn discard(&mut self, elements: std::ops::Range<usize>) {
        let (start, bytes) = (elements.start * size_of::<T>(), size_of_val(&self[elements]));
        #[cfg(target_os = "linux")]
        if start.is_multiple_of(HUGE_PAGE) && bytes.is_multiple_of(HUGE_PAGE) {
            // SAFETY: nothing else borrows the map, the range is whole pages of it, and zeros are valid elements.
            _ = unsafe { self.map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, bytes) };
        }
        let _ = (start, bytes);
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned and holds `len` elements, which start as valid zeros and are written only as `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the map is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}
