//! Compiled code against the evaluator, which defines the meaning.

use fastrand::Rng;
use foregone_codegen::{Code, Effort, Expansion, Halt, Layout, Machine};
use foregone_rules::{Board, Budget, Ending, Error, Game, Position, Program, Query, Result, Type, Value};
use foregone_testkit::{Case, Expressions, Family, random_type, random_value};

/// A position's end value, or else each move's result, gain and extra turn.
type Behaviour = (Option<i64>, Vec<(Position, i64, bool)>);

fn evaluated(game: &Game, position: &Position) -> Result<Behaviour> {
    let ended = game.end_rule(position)?.map(|ending| match ending {
        Ending::Decided(outcome) => outcome as i64 - 1,
        Ending::Scored(score) => score.try_into().unwrap(),
    });
    let moves = game.steps(position)?.into_iter().map(|step| (step.to, step.gain.try_into().unwrap(), step.again));
    Ok((ended, moves.collect()))
}

struct Compiled {
    game: Game,
    layout: Layout,
    machine: Machine,
    effort: Effort,
}

impl Compiled {
    fn new(game: &Game, layout: Layout, effort: Effort) -> Self {
        let machine = Machine::new(Code::new(game, &layout, effort).unwrap(), &game.budget);
        Self { game: game.clone(), layout, machine, effort }
    }

    fn behaviour(&mut self, position: &Position) -> Result<Behaviour> {
        let Self { game, layout, machine, effort } = self;
        let parts = position.board.parts();
        let wider = if let Some(key) = layout.pack(&parts[0], position.mover) {
            assert_eq!(layout.unpack(&key), *position);
            let (mut moves, mut pieces) = (Vec::new(), Vec::new());
            let expansion = machine.expand(&key, |entries| {
                for (key, link) in entries.iter() {
                    let mut to = layout.unpack(key);
                    assert_eq!(layout.pack(&to.board.parts()[0], to.mover).unwrap(), key, "a position has one key");
                    if link.splits() {
                        pieces.extend(to.board.parts().iter().filter(|_| !link.no_part()).cloned());
                        if link.more_parts() {
                            continue;
                        }
                        to.board = Board::Sum(std::mem::take(&mut pieces));
                    }
                    moves.push((to, link.gain, link.again()));
                }
                true
            });
            match expansion {
                Ok(Expansion::Ended(value)) => return Ok((Some(value), moves)),
                Ok(_) => return Ok((None, moves)),
                Err(Halt::Misfit) => layout.after_misfit(game, &key)?,
                Err(Halt::Fault) => return Err(game.explain_fault(position)),
                Err(Halt::Stopped(stop)) => return Err(stop.into()),
            }
        } else {
            layout.widened(game, parts)?
        };
        *self = Self::new(game, wider, *effort);
        self.behaviour(position)
    }
}

const EFFORTS: [Effort; 2] = [Effort::Quick, Effort::Thorough];

/// `FOREGONE_SEEDS` runs more cases than usual.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("FOREGONE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn check_play(case: &Case, effort: Effort) {
    let (game, start) = case.load().unwrap();
    let specialised = game.specialised();
    let mut compiled = Compiled::new(&specialised, Layout::new(&specialised, start.board.parts()).unwrap(), effort);
    let (mut pending, mut rng) = (vec![start], Rng::with_seed(0));
    for _ in 0..40 {
        let Some(index) = rng.choice(0..pending.len()) else { break };
        let whole = pending.swap_remove(index);
        for values in whole.board.parts() {
            let position = Position { board: Board::Single(values.clone()), mover: whole.mover };
            let expected = evaluated(&game, &position).unwrap();
            assert_eq!(compiled.behaviour(&position).unwrap(), expected, "{case}\n{effort:?} at {position:?}");
            pending.extend(expected.1.into_iter().map(|(to, ..)| to));
        }
    }
}

#[test]
fn random_games_have_the_same_moves() {
    for family in Family::ALL {
        seeds(24).for_each(|seed| check_play(&family.case(seed), EFFORTS[seed as usize % 2]));
    }
}

