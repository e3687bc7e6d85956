//! Each method that needs a structure, on random rules that have it, against the general engines.

use foregone_rules::{Game, Position, Query, Value};
use foregone_search::{Axis, Cell, Measure, Method, Region, Request, Searcher, Summary};
use foregone_testkit::{Case, Dice};

use crate::seeds;

/// `count` lines, each from one of `templates`. A `#` becomes the number of its line.
fn lines(dice: &mut Dice, count: std::ops::RangeInclusive<usize>, templates: &[&str]) -> String {
    (0..dice.roll(count)).map(|line| dice.write(templates).replace('#', &line.to_string()) + "\n").collect()
}

/// Compares tables, totals and single positions, and returns whether `method` made every table.
fn agrees(case: &Case, axes: &[Axis], measures: &[Measure], method: Method) -> bool {
    let region = Region { query: case.query().unwrap_or_else(|error| panic!("{case}\n{error}")), axes: axes.to_vec() };
    let game = region.query.game(&Default::default()).unwrap();
    let (mut general, mut used) = (Searcher::general(&game), true);
    for &measure in measures {
        let (expected, mut searcher) = (general.table(&region, measure).unwrap(), Searcher::new(&game));
        let found = searcher.table(&region, measure).unwrap();
        let wrong = found.cells().zip(expected.cells()).enumerate().find(|(_, (found, expected))| found != expected);
        assert_eq!(wrong, None, "{case}\n{measure:?} on {axes:?}");
        used &= searcher.method() == method || expected.cells().all(|cell| !matches!(cell, Cell::Value(_)));
        let mut totals = Summary::default();
        expected.cells().for_each(|cell| totals.add(cell, 1));
        assert_eq!(searcher.summary(&region, measure).unwrap(), totals, "{case}\n{measure:?} on {axes:?}");
    }
    let mut searcher = Searcher::new(&game);
    for start in [3, 1, 4, 2].into_iter().filter_map(|quarters| start_at(&game, &region, quarters)) {
        let request = Request { grundy: measures.contains(&Measure::Grundy), moves: 5, ..Request::default() };
        let [found, expected] = [&mut searcher, &mut general].map(|searcher| searcher.solve(&start, &request).unwrap());
        assert_eq!(
            (found.outcome, found.grundy, found.score),
            (expected.outcome, expected.grundy, expected.score),
            "{case}\n{start:?}"
        );
        assert_eq!(found.moves.len(), expected.moves.len(), "{case}\n{start:?}");
    }
    used
}

/// The start that lies some quarters of the way along each axis.
fn start_at(game: &Game, region: &Region, quarters: i64) -> Option<Position> {
    let set = |query: Query, axis: &Axis| {
        query
            .with(&game.program.position[axis.variable].name, Value::from(axis.lo + (axis.hi - axis.lo) * quarters / 4))
            .ok()
    };
    game.start(&region.axes.iter().try_fold(region.query.clone(), set)?).ok()
}

fn axis(dice: &mut Dice, variable: usize, most: usize) -> Axis {
    Axis { variable, lo: dice.pick(&[-2, 0, 0, 5]), hi: dice.roll(most / 2..=most) as i64 }
}

const BOTH: [Measure; 2] = [Measure::Outcome, Measure::Grundy];

#[test]
fn the_sieve_on_one_heap() {
    let moves = [
        "move m#(k in [<1~70>, <50~300>, <200~2500>, <2000~3000>]): n -= k",
        "move m#(k in 1..<1~9>) if k <= n: n = n - k",
        "move m#(k in 1..isqrt(n)): n -= k*k + <0~3>",
        "move m#(k in <1~30>..min(n, <40~150>)) if k % <1~3> == 0: n -= k",
        "move m#(k in powers(<2~5>, n)): let left = n - k; n = left",
        "move m#(k in [j*j*j for j in 1..20 if j*j*j <= n]): n -= k",
        "move m#(k in 1..n/<300~700>): n -= 700*k",
        "move m# if n >= <1~3>: n -= 3",
        "move m#(k in <1~90>..200) if is_prime(k): n -= k",
        "move m#(left in n - <3~9>..n - <1~3>): n = left",
    ];
    let extras = [
        "lose if n == <0~900>",
        "win if n % <50~99> == 7",
        "stuck wins",
        "require n != <3~200>",
        "assume n % 3 != 1",
        "win if n < <0~9>",
    ];
    let sieved = seeds(40).filter(|&seed| {
        let mut dice = Dice::new(seed);
        let mut rules = format!("position n: nat\n{}", lines(&mut dice, 1..=3, &moves));
        rules += &lines(&mut dice, 0..=1, &extras);
        rules += &lines(&mut dice, 0..=1, &extras[..2]);
        agrees(&Case::new(rules, ""), &[axis(&mut dice, 0, 6_000)], &BOTH, Method::Sieve)
    });
    assert_eq!(sieved.count(), seeds(40).count());
}

