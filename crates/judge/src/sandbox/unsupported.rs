//! Systems that cannot confine a program refuse to run one.

use std::path::Path;

use super::{Conversation, Finished, Job, Stop};
use crate::{Error, Result};

fn refuse<T>() -> Result<T> {
    Err(Error::Unconfined("judging needs Linux 5.13 or later, on x86-64 or AArch64".into()))
}

pub(crate) fn run(_: &Job, _: &[u8], _: Stop) -> Result<Finished> {
    refuse()
}

pub(crate) fn converse(_: &Job, _: &Job, _: fn(&Finished) -> bool, _: Stop) -> Result<Conversation> {
    refuse()
}

pub(crate) fn make_executable(_: &Path) -> Result<()> {
    refuse()
}
