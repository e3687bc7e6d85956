//! Judges programs: problem packages, compilers, a sandbox and verdicts. It knows nothing of games.
//!
//! ```no_run
//! use foregone_judge::{Options, Package, Submission};
//!
//! let package = Package::open("hello.zip".as_ref())?;
//! let submission = Submission::open("hello.cpp".as_ref())?;
//! let report = package.problem.judge(&submission, &Options::default(), |case| println!("{}", case.name))?;
//! println!("{}", report.verdict);
//! # Ok::<(), foregone_judge::Error>(())
//! ```
//!
//! To run on an input of the user's own, see [`Problem::compile`] and [`Program::run`]. Every call blocks, can be
//! stopped with a [`Cancel`], and may be made from any number of threads. The crate builds everywhere, but runs
//! programs only on Linux; elsewhere it returns [`Error::Unconfined`].

mod compare;
mod compile;
mod error;
mod files;
mod groups;
mod judging;
mod kattis;
mod method;
mod problem;
mod program;
mod report;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod sandbox;
mod submission;
mod trial;
mod validator;

pub use compare::{Check, Comparison, quoted};
pub use compile::Built;
pub use error::{Error, Result};
pub use files::read_text;
pub use judging::{Cancel, Options};
pub use kattis::{Example, Expectation, Package};
pub use method::{Kind, Scalar, Signature};
pub use problem::{Case, Checker, Data, Limits, MAX_TEST_BYTES, Problem, Style};
pub use program::Program;
pub use report::{CaseReport, EXCERPT_BYTES, Failure, Report, Run, Verdict, excerpt};
pub use submission::{Language, MAX_SOURCE_BYTES, Submission};
pub use validator::Validator;
