//! Emitted programs are compiled with warnings on, and run against search.

use std::fmt::Write;

use foregone_laws::export::{Language, program};
use foregone_laws::linear::Law;
use foregone_rules::{Board, Budget, Game, Int, Outcome, Player, Position, Type, Value};
use foregone_search::{Measure, Searcher};
use foregone_testkit::Case;
use itertools::Itertools;

use super::{gallery, run};

/// Rules, and what the program written for them must contain.
fn games() -> Vec<(String, &'static str)> {
    let heaps =
        |moves: &str| format!("position heaps: [nat]\nmove take(k in {moves}, i in indices(heaps)): heaps[i] -= k");
    let hostile = "game \"*/ coding: rot13 \\\\\"\nposition Int, class, __asm__: nat\nlose if class == 3\n\
                   move fn(self in 1..2): Int -= self\nmove match if __asm__ > 0: __asm__ -= 1; Int += 1";
    vec![
        (gallery("triple"), "p == 3 * q"),
        (gallery("wythoff"), "isqrt"),
        (gallery("fibonacci-nim"), "complete("),
        (gallery("nim"), "heaps - target"),
        (gallery("kayles"), "period 12"),
        (gallery("dawsons-chess"), "period 34"),
        (heaps("[2, 5, 7]"), "VALUES"),
        (
            "position h: [nat]\nlose if sum(h) == 0\nmove m(i in indices(h), k in [2, 4]) if h[i] > 0: h[i] /= k"
                .into(),
            "GRUNDY",
        ),
        ("position n: nat\nstuck wins\nmove take(k in 1..4): n -= k".into(), "% 5"),
        ("position n: nat\ndraw if n == 1\nmove take(k in [3, 97, 331, 500]): n -= k".into(), "outcome"),
        ("position n: nat\ndraw if n == 1\nmove take(k in 2..3): n -= k".into(), "draws exactly"),
        ("position x, y: int\nlose if x >= y\nmove up(k in 1..2): x += k\nmove down: y -= 3".into(), "% 4"),
        (
            "players ann, bob\nposition n: nat\nann move a(k in 1..2): n -= k\nbob move b(k in 2..3): n -= k".into(),
            "mover",
        ),
        (hostile.into(), "int_"),
    ]
}

/// Positions, each with the arguments that stand for it, as numbers and lists of numbers.
fn samples(game: &Game, far: bool) -> Vec<(Position, Vec<Value>)> {
    let (rules, mut dice) = (&game.program, fastrand::Rng::with_seed(7));
    let top = if far { 1_000_000_000_000_000_000 } else { 1200 / (rules.position.len() as i64).pow(4).max(8) };
    let sample = |_| {
        let mut number = |ty: &Type| Value::from(dice.i64(if *ty == Type::Int { -top } else { 0 }..=top));
        let mut heaps = || Value::list([(); 3].map(|()| number(&Type::Nat)));
        if rules.splits() {
            let parts = heaps();
            let board = Board::Sum(parts.items().iter().map(|heap| vec![heap.clone()]).collect());
            return (Position { board, mover: Player::First }, vec![parts]);
        }
        let values = match rules.position[0].ty {
            Type::List(_) => vec![heaps()],
            _ => rules.position.iter().map(|variable| number(&variable.ty)).collect(),
        };
        let mover = dice.usize(..rules.movers().len());
        let args = values.iter().cloned().chain(rules.players.is_some().then(|| mover.into())).collect();
        (Position { board: Board::Single(values), mover: Player::BOTH[mover] }, args)
    };
    (0..if far { 10 } else { 50 }).map(sample).collect()
}

