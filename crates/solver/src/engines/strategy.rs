//! Which engine answers, and for how long each may try. Every such choice is made here.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use foregone_rules::{Budget, Error, Game, Position, Result, Stop, Value};
use foregone_search::{Measure, Searcher};

use super::size::search_size;
use super::{Finder, Law, Method, Question, SharedLaw};
use crate::{Basis, Engine, Options};

/// Every way to find a law, in the order that they are tried.
pub(super) static FINDERS: &[Finder] =
    &[super::heaps::PERIOD, super::heaps::SUM, super::linear::FINDER, super::conjecture::FINDER];

/// Up to this size, search is done before a law could be found.
const SMALL: f64 = 5e3;
/// The same for a position with a list, of whose box play reaches less, and whose law is slower to find.
const SMALL_WITH_LIST: f64 = 4e5;
/// Up to this size, search has a fair chance within seconds.
const MODERATE: f64 = 1e9;
/// From this size on, search ends at once or never.
const VAST: f64 = 1e14;

/// After this many questions about one game, a law pays even for small positions.
const MANY: u64 = 256;

/// One engine's turn at a question.
struct Turn {
    /// Search, or the finders of laws with this basis.
    engine: Basis,
    /// Its share of the time that is left, if time is limited.
    share: f64,
    /// The most seconds that it gets.
    seconds: f64,
}

/// The turns for a question of this size. Short ones come first, so that a quick answer never waits for a slow failure.
fn schedule(size: f64, small: f64, asked: u64, guess: bool) -> impl Iterator<Item = Turn> {
    use Basis::{Conjecture, Proof, Search};
    let turn = |engine, share, seconds| Some(Turn { engine, share, seconds });
    let turns = [
        turn(Search, 0.25, 0.25).filter(|_| size <= small && asked < MANY),
        turn(Proof, 0.25, (size * 1e-8).max(asked as f64 * 2e-5).clamp(0.03, 0.3)),
        turn(Search, 0.1, if size <= MODERATE { 1.0 } else { 0.2 }),
        // Without `guess` a conjecture never answers, but the error can say that it would.
        if guess { turn(Conjecture, 0.7, 30.0) } else { turn(Conjecture, 0.1, 2.0).filter(|_| size >= VAST) },
        if size >= VAST { turn(Proof, 0.9, 60.0) } else { turn(Proof, 0.25, 3.0) },
        turn(Search, 1.0, f64::INFINITY),
        // These are reached only if search ran out of something other than time.
        turn(Proof, 0.8, 60.0),
        turn(Conjecture, 1.0, if guess { 60.0 } else { 2.0 }),
    ];
    turns.into_iter().flatten()
}

impl Turn {
    fn time(&self, budget: &Budget) -> Duration {
        let most = Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX);
        budget.remaining().map_or(most, |left| most.min(left.mul_f64(self.share)))
    }
}

/// The search tables and the laws of one game.
pub(crate) struct Engines {
    game: Game,
    options: Options,
    searcher: Searcher,
    laws: Vec<(Basis, Box<dyn Law>)>,
    /// For each measure that was asked about, the indices of the finders that suit it.
    suited: Vec<(Measure, Vec<usize>)>,
    /// The longest that a finder has tried for a measure and lengths of lists; the maximum once it has had its say.
    efforts: HashMap<(usize, Measure, Vec<usize>), Duration>,
    /// The attempts that failed, in words.
    failures: Vec<String>,
    /// The law that gave the latest answer.
    answered_by: Option<usize>,
    withheld_a_guess: bool,
    /// How many questions a law could have spared search.
    asked: u64,
}

impl Engines {
    pub fn new(game: Game, options: &Options) -> Self {
        let (laws, suited, efforts, failures, answered_by, withheld_a_guess) = Default::default();
        let (searcher, options) = (Searcher::new(&game), options.clone());
        Self { game, options, searcher, laws, suited, efforts, failures, answered_by, withheld_a_guess, asked: 0 }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Sets the budget for the next question.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.game.budget = budget.clone();
        self.withheld_a_guess = false;
    }

    /// Gives search's memory back. Laws are small, and stay.
    pub fn forget_tables(&mut self) {
        self.searcher = Searcher::new(&self.game);
    }

    /// Whether a conjecture had an answer to the latest question, which the options did not allow.
    pub fn withheld_a_guess(&self) -> bool {
        self.withheld_a_guess
    }

    /// How the latest answer was found.
    pub fn method(&self) -> Method {
        let method = self.answered_by.map(|index| self.laws[index].1.method(&self.game)).unwrap_or_else(|| {
            let method = self.searcher.method();
            Method { name: method.to_string(), reason: method.reason().to_string(), tried: Vec::new() }
        });
        Method { tried: self.failures.clone(), ..method }
    }

    /// The proved law that every question goes to first, if it gave the latest answer and threads can share it.
    pub fn shared_law(&self) -> Option<&dyn SharedLaw> {
        let first = self.laws.iter().position(|(basis, _)| *basis == Basis::Proof);
        self.laws[first.filter(|_| first == self.answered_by)?].1.shared()
    }

    /// The searcher, with all of the budget, for a question that only search can answer.
    pub fn searcher(&mut self) -> &mut Searcher {
        self.answered_by = None;
        self.searcher.set_budget(self.game.budget.clone());
        &mut self.searcher
    }

