//! The child process.

use std::{
    io::{self, Write},
    mem, process,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use foregone_solver::{Cause, Error, Options, Program, Result, Session, Solver, rules::Stop};
use maud::{Markup, html};

use super::{Ask, Fault, Job, Reply, inspect, law, pattern, picture, play, values};

/// What the rules are called in errors.
const NAME: &str = "rules";
const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEMORY_LIMIT: usize = 2 << 30;
/// How long an idle child keeps its tables.
const REST: Duration = Duration::from_secs(120);

/// Answers the site's questions on standard input, and ends the process when that closes: so a site that is killed
/// leaves no solver running.
pub fn work() -> io::Result<()> {
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        _ = io::stdin().lines().map_while(io::Result::ok).try_for_each(|line| sender.send(line));
        process::exit(0)
    });
    let mut bench = Bench::new();
    loop {
        match jobs.recv_timeout(REST) {
            Err(RecvTimeoutError::Timeout) => bench = Bench::new(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok(line) => {
                let reply = bench.answer(&serde_json::from_str(&line)?);
                let reply =
                    reply.map_or_else(|error| failure(&error), |html| Reply { html: html.0, ..Reply::default() });
                writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?;
            }
        }
    }
}

/// The latest rules, and a solver that remembers them.
struct Bench {
    program: Option<Arc<Program>>,
    solver: Solver,
}

impl Bench {
    fn new() -> Bench {
        let usual = Options::default();
        let options =
            Options { time_limit: Some(TIME_LIMIT), memory_limit: MEMORY_LIMIT.min(usual.memory_limit), ..usual };
        Bench { program: None, solver: Solver::new(options) }
    }

    fn answer(&mut self, job: &Job) -> Result<Markup> {
        let program = match self.program.clone().filter(|known| known.source.text == job.rules) {
            Some(known) => known,
            None => {
                let program = Program::parse(NAME, &job.rules)?;
                *self = Bench { program: Some(program.clone()), ..Bench::new() };
                program
            }
        };
        let budget = self.solver.allowance();
        let start = || values::filled(values::typed(&program, &job.values, &budget)?);
        match &job.ask {
            Ask::Fields => Ok(values::fields(&program, &job.values)),
            Ask::Law => law::law(&mut self.solver, &values::givens(&program, &job.values, &budget)?),
            Ask::Play(turn) => {
                self.replay(start()?, &job.moves, |session, start| play::play(session, start, &job.moves, turn))
            }
            Ask::Table(view) | Ask::Cell(view, _) => {
                let mut here = start()?;
                if !job.moves.is_empty() {
                    here = self.replay(here, &job.moves, |session, start| Ok(values::at(start, session.position())))?;
                }
                let plan = pattern::Plan::new(here, view, &mut self.solver);
                match job.ask {
                    Ask::Cell(_, index) => inspect::inspect(&mut self.solver, &plan, index),
                    _ => Ok(picture::picture(&plan, &plan.fill(&mut self.solver))),
                }
            }
        }
    }

    fn replay<T>(
        &mut self,
        start: foregone_solver::Query,
        moves: &[String],
        then: impl FnOnce(&mut Session, &foregone_solver::Query) -> Result<T>,
    ) -> Result<T> {
        let mut session = Session::new(mem::replace(&mut self.solver, Bench::new().solver), start.clone())?;
        let replayed = moves.iter().try_for_each(|typed| session.read_move(typed).map(|step| session.play(step)));
        let result = replayed.and_then(|()| then(&mut session, &start));
        self.solver = session.into_solver();
        result
    }
}

fn failure(error: &Error) -> Reply {
    let diagnostic = &error.diagnostic;
    let source = diagnostic.source.as_ref().filter(|source| source.name == NAME);
    let fault = source.zip(diagnostic.span).map(|(source, span)| {
        let units = |end| source.text.get(..end).unwrap_or(&source.text).encode_utf16().count();
        let lines = [&diagnostic.message].into_iter().chain(&diagnostic.notes).chain(&diagnostic.help);
        Fault { from: units(span.start), to: units(span.end), message: itertools::join(lines, "\n") }
    });
    Reply { html: explain(error).into_string(), failed: true, fault }
}

/// An error, without the solver's advice about command-line options.
pub(super) fn explain(error: &Error) -> Markup {
    let diagnostic = &error.diagnostic;
    let line = diagnostic.source.as_ref().zip(diagnostic.span).filter(|(source, _)| source.name == NAME);
    let line =
        line.map(|(source, span)| source.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1);
    html! {
        .notice.(if error.cause == Cause::Invalid { "bad" } else { "warn" }) role="alert" {
            p {
                @if let Some(line) = line { b { "Line " (line) ": " } }
                (crate::pages::message(&diagnostic.message))
            }
            @for note in &diagnostic.notes { p.small { (crate::pages::message(note)) } }
            @match (error.cause, &diagnostic.help) {
                (Cause::Stopped(Stop::Time | Stop::Memory) | Cause::TooLarge, _) => {
                    p.small { "Try a smaller position. The command line can be given more time and memory." }
                }
                (_, Some(help)) => p.small { (crate::pages::message(help)) },
                (_, None) => {}
            }
        }
    }
}