/// A driver that prints, for each game and sample, the outcome, then the move's name and arguments.
fn driver(language: Language, calls: &[Vec<Vec<Value>>]) -> String {
    let (mut head, mut body) = (String::new(), String::new());
    for (game, samples) in calls.iter().enumerate() {
        let list = |value: &Value| match (value, language) {
            (Value::List(items), Language::Cpp) => format!("{{{}}}", items.iter().format(", ")),
            (Value::List(_), Language::Rust) => format!("&{value}"),
            _ => value.to_string(),
        };
        _ = match language {
            Language::Cpp => writeln!(head, "namespace g{game} {{\n#include \"g{game}.cpp\"\n}}"),
            Language::Rust => writeln!(head, "pub mod g{game};"),
            Language::Python => writeln!(head, "import g{game}"),
        };
        let path = if language == Language::Python { format!("g{game}.") } else { format!("g{game}::") };
        for args in samples.iter().map(|args| args.iter().map(list).join(", ")) {
            let name = if language == Language::Rust { ".map(|m| (m.name, m.args))" } else { "" };
            _ = writeln!(body, "show({path}outcome({args}), {path}winning_move({args}){name});");
        }
    }
    match language {
        Language::Cpp => format!(
            "#include <iostream>\n#include <optional>\n#include <string_view>\n#include <vector>\n{head}\
             template <class O, class M> void show(O o, const M& m) {{\n\
             std::cout << (o == O::Win ? \"win\" : o == O::Draw ? \"draw\" : \"lose\");\n\
             if (m) {{ std::cout << ' ' << m->name; for (auto a : m->args) std::cout << ' ' << (long long)a; }}\n\
             std::cout << '\\n'; }}\nint main() {{\n{body}}}\n"
        ),
        Language::Rust => format!(
            "{head}fn show<I: std::fmt::Display>(o: impl std::fmt::Debug, m: Option<(&str, Vec<I>)>) {{\n\
             print!(\"{{}}\", format!(\"{{o:?}}\").to_lowercase());\n\
             if let Some((name, args)) = m {{ print!(\" {{name}}\"); args.iter().for_each(|a| print!(\" {{a}}\")); }}\n\
             println!(); }}\nfn main() {{\n{body}}}\n"
        ),
        Language::Python => format!("{head}def show(o, m): print(o, *([m.name, *m.args] if m else []))\n{body}"),
    }
}

/// The outcome by search, or for a position far beyond it by the laws that other tests check.
fn outcome(game: &Game, searcher: &mut Searcher, law: Option<&Law>, position: &Position) -> Outcome {
    match law {
        Some(law) => law.outcome(game, position).unwrap(),
        None => Outcome::of_score(&searcher.value(position, Measure::Outcome, 0).unwrap().unwrap()),
    }
}

fn check(language: Language, extension: &str, commands: &[&[&str]]) {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    let mut all = Vec::new();
    for (index, (rules, expected)) in games().into_iter().enumerate() {
        let query = Case::new(&rules, "").query().unwrap();
        let text = program(&query, language, &budget).unwrap_or_else(|why| panic!("{rules}\n{why}"));
        assert!(text.contains(expected), "{rules}\n{text}");
        std::fs::write(folder.path().join(format!("g{index}.{extension}")), text).unwrap();
        let game = query.game(&budget).unwrap();
        let numbers = game.program.position.iter().all(|variable| variable.ty.is_integer()) && !rules.contains("331");
        let law = numbers.then(|| Law::find(&query, &budget).ok()).flatten();
        let far = if law.is_some() { samples(&game, true) } else { Vec::new() };
        all.push((samples(&game, false), far, game, law));
    }
    let calls = all.iter().map(|(near, far, ..)| near.iter().chain(far).map(|sample| sample.1.clone()).collect());
    std::fs::write(folder.path().join(format!("main.{extension}")), driver(language, &calls.collect_vec())).unwrap();
    let absolute = |program: &str| program.replace("./", &format!("{}/", folder.path().display()));
    let printed = commands.iter().map(|command| run(folder.path(), &absolute(command[0]), &command[1..])).join("");

    let mut lines = printed.lines();
    for (near, far, game, law) in &all {
        let mut searcher = Searcher::new(game);
        for (position, law) in
            near.iter().map(|near| (&near.0, None)).chain(far.iter().map(|far| (&far.0, law.as_ref())))
        {
            let words = lines.next().unwrap().split(' ').collect_vec();
            let context = format!("{}\n{position:?}\n{words:?}", game.program.source.text);
            assert_eq!(words[0], outcome(game, &mut searcher, law, position).to_string(), "{context}");
            let has_move = words[0] == "win" && game.ending(position).unwrap().is_none();
            assert_eq!(words.len() > 1, has_move, "{context}");
            if has_move {
                let rule = game.program.moves.iter().position(|rule| rule.name == words[1]).unwrap();
                let mut args = words[2..].iter().map(|arg| Value::Int(arg.parse::<Int>().unwrap())).collect_vec();
                let part = if game.program.splits() { args.remove(0).to_i64().unwrap() as usize } else { 0 };
                let step = game.step(position, part, rule, &args).unwrap().expect(&context);
                assert_eq!(outcome(game, &mut searcher, law, &step.to), Outcome::Lose, "{context}");
            }
        }
    }
}

#[test]
fn cpp_agrees_with_search() {
    let flags = ["-std=c++17", "-Wall", "-Wextra", "-pedantic", "-fsanitize=signed-integer-overflow"];
    check(Language::Cpp, "cpp", &[&[&["g++", "main.cpp", "-o", "main"], &flags[..]].concat(), &["./main"]]);
}

#[test]
fn rust_agrees_with_search() {
    check(Language::Rust, "rs", &[&["rustc", "--edition", "2024", "main.rs"], &["./main"]]);
}

#[test]
fn python_agrees_with_search() {
    check(Language::Python, "py", &[&["python3", "main.py"]]);
}
