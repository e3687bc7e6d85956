//! A problem as a Kattis package in the legacy format, which needs no Foregone to be judged.

use std::{collections::BTreeMap, fs, path::Path};

use foregone_judge::{Expectation, Options, Problem, Signature, Style, Verdict};
use itertools::Itertools;
use serde::Serialize;

use crate::{Finding, Result, Task, Verification, error::refuse, save};

mod latex;
mod python;
mod validator;

use python::literal;

/// What an export did.
#[derive(Clone, Debug, Serialize)]
pub struct Export {
    /// The check that comes first. Unless it passed, nothing was written.
    #[serde(flatten)]
    pub verification: Verification,
    /// What to know of the package.
    pub notes: Vec<String>,
}

/// A package's files by path.
#[derive(Default)]
struct Package {
    files: BTreeMap<String, Vec<u8>>,
    notes: Vec<String>,
}

impl Package {
    fn add(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), contents.into());
    }

    /// Adds a file under a name that is safe anywhere and that no other in `folder` has, and returns that name.
    fn add_apart(&mut self, folder: &str, name: &str, contents: Vec<u8>) -> String {
        let mut name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !".-".contains(letter), "_");
        if name.starts_with(['_', '-']) || self.files.contains_key(&format!("{folder}/{name}")) {
            name = format!("n{}-{name}", self.files.len());
        }
        self.add(format!("{folder}/{name}"), contents);
        name
    }

    fn add_program(&mut self, folder: &str, files: BTreeMap<String, String>) {
        files.into_iter().for_each(|(name, text)| self.add(format!("{folder}/{name}"), text));
    }
}

