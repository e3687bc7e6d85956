//! A table as a grid of coloured cells, with its controls. The style sheet chooses the colours.

use foregone_solver::{Cause, Measure};
use itertools::Itertools;
use maud::{Markup, html};

use super::{
    pattern::{Cell, Grid, NONE, Plan, REACHABLE, SIZES},
    worker::explain,
};

/// The widest table whose cells have room for a number.
const NUMBERED: usize = 30;

pub(super) fn picture(plan: &Plan, grid: &Grid) -> Markup {
    let is_valued = |cell: &Cell| matches!(cell, Cell::Value(_) | Cell::Undefined);
    let valued = grid.cells.iter().positions(is_valued).collect_vec();
    html! {
        (controls(plan))
        @if !valued.is_empty() { (cells(plan, grid, &valued)) }
        @match &grid.trouble {
            Some(error) if matches!(error.cause, Cause::Stopped(_)) && !valued.is_empty() => {
                p.small.muted { "Larger positions need more time or memory than this page allows." }
            }
            Some(error) if valued.is_empty() => (explain(error)),
            None if valued.is_empty() => p.muted { "The rules allow no start in this range." },
            _ => {}
        }
    }
}

/// The last column and the last row that have a value.
fn extent(plan: &Plan, valued: &[usize]) -> (usize, usize) {
    let most = |part: fn(usize, usize) -> usize| valued.iter().map(|&index| part(index, plan.size)).max().unwrap_or(0);
    (most(|index, size| index % size), most(|index, size| index / size))
}

fn controls(plan: &Plan) -> Markup {
    let axis = |place: usize, name: &str, other: (&str, &str)| {
        let chosen = plan.axes.get(place);
        html! {
            select name=(name) {
                @for knob in &plan.knobs { option selected[Some(knob) == chosen] { (knob.name) } }
                option value=(other.0) selected[chosen.is_none()] { (other.1) }
            }
        }
    };
    html! {
        form.controls #view {
            label.field { span { "Show" }
                select name="measure" {
                    @for &(measure, name) in &plan.measures { option selected[measure == plan.measure] { (name) } }
                }
            }
            @if !plan.knobs.is_empty() { label.field { span { "Across" } (axis(0, "across", (REACHABLE, "play"))) } }
            @if !plan.axes.is_empty() && plan.knobs.len() > 1 {
                label.field { span { "Down" } (axis(1, "down", (NONE, "none"))) }
            }
            label.field { span { "Size" }
                select name="size" { @for size in SIZES { option selected[size == plan.size] { (size) } } }
            }
        }
    }
}

fn cells(plan: &Plan, grid: &Grid, valued: &[usize]) -> Markup {
    let (last_column, last_row) = extent(plan, valued);
    let numbers = grid.cells.iter().filter_map(|cell| if let Cell::Value(value) = cell { Some(*value) } else { None });
    let reach = numbers.map(i64::unsigned_abs).max().unwrap_or(0).max(1);
    let step = if plan.size > 20 { 5 } else { 1 };
    let caption = match &plan.axes[..] {
        [across, down] => format!("{} across, {} down", across.name, down.name),
        [only] => format!("{} is the row plus the column", only.name),
        _ => "Positions that play can reach, nearest first".to_owned(),
    };
    let (here, is_flat) = (plan.here(), plan.axes.len() < 2);
    html! {
        .grid #grid tabindex="0" role="application" data-size=(plan.size) style={ "--columns:" (last_column + 1) }
            aria-label={ "Table of positions: " (caption) ". The arrow keys inspect its cells." } {
            b {}
            @for column in 0..=last_column { b { @if column % step == 0 { (column) } } }
            @for row in 0..=last_row {
                b.row { @if is_flat { (row * plan.size) } @else if row % step == 0 { (row) } }
                @for index in (0..=last_column).map(|column| row * plan.size + column) {
                    @let cell = grid.cells.get(index).copied().unwrap_or(Cell::Absent);
                    @let number = match cell { Cell::Value(n) if plan.measure != Measure::Outcome => Some(n), _ => None };
                    i.(class(cell, plan.measure)).here[here == Some(index)] data-cell=(index)
                        style=[number.map(|n| format!("--level:{:.2}", n.unsigned_abs() as f64 / reach as f64))] {
                        @if let Some(n) = number.filter(|_| plan.size <= NUMBERED && reach < 100) { (n) }
                    }
                }
            }
        }
        p.legend {
            @for class in grid.cells.iter().map(|&cell| class(cell, plan.measure)).unique().sorted() {
                @if let Some(meaning) = meaning(class, plan.measure) { span { i.(class) {} (meaning) } }
            }
            span.caption { (caption) }
        }
    }
}

fn class(cell: Cell, measure: Measure) -> &'static str {
    match (cell, measure) {
        (Cell::Absent, _) => "absent",
        (Cell::Faulty, _) => "faulty",
        (Cell::Undefined, _) => "undefined",
        (Cell::Value(..0), Measure::Outcome) | (Cell::Value(0), Measure::Grundy) => "lose",
        (Cell::Value(0), Measure::Outcome | Measure::Score) => "draw",
        (Cell::Value(_), Measure::Outcome) => "win",
        (Cell::Value(..0), _) => "minus",
        (Cell::Value(_), _) => "plus",
    }
}

fn meaning(class: &str, measure: Measure) -> Option<&'static str> {
    Some(match (class, measure) {
        ("lose", _) | ("minus", _) => "Mover loses",
        ("win", _) | ("plus", Measure::Grundy | Measure::Score) => "Mover wins",
        ("plus", _) => "Moves to the end",
        ("draw", _) => "Draw",
        ("faulty", _) => "Error",
        ("undefined", _) => "Not defined",
        _ => return None,
    })
}
