//! One program on one case.

use std::{sync::Arc, time::Duration};

use crate::{
    Case, CaseReport, Check, Checker, Comparison, Error, Failure, Limits, Problem, Program, Result, Run, Style,
    Validator, Verdict, excerpt, files,
    problem::MAX_TEST_BYTES,
    sandbox::{self, Exit, Finished, Job, Stop},
    validator::{ACCEPT, Decision, Desk},
};

/// More wall time for a conversation, as the submission also waits while the validator thinks.
const THINKING_TIME: Duration = Duration::from_secs(2);

/// A judged case, with the score that its validator gave.
pub(crate) struct Tried {
    pub report: CaseReport,
    pub points: Option<Points>,
}

#[derive(Clone, Copy)]
pub(crate) enum Points {
    Absolute(f64),
    /// A share of the most that the case can give.
    Share(f64),
}

pub(crate) struct Trial<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    pub case: &'a Case,
    pub limits: Limits,
    pub stop: Stop<'a>,
}

impl Trial<'_> {
    pub(crate) fn judge(&self) -> Result<Tried> {
        let (input, answer) = (self.case.input.read()?, self.case.answer.read()?);
        let by_function = |check: &dyn Check| -> Result<_> {
            let mut run = self.run(&input)?;
            if run.verdict == Verdict::Accepted {
                let checked = check.check(&input, &answer, &run.output);
                overrule(&mut run, checked.map_or_else(Decision::Reject, |()| Decision::Accept));
            }
            Ok((run, None))
        };
        let (run, points) = match &self.problem.checker {
            Checker::Programs(validators) => self.by_programs(validators, &input, &answer)?,
            Checker::Function(check) => by_function(check.as_ref())?,
            Checker::Tokens => by_function(
                &Comparison::from_flags(&self.case.extras.validator_flags)
                    .map_err(|reason| Error::invalid(&self.case.name, reason))?,
            )?,
        };
        let Run { verdict, message, seconds, memory_kib, output, stderr } = run;
        let failure = (verdict != Verdict::Accepted).then(|| Failure {
            message,
            input: excerpt(&input),
            output: excerpt(&output),
            expected: match &self.problem.checker {
                Checker::Function(check) => excerpt(&check.expected(&answer)),
                _ => excerpt(&answer),
            },
            stderr: excerpt(&stderr),
        });
        Ok(Tried { report: CaseReport { name: self.case.name.clone(), verdict, seconds, memory_kib, failure }, points })
    }

    fn by_programs(&self, validators: &[Arc<Validator>], input: &[u8], answer: &[u8]) -> Result<(Run, Option<Points>)> {
        let desk = Desk::new(answer)?;
        let mut run = self.pass(validators, &desk, input)?;
        let mut passes = 1;
        while run.verdict == Verdict::Accepted
            && let Some(input) = desk.take_next_pass()?
        {
            passes += 1;
            if passes > self.problem.passes {
                overrule(&mut run, Decision::Fault(format!("the validator asks for pass {passes}, which is too many")));
                break;
            }
            let next = self.pass(validators, &desk, &input)?;
            run =
                Run { seconds: run.seconds.max(next.seconds), memory_kib: run.memory_kib.max(next.memory_kib), ..next };
        }
        let mut number = |name| {
            let value: Option<f64> = String::from_utf8_lossy(&desk.read(name)?).trim().parse().ok();
            if value.is_none() {
                overrule(&mut run, Decision::Fault(format!("the validator's {name} does not hold a number")));
            }
            value
        };
        let points = number("score.txt").map(Points::Absolute).or(number("score_multiplier.txt").map(Points::Share));
        Ok((run, points))
    }

    /// Runs the submission once, and has it validated.
    fn pass(&self, validators: &[Arc<Validator>], desk: &Desk, input: &[u8]) -> Result<Run> {
        let job_of = |validator: &Validator| {
            let program = validator.program(self.stop)?.map_err(|errors| Error::invalid(validator.name(), errors))?;
            desk.job(program, input, &self.case.extras.validator_flags)
        };
        if let (Style::Interactive, [validator, ..]) = (&self.problem.style, validators) {
            return self.converse(validator, job_of(validator)?, desk);
        }
        let mut run = self.run(input)?;
        for validator in validators {
            if run.verdict == Verdict::Accepted {
                let finished = sandbox::run(&job_of(validator)?, &run.output, self.stop)?;
                overrule(&mut run, desk.decision(validator, &finished));
            }
        }
        Ok(run)
    }

    fn converse(&self, validator: &Validator, mut its_job: Job, desk: &Desk) -> Result<Run> {
        let (_folder, mut job) = self.job()?;
        job.wall += THINKING_TIME;
        its_job.wall += job.wall;
        let goes_on = |first: &Finished| matches!(first.exit, Exit::Code(0) | ACCEPT);
        let ended = sandbox::converse(&job, &its_job, goes_on, self.stop)?;
        let mut run = self.program.assess(ended.submission, &job.limits);
        // A submission that fails after the validator has rejected it is wrong, whatever else it then does.
        if ended.validator_ended_first || run.verdict == Verdict::Accepted {
            overrule(&mut run, desk.decision(validator, &ended.validator));
        }
        Ok(run)
    }

    fn run(&self, input: &[u8]) -> Result<Run> {
        let (_folder, job) = self.job()?;
        Ok(self.program.assess(sandbox::run(&job, input, self.stop)?, &job.limits))
    }

    /// The submission's job, in a fresh folder with the files that the case brings.
    fn job(&self) -> Result<(tempfile::TempDir, Job)> {
        let folder = files::scratch()?;
        if let Some(given) = &self.case.extras.files {
            for (name, path) in files::files_below(given)? {
                files::place(folder.path(), &name, &files::read_bytes(&path, MAX_TEST_BYTES)?)?;
            }
        }
        let job = self.program.job(folder.path(), &self.case.extras.arguments, self.limits);
        Ok((folder, job))
    }
}

fn overrule(run: &mut Run, decision: Decision) {
    (run.verdict, run.message) = match decision {
        Decision::Accept => return,
        Decision::Reject(message) => (Verdict::WrongAnswer, message),
        Decision::Fault(message) => (Verdict::JudgeError, message),
    };
}
