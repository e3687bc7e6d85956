use std::time::Duration;

use foregone_laws::NoLaw;
use foregone_laws::linear::logic::{Decider, Limit};
use foregone_laws::linear::{Law, Model};
use foregone_rules::{Budget, Int, Outcome, Position, Program, Query, Stop, Type};
use foregone_testkit::{Case, Expressions, Family};

use super::{NIM, TRIPLE, WYTHOFF, assert_agrees, find};

fn declined(rules: &str, values: &str) -> String {
    match find(rules, values) {
        Err(NoLaw::Declined(reason)) => reason,
        other => panic!("{:?}\n{rules}", other.err()),
    }
}

#[test]
fn every_change_that_alters_a_proved_automaton_is_refused() {
    for rules in [TRIPLE, WYTHOFF] {
        let law = find(rules, "").unwrap();
        let proved = law.automaton();
        let decider = Decider::new(proved.numeration(), Limit::NONE);
        let mut mutants = Vec::new();
        for state in 0..proved.width(0) {
            mutants.push(decider.edited(proved, |_, accepting| accepting[state] ^= true));
        }
        for layer in 0..2 {
            for edge in 0..2 * proved.width(layer) {
                let targets = 0..proved.width(1 - layer) as u32;
                mutants.extend(targets.map(|target| decider.edited(proved, |edges, _| edges[layer][edge] = target)));
            }
        }
        let mutants: Vec<_> = mutants.into_iter().filter_map(Result::unwrap).collect();
        assert!(mutants.iter().filter(|mutant| *mutant != proved).count() > 100);
        for mutant in mutants {
            assert_eq!(law.would_prove(&mutant, &Budget::default()), Ok(mutant == *proved));
        }
    }
}

#[test]
fn a_game_that_can_repeat_is_not_proved() {
    // In the first, "even loses" meets every other condition; yet from 2 on, nobody need ever lose.
    for moves in [
        "lose if n == 0\nmove down: n -= 1\nmove up: n += 1\nclaim losing iff n % 2 == 0",
        "move down: n -= 1\nmove stay if n == 10**15: n = n",
        "move up: n += 1",
    ] {
        assert!(declined(&format!("position n: nat\n{moves}"), "").contains("could not be shown to end"));
    }
    assert!(declined("position t: int\nmove down(k in 1..2): t -= k", "").contains("could not be shown to end"));
}

#[test]
fn a_pattern_that_changes_far_out_is_not_taken_from_the_table() {
    let rules = "position n: nat\nwin if n == 10**12\nmove take(k in 1..3): n -= k";
    let (game, start) = Case::new(rules, "n=10**12+1").load().unwrap();
    assert_eq!(find(rules, "").unwrap().outcome(&game, &start), Some(Outcome::Lose));
    // Inside a list, the constant is not tried as a variable.
    let hidden = format!("given traps = [10**12]\n{}", rules.replace("== 10**12", "in traps"));
    assert_eq!(find(&hidden, "").err(), Some(NoLaw::NotFound));
    let claimed = format!("{hidden}\nclaim losing iff n % 4 == (0 if n < 10**12 else 1)");
    let (game, start) = Case::new(&claimed, "n=10**12+1").load().unwrap();
    assert_eq!(find(&claimed, "").unwrap().outcome(&game, &start), Some(Outcome::Lose));
}

#[test]
fn rules_that_can_fail_are_declined_unless_a_guard_prevents_it() {
    let rules =
        |guard: &str| format!("position n: nat\ndef f(x: nat) = x % 2 + 1\nmove take {guard}: n -= f(10**9 - n)");
    assert!(declined(&rules(""), "").contains("negative"));
    assert!(find(&rules("if n < 100"), "").is_ok());
    assert!(declined("position n: nat\nmove take: n -= (1 if n != 10**9 else n / 0)", "").contains("divides by zero"));
    assert!(declined("position n: nat\nmove take: n -= [1, 2, 1][n / 1000]", "").contains("out of range"));
}

