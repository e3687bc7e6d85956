//! Periods and sums of heaps as programs.

use std::sync::Arc;

use foregone_automata::{Formula, Term, Var as Track};
use foregone_rules::facts::{Argument, Sizes};
use foregone_rules::{
    Arith, Expr, Game, Move, Outcome, Parameter, Position, Program, Query, Statement, Type, Value, Var, Variable,
};
use itertools::Itertools;

use super::code::{Code, Kind};
use super::linear::{Amend, Writer, table};
use super::names::{Names, Vocabulary};
use super::{Result, inexpressible, lowered};
use crate::linear::{Law, Symbolic};
use crate::periodic::Periodic;
use crate::sums::PartLaw;

/// The most sizes for which a move's arguments are listed one by one.
const MOST_LISTED: u64 = 64;

const SIZE: Track = Track(0);
const PART: Track = Track(1);
const GRUNDY: &str = "The Grundy value of one heap.";
const LOWER: &str = "A move that leaves a smaller Grundy value, `target`, of the heap with this `index`.";

fn numbers<const N: usize>(names: [&str; N]) -> Vec<(String, Kind)> {
    names.map(|name| (name.to_owned(), Kind::Number)).to_vec()
}

/// Writes `outcome` and `winning_move` for one heap that does not split.
pub fn write_period(code: &mut Code, game: &Game, law: &Periodic) -> Option<()> {
    let size = name_heap(code, game);
    let heap = numbers([&size]);
    write_entries(code, law, "The value of a heap: 0 if the mover loses, 1 for a draw, 2 for a win.", "rank", &size)?;
    code.function("How the game goes for the player to move.", ("outcome", &heap, Kind::Outcome), |code| {
        for outcome in [Outcome::Lose, Outcome::Draw]
            .into_iter()
            .filter(|&outcome| law.pattern().entries().contains(&(outcome as u16)))
        {
            code.when(&format!("rank({size}) == {}", outcome as u16), |code| code.exit(&code.outcome(outcome)));
        }
        Some(code.outcome(Outcome::Win))
    })?;
    code.function("A move that wins, if there is one.", ("winning_move", &heap, Kind::MaybeMove), |code| {
        write_moves(code, game, law, "rank", "0", &|_, _| {})
    })
}

/// Writes the same for a list of heaps that are each a position of `part`. `amend` puts `index` among the arguments.
pub fn write_sum(code: &mut Code, list: &str, part: &Game, law: &PartLaw, amend: Amend) -> Result<()> {
    match law {
        PartLaw::Periodic(law) => {
            let size = name_heap(code, part);
            let signature = ("lower", &numbers([&size, "target", "index"])[..], Kind::MaybeMove);
            write_entries(code, law, GRUNDY, "grundy", &size)
                .and_then(|()| {
                    code.function(LOWER, signature, |code| write_moves(code, part, law, "grundy", "target", amend))
                })
                .ok_or_else(inexpressible)?;
        }
        PartLaw::Linear(law, formula) => write_linear_part(code, part, law, formula.as_ref(), amend)?,
        PartLaw::Hunting(_) => return Err(crate::NoLaw::NotFound),
    }
    let list = Names::default().fresh(list);
    let (heaps, heap, count) = ([(list.clone(), Kind::Numbers)], code.element(&list, "index"), code.length(&list));
    let add_up = |code: &mut Code| {
        code.bind("total", "0", true);
        code.count("index", "0", &count, |code| code.statement(&format!("total ^= grundy({heap})")));
    };
    let about = "How the game goes for the player to move, who loses exactly when the heaps' Grundy values xor to 0.";
    code.function(about, ("outcome", &heaps, Kind::Outcome), |code| {
        add_up(code);
        Some(code.choice("total == 0", &code.outcome(Outcome::Lose), &code.outcome(Outcome::Win)))
    });
    code.function(
        "A move that wins, by bringing that xor to 0, if there is one.",
        ("winning_move", &heaps, Kind::MaybeMove),
        |code| {
            add_up(code);
            code.count("index", "0", &count, |code| {
                code.bind("target", &format!("grundy({heap}) ^ total"), false);
                code.when(&format!("target < grundy({heap})"), |code| {
                    code.exit(&format!("lower({heap}, target, index)"))
                });
            });
            Some(code.no_move())
        },
    );
    Ok(())
}

