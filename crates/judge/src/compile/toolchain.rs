//! Finding the compilers. This is the only place where the judge runs anything unconfined, and no user's code is
//! involved.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
};

use crate::{Error, Language, Result, files};

/// An installed compiler or interpreter.
#[derive(Debug)]
pub(crate) struct Toolchain {
    /// The real program, not a version manager's stand-in for it, which could not run confined.
    pub program: PathBuf,
    /// What it needs to read.
    pub readable: Vec<PathBuf>,
    /// Flags that depend on what else is installed, for programs without sanitizers.
    pub link_flags: Vec<&'static str>,
}

impl Toolchain {
    /// Finds a language's toolchain. A failure is not remembered, so a compiler can be installed while we run.
    pub(crate) fn of(language: Language) -> Result<&'static Toolchain> {
        static FOUND: [OnceLock<Toolchain>; 3] = [const { OnceLock::new() }; 3];
        let known = &FOUND[language as usize];
        if let Some(toolchain) = known.get() {
            return Ok(toolchain);
        }
        let (found, program, advice) = match language {
            Language::Cpp => (gcc(), "g++", "Install it with `sudo apt install g++` or `sudo dnf install gcc-c++`"),
            Language::Python => {
                (python(), "python3", "Install it with `sudo apt install python3` or `sudo dnf install python3`")
            }
            Language::Rust => (rustc(), "rustc", "Install it from https://rustup.rs"),
        };
        let found = found.ok_or(Error::MissingCompiler { program, advice })?;
        Ok(known.get_or_init(|| found))
    }

    /// The installation that `program` is part of. Only its usual subfolders are opened up, since the prefix itself
    /// may be a home folder.
    fn around(program: PathBuf) -> Option<Toolchain> {
        let prefix = program.parent()?.parent()?;
        let readable = ["bin", "include", "lib", "lib64", "libexec"].map(|part| prefix.join(part));
        Some(Toolchain {
            readable: [&readable[..], std::slice::from_ref(&program)].concat(),
            program,
            link_flags: vec![],
        })
    }
}

fn gcc() -> Option<Toolchain> {
    let mut toolchain = Toolchain::around(on_path("g++").find(|path| files::name(path) != "ccache")?)?;
    let has = |library| {
        let place = ask(&toolchain.program, &[&format!("-print-file-name={library}")]);
        place.is_some_and(|place| Path::new(&place).is_absolute())
    };
    // A static program starts twice as fast, and gold links one in half the time.
    if has("libc.a") && has("libstdc++.a") {
        toolchain.link_flags.push("-static");
    }
    if toolchain.program.with_file_name("ld.gold").exists() {
        toolchain.link_flags.push("-fuse-ld=gold");
    }
    Some(toolchain)
}

fn python() -> Option<Toolchain> {
    let script = "import sys; print(sys.executable); print('/etc/python%d.%d' % sys.version_info[:2])";
    let answer = ask(Path::new("python3"), &["-I", "-c", script])?;
    let (program, settings) = answer.split_once('\n')?;
    let mut toolchain = Toolchain::around(fs::canonicalize(program).ok()?)?;
    toolchain.readable.push(settings.into());
    Some(toolchain)
}

fn rustc() -> Option<Toolchain> {
    Toolchain::around(Path::new(&ask(Path::new("rustc"), &["--print", "sysroot"])?).join("bin/rustc"))
}

fn on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    folders.into_iter().filter_map(move |folder| fs::canonicalize(folder.join(name)).ok())
}

/// Asks from the root folder, where no downloaded `rust-toolchain.toml` or `.python-version` has a say.
fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
