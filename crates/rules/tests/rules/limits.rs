//! Input past a limit is refused by name, and input just below it works, on a test thread's small stack.

use std::time::Duration;

use foregone_rules::limits::{DECLARATIONS, DIGITS, FILE_BYTES, NESTING};
use foregone_rules::{Budget, Error, Program, Query, Stop, Type, Value};

use crate::{TAKE, evaluate, message, try_moves};

#[track_caller]
fn assert_refused<T>(result: foregone_rules::Result<T>, cause: &str) {
    let shown = result.as_ref().err().map(Error::to_string).unwrap_or_default();
    assert!(shown.len() < 4000, "{} bytes: {shown:.500}", shown.len());
    let message = message(result);
    assert!(message.contains(cause), "{message}");
}

fn parse(text: &str) -> foregone_rules::Result<()> {
    Program::parse("test", text).map(drop)
}

#[test]
fn file_size() {
    let padded = |size: usize| format!("{TAKE}#{}", "x".repeat(size - TAKE.len() - 1));
    assert!(parse(&padded(FILE_BYTES)).is_ok());
    assert_refused(parse(&padded(FILE_BYTES + 1)), "larger than the limit");
}

#[test]
fn nesting() {
    let shapes = [
        ("(", "1", ")"),
        ("-", "1", ""),
        ("not ", "true", ""),
        ("", "1", "+1"),
        ("1**", "1", ""),
        ("abs(", "1", ")"),
        ("", "\"a\"", "[0]"),
        ("0 if false else ", "1", ""),
        ("[", "1", "]"),
    ];
    for (before, middle, after) in shapes {
        let nested = |depth: usize| evaluate("", &format!("{}{middle}{}", before.repeat(depth), after.repeat(depth)));
        nested(NESTING - 10).unwrap();
        assert_refused(nested(50_000), "nested deeper");
    }
    assert_refused(evaluate("", &format!("[1 {}]", "for x in [1] ".repeat(50_000))), "nested deeper");
    assert_refused(parse(&format!("position x: {}int{}", "[".repeat(50_000), "]".repeat(50_000))), "nested deeper");
    let staircase = (0..NESTING - 10).fold("1".to_owned(), |inner, level| format!("({inner}){}", "+1".repeat(level)));
    assert_refused(evaluate("", &staircase), "nested deeper");
}

#[test]
fn long_flat_rules_are_fine() {
    assert_eq!(evaluate("", &format!("sum([{}])", "1,".repeat(400_000))).unwrap(), 400_000.into());
    assert_eq!(evaluate("", &format!("max({})", "1,".repeat(100_000))).unwrap(), 1.into());
    assert_eq!(evaluate("", &format!("{}true", "1 > 2 or ".repeat(100_000))).unwrap(), true.into());
    let rules: String = (0..30_000).map(|index| format!("move m{index}: n -= 1\n")).collect();
    assert_eq!(try_moves(&format!("{TAKE}{rules}"), "n=1").unwrap().len(), 30_001);
    let chain: String = (0..990).map(|index| format!("def f{index}() = f{}() + 1\n", index + 1)).collect();
    assert_eq!(evaluate(&format!("{chain}def f990() = 0"), "f0()").unwrap(), 990.into());
}

#[test]
fn declarations() {
    let many = |line: &str| (0..=DECLARATIONS).map(|index| line.replace('@', &index.to_string())).collect::<String>();
    assert_refused(parse(&format!("{TAKE}{}", many("given g@ = 1\n"))), "1000 variables");
    assert_refused(parse(&format!("{TAKE}{}", many("def f@() = 1\n"))), "1000 functions");
    assert_refused(parse(&format!("{TAKE}{}", many("  let t@ = 1\n"))), "1000 statements");
}

