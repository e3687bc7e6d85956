use foregone_laws::linear::{Extent, Law, Ruling};
use foregone_rules::{Budget, Outcome, Player, Var};
use foregone_testkit::Case;

use super::{NIM, TRIPLE, WYTHOFF, find, losing};

#[test]
fn known_laws_read_as_people_write_them() {
    let slow = "position a, b: nat\nposition c: nat\nrequire c <= 3
move x(k in 1..20): a -= k\nmove y(k in 1..20): b -= k\nmove z(k in 1..20): c -= k";
    let laws = [
        (TRIPLE, "", "p == 3*q or q == 3*p or (p == q and p % 3 != 0)"),
        (NIM, "heaps=[0,0,0]", "heaps[0] ^ heaps[1] ^ heaps[2] == 0"),
        (WYTHOFF, "", "min(a, b) == (abs(a - b) + isqrt(5*(a - b)**2)) / 2"),
        ("position n: nat\nmove take(k in powers(4, n)): n -= k", "", "n % 5 in [0, 2]"),
        ("position n: nat\nassume n > 5\nlose if n == 5\nmove take(k in 1..2): n -= k", "", "n % 3 == 2"),
        (
            "position t: nat\nlose if t >= 10**18\nmove add(k in 1..6): t += k",
            "",
            "10**18 <= t or (10**18 - t) % 7 == 0",
        ),
        (slow, "", "a % 21 ^ b % 21 ^ c == 0"),
    ];
    for (rules, values, formula) in laws {
        assert_eq!(losing(&find(rules, values).unwrap()).as_deref(), Some(formula));
    }
}

#[test]
fn the_opening_has_a_formula_without_the_variables_that_default() {
    let law = find("given goal: nat\nposition total = 0\nlose if total >= goal\nmove add(k in 1..10): total += k", "")
        .unwrap();
    let formula = law.opening_formula(Outcome::Lose, Player::First, &Budget::default()).unwrap().unwrap();
    assert_eq!(law.model().program.show(&formula), "goal % 11 == 0");
}

#[test]
fn a_law_without_a_formula_is_drawn() {
    let law = find("position n: nat\nmove one: n -= 1\nmove halve if n > 0: n = n / 2", "").unwrap();
    assert_eq!(losing(&law), None);
    assert!(law.drawing().unwrap().starts_with("Write n in base 2"));
}

#[test]
fn grundy_values_are_worded() {
    for (rules, values, formula) in
        [("position n: nat\nmove take(k in 1..3): n -= k", "", "n % 4"), (NIM, "heaps=[0,0]", "heaps[0] ^ heaps[1]")]
    {
        let law = Law::find_grundy(&Case::new(rules, values).query().unwrap(), &Budget::default()).unwrap();
        let found = law.grundy_formula(Extent::Starts, &Budget::default()).unwrap().unwrap();
        assert_eq!(law.model().program.show(&found), formula);
    }
}

#[test]
fn following_the_strategy_wins() {
    let games = [
        (TRIPLE, "p=0 q=0"),
        (WYTHOFF, "a=0 b=0"),
        ("position a, b: nat\nmove x(k in 1..4): a -= k\nmove y(k in [2, 3]): b -= k", "a=0 b=0"),
    ];
    for (rules, values) in games {
        let (law, (game, _)) = (find(rules, "").unwrap(), Case::new(rules, values).load().unwrap());
        let cases = law.strategy(Player::First, &Budget::default()).unwrap().expect(rules);
        for values in (0..900i64).map(|n| vec![(n / 30).into(), (n % 30).into()]) {
            let position = foregone_rules::Position::new(values.clone());
            let wins = |case: &foregone_laws::linear::Case<foregone_laws::linear::Play>| {
                let args: Vec<_> = case.answer.args.iter().map(|arg| game.eval(arg, &values).unwrap()).collect();
                let step = game.step(&position, 0, case.answer.rule, &args).unwrap();
                step.is_some_and(|step| law.outcome(&game, &step.to) == Some(Outcome::Lose))
            };
            let chosen = cases.iter().find(|case| {
                case.when.as_ref().map_or_else(|| wins(case), |when| game.eval(when, &values).unwrap().bool())
            });
            assert_eq!(chosen.is_some_and(wins), law.outcome(&game, &position) == Some(Outcome::Win), "{values:?}");
        }
    }
}

#[test]
fn the_proof_is_told_in_words() {
    let law = find("position n: nat\nmove take(k in 1..3): n -= k", "").unwrap();
    let cases = law.strategy(Player::First, &Budget::default()).unwrap().unwrap();
    assert_eq!(law.strategy_in_words(&cases), ["always: take(k = n % 4)"]);
    assert!(law.obligations().iter().any(|step| step.starts_with("Play ends: every move lowers n,")));
}

#[test]
fn a_claim_is_proved_or_refuted_by_a_smallest_counterexample() {
    let counterexample = |rules: &str, claim: &str| {
        let query = Case::new(format!("{rules}\nclaim {claim}"), "").query().unwrap();
        let find = if claim.starts_with("grundy") { Law::find_grundy } else { Law::find };
        let law = find(&query, &Budget::default()).unwrap();
        match law.rule_on(&query.program().claims[0], &Budget::default()).unwrap() {
            Ruling::Proved => None,
            Ruling::Refuted(query) => {
                Some((0..2).filter_map(|index| query.get(Var::Position(index))?.to_i64()).collect::<Vec<_>>())
            }
        }
    };
    let take = "position n: nat\nmove take(k in 1..3): n -= k";
    assert_eq!(counterexample(TRIPLE, "losing iff p == 3*q or q == 3*p or (p == q and p % 3 != 0)"), None);
    assert_eq!(counterexample(TRIPLE, "losing iff p == 3*q or q == 3*p or p == q"), Some(vec![3, 3]));
    assert_eq!(
        counterexample(WYTHOFF, "losing iff 2*min(a, b) - abs(a - b) in isqrt(5*(a - b)**2) - 1..isqrt(5*(a - b)**2)"),
        None
    );
    assert_eq!(counterexample(take, "grundy == n % 4"), None);
    assert_eq!(counterexample(take, "grundy == min(n, 10**15) % 4"), Some(vec![1_000_000_000_000_001]));
}
