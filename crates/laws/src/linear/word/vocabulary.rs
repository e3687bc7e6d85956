//! The quantities that a formula may speak of.

use foregone_automata::{Atom, Cycle, Formula, Numeration};
use foregone_rules::{Arith, Builtin, Expr, Fold, Kind, Type, Var};
use itertools::Itertools;

use crate::linear::points::{abs, combination, folded};
use crate::linear::{Model, Slot};

/// A quantity that formulas compare with constants. It is `left - right`, and reads `left == right + 2`.
#[derive(Clone, PartialEq)]
pub(in crate::linear) struct Feature {
    pub left: Expr,
    pub right: Option<Expr>,
}

impl Feature {
    fn between(left: &Expr, right: Expr) -> Self {
        Self { left: left.clone(), right: Some(right) }
    }

    /// The quantity plus `constant`.
    pub fn plus(&self, constant: i64) -> Expr {
        combination([(1, &self.left)].into_iter().chain(self.right.iter().map(|right| (-1, right))), constant)
    }
}

impl From<Expr> for Feature {
    fn from(left: Expr) -> Self {
        Self { left, right: None }
    }
}

/// What the rules and the law suggest that a formula is made of.
pub(in crate::linear) struct Vocabulary {
    quantities: Vec<Expr>,
    /// The truth values, as numbers. They are only ever tested alone.
    flags: Vec<Expr>,
    /// The list that is the whole position, if there is one.
    list: Option<Expr>,
    /// For each quantity, a value that it never reaches.
    bounds: Vec<Option<u64>>,
    /// For each quantity, its period if the law is known to have one.
    periods: Option<Vec<u64>>,
    /// The coefficients and divisors in the rules.
    factors: Vec<i64>,
    /// The divisors in the rules, and the numbers just above their other constants.
    moduli: Vec<i64>,
    /// Constants of the rules that are too large to meet by chance.
    landmarks: Vec<i64>,
    /// The numeration that the formula must be expressed in, if that is settled.
    numeration: Option<Numeration>,
    extra: Vec<Feature>,
}

const LARGEST_MODULUS: i64 = 64;
const MOST_HINTS: usize = 6;

impl Vocabulary {
    pub fn new(
        model: &Model,
        bounds: &[Option<u64>],
        cycles: Option<&[Cycle]>,
        numeration: Option<Numeration>,
    ) -> Self {
        let (mut factors, mut divisors, mut constants) = (Vec::new(), Vec::new(), Vec::new());
        model.formulas(&mut |formula| {
            formula.atoms(&mut |atom| {
                if let Formula::MultipleOf(modulus, _) = atom {
                    divisors.extend(i64::try_from(*modulus));
                }
            });
            formula.walk(&mut |term| {
                constants.extend(i32::try_from(term.offset()).map(|constant| i64::from(constant).abs()));
                for (atom, factor) in term.parts() {
                    factors.extend(i32::try_from(factor).map(|factor| i64::from(factor).abs()));
                    if let Atom::Quotient(_, divisor) | Atom::Remainder(_, divisor) = atom {
                        divisors.extend(i32::try_from(*divisor).map(i64::from));
                    }
                }
            });
        });
        let hints = |numbers: Vec<i64>| numbers.into_iter().filter(|&n| n > 1).unique().take(MOST_HINTS).collect_vec();
        let factors = hints([factors, divisors.clone()].concat());
        let small = constants.iter().filter(|&&constant| constant < LARGEST_MODULUS).map(|constant| constant + 1);
        let varies =
            |slot: &Slot| bounds[slot.size] != Some(1) || slot.sign.is_some_and(|sign| bounds[sign] != Some(1));
        let numbers = || model.values().filter(|(slot, _)| !slot.is_flag && varies(slot));
        let varying = model.quantities().into_iter().zip(&model.slots).filter(|pair| varies(pair.1)).map(|pair| pair.0);
        let (flags, quantities) = varying.partition(|quantity| matches!(quantity.kind, Kind::If(..)));
        let list = match &model.program.position[..] {
            [only] if only.ty.element().is_some_and(Type::is_integer) => Some(Expr::var(Var::Position(0), &only.ty)),
            _ => None,
        };
        Self {
            list: list.filter(|_| model.values().all(|(_, read)| read.mentions(Var::Position(0)))),
            quantities,
            flags,
            bounds: numbers().map(|(slot, _)| bounds[slot.size]).collect(),
            periods: cycles.map(|cycles| numbers().map(|(slot, _)| cycles[slot.size].period).collect()),
            moduli: hints(divisors.into_iter().chain(factors.clone()).chain(small).collect()),
            factors,
            landmarks: hints(constants.into_iter().filter(|&constant| constant > LARGEST_MODULUS).collect()),
            numeration,
            extra: Vec::new(),
        }
    }