#[test]
fn the_sieve_on_several_heaps() {
    let moves = [
        "move m#(k in 1..x): x -= k",
        "move m#(k in <1~3>..y) if k % <1~3> == 0: y -= k",
        "move m#(k in 1..max(x, y, z)): x -= <0~2>*k; y -= <0~3>*k; z -= k",
        "move m#(k in 1..min(x, y)): x, y = x - k, y - k - <0~2>",
        "move m#(k in 1..x, l in 1..y) if abs(k - l) < 2: x -= k; y -= l",
        "move m#(i in 0..1, k in 1..y): x -= i; y -= k",
        "move m#(k in 1..isqrt(x)): x -= k*k; y -= <0~70>",
        "move m#: y -= <1~80>; z -= <0~1>",
        "move m#(left in 0..x - <1~3>): x = left",
        "move m#(left in 0..y, k in 0..1) if left < y: z -= k; y = left",
        "move m#(k in 1..<1~12>): x -= k if k % 2 == 0 else 1; z -= 1",
    ];
    let ends = [
        "lose if x == <1~3>*y or y == <2~5>*x",
        "win if x + z > 2*y + <0~9> and x != 7",
        "lose if (x, y) in [(1, 2), (<0~9>, <0~70>)]",
        "def over#(a: int, b: int) = a - <1~3>*b == <0~2>\nlose if over#(y, x)",
    ];
    let extras = ["stuck wins", "require 2*x - y <= <0~20>", "require (x ^ y) % 11 != 3", "assume x <= y"];
    let sieved = seeds(40).filter(|&seed| {
        let mut dice = Dice::new(seed);
        let parts = [lines(&mut dice, 1..=4, &moves), lines(&mut dice, 0..=2, &ends), lines(&mut dice, 0..=1, &extras)];
        let mut axes =
            [axis(&mut dice, 0, 24), axis(&mut dice, 1, 140), Axis { variable: 2, lo: 0, hi: dice.pick(&[0, 2, 10]) }];
        axes.rotate_left(seed as usize % 3);
        agrees(&Case::new(format!("position x, y, z: nat\n{}", parts.concat()), ""), &axes, &BOTH, Method::Sieve)
    });
    assert_eq!(sieved.count(), seeds(40).count());
}

#[test]
fn the_sieve_declines_moves_that_depend_on_the_position() {
    let moves = [
        "(k in 1..n - 1): n -= k",
        "(k in 1..n/2): n -= k",
        " if n > 9: n -= 2",
        "(k in 0..2): n -= k",
        " if n != 7: n -= 1",
        ": n /= 2",
        "(left in 1..n - 1): n = left",
        "(left in n/2..n - 1): n = left",
        "(left in 0..n - 1) if left % 3 == 1: n = left",
    ];
    for rule in moves {
        let case = Case::new(format!("position n: nat\nmove m{rule}\nmove other: n -= 5"), "");
        assert!(!agrees(&case, &[Axis { variable: 0, lo: 0, hi: 200 }], &[Measure::Outcome], Method::Sieve), "{case}");
    }
}

#[test]
fn pairs_of_separate_pieces() {
    let moves = [
        "cat move c#(v in [a + 1, <2~5>*a + <0~3>]): a = v % <9~40>",
        "cat move c#(v in 0..<1~90>) if (v + a) % <1~5> == 0: a = v",
        "cat move c#: a -= <1~4>",
        "cat move c#: a = reverse(a); c = 1 - c",
        "dog move d#(v in [b*b + <0~3>, b + <1~7>]): b = v % <9~40>",
        "dog move d#(k in 1..<1~3>): b -= k",
        "dog move d#: b = b / 2 + <0~20>",
    ];
    let ends = [
        "cat wins if a == b",
        "dog wins if b == <0~9>",
        "win if (a + b) % <9~30> == 0",
        "draw if a + c == 2*b + <0~5>",
        "require b != <0~20>",
        "assume a != <1~3>*b and a % 5 != 1",
    ];
    let long_play =
        ["cat wins forever", "dog wins forever", "cat wins after <0~9> moves", "dog wins after <3~30> moves"];
    let paired = seeds(50).filter(|&seed| {
        let mut dice = Dice::new(seed);
        let rules = [
            lines(&mut dice, 2..=5, &moves),
            lines(&mut dice, 1..=3, &ends),
            lines(&mut dice, 0..=1, &long_play),
            lines(&mut dice, 0..=1, &["stuck wins", "stuck draws"]),
        ];
        let case = Case::new(
            format!("players cat, dog\nposition a, b: nat, c = 0\n{}", rules.concat()),
            dice.pick(&["", "mover=dog"]),
        );
        agrees(
            &case,
            &[axis(&mut dice, 0, 30), axis(&mut dice, 1, 30)],
            &[Measure::Outcome, Measure::Length],
            Method::Product,
        )
    });
    assert!(paired.count() * 10 > seeds(50).count() * 8);
}

