//! Searching other rules that have the same values, and fewer or smaller positions.
//!
//! Only positions are translated. The moves that are reported are still those of the rules as they were written.

use foregone_rules::builtins::sequences::find;
use foregone_rules::{Board, Error, Game, Position, Result, Value};

use crate::reading::Reading;
use crate::strategy::{Plan, Specialist, Strategy};
use crate::table::Collector;
use crate::{Measure, Method, Region};

/// A shorter list has so few parts that compiling new rules for it would cost more than it saves.
const SHORTEST_WINDOW: usize = 40;

enum Rewrite {
    /// The variable is a part of this value, once one has been asked about.
    Window(Option<Value>),
    Sorted,
}

pub(crate) struct Rewritten {
    rewrite: Rewrite,
    /// The position variable that it concerns.
    index: usize,
    inner: Option<Box<Strategy>>,
}

impl Rewritten {
    pub fn new(game: &Game) -> Option<Self> {
        let window = game.program.trimmed_variable().map(|index| (Rewrite::Window(None), index));
        let (rewrite, index) = window.or_else(|| Some((Rewrite::Sorted, game.program.unordered_variable()?)))?;
        Some(Self { rewrite, index, inner: None })
    }

    /// The rewritten rules' values for `values`, with the inner strategy made ready for them.
    fn translate(&mut self, game: &Game, mut values: Vec<Value>) -> Option<Vec<Value>> {
        let (index, list) = (self.index, values[self.index].clone());
        let strategy = |game: Game| Box::new(Strategy::new(&game, true));
        match &mut self.rewrite {
            Rewrite::Sorted => {
                let mut items = list.items().to_vec();
                items.sort_unstable();
                values[index] = items.into();
                self.inner.get_or_insert_with(|| strategy(game.kept_sorted(index)));
            }
            Rewrite::Window(whole) => {
                let place = whole.as_ref().and_then(|whole| match &list {
                    Value::Str(letters) => find(whole.letters(), letters),
                    _ => find(whole.items(), list.items()),
                });
                if place.is_none() {
                    *whole = Some(Some(list.clone()).filter(|list| list.length() >= SHORTEST_WINDOW)?);
                    self.inner = Some(strategy(game.windowed(index, &list)));
                }
                values[index] = place.unwrap_or(0).into();
                values.push((place.unwrap_or(0) + list.length()).into());
            }
        }
        Some(values)
    }
}

impl Specialist for Rewritten {
    fn method(&self) -> Method {
        match self.rewrite {
            Rewrite::Window(_) => Method::Window,
            Rewrite::Sorted => Method::Sorted,
        }
    }

    /// It never does more work than the general engine would.
    fn cost(&self, _: &Position, _: Measure) -> Option<u64> {
        Some(0)
    }

    fn read(&mut self, game: &Game, position: &Position, measure: Measure, played: u64) -> Result<Option<Reading>> {
        let Board::Single(values) = &position.board else { return Ok(None) };
        let (Some(values), Some(inner)) = (self.translate(game, values.clone()), &mut self.inner) else {
            return Ok(None);
        };
        inner.set_budget(&game.budget);
        match inner.read(&Position { board: Board::Single(values), mover: position.mover }, measure, played) {
            // The rules as they were written will fail too, in terms that their author knows.
            Err(Error::Invalid(_) | Error::TooLarge(_)) => Ok(None),
            reading => reading.map(Some),
        }
    }

    fn scan(&mut self, _: &Game, _: &Region, _: Plan, _: &mut Collector) -> Result<bool> {
        Ok(false)
    }
}
