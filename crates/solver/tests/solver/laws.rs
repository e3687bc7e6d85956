use foregone_solver::{LawRequest, Measure, Report, Solver, Status};
use serde_json::{json, to_value};

use crate::{TAKE, TRIPLE, query};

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
