//! Checking a `claim` by search, where it cannot be proved.

use foregone_rules::{Budget, Claim, Expr, Query, Result, Value};
use foregone_search::Measure;

use super::Evidence;
use super::data::{Family, Sample, Scope, Size};
use super::hypothesis::{Formula, Hypothesis, Pattern};
use super::inquiry::Inquiry;
use super::trial::Verdict;

/// How many starts are gone through in order, for a smaller counterexample.
const SWEPT: usize = 200_000;
/// How many small changes are tried on a counterexample that those do not reach.
const SHRINKS: usize = 2_000;

/// What search makes of a claim.
#[derive(Clone, Debug)]
pub enum Check {
    /// Nothing contradicts it.
    Survived(Evidence),
    /// It fails for this start.
    Refuted {
        /// The start.
        counterexample: Query,
        /// Whether every lighter start was checked. A number weighs its size, and a list its length and its entries.
        is_smallest: bool,
    },
    /// Search reaches too few starts, or too small ones, to say.
    Untested,
}

/// Tests the claim with this index as hard as a conjecture, on the starts that `query` leaves open.
pub fn check(query: &Query, claim: usize, budget: &Budget) -> Result<Check> {
    let Some(family) = Family::new(&Scope::of(query), budget)? else { return Ok(Check::Untested) };
    let formula = |expr: &Expr| Formula { expr: expr.clone(), words: String::new(), program: family.program().clone() };
    let (measure, pattern) = match &family.program().claims[claim] {
        Claim::Losing(expr) => (Measure::Outcome, Pattern::Losses(formula(expr))),
        Claim::Grundy(expr) => (Measure::Grundy, Pattern::Values(formula(expr))),
        Claim::Score(expr) => (Measure::Score, Pattern::Values(formula(expr))),
    };
    let (hypothesis, mut inquiry) = (Hypothesis::new(pattern), Inquiry::new(family.clone(), measure)?);
    let first = match inquiry.test(&hypothesis, 0)? {
        Verdict::Survived(evidence) => return Ok(Check::Survived(evidence)),
        Verdict::Untested => return Ok(Check::Untested),
        Verdict::Broken(failures) => inquiry.survey.samples[failures[0]].clone(),
    };
    let mut swept = None;
    let is_smallest = inquiry.survey.sweep(SWEPT, 4 * inquiry.effort, |sample| {
        swept = hypothesis.fails(&family, sample).then(|| sample.clone());
        swept.is_some()
    })? > 0
        && swept.is_some();
    let Sample { row, .. } = swept.map_or_else(|| inquiry.shrunk(&hypothesis, first), Ok)?;
    // A claim that cannot be evaluated is a fault in the rules, and its error says where.
    hypothesis.predict(&family, &family.game, &row)?;
    budget.check()?;
    Ok(Check::Refuted { counterexample: family.query(&row)?, is_smallest })
}

impl Inquiry {
    /// A counterexample that no small change was found to make smaller.
    fn shrunk(&mut self, hypothesis: &Hypothesis, mut smallest: Sample) -> Result<Sample> {
        let family = self.survey.family.clone();
        let weight = |row: &[Value]| (Size::of(row).length, Size::of(row).magnitude, row.to_vec());
        for _ in 0..SHRINKS {
            let row = family.row(&self.survey.dice.nudged(&family.free_values(&smallest.row)));
            if let Some(row) = row.filter(|row| weight(row) < weight(&smallest.row))
                && let Some(start) = family.start(&row)
                && let Some(value) = self.survey.value(&start, self.effort / 8)?
            {
                smallest =
                    Some(Sample { row, value }).filter(|sample| hypothesis.fails(&family, sample)).unwrap_or(smallest);
            }
        }
        Ok(smallest)
    }
}