    /// The bases that the rules suggest.
    pub fn factors(&self) -> &[i64] {
        &self.factors
    }

    /// Also lets formulas speak of `extra`.
    #[must_use]
    pub fn with(mut self, extra: &[Feature]) -> Self {
        self.extra = extra.to_vec();
        self
    }

    fn pairs(&self) -> impl Iterator<Item = [&Expr; 2]> {
        self.quantities.iter().array_combinations()
    }

    fn ordered_pairs(&self) -> impl Iterator<Item = [&Expr; 2]> {
        self.pairs().flat_map(|[x, y]| [[x, y], [y, x]])
    }

    /// The moduli worth trying on an expression over the quantities at `indices`.
    fn moduli(&self, indices: &[usize]) -> Vec<i64> {
        let Some(periods) = &self.periods else {
            return [2, 3, 4].into_iter().chain(self.moduli.iter().flat_map(|&m| [m, 2 * m])).unique().collect();
        };
        let periods = indices.iter().map(|&index| periods[index] as i64);
        periods
            .flat_map(|period| (2..=period.min(LARGEST_MODULUS)).filter(move |m| period % m == 0).chain([period]))
            .filter(|&m| m > 1)
            .unique()
            .collect()
    }

    /// Each quantity, reduced by its period if it has one.
    fn reduced(&self) -> Vec<Expr> {
        let period = |index: usize| self.periods.as_ref().map_or(1, |periods| periods[index] as i64);
        let reduce =
            |(index, x): (usize, &Expr)| if period(index) > 1 { by(Arith::Mod, x, period(index)) } else { x.clone() };
        self.quantities.iter().enumerate().map(reduce).collect()
    }

    /// The quantities, their remainders and their differences.
    pub fn plain(&self) -> Vec<Feature> {
        let mut features = self.quantities.iter().chain(&self.flags).cloned().map(Feature::from).collect_vec();
        for (index, x) in self.quantities.iter().enumerate() {
            features.extend(self.moduli(&[index]).into_iter().map(|m| by(Arith::Mod, x, m).into()));
            // Below a long period there is often a short one, which starts afresh with each turn.
            if let Some(period) =
                self.periods.as_ref().map(|periods| periods[index] as i64).filter(|&period| period > 12)
            {
                let inner = (2..=4).filter(|m| period % m != 0);
                features.extend(inner.map(|m| by(Arith::Mod, &by(Arith::Mod, x, period), m).into()));
            }
            features.extend(self.landmarks.iter().map(|&landmark| Feature::between(x, Expr::int(landmark))));
        }
        features.extend(self.pairs().map(|[x, y]| Feature::between(x, y.clone())));
        features.extend_from_slice(&self.extra);
        features
    }

    /// Sums, multiples, mixed remainders, xors and roots.
    pub fn rich(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        for [(i, x), (j, y)] in self.quantities.iter().enumerate().array_combinations() {
            features
                .extend([Arith::Add, Arith::Min, Arith::Max].map(|op| Expr::arith(op, x.clone(), y.clone()).into()));
            features.push(abs(combination([(1, x), (-1, y)], 0)).into());
            for m in self.moduli(&[i, j]) {
                let slopes =
                    [1, -1, 2, -2, 3, -3].into_iter().take(if self.periods.is_some() { m as usize - 1 } else { 2 });
                features.extend(slopes.map(|slope| by(Arith::Mod, &combination([(1, x), (slope, y)], 0), m).into()));
                if self.periods.is_some() {
                    features.push(Feature::between(&by(Arith::Mod, x, m), y.clone()));
                }
            }
        }
        for [x, y] in self.ordered_pairs().filter(|_| self.periods.is_none()) {
            for factor in self.slopes() {
                features.push(Feature::between(x, combination([(factor, y)], 0)));
                let larger = self.factors.iter().filter(|&&other| other > factor && other % factor != 0);
                features.extend(
                    larger.map(|&other| Feature::between(&combination([(factor, x)], 0), combination([(other, y)], 0))),
                );
            }
        }
        features.extend(self.sums());
        features.extend(self.xors().into_iter().map(Feature::from));
        features.extend(self.golden_sections());
        features.extend(self.bit_tricks());
        features
    }

