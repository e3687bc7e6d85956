//! Computing the givens' part of the rules in advance changes nothing.

use foregone_rules::{Budget, Program, Query};
use foregone_testkit::{Expressions, Family, random_type, random_value};

#[test]
fn a_folded_expression_has_the_same_value() {
    for seed in 0..4000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [g, x] = [2, 2].map(|depth| random_type(&mut rng, depth));
        let mut writer = Expressions::new(seed, [("g", g.clone()), ("x", x.clone())]);
        let (text, given) = (writer.of(&x, 3), random_value(&mut rng, &g));
        let rules = format!("given g: {g} = {given}\nposition x: {x}\n{}move m: x = {text}", writer.defs());
        let game = Query::new(&Program::parse("random", &rules).unwrap()).game(&Budget::default()).unwrap();
        let (expr, values) = (game.program.moves[0].body[0].expr(), [random_value(&mut rng, &x)]);
        assert_eq!(game.eval(&game.folded(expr), &values).ok(), game.eval(expr, &values).ok(), "{rules}");
    }
}

#[test]
fn specialised_rules_have_the_same_moves() {
    for case in Family::ALL.into_iter().flat_map(|family| (0..60).map(move |seed| family.case(seed))) {
        let (game, start) = case.load().unwrap();
        assert_eq!(game.specialised().steps(&start).unwrap(), game.steps(&start).unwrap(), "{case}");
    }
}
