use std::collections::HashSet;

use foregone_rules::{Kind, Outcome, Program, Query};
use foregone_testkit::{Expressions, Family, Naive, random_type, random_value};

#[test]
fn every_family_has_small_games_that_are_won_and_lost() {
    for family in Family::ALL {
        let solved: Vec<_> = family.solved(0..100).collect();
        let count = |outcome| solved.iter().filter(|(_, answer)| answer.outcome == outcome).count();
        assert!(solved.len() > 90 && count(Outcome::Win) > 15 && count(Outcome::Lose) > 10, "{family:?}");
    }
}

#[test]
fn games_repeat_in_their_own_family() {
    let repeats = Family::Repeats.solved(0..100).filter(|(case, _)| {
        let (game, start) = case.load().unwrap();
        Naive::explore(&game, [start], Family::CAP).unwrap().has_cycle()
    });
    assert!(repeats.count() > 50);
}

#[test]
fn expressions_have_their_type_and_cover_every_operation() {
    let (mut operations, mut evaluated) = (HashSet::new(), 0);
    for seed in 0..3000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [x, y] = [2, 2].map(|depth| random_type(&mut rng, depth));
        let mut writer = Expressions::new(seed, [("x", x.clone()), ("y", y.clone())]);
        let value = writer.of(&x, 3);
        let rules = format!("position x: {x}, y: {y}\n{}move m: x = {value}", writer.defs());
        let program = Program::parse("random", &rules).unwrap_or_else(|error| panic!("{error}\n{rules}"));
        let expr = program.moves[0].body[0].expr();
        operations.extend(expr.walk().filter_map(|inner| match &inner.kind {
            Kind::Arith(op, ..) => Some(format!("arith {op:?}")),
            Kind::Builtin(builtin, _) => Some(format!("{builtin:?}")),
            Kind::Fold(fold, _) => Some(format!("fold {fold:?}")),
            _ => None,
        }));
        let game = Query::new(&program).game(&Default::default()).unwrap();
        if let Ok(value) = game.eval(expr, &[random_value(&mut rng, &x), random_value(&mut rng, &y)]) {
            assert!(value.has_type(&x), "{rules}");
            evaluated += 1;
        }
    }
    // Of the 31 built-ins, `Update` comes only from assignments.
    assert_eq!(operations.len(), 14 + 7 + 30, "{operations:?}");
    assert!(evaluated > 2000, "{evaluated}");
}
