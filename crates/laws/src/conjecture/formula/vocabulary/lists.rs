//! Features of lists of numbers: folds of their views, and counts of the entries that pass a test.

use itertools::{Itertools, iproduct};

use super::numbers::MEASURES;
use super::{Phrase, Vocabulary, moduli};

type Patterns = &'static [(u8, &'static str, &'static str)];

const ORDERS: Patterns = &[(0, "{0}", "{0}"), (1, "sorted({0})", "sorted {0}")];

const DIFFERENCES: Patterns = &[
    (0, "{0}", "{0}"),
    (1, "[{0}[$i] - {0}[$i - 1] for $i in 1..len({0}) - 1]", "the steps between neighbours in {0}"),
    (
        2,
        "[{0}[$i] - ({0}[$i - 1] if $i > 0 else 0) for $i in indices({0})]",
        "the steps up to each entry of {0} from 0",
    ),
    (
        2,
        "[{0}[$i] - ({0}[$i - 1] if $i > 0 else 0) - 1 for $i in indices({0})]",
        "the gaps (of cells from 1 up) below the entries of {0}",
    ),
    (
        2,
        "[{0}[$i] - ({0}[$i - 1] + 1 if $i > 0 else 0) for $i in indices({0})]",
        "the gaps (of cells from 0 up) below the entries of {0}",
    ),
];

const SELECTIONS: Patterns = &[
    (0, "{0}", "{0}"),
    (1, "{0}[::2]", "every other one of {0}, starting with the first,"),
    (1, "{0}[1::2]", "every other one of {0}, starting with the second,"),
    (1, "{0}[::-2]", "every other one of {0}, going back from the last,"),
    (1, "{0}[-2::-2]", "every other one of {0}, going back from the last but one,"),
];

const TRIMMED: Patterns = &[
    (2, "{0}[1:]", "{0} without its first entry"),
    (2, "{0}[:-1]", "{0} without its last entry"),
    (2, "set({0})", "the different values in {0}"),
];

/// An empty heap is often as good as none.
const NONZERO: [&str; 2] = ["[$x for $x in {0} if $x != 0]", "{0} without its zeros"];

const TOTALS: Patterns = &[(2, "sum({0})", "the sum of {0}"), (2, "xor({0})", "the xor of {0}")];
const EXTREMES: Patterns =
    &[(2, "max({0})", "the largest of {0}"), (2, "min({0})", "the smallest of {0}"), (3, "gcd({0})", "the gcd of {0}")];
const ENDS: Patterns = &[(2, "{0}[0]", "the first of {0}"), (2, "{0}[-1]", "the last of {0}")];

const WHOLE: Patterns = &[
    (3, "len(set({0}))", "the number of different values in {0}"),
    (4, "{0}[1]", "the second of {0}"),
    (4, "{0}[-2]", "the last but one of {0}"),
    (4, "sorted({0})[1]", "the second smallest of {0}"),
    (4, "sorted({0})[-2]", "the second largest of {0}"),
    (4, "sorted({0})[len({0}) / 2]", "the upper median of {0}"),
    (4, "sorted({0})[(len({0}) - 1) / 2]", "the lower median of {0}"),
    (4, "min(set(0..len({0})) - set({0}))", "the least natural number that is not in {0}"),
    (4, "sum($i*{0}[$i] for $i in indices({0}))", "the sum of the entries of {0}, each times its index,"),
    (5, "len([$i for $j in indices({0}) for $i in 0..$j if {0}[$i] > {0}[$j]])", "the number of inversions in {0}"),
];

/// What is asked about the entries of `{0}` that pass a test: `{1}` of the entry `$x`, or `{2}` of the one at `$i`.
const PASSING: Patterns = &[
    (3, "len([$x for $x in {0} if {1}])", "the number of entries of {0} that are {1}"),
    (
        4,
        "min([$i for $i in indices({0}) if {2}] + [len({0})])",
        "the number of entries of {0} before the first that is {1}",
    ),
    (
        5,
        "len({0}) - max([$i + 1 for $i in indices({0}) if {2}] + [0])",
        "the number of entries of {0} after the last that is {1}",
    ),
    (4, "xor($i for $i in indices({0}) if {2})", "the xor of the indices at which {0} is {1}"),
    (5, "xor($i + 1 for $i in indices({0}) if {2})", "the xor of the places, counted from 1, at which {0} is {1}"),
    (5, "sum($x for $x in {0} if {1})", "the sum of the entries of {0} that are {1}"),
    (5, "xor($x for $x in {0} if {1})", "the xor of the entries of {0} that are {1}"),
];

/// Tests of an entry `{0}` of the list `{1}`.
const TESTS: Patterns = &[
    (0, "{0} % 2 == 0", "even"),
    (0, "{0} % 2 == 1", "odd"),
    (0, "{0} == 1", "1"),
    (0, "{0} > 1", "more than 1"),
    (0, "{0} == 0", "0"),
    (0, "{0} > 0", "positive"),
    (0, "{0} == min({1})", "equal to its minimum"),
    (0, "{0} == max({1})", "equal to its maximum"),
    (2, "{0} == {1}[0]", "equal to its first"),
];

