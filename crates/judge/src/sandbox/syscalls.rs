//! Which system calls a program can make. Any other fails with `ENOSYS`, which makes the C library fall back from
//! newer calls, such as `clone3`, to ones whose arguments a filter can see.

use std::{collections::BTreeMap, sync::LazyLock};

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::{Role, wire::OWN_PID};

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Calls that touch only the process itself, its open files, or paths that Landlock guards.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close, SYS_dup, SYS_dup3,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_unlinkat, SYS_renameat2, SYS_umask, SYS_pipe2, SYS_ppoll, SYS_pselect6,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_msync,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_restart_syscall, SYS_setitimer, SYS_getitimer,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getrusage, SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu, SYS_execve, SYS_exit, SYS_exit_group,
];
/// What compilers and scripts need besides. Without `setsid` and `setpgid`, one signal ends all that they start.
const FOR_TOOLS: &[c_long] =
    &[SYS_clone, SYS_wait4, SYS_waitid, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_socketpair, SYS_recvfrom];
/// Landlock does not guard a file's mode, so for tools these succeed and do nothing.
const MODE_CHANGES: &[c_long] = &[SYS_fchmod, SYS_fchmodat];

/// Older forms of the calls above, which only x86-64 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use libc::*;
    pub const HARMLESS: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_unlink,
        SYS_rename, SYS_renameat, SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getrlimit, SYS_getpgrp,
    ];
    pub const FOR_TOOLS: &[c_long] = &[SYS_fork, SYS_vfork, SYS_mkdir, SYS_rmdir];
    pub const MODE_CHANGES: &[c_long] = &[SYS_chmod];
    pub const OPEN: Option<c_long> = Some(SYS_open);
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    use libc::c_long;
    /// `renameat`, which the `libc` crate does not name here.
    pub const HARMLESS: &[c_long] = &[38];
    pub const FOR_TOOLS: &[c_long] = &[];
    pub const MODE_CHANGES: &[c_long] = &[];
    pub const OPEN: Option<c_long> = None;
}

/// The filters for a role, in the order to install them.
pub(super) fn filters(role: Role) -> Vec<Vec<u64>> {
    const VALID: &str = "the filters are fixed, and tested";
    static PROGRAM: LazyLock<Vec<Vec<u64>>> = LazyLock::new(|| for_programs().expect(VALID));
    static TOOL: LazyLock<Vec<Vec<u64>>> = LazyLock::new(|| for_tools().expect(VALID));
    if role == Role::Tool { TOOL.clone() } else { PROGRAM.clone() }
}

fn for_programs() -> Result<Vec<Vec<u64>>, BackendError> {
    let mut allowed = common()?;
    allowed.insert(SYS_clone, vec![masked(0, CLONE_THREAD, CLONE_THREAD)?]);
    Ok(vec![compile(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?])
}

fn for_tools() -> Result<Vec<Vec<u64>>, BackendError> {
    let ignored = always(&[MODE_CHANGES, older::MODE_CHANGES]);
    let mut allowed = common()?;
    allowed.extend(always(&[FOR_TOOLS, older::FOR_TOOLS]).into_iter().chain(ignored.clone()));
    allowed.insert(SYS_clone, vec![masked(0, CLONE_NEWUSER | CLONE_PARENT, 0)?]);
    Ok(vec![
        compile(ignored, SeccompAction::Errno(0), SeccompAction::Allow)?,
        compile(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))?,
    ])
}

fn common() -> Result<Rules, BackendError> {
    let mut allowed = always(&[HARMLESS, older::HARMLESS]);
    // Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    let open = |flags| -> Result<Vec<_>, BackendError> {
        Ok(vec![masked(flags, O_TRUNC, 0)?, masked(flags, O_ACCMODE, O_WRONLY)?, masked(flags, O_ACCMODE, O_RDWR)?])
    };
    allowed.insert(SYS_openat, open(2)?);
    if let Some(call) = older::OPEN {
        allowed.insert(call, open(1)?);
    }
    for call in [SYS_kill, SYS_tgkill, SYS_tkill] {
        allowed.insert(call, one_of(0, &[OWN_PID as c_int])?);
    }
    allowed.insert(SYS_prlimit64, one_of(0, &[0])?);
    // Not `F_SETOWN` or `FIOSETOWN`, which would aim signals at another process.
    allowed.insert(SYS_fcntl, one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?);
    allowed.insert(SYS_ioctl, one_of(1, &[TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|code| code as c_int))?);
    allowed.insert(SYS_madvise, one_of(2, &[MADV_DONTNEED, MADV_FREE, MADV_NOHUGEPAGE, MADV_DONTDUMP])?);
    Ok(allowed)
}

fn always(lists: &[&[c_long]]) -> Rules {
    lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| rule(argument, SeccompCmpOp::Eq, value)).collect()
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    rule(argument, SeccompCmpOp::MaskedEq(mask as u64), value)
}

fn rule(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?])
}

fn compile(rules: Rules, listed: SeccompAction, otherwise: SeccompAction) -> Result<Vec<u64>, BackendError> {
    let filter = SeccompFilter::new(rules, otherwise, listed, std::env::consts::ARCH.try_into()?)?;
    let words = BpfProgram::try_from(filter)?.into_iter().map(|step| {
        u64::from(step.code) | u64::from(step.jt) << 16 | u64::from(step.jf) << 24 | u64::from(step.k) << 32
    });
    Ok(words.collect())
}
