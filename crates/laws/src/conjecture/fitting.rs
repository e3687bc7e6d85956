//! Fitting a formula to a few hundred starts, and again with each start that it then gets wrong.

use std::collections::BTreeMap;

use foregone_rules::{Expr, Outcome, Result, Type, Value, Verdict as End};
use foregone_search::Measure;
use itertools::Itertools;

use super::data::{Family, Sample, Survey};
use super::formula::{CAPACITY, DEPTHS, Enumerator, Names, Phrase, Target, features, mentions_digits};
use super::hypothesis::{Formula, Hypothesis, Pattern};
use super::inquiry::{Inquiry, Survivor};
use super::trial::Verdict;

/// How many starts the first formula is fitted to, and how many of those that it gets wrong are added for the next.
const FIRST: usize = 256;
const ADDED: usize = 16;
/// How many formulas are tried at each depth.
const ROUNDS: [usize; 3] = [6, 6, 4];

/// The starts that a formula is fitted to. Rules often allow degenerate ones that their problem does not.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Domain {
    /// All but those with an empty list.
    Whole,
    Positive,
    NoZeroDigit,
}

/// What a formula is to say.
#[derive(Clone, Copy)]
enum Aim {
    /// Whether the outcome is this one.
    Is(Outcome),
    Value,
}

pub(super) struct Fitting {
    pub enumerator: Enumerator,
    provisos: Vec<Formula>,
    /// The indices of the samples that formulas are fitted to.
    chosen: Vec<usize>,
}

impl Inquiry {
    pub fn fit_formula(&mut self, depth: usize, domain: Domain) -> Result<Survivor> {
        let begun = self.fittings[domain as usize].take();
        let Some(mut fitting) = (if begun.is_some() { begun } else { self.begin(domain)? }) else { return Ok(None) };
        let found = self.refine(&mut fitting, depth);
        self.fittings[domain as usize] = Some(fitting);
        found
    }

    /// A fitting for `domain`, unless that has the same starts as the one before it.
    fn begin(&mut self, domain: Domain) -> Result<Option<Fitting>> {
        let Survey { family, samples, dice, .. } = &mut self.survey;
        let provisos = provisos(family, domain)?;
        let meets = |sample: &Sample, newest: bool| {
            let chosen = provisos.iter().filter(|(since, _)| newest || *since < domain);
            chosen.into_iter().all(|(_, proviso)| proviso.holds(&family.game, &sample.row).unwrap_or(false))
        };
        if domain != Domain::Whole && samples.iter().all(|sample| meets(sample, true) == meets(sample, false)) {
            return Ok(None);
        }
        // The largest starts are held out. The rest are dealt evenly from the won and the lost, small and not so small.
        let usable =
            (0..samples.len()).filter(|&i| meets(&samples[i], true) && exception(family, &samples[i].row).is_none());
        let mut usable = usable.collect_vec();
        usable.truncate((usable.len() * 3).div_ceil(4));
        let (most, smallest) = (FIRST.min(usable.len() * 2 / 3), (FIRST / 8).min(usable.len()));
        dice.rng.shuffle(&mut usable[smallest..]);
        let (wins, others): (Vec<_>, Vec<_>) = usable.into_iter().partition(|&index| samples[index].value > 0);
        let mut chosen = wins.into_iter().interleave(others).take(most).collect_vec();
        dice.rng.shuffle(&mut chosen);
        let (enumerator, provisos) = (Enumerator::new(family, features(family)), provisos.into_iter().map(|p| p.1));
        Ok((!chosen.is_empty()).then(|| Fitting { enumerator, provisos: provisos.collect(), chosen }))
    }

