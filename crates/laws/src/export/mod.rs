//! Proved laws for use elsewhere: as a program, or as obligations for an SMT solver.

mod certificate;
mod code;
mod heaps;
mod linear;
mod names;
mod terms;

use std::time::Duration;

pub use certificate::certificate;
use code::Code;
use foregone_rules::{Budget, Expr, Program, Query, Var};
use foregone_search::Measure;
use itertools::Itertools;
use linear::Writer;

use crate::NoLaw;
use crate::linear::{Law, Symbolic};
use crate::periodic::Hunt;
use crate::sums::SumLaw;

type Result<T> = std::result::Result<T, NoLaw>;

/// How long a formula is looked for when a period could serve instead.
const FORMULA_TIME: Duration = Duration::from_secs(2);

/// A period that needs more heaps than this to prove would not make a short program.
const LONGEST_HUNT: usize = 1 << 17;

/// A language that a law can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C++17.
    Cpp,
    /// Rust.
    Rust,
    /// Python 3.10.
    Python,
}

/// Proves the law of `query`'s rules, and writes it as the functions `outcome` and `winning_move`.
///
/// A given without a value becomes a parameter, where the law allows that.
pub fn program(query: &Query, language: Language, budget: &Budget) -> Result<String> {
    let rules = query.program();
    let mut code = Code::new(language);
    let game = query.game_of_play(budget)?;
    let notes = if let Some(game) = &game
        && let Some(notes) = write_sum(&mut code, game)?
    {
        notes
    } else {
        let hunt = game.as_ref().and_then(|game| Hunt::new(game, Measure::Outcome));
        let hunt = hunt.filter(|hunt| !hunt.table().octal().has_negatives && !rules.splits());
        let share = budget.remaining().map_or(FORMULA_TIME, |left| FORMULA_TIME.min(left / 2));
        let first = if hunt.is_some() { budget.within(share) } else { budget.clone() };
        let linear = Law::find(query, &first).and_then(|law| Writer { law: &law, budget: &first }.write(&mut code));
        match (linear, hunt.zip(game)) {
            (Err(_), Some((mut hunt, game))) => {
                let law = hunt.pursue(LONGEST_HUNT, budget)?.ok_or(NoLaw::NotFound)?;
                code = Code::new(language);
                heaps::write_period(&mut code, &game, &law).map(|()| String::new()).ok_or_else(inexpressible)?
            }
            (linear, _) => linear?,
        }
    };
    code.finish(&format!("{}{notes}", describe(query)))
}

/// Writes the game as a list of heaps, if it is a sum of such, and gives a line on the arguments.
fn write_sum(code: &mut Code, game: &foregone_rules::Game) -> Result<Option<String>> {
    let is_heap = |part: &Program| matches!(&part.position[..], [heap] if heap.ty.is_integer());
    let independent = game.program.independent().filter(|sum| sum.programs.len() == 1 && is_heap(&sum.programs[0]));
    let Some(independent) = independent else { return Ok(None) };
    let law = SumLaw::find(game, LONGEST_HUNT)?;
    let (part, law) = &law.parts()[0];
    let amend = |rule, args: &mut Vec<String>| args.insert(independent.selector(rule).unwrap_or(0), "index".to_owned());
    let (list, note) = match independent.selector(0) {
        Some(_) => (game.program.position[0].name.as_str(), ""),
        None => ("parts", "\nA position is a list of parts. A move's arguments start with the index of its part."),
    };
    heaps::write_sum(code, list, part, law, &amend).map(|()| Some(note.to_owned()))
}

/// The title, the givens that are fixed, and what a position must satisfy.
fn describe(query: &Query) -> String {
    let rules = query.program();
    let fixed = rules.givens.iter().enumerate().filter_map(|(index, given)| {
        let value = query.get(Var::Given(index)).map(|value| value.abridged());
        value.or_else(|| Some(rules.show(given.default.as_ref()?))).map(|value| format!("{} = {value}", given.name))
    });
    let conditions = rules.requires.iter().chain(&rules.assumes).map(|condition| rules.show(condition));
    let lines =
        [("With", fixed.collect_vec()), ("For positions that arise in play from one with", conditions.collect_vec())];
    let lines = lines
        .iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(lead, items)| format!("\n{lead} {}.", items.join(", ")));
    format!("{}{}", rules.title.as_deref().unwrap_or(&rules.source.name), lines.format(""))
}

/// One of the law's own expressions as arithmetic. They are proved not to fail where they apply.
fn lowered(law: &Law, expr: &Expr, budget: &Budget) -> Option<Symbolic> {
    law.model().lower(expr, budget).ok().map(|(value, _)| value)
}

fn inexpressible() -> NoLaw {
    NoLaw::declined("the law is proved, but its moves cannot be written in this language with numbers alone")
}
