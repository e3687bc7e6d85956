use foregone_solver::{Basis, Cell, Int, Measure, Region, Screen, Solver, Table};
use serde_json::{json, to_value};

use crate::{TAKE, TRIPLE, query};

fn region(rules: &str, ranges: &str) -> Region {
    let mut region = Region::new(query(rules, ""));
    for (name, text) in ranges.split(' ').filter_map(|binding| binding.split_once('=')) {
        region.set_text(name, text, &Default::default()).unwrap();
    }
    region
}

fn table(rules: &str, ranges: &str, measure: Measure) -> Table {
    Solver::default().table(&region(rules, ranges), measure).unwrap()
}

fn picture(table: &Table, screen: Screen) -> String {
    let mut text = Vec::new();
    table.write_picture(&mut text, screen).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn givens_can_be_axes_in_either_place() {
    let by_most = (1..=3).flat_map(|most| (0..=6).map(move |n| Cell::Value(n % (most + 1))));
    assert!(table(TAKE, "most=1..3 n=0..6", Measure::Grundy).cells().iter().copied().eq(by_most));
    let by_n = (0..=6).flat_map(|n| (1..=3).map(move |most| Cell::Value(n % (most + 1))));
    assert!(table(TAKE, "n=0..6 most=1..3", Measure::Grundy).cells().iter().copied().eq(by_n));
    let summary = Solver::default().summary(&region(TAKE, "n=0..6 most=1..3"), Measure::Grundy).unwrap();
    assert_eq!(to_value(summary).unwrap(), json!({"positions": 21, "sum": 18, "max": 3}));
}

#[test]
fn a_law_fills_a_table_far_beyond_search() {
    let table = table(TAKE, "n=10**30..10**30+4", Measure::Outcome);
    assert_eq!((table.cells(), table.basis), (&[-1, 1, 1, 1, -1].map(Cell::Value)[..], Basis::Proof));
    let text = picture(&table, Screen::default());
    assert!(text.contains(&format!("n+ from 1{:030}", 0)) && text.contains("\n 0  L . . . L\n"), "{text}");
}

#[test]
fn a_law_counts_a_huge_box() {
    let summary = Solver::default().summary(&region(TRIPLE, "p=0..3*10**20 q=0..3*10**20"), Measure::Outcome).unwrap();
    // The two lines share their origin, and two thirds of the diagonal are lost too.
    let third = Int::from(10).pow(20);
    assert_eq!((summary.basis, &summary.positions), (Basis::Proof, &(&third * 3_u8 + 1_u8).pow(2)));
    assert_eq!(summary.outcomes[0], third * 4_u8 + 1_u8);
}

#[test]
fn the_picture_has_axes_and_a_legend() {
    let rules = "position a, b: nat\nrequire a <= b + 1\nmove x(k in 1..a): a -= k\nmove y(k in 1..b): b -= k";
    let text = picture(&table(rules, "a=0..2 b=0..3", Measure::Outcome), Screen::default());
    let expected = [
        "",
        "   b",
        "a  0 1 2 3",
        "0  L . . .",
        "1  . L . .",
        "2    . L .",
        "",
        " L  the mover loses   .  the mover wins  blank: excluded by the rules",
    ];
    assert_eq!(text.lines().skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn a_wide_table_is_shrunk_to_the_screen_and_keeps_its_rare_cells() {
    let text =
        picture(&table(TRIPLE, "p=0..200 q=0..200", Measure::Outcome), Screen { width: Some(72), colour: false });
    assert!(text.lines().all(|line| line.len() <= 72) && text.contains("the rarest outcome"), "{text}");
    assert!(text.lines().skip(4).take_while(|line| !line.is_empty()).all(|line| line.contains('L')), "{text}");
}

#[test]
fn every_shape_of_table_can_be_drawn() {
    let shapes = ["p=3 q=4", "p=0..0 q=5", "p=-5..130 q=2", "p=0..0 q=0..2500", "p=0..2500 q=0..1", "p=-3..-1 q=0..2"];
    for (ranges, measure) in shapes.into_iter().zip([Measure::Outcome, Measure::Grundy, Measure::Length].repeat(2)) {
        let table = table(TRIPLE, ranges, measure);
        for (width, colour) in [(None, true), (Some(1), true), (Some(1), false), (Some(80), true)] {
            assert!(picture(&table, Screen { width, colour }).lines().count() >= 3, "{ranges}");
        }
        assert!(table.to_svg().unwrap().ends_with("</svg>\n") && table.to_png().unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_title_stays_text() {
    let table = table(&format!("game \"<script>&\u{1b}[2J\"\n{TAKE}"), "n=0..3", Measure::Outcome);
    let svg = table.to_svg().unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains('\u{1b}'));
    assert!(!picture(&table, Screen::default()).contains('\u{1b}'));
}

#[test]
fn listings_leave_out_excluded_positions() {
    let table = table(TAKE, "n=-1..1", Measure::Outcome);
    let (mut csv, mut json) = (Vec::new(), Vec::new());
    table.listing().write_csv(&mut csv).unwrap();
    table.listing().write_json(&mut json).unwrap();
    assert_eq!(csv, b"n,outcome\n0,lose\n1,win\n");
    let expected = json!([{"position": {"n": 0}, "outcome": "lose"}, {"position": {"n": 1}, "outcome": "win"}]);
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&json).unwrap(), expected);
}

#[test]
fn a_string_is_never_a_spreadsheet_formula() {
    let start = Region::new(query("position s = \"=1\"\nmove cut if len(s) > 1: s = s[:-1]", ""));
    let mut csv = Vec::new();
    Solver::default().reachable(&start, Measure::Length).unwrap().write_csv(&mut csv).unwrap();
    assert_eq!(str::from_utf8(&csv).unwrap(), "s,length\n\"\"\"=\"\"\",0\n\"\"\"=1\"\"\",1\n");
}
