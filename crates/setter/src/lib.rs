//! Turns a game into a contest problem: tests, a checker that refutes wrong moves, verification and export.
//!
//! A [`Task`] is any problem that Foregone can judge. For a game, its folder has the rules and a `problem.toml` that
//! ties them to an input and an output format; the rest is derived.
//!
//! ```no_run
//! use foregone_judge::{Options, Submission};
//! use foregone_setter::Task;
//!
//! let (task, options) = (Task::open("problems/triple-game".as_ref())?, Options::default());
//! let submission = Submission::open("x3game.cpp".as_ref())?;
//! let report = task.suite(&options.cancel)?.problem.judge(&submission, &options, |_| ())?;
//! println!("{}", report.verdict);
//! # Ok::<(), foregone_setter::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | show a problem | [`Task::info`], [`Task::statement`], [`Task::editorial`], [`Task::solutions`] |
//! | judge on its tests | [`Task::suite`] |
//! | judge on other inputs | [`Task::case_for`], [`Task::problem_on`] |
//! | find a smallest failure | [`Task::stress`] |
//! | play its game | [`Task::rules`], [`Task::positions`] |
//! | set one | [`start_problem`], [`Task::verify`], [`Task::export`] |

mod checker;
mod design;
mod error;
mod export;
mod folder;
mod formula;
mod generate;
mod input;
mod manifest;
mod oracle;
mod output;
mod save;
mod scaffold;
mod stress;
mod suite;
mod task;
mod verify;

pub use error::{Error, Result};
pub use export::Export;
pub use manifest::Source;
pub use scaffold::start_problem;
pub use stress::{Effort, Stress};
pub use suite::{Grounds, Suite};
pub use task::{Example, Info, Solution, Task};
pub use verify::{Finding, Verification};
