//! Conjunctions of linear inequalities over a few integer unknowns, and Fourier-Motzkin elimination.
//!
//! Every operation gives `None` when a number outgrows 64 bits or a system grows too large.

use itertools::Itertools;

use crate::{Arith, Int, eval};

/// How many unknowns a system may have. The last is kept for [`System::bounds`].
pub const UNKNOWNS: usize = 14;
const PROBE: usize = UNKNOWNS - 1;
const MOST_ROWS: usize = 200;

/// A constant plus multiples of the unknowns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub factors: [i64; UNKNOWNS],
    pub constant: i64,
}

impl Form {
    pub const fn constant(constant: i64) -> Form {
        Form { factors: [0; UNKNOWNS], constant }
    }

    pub const fn unknown(index: usize) -> Form {
        let mut form = Form::constant(0);
        form.factors[index] = 1;
        form
    }

    pub fn as_constant(&self) -> Option<i64> {
        (self.factors == [0; UNKNOWNS]).then_some(self.constant)
    }

    /// `a * self + b * other`
    pub fn mix(mut self, a: i64, other: Form, b: i64) -> Option<Form> {
        let mix = |x: i64, y: i64| x.checked_mul(a)?.checked_add(y.checked_mul(b)?).filter(|&sum| sum > i64::MIN);
        for (mine, theirs) in self.factors.iter_mut().zip(other.factors) {
            *mine = mix(*mine, theirs)?;
        }
        Some(Form { constant: mix(self.constant, other.constant)?, ..self })
    }

    pub fn minus(self, other: Form) -> Option<Form> {
        self.mix(1, other, -1)
    }

    /// The form that is at least 0 exactly when this one is not.
    pub fn denied(self) -> Option<Form> {
        Form::constant(-1).minus(self)
    }

    pub fn value(&self, unknowns: &[Int; UNKNOWNS]) -> Int {
        let terms = self.factors.iter().zip(unknowns).filter(|(factor, _)| **factor != 0);
        terms.fold(self.constant.into(), |sum: Int, (factor, unknown)| sum + unknown * factor)
    }

    /// The same inequality over the integers, in lowest terms.
    fn tightened(self) -> Form {
        let gcd = |a: i64, b: &i64| std::iter::successors(Some((a, b.abs())), |&(a, b)| Some((b, a.checked_rem(b)?)));
        match self.factors.iter().fold(0, |a, b| gcd(a, b).last().map_or(1, |(divisor, _)| divisor)) {
            0 | 1 => self,
            d => Form { factors: self.factors.map(|factor| factor / d), constant: self.constant.div_euclid(d) },
        }
    }
}

/// Forms that must all be at least 0.
#[derive(Clone, Debug, Default)]
pub struct System {
    pub rows: Vec<Form>,
}

impl System {
    /// This system and `row >= 0`.
    pub fn and(mut self, row: Form) -> System {
        let row = row.tightened();
        match self.rows.iter_mut().find(|known| known.factors == row.factors) {
            Some(known) => known.constant = known.constant.min(row.constant),
            None if row.as_constant().is_some_and(|constant| constant >= 0) => {}
            None => self.rows.push(row),
        }
        self
    }

    /// This system and `a == b`.
    pub fn and_equal(self, a: Form, b: Form) -> Option<System> {
        Some(self.and(a.minus(b)?).and(b.minus(a)?))
    }

    /// What follows for the other unknowns, and whether each solution of that extends to one of this system.
    fn shadow(&self, unknown: usize) -> Option<(System, bool)> {
        let with_sign = |sign| self.rows.iter().filter(move |row| row.factors[unknown].signum() == sign);
        let mut shadow = System { rows: with_sign(0).copied().collect() };
        let mut exact = true;
        // An equation that gives the unknown outright implies whatever the other pairs of bounds would add.
        let equation = equation(&self.rows, unknown);
        for (lower, upper) in with_sign(1).cartesian_product(with_sign(-1)) {
            if equation.is_some_and(|equation| *lower != equation.0 && *upper != equation.1) {
                continue;
            }
            let (a, b) = (lower.factors[unknown], -upper.factors[unknown]);
            let row = lower.mix(b, *upper, a)?;
            // Pugh's dark shadow: with this much room between the bounds, an integer lies between them.
            let room = (a - 1).checked_mul(b - 1)?;
            exact &= room == 0 || row.as_constant().is_some_and(|slack| slack >= room);
            shadow = shadow.and(row);
        }
        (shadow.rows.len() <= MOST_ROWS).then_some((shadow, exact))
    }

