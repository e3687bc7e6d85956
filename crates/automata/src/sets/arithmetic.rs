//! The automata of the atomic relations.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashSet;

use crate::{Automaton, BitOp, Decider, Error, Numeration, Result, Var};

/// Read directly, a constant costs as many states as its size. Larger ones get a track of their own.
const LARGEST_DIRECT_CONSTANT: i64 = 256;
/// Coefficients and moduli cost as many states as their size, however they are read.
const LARGEST_COEFFICIENT: i64 = 1 << 24;

/// How a linear sum relates to zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Zero,
    AtMostZero,
    MultipleOf(u64),
}

/// The value of the digits read so far, and their value once another digit follows.
type Prefix = [i64; 2];

impl Numeration {
    fn shift(self, [value, shifted]: Prefix) -> Prefix {
        [shifted, i64::from(self.a) * shifted + i64::from(self.b) * value]
    }

    /// Adds `coefficient * digit` to the column being read, which layer 0 opens.
    fn extend(self, prefix: &[i64], layer: usize, amount: i64) -> Prefix {
        let prefix = [prefix[0], prefix[1]];
        let [value, shifted] = if layer == 0 { self.shift(prefix) } else { prefix };
        [value + amount, shifted + amount * i64::from(self.second_weight())]
    }
}

