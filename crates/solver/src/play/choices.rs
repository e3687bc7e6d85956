//! The legal moves of a position, found in bounded time however many there are.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use foregone_rules::{Expr, Game, Int, Kind, Position, Query, Result, Step, Value, Var};
use itertools::Itertools;

use crate::engines::board_size;

/// How many combinations of arguments are tried for one rule in one part.
const TRIES: usize = 4096;
/// The most moves that are spelled out for a person.
const LISTED: usize = 60;

/// The legal moves of a position, or a sample of them. It displays as a list that a person can type from.
#[derive(Clone, Debug)]
pub struct Choices {
    /// Legal moves, in the order of the rules.
    pub steps: Vec<Step>,
    /// Whether those are all.
    pub complete: bool,
    /// Each of them as it is typed.
    pub typed: Vec<String>,
    /// The rules that may have moves, such as `take(k in 1..1000000)`.
    pub forms: Vec<String>,
    /// What the arguments in `typed` stand for, such as `take i k`, for the rules that have several.
    heads: Vec<String>,
}

impl Choices {
    pub(super) fn of(game: &Game, position: &Position) -> Result<Self> {
        Self::sampled(game, position, TRIES)
    }

    fn sampled(game: &Game, position: &Position, tries: usize) -> Result<Self> {
        let (steps, typed, forms, heads) = Default::default();
        let mut choices = Choices { steps, complete: true, typed, forms, heads };
        let parts = position.board.parts().len();
        let rules = game.program.moves.iter().positions(|rule| rule.is_open_to(position.mover));
        let mut all = (0..parts).cartesian_product(rules);
        for (part, rule) in all.by_ref().take(tries) {
            let mut walk = Walk { game, position, part, rule, steps: Vec::new(), complete: true };
            walk.choose(&mut Vec::new(), (tries / parts).max(2))?;
            if !walk.steps.is_empty() || !walk.complete {
                choices.forms.push(walk.form()?);
            }
            choices.complete &= walk.complete;
            choices.steps.extend(walk.steps);
        }
        choices.complete &= all.next().is_none();
        choices.typed =
            choices.steps.iter().map(|step| super::notation::write(&game.program, position, step)).collect();
        let rules = choices.steps.iter().filter(|step| step.args.len() > 1).map(|step| step.rule).unique();
        choices.heads = rules.map(|rule| super::notation::head(&game.program, rule)).collect();
        Ok(choices)
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.complete && self.typed.len() <= LISTED {
            let heads = if self.heads.is_empty() { String::new() } else { format!(" ({})", self.heads.join(", ")) };
            return write!(f, "Moves{heads}: {}", self.typed.iter().format(" | "));
        }
        write!(f, "Moves: {}", self.forms.iter().take(LISTED).format("\n       "))?;
        if self.forms.len() > LISTED {
            write!(f, "\n       and more")?;
        }
        let examples = self.typed.first().into_iter().chain(self.typed.last()).dedup();
        if self.typed.is_empty() { Ok(()) } else { write!(f, "\nFor example: {}", examples.format(" | ")) }
    }
}

/// A walk through the arguments of one rule in one part.
struct Walk<'a> {
    game: &'a Game,
    position: &'a Position,
    part: usize,
    rule: usize,
    steps: Vec<Step>,
    complete: bool,
}

