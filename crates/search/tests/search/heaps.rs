//! One heap's table and sums of heaps, against the definition and against published values.

use std::time::Duration;

use foregone_rules::{Budget, Error, Game, Int, Outcome, Position, Stop};
use foregone_search::{Axis, HeapTable, Measure, Method, Region, Request, Searcher};
use foregone_testkit::{Case, heap_rules, heaps_case, octal_rules};

use crate::seeds;

fn game(rules: &str) -> Game {
    Case::new(rules, "").query().unwrap().game(&Budget::default()).unwrap()
}

fn table(rules: &str, count: usize) -> Vec<u16> {
    let mut table = HeapTable::new(&game(rules), Measure::Grundy).unwrap();
    table.extend(count, &Budget::default()).unwrap();
    table.values().to_vec()
}

#[test]
fn tables_agree_with_the_general_engine() {
    for rules in seeds(120).map(|seed| heap_rules(seed, seed % 4 > 0)) {
        let hi = if rules.contains("b in 1..n") { 200 } else { 900 };
        let region =
            Region { query: Case::new(&rules, "").query().unwrap(), axes: vec![Axis { variable: 0, lo: -2, hi }] };
        let cells = |mut searcher: Searcher| Vec::from_iter(searcher.table(&region, Measure::Grundy).unwrap().cells());
        if game(&rules).octal().is_some() {
            assert_eq!(cells(Searcher::new(&game(&rules))), cells(Searcher::general(&game(&rules))), "{rules}");
        }
    }
}

#[test]
fn long_tables_of_octal_games_follow_the_definition() {
    let mut dice = fastrand::Rng::with_seed(1);
    let random = seeds(24).map(|_| format!("{}.{}{}{}", 4 * dice.u8(..2), dice.u8(..8), dice.u8(..8), dice.u8(1..8)));
    for code in random.chain(["0.106", "0.104", "0.6", "0.007", "0.354", "0.644"].map(String::from)) {
        let digits: Vec<_> = code.chars().filter_map(|digit| digit.to_digit(8)).collect();
        let values = table(&octal_rules(&code), 6_000);
        for (n, &value) in values.iter().enumerate() {
            let mut seen = [false; 2048];
            for (left, digit) in (0..=n).rev().zip(&digits) {
                seen[usize::from(values[left])] |= digit & if left == 0 { 1 } else { 2 } > 0;
                (1..=left / 2).for_each(|a| seen[usize::from(values[a] ^ values[left - a])] |= digit & 4 > 0);
            }
            assert_eq!(seen.iter().position(|seen| !seen), Some(value.into()), "{code} at {n}");
        }
    }
}

#[test]
fn published_values_are_met() {
    assert_eq!(table(&octal_rules("0.6"), 100_001)[100_000], 38);
    assert_eq!(table(&octal_rules("0.106"), 1_000_001)[1_000_000], 2);
    // Grundy's game, OEIS A036685.
    let values = table("position n: nat\nmove m(a in 1..n-1) if 2*a != n: split (a), (n - a)", 100_000);
    let losing: Vec<_> = (0..values.len()).filter(|&n| values[n] == 0).collect();
    assert_eq!((losing.len(), &losing[..8], losing[41]), (42, &[0, 1, 2, 4, 7, 10, 20, 23][..], 1222));
}

#[test]
fn a_table_grown_in_pieces_is_the_same() {
    let rules = octal_rules("0.16");
    let mut pieces = HeapTable::new(&game(&rules), Measure::Grundy).unwrap();
    (0..20_000).step_by(37).chain([20_000]).for_each(|count| pieces.extend(count, &Budget::default()).unwrap());
    assert_eq!(pieces.values(), table(&rules, 20_000));
}

#[test]
fn a_table_keeps_to_its_budget() {
    let grow = |budget: Budget| {
        let game = Game { budget, ..game(&octal_rules("0.007")) };
        HeapTable::new(&game, Measure::Grundy).unwrap().extend(100_000_000, &game.budget)
    };
    assert!(matches!(grow(Budget::new(1 << 20, None)), Err(Error::Stopped(Stop::Memory))));
    assert!(matches!(grow(Budget::default().within(Duration::from_millis(20))), Err(Error::Stopped(Stop::Time))));
}

#[test]
fn a_winning_cut_leaves_a_lost_sum() {
    for rules in seeds(40).map(|seed| heap_rules(seed, true)) {
        let (game, mut checker) = (game(&rules), Searcher::general(&game(&rules)));
        let mut searcher = Searcher::new(&game);
        for size in (50..200).step_by(29).filter(|_| game.octal().is_some()) {
            let solution = searcher.solve(&Position::new(vec![size.into()]), &Request::default()).unwrap();
            assert_eq!((searcher.method(), solution.moves.len()), (Method::Heap, solution.outcome as usize / 2));
            for step in solution.moves {
                assert_eq!(checker.value(&step.to, Measure::Grundy, 0).unwrap(), Some(0), "{rules}\n{size}");
            }
        }
    }
}

#[test]
fn sums_agree_with_the_naive_solver() {
    let mut by_xor = 0;
    for case in seeds(300).map(heaps_case) {
        let (Ok((game, start)), Ok(answer)) = (case.load(), case.solve(5_000)) else { continue };
        for moves in [1, 1_000] {
            let mut searcher = Searcher::new(&game);
            let found = searcher.solve(&start, &Request { grundy: true, moves, ..Request::default() }).unwrap();
            by_xor += usize::from(searcher.method() == Method::Independent);
            assert_eq!((found.outcome, found.grundy), (answer.outcome, answer.grundy.map(Int::from)), "{case}");
            let wanted = if answer.outcome == Outcome::Lose { 0 } else { answer.keeping.len().min(moves) };
            assert_eq!(found.moves.len(), wanted, "{case}");
            assert!(found.moves.iter().all(|step| answer.keeping.contains(step)), "{case}");
        }
    }
    assert!(by_xor > 150, "only {by_xor} were valued as sums");
}

#[test]
fn many_heaps_need_one_table() {
    let rules = "position h: [nat]\nmove take(i in indices(h), k in 1..isqrt(h[i])): h[i] -= k*k";
    let (game, start) = Case::new(rules, "h=[124]*999+[25,1]").load().unwrap();
    let solution = Searcher::new(&game).solve(&start, &Request { grundy: true, ..Request::default() }).unwrap();
    assert_eq!((solution.grundy, solution.moves.len()), (Some(Int::from(3 ^ 1)), 1));
}