    fn refine(&mut self, fitting: &mut Fitting, depth: usize) -> Result<Survivor> {
        for _ in 0..ROUNDS[depth] {
            let Some(pattern) = self.pattern(fitting, depth)? else { break };
            let mut hypothesis = Hypothesis { provisos: fitting.provisos.clone(), ..Hypothesis::new(pattern) };
            let mut wrong = match self.test(&hypothesis, fitting.chosen.len())? {
                Verdict::Broken(wrong) => wrong,
                Verdict::Untested => break,
                Verdict::Survived(evidence) => {
                    self.drop_needless_provisos(&mut hypothesis)?;
                    return Ok(Some((hypothesis, evidence)));
                }
            };
            let Survey { family, samples, dice, .. } = &mut self.survey;
            wrong.retain(|&index| exception(family, &samples[index].row).is_none());
            let smallest = wrong.len().min(ADDED / 4);
            dice.rng.shuffle(&mut wrong[smallest..]);
            if fitting.chosen.len() + ADDED > CAPACITY {
                fitting.chosen.drain(..CAPACITY / 4);
                fitting.enumerator.forget_samples();
            }
            fitting.chosen.extend(wrong.into_iter().take(ADDED));
        }
        Ok(None)
    }

    fn pattern(&self, fitting: &mut Fitting, depth: usize) -> Result<Option<Pattern>> {
        if self.survey.measure != Measure::Outcome {
            return Ok(self.formula(fitting, depth, Aim::Value)?.map(Pattern::Values));
        }
        let Some(losing) = self.formula(fitting, depth, Aim::Is(Outcome::Lose))? else { return Ok(None) };
        let family = &self.survey.family;
        let counts =
            |sample: &Sample| fitting.provisos.iter().all(|p| p.holds(&family.game, &sample.row).unwrap_or(false));
        if !self.survey.samples.iter().any(|sample| sample.value == 0 && counts(sample)) {
            return Ok(Some(Pattern::Outcomes { losing, drawn: None }));
        }
        let drawn = self.formula(fitting, depth, Aim::Is(Outcome::Draw))?;
        Ok(drawn.map(|drawn| Pattern::Outcomes { losing, drawn: Some(Box::new(drawn)) }))
    }

    /// A formula for the chosen starts, after those exceptions that it would otherwise contradict.
    fn formula(&self, fitting: &mut Fitting, depth: usize, aim: Aim) -> Result<Option<Formula>> {
        let Survey { family, samples, .. } = &self.survey;
        let (rows, values): (Vec<_>, Vec<_>) =
            fitting.chosen.iter().map(|&i| (&samples[i].row[..], samples[i].value)).unzip();
        let (target, ty) = match aim {
            Aim::Is(outcome) => {
                (Target::Truths(values.iter().map(|v| Outcome::of_score(v) == outcome).collect()), Type::Bool)
            }
            Aim::Value => (Target::Numbers(values), Type::Int),
        };
        let Some(in_play) = fitting.enumerator.fit(family, &rows, &target, DEPTHS[depth])? else { return Ok(None) };
        let ended = samples.iter().filter_map(|sample| Some((exception(family, &sample.row)?, sample))).collect_vec();
        let mut quoted = BTreeMap::new();
        loop {
            let phrase = quoted.iter().rev().fold(in_play.clone(), |rest, (exception, &value)| match *exception {
                Exception::Ended(rule) => unless_ended(family, rule, aim, &rest),
                Exception::Zero => unless_zero(family, value, aim, &rest),
            });
            let formula = Formula::parse(family, &phrase, &ty)?;
            let is_wrong = |sample: &Sample| {
                let wanted = match aim {
                    Aim::Is(outcome) => (Outcome::of_score(&sample.value) == outcome).into(),
                    Aim::Value => sample.value.into(),
                };
                family.game.eval(&formula.expr, &sample.row).ok() != Some(wanted)
            };
            match ended.iter().find(|(exception, sample)| !quoted.contains_key(exception) && is_wrong(sample)) {
                Some((exception, sample)) => _ = quoted.insert(*exception, sample.value),
                None => return Ok(Some(formula)),
            }
        }
    }

    fn drop_needless_provisos(&self, hypothesis: &mut Hypothesis) -> Result<()> {
        for index in (0..hypothesis.provisos.len()).rev() {
            let proviso = hypothesis.provisos.remove(index);
            let Survey { family, samples, .. } = &self.survey;
            let mut excused =
                samples.iter().filter(|sample| !proviso.holds(&family.game, &sample.row).unwrap_or(false));
            if excused.any(|sample| hypothesis.fails(family, sample)) {
                hypothesis.provisos.insert(index, proviso);
            }
        }
        Ok(self.survey.family.game.budget.check()?)
    }
}

