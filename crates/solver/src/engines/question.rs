//! The questions that both search and laws can answer.

use foregone_rules::{Game, Position, Result};
use foregone_search::{Cell, Measure, Request, Searcher, Solution};

use super::Law;
use super::size::search_size;
use crate::{Region, Summary};

/// How many positions search values in the time that a law takes for one.
const LAW_COST: f64 = 200.0;

/// Something to ask of whichever engine suits it.
pub(crate) trait Question {
    /// What it asks for.
    type Answer;

    /// The most demanding measure that it needs.
    fn measure(&self, game: &Game) -> Measure;

    /// The largest position that it is about, unless no law is worth looking for.
    fn sample(&self, game: &Game) -> Option<Position>;

    /// The answer by search.
    fn search(&self, searcher: &mut Searcher) -> Result<Self::Answer>;

    /// The answer by a law, if that covers it.
    fn apply(&self, law: &mut dyn Law, game: &Game) -> Result<Option<Self::Answer>>;
}

/// The value of one position.
pub(crate) struct Solve<'a> {
    pub position: &'a Position,
    pub request: &'a Request,
}

impl Question for Solve<'_> {
    type Answer = Solution;

    fn measure(&self, game: &Game) -> Measure {
        match self.request {
            Request { length: true, .. } => Measure::Length,
            Request { grundy: true, .. } if game.program.has_grundy_values() => Measure::Grundy,
            _ if game.program.is_scoring() => Measure::Score,
            _ => Measure::Outcome,
        }
    }

    fn sample(&self, _: &Game) -> Option<Position> {
        Some(self.position.clone())
    }

    fn search(&self, searcher: &mut Searcher) -> Result<Solution> {
        searcher.solve(self.position, self.request)
    }

    fn apply(&self, law: &mut dyn Law, game: &Game) -> Result<Option<Solution>> {
        law.solve(game, self.position, self.request)
    }
}

/// One measure of every position in a region whose axes are all position variables.
pub(crate) struct Cells<'a>(pub &'a Region, pub Measure);

impl Cells<'_> {
    /// Shows `visit` each cell by the law, and says whether it did. It does not where search would be quicker.
    fn visit(&self, law: &mut dyn Law, game: &Game, mut visit: impl FnMut(Cell)) -> Result<bool> {
        let Cells(region, measure) = *self;
        if self.sample(game).is_none() {
            return Ok(false);
        }
        for point in region.points() {
            game.budget.check()?;
            match region.position(game, &point)? {
                None => visit(Cell::Skipped),
                Some(position) => match law.cell(game, &position, measure)? {
                    Some(cell) => visit(cell),
                    None => return Ok(false),
                },
            }
        }
        Ok(true)
    }
}

impl Question for Cells<'_> {
    type Answer = Vec<Cell>;

    fn measure(&self, _: &Game) -> Measure {
        self.1
    }

    fn sample(&self, game: &Game) -> Option<Position> {
        self.0.corner(game).filter(|corner| search_size(game, &corner.board) > LAW_COST * self.0.count() as f64)
    }

    fn search(&self, searcher: &mut Searcher) -> Result<Vec<Cell>> {
        Ok(searcher.table(&self.0.searchable()?, self.1)?.cells().collect())
    }

    fn apply(&self, law: &mut dyn Law, game: &Game) -> Result<Option<Vec<Cell>>> {
        let mut cells = Vec::new();
        Ok(self.visit(law, game, |cell| cells.push(cell))?.then_some(cells))
    }
}

/// The totals of the same cells.
pub(crate) struct Totals<'a>(pub &'a Region, pub Measure);

impl Question for Totals<'_> {
    type Answer = Summary;

    fn measure(&self, _: &Game) -> Measure {
        self.1
    }

    fn sample(&self, game: &Game) -> Option<Position> {
        self.0.corner(game)
    }

    fn search(&self, searcher: &mut Searcher) -> Result<Summary> {
        Ok(Summary::counted(self.1, &searcher.summary(&self.0.searchable()?, self.1)?))
    }

    fn apply(&self, law: &mut dyn Law, game: &Game) -> Result<Option<Summary>> {
        if let Some(summary) = law.summary(game, self.0, self.1)? {
            return Ok(Some(summary));
        }
        let mut totals = foregone_search::Summary::default();
        let covered = Cells(self.0, self.1).visit(law, game, |cell| totals.add(cell, 1))?;
        Ok(covered.then(|| Summary::counted(self.1, &totals)))
    }
}
