//! A law of linear arithmetic as a program: by formulas where they are known, and by its automata where not.

use foregone_automata::{Automaton, Formula, Term, Var as Track};
use foregone_rules::{Budget, Expr, Outcome, Player};
use itertools::Itertools;

use super::code::{Code, Kind};
use super::names::Vocabulary;
use super::{Result, inexpressible, lowered};
use crate::linear::{Extent, Law, Role, Symbolic};

/// The most columns of digits that the helper reads make a number of this size.
const LARGEST_WEIGHT: f64 = 1e30;

/// Adds to a move's arguments, given the index of its rule.
pub type Amend<'a> = &'a dyn Fn(usize, &mut Vec<String>);

pub struct Writer<'a> {
    pub law: &'a Law,
    pub budget: &'a Budget,
}

/// A condition, and what to return if it holds.
type Branch = (Formula, String);

impl Writer<'_> {
    /// Writes `outcome` and `winning_move`, and gives a line on each parameter that needs one.
    pub fn write(&self, code: &mut Code) -> Result<String> {
        let model = self.law.model();
        code.vocabulary = Vocabulary::of(model);
        let parameters = self.parameters(code);
        let (about, branches) = self.outcomes(code)?;
        code.function(&about, ("outcome", &parameters, Kind::Outcome), |code| match branches {
            Some(branches) => choose(code, branches, code.outcome(Outcome::Win)),
            None => self.run_outcome(code),
        })
        .ok_or_else(inexpressible)?;
        self.moves(code, "A move that wins, if there is one.", ("winning_move", &parameters), true, &|_, _| {})?;
        let flags = model.slots.iter().zip(&code.vocabulary.numbers).filter(|(slot, _)| slot.is_flag);
        let notes = flags.filter_map(|(slot, (_, name))| match (&slot.role, &model.program.players) {
            (Role::Value(_), _) => Some(format!("\n`{name}` is 1 for true and 0 for false.")),
            (Role::Mover, Some([first, second])) => Some(format!("\n`mover` is 0 for {first} and 1 for {second}.")),
            _ => None,
        });
        Ok(notes.collect())
    }

    pub fn parameters(&self, code: &Code) -> Vec<(String, Kind)> {
        let slots = self.law.model().slots.iter().zip(&code.vocabulary.numbers);
        let asked = slots.filter(|(slot, _)| matches!(slot.role, Role::Value(_) | Role::Mover));
        asked.map(|(_, (_, name))| (name.clone(), Kind::Number)).collect()
    }

    fn turn_of(&self, mover: Player) -> Formula {
        let second = self.law.model().is_set(&Role::Mover);
        if mover == Player::Second { second } else { !second }
    }

    /// A condition of the rules' language as a formula that `code` can write.
    fn writable(&self, code: &mut Code, condition: Option<Expr>) -> Option<Formula> {
        let Symbolic::Bool(formula) = lowered(self.law, &condition?, self.budget)? else { return None };
        code.formula(&formula).map(|_| formula)
    }

    /// What `outcome` does, in words, and its cases if all have formulas.
    fn outcomes(&self, code: &mut Code) -> Result<(String, Option<Vec<Branch>>)> {
        let program = &self.law.model().program;
        let about = "How the game goes for the player to move.".to_owned();
        let (mut words, mut branches) = (about.clone(), Vec::new());
        let outcomes = &[Outcome::Lose, Outcome::Draw][..1 + usize::from(program.has_drawn_ends())];
        for (&mover, &outcome) in program.movers().iter().cartesian_product(outcomes) {
            let condition = self.law.formula(outcome, mover, Extent::Play, self.budget)?;
            let Some(formula) = self.writable(code, condition.clone()) else { return Ok((about, None)) };
            let who = program.players.as_ref().map_or("The mover", |names| &names[mover as usize]);
            words.extend(
                condition.map(|condition| format!("\n{who} {outcome}s exactly when {}.", program.show(&condition))),
            );
            branches.push((self.turn_of(mover).and(&formula), code.outcome(outcome)));
        }
        Ok((words, Some(branches)))
    }

    fn run_outcome(&self, code: &mut Code) -> Option<String> {
        table(code, "The automaton of the losing positions.", "LOSING", self.law.automaton());
        let mut unless_lost = |draw_wins, outcome| {
            let run = self.run(code, "LOSING", self.law.automaton(), draw_wins, &[])?;
            code.when(&code.is_filled(&run, false), |code| code.exit(&code.outcome(outcome)));
            Some(())
        };
        unless_lost(false, Outcome::Win)?;
        if self.law.model().slot(&Role::DrawWins).is_some() {
            unless_lost(true, Outcome::Draw)?;
        }
        Some(code.outcome(Outcome::Lose))
    }

    /// The call that runs an automaton on the position, to find the `unknown` tracks.
    pub fn run(
        &self,
        code: &mut Code,
        name: &str,
        set: &Automaton,
        draw_wins: bool,
        unknown: &[Track],
    ) -> Option<String> {
        let model = self.law.model();
        let is = |role, track| model.slot(&role).is_some_and(|slot| slot.tracks().contains(&track));
        let value = |&track: &Track| match track {
            _ if unknown.contains(&track) => Term::from(-1),
            _ if is(Role::DrawWins, track) => i64::from(draw_wins).into(),
            _ if is(Role::Skips, track) => Term::default(),
            _ => track.into(),
        };
        let known: Option<Vec<_>> = set.tracks().iter().map(|track| code.term(&value(track))).collect();
        Some(format!("complete({name}, {})", code.list(&known?)))
    }

    /// Writes a function that gives a winning move. If it is not `wary`, the caller knows that there is one.
    pub fn moves(
        &self,
        code: &mut Code,
        about: &str,
        (name, parameters): (&str, &[(String, Kind)]),
        wary: bool,
        amend: Amend,
    ) -> Result<()> {
        let signature = (name, parameters, Kind::MaybeMove);
        let written = match self.strategy(code, wary, amend)? {
            Some(branches) => code.function(about, signature, |code| {
                if wary {
                    let call = format!("outcome({})", parameters.iter().map(|parameter| &parameter.0).format(", "));
                    code.when(&format!("{call} != {}", code.outcome(Outcome::Win)), |code| code.exit(&code.no_move()));
                }
                choose(code, branches, code.no_move())
            }),
            None => {
                let winners = self.law.winning_moves(self.budget)?;
                code.function(about, signature, |code| self.run_moves(code, &winners, amend))
            }
        };
        written.ok_or_else(inexpressible)
    }

    /// The cases of a strategy for won positions, if all have formulas.
    fn strategy(&self, code: &mut Code, wary: bool, amend: Amend) -> Result<Option<Vec<Branch>>> {
        let (program, mut branches) = (&self.law.model().program, Vec::new());
        for &mover in program.movers() {
            let over = if wary { self.law.already_won(mover, self.budget)? } else { Some(Expr::bool(false)) };
            let (Some(over), Some(cases)) = (self.writable(code, over), self.law.strategy(mover, self.budget)?) else {
                return Ok(None);
            };
            branches.push((self.turn_of(mover).and(&over), code.no_move()));
            for case in cases {
                let args: Option<Vec<_>> =
                    case.answer.args.iter().map(|arg| lowered(self.law, arg, self.budget)).collect();
                let play = args.and_then(|args| self.play(code, case.answer.rule, &args, amend));
                let Some((when, play)) = self.writable(code, case.when).zip(play) else { return Ok(None) };
                branches.push((self.turn_of(mover).and(&when), play));
            }
        }
        Ok(Some(branches))
    }

    /// A move as a value. One that the rules do not have, as that of an added heap, is no move.
    fn play(&self, code: &mut Code, rule: usize, args: &[Symbolic], amend: Amend) -> Option<String> {
        let name = &self.law.model().program.moves[rule].name;
        if name.is_empty() {
            return Some(code.no_move());
        }
        let mut numbers = Vec::new();
        args.iter().try_for_each(|arg| flatten(arg, &mut numbers))?;
        let mut args = numbers.iter().map(|number| code.term(number)).collect::<Option<_>>()?;
        amend(rule, &mut args);
        Some(code.some_move(name, &args))
    }

    fn run_moves(&self, code: &mut Code, winners: &[Automaton], amend: Amend) -> Option<String> {
        let model = self.law.model();
        for (number, (transition, winners)) in (1..).zip(model.transitions.iter().zip(winners)) {
            let named = |&rule: &usize| !winners.is_empty() && !model.program.moves[rule].name.is_empty();
            let Some(rule) = transition.rule.filter(named) else { continue };
            let (name, found) = (format!("WINS_{number}"), format!("found_{number}_"));
            let about = format!(
                "The automaton of the positions and choices with which `{}` wins.",
                model.program.moves[rule].name
            );
            table(code, &about, &name, winners);
            let run = self.run(code, &name, winners, false, &transition.choices)?;
            code.bind(&found, &run, false);
            let known = code.vocabulary.numbers.len();
            for &choice in &transition.choices {
                let place = winners.tracks().iter().position(|&track| track == choice);
                code.vocabulary
                    .numbers
                    .push((choice.into(), place.map_or("0".to_owned(), |place| format!("{found}[{place}]"))));
            }
            let play = self.play(code, rule, &transition.args, amend)?;
            code.vocabulary.numbers.truncate(known);
            code.when(&code.is_filled(&found, true), |code| code.exit(&play));
        }
        Some(code.no_move())
    }
}

