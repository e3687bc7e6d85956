//! Saying a set of positions as a short formula.
//!
//! A formula is fitted to a sample, printed, read back as the rules are, and proved equal to the automaton. A position
//! on which they differ joins the sample, and the fitting starts again.

mod cases;
mod cover;
mod phrase;
mod sample;
mod vocabulary;

use foregone_automata::{Atom, Automaton, Decider, Formula, Numeration, Term};
use foregone_rules::{Budget, Expr, Outcome, Player, Program, Type};
use itertools::Itertools;

pub use cases::{Case, Play};
use cover::{Column, can_tell_apart, cover};
use phrase::Phraser;
pub(super) use sample::{Sample, first_box};
use vocabulary::Feature;
pub(super) use vocabulary::Vocabulary;

use super::law::Extent;
use super::{Law, Result, Symbolic};

/// A formula of this many characters is short enough to stop looking for a better one.
const SHORT: usize = 24;
/// No formula of more characters is worth reading.
const LONGEST: usize = 600;
/// What a feature beyond the plain ones must save, in characters.
const RICH_PENALTY: usize = 4;
const MOST_ROUNDS: usize = 8;
const CHECK_STEPS: u64 = 30_000_000;

impl Law {
    /// A short condition that holds for exactly the positions with `outcome` when `mover` is to move, if one is found.
    ///
    /// Its text, as [`Program::show`] prints it, is what has been proved equal to the automaton.
    pub fn formula(&self, outcome: Outcome, mover: Player, extent: Extent, budget: &Budget) -> Result<Option<Expr>> {
        if let Some(general) = &self.found.general
            && let Some(formula) = general.law.formula(outcome, mover, extent, budget)?
        {
            return Ok(Some(general.specialised(formula)));
        }
        let [wanted, unwanted] = self.decide(budget, |decider| {
            let wanted = self.positions(Some(outcome), mover, extent, decider)?;
            Ok([wanted.clone(), decider.minus(&self.positions(None, mover, extent, decider)?, &wanted)?])
        })?;
        self.separate([&wanted, &unwanted], &self.found.bounds, &[], LONGEST, budget)
    }

    /// A short condition that tells the won positions in which the game is over from those with a winning move.
    pub(crate) fn already_won(&self, mover: Player, budget: &Budget) -> Result<Option<Expr>> {
        let [over, open] = self.decide(budget, |decider| {
            let open = self.pinned(&decider.union(self.found.winning.clone())?, mover, false, Extent::Play, decider)?;
            Ok([decider.minus(&self.positions(Some(Outcome::Win), mover, Extent::Play, decider)?, &open)?, open])
        })?;
        if over.is_empty() {
            Ok(Some(Expr::bool(false)))
        } else {
            self.separate([&over, &open], &self.found.bounds, &[], LONGEST, budget)
        }
    }

    /// Like [`Law::formula`], for the starts in which every position variable that has a default has that value. It
    /// reads only the other variables. There is none unless there are variables of both kinds.
    pub fn opening_formula(&self, outcome: Outcome, mover: Player, budget: &Budget) -> Result<Option<Expr>> {
        let Some((tracks, defaults)) = self.model().defaults(budget) else { return Ok(None) };
        // With their tracks set to 0 and bounded there, the defaulted variables drop out of the vocabulary.
        let zeros = Formula::all(tracks.iter().map(|&track| Term::from(track).equals(&Term::default())));
        let sets = self.attempt(budget, CHECK_STEPS, |decider| {
            let (defaults, zeros) = (decider.compile(&defaults)?, decider.compile(&zeros)?);
            let openings = |outcome| {
                let positions = self.positions(outcome, mover, Extent::Starts, decider)?;
                decider.and(&decider.eliminate(tracks.clone(), vec![positions, defaults.clone()])?, &zeros)
            };
            let wanted = openings(Some(outcome))?;
            Ok([wanted.clone(), decider.minus(&openings(None)?, &wanted)?])
        })?;
        let Some([wanted, unwanted]) = sets else { return Ok(None) };
        let mut bounds = self.found.bounds.clone();
        tracks.iter().for_each(|track| bounds[track.0 as usize / 2] = Some(1));
        self.separate([&wanted, &unwanted], &bounds, &[], LONGEST, budget)
    }

    fn vocabulary(&self, bounds: &[Option<u64>]) -> Vocabulary {
        Vocabulary::new(self.model(), bounds, self.found.cycles.as_deref(), Some(self.automaton().numeration()))
    }

