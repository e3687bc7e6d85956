use foregone_solver::{Basis, Engine, Int, Options, Outcome, Request, Solver, Value};
use serde_json::{json, to_value};

use crate::{KAYLES, TAKE, TRIPLE, query};

#[test]
fn json_has_the_documented_shape() {
    let mut solver = Solver::default();
    let answer = solver.solve(&query(TRIPLE, "p=11 q=9")).unwrap();
    let step = json!({"name": "first", "args": {"k": 8}, "to": {"p": 3, "q": 9}});
    assert_eq!(to_value(answer).unwrap(), json!({"outcome": "win", "basis": "search", "move": step}));

    let request = Request { grundy: true, length: true, moves: 1000, played: 0 };
    let answer = solver.solve_with(&query(KAYLES, "n=1"), &request).unwrap();
    let step = json!({"name": "bowl", "args": {"k": 1, "left": 0}, "to": [{"n": 0}, {"n": 0}]});
    let expected =
        json!({"outcome": "win", "basis": "search", "move": step, "grundy": 1, "length": 1, "moves": [step]});
    assert_eq!(to_value(answer).unwrap(), expected);
}

#[test]
fn what_is_not_defined_is_null() {
    let request = Request { grundy: true, length: true, ..Request::default() };
    let answer =
        Solver::default().solve_with(&query("position n: nat\nmove flip: n = 1 - n", "n=0"), &request).unwrap();
    let json = to_value(answer).unwrap();
    assert_eq!(
        (&json["outcome"], json.get("grundy"), json.get("length")),
        (&json!("draw"), Some(&json!(null)), Some(&json!(null)))
    );
}

#[test]
fn a_thousand_digits_are_answered_by_proof_and_shown_in_full() {
    let mut solver = Solver::default();
    let answer = solver.solve(&query(TRIPLE, "p=3*10**999+5 q=10**999")).unwrap();
    assert_eq!((answer.outcome, answer.basis), (Outcome::Win, Basis::Proof));
    assert!(answer.to_string().contains(&Int::from(10).pow(999).to_string()));
    let after = solver.solve_reached(&query(TRIPLE, ""), &answer.moves[0].to, &Request::default()).unwrap();
    assert_eq!(after.outcome, Outcome::Lose);
}

#[test]
fn a_known_law_answers_small_positions_too() {
    let (mut solver, rules) = (Solver::default(), query(TAKE, ""));
    let mut basis = |n: i64| solver.solve(&rules.clone().with("n", n).unwrap()).unwrap().basis;
    assert_eq!([basis(9), basis(1 << 60), basis(9)], [Basis::Search, Basis::Proof, Basis::Proof]);
}

#[test]
fn engine_search_uses_no_law() {
    let mut solver = Solver::new(Options { engine: Engine::Search, ..Options::default() });
    assert_eq!(solver.solve(&query(TAKE, "n=1000000")).unwrap().basis, Basis::Search);
}

#[test]
fn search_answers_large_numbers_where_no_law_does() {
    let rules = "position n: nat\nmove cut(k in 1..3) if n > 0: n = isqrt(n) - k + 1 - (1 if n == 1 else 0)";
    assert_eq!(Solver::default().solve(&query(rules, "n=10**18")).unwrap().basis, Basis::Search);
}

#[test]
fn each_set_of_givens_has_its_own_answers() {
    let (mut solver, rules) = (Solver::default(), query(TAKE, ""));
    for (most, n) in (1..40).chain(1..40).zip(100_i64..) {
        let answer = solver.solve(&rules.clone().with("most", most).unwrap().with("n", n).unwrap()).unwrap();
        assert_eq!(answer.outcome == Outcome::Lose, n % (most + 1) == 0, "most = {most}, n = {n}");
    }
}

#[test]
fn a_law_lists_the_same_moves_as_search() {
    let all = Request { moves: 1000, ..Request::default() };
    let (mut by_law, mut by_search, rules) = (Solver::default(), Solver::default(), query(TRIPLE, "p=10**18 q=1"));
    by_law.solve(&rules).unwrap();
    for (p, q) in (0..14).flat_map(|p| (0..14).map(move |q| (p, q))) {
        let query = rules.clone().with("p", p).unwrap().with("q", q).unwrap();
        let [law, search] = [&mut by_law, &mut by_search].map(|solver| solver.solve_with(&query, &all).unwrap());
        assert_eq!((law.basis, search.basis), (Basis::Proof, Basis::Search));
        assert!(law.moves.len() == search.moves.len() && law.moves.iter().all(|step| search.moves.contains(step)));
    }
}

#[test]
fn a_law_lists_moves_at_any_size() {
    let (mut solver, all) = (Solver::default(), Request { moves: 1000, ..Request::default() });
    let answer = solver.solve_with(&query(TRIPLE, "p=6*10**40 q=3*10**40"), &all).unwrap();
    let targets: Vec<_> = answer.moves.iter().map(|step| step.to.board.parts()[0].clone()).collect();
    let pile = |factor: u8| Value::Int(Int::from(10).pow(40) * factor);
    assert_eq!(targets, [[pile(1), pile(3)], [pile(6), pile(2)]]);

    let rules = "position n: nat\nlose if n % 2 == 0\nmove take(a in 1..3, b in 1..n): n -= a + b";
    let answer = solver.solve_with(&query(rules, "n=10**20+1"), &all).unwrap();
    assert!(answer.moves.iter().map(|step| step.args.clone()).eq((1..=1000).map(|b| [1.into(), (2 * b).into()])));
}

#[test]
fn many_small_questions_earn_a_law() {
    let (mut solver, rules) = (Solver::default(), query(TAKE, "n=9"));
    assert!((0..20_000).any(|_| solver.solve(&rules).unwrap().basis == Basis::Proof));
}

#[test]
fn every_winning_move_of_a_sum_comes_from_the_law_of_a_part() {
    let nim = "position heaps: [nat]\nmove take(i in indices(heaps), k in 1..heaps[i]): heaps[i] -= k";
    let request = Request { moves: 1000, ..Request::default() };
    let answer = Solver::default().solve_with(&query(nim, "heaps=[2**50+1,2**50+2,2**50+4,9]"), &request).unwrap();
    let taken: Vec<_> = answer.moves.iter().map(|step| step.args[1].to_i64().unwrap()).collect();
    assert_eq!(taken, [(1 << 50) - 14, (1 << 50) - 10, (1 << 50) - 6]);
}
