//! Sieving a whole box, row by row.
//!
//! The losing positions are the first plane. Among the positions that are left, those that would be losing have Grundy
//! value 1, and so on, so the same sieve finds Grundy values plane by plane.

use foregone_rules::facts::Translations;
use foregone_rules::{Budget, Compare, Expr, Game, Outcome, Player, Result, Stop, Type, Var};

use pulp::{Simd, WithSimd};

use super::bits;
use super::condition::Condition;
use super::grid::Grid;
use super::moves::Moves;
use super::row::Row;
use crate::storage::Zeroed;
use crate::vector::vectorised;

/// A plane with fewer than one loss in this many positions is sieved loss by loss.
const RARE: u64 = 400;

/// The most recent rows of a plane.
struct Ring {
    words: Zeroed<u64>,
    rows: usize,
    width: usize,
}

impl Ring {
    fn new(rows: usize, grid: &Grid, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { words: Zeroed::new(rows * grid.words, budget)?, rows, width: grid.words })
    }

    #[inline(always)]
    fn row(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[(row as u64 % self.rows as u64) as usize * self.width..][..self.width]
    }
}

/// Takes a row's first position, a value, and the positions in the row that have it.
pub(super) type Visit<'a> = dyn FnMut(&[usize], i64, &mut [u64]) -> Result<()> + 'a;

pub(super) struct Planes<'a> {
    grid: &'a Grid,
    budget: &'a Budget,
    moves: Moves,
    /// Where a position exists, where an end rule makes it lost, and where one makes it won; unless that is trivial.
    exists: Option<Condition>,
    lost: Option<Condition>,
    won: Option<Condition>,
    row: Row,
    losses: Ring,
    /// For each ray, which positions have one of its moves to a loss.
    rays: Vec<Ring>,
    scratch: [Zeroed<u64>; 3],
}

impl<'a> Planes<'a> {
    pub fn new(translations: &Translations, game: &'a Game, grid: &'a Grid) -> Result<Option<Self>> {
        let (program, budget) = (&game.program, &game.budget);
        let words = || Zeroed::new(grid.words, budget);
        let scratch = [words()?, words()?, words()?];
        let Some(moves) = Moves::within(translations, game, grid)? else { return Ok(None) };
        let mut ends: Vec<_> =
            program.ends.iter().map(|end| (end.condition.clone(), end.verdict.outcome(Player::First))).collect();
        if program.stuck == Outcome::Win {
            let Some(stuck) = stuck(&moves) else { return Ok(None) };
            ends.push((stuck, Some(Outcome::Win)));
        }
        let first_to_hold = |outcome| {
            ends.iter().rev().fold(Expr::bool(false), |later, (condition, decided)| match *decided == Some(outcome) {
                true => Expr::any([condition.clone(), later]),
                false if later == Expr::bool(false) => later,
                false => Expr::all([condition.clone().negated(), later]),
            })
        };
        let unless =
            |trivial, expr: Expr| (expr != Expr::bool(trivial)).then(|| Condition::new(game, grid, &expr)).transpose();
        let farthest =
            moves.jumps.iter().chain(moves.rays.iter().map(|ray| &ray.first)).map(|amounts| grid.row(amounts)).max();
        Ok(Some(Self {
            exists: unless(true, Expr::all(translations.requires.clone()))?,
            lost: unless(false, first_to_hold(Outcome::Lose))?,
            won: unless(false, first_to_hold(Outcome::Win))?,
            row: Row::new(&moves, grid.words, budget)?,
            losses: Ring::new(farthest.unwrap_or(0), grid, budget)?,
            rays: moves
                .rays
                .iter()
                .map(|ray| Ring::new(grid.row(&ray.step), grid, budget))
                .collect::<Result<_, _>>()?,
            grid,
            budget,
            moves,
            scratch,
        }))
    }

    /// Visits the lost positions of each row as -1, then the won ones as 1.
    pub fn outcomes(&mut self, visit: &mut Visit) -> Result<()> {
        self.plane(None, false, &mut |point, _, lost, exists| {
            bits::combine(exists, lost, |exists, lost| exists & !lost);
            visit(point, -1, lost).and_then(|()| visit(point, 1, exists))
        })
    }

    /// Visits the positions with each Grundy value in turn.
    pub fn grundy_values(&mut self, visit: &mut Visit) -> Result<()> {
        let (grid, mut rare) = (self.grid, false);
        let mut taken = Zeroed::<u64>::new(grid.rows * grid.words, self.budget)?;
        for value in 0.. {
            let (mut found, mut left) = (0, 0);
            self.plane(Some(&mut taken), rare, &mut |point, taken, lost, _| {
                vectorised(
                    #[inline(always)]
                    || (found, left) = (found + bits::count(lost), left + 64 * taken.len() as u64 - bits::count(taken)),
                );
                visit(point, value, lost)
            })?;
            if left == 0 {
                break;
            }
            (self.exists, self.lost, rare) = (None, None, found * RARE < (grid.rows * grid.width) as u64);
        }
        Ok(())
    }

