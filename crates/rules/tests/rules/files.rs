//! A file as people really save or type it means what a clean one does.

use std::io::Write;

use foregone_rules::{Program, Result};

use crate::{message, moves};

const CLEAN: &str = "game \"Misère\"\nposition n: nat\nstuck wins\nmove take(k in 1..2) if true:\n    n -= k\n    n -= abs(1)\nmove clear: n = 0\n";

fn load(bytes: &[u8]) -> Result<std::sync::Arc<Program>> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    Program::load(file.path())
}

#[track_caller]
fn assert_means_the_same(bytes: &[u8]) {
    let program = load(bytes).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!((program.title.as_deref(), program.stuck), (Some("Misère"), foregone_rules::Outcome::Win));
    assert_eq!(moves(&program.source.text, "n=5"), ["take(k = 1): n = 3", "take(k = 2): n = 2", "clear: n = 0"]);
}

#[test]
fn blanks_and_line_ends_do_not_matter() {
    for (old, new) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n\n  \n"),
        ("\n", " # it's a (comment\n# another\n"),
        ("    ", "\t"),
        (" ", "\u{a0}"),
        ("k\n    n", "k; n"),
        (":\n    n -= k", ": n -= k;"),
        ("(k in 1..2)", "(\nk in\n  1..2,\n)"),
        ("0\n", "0"),
    ] {
        assert_means_the_same(CLEAN.replace(old, new).as_bytes());
    }
    assert_means_the_same(format!("\n  {}", CLEAN.replace('\n', "\n  ")).as_bytes());
}

#[test]
fn keywords_types_and_built_ins_ignore_letter_case() {
    let shouted = ["game", "position", "nat", "stuck", "wins", "move", " in ", "if", "true", "abs"];
    assert_means_the_same(
        shouted.iter().fold(CLEAN.to_owned(), |text, word| text.replace(word, &word.to_uppercase())).as_bytes(),
    );
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    assert_means_the_same(marked.as_bytes());
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_means_the_same(&marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        let unmarked = load(&CLEAN.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        assert!(unmarked.unwrap_err().to_string().contains("save the file as UTF-8"));
    }
}

#[test]
fn names_may_be_in_any_script() {
    assert_eq!(moves("position купчина: nat\nmove вземи: купчина -= 1", "купчина=1"), ["вземи: купчина = 0"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    assert!(message(Program::load("no/such.game")).starts_with("cannot read no/such.game: "));
}

#[test]
fn damaged_rules_give_errors_that_can_be_shown() {
    let pieces = [
        "", "", "(", ")", "[", "]", "{", "\n", "\n ", ":", ",", "=", "-", "é", "\"", " if ", " for ", "[]", "..", "0",
        "^",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for seed in 0..6000 {
        let mut case = rng.choice(foregone_testkit::Family::ALL).unwrap().case(seed);
        let start = rng.usize(..case.rules.len());
        let end = (start + rng.usize(..4)).min(case.rules.len());
        case.rules.replace_range(start..end, rng.choice(pieces).unwrap());
        if let Err(error) = case.load().and_then(|(game, start)| game.ending(&start)) {
            assert!(error.diagnostic().unwrap().render(true).contains("error"), "{case}");
            refused += 1;
        }
    }
    assert!(refused > 3000);
}
