//! Grundy values of a heap that splits, by the rare-value method.
//!
//! The rare heaps, as anchors, give exactly the common values that a heap reaches; the least one missing is its
//! candidate. Each smaller rare value must then be shown to be reached. Most are by a few anchors that earlier heaps
//! found useful, and the rest by a vector scan of all cuts. A value that the scan misses too is the mex, and the heap is
//! rare. Where no division leaves few rare heaps, every value goes the second way.

use foregone_rules::facts::Octal;
use foregone_rules::{Budget, Result};

use super::classes::Classes;
use super::tile::{Anchor, Anchors, TILE, Window, Words, find_pair};

/// How many tiles pass between looks at the budget.
const POLL_EVERY: usize = 16;
/// What a scan costs to start, in the time of one anchor over one plane of a tile.
const SCAN_COST: isize = 12;
/// How much scanning earns a new anchor.
const PRICE: isize = 100;
/// Over how many tiles scans and anchors are weighed against each other.
const MEMORY: isize = 16;

/// How values are computed over a stretch of sizes that all have the same moves.
pub struct Plan {
    /// The size at which to plan again.
    pub until: usize,
    classes: Classes,
    /// How much each take lowers a heap, and the value of what it leaves beside.
    takes: Vec<(usize, u16)>,
    /// The values that every heap reaches.
    constants: Vec<u16>,
    /// What each cut removes, and the least difference between its parts.
    cuts: Vec<(usize, usize)>,
    /// Parts from this size on are legal in every cut. Smaller ones are among the takes.
    least: usize,
    window: Window,
    /// The learnt anchors, which reach rare values; then the rare heaps, which reach common ones.
    anchors: [Anchors; 2],
    /// The rare heaps whose other part can lie in the same tile, by rising offset.
    near: Vec<Anchor>,
    /// How much more the scans have cost than the learnt anchors.
    debt: isize,
}

/// The codes of one class that the heaps of a tile reach.
struct Reached {
    planes: Vec<Words>,
    /// How many planes the anchors have been run over. The higher ones are seldom needed.
    ready: usize,
}

impl Plan {
    /// A plan for the heaps after `values`, unless they are too small to gain from one or have no cut.
    pub fn new(octal: &Octal, values: &[u16], budget: &Budget) -> Option<Plan> {
        let size = values.len();
        let cuts: Vec<_> = octal.cuts.iter().filter(|cut| cut.sizes.contains(&(size as u64))).collect();
        let least = cuts.iter().map(|cut| cut.least).max()?;
        let roomy = cuts.iter().all(|cut| cut.smaller_parts(size as u64).end > least + 2 * TILE as u64);
        roomy.then_some(())?;

        let (mut takes, mut constants) = (Vec::new(), Vec::new());
        for take in octal.takes.iter().filter(|take| take.sizes.contains(&(size as u64))) {
            let beside = super::xor_of(values, &take.beside);
            match take.lowers {
                Some(lowers) => takes.push((lowers as usize, beside)),
                None => constants.push(beside),
            }
        }
        for cut in &cuts {
            takes.extend((cut.least..least).map(|part| ((cut.removed + part) as usize, values[part as usize])));
        }

        let top = values.iter().copied().max()?;
        let (classes, rare) = Classes::best(values, &Vec::from_iter(cuts.iter().map(|cut| cut.removed as usize)));
        let planes = |classes: Classes| (0..=top).map(|value| classes.code(value) / 64 + 1).max().unwrap_or(1);
        // Equal parts are of one class, so only a wider gap could rule out a pair with one rare part.
        let pays = cuts.iter().all(|cut| cut.gap <= 1) && 8 * rare * planes(classes) < size;
        let classes = if pays { classes } else { Classes::NONE };
        let mut plan = Plan {
            until: octal.next_change(size as u64).min(2 * size as u64) as usize,
            classes,
            takes,
            constants,
            cuts: cuts.iter().map(|cut| (cut.removed as usize, cut.gap as usize)).collect(),
            least: least as usize,
            window: Window::new(planes(classes), budget.lease()),
            anchors: Default::default(),
            near: Vec::new(),
            debt: 0,
        };
        for heap in plan.least..size {
            if plan.code(values, heap).is_none() {
                plan.add_rare(heap, values[heap]);
            }
        }
        Some(plan)
    }

    /// The code that the window holds for a heap: that of a common one, or of any if there is no division.
    #[inline(always)]
    fn code(&self, values: &[u16], heap: usize) -> Option<usize> {
        held(self.classes, self.least, values, heap)
    }

    fn add_rare(&mut self, heap: usize, value: u16) {
        for (removed, _) in &self.cuts {
            let anchor = Anchor { code: self.classes.code(value) as u32, offset: (heap + removed) as u32 };
            self.anchors[1].insert(anchor);
            if heap + removed < TILE {
                self.near.insert(self.near.partition_point(|other| other.offset < anchor.offset), anchor);
            }
        }
    }

    /// Appends values until there are `count`, or the plan runs out.
    pub fn extend(&mut self, values: &mut Vec<u16>, count: usize, budget: &Budget) -> Result<()> {
        let blank = || Reached { planes: vec![[0; TILE]; self.window.planes.next_power_of_two()], ready: 0 };
        let mut reached = [blank(), blank()];
        while values.len() < count.min(self.until) {
            budget.check()?;
            pulp::Arch::new().dispatch(Tiles { plan: self, values, count, reached: &mut reached })?;
        }
        Ok(())
    }

