//! A submission on all of a problem's cases: in parallel, but reported in order.

use std::{
    collections::{BTreeMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use crate::{
    Built, Case, CaseReport, Checker, Error, Problem, Program, Report, Result, Submission, Verdict,
    groups::{Grade, Group, Member},
    problem::Inference,
    sandbox::{self, Stop},
    trial::{Trial, Tried},
};

/// The time that a package's accepted solutions get while its time limit is being worked out.
const INFERENCE_TIME: Duration = Duration::from_secs(60);

/// Stops judging from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Ends every program that was started under this flag. The calls waiting on them return [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Cancel {
        Cancel(flag)
    }
}

/// How to judge.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Compile with checks for memory errors and overflow, which name the line at fault.
    pub sanitize: bool,
    /// Go on after a case fails. A scoring problem's groups decide this for themselves.
    pub all_cases: bool,
    /// How many cases to run at once. The default is one per core, which is also the most over the whole process.
    pub threads: Option<usize>,
    /// Stops the work.
    pub cancel: Cancel,
}

impl Problem {
    /// Compiles and judges a submission. `on_case` hears of each case in order, on the calling thread.
    pub fn judge(
        &self,
        submission: &Submission,
        options: &Options,
        on_case: impl FnMut(&CaseReport),
    ) -> Result<Report> {
        let (program, prepared) = thread::scope(|scope| {
            let validators = scope.spawn(|| self.prepare(options));
            (self.compile(submission, options), validators.join().expect("compiling does not panic"))
        });
        match program? {
            Ok(program) => prepared.and_then(|_| self.judge_program(&program, options, on_case)),
            Err(errors) => Ok(Report::unjudged(Verdict::CompileError, errors)),
        }
    }

    /// Compiles a submission for this problem. The inner error is the compiler's message.
    pub fn compile(&self, submission: &Submission, options: &Options) -> Result<Built<Program>> {
        let whole = self.included.get(&submission.language).map(|files| submission.including(files));
        Program::compile(whole.as_ref().unwrap_or(submission), &self.style, options)
    }

    /// Judges a program that is already compiled.
    pub fn judge_program(
        &self,
        program: &Program,
        options: &Options,
        mut on_case: impl FnMut(&CaseReport),
    ) -> Result<Report> {
        if let Err(errors) = self.prepare(options)? {
            return Ok(Report::unjudged(Verdict::JudgeError, errors));
        }
        let (on_case, cases, accepted_groups) = (&mut on_case, Vec::new(), HashSet::new());
        let mut judging = Judging { problem: self, program, options, on_case, cases, accepted_groups };
        let graded = match &self.scoring {
            Some(root) => Some(judging.group(root)?),
            None => judging.cases(&self.cases, !options.all_cases).map(|_| None)?,
        };
        let mut report = Report { verdict: Verdict::Accepted, score: None, message: None, cases: judging.cases };
        match graded {
            None => report.verdict = report.first_failure().map_or(Verdict::Accepted, |case| case.verdict),
            Some(Ok((verdict, score))) => (report.verdict, report.score) = (verdict, Some(score)),
            Some(Err(message)) => (report.verdict, report.message) = (Verdict::JudgeError, Some(message)),
        }
        if report.cases.iter().any(|case| case.verdict == Verdict::JudgeError) {
            report.verdict = Verdict::JudgeError;
        }
        Ok(report)
    }

    /// Compiles the output validators.
    fn prepare(&self, options: &Options) -> Result<Built> {
        let Checker::Programs(validators) = &self.checker else { return Ok(Ok(())) };
        let stop = || options.cancel.is_cancelled();
        validators.iter().map(|validator| Ok(validator.program(&stop)?.map(drop))).collect()
    }

