//! The values that cuts reach, for a tile of consecutive heaps at once.
//!
//! An anchor fixes one part of a cut. For consecutive heaps the other parts are consecutive too, so an anchor costs a
//! few vector ORs of a window in which each heap's value is a single bit:
//!
//! ```text
//!             heap  ..  y   y+1  y+2  ..        one word for each heap and plane;
//! plane 0 (codes 0..64)  ..  0010 1000 0000 ..  an anchor xors every code by its own,
//! plane 1 (64..128)      ..  0000 0000 0100 ..  which swaps planes and shuffles the bits of a word
//! ```

use foregone_rules::{Lease, Stop};

/// How many heaps are worked on at once.
pub const TILE: usize = 32;

/// A set of 64 codes for each heap of a tile.
pub type Words = [u64; TILE];

/// One part of a cut, held fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The code of its value.
    pub code: u32,
    /// The heap minus the other part.
    pub offset: u32,
}

/// Anchors, ordered so that each differs from the last in few bits of its code.
#[derive(Default)]
pub struct Anchors {
    all: Vec<Anchor>,
    /// The largest offset.
    pub reach: usize,
}

impl Anchors {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn insert(&mut self, anchor: Anchor) {
        // The rank in Gray code order.
        let rank = |anchor: &Anchor| ((0..6).fold(0, |rank, bit| rank ^ (anchor.code % 64) >> bit), anchor.offset);
        let place = self.all.partition_point(|other| (rank(other), other.code) < (rank(&anchor), anchor.code));
        if self.all.get(place) != Some(&anchor) {
            self.all.insert(place, anchor);
            self.reach = self.reach.max(anchor.offset as usize);
        }
    }
}

/// The codes of recent heaps, one bit each. Heaps that have none, or no value yet, are zero.
pub struct Window {
    words: Vec<u64>,
    pub planes: usize,
    /// How many columns a plane has, and how many of them come before the heap `start`.
    width: usize,
    reach: usize,
    start: usize,
    lease: Lease,
}

impl Window {
    pub fn new(planes: usize, lease: Lease) -> Window {
        Window { words: Vec::new(), planes, width: 0, reach: 0, start: 0, lease }
    }

    /// Makes the window hold the tile at `first` and `reach` heaps before it. `code` gives the earlier heaps' codes.
    #[inline(always)]
    pub fn cover(&mut self, first: usize, reach: usize, code: impl Fn(usize) -> Option<usize>) -> Result<(), Stop> {
        if reach <= self.reach && self.column(first) + TILE <= self.width {
            return Ok(());
        }
        let width = |reach| 4 * reach + 1024;
        if reach > self.reach || self.words.is_empty() {
            let reach = reach + reach / 4;
            self.lease.resize(self.planes * width(reach) * size_of::<u64>())?;
            (self.words, self.width) = (vec![0; self.planes * width(reach)], width(reach));
            (self.reach, self.start) = (reach, first);
            for heap in first.saturating_sub(reach)..first {
                if let Some(code) = code(heap) {
                    self.set(heap, code);
                }
            }
        } else {
            let kept = self.column(first) - self.reach..self.column(first);
            for plane in self.words.chunks_exact_mut(self.width) {
                plane.copy_within(kept.clone(), 0);
                plane[self.reach..].fill(0);
            }
            self.start = first;
        }
        Ok(())
    }

    #[inline(always)]
    fn column(&self, heap: usize) -> usize {
        heap + self.reach - self.start
    }

    #[inline(always)]
    pub fn set(&mut self, heap: usize, code: usize) {
        let column = self.column(heap);
        self.words[code / 64 * self.width + column] = 1 << (code % 64);
    }

    /// The codes in `plane` that `anchors` reach from each heap of the tile at `first`.
    #[inline(always)]
    pub fn reached(&self, anchors: &Anchors, plane: usize, first: usize) -> Words {
        // `words` is kept shuffled by `frame`, so that anchors with one code need no shuffle between them.
        let (mut words, mut frame) = ([0; TILE], 0);
        for anchor in &anchors.all {
            let source = plane ^ (anchor.code as usize / 64);
            if source < self.planes {
                shuffle(&mut words, (anchor.code ^ frame) % 64);
                frame = anchor.code;
                let others = &self.words[source * self.width + self.column(first) - anchor.offset as usize..][..TILE];
                words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
            }
        }
        shuffle(&mut words, frame % 64);
        words
    }
}

/// Moves bit `i` of each word to bit `i ^ by`.
#[inline(always)]
fn shuffle(words: &mut Words, mut by: u32) {
    const STAYING_LOW: [u64; 6] =
        [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65_537, u64::MAX >> 32];
    while by != 0 {
        let (low, distance) = (STAYING_LOW[by.trailing_zeros() as usize], by & by.wrapping_neg());
        words.iter_mut().for_each(|word| *word = (*word & low) << distance | *word >> distance & low);
        by ^= distance;
    }
}

/// The least of `smaller` that xors to `wanted` with the rest of `total`.
#[inline(always)]
pub fn find_pair(values: &[u16], total: usize, smaller: std::ops::Range<usize>, wanted: u16) -> Option<usize> {
    const STRIDE: usize = 64;
    if smaller.is_empty() {
        return None;
    }
    let (rising, _) = values[smaller.clone()].as_chunks::<STRIDE>();
    let (_, falling) = values[..=total - smaller.start].as_rchunks::<STRIDE>();
    let mut from = smaller.start;
    for (a, b) in rising.iter().zip(falling.iter().rev()) {
        if (0..STRIDE).fold(false, |found, lane| found | (a[lane] ^ b[STRIDE - 1 - lane] == wanted)) {
            break;
        }
        from += STRIDE;
    }
    (from..smaller.end).find(|&part| values[part] ^ values[total - part] == wanted)
}
