//! Writing terms and formulas in any of the three languages. What they cannot express gives `None`.

use foregone_automata::{Atom, BitOp, Formula, Term};
use foregone_rules::Int;
use itertools::Itertools;

use super::Language;
use super::code::{Code, LARGEST_INPUT};
use super::names::sides;

/// How tightly a piece of text binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    /// What the languages rank differently, and what reads better in brackets.
    Loose,
    Comparison,
    Sum,
    Product,
    Atom,
}

struct Text {
    text: String,
    binding: Binding,
    /// A bound on the size of its value.
    size: f64,
}

impl Text {
    fn within(&self, least: Binding) -> String {
        if self.binding < least { format!("({})", self.text) } else { self.text.clone() }
    }
}

fn magnitude(number: &Int) -> f64 {
    number.to_f64().value().abs()
}

impl Code {
    pub fn term(&mut self, term: &Term) -> Option<String> {
        Some(self.sum(term)?.text)
    }

    pub fn formula(&mut self, formula: &Formula) -> Option<String> {
        Some(self.condition(formula, true)?.text)
    }

    /// A formula that may stand beside `and`.
    pub fn conjunct(&mut self, formula: &Formula) -> Option<String> {
        let least = if let Formula::All(_) = formula { Binding::Loose } else { Binding::Comparison };
        Some(self.condition(formula, true)?.within(least))
    }

