//! The fixed limits of the language. Input past one is refused with a message that names it.

/// The largest rules file, in bytes.
pub const FILE_BYTES: usize = 1 << 20;
/// How deeply expressions and types may nest. Each operator of `a + b + c` counts as a level.
pub const NESTING: usize = 200;
/// The most operators and operands that rules may expand to.
pub const EXPRESSIONS: usize = 2_000_000;
/// The most variables, the most functions, and the most statements in one move.
pub const DECLARATIONS: usize = 1_000;
/// The most digits in an integer that is written out.
pub const DIGITS: usize = 100_000;
/// The most bits in an integer that is computed.
pub const INTEGER_BITS: usize = 1 << 20;
/// The most elements in one list, set or string, and at all depths of a given or a starting value.
pub const ELEMENTS: usize = 1 << 24;
/// How deeply calls of `def` functions may nest.
pub const CALL_DEPTH: usize = 10_000;

pub(crate) fn too_deep() -> crate::Error {
    crate::Error::invalid(format!("this is nested deeper than the limit of {NESTING} levels"))
}

pub(crate) fn too_many_declared(what: &str) -> crate::Error {
    crate::Error::invalid(format!("there are more than the limit of {DECLARATIONS} {what}"))
}

/// Runs one level of a recursion over rules, on a fresh stack if the current one is nearly used up.
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}

pub(crate) fn check_digits(number: &str) -> crate::Result<()> {
    if number.trim_start_matches('-').len() > DIGITS {
        return Err(crate::Error::invalid(format!("this number is longer than the limit of {DIGITS} digits")));
    }
    Ok(())
}

pub(crate) fn too_many() -> crate::Error {
    crate::Error::too_large(format!("this collection would have more than the limit of {ELEMENTS} elements"))
}

/// The error for a number that search cannot hold.
pub fn overflow() -> crate::Error {
    crate::Error::too_large("overflow: search works in 64 bits, and this number does not fit")
}