/// Why a start may be left out of a formula, and dealt with before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exception {
    /// The end rule with this index decides.
    Ended(usize),
    /// The one number that describes it is 0.
    Zero,
}

fn exception(family: &Family, row: &[Value]) -> Option<Exception> {
    let holds = |condition: &Expr| !family.begins_as_sum() && family.game.eval(condition, row).is_ok_and(|v| v.bool());
    let ended = family.program().ends.iter().position(|end| holds(&end.condition));
    let is_zero = || family.dimensions() == Some(1) && family.point(row).all(|n| n.is_zero());
    ended.map(Exception::Ended).or_else(|| is_zero().then_some(Exception::Zero))
}

/// What is so where the one number of a start is 0 and its measure is `value`, and `rest` elsewhere.
fn unless_zero(family: &Family, value: i64, aim: Aim, rest: &Phrase) -> Phrase {
    let n = Phrase::plain(family.number_name());
    match aim {
        Aim::Is(wanted) if wanted != Outcome::of_score(&value) => {
            Phrase::fill("{0} != 0", "{0} is not 0", &[&n]).connect("and", rest)
        }
        Aim::Is(_) => Phrase::fill("{0} == 0", "{0} is 0", &[&n]).connect("or", rest),
        Aim::Value => Phrase::fill("{0} == 0", "{0} is 0", &[&n]).select(&Phrase::plain(value), rest),
    }
}

/// What an end rule says where it holds, and `rest` elsewhere.
fn unless_ended(family: &Family, rule: usize, aim: Aim, rest: &Phrase) -> Phrase {
    let (program, mover) = (family.program(), family.mover());
    let end = &program.ends[rule];
    let code = program.show(&end.condition);
    let over = Phrase::new(&code, format!("the game is over by `{code}`"));
    let going = Phrase::new(format!("not ({code})"), format!("the game is not over by `{code}`"));
    let points = match &end.verdict {
        End::Scores(player, points) => format!("{}({})", if *player == mover { "" } else { "-" }, program.show(points)),
        _ => "0".to_owned(),
    };
    match (aim, end.verdict.outcome(mover)) {
        (Aim::Is(wanted), Some(outcome)) if wanted == outcome => over.connect("or", rest),
        (Aim::Is(_), Some(_)) => going.connect("and", rest),
        (Aim::Is(Outcome::Draw), None) => over.select(&Phrase::plain(format!("{points} == 0")), rest),
        (Aim::Is(_), None) => over.select(&Phrase::plain(format!("{points} < 0")), rest),
        (Aim::Value, _) => over.select(&Phrase::plain(points), rest),
    }
}

/// The conditions that mark out `domain`, each with the widest domain that has it.
fn provisos(family: &Family, domain: Domain) -> Result<Vec<(Domain, Formula)>> {
    let (program, mut provisos) = (family.program(), Vec::new());
    let item = Names::new(program).item;
    for column in family.free() {
        let variable = &program.position[column];
        let of_numbers = variable.ty.element().is_some_and(Type::is_integer);
        let is_number = variable.ty.is_integer();
        let candidates = [
            (
                variable.ty == Type::Str || variable.ty.element().is_some(),
                Domain::Whole,
                "len({0}) > 0",
                "{0} is not empty",
            ),
            (is_number, Domain::Positive, "{0} > 0", "{0} is positive"),
            (of_numbers, Domain::Positive, "all({1} > 0 for {2} in {0})", "every entry of {0} is positive"),
            (is_number && mentions_digits(program), Domain::NoZeroDigit, "0 not in digits({0})", "{0} has no digit 0"),
        ];
        for (_, since, code, words) in candidates.into_iter().filter(|&(applies, since, ..)| applies && since <= domain)
        {
            let phrase =
                Phrase::fill(&code.replace("{2}", &item.code), words, &[&Phrase::plain(&variable.name), &item]);
            provisos.push((since, Formula::parse(family, &phrase, &Type::Bool)?));
        }
    }
    Ok(provisos)
}
