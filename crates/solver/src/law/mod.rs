//! The pattern of a game, for people.
//!
//! Each kind of law has a file here that fills in a [`Report`], and a line in [`REPORTERS`].

mod conjecture;
mod linear;
mod periodic;
mod report;
mod sums;

use foregone_laws::NoLaw;
use foregone_rules::{Budget, Claim, Program, Query, Stop};
use foregone_search::Measure;

pub use report::{Automaton, Report, Section, Status};

use crate::{Result, Solver};

/// What to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LawRequest {
    /// What the law should give. By default, what the rules' first claim is about, or else the score or the outcome.
    pub measure: Option<Measure>,
    /// Whether to work out the strategy and the steps of the proof, which JSON does not show.
    pub explain: bool,
}

/// Looks for one kind of law of the measure, and explains it if asked to. It declines other rules in microseconds.
type Reporter = fn(&Query, Measure, bool, &Budget) -> Result<Report, NoLaw>;

/// Every kind of law, in the order that they are tried. One without a name is not mentioned when it fails.
const REPORTERS: &[(&str, Reporter)] = &[
    ("a period", periodic::report),
    ("a sum", sums::report),
    ("", conjecture::early_report),
    ("linear arithmetic", linear::report),
    ("patterns in the tables", conjecture::report),
];

/// The share of a time limit that is kept for the last of them.
const LAST_SHARE: f64 = 0.15;

impl Solver {
    /// Looks for the law of the query's rules, and settles their claims. A given without a value is a free variable.
    ///
    /// Finding none is not an error: the report then says what was tried.
    ///
    /// ```
    /// # use foregone_solver::{LawRequest, Program, Query, Solver, Status};
    /// let rules = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
    /// let report = Solver::default().law(&Query::new(&rules), LawRequest::default())?;
    /// assert_eq!((report.status, report.losing.as_deref()), (Status::Proved, Some("n % 4 == 0")));
    /// # Ok::<(), foregone_solver::Error>(())
    /// ```
    pub fn law(&mut self, query: &Query, request: LawRequest) -> Result<Report> {
        let (budget, mut tried) = (self.allowance(), Vec::new());
        let measure = request.measure.unwrap_or_else(|| natural_measure(query.program()));
        let earlier = budget.remaining().map_or(budget.clone(), |left| budget.within(left.mul_f64(1.0 - LAST_SHARE)));
        for (index, (name, reporter)) in REPORTERS.iter().enumerate() {
            match reporter(
                query,
                measure,
                request.explain,
                if index + 1 < REPORTERS.len() { &earlier } else { &budget },
            ) {
                Ok(mut report) => {
                    if matches!(report.status, Status::Unknown | Status::Conjectured) && !tried.is_empty() {
                        report.sections.push(Section::new("Why there is no proof", tried));
                    }
                    return Ok(report);
                }
                Err(NoLaw::Stopped(Stop::Cancelled)) => return Err(foregone_rules::Error::from(Stop::Cancelled).into()),
                Err(_) if name.is_empty() => {}
                Err(why) => tried.push(format!("{name}: {why}")),
            }
        }
        Ok(Report { sections: vec![Section::new("Tried", tried)], ..Report::new(Status::Unknown, measure) })
    }
}

fn natural_measure(program: &Program) -> Measure {
    match program.claims.first() {
        Some(claim) => measure_of(claim),
        None if program.is_scoring() => Measure::Score,
        None => Measure::Outcome,
    }
}

fn measure_of(claim: &Claim) -> Measure {
    match claim {
        Claim::Losing(_) => Measure::Outcome,
        Claim::Grundy(_) => Measure::Grundy,
        Claim::Score(_) => Measure::Score,
    }
}