    pub fn and(&self) -> &'static str {
        self.pick(" && ", " && ", " and ")
    }

    pub fn choice(&self, condition: &str, then: &str, otherwise: &str) -> String {
        let rust = format!("if {condition} {{ {then} }} else {{ {otherwise} }}");
        self.pick(
            format!("{condition} ? {then} : {otherwise}"),
            rust,
            format!("{then} if {condition} else {otherwise}"),
        )
    }

    fn sized(&mut self, text: String, binding: Binding, size: f64) -> Option<Text> {
        self.largest = self.largest.max(size);
        Some(Text { text, binding, size })
    }

    fn constant(&mut self, number: &Int) -> Option<Text> {
        // C++ has no literal beyond 64 bits.
        (self.language != Language::Cpp || i64::try_from(number).is_ok()).then_some(())?;
        self.sized(number.to_string(), Binding::Atom, magnitude(number))
    }

    fn sum(&mut self, term: &Term) -> Option<Text> {
        let mut summands = Vec::new();
        for (side, subtracted) in sides(term).iter().zip([false, true]) {
            for (atom, factor) in side.parts() {
                let atom = self.atom(atom)?;
                let (text, size) = (atom.within(Binding::Atom), magnitude(factor) * atom.size);
                let product = format!("{} * {text}", self.constant(factor)?.text);
                summands.push((
                    subtracted,
                    if factor.is_one() { atom } else { self.sized(product, Binding::Product, size)? },
                ));
            }
            if !side.offset().is_zero() {
                summands.push((subtracted, self.constant(side.offset())?));
            }
        }
        let size = summands.iter().map(|(_, summand)| summand.size).sum();
        let signed = |(index, (subtracted, summand)): (usize, &(bool, Text))| match (index, subtracted) {
            (0, false) => summand.within(Binding::Product),
            (0, true) => format!("-{}", summand.within(Binding::Atom)),
            _ => format!(" {} {}", if *subtracted { '-' } else { '+' }, summand.within(Binding::Product)),
        };
        match summands[..] {
            [] => self.constant(&Int::ZERO),
            [(false, _)] => summands.pop().map(|(_, only)| only),
            _ => self.sized(summands.iter().enumerate().map(signed).collect(), Binding::Sum, size),
        }
    }

    fn call(&mut self, helper: &'static str, rust: &str, args: String, size: f64) -> Option<Text> {
        self.helpers.insert(helper);
        self.sized(format!("{}({args})", self.pick(helper, rust, helper)), Binding::Atom, size)
    }

    fn atom(&mut self, atom: &Atom) -> Option<Text> {
        if let Some(name) = self.vocabulary.name(atom) {
            return self.sized(name.to_owned(), Binding::Atom, LARGEST_INPUT);
        }
        match atom {
            Atom::Var(track) => self.sum(&self.vocabulary.half(*track)?),
            Atom::Choice(choice) => {
                let (condition, then, otherwise) =
                    (self.formula(&choice.0)?, self.sum(&choice.1)?, self.sum(&choice.2)?);
                let branch = |branch: &Text| branch.within(self.pick(Binding::Sum, Binding::Loose, Binding::Sum));
                let text = self.choice(&condition, &branch(&then), &branch(&otherwise));
                // Two plain literals would make an `int` in C++.
                let (text, binding) = self.pick(
                    (format!("Int({text})"), Binding::Atom),
                    (text.clone(), Binding::Loose),
                    (text, Binding::Loose),
                );
                self.sized(text, binding, then.size.max(otherwise.size))
            }
            Atom::Quotient(term, divisor) | Atom::Remainder(term, divisor) => {
                let (dividend, divides) = (self.sum(term)?, matches!(atom, Atom::Quotient(..)));
                let size = if divides { dividend.size / *divisor as f64 + 1.0 } else { *divisor as f64 };
                self.constant(&(Int::from(*divisor) * 2))?;
                let args = format!("{}, {divisor}", dividend.text);
                match (term.is_natural() || self.language == Language::Python, divides) {
                    (false, true) => self.call("floor_div", "Int::div_euclid", args, size),
                    (false, false) => self.call("floor_mod", "Int::rem_euclid", args, size),
                    (true, _) => {
                        let symbol = if divides { self.pick("/", "/", "//") } else { "%" };
                        self.sized(
                            format!("{} {symbol} {divisor}", dividend.within(Binding::Product)),
                            Binding::Product,
                            size,
                        )
                    }
                }
            }
            Atom::Bits(op, terms) => {
                let (a, b) = (self.sum(&terms[0])?, self.sum(&terms[1])?);
                let symbol = match op {
                    BitOp::And => '&',
                    BitOp::Or => '|',
                    BitOp::Xor => '^',
                };
                let text = format!("{} {symbol} {}", a.within(Binding::Atom), b.within(Binding::Atom));
                self.sized(text, Binding::Loose, a.size + b.size)
            }
            Atom::Root(radicand, term) => {
                let side = self.sum(term)?;
                let square = format!("{radicand} * {0} * {0}", side.within(Binding::Atom));
                let square = self.sized(square, Binding::Product, *radicand as f64 * side.size * side.size)?;
                self.helpers.insert("import_isqrt");
                self.call("isqrt", "Int::isqrt", square.text, square.size.sqrt())
            }
        }
    }

    /// `formula` if it `holds`, and otherwise its negation.
    fn condition(&mut self, formula: &Formula, holds: bool) -> Option<Text> {
        let mut compare = |[a, b]: [Term; 2], [symbol, mirrored]: [&str; 2]| {
            let (a, symbol, b) = if a.as_constant().is_some() { (b, mirrored, a) } else { (a, symbol, b) };
            let (a, b) = (self.sum(&a)?.within(Binding::Sum), self.sum(&b)?.within(Binding::Sum));
            Some((format!("{a} {symbol} {b}"), Binding::Comparison))
        };
        let equality = [if holds { "==" } else { "!=" }; 2];
        let (text, binding) = match formula {
            Formula::Not(inner) => return self.condition(inner, !holds),
            Formula::Exists(..) => return None,
            Formula::Zero(term) => compare(sides(term), equality)?,
            Formula::MultipleOf(modulus, term) => {
                // `n + 3` is a multiple of 5 where `n % 5 == 2`.
                let wanted = Term::from(-term.offset()).remainder(*modulus);
                compare([(term.clone() - Term::from(term.offset().clone())).remainder(*modulus), wanted], equality)?
            }
            Formula::AtMostZero(term) if term.offset().is_one() => {
                compare(sides(&(term.clone() - 1)), if holds { ["<", ">"] } else { [">=", "<="] })?
            }
            Formula::AtMostZero(term) => compare(sides(term), if holds { ["<=", ">="] } else { [">", "<"] })?,
            Formula::Truth(truth) => {
                let words = self.pick(["false", "true"], ["false", "true"], ["False", "True"]);
                (words[usize::from(*truth == holds)].to_owned(), Binding::Atom)
            }
            Formula::PowerOf(base, term) => {
                let args = format!("{base}, {}", self.term(term)?);
                let call = self.call("is_power", "is_power", args, 1.0)?.text;
                (format!("{}{call}", if holds { "" } else { self.pick("!", "!", "not ") }), Binding::Comparison)
            }
            Formula::All(parts) | Formula::Any(parts) => {
                let conjunction = matches!(formula, Formula::All(_)) == holds;
                let joint = if conjunction { self.and() } else { self.pick(" || ", " || ", " or ") };
                let parts: Option<Vec<_>> = parts.iter().map(|part| self.condition(part, holds)).collect();
                (parts?.iter().map(|part| part.within(Binding::Comparison)).join(joint), Binding::Loose)
            }
        };
        Some(Text { text, binding, size: 1.0 })
    }
}
