//! Compiling C++.

use std::path::Path;

use super::{Built, EXECUTABLE, Toolchain, header, run_tool};
use crate::{Language, Result, Submission, files, method::CPP_DRIVER, sandbox::Stop};

pub(super) const FLAGS: &[&str] = &["-std=gnu++17", "-DONLINE_JUDGE", "-pipe", "-pthread", "-w"];
pub(super) const FAST: &[&str] = &["-O2"];
const SANITIZED: &[&str] = &[
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

/// Compiles the files in `folder`, both as they are and with the whole standard library included first: a program
/// may lack an include, or use a name that the library takes. Errors are those of the program as written.
pub(super) fn compile(source: &Submission, folder: &Path, driven: bool, sanitize: bool, stop: Stop) -> Result<Built> {
    let toolchain = Toolchain::of(Language::Cpp)?;
    let text = source.source();
    let uses_library = ["bits/stdc++.h", "namespace std", "std::"].iter().any(|sign| text.contains(sign));
    let header = if uses_library && !sanitize { header::folder(toolchain, stop)? } else { None };
    let include_path = header.as_ref().map(|header| format!("-I{}", header.display()));
    let readable = [&toolchain.readable[..], header.as_slice()].concat();

    let mut arguments =
        [FLAGS, if sanitize { SANITIZED } else { FAST }, &["-fmax-errors=10", "-o", EXECUTABLE]].concat();
    arguments.extend(toolchain.link_flags.iter().filter(|_| !sanitize));
    arguments.extend(include_path.as_deref());
    // The driver takes the place of `main`, whether or not the submission has its own.
    arguments.extend(["-Wl,--wrap=main", "-include", CPP_DRIVER].into_iter().filter(|_| driven));
    let units: Vec<_> = source.files.keys().filter_map(|name| Some((dialect(name)?, super::operand(name)))).collect();
    arguments.extend(units.iter().flat_map(|(dialect, name)| ["-x", dialect, name]));

    let attempt = |extra: &[&str]| run_tool(&toolchain.program, &[extra, &arguments].concat(), folder, &readable, stop);
    let with_library = || attempt(&["-include", "bits/stdc++.h"]);
    // These must come before the library to have their effect.
    let tunes_library = ["#pragma GCC", "_GLIBCXX", "NDEBUG"].iter().any(|sign| text.contains(sign));
    if header.is_some() && !tunes_library {
        return if with_library()?.is_ok() { Ok(Ok(())) } else { attempt(&[]) };
    }
    match attempt(&[])? {
        Err(errors) if !errors.contains("error: ") || with_library()?.is_err() => Ok(Err(errors)),
        _ => Ok(Ok(())),
    }
}

/// How g++ is to read a file, unless it is a header. A package's validator may be in C.
fn dialect(name: &str) -> Option<&'static str> {
    match Language::of(name) {
        Some(Language::Cpp) => Some("c++"),
        _ => (files::extension(name) == "c").then_some("c"),
    }
}
