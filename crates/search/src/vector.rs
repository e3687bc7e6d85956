//! Choosing vector instructions at run time.

/// Runs `work` compiled for the widest vectors that this processor has.
///
/// That reaches only as far as inlining does: mark the closure, and what it calls in its loops, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnMut() -> T) -> T {
    // Handing pulp the closure itself would call it through a shim that is not inlined.
    struct Work<F>(F);

    impl<T, F: FnMut() -> T> pulp::WithSimd for Work<F> {
        type Output = T;

        #[inline(always)]
        fn with_simd<S: pulp::Simd>(mut self, _: S) -> T {
            self.0()
        }
    }

    pulp::Arch::new().dispatch(Work(work))
}
