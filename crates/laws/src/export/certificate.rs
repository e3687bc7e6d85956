//! A law's obligations in SMT-LIB, so that another prover can check them.

use foregone_automata::{Atom, Formula, Term, Var as Track};
use foregone_rules::{Budget, Int, Outcome, Player};
use itertools::Itertools;

use super::names::{Vocabulary, sides, tame};
use super::{Result, describe, lowered};
use crate::NoLaw;
use crate::linear::{Extent, Law, Role, Symbolic, Transition};

/// The proof of `law` as an SMT-LIB script in linear integer arithmetic. Every `check-sat` must answer `unsat`.
///
/// `query` is the one that the law was found for.
pub fn certificate(law: &Law, query: &foregone_rules::Query, budget: &Budget) -> Result<String> {
    let model = law.model();
    if model.slot(&Role::Skips).is_some() {
        return Err(NoLaw::declined("a certificate cannot describe extra turns"));
    }
    let wordless = || NoLaw::declined("a certificate needs a formula, and only an automaton is known");
    let losing = losing(law, Extent::Play, budget)?.ok_or_else(wordless)?;
    let claimed = if model.assumptions.is_empty() { None } else { self::losing(law, Extent::Starts, budget)? };
    let mut script = Script { law, vocabulary: Vocabulary::of(model), text: String::new() };
    let head = format!(
        "{}\n\nA law proved by Foregone. Each check looks for a counterexample, so each must answer unsat.",
        describe(query)
    );
    head.lines().for_each(|line| script.comment(line));
    let written = script.definitions(&losing).and_then(|()| script.obligations(claimed, witnesses(law, budget).ok()?));
    budget.check()?;
    let nonlinear = || NoLaw::declined("a certificate is linear arithmetic, and this law needs bits, powers or roots");
    written.map(|()| script.text).ok_or_else(nonlinear)
}

/// The losing positions over all the model's slots, if each mover and outcome has a formula.
fn losing(law: &Law, extent: Extent, budget: &Budget) -> Result<Option<Formula>> {
    let model = law.model();
    if let Some(heap) = model.slot(&Role::Heap) {
        let value = law.grundy_formula(extent, budget)?.and_then(|formula| lowered(law, &formula, budget));
        return Ok(if let Some(Symbolic::Int(value)) = value { Some(heap.term().equals(&value)) } else { None });
    }
    let mut cases = Vec::new();
    let outcomes = &[Outcome::Lose, Outcome::Draw][..1 + usize::from(model.program.has_drawn_ends())];
    for (&mover, &outcome) in model.program.movers().iter().cartesian_product(outcomes) {
        let formula = law.formula(outcome, mover, extent, budget)?.and_then(|formula| lowered(law, &formula, budget));
        let Some(Symbolic::Bool(formula)) = formula else { return Ok(None) };
        let unless = |flag: Formula, set| if set { flag } else { !flag };
        let counts = if outcome == Outcome::Draw { !model.is_set(&Role::DrawWins) } else { Formula::Truth(true) };
        cases.push(Formula::all([unless(model.is_set(&Role::Mover), mover == Player::Second), counts, formula]));
    }
    Ok(Some(Formula::any(cases)))
}

/// Transitions with values for their choices, of which one wins wherever any move does. They spare a quantifier.
type Witnesses = Option<Vec<(usize, Vec<Term>)>>;

fn witnesses(law: &Law, budget: &Budget) -> Result<Witnesses> {
    let (model, mut found) = (law.model(), Vec::new());
    if model.slot(&Role::Heap).or(model.slot(&Role::DrawWins)).is_some() {
        return Ok(None);
    }
    for &mover in model.program.movers() {
        let Some(cases) = law.strategy(mover, budget)? else { return Ok(None) };
        for (case, (index, transition)) in cases.iter().cartesian_product(model.transitions.iter().enumerate()) {
            if transition.rule == Some(case.answer.rule) {
                let args = case.answer.args.iter().map(|arg| lowered(law, arg, budget)).collect::<Option<Vec<_>>>();
                let Some(choices) = args.and_then(|args| choices_for(transition, &args)) else { return Ok(None) };
                found.push((index, choices));
            }
        }
    }
    Ok(Some(found))
}

