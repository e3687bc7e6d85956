//! The HTML of every page, and of the fragments that scripts swap in.

mod catalogue;
mod facets;
mod layout;
mod play;
mod problem;
mod result;
mod solve;
mod submissions;
mod workbench;

pub(crate) use catalogue::catalogue;
pub(crate) use layout::{message, refusal, trouble};
pub(crate) use play::play;
pub(crate) use problem::{grounds, problem};
pub(crate) use result::{result, trial};
pub(crate) use solve::draft_name;
pub(crate) use submissions::{history, submission, submissions};
pub(crate) use workbench::{Start, workbench};
