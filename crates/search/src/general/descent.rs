//! Memoised depth-first search.
//!
//! When every reachable position has to be valued anyway, a long search is joined by followers on other threads. They
//! search from the same root in other orders, and help only by filling the memo, so the answer cannot depend on them.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foregone_rules::{Budget, Stop};

use super::diver::Diver;
use super::valuation::Valuation;
use super::{Arena, Attempt};
use crate::storage::{Booking, Memo};

/// How many steps the search of one root takes alone.
const ALONE: usize = 1 << 16;

pub(super) struct Descent<V> {
    pub memo: Memo,
    leader: Diver<V>,
}

impl<V: Valuation> Descent<V> {
    pub fn new(valuation: V, key_bits: usize, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { memo: Memo::new(key_bits, budget)?, leader: Diver::new(valuation, 0, budget) })
    }

    /// The code of `root`. After an interruption the memo has unfinished entries, and must not be used again.
    #[inline]
    pub fn code(&mut self, arena: &mut Arena, root: &[u64]) -> Attempt<u64> {
        match self.memo.get(root) {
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
                true => self.leader.dive::<PLAIN>(arena, &self.memo, &AtomicBool::new(false), ALONE)?,
                false => self.dive_together::<PLAIN>(arena, &mut followers)?,
            };
            let mut paused = false;
            for diver in followers.iter_mut().map(|(diver, _)| diver).chain([&mut self.leader]) {
                if paused {
                    diver.booking = Booking::default();
                }
                paused |= diver.catch_up(&mut self.memo)?;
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
                (followers, recruited) = (self.recruit(arena, root)?, true);
            }
        }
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
        let (memo, pause) = (&self.memo, &AtomicBool::new(false));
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
