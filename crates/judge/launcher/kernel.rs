//! The system calls that the standard library lacks. The numbers are the same on x86-64, AArch64 and RISC-V.

use std::{
    ffi::{c_int, c_long, c_ulong, c_void},
    fs::File,
    io,
    os::{
        fd::{FromRawFd, IntoRawFd, OwnedFd},
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{self, Command},
    ptr,
};

use crate::wire::{CONTROL_FD, OWN_PID, Plan, RULESET_FD};

const SYS_PIDFD_OPEN: c_long = 434;
const SYS_CLOSE_RANGE: c_long = 436;
const SYS_LANDLOCK_ADD_RULE: c_long = 445;
const SYS_LANDLOCK_RESTRICT_SELF: c_long = 446;
const CLOSE_RANGE_CLOEXEC: c_long = 4;
const LANDLOCK_RULE_PATH_BENEATH: c_long = 1;
const LANDLOCK_READ_FILE_AND_DIR: u64 = 0b1100;
const PR_SET_PDEATHSIG: c_int = 1;
const PR_SET_SECCOMP: c_int = 22;
const PR_SET_CHILD_SUBREAPER: c_int = 36;
const PR_SET_NO_NEW_PRIVS: c_int = 38;
const SECCOMP_MODE_FILTER: c_ulong = 2;
const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
const RLIMIT_CPU: c_int = 0;
const RLIMIT_FSIZE: c_int = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const RLIMIT_NOFILE: c_int = 7;
const RLIMIT_AS: c_int = 9;
const SIGKILL: c_int = 9;
const POLLIN: i16 = 1;
const OPEN_FILES: u64 = 128;

#[repr(C)]
struct PollFd(c_int, i16, i16);

#[repr(C)]
struct FilterProgram(u16, *const u64);

#[repr(C, packed)]
struct PathBeneath(u64, c_int);

#[repr(C)]
#[derive(Default)]
struct Usage {
    user: [i64; 2],
    system: [i64; 2],
    peak_kib: i64,
    rest: [i64; 29],
}

unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
    fn prctl(option: c_int, ...) -> c_int;
    fn capset(header: *mut [u32; 2], data: *const [u32; 6]) -> c_int;
    fn getrlimit(resource: c_int, limits: *mut [u64; 2]) -> c_int;
    fn setrlimit(resource: c_int, limits: *const [u64; 2]) -> c_int;
    fn poll(descriptors: *mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Usage) -> c_int;
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn getpagesize() -> c_int;
}

fn checked(result: impl Into<c_long>) -> io::Result<c_long> {
    Some(result.into()).filter(|&result| result >= 0).ok_or_else(io::Error::last_os_error)
}

fn set(option: c_int, value: c_ulong) -> io::Result<c_long> {
    // SAFETY: every option that this file sets takes one integer.
    checked(unsafe { prctl(option, value, 0 as c_ulong, 0 as c_ulong, 0 as c_ulong) })
}

pub fn page_size() -> u64 {
    getpagesize() as u64
}

/// Takes the socket to the judge, and keeps it and whatever else the judge left open from the program.
pub fn take_control() -> io::Result<UnixStream> {
    set(PR_SET_CHILD_SUBREAPER, 1)?;
    // SAFETY: the call only sets flags. The judge opens `CONTROL_FD` for us, and nothing else here owns it.
    unsafe {
        checked(syscall(SYS_CLOSE_RANGE, CONTROL_FD as c_long, c_int::MAX as c_long, CLOSE_RANGE_CLOEXEC))?;
        Ok(UnixStream::from_raw_fd(CONTROL_FD))
    }
}

