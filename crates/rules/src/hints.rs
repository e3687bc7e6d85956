//! What to write instead of things that people bring from other languages.

/// Functions that the language lacks.
const FUNCTIONS: [(&str, &str); 14] = [
    ("range", "write `a..b`, which includes both ends"),
    ("enumerate", "loop over `indices(xs)` and read `xs[i]`"),
    ("zip", "loop over `indices(xs)` and read `xs[i]` and `ys[i]`"),
    ("count", "count with `sum(x == wanted for x in xs)`"),
    ("list", "write `[x for x in xs]` or `sorted(xs)`"),
    ("reversed", "write `reverse(xs)`"),
    ("sort", "write `sorted(xs)`"),
    ("size", "write `len(xs)`"),
    ("length", "write `len(xs)`"),
    ("pow", "write `a**b`"),
    ("sqrt", "`isqrt(n)` is the square root, rounded down"),
    ("floor", "`/` already rounds down"),
    ("bin", "`digits(n, 2)` lists the binary digits"),
    ("lcm", "write `a*b / gcd(a, b)`"),
];

/// Words that cannot start a declaration or a statement.
const KEYWORDS: [(&str, &str); 6] = [
    ("if", "a guard stands before the colon, as in `move m if C: ...`, and `x = a if C else b` chooses a value"),
    ("for", "a move chooses by its parameters, as in `move m(k in 1..n): ...`, and a comprehension builds a list"),
    ("while", "a `def` function may recurse"),
    ("return", "a move's body changes the position by assigning to it"),
    ("misere", "misère play is declared by `stuck wins`"),
    ("misère", "misère play is declared by `stuck wins`"),
];

pub(crate) fn for_function(name: &str) -> Option<&'static str> {
    find(&FUNCTIONS, name)
}

pub(crate) fn for_keyword(word: &str) -> Option<&'static str> {
    find(&KEYWORDS, word)
}

pub(crate) fn for_character(letter: char) -> Option<&'static str> {
    Some(match letter {
        '“' | '”' | '‘' | '’' => "strings take straight quotes: \"like this\"",
        '.' => "numbers are whole, there are no methods, and a range is written `1..n`",
        '…' => "a range is written `1..n`",
        '!' => "negation is written `not`",
        '?' => "a choice is written `a if C else b`",
        '\\' => "a line continues only inside brackets",
        '−' | '–' | '—' => "subtraction is written with a plain `-`",
        '×' | '·' => "multiplication is written `*`",
        '≤' | '≥' | '≠' => "comparisons are written `<=`, `>=` and `!=`",
        '\0' | '\u{fffd}' => "save the file as UTF-8",
        _ => return None,
    })
}

fn find(hints: &[(&str, &'static str)], word: &str) -> Option<&'static str> {
    hints.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, hint)| hint)
}
