//! Writing statements and functions in any of the three languages.

use std::collections::BTreeSet;

use foregone_automata::Numeration;
use foregone_rules::Outcome;
use itertools::Itertools;

use super::Language;
use super::names::{Vocabulary, tame};
use crate::NoLaw;

/// The largest input that C++ and Rust must get right.
pub const LARGEST_INPUT: f64 = 1e18;
/// The most numbers in the tables of a program that still counts as short.
const MOST_NUMBERS: usize = 40_000;
const WIDTH: usize = 116;

/// The type of a parameter or a result.
#[derive(Clone, Copy)]
pub enum Kind {
    Number,
    Numbers,
    Outcome,
    MaybeMove,
}

/// A program being written.
pub struct Code {
    pub language: Language,
    pub vocabulary: Vocabulary,
    /// A bound on the size of any number that it computes.
    pub largest: f64,
    /// The sections of the language's helper file that it needs.
    pub helpers: BTreeSet<&'static str>,
    /// How its automata write numbers.
    pub numeration: Numeration,
    tables: Vec<String>,
    tabled: usize,
    functions: Vec<String>,
    body: String,
    depth: usize,
}

impl Code {
    pub fn new(language: Language) -> Code {
        let (vocabulary, tables, functions, body) = Default::default();
        let (largest, helpers, numeration) = (LARGEST_INPUT, BTreeSet::from(["prelude"]), Numeration::BINARY);
        Code { language, vocabulary, largest, helpers, numeration, tables, tabled: 0, functions, body, depth: 1 }
    }

    /// The one of these that is for the language: C++, Rust or Python.
    pub fn pick<T>(&self, cpp: T, rust: T, python: T) -> T {
        match self.language {
            Language::Cpp => cpp,
            Language::Rust => rust,
            Language::Python => python,
        }
    }

    fn line(&mut self, text: &str) {
        self.body += &format!("{}{text}\n", "    ".repeat(self.depth));
    }

    pub fn statement(&mut self, text: &str) {
        self.line(&format!("{text}{}", self.pick(";", ";", "")));
    }

    /// Declares a variable.
    pub fn bind(&mut self, name: &str, value: &str, mutable: bool) {
        let keyword = if mutable { self.pick("Int ", "let mut ", "") } else { self.pick("const auto ", "let ", "") };
        self.statement(&format!("{keyword}{name} = {value}"));
    }

    /// Returns `value` early.
    pub fn exit(&mut self, value: &str) {
        self.statement(&format!("return {value}"));
    }

    fn block(&mut self, head: String, inside: impl FnOnce(&mut Code)) {
        self.line(&format!("{head}{}", self.pick(" {", " {", ":")));
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        if self.language != Language::Python {
            self.line("}");
        }
    }

    pub fn when(&mut self, condition: &str, inside: impl FnOnce(&mut Code)) {
        let head = if self.language == Language::Cpp { format!("if ({condition})") } else { format!("if {condition}") };
        self.block(head, inside);
    }

    /// Counts `name` from `first` up to just below `end`.
    pub fn count(&mut self, name: &str, first: &str, end: &str, inside: impl FnOnce(&mut Code)) {
        let cpp = format!("for (Int {name} = {first}; {name} < {end}; ++{name})");
        let head =
            self.pick(cpp, format!("for {name} in {first}..{end}"), format!("for {name} in range({first}, {end})"));
        self.block(head, inside);
    }

    pub fn length(&self, list: &str) -> String {
        self.pick(format!("Int({list}.size())"), format!("{list}.len() as Int"), format!("len({list})"))
    }

    pub fn element(&self, list: &str, index: &str) -> String {
        let place = if index.contains(' ') { format!("({index})") } else { index.to_owned() };
        if self.language == Language::Rust { format!("{list}[{place} as usize]") } else { format!("{list}[{index}]") }
    }

    pub fn list(&self, items: &[String]) -> String {
        format!("{}{}{}", self.pick("{", "vec![", "["), items.join(", "), self.pick("}", "]", "]"))
    }

    /// Whether `list` has something in it, or else whether it is empty.
    pub fn is_filled(&self, list: &str, filled: bool) -> String {
        let not = if filled { "!" } else { "" };
        let python = format!("{}{list}", if filled { "" } else { "not " });
        self.pick(format!("{not}{list}.empty()"), format!("{not}{list}.is_empty()"), python)
    }

    pub fn outcome(&self, outcome: Outcome) -> String {
        if self.language == Language::Python { format!("\"{outcome}\"") } else { format!("Outcome::{outcome:?}") }
    }

    pub fn some_move(&self, name: &str, args: &[String]) -> String {
        let (name, args) = (tame(name).replace('"', " "), self.list(args));
        let rust = format!("Some(Move {{ name: \"{name}\", args: {args} }})");
        self.pick(format!("Move{{\"{name}\", {args}}}"), rust, format!("Move(\"{name}\", {args})"))
    }

