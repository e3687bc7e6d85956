//! A box of positions as rows of bits.

use foregone_rules::Stop;

/// The positions from all zeros to a corner. The variable with the widest range runs along each row.
#[derive(Clone)]
pub(super) struct Grid {
    pub corner: Vec<usize>,
    /// The variable that runs along a row.
    pub along: usize,
    /// How many rows apart two positions are when a variable differs by one; 0 for `along`.
    strides: Vec<usize>,
    pub rows: usize,
    /// The positions in a row, and the words that hold them.
    pub width: usize,
    pub words: usize,
}

impl Grid {
    pub fn new(corner: Vec<usize>) -> Result<Self, Stop> {
        let along = (0..corner.len()).max_by_key(|&variable| corner[variable]).unwrap_or(0);
        let (mut strides, mut rows) = (vec![0; corner.len()], 1_usize);
        for variable in (0..corner.len()).rev().filter(|&variable| variable != along) {
            (strides[variable], rows) = (rows, rows.checked_mul(corner[variable] + 1).ok_or(Stop::Memory)?);
        }
        let width = corner[along] + 1;
        rows.checked_mul(width.next_multiple_of(64)).ok_or(Stop::Memory)?;
        Ok(Self { corner, along, strides, rows, width, words: width.div_ceil(64) })
    }

    /// The row of a position; for what a move subtracts, how many rows back it leads.
    pub fn row(&self, point: &[usize]) -> usize {
        point.iter().zip(&self.strides).map(|(value, stride)| value * stride).sum()
    }

    /// Moves `point` to the start of the next row.
    pub fn advance(&self, point: &mut [usize]) {
        for variable in (0..point.len()).rev().filter(|&variable| variable != self.along) {
            point[variable] += 1;
            if point[variable] <= self.corner[variable] {
                return;
            }
            point[variable] = 0;
        }
    }

    /// Whether subtracting `amounts` from a position in the row of `point` stays among the rows.
    #[inline]
    pub fn fits(&self, point: &[usize], amounts: &[usize]) -> bool {
        point
            .iter()
            .zip(amounts)
            .enumerate()
            .all(|(variable, (value, amount))| value >= amount || variable == self.along)
    }

    /// The bits of a row's last word that are positions.
    pub fn last_word(&self) -> u64 {
        u64::MAX >> (64 * self.words - self.width)
    }
}
