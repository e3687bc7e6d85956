//! Which method answers which question. This is the only place that chooses.

use foregone_rules::{Board, Budget, Error, Game, Position, Result, Step, Stop, Value};

use crate::general::{General, Origin, Present, Reached, Starts};
use crate::heap::Heap;
use crate::reading::Reading;
use crate::retrograde::Product;
use crate::rewritten::Rewritten;
use crate::sieve::Sieve;
use crate::table::Collector;
use crate::wavefront::Wavefront;
use crate::{Measure, Method, Region, Request, Searcher, Solution, Sum};

/// What has to be searched for, to answer for a measure.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub searched: Measure,
    whole_sums: bool,
    /// Turns a reading of the searched measure into the one that was asked for.
    pub present: Present,
}

/// A method that needs a certain structure in the rules, and is much faster for it. It may decline any question.
pub(crate) trait Specialist: Send {
    fn method(&self) -> Method;

    /// How much work reading `position` would take, in moves that the general engine could examine in the same time.
    fn cost(&self, position: &Position, measure: Measure) -> Option<u64>;

    fn read(&mut self, game: &Game, position: &Position, measure: Measure, played: u64) -> Result<Option<Reading>>;

    /// A move from a `part` that it has read to one with this Grundy value, if it can find one without trying them all.
    fn step_to(&mut self, _game: &Game, _part: &Position, _grundy: i64) -> Result<Option<Step>> {
        Ok(None)
    }

    /// Puts the value of each start in `region`, and says whether it did.
    fn scan(&mut self, game: &Game, region: &Region, plan: Plan, collector: &mut Collector) -> Result<bool>;
}

