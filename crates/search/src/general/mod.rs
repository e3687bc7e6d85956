//! The engines that work for any rules: depth-first search until a position repeats, then retrograde analysis.

mod arena;
mod descent;
mod diver;
mod levels;
mod space;
mod starts;
mod sums;
mod valuation;

use foregone_codegen::{Effort, Layout};
use foregone_rules::{Budget, Endless, Error, Game, Position, Result, Value};

pub(crate) use arena::Arena;
pub(crate) use space::{Attempt, Interrupt, Space};
pub(crate) use starts::Starts;

use crate::reading::Reading;
use crate::retrograde::{Explicit, Numbering};
use crate::storage::Census;
use crate::table::{Collector, decode};
use crate::{Cell, Measure, Method, Summary};
use descent::{Descent, Found};
use levels::Keep;
use valuation::{Grundy, Lengths, Outcomes, Scores, Valuation};

/// What has been found under the current layout.
#[derive(Default)]
struct Findings {
    outcomes: Option<Descent<Outcomes>>,
    lengths: Option<Descent<Lengths>>,
    scores: Option<Descent<Scores>>,
    grundy: Option<Descent<Grundy>>,
    graph: Option<Explicit>,
    /// Whether the search for outcomes must visit every reachable position.
    exhaustive: bool,
    /// What a search by levels must keep, if there may be one.
    by_levels: Option<Keep>,
}

pub(crate) struct General {
    arena: Arena,
    findings: Findings,
    whole_sums: bool,
    /// Whether outcomes and lengths need retrograde analysis.
    repeats: bool,
    /// Whether a long search may go by levels.
    by_levels: bool,
}

impl General {
    pub fn new(game: &Game, boards: &[Vec<Value>], whole_sums: bool, by_levels: bool) -> Result<Self> {
        let space = Space::new(game, Layout::new(game, boards)?, Effort::Quick)?;
        let repeats = matches!(game.program.endless, Endless::After(..));
        Ok(Self {
            arena: Arena::new(space, whole_sums),
            findings: Findings::new(by_levels),
            whole_sums,
            repeats,
            by_levels,
        })
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.arena.space.set_budget(budget);
        for measure in Measure::ALL {
            self.findings.found(measure).into_iter().for_each(|found| found.memo.set_budget(budget));
        }
    }

    /// The method that it uses for `measure`.
    pub fn method(&mut self, measure: Measure) -> Method {
        match measure {
            _ if self.whole_sums => Method::WholeSums,
            _ if self.arena.space.game.program.splits() => Method::Parts,
            _ if self.uses_graph(measure) => Method::Retrograde,
            _ if self.findings.found(measure).is_some_and(|found| found.levels.is_some()) => Method::Levels,
            _ => Method::Descent,
        }
    }

    fn uses_graph(&self, measure: Measure) -> bool {
        self.repeats && matches!(measure, Measure::Outcome | Measure::Length)
    }

    /// Runs `work` until it gets through without a wider layout or another engine, or has used up `allowance`.
    fn persist<T>(&mut self, allowance: i64, mut work: impl FnMut(&mut Self) -> Attempt<T>) -> Result<Option<T>> {
        loop {
            self.arena.space.allowance = allowance;
            let interrupt = match work(self) {
                Ok(result) => return Ok(Some(result)),
                Err(interrupt) => interrupt,
            };
            self.findings = Findings::new(self.by_levels);
            match interrupt {
                Interrupt::Relayout(layout) => {
                    self.arena =
                        Arena::new(Space::new(&self.arena.space.game, *layout, Effort::Quick)?, self.whole_sums);
                }
                Interrupt::Cycle => self.repeats = true,
                Interrupt::Weary => return Ok(None),
                Interrupt::Failed(error) => {
                    self.arena.forget();
                    return Err(error);
                }
            }
        }
    }

    fn insist<T>(&mut self, work: impl FnMut(&mut Self) -> Attempt<T>) -> Result<T> {
        self.persist(i64::MAX, work)?.ok_or(Error::Stopped(foregone_rules::Stop::Time))
    }