fn name_heap(code: &mut Code, game: &Game) -> String {
    let size = Names::default().fresh(&game.program.position[0].name);
    code.vocabulary = Vocabulary { numbers: vec![(SIZE.into(), size.clone()), (PART.into(), "part".to_owned())] };
    size
}

/// Writes the function `name`, which gives a heap's entry.
fn write_entries(code: &mut Code, law: &Periodic, about: &str, name: &str, size: &str) -> Option<()> {
    let (pattern, preperiod, period) = (law.pattern(), law.pattern().preperiod(), law.pattern().period());
    let entries = pattern.entries().iter().map(|&entry| usize::from(entry)).collect_vec();
    let about = format!("{about} The values have period {period} from {size} = {preperiod}.");
    code.function(&about, (name, &numbers([size]), Kind::Number), |code| {
        let in_cycle = code.term(&Term::from(SIZE).remainder(period as u64))?;
        if preperiod == 0 && entries.iter().copied().eq(0..period) {
            return Some(in_cycle);
        }
        code.table("The values of the first heaps, and of one period.", "VALUES", &entries);
        if preperiod == 0 {
            return Some(code.element("VALUES", &in_cycle));
        }
        code.when(&format!("{size} < {preperiod}"), |code| code.exit(&code.element("VALUES", size)));
        Some(code.element("VALUES", &format!("{preperiod} + ({size} - {preperiod}) % {period}")))
    })
}

fn within(sizes: &Sizes) -> Formula {
    let (size, number) = (Term::from(SIZE), |n: u64| Term::from(foregone_rules::Int::from(n)));
    match (*sizes.start(), *sizes.end()) {
        (first, u64::MAX) => number(first).at_most(&size),
        (first, last) if first == last => size.equals(&number(first)),
        (first, last) => number(first).at_most(&size).and(&size.at_most(&number(last))),
    }
}

/// Writes a try of each move for one that leaves `target`, by the function `entry`.
fn write_moves(
    code: &mut Code,
    game: &Game,
    law: &Periodic,
    entry: &str,
    target: &str,
    amend: Amend,
) -> Option<String> {
    let size = Term::from(SIZE);
    let attempt = |code: &mut Code, legal: Formula, parts: &[Term], rule: usize, args: &[Argument]| {
        let parts: Option<Vec<_>> = parts.iter().map(|part| Some(format!("{entry}({})", code.term(part)?))).collect();
        let left = parts.map(|parts| match parts.len() {
            0 => "0".to_owned(),
            1 => parts.concat(),
            _ => format!("({})", parts.join(" ^ ")),
        })?;
        let term = |arg: &Argument| size.clone() * arg.size + Term::from(PART) * arg.smaller + arg.constant;
        let mut args = args.iter().map(|arg| code.term(&term(arg))).collect::<Option<_>>()?;
        amend(rule, &mut args);
        let legal = if legal == Formula::Truth(true) { String::new() } else { code.conjunct(&legal)? + code.and() };
        let play = code.some_move(&game.program.moves[rule].name, &args);
        code.when(&format!("{legal}{left} == {target}"), |code| code.exit(&play));
        Some(())
    };
    for take in &law.octal().takes {
        let beside = take.beside.iter().map(|&heap| Term::from(heap as i64));
        let parts = beside.chain(take.lowers.map(|lowers| size.clone() - lowers as i64)).collect_vec();
        if let Some(args) = take.args() {
            attempt(code, within(&take.sizes), &parts, take.rule(), &args)?;
            continue;
        }
        (take.sizes.end() - take.sizes.start() < MOST_LISTED).then_some(())?;
        for heap in take.sizes.clone() {
            let step = take.step(game, &Position::new(vec![heap.into()])).ok()?;
            let fixed = |arg: &Value| Some(Argument { size: 0, smaller: 0, constant: arg.to_i64()? });
            attempt(
                code,
                within(&(heap..=heap)),
                &parts,
                take.rule(),
                &step.args.iter().map(fixed).collect::<Option<Vec<_>>>()?,
            )?;
        }
    }
    for cut in &law.octal().cuts {
        // A cut with a larger first part has a twin in which that part is a period smaller.
        let end = cut.least + law.pattern().entries().len() as u64;
        let (part, mut written) = (Term::from(PART), None);
        let rest = size.clone() - part.clone() - cut.removed as i64;
        let implied = *cut.sizes.end() == u64::MAX && *cut.sizes.start() <= 2 * cut.least + cut.removed + cut.gap;
        let legal = (part.clone() + cut.gap as i64).at_most(&rest);
        let legal = if implied { legal } else { within(&cut.sizes).and(&legal) };
        code.count("part", &cut.least.to_string(), &end.to_string(), |code| {
            written = cut.args().and_then(|args| attempt(code, legal, &[part, rest], cut.rule(), &args));
        });
        written?;
    }
    Some(code.no_move())
}

