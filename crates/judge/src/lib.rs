//! Problem packages, compilers, sandbox and verdicts.
