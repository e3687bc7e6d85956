//! Proved laws for use elsewhere.

use foregone_laws::{NoLaw, export, linear};
use foregone_rules::{self as rules, Query, Stop};
use foregone_search::Measure;

pub use export::Language;

use crate::{Result, Solver};

impl Solver {
    /// The proved law of the query's rules as a standalone program, with the functions `outcome` and `winning_move`.
    ///
    /// ```
    /// # use foregone_solver::{Language, Program, Query, Solver};
    /// let rules = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
    /// assert!(Solver::default().emit(&Query::new(&rules), Language::Python)?.contains("if n % 4 == 0:"));
    /// # Ok::<(), foregone_solver::Error>(())
    /// ```
    pub fn emit(&mut self, query: &Query, language: Language) -> Result<String> {
        export::program(query, language, &self.allowance()).map_err(|why| lacking("program", why))
    }

    /// The proof of the law of `measure`, as an SMT-LIB script in which every `check-sat` must answer `unsat`.
    pub fn certificate(&mut self, query: &Query, measure: Measure) -> Result<String> {
        let (budget, find) =
            (self.allowance(), if measure == Measure::Grundy { linear::Law::find_grundy } else { linear::Law::find });
        find(query, &budget)
            .and_then(|law| export::certificate(&law, query, &budget))
            .map_err(|why| lacking("certificate", why))
    }
}

/// The rules are not at fault, so this is a limit of ours.
fn lacking(what: &str, why: NoLaw) -> crate::Error {
    let error = rules::Error::too_large(format!("no {what} could be written: {why}"));
    match why {
        NoLaw::Stopped(Stop::Cancelled) => rules::Error::from(Stop::Cancelled),
        NoLaw::Stopped(Stop::Time) => error.help("allow more with `--time-limit`"),
        _ => error.help("`foregone law` says what is known of this game"),
    }
    .into()
}
