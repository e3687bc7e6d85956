//! The language reference and the page of limits say what is so.

use foregone_rules::{Program, limits};

use crate::evaluate;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The text of each code block in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks: Vec<_> =
        page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_rules_in_the_reference_are_accepted() {
    for rules in blocks(&page("language.md"), "game\n") {
        Program::parse("language.md", rules).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn each_expression_has_the_value_beside_it() {
    for line in blocks(&page("language.md"), "python\n").into_iter().flat_map(str::lines) {
        let (expression, value) = line.split_once(" # ").unwrap();
        assert_eq!(evaluate("", expression).unwrap().to_string(), value, "{expression}");
    }
}

#[test]
fn the_stated_limits_are_the_real_ones() {
    use limits::*;
    let page = page("limits.md").replace(',', "");
    for (limit, unit) in [
        (FILE_BYTES, "bytes"),
        (NESTING, "levels"),
        (EXPRESSIONS, "operations"),
        (DECLARATIONS, "of each"),
        (DIGITS, "digits"),
        (INTEGER_BITS, "bits"),
        (ELEMENTS, "elements"),
        (CALL_DEPTH, "calls"),
    ] {
        assert!(page.contains(&format!("| {limit} {unit} |")), "{limit} {unit}");
    }
}