#[test]
fn shortcuts_in_packing_keep_the_meaning() {
    let cases = [
        ("position xs: [nat]\nmove m(i in 0..1, j in 0..1): xs[i] -= 9; xs[j] += 9", "xs=[2,3]"),
        (
            "position b: [[nat]]\nmove m(i in 0..1, j in -1..1): let old = b; b[i][j] = 3; b[j] = old[j]; b[0][0] += 1",
            "b=[[0,1],[2,0]]",
        ),
        (
            "position s: {nat}, n: nat\nmove m(k in 1..70) if k % 23 == 0: n = len(s | {k}) + n; s = s - {1}",
            "s={1,2} n=0",
        ),
        ("position s: {nat}\nmove m(k in [3, 40, 90]): s = s | {k*k}", "s=set()"),
        ("position s: {(int, int)}\nmove m(p in s): s = s - {p} | {(p[1] - 1, p[0])}", "s={(0,1),(2,2)}"),
        (
            "position g: [string]\nmove m(r in 0..1, c in 0..2) if g[r][c] == \".\": g[r][c] = \"é\"",
            "g=[\"..#\",\"#..\"]",
        ),
        ("position xs: [int]\nmove m(i in indices(xs)): xs[i] = -3*xs[i - 1] - 1", "xs=[2**40]*9"),
        ("position xs: [nat]\nmove m(k in 1..300): xs = [k] + xs[1:] + [0]", "xs=1..90"),
        ("position a, b: int\nmove m: a, b = b, ~a", "a=2**63-1 b=-2**62"),
    ];
    for ((rules, values), effort) in cases.into_iter().flat_map(|case| EFFORTS.map(|effort| (case, effort))) {
        check_play(&Case::new(rules, values), effort);
    }
}

/// Whether any part of the move's expression leaves 64 bits, or a limit on size, somewhere.
fn is_too_large(game: &Game, position: &Position) -> bool {
    matches!(game.explain_fault(position), Error::TooLarge(diagnostic) if diagnostic.span.is_some())
}

#[test]
fn random_expressions_have_the_same_value_or_fail_alike() {
    let (mut agreed, budget) = (0, Budget::default());
    for seed in seeds(700) {
        let mut rng = Rng::with_seed(seed);
        let mut types = vec![Type::Int, Type::Int.list()];
        types.extend((0..3).map(|_| random_type(&mut rng, 2)));
        let names = ["a", "b", "c", "d", "e"];
        let mut writer = Expressions::new(seed, names.into_iter().zip(types.clone()));
        let expression = writer.of(&types[4], 2 + seed as u32 % 3);
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|index| &types[index]);
        let rules =
            format!("given c: {c}\nposition a: {a}, b: {b}, d: {d}, e: {e}\n{}move m: e = {expression}", writer.defs());
        let program = Program::parse("random", &rules).unwrap();
        let game = Query::new(&program).with("c", random_value(&mut rng, c)).unwrap().game(&budget).unwrap();
        let boards: Vec<Vec<Value>> =
            (0..4).map(|_| [a, b, d, e].map(|ty| random_value(&mut rng, ty)).into()).collect();
        let specialised = game.specialised();
        let Ok(layout) = Layout::new(&specialised, &boards[..1 + seed as usize % 4]) else { continue };
        let mut compiled = Compiled::new(&specialised, layout, EFFORTS[seed as usize / 4 % 2]);
        for position in boards.into_iter().map(Position::new) {
            let context =
                || format!("seed {seed}\n{rules}\nc = {}, {}", game.givens[0], program.show_board(&position.board));
            match (compiled.behaviour(&position), evaluated(&game, &position)) {
                (Ok(found), Ok(expected)) => {
                    assert_eq!(found, expected, "{}", context());
                    agreed += 1;
                }
                // Code that never builds a huge collection can answer where the evaluator cannot.
                (_, Err(Error::TooLarge(_))) | (Err(_), Err(_)) => {}
                (Err(error), Ok(_)) => assert!(is_too_large(&game, &position), "{}\n{error}", context()),
                (Ok(found), Err(error)) => panic!("{}\n{error}\nbut compiled code found {found:?}", context()),
            }
        }
    }
    assert!(agreed > 1_000, "only {agreed} expressions had a value");
}

#[test]
fn endless_recursion_and_endless_loops_are_stopped() {
    let fails = |rules: &str, budget: Budget| {
        let (game, start) = Case::new(rules, "n=1").load().unwrap();
        let game = Game { budget, ..game };
        let mut compiled = Compiled::new(&game, Layout::new(&game, start.board.parts()).unwrap(), Effort::Quick);
        compiled.behaviour(&start).unwrap_err().to_string()
    };
    let recursion = "position n: nat\ndef f(k: int) = f(k + 1) + 1 if k > 0 else 0\nmove m: n = f(n)";
    assert!(fails(recursion, Budget::default()).contains("nest deeper"));
    let loops = "position n: nat\nmove m(k in 1..10**18) if k * n < 0: n = 0";
    assert!(fails(loops, Budget::default().within(std::time::Duration::from_millis(200))).contains("time limit"));
    let hoards = "position n: nat\nmove m: n = len([[k]*1000 for k in 1..10**6*n])";
    assert!(fails(hoards, Budget::new(1 << 24, None)).contains("memory limit"));
}
