//! Checks that concern several declarations at once.

use std::collections::HashMap;

use itertools::Itertools;

use crate::syntax::tree::{Declaration, Form, Statement};
use crate::{Endless, Error, Expr, Kind, Outcome, Program, Result, Span, Var};

pub(super) fn mark_recursion(program: &mut Program) {
    let called = |expr: &Expr| if let Kind::Call(function, _) = expr.kind { Some(function) } else { None };
    let calls = program.functions.iter().map(|function| function.body.walk().filter_map(called).unique().collect_vec());
    let calls = calls.collect_vec();
    for (index, function) in program.functions.iter_mut().enumerate() {
        let (mut reached, mut pending) = (vec![false; calls.len()], calls[index].clone());
        while let Some(callee) = pending.pop() {
            if !std::mem::replace(&mut reached[callee], true) {
                pending.extend(&calls[callee]);
            }
        }
        function.recursive = reached[index];
    }
}

pub(super) fn check(program: &Program, file: &[Declaration]) -> Result<()> {
    if program.moves.is_empty() {
        return Err(Error::invalid("the rules have no move").help("add a line such as `move take(k in 1..3): n -= k`"));
    }
    check_single(file)?;
    check_order(program)?;
    check_move_names(program)?;
    check_mix(file)
}

fn check_single(file: &[Declaration]) -> Result<()> {
    let mut seen = Vec::new();
    for declaration in file {
        let topic = match declaration.form {
            Form::Title(_) => "the title",
            Form::Players(_) => "the players",
            Form::Stuck(_) => "what being stuck means",
            Form::Forever(_) | Form::After(..) => "who wins endless play",
            Form::Start(_) => "the start",
            _ => continue,
        };
        if seen.contains(&topic) {
            return Err(Error::invalid(format!("the rules already declare {topic}")).at(declaration.span));
        }
        seen.push(topic);
    }
    Ok(())
}

/// Values that are computed before play may read only what is known by then.
fn check_order(program: &Program) -> Result<()> {
    let before = |expr: &Expr, limit: Var, what: &str, help: &str| match program.reads(expr).last() {
        Some(&late) if late >= limit => {
            Err(Error::invalid(format!("{what} cannot read `{}`", program.name(late))).at(expr.span).help(help))
        }
        _ => Ok(()),
    };
    for (var, variable) in program.variables() {
        if let Some(default) = &variable.default {
            before(default, var, "this default", "a default may read givens and variables that are declared earlier")?;
        }
    }
    if let Endless::After(_, count) = &program.endless {
        before(count, Var::Position(0), "the number of moves", "it may read only givens")?;
    }
    program.start.iter().try_for_each(|start| before(start, Var::Position(0), "`start`", "it may read only givens"))
}

/// An answer names its move, so one player cannot have two of one name.
fn check_move_names(program: &Program) -> Result<()> {
    let mut seen = HashMap::new();
    for rule in &program.moves {
        for player in program.movers().iter().filter(|&&player| rule.is_open_to(player)) {
            if seen.insert((&rule.name, player), rule).is_some() {
                return Err(Error::invalid(format!("there is already a move called `{}`", rule.name)).at(rule.span));
            }
        }
    }
    Ok(())
}

/// A construct that does not go with every other.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Sum,
    Score,
    /// Decides a game by something other than its score, yet can be part of a sum.
    LastMove,
    /// Decides a game by something other than its score or the last move.
    Verdict,
    Again,
}

fn features(declaration: &Declaration) -> Vec<(Feature, &'static str, Span)> {
    let (feature, name) = match &declaration.form {
        Form::MoverIf(Outcome::Lose, _) => (Feature::LastMove, "`lose if`"),
        Form::MoverIf(Outcome::Win, _) => (Feature::Verdict, "`win if`"),
        Form::MoverIf(Outcome::Draw, _) => (Feature::Verdict, "`draw if`"),
        Form::WinsIf(..) => (Feature::Verdict, "`wins if`"),
        Form::Stuck(Outcome::Lose) => (Feature::LastMove, "`stuck loses`"),
        Form::Stuck(Outcome::Win) => (Feature::LastMove, "`stuck wins`"),
        Form::Stuck(Outcome::Draw) => (Feature::Verdict, "`stuck draws`"),
        Form::Forever(_) => (Feature::Verdict, "`wins forever`"),
        Form::After(..) => (Feature::Verdict, "`wins after`"),
        Form::ScoresIf(..) => (Feature::Score, "`scores`"),
        Form::Start(_) => (Feature::Sum, "`start split`"),
        Form::Move(rule) => {
            let of_statement = |(statement, span): &(Statement, Span)| match statement {
                Statement::Gain(_) => Some((Feature::Score, "`gain`", *span)),
                Statement::Again(_) => Some((Feature::Again, "`again`", *span)),
                Statement::Split(_) => Some((Feature::Sum, "`split`", *span)),
                _ => None,
            };
            return rule.body.iter().filter_map(of_statement).collect();
        }
        _ => return Vec::new(),
    };
    vec![(feature, name, declaration.span)]
}

fn check_mix(file: &[Declaration]) -> Result<()> {
    let used: Vec<_> = file.iter().flat_map(features).collect();
    let first = |wanted: &[Feature]| used.iter().find(|(feature, ..)| wanted.contains(feature));
    let clashes = [
        (
            Feature::Sum,
            &[Feature::Score, Feature::Verdict, Feature::Again][..],
            "in a sum the last move decides the game",
        ),
        (Feature::Score, &[Feature::LastMove, Feature::Verdict], "in a scoring game the sign of the score decides"),
    ];
    for (feature, excluded, why) in clashes {
        if let Some(((_, one, _), (_, other, span))) = first(&[feature]).zip(first(excluded)) {
            return Err(Error::invalid(format!("{other} cannot be combined with {one}")).at(*span).note(why));
        }
    }
    Ok(())
}
