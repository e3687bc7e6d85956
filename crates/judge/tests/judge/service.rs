//! The judge inside a long-running process: many threads, cancelling, and leaving nothing behind.

use std::{
    env,
    process::{Command, Stdio},
    thread,
};

use foregone_judge::{Cancel, Error, Language::*, Verdict::*};

use super::*;

/// The ids of the processes whose command line has `word`.
fn processes_named(word: &str) -> Vec<String> {
    let named = |entry: fs::DirEntry| {
        let line = fs::read(entry.path().join("cmdline")).ok()?;
        String::from_utf8_lossy(&line).contains(word).then(|| entry.file_name().into_string().ok())?
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(named).collect()
}

fn eventually(holds: impl Fn() -> bool) {
    assert!((0..6000).any(|_| holds() || (thread::sleep(Duration::from_millis(10)), false).1));
}

fn judge_sleeper(path: &Path, cancel: &Cancel) -> Result<Report, Error> {
    write(path, "import time\ntime.sleep(1000)");
    let options = Options { cancel: cancel.clone(), ..Options::default() };
    sum().with_time_limit(Duration::from_secs(500)).judge(&Submission::open(path)?, &options, |_| ())
}

#[test]
fn many_threads_each_get_their_own_verdict() {
    let problem = sum();
    thread::scope(|scope| {
        for index in 0..12 {
            let (source, verdict) =
                [(PYTHON_SUM, Accepted), ("print(3)", WrongAnswer), ("1/0", RuntimeError)][index % 3];
            let problem = &problem;
            scope.spawn(move || assert_eq!(judge(problem, Python, source).verdict, verdict));
        }
    });
}

#[test]
fn all_cases_stream_in_order() {
    let options = Options { all_cases: true, ..Options::default() };
    let mut heard = Vec::new();
    let report = sum().judge(&Submission::new(Python, "print(0)"), &options, |case| heard.push(case.clone())).unwrap();
    assert_eq!(heard, report.cases);
    assert_eq!(heard.iter().map(|case| case.verdict).collect::<Vec<_>>(), [WrongAnswer, WrongAnswer, Accepted]);
}

#[test]
fn cancelling_leaves_nothing_running() {
    let (folder, cancel) = (folder(&[]), Cancel::default());
    let name = format!("cancelled{}.py", std::process::id());
    thread::scope(|scope| {
        let judging = scope.spawn(|| judge_sleeper(&folder.path().join(&name), &cancel));
        eventually(|| !processes_named(&format!("/{name}")).is_empty());
        cancel.cancel();
        assert!(matches!(judging.join().unwrap(), Err(Error::Cancelled)));
    });
    assert_eq!(processes_named(&name), [""; 0]);
}

#[test]
fn a_killed_judge_leaves_nothing_running() {
    if let Some(path) = env::var_os("SLEEPER") {
        panic!("not killed: {:?}", judge_sleeper(path.as_ref(), &Cancel::default()));
    }
    let folder = folder(&[]);
    let name = format!("/orphan{}.py", std::process::id());
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg("a_killed_judge").env("SLEEPER", folder.path().join(&name[1..])).env("TMPDIR", folder.path());
    let mut judge = command.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| processes_named(&name).len() >= 2);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    eventually(|| processes_named(&name).is_empty());
}