impl Decider<'_> {
    /// `Σ coefficient · var + constant` stands in `relation` to zero. The variables must ascend.
    pub(crate) fn linear(&self, relation: Relation, parts: &[(Var, IBig)], constant: &IBig) -> Result<Automaton> {
        let small = |number: &IBig, most: i64| i64::try_from(number).ok().filter(|n| (-most..=most).contains(n));
        let constant = match (relation, small(constant, LARGEST_DIRECT_CONSTANT)) {
            (Relation::MultipleOf(modulus), _) => {
                small(&modulus.into(), LARGEST_COEFFICIENT).ok_or(Error::TooLarge)?;
                i64::try_from(constant % IBig::from(modulus)).map_err(|_| Error::TooLarge)?
            }
            (_, Some(constant)) => constant,
            (_, None) => {
                let var = self.fresh();
                let sum = self.linear(relation, &[parts, &[(var, constant.signum())]].concat(), &IBig::ZERO)?;
                return self.exists(&[var], self.and(&sum, &self.singleton(var, &constant.unsigned_abs())?)?);
            }
        };
        let coefficients = parts.iter().map(|(_, coefficient)| small(coefficient, LARGEST_COEFFICIENT));
        let key = (relation, coefficients.collect::<Option<Vec<_>>>().ok_or(Error::TooLarge)?, constant);
        let tracks: Vec<Var> = parts.iter().map(|part| part.0).collect();
        if let Some(known) = self.relations.borrow().get(&key) {
            return Ok(Automaton { tracks, ..known.clone() });
        }
        let set = self.well_formed(match relation {
            Relation::MultipleOf(modulus) => self.congruence(tracks, &key.1, constant, modulus as i64)?,
            _ => self.comparison(tracks, &key.1, -constant, relation == Relation::AtMostZero)?,
        })?;
        self.relations.borrow_mut().insert(key, set.clone());
        Ok(set)
    }

    /// The sum equals `bound`, or is less if `or_less`.
    ///
    /// With j digits to come the prefix is worth V(j), and the rest moves the sum by less than U(j) for each unit of
    /// coefficient. V and U obey the same recurrence, whose coefficients are not negative, so a margin that holds
    /// for j = 0 and j = 1 holds for good.
    fn comparison(&self, tracks: Vec<Var>, coefficients: &[i64], bound: i64, or_less: bool) -> Result<Automaton> {
        let rise: i64 = coefficients.iter().filter(|&&c| c > 0).sum();
        let fall: i64 = -coefficients.iter().filter(|&&c| c < 0).sum::<i64>();
        let weights = [1, i64::from(self.numeration.second_weight())];
        let above = |prefix: Prefix| (0..2).all(|j| prefix[j] - fall * weights[j] >= (bound - fall + 1).max(0));
        let below = |prefix: Prefix| (0..2).all(|j| prefix[j] + rise * weights[j] <= (bound + rise - 1).min(0));
        const SETTLED: [i64; 1] = [0];
        self.explore(
            tracks,
            &[0, 0],
            |layer, prefix, digit, next| {
                if prefix.len() == SETTLED.len() {
                    return next.extend(SETTLED);
                }
                let prefix = self.numeration.extend(prefix, layer, coefficients[layer] * digit as i64);
                if layer + 1 < coefficients.len() || !(above(prefix) || below(prefix)) {
                    next.extend(prefix);
                } else if or_less && below(prefix) {
                    next.extend(SETTLED);
                }
            },
            |prefix| prefix.len() == SETTLED.len() || prefix[0] == bound || (or_less && prefix[0] < bound),
        )
    }

    fn congruence(&self, tracks: Vec<Var>, coefficients: &[i64], constant: i64, modulus: i64) -> Result<Automaton> {
        self.explore(
            tracks,
            &[0, 0],
            |layer, prefix, digit, next| {
                let prefix = self.numeration.extend(prefix, layer, coefficients[layer] * digit as i64);
                next.extend(prefix.map(|value| value.rem_euclid(modulus)));
            },
            |prefix| (prefix[0] + constant) % modulus == 0,
        )
    }

    /// `var` is `value`.
    pub fn singleton(&self, var: Var, value: &UBig) -> Result<Automaton> {
        let mut digits = Vec::new();
        self.numeration.write(value, &mut digits);
        self.explore(
            vec![var],
            &[digits.len()],
            |_, left, digit, next| match left[0] {
                left if left == digits.len() && digit == 0 => next.push(left),
                left if left > 0 && usize::from(digits[left - 1]) == digit => next.push(left - 1),
                _ => {}
            },
            |left| left[0] == 0,
        )
    }

    /// `var` is a power of `base`, 1 included.
    pub(crate) fn power(&self, var: Var, base: u64) -> Result<Automaton> {
        let exponent = self.numeration.exponent_of(base).ok_or(Error::Inexpressible)?;
        // The zeros since the only 1.
        self.explore(
            vec![var],
            &[None],
            |_, zeros, digit, next| match (zeros[0], digit) {
                (None, 1) => next.push(Some(0)),
                (zeros, 0) => next.push(zeros.map(|zeros| (zeros + 1) % exponent)),
                _ => {}
            },
            |zeros| zeros[0] == Some(0),
        )
    }

    /// The third track is `op` of the first two. Outside base 2 they must be at most `ceilings`.
    pub(crate) fn bitwise(&self, op: BitOp, tracks: [Var; 3], ceilings: Option<[u64; 2]>) -> Result<Automaton> {
        if self.numeration == Numeration::BINARY {
            return self.explore(
                tracks.to_vec(),
                &[0],
                |layer, bit, digit, next| match layer {
                    0 => next.push(digit),
                    1 => next.push(op.apply(bit[0], digit)),
                    _ if bit[0] == digit => next.push(0),
                    _ => {}
                },
                |_| true,
            );
        }
        let tabled = ceilings.filter(|ceilings| self.numeration.is_base() && ceilings.iter().all(|&most| most < 256));
        let [left, right] = tabled.ok_or(Error::Inexpressible)?;
        let radix = self.numeration.radix() as u64;
        let mut prefixes = FxHashSet::default();
        for mut triple in (0..=left).flat_map(|x| (0..=right).map(move |y| [x, y, op.apply(x, y)])) {
            for layer in (0..3).rev().cycle() {
                if !prefixes.insert((layer, triple)) {
                    break;
                }
                triple[layer] /= radix;
            }
        }
        self.explore(
            tracks.to_vec(),
            &[0; 3],
            |layer, prefix, digit, next| {
                let mut triple = [prefix[0], prefix[1], prefix[2]];
                triple[layer] = triple[layer] * radix + digit as u64;
                if prefixes.contains(&(layer, triple)) {
                    next.extend(triple);
                }
            },
            |triple| op.apply(triple[0], triple[1]) == triple[2],
        )
    }

    /// The second track is the first with a zero appended.
    pub(crate) fn shifted(&self, tracks: [Var; 2]) -> Result<Automaton> {
        // The digit that the first track owes.
        self.well_formed(self.explore(
            tracks.to_vec(),
            &[0],
            |layer, owed, digit, next| match layer {
                0 if digit == owed[0] => next.push(0),
                0 => {}
                _ => next.push(digit),
            },
            |owed| owed[0] == 0,
        )?)
    }
}
