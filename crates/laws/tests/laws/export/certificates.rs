//! z3 accepts certificates, and only honest ones.

use foregone_laws::NoLaw;
use foregone_laws::export::certificate;
use foregone_laws::linear::Law;
use foregone_rules::Budget;
use foregone_testkit::Case;

use super::{gallery, run};

fn script(rules: &str, grundy: bool) -> Result<String, NoLaw> {
    let (query, budget) = (Case::new(rules, "").query().unwrap(), Budget::default());
    certificate(&if grundy { Law::find_grundy(&query, &budget) } else { Law::find(&query, &budget) }?, &query, &budget)
}

fn answers(script: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("law.smt2"), script).unwrap();
    let answers: Vec<_> = run(folder.path(), "z3", &["-T:20", "law.smt2"]).lines().map(String::from).collect();
    assert_eq!(answers.len(), script.matches("(check-sat)").count(), "{script}");
    answers
}

/// `script` with the body of a definition put in place of the `@` in `change`.
fn tampered(script: &str, name: &str, change: &str) -> String {
    let start = script.find(&format!("(define-fun {name} ")).unwrap();
    let body = script[start..].lines().nth(1).unwrap();
    format!(
        "{}{}",
        &script[..start],
        script[start..].replacen(body, &format!("{})", change.replace('@', &body[..body.len() - 1])), 1)
    )
}

#[test]
fn z3_accepts_the_laws_of_linear_games_and_no_others() {
    let others = [
        "position n: nat\nstuck wins\nmove take(k in 1..4): n -= k",
        "position and_, mod: int\nlose if and_ >= mod\nmove up(k in 1..2): and_ += k\nmove down: mod -= 1",
        "players ann, bob\nposition n: nat\nann move small(k in 1..2): n -= k\nbob move big(k in 2..3): n -= k",
        "position n: nat\ndraw if n == 1\nmove take(k in 2..3): n -= k",
        "position a, b: nat\nassume a <= b\nmove first(k in 1..a): a -= k\nmove both if a > 0: a -= 1; b -= 1",
        "position a, b: nat\nmove refill(k in 0..b+5) if a > 0: a -= 1; b = k\nmove take(k in 1..2): b -= k",
    ];
    let games = ["triple", "subtraction"].map(gallery).into_iter().chain(others.map(String::from));
    for (rules, grundy) in games.map(|rules| (rules, false)).chain([(gallery("subtraction"), true)]) {
        let script = script(&rules, grundy).unwrap_or_else(|why| panic!("{rules}\n{why}"));
        assert!(answers(&script).iter().all(|answer| answer == "unsat"), "{script}\n{:?}", answers(&script));
        let first = script.split("(declare-const ").nth(1).unwrap().split(' ').next().unwrap();
        for change in ["false", "(not @)", &format!("(xor @ (= {first} 1000000007))")] {
            assert!(answers(&tampered(&script, "losing", change)).contains(&"sat".to_owned()), "{rules}\n{change}");
        }
    }
}

#[test]
fn a_move_that_need_not_end_the_game_is_rejected() {
    let script = script("position n: nat\nmove take(k in 1..3): n -= k", false).unwrap();
    let endless = script.replace("(let ((n (- n choice!24))) n)", "(let ((n n)) n)");
    assert!(endless != script && answers(&endless).contains(&"sat".to_owned()), "{script}");
}

#[test]
fn laws_beyond_linear_arithmetic_have_no_certificate() {
    for name in ["nim", "wythoff"] {
        assert!(matches!(script(&gallery(name), false), Err(NoLaw::Declined(why)) if why.contains("certificate")));
    }
}
