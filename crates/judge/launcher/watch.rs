//! Starts the program and holds it to the limits that the kernel does not enforce.

use std::{
    env, fs,
    io::{self, BufReader, Write},
    os::fd::AsRawFd,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use crate::{
    kernel,
    wire::{Breach, CONTROL_FD, MAX_THREADS, Outcome, Plan},
};

const POLL_MILLISECONDS: i32 = 5;
/// `/proc` counts CPU time in hundredths of a second.
const MICROSECONDS_PER_TICK: u64 = 10_000;
/// What a file costs besides its contents, so that empty files count too.
const FILE_OVERHEAD: u64 = 4096;
/// Waiting for a free core does not count as wall time, until this many times the limit has passed.
const PATIENCE: u64 = 20;

pub fn serve() -> io::Result<()> {
    let mut control = kernel::take_control()?;
    let plan = Plan::decode(&mut BufReader::new(&control))?;
    let outcome = run(&plan).unwrap_or_else(|error| Outcome {
        error: error.raw_os_error().unwrap_or(-1),
        status: 0,
        cpu: 0,
        resident: 0,
        breach: None,
    });
    control.write_all(&outcome.encode())
}

fn run(plan: &Plan) -> io::Result<Outcome> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let (Some(folder), Some(program)) = (arguments.next(), arguments.next()) else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let mut command = Command::new(program);
    kernel::confine(command.args(arguments).current_dir(&folder), plan);
    let pid = spawn(&mut command)?;
    let breach = watch(pid, plan, &folder);
    let (status, cpu, resident) = kernel::end_group(pid)?;
    Ok(Outcome { error: 0, status, cpu, resident, breach: breach? })
}

/// A file that one of the judge's threads has just written stays busy while another thread is starting a launcher.
fn spawn(command: &mut Command) -> io::Result<i32> {
    let mut retries = 0..200;
    loop {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy && retries.next().is_some() => {
                thread::sleep(Duration::from_millis(5));
            }
            started => return started.map(|child| child.id() as i32),
        }
    }
}

/// Returns when the program ends, passes a limit, or the judge hangs up.
fn watch(pid: i32, plan: &Plan, folder: &Path) -> io::Result<Option<Breach>> {
    let started = Instant::now();
    let process = kernel::open_process(pid)?;
    while !kernel::either_ready([process.as_raw_fd(), CONTROL_FD], POLL_MILLISECONDS) {
        let stat = fs::read(format!("/proc/{pid}/stat"))?;
        // The program chooses its own name, the second field, so count from the bracket that closes it.
        let after_name = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next().unwrap_or_default());
        let field = |number: usize| nth_number(&after_name, number - 3);
        let (ticks, threads) = (field(14) + field(15), field(20));
        let elapsed = started.elapsed().as_micros() as u64;
        let idle_too_long = || elapsed.saturating_sub(queued(pid)) > plan.wall || elapsed / PATIENCE > plan.wall;
        let breaches = [
            (resident(pid, field(24), threads) > plan.resident, Breach::Memory),
            (ticks * MICROSECONDS_PER_TICK > plan.cpu, Breach::Cpu),
            (elapsed > plan.wall && idle_too_long(), Breach::Wall),
            (threads > MAX_THREADS, Breach::Threads),
            (folder_size(folder) > plan.folder_size, Breach::Files),
        ];
        if let Some((_, breach)) = breaches.into_iter().find(|&(passed, _)| passed) {
            return Ok(Some(breach));
        }
    }
    Ok(None)
}

fn nth_number(text: &str, index: usize) -> u64 {
    text.split_whitespace().nth(index).and_then(|field| field.parse().ok()).unwrap_or(0)
}

/// Resident bytes. A process whose first thread has ended shows no pages, so then the other threads are asked.
fn resident(pid: i32, mut pages: u64, threads: u64) -> u64 {
    if pages == 0 && threads > 1 {
        let tasks = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        let sizes = tasks.flat_map(|task| fs::read_to_string(task.path().join("statm")));
        pages = sizes.map(|sizes| nth_number(&sizes, 1)).max().unwrap_or(0);
    }
    pages * kernel::page_size()
}

/// Microseconds for which the program was ready to run but had no core.
fn queued(pid: i32) -> u64 {
    fs::read_to_string(format!("/proc/{pid}/schedstat")).map_or(0, |text| nth_number(&text, 1) / 1000)
}

fn folder_size(folder: &Path) -> u64 {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.flat_map(|file| file.metadata()).map(|file| file.len() + FILE_OVERHEAD).sum()
}