    /// The limit that the package's accepted solutions imply: a multiple of the slowest, rounded up.
    fn infer_time_limit(&self, inference: &Inference, cancel: &Cancel) -> Result<Duration> {
        if let Some(&known) = inference.result.get() {
            return Ok(known);
        }
        let generous = self.clone().with_time_limit(INFERENCE_TIME);
        let options = Options { cancel: cancel.clone(), ..Options::default() };
        let mut slowest: f64 = 0.0;
        for solution in inference.solutions.iter().flat_map(|path| Submission::open(path)) {
            match generous.judge(&solution, &options, |_| ()) {
                Ok(report) => slowest = report.cases.iter().map(|case| case.seconds).fold(slowest, f64::max),
                Err(Error::MissingCompiler { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let steps = (slowest * inference.multiplier / self.limits.time.as_secs_f64()).ceil().max(1.0);
        Ok(*inference.result.get_or_init(|| self.limits.time.mul_f64(steps)))
    }
}

struct Judging<'a> {
    problem: &'a Problem,
    program: &'a Program,
    options: &'a Options,
    on_case: &'a mut dyn FnMut(&CaseReport),
    cases: Vec<CaseReport>,
    accepted_groups: HashSet<&'a str>,
}

impl<'a> Judging<'a> {
    fn group(&mut self, group: &'a Group) -> Result<Built<Grade>> {
        if !group.requires.iter().all(|name| self.accepted_groups.contains(name.as_str())) {
            let mut verdicts = self.cases.iter().map(|case| case.verdict);
            return Ok(Ok((
                verdicts.find(|&verdict| verdict != Verdict::Accepted).unwrap_or(Verdict::WrongAnswer),
                0.0,
            )));
        }
        let mut grades: Vec<Grade> = Vec::new();
        for member in &group.members {
            match member {
                Member::Cases(range) => {
                    let tried = self.cases(&self.problem.cases[range.clone()], group.breaks)?;
                    grades.extend(tried.iter().map(|tried| group.grade_case(tried)));
                }
                Member::Group(inner) => match self.group(inner)? {
                    Ok(grade) => grades.push(grade),
                    failed => return Ok(failed),
                },
            }
            if group.breaks && grades.iter().any(|grade| grade.0 != Verdict::Accepted) {
                break;
            }
        }
        if grades.iter().all(|grade| grade.0 == Verdict::Accepted) {
            self.accepted_groups.insert(&group.name);
        }
        group.grade(&grades, &|| self.options.cancel.is_cancelled())
    }

    /// Judges cases, up to the first failure if `breaks`. A time limit that the package leaves open is worked out
    /// only when a case passes the least that it could be, which spares most submissions the wait.
    fn cases(&mut self, cases: &[Case], breaks: bool) -> Result<Vec<Tried>> {
        let mut all: Vec<Tried> = Vec::new();
        loop {
            let problem = self.problem;
            let open = problem.inference.as_ref().filter(|inference| inference.result.get().is_none());
            let limits = problem.limits();
            let mut slow = None;
            let (program, options, rest) = (self.program, self.options, &cases[all.len()..]);
            let mut record = |tried: Tried| {
                (self.on_case)(&tried.report);
                self.cases.push(tried.report.clone());
                let goes_on = !breaks || tried.report.verdict == Verdict::Accepted;
                all.push(tried);
                goes_on
            };
            in_order(rest, options, &|case, stop| Trial { problem, program, case, limits, stop }.judge(), |tried| {
                if open.is_some() && tried.report.verdict == Verdict::TimeLimit {
                    slow = Some(tried);
                    return false;
                }
                record(tried)
            })?;
            let (Some(slow), Some(inference)) = (slow, open) else { return Ok(all) };
            if problem.infer_time_limit(inference, &options.cancel)? == limits.time && !record(slow) {
                return Ok(all);
            }
        }
    }
}

/// Works on cases in parallel and hands over the results in order, until `take` returns false.
fn in_order(
    cases: &[Case],
    options: &Options,
    work: &(dyn Fn(&Case, Stop) -> Result<Tried> + Sync),
    mut take: impl FnMut(Tried) -> bool,
) -> Result<()> {
    let (next, done) = (AtomicUsize::new(0), AtomicBool::new(false));
    let stop = || done.load(Relaxed) || options.cancel.is_cancelled();
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..options.threads.unwrap_or(usize::MAX).clamp(1, sandbox::cores()).min(cases.len()) {
            let (sender, next, done, stop) = (sender.clone(), &next, &done, &stop);
            scope.spawn(move || {
                while !done.load(Relaxed) {
                    let index = next.fetch_add(1, Relaxed);
                    if cases.get(index).is_none_or(|case| sender.send((index, work(case, stop))).is_err()) {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut results = (0..cases.len()).map_while(|wanted| {
            while !early.contains_key(&wanted) {
                early.extend([receiver.recv().ok()?]);
            }
            early.remove(&wanted)
        });
        let ended = results.find_map(|result| result.map(|tried| (!take(tried)).then_some(())).transpose());
        done.store(true, Relaxed);
        ended.unwrap_or(Ok(()))
    })
}
