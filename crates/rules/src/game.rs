//! What rules mean: which positions exist, how they end, and which moves they have.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;

use crate::eval::{Evaluator, Flow, GO_ON};
use crate::{
    Board, Budget, Ending, Endless, Error, Expr, Int, Outcome, Player, Position, Program, Query, Result, Statement,
    Step, Value, Var, Verdict, limits,
};

/// Rules with their givens fixed. [`Query::game`] makes one.
#[derive(Clone, Debug)]
pub struct Game {
    /// The rules.
    pub program: Arc<Program>,
    /// A value for each given.
    pub givens: Arc<[Value]>,
    /// What evaluation may spend.
    pub budget: Budget,
}

impl Game {
    /// The same givens and budget under rules that `change` has edited.
    #[must_use]
    pub fn changed(&self, change: impl FnOnce(&mut Program)) -> Game {
        let mut program = Program::clone(&self.program);
        change(&mut program);
        Game { program: Arc::new(program), ..self.clone() }
    }

    fn evaluator(&self, values: &[Value]) -> Evaluator<'_> {
        Evaluator::new(&self.program.functions, &self.givens, values, &self.budget)
    }

    /// The value of `expr` when the position variables have `values`.
    pub fn eval(&self, expr: &Expr, values: &[Value]) -> Result<Value> {
        self.evaluator(values).eval(expr).map_err(|error| self.located(error, values))
    }

    fn located(&self, error: Error, values: &[Value]) -> Error {
        let error = error.within(&self.program.source);
        if values.is_empty() {
            error
        } else {
            error.note(format!("in the position {}", self.program.show_values(values)))
        }
    }

    /// The position that `query` asks about: its values, then the defaults, checked against `require` and `assume`.
    pub fn start(&self, query: &Query) -> Result<Position> {
        let program = &self.program;
        let board = match &program.start {
            Some(parts) if !query.sets_position() => {
                let parts = self.eval(parts, &[])?;
                let admit = |part: &Value| {
                    program
                        .position
                        .iter()
                        .zip(part.items())
                        .try_for_each(|(variable, value)| variable.admit(value))?;
                    Ok(part.items().to_vec())
                };
                Board::Sum(parts.items().iter().map(admit).collect::<Result<_>>()?)
            }
            _ => {
                let mut values = Vec::with_capacity(program.position.len());
                for index in 0..program.position.len() {
                    values.push(query.value_or_default(Var::Position(index), |default| self.eval(default, &values))?);
                }
                Board::Single(values)
            }
        };
        for values in board.parts() {
            for (conditions, what) in [(&program.requires, "does not exist"), (&program.assumes, "is not a start")] {
                for condition in conditions.iter().flat_map(Expr::conjuncts) {
                    if !self.eval(condition, values)?.bool() {
                        let message = format!("the position {} {what}: it fails this", program.show_values(values));
                        return Err(Error::invalid(message).at(condition.span).within(&program.source));
                    }
                }
            }
        }
        Ok(Position { board, mover: query.mover() })
    }

    /// Whether a position with these values exists, by `nat` and `require`.
    pub fn exists(&self, values: &[Value]) -> Result<bool> {
        self.evaluator(values).exists(&self.program).map_err(|error| self.located(error, values))
    }

    /// Whether a position with these values exists and may be a start.
    pub fn is_start(&self, values: &[Value]) -> Result<bool> {
        let assumed =
            || self.evaluator(values).finds(false, &self.program.assumes).map_err(|e| self.located(e, values));
        Ok(self.exists(values)? && !assumed()?)
    }

    /// Who wins after how many moves, if the rules set such a limit.
    pub fn move_limit(&self) -> Result<Option<(Player, u64)>> {
        let Endless::After(winner, count) = &self.program.endless else { return Ok(None) };
        let value = self.eval(count, &[])?;
        let moves = value.to_i64().and_then(|moves| u64::try_from(moves).ok()).ok_or_else(|| {
            self.located(
                Error::invalid(format!("{} is not a possible number of moves", value.abridged())).at(count.span),
                &[],
            )
        })?;
        Ok(Some((*winner, moves)))
    }

    /// What the first end rule that holds decides. None does in a sum, where `lose if` only stills its own part.
    pub fn end_rule(&self, position: &Position) -> Result<Option<Ending>> {
        let Board::Single(values) = &position.board else { return Ok(None) };
        self.evaluator(values).end_rule(&self.program, position.mover).map_err(|error| self.located(error, values))
    }

    /// How the game stands if it is over, by an end rule or for want of a move. It knows nothing of a move limit.
    pub fn ending(&self, position: &Position) -> Result<Option<Ending>> {
        if let Some(ending) = self.end_rule(position)? {
            return Ok(Some(ending));
        }
        let stuck =
            if self.program.is_scoring() { Ending::Scored(Int::ZERO) } else { Ending::Decided(self.program.stuck) };
        Ok(self.find_step(position, |_| Ok::<_, Error>(true))?.is_none().then_some(stuck))
    }

    /// Every legal move, in the order of the rules. A finished game has none.
    pub fn steps(&self, position: &Position) -> Result<Vec<Step>> {
        let (mut steps, mut lease) = (Vec::new(), self.budget.lease());
        self.find_step(position, |step| {
            let values = step.to.board.parts().iter().flatten().map(|value| 1 + value.length()).sum::<usize>();
            lease.resize(lease.bytes() + 4 * size_of::<Step>() + values * size_of::<Value>())?;
            steps.push(step.clone());
            Ok::<_, Error>(false)
        })?;
        Ok(steps)
    }

    /// The first legal move, in the order of the rules, that `accept` accepts.
    pub fn find_step<E: From<Error>>(
        &self,
        position: &Position,
        mut accept: impl FnMut(&Step) -> Result<bool, E>,
    ) -> Result<Option<Step>, E> {
        let mut found = Ok(None);
        let mut visit = |step: Step| {
            found = accept(&step).map(|accepted| accepted.then_some(step));
            if let Ok(None) = found { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        for part in 0..position.board.parts().len() {
            if (Turn { game: self, position, part, narrow: false }).visit(&mut visit)?.is_break() {
                break;
            }
        }
        found
    }

    /// The move `rule` with `args` in the given part, if it is legal. A range is not walked to find an argument in it.
    pub fn step(&self, position: &Position, part: usize, rule: usize, args: &[Value]) -> Result<Option<Step>> {
        let (Some(values), Some(declared)) = (position.board.parts().get(part), self.program.moves.get(rule)) else {
            return Ok(None);
        };
        let mut evaluator = self.evaluator(values);
        let mut attempt = || {
            let open = declared.is_open_to(position.mover) && declared.parameters.len() == args.len();
            if !open || evaluator.end_rule(&self.program, position.mover)?.is_some() {
                return Ok(None);
            }
            for (parameter, arg) in declared.parameters.iter().zip(args) {
                if !evaluator.offers(&parameter.domain, arg)? {
                    return Ok(None);
                }
                evaluator.locals.push((parameter.local, arg.clone()));
            }
            Turn { game: self, position, part, narrow: false }.attempt(&mut evaluator, rule)
        };
        attempt().map_err(|error| self.located(error, values))
    }

    /// The error that compiled code ran into while it expanded `position`, found again with all its circumstances.
    pub fn explain_fault(&self, position: &Position) -> Error {
        let replay =
            |narrow| Turn { game: self, position, part: 0, narrow }.visit(&mut |_| ControlFlow::Continue(())).err();
        match replay(true) {
            // Compiled code may have got past a large constant, and failed for a better reason.
            Some(overflow @ Error::TooLarge(_)) => {
                let brief = Game { budget: self.budget.within(std::time::Duration::from_millis(200)), ..self.clone() };
                let wide = brief.find_step(position, |_| Ok(false)).err();
                wide.filter(|error| matches!(error, Error::Invalid(_))).unwrap_or(overflow)
            }
            Some(error) => error,
            None => self.located(limits::overflow(), position.board.parts().first().map_or(&[], Vec::as_slice)),
        }
    }
}

/// The moves in one part of a position.
struct Turn<'a> {
    game: &'a Game,
    position: &'a Position,
    part: usize,
    narrow: bool,
}

