//! Checking a whole file.

use std::sync::Arc;

use itertools::Itertools;

use super::expressions::as_collection;
use super::{Checker, Signature, coherence};
use crate::syntax::tree::{self, Declaration, Def, Form, Name};
use crate::{
    Claim, End, Endless, Error, Expr, Function, Move, Outcome, Parameter, Player, Program, Result, Source, Type, Var,
    Variable, Verdict, limits,
};

/// The declarations that the rest of a file can refer to, wherever they stand.
#[derive(Default)]
struct Outline<'f, 'a> {
    players: Option<[Name<'a>; 2]>,
    variables: Vec<(Var, &'f tree::Variable<'a>)>,
    defs: Vec<&'f Def<'a>>,
}

pub(crate) fn program(source: &Arc<Source>, file: &[Declaration]) -> Result<Program> {
    let outline = Outline::of(file)?;
    let mut checker = Checker::default();
    checker.infer(&outline);
    let mut program = Program {
        source: source.clone(),
        title: None,
        players: outline.players.map(|names| names.map(|name| name.text.to_owned())),
        givens: Vec::new(),
        position: Vec::new(),
        requires: Vec::new(),
        assumes: Vec::new(),
        functions: Vec::new(),
        ends: Vec::new(),
        stuck: Outcome::Lose,
        endless: Endless::Draw,
        moves: Vec::new(),
        start: None,
        claims: Vec::new(),
        locals: Vec::new(),
    };
    for &(var, written) in &outline.variables {
        let variable = checker.variable(written)?;
        if let Var::Given(_) = var { &mut program.givens } else { &mut program.position }.push(variable);
    }
    for (index, def) in outline.defs.iter().enumerate() {
        let function = checker.def(def)?;
        if function.body.ty != checker.functions[index].result || function.body.ty == Type::Never {
            let error = Error::invalid(format!("cannot infer the result type of `{}`", function.name));
            return Err(error.at(def.name.span).help("a recursive function needs a case that does not recurse"));
        }
        program.functions.push(function);
    }
    for declaration in file {
        checker
            .scoped(|checker| checker.declare(&declaration.form, &mut program))
            .map_err(|e| e.at(declaration.span))?;
    }
    program.locals = checker.locals;
    coherence::mark_recursion(&mut program);
    coherence::check(&program, file)?;
    Ok(program)
}

impl<'f, 'a> Outline<'f, 'a> {
    fn of(file: &'f [Declaration<'a>]) -> Result<Self> {
        let mut outline = Self::default();
        let (mut givens, mut position) = (0.., 0..);
        for declaration in file {
            match &declaration.form {
                Form::Players(names) => outline.players = Some(*names),
                Form::Givens(all) => {
                    outline.variables.extend(all.iter().zip(&mut givens).map(|(v, i)| (Var::Given(i), v)))
                }
                Form::Position(all) => {
                    outline.variables.extend(all.iter().zip(&mut position).map(|(v, i)| (Var::Position(i), v)));
                }
                Form::Def(def) => outline.defs.push(def),
                _ => {}
            }
        }
        if position.start == 0 {
            let error = Error::invalid("the rules declare no position");
            return Err(error.help("name the state of the game in a line such as `position n: nat`"));
        }
        let variables = || outline.variables.iter().map(|(_, variable)| variable.name);
        if let Some(name) = variables().find(|name| name.text == "mover") {
            return Err(Error::invalid("`mover` is reserved for saying who starts").at(name.span));
        }
        for (what, count) in [("variables", outline.variables.len()), ("functions", outline.defs.len())] {
            if count > limits::DECLARATIONS {
                return Err(limits::too_many_declared(what));
            }
        }
        distinct(variables())?;
        distinct(outline.players.into_iter().flatten())?;
        distinct(outline.defs.iter().map(|def| def.name))?;
        Ok(outline)
    }
}

fn distinct<'a>(names: impl Iterator<Item = Name<'a>>) -> Result<()> {
    match names.duplicates_by(|name| name.text).next() {
        Some(name) => Err(Error::invalid(format!("`{}` is declared twice", name.text)).at(name.span)),
        None => Ok(()),
    }
}

