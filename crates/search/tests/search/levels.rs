//! Search by levels, against plain depth-first search.

use std::num::NonZero;

use foregone_rules::Budget;
use foregone_search::{Measure, Method, Region, Searcher, Summary};
use foregone_testkit::{Case, Dice};

use crate::seeds;

/// Whether `case` was searched by levels. Either way, its totals and its value must be those of depth-first search.
fn agrees(case: &Case, measure: Measure, threads: usize) -> bool {
    let query = case.query().unwrap_or_else(|error| panic!("{case}\n{error}"));
    let game = query.game(&Budget::new(usize::MAX, NonZero::new(threads))).unwrap();
    let (start, region) = (game.start(&query).unwrap(), Region { query, axes: Vec::new() });
    let answers = |mut searcher: Searcher| -> (Summary, Option<i64>, Method) {
        let (totals, method) = (searcher.reachable_summary(&region, measure).unwrap(), searcher.method());
        (totals, searcher.value(&start, measure, 0).unwrap(), method)
    };
    let (found, expected) = (answers(Searcher::new(&game)), answers(Searcher::general(&game)));
    assert_eq!((found.0, found.1, Method::Descent), expected, "{case}\n{measure:?}");
    found.2 == Method::Levels
}

#[test]
fn sets_that_shrink_are_swept_in_a_dense_table() {
    let extras = [
        ("lose if sum(left) < <20~60>", Measure::Outcome),
        ("draw if sum(left) % <20~40> == 0 and len(left) < 12\nstuck wins", Measure::Length),
        ("require sum(left) % <9~30> != 4", Measure::Grundy),
    ];
    let swept = seeds(3).filter(|&seed| {
        let (extra, measure) = extras[seed as usize % extras.len()];
        let rules = format!("position left = set(1..19)\nmove take(x in left): left = left - {{x}}\n{extra}");
        agrees(&Case::new(Dice::new(seed).write(&[&rules]), ""), measure, 1 + seed as usize % 3)
    });
    assert_eq!(swept.count(), seeds(3).count());
}

#[test]
fn sparse_positions_are_listed() {
    let rules = "players a, b\nposition mine = 0, theirs = 0\n\
        move put(c in 0..11) if (mine | theirs) >> 2*c & 1 == 0:\n  \
        gain <1~900> * (c % <2~5>); mine, theirs = theirs, mine | 1 << 2*c; again if c == <0~11>";
    let listed = seeds(2).filter(|&seed| {
        agrees(&Case::new(Dice::new(seed).write(&[rules]), ""), Measure::Score, 1 + 2 * (seed as usize % 2))
    });
    assert!(listed.count() > 0);
}

#[test]
fn a_move_that_breaks_the_levels_late_changes_no_answer() {
    let breaks = [
        "move jump if left == {1, 2, <3~9>}: left = set()",
        "move swap if left == {1, <2~9>, 19}: left = {1, 10, 18}",
        "move back if left == {1, 19}: left = {2, 3, <4~9>, 10}",
    ];
    for seed in seeds(3) {
        let extra = Dice::new(seed).write(&[breaks[seed as usize % breaks.len()]]);
        let rules = format!(
            "position left = set(1..19)\nlose if len(left) == 1\nmove take(x in left): left = left - {{x}}\n{extra}"
        );
        agrees(&Case::new(rules, ""), Measure::Length, 2);
    }
}
