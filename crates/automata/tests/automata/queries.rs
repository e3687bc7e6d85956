use dashu_int::UBig;
use foregone_automata::{Chooser, Cycle, Decider, Formula, Limit, Numeration, Var};

use crate::{holds, numerations, var, word};

#[test]
fn the_least_solution_is_found_at_any_length() {
    for numeration in numerations() {
        let above = (var(0) * 5).less_than(&var(1)).and(&Formula::multiple_of(3, var(1)));
        let set = Decider::new(numeration, Limit::NONE).compile(&above).unwrap();
        for x in (0..40u8).map(UBig::from).chain([UBig::from(u64::MAX), UBig::from(7u8).pow(1200)]) {
            let expected = (&x * 5u8 / 3u8 + 1u8) * 3u8;
            assert_eq!(set.least(Var(1), &word(numeration, &[x])), Some(expected), "{numeration}");
        }
        let mut odd = word(numeration, &[0u8]);
        odd.set(Var(1), &7u8.into());
        assert_eq!(set.least(Var(0), &odd), None);
        assert_eq!(set.example(), Some(vec![0u8.into(), 3u8.into()]));
    }
}

#[test]
fn solutions_come_in_order() {
    for numeration in numerations() {
        let below = var(1).at_most(&(var(0) * 20)).and(&Formula::multiple_of(3, var(1) + var(0)));
        let set = Decider::new(numeration, Limit::NONE).compile(&below).unwrap();
        for (x, most) in [(0u64, 5), (7, 4), (7, 1000)] {
            let expected: Vec<UBig> = (0..=20 * x).filter(|y| (x + y) % 3 == 0).take(most).map(UBig::from).collect();
            assert_eq!(set.solutions(Var(1), &word(numeration, &[x]), most), expected, "{numeration}");
        }
    }
}

#[test]
fn counts_agree_with_enumeration() {
    for numeration in numerations() {
        let set = Decider::new(numeration, Limit::NONE).compile(&(var(0) * 2).at_most(&(var(1) + 3))).unwrap();
        for [a, b, c, d] in [[0, 0, 0, 0], [3, 41, 17, 100], [9, 8, 0, 50], [0, 64, 64, 64u64]] {
            let expected: usize = (a..=b).map(|x| (c..=d).filter(|y| 2 * x <= y + 3).count()).sum();
            assert_eq!(set.count(&[a.into()..=b.into(), c.into()..=d.into()], Limit::NONE), Ok(expected.into()));
        }
    }
}

#[test]
fn a_pattern_is_learnt_from_its_beginning() {
    let decider = Decider::new(Numeration::BINARY, Limit::NONE);
    let tracks = [Var(0), Var(1)];
    let members: Vec<u64> = (0..256).flat_map(|n| [n, 3 * n]).collect();
    let triples = decider.compile(&(var(0) * 3).equals(&var(1))).unwrap();
    assert_eq!(decider.learn(&tracks, &members, 8), Ok(Some(triples)));

    let cycles = [Cycle { start: 2, period: 3 }, Cycle { start: 0, period: 1 }];
    let set = decider.periodic(&tracks, &cycles, |point| point[0] == 3).unwrap();
    assert!((0..12u64).filter(|&n| holds(&set, &[n, 77])).eq([3, 6, 9]));
}

#[test]
fn a_drawing_lists_each_live_state() {
    let set = Decider::new(Numeration::BINARY, Limit::NONE).compile(&(var(0) + 1).equals(&var(1))).unwrap();
    assert_eq!(set.draw(10).unwrap(), "→  1   0,0 1,1 → 1   0,1 → 2\n  (2)  1,0 → 2\n");
    assert_eq!((set.draw(3), set.states()), (None, 3));
}

#[test]
fn a_chooser_gives_what_the_search_does() {
    for numeration in numerations() {
        let between = (var(0) + var(1)).at_most(&var(2)).and(&Formula::multiple_of(3, var(1) + var(2) + 1));
        let set = Decider::new(numeration, Limit::NONE).compile(&between).unwrap();
        for unknown in (0..3).map(Var) {
            let chooser = Chooser::new(set.clone(), unknown);
            for seed in 0..600_u64 {
                let values = [seed % 7, seed % 31, seed].map(|n| UBig::from(n).pow(1 + seed as usize % 30));
                let word = word(numeration, &values);
                assert_eq!(chooser.solutions(&word, 1), set.solutions(unknown, &word, 1), "{numeration} {values:?}");
            }
        }
    }
}
