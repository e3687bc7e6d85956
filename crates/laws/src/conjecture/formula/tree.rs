//! Putting atoms and answers together into cases.
//!
//! Most laws are a short list of cases, each of which settles all the samples that it applies to. Some first divide
//! the samples by one simple test. Among very many atoms, some fit a few samples by chance, so an atom is used only
//! where it explains more bits of the target than it takes to name it.

use foregone_rules::{Budget, Result};
use itertools::Itertools;

use super::Phrase;
use super::atoms::Atoms;
use super::bits::Bits;
use super::terms::Terms;

/// No law that is worth reading costs more.
const DEAREST: u32 = 40;
/// What each further case costs, beyond its parts.
const CASE: u32 = 1;
/// How many of the simplest atoms are tried as the first division.
const DIVISIONS: usize = 48;
/// How many bits of chance an atom is forgiven. Testing on other samples catches what this lets through.
const SLACK: f64 = 3.0;

/// An atom, and the truth value that it must have.
type Literal = (usize, bool);

pub(super) enum Tree {
    Answer(usize),
    Literal(Literal),
    /// Whether an atom and a literal differ.
    Differ(usize, Literal),
    If(Literal, Box<Tree>, Box<Tree>),
}

/// A tree with its cost.
type Found = Option<(u32, Tree)>;

/// The cheapest tree found that is right about every sample.
pub(super) fn fit(atoms: &Atoms, budget: &Budget) -> Result<Option<Tree>> {
    let fitter = Fitter { atoms, budget };
    let mut best = None;
    let attempts: [&dyn Fn(u32) -> Result<Found>; 5] = [
        &|limit| fitter.cases(atoms.all, &[12], limit),
        &|limit| Ok(fitter.parity(limit)),
        &|limit| fitter.divided(&[3], limit),
        &|limit| fitter.cases(atoms.all, &[4, 3, 2, 1, 1, 1], limit),
        &|limit| fitter.divided(&[1, 1, 1], limit),
    ];
    for attempt in attempts {
        best = attempt(below(&best, DEAREST))?.or(best);
    }
    Ok(best.map(|(_, tree)| tree))
}

/// The most that something may cost to beat `best`.
fn below(best: &Found, limit: u32) -> u32 {
    best.as_ref().map_or(limit, |(cost, _)| cost.saturating_sub(1))
}

struct Fitter<'a> {
    atoms: &'a Atoms,
    budget: &'a Budget,
}

