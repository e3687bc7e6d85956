//! Large structures, each booked against the budget before it is allocated.

mod buffer;
mod census;
mod memo;
mod slots;
mod zeroed;

pub(crate) use buffer::{Buffer, Selection};
pub(crate) use census::Census;
pub(crate) use memo::{Booking, Memo};
pub(crate) use zeroed::Zeroed;

/// Starts to fetch the cache line of `item`.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, and every x86-64 processor has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
    }
    let _ = item;
}
