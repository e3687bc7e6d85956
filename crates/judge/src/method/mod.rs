//! Problems in TopCoder's style, where a submission is a class with a method.
//!
//! A generated driver reads the arguments, calls the method and writes what it returns. Both are plain text: a number
//! or a string is a line, and a list is a line with its length, then its numbers on one line or its strings one to a
//! line. So the same tests serve a program that reads standard input.

use std::{fmt, str::FromStr};

use crate::{Language, Submission};

mod driver;

pub(crate) use driver::CPP_DRIVER;

/// The type of a parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The type itself, or that of the list's elements.
    pub scalar: Scalar,
    /// Whether it is a `vector`.
    pub list: bool,
}

/// A type that is not a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// `int`.
    Int,
    /// `long long`.
    Long,
    /// `double`.
    Double,
    /// `string`.
    String,
}

/// A class and its method, written as in C++: `string TheNumberGame::determineOutcome(int A, int B)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The class's name.
    pub class: String,
    /// The method's name.
    pub method: String,
    /// Each parameter's name and type.
    pub parameters: Vec<(String, Kind)>,
    /// The type of the result.
    pub returns: Kind,
}

impl Kind {
    /// The type as a language writes it.
    pub fn name(self, language: Language) -> String {
        let names = match self.scalar {
            Scalar::Int => ["int", "int", "i32"],
            Scalar::Long => ["long long", "int", "i64"],
            Scalar::Double => ["double", "float", "f64"],
            Scalar::String => ["string", "str", "String"],
        };
        match (language, self.list, names[language as usize]) {
            (_, false, name) => name.into(),
            (Language::Cpp, true, name) => format!("vector<{name}>"),
            (Language::Python, true, name) => format!("list[{name}]"),
            (Language::Rust, true, name) => format!("Vec<{name}>"),
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Kind, String> {
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        let scalars = [Scalar::Int, Scalar::Long, Scalar::Double, Scalar::String];
        let mut kinds = scalars.into_iter().flat_map(|scalar| [false, true].map(|list| Kind { scalar, list }));
        kinds
            .find(|kind| squeezed(&kind.name(Language::Cpp)) == squeezed(text))
            .ok_or_else(|| format!("`{}` is not int, long long, double, string or a vector of one", text.trim()))
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(text: &str) -> Result<Signature, String> {
        let malformed = || format!("`{text}` is not of the form `string Class::method(int a, vector<int> b)`");
        let name = |text: &str| {
            let valid = text.chars().all(is_word) && text.starts_with(|first: char| !first.is_ascii_digit());
            valid.then(|| text.to_owned()).ok_or_else(malformed)
        };
        let declaration = |text: &str| -> Result<(String, Kind), String> {
            let (kind, declared) = text.trim().split_at(text.trim().trim_end_matches(is_word).len());
            Ok((name(declared)?, kind.parse()?))
        };
        let (head, rest) = text.split_once("::").ok_or_else(malformed)?;
        let (method, list) =
            rest.trim().strip_suffix(')').and_then(|rest| rest.split_once('(')).ok_or_else(malformed)?;
        let (class, returns) = declaration(head)?;
        let parameters = list.split_terminator(',').map(declaration).collect::<Result<_, _>>()?;
        Ok(Signature { class, method: name(method.trim())?, parameters, returns })
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let returns = self.returns.name(Language::Cpp);
        write!(f, "{returns} {}::{}({})", self.class, self.method, self.parameter_list(Language::Cpp))
    }
}

impl Signature {
    /// The method's first line in a language.
    pub fn declaration(&self, language: Language) -> String {
        let (method, returns, parameters) = (&self.method, self.returns.name(language), self.parameter_list(language));
        match language {
            Language::Cpp => format!("{returns} {method}({parameters})"),
            Language::Python => format!("def {method}(self, {parameters}) -> {returns}"),
            Language::Rust => format!("fn {}({parameters}) -> {returns}", snake_case(method)),
        }
    }

    /// A submission with an empty method, to start from.
    pub fn starter(&self, language: Language) -> String {
        let (class, declaration) = (&self.class, self.declaration(language));
        match language {
            Language::Cpp => format!(
                "#include <bits/stdc++.h>\nusing namespace std;\n\n\
                 class {class} {{\npublic:\n    {declaration} {{\n        return {{}};\n    }}\n}};\n"
            ),
            Language::Python => format!("class {class}:\n    {declaration}:\n        raise NotImplementedError\n"),
            Language::Rust => format!("{declaration} {{\n    todo!()\n}}\n"),
        }
    }

    fn parameter_list(&self, language: Language) -> String {
        let declare = |(name, kind): &(String, Kind)| match language {
            Language::Cpp => format!("{} {name}", kind.name(language)),
            Language::Python => format!("{name}: {}", kind.name(language)),
            Language::Rust => format!("{}: {}", snake_case(name), kind.name(language)),
        };
        self.parameters.iter().map(declare).collect::<Vec<_>>().join(", ")
    }

    /// Whether a submission is meant to be called, and is not a program that reads its own input.
    pub(crate) fn is_attempted_by(&self, submission: &Submission) -> bool {
        let text = submission.source();
        let class = ["class", "struct"].iter().any(|keyword| declares(text, keyword, &self.class));
        match submission.language {
            Language::Cpp => class || !words(text).any(|word| word == "main"),
            Language::Python => class || !["input(", "stdin", "open("].iter().any(|sign| text.contains(sign)),
            Language::Rust => self.rust_function(text).is_some() || !declares(text, "fn", "main"),
        }
    }

    /// The function's name, in whichever spelling a Rust submission uses.
    fn rust_function(&self, text: &str) -> Option<String> {
        [snake_case(&self.method), self.method.clone()].into_iter().find(|name| declares(text, "fn", name))
    }
}

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The words of a source text, leaving out comments.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let unblocked = text.split_inclusive("*/").map(|stretch| {
        stretch.strip_suffix("*/").and_then(|closed| closed.rsplit_once("/*")).map_or(stretch, |(code, _)| code)
    });
    let code = unblocked
        .flat_map(str::lines)
        .filter(|line| !line.trim_start().starts_with("# "))
        .flat_map(|line| line.split("//").next());
    code.flat_map(|line| line.split(|letter| !is_word(letter))).filter(|word| !word.is_empty())
}

fn declares(text: &str, keyword: &str, name: &str) -> bool {
    words(text).zip(words(text).skip(1)).any(|pair| pair == (keyword, name))
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if letter.is_ascii_uppercase() && before.is_ascii_lowercase() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// The submission without the blocks that TopCoder's editor plug-ins leave out, if it has any. Their lines are left
/// blank, as are the plug-ins' `#line` directives, so that messages give the file's own line numbers.
pub(crate) fn without_cuts(submission: &Submission) -> Option<Submission> {
    let marks = |line: &str, marks: [&str; 2]| {
        let comment = line.trim_start().strip_prefix(['/', '#']).map(|rest| rest.trim_start_matches(['/', '*', '#']));
        comment.is_some_and(|comment| marks.iter().any(|mark| comment.trim_start().starts_with(mark)))
    };
    let mut lines: Vec<&str> = submission.source().lines().collect();
    let (mut start, mut changed) = (None, false);
    for index in 0..lines.len() {
        let blank = if marks(lines[index], ["BEGIN CUT HERE", "CUT begin"]) {
            start.get_or_insert(index);
            None
        } else if marks(lines[index], ["END CUT HERE", "CUT end"]) {
            start.take()
        } else {
            lines[index].starts_with("#line ").then_some(index)
        };
        if let Some(from) = blank {
            lines[from..=index].fill("");
            changed = true;
        }
    }
    let mut cut = changed.then(|| submission.clone())?;
    cut.files.insert(cut.main.clone(), lines.join("\n"));
    Some(cut)
}