impl Checker {
    /// Brings variables and functions into scope. Types that are not written start as `Never`, and grow until they
    /// are stable, since functions and defaults may refer to each other in any order.
    fn infer(&mut self, outline: &Outline) {
        for &(var, variable) in &outline.variables {
            self.names
                .push((variable.name.text.to_owned(), Expr::var(var, variable.ty.as_ref().unwrap_or(&Type::Never))));
        }
        self.functions.extend(outline.defs.iter().map(|def| Signature {
            name: def.name.text.to_owned(),
            parameters: def.parameters.iter().map(|(_, ty)| ty.clone()).collect(),
            result: Type::Never,
        }));
        self.lenient = true;
        let mut growing = true;
        while growing && self.built <= limits::EXPRESSIONS {
            growing = false;
            let mut widen = |known: &mut Type, found: Result<Expr>| {
                if let Some(wider) = found.ok().and_then(|expr| known.join(&expr.ty)).filter(|wider| wider != known) {
                    (*known, growing) = (wider, true);
                }
            };
            for (index, (_, variable)) in outline.variables.iter().enumerate() {
                if let (None, Some(default)) = (&variable.ty, &variable.default) {
                    let found = self.expr(default);
                    widen(&mut self.names[index].1.ty, found);
                }
            }
            // Up and then down, so that a chain of calls in either direction settles in one pass.
            let defs = outline.defs.iter().enumerate();
            for (index, def) in defs.clone().chain(defs.rev()) {
                let found = self.def(def).map(|function| function.body);
                widen(&mut self.functions[index].result, found);
            }
        }
        self.lenient = false;
        // Only rules whose types never settled keep these passes on their account.
        self.built = if growing { self.built } else { 0 };
        self.locals.clear();
    }

    fn variable(&mut self, written: &tree::Variable) -> Result<Variable> {
        let Name { text, span } = written.name;
        let ty = written.ty.clone().map_or_else(|| self.look_up(written.name).map(|var| var.ty), Ok)?;
        let default = written.default.as_ref().map(|default| self.expr(default)).transpose()?;
        if ty.mentions(&Type::Never) {
            let error = Error::invalid(format!("cannot infer the type of `{text}` from its default")).at(span);
            return Err(error.help(format!("write it out, as in `{text}: [nat] = []`")));
        }
        let default = default.map(|default| super::conform(default, &ty)).transpose()?;
        Ok(Variable { name: text.to_owned(), ty, default, span })
    }

    fn def(&mut self, def: &Def) -> Result<Function> {
        distinct(def.parameters.iter().map(|&(name, _)| name))?;
        self.scoped(|checker| {
            let parameters =
                def.parameters.iter().map(|(name, ty)| (checker.bind(name.text, ty), ty.clone())).collect();
            Ok(Function {
                name: def.name.text.to_owned(),
                parameters,
                body: checker.expr(&def.body)?,
                recursive: false,
            })
        })
    }

    fn declare(&mut self, form: &Form, program: &mut Program) -> Result<()> {
        let player = |name: &Name| program.player(name.text).map_err(|error| error.at(name.span));
        match form {
            Form::Players(_) | Form::Givens(_) | Form::Position(_) | Form::Def(_) => {}
            Form::Title(title) => program.title = Some(title.clone()),
            Form::Require(condition) => program.requires.push(self.condition(condition)?),
            Form::Assume(condition) => program.assumes.push(self.condition(condition)?),
            Form::MoverIf(outcome, condition) => {
                program.ends.push(End { verdict: Verdict::Mover(*outcome), condition: self.condition(condition)? });
            }
            Form::WinsIf(name, condition) => {
                let verdict = Verdict::Wins(player(name)?);
                program.ends.push(End { verdict, condition: self.condition(condition)? });
            }
            Form::ScoresIf(name, score, condition) => {
                let verdict = Verdict::Scores(player(name)?, self.number(score)?);
                program.ends.push(End { verdict, condition: self.condition(condition)? });
            }
            Form::Stuck(outcome) => program.stuck = *outcome,
            Form::Forever(name) => program.endless = Endless::Forever(player(name)?),
            Form::After(name, count) => program.endless = Endless::After(player(name)?, self.number(count)?),
            Form::Move(rule) => {
                let owner = rule.owner.as_ref().map(player).transpose()?;
                let rule = self.rule(rule, owner, &program.position)?;
                program.moves.push(rule);
            }
            Form::Start(parts) => program.start = Some(self.parts(parts, &program.position)?),
            Form::ClaimLosing(condition) => program.claims.push(Claim::Losing(self.condition(condition)?)),
            Form::ClaimGrundy(value) => program.claims.push(Claim::Grundy(self.number(value)?)),
            Form::ClaimScore(value) => program.claims.push(Claim::Score(self.number(value)?)),
        }
        Ok(())
    }

    fn rule(&mut self, rule: &tree::Move, owner: Option<Player>, position: &[Variable]) -> Result<Move> {
        distinct(rule.parameters.iter().map(|&(name, _)| name))?;
        if rule.parameters.len() > limits::NESTING {
            return Err(limits::too_deep().at(rule.name.span));
        }
        let mut parameters = Vec::new();
        for (name, domain) in &rule.parameters {
            let (domain, element) = as_collection(self.expr(domain)?)?;
            parameters.push(Parameter { local: self.bind(name.text, &element), domain });
        }
        let guard = rule.guard.as_ref().map_or(Ok(Expr::bool(true)), |guard| self.condition(guard))?;
        let body = self.body(&rule.body, position)?;
        Ok(Move { name: rule.name.text.to_owned(), owner, parameters, guard, body, span: rule.name.span })
    }
}
