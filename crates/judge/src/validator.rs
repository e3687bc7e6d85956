//! A problem's own programs, which follow Kattis's protocol.

use std::{collections::BTreeMap, ffi::OsString, fs, path::PathBuf, sync::OnceLock, time::Duration};

use tempfile::TempDir;

use crate::{
    Built, Cancel, Case, Language, Limits, Program, Result, Submission, compile,
    error::At,
    excerpt, files,
    problem::MAX_TEST_BYTES,
    program::describe,
    sandbox::{self, Exit, Finished, Job, Stop},
};

pub(crate) const ACCEPT: Exit = Exit::Code(42);
const REJECT: Exit = Exit::Code(43);
const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 64 << 20 };

/// An output validator, input validator or grader. It is compiled when it is first needed, and runs confined.
#[derive(Debug)]
pub struct Validator {
    path: PathBuf,
    sources: BTreeMap<String, String>,
    built: OnceLock<Built<Program>>,
}

/// What a validator made of an output.
#[derive(Debug, PartialEq)]
pub(crate) enum Decision {
    Accept,
    Reject(String),
    /// The validator itself failed.
    Fault(String),
}

impl Validator {
    /// A validator from its source files by name, or from `build` and `run` scripts. Messages call it `path`.
    pub fn new(path: impl Into<PathBuf>, sources: BTreeMap<String, String>) -> Validator {
        Validator { path: path.into(), sources, built: OnceLock::new() }
    }

    /// The name of its file or folder.
    pub fn name(&self) -> String {
        files::name(&self.path)
    }

    /// Whether it is in a language that the judge runs, which Checktestdata and VIVA are not.
    pub fn is_runnable(&self) -> bool {
        self.has_scripts() || self.submission().is_ok()
    }

    /// Runs it as an input validator on a case. The inner error says why the input is not valid.
    pub fn check_input(&self, case: &Case, cancel: &Cancel) -> Result<Result<(), String>> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let flags = ["", &stem, &self.name()].into_iter().find_map(|name| case.extras.input_validator_flags.get(name));
        let flags = flags.map_or(&[][..], Vec::as_slice);
        Ok(self.filter(&case.input.read()?, flags, ACCEPT, &|| cancel.is_cancelled())?.map(drop))
    }

    /// Runs it on `input`, and returns its output if it ends as `success` says.
    pub(crate) fn filter(&self, input: &[u8], flags: &[String], success: Exit, stop: Stop) -> Result<Built<Vec<u8>>> {
        let program = match self.program(stop)? {
            Ok(program) => program,
            Err(errors) => return Ok(Err(errors)),
        };
        let folder = files::scratch()?;
        let finished = sandbox::run(&program.job(folder.path(), flags, LIMITS), input, stop)?;
        Ok(if finished.exit == success { Ok(finished.output) } else { Err(self.complaint(&finished)) })
    }

    pub(crate) fn program(&self, stop: Stop) -> Result<Built<&Program>> {
        let built = match self.built.get() {
            Some(built) => built,
            None => {
                let built = match self.has_scripts() {
                    true => compile::script(&self.sources, stop)?,
                    false => compile::compile(&self.submission()?, None, false, stop)?,
                };
                self.built.get_or_init(|| built)
            }
        };
        Ok(built.as_ref().map_err(|errors| format!("{} does not compile:\n{errors}", self.name())))
    }

    fn has_scripts(&self) -> bool {
        self.sources.contains_key("build") || self.sources.contains_key("run")
    }

    fn submission(&self) -> Result<Submission> {
        let language_of = |name: &str| Language::of(name).or((files::extension(name) == "c").then_some(Language::Cpp));
        Submission::of_files(&self.path, self.sources.clone(), language_of)
    }

    fn complaint(&self, finished: &Finished) -> String {
        let said = excerpt(&[&finished.output[..], &finished.stderr].concat());
        format!("{} {}\n{said}", self.name(), describe(finished.exit, &LIMITS)).trim_end().into()
    }
}

/// The files that an output validator works with on one case.
pub(crate) struct Desk {
    tests: TempDir,
    feedback: TempDir,
}

impl Desk {
    pub(crate) fn new(answer: &[u8]) -> Result<Desk> {
        let desk = Desk { tests: files::scratch()?, feedback: files::scratch()? };
        files::place(desk.tests.path(), "test.ans", answer)?;
        Ok(desk)
    }

    /// The job of validating an output for `input`.
    pub(crate) fn job(&self, program: &Program, input: &[u8], flags: &[String]) -> Result<Job> {
        let (tests, feedback) = (self.tests.path(), self.feedback.path());
        let paths = [files::place(tests, "test.in", input)?, tests.join("test.ans"), feedback.join("")];
        let arguments = paths.into_iter().map(OsString::from).chain(flags.iter().map(OsString::from));
        let mut job = program.job(feedback, arguments, LIMITS);
        job.readable.push(tests.into());
        Ok(job)
    }

    pub(crate) fn decision(&self, validator: &Validator, finished: &Finished) -> Decision {
        match finished.exit {
            ACCEPT => Decision::Accept,
            REJECT => {
                let notes = ["teammessage.txt", "judgemessage.txt"].map(|name| self.read(name).unwrap_or_default());
                let said = [notes.join(&b'\n'), finished.stderr.clone()].map(|text| excerpt(text.trim_ascii()));
                let message = said.into_iter().find(|text| !text.is_empty());
                Decision::Reject(message.unwrap_or_else(|| "the validator rejected the output".into()))
            }
            _ => Decision::Fault(format!("{}\nA validator must exit with 42 or 43.", validator.complaint(finished))),
        }
    }

    /// A file that the validator left.
    pub(crate) fn read(&self, name: &str) -> Option<Vec<u8>> {
        files::read_bytes(&self.feedback.path().join(name), MAX_TEST_BYTES).ok()
    }

    /// The input for another run of the submission, if the validator asks for one.
    pub(crate) fn take_next_pass(&self) -> Result<Option<Vec<u8>>> {
        let (input, path) = (self.read("nextpass.in"), self.feedback.path().join("nextpass.in"));
        if input.is_some() {
            fs::remove_file(&path).at(path)?;
        }
        Ok(input)
    }
}
