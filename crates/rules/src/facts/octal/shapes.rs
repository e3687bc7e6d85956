//! Sorting the cases of each move into takes and cuts.

use std::sync::Arc;

use super::cases::{Brancher, Case, Cases, Term, then};
use super::system::{Form, System};
use super::{Cut, Octal, Origin, REMOVED, SIZE, SMALLER, Sizes, Take};
use crate::facts::Successor;
use crate::{Expr, Game, Kind, Player, Type, Var};

/// The most takes that rules may have.
const TAKES: usize = 1 << 16;
/// How many sizes of the smaller part, and how many small heaps, may be exceptions to a cut.
const EXCEPTIONS: i64 = 128;

const HEAP: Var = Var::Position(0);
const WHOLE: Form = Form::unknown(SIZE);
const SMALL: Form = Form::unknown(SMALLER);

pub fn recognise(game: &Game) -> Option<Octal> {
    let program = &game.program;
    let requires = game.folded(&program.inlined(&Expr::all(program.requires.iter().cloned()))?);
    let mut reader = Reader { game, brancher: Brancher::new(game), requires, octal: Octal::default() };
    let any = Case { system: System::default(), unknowns: SMALLER + 1, scope: vec![(HEAP, Term::Number(WHOLE))] };
    let existing = then(reader.existing(WHOLE, any)?, |case, ()| reader.brancher.sign(WHOLE, case))?;
    reader.octal.has_negatives = existing.iter().any(|(_, natural)| !natural);
    let mut live: Cases<()> =
        existing.into_iter().filter_map(|(case, natural)| natural.then_some((case, ()))).collect();
    reader.octal.starts = reader.starts(live.clone());
    for end in &program.ends {
        let condition = reader.prepared(&end.condition)?;
        for (case, ends) in then(std::mem::take(&mut live), |case, ()| reader.brancher.truth(&condition, case))? {
            if ends {
                let outcome = end.verdict.outcome(Player::First)?;
                reader.octal.ends.extend(sizes_of(&case)?.map(|sizes| (sizes, outcome)));
            } else {
                live.push((case, ()));
            }
        }
    }
    let mut regions = Vec::new();
    for rule in 0..program.moves.len() {
        for (case, parts) in reader.results(rule, live.clone())? {
            reader.sort(rule, &case, &parts, &mut regions)?;
        }
    }
    // A band around the middle is no cut, but it may repeat what a cut covers.
    regions.sort_by_cached_key(|region| region.gaps().is_some_and(|(_, widest)| widest < EXCEPTIONS));
    regions.into_iter().try_for_each(|region| reader.add_region(region))?;
    Some(reader.octal)
}

/// The solutions of a system whose only unknown is the size, unless it has none.
fn sizes(system: &System) -> Option<Option<Sizes>> {
    let (lo, hi) = system.bounds(WHOLE)?;
    Some((lo <= hi).then_some(lo as u64..=if hi == i64::MAX { u64::MAX } else { hi as u64 }))
}

fn sizes_of(case: &Case) -> Option<Option<Sizes>> {
    sizes(&case.system.clone().projected(SIZE + 1)?.0)
}

fn fixed(system: &System, unknown: usize, value: i64) -> Option<System> {
    system.clone().and_equal(Form::unknown(unknown), Form::constant(value))
}

/// Moves that remove a fixed number and leave two parts, as conditions on the size and the smaller part.
struct Region {
    system: System,
    removed: i64,
    origin: Arc<Origin>,
}

impl Region {
    /// The larger part minus the smaller.
    fn gap(&self) -> Option<Form> {
        WHOLE.mix(1, SMALL, -2)?.minus(Form::constant(self.removed))
    }

    fn gaps(&self) -> Option<(i64, i64)> {
        self.system.bounds(self.gap()?)
    }

