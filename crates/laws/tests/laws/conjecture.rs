//! Conjectures against known laws, far beyond the positions that they were found on.

use std::time::Duration;

use foregone_laws::conjecture::{self, Check, Clues, Conjecture, Finding};
use foregone_rules::{Budget, Outcome, Query, Value, Var};
use foregone_search::{Measure, Request, Solution};
use foregone_testkit::{Case, Family};

const NIM: &str = "position a: [nat]\nmove take(i in indices(a), k in 1..a[i]): a[i] -= k";
const STAIRCASE: &str = "position a: [nat]\nmove slide(i in 1..len(a)-1, k in 1..a[i]): a[i] -= k; a[i-1] += k";
const ONE_TWO_K: &str = "given k: nat\nposition n: nat\nassume k >= 1\nmove take(d in [1, 2, k]): n -= d";

fn query(rules: &str, values: &str) -> Query {
    Case::new(rules, values).query().unwrap()
}

fn law(rules: &str, values: &str, measure: Measure) -> Conjecture {
    match conjecture::find(&query(rules, values), measure, &Budget::default()).unwrap() {
        Finding::Conjecture(found) => *found,
        Finding::Clues(clues) => panic!("{rules}\n{clues:?}"),
    }
}

fn clues(rules: &str) -> Clues {
    match conjecture::find(&query(rules, ""), Measure::Outcome, &Budget::default()).unwrap() {
        Finding::Conjecture(found) => panic!("{}", found.words()),
        Finding::Clues(clues) => clues,
    }
}

fn answer(law: &Conjecture, rules: &str, values: &str) -> Option<Solution> {
    let (game, start) = Case::new(rules, values).load().unwrap();
    law.solve(&game, &start, &Request { grundy: law.measure() == Measure::Grundy, ..Request::default() }).unwrap()
}

fn law_for(rules: &str, values: &str) -> Conjecture {
    let (game, start) = Case::new(rules, values).load().unwrap();
    conjecture::find_for(&game, &start, Measure::Outcome).unwrap().unwrap()
}

fn is_lost(law: &Conjecture, rules: &str, values: &str) -> bool {
    answer(law, rules, values).unwrap().outcome == Outcome::Lose
}

#[test]
fn a_list_law_is_worded_and_gives_moves_at_full_length() {
    let found = law(STAIRCASE, "", Measure::Outcome);
    assert_eq!((found.formula().as_deref(), found.proviso()), (Some("xor(a[1::2]) == 0"), None));
    assert!(found.words().starts_with("The player to move loses exactly when the xor of every other"));
    assert!(found.evidence().tested >= 100 && found.evidence().longest >= 4, "{}", found.evidence());

    let mut rng = fastrand::Rng::with_seed(1);
    let stairs = Value::list((0..200_000).map(|_| rng.u32(..1_000_000_000)));
    let query = query(STAIRCASE, "").with("a", stairs).unwrap();
    let game = query.game(&Budget::default()).unwrap();
    let solution = found.solve(&game, &game.start(&query).unwrap(), &Request::default()).unwrap().unwrap();
    let after = solution.moves[0].to.board.parts()[0][0].items();
    assert_eq!(after.iter().skip(1).step_by(2).fold(0, |total, stair| total ^ stair.to_i64().unwrap()), 0);
}

#[test]
fn misere_nim_has_its_exception() {
    let rules = format!("{NIM}\nstuck wins");
    let found = law(&rules, "", Measure::Outcome);
    for (heaps, lost) in [("[1]*1001", true), ("[1,0]*1000", false), ("[10**20]*2", true), ("[10**9,1,1]", false)] {
        assert_eq!(is_lost(&found, &rules, &format!("a={heaps}")), lost, "{heaps}");
    }
    let after = &answer(&found, &rules, "a=[10**9,1,1]").unwrap().moves[0].to;
    assert_eq!(after.board.parts()[0], [Value::from([1, 1, 1])]);
}

#[test]
fn a_given_or_a_constant_too_large_to_table_is_studied_small() {
    let constant = "position n: nat\nmove a: n -= 1\nmove b: n -= 2\nmove c: n -= 3*10**8";
    let (by_given, by_constant) = (law_for(ONE_TWO_K, "k=3*10**8 n=10**9"), law_for(constant, "n=10**9"));
    // Up to the constant, multiples of 3 are lost. A table of small positions would say that they always are.
    for (n, lost) in [("3*10**8-3", true), ("3*10**8", false), ("3*10**8+1", true), ("3*10**8+3", false)] {
        assert_eq!(is_lost(&by_given, ONE_TWO_K, &format!("k=3*10**8 n={n}")), lost, "{n}");
        assert_eq!(is_lost(&by_constant, constant, &format!("n={n}")), lost, "{n}");
    }
}

