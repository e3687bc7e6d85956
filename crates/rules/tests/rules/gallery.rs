//! The games in `games/` are the games that they are named after: the naive solver finds what is known of each.

use std::fs;
use std::path::{Path, PathBuf};

use foregone_rules::Outcome::{self, Draw, Lose, Win};
use foregone_rules::Program;
use foregone_testkit::{Answer, Case};
use itertools::{Itertools, iproduct};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games")
}

fn solve(game: &str, values: &str) -> Answer {
    let case = Case::new(fs::read_to_string(folder().join(format!("{game}.game"))).unwrap(), values);
    case.solve(100_000).unwrap_or_else(|error| panic!("{error}{case}"))
}

fn grundy(game: &str, values: &str) -> u64 {
    solve(game, values).grundy.unwrap()
}

fn is_lost(game: &str, values: &str) -> bool {
    solve(game, values).outcome == Lose
}

#[test]
fn every_game_has_a_title_and_parses() {
    let programs = fs::read_dir(folder()).unwrap().map(|entry| Program::load(entry.unwrap().path()));
    let titles = programs.map(|program| program.unwrap_or_else(|error| panic!("{error}")).title.clone().unwrap());
    assert!(titles.unique().count() >= 25);
}

#[test]
fn games_of_one_heap_have_their_grundy_sequences() {
    for (game, values) in [
        ("kayles", [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]),
        ("dawsons-chess", [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2]),
        ("grundys-game", [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1]),
        ("officers", [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4, 0]),
        ("laskers-nim", [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]),
        ("subtract-a-square", [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0]),
        ("subtraction", [0, 1, 0, 1, 2, 3, 2, 0, 1, 0, 1, 2, 3]),
    ] {
        assert_eq!(std::array::from_fn(|n| grundy(game, &format!("n={n}"))), values, "{game}");
    }
    assert_eq!(
        (1..40).filter(|n| is_lost("fibonacci-nim", &format!("n={n}"))).collect_vec(),
        [1, 2, 3, 5, 8, 13, 21, 34]
    );
    assert_eq!((3..13).filter(|n| is_lost("treblecross", &format!("cells={n}"))).collect_vec(), [6, 12]);
}

#[test]
fn games_of_several_heaps_follow_their_theorems() {
    for (a, b, c) in iproduct!(0..4u64, 0..4u64, 0..4u64) {
        let heaps = format!("heaps=[{a},{b},{c}]");
        assert_eq!(grundy("nim", &heaps), a ^ b ^ c);
        assert_eq!(is_lost("misere-nim", &heaps), a ^ b ^ c == u64::from(a | b | c <= 1));
        assert_eq!(is_lost("moores-nim", &heaps), a == b && b == c);
        assert_eq!(grundy("staircase-nim", &format!("coins=[0,{a},{b},{c}]")), a ^ c);
    }
    for (a, b) in iproduct!(1..12u64, 1..12u64) {
        let (values, low, high) = (format!("a={a} b={b}"), a.min(b), a.max(b));
        assert_eq!(is_lost("wythoff", &values), [(1, 2), (3, 5), (4, 7), (6, 10)].contains(&(low, high)));
        assert_eq!(is_lost("euclid", &values), low < high && high * high < low * (low + high));
        assert!(a == b || grundy("welters-game", &format!("coins={{{a},{b}}}")) == (a ^ b) - 1);
    }
    assert_eq!(grundy("turning-turtles", ""), 3 ^ 4 ^ 6 ^ 8);
    assert_eq!(grundy("hackenbush", ""), (1 + (1 ^ 2)) ^ 2);
}

#[test]
fn board_games_have_their_outcomes() {
    let known: [(&str, &str, Outcome); 15] = [
        ("tic-tac-toe", "", Draw),
        ("notakto", "", Win),
        ("connect-four", "width=4 height=2", Draw),
        ("hex", "", Win),
        ("hex", "reds={0} mover=blue", Win),
        ("hexapawn", "", Lose),
        ("domineering", "", Win),
        ("domineering", "height=2 width=4", Lose),
        ("northcott", "", Win),
        ("northcott", "blacks=[3,4]", Lose),
        ("toads-and-frogs", "row=T.F", Win),
        ("toads-and-frogs", "row=T..F", Lose),
        ("geography", "places=[\"oslo\",\"ottawa\",\"accra\"]", Win),
        ("chopsticks", "", Draw),
        ("cat-and-mouse", "", Draw),
    ];
    for (game, values, outcome) in known {
        assert_eq!(solve(game, values).outcome, outcome, "{game} {values}");
    }
    assert_eq!(
        [grundy("chomp", ""), grundy("cram", "height=3 width=4"), grundy("cram", "height=4 width=4")],
        [19, 1, 0]
    );
}

#[test]
fn scoring_games_have_their_scores() {
    let score = |game, values| solve(game, values).score.unwrap();
    assert_eq!([score("dots-and-boxes", ""), score("dots-and-boxes", "height=1 width=1")], [2.into(), (-1).into()]);
    assert_eq!(score("coins-in-a-row", "coins=[8,15,3,7]"), 11.into());
    let kalah = |pits| [1, 2, 3, 4, 5, 6].map(|seeds| solve("kalah", &format!("pits={pits} seeds={seeds}")).outcome);
    assert_eq!([kalah(1), kalah(2)], [[Draw, Lose, Win, Lose, Win, Draw], [Win, Lose, Lose, Lose, Win, Win]]);
}
