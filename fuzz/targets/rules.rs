//! See [`foregone_fuzz::rules`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| foregone_fuzz::rules(input));