#[test]
fn the_wavefront_on_strides_with_gains() {
    let moves = [
        "move m# if lo < hi: gain xs[lo]; lo += 1",
        "move m# if not lo >= hi: hi -= 1; gain xs[hi] - <0~9>",
        "move m#(k in 1..<2~3>) if lo + k <= hi: gain xs[lo + k] - xs[lo]; lo += k",
        "move m# if hi - lo > <1~5> and lo <= <20~300>: gain xs[lo] - 2*xs[hi - 1]; lo += 1; hi -= 1",
        "move m# if 2*hi > 3*lo + <0~50>: gain (hi - lo) % 7 + hi; hi -= <1~2>",
        "move m# if lo < hi and hi - lo != <2~9>: gain xs[hi - lo]; lo += 2; hi += 1",
    ];
    for seed in seeds(16) {
        let mut dice = Dice::new(seed);
        let rules = format!(
            "given xs = [(i*i*{seed} + 3*i) % 101 - 40 for i in 0..3000]\nposition lo, hi: nat\n{}",
            lines(&mut dice, 3..=4, &moves)
        );
        let case = Case::new(
            rules + "move last if lo < hi: lo += 1\nmove first if lo < hi: hi -= 1",
            format!("lo=0 hi={}", if seed % 8 == 0 { 1_300 } else { 300 }),
        );
        let (game, start) = case.load().unwrap();
        let (request, mut searcher) = (Request { moves: 9, ..Request::default() }, Searcher::new(&game));
        assert_eq!(
            searcher.solve(&start, &request).unwrap(),
            Searcher::general(&game).solve(&start, &request).unwrap(),
            "{case}"
        );
        assert_eq!(searcher.method(), Method::Wavefront, "{case}");
    }
}

#[test]
fn tightened_ranges_keep_every_move() {
    let guards = [
        "<1~4>*k + x <= y*<0~3>",
        "x - <1~3>*k < l",
        "k*k <= y + <0~9>",
        "k*l + l*(l - 1)/2 == x",
        "l*x > y",
        "k == <0~5> or k == x - l",
        "<2~5>*l >= x - k",
        "y != 0 and k <= x/y",
        "x*k < <0~20> - l",
        "3*k == l + y",
        "not k > x",
        "l > <0~9> or l < k",
    ];
    for seed in seeds(150) {
        let mut dice = Dice::new(seed);
        let guard =
            (0..dice.roll(1..=2)).map(|_| format!("({})", dice.write(&guards))).collect::<Vec<_>>().join(" and ");
        let rules = format!(
            "position x: int, y: nat\nmove m(k in -9..y + 9, l in -x..24 + y) if {guard}: {}",
            dice.write(&["y -= <0~3>*k + l", "x = k"])
        );
        let case = Case::new(rules, dice.write(&["x=<0~20>-8 y=<0~12>"]));
        let (game, start) = case.load().unwrap();
        assert_eq!(game.tightened().steps(&start).unwrap(), game.steps(&start).unwrap(), "{case}");
    }
}

#[test]
fn threads_do_not_change_an_answer() {
    let rules = "position xs: [nat], last = 0\nmove m(i in indices(xs), k in 1..2) if i + k != last: xs[i] -= k; last = k*xs[i]";
    for (values, measure) in [("xs=[9,8,9,7,9]", Measure::Grundy), ("xs=[8]*5+[0]*14", Measure::Length)] {
        let region = Region { query: Case::new(rules, values).query().unwrap(), axes: Vec::new() };
        let summaries = [1, 2, 5].map(|threads| {
            let game =
                region.query.game(&foregone_rules::Budget::new(usize::MAX, std::num::NonZero::new(threads))).unwrap();
            Searcher::new(&game).reachable_summary(&region, measure).unwrap()
        });
        assert!(summaries[0].positions > 200_000);
        assert_eq!(summaries, [summaries[0]; 3]);
    }
}

#[test]
fn a_layout_that_is_refitted_to_sorted_lists_gives_way_when_the_order_breaks() {
    let bite =
        "move bite(r in indices(xs), c in 0..xs[r]-1): xs = [min(xs[i], c) if i >= r else xs[i] for i in indices(xs)]";
    let sorted = |extra: &str| {
        let region = Region {
            query: Case::new(format!("position xs: [nat]\n{bite}\n{extra}"), "xs=[9]*9").query().unwrap(),
            axes: Vec::new(),
        };
        Searcher::new(&region.query.game(&Default::default()).unwrap())
            .reachable_summary(&region, Measure::Outcome)
            .unwrap()
    };
    // There are 18 choose 9 staircases, and taking the first square takes all.
    assert_eq!(sorted("").outcomes, [1, 0, 48_619]);
    // From one late position, the second row can be emptied alone: that adds the positions [9, 0, k, 0, ...] for k from 1 to 9,
    // and those with a shorter first row that is no shorter than the third.
    assert_eq!(sorted("move hole if xs == [9, 9, 9, 0, 0, 0, 0, 0, 0]: xs[1] = 0").positions, 48_620 + 45);
}