    /// Appends the values of a tile, or of its heaps up to one that changes the plan.
    #[inline(always)]
    fn tile(&mut self, values: &mut Vec<u16>, count: usize, reached: &mut [Reached; 2]) -> Result<()> {
        let (first, classes, least) = (values.len(), self.classes, self.least);
        let end = count.min(self.until).min(first + TILE);
        if first >= end {
            return Ok(());
        }
        let reach = self.anchors[0].reach.max(self.anchors[1].reach);
        self.window.cover(first, reach, |heap| held(classes, least, values, heap))?;
        let upkeep = (self.anchors[0].len() * reached[0].ready / 2) as isize;
        self.debt = (self.debt - upkeep).clamp(-MEMORY * upkeep, MEMORY * (upkeep + PRICE));
        for class in reached.iter_mut() {
            class.planes.fill([0; TILE]);
            class.ready = 0;
        }
        let mut learnt = Vec::new();
        for heap in first..end {
            let value = super::narrowed(self.mex(values, first, reached, &mut learnt))?;
            values.push(value);
            if classes.code(value) >= 64 * self.window.planes {
                self.until = heap;
                break;
            }
            let Some(code) = self.code(values, heap) else {
                self.add_rare(heap, value);
                break;
            };
            self.window.set(heap, code);
            for anchor in self.near.iter().take_while(|anchor| heap + (anchor.offset as usize) < end) {
                reached[1].mark(heap + anchor.offset as usize - first, code ^ anchor.code as usize);
            }
        }
        learnt.into_iter().for_each(|anchor| self.anchors[0].insert(anchor));
        Ok(())
    }

    /// The value of the heap after `values`, in the tile at `first`.
    #[inline(always)]
    fn mex(&mut self, values: &[u16], first: usize, reached: &mut [Reached; 2], learnt: &mut Vec<Anchor>) -> usize {
        let (heap, classes) = (values.len(), self.classes);
        let lane = heap - first;
        let mut mark = |value| reached[usize::from(classes.is_common(value, heap))].mark(lane, classes.code(value));
        self.takes.iter().for_each(|(lowers, beside)| mark(values[heap - lowers] ^ beside));
        self.constants.iter().for_each(|value| mark(*value));

        let [rare, common] = reached;
        let (mut candidate, mut plane) = (usize::MAX, 0);
        while classes.divides() && candidate == usize::MAX {
            match common.missing(plane, lane, &self.window, &self.anchors[1], first) {
                0 => plane += 1,
                missing => candidate = classes.value(64 * plane + missing.trailing_zeros() as usize, true, heap),
            }
        }
        for plane in (0..).take_while(|plane| classes.value(64 * plane, false, heap) < candidate) {
            let mut missing = rare.missing(plane, lane, &self.window, &self.anchors[0], first);
            while missing != 0 {
                let value = classes.value(64 * plane + missing.trailing_zeros() as usize, false, heap);
                if value > candidate || !self.scan(values, value, learnt) {
                    return value.min(candidate);
                }
                missing &= missing - 1;
            }
        }
        candidate
    }

    /// Whether any cut of the heap after `values` reaches `wanted`.
    #[inline(always)]
    fn scan(&mut self, values: &[u16], wanted: usize, learnt: &mut Vec<Anchor>) -> bool {
        let Ok(wanted) = u16::try_from(wanted) else { return false };
        // Parts that make good anchors come first. All cuts advance together, as one of them may never reach the value.
        let (start, mut stride) = (self.least + TILE, 1024);
        let mut parts = start..start + stride;
        loop {
            for &(removed, gap) in &self.cuts {
                let total = values.len() - removed;
                if let Some(part) = find_pair(values, total, parts.start..parts.end.min((total - gap) / 2 + 1), wanted)
                {
                    self.debt += SCAN_COST + (part.saturating_sub(start) * self.cuts.len() / 256) as isize;
                    if let Some(code) = self.code(values, part).filter(|_| self.debt > PRICE && part >= start) {
                        learnt.push(Anchor { code: code as u32, offset: (part + removed) as u32 });
                        self.debt -= PRICE;
                    }
                    return true;
                }
            }
            stride *= 2;
            parts = match parts.end {
                end if end == start => return false,
                end if 2 * end > values.len() => self.least..start,
                end => end..end + stride,
            };
        }
    }
}

/// A run of tiles. All that it calls is inlined, to be compiled once for each set of vector instructions.
struct Tiles<'a> {
    plan: &'a mut Plan,
    values: &'a mut Vec<u16>,
    count: usize,
    reached: &'a mut [Reached; 2],
}

impl pulp::WithSimd for Tiles<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Result<()> {
        for _ in 0..POLL_EVERY {
            self.plan.tile(self.values, self.count, self.reached)?;
        }
        Ok(())
    }
}

#[inline(always)]
fn held(classes: Classes, least: usize, values: &[u16], heap: usize) -> Option<usize> {
    (heap >= least && classes.is_common(values[heap], heap) == classes.divides()).then(|| classes.code(values[heap]))
}

impl Reached {
    #[inline(always)]
    fn mark(&mut self, lane: usize, code: usize) {
        self.planes[code / 64][lane % TILE] |= 1 << (code % 64);
    }

    /// The codes of `plane` that one heap is not known to reach. Planes must be asked for in order.
    #[inline(always)]
    fn missing(&mut self, plane: usize, lane: usize, window: &Window, anchors: &Anchors, first: usize) -> u64 {
        let Some(words) = self.planes.get_mut(plane) else { return u64::MAX };
        if plane == self.ready {
            words.iter_mut().zip(window.reached(anchors, plane, first)).for_each(|(word, more)| *word |= more);
            self.ready += 1;
        }
        !words[lane % TILE]
    }
}