    pub fn no_move(&self) -> String {
        self.pick("std::nullopt", "None", "None").to_owned()
    }

    fn comment(&self, marker: &str, text: &str) -> String {
        text.lines().map(|line| format!("{}\n", tame(&format!("{marker} {line}")))).collect()
    }

    /// Declares a constant list of numbers.
    pub fn table(&mut self, about: &str, name: &str, numbers: &[usize]) {
        self.tabled += numbers.len();
        let each = 2 + numbers.iter().max().map_or(1, |largest| largest.to_string().len());
        let rows = numbers.chunks(WIDTH / each).map(|row| format!("    {},\n", row.iter().format(", "))).join("");
        let cpp = format!("inline const std::vector<int> {name} = {{\n{rows}}};\n");
        let table = self.pick(cpp, format!("const {name}: &[Int] = &[\n{rows}];\n"), format!("{name} = [\n{rows}]\n"));
        self.tables.push(self.comment(self.pick("//", "///", "#"), about) + &table);
    }

    /// Declares a function. `body` writes its statements and gives its result.
    pub fn function(
        &mut self,
        about: &str,
        (name, parameters, result): (&str, &[(String, Kind)], Kind),
        body: impl FnOnce(&mut Code) -> Option<String>,
    ) -> Option<()> {
        self.body.clear();
        let value = body(self)?;
        if self.language == Language::Rust {
            self.line(&value)
        } else {
            self.exit(&value)
        }
        let body = std::mem::take(&mut self.body);
        let typed = |kind| match kind {
            Kind::Number => self.pick("Int", "Int", "int"),
            Kind::Numbers => self.pick("const std::vector<Int>&", "&[Int]", "list[int]"),
            Kind::Outcome => "Outcome",
            Kind::MaybeMove => self.pick("std::optional<Move>", "Option<Move>", "Move | None"),
        };
        let parameter = |(name, kind): &(String, Kind)| {
            let code = body.split('"').step_by(2);
            let used = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).contains(&&**name);
            let (mark, ty) = (if used { "" } else { self.pick("[[maybe_unused]] ", "_", "") }, typed(*kind));
            if self.language == Language::Cpp { format!("{mark}{ty} {name}") } else { format!("{mark}{name}: {ty}") }
        };
        let (parameters, result) = (parameters.iter().map(parameter).join(", "), typed(result));
        let text = self.pick(
            format!("inline {result} {name}({parameters}) {{\n{body}}}\n"),
            format!("pub fn {name}({parameters}) -> {result} {{\n{body}}}\n"),
            format!("def {name}({parameters}) -> {result}:\n{body}"),
        );
        self.functions.push(self.comment(self.pick("//", "///", "#"), about) + &text);
        Some(())
    }

    /// The whole file, under a comment that says `about`.
    pub fn finish(self, about: &str) -> Result<String, NoLaw> {
        if self.tabled > MOST_NUMBERS {
            let numbers = self.tabled;
            return Err(NoLaw::declined(format!(
                "the law needs {numbers} numbers, beyond the limit of {MOST_NUMBERS}"
            )));
        }
        if self.largest >= i128::MAX as f64 && self.language != Language::Python {
            return Err(NoLaw::declined("the law needs numbers beyond 128 bits, which only Python has"));
        }
        let int = match self.largest < i64::MAX as f64 {
            true => self.pick("using Int = long long;", "pub type Int = i64;", ""),
            false => self.pick("__extension__ typedef __int128 Int;", "pub type Int = i128;", ""),
        };
        let (radix, weights) = (self.numeration.radix() as u64, self.numeration.weights().take(3).collect_vec());
        let a = radix - u64::from(!self.numeration.is_base());
        let blanks = [("$RADIX", radix), ("$SECOND", weights[1]), ("$A", a), ("$B", weights[2] - a * weights[1])];
        let file = self.pick(
            include_str!("helpers/cpp.txt"),
            include_str!("helpers/rust.txt"),
            include_str!("helpers/python.txt"),
        );
        let file =
            blanks.iter().fold(file.replace("$INT", int), |file, (blank, n)| file.replace(blank, &n.to_string()));
        let sections = file.split("//-- ").filter_map(|section| section.split_once('\n'));
        let helpers = sections.filter(|(name, _)| self.helpers.contains(name)).map(|(_, text)| text);
        let items = helpers.chain(self.tables.iter().chain(&self.functions).map(String::as_str));
        let text = items.format(self.pick("\n", "\n", "\n\n")).to_string().replace("isqrt\n\n\nfrom", "isqrt\nfrom");
        let range = self.pick(
            "Numbers may be as large as 10^18.",
            "Numbers may be as large as 10^18.",
            "Numbers may have any size.",
        );
        // Python would read an encoding from the first two lines, so the rules' own words come after them.
        let head = format!("Written by Foregone from a proved law. {range}\n\n{about}");
        Ok(format!("{}\n{text}", self.comment(self.pick("//", "//", "#"), &head)))
    }
}
