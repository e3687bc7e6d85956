//! Sums of independent games, by the Sprague-Grundy theorem.

use foregone_rules::facts::{Independent, Variety};
use foregone_rules::{Game, Int, Outcome, Position, Result, Step, Value};
use rustc_hash::FxHashMap;

use crate::{Measure, Request, Searcher, Solution};

/// How many parts are valued between looks at the budget.
const POLL_EVERY: usize = 1 << 10;

/// Knows the Grundy values of one game. Each method keeps to the budget of the game that it is handed.
pub trait Valuer {
    /// The Grundy value of the position with these values, unless it has none or it is not known.
    fn grundy(&mut self, game: &Game, values: &[Value]) -> Result<Option<Int>>;

    /// A move from the position with these values to one worth `target`, which is less than its own value.
    fn lower(&mut self, game: &Game, values: &[Value], target: &Int) -> Result<Option<Step>> {
        Ok(self.all_steps_to(game, values, target, 1)?.and_then(|mut steps| steps.pop()))
    }

    /// The first `most` moves to positions worth `target`, in the order of the rules, unless some value is not known.
    fn all_steps_to(&mut self, game: &Game, values: &[Value], target: &Int, most: usize) -> Result<Option<Vec<Step>>> {
        try_each_step(self, game, values, target, most)
    }
}

impl Valuer for Searcher {
    fn grundy(&mut self, game: &Game, values: &[Value]) -> Result<Option<Int>> {
        self.set_budget(game.budget.clone());
        Ok(self.value(&Position::new(values.to_vec()), Measure::Grundy, 0)?.map(Int::from))
    }
}

/// [`Valuer::all_steps_to`], by valuing each move in turn.
pub fn try_each_step<V: Valuer + ?Sized>(
    valuer: &mut V,
    game: &Game,
    values: &[Value],
    target: &Int,
    most: usize,
) -> Result<Option<Vec<Step>>> {
    let (mut steps, mut known) = (Vec::new(), true);
    game.find_step(&Position::new(values.to_vec()), |step| {
        let mut total = Some(Int::ZERO);
        for part in step.to.board.parts() {
            total = total.zip(valuer.grundy(game, part)?).map(|(total, value)| total ^ value);
        }
        known = total.is_some();
        if total.as_ref() == Some(target) && !steps.contains(step) {
            steps.push(step.clone());
        }
        Result::<_>::Ok(!known || steps.len() == most)
    })?;
    Ok(known.then_some(steps))
}

/// A game whose positions are sums, with a valuer for each variety of part that has turned up.
pub struct Sum<V> {
    independent: Independent,
    varieties: FxHashMap<Variety, usize>,
    valuers: Vec<Option<(Game, V)>>,
}

impl<V: Valuer> Sum<V> {
    /// The sum, if the rules make their positions one.
    pub fn new(game: &Game) -> Option<Self> {
        Some(Self { independent: game.program.independent()?, varieties: FxHashMap::default(), valuers: Vec::new() })
    }

    /// A shorter position whose parts demand as much of the valuers: for a list of like heaps, its largest alone.
    pub fn hardest(&self, position: &Position) -> Position {
        match position.board.parts() {
            [values]
                if self.independent.is_uniform()
                    && let [Value::List(heaps)] = &values[..]
                    && self.independent.selector(0).is_some() =>
            {
                let largest = heaps.iter().max().filter(|heap| matches!(heap, Value::Int(_)));
                largest.map_or_else(|| position.clone(), |heap| Position::new(vec![Value::list([heap.clone()])]))
            }
            _ => position.clone(),
        }
    }

    /// The valuers so far, each with its game.
    pub fn valuers(&self) -> impl Iterator<Item = &(Game, V)> {
        self.valuers.iter().flatten()
    }

    /// The same, for changing them.
    pub fn valuers_mut(&mut self) -> impl Iterator<Item = &mut (Game, V)> {
        self.valuers.iter_mut().flatten()
    }

