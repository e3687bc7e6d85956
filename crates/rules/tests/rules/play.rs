//! What declarations and statements mean.

use foregone_rules::Outcome::{Draw, Lose, Win};
use foregone_rules::{Ending, Player, Position, Value};
use foregone_testkit::{Case, Family};

use crate::{TAKE, message, moves, try_moves};

fn ending(rules: &str, values: &str) -> Option<Ending> {
    let (game, start) = Case::new(rules, values).load().unwrap();
    game.ending(&start).unwrap()
}

#[test]
fn moves_come_in_the_order_of_the_rules() {
    let rules = "position n: int\nmove b(i in {2, 1}, j in i..2) if i + j < 4: n = 10*i + j\nmove a: pass";
    assert_eq!(moves(rules, "n=0"), ["b(i = 1, j = 1): n = 11", "b(i = 1, j = 2): n = 12", "a: n = 0"]);
}

#[test]
fn nat_and_require_are_checked_after_the_whole_body() {
    assert_eq!(moves("position n: nat\nmove m: n -= 5; n += 5", "n=1"), ["m: n = 1"]);
    let rules = "position p: [(nat, {nat})]\nmove a: p[0][0] -= 1\nmove b: p[0][1] |= {-1}\nmove c: p = []";
    assert_eq!(moves(rules, "p=[(0,{1})]"), ["c: p = []"]);
    assert_eq!(moves(&format!("{TAKE}require n != 3\nrequire 6/n > 0 if n > 0 else true"), "n=4").len(), 2);
    assert_eq!(moves(&format!("{TAKE}assume n > 3"), "n=4").len(), 3);
}

#[test]
fn assignments_run_in_order() {
    let after = |body: &str| {
        let rules = format!("position x = 1, y = 2, g = [[1, 2], [3]], w = \"abc\"\ndef s() = x + y\nmove m: {body}");
        moves(&rules, "")[0].replace("m: ", "").replace(", g = [[1, 2], [3]]", "").replace(", w = \"abc\"", "")
    };
    assert_eq!(after("x, y = y, x + y"), "x = 2, y = 3");
    assert_eq!(after("x = y; y = s()"), "x = 2, y = 4");
    assert_eq!(after("let a, (b, c) = 5, (x, y); a += b; x = a; y = a*c"), "x = 6, y = 12");
    assert_eq!(after("x <<= 4; x //= 3; x %= 3; x **= 3; x ^= 1; x |= 6; x &= 13; y *= -1; y >>= 1"), "x = 13, y = -1");
    assert_eq!(after("g[0][-1], g[1][0] = g[1][0], g[0][-1]"), "x = 1, y = 2, g = [[1, 3], [2]]");
    assert_eq!(after("x, g[x] = 0, []"), "x = 0, y = 2, g = [[], [3]]");
    assert_eq!(after("w[1] = \"é\"; w += w[0]"), "x = 1, y = 2, w = \"aéca\"");
}

#[test]
fn a_slice_is_assigned_as_in_python() {
    for (slice, expected) in [("1:3", "aXYd"), (":0", "XYabcd"), ("-1:", "abcXY"), ("3:1", "abcXYd"), ("-9:9", "XY")] {
        let rules = format!("position w = \"abcd\"\nmove m: w[{slice}] = \"XY\"");
        assert_eq!(moves(&rules, ""), [format!("m: w = \"{expected}\"")]);
    }
    assert_eq!(moves("position g = [[1, 2, 3]]\nmove m: g[0][:2] = []", ""), ["m: g = [[3]]"]);
}

#[test]
fn the_first_end_rule_that_holds_decides() {
    let rules = format!("players a, b\n{TAKE}draw if n == 9\na wins if n >= 8\nwin if n >= 7\nlose if n >= 6");
    let endings = |mover| [9, 8, 7, 6, 5, 0].map(|n| ending(&rules, &format!("n={n} mover={mover}")));
    let decided = |outcomes: [_; 6]| outcomes.map(|outcome: Option<_>| outcome.map(Ending::Decided));
    assert_eq!(endings("a"), decided([Some(Draw), Some(Win), Some(Win), Some(Lose), None, Some(Lose)]));
    assert_eq!(endings("b"), decided([Some(Draw), Some(Lose), Some(Win), Some(Lose), None, Some(Lose)]));
    assert!(moves(&rules, "n=6").is_empty());
    assert_eq!(ending(&format!("{TAKE}stuck wins"), "n=0"), Some(Ending::Decided(Win)));
    assert_eq!(ending(&format!("{TAKE}stuck draws"), "n=0"), Some(Ending::Decided(Draw)));
}