#[test]
fn named_players_and_digits() {
    let rules = include_str!("../../../../games/number-game.game");
    let found = law(rules, "", Measure::Outcome);
    assert_eq!(found.formula().unwrap().matches("not in str(a)").count(), 2, "{}", found.words());
    assert!(found.words().starts_with("With manao to move"));
    assert!(!is_lost(&found, rules, "a=432 b=23") && is_lost(&found, rules, "a=432 b=24"));
    assert!(answer(&found, rules, "a=432 b=23 mover=friend").is_none());
}

#[test]
fn scores_and_grundy_values() {
    let greedy = "position a: [nat]\nmove take(i in indices(a)): gain a[i]; a = a[:i] + a[i+1:]";
    let solution = answer(&law(greedy, "", Measure::Score), greedy, "a=1..100").unwrap();
    assert_eq!(solution.score, Some(50.into()));

    let heaps = "position a: [nat]\nmove take(i in indices(a), k in [1, 3, 4]): a[i] -= k";
    let solution = answer(&law(heaps, "", Measure::Grundy), heaps, "a=[7*10**20+5,7*10**9+1]").unwrap();
    assert_eq!(solution.grundy, Some((3 ^ 1).into()));
}

#[test]
fn a_late_period_and_a_digit_automaton() {
    let found = law("position n: nat\nmove fill(a in 0..n-2): split (a), (n - 2 - a)", "", Measure::Grundy);
    assert_eq!(found.period(), Some((53, 34)));

    // The move is not linear as it is written. The losing positions are those of Wythoff's game.
    let rules = "position a, b: nat\nmove take(x in 0..a, y in [0, x]) if x > 0: a -= x; b -= y\n\
                 move other(y in 1..b) if y*y > 0: b -= y";
    let found = law(rules, "", Measure::Outcome);
    assert!(found.automaton().is_some() && !is_lost(&found, rules, "a=165580141 b=267914296"));
    assert!(is_lost(&found, rules, "a=618033988 b=999999999"));
}

#[test]
fn without_a_law_there_are_clues() {
    let clues = clues("position n: nat\nmove take(k in 1..isqrt(n)): n -= k*k");
    let first: Vec<_> = clues.first.iter().take(8).map(|(start, _)| start[0].to_i64().unwrap()).collect();
    assert_eq!((&first[..], &clues.differences[..4]), (&[0, 2, 5, 7, 10, 12, 15, 17][..], &[2, 3, 2, 3][..]));
    assert_eq!((clues.apparent_period, clues.tried.len()), (None, 3));
}

#[test]
fn claims_survive_or_get_their_smallest_counterexample() {
    let check = |claim| conjecture::check(&query(&format!("{NIM}\nclaim {claim}"), ""), 0, &Budget::default()).unwrap();
    assert!(matches!(check("grundy == xor(a)"), Check::Survived(evidence) if evidence.tested >= 100));
    let Check::Refuted { counterexample, is_smallest: true } = check("losing iff sum(a) % 2 == 0") else { panic!() };
    assert_eq!(counterexample.get(Var::Position(0)), Some(&Value::from([2])));
}

#[test]
fn random_rules_get_legal_moves_and_right_answers() {
    let (mut answered, mut wrong) = (0, Vec::new());
    let seeds = std::env::var("FOREGONE_SEEDS").map_or(1, |count| count.parse().unwrap());
    for (case, known) in Family::ALL.into_iter().flat_map(|family| family.solved(0..seeds)) {
        let (mut game, start) = case.load().unwrap();
        game.budget = Budget::default().within(Duration::from_millis(700));
        let measure = if game.program.is_scoring() { Measure::Score } else { Measure::Outcome };
        let Ok(Some(found)) = conjecture::find_for(&game, &start, measure) else { continue };
        game.budget = Budget::default();
        let Some(solution) = found.solve(&game, &start, &Request::default()).unwrap() else { continue };
        assert!(solution.moves.iter().all(|step| game.steps(&start).unwrap().contains(step)), "{case}");
        answered += 1;
        if (solution.outcome, solution.score) != (known.outcome, known.score) {
            wrong.push(format!("{case}\n{}", found.words()));
        }
    }
    // A conjecture may be false, but that has to be rare.
    assert!(wrong.len() * 20 <= answered, "{}", wrong.join("\n"));
}