    /// The reading of `position`, unless it takes more than `allowance` moves to find.
    pub fn read(
        &mut self,
        position: &Position,
        measure: Measure,
        played: u64,
        allowance: i64,
    ) -> Result<Option<Reading>> {
        self.persist(allowance, |this| {
            let (key, on_graph) = (this.arena.key(position)?, this.uses_graph(measure));
            let Self { arena, findings, .. } = this;
            if !on_graph {
                return findings.descend(arena, &key, measure).map(|code| Reading::of_code(code, measure));
            }
            loop {
                if let Some(verdict) = findings.graph.as_ref().and_then(|graph| graph.verdict(arena, &key, played)) {
                    return Ok(Reading::of_verdict(verdict, measure));
                }
                findings.graph = None;
                let mut roots = Numbering::new(arena)?;
                roots.insert(&key)?;
                findings.graph = Some(Explicit::new(arena, roots)?);
            }
        })
    }

    /// Puts the value of each start into `collector`. `present` turns a reading into what was asked for.
    pub fn scan(
        &mut self,
        starts: &Starts,
        measure: Measure,
        present: Present,
        collector: &mut Collector,
    ) -> Result<()> {
        self.insist(|this| {
            collector.restart();
            this.visit_starts(starts, measure, |index, reading| Ok(collector.put(index, present(reading)?)?))
        })
    }

    fn visit_starts(
        &mut self,
        starts: &Starts,
        measure: Measure,
        mut visit: impl FnMut(usize, Reading) -> Attempt<()>,
    ) -> Attempt<()> {
        let (layout, on_graph) = (self.arena.space.layout.clone(), self.uses_graph(measure));
        let Self { arena, findings, .. } = self;
        let for_starts = |arena: &mut Arena, visit: &mut VisitStart| {
            starts.for_each(&layout, |entries| {
                entries
                    .iter()
                    .try_for_each(|(key, link)| arena.with_key(key, |arena, key| visit(arena, key, link.gain as usize)))
            })
        };
        if !on_graph {
            return for_starts(arena, &mut |arena, key, index| {
                visit(index, Reading::of_code(findings.descend(arena, key, measure)?, measure))
            });
        }
        findings.graph = None;
        let mut roots = Numbering::new(arena)?;
        for_starts(arena, &mut |_, key, _| Ok(roots.insert(key).map(drop)?))?;
        let graph = findings.graph.insert(Explicit::new(arena, roots)?);
        for_starts(arena, &mut |arena, key, index| {
            graph.verdict(arena, key, 0).map_or(Ok(()), |verdict| visit(index, Reading::of_verdict(verdict, measure)))
        })
    }

    /// Hands `reached` every position that play can reach from `origin`, and says how they were found.
    pub fn reachable(
        &mut self,
        origin: Origin,
        measure: Measure,
        present: Present,
        reached: &mut Reached,
    ) -> Result<Method> {
        let keep = if matches!(reached, Reached::Totals(_)) { Keep::Counts } else { Keep::Positions };
        // Levels count from one root.
        let by_levels =
            matches!(origin, Origin::Starts(starts) if self.by_levels && starts.is_single()).then_some(keep);
        self.insist(|this| {
            this.findings = Findings { exhaustive: true, by_levels, ..Findings::default() };
            match origin {
                Origin::Starts(starts) => this.visit_starts(starts, measure, |_, _| Ok(())),
                Origin::Positions(positions) => this.explore(positions, measure),
            }
        })?;
        let method = self.method(measure);
        let (mut findings, arena) = (std::mem::replace(&mut self.findings, Findings::new(self.by_levels)), &self.arena);
        let mut visit = |key: &[u64], reading, times| {
            let cell = present(reading)?.map_or(Cell::Undefined, Cell::Value);
            match reached {
                Reached::Totals(summary) => summary.add(cell, times),
                Reached::Each(visit) => visit(arena.position(key), cell)?,
            }
            Ok::<_, Error>(())
        };
        if let Some(graph) = &findings.graph {
            (0..graph.nodes.len()).try_for_each(|number| {
                let key = graph.nodes.key(number);
                let verdict = graph.verdict(arena, key, graph.depth(number));
                verdict.map_or(Ok(()), |verdict| visit(key, Reading::of_verdict(verdict, measure), 1))
            })?;
            return Ok(method);
        }
        let Some(Found { memo, levels }) = findings.found(measure) else { return Ok(method) };
        let (tables, mut census) = match levels {
            Some(levels) => (&levels.tables[..], std::mem::take(&mut levels.dropped)),
            None => (std::slice::from_ref(memo), Census::default()),
        };
        let mut result = Ok(());
        for table in tables {
            match keep {
                Keep::Counts => census.add(table),
                Keep::Positions => table.for_each(|key, code| {
                    if result.is_ok() {
                        result = visit(key, Reading::of_code(code, measure), 1);
                    }
                }),
            }
        }
        result?;
        census.counts().try_for_each(|(code, times)| visit(&[], Reading::of_code(code, measure), times))?;
        Ok(method)
    }

