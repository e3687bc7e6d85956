//! See [`foregone_fuzz::engines`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: u64| foregone_fuzz::engines(input));