/// Writes `grundy` from the part's law, and `lower` from the strategy of the part beside a Nim heap of size `target`.
fn write_linear_part(code: &mut Code, part: &Game, law: &Law, formula: Option<&Expr>, amend: Amend) -> Result<()> {
    let budget = &part.budget;
    code.vocabulary = Vocabulary::of(law.model());
    let (writer, heap) = (Writer { law, budget }, law.automaton().tracks().len() - 1);
    let parameters = numbers([&code.vocabulary.numbers[0].1]);
    let value = formula.and_then(|formula| match lowered(law, formula, budget)? {
        Symbolic::Int(term) => code.term(&term),
        _ => None,
    });
    let by_automaton = |code: &mut Code| {
        table(code, "The automaton of each heap with its Grundy value.", "GRUNDY", law.automaton());
        let run = writer.run(code, "GRUNDY", law.automaton(), false, &law.automaton().tracks()[heap..])?;
        Some(format!("{run}[{heap}]"))
    };
    code.function(GRUNDY, ("grundy", &parameters, Kind::Number), |code| value.or_else(|| by_automaton(code)))
        .ok_or_else(inexpressible)?;

    let numeration = code.helpers.contains("complete").then_some(code.numeration);
    let law = Law::find(&Query::of_givens(&Arc::new(beside_heap(&part.program)), &part.givens), budget)?;
    code.vocabulary = Vocabulary::of(law.model());
    code.vocabulary.numbers[1].1 = "target".to_owned();
    let parameters = numbers([&code.vocabulary.numbers[0].1, "target", "index"]);
    Writer { law: &law, budget }.moves(code, LOWER, ("lower", &parameters), false, amend)?;
    // One helper runs every automaton.
    numeration.is_none_or(|first| first == code.numeration).then_some(()).ok_or_else(inexpressible)
}

/// The rules of one heap with a Nim heap as a second variable, whose move has no name.
fn beside_heap(part: &Program) -> Program {
    let mut program = Program { players: None, ..part.clone() };
    // An end rule now only stills the first heap.
    let goes_on = Expr::all(std::mem::take(&mut program.ends).into_iter().map(|end| end.condition.negated()));
    program.moves.iter_mut().for_each(|rule| rule.guard = Expr::all([goes_on.clone(), rule.guard.clone()]));
    let (left, span) = (program.fresh_local("left"), Default::default());
    let below = Expr::arith(Arith::Sub, Expr::var(Var::Position(1), &Type::Nat), Expr::int(1));
    program.position.push(Variable { name: "nim_heap".to_owned(), ty: Type::Nat, default: None, span });
    program.moves.push(Move {
        name: String::new(),
        owner: None,
        parameters: vec![Parameter { local: left, domain: Expr::range(Expr::int(0), below) }],
        guard: Expr::bool(true),
        body: vec![Statement::Assign(1, Expr::var(Var::Local(left), &Type::Int))],
        span,
    });
    program
}