    /// A formula of at most `longest` characters that is true on the first set and false on the second.
    fn separate(
        &self,
        sets: [&Automaton; 2],
        bounds: &[Option<u64>],
        hints: &[Feature],
        longest: usize,
        budget: &Budget,
    ) -> Result<Option<Expr>> {
        let (model, vocabulary) = (self.model(), self.vocabulary(bounds).with(hints));
        let mut sides = first_box(&bounds[..sets[0].tracks().len()], self.found.cycles.as_deref());
        let mut extra = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let sample = Sample::of_sets(model, &sides, &extra, sets);
            let Some(draft) = fit(&sample, &vocabulary, &model.program, longest, budget)? else { break };
            let Some((expr, Symbolic::Bool(formula), fails)) = self.read_back(&draft, &Type::Bool, budget) else {
                break;
            };
            let mistakes = self.attempt(budget, CHECK_STEPS, |decider| {
                let (holds, fails) = (self.compile(&formula, decider)?, self.compile(&fails, decider)?);
                let missed = decider.minus(sets[0], &decider.minus(&holds, &fails)?)?;
                decider.or(&missed, &decider.and(sets[1], &decider.or(&holds, &fails)?)?)
            })?;
            let Some(mistakes) = mistakes else { break };
            let Some(first) = mistakes.example() else { return Ok(Some(expr)) };
            let small = first.iter().map(|value| u32::try_from(value).map(u64::from)).collect::<Result<Vec<_>, _>>();
            let Ok(first) = small else { break };
            sample::stretch(&mut sides, &first);
            extra.extend(sample::far_members(&mistakes).into_iter().take(6).chain([first]));
        }
        Ok(None)
    }

    /// `draft` as a reader of its text gets it, its value, and where evaluating it fails.
    fn read_back(&self, draft: &Expr, ty: &Type, budget: &Budget) -> Option<(Expr, Symbolic, Formula)> {
        let program = &self.model().program;
        let expr = Program::clone(program).parse_expression(&program.show(draft), ty).ok()?;
        let (value, fails) = self.model().lower(&expr, budget).ok()?;
        Some((draft.clone(), value, fails))
    }

    /// An automaton that agrees with `formula` on the law's scope.
    pub(super) fn compile(&self, formula: &Formula, decider: &Decider) -> foregone_automata::Result<Automaton> {
        decider.compile(&with_bounds(formula, decider.numeration(), &self.found.bounds))
    }
}

/// A formula that is the same within `bounds`. Outside base 2, a xor needs operands whose shape shows a bound.
pub(super) fn with_bounds(formula: &Formula, numeration: Numeration, bounds: &[Option<u64>]) -> Formula {
    let mut bitwise = false;
    formula.walk(&mut |term| bitwise |= term.parts().iter().any(|part| matches!(part.0, Atom::Bits(..))));
    if numeration == Numeration::BINARY || !bitwise {
        return formula.clone();
    }
    formula.substitute(&|track| {
        let bound = bounds.get(track.0 as usize / 2).copied()??;
        (1..=64).contains(&bound).then(|| Term::from(track).remainder(bound))
    })
}

/// The shortest formula found that agrees with `sample`. Nothing about it is proved.
pub(super) fn fit(
    sample: &Sample,
    vocabulary: &Vocabulary,
    program: &Program,
    longest: usize,
    budget: &Budget,
) -> Result<Option<Expr>> {
    let points =
        |wanted: bool| sample.wanted.iter().positions(|&other| other == wanted).map(|point| point as u32).collect_vec();
    let (wanted, unwanted) = (points(true), points(false));
    let (mut columns, mut best) = (Vec::<Column>::new(), None::<(usize, Expr)>);
    for rich in [false, true] {
        for feature in if rich { vocabulary.rich() } else { vocabulary.plain() } {
            budget.check()?;
            let column = Column::new(feature, sample, program, RICH_PENALTY * usize::from(rich));
            let repeats = |column: &Column| {
                columns.iter().any(|known| known.length <= column.length && known.same_values(column))
            };
            columns.extend(column.filter(|column| !repeats(column)));
        }
        if !can_tell_apart(&columns, &wanted, &unwanted) {
            continue;
        }
        for negated in [false, true] {
            if negated && (!rich || best.as_ref().is_some_and(|best| best.0 <= 2 * SHORT)) {
                break;
            }
            // A list of the losing cases in plain terms reads best. Anything cleverer must be clearly shorter.
            let to_beat = best.as_ref().map_or(longest, |best| best.0 - best.0 / 4);
            let (wanted, unwanted) = if negated { (&unwanted, &wanted) } else { (&wanted, &unwanted) };
            // Phrasing shortens the clauses, and a list of single positions most of all.
            let allowed = if best.is_none() && !negated { 3 * to_beat } else { to_beat + to_beat / 2 };
            if let Some(clauses) = cover(&columns, wanted, unwanted, allowed, budget)? {
                let expr = Phraser { columns: &columns, program, negated }.phrase(&clauses);
                let length = program.show(&expr).len();
                if length < to_beat {
                    best = Some((length, expr));
                }
            }
            if best.as_ref().is_some_and(|best| best.0 <= SHORT) {
                return Ok(best.map(|best| best.1));
            }
        }
    }
    Ok(best.map(|best| best.1))
}
