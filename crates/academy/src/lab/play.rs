//! A game against the engine. The browser keeps the moves, and each turn replays them.

use foregone_solver::{Answer, Finish, Outcome, Player, Query, Result, Session};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::{board::board, worker::explain};

/// The most moves that are offered as buttons.
const BUTTONS: usize = 72;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    /// Whether the engine starts.
    second: bool,
    /// The user's new move.
    typed: Option<String>,
    hint: bool,
}

pub(super) fn play(session: &mut Session, start: &Query, made: &[String], turn: &Turn) -> Result<Markup> {
    let you = if turn.second { start.mover().opponent() } else { start.mover() };
    let mut moves = made.to_vec();
    let remark = advance(session, &mut moves, you, turn).unwrap_or_else(|error| explain(&error));
    let (program, finish) = (start.program(), session.finish()?);
    let undo = session.history().iter().rposition(|(by, _)| *by == you);
    Ok(html! {
        .game #game data-moves=(serde_json::json!(moves)) {
            p.standing.(finish.as_ref().map_or("", |finish| ending(finish, you).0)) role="status" tabindex="-1" {
                @match (&finish, session.history().last()) {
                    (Some(finish), _) => (ending(finish, you).1),
                    (None, _) if session.turn() != you => "Foregone has not moved.",
                    (None, Some((by, _))) if *by == you => "Your move again.",
                    _ => "Your move.",
                }
                span.muted {
                    @if let Some(names) = &program.players { " You are " (names[you as usize]) "." }
                    @if let Some(scores) = finish.as_ref().map_or_else(|| session.scores(), |end| end.scores.clone()) {
                        " You " (scores[you as usize]) ", Foregone " (scores[you.opponent() as usize]) "."
                    }
                    @if let Some((_, typed)) = session.history().last().zip(moves.last()).filter(|((by, _), _)| *by != you) {
                        " Foregone played " code { (typed) } "."
                    }
                }
            }
            (board(program, session.position()))
            (remark)
            @if finish.is_none() && session.turn() == you { (choices(session, start)?) }
            .actions {
                button type="button" data-hint disabled[finish.is_some()] { "Hint" }
                button type="button" data-keep=[undo] disabled[undo.is_none()] { "Undo" }
                button type="button" data-keep="0" disabled[undo.is_none()] { "Restart" }
            }
            @if !moves.is_empty() {
                ol.log aria-label="Moves so far" {
                    @for ((by, step), typed) in session.history().iter().zip(&moves) {
                        li.yours[*by == you] {
                            span { @if *by == you { "You" } @else { "Foregone" } }
                            code { (typed) }
                            code.muted { (program.show_board(&step.to.board)) }
                        }
                    }
                }
            }
        }
    })
}

/// Makes the user's move and the engine's replies, and says what there is to say of them.
fn advance(session: &mut Session, moves: &mut Vec<String>, you: Player, turn: &Turn) -> Result<Markup> {
    let mut make = |session: &mut Session, step| {
        moves.push(session.write_move(&step));
        session.play(step);
    };
    let mut mistake = None;
    if let Some(typed) = turn.typed.as_ref().filter(|_| session.turn() == you) {
        let step = session.read_move(typed)?;
        mistake = session.mistake(&step)?;
        make(session, step);
    }
    while session.turn() != you
        && let Some(step) = session.best()?
    {
        make(session, step);
    }
    let hint = if turn.hint { session.best()? } else { None };
    Ok(html! {
        @if let Some(mistake) = mistake { .notice.warn role="alert" { p { (mistake) " Undo takes it back." } } }
        @if let Some(step) = hint { .notice role="alert" { (advice(&session.answer()?, &session.write_move(&step))) } }
    })
}

fn advice(answer: &Answer, best: &str) -> Markup {
    html! {
        p {
            @match (&answer.score, answer.outcome) {
                (Some(score), _) => { "Play " code { (best) } ": the rest is worth " (format!("{score:+}")) " to you." }
                (_, Outcome::Win) => { "Play " code { (best) } " and you win." }
                (_, Outcome::Draw) => { "Play " code { (best) } " to hold the draw." }
                (_, Outcome::Lose) => { "Every move loses against perfect play. Try " code { (best) } "." }
            }
        }
    }
}

fn ending(finish: &Finish, you: Player) -> (&'static str, &'static str) {
    match finish.winner {
        None => ("draw", "The game is a draw."),
        Some(winner) if winner == you => ("win", "You win."),
        Some(_) => ("lose", "Foregone wins."),
    }
}

fn choices(session: &mut Session, start: &Query) -> Result<Markup> {
    let choices = session.choices()?;
    Ok(html! {
        @if choices.complete && choices.steps.len() <= BUTTONS {
            .choices role="group" aria-label="Legal moves" {
                @for (step, typed) in choices.steps.iter().zip(&choices.typed) {
                    button type="button" data-move=(typed) title=(start.program().show_board(&step.to.board)) { (typed) }
                }
            }
        } @else {
            form.typed #typed {
                input name="move" aria-label="Your move" placeholder=[choices.typed.first()] autocomplete="off" required;
                button.primary { "Move" }
            }
            p.small.muted { "Type one of: " @for form in choices.forms.iter().take(BUTTONS) { code { (form) } " " } }
        }
    })
}