    fn explore(&mut self, positions: &[Position], measure: Measure) -> Attempt<()> {
        let (mut roots, on_graph) = (Numbering::new(&self.arena)?, self.uses_graph(measure));
        for position in positions {
            let key = self.arena.key(position)?;
            if on_graph {
                roots.insert(&key).map(drop)?
            } else {
                self.findings.descend(&mut self.arena, &key, measure).map(drop)?
            }
        }
        self.findings.graph = on_graph.then(|| Explicit::new(&mut self.arena, roots)).transpose()?;
        Ok(())
    }
}

/// Where play begins.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Starts(&'a Starts),
    Positions(&'a [Position]),
}

/// Takes a start's key and the index of its cell.
type VisitStart<'a> = dyn FnMut(&mut Arena, &[u64], usize) -> Attempt<()> + 'a;
pub(crate) type Present = fn(Reading) -> Result<Option<i64>>;

/// What becomes of reachable positions.
pub(crate) enum Reached<'a> {
    Totals(&'a mut Summary),
    Each(&'a mut dyn FnMut(Position, Cell) -> Result<()>),
}

impl Findings {
    fn new(by_levels: bool) -> Self {
        Self { by_levels: by_levels.then_some(Keep::Positions), ..Self::default() }
    }

    #[inline]
    fn descend(&mut self, arena: &mut Arena, key: &[u64], measure: Measure) -> Attempt<u64> {
        #[inline]
        fn code<V: Valuation>(
            slot: &mut Option<Descent<V>>,
            new: impl FnOnce(&Budget) -> V,
            by_levels: Option<Keep>,
            arena: &mut Arena,
            key: &[u64],
        ) -> Attempt<u64> {
            let budget = &arena.space.game.budget;
            match slot {
                Some(descent) => descent.code(arena, key),
                None => slot.insert(Descent::new(new(budget), arena.key_bits(), by_levels, budget)?).code(arena, key),
            }
        }
        let (exhaustive, by_levels) = (self.exhaustive, self.by_levels);
        match measure {
            Measure::Outcome => code(&mut self.outcomes, |_| Outcomes { exhaustive }, by_levels, arena, key),
            Measure::Length => code(&mut self.lengths, |_| Lengths, by_levels, arena, key),
            Measure::Score => code(&mut self.scores, |_| Scores, by_levels, arena, key),
            Measure::Grundy => code(&mut self.grundy, Grundy::new, by_levels, arena, key),
        }
    }

    fn found(&mut self, measure: Measure) -> Option<&mut Found> {
        match measure {
            Measure::Outcome => self.outcomes.as_mut().map(|descent| &mut descent.found),
            Measure::Length => self.lengths.as_mut().map(|descent| &mut descent.found),
            Measure::Score => self.scores.as_mut().map(|descent| &mut descent.found),
            Measure::Grundy => self.grundy.as_mut().map(|descent| &mut descent.found),
        }
    }
}

impl Reading {
    #[inline]
    fn of_code(code: u64, measure: Measure) -> Self {
        match measure {
            Measure::Outcome | Measure::Score => Self::of(decode(code)),
            Measure::Grundy => Self { value: Grundy::read(code), delay: None },
            Measure::Length => Self { value: Lengths::read(code), delay: None },
        }
    }
}
