//! A printed expression reads back as one that means the same.

use foregone_rules::{Budget, Program, Query, Type};
use foregone_testkit::{Expressions, random_type, random_value};

fn shown(body: &str) -> String {
    let program = Program::parse("test", &format!("position a, b: int, xs: [int], c: bool\nmove m: {body}")).unwrap();
    program.show(program.moves[0].body[0].expr())
}

#[test]
fn brackets_stand_only_where_they_are_needed() {
    for text in [
        "a - (b - 1) - 2*a",
        "(-a)**2 - -a**2 + (a**b)**2",
        "(a + 1) % 3 << (a | b)",
        "a == 3*b or (a == b and a % 3 != 0)",
        "not (c and a not in xs)",
        "(a if c else b) if not c else 0",
        "sum(x for x in xs[1:] + xs[::-1] if x > a)",
        "xs[9223372036854775807:]",
        "(a..b)[0]",
    ] {
        assert_eq!(shown(&format!("let t = {text}")), text);
    }
    assert_eq!(shown("xs[a] = 1"), "(xs[:a] + [1] + xs[a:][1:])");
}

#[test]
fn random_expressions_survive_printing() {
    for seed in 0..4000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [x, y] = [2, 2].map(|depth| random_type(&mut rng, depth));
        let ty = if rng.bool() { Type::Int } else { x.clone() };
        let mut writer = Expressions::new(seed, [("x", x.clone()), ("y", y.clone())]);
        let text = writer.of(&ty, 3);
        let rules = format!("position x: {x}, y: {y}\n{}move m: pass", writer.defs());
        let mut program = Program::clone(&Program::parse("random", &rules).unwrap());
        let first = program.parse_expression(&text, &ty).unwrap();
        let printed = program.show(&first);
        let second = program.parse_expression(&printed, &ty).unwrap_or_else(|error| panic!("{error}\n{text}"));

        let game = Query::new(&program.into()).game(&Budget::default()).unwrap();
        let values = [random_value(&mut rng, &x), random_value(&mut rng, &y)];
        assert_eq!(game.eval(&first, &values).ok(), game.eval(&second, &values).ok(), "{text}\n{printed}");
    }
}