impl Walk<'_> {
    /// Tries about `tries` ways to go on from `args`, taken from both ends of each domain.
    fn choose(&mut self, args: &mut Vec<Value>, tries: usize) -> Result<()> {
        self.game.budget.check()?;
        let parameters = &self.game.program.moves[self.rule].parameters;
        let Some(parameter) = parameters.get(args.len()) else {
            self.steps.extend(self.game.step(self.position, self.part, self.rule, args)?);
            return Ok(());
        };
        let domain = parameters.iter().zip(&*args).fold(parameter.domain.clone(), |domain, (earlier, value)| {
            let ty = earlier.domain.ty.element().cloned().unwrap_or(foregone_rules::Type::Never);
            domain.substituted(Var::Local(earlier.local), &Expr::new(Kind::Const(value.clone()), ty))
        });
        let (values, whole) = self.ends_of(&domain, tries)?;
        self.complete &= whole;
        let each = (tries / values.len().max(1)).max(1);
        for value in values {
            args.push(value);
            self.choose(args, each)?;
            args.pop();
        }
        Ok(())
    }

    /// At most `most` values of `domain`, and whether those are all.
    fn ends_of(&self, domain: &Expr, most: usize) -> Result<(Vec<Value>, bool)> {
        let (head, tail) = (most.div_ceil(2), most / 2);
        if let Kind::Range(lo, hi) = &domain.kind {
            let (lo, hi) = (self.eval(lo)?.int().clone(), self.eval(hi)?.int().clone());
            return Ok(match usize::try_from((&hi - &lo + 1_u8).max(Int::ZERO)) {
                Ok(count) if count <= most => ((0..count).map(|n| Value::Int(&lo + n)).collect(), true),
                _ => (
                    (0..head).map(|n| &lo + n).chain((0..tail).rev().map(|n| &hi - n)).map(Value::Int).collect(),
                    false,
                ),
            });
        }
        let all = self.eval(domain)?;
        let items = all.items();
        Ok(if items.len() <= most {
            (items.to_vec(), true)
        } else {
            ([&items[..head], &items[items.len() - tail..]].concat(), false)
        })
    }

    fn eval(&self, expr: &Expr) -> Result<Value> {
        self.game.eval(expr, &self.position.board.parts()[self.part])
    }

    /// The rule's head, with the ranges worked out where they do not depend on other arguments.
    fn form(&self) -> Result<String> {
        let program = &self.game.program;
        let rule = &program.moves[self.rule];
        let show = |expr: &Expr| -> Result<String> {
            Ok(if expr.free_locals().is_empty() { self.eval(expr)?.abridged() } else { program.show(expr) })
        };
        let mut domains = Vec::new();
        for (name, parameter) in crate::words::parameters(program, self.rule).zip(&rule.parameters) {
            domains.push(match &parameter.domain.kind {
                Kind::Range(lo, hi) => format!("{name} in {}..{}", show(lo)?, show(hi)?),
                _ => format!("{name} in {}", show(&parameter.domain)?),
            });
        }
        let mut form = super::notation::part_prefix(self.position, self.part) + &rule.name;
        if !domains.is_empty() {
            form += &format!("({})", domains.iter().format(", "));
            if rule.guard != Expr::bool(true) {
                form += &format!(" if {}", program.show(&rule.guard));
            }
        }
        Ok(form)
    }
}

/// Describes a line of play from the query's start that keeps growing, if a brief look finds one.
pub(crate) fn endless_growth(game: &Game, query: &Query) -> Option<String> {
    const MOVES: usize = 400;
    let game = Game { budget: foregone_rules::Budget::default().within(Duration::from_millis(100)), ..game.clone() };
    let mut position = game.start(query).ok().filter(|_| matches!(game.move_limit(), Ok(None)))?;
    let (mut seen, mut sizes) = (HashSet::new(), Vec::new());
    for _ in 0..MOVES {
        let steps = Choices::sampled(&game, &position, 8).ok()?.steps;
        let fresh = steps.into_iter().map(|step| step.to).filter(|to| !seen.contains(to));
        position = fresh.max_by(|a, b| board_size(&a.board).total_cmp(&board_size(&b.board)))?;
        sizes.push(board_size(&position.board));
        seen.insert(position.clone());
    }
    let growing = sizes[0] < sizes[MOVES / 2] && sizes[MOVES / 2] < sizes[MOVES - 1];
    growing.then(|| {
        format!("play can still be growing after {MOVES} moves, at {}", game.program.show_board(&position.board))
    })
}
