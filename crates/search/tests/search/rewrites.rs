//! Lists as two indices, and lists kept sorted, against the general engine on the rules as they were written.

use fastrand::Rng;
use foregone_rules::{Board, Game, Position, Result, Value};
use foregone_search::{Measure, Method, Request, Searcher};
use foregone_testkit::{Case, Family};

use crate::seeds;

const TRIMS: &[&str] = &[
    "move a if len(xs) > 0: gain xs[0]; xs = xs[1:]",
    "move b if xs != []: xs = xs[:-1]; gain sum(xs)",
    "move c(k in 1..3) if len(xs) >= k: gain sum(xs[:k]); xs = xs[k:]",
    "move d if len(xs) >= 2 and xs[0] <= xs[-1]: xs = xs[1:-1]; gain xor(xs)",
    "move e if len(xs) > 0: xs = xs[2:-1]; gain len(xs[1:3])",
    "move f(k in -2..2) if k != 0 and len(xs) > 2: xs = xs[k:][:-1]; gain max(xs + [0])",
    "move g if len(xs) > 1: xs = xs[1:]; gain xs[0] + xs[-1]; xs = xs[:-1]; again if n > 1; n = len(xs) % 3",
    "move h(i in indices(xs)) if xs[i] > ends(): xs = xs[:i]; gain ends()",
    "move i if len(xs) > 3: xs = xs[-3:2 + n]; gain len([x for x in xs if x > 1])",
    "move j if len(xs) > 0: xs = xs[:1][1:]; gain n",
];

const SYMMETRIC: &[&str] = &[
    "move a(i in indices(xs), k in 1..2): xs[i] -= k",
    "move b(i in indices(xs)): n = (n + xs[i]) % 3; xs = xs[:i] + xs[i+1:]",
    "move c(i in indices(xs), j in indices(xs)) if i != j and xs[j] > 0: xs[i] -= 2; xs[j] -= 1",
    "move d if sum(xs) > 0: xs = [x / 2 for x in xs if x != n]",
    "move e(s in subsets(indices(xs))) if len(s) == 2: xs = [xs[i] - 1 if i in s else xs[i] for i in indices(xs)]",
    "move f(x in xs) if x > min(xs): xs = [y for y in xs if y != x]",
    "move g(i in indices(xs)) if xs[i] > 1: xs = xs[:i] + [1, xs[i] - 2] + xs[i+1:]",
    "move h(b in product([0..x for x in xs])) if sum(b) + 2 == sum(xs): xs = b",
    "move i(i in [j for j in indices(xs) if xs[j] == max(xs)]): xs[i] -= 1; again if xor(xs) == 1",
    "win if xor(xs) == 3 and n == 1",
];

const ORDERED: &[&str] = &[
    "move p if len(xs) > 0: xs[0] -= 1",
    "move q(i in indices(xs)): xs[i] -= i + 1",
    "move r(i in indices(xs)): xs[i] -= 1; n = i",
    "move s(i in indices(xs), j in indices(xs)) if i < j: xs[i] -= 1; xs[j] -= 2",
    "move t(i in indices(xs)): xs = xs[:i] + xs[i+2:]",
    "move u(i in 1..len(xs) - 1): xs[i] -= 1",
    "move v(i in indices(xs)) if xs[i] > 0: xs = [x for x in xs if x > 0]; xs[i % len(xs)] -= 1",
    "move w(i in indices(xs)): xs = xs[:i]",
    "move x(i in indices(xs)) if xs[i] > 0: xs[i] -= 1; xs = reverse(xs)[1:]",
    "lose if xs == [1, 2]",
    "lose if xs != sorted(xs) and n == 2",
    "lose if [x for x in xs if x > 0] == [2, 1]",
];

fn random_case(rng: &mut Rng, lines: &[&str], extra: &str, length: usize) -> Case {
    let mut lines = lines.to_vec();
    rng.shuffle(&mut lines);
    let head = "position xs: [nat]\nposition n: nat\ndef ends() = sum(xs[:1]) - sum(xs[-1:])";
    let rules = format!("{head}\n{}\n{extra}", lines[..rng.usize(2..=3)].join("\n"));
    let items: Vec<_> = (0..length).map(|_| rng.u8(..4).to_string()).collect();
    Case::new(rules, format!("xs=[{}] n={}", items.join(","), rng.u8(..3)))
}

