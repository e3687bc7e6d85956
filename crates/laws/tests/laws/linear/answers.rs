use foregone_laws::linear::Law;
use foregone_rules::{Budget, Int, Outcome, Player, Position};
use foregone_testkit::{Case, Naive};

use super::{NIM, TRIPLE, WYTHOFF, assert_agrees, find};

#[test]
fn the_triple_game_and_its_kin_agree_with_brute_force() {
    for factor in ["2", "3", "5", "7", "20"] {
        let rules = TRIPLE.replace('3', factor);
        assert_agrees(&find(&rules, "").unwrap(), &Case::new(rules, "p=40 q=43"));
    }
}

#[test]
fn a_winning_move_is_found_at_a_thousand_digits() {
    let (game, start) = Case::new(TRIPLE, "p=10**1000 q=7**1000").load().unwrap();
    let (outcome, step) = find(TRIPLE, "").unwrap().solve(&game, &start).unwrap().unwrap();
    let amount = Int::from(10).pow(1000) - Int::from(7).pow(1000) * 3u8;
    assert_eq!((outcome, step.map(|step| (step.rule, step.args))), (Outcome::Win, Some((0, vec![amount.into()]))));
}

#[test]
fn each_feature_of_the_language_agrees_with_brute_force() {
    let games = [
        (WYTHOFF, "a=30 b=34"),
        (
            &WYTHOFF.replace("min(a, b)): a -= k; b -= k", "a, l in 1..b) if abs(k - l) < 3: a -= k; b -= l"),
            "a=14 b=25",
        ),
        (NIM, "heaps=[1,2,3,2,2,1]"),
        (&format!("{WYTHOFF}\nstuck wins"), "a=20 b=24"),
        (NIM, "heaps=[5,6,9]"),
        ("position n: nat\nposition cap: nat = n - 1\nmove take(k in 1..min(n, cap)): n -= k; cap = 2*k", "n=60"),
        ("position n: nat\nmove take(k in powers(4, n)): n -= k", "n=300"),
        (
            "position n: nat\nmove take(k in powers(3, n)): n -= k\nmove third if n % 3 == 0 and n > 0: n = n / 3",
            "n=300",
        ),
        ("position t: int\nlose if t >= 21\nmove add(k in [5, 1, 2]): t += k", "t=-40"),
        ("position t: int\nmove near(k in -3..3) if abs(t + k) < abs(t): t += k", "t=-40"),
        ("players l, r\nposition n: nat\nl move a(k in [1, 4]): n -= k\nr move b(k in 2..3): n -= k", "n=70"),
        ("position n: nat\ndraw if n == 3\nstuck draws\nwin if n == 5\nmove take(k in [2, 5, 6]): n -= k", "n=90"),
        ("position n: nat\nmove take(k in 1..4): n -= k; again if n % 7 == 0", "n=90"),
        (
            "position n: nat, spare: bool\nmove take(k in 1..2): n -= k\nmove pass if spare: spare = false",
            "n=30 spare=true",
        ),
        (
            "position at: (nat, nat)\nmove leap(d in [(2, -1), (-1, 2)]): at = (at[0] - d[0], at[1] - d[1])",
            "at=(19,22)",
        ),
        ("position b: [nat]\nmove slide(i in 1..len(b)-1, k in 1..b[i]): b[i] -= k; b[i-1] += k", "b=[2,3,4]"),
    ];
    for (rules, values) in games {
        let law = find(rules, values).unwrap_or_else(|why| panic!("{why}\n{rules}"));
        assert_agrees(&law, &Case::new(rules, values));
    }
}

#[test]
fn a_given_without_a_value_is_free_and_one_with_a_value_is_fixed() {
    let rules = "given goal: nat\nposition total: nat\nlose if total >= goal\nmove add(k in 1..3): total += k";
    let (free, fixed) = (find(rules, "").unwrap(), find(rules, "goal=21").unwrap());
    let other = Case::new(rules, "goal=50 total=0");
    assert_agrees(&free, &other);
    assert_agrees(&fixed, &Case::new(rules, "goal=21 total=0"));
    let (game, start) = other.load().unwrap();
    assert_eq!(fixed.outcome(&game, &start), None);
}

#[test]
fn a_law_has_no_answer_for_a_list_of_another_length() {
    let (game, start) = Case::new(NIM, "heaps=[1,2]").load().unwrap();
    assert_eq!(find(NIM, "heaps=[1,2,3]").unwrap().outcome(&game, &start), None);
}

#[test]
fn grundy_values_agree_with_brute_force() {
    let games = [(NIM, "heaps=[9,12]"), ("position n: nat\nlose if n == 7\nmove take(k in [1, 3, 4]): n -= k", "n=80")];
    for case in games.map(|(rules, values)| Case::new(rules, values)) {
        let law = Law::find_grundy(&case.query().unwrap(), &Budget::default()).unwrap();
        let (game, start) = case.load().unwrap();
        let naive = Naive::explore(&game, [start], 1000).unwrap();
        for position in naive.positions() {
            assert_eq!(law.grundy(&game, position), naive.answer(position).grundy.map(Int::from), "{position:?}");
        }
    }
}

#[test]
fn counts_agree_with_asking_one_by_one() {
    let rules = "position t: int, n: nat\nassume t != n\ndraw if n == 1 and t < 0\nmove take(k in 2..3): n -= k";
    let (law, (game, _)) = (find(rules, "").unwrap(), Case::new(rules, "t=0 n=1").load().unwrap());
    let mut expected = [0; 3];
    for (t, n) in (-6..=9i64).flat_map(|t| (3..=40i64).map(move |n| (t, n))).filter(|(t, n)| t != n) {
        expected[law.outcome(&game, &Position::new(vec![t.into(), n.into()])).unwrap() as usize] += 1;
    }
    let counts = law.count(&[Int::from(-6)..=9.into(), Int::from(3)..=40.into()], Player::First, &Budget::default());
    assert!(!expected.contains(&0));
    assert_eq!(counts, Ok(expected.map(Int::from)));
}

#[test]
fn a_huge_box_is_counted() {
    let side = Int::ONE << 100;
    let ranges = vec![Int::ZERO..=&side - 1u8; 3];
    let [lose, draw, win] =
        find(NIM, "heaps=[0,0,0]").unwrap().count(&ranges, Player::First, &Budget::default()).unwrap();
    assert_eq!((&lose, draw, &lose + win), (&side.pow(2), Int::ZERO, side.pow(3)));
}
