//! The code that calls a submission's method.
//!
//! Each driver first moves standard output to descriptor 3, for the result, and puts standard error in its place. So
//! whatever the method prints does no harm.

use super::{Kind, Scalar, Signature, declares, snake_case, without_cuts, words};
use crate::{Language, Submission};

/// The header that the compiler must include before a driven submission.
pub(crate) const CPP_DRIVER: &str = "foregone_driver.hpp";
const PYTHON_DRIVER: &str = "foregone_driver.py";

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
                "{}\n#define main foregone_unused\n{text}\n#undef main\n{}",
                include_str!("driver.hpp"),
                self.cpp_call("signed main"),
            ),
            Language::Python => {
                let (first, rest): (String, String) =
                    text.split_inclusive('\n').partition(|line| line.starts_with("from __future__"));
                let call = self.python_call(&format!("globals()[{:?}]", self.class));
                format!("{first}{}\n\n__name__ = \"submission\"\n{rest}\n\n{call}", include_str!("driver.py"))
            }
            Language::Rust => self.rust_program(text),
        }
    }

    /// The submission with its driver. Its own lines stay where they are, as messages quote them.
    pub(crate) fn drive(&self, submission: &Submission) -> Submission {
        let (name, text) = (&submission.main, submission.source());
        let mut driven = submission.clone();
        let source = match submission.language {
            Language::Cpp => {
                driven.files.insert(CPP_DRIVER.into(), include_str!("driver.hpp").into());
                let call = self.cpp_call("extern \"C\" signed __wrap_main");
                format!("{text}\n\n#line 1 \"the judge's call of {}\"\n{call}", self.method)
            }
            Language::Python => {
                driven.main = PYTHON_DRIVER.into();
                let file: Vec<_> = name.chars().map(|letter| format!("\\U{:08x}", letter as u32)).collect();
                let call = self.python_call(&format!("_foregone_load(\"{}\", {:?})", file.concat(), self.class));
                format!("{}\n\n{call}", include_str!("driver.py"))
            }
            Language::Rust => self.rust_program(text),
        };
        driven.files.insert(driven.main.clone(), source);
        driven
    }

    /// This follows the submission, so its macros apply: after `#define int long long` the arguments still fit.
    fn cpp_call(&self, entry: &str) -> String {
        let names: Vec<_> = (0..self.parameters.len()).map(|index| format!("foregone_{index}")).collect();
        let read = |(name, (_, kind)): (&String, &(String, Kind))| {
            let kind = kind.name(Language::Cpp).replace("vector", "std::vector").replace("string", "std::string");
            format!("    {kind} {name};\n    foregone::take_argument({name});\n")
        };
        let reads: String = names.iter().zip(&self.parameters).map(read).collect();
        let call = format!("(new {}())->{}({})", self.class, self.method, names.join(", "));
        format!("{entry}() {{\n{reads}    foregone::give_result({call});\n    return 0;\n}}\n")
    }

    fn python_call(&self, class: &str) -> String {
        let read = |(_, kind): &(String, Kind)| {
            let scalar = Kind { list: false, ..*kind }.name(Language::Python);
            format!("({scalar}, {}), ", if kind.list { "True" } else { "False" })
        };
        let kinds: String = self.parameters.iter().map(read).collect();
        let by_line = if self.returns.scalar == Scalar::String { "\\n" } else { " " };
        let call = format!("{class}().{}, [{kinds}], \"{by_line}\"", self.method);
        format!("_foregone_call({call})\n")
    }

    fn rust_program(&self, text: &str) -> String {
        let mut path = self.rust_function(text).unwrap_or_else(|| snake_case(&self.method));
        if declares(text, "impl", &self.class) {
            let has_self = words(text).zip(words(text).skip(1)).any(|pair| pair == (&path, "self"));
            path = format!("{}{}{path}", self.class, if has_self { "." } else { "::" });
        }
        let arguments = vec!["Take::take(&mut input)"; self.parameters.len()].join(", ");
        let driver = include_str!("driver.rs.in").replace("$CALL", &format!("super::{path}({arguments})"));
        format!("#![no_main] {text}\n{driver}")
    }
}
