use foregone_rules::Outcome::{self, Draw, Lose, Win};
use foregone_rules::{Ending, Game, Position};
use foregone_testkit::{Answer, Case, Family, Refusal};

fn solve(rules: &str, values: &str) -> Answer {
    Case::new(rules, values).solve(10_000).unwrap()
}

fn result(rules: &str, values: &str) -> (Outcome, Option<u64>) {
    let answer = solve(rules, values);
    (answer.outcome, answer.length)
}

#[test]
fn nim_is_xor_and_misere_nim_has_no_grundy_value() {
    let nim = "position h: [nat]\nmove take(i in indices(h), k in 1..h[i]): h[i] -= k";
    let answer = solve(nim, "h=[3,5,7]");
    assert_eq!((answer.outcome, answer.grundy, answer.keeping.len()), (Win, Some(1), 3));
    let answer = solve(&format!("{nim}\nstuck wins"), "h=[1,1,1]");
    assert_eq!((answer.outcome, answer.grundy, answer.length), (Lose, None, Some(3)));
}

#[test]
fn sums_are_searched_whole() {
    let kayles = "position n: nat\nmove bowl(k in 1..2, a in 0..n-k): split (a), (n - k - a)";
    let values: Vec<_> = (0..12).map(|n| solve(kayles, &format!("n={n}")).grundy.unwrap()).collect();
    assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    let losing = (0..13).filter(|n| solve(&format!("{kayles}\nstuck wins"), &format!("n={n}")).outcome == Lose);
    assert_eq!(losing.collect::<Vec<_>>(), [1, 4, 9, 12]);
}

#[test]
fn endless_play_goes_to_whoever_the_rules_say() {
    let rules = "players a, b\nposition n: nat\na move wait: pass\nb move step: n -= 1\n";
    assert_eq!(result(&format!("{rules}b move wait: pass"), "n=2"), (Draw, None));
    assert_eq!(result(&format!("{rules}b move wait: pass\nb wins forever"), "n=2"), (Lose, None));
    assert_eq!(result(&format!("{rules}b wins forever"), "n=2"), (Win, Some(5)));
    assert_eq!(result(&format!("{rules}a wins forever\nstuck draws"), "n=2"), (Draw, None));
    assert_eq!(result(&format!("{rules}b wins after 5 moves"), "n=2"), (Win, Some(5)));
    assert_eq!(result(&format!("{rules}b wins after 4 moves"), "n=2"), (Lose, Some(4)));
}

#[test]
fn a_move_may_keep_a_win_without_nearing_it() {
    let answer = solve("position n: nat\nmove wait if n > 0: again\nmove take: n -= 1", "n=1");
    assert_eq!((answer.length, answer.keeping.len(), answer.best.len()), (Some(1), 2, 1));
}

#[test]
fn scores_count_extra_turns() {
    let rules = "position r: [int]\nmove take if len(r) > 0: gain r[0]; again if r[0] == 2; r = r[1:]";
    assert_eq!(solve(rules, "r=[1,2,4,8]").score, Some((1 - 2 - 4 + 8).into()));
    assert!(matches!(Case::new("position n = 0\nmove m: gain 1", "").solve(9), Err(Refusal::EndlessScores)));
    assert!(matches!(Case::new("position n = 0\nmove m: n += 1", "").solve(9), Err(Refusal::TooMany)));
}

/// The outcome and the length with `left` moves to go, straight from the game tree.
fn minimax(game: &Game, position: &Position, left: u64) -> (Outcome, Option<u64>) {
    if let Some(Ending::Decided(outcome)) = game.ending(position).unwrap() {
        return (outcome, (outcome != Draw).then_some(0));
    }
    if left == 0 {
        return (if game.move_limit().unwrap().unwrap().0 == position.mover { Win } else { Lose }, Some(0));
    }
    let results = game.steps(position).unwrap().into_iter().map(|step| {
        let (outcome, length) = minimax(game, &step.to, left - 1);
        (if step.again { outcome } else { outcome.opposite() }, length.map(|length| length + 1))
    });
    let merit = |&(outcome, length): &(Outcome, Option<u64>)| {
        (outcome, length.map(|length| if outcome == Win { u64::MAX - length } else { length }))
    };
    results.max_by_key(merit).unwrap()
}

#[test]
fn move_limits_agree_with_minimax() {
    let mut compared = 0;
    for (case, answer) in Family::Limits.solved(0..400) {
        let (game, start) = case.load().unwrap();
        if let Some((_, limit @ ..=4)) = game.move_limit().unwrap() {
            assert_eq!((answer.outcome, answer.length), minimax(&game, &start, limit), "{case}");
            compared += 1;
        }
    }
    assert!(compared > 100);
}
