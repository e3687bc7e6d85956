//! Runs that are not submissions: on the examples, or on an input of the user's own. Nothing is stored.

use foregone_judge::{Cancel, Case, Checker, Options, Report, Run, Submission, Verdict, excerpt};
use foregone_setter::{Error, Result, Task};

pub(crate) enum Trial {
    /// Every example was judged, or else the program did not compile.
    Examples(Report),
    Own(Run, Ruling),
}

/// What the solver says of the output for the user's own input.
pub(crate) enum Ruling {
    /// The problem is not a game, or the program did not end normally.
    None,
    Right,
    Wrong {
        why: String,
        expected: String,
    },
    /// The input breaks the problem's limits, or is beyond the solver.
    Unchecked(String),
}

pub(crate) fn try_out(task: &Task, submission: &Submission, input: Option<&str>, cancel: Cancel) -> Result<Trial> {
    let options = Options { all_cases: true, cancel, ..Options::default() };
    let Some(input) = input else {
        let examples = task.problem_on(examples(task, &options.cancel)?);
        return Ok(Trial::Examples(examples.judge(submission, &options, |_| ())?));
    };
    let (input, problem) = (input.trim_end().to_owned() + "\n", task.problem_on(Vec::new()));
    let run = match problem.compile(submission, &options)? {
        Ok(program) => program.run(input.as_bytes(), problem.limits(), &options.cancel)?,
        Err(errors) => return Ok(Trial::Examples(Report::unjudged(Verdict::CompileError, errors))),
    };
    let (Checker::Function(checker), true, Verdict::Accepted) = (&problem.checker, task.info().game, run.verdict)
    else {
        return Ok(Trial::Own(run, Ruling::None));
    };
    let ruling = match task.case_for(&input, &options.cancel) {
        Err(reason) => Ruling::Unchecked(reason.to_string()),
        Ok(case) => {
            let answer = case.answer.read()?;
            let wrong = |why| Ruling::Wrong { why, expected: excerpt(&checker.expected(&answer)) };
            checker.check(&case.input.read()?, &answer, &run.output).map_or_else(wrong, |()| Ruling::Right)
        }
    };
    Ok(Trial::Own(run, ruling))
}

fn examples(task: &Task, cancel: &Cancel) -> Result<Vec<Case>> {
    let suite = task.suite(cancel)?;
    let cases: Vec<_> = suite.problem.cases().iter().filter(|case| case.name.starts_with("sample/")).cloned().collect();
    if cases.is_empty() { Err(Error::Invalid("this problem has no examples to run on".to_owned())) } else { Ok(cases) }
}
