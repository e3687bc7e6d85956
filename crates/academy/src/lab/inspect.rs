//! One cell of a table, in words.

use foregone_solver::{Basis, Measure, Outcome, Request, Result, Solver};
use maud::{Markup, html};

use super::{pattern::Plan, values};

/// How many of a position's best moves are listed.
const MOVES: usize = 6;

pub(super) fn inspect(solver: &mut Solver, plan: &Plan, index: usize) -> Result<Markup> {
    let (query, reached) = plan.cell(index, solver)?;
    let (program, game) = (query.program(), solver.game(&query)?);
    let position = reached.map_or_else(|| game.start(&query), Ok)?;
    let (grundy, length) = (plan.measure == Measure::Grundy, plan.measure == Measure::Length);
    let answer = solver.solve_reached(&query, &position, &Request { grundy, length, moves: MOVES, played: 0 })?;
    let is_over = game.ending(&position)?.is_some();
    let is_start = game.start(&query).is_ok_and(|start| start == position);
    let values = serde_json::json!(values::values_of(&query));
    Ok(html! {
        .inspection {
            p {
                code.position { (program.show_board(&position.board)) } " "
                b.(answer.outcome) { (answer.verdict()) }
            }
            p.small.muted {
                @if is_over { "The game is over here. " }
                @else if answer.outcome == Outcome::Lose && answer.score.is_none() { "No move helps. " }
                @if let Some(score) = &answer.score { "Score " (score) ". " }
                @if let Some(grundy) = &answer.grundy { "Grundy value " (grundy) ". " }
                @if let Some(length) = answer.length { "Length " (length) ". " }
                @if answer.basis == Basis::Proof { "By a proved law." } @else { "By search." }
            }
            @if !answer.moves.is_empty() {
                ul.best {
                    @for step in &answer.moves {
                        li {
                            code { (program.show_move(step.rule, &step.args)) }
                            span.muted { " leads to " } code { (program.show_board(&step.to.board)) }
                        }
                    }
                }
            }
            @if is_start && !is_over { button type="button" data-start=(values) { "Play from here" } }
        }
    })
}
