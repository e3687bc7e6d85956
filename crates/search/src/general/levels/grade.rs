//! A weight for each bit of a key, such that a position's weight is its number of moves from the root.
//!
//! Stones placed, cards taken and the sum of two indices are all of this form. The weights are solved for, modulo a
//! prime, from the positions that turn up; none is relied on for a position that it has not been checked on.

/// The modulus, and so the number of levels that can be told apart.
pub(super) const LEVELS: usize = 251;

/// The factors of 64 bits and of a constant, then their sum.
type Equation = [u8; 66];

pub(super) struct Grade {
    /// In reduced row echelon form, each with its leading column.
    equations: Vec<(usize, Equation)>,
    /// The weight of each value of each byte of a key. The constant is part of the second's.
    weights: Box<[[u8; 256]; 8]>,
}

impl Grade {
    pub fn new() -> Self {
        Self { equations: Vec::new(), weights: Box::new([[0; 256]; 8]) }
    }

    #[inline]
    pub fn level(&self, key: u64) -> usize {
        let weights = key.to_le_bytes().into_iter().zip(&*self.weights).map(|(byte, of)| of[usize::from(byte)]);
        weights.map(usize::from).sum::<usize>() % LEVELS
    }

    /// For each weight, the values of a key's lowest byte that add it.
    pub fn low_bytes(&self) -> Vec<Vec<u8>> {
        let adding = |weight| (0..=255).filter(move |&byte| usize::from(self.weights[0][usize::from(byte)]) == weight);
        (0..LEVELS).map(|weight| adding(weight).collect()).collect()
    }

    /// Changes the weights until each of `positions`, a key and its level, fits. Returns whether that is possible.
    pub fn fit(&mut self, positions: impl Iterator<Item = (u64, usize)> + Clone) -> bool {
        loop {
            let known = self.equations.len();
            if !positions.clone().all(|(key, level)| self.level(key) == level || self.learn(key, level)) {
                return false;
            }
            // What fitted by luck before a change may no longer fit.
            if self.equations.len() == known {
                return true;
            }
        }
    }

    fn learn(&mut self, key: u64, level: usize) -> bool {
        let mut new: Equation = std::array::from_fn(|bit| key.checked_shr(bit as u32).map_or(1, |rest| rest as u8 & 1));
        new[65] = level as u8;
        self.equations.iter().for_each(|(column, equation)| eliminate(&mut new, equation, *column));
        let Some(column) = new[..65].iter().position(|&factor| factor != 0) else { return false };
        let inverse = (1..LEVELS).find(|inverse| inverse * usize::from(new[column]) % LEVELS == 1).unwrap_or(0);
        new = new.map(|factor| (usize::from(factor) * inverse % LEVELS) as u8);
        self.equations.iter_mut().for_each(|(_, equation)| eliminate(equation, &new, column));
        self.equations.push((column, new));

        let mut solution = [0; 65];
        self.equations.iter().for_each(|(column, equation)| solution[*column] = usize::from(equation[65]));
        for (index, weights) in self.weights.iter_mut().enumerate() {
            let constant = if index == 1 { solution[64] } else { 0 };
            let bits = |byte: usize| (0..8).map(|bit| (byte >> bit & 1) * solution[8 * index + bit]).sum::<usize>();
            *weights = std::array::from_fn(|byte| ((constant + bits(byte)) % LEVELS) as u8);
        }
        true
    }
}

/// Subtracts the multiple of `pivot`, whose factor in `column` is 1, that clears that column.
fn eliminate(equation: &mut Equation, pivot: &Equation, column: usize) {
    let times = LEVELS - usize::from(equation[column]);
    for (factor, &other) in equation.iter_mut().zip(pivot) {
        *factor = ((usize::from(*factor) + times * usize::from(other)) % LEVELS) as u8;
    }
}
