//! See [`foregone_fuzz::values`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| foregone_fuzz::values(input));
