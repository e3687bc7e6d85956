//! Connects confined programs to their input and output, and waits for them.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufReader, Read, Seek, Write},
    net::Shutdown,
    os::{
        fd::{AsFd, BorrowedFd},
        unix::{fs::PermissionsExt, net::UnixStream, process::ExitStatusExt},
    },
    path::Path,
    process::ExitStatus,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create},
    io::Errno,
};

use super::{
    Breach, Conversation, Exit, Finished, Job, Role, Stop, files,
    slots::{POLL, Slot},
    spawn::Launcher,
    syscalls,
    wire::{Outcome, Plan},
};
use crate::{Error, Result, error::At};

/// Address space beyond twice the memory limit. Memory is judged by what is resident, but every thread reserves a
/// whole stack, and only a bound on addresses bounds the page tables.
const SPARE_ADDRESSES: u64 = 64 << 30;
const TOOL_STACK: u64 = 64 << 20;
const PIPE_SIZE: usize = 1 << 20;

/// Runs a job on `input`.
pub(crate) fn run(job: &Job, input: &[u8], stop: Stop) -> Result<Finished> {
    let _slot = Slot::wait(stop)?;
    // A copy, so that the program learns nothing of where the tests are.
    let mut stdin = memory_file()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let output = memory_file()?;
    let running = Running::start(job, stdin.as_fd(), output.as_fd())?;
    first_to_end([&running], stop)?;
    let mut finished = running.finish()?;
    finished.output = contents(&output)?;
    if (finished.output.len() + finished.stderr.len()) as u64 > job.limits.output {
        finished.exit = Exit::Breach(Breach::Files);
    }
    Ok(finished)
}

/// Runs two jobs, each reading what the other writes. When one ends, the other goes on only if `goes_on` holds of it.
pub(crate) fn converse(
    submission: &Job,
    validator: &Job,
    goes_on: fn(&Finished) -> bool,
    stop: Stop,
) -> Result<Conversation> {
    let _slot = Slot::wait(stop)?;
    // Every end stays open here until its owner has ended. Then the other side cannot fail first on a closed pipe,
    // and the order in which they end says who is at fault.
    let (from_validator, to_submission) = io::pipe()?;
    let (from_submission, to_validator) = io::pipe()?;
    for pipe in [&to_submission, &to_validator] {
        // A smaller pipe only makes the writer wait sooner.
        rustix::pipe::fcntl_setpipe_size(pipe, PIPE_SIZE).ok();
    }
    let validator = Running::start(validator, from_submission.as_fd(), to_submission.as_fd())?;
    let submission = Running::start(submission, from_validator.as_fd(), to_validator.as_fd())?;
    let validator_ended_first = first_to_end([&validator, &submission], stop)? == 0;
    let follow = |first: Running, its_output: io::PipeWriter, second: Running| -> Result<_> {
        let first = first.finish()?;
        drop(its_output);
        if !goes_on(&first) {
            second.control.hang_up();
        }
        first_to_end([&second], stop)?;
        Ok((first, second.finish()?))
    };
    let (submission, validator) = if validator_ended_first {
        follow(validator, to_submission, submission).map(|(first, second)| (second, first))?
    } else {
        follow(submission, to_validator, validator)?
    };
    Ok(Conversation { submission, validator, validator_ended_first })
}

/// Lets a file that a tool made be run: tools cannot change modes themselves.
pub(crate) fn make_executable(path: &Path) -> Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700)).at(path)
}

/// The socket to a launcher, which ends its program when we hang up.
struct Control(UnixStream);

impl Control {
    fn hang_up(&self) {
        // It fails only if the launcher has gone already.
        self.0.shutdown(Shutdown::Write).ok();
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        self.hang_up();
    }
}

/// A program under its launcher. Fields drop in order, so dropping this ends the program and then waits for it.
struct Running<'a> {
    control: Control,
    _launcher: Launcher,
    stderr: File,
    job: &'a Job,
}

