//! Times Foregone's search beside C++ on each workload of `workloads.toml`, and checks that the answers agree.
//!
//! `cargo bench --bench compare [-- NAME...]` prints a table for each group. A name may be a workload's or a group's.

use std::error::Error;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Map, Value};
use wait4::Wait4;

const RUNS: usize = 3;
/// The mean counts no ratio as more than this, so that one runaway win cannot hide the rest.
const CAP: f64 = 4.0;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Workloads {
    workload: Vec<Workload>,
}

#[derive(Deserialize)]
struct Workload {
    group: String,
    name: String,
    command: String,
    baseline: String,
}

struct Run {
    seconds: f64,
    megabytes: u64,
    answer: Map<String, Value>,
}

fn run(command: &mut Command) -> Result<Run> {
    let (start, mut output) = (Instant::now(), String::new());
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    child.stdout.take().ok_or("no pipe")?.read_to_string(&mut output)?;
    let ended = child.wait4()?;
    ended.status.success().then_some(()).ok_or(format!("{command:?} gave no answer"))?;
    let (megabytes, answer) = (ended.rusage.maxrss >> 20, serde_json::from_str(&output)?);
    Ok(Run { seconds: start.elapsed().as_secs_f64(), megabytes, answer })
}

impl Workload {
    /// The median runs of the baseline, of Foregone on one thread, and of Foregone on all. They take turns.
    fn measure(&self, folder: &Path) -> Result<[Run; 3]> {
        let source =
            folder.join("baselines").join(Path::new(&self.name).file_name().ok_or("no name")?).with_extension("cpp");
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baseline");
        let compiled = Command::new("g++")
            .args(["-std=c++17", "-O3", "-march=native", "-o"])
            .args([&program, &source])
            .status()?;
        compiled.success().then_some(()).ok_or("the baseline does not compile")?;
        let foregone = |threads: &[&str]| {
            let (mut command, mut words) = (Command::new(env!("CARGO_BIN_EXE_foregone")), self.command.split(' '));
            command.args(words.next()).arg(folder.join(format!("rules/{}.game", self.name)));
            command.args(words).args(["--engine", "search", "--json", "--time-limit", "60"]).args(threads);
            command
        };
        let mut commands = [Command::new(program), foregone(&["--threads", "1"]), foregone(&[])];
        commands[0].args(self.baseline.split(' '));
        let mut runs: [Vec<Run>; 3] = Default::default();
        for _ in 0..RUNS {
            for (command, runs) in commands.iter_mut().zip(&mut runs) {
                runs.push(run(command)?);
            }
        }
        let agrees = |run: &Run| runs[0][0].answer.iter().all(|(field, value)| run.answer.get(field) == Some(value));
        runs.iter().flatten().all(agrees).then_some(()).ok_or(format!("{}: the answers differ", self.name))?;
        Ok(runs.map(|mut runs| {
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            runs.swap_remove(RUNS / 2)
        }))
    }
}

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches");
    let mut workloads = toml::from_str::<Workloads>(&std::fs::read_to_string(folder.join("workloads.toml"))?)?.workload;
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    workloads.retain(|workload| names.is_empty() || names.contains(&workload.name) || names.contains(&workload.group));
    for group in workloads.chunk_by(|a, b| a.group == b.group) {
        println!("| Workload | C++ (s) | One thread (s) | All threads (s) | Ratio | C++ (MB) | Foregone (MB) |");
        println!("|---|--:|--:|--:|--:|--:|--:|");
        let mut logarithms = 0.0;
        for workload in group {
            let [cpp, one, all] = workload.measure(&folder)?;
            let (name, ratio) = (&workload.name, cpp.seconds / all.seconds);
            let times = format!("{:.2} | {:.2} | {:.2}", cpp.seconds, one.seconds, all.seconds);
            println!("| {name} | {times} | {ratio:.1}x | {} | {} |", cpp.megabytes, all.megabytes);
            logarithms += ratio.min(CAP).ln();
        }
        println!(
            "\n{}: geometric mean {:.2}x, each ratio capped at {CAP}x\n",
            group[0].group,
            (logarithms / group.len() as f64).exp()
        );
    }
    Ok(())
}