#[test]
fn what_is_not_modelled_is_declined_by_name() {
    let take = "position n: nat\nmove take(k in 1..n)";
    assert!(declined(&format!("players a, b\na wins after 9 moves\n{take}: n -= k"), "").contains("move limit"));
    assert!(declined(&format!("{take}: n -= k; gain k"), "").contains("score"));
    assert!(declined(&format!("{take}: split (k - 1), (n - k)"), "").contains("splits"));
    assert!(declined(&format!("{take}: n -= k*k"), "").contains("`k*k` is not linear"));
    assert!(declined(NIM, "").contains("fixed length"));
    assert!(declined(NIM, "heaps=[1]*200000").contains("fixed length"));
}

#[test]
fn an_assumption_narrows_the_proof_only_if_play_keeps_it() {
    let broken = "position n: nat\nassume n >= 10\nmove take(k in 1..2): n -= k";
    assert_agrees(&find(broken, "").unwrap(), &Case::new(broken, "n=30"));
    let kept = "position t: int\nassume t >= 0\nlose if t == 0\nmove down: t -= 1";
    let (law, (game, _)) = (find(kept, "").unwrap(), Case::new(kept, "t=1").load().unwrap());
    assert_agrees(&law, &Case::new(kept, "t=9"));
    assert_eq!(law.outcome(&game, &Position::new(vec![(-2).into()])), None);
}

#[test]
fn a_spent_budget_stops_the_search() {
    let budget = Budget::default();
    budget.cancel();
    assert_eq!(
        Law::find(&Case::new(WYTHOFF, "").query().unwrap(), &budget).err(),
        Some(NoLaw::Stopped(Stop::Cancelled))
    );
}

#[test]
fn laws_of_random_games_agree_with_brute_force() {
    let mut proved = 0;
    for family in [
        Family::Linear,
        Family::Players,
        Family::Again,
        Family::Require,
        Family::Repeats,
        Family::Lists,
        Family::Givens,
    ] {
        for (case, _) in family.solved(0..if family == Family::Linear { 120 } else { 40 }) {
            if let Ok(law) = Law::find(&case.query().unwrap(), &Budget::default().within(Duration::from_millis(60))) {
                assert_agrees(&law, &case);
                proved += 1;
            }
        }
    }
    assert!(proved >= 20, "{proved}");
}

#[test]
fn a_lowered_expression_has_the_evaluators_value_or_owns_up_to_a_fault() {
    let (budget, mut lowered) = (Budget::default(), 0);
    for seed in 0..4000 {
        let mut writer = Expressions::new(seed, [("a", Type::Int), ("b", Type::Bool), ("xs", Type::Int.list())]);
        let text = writer.of(if seed % 2 == 0 { &Type::Int } else { &Type::Bool }, 1 + (seed % 3) as u32);
        let rules =
            format!("position a: int, b: bool, xs: [int]\n{}move m if ({text}) == ({text}): a -= 1", writer.defs());
        let program = Program::parse("random", &rules).unwrap();
        let query = Query::new(&program).with("xs", vec![0, 0]).unwrap();
        let Ok(model) = Model::new(&query, &budget) else { continue };
        let (game, expr) = (query.game(&budget).unwrap(), program.moves[0].guard.operands()[0]);
        let (value, fails) = model.lower(expr, &budget).unwrap();
        lowered += 1;
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..8 {
            let numbers = [rng.i64(-9..9), rng.i64(0..2), rng.i64(-9..9), rng.i64(-3..3)];
            let coordinates = model.slots.iter().zip(numbers).flat_map(|(slot, number)| {
                let encoded = if slot.is_flag { vec![number] } else { vec![(number < 0).into(), number.max(!number)] };
                slot.tracks().zip(encoded)
            });
            let coordinates: std::collections::HashMap<_, _> = coordinates.collect();
            let point = |track| Int::from(coordinates[&track]);
            let fails = fails.substitute(&|track| Some(point(track).into()));
            if Decider::new(foregone_laws::linear::logic::Numeration::BINARY, Limit::NONE)
                .compile(&fails)
                .is_ok_and(|set| set.is_empty())
            {
                let values = [numbers[0].into(), (numbers[1] == 1).into(), numbers[2..].to_vec().into()];
                let expected = game.eval(expr, &values).unwrap_or_else(|error| panic!("{error}"));
                assert!(value.value(&point).is_none_or(|value| value == expected), "{text} {values:?}");
            }
        }
    }
    assert!(lowered > 1000, "{lowered}");
}
