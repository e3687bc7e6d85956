//! Every engine against the naive solver.

use std::time::Duration;

use foregone_laws::linear::Law;
use foregone_search::Searcher;
use foregone_solver::{Int, Language, LawRequest, Options, Query, Request, Solver};
use foregone_testkit::{Case, Family, Naive, heap_rules, heaps_case};

/// Random well-typed rules of the kind and with the details that `seed` picks.
pub fn engines(seed: u64) {
    let (kind, seed) = (usize::from(seed as u8) % (Family::ALL.len() + 3), seed >> 8);
    let case = match kind {
        0 | 1 => Case::new(heap_rules(seed, kind == 1), format!("n={}", seed % 60)),
        2 => heaps_case(seed),
        _ => Family::ALL[kind - 3].case(seed),
    };
    let query = case.query().unwrap();
    compare(&query, &case.to_string());
    // Laws take longer than all the rest.
    if seed.is_multiple_of(8) {
        let mut solver = Solver::new(Options { time_limit: Some(Duration::from_millis(30)), ..crate::options() });
        drop(solver.law(&query, LawRequest { measure: None, explain: true }));
        drop(solver.emit(&query, Language::Cpp));
    }
}

/// Where the naive solver has an answer, an engine may run into a limit but may not give another.
pub(crate) fn compare(query: &Query, context: &str) {
    let mut solver = Solver::new(crate::options());
    let Ok(game) = solver.game(query) else { return };
    let Ok(start) = game.start(query) else { return };
    let Ok(naive) = Naive::explore(&game, [start.clone()], Family::CAP) else { return drop(solver.solve(query)) };
    let expected = naive.answer(&start);
    let everything = Request { grundy: true, length: true, moves: 9, played: 0 };
    for request in [Request::default(), everything] {
        for mut searcher in [Searcher::new(&game), Searcher::general(&game)] {
            searcher.set_budget(solver.allowance());
            let Ok(found) = searcher.solve(&start, &request) else { continue };
            assert_eq!((found.outcome, &found.score), (expected.outcome, &expected.score), "{context}");
            assert_eq!(found.grundy, expected.grundy.filter(|_| request.grundy).map(Int::from), "{context}");
            assert_eq!(found.length, expected.length.filter(|_| request.length), "{context}");
            assert!(found.moves.iter().all(|step| expected.keeping.contains(step)), "{context}");
        }
    }
    if let Ok(law) = Law::find(query, &solver.allowance().within(Duration::from_millis(20))) {
        for position in naive.positions() {
            let is_right = law.outcome(&game, position).is_none_or(|outcome| outcome == naive.answer(position).outcome);
            assert!(is_right, "{context}\n{position:?}");
        }
    }
    assert!(solver.solve(query).ok().is_none_or(|found| found.outcome == expected.outcome), "{context}");
}