#[test]
fn scores_are_the_movers() {
    let rules = "players a, b\nposition n: nat\na scores 5 if n > 8 else 2 if n > 7\nmove m: gain n; n -= 1; gain 10*n";
    assert_eq!(ending(rules, "n=9"), Some(Ending::Scored(5.into())));
    assert_eq!(ending(rules, "n=8 mover=b"), Some(Ending::Scored((-2).into())));
    assert_eq!(ending(rules, "n=0"), Some(Ending::Scored(0.into())));
    let (game, start) = Case::new(rules, "n=3").load().unwrap();
    assert_eq!(game.steps(&start).unwrap()[0].gain, 23.into());
}

#[test]
fn owners_and_extra_turns() {
    let rules = "players a, b\nposition n: nat\na move m(k in 1..2): n -= k; again if n == 3\nb move m: n = 0";
    let (game, start) = Case::new(rules, "n=5").load().unwrap();
    let next: Vec<_> = game.steps(&start).unwrap().iter().map(|step| (step.again, step.to.mover)).collect();
    assert_eq!(next, [(false, Player::Second), (true, Player::First)]);
    assert_eq!(moves(rules, "n=5 mover=b"), ["m: n = 0"]);
}

#[test]
fn a_turn_moves_in_one_part_of_a_sum() {
    let rules = "given hs: [nat]\nposition n: nat\nstart split (h), (1) for h in hs if h > 0\nlose if n == 1
move cut(a in 1..3): split (a), (n - 2*a)\nmove clear: split (k) for k in 1..0";
    assert_eq!(moves(rules, "hs=[0,3]"), ["cut(a = 1): (n = 1) + (n = 1) + (n = 1)", "clear: (n = 1)"]);
    assert_eq!(moves(rules, "hs=[] n=0"), ["clear: nothing"]);
    assert_eq!(ending(&format!("{rules}\nstuck wins"), "hs=[1]"), Some(Ending::Decided(Win)));
}

#[test]
fn defaults_read_earlier_values_and_yield_to_the_query() {
    let rules = "position a = double(), b: nat = a + 1\ngiven g = 3\ndef double() = 2*g\nmove m: pass";
    assert_eq!(moves(rules, ""), ["m: a = 6, b = 7"]);
    assert_eq!(moves(rules, "g=1"), ["m: a = 2, b = 3"]);
    assert_eq!(moves(rules, "a=-1"), ["m: a = -1, b = 0"]);
    assert_eq!(message(try_moves(rules, "a=-2")), "`b` has the type `nat`, so it cannot be -1");
}

#[test]
fn keywords_are_contextual() {
    let words = "game players given position require assume def win lose draw stuck move moves wins scores start claim \
                 split gain again let pass forever after iff losing grundy score int nat max len left first total";
    for word in words.split_whitespace() {
        let rules = "players W, other\ngiven g = 1\nposition W: nat\nW wins if W == 9\nW wins after g moves
def f(W: int) = max(W, 0)\nother move W: W = 0\nW move W(k in [W]) if W > 0: W -= f(g); let t = W; W, W = t, W";
        assert_eq!(moves(&rules.replace('W', word), &format!("{word}=2")), [format!("{word}(k = 2): {word} = 1")]);
    }
}

#[test]
fn one_move_is_checked_without_listing_the_rest() {
    let (game, start) =
        Case::new("position n: nat\nmove take(k in 1..n) if k != 7: n -= k", "n=10**30").load().unwrap();
    let to = |k: i128| game.step(&start, 0, 0, &[k.into()]).unwrap().map(|step| step.to);
    assert_eq!(to(10i128.pow(30) - 4), Some(Position::new(vec![4.into()])));
    assert_eq!([to(0), to(7), to(10i128.pow(31))], [None, None, None]);
    for (part, rule, args) in [(1, 0, vec![1.into()]), (0, 1, vec![]), (0, 0, vec![]), (0, 0, vec![Value::from("a")])] {
        assert_eq!(game.step(&start, part, rule, &args).unwrap(), None);
    }
}

#[test]
fn every_listed_move_can_be_made_alone() {
    for case in Family::ALL.into_iter().flat_map(|family| (0..60).map(move |seed| family.case(seed))) {
        let (game, start) = case.load().unwrap();
        for step in game.steps(&start).unwrap() {
            assert_eq!(game.step(&start, step.part, step.rule, &step.args).unwrap().as_ref(), Some(&step), "{case}");
        }
    }
}