impl Task {
    /// Verifies the problem, then writes it to a new or empty folder, or to a new file that ends in `.zip`.
    pub fn export(&self, target: &Path, options: &Options, on_finding: impl FnMut(&Finding)) -> Result<Export> {
        if self.package.is_some() {
            refuse!("{} is a Kattis package already", self.folder.path.display());
        }
        save::check_free(target)?;
        let verification = self.verify(options, on_finding)?;
        let mut package = Package::default();
        if verification.passed {
            let suite = self.suite(&options.cancel)?;
            self.add_tests(&mut package, &suite.problem)?;
            self.add_validators(&mut package, &suite.problem)?;
            self.add_solutions(&mut package, &verification);
            self.add_statement(&mut package);
            self.add_metadata(&mut package);
            save::write_all(target, &package.files)?;
            let name = target.file_stem().unwrap_or_default().to_string_lossy();
            if !name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit()) {
                package.notes.push(format!("Kattis wants only a-z and 0-9 in a package's name, so rename `{name}`"));
            }
        }
        Ok(Export { verification, notes: package.notes })
    }

    fn signature(&self) -> Option<&Signature> {
        if let Style::Method(signature) = self.style() { Some(signature) } else { None }
    }

    fn add_tests(&self, package: &mut Package, problem: &Problem) -> Result<()> {
        let width = problem.cases().len().to_string().len();
        for (index, case) in problem.cases().iter().enumerate() {
            let example = self.info.examples.get(index);
            // What an interactive problem's files hold is not to be shown.
            let is_shown = example.is_some() && *self.style() != Style::Interactive;
            let stem = format!("data/{}/{:0width$}", if is_shown { "sample" } else { "secret" }, index + 1);
            package.add(format!("{stem}.in"), ended(&case.input.read()?));
            let answer = case.answer.read()?;
            package.add(format!("{stem}.ans"), ended(example.map_or(&answer, |example| example.output.as_bytes())));
        }
        Ok(())
    }

    fn add_validators(&self, package: &mut Package, problem: &Problem) -> Result<()> {
        package.add_program("input_validators/validator", self.folder.program_files("validator."));
        let Some(design) = &self.design else {
            package.add_program("output_validators/checker", self.folder.program_files("checker."));
            if self.input_validators().is_empty() {
                package.add("input_validators/text.py", include_str!("any_text.py"));
                package
                    .notes
                    .push("the problem has no validator.cpp, so its inputs are only checked to be text".into());
            }
            return Ok(());
        };
        let (program, unchecked) = validator::write(design)?;
        package.add("input_validators/format.py", program);
        package.notes.extend(
            unchecked.iter().map(|text| format!("every test keeps `{text}`, but the validator does not check it")),
        );
        if design.output.has_choices() {
            let mut header = String::from("// Each sample's input, and its right outputs.\n");
            header += "static const std::map<std::string, std::string> SAMPLES = {\n";
            for case in &problem.cases()[..self.info.examples.len()] {
                header +=
                    &format!("    {{{}, {}}},\n", c_literal(&case.input.read()?), c_literal(&case.answer.read()?));
            }
            package.add("output_validators/moves/samples.h", header + "};\n");
            package.add("output_validators/moves/checker.cpp", include_str!("checker.cpp"));
        }
        Ok(())
    }

    /// Files each solution under the verdict that it got.
    fn add_solutions(&self, package: &mut Package, verification: &Verification) {
        for solution in self.solutions() {
            let finding = verification.findings.iter().find(|finding| finding.subject == solution.name);
            let folder = match finding.and_then(|finding| finding.verdict) {
                _ if solution.expected != Expectation::Rejected => "accepted",
                Some(Verdict::WrongAnswer) => "wrong_answer",
                Some(Verdict::TimeLimit) => "time_limit_exceeded",
                Some(Verdict::RuntimeError | Verdict::MemoryLimit) => "run_time_error",
                _ => continue,
            };
            let source = self.signature().map(|signature| signature.standalone(&solution.submission));
            package.add_apart(
                &format!("submissions/{folder}"),
                solution.name.trim_start_matches("wrong/"),
                ended(source.as_deref().unwrap_or(solution.submission.source()).as_bytes()),
            );
        }
    }

    fn add_statement(&self, package: &mut Package) {
        let mut markdown = self.statement().unwrap_or_default().to_owned();
        if let Some(signature) = self.signature() {
            let names = signature.parameters.iter().map(|(name, _)| format!("`{name}`")).join(", then ");
            markdown += &format!(
                "\n\n## Input and output\n\nOn this judge, write a whole program. It reads {names} from standard input, \
                 each on a line of its own, and prints what `{}` would return.",
                signature.method
            );
            if signature.returns.list || signature.parameters.iter().any(|(_, kind)| kind.list) {
                markdown +=
                    " A list is a line with its length, then its numbers on one line or its strings one to a line.";
            }
            package.notes.push("contest systems have no class style, so submissions read standard input".into());
        }
        let notes =
            self.info.examples.iter().zip(1..).filter_map(|(example, number)| {
                Some(format!("**Sample {number}.** {}", example.note.as_ref()?.trim()))
            });
        let notes = self.info.clarification.iter().cloned().chain(notes).join("\n\n");
        if !notes.is_empty() {
            markdown += &format!("\n\n## Notes\n\n{notes}");
        }
        let title = self.info.title.split_whitespace().join(" ");
        let body = latex::convert(&markdown, |address| {
            let name = self.add_picture(package, address);
            if name.is_none() {
                package.notes.push(format!(
                    "the picture `{address}` is left out: it is not a PNG, JPEG or PDF file in the folder"
                ));
            }
            name
        });
        let text = format!("%% plainproblemname: {title}\n\\problemname{{{}}}\n\n{}", latex::escape(&title), body);
        package.add("problem_statement/problem.en.tex", ended(text.trim_end().as_bytes()));
    }

    /// Copies a picture from the statement's folder, and gives its name in the package.
    fn add_picture(&self, package: &mut Package, address: &str) -> Option<String> {
        let folder = self.statement_folder()?.canonicalize().ok()?;
        let path = folder.join(address).canonicalize().ok().filter(|path| path.starts_with(&folder))?;
        let ending = path.extension()?.to_str()?.to_lowercase();
        ["png", "jpg", "jpeg", "pdf"].contains(&ending.as_str()).then_some(())?;
        Some(package.add_apart("problem_statement", &format!("picture.{ending}"), fs::read(path).ok()?))
    }

    fn add_metadata(&self, package: &mut Package) {
        let (info, limits) = (&self.info, self.problem.limits());
        // JSON's strings are also YAML's.
        let mut yaml = format!("name: {}\nuuid: {}\n", literal(&info.title), uuid(&info.id, &info.title));
        let source = info.source.to_string();
        if !source.is_empty() {
            yaml += &format!("source: {}\n", literal(&source));
            yaml.extend(info.source.url.iter().map(|url| format!("source_url: {}\n", literal(url))));
        }
        if package.files.keys().any(|path| path.starts_with("output_validators/")) {
            yaml += if *self.style() == Style::Interactive {
                "validation: custom interactive\n"
            } else {
                "validation: custom\n"
            };
        }
        if !self.flags.is_empty() {
            yaml += &format!("validator_flags: {}\n", self.flags.join(" "));
        }
        yaml += &format!("limits:\n  memory: {}\n  output: {}\n", limits.memory >> 20, limits.output >> 20);
        package.add("problem.yaml", yaml);
        package.add("domjudge-problem.ini", format!("timelimit='{}'\n", info.seconds));
    }
}

/// A text with its last line ended.
fn ended(text: &[u8]) -> Vec<u8> {
    [text, if text.last().is_none_or(|&last| last == b'\n') { b"" } else { b"\n" }].concat()
}

fn c_literal(text: &[u8]) -> String {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b" |-".contains(&byte);
    let escaped = text.iter().map(|&byte| if plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") });
    format!("\"{}\"", escaped.collect::<String>())
}

/// The same at every export, so that a contest system sees a new version of one problem.
fn uuid(id: &str, title: &str) -> uuid::Uuid {
    uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, format!("foregone:{id}/{title}").as_bytes())
}
