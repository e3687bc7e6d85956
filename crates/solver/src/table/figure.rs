//! The layout of a table as an image, which [SVG](super::vector) and [PNG](super::raster) both draw.

use anstyle::RgbColor;
use foregone_rules::{Error, Result};
use foregone_search::{Cell, Measure};
use itertools::Itertools;

use super::Table;
use super::grid::round_numbers;
use super::palette::{INK, Palette, ink_on};

/// The width of a letter. This and every other length is in pixels.
pub(super) const LETTER: usize = 9;
/// The height of a line of text.
pub(super) const LINE: usize = 18;
/// The most cells along a side. Larger tables are shrunk.
const MOST_CELLS: usize = 2048;
/// The side that the grid has where its cells allow.
const SIDE: usize = 1024;
const LARGEST_CELL: usize = 32;
const SMALLEST_MARK: usize = 4;
const PADDING: usize = 16;
const TICK: usize = 4;

/// A filled rectangle.
pub(super) struct Patch {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    pub colour: RgbColor,
}

/// A line of text, placed by its top left corner.
pub(super) struct Label {
    pub x: usize,
    pub y: usize,
    pub text: String,
    pub colour: RgbColor,
}

/// Patches that do not overlap, marks on top of them, and labels on top of those.
#[derive(Default)]
pub(super) struct Figure {
    pub width: usize,
    pub height: usize,
    pub patches: Vec<Patch>,
    pub marks: Vec<Patch>,
    pub labels: Vec<Label>,
}

fn text_width(text: &str) -> usize {
    text.chars().count() * LETTER
}

impl Table {
    pub(super) fn figure(&self) -> Result<Figure> {
        let fold = round_numbers().find(|&fold| fold >= 10 && fold * fold >= self.cells.len()).unwrap_or(MOST_CELLS);
        let grid = self.grids(fold).next().filter(|_| self.region.axes().len() <= 2).ok_or_else(|| {
            Error::invalid("an image shows at most two ranges").help("give the others one value each, or write CSV")
        })?;
        let block = (grid.down.count.div_ceil(MOST_CELLS), grid.across.count.div_ceil(MOST_CELLS));
        let grid = grid.shrunk(block, self.measure);
        let (down, across) = (&grid.down, &grid.across);
        let palette = Palette::new(&self.cells, self.measure);
        let side = (SIDE / down.count.max(across.count)).clamp(1, LARGEST_CELL);
        // Ruled lines help to count large cells, and would drown small ones.
        let gap = usize::from(side >= 8);
        let (left, top) = (PADDING + grid.margin() * LETTER + 3 * TICK, PADDING + 4 * LINE);

        let mut figure = Figure::default();
        figure.write(PADDING, PADDING, self.title().chars().take(200).collect(), INK);
        figure.write(left + across.count * side / 2, top - 2 * LINE - 2 * TICK, across.name.clone(), INK);
        figure.write(left - 3 * TICK - text_width(&down.name), top - LINE - 3 * TICK, down.name.clone(), INK);
        for column in across.ticks(((across.label_width() + 2) * LETTER).div_ceil(side)) {
            let (x, label) = (left + column * side + side / 2, across.label(column));
            figure.fill(x, top - TICK - 1, 1, TICK, INK);
            figure.write(x.saturating_sub(text_width(&label) / 2), top - LINE - TICK, label, INK);
        }
        for row in down.ticks((3 * LINE / 2).div_ceil(side)) {
            let (y, label) = (top + row * side + side / 2, down.label(row));
            figure.fill(left - TICK - 1, y, TICK, 1, INK);
            figure.write((left - 2 * TICK).saturating_sub(text_width(&label)), y - LINE / 2, label, INK);
        }
        for (y, row) in (top..).step_by(side).zip(grid.rows()) {
            let mut x = left;
            let runs =
                row.iter().map(|&cell| (cell, palette.colour(cell))).dedup_by_with_count(|a, b| gap == 0 && a.1 == b.1);
            for (count, (cell, colour)) in runs {
                figure.fill(x, y, count * side - gap, side - gap, colour);
                if let Cell::Value(value) = cell
                    && self.measure != Measure::Outcome
                    && side > LINE
                    && let Some(spare) = (side - 2).checked_sub(text_width(&value.to_string()))
                {
                    figure.write(x + spare.div_ceil(2), y + (side - LINE) / 2, value.to_string(), ink_on(colour));
                }
                x += count * side;
            }
        }

        if self.measure == Measure::Outcome && side < SMALLEST_MARK {
            // Isolated losses are the pattern, and would be specks.
            let lost = grid.rows().enumerate().flat_map(|(row, cells)| {
                cells.iter().positions(|&cell| cell == Cell::Value(-1)).map(move |column| (row, column))
            });
            if lost.clone().count() * SMALLEST_MARK.pow(2) * 20 < down.count * across.count * side.pow(2) {
                let (colour, out) = (palette.colour(Cell::Value(-1)), (SMALLEST_MARK - side) / 2);
                figure.marks.extend(lost.map(|(row, column)| {
                    let (x, y) = (left + column * side - out, top + row * side - out);
                    Patch { x, y, width: SMALLEST_MARK, height: SMALLEST_MARK, colour }
                }));
            }
        }

        let (mut x, y) = (left, top + down.count * side + LINE);
        for (cell, meaning) in palette.legend().filter(|(cell, _)| *cell != Cell::Skipped) {
            figure.fill(x, y, LINE, LINE, palette.colour(cell));
            let next = x + LINE + text_width(&meaning) + 3 * LETTER;
            figure.write(x + LINE + LETTER / 2, y, meaning, INK);
            x = next;
        }
        if let Some(note) = grid.note.clone() {
            figure.write(left, y + 3 * LINE / 2, note, INK);
        }
        Ok(figure)
    }
}

impl Figure {
    fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: RgbColor) {
        self.include(x + width, y + height);
        self.patches.push(Patch { x, y, width, height, colour });
    }

    fn write(&mut self, x: usize, y: usize, text: String, colour: RgbColor) {
        self.include(x + text_width(&text), y + LINE);
        self.labels.push(Label { x, y, text, colour });
    }

    fn include(&mut self, x: usize, y: usize) {
        (self.width, self.height) = (self.width.max(x + PADDING), self.height.max(y + PADDING));
    }
}
