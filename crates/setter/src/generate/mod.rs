//! Seeded tests: the smallest queries, then small, boundary, spread and largest ones.

use std::collections::HashSet;

use fastrand::Rng;

use crate::{
    Result,
    design::Design,
    error::refuse,
    input::Record,
    oracle::{Answered, Oracle},
};

mod build;
mod pool;
mod random;
mod smallest;
mod vary;

pub(crate) use pool::Pool;
pub(crate) use random::Scale;
pub(crate) use smallest::Simplest;

/// The queries in an ordinary file, if the format allows that many.
const USUAL_QUERIES: usize = 60;
/// The most queries that are balanced at once, and the most others that are drawn to fill a long file.
const BALANCED: usize = 200;
const FILLING: usize = 2000;

/// A run of files of one kind.
struct Stage {
    scale: Scale,
    files: usize,
    queries: usize,
}

impl Design {
    /// Adds files, from the smallest queries to the largest, until there are `count`.
    pub(crate) fn generate(
        &self,
        files: &mut Vec<Vec<Answered>>,
        count: usize,
        seed: u64,
        oracle: &mut dyn Oracle,
    ) -> Result<()> {
        files.extend(self.smallest_files((count - files.len()).div_ceil(12), oracle)?);
        let (mut used, at) = (files.iter().flatten().map(|query| query.record.clone()).collect(), files.len());
        // The largest go first, to learn at once if they are beyond the oracle.
        for (index, stage) in self.stages(count - at).into_iter().enumerate().rev() {
            let mut rng = Rng::with_seed(seed.wrapping_mul(0x100).wrapping_add(index as u64));
            files.splice(at..at, self.stage(&stage, &mut used, &mut rng, oracle)?);
        }
        Ok(())
    }

    /// The number of queries nearest to `wanted` that a file can have, with room in each total for short queries.
    pub(crate) fn queries_near(&self, wanted: usize) -> usize {
        let counts = &self.format.repeat.counts;
        let totals = self.format.fields.iter().filter_map(|field| usize::try_from(field.total.as_ref()? / 4).ok());
        totals.fold(wanted, usize::min).clamp(*counts.start(), *counts.end())
    }

    fn smallest_files(&self, count: usize, oracle: &mut dyn Oracle) -> Result<Vec<Vec<Answered>>> {
        let queries = self.queries_near(USUAL_QUERIES);
        let mut answered = oracle.answer(self.smallest(count * queries, queries).collect())?;
        answered.retain(|query| !query.outputs.is_empty());
        let files = answered.chunks(queries).flat_map(|chunk| self.format.deal(chunk, |query| &query.record));
        Ok(files.take(count).map(|(file, _)| file.into_iter().cloned().collect()).collect())
    }

    fn stages(&self, count: usize) -> Vec<Stage> {
        let (usual, most) = (self.queries_near(USUAL_QUERIES), self.queries_near(usize::MAX));
        // Where queries share a total, only a file with the fewest has one of full size.
        let has_total = self.format.fields.iter().any(|field| field.total.is_some());
        let fewest = self.queries_near(if has_total { 1 } else { 10 });
        let crowded = if most > fewest { (count / 12).clamp(count.min(1), 3) } else { 0 };
        let part = |percent: usize| (count - crowded) * percent / 100;
        let mut stages = vec![
            Stage { scale: Scale::Within(12), files: part(10), queries: usual },
            Stage { scale: Scale::Within(150), files: part(15), queries: usual },
            Stage { scale: Scale::Boundary, files: part(15), queries: usual },
            Stage { scale: Scale::Spread, files: part(25), queries: usual },
            Stage { scale: Scale::Largest, files: crowded, queries: most },
        ];
        let rest = count - stages.iter().map(|stage| stage.files).sum::<usize>();
        stages.push(Stage { scale: Scale::Largest, files: rest, queries: fewest });
        stages
    }

    fn stage(
        &self,
        stage: &Stage,
        used: &mut HashSet<Record>,
        rng: &mut Rng,
        oracle: &mut dyn Oracle,
    ) -> Result<Vec<Vec<Answered>>> {
        let Stage { scale, queries, .. } = *stage;
        let at_once = if self.format.shares_values() { 1 } else { (BALANCED / queries).max(1) };
        let (mut files, mut barren) = (Vec::new(), 0);
        while files.len() < stage.files {
            let wanted = at_once.min(stage.files - files.len()) * queries;
            let mut pool = Pool::new(self, rng, scale, queries);
            pool.used = Some(used);
            let mut picked = pool.balanced(wanted.min(BALANCED), files.len(), oracle)?;
            if wanted > BALANCED {
                picked.extend(pool.unbalanced((wanted - BALANCED).min(FILLING), oracle)?);
            }
            used.extend(picked.iter().map(|query| query.record.clone()));
            barren += usize::from(picked.is_empty());
            if barren > 10 {
                refuse!("[output] has no way to write the answer to any query that was drawn");
            }
            let mut picked: Vec<Answered> = picked.iter().cycle().take(wanted).cloned().collect();
            rng.shuffle(&mut picked);
            files.extend(picked.chunks(queries).map(<[Answered]>::to_vec));
        }
        Ok(files)
    }
}
