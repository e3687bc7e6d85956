//! Features of numbers: bits, digits, prime factors and ratios.

use foregone_rules::{Arith, Builtin, Expr, Kind, Program};
use itertools::{Itertools, iproduct};

use super::{Phrase, Vocabulary, expressions_of_play, moduli};

/// Numbers that a number `{0}` has. They are also summed over lists.
pub(super) const MEASURES: &[(u8, &str, &str)] = &[
    (2, "popcount({0})", "the number of one bits in {0}"),
    (2, "popcount(({0} & -{0}) - 1)", "the exponent of 2 in {0}"),
    (3, "len(powers(2, {0}))", "the number of binary digits of {0}"),
    (3, "len(divisors({0}))", "the number of divisors of {0}"),
    (3, "len([$j for $j in divisors({0}) if is_prime($j)])", "the number of different primes that divide {0}"),
    (
        3,
        "len([$i for $j in divisors({0}) if is_prime($j) for $i in powers($j, {0})[1:] if {0} % $i == 0])",
        "the number of prime factors of {0}, with repeats",
    ),
];

const PARTS: &[(u8, &str, &str)] = &[
    (3, "{0} & -{0}", "the lowest set bit of {0}"),
    (3, "{0} / ({0} & -{0})", "the odd part of {0}"),
    (4, "max(powers(2, {0}))", "the highest set bit of {0}"),
    (4, "divisors({0})[1]", "the least prime factor of {0}"),
    (4, "(isqrt(8*{0} + 1) - 1) / 2", "the number of triangular numbers from 1 to {0}"),
];

const DIGITS: &[(u8, &str, &str)] = &[
    (0, "{0} % 10", "the last digit of {0}"),
    (0, "digits({0})[0]", "the first digit of {0}"),
    (0, "len(digits({0}))", "the number of digits of {0}"),
    (0, "sum(digits({0}))", "the sum of the digits of {0}"),
    (1, "max(digits({0}))", "the largest digit of {0}"),
    (1, "min(digits({0}))", "the smallest digit of {0}"),
    (1, "reverse({0})", "{0} written backwards"),
];

impl Vocabulary<'_> {
    /// Adds the features of each scalar, and of each pair.
    pub(super) fn numbers(&mut self) {
        let (scalars, digit_cost) = (self.scalars.clone(), if mentions_digits(self.family.program()) { 2 } else { 5 });
        scalars.iter().for_each(|n| self.number(1, n.clone()));
        for n in &scalars {
            self.each(0, MEASURES, &[n]);
            self.each(0, PARTS, &[n]);
            self.each(digit_cost, DIGITS, &[n]);
            self.condition(2, ["popcount({0}) == 1", "{0} is a power of 2", "{0} is not a power of 2"], &[n]);
            self.condition(2, ["is_prime({0})", "{0} is prime", "{0} is not prime"], &[n]);
            self.condition(3, ["isqrt({0})**2 == {0}", "{0} is a square", "{0} is not a square"], &[n]);
            let patterns = ["reverse({0}) == {0}", "{0} is a palindrome", "{0} is not a palindrome"];
            self.condition(digit_cost + 1, patterns, &[n]);
            for base in moduli(&self.family.constants).into_iter().filter(|&base| base > 2) {
                let parts = [n, &Phrase::plain(base)];
                self.each(4, &[(0, "len(powers({1}, {0}))", "the number of digits of {0} in base {1}")], &parts);
                self.each(4, &[(0, "sum(digits({0}, {1}))", "the sum of the digits of {0} in base {1}")], &parts);
                let exponent = "len([$j for $j in powers({1}, {0})[1:] if {0} % $j == 0])";
                self.each(4, &[(0, exponent, "the exponent of {1} in {0}")], &parts);
            }
        }
        let written = scalars.iter().map(|n| self.fill("str({0})", "{0}", &[n])).collect_vec();
        self.substrings(&written[..written.len().min(3)], digit_cost + 1);
        for [a, b] in scalars.iter().take(3).array_combinations() {
            let larger = self.fill("max({0}, {1})", "the larger of {0} and {1}", &[a, b]);
            self.ratios(&larger, &self.fill("min({0}, {1})", "the smaller", &[a, b]));
            self.ratios(a, b);
            self.ratios(b, a);
        }
    }

    /// Compares `a / b` with the larger root of each small quadratic, which covers the simplest irrational slopes.
    fn ratios(&mut self, a: &Phrase, b: &Phrase) {
        for (p, q) in iproduct!(0..=3_i32, [1, 2, 3, -1]) {
            let discriminant = p * p + 4 * q;
            if discriminant <= 0 || discriminant.isqrt().pow(2) == discriminant {
                continue;
            }
            let times = |factor: i32| if factor == 1 { String::new() } else { format!("{factor}*") };
            let (left, root) = match p {
                0 => ("{0}**2".to_owned(), format!("√{q}")),
                2 => (format!("{{0}}*({{0}} - {}{{1}})", times(p)), format!("(1 + √{})", 1 + q)),
                _ => (format!("{{0}}*({{0}} - {}{{1}})", times(p)), format!("({p} + √{discriminant})/2")),
            };
            let code = format!("{left} < {}{{1}}**2", times(q));
            let words = |relation| format!("{{0}} is {relation} than {root} times {{1}}");
            self.condition(5, [&code, &words("less"), &words("more")], &[a, b]);
        }
    }
}

/// Whether the rules look at decimal digits.
pub(crate) fn mentions_digits(program: &Program) -> bool {
    expressions_of_play(program).iter().flat_map(Expr::walk).any(|expr| match &expr.kind {
        Kind::Builtin(Builtin::Digits | Builtin::ReverseDigits | Builtin::Str, _) => true,
        Kind::Arith(Arith::Div | Arith::Mod, _, divisor) => **divisor == Expr::int(10),
        _ => false,
    })
}