    /// Answers by a law that is already proved, or else by the first engine to succeed in its turn.
    pub fn answer<Q: Question>(&mut self, question: &Q) -> Result<(Q::Answer, Basis)> {
        if let Some(found) = self.recall(question, Basis::Proof, 0)? {
            return Ok(found);
        }
        let measure = question.measure(&self.game);
        let sample = if self.finders(measure).is_empty() { None } else { question.sample(&self.game) };
        let Some(sample) = sample else { return Ok((question.search(self.searcher())?, Basis::Search)) };
        let size = search_size(&self.game, &sample.board);
        let has_list = sample.board.parts().iter().flatten().any(|value| matches!(value, Value::List(_)));
        let (small, mut beyond_search) = (if has_list { SMALL_WITH_LIST } else { SMALL }, None);
        self.asked += 1;
        for turn in schedule(size, small, self.asked, self.options.guess) {
            if turn.engine != Basis::Search {
                if let Some(found) = self.try_laws(question, &turn, measure, &sample)? {
                    return Ok(found);
                }
            } else if beyond_search.is_none() {
                // A known conjecture spares a batch the same hopeless search on every line, or its error mentions it.
                if size > small
                    && let Some(found) = self.recall(question, Basis::Conjecture, 0)?
                {
                    return Ok(found);
                }
                let hope = self.finders(measure).to_vec().into_iter().any(|f| self.may_yet_help(f, measure, &sample));
                match self.try_search(question, if hope { turn.time(&self.game.budget) } else { Duration::MAX }) {
                    Ok(answer) => return Ok((answer, Basis::Search)),
                    Err(Error::Stopped(Stop::Time)) => {}
                    Err(error @ (Error::TooLarge(_) | Error::Stopped(Stop::Memory))) => {
                        self.forget_tables();
                        beyond_search = Some(error);
                    }
                    Err(error) => return Err(error),
                }
            }
            match self.game.budget.check() {
                Err(Stop::Time) => break,
                checked => checked?,
            }
        }
        Err(beyond_search.unwrap_or(Stop::Time.into()))
    }

    fn try_search<Q: Question>(&mut self, question: &Q, time: Duration) -> Result<Q::Answer> {
        self.answered_by = None;
        self.searcher.set_budget(self.game.budget.within(time));
        question.search(&mut self.searcher)
    }

    /// Asks the known laws that have this basis, from the one with index `first`.
    fn recall<Q: Question>(&mut self, question: &Q, basis: Basis, first: usize) -> Result<Option<(Q::Answer, Basis)>> {
        for (index, (_, law)) in self.laws.iter_mut().enumerate().skip(first).filter(|(_, law)| law.0 == basis) {
            if let Some(answer) = question.apply(law.as_mut(), &self.game)? {
                self.answered_by = Some(index);
                self.withheld_a_guess = basis == Basis::Conjecture && !self.options.guess;
                return Ok((!self.withheld_a_guess).then_some((answer, basis)));
            }
        }
        Ok(None)
    }

    /// Shares a turn among its finders, until a law answers.
    fn try_laws<Q: Question>(
        &mut self,
        question: &Q,
        turn: &Turn,
        measure: Measure,
        sample: &Position,
    ) -> Result<Option<(Q::Answer, Basis)>> {
        if turn.engine == Basis::Conjecture {
            let found = self.recall(question, Basis::Conjecture, 0)?;
            if found.is_some() || self.withheld_a_guess {
                return Ok(found);
            }
        }
        let mut finders = self.finders(measure).to_vec();
        finders.retain(|&finder| FINDERS[finder].basis == turn.engine && self.may_yet_help(finder, measure, sample));
        let (started, time) = (Instant::now(), turn.time(&self.game.budget));
        for (done, &finder) in finders.iter().enumerate() {
            let known = self.laws.len();
            let share = time.saturating_sub(started.elapsed()) / (finders.len() - done) as u32;
            self.attempt(finder, measure, sample, share)?;
            if let Some(found) = self.recall(question, turn.engine, known)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Runs a finder for `time`, unless it has already failed with about as much.
    fn attempt(&mut self, index: usize, measure: Measure, sample: &Position, time: Duration) -> Result<()> {
        let finder = &FINDERS[index];
        let effort = self.efforts.entry(effort_key(index, measure, sample)).or_default();
        if time / 2 <= *effort {
            return Ok(());
        }
        *effort = Duration::MAX;
        let game = Game { budget: self.game.budget.within(time), ..self.game.clone() };
        let failure = match (finder.find)(&game, measure, sample) {
            Ok(Some(law)) => {
                self.laws.push((finder.basis, law));
                return Ok(());
            }
            Err(error @ Error::Stopped(Stop::Cancelled)) => return Err(error),
            Err(Error::Stopped(Stop::Time)) => {
                *effort = time;
                format!("none was found in {time:.0?}")
            }
            Ok(None) => "none was found".to_owned(),
            // A fault in some other position is no reason to refuse this one.
            Err(error) => error.diagnostic().map_or_else(|| error.to_string(), |fault| fault.message.clone()),
        };
        self.failures.push(format!("{}: {failure}", finder.name));
        Ok(())
    }

    fn may_yet_help(&self, finder: usize, measure: Measure, sample: &Position) -> bool {
        self.efforts.is_empty() || self.efforts.get(&effort_key(finder, measure, sample)) != Some(&Duration::MAX)
    }

    fn finders(&mut self, measure: Measure) -> &[usize] {
        let index = self.suited.iter().position(|(known, _)| *known == measure).unwrap_or_else(|| {
            let suits =
                |&index: &usize| self.options.engine == Engine::Auto && (FINDERS[index].suits)(&self.game, measure);
            self.suited.push((measure, (0..FINDERS.len()).filter(suits).collect()));
            self.suited.len() - 1
        });
        &self.suited[index].1
    }
}

fn effort_key(finder: usize, measure: Measure, sample: &Position) -> (usize, Measure, Vec<usize>) {
    let values = sample.board.parts().iter().flatten().filter(|_| FINDERS[finder].by_length);
    (finder, measure, values.map(Value::length).collect())
}
