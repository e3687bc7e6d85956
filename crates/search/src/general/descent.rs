//! Memoised depth-first search.
//!
//! When every reachable position has to be valued anyway, a long search goes [by levels](Levels) if it can. Otherwise
//! it is joined by followers on other threads. They search from the same root in other orders, and help only by filling
//! the memo, so the answer cannot depend on them.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foregone_rules::{Budget, Error, Stop};

use super::diver::Diver;
use super::levels::{Keep, Levels};
use super::valuation::Valuation;
use super::{Arena, Attempt, Interrupt};
use crate::storage::{Booking, Memo};

/// How many steps the search of one root takes alone.
const ALONE: usize = 1 << 16;

pub(super) struct Descent<V> {
    pub found: Found,
    leader: Diver<V>,
    /// Whether a long search may yet go [by levels](Levels), and what it would keep.
    by_levels: Option<Keep>,
}

/// The codes of the positions that have been searched.
pub(super) struct Found {
    pub memo: Memo,
    pub levels: Option<Levels>,
}

impl<V: Valuation> Descent<V> {
    pub fn new(valuation: V, key_bits: usize, by_levels: Option<Keep>, budget: &Budget) -> Result<Self, Stop> {
        let found = Found { memo: Memo::new(key_bits, budget)?, levels: None };
        Ok(Self { found, leader: Diver::new(valuation, 0, budget), by_levels })
    }

    /// The code of `root`. After an interruption the memo has unfinished entries, and must not be used again.
    #[inline]
    pub fn code(&mut self, arena: &mut Arena, root: &[u64]) -> Attempt<u64> {
        match self.found.memo.get(root) {
            0 if let Some(code @ 1..) = self.found.levels.as_ref().map(|levels| levels.get(root)) => Ok(code),
            0 if arena.is_plain() => self.search::<true>(arena, root),
            0 => self.search::<false>(arena, root),
            code => Ok(code),
        }
    }

    fn search<const PLAIN: bool>(&mut self, arena: &mut Arena, root: &[u64]) -> Attempt<u64> {
        self.leader.start(root)?;
        let (mut followers, mut recruited) = (Vec::new(), false);
        loop {
            let found = match followers.is_empty() {
                true => self.leader.dive::<PLAIN>(arena, &self.found.memo, &AtomicBool::new(false), ALONE)?,
                false => self.dive_together::<PLAIN>(arena, &mut followers)?,
            };
            let mut paused = false;
            for diver in followers.iter_mut().map(|(diver, _)| diver).chain([&mut self.leader]) {
                if paused {
                    diver.booking = Booking::default();
                }
                paused |= diver.catch_up(&mut self.found.memo)?;
            }
            if let Some(code) = found {
                return Ok(code);
            }
            if paused && !followers.is_empty() {
                followers
                    .iter_mut()
                    .map(|(diver, _)| diver)
                    .chain([&mut self.leader])
                    .for_each(|diver| diver.booking = Booking::default());
            } else if !paused && !recruited && arena.space.is_thorough() {
                if let Some(code) = self.try_levels(arena, root)? {
                    return Ok(code);
                }
                (followers, recruited) = (self.recruit(arena, root)?, true);
            }
        }
    }

    /// Gives up the search for one by levels, if the game has them. That is tried only once.
    fn try_levels(&mut self, arena: &Arena, root: &[u64]) -> Attempt<Option<u64>> {
        let budget = &arena.space.game.budget;
        let keep = self.by_levels.take().filter(|_| Levels::suits(arena, self.leader.depth()));
        let Some((keep, valuation)) = keep.zip(self.leader.valuation.fork(budget)) else { return Ok(None) };
        let levels = match Levels::new(arena, &valuation, root[0], keep) {
            Err(Interrupt::Weary | Interrupt::Failed(Error::Stopped(Stop::Memory))) => return Ok(None),
            levels => levels?,
        };
        *self = Self::new(valuation, arena.key_bits(), None, budget)?;
        Ok(Some(self.found.levels.insert(levels).get(root)))
    }

    fn recruit(&self, arena: &Arena, root: &[u64]) -> Result<Vec<(Diver<V>, Arena)>, Stop> {
        let budget = &arena.space.game.budget;
        let follower = |rank| Some((Diver::new(self.leader.valuation.fork(budget)?, rank, budget), arena.fork()?));
        (1..budget.threads())
            .map_while(follower)
            .map(|(mut diver, arena)| diver.start(root).map(|()| (diver, arena)))
            .collect()
    }

    /// Runs everyone until the leader stops or the memo needs room. Followers that are done or have failed are dropped.
    fn dive_together<const PLAIN: bool>(
        &mut self,
        arena: &mut Arena,
        followers: &mut Vec<(Diver<V>, Arena)>,
    ) -> Attempt<Option<u64>> {
        let (memo, pause) = (&self.found.memo, &AtomicBool::new(false));
        let (found, staying) = std::thread::scope(|scope| {
            let follow = |(mut diver, mut arena): (Diver<V>, Arena)| {
                scope.spawn(move || {
                    let paused = matches!(diver.dive::<PLAIN>(&mut arena, memo, pause, usize::MAX), Ok(None));
                    pause.fetch_or(paused, Relaxed);
                    paused.then_some((diver, arena))
                })
            };
            let threads: Vec<_> = followers.drain(..).map(follow).collect();
            let found = self.leader.dive::<PLAIN>(arena, memo, pause, usize::MAX);
            pause.store(true, Relaxed);
            (
                found,
                threads
                    .into_iter()
                    .filter_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .collect(),
            )
        });
        *followers = staying;
        found
    }
}