/// The choices that give `transition` these arguments, where each is an argument less what it is counted from.
fn choices_for(transition: &Transition, args: &[Symbolic]) -> Option<Vec<Term>> {
    let mut solved: Vec<Term> = Vec::new();
    for &choice in &transition.choices {
        let known =
            |track| transition.choices.iter().position(|&other| other == track).and_then(|at| solved.get(at).cloned());
        let value = transition.args.iter().zip(args).find_map(|pair| match pair {
            (Symbolic::Int(term), Symbolic::Int(wanted)) if term.parts().contains(&(Atom::Var(choice), Int::ONE)) => {
                Some(wanted.clone() - (term.clone() - Term::from(choice)).substitute(&known))
            }
            _ => None,
        });
        solved.push(value?);
    }
    Some(solved)
}

/// Every value that the choices of `transition` may take, if its conditions keep them few.
fn all_choices(transition: &Transition) -> Option<Vec<Vec<Term>>> {
    const MOST: i64 = 256;
    let count = |&choice: &Track| {
        let bound = |condition: &Formula| match condition {
            Formula::AtMostZero(term) if term.parts() == [(Atom::Var(choice), Int::ONE)] => {
                i64::try_from(Int::ONE - term.offset()).ok()
            }
            _ => None,
        };
        transition.allowed.conjuncts().iter().filter_map(bound).min()
    };
    let counts = transition.choices.iter().map(count).collect::<Option<Vec<_>>>()?;
    let few = counts.iter().copied().fold(1, i64::saturating_mul) <= MOST;
    few.then(|| counts.into_iter().map(|count| (0..count).map(Term::from)).multi_cartesian_product().collect())
}

fn apply(function: &str, args: impl IntoIterator<Item = String>) -> String {
    format!("({function} {})", args.into_iter().format(" "))
}

/// `(joint parts...)`, which SMT-LIB allows only for two or more.
fn join(joint: &str, neutral: &str, parts: impl IntoIterator<Item = String>) -> String {
    match parts.into_iter().at_most_one() {
        Ok(only) => only.unwrap_or(neutral.to_owned()),
        Err(parts) => apply(joint, parts),
    }
}

/// Rules' names never end in `!` and a number.
fn chosen(track: Track) -> String {
    format!("choice!{}", track.0)
}

fn declared(names: impl IntoIterator<Item = String>) -> String {
    format!("({})", names.into_iter().map(|name| format!("({name} Int)")).format(" "))
}

struct Script<'a> {
    law: &'a Law,
    vocabulary: Vocabulary,
    text: String,
}

