//! Values that others have published, found from the gallery's files.

use foregone_solver::{Answer, Cell, Engine, Int, Measure, Options, Outcome, Query, Region, Request, Solver};
use foregone_testkit::Case;
use itertools::Itertools;

fn query(game: &str, values: &str) -> Query {
    let rules = std::fs::read_to_string(format!("{}/../../games/{game}.game", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Case::new(rules, values).query().unwrap()
}

fn with_grundy(game: &str, values: &str, moves: usize) -> Answer {
    Solver::default().solve_with(&query(game, values), &Request { grundy: true, moves, ..Request::default() }).unwrap()
}

/// How many reachable positions are lost, drawn and won.
fn census(game: &str, values: &str) -> [Int; 3] {
    Solver::default().reachable_summary(&Region::new(query(game, values)), Measure::Outcome).unwrap().outcomes
}

fn losing_heaps(game: &str, largest: usize) -> Vec<usize> {
    let region = Region::new(query(game, "")).with("n", 0..=largest).unwrap();
    let table = Solver::default().table(&region, Measure::Outcome).unwrap();
    table.cells().iter().positions(|cell| cell.outcome() == Some(Outcome::Lose)).collect()
}

/// The counts are Gamesman's.
#[test]
fn tic_tac_toe() {
    assert_eq!(census("tic-tac-toe", ""), [1_574, 1_068, 2_836].map(Int::from));
    let listing = Solver::default().reachable(&Region::new(query("tic-tac-toe", "")), Measure::Length).unwrap();
    let lengths = listing.into_rows().map(|(_, length)| length).collect_vec();
    let count = |length| lengths.iter().filter(|&&cell| cell == Cell::Value(length)).count();
    assert_eq!([[1, 3, 5].map(count), [0, 2, 4].map(count)], [[2_358, 356, 122], [942, 508, 124]]);
}

/// The counts are Gamesman's.
#[test]
fn connect_four() {
    assert_eq!(census("connect-four", "width=5 height=4"), [1_251_559, 1_303_636, 1_390_516].map(Int::from));
}

/// The values are those of the `igs` crate, whose bites count from 1.
#[test]
fn chomp() {
    let boards: [(u8, u8, u8, &[[i64; 2]]); 9] = [
        (2, 9, 13, &[[2, 9]]),
        (3, 5, 11, &[[3, 4]]),
        (4, 7, 19, &[[3, 4]]),
        (5, 8, 22, &[[5, 7]]),
        (6, 11, 33, &[[6, 11]]),
        (8, 10, 51, &[[4, 9], [5, 6]]),
        (9, 10, 15, &[[7, 8], [9, 5]]),
        (10, 10, 19, &[[2, 2]]),
        (12, 12, 41, &[[2, 2]]),
    ];
    for (height, width, grundy, bites) in boards {
        let answer = with_grundy("chomp", &format!("height={height} width={width}"), 1_000);
        let found = answer.moves.iter().map(|bite| [0, 1].map(|axis| bite.args[axis].to_i64().unwrap() + 1));
        assert_eq!((answer.grundy, found.sorted().collect_vec()), (Some(grundy.into()), bites.to_vec()));
    }
}

/// The values are Beling's.
#[test]
fn cram() {
    for (height, width, grundy) in [(4, 5, 2), (4, 7, 3), (5, 5, 0), (5, 6, 2)] {
        assert_eq!(with_grundy("cram", &format!("height={height} width={width}"), 0).grundy, Some(grundy.into()));
    }
}

/// OEIS A004481.
#[test]
fn wythoff() {
    let rows = [[1, 2, 0, 4, 5, 3, 7, 8, 6, 10], [2, 0, 1, 5, 3, 4, 8, 6, 7, 11], [3, 4, 5, 6, 2, 0, 1, 9, 10, 12]];
    let region = Region::new(query("wythoff", "")).with("a", 1..=3).unwrap().with("b", 0..=9).unwrap();
    let table = Solver::default().table(&region, Measure::Grundy).unwrap();
    assert_eq!(table.cells(), rows.concat().into_iter().map(Cell::Value).collect_vec());
}

/// OEIS A036685.
#[test]
fn grundys_game() {
    let known = [
        0, 1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270, 273, 276, 282, 285, 288, 316, 334, 337, 340, 346, 359, 362, 365,
        386, 389, 392, 566, 630, 633, 636, 639, 673, 676, 682, 685, 923, 926, 929, 932, 1222,
    ];
    assert_eq!(losing_heaps("grundys-game", 5_000), known);
}

/// OEIS A030193.
#[test]
fn subtract_a_square() {
    let known = [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57, 62, 65, 67, 72, 85, 95, 109, 119, 124];
    assert_eq!(losing_heaps("subtract-a-square", 124), known);
}

#[test]
fn a_game_ten_million_moves_deep_needs_no_stack() {
    const DEPTH: u64 = 10_000_000;
    let plain = "position n: nat\nmove step: n -= 1";
    let looping = "position n: nat\nmove step: n -= 1\nmove wait if n == 1: pass";
    let scoring = "position xs: [nat]\nmove step: xs = [xs[1], xs[0] - 1]; gain 1; again";
    for (rules, values, length, score) in [
        (plain, "n=10**7", Some(DEPTH), None),
        (looping, "n=10**7", Some(DEPTH), None),
        (scoring, "xs=[5*10**6]*2", None, Some(Int::from(DEPTH))),
    ] {
        let solve = move || {
            let request = Request { length: length.is_some(), ..Request::default() };
            let mut solver = Solver::new(Options { engine: Engine::Search, ..Options::default() });
            solver.solve_with(&Case::new(rules, values).query().unwrap(), &request)
        };
        let answer = std::thread::Builder::new().stack_size(1 << 20).spawn(solve).unwrap().join().unwrap().unwrap();
        assert_eq!((answer.length, answer.score), (length, score), "{rules}");
    }
}
