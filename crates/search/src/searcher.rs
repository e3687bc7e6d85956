//! The crate's one entry point.

use foregone_rules::{Budget, Game, Position, Result, Value};

use crate::general::Reached;
use crate::strategy::Strategy;
use crate::table::Collector;
use crate::{Cell, Measure, Method, Region, Request, Solution, Summary, Table};

/// Searches one game, and keeps what it finds for later questions.
///
/// ```
/// use foregone_rules::{Budget, Outcome, Program, Query};
/// use foregone_search::{Request, Searcher};
///
/// let program = Program::parse("take.game", "position n: nat\nmove take(k in 1..3): n -= k")?;
/// let query = Query::new(&program).with("n", 21)?;
/// let game = query.game(&Budget::default())?;
/// let solution = Searcher::new(&game).solve(&game.start(&query)?, &Request::default())?;
/// assert_eq!(solution.outcome, Outcome::Win);
/// assert_eq!(solution.moves[0].args, [1.into()]);
/// # Ok::<(), foregone_rules::Error>(())
/// ```
pub struct Searcher {
    game: Game,
    specialise: bool,
    /// Made at the first question, since reading the rules' structure takes time.
    strategy: Option<Strategy>,
}

impl Searcher {
    /// A searcher that spends the game's budget.
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), specialise: true, strategy: None }
    }

    /// A searcher that ignores any structure in the rules. The faster methods are tested against it.
    pub fn general(game: &Game) -> Self {
        Self { specialise: false, ..Self::new(game) }
    }

    /// Spends `budget` from now on. It should share the first one's memory account, as [`Budget::within`] does.
    pub fn set_budget(&mut self, budget: Budget) {
        self.strategy.iter_mut().for_each(|strategy| strategy.set_budget(&budget));
        self.game.budget = budget;
    }

    fn strategy(&mut self) -> &mut Strategy {
        self.strategy.get_or_insert_with(|| Strategy::new(&self.game, self.specialise))
    }

    /// The method that answered the last question.
    pub fn method(&self) -> Method {
        self.strategy.as_ref().map_or(Method::default(), |strategy| strategy.method)
    }

    /// The value of `position`, with its optimal moves.
    pub fn solve(&mut self, position: &Position, request: &Request) -> Result<Solution> {
        self.strategy().solve(position, request)
    }

    /// One measure of `position` after `played` moves, if it has that measure.
    pub fn value(&mut self, position: &Position, measure: Measure, played: u64) -> Result<Option<i64>> {
        Ok(self.strategy().read(position, measure, played)?.value)
    }

    /// The measure of each cell of `region`.
    pub fn table(&mut self, region: &Region, measure: Measure) -> Result<Table> {
        let mut table = Table::new(region, &self.game.budget)?;
        self.strategy().scan(region, measure, &mut Collector::Cells(&mut table))?;
        Ok(table)
    }

    /// The totals of [`Searcher::table`], without its memory.
    pub fn summary(&mut self, region: &Region, measure: Measure) -> Result<Summary> {
        let mut summary = Summary::default();
        self.strategy().scan(region, measure, &mut Collector::Totals(&mut summary))?;
        Ok(summary)
    }

    /// Every position that play can reach from `region`, final ones included, in ascending order.
    ///
    /// Where sums are valued by xor, these are the parts. Under a move limit, each is valued as when first reached.
    pub fn reachable(&mut self, region: &Region, measure: Measure) -> Result<Vec<(Position, Cell)>> {
        let (mut all, mut lease) = (Vec::new(), self.game.budget.lease());
        self.strategy().reachable(
            region,
            measure,
            &mut Reached::Each(&mut |position, cell| {
                let values: usize = position.board.parts().iter().flatten().map(Value::size).sum();
                lease.resize(lease.bytes() + 3 * size_of::<(Position, Cell)>() + values * size_of::<Value>())?;
                all.push((position, cell));
                Ok(())
            }),
        )?;
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(all)
    }

    /// The totals of [`Searcher::reachable`], without its memory.
    pub fn reachable_summary(&mut self, region: &Region, measure: Measure) -> Result<Summary> {
        let mut summary = Summary::default();
        self.strategy().reachable(region, measure, &mut Reached::Totals(&mut summary))?;
        Ok(summary)
    }
}
