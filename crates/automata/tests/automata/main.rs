//! Automata against direct evaluation, in every kind of numeration.

mod formulas;
mod queries;

use dashu_int::UBig;
use foregone_automata::{Automaton, Numeration, Term, Var, Word};

fn numerations() -> impl Iterator<Item = Numeration> {
    let bases = [2, 3, 10].map(Numeration::base);
    let recurrences = [(1, 1), (2, 1), (3, 1), (2, 2)].map(|(a, b)| Numeration::recurrence(a, b));
    bases.into_iter().chain(recurrences).flatten()
}

fn var(index: u32) -> Term {
    Var(index).into()
}

fn word(numeration: Numeration, values: &[impl Clone + Into<UBig>]) -> Word {
    let mut word = Word::new(numeration);
    (0..).zip(values).for_each(|(index, value)| word.set(Var(index), &value.clone().into()));
    word
}

fn holds(set: &Automaton, values: &[impl Clone + Into<UBig>]) -> bool {
    set.accepts(&word(set.numeration(), values))
}
