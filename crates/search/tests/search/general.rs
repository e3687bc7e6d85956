//! Every kind of game and of question, against the naive solver.

use foregone_rules::{Board, Budget, Error, Game, Int, Outcome, Position, Stop};
use foregone_search::{Axis, Cell, Measure, Region, Request, Searcher};
use foregone_testkit::{Answer, Case, Family, Naive};

use crate::seeds;

fn measured(answer: &Answer, measure: Measure) -> Option<i64> {
    match measure {
        Measure::Outcome => Some(answer.outcome as i64 - 1),
        Measure::Grundy => answer.grundy.map(|grundy| grundy as i64),
        Measure::Length => answer.length.map(|length| length as i64),
        Measure::Score => answer.score.as_ref().map(|score| score.try_into().unwrap()),
    }
}

#[test]
fn solutions_agree_with_the_naive_solver() {
    for (case, answer) in Family::ALL.into_iter().flat_map(|family| family.solved(seeds(30))) {
        let (game, start) = case.load().unwrap();
        for (grundy, length) in [(false, false), (true, true)] {
            let request = Request { grundy, length, moves: 1_000, played: 0 };
            let found = Searcher::new(&game).solve(&start, &request).unwrap_or_else(|error| panic!("{case}\n{error}"));
            assert_eq!((found.outcome, &found.score), (answer.outcome, &answer.score), "{case}");
            assert_eq!(found.grundy, answer.grundy.filter(|_| grundy).map(Int::from), "{case}");
            assert_eq!(found.length, answer.length.filter(|_| length), "{case}");
            let lost = answer.outcome == Outcome::Lose && answer.score.is_none();
            let distinct = answer.keeping.iter().enumerate().filter(|(at, step)| !answer.keeping[..*at].contains(step));
            assert_eq!(found.moves.len(), if lost { 0 } else { distinct.count() }, "{case}");
            assert!(found.moves.iter().all(|step| answer.keeping.contains(step)), "{case}");
            assert!(!length || found.moves.first().is_none_or(|step| answer.best.contains(step)), "{case}");
        }
    }
}

#[test]
fn later_positions_share_one_searcher() {
    for (case, _) in Family::ALL.into_iter().flat_map(|family| family.solved(seeds(6))) {
        let (game, start) = case.load().unwrap();
        let (naive, mut searcher) = (Naive::explore(&game, [start], Family::CAP).unwrap(), Searcher::new(&game));
        let positions: Vec<_> = naive.positions().collect();
        for (played, position) in (0..3).cycle().zip(positions.iter().rev().step_by(1 + positions.len() / 30)) {
            for measure in Measure::ALL {
                let expected = measured(&naive.answer_after(position, played), measure);
                assert_eq!(
                    searcher.value(position, measure, played).unwrap(),
                    expected,
                    "{case}\n{measure:?} {position:?} {played}"
                );
            }
        }
    }
}

#[test]
fn reachable_positions_are_those_of_the_naive_solver() {
    for (case, _) in Family::ALL.into_iter().flat_map(|family| family.solved(seeds(8))) {
        let (game, start) = case.load().unwrap();
        if game.program.splits() || game.move_limit().unwrap().is_some() {
            continue;
        }
        let naive = Naive::explore(&game, [start], Family::CAP).unwrap();
        let mut expected: Vec<_> =
            naive.positions().map(|at| (at.clone(), Cell::Value(naive.answer(at).outcome as i64 - 1))).collect();
        expected.sort_by(|a, b| a.0.cmp(&b.0));
        let region = Region { query: case.query().unwrap(), axes: Vec::new() };
        assert_eq!(Searcher::new(&game).reachable(&region, Measure::Outcome).unwrap(), expected, "{case}");
    }
}

#[test]
fn tables_agree_with_the_naive_solver() {
    for (case, _) in Family::ALL.into_iter().flat_map(|family| family.solved(seeds(10))) {
        let (game, start) = case.load().unwrap();
        let Board::Single(values) = &start.board else { continue };
        let Some((variable, hi)) = values.iter().enumerate().find_map(|(at, value)| Some((at, value.to_i64()?))) else {
            continue;
        };
        let region = Region { query: case.query().unwrap(), axes: vec![Axis { variable, lo: hi - 6, hi }] };
        let name = &game.program.position[variable].name;
        let starts: Vec<_> = (hi - 6..=hi).map(|n| game.start(&region.query.clone().with(name, n)?)).collect();
        // An error with circumstances comes from evaluating `require`, rather than from failing it.
        if starts.iter().any(|start| start.as_ref().is_err_and(|error| !error.diagnostic().unwrap().notes.is_empty())) {
            continue;
        }
        let starts: Vec<Option<Position>> = starts.into_iter().map(Result::ok).collect();
        let Ok(naive) = Naive::explore(&game, starts.iter().flatten().cloned(), Family::CAP) else { continue };
        for measure in Measure::ALL {
            let cell = |start: &Position| measured(&naive.answer(start), measure).map_or(Cell::Undefined, Cell::Value);
            let expected: Vec<_> = starts.iter().map(|start| start.as_ref().map_or(Cell::Skipped, cell)).collect();
            let table = Searcher::new(&game).table(&region, measure).unwrap_or_else(|error| panic!("{case}\n{error}"));
            assert_eq!(table.cells().collect::<Vec<_>>(), expected, "{case}\n{measure:?}");
        }
    }
}

fn failure(rules: &str, values: &str, budget: Budget) -> Error {
    let (game, start) = Case::new(rules, values).load().unwrap();
    Searcher::new(&Game { budget, ..game }).solve(&start, &Request::default()).unwrap_err()
}

#[test]
fn errors_show_the_line_the_position_and_the_move() {
    let error =
        failure("position n: nat\nmove m(k in 1..2): n = n - k + 0/(n - 3)", "n=6", Budget::default()).to_string();
    assert!(["division by zero", "0/(n - 3)", "n = 3", "m(k = 1)"].iter().all(|part| error.contains(part)), "{error}");
    let error = failure("position n: nat\nmove grow: n *= 3", "n=1", Budget::default());
    assert!(matches!(&error, Error::TooLarge(diagnostic) if diagnostic.message.contains("overflow")), "{error}");
}

#[test]
fn endless_play_is_refused_where_it_has_no_value() {
    let scores = failure("position n: nat\nmove m: n = 1 - n; gain 1", "n=0", Budget::default());
    assert!(scores.to_string().contains("scores cannot be combined with endless play"));
    let sums = failure("position n: nat\nmove m: split (n), (n)", "n=1", Budget::default());
    assert!(sums.to_string().contains("`split` cannot be combined with endless play"));
}

#[test]
fn an_endless_supply_of_positions_meets_the_memory_limit() {
    let error = failure("position n: nat\nmove up: n += 1", "n=0", Budget::new(1 << 22, None));
    assert!(matches!(error, Error::Stopped(Stop::Memory)), "{error}");
}