    fn slopes(&self) -> impl Iterator<Item = i64> {
        [2, 3].into_iter().chain(self.factors.iter().copied()).unique()
    }

    /// All the quantities joined by `op`, said as a `fold` where they are the elements of one list.
    fn fold(&self, fold: Fold, op: Arith) -> Expr {
        match &self.list {
            Some(list) => Expr::new(Kind::Fold(fold, Box::new(list.clone())), Type::Int),
            None => folded(op, self.quantities.clone()),
        }
    }

    /// Sums of three or more quantities.
    fn sums(&self) -> Vec<Feature> {
        let count = self.quantities.len();
        let mut features = Vec::new();
        if count > 2 {
            let total = self.fold(Fold::Total(Arith::Add), Arith::Add);
            features
                .extend(self.moduli(&(0..count).collect_vec()).into_iter().map(|m| by(Arith::Mod, &total, m).into()));
            features
                .extend([total, self.fold(Fold::Min, Arith::Min), self.fold(Fold::Max, Arith::Max)].map(Feature::from));
        }
        for [x, y, z] in self.quantities.iter().array_combinations().filter(|_| count <= 5) {
            for [x, y, z] in [[x, y, z], [y, x, z], [z, x, y]] {
                features.push(Feature::between(x, combination([(1, y), (1, z)], 0)));
            }
        }
        for [w, x, y, z] in self.quantities.iter().array_combinations().filter(|_| count <= 5) {
            for [x, y, z] in [[x, y, z], [y, x, z], [z, x, y]] {
                features.push(Feature::between(&combination([(1, w), (1, x)], 0), combination([(1, y), (1, z)], 0)));
            }
        }
        features
    }

    /// Nim sums: of the quantities or some of them, of their remainders, of their halves, and of gaps between them.
    fn xors(&self) -> Vec<Expr> {
        let (xs, count) = (&self.quantities, self.quantities.len());
        if count < 2 {
            return Vec::new();
        }
        let mut lists = vec![self.reduced()];
        if self.numeration.is_none_or(|numeration| numeration == Numeration::BINARY) {
            let subsets = (2..=count)
                .filter(|&size| count <= 4 || size == count)
                .flat_map(|size| xs.iter().cloned().combinations(size));
            lists.extend(subsets);
            lists.extend([0, 1].map(|skip| xs.iter().skip(skip).step_by(2).cloned().collect()));
            lists.push(xs.iter().map(|x| by(Arith::Div, x, 2)).collect());
            lists.extend([1, -1].map(|shift| xs.iter().map(|x| combination([(1, x)], shift)).collect()));
            let gap = |pair: &[Expr]| combination([1, -1].into_iter().zip(pair.iter().rev()), 0);
            lists.push(xs.rchunks(2).rev().map(gap).collect());
        }
        for m in self.moduli.iter().filter(|_| self.periods.is_none()) {
            let reduce = |(x, bound): (&Expr, &Option<u64>)| match bound {
                Some(bound) if *bound <= *m as u64 => x.clone(),
                _ => by(Arith::Mod, x, *m),
            };
            lists.push(xs.iter().zip(&self.bounds).map(reduce).collect());
        }
        lists.into_iter().filter(|list| list.len() > 1).map(|list| folded(Arith::Xor, list)).collect()
    }

    /// Tests for a power of two and its neighbours, and the lowest bit.
    fn bit_tricks(&self) -> Vec<Feature> {
        if self.periods.is_some() || self.numeration.is_some_and(|numeration| numeration != Numeration::BINARY) {
            return Vec::new();
        }
        let and = |x: &Expr, first: i64, (sign, second): (i64, i64)| {
            Expr::arith(Arith::And, combination([(1, x)], first), combination([(sign, x)], second))
        };
        let powers = self.quantities.iter().flat_map(|x| [and(x, 0, (1, -1)), and(x, 0, (1, 1)), and(x, 1, (1, 2))]);
        let lowest = self
            .ordered_pairs()
            .filter(|_| self.quantities.len() == 2)
            .map(|[x, y]| Feature::between(y, and(x, 0, (-1, 0))));
        powers.map(Feature::from).chain(lowest).collect()
    }

