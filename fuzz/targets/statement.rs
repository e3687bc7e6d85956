//! See [`foregone_fuzz::statement`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| foregone_fuzz::statement(input));