impl Turn<'_> {
    fn values(&self) -> &[Value] {
        &self.position.board.parts()[self.part]
    }

    fn visit(&self, visit: &mut dyn FnMut(Step) -> ControlFlow<()>) -> Flow {
        let program = &self.game.program;
        let mut evaluator = self.game.evaluator(self.values());
        evaluator.narrow = self.narrow;
        let mut all = || {
            if evaluator.end_rule(program, self.position.mover)?.is_none() {
                for rule in program.moves.iter().positions(|rule| rule.is_open_to(self.position.mover)) {
                    if self.choose(&mut evaluator, rule, 0, visit)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            GO_ON
        };
        all().map_err(|error| self.game.located(error, self.values()))
    }

    /// Tries every value of the parameters after the first `chosen`.
    fn choose(
        &self,
        evaluator: &mut Evaluator,
        rule: usize,
        chosen: usize,
        visit: &mut dyn FnMut(Step) -> ControlFlow<()>,
    ) -> Flow {
        match self.game.program.moves[rule].parameters.get(chosen) {
            Some(parameter) => evaluator.for_each_bound(parameter.local, &parameter.domain, &mut |evaluator| {
                self.choose(evaluator, rule, chosen + 1, visit)
            }),
            None => Ok(self.attempt(evaluator, rule)?.map_or(ControlFlow::Continue(()), visit)),
        }
    }

    /// Makes the move whose parameters are bound, if it is legal, and leaves the evaluator as it was.
    fn attempt(&self, evaluator: &mut Evaluator, rule: usize) -> Result<Option<Step>> {
        let program = &self.game.program;
        let declared = &program.moves[rule];
        let bound = evaluator.locals.len();
        let result = match evaluator.holds(&declared.guard) {
            Ok(false) => return Ok(None),
            guard => guard.and_then(|_| self.apply(evaluator, rule)),
        };
        evaluator.locals.truncate(bound);
        evaluator.position.clear();
        evaluator.position.extend_from_slice(self.values());
        let args = || {
            let bound = |local| evaluator.locals.iter().rfind(|(known, _)| *known == local);
            declared.parameters.iter().filter_map(|parameter| Some(bound(parameter.local)?.1.clone())).collect_vec()
        };
        match result {
            Ok(step) => Ok(step.map(|step| Step { args: args(), ..step })),
            Err(error) => Err(error.note(format!("during the move {}", program.show_move(rule, &args())))),
        }
    }

    fn apply(&self, evaluator: &mut Evaluator, rule: usize) -> Result<Option<Step>> {
        let program = &self.game.program;
        let (mut gain, mut again, mut split) = (Int::ZERO, false, None);
        for statement in &program.moves[rule].body {
            let value = evaluator.eval(statement.expr())?;
            match statement {
                Statement::Let(local, _) => evaluator.locals.push((*local, value)),
                Statement::Assign(index, _) => evaluator.position[*index] = value,
                Statement::Gain(_) => gain += value.int(),
                Statement::Again(_) => again |= value.bool(),
                Statement::Split(_) => split = Some(value.items().iter().map(|part| part.items().to_vec()).collect()),
            }
        }
        let left = split.map_or_else(|| Board::Single(evaluator.position.clone()), Board::Sum);
        for values in left.parts() {
            evaluator.position.clone_from(values);
            if !evaluator.exists(program)? {
                return Ok(None);
            }
        }
        let board = match &self.position.board {
            Board::Single(_) => left,
            Board::Sum(parts) => Board::Sum([&parts[..self.part], left.parts(), &parts[self.part + 1..]].concat()),
        };
        let to = Position { board, mover: program.next_mover(self.position.mover, again) };
        Ok(Some(Step { rule, args: Vec::new(), part: self.part, to, gain, again }))
    }
}

impl Evaluator<'_> {
    fn exists(&mut self, program: &Program) -> Result<bool> {
        let typed = program.position.iter().zip(&self.position).all(|(variable, value)| value.has_type(&variable.ty));
        Ok(typed && !self.finds(false, &program.requires)?)
    }

    fn end_rule(&mut self, program: &Program, mover: Player) -> Result<Option<Ending>> {
        for end in &program.ends {
            if self.holds(&end.condition)? {
                return Ok(Some(match &end.verdict {
                    Verdict::Scores(player, points) => Ending::Scored(
                        self.eval(points)?.int() * if *player == mover { Int::ONE } else { Int::NEG_ONE },
                    ),
                    verdict => Ending::Decided(verdict.outcome(mover).unwrap_or(Outcome::Draw)),
                }));
            }
        }
        Ok(None)
    }

    /// Whether `item` is among the values of `domain`.
    fn offers(&mut self, domain: &Expr, item: &Value) -> Result<bool> {
        if let crate::Kind::Range(lo, hi) = &domain.kind {
            return Ok((self.eval(lo)?..=self.eval(hi)?).contains(item));
        }
        let mut compare = |_: &mut Self, offered| if offered == *item { Ok(ControlFlow::Break(())) } else { GO_ON };
        Ok(self.for_each(domain, &mut compare)?.is_break())
    }
}