    /// The `a` for which √(a² + 4) may appear.
    fn metals(&self) -> impl Iterator<Item = i64> {
        (1..=8).filter(|&a| self.numeration.is_none() || self.numeration == Numeration::for_root_of((a * a + 4) as u64))
    }

    /// Wythoff's pairs and Fraenkel's: the smaller number is ⌊n·(2 − a + √(a² + 4))/2⌋ where they differ by a·n.
    fn golden_sections(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        for ([x, y], a) in self.pairs().cartesian_product(self.metals().collect_vec()) {
            let (difference, least) =
                (combination([(1, x), (-1, y)], 0), Expr::arith(Arith::Min, x.clone(), y.clone()));
            let n = by(Arith::Div, &abs(difference.clone()), a);
            let squared = if a == 1 { &difference } else { &n };
            features.push(Feature::between(&least, section(2 - a, &n, squared, a)));
            features.extend((a > 1).then(|| by(Arith::Mod, &difference, a).into()));
        }
        features
    }

    /// What the argument of a move or a Grundy value may be, give or take a constant.
    pub fn amounts(&self) -> Vec<Feature> {
        let mut features = [vec![Expr::int(0).into()], self.plain(), self.rich()].concat();
        let reduced = self.reduced();
        for (index, x) in self.quantities.iter().enumerate() {
            let others = |all: &[Expr]| {
                all.iter().enumerate().filter(|other| other.0 != index).map(|other| other.1.clone()).collect_vec()
            };
            let mut targets = others(&self.quantities);
            for y in others(&self.quantities) {
                targets.extend(self.slopes().map(|factor| by(Arith::Div, &y, factor)));
                targets.extend(self.metals().flat_map(|a| [a, -a].map(|lead| section(lead, &y, &y, a))));
            }
            if self.numeration == Some(Numeration::BINARY) {
                targets.push(folded(Arith::Xor, others(&self.quantities)));
            }
            if self.periods.is_some() {
                targets.push(folded(Arith::Xor, others(&reduced)));
            }
            features.extend(targets.into_iter().map(|target| Feature::between(x, target)));
            for (factor, y) in self.slopes().cartesian_product([vec![Expr::int(0)], others(&self.quantities)].concat())
            {
                features.extend(
                    (0..factor.min(4)).map(|up| by(Arith::Div, &combination([(1, x), (-1, &y)], up), factor).into()),
                );
            }
            if self.numeration == Some(Numeration::BINARY) {
                features.push(Expr::arith(Arith::And, x.clone(), combination([(-1, x)], 0)).into());
            }
            for m in self.moduli(&[index]) {
                let shifted = (0..m.min(LARGEST_MODULUS))
                    .flat_map(|shift| [combination([(1, x)], -shift), combination([(-1, x)], shift)]);
                features.extend(shifted.skip(1).map(|shifted| by(Arith::Mod, &shifted, m).into()));
                let reversed = others(&self.quantities).into_iter().map(|y| combination([(1, x), (-1, &y)], 0));
                features.extend(reversed.map(|difference| by(Arith::Mod, &difference, m).into()));
                let balance = folded(Arith::Xor, others(&reduced));
                features.push(by(Arith::Mod, &combination([(1, x), (-1, &balance)], 0), m).into());
            }
        }
        features
    }
}

fn by(op: Arith, expr: &Expr, constant: i64) -> Expr {
    if op == Arith::Div && constant == 1 { expr.clone() } else { Expr::arith(op, expr.clone(), Expr::int(constant)) }
}

/// ⌊n·(lead + √(a² + 4))/2⌋, where `squared` is ±n.
fn section(lead: i64, n: &Expr, squared: &Expr, a: i64) -> Expr {
    let root = |radicand| {
        Expr::builtin(Builtin::Isqrt, [combination([(radicand, &by(Arith::Pow, squared, 2))], 0)], Type::Int)
    };
    match a % 2 {
        0 => combination([(lead / 2, n), (1, &root(a * a / 4 + 1))], 0),
        _ => by(Arith::Div, &combination([(lead, n), (1, &root(a * a + 4))], 0), 2),
    }
}
