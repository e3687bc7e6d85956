use foregone_solver::{Outcome, Player, Session, Solver};
use foregone_testkit::Family;

use crate::{KAYLES, TAKE, TRIPLE, query};

fn session(rules: &str, values: &str) -> Session {
    Session::new(Solver::default(), query(rules, values)).unwrap()
}

#[test]
fn perfect_play_has_the_value_and_the_length_of_the_start() {
    for (case, expected) in Family::ALL.into_iter().flat_map(|family| family.solved(0..6)) {
        let mut session = Session::new(Solver::default(), case.query().unwrap()).unwrap();
        let starter = session.turn();
        while session.history().len() < 300
            && let Some(step) = session.best().unwrap()
        {
            assert_eq!(session.mistake(&step).unwrap(), None, "{case}");
            assert_eq!(session.read_move(&session.write_move(&step)).unwrap().args, step.args, "{case}");
            session.play(step);
        }
        if let Some(length) = expected.length.filter(|&length| length < 300) {
            assert_eq!(session.history().len() as u64, length, "{case}");
        }
        if let Some(finish) = session.finish().unwrap() {
            let winner = [Some(starter.opponent()), None, Some(starter)][expected.outcome as usize];
            let lead = finish.scores.map(|scores| &scores[starter as usize] - &scores[starter.opponent() as usize]);
            assert_eq!((finish.winner, lead), (winner, expected.score), "{case}");
        }
    }
}

#[test]
fn moves_can_be_typed_in_many_ways() {
    let mut session = session(KAYLES, "n=9");
    for text in ["bowl 2 1", "bowl(2, 1)", "Bowl 2,1", "2 1", "bowl(left = 1, k = 2)", "bowl k=2 left=1", "1: 1+1, 1"] {
        assert_eq!(session.read_move(text).unwrap().args, [2.into(), 1.into()], "{text}");
    }
    for (text, complaint) in
        [("bowl 3 1", "not a legal"), ("bowl 1", "`bowl k left`"), ("bowel 1 1", "`bowl`?"), ("2: 1 1", "no part 2")]
    {
        let error = session.read_move(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
}

#[test]
fn a_thrown_away_win_is_noticed_and_can_be_undone() {
    let mut session = session(TAKE, "n=6");
    let step = session.read_move("1").unwrap();
    let mistake = session.mistake(&step).unwrap().unwrap();
    assert_eq!((mistake.before, mistake.after), (Outcome::Win, Outcome::Lose));
    session.play(step);
    let reply = session.best().unwrap().unwrap();
    session.play(reply);
    assert_eq!(session.show_position(), "n = 4");
    assert!(session.undo(Player::First) && !session.undo(Player::First));
    assert_eq!(session.show_position(), "n = 6");
}

#[test]
fn a_quintillion_moves_are_listed_as_ranges_and_answered() {
    let mut session = session(TRIPLE, "p=10**18 q=10**18");
    let choices = session.choices().unwrap();
    assert!(!choices.complete && choices.to_string().contains("first(k in 1..1000000000000000000)"), "{choices}");
    for _ in 0..2 {
        let step = session.best().unwrap().unwrap();
        session.play(step);
    }
    assert_eq!(session.answer().unwrap().outcome, Outcome::Lose);
}
