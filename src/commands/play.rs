//! `foregone play`

use std::io::{self, BufRead, IsTerminal, Read};
use std::process::ExitCode;

use foregone_solver::rules::Budget;
use foregone_solver::{Finish, Outcome, Player, Session};

use crate::arguments::{Engines, Rules};
use crate::failure::{Failure, Result};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  foregone play nim heaps=[3,4,5]
  foregone play triple p=10**18 q=10**17 --second";

const HELP: &str = "Type a move, or: hint, undo, moves, help, quit.";
/// The longest line that is read as one move, in bytes.
const LINE_BYTES: u64 = 1 << 20;

/// Play against the perfect opponent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// Let the opponent move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    engines: Engines,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let solver = self.engines.solver();
        let (query, budget) = (self.rules.query(&solver.allowance())?, solver.budget().clone());
        let program = query.program().clone();
        let session = Session::new(solver, query)?;
        let you = if self.second { session.turn().opponent() } else { session.turn() };
        let title = program.title.iter().map(|title| format!("{}. ", title.replace(char::is_control, " ")));
        let name = program.players.iter().map(|names| format!("You are {}. ", names[you as usize]));
        output::print(format_args!("{}{HELP}", title.chain(name).collect::<String>()))?;
        let moves = program.moves.iter().map(|rule| rule.name.clone()).collect();
        Dialogue { session, you, budget, moves }.run()?;
        Ok(ExitCode::SUCCESS)
    }
}

struct Dialogue {
    session: Session,
    you: Player,
    budget: Budget,
    /// The names of the game's moves, which come before commands of the same name.
    moves: Vec<String>,
}

impl Dialogue {
    fn run(&mut self) -> Result<()> {
        loop {
            let scores = self.session.scores().map(|scores| format!("   ({})", self.tally(&scores)));
            output::print(format_args!("\nPosition: {}{}", self.session.show_position(), scores.unwrap_or_default()))?;
            if let Some(finish) = self.session.finish()? {
                output::print(self.verdict(&finish))?;
                let lost =
                    finish.winner != Some(self.you) && self.session.history().iter().any(|(by, _)| *by == self.you);
                if !lost || !self.offer_undo()? {
                    return Ok(());
                }
            } else if self.session.turn() == self.you {
                if !self.your_turn()? {
                    return Ok(());
                }
            } else if let Some(step) = self.think(Session::best)? {
                output::print(format_args!("Foregone plays {}", self.session.write_move(&step)))?;
                self.session.play(step);
            }
        }
    }

    /// Takes commands until the position changes, and says whether the game goes on.
    fn your_turn(&mut self) -> Result<bool> {
        output::print(self.session.choices()?)?;
        while let Some(line) = prompt()? {
            let command =
                if self.moves.contains(&line) { None } else { Some(line.trim_start_matches(':').to_lowercase()) };
            let done = match command.as_deref() {
                Some("") => continue,
                Some("quit" | "exit") => return Ok(false),
                Some("help" | "?") => output::print(HELP).map(|()| false),
                Some("moves") => output::print(self.session.choices()?).map(|()| false),
                Some("hint") => self.hint().map(|()| false),
                Some("undo") if self.session.undo(self.you) => Ok(true),
                Some("undo") => output::print("You have made no move yet.").map(|()| false),
                _ => self.make_move(&line).map(|()| true),
            };
            match done {
                Ok(true) => return Ok(true),
                Ok(false) => {}
                Err(Failure::Solver(error)) => output::print(error.diagnostic.render(output::screen().colour))?,
                Err(failure) => return Err(failure),
            }
        }
        Ok(false)
    }

    fn make_move(&mut self, line: &str) -> Result<()> {
        let step = self.session.read_move(line)?;
        if let Some(mistake) = self.think(|session| session.mistake(&step))? {
            output::print(format_args!("{mistake} Type undo to take it back."))?;
        }
        self.session.play(step);
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        let (answer, best) = self.think(|session| Ok((session.answer()?, session.best()?)))?;
        let Some(best) = best.map(|step| self.session.write_move(&step)) else { return Ok(()) };
        let within =
            answer.length.map(|moves| format!(", and the game ends on move {moves} from here")).unwrap_or_default();
        output::print(match (answer.score, answer.outcome) {
            (Some(score), _) => format!("Play {best}: the rest of the game is worth {score:+} to you."),
            (_, Outcome::Win) => format!("Play {best}: you win{within}."),
            (_, Outcome::Draw) => format!("Play {best}: you hold the draw."),
            (_, Outcome::Lose) => format!("Every move loses against perfect play. Try {best}{within}."),
        })
    }

    fn offer_undo(&mut self) -> Result<bool> {
        output::print("Type undo to try another move, or press Enter to leave.")?;
        Ok(prompt()?.is_some_and(|line| line.eq_ignore_ascii_case("undo")) && self.session.undo(self.you))
    }

    fn verdict(&self, finish: &Finish) -> String {
        let result = match finish.winner {
            None => "The game is a draw.",
            Some(winner) if winner == self.you => "You win.",
            Some(_) => "Foregone wins.",
        };
        finish
            .scores
            .as_ref()
            .map_or(result.to_owned(), |scores| format!("{result} Final score: {}.", self.tally(scores)))
    }

    fn tally(&self, scores: &[foregone_solver::Int; 2]) -> String {
        format!("you {}, Foregone {}", scores[self.you as usize], scores[self.you.opponent() as usize])
    }

    fn think<T>(&mut self, work: impl FnOnce(&mut Session) -> foregone_solver::Result<T>) -> Result<T> {
        Ok(progress::during(&self.budget, || work(&mut self.session))?)
    }
}

/// The next line that the person types, unless input has ended.
fn prompt() -> Result<Option<String>> {
    output::to_stdout(|stdout| write!(stdout, "> "))?;
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(LINE_BYTES).read_until(b'\n', &mut bytes);
    let ended = read.map_err(|error| Failure::io("cannot read a move", error))? == 0;
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    if ended || !io::stdin().is_terminal() {
        output::print(&line)?;
    }
    Ok((!ended).then_some(line))
}