    fn mentions(&self, unknown: usize) -> bool {
        self.rows.iter().any(|row| row.factors[unknown] != 0)
    }

    /// Bounds that `form` keeps in every solution; `i64::MIN` and `i64::MAX` stand for none. If they cross, there is
    /// no solution. They need not be attained, unless the system has only one unknown.
    pub fn bounds(&self, form: Form) -> Option<(i64, i64)> {
        let mut system = self.clone().and_equal(Form::unknown(PROBE), form)?;
        for unknown in (0..PROBE).rev() {
            if system.mentions(unknown) {
                system = system.shadow(unknown)?.0;
            }
        }
        system.rows.iter().try_fold((i64::MIN, i64::MAX), |(lo, hi), row| match row.factors[PROBE] {
            0 => Some((i64::MAX, i64::MIN)),
            1 => Some((lo.max(-row.constant), hi)),
            _ => (row.constant < i64::MAX).then_some((lo, hi.min(row.constant))),
        })
    }

    /// True only if there is no solution.
    pub fn is_empty(&self) -> Option<bool> {
        self.bounds(Form::default()).map(|(lo, hi)| lo > hi)
    }

    /// True only if every solution of this system solves `other`.
    pub fn implies(&self, other: &System) -> Option<bool> {
        other.rows.iter().try_fold(true, |all, row| Some(all && self.clone().and(row.denied()?).is_empty()?))
    }

    /// The exact projection onto the first `kept` unknowns, and the way back.
    pub fn projected(mut self, kept: usize) -> Option<(System, Lifting)> {
        let mut stages = Vec::new();
        while (kept..PROBE).any(|unknown| self.mentions(unknown)) {
            let exact = |unknown| self.shadow(unknown).and_then(|(shadow, exact)| exact.then_some((unknown, shadow)));
            let (unknown, shadow) = (kept..PROBE).filter(|&unknown| self.mentions(unknown)).find_map(exact)?;
            self.rows.retain(|row| row.factors[unknown] != 0);
            stages.push((unknown, std::mem::replace(&mut self, shadow).rows));
        }
        Some((self, Lifting(stages)))
    }
}

/// Two rows that together give `unknown` outright: its lower bound, and the same as an upper one.
fn equation(rows: &[Form], unknown: usize) -> Option<(Form, Form)> {
    rows.iter().filter(|row| row.factors[unknown] == 1).find_map(|lower| {
        let upper = Form::default().minus(*lower)?;
        rows.contains(&upper).then_some((*lower, upper))
    })
}

/// The unknowns that a projection dropped, each with its bounds at the time.
#[derive(Debug)]
pub struct Lifting(Vec<(usize, Vec<Form>)>);

impl Lifting {
    /// `form` in the unknowns that were kept, if equations give the others that it has.
    pub fn solved(&self, form: Form) -> Option<Form> {
        self.0.iter().try_fold(form, |form, (unknown, rows)| match form.factors[*unknown] {
            0 => Some(form),
            factor => form.mix(1, equation(rows, *unknown)?.0, -factor),
        })
    }

    /// Extends a solution of the projection, in which the dropped unknowns are 0, to one of the whole system.
    pub fn lift(&self, unknowns: &mut [Int; UNKNOWNS]) {
        for (unknown, rows) in self.0.iter().rev() {
            let slack = |sign| {
                let rows = rows.iter().filter(|row| row.factors[*unknown].signum() == sign);
                let quotient = |row: &Form| {
                    eval::arith(Arith::Div, &row.value(unknowns), &row.factors[*unknown].abs().into()).ok()
                };
                rows.filter_map(quotient).min()
            };
            unknowns[*unknown] = slack(1).map(|slack| -slack).or_else(|| slack(-1)).unwrap_or_default();
        }
    }
}