#[test]
fn rules_that_grow_while_they_are_checked() {
    let doubling = (0..60).fold("1".to_owned(), |inner, _| format!("int(0 < {inner} < 2)"));
    assert_refused(evaluate("", &doubling), "expand to more than");
    assert_refused(parse(&format!("{TAKE}  let t = 1\n{}", "  let t = (t, t)\n".repeat(60))), "more than 200 parts");
    assert_refused(evaluate("def f(k: int) = [f(k)]", "1"), "more than 200 parts");
    assert_refused(evaluate("def f(k: int) = (f(k), f(k))", "1"), "more than 200 parts");
}

#[test]
fn long_words_make_short_errors() {
    let word = "a".repeat(300_000);
    assert_refused(parse(&format!("position {word}: nat\nmove m: {word}b = 1")), "unknown name");
    assert_refused(evaluate("", &format!("1 {word}")), "expected the end of the line");
    assert_refused(evaluate("", "[[0] * 10**6][10**10**5]"), "out of range");
}

#[test]
fn digits_and_bits() {
    assert_eq!(evaluate("", &format!("len(digits(reverse({})))", "9".repeat(DIGITS))).unwrap(), DIGITS.into());
    assert_refused(evaluate("", &"9".repeat(DIGITS + 1)), "100000 digits");
    assert_refused(evaluate("", "int(\"9\" * 10**6)"), "100000 digits");
    for huge in ["2**2**99", "1 << 10**18", "(-3)**10**9", "2**2**19 * 2**2**19 * 4"] {
        assert_refused(evaluate("", huge), "1048576 bits");
    }
    assert_refused(evaluate("def f(x: int) = f(x*x) + 1", "f(2)"), "1048576 bits");
    assert_refused(evaluate("", "divisors(2**64)"), "below 2**64");
}

#[test]
fn elements() {
    for huge in [
        "1..10**18",
        "[0] * 10**30",
        "\"ab\" * 10**8",
        "subsets(1..100)",
        "strings(\"ab\", 99)",
        "strings(\"a\", 10**30)",
        "product([1..9] * 99)",
    ] {
        assert_refused(evaluate("", huge), "16777216 elements");
    }
    assert_refused(try_moves("position g = [[0] * 10**6] * 10**6\nmove m: pass", ""), "16777216 elements");
    assert_refused(try_moves("position g: [[int]]\nmove m: pass", "g=[[0]*10**6]*10**6"), "16777216 elements");
}

#[test]
fn endless_recursion() {
    assert_refused(evaluate("def f(k: int) = 1 + f(k + 1)", "f(0)"), "calls of `f` nest deeper");
    assert_refused(evaluate("def f(k: int) = sum(f(j) for j in [k])", "f(0)"), "calls of `f` nest deeper");
    let deep = format!("def f(k: int) = {}f(k - 1){} if k > 0 else 0", "abs(".repeat(190), ")".repeat(190));
    assert_eq!(evaluate(&deep, "f(200)").unwrap(), 0.into());
    let program = Program::parse("test", &format!("given g = f(9000)\n{deep}\n{TAKE}")).unwrap();
    assert_refused(Query::new(&program).game(&Budget::new(1 << 24, None)), "memory limit");
}

#[test]
fn the_budget_stops_evaluation() {
    let stop = |text: &str, budget: &Budget| match Value::parse("x", text, &Type::Int, budget) {
        Err(Error::Stopped(stop)) => Some(stop),
        other => other.map(|_| None).unwrap(),
    };
    assert_eq!(stop("sum(1..10**18)", &Budget::default().within(Duration::from_millis(5))), Some(Stop::Time));
    assert_eq!(stop("2**2**19 % 7", &Budget::default().within(Duration::ZERO)), Some(Stop::Time));
    let small = Budget::new(1 << 20, None);
    assert_eq!(stop("len([[0] * 999 for i in 1..999])", &small), Some(Stop::Memory));
    assert_eq!(stop("len([i for i in 1..99999 if sum(digits(i)) == 45])", &small), None);
    assert_eq!(small.memory_left(), 1 << 20);
    small.cancel();
    assert_eq!(stop("sum(1..10**18)", &small), Some(Stop::Cancelled));
}
