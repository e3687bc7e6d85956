use foregone_solver::{LawRequest, Measure, Region, Report, Solver, Status};
use serde_json::{json, to_value};

use crate::{KAYLES, TAKE, TRIPLE, query};

fn law(rules: &str, measure: Option<Measure>) -> Report {
    Solver::default().law(&query(rules, ""), LawRequest { measure, explain: true }).unwrap()
}

#[test]
fn a_proved_law_has_its_formula_and_automaton() {
    let report = law(TRIPLE, None);
    let json = to_value(&report).unwrap();
    assert_eq!((&json["status"], &json["automaton"]["numeration"]), (&json!("proved"), &json!("base 2")));
    assert!(report.to_string().contains(json["losing"].as_str().unwrap()));
}

#[test]
fn grundy_values_have_laws() {
    assert_eq!(law(TAKE, Some(Measure::Grundy)).grundy.as_deref(), Some("n % 4"));
}

#[test]
fn claims_are_proved_or_refuted() {
    assert_eq!(
        law(&format!("{TAKE}\nclaim losing iff n % 4 == 0\nclaim grundy == n % 4"), None).status,
        Status::Proved
    );
    let json = to_value(law(&format!("{TRIPLE}\nclaim losing iff p == 3*q or q == 3*p or p == q"), None)).unwrap();
    assert_eq!((&json["status"], &json["counterexample"]), (&json!("refuted"), &json!({"p": 3, "q": 3})));
}

#[test]
fn a_long_period_is_found_among_many_short_repeats() {
    let rules = "position n: nat\nmove take(d in [1, 2, 3000000]): n -= d";
    assert_eq!(law(rules, None).period, Some(3_000_001));
}

#[test]
fn a_claim_reads_the_real_value_of_a_given_that_play_ignores() {
    let status =
        |given: &str, claim: &str| law(&format!("given {given}\n{KAYLES}\nclaim losing iff {claim}"), None).status;
    assert_eq!(status("m: nat", "n == m"), Status::Refuted);
    assert_eq!(status("m: nat = 5", "n + 5 == m"), Status::Proved);
}

#[test]
fn bits_of_a_negative_number_do_not_rule_a_start_out() {
    let rules = "position a, b: nat\nassume (a - b) & 2 == 0\nmove x(k in 1..a): a -= k\nmove y(k in 1..b): b -= k";
    assert_eq!(law(&format!("{rules}\nclaim losing iff a <= b"), None).status, Status::Refuted);
    let rules = "position a: int\nrequire a | 1 != 7\nmove m(k in 1..2) if a - k >= 0: a -= k";
    let region = Region::new(query(rules, "")).with("a", -100_000..=100_000).unwrap();
    assert_eq!(Solver::default().summary(&region, Measure::Outcome).unwrap().positions, 199_999.into());
}

#[test]
fn a_count_of_one_bit_is_a_power_of_two() {
    let report = law("position n: nat\nmove take(k in 1..n) if popcount(k) == 1: n -= k", None);
    assert_eq!((report.status, report.losing.as_deref()), (Status::Proved, Some("n % 3 == 0")));
}