impl<'a> Running<'a> {
    fn start(job: &'a Job, input: BorrowedFd, output: BorrowedFd) -> Result<Running<'a>> {
        let ruleset = files::ruleset(job)?;
        let stderr = memory_file()?;
        fcntl_setfl(&stderr, OFlags::APPEND).map_err(io::Error::from)?;
        let (mut ours, theirs) = UnixStream::pair()?;
        ours.write_all(&plan(job).encode())?;
        let descriptors = [input, output, stderr.as_fd(), theirs.as_fd(), ruleset.as_fd()];
        let arguments: Vec<&OsStr> =
            [job.folder.as_os_str()].into_iter().chain(job.command.iter().map(AsRef::as_ref)).collect();
        let launcher = Launcher::start(&arguments, &job.environment, &descriptors)
            .map_err(|error| Error::Unconfined(format!("the launcher did not start: {error}")))?;
        Ok(Running { control: Control(ours), _launcher: launcher, stderr, job })
    }

    fn finish(self) -> Result<Finished> {
        let outcome = Outcome::decode(&mut BufReader::new(&self.control.0))
            .map_err(|_| Error::Unconfined("the launcher ended without a report".into()))?;
        if outcome.error != 0 {
            let (program, cause) = (self.job.command[0].display(), io::Error::from_raw_os_error(outcome.error));
            return Err(Error::Unconfined(format!("{program} did not start: {cause}")));
        }
        let (status, cpu) = (ExitStatus::from_raw(outcome.status), Duration::from_micros(outcome.cpu));
        let stderr = contents(&self.stderr)?;
        let limits = &self.job.limits;
        let exit = match (outcome.breach, status.signal()) {
            _ if stderr.len() as u64 > limits.output => Exit::Breach(Breach::Files),
            (Some(breach), _) => Exit::Breach(breach),
            _ if outcome.resident > limits.memory => Exit::Breach(Breach::Memory),
            _ if cpu > limits.time => Exit::Breach(Breach::Cpu),
            (_, Some(libc::SIGXFSZ)) => Exit::Breach(Breach::Files),
            (_, Some(signal)) => Exit::Signal(signal),
            (_, None) => Exit::Code(status.code().unwrap_or_default()),
        };
        Ok(Finished { exit, cpu, memory: outcome.resident, output: Vec::new(), stderr })
    }
}

fn plan(job: &Job) -> Plan {
    let memory = job.limits.memory;
    let (address_space, stack) = match job.role {
        Role::Program => (memory.saturating_mul(2).saturating_add(SPARE_ADDRESSES), memory),
        Role::Sanitized => (u64::MAX, memory),
        // Only the first process is watched, so the kernel must bound the ones that it starts.
        Role::Tool => (memory.saturating_mul(2), TOOL_STACK),
    };
    let placed: u64 = (fs::read_dir(&job.folder).into_iter().flatten().flatten())
        .flat_map(|file| file.metadata())
        .map(|file| file.len())
        .sum();
    Plan {
        cpu: job.limits.time.as_micros() as u64,
        wall: job.wall.as_micros() as u64,
        resident: memory,
        address_space,
        stack,
        // One byte more than is allowed shows that the limit was passed, even to a program that ignores the error.
        file_size: job.limits.output.saturating_add(1),
        folder_size: job.limits.output.saturating_add(placed),
        filters: syscalls::filters(job.role),
    }
}

/// Waits until a launcher reports, and returns its index.
fn first_to_end<const N: usize>(running: [&Running; N], stop: Stop) -> Result<usize> {
    let mut sockets = running.map(|running| PollFd::new(&running.control.0, PollFlags::IN));
    while !stop() {
        match poll(&mut sockets, Some(&Timespec { tv_sec: 0, tv_nsec: POLL.subsec_nanos().into() })) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(io::Error::from(error).into()),
        }
        if let Some(index) = sockets.iter().position(|socket| !socket.revents().is_empty()) {
            return Ok(index);
        }
    }
    Err(Error::Cancelled)
}

fn memory_file() -> io::Result<File> {
    Ok(memfd_create("foregone", MemfdFlags::CLOEXEC)?.into())
}

fn contents(mut file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