    /// The conditions under which `cut`, which removes as many, has a move.
    fn conditions(&self, cut: &Cut) -> Option<System> {
        let at_least = |form: Form, least: u64| form.minus(Form::constant(least as i64));
        let rows = [at_least(WHOLE, *cut.sizes.start())?, at_least(SMALL, cut.least)?, at_least(self.gap()?, cut.gap)?];
        let last = i64::try_from(*cut.sizes.end()).ok().and_then(|last| Form::constant(last).minus(WHOLE));
        let system = rows.into_iter().chain(last).fold(System::default(), System::and);
        fixed(&system, REMOVED, self.removed)
    }
}

struct Reader<'g> {
    game: &'g Game,
    brancher: Brancher<'g>,
    requires: Expr,
    octal: Octal,
}

impl Reader<'_> {
    fn prepared(&self, expr: &Expr) -> Option<Expr> {
        Some(self.game.folded(&self.game.program.inlined(expr)?))
    }

    /// The cases in which a heap of `size` exists.
    fn existing(&self, size: Form, case: Case) -> Option<Cases<()>> {
        let typed = match self.game.program.position[0].ty {
            Type::Nat => self.brancher.sign(size, case)?,
            _ => vec![(case, true)],
        };
        then(typed, |case, typed| {
            let cases = match typed {
                true => self.brancher.assuming(&self.requires, true, case.with(HEAP, Term::Number(size)))?,
                false => Vec::new(),
            };
            then(cases, |case, ()| Some(vec![(case.with(HEAP, Term::Number(WHOLE)), ())]))
        })
    }

    fn starts(&self, existing: Cases<()>) -> Option<Vec<Sizes>> {
        let assumed = self.prepared(&Expr::all(self.game.program.assumes.iter().cloned()))?;
        let cases = then(existing, |case, ()| self.brancher.assuming(&assumed, true, case))?;
        cases.iter().filter_map(|(case, ())| sizes_of(case).map_or(Some(None), |sizes| sizes.map(Some))).collect()
    }

    /// The parts that each legal case of a move leaves.
    fn results(&self, rule: usize, mut cases: Cases<()>) -> Option<Cases<Vec<Form>>> {
        let rule = &self.game.program.moves[rule];
        let parts = match self.game.program.effect(rule)?.to {
            Successor::Parts(parts) => parts,
            Successor::Position(values) => {
                let ty = Type::Tuple(vec![Type::Int]);
                Expr::new(Kind::Items(vec![Expr::new(Kind::Items(values), ty.clone())]), ty.list())
            }
        };
        for parameter in &rule.parameters {
            let domain = self.prepared(&parameter.domain)?;
            cases = then(cases, |case, ()| self.brancher.bind(parameter.local, &domain, case))?;
        }
        let (guard, parts) = (self.prepared(&rule.guard)?, self.game.folded(&parts));
        let cases = then(cases, |case, ()| self.brancher.assuming(&guard, true, case))?;
        then(then(cases, |case, ()| self.brancher.parts(&parts, case))?, |case, parts| {
            let exist = |cases, part: &Form| then(cases, |case, ()| self.existing(*part, case));
            then(parts.iter().try_fold(vec![(case, ())], exist)?, |case, ()| Some(vec![(case, parts.clone())]))
        })
    }

    /// Adds the takes of one case, and leaves its two-part moves in `regions`.
    fn sort(&mut self, rule: usize, case: &Case, parts: &[Form], regions: &mut Vec<Region>) -> Option<()> {
        for part in parts {
            let within = System::default().and(*part).and(part.minus(WHOLE)?.denied()?);
            case.system.implies(&within)?.then_some(())?;
        }
        let beside: Vec<_> = parts.iter().filter_map(Form::as_constant).map(|size| size as u64).collect();
        let varying: Vec<_> = parts.iter().filter(|part| part.as_constant().is_none()).copied().collect();
        let system = case.system.clone();
        let removed = varying.iter().try_fold(WHOLE, |rest, part| rest.minus(*part))?;
        let systems = match varying[..] {
            [] => vec![fixed(&system, REMOVED, 0)?],
            [_] => vec![system.and_equal(Form::unknown(REMOVED), removed)?],
            [a, b] if beside.is_empty() => {
                let system = system.and_equal(Form::unknown(REMOVED), removed)?;
                let (ordered, swapped) = (system.clone().and(b.minus(a)?), system.and(a.minus(b)?));
                vec![ordered.and_equal(SMALL, a)?, swapped.and_equal(SMALL, b)?]
            }
            _ => return None,
        };
        for system in systems {
            let (lo, hi) = system.bounds(Form::unknown(REMOVED))?;
            if lo > hi {
                continue;
            }
            (lo >= 0 && hi - lo < TAKES as i64).then_some(())?;
            let (system, lifting) = system.projected(SMALLER + 1)?;
            let args = self.game.program.moves[rule].parameters.iter();
            let args = args.map(|parameter| case.get(Var::Local(parameter.local)).cloned()).collect::<Option<_>>()?;
            let origin = Arc::new(Origin { rule, args, lifting });
            for removed in lo..=hi {
                self.brancher.spend()?;
                let system = fixed(&system, REMOVED, removed)?;
                if varying.len() == 2 {
                    regions.push(Region { system, removed, origin: origin.clone() });
                } else {
                    self.add_take(system, (!varying.is_empty()).then_some(removed), beside.clone(), &origin, 0)?;
                }
            }
        }
        Some(())
    }

    fn add_take(
        &mut self,
        system: System,
        lowers: Option<i64>,
        beside: Vec<u64>,
        origin: &Arc<Origin>,
        smaller: i64,
    ) -> Option<()> {
        if let Some(sizes) = sizes(&system.projected(SIZE + 1)?.0)? {
            let (lowers, smaller) = (lowers.map(|lowers| lowers as u64), smaller as u64);
            self.octal.takes.push(Take { sizes, lowers, beside, origin: origin.clone(), smaller });
        }
        (self.octal.takes.len() <= TAKES).then_some(())
    }

    /// Adds a region in which the smaller part has few sizes, as a take for each.
    fn add_narrow(&mut self, region: &Region, system: &System) -> Option<()> {
        let (lo, hi) = system.bounds(SMALL)?;
        (hi.saturating_sub(lo) <= EXCEPTIONS).then_some(())?;
        (lo..=hi).try_for_each(|smaller| {
            let (system, lowers) = (fixed(system, SMALLER, smaller)?, region.removed.checked_add(smaller)?);
            self.add_take(system, Some(lowers), vec![smaller as u64], &region.origin, smaller)
        })
    }

    /// Adds a region as a cut. Its smallest heaps, which may lack some moves of the cut, are peeled off as takes.
    fn add_region(&mut self, mut region: Region) -> Option<()> {
        for _ in 0..EXCEPTIONS {
            let (least, most) = region.system.bounds(SMALL)?;
            if most.saturating_sub(least) <= EXCEPTIONS {
                return self.add_narrow(&region, &region.system);
            }
            for known in self.octal.cuts.iter().filter(|cut| cut.removed == region.removed as u64) {
                if region.system.implies(&region.conditions(known)?)? {
                    return Some(());
                }
            }
            let (removed, least, gap) = (region.removed as u64, least.max(0) as u64, region.gaps()?.0.max(0) as u64);
            let hull = Cut { sizes: sizes(&region.system)??, removed, least, gap, origin: region.origin.clone() };
            if region.conditions(&hull)?.implies(&region.system)? {
                self.octal.cuts.push(hull);
                return Some(());
            }
            let smallest = *hull.sizes.start() as i64;
            self.add_narrow(&region, &fixed(&region.system, SIZE, smallest)?)?;
            region.system = region.system.and(Form::constant(smallest).minus(WHOLE)?.denied()?);
        }
        None
    }
}
