//! A table as text, in colour where there is colour.

use std::io::{self, Write};

use anstyle::{RgbColor, Style};
use anstyle_lossy::rgb_to_xterm;
use foregone_search::{Cell, Measure};
use itertools::Itertools;

use super::Table;
use super::grid::{Grid, round_numbers};
use super::palette::{PAPER, Palette, ink_on};
use crate::words;

/// Where text will be shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Screen {
    /// How many letters fit on a line. Without a limit, every cell is written.
    pub width: Option<usize>,
    /// Whether ANSI colours are understood.
    pub colour: bool,
}

impl Table {
    /// Writes the picture, with its axes and a legend. The first axis runs down and the second across.
    pub fn write_picture(&self, mut output: impl Write, screen: Screen) -> io::Result<()> {
        if self.region.axes().is_empty() {
            let value = words::cell(self.cells[0], self.measure);
            return writeln!(output, "{}\n\n{}", self.title(), value.as_deref().unwrap_or("not defined"));
        }
        let painter = Painter { palette: Palette::new(&self.cells, self.measure), measure: self.measure, screen };
        let extremes = painter.palette.legend().map(|(cell, _)| painter.symbol(cell).len());
        let cell_width = 1 + extremes.max().unwrap_or(1);
        let axes = self.region.axes();
        let margin = self.grids(1).next().map_or(0, |grid| grid.margin() + 2);
        let room = screen.width.unwrap_or(120).saturating_sub(margin) / cell_width;
        let fold = round_numbers().take_while(|&fold| fold <= room.min(50)).last().unwrap_or(1);

        writeln!(output, "{}", self.title())?;
        let (mut note, mut first) = (None, 0);
        for grid in self.grids(fold) {
            writeln!(output)?;
            if let [outer @ .., _, _] = axes
                && !outer.is_empty()
            {
                let values = outer.iter().zip(self.region.point(first));
                writeln!(
                    output,
                    "{}",
                    values.map(|(axis, n)| format!("{} = {n}", self.region.name(axis))).format(", ")
                )?;
            }
            first += (grid.down.count * grid.across.count) as u64;
            note = painter.write_grid(&mut output, grid, cell_width)?;
        }
        writeln!(output, "\n{}", painter.legend())?;
        note.map_or(Ok(()), |note| writeln!(output, "{note}"))
    }
}

struct Painter {
    palette: Palette,
    measure: Measure,
    screen: Screen,
}

impl Painter {
    /// Writes the grid as large as fits, and returns its note.
    fn write_grid(&self, output: &mut impl Write, grid: Grid, cell_width: usize) -> io::Result<Option<String>> {
        let margin = grid.margin();
        let room = self.screen.width.map_or(usize::MAX, |width| width.saturating_sub(margin + 2).max(20));
        let fits = grid.across.count * cell_width <= room;
        // Half blocks make square dots, two to a letter.
        let dots = !fits && self.screen.colour;
        let block = match (fits, dots, self.measure) {
            (false, true, _) => grid.across.count.div_ceil(room),
            (false, false, Measure::Outcome) => grid.across.count.div_ceil(room / cell_width),
            _ => 1,
        };
        let grid = grid.shrunk((block, block), self.measure);
        let (cell_width, rows_per_line) = if dots { (1, 2) } else { (cell_width, 1) };

        let mut labels = String::new();
        for column in grid.across.ticks((grid.across.label_width() + 1).div_ceil(cell_width)) {
            let label = grid.across.label(column);
            let start = (margin + 1 + (column + 1) * cell_width).saturating_sub(label.len());
            labels += &" ".repeat(start.saturating_sub(labels.len()));
            labels += &label;
        }
        writeln!(output, "{}{}", " ".repeat(margin + cell_width), grid.across.name)?;
        let indent = labels.bytes().take_while(|&letter| letter == b' ').count();
        if indent > margin {
            labels.replace_range(..margin, &format!("{:>margin$}", grid.down.name));
        }
        writeln!(output, "{labels}")?;
        for (line, mut rows) in grid.rows().chunks(rows_per_line).into_iter().enumerate() {
            let (upper, lower) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
            let cells = upper.iter().enumerate().map(|(column, &cell)| {
                if dots {
                    let below = lower.get(column).map_or(PAPER, |&cell| self.palette.colour(cell));
                    (style(self.palette.colour(cell), below), "▀".to_owned())
                } else {
                    (self.style(cell), format!("{:>cell_width$}", self.symbol(cell)))
                }
            });
            let label = grid.down.label(line * rows_per_line);
            write!(output, "{}{label} ", " ".repeat(margin.saturating_sub(label.len())))?;
            for (style, run) in &cells.chunk_by(|(style, _)| *style) {
                write!(output, "{style}{}{style:#}", run.map(|(_, text)| text).format(""))?;
            }
            writeln!(output)?;
        }
        Ok(grid.note)
    }

    fn legend(&self) -> String {
        let entries = self.palette.legend().filter_map(|(cell, meaning)| {
            let (style, symbol) = (self.style(cell), self.symbol(cell));
            match cell {
                Cell::Value(_) if self.measure != Measure::Outcome => {
                    self.screen.colour.then(|| format!("{style} {symbol} {style:#}"))
                }
                Cell::Skipped if !self.screen.colour => Some(format!("blank: {meaning}")),
                _ => Some(format!("{style} {symbol} {style:#} {meaning}")),
            }
        });
        let entries = entries.format("  ").to_string();
        let meaning = match self.measure {
            Measure::Outcome => "",
            Measure::Grundy => "Grundy values; the mover loses at 0.  ",
            Measure::Length => "Moves until the end, when the winner hurries and the loser stalls.  ",
            Measure::Score => "The mover's total minus the opponent's.  ",
        };
        format!("{meaning}{entries}").trim_end().to_owned()
    }

    fn symbol(&self, cell: Cell) -> String {
        match cell {
            Cell::Skipped => " ".to_owned(),
            Cell::Undefined => "?".to_owned(),
            Cell::Value(value) if self.measure == Measure::Outcome => {
                ["L", "D", "."][(value.signum() + 1) as usize].into()
            }
            Cell::Value(value) => value.to_string(),
        }
    }

    fn style(&self, cell: Cell) -> Style {
        let colour = self.palette.colour(cell);
        if self.screen.colour && cell != Cell::Skipped { style(ink_on(colour), colour) } else { Style::new() }
    }
}

/// The nearest of the 256 colours, which every colour terminal has.
fn style(ink: RgbColor, background: RgbColor) -> Style {
    rgb_to_xterm(ink).on(rgb_to_xterm(background))
}