/// Makes `command` start under the plan, in a process group that its filters do not let it leave.
pub fn confine(command: &mut Command, plan: &Plan) {
    let limits = [
        (RLIMIT_CPU, plan.cpu / 1_000_000 + 2),
        (RLIMIT_FSIZE, plan.file_size),
        (RLIMIT_STACK, plan.stack),
        (RLIMIT_CORE, 0),
        (RLIMIT_NOFILE, OPEN_FILES),
        (RLIMIT_AS, plan.address_space),
    ];
    let filters = plan.filters.clone();
    let enter = move || {
        set(PR_SET_PDEATHSIG, SIGKILL as c_ulong)?;
        set(PR_SET_NO_NEW_PRIVS, 1)?;
        limits.into_iter().try_for_each(lower_limit)?;
        restrict_files()?;
        // SAFETY: version 3 reads two sets of three words. Without new privileges, root does not get them back.
        checked(unsafe { capset(&mut [CAPABILITY_VERSION_3, 0], &[0; 6]) })?;
        filters.iter().try_for_each(|filter| install(filter))
    };
    // SAFETY: the launcher has one thread, so its child may allocate between `fork` and `exec`.
    unsafe { command.process_group(0).pre_exec(enter) };
}

fn lower_limit((resource, wanted): (c_int, u64)) -> io::Result<()> {
    let mut current = [0; 2];
    // SAFETY: on 64-bit Linux a limit is two 64-bit words.
    unsafe {
        checked(getrlimit(resource, &mut current))?;
        checked(setrlimit(resource, &[wanted.min(current[1]); 2])).map(drop)
    }
}

/// Adds the process's own folder in `/proc`, which sanitizers read, to the judge's rules and enforces them.
fn restrict_files() -> io::Result<()> {
    let own = PathBeneath(LANDLOCK_READ_FILE_AND_DIR, File::open("/proc/self")?.into_raw_fd());
    let ruleset = RULESET_FD as c_long;
    // SAFETY: `own` has the layout of `landlock_path_beneath_attr` and outlives the call.
    unsafe {
        checked(syscall(SYS_LANDLOCK_ADD_RULE, ruleset, LANDLOCK_RULE_PATH_BENEATH, &raw const own, 0 as c_long))?;
        checked(syscall(SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0 as c_long)).map(drop)
    }
}

fn install(filter: &[u64]) -> io::Result<()> {
    // An instruction's constant is its upper half.
    let fill_in = |&word: &u64| match (word >> 32) as u32 {
        OWN_PID => word & 0xFFFF_FFFF | u64::from(process::id()) << 32,
        _ => word,
    };
    let instructions: Vec<u64> = filter.iter().map(fill_in).collect();
    let program = FilterProgram(instructions.len() as u16, instructions.as_ptr());
    // SAFETY: `program` has the layout of `sock_fprog`, and the kernel copies the instructions.
    checked(unsafe { prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ptr::from_ref(&program).cast::<c_void>()) }).map(drop)
}

/// A descriptor that becomes readable when the process ends.
pub fn open_process(pid: i32) -> io::Result<OwnedFd> {
    // SAFETY: the call takes two integers and returns a descriptor that nothing else owns.
    unsafe { Ok(OwnedFd::from_raw_fd(checked(syscall(SYS_PIDFD_OPEN, pid as c_long, 0 as c_long))? as c_int)) }
}

pub fn either_ready(descriptors: [c_int; 2], milliseconds: c_int) -> bool {
    let mut descriptors = descriptors.map(|descriptor| PollFd(descriptor, POLLIN, 0));
    // SAFETY: the array holds the two entries that the count says.
    unsafe { poll(descriptors.as_mut_ptr(), 2, milliseconds) > 0 }
}

/// Kills and reaps the group. Returns its leader's wait status, CPU microseconds and peak resident bytes.
pub fn end_group(leader: i32) -> io::Result<(i32, u64, u64)> {
    // The leader is not reaped yet, so its id cannot have passed to another process.
    kill(-leader, SIGKILL);
    let (mut status, mut usage) = (0, Usage::default());
    // SAFETY: `Usage` starts like `rusage` and is no smaller, and both pointers may be null.
    unsafe {
        checked(wait4(leader, &mut status, 0, &mut usage))?;
        while wait4(-1, ptr::null_mut(), 0, ptr::null_mut()) > 0 {}
    }
    let microseconds = |[seconds, fraction]: [i64; 2]| (seconds * 1_000_000 + fraction) as u64;
    Ok((status, microseconds(usage.user) + microseconds(usage.system), usage.peak_kib as u64 * 1024))
}
