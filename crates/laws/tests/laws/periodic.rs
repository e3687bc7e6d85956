//! Periods against published ones, and against tables far longer than their proofs.

use foregone_laws::periodic::{Hunt, Periodic};
use foregone_rules::{Budget, Game, Int, Outcome, Position, Program, Type};
use foregone_search::{Axis, Cell, Entries, Measure, Region, Searcher};
use foregone_testkit::{Case, heap_rules, octal_rules};

fn game(rules: &str) -> Game {
    Case::new(rules, "").query().unwrap().game(&Budget::default()).unwrap()
}

fn law(game: &Game, measure: Measure, most: usize) -> Option<Periodic> {
    Hunt::new(game, measure)?.pursue(most, &game.budget).unwrap()
}

#[test]
fn octal_games_have_their_published_periods() {
    let mut met = 0;
    for line in include_str!("octal-periods.txt").lines().skip(1) {
        let fields: Vec<_> = line.split(' ').collect();
        let (preperiod, period) = (fields[1].parse().unwrap(), fields[2].parse().unwrap());
        if preperiod < 1_000_000 {
            let law = law(&game(&octal_rules(fields[0])), Measure::Grundy, 1 << 20).unwrap();
            assert_eq!((law.pattern().preperiod(), law.pattern().period()), (preperiod, period), "{line}");
            met += 1;
        }
    }
    assert_eq!(met, 96);
}

/// Random rules, each with a measure and its law.
fn random_laws() -> impl Iterator<Item = (String, Game, Measure, Periodic)> {
    (0..400).filter_map(|seed| {
        let (rules, measure) =
            (heap_rules(seed, seed % 2 == 0), [Measure::Outcome, Measure::Grundy][seed as usize / 2 % 2]);
        let law = law(&game(&rules), measure, 250)?;
        Some((rules.clone(), game(&rules), measure, law))
    })
}

#[test]
fn laws_their_formulas_and_their_counts_agree_with_search() {
    let mut proved = 0;
    for (rules, game, measure, law) in random_laws().filter(|(rules, ..)| !rules.contains("b in 1..n")) {
        let region =
            Region { query: Case::new(&rules, "").query().unwrap(), axes: vec![Axis { variable: 0, lo: 0, hi: 700 }] };
        let table = Searcher::general(&game).table(&region, measure).unwrap();
        let read = |text: String, ty| Program::clone(&game.program).parse_expression(&text, ty).unwrap();
        let losing = law.pattern().zero_formula("n", |size| law.is_start(size)).map(|text| read(text, &Type::Bool));
        let formula = law.pattern().formula("n").map(|text| read(text, &Type::Int));
        let mut counts = law.counts(&(3.into()..=700.into())).unwrap();
        for (size, cell) in table.cells().enumerate().filter(|(_, cell)| *cell != Cell::Skipped) {
            let entry = law.entry(&size.into()).unwrap();
            assert_eq!(cell, Cell::Value(law.entries().value(entry, measure)), "{rules}\n{size}");
            let value = |expr| game.eval(expr, &[size.into()]).unwrap();
            assert!(losing.as_ref().is_none_or(|losing| value(losing).bool() == (entry == 0)), "{rules}\n{size}");
            assert!(formula.as_ref().is_none_or(|formula| *value(formula).int() == entry.into()), "{rules}\n{size}");
            counts[usize::from(entry)] -= u8::from(size >= 3);
        }
        assert!(counts.iter().all(Int::is_zero), "{rules}");
        proved += 1;
    }
    assert!(proved > 150, "only {proved} were proved");
}

#[test]
fn moves_keep_the_outcome_at_any_size() {
    for (rules, game, _, law) in random_laws() {
        let sizes = (0..20).map(Int::from).chain((0..20u8).map(|extra| Int::from(10).pow(30) + extra));
        for size in sizes.filter(|size| game.exists(&[size.clone().into()]).unwrap()) {
            let heap = Position::new(vec![size.into()]);
            let outcome = law.entries().outcome(law.entry(heap.board.parts()[0][0].int()).unwrap());
            let most = usize::from(outcome != Outcome::Lose);
            match law.steps_to(&game, &heap, outcome.opposite() as u16, most).unwrap().pop() {
                Some(step) => {
                    let left =
                        step.to.board.parts().iter().fold(0, |xor, part| xor ^ law.entry(part[0].int()).unwrap());
                    assert_eq!(law.entries().outcome(left), outcome.opposite(), "{rules}\n{heap:?}");
                }
                None if outcome == Outcome::Lose => {}
                None => assert!(game.ending(&heap).unwrap().is_some(), "{rules}\n{heap:?}"),
            }
        }
    }
}

#[test]
fn formulas_read_as_people_write_them() {
    let losing = |moves: &str| {
        let law = law(&game(&format!("position n: nat\n{moves}")), Measure::Outcome, 10_000).unwrap();
        (
            law.pattern().zero_formula("n", |_| true).unwrap(),
            law.pattern().formula("n").filter(|_| law.entries() == Entries::Grundy),
        )
    };
    assert_eq!(losing("move m(k in 1..3): n -= k").0, "n % 4 == 0");
    assert_eq!(losing("stuck wins\nmove m(k in 1..1000): n -= k").0, "n % 1001 == 1");
    assert_eq!(losing("move m(k in 5..9): n -= k").0, "n % 14 <= 4");
    assert_eq!(
        losing("move m(a in 0..n-2): split (a), (n-2-a)").0,
        "n in [0, 1, 15, 35] or n % 34 in [5, 9, 21, 25, 29]"
    );
    assert_eq!(losing("move m(k in 1..3): split (n - k)").1.unwrap(), "n % 4");
}

#[test]
fn a_pattern_that_changes_far_out_is_never_taken_for_the_law() {
    let rules = |far| format!("position n: nat\nwin if n == {far}\nmove m(k in 1..3): n -= k");
    assert!(Hunt::new(&game(&rules("10**12")), Measure::Outcome).is_none());
    assert!(law(&game(&rules("10**5")), Measure::Outcome, 50_000).is_none());
    let law = law(&game(&rules("10**5")), Measure::Outcome, 200_000).unwrap();
    assert_eq!([99_996, 100_000, 100_001, 100_004].map(|size| law.pattern().at(size) == 0), [true, false, true, false]);
}