/// The methods that the rules allow, best first.
fn specialists(game: &Game) -> Vec<Box<dyn Specialist>> {
    fn boxed(specialist: impl Specialist + 'static) -> Box<dyn Specialist> {
        Box::new(specialist)
    }
    [
        Sieve::new(game).map(boxed),
        Product::new(game).map(boxed),
        Wavefront::new(game).map(boxed),
        Some(boxed(Heap::new(game))),
        Rewritten::new(game).map(boxed),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The engines for one game, with what they have found so far.
pub(crate) struct Strategy {
    /// The rules, specialised to their givens.
    pub game: Game,
    specialists: Vec<Box<dyn Specialist>>,
    /// A searcher for each variety of part, if the position's elements or variables are independent games.
    sum: Option<Sum<Searcher>>,
    /// The general engine on single positions, and on whole sums.
    general: [Option<General>; 2],
    plans: [Option<Plan>; 4],
    specialise: bool,
    pub method: Method,
}

impl Strategy {
    pub fn new(game: &Game, specialise: bool) -> Self {
        let sum = (specialise && !game.program.splits()).then(|| Sum::new(game)).flatten();
        let game = game.specialised();
        let specialists = if specialise { specialists(&game) } else { Vec::new() };
        let game = if specialise { game.tightened() } else { game };
        let plans = Measure::ALL.map(|measure| plan(&game, measure));
        Self { game, specialists, sum, general: [None, None], plans, specialise, method: Method::default() }
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.game.budget = budget.clone();
        self.general.iter_mut().flatten().for_each(|general| general.set_budget(budget));
    }

    /// Whether a sum is valued by the xor of its parts when `measure` is asked for.
    pub fn uses_xor(&self, measure: Measure) -> bool {
        self.game.program.splits() && self.plans[measure as usize].is_some_and(|plan| !plan.whole_sums)
    }

    /// Runs `work` on the general engine, which is made for `boards` if it is new.
    fn generally<T>(
        &mut self,
        plan: Plan,
        boards: &[Vec<Value>],
        work: impl FnOnce(&mut General) -> Result<T>,
    ) -> Result<T> {
        let general = match &mut self.general[usize::from(plan.whole_sums)] {
            Some(general) => general,
            empty => empty.insert(General::new(&self.game, boards, plan.whole_sums, self.specialise)?),
        };
        let result = work(general);
        self.method = general.method(plan.searched);
        result
    }

    /// The answer by the xor of independent elements or variables, if the position has such.
    pub fn solve_by_parts(&mut self, position: &Position, request: &Request) -> Result<Option<Solution>> {
        let Some(sum) = &mut self.sum else { return Ok(None) };
        let solution = sum.solve(&self.game, position, request, |part, _| Ok(Some(Searcher::new(part))))?;
        Ok(solution.inspect(|_| self.method = Method::Independent))
    }

    /// A move from `part` to this Grundy value, if the method that has just read it has a quick way to one.
    pub fn shortcut(&mut self, part: &Position, grundy: i64) -> Result<Option<Step>> {
        let reader = self.specialists.iter_mut().find(|specialist| specialist.method() == self.method);
        reader.map_or(Ok(None), |specialist| specialist.step_to(&self.game, part, grundy))
    }

    pub fn read(&mut self, position: &Position, measure: Measure, played: u64) -> Result<Reading> {
        let value_only = Request { grundy: true, moves: 0, ..Request::default() };
        if matches!(measure, Measure::Outcome | Measure::Grundy)
            && let Some(Solution { outcome, grundy: Some(grundy), .. }) = self.solve_by_parts(position, &value_only)?
        {
            let grundy = i64::try_from(grundy).map_err(|_| foregone_rules::limits::overflow())?;
            return Ok(Reading::of(if measure == Measure::Grundy { grundy } else { outcome as i64 - 1 }));
        }
        let Some(plan) = self.plans[measure as usize] else { return Ok(Reading::default()) };
        let reading = match &position.board {
            Board::Sum(parts) if !plan.whole_sums => {
                let mut total = Some(0);
                for part in parts {
                    let part = self.search(&Position::new(part.clone()), plan, 0)?;
                    total = total.zip(part.value).map(|(total, part)| total ^ part);
                }
                Reading { value: total, delay: None }
            }
            _ => self.search(position, plan, played)?,
        };
        Ok(Reading { value: (plan.present)(reading)?, ..reading })
    }

    fn search(&mut self, position: &Position, plan: Plan, played: u64) -> Result<Reading> {
        let (boards, measure) = (position.board.parts(), plan.searched);
        for index in (0..self.specialists.len()).filter(|_| !plan.whole_sums) {
            let Some(cost) = self.specialists[index].cost(position, measure) else { continue };
            // A specialist values a whole box, of which play may reach little. A short search finds that out.
            if cost > CHEAP
                && let Some(reading) =
                    self.generally(plan, boards, |general| general.read(position, measure, played, trial(cost)))?
            {
                return Ok(reading);
            }
            match self.specialists[index].read(&self.game, position, measure, played) {
                Ok(None) | Err(Error::Stopped(Stop::Memory)) => {}
                reading => {
                    self.method = self.specialists[index].method();
                    return reading.map(Option::unwrap_or_default);
                }
            }
        }
        self.generally(plan, boards, |general| general.read(position, measure, played, i64::MAX))?
            .ok_or(Stop::Time.into())
    }

    /// The start of a game that begins as a sum, if `region` asks for that.
    fn split_start(&self, region: &Region) -> Result<Option<Position>> {
        let asked = self.game.program.start.is_some() && region.axes.is_empty() && !region.query.sets_position();
        asked.then(|| self.game.start(&region.query)).transpose()
    }

    pub fn scan(&mut self, region: &Region, measure: Measure, collector: &mut Collector) -> Result<()> {
        if let Some(start) = self.split_start(region)? {
            return collector.put(0, self.read(&start, measure, 0)?.value);
        }
        let plan = self.table_plan(measure);
        for specialist in self.specialists.iter_mut().filter(|_| !plan.whole_sums) {
            match specialist.scan(&self.game, region, plan, collector) {
                Ok(false) | Err(Error::Stopped(Stop::Memory)) => collector.restart(),
                done => {
                    self.method = specialist.method();
                    return done.map(drop);
                }
            }
        }
        let starts = Starts::new(&self.game, region, collector.needs_indices())?;
        self.generally(plan, &starts.corners, |general| general.scan(&starts, plan.searched, plan.present, collector))
    }

    /// Visits each position that play can reach from `region`. Where a sum is valued by xor, those are its parts.
    pub fn reachable(&mut self, region: &Region, measure: Measure, reached: &mut Reached) -> Result<()> {
        let plan = self.table_plan(measure);
        let mut tour =
            |origin: Origin, general: &mut General| general.reachable(origin, plan.searched, plan.present, reached);
        self.method = if let Some(start) = self.split_start(region)? {
            let parts = start.board.parts();
            let roots =
                if plan.whole_sums { vec![start.clone()] } else { parts.iter().cloned().map(Position::new).collect() };
            self.generally(plan, parts, |general| tour(Origin::Positions(&roots), general))?
        } else {
            let starts = Starts::new(&self.game, region, false)?;
            self.generally(plan, &starts.corners, |general| tour(Origin::Starts(&starts), general))?
        };
        Ok(())
    }

    /// For a table of a measure that no position has, the outcomes are searched and every cell is undefined.
    fn table_plan(&self, measure: Measure) -> Plan {
        self.plans[measure as usize]
            .unwrap_or_else(|| Plan { present: |_| Ok(None), ..self.table_plan(Measure::Outcome) })
    }
}

/// A specialist that costs no more than this is faster than compiling the rules.
const CHEAP: u64 = 1 << 18;

/// How many moves the general engine may examine before a specialist of this cost takes over.
fn trial(cost: u64) -> i64 {
    (cost / 16).min(1 << 26) as i64
}

/// How to answer for `measure`, unless no position of `game` has it.
fn plan(game: &Game, measure: Measure) -> Option<Plan> {
    let program = &game.program;
    let direct = Plan { searched: measure, whole_sums: program.splits(), present: |reading| Ok(reading.value) };
    let by_xor = program.has_grundy_values() && program.players.is_none();
    match measure {
        Measure::Score => program.is_scoring().then_some(direct),
        Measure::Outcome if program.is_scoring() => {
            Some(Plan { searched: Measure::Score, present: |score| Ok(score.value.map(i64::signum)), ..direct })
        }
        Measure::Length if program.is_scoring() => None,
        Measure::Grundy => {
            program.has_grundy_values().then_some(Plan { whole_sums: program.splits() && !by_xor, ..direct })
        }
        Measure::Outcome if program.splits() && by_xor => Some(Plan {
            searched: Measure::Grundy,
            whole_sums: false,
            present: |grundy| {
                let endless = || {
                    Error::invalid(
                        "`split` cannot be combined with endless play, and a position of this game can repeat",
                    )
                };
                grundy.value.map(|grundy| Some(if grundy == 0 { -1 } else { 1 })).ok_or_else(endless)
            },
        }),
        Measure::Outcome | Measure::Length => Some(direct),
    }
}
