//! The octal form says exactly what the evaluator says.

use std::collections::BTreeSet;

use foregone_rules::facts::Octal;
use foregone_rules::{Ending, Game, Position, Step};
use foregone_testkit::{Case, heap_rules};

fn game(rules: &str) -> Game {
    Case::new(rules, "").query().and_then(|query| query.game(&Default::default())).unwrap()
}

fn parts(step: &Step) -> Vec<u64> {
    sorted(step.to.board.parts().iter().map(|part| part[0].to_i64().unwrap() as u64))
}

fn sorted(parts: impl IntoIterator<Item = u64>) -> Vec<u64> {
    itertools::sorted(parts).collect()
}

/// What the form leaves of a heap. Each of its moves is also played, and must leave the same.
fn results(game: &Game, octal: &Octal, size: u64) -> BTreeSet<Vec<u64>> {
    let heap = Position::new(vec![size.into()]);
    let takes = octal.takes.iter().filter(|take| take.sizes.contains(&size)).map(|take| {
        (take.step(game, &heap), sorted(take.beside.iter().copied().chain(take.lowers.map(|by| size - by))))
    });
    let cuts = octal.cuts.iter().flat_map(|cut| cut.smaller_parts(size).map(move |part| (cut, part)));
    let cuts = cuts.map(|(cut, part)| (cut.step(game, &heap, part), vec![part, size - cut.removed - part]));
    takes
        .chain(cuts)
        .inspect(|(step, left)| assert_eq!(&parts(step.as_ref().unwrap()), left))
        .map(|(_, left)| left)
        .collect()
}

#[test]
fn random_rules_have_the_moves_of_their_form() {
    let mut recognised = 0;
    for rules in (0..600).map(|seed| heap_rules(seed, seed % 3 > 0)) {
        let game = game(&rules);
        let Some(octal) = game.octal() else { continue };
        recognised += 1;
        for size in (0..24).chain([39, 40, 45]) {
            let heap = Position::new(vec![size.into()]);
            let is_start = octal.starts.as_ref().unwrap().iter().any(|sizes| sizes.contains(&size));
            assert_eq!(is_start, game.is_start(&[size.into()]).unwrap(), "{rules}\n{size}");
            if game.exists(&[size.into()]).unwrap() {
                let expected: BTreeSet<_> = game.steps(&heap).unwrap().iter().map(parts).collect();
                assert_eq!(results(&game, &octal, size), expected, "{rules}\n{size}");
                assert_eq!(octal.end(size).map(Ending::Decided), game.end_rule(&heap).unwrap(), "{rules}\n{size}");
            }
        }
    }
    assert!(recognised > 380, "only {recognised} were recognised");
}

#[test]
fn every_wording_of_kayles_has_its_two_cuts() {
    for moves in [
        "move m(k in 1..2, a in 0..n-k): split (a), (n - k - a)",
        "move m(k in [1, 2], a in 0..(n-k)/2): split (n - a - k), (a)",
        "move m(a in 0..n, k in {1, 2}): split (a), (n - a - k)",
        "move m(a in 0..n, b in a..n) if 1 <= n - a - b <= 2: split (a), (b)",
        "move m(i in 1..n, j in i..n) if j - i < 2: split (i - 1), (n - j)",
        "lose if n == 0\nmove one(a in 0..n/2): split (a), (n-1-a)\nmove two(a in 0..n) if n >= 2: split (a), (n-2-a)",
        "given pins = [1, 2]\ndef rest(k: nat) = n - k\nmove m(k in pins, a in 0..rest(k)): let b = rest(k) - a; split (a), (b)",
        "require n <= 10**18\nmove m(k in 1..min(n, 2), a in 0..n-k): split (x) for x in [a, n - k - a] if x > 0",
    ] {
        let octal = game(&format!("position n: nat\n{moves}")).octal().unwrap_or_else(|| panic!("{moves}"));
        let lasting = octal.cuts.iter().filter(|cut| cut.sizes.contains(&1_000));
        assert_eq!(sorted(lasting.map(|cut| cut.removed)), [1, 2], "{moves}");
    }
}

#[test]
fn rules_that_only_look_octal_have_no_form() {
    for moves in [
        "move m(k in 1..n): n -= k",
        "move m(k in 0..2): n -= k",
        "move m(a in 0..n): split (a), (n - a)",
        "move m(a in 1..min(n - 1, 10**6)): split (a), (n - a)",
        "move m(a in 1..n-1) if a != 10**12: split (a), (n - a)",
        "move m(a in 1..n-1) if a*a != n: split (a), (n - a)",
        "move m(k in 1..3) if n % 10**9 != 7: n -= k",
        "move m(k in 1..3): n -= k + 0/(n - 10**12)",
        "def low(x: nat) = x\nmove m(k in 1..3): n = low(n - k)",
        "move m(k in 1..3): n -= k; again if k == 1",
        "players a, b\na move m: n -= 1\nb move m: n -= 2",
    ] {
        assert!(game(&format!("position n: nat\n{moves}")).octal().is_none(), "{moves}");
    }
}

#[test]
fn a_change_far_out_is_seen() {
    let octal = game("position n: nat\nwin if n == 10**12\nmove m(k in 1..3): n -= k").octal().unwrap();
    assert_eq!(octal.uniform_from(), 1_000_000_000_001);
}
