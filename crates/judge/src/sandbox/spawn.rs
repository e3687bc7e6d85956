//! Starts the embedded launcher. `posix_spawn` costs the same however large this process is, and unlike
//! `std::process::Command` it can pass more than three descriptors without a `fork`.

use std::{
    ffi::{CString, OsStr, OsString},
    fs::File,
    io::{self, Write},
    mem::MaybeUninit,
    os::{
        fd::{AsRawFd, BorrowedFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    ptr,
    sync::OnceLock,
};

use rustix::{
    fs::{MemfdFlags, memfd_create},
    io::fcntl_dupfd_cloexec,
};

/// Sources are moved at least this high, so that filling the low descriptors overwrites none of them.
const OUT_OF_THE_WAY: i32 = 16;

/// A running launcher. Dropping it waits for it to end.
pub(super) struct Launcher(libc::pid_t);

impl Launcher {
    /// Starts a launcher whose descriptors 0, 1, 2 and so on are `descriptors`.
    pub(super) fn start(
        arguments: &[&OsStr],
        environment: &[OsString],
        descriptors: &[BorrowedFd],
    ) -> io::Result<Launcher> {
        let path = CString::new(format!("/proc/self/fd/{}", executable()?.as_raw_fd()))?;
        let arguments = c_strings([OsStr::new("foregone-launcher")].iter().chain(arguments))?;
        let environment = c_strings(environment)?;
        let sources: Vec<OwnedFd> =
            descriptors.iter().map(|source| fcntl_dupfd_cloexec(source, OUT_OF_THE_WAY)).collect::<Result<_, _>>()?;
        let (mut actions, mut attributes, mut signals) =
            (MaybeUninit::uninit(), MaybeUninit::uninit(), MaybeUninit::uninit());
        let (actions, attributes, signals) = (actions.as_mut_ptr(), attributes.as_mut_ptr(), signals.as_mut_ptr());
        let mut pid = 0;
        // SAFETY: each structure is initialised by its own function before use and destroyed once. The pointer arrays
        // end in null, and the strings and descriptors outlive the call.
        let error = unsafe {
            libc::posix_spawn_file_actions_init(actions);
            libc::posix_spawnattr_init(attributes);
            libc::sigemptyset(signals);
            libc::posix_spawnattr_setsigmask(attributes, signals);
            libc::sigfillset(signals);
            libc::posix_spawnattr_setsigdefault(attributes, signals);
            // In a group of its own, the launcher outlives a Ctrl-C for long enough to clean up.
            let flags = libc::POSIX_SPAWN_SETPGROUP | libc::POSIX_SPAWN_SETSIGMASK | libc::POSIX_SPAWN_SETSIGDEF;
            libc::posix_spawnattr_setflags(attributes, flags as libc::c_short);
            let failure = (sources.iter().zip(0..))
                .map(|(source, target)| libc::posix_spawn_file_actions_adddup2(actions, source.as_raw_fd(), target))
                .find(|&error| error != 0);
            let (argv, envp) = (pointers(&arguments), pointers(&environment));
            let error = failure.unwrap_or_else(|| {
                libc::posix_spawn(&mut pid, path.as_ptr(), actions, attributes, argv.as_ptr(), envp.as_ptr())
            });
            libc::posix_spawn_file_actions_destroy(actions);
            libc::posix_spawnattr_destroy(attributes);
            error
        };
        if error == 0 { Ok(Launcher(pid)) } else { Err(io::Error::from_raw_os_error(error)) }
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // SAFETY: a null status pointer is allowed.
        while unsafe { libc::waitpid(self.0, ptr::null_mut(), 0) } < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
    }
}

/// The launcher as a file in memory, so that nothing has to be installed.
fn executable() -> io::Result<&'static OwnedFd> {
    static EXECUTABLE: OnceLock<OwnedFd> = OnceLock::new();
    if let Some(executable) = EXECUTABLE.get() {
        return Ok(executable);
    }
    // Linux 6.3 and later may insist on `EXEC`, which earlier versions refuse.
    let create = |flags| memfd_create("foregone-launcher", MemfdFlags::CLOEXEC | flags);
    let mut file = File::from(create(MemfdFlags::EXEC).or_else(|_| create(MemfdFlags::empty()))?);
    file.write_all(include_bytes!(concat!(env!("OUT_DIR"), "/launcher")))?;
    let moved = fcntl_dupfd_cloexec(&file, OUT_OF_THE_WAY)?;
    Ok(EXECUTABLE.get_or_init(|| moved))
}

fn c_strings(texts: impl IntoIterator<Item: AsRef<OsStr>>) -> io::Result<Vec<CString>> {
    texts.into_iter().map(|text| Ok(CString::new(text.as_ref().as_bytes())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*mut libc::c_char> {
    strings.iter().map(|string| string.as_ptr().cast_mut()).chain([ptr::null_mut()]).collect()
}