    /// Answers for `position`, unless a length is wanted or the value of some part is not known.
    ///
    /// `recruit` finds the valuer for a new variety, given its game and one part.
    pub fn solve(
        &mut self,
        game: &Game,
        position: &Position,
        request: &Request,
        recruit: impl FnMut(&Game, &[Value]) -> Result<Option<V>>,
    ) -> Result<Option<Solution>> {
        if request.length {
            return Ok(None);
        }
        self.valuers_mut().for_each(|(part, _)| part.budget = game.budget.clone());
        let mut total = Int::ZERO;
        let valued = self.visit_valued(game, position, recruit, |part| {
            total ^= part.grundy;
            Ok(true)
        })?;
        if !valued {
            return Ok(None);
        }
        let wanted = if total.is_zero() { 0 } else { request.moves };
        let outcome = if total.is_zero() { Outcome::Lose } else { Outcome::Win };
        let moves = self.winning_moves(game, position, &total, wanted)?;
        let grundy = request.grundy.then_some(total);
        Ok(moves.map(|moves| Solution { outcome, score: None, grundy, length: None, moves }))
    }

    /// Visits each part with its value while `visit` returns true, and says whether every part was visited.
    fn visit_valued(
        &mut self,
        game: &Game,
        position: &Position,
        mut recruit: impl FnMut(&Game, &[Value]) -> Result<Option<V>>,
        mut visit: impl FnMut(Part<V>) -> Result<bool>,
    ) -> Result<bool> {
        let (mut last_variety, mut last_values) = (Variety::default(), Vec::new());
        let (mut count, mut place, mut grundy) = (0_usize, 0, Int::ZERO);
        self.independent.visit_parts(game, position, |variety, values| {
            if count.is_multiple_of(POLL_EVERY) {
                game.budget.check()?;
            }
            let same_variety = count > 0 && *variety == last_variety;
            if !same_variety {
                if !self.varieties.contains_key(variety) {
                    let part = self.independent.game(game, variety)?;
                    let valuer = part.as_ref().map(|part| recruit(part, values)).transpose()?.flatten();
                    self.varieties.insert(variety.clone(), self.valuers.len());
                    self.valuers.push(part.zip(valuer));
                }
                last_variety.clone_from(variety);
                place = self.varieties[variety];
            }
            let Some((game, valuer)) = &mut self.valuers[place] else { return Ok(false) };
            // Equal parts in a row are valued once.
            if !same_variety || values != last_values {
                let Some(value) = valuer.grundy(game, values)? else { return Ok(false) };
                grundy = value;
                values.clone_into(&mut last_values);
            }
            count += 1;
            visit(Part { whole: &self.independent, index: count - 1, game, valuer, values, grundy: &grundy })
        })
    }

    /// Up to `most` moves that change one part's value by `total`. One can always be found that lowers it.
    ///
    /// Parts are valued again, which costs less than keeping the values of a long list.
    fn winning_moves(
        &mut self,
        game: &Game,
        position: &Position,
        total: &Int,
        most: usize,
    ) -> Result<Option<Vec<Step>>> {
        let (mut steps, mut enough) = (Vec::new(), most == 0);
        let complete = enough
            || self.visit_valued(
                game,
                position,
                |_, _| Ok(None),
                |part| {
                    let target = part.grundy ^ total;
                    let found = match most {
                        1 if target > *part.grundy => return Ok(true),
                        1 => part.valuer.lower(part.game, part.values, &target)?.map(|step| vec![step]),
                        _ => part.valuer.all_steps_to(part.game, part.values, &target, most - steps.len())?,
                    };
                    let Some(found) = found else { return Ok(false) };
                    for step in found {
                        steps.extend(part.whole.step(game, position, part.index, step)?);
                    }
                    enough = steps.len() >= most;
                    Ok(!enough)
                },
            )?;
        Ok((complete || enough).then_some(steps))
    }
}

/// One part of a position, with its value.
struct Part<'a, V> {
    whole: &'a Independent,
    index: usize,
    game: &'a Game,
    valuer: &'a mut V,
    values: &'a [Value],
    grundy: &'a Int,
}
