//! The values of many positions, as totals, lists and pictures.

mod figure;
mod grid;
mod listing;
mod palette;
mod raster;
mod region;
mod summary;
mod terminal;
mod vector;

use std::sync::Arc;

use foregone_rules::{self as rules, Budget, Value, Var};
use foregone_search::{Cell, Measure};

pub use listing::Listing;
pub use region::{Axis, Region};
pub use summary::Summary;
pub use terminal::Screen;

use crate::engines::{Cells, Totals};
use crate::{Basis, Result, Solver, words};

/// One measure of every position in a [`Region`].
#[derive(Clone, Debug)]
pub struct Table {
    /// The positions.
    pub region: Region,
    /// What the cells hold.
    pub measure: Measure,
    /// The least direct basis of any cell.
    pub basis: Basis,
    cells: Vec<Cell>,
    _memory: Arc<rules::Lease>,
}

impl Table {
    /// The cells in row-major order: the last axis changes fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The game, and the values that every cell shares.
    fn title(&self) -> String {
        let (query, program) = (&self.region.query, self.region.query.program());
        let mut title = program.title.clone().unwrap_or_else(|| program.source.name.clone());
        for (var, variable) in program.variables() {
            if let Some(value) = query.get(var).filter(|_| self.region.axes().iter().all(|axis| axis.var != var)) {
                title += &format!(", {} = {}", variable.name, value.abridged());
            }
        }
        for axis in self.region.axes().iter().filter(|axis| axis.is_far()) {
            title += &format!(", {}+ from {}", self.region.name(axis), Value::Int(axis.lo.clone()).abridged());
        }
        if let Some(players) = &program.players {
            title += &format!(", {} to move", players[query.mover() as usize]);
        }
        let doubt = if self.basis == Basis::Conjecture { " (a conjecture, NOT proved)" } else { "" };
        format!("{title}: {}{doubt}", words::measure(self.measure)).replace(char::is_control, " ")
    }
}

impl Solver {
    /// The `measure` of every position in `region`.
    ///
    /// ```
    /// # use foregone_solver::{Cell, Measure, Program, Query, Region, Solver};
    /// let rules = Program::parse("take.game", "position n: nat\nmove take(k in 1..2): n -= k")?;
    /// let table = Solver::default().table(&Region::new(Query::new(&rules)).with("n", 0..=3)?, Measure::Grundy)?;
    /// assert_eq!(table.cells(), [0, 1, 2, 0].map(Cell::Value));
    /// # Ok::<(), foregone_solver::Error>(())
    /// ```
    pub fn table(&mut self, region: &Region, measure: Measure) -> Result<Table> {
        let budget = self.allowance();
        let memory = Arc::new(book_cells(&budget, region.count())?);
        let (mut cells, mut basis) = (Vec::new(), Basis::Search);
        for (slice, first) in region.slices() {
            let slice = slice?;
            let (found, rests_on) =
                self.ask(&slice.query, &budget, |engines| engines.answer(&Cells(&slice, measure)))?;
            basis = basis.max(rests_on);
            if slice.count() == region.count() {
                cells = found;
                break;
            }
            cells.resize(region.count() as usize, Cell::Skipped);
            for (offset, cell) in region.offsets(|var| matches!(var, Var::Position(_))).zip(found) {
                cells[(first + offset) as usize] = cell;
            }
        }
        Ok(Table { region: region.clone(), measure, basis, cells, _memory: memory })
    }

    /// The totals of [`table`](Self::table), for regions far larger than a table could hold.
    pub fn summary(&mut self, region: &Region, measure: Measure) -> Result<Summary> {
        self.total(region, measure, |engines, slice| engines.answer(&Totals(slice, measure)))
    }

    /// The totals over every position that play can reach from `region`, final ones included.
    pub fn reachable_summary(&mut self, region: &Region, measure: Measure) -> Result<Summary> {
        self.total(region, measure, |engines, slice| {
            let totals = engines.searcher().reachable_summary(&slice.searchable()?, measure)?;
            Ok((Summary::counted(measure, &totals), Basis::Search))
        })
    }

    /// Every position that play can reach from `region`, final ones included, in ascending order.
    pub fn reachable(&mut self, region: &Region, measure: Measure) -> Result<Listing<'static>> {
        let (budget, mut slices) = (self.allowance(), Vec::new());
        for (slice, _) in region.slices() {
            let slice = slice?;
            let found =
                self.ask(&slice.query, &budget, |engines| engines.searcher().reachable(&slice.searchable()?, measure))?;
            slices.push((slice.query, found));
        }
        Ok(Listing::of_positions(region, measure, slices))
    }

    /// Adds up what `count` says of each set of givens.
    fn total(
        &mut self,
        region: &Region,
        measure: Measure,
        count: impl Fn(&mut crate::engines::Engines, &Region) -> rules::Result<(Summary, Basis)>,
    ) -> Result<Summary> {
        let (budget, mut total) = (self.allowance(), Summary::empty(measure));
        for (slice, _) in region.slices() {
            let slice = slice?;
            let (summary, basis) = self.ask(&slice.query, &budget, |engines| {
                budget.check()?;
                count(engines, &slice)
            })?;
            total.add(Summary { basis, ..summary });
        }
        Ok(total)
    }
}

fn book_cells(budget: &Budget, count: u64) -> rules::Result<rules::Lease> {
    let bytes = usize::try_from(count).unwrap_or(usize::MAX).checked_mul(size_of::<Cell>());
    bytes.and_then(|bytes| budget.reserve(bytes).ok()).ok_or_else(|| {
        let count = if count == u64::MAX { "so many".to_owned() } else { words::grouped(count) };
        rules::Error::too_large(format!("a table of {count} positions does not fit in the memory limit"))
            .help("count them with `--summary`, ask for smaller ranges, or allow more with `--memory-limit`")
    })
}
