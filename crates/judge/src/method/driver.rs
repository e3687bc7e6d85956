//! The code that calls a submission's method.

use super::{Kind, Scalar, Signature, declares, snake_case, without_cuts};
use crate::{Language, Submission};

const PYTHON_DRIVER: &str = "foregone_driver.py";
/// Where the judge's drivers write the result, so that whatever the method prints does no harm.
const ASIDE: i32 = 3;
const STDOUT: i32 = 1;

impl Signature {
    /// A submission as one program that reads standard input and writes standard output, for judges that know no
    /// other style.
    pub fn standalone(&self, submission: &Submission) -> String {
        if !self.is_attempted_by(submission) {
            return submission.source().into();
        }
        let cut = without_cuts(submission);
        let text = cut.as_ref().unwrap_or(submission).source();
        match submission.language {
            Language::Cpp => format!(
                "#include <bits/stdc++.h>\n{}\n#define main foregone_unused\n{text}\n#undef main\n{}",
                include_str!("driver.hpp"),
                self.cpp_call("signed main", STDOUT),
            ),
            Language::Python => {
                let call = self.python_call(&format!("globals()[{:?}]", self.class), STDOUT);
                format!("__name__ = \"submission\"\n{text}\n\n{call}")
            }
            Language::Rust => self.rust_program(text, STDOUT),
        }
    }

    /// The submission with its driver. Its own lines keep their numbers.
    pub(crate) fn drive(&self, submission: &Submission) -> Submission {
        let (name, text) = (&submission.main, submission.source());
        let mut driven = submission.clone();
        let source = match submission.language {
            Language::Cpp => format!(
                "{}\n#line 1\n{text}\n\n#line 1 \"the judge's call of {}\"\n{}",
                include_str!("driver.hpp"),
                self.method,
                self.cpp_call("extern \"C\" signed __wrap_main", ASIDE),
            ),
            Language::Python => {
                driven.main = PYTHON_DRIVER.into();
                let file: Vec<_> = name.chars().map(|letter| format!("\\U{:08x}", letter as u32)).collect();
                self.python_call(&format!("_foregone_load(\"{}\", {:?})", file.concat(), self.class), ASIDE)
            }
            Language::Rust => self.rust_program(text, ASIDE),
        };
        driven.files.insert(driven.main.clone(), source);
        driven
    }

    /// This follows the submission, so its macros apply: after `#define int long long` the arguments still fit.
    fn cpp_call(&self, entry: &str, descriptor: i32) -> String {
        let names: Vec<_> = (0..self.parameters.len()).map(|index| format!("foregone_{index}")).collect();
        let read = |(name, (_, kind)): (&String, &(String, Kind))| {
            let kind = kind.name(Language::Cpp).replace("vector", "std::vector").replace("string", "std::string");
            format!("    {kind} {name};\n    foregone::take({name});\n")
        };
        let reads: String = names.iter().zip(&self.parameters).map(read).collect();
        let call = format!("(new {}())->{}({})", self.class, self.method, names.join(", "));
        format!("{entry}() {{\n{reads}    foregone::give({descriptor}, {call});\n    return 0;\n}}\n")
    }

    fn python_call(&self, class: &str, descriptor: i32) -> String {
        let read = |(_, kind): &(String, Kind)| {
            let scalar = Kind { list: false, ..*kind }.name(Language::Python);
            format!("({scalar}, {}), ", if kind.list { "True" } else { "False" })
        };
        let kinds: String = self.parameters.iter().map(read).collect();
        let by_line = if self.returns.scalar == Scalar::String { "\\n" } else { " " };
        let call = format!("{class}().{}, [{kinds}], {descriptor}, \"{by_line}\"", self.method);
        format!("{}\n\n_foregone_call({call})\n", include_str!("driver.py"))
    }

    fn rust_program(&self, text: &str, descriptor: i32) -> String {
        let mut path = self.rust_function(text).unwrap_or_else(|| snake_case(&self.method));
        if declares(text, "impl", &self.class) {
            path = format!("{}::{path}", self.class);
        }
        let arguments = vec!["Take::take(&mut input)"; self.parameters.len()].join(", ");
        let driver = include_str!("driver.rs.in")
            .replace("$CALL", &format!("super::{path}({arguments})"))
            .replace("$DESCRIPTOR", &descriptor.to_string());
        format!("#![no_main] {text}\n{driver}")
    }
}
