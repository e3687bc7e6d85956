//! Features of strings: counts, ends, runs and substrings.

use foregone_rules::Value;
use itertools::Itertools;

use super::{Phrase, Vocabulary};

const WHOLE: &[(u8, &str, &str)] = &[
    (3, "len(set({0}))", "the number of different letters in {0}"),
    (3, "len([$i for $i in 1..len({0}) - 1 if {0}[$i] != {0}[$i - 1]])", "the number of unequal neighbours in {0}"),
    (
        3,
        "sum(len([$j for $j in {0} if $j == $x]) % 2 for $x in set({0}))",
        "the number of letters that occur an odd number of times in {0}",
    ),
    (
        4,
        "max(len([$j for $j in {0} if $j == $x]) for $x in set({0}))",
        "the number of times that the commonest letter occurs in {0}",
    ),
    (
        4,
        "len([$i for $i in 0..len({0}) / 2 - 1 if {0}[$i] != {0}[-1 - $i]])",
        "the number of mirrored pairs of letters that differ in {0}",
    ),
];

/// Numbers that a string `{0}` has for a letter `{1}`.
const OF_LETTER: &[(u8, &str, &str)] = &[
    (2, "len([$x for $x in {0} if $x == {1}])", "the number of {1}s in {0}"),
    (4, "min([$i for $i in indices({0}) if {0}[$i] != {1}] + [len({0})])", "the number of {1}s that {0} begins with"),
    (
        4,
        "len({0}) - max([$i + 1 for $i in indices({0}) if {0}[$i] != {1}] + [0])",
        "the number of {1}s that {0} ends with",
    ),
    (4, "xor($i + 1 for $i in indices({0}) if {0}[$i] == {1})", "the xor of the places of {1} in {0}, counted from 1,"),
    (4, "sum($i for $i in indices({0}) if {0}[$i] == {1})", "the sum of the indices of {1} in {0}"),
];

const RUNS: &str = "[min($j for $j in $i..len({0}) if {0}[$j:$j + 1] != {1}) - $i \
    for $i in indices({0}) if {0}[$i] == {1} and {0}[$i - 1:$i] != {1}]";

/// Numbers that the lengths of runs `{0}` have.
const OF_RUNS: &[(u8, &str, &str)] = &[
    (4, "len({0})", "the number of {0}"),
    (4, "max({0} + [0])", "the longest of {0}"),
    (4, "xor({0})", "the xor of the lengths of {0}"),
    (5, "sum(sorted({0})[::-2])", "the total length of every other one of {0}, from the longest down,"),
    (5, "sum(sorted({0})[-2::-2])", "the total length of every other one of {0}, from the second longest down,"),
];

impl Vocabulary<'_> {
    pub(super) fn string(&mut self, text: &Phrase) {
        self.each(0, WHOLE, &[text]);
        self.arrangement(3, text, "letter");
        self.condition(3, ["{0}[0] == {0}[-1]", "the ends of {0} are alike", "the ends of {0} differ"], &[text]);
        let strings = &self.family.strings;
        for letter in strings.iter().flat_map(|string| string.chars()).unique().take(4) {
            let parts = [text, &Phrase::plain(Value::from(letter))];
            self.each(0, OF_LETTER, &parts);
            self.condition(3, ["{0}[0] == {1}", "{0} begins with {1}", "{0} does not begin with {1}"], &parts);
            self.condition(3, ["{0}[-1] == {1}", "{0} ends with {1}", "{0} does not end with {1}"], &parts);
            self.each(0, OF_RUNS, &[&self.fill(RUNS, "the runs of {1} in {0}", &parts)]);
        }
        for string in strings.iter().filter(|string| string.chars().count() > 1).take(4) {
            let parts = [text, &Phrase::plain(Value::from(&**string)), &Phrase::plain(string.chars().count())];
            let code = "len([$i for $i in indices({0}) if {0}[$i:$i + {2}] == {1}])";
            self.each(0, &[(3, code, "the number of places at which {1} occurs in {0}")], &parts);
        }
    }

    /// Where each of `texts` occurs in each other.
    pub(super) fn substrings(&mut self, texts: &[Phrase], cost: u8) {
        for pair in texts.iter().permutations(2) {
            self.condition(cost, ["{0} in {1}", "{0} occurs within {1}", "{0} does not occur within {1}"], &pair);
            let words = ["{0} written backwards occurs within {1}", "{0} written backwards does not occur within {1}"];
            self.condition(cost, ["reverse({0}) in {1}", words[0], words[1]], &pair);
            self.condition(
                cost,
                ["{1}[:len({0})] == {0}", "{1} begins with {0}", "{1} does not begin with {0}"],
                &pair,
            );
            self.condition(cost, ["{1}[-len({0}):] == {0}", "{1} ends with {0}", "{1} does not end with {0}"], &pair);
        }
    }
}