/// Returns the value of the first branch that applies, and gives the result for the end of the function.
fn choose(code: &mut Code, branches: Vec<Branch>, otherwise: String) -> Option<String> {
    for (condition, value) in branches {
        match condition {
            Formula::Truth(true) => return Some(value),
            Formula::Truth(false) => {}
            _ => code.formula(&condition).map(|condition| code.when(&condition, |code| code.exit(&value)))?,
        }
    }
    Some(otherwise)
}

/// Appends the numbers of a value, with truth values as 0 and 1.
fn flatten(value: &Symbolic, numbers: &mut Vec<Term>) -> Option<()> {
    match value {
        Symbolic::Int(term) => numbers.push(term.clone()),
        Symbolic::Bool(truth) => numbers.push(Term::choice(truth.clone(), 1.into(), 0.into())),
        Symbolic::List(items) | Symbolic::Tuple(items) => items.iter().try_for_each(|item| flatten(item, numbers))?,
        Symbolic::Fixed(value) if value.letters().is_empty() => {
            value.items().iter().try_for_each(|item| flatten(&item.clone().into(), numbers))?;
        }
        Symbolic::Fixed(_) => return None,
    }
    Some(())
}

/// Declares an automaton as the table that the helper `complete` runs.
pub fn table(code: &mut Code, about: &str, name: &str, set: &Automaton) {
    let (layers, radix) = (set.tracks().len(), set.numeration().radix());
    // Each layer's dead node becomes row 0, and the others follow layer by layer.
    let before = |layer: usize| (0..layer).map(|earlier| set.width(earlier) - 1).sum::<usize>();
    let mut rows = vec![0; (1 + radix) * (1 + usize::from(set.is_empty()))];
    for layer in 0..layers {
        let next = before((layer + 1) % layers);
        for node in 1..set.width(layer) as u32 {
            rows.push(usize::from(layer == 0 && set.is_accepting(node)));
            rows.extend((0..radix).map(|digit| set.step(layer, node, digit) as usize).map(|to| to + next * to.min(1)));
        }
    }
    code.table(about, name, &rows);
    code.helpers.insert("complete");
    (code.numeration, code.largest) = (set.numeration(), code.largest.max(LARGEST_WEIGHT));
}
