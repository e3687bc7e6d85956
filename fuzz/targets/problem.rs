//! See [`foregone_fuzz::problem`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| foregone_fuzz::problem(input));