impl Fitter<'_> {
    /// About how many bits it takes to give the target at `samples`.
    fn information(&self, samples: Bits) -> f64 {
        let all = f64::from(samples.count());
        let surprise = |count: f64| if count > 0.0 { count * (all / count).log2() } else { 0.0 };
        let true_ones = f64::from((samples & self.atoms.answers[0].right).count());
        if self.atoms.numbers.is_some() { all } else { surprise(true_ones) + surprise(all - true_ones) }
    }

    /// The samples at which `literal` holds.
    fn passing(&self, (atom, truth): Literal, samples: Bits) -> Bits {
        let holds = self.atoms.tests[atom].truth;
        if truth { samples & holds } else { samples - holds }
    }

    /// A list of cases for `samples`, trying for each case in turn as many choices as `widths` says.
    fn cases(&self, samples: Bits, widths: &[usize], limit: u32) -> Result<Found> {
        self.budget.check()?;
        let Atoms { tests, answers, .. } = self.atoms;
        let information = self.information(samples);
        let credible = (information + SLACK).exp2().max(8.0) as usize;
        let whole = answers.iter().take(credible).position(|answer| answer.right.contains(&samples));
        if let Some(answer) = whole {
            return Ok(Some((u32::from(answers[answer].cost), Tree::Answer(answer))).filter(|found| found.0 <= limit));
        }
        let coverage =
            |&answer: &usize| (answers[answer].right & samples).count() * 8 / (6 + u32::from(answers[answer].cost));
        let goals = (0..answers.len()).k_largest_by_key(4, coverage).map(|goal| (goal, samples - answers[goal].right));
        let goals = goals.collect_vec();

        // Each choice is a literal, with an answer that is right wherever it holds.
        let mut choices = Vec::new();
        let affordable = tests.partition_point(|atom| u32::from(atom.cost) <= limit).min(credible);
        for (index, atom) in tests[..affordable].iter().enumerate() {
            for (goal, wrong) in &goals {
                let truth = !atom.truth.meets(wrong);
                if !(truth || atom.truth.contains(wrong)) || !self.atoms.is_defined(atom, &samples) {
                    continue;
                }
                let rest = self.passing((index, !truth), samples);
                if let Some(said) = answers[*goal].truth().filter(|_| rest == *wrong) {
                    return Ok(Some((u32::from(atom.cost), Tree::Literal((index, truth == said)))));
                }
                let gain = information - self.information(rest) - (index as f64 + 1.0).log2();
                if rest != samples && gain > -SLACK && !widths.is_empty() {
                    choices.push((gain / f64::from(4 + atom.cost), (index, truth), *goal, rest));
                }
            }
        }
        let Some((&width, widths)) = widths.split_first() else { return Ok(None) };
        choices.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = None;
        for (_, literal, goal, rest) in choices.into_iter().unique_by(|choice| choice.3).take(width) {
            let own = u32::from(tests[literal.0].cost + answers[goal].cost) + CASE;
            let Some(left) = below(&best, limit).checked_sub(own) else { continue };
            if let Some((cost, tree)) = self.cases(rest, widths, left)? {
                best = Some((own + cost, Tree::If(literal, Box::new(Tree::Answer(goal)), Box::new(tree))));
            }
        }
        Ok(best)
    }

    /// One simple test, with a list of cases on each side.
    fn divided(&self, widths: &[usize], limit: u32) -> Result<Found> {
        let (all, mut best) = (self.atoms.all, None);
        let tests = self.atoms.tests.iter().enumerate().filter(|(_, atom)| self.atoms.is_defined(atom, &all));
        for (index, atom) in tests.take(DIVISIONS) {
            // The larger side is the likelier to fail.
            let truth = 2 * atom.truth.count() > all.count();
            let own = u32::from(atom.cost) + 2 * CASE;
            let Some(left) = below(&best, limit).checked_sub(own) else { break };
            if let Some((first, yes)) = self.cases(self.passing((index, truth), all), widths, left)?
                && let Some((second, no)) = self.cases(self.passing((index, !truth), all), widths, left - first)?
            {
                let (yes, no) = if truth { (yes, no) } else { (no, yes) };
                best = Some((own + first + second, Tree::If((index, true), Box::new(yes), Box::new(no))));
            }
        }
        Ok(best)
    }

    /// Two atoms that differ exactly where the target holds, or agree exactly there.
    fn parity(&self, limit: u32) -> Found {
        let Atoms { tests, answers, all, numbers, .. } = self.atoms;
        let target = answers[0].right;
        let firsts =
            tests.iter().enumerate().take_while(|(_, atom)| numbers.is_none() && 2 * u32::from(atom.cost) < limit);
        let pairs =
            firsts.filter(|(_, atom)| self.atoms.is_defined(atom, all)).take(20_000).filter_map(|(first, atom)| {
                let second = self.atoms.find(atom.truth ^ target)?;
                let cost = u32::from(atom.cost + tests[second].cost) + 4 * CASE;
                Some((cost, Tree::Differ(first, (second, tests[second].truth == atom.truth ^ target))))
            });
        pairs.min_by_key(|(cost, _)| *cost).filter(|(cost, _)| *cost <= limit)
    }
}

impl Tree {
    pub fn phrase(&self, atoms: &Atoms, terms: &Terms) -> Phrase {
        let stated = |(atom, truth): Literal| atoms.tests[atom].condition(terms).stated(truth);
        let truth_of =
            |tree: &Tree| if let Tree::Answer(answer) = tree { atoms.answers[*answer].truth() } else { None };
        match self {
            Tree::Answer(answer) => atoms.answers[*answer].phrase(terms),
            Tree::Literal(literal) => stated(*literal),
            Tree::Differ(first, second) => {
                stated((*first, true)).select(&stated((second.0, !second.1)), &stated(*second))
            }
            Tree::If((atom, truth), yes, no) => {
                let (test, denial) = (stated((*atom, *truth)), stated((*atom, !truth)));
                let (if_so, if_not) = (yes.phrase(atoms, terms), no.phrase(atoms, terms));
                match (truth_of(yes), truth_of(no)) {
                    (Some(true), _) => test.connect("or", &if_not),
                    (Some(false), _) => denial.connect("and", &if_not),
                    (_, Some(true)) => denial.connect("or", &if_so),
                    (_, Some(false)) => test.connect("and", &if_so),
                    _ => test.select(&if_so, &if_not),
                }
            }
        }
    }
}
