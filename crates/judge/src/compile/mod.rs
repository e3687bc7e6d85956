//! From source to a program that can be run. Compilers are confined like anything else.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    Language, Limits, Program, Result, Signature, Submission, excerpt, files, method,
    program::describe,
    sandbox::{self, Exit, Job, Role, Stop},
};

mod cpp;
mod header;
mod toolchain;

use toolchain::Toolchain;

const EXECUTABLE: &str = "foregone.out";
const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 512 << 20 };
const TOOL_WALL: Duration = Duration::from_secs(180);
const SYSTEM_PATH: &str = "/usr/bin:/bin";
const SANITIZER_SETTINGS: [&str; 2] = [
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=32",
    "UBSAN_OPTIONS=print_stacktrace=1",
];

/// A program or whatever else was to be made, or the compiler's errors.
pub type Built<T = ()> = std::result::Result<T, String>;

/// Compiles a submission, with a driver if it implements `signature`.
pub(crate) fn compile(
    source: &Submission,
    signature: Option<&Signature>,
    sanitize: bool,
    stop: Stop,
) -> Result<Built<Program>> {
    let Some(signature) = signature.filter(|signature| signature.is_attempted_by(source)) else {
        return build(source, false, sanitize, stop);
    };
    // Editor plug-ins mark what is not to be submitted, but some programs need what they marked.
    let cut = method::without_cuts(source);
    let built = build(&signature.drive(cut.as_ref().unwrap_or(source)), true, sanitize, stop)?;
    if built.is_err()
        && cut.is_some()
        && let Ok(whole) = build(&signature.drive(source), true, sanitize, stop)?
    {
        return Ok(Ok(whole));
    }
    Ok(built)
}

fn build(source: &Submission, driven: bool, sanitize: bool, stop: Stop) -> Result<Built<Program>> {
    let toolchain = Toolchain::of(source.language)?;
    let scratch = unpack(&source.files)?;
    let (folder, main) = (scratch.path(), operand(&source.main));
    let run = |arguments: &[&str]| run_tool(&toolchain.program, arguments, folder, &toolchain.readable, stop);
    let built = match source.language {
        Language::Cpp => cpp::compile(source, folder, driven, sanitize, stop)?,
        Language::Rust => {
            let mode: &[_] = if sanitize { &["-Copt-level=1", "-g", "-Cdebug-assertions"] } else { &["-O"] };
            let fixed = ["--edition=2021", "--crate-name=solution", "--cap-lints=allow", "-o", EXECUTABLE, &main];
            run(&[mode, &fixed].concat())?
        }
        Language::Python => {
            let names = source.files.keys().filter(|name| Language::of(name) == Some(Language::Python));
            let names: Vec<_> = names.map(String::as_str).collect();
            run(&[&["-I", "-S", "-c", include_str!("check_syntax.py")], &names[..]].concat())?
        }
    };
    if let Err(errors) = built {
        return Ok(Err(errors));
    }
    let mut readable = vec![folder.to_owned()];
    let mut environment = vec![OsString::from("LANG=C.UTF-8")];
    let command = if source.language == Language::Python {
        readable.extend_from_slice(&toolchain.readable);
        environment.extend(["PYTHONUTF8=1", "PYTHONHASHSEED=0", "PYTHONFAULTHANDLER=1"].map(OsString::from));
        vec![toolchain.program.clone().into(), "-Bs".into(), folder.join(&source.main).into()]
    } else {
        sandbox::make_executable(&folder.join(EXECUTABLE))?;
        vec![folder.join(EXECUTABLE).into()]
    };
    environment.extend(SANITIZER_SETTINGS.iter().filter(|_| sanitize).map(OsString::from));
    let role = if sanitize { Role::Sanitized } else { Role::Program };
    Ok(Ok(Program { folder: scratch, command, environment, readable, role }))
}

/// Builds a package's program that comes with its own `build` or `run` script.
pub(crate) fn script(sources: &BTreeMap<String, String>, stop: Stop) -> Result<Built<Program>> {
    let scratch = unpack(sources)?;
    let folder = scratch.path();
    let make_all_executable = || {
        let made = files::files_below(folder)?;
        made.iter().try_for_each(|(_, path)| sandbox::make_executable(path))
    };
    make_all_executable()?;
    if sources.contains_key("build")
        && let Err(errors) = run_tool(Path::new("/bin/sh"), &["build"], folder, &[], stop)?
    {
        return Ok(Err(errors));
    }
    make_all_executable()?;
    if !folder.join("run").is_file() {
        return Ok(Err("its `build` script made no `run` file".into()));
    }
    let (command, readable) = (vec![folder.join("run").into()], vec![folder.to_owned()]);
    let environment = vec![format!("PATH={SYSTEM_PATH}").into()];
    Ok(Ok(Program { folder: scratch, command, environment, readable, role: Role::Tool }))
}

fn unpack(sources: &BTreeMap<String, String>) -> Result<tempfile::TempDir> {
    let folder = files::scratch()?;
    for (name, text) in sources {
        files::place(folder.path(), name, text.as_bytes())?;
    }
    Ok(folder)
}

/// A file's name, such that a compiler cannot take it for an option.
fn operand(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.into() }
}

fn run_tool(program: &Path, arguments: &[&str], folder: &Path, readable: &[PathBuf], stop: Stop) -> Result<Built> {
    let beside = program.parent().unwrap_or(program).display();
    let settings =
        [format!("PATH={beside}:{SYSTEM_PATH}"), format!("TMPDIR={}", folder.display()), "LANG=C.UTF-8".into()];
    let job = Job {
        command: [program.into()].into_iter().chain(arguments.iter().map(OsString::from)).collect(),
        environment: settings.map(OsString::from).into(),
        folder: folder.into(),
        readable: readable.into(),
        role: Role::Tool,
        limits: TOOL_LIMITS,
        wall: TOOL_WALL,
    };
    let finished = sandbox::run(&job, &[], stop)?;
    let errors = excerpt(&[finished.output, finished.stderr].concat());
    Ok(match finished.exit {
        Exit::Code(0) => Ok(()),
        Exit::Code(_) => Err(errors),
        exit => Err(format!("the compiler {}\n{errors}", describe(exit, &TOOL_LIMITS))),
    })
}