impl Script<'_> {
    fn comment(&mut self, text: &str) {
        self.text += &(tame(&format!("; {text}")) + "\n");
    }

    fn position(&self) -> Vec<String> {
        self.vocabulary.numbers.iter().map(|(_, name)| name.clone()).collect()
    }

    /// A function of the position, applied to it.
    fn here(&self, function: &str) -> String {
        apply(function, self.position())
    }

    fn after(&self, function: &str, transition: &Transition) -> Option<String> {
        Some(apply(function, transition.next.iter().map(|next| self.term(next)).collect::<Option<Vec<_>>>()?))
    }

    /// `legal` or `wins` of a transition, applied to the position and to `choices`.
    fn of_move(&self, function: &str, index: usize, choices: impl IntoIterator<Item = String>) -> String {
        apply(&format!("{function}!{}", index + 1), self.position().into_iter().chain(choices))
    }

    fn define(&mut self, about: &str, name: &str, choices: &[Track], body: &str) {
        let parameters = declared(self.position().into_iter().chain(choices.iter().copied().map(chosen)));
        self.text.push('\n');
        self.comment(about);
        self.text += &format!("(define-fun {name} {parameters} Bool\n  {body})\n");
    }

    fn move_name(&self, transition: &Transition) -> String {
        transition
            .rule
            .map_or("in the Nim heap".to_owned(), |rule| format!("`{}`", self.law.model().program.moves[rule].name))
    }

    fn definitions(&mut self, losing: &Formula) -> Option<()> {
        let model = self.law.model();
        self.text += "(set-logic ALL)\n";
        let naturals = model.slots.iter().zip(self.position()).filter(|(slot, _)| slot.tracks().count() == 1);
        let exists = naturals.map(|(_, name)| format!("(>= {name} 0)")).chain([self.formula(&model.exists)?]);
        self.define("The positions that exist.", "is_position", &[], &join("and", "true", exists));
        let scope = format!("(and {} {})", self.here("is_position"), self.formula(self.law.scope())?);
        self.define("The positions that the law speaks of.", "in_scope", &[], &scope);
        let sets = [
            ("An end rule makes the mover lose.", "lost_at_once", &model.lost_at_once),
            ("An end rule makes the mover win.", "won_at_once", &model.won_at_once),
            ("Having no move would be a win.", "stuck_wins", &model.stuck_wins),
            ("The law: the mover loses.", "losing", losing),
        ];
        for (about, name, formula) in sets {
            self.define(about, name, &[], &self.formula(formula)?);
        }
        for (index, transition) in model.transitions.iter().enumerate() {
            let (name, choices) = (self.move_name(transition), transition.choices.iter().copied().map(chosen));
            let goes_on = format!("(not {}) (not {})", self.here("lost_at_once"), self.here("won_at_once"));
            let parts = [self.here("in_scope"), goes_on]
                .into_iter()
                .chain(choices.clone().map(|choice| format!("(>= {choice} 0)")));
            let legal =
                apply("and", parts.chain([self.formula(&transition.allowed)?, self.after("is_position", transition)?]));
            self.define(
                &format!("The move {name} is legal."),
                &format!("legal!{}", index + 1),
                &transition.choices,
                &legal,
            );
            let wins = format!("(and {} {})", self.of_move("legal", index, choices), self.after("losing", transition)?);
            self.define(
                "It also leaves a losing position.",
                &format!("wins!{}", index + 1),
                &transition.choices,
                &wins,
            );
        }
        let choices = model.transitions.iter().flat_map(|transition| &transition.choices).unique().copied().map(chosen);
        self.text.push('\n');
        self.text
            .extend(self.position().into_iter().chain(choices).map(|name| format!("(declare-const {name} Int)\n")));
        Some(())
    }

    fn check(&mut self, about: &str, given: &str, wanted: &str) {
        self.text.push('\n');
        self.comment(about);
        self.text += &format!("(push 1)\n(assert {given})\n(assert (not {wanted}))\n(check-sat)\n(pop 1)\n");
    }

    /// Whether some move is `legal`, or `wins`. Solvers are weak on quantifiers, so choices are listed where they are
    /// few or the `witnesses` name them.
    fn some_move(&self, function: &str, witnesses: &Witnesses) -> Option<String> {
        let mut each = Vec::new();
        for (index, transition) in self.law.model().transitions.iter().enumerate() {
            let own = |witnesses: &Vec<(usize, Vec<Term>)>| {
                witnesses.iter().filter(|witness| witness.0 == index).map(|witness| witness.1.clone()).collect()
            };
            let Some(listed) = witnesses.as_ref().map(own).or_else(|| all_choices(transition)) else {
                let choices = transition.choices.iter().copied().map(chosen);
                each.push(format!("(exists {} {})", declared(choices.clone()), self.of_move(function, index, choices)));
                continue;
            };
            for choices in listed {
                let choices = choices.iter().map(|choice| self.term(choice)).collect::<Option<Vec<_>>>()?;
                each.push(self.of_move(function, index, choices));
            }
        }
        Some(join("or", "false", each))
    }

    fn obligations(&mut self, claimed: Option<Formula>, witnesses: Witnesses) -> Option<()> {
        let model = self.law.model();
        let [scope, losing, lost, won, stuck] =
            ["in_scope", "losing", "lost_at_once", "won_at_once", "stuck_wins"].map(|set| self.here(set));
        if !model.assumptions.is_empty() {
            let assumed = Formula::all(model.assumptions.iter().map(|assumption| assumption.1.clone()));
            let start = format!("(and {} {})", self.here("is_position"), self.formula(&assumed)?);
            self.check("The law speaks of every start.", &start, &scope);
            if let Some(claimed) = claimed {
                let same = format!("(= {losing} {})", self.formula(&claimed)?);
                self.check("For starts, it is the formula that is reported.", &start, &same);
            }
        }
        for fault in &model.faults {
            self.check(&format!("It never happens that {}.", fault.what), &scope, &self.formula(&!fault.when.clone())?);
        }
        let agrees = format!("(and (=> {lost} {losing}) (=> {won} (not {losing})))");
        self.check("Where an end rule holds, the law agrees with it.", &scope, &agrees);
        for (index, transition) in model.transitions.iter().enumerate() {
            let name = self.move_name(transition);
            let legal = self.of_move("legal", index, transition.choices.iter().copied().map(chosen));
            self.check(&format!("The move {name} stays in scope."), &legal, &self.after("in_scope", transition)?);
            self.check(
                "It lowers a measure that cannot fall for ever, so play ends.",
                &legal,
                &self.falls(transition)?,
            );
            let escapes = format!("(not {})", self.after("losing", transition)?);
            self.check(
                "From a losing position it leads to a winning one.",
                &format!("(and {legal} {losing})"),
                &escapes,
            );
        }
        let open = format!("{scope} (not {lost}) (not {won})");
        let mut wins = self.some_move("wins", &witnesses)?;
        if model.stuck_wins != Formula::Truth(false) {
            let moves = self.some_move("legal", &None)?;
            self.check(
                "Where being stuck would win, a losing position has a move.",
                &format!("(and {open} {losing} {stuck})"),
                &moves,
            );
            wins = format!("(or {wins} (and {stuck} (not {moves})))");
        }
        self.check("Every other position has a move to a losing one.", &format!("(and {open} (not {losing}))"), &wins);
        Some(())
    }

    /// That `transition` lowers one level of the measure, from no less than its floor, and keeps those before it.
    fn falls(&self, transition: &Transition) -> Option<String> {
        let (model, measure) = (self.law.model(), self.law.measure());
        let next = transition.next.iter().map(|next| self.term(next)).collect::<Option<Vec<_>>>()?;
        let moved = self.position().iter().zip(next).map(|(name, next)| format!("({name} {next})")).join(" ");
        let floors = measure.levels.iter().map(|level| level.floor.clone()).chain(std::iter::repeat(Int::ZERO));
        let mut levels = measure.terms(model).into_iter().zip(floors).collect_vec().into_iter().rev();
        levels.try_fold("false".to_owned(), |later, (level, floor)| {
            let (before, floor) = (self.term(&level)?, self.term(&floor.into())?);
            let after = format!("(let ({moved}) {before})");
            let falls = format!("(and (< {after} {before}) (>= {before} {floor}))");
            Some(if later == "false" { falls } else { format!("(or {falls} (and (= {after} {before}) {later}))") })
        })
    }

    fn term(&self, term: &Term) -> Option<String> {
        let side = |side: &Term| {
            let scaled = |(atom, factor): &(Atom, Int)| {
                self.atom(atom).map(|atom| if factor.is_one() { atom } else { format!("(* {factor} {atom})") })
            };
            let constant = (!side.offset().is_zero()).then(|| Some(side.offset().to_string()));
            Some(join("+", "0", side.parts().iter().map(scaled).chain(constant).collect::<Option<Vec<_>>>()?))
        };
        let [added, subtracted] = sides(term);
        if subtracted == Term::default() { side(&added) } else { Some(apply("-", [side(&added)?, side(&subtracted)?])) }
    }

    fn atom(&self, atom: &Atom) -> Option<String> {
        Some(match (self.vocabulary.name(atom), atom) {
            (Some(name), _) => name.to_owned(),
            (_, Atom::Var(track)) => {
                self.vocabulary.half(*track).map_or(Some(chosen(*track)), |half| self.term(&half))?
            }
            (_, Atom::Choice(choice)) => {
                apply("ite", [self.formula(&choice.0)?, self.term(&choice.1)?, self.term(&choice.2)?])
            }
            (_, Atom::Quotient(term, divisor)) => format!("(div {} {divisor})", self.term(term)?),
            (_, Atom::Remainder(term, divisor)) => format!("(mod {} {divisor})", self.term(term)?),
            (_, Atom::Bits(..) | Atom::Root(..)) => return None,
        })
    }

    fn formula(&self, formula: &Formula) -> Option<String> {
        let compare = |symbol, term| {
            let [added, subtracted] = sides(term);
            Some(apply(symbol, [self.term(&added)?, self.term(&subtracted)?]))
        };
        let each = |parts: &[Formula]| parts.iter().map(|part| self.formula(part)).collect::<Option<Vec<_>>>();
        Some(match formula {
            Formula::Truth(truth) => truth.to_string(),
            Formula::Zero(term) => compare("=", term)?,
            Formula::AtMostZero(term) => compare("<=", term)?,
            Formula::MultipleOf(modulus, term) => format!("(= (mod {} {modulus}) 0)", self.term(term)?),
            Formula::PowerOf(..) => return None,
            Formula::Not(inner) => apply("not", [self.formula(inner)?]),
            Formula::All(parts) => join("and", "true", each(parts)?),
            Formula::Any(parts) => join("or", "false", each(parts)?),
            Formula::Exists(tracks, body) => {
                let names = tracks.iter().copied().map(chosen);
                let parts = names.clone().map(|name| format!("(>= {name} 0)")).chain([self.formula(body)?]);
                format!("(exists {} {})", declared(names), apply("and", parts))
            }
        })
    }
}