    /// Finds the losses among the positions that are not `taken`, and takes them. For each row, `visit` gets its first
    /// position, what is now taken, its losses, and its positions that exist.
    fn plane(&mut self, taken: Option<&mut [u64]>, rare: bool, visit: &mut VisitRow) -> Result<()> {
        pulp::Arch::new().dispatch(Plane { planes: self, taken, rare, visit })
    }

    #[inline(always)]
    fn mark_from_earlier_rows(&mut self, row: usize, point: &[usize]) {
        let (grid, marks, reached) = (self.grid, self.row.bits(), &mut self.scratch[0]);
        marks.fill(0);
        for jump in self.moves.jumps.iter().filter(|jump| grid.fits(point, jump)) {
            bits::add_shifted(marks, self.losses.row(row - grid.row(jump)), jump[grid.along]);
        }
        for (ray, earlier) in self.moves.rays.iter().zip(&mut self.rays) {
            // The ring is one step long, so this row's slot still holds the row a step back.
            let slot = earlier.row(row);
            reached.fill(0);
            if grid.fits(point, &ray.step) {
                bits::add_shifted(reached, slot, ray.step[grid.along]);
            }
            if grid.fits(point, &ray.first) {
                bits::add_shifted(reached, self.losses.row(row - grid.row(&ray.first)), ray.first[grid.along]);
            }
            slot.copy_from_slice(reached);
            bits::combine(marks, reached, |a, b| a | b);
        }
    }

    #[inline(always)]
    fn sieve_row(&mut self, simd: impl Simd, point: &[usize], taken: &mut [u64], rare: bool) -> Result<()> {
        let (grid, [exists, forced, won]) = (self.grid, &mut self.scratch);
        match &mut self.exists {
            Some(condition) => condition.evaluate(grid, point, exists)?,
            None => exists.fill(u64::MAX),
        }
        exists[grid.words - 1] &= grid.last_word();
        bits::combine(self.row.bits(), exists, |marked, exists| marked | !exists);
        bits::combine(self.row.bits(), taken, |marked, taken| marked | taken);
        if let Some(condition) = &mut self.won {
            condition.evaluate(grid, point, won)?;
            bits::combine(self.row.bits(), won, |marked, won| marked | won);
        }
        if let Some(condition) = &mut self.lost {
            condition.evaluate(grid, point, forced)?;
            bits::combine(forced, exists, |forced, exists| forced & exists);
        }
        self.row.sieve(simd, self.lost.is_some().then_some(&forced[..]), rare, self.budget)?;
        bits::combine(taken, self.row.bits(), |taken, lost| taken | lost);
        bits::combine(taken, exists, |taken, exists| taken | !exists);
        Ok(())
    }
}

/// The loop of [`Planes::plane`], compiled for each width of vector.
struct Plane<'p, 'a, 'v> {
    planes: &'p mut Planes<'a>,
    taken: Option<&'p mut [u64]>,
    rare: bool,
    visit: &'p mut VisitRow<'v>,
}

impl WithSimd for Plane<'_, '_, '_> {
    type Output = Result<()>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Result<()> {
        let Self { planes, mut taken, rare, visit } = self;
        let (grid, mut point) = (planes.grid, vec![0; planes.grid.corner.len()]);
        for row in 0..grid.rows {
            if row % 64 == 0 {
                planes.budget.check()?;
            }
            let taken = taken.as_mut().map_or(&mut [][..], |all| &mut all[row * grid.words..][..grid.words]);
            planes.mark_from_earlier_rows(row, &point);
            planes.sieve_row(simd, &point, taken, rare)?;
            if planes.losses.rows > 0 {
                planes.losses.row(row).copy_from_slice(planes.row.bits());
            }
            visit(&point, taken, planes.row.bits(), &mut planes.scratch[0])?;
            grid.advance(&mut point);
        }
        planes.budget.count_positions((grid.rows * grid.width) as u64);
        Ok(())
    }
}

type VisitRow<'a> = dyn FnMut(&[usize], &[u64], &mut [u64], &mut [u64]) -> Result<()> + 'a;

/// The condition that no move fits, unless it would be long.
fn stuck(moves: &Moves) -> Option<Expr> {
    let mut least: Vec<&Vec<usize>> = Vec::new();
    for amounts in itertools::sorted(&moves.least) {
        if !least.iter().any(|smaller| smaller.iter().zip(amounts).all(|(a, b)| a <= b)) {
            least.push(amounts);
        }
        (least.len() <= 64).then_some(())?;
    }
    let short = |(variable, &amount): (usize, &usize)| {
        Expr::compare(Compare::Lt, Expr::var(Var::Position(variable), &Type::Int), Expr::int(amount))
    };
    Some(Expr::all(least.into_iter().map(|amounts| Expr::any(amounts.iter().enumerate().map(short)))))
}
