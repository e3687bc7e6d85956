//! The Triple Game and The Number Game.

use std::time::Duration;

use foregone_judge::{Language::*, Verdict::*};
use foregone_setter::{Effort, Grounds};
use itertools::Itertools;

use super::*;

/// The numbers in each test.
fn numbers(suite: &Suite) -> Vec<Vec<u64>> {
    let parse = |case| input(case).split_whitespace().map(|word| word.parse().unwrap()).collect();
    suite.problem.cases().iter().map(parse).collect()
}

#[test]
fn the_triple_games_tests_have_every_kind_of_position_at_full_size() {
    let suite = suite(&catalogued("triple-game"));
    assert_eq!(suite.grounds, Grounds::Proof);
    let all = numbers(&suite).concat().into_iter().tuples().collect_vec();
    let lost = |&&(p, q): &&(u64, u64)| p == 3 * q || q == 3 * p || p == q && p % 3 != 0;
    assert_eq!(all.iter().filter(lost).count(), suite.outcomes[0]);
    assert!((140..220).contains(&suite.outcomes[0]), "{:?}", suite.outcomes);
    assert!(all.contains(&(0, 0)) && all.contains(&(0, 1)));
    let kinds: [fn(u64, u64) -> bool; 8] = [
        |p, q| p == 9 * q,
        |p, q| p == 3 * q,
        |p, q| q == 3 * p,
        |p, q| p == q && p % 3 != 0,
        |p, q| p == q && p % 3 == 0,
        |p, q| (1..=6).contains(&p.max(q).abs_diff(3 * p.min(q))),
        |p, q| (1..=2).contains(&p.abs_diff(q)),
        |p, q| p.max(q) == 999_999_999_999_999_999,
    ];
    for (index, kind) in kinds.into_iter().enumerate() {
        assert!(all.iter().any(|&(p, q)| p.max(q) > 1 << 54 && kind(p, q)), "kind {index}");
    }
}

#[test]
fn the_number_games_tests_tell_near_rules_from_the_right_one() {
    let suite = suite(&catalogued("the-number-game"));
    let names = suite.problem.cases().iter().map(|case| case.name.as_str()).collect_vec();
    assert_eq!((names.len(), names[4], names[5], names[126]), (127, "sample/5", "secret/6", "secret/127"));
    let tests = numbers(&suite);
    assert_eq!(tests[..5], [[45, 4], [45, 5], [99, 123], [2356236, 5666], [11, 1]]);
    assert!(tests.iter().all_unique() && suite.outcomes[0] > 50 && suite.outcomes[2] > 50);

    fn back(text: &str) -> String {
        text.chars().rev().collect()
    }
    fn right(a: &str, b: &str) -> bool {
        a.contains(b) || a.contains(&back(b))
    }
    let near_rules: [fn(&str, &str) -> bool; 8] = [
        |a, b| a.contains(&back(b)),
        |a, b| right(a, b) || right(b, a),
        |a, b| right(a, b) && a.len() > b.len(),
        |a, b| right(a, b) && a.len() < 9,
        |a, b| right(&a[..a.len() - 1], b),
        |a, b| b.chars().counts().into_iter().all(|(digit, count)| a.matches(digit).count() >= count),
        |a, b| right(&a.repeat(2), b) && b.len() <= a.len(),
        |a, b| [b.into(), back(b)].iter().any(|b: &String| a.find(&b[..1]).is_some_and(|at| a[at..].starts_with(b))),
    ];
    for (index, rule) in near_rules.into_iter().enumerate() {
        let differs = |test: &Vec<u64>| {
            let (a, b) = (test[0].to_string(), test[1].to_string());
            rule(&a, &b) != right(&a, &b)
        };
        assert!(tests.iter().any(differs), "rule {index}");
    }
}

#[test]
fn any_winning_move_is_accepted_and_a_wrong_one_refuted() {
    let task = catalogued("triple-game");
    let input = "11 9\n6 2\n20 4\n";
    assert_eq!(check(&task, input, "1 8\n0\n1 16"), Ok(()));
    assert_eq!(check(&task, input, "1 8 0 1 8"), Ok(()));
    for (output, refutation) in [
        ("1 2", "query 1: taking 2 from (11, 9) leaves (9, 9); the opponent takes 6 and you have lost"),
        ("2 10", "taking 10 from (11, 9) is not a legal move"),
        ("0", "from (11, 9), the player to move wins by taking 8, which leaves (3, 9)"),
        ("1 8\n1 4", "query 2: taking 4 is not possible: at (6, 2) the game is already over"),
        ("1 8\n0\n1 15", "leaves (5, 4); the opponent takes 1, and from (4, 4) you cannot win"),
        ("1 8\n0", "query 3: the output ends"),
        ("1 8 0 1 8 0", "follows the whole answer"),
        ("3 3", r#"expected "1 8", found "3 3""#),
    ] {
        let said = check(&task, input, output).unwrap_err();
        assert!(said.contains(refutation), "{said}");
    }
    let said = check(&catalogued("the-number-game"), "45 4", "Manao loses").unwrap_err();
    assert!(said.contains("from (45, 4), manao wins by"), "{said}");
}

#[test]
fn a_users_own_answer_files_do_not_rule_out_other_winning_moves() {
    let problem = catalogued("triple-game").problem_on(vec![Case::new("own", "20 4\n".repeat(3), "1 8\n".repeat(3))]);
    assert_eq!(judge(&problem, Python, "print('1 16 1 8 1 16')").verdict, Accepted);
    assert_eq!(judge(&problem, Python, "print('1 16 1 8 1 15')").verdict, WrongAnswer);
}

#[test]
fn stress_finds_a_smallest_failure() {
    let stress = |id: &str, name: &str| {
        let task = catalogued(id);
        let solution = task.solutions().into_iter().find(|solution| solution.name == name).unwrap();
        let effort = Effort { queries: 100, time: Duration::from_secs(600), seed: 0 };
        task.stress(&solution.submission, effort, &Options::default()).unwrap()
    };
    let found = stress("triple-game", "wrong/always-equalise.py");
    assert_eq!((found.verdict, found.smallest, found.position.as_deref()), (WrongAnswer, true, Some("p = 3, q = 3")));

    let found = stress("triple-game", "wrong/overflow.cpp");
    let input = found.case.unwrap().failure.unwrap().input;
    let largest = input.split_whitespace().map(|word| word.parse::<u64>().unwrap()).max().unwrap();
    assert!(!found.smallest && (1 << 30..1 << 34).contains(&largest), "{input}");

    assert_eq!(stress("triple-game", "solution.cpp").verdict, Accepted);
}
