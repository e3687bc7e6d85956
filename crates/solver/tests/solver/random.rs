//! Whichever engine the solver picks, it agrees with the naive solver, and its moves are legal and keep the value.

use foregone_solver::{Answer, Basis, Engine, Int, Options, Outcome, Request, Solver};
use foregone_testkit::{Case, Expressions, Family, Naive, random_type, random_value};

const EVERYTHING: Request = Request { grundy: true, length: true, moves: 1_000, played: 0 };

/// These seeds are not the ones that the engines' own tests use. `FOREGONE_SEEDS` runs more than usual.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    1_000_000..1_000_000 + std::env::var("FOREGONE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[track_caller]
fn assert_agrees(case: &Case, request: &Request, found: &Answer, expected: &foregone_testkit::Answer) {
    let context = format!("{case}\n{request:?}\n{:?}\n{found}", found.position);
    assert_ne!(found.basis, Basis::Conjecture, "{context}");
    assert_eq!((found.outcome, &found.score), (expected.outcome, &expected.score), "{context}");
    assert_eq!(found.grundy, expected.grundy.filter(|_| request.grundy).map(Int::from), "{context}");
    assert_eq!(found.length, expected.length.filter(|_| request.length), "{context}");

    let resigned = expected.outcome == Outcome::Lose && expected.score.is_none();
    assert_eq!(found.moves.is_empty(), resigned || expected.keeping.is_empty(), "{context}");
    assert!(found.moves.iter().all(|step| expected.keeping.contains(step)), "{context}");
    if !resigned && request.moves >= expected.keeping.len() {
        assert!(expected.keeping.iter().all(|step| found.moves.contains(step)), "{context}");
    }
    if let (true, Some(step)) = (request.length, found.moves.first()) {
        assert!(expected.best.contains(step), "{context}");
    }
}

fn check(case: &Case, expected: &foregone_testkit::Answer) {
    let query = case.query().unwrap();
    for (engine, request) in
        [(Engine::Auto, Request::default()), (Engine::Auto, EVERYTHING), (Engine::Search, EVERYTHING)]
    {
        let found = Solver::new(Options { engine, ..Options::default() }).solve_with(&query, &request);
        assert_agrees(case, &request, &found.unwrap_or_else(|error| panic!("{error}{case}")), expected);
    }
}

#[test]
fn every_kind_of_game() {
    for (case, expected) in Family::ALL.into_iter().flat_map(|family| family.solved(seeds(25))) {
        check(&case, &expected);
    }
}

#[test]
fn games_made_of_random_expressions() {
    let mut compared = 0;
    for seed in seeds(150) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (x, y) = (random_type(&mut rng, 2), random_type(&mut rng, 1));
        let mut writer = Expressions::new(seed, [("x", x.clone()), ("y", y.clone())]);
        let [first, second, third, guard] =
            [&x, &x, &y, &foregone_solver::rules::Type::Bool].map(|ty| writer.of(ty, 2));
        let rules = format!(
            "position x: {x} = {}, y: {y} = {}, turns: nat = 3\n{}\
             move a if turns > 0: x = {first}; turns -= 1\n\
             move b if turns > 1 and {guard}: x, y = {second}, {third}; turns -= 2",
            random_value(&mut rng, &x),
            random_value(&mut rng, &y),
            writer.defs(),
        );
        let case = Case::new(rules, "");
        let Ok(expected) = case.solve(100) else { continue };
        match Solver::default().solve_with(&case.query().unwrap(), &EVERYTHING) {
            Err(error) => assert!(error.diagnostic.message.starts_with("overflow"), "{error}{case}"),
            Ok(found) => {
                assert_agrees(&case, &EVERYTHING, &found, &expected);
                compared += 1;
            }
        }
    }
    assert!(compared > 75, "{compared}");
}

/// Where positions repeat, a move can keep a win and never cash it in.
#[test]
fn following_the_recommended_moves_wins_in_the_end() {
    let families = [Family::Repeats, Family::Limits, Family::Again].into_iter();
    for (case, _) in families.flat_map(|family| family.solved(seeds(60))).filter(|(_, answer)| answer.length.is_some())
    {
        let ((game, mut position), query) = (case.load().unwrap(), case.query().unwrap());
        let (naive, mut solver) = (Naive::explore(&game, [position.clone()], Family::CAP).unwrap(), Solver::default());
        let most = game.move_limit().unwrap().map_or(naive.positions().len() as u64, |(_, limit)| limit);
        let ended = (0..=most).any(|played| {
            let (request, expected) = (Request { played, ..Request::default() }, naive.answer_after(&position, played));
            let found =
                solver.solve_reached(&query, &position, &request).unwrap_or_else(|error| panic!("{error}{case}"));
            assert_agrees(&case, &request, &found, &expected);
            // The loser stalls as long as it can.
            found.moves.first().or(expected.best.first()).map(|step| position = step.to.clone()).is_none()
        });
        assert!(ended, "{case}");
    }
}
