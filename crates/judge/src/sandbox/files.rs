//! Which files a program can reach: its Landlock rules.

use std::{os::fd::OwnedFd, path::Path};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
    path_beneath_rules,
};

use super::{Job, Role};
use crate::{Error, Result};

/// The newest interface that these rules were written for. An older kernel enforces what it knows of them, and the
/// seccomp filter closes the rest.
const NEWEST: ABI = ABI::V6;

const LIBRARIES: [&str; 7] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/etc/ld.so.cache"];
const TOOLS: [&str; 5] = ["/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"];
const RANDOMNESS: [&str; 2] = ["/dev/urandom", "/dev/random"];

pub(super) fn ruleset(job: &Job) -> Result<OwnedFd> {
    let rules = rules(job).map_err(|error| Error::Unconfined(error.to_string()))?;
    rules.ok_or_else(|| {
        Error::Unconfined("this kernel has no Landlock. It needs Linux 5.13 or later with `landlock` in `lsm=`".into())
    })
}

fn rules(job: &Job) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(NEWEST);
    let files = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | RemoveFile});
    let (extra, own): (&[&str], _) = match job.role {
        Role::Tool => (&TOOLS, files | make_bitflags!(AccessFs::{Execute | MakeDir | RemoveDir | Refer})),
        Role::Program | Role::Sanitized => (&RANDOMNESS, files),
    };
    let system = LIBRARIES.iter().chain(extra).map(Path::new);
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(system.chain(job.readable.iter().map(AsRef::as_ref)), read))?
        .add_rules(path_beneath_rules(["/dev/null"], files))?
        .add_rules(path_beneath_rules([&job.folder], own))?;
    Ok(ruleset.into())
}
