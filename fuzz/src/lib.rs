//! What each fuzz target does with its input. `scripts/fuzz` runs them.

mod engines;

use std::num::NonZero;
use std::time::Duration;

use foregone_setter::Task;
use foregone_solver::{Options, Program, Query, Region, Session, Solver};

pub use engines::engines;

/// Limits within which any input is dealt with quickly.
fn options() -> Options {
    let time_limit = Some(Duration::from_millis(100));
    Options { time_limit, memory_limit: 128 << 20, threads: NonZero::new(1), ..Options::default() }
}

/// A rules file. One that is accepted is also solved from small values, and compared with the naive solver.
pub fn rules(text: &str) {
    let program = match Program::parse("fuzz.game", text) {
        Ok(program) => program,
        Err(error) => return drop(error.to_string()),
    };
    let (mut query, budget) = (Query::new(&program), Solver::new(options()).allowance());
    for (_, variable) in program.variables().filter(|(_, variable)| variable.default.is_none()) {
        let mut values = ["4", "true", "[1,3,2]", "{1,3}", "[[1],[0,1]]", "['ab','b']", "(1,2)", "'abb'"].into_iter();
        values.any(|value| query.set_text(&variable.name, value, &budget).is_ok());
    }
    engines::compare(&query, text);
}

/// A value on the command line, a range, a line of a batch and a typed move.
pub fn values(text: &str) {
    const RULES: &str = "players a, b\nposition n: nat = 5, i = -1, t = true, s = 'ab', xs = [[1]], u = {(1, 's')}\n\
                         move take(k in 1..n, c in s): n -= k\nmove hint(p in u): i = p[0]";
    let query = Query::new(&Program::parse("fuzz.game", RULES).unwrap());
    let (solver, mut region) = (Solver::new(options()), Region::new(query.clone()));
    for name in ["n", "i", "t", "s", "xs", "u", "mover"] {
        region.set_text(name, text, &solver.allowance()).unwrap_or_else(|error| drop(error.to_string()));
    }
    query.clone().set_json(text).unwrap_or_else(|error| drop(error.to_string()));
    let read = Session::new(solver, query).unwrap().read_move(text);
    read.map(drop).unwrap_or_else(|error| drop(error.to_string()));
}

/// A `problem.toml`, with its templates and its method's signature, then rules and an input, each after a form feed.
pub fn problem(text: &str) {
    let mut parts = text.split('\x0c');
    let files = ["problem.toml", "rules.game"].into_iter().zip(parts.by_ref()).chain([("statement.md", "Play.")]);
    let task = Task::from_files("fuzz", files.map(|(name, text)| (name.to_owned(), text.to_owned())));
    let read = task.and_then(|task| task.positions(parts.next().unwrap_or_default()));
    read.map(drop).unwrap_or_else(|error| drop(error.to_string()));
}

/// A statement in LaTeX.
pub fn statement(text: &str) {
    foregone_academy::latex_to_markdown(text);
}