impl Vocabulary<'_> {
    fn views(&self, patterns: Patterns, (cost, list): &(u8, Phrase)) -> Vec<(u8, Phrase)> {
        patterns.iter().map(|(own, code, words)| (cost + own, self.fill(code, words, &[list]))).collect()
    }

    pub(super) fn list(&mut self, list: &Phrase) {
        for ordered in self.views(ORDERS, &(0, list.clone())) {
            for whole in self.views(DIFFERENCES, &ordered) {
                for (cost, view) in self.views(SELECTIONS, &whole) {
                    self.each(cost, TOTALS, &[&view]);
                    self.each(2 * cost, EXTREMES, &[&view]);
                }
                self.each(whole.0, ENDS, &[&whole.1]);
            }
            for (cost, view) in self.views(TRIMMED, &ordered) {
                self.each(cost, TOTALS, &[&view]);
                self.each(cost, EXTREMES, &[&view]);
            }
        }
        self.each(0, WHOLE, &[list]);
        self.arrangement(3, list, "value");
        let nonzero = self.fill(NONZERO[0], NONZERO[1], &[list]);
        self.arrangement(4, &nonzero, "value");
        self.each(2, &[EXTREMES, ENDS].concat(), &[&nonzero]);
        self.condition(4, ["{0} == sorted({0})", "{0} is in order", "{0} is out of order"], &[list]);
        self.tested(list);
        self.mapped(list);
    }

    /// Whether a list or a string pairs up, or reads the same backwards.
    pub(super) fn arrangement(&mut self, cost: u8, list: &Phrase, member: &str) {
        let words = |how| {
            format!("{how} {member} of {{0}} occurs an {} number of times", if how == "every" { "even" } else { "odd" })
        };
        self.condition(cost, ["sorted({0})[::2] == sorted({0})[1::2]", &words("every"), &words("some")], &[list]);
        let patterns = ["{0} == reverse({0})", "{0} reads the same backwards", "{0} does not read the same backwards"];
        self.condition(cost, patterns, &[list]);
    }

    /// The divisors worth trying: small numbers, those in the rules, and each scalar and one more.
    fn divisors(&self) -> Vec<(u8, Phrase)> {
        let own = |m: i32| m == 2 || self.family.constants.iter().any(|&n| (0..=1).contains(&(i64::from(m) - n)));
        let fixed = moduli(&self.family.constants).into_iter().map(|m| (u8::from(!own(m)), Phrase::plain(m)));
        let near = |n| [(0, Phrase::clone(n)), (1, self.fill("{0} + 1", "{0} + 1", &[n]).joined_by("+"))];
        fixed.chain(self.scalars.iter().take(3).flat_map(near)).collect()
    }

    fn tested(&mut self, list: &Phrase) {
        let mut tests = TESTS.iter().map(|&(cost, code, words)| (cost, code, words, list.clone())).collect_vec();
        for (cost, divisor) in self.divisors().into_iter().skip(1) {
            tests.push((cost, "{0} % {1} == 0", "divisible by {1}", divisor.clone()));
            tests.push((cost, "{0} % {1} == 1", "1 modulo {1}", divisor.clone()));
            tests.push((cost, "{0} % {1} == 2", "2 modulo {1}", divisor.clone()));
            tests.push((cost + 1, "{0} >= {1}", "at least {1}", divisor));
        }
        let (item, indexed) = (self.names.item.clone(), self.fill("{0}[$i]", "", &[list]));
        for (cost, code, words, other) in tests {
            let [of_item, at_index] = [&item, &indexed].map(|entry| self.fill(code, words, &[entry, &other]));
            let parts = [list, &of_item, &at_index];
            self.each(cost, PASSING, &parts);
            self.condition(
                cost + 2,
                ["all({1} for $x in {0})", "every entry of {0} is {1}", "not every entry of {0} is {1}"],
                &parts,
            );
            self.condition(
                cost + 2,
                ["any({1} for $x in {0})", "some entry of {0} is {1}", "no entry of {0} is {1}"],
                &parts,
            );
        }
    }

    /// Totals of a function of each entry, and of each binary digit.
    fn mapped(&mut self, list: &Phrase) {
        let item = self.names.item.clone();
        let mut maps = self.views(MEASURES, &(1, item.clone()));
        maps.push((1, self.fill("$x - 1", "$x - 1", &[])));
        for ((cost, divisor), (code, words)) in
            iproduct!(self.divisors(), [("$x % {0}", "$x mod {0}"), ("$x / {0}", "$x div {0}")])
        {
            maps.push((2 + cost, self.fill(code, words, &[&divisor])));
        }
        for (cost, each) in maps {
            let each = self.fill("{1} for $x in {0}", "{1}, over each $x in {0},", &[list, &each]);
            for (own, code, words) in TOTALS {
                self.number(
                    cost + own,
                    Phrase::new(code.replace("{0}", &each.code), words.replace("{0}", &each.words)),
                );
            }
        }
        for (cost, divisor) in self.divisors().into_iter().skip(1) {
            let code = "all(sum($x / $j % 2 for $x in {0}) % {1} == 0 for $j in powers(2, max({0})))";
            let words =
                |how| format!("{how} binary place, the number of entries of {{0}} with a 1 is a multiple of {{1}}");
            self.condition(5 + cost, [code, &words("in every"), &words("not in every")], &[list, &divisor]);
        }
    }
}