fn values(searcher: &mut Searcher, position: &Position) -> Vec<Option<i64>> {
    Measure::ALL.into_iter().map(|measure| searcher.value(position, measure, 0)).collect::<Result<_>>().unwrap()
}

/// Checks every measure and every optimal move, and says which method found them.
fn agreeing_method(case: &Case, game: &Game, start: &Position) -> Method {
    let (mut special, mut general) = (Searcher::new(game), Searcher::general(game));
    assert_eq!(values(&mut special, start), values(&mut general, start), "{case}");
    let request = Request { length: true, moves: 1_000, ..Request::default() };
    assert_eq!(special.solve(start, &request).unwrap(), general.solve(start, &request).unwrap(), "{case}");
    special.method()
}

#[test]
fn every_window_has_the_value_of_its_part() {
    for seed in seeds(60) {
        let case = random_case(&mut Rng::with_seed(seed), TRIMS, "", 7);
        let (game, start) = case.load().unwrap();
        let (game, [whole, n]) = (game.specialised(), &start.board.parts()[0][..]) else { panic!() };
        assert_eq!(game.program.trimmed_variable(), Some(0), "{case}");
        let (mut windows, mut lists) = (Searcher::new(&game.windowed(0, whole)), Searcher::general(&game));
        for (lo, hi) in (0..=7_usize).flat_map(|lo| (lo..=7).rev().map(move |hi| (lo, hi))) {
            let window = Position::new(vec![lo.into(), n.clone(), hi.into()]);
            let part = Position::new(vec![whole.items()[lo..hi].to_vec().into(), n.clone()]);
            assert_eq!(values(&mut windows, &window), values(&mut lists, &part), "{case}\n{lo}..{hi}");
        }
    }
}

#[test]
fn long_lists_and_strings_are_searched_as_windows() {
    let letters = Case::new(
        "position s: string\nlose if s == reverse(s)\nmove l(k in 1..2): s = s[k:]\nmove r if s[-1] != \"c\": s = s[:-1]",
        format!("s={}", "abcabbacb".repeat(5)),
    );
    for case in seeds(8).map(|seed| random_case(&mut Rng::with_seed(seed), TRIMS, "", 42)).chain([letters]) {
        let (game, start) = case.load().unwrap();
        assert_eq!(agreeing_method(&case, &game, &start), Method::Window, "{case}");
    }
}

#[test]
fn an_index_outside_a_window_is_the_error_that_it_was() {
    let rules = "position xs: [int]\nmove a if len(xs) > 0: xs = xs[:-1]; gain xs[1]";
    let (game, start) = Case::new(rules, "xs=1..50").load().unwrap();
    let fault = |mut searcher: Searcher| searcher.solve(&start, &Request::default()).unwrap_err().to_string();
    assert_eq!(fault(Searcher::new(&game)), fault(Searcher::general(&game)));
}

#[test]
fn sorting_keeps_values_and_moves() {
    for seed in seeds(60) {
        let case = random_case(&mut Rng::with_seed(seed), SYMMETRIC, "", 4);
        let (game, start) = case.load().unwrap();
        assert_eq!(agreeing_method(&case, &game, &start), Method::Sorted, "{case}");
    }
}

#[test]
fn rules_that_see_order_are_not_sorted() {
    for (seed, line) in (0..).zip(ORDERED) {
        let case = random_case(&mut Rng::with_seed(seed), SYMMETRIC, line, 3);
        assert_eq!(case.load().unwrap().0.specialised().program.unordered_variable(), None, "{case}");
    }
}

#[test]
fn random_rules_that_ignore_order_value_a_reversed_list_alike() {
    let mut checked = 0;
    for (case, _) in
        [Family::Lists, Family::Tuples, Family::Scores].into_iter().flat_map(|family| family.solved(seeds(80)))
    {
        let (game, start) = case.load().unwrap();
        let Some(index) = game.specialised().program.unordered_variable() else { continue };
        let mut reversed = start.board.parts()[0].clone();
        reversed[index] = Value::list(reversed[index].items().iter().rev().cloned());
        let (reversed, mut general) =
            (Position { board: Board::Single(reversed), ..start.clone() }, Searcher::general(&game));
        assert_eq!(values(&mut general, &reversed), values(&mut general, &start), "{case}");
        agreeing_method(&case, &game, &start);
        checked += 1;
    }
    assert!(checked > 0);
}
