//! The rules' names and words, made safe for another language.

use foregone_automata::{Atom, Term, Var as Track};
use foregone_rules::Int;
use itertools::Itertools;

use crate::linear::{Model, Role};

/// Words in lower case that a variable must not be called: those of C++, Rust, Python and SMT-LIB, and our own.
const RESERVED: &str = include_str!("reserved.txt");

/// Hands out distinct identifiers of lower-case ASCII letters, digits and single underscores.
#[derive(Default)]
pub struct Names(Vec<String>);

impl Names {
    /// An identifier that looks like `text`.
    pub fn fresh(&mut self, text: &str) -> String {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.format("_").to_string().to_ascii_lowercase();
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem.insert(0, 'v');
        }
        let taken = |name: &String| self.0.contains(name) || RESERVED.split_whitespace().any(|word| word == name);
        let mut candidates = [stem.clone(), format!("{stem}_")].into_iter().chain((2..).map(|n| format!("{stem}_{n}")));
        let name = candidates.find(|name| !taken(name)).unwrap_or_default();
        self.0.push(name.clone());
        name
    }
}

/// `text` with nothing that could end a line comment, extend it or hide in it.
pub fn tame(text: &str) -> String {
    let safe = |letter: char| letter.is_alphanumeric() || (letter.is_ascii_graphic() && letter != '\\');
    text.chars().map(|letter| if safe(letter) { letter } else { ' ' }).collect::<String>().trim_end().to_owned()
}

/// What the tracks of terms are called.
#[derive(Clone, Default)]
pub struct Vocabulary {
    /// Whole numbers, each with its name: a track, or the choice between two tracks that makes an `int`.
    pub numbers: Vec<(Term, String)>,
}

impl Vocabulary {
    /// The model's slots, in order.
    pub fn of(model: &Model) -> Vocabulary {
        let mut names = Names::default();
        let mut name = |role: &Role| match role {
            Role::Value(read) => names.fresh(&model.program.show(read)),
            Role::Mover => "mover".to_owned(),
            Role::DrawWins => "draw_wins".to_owned(),
            Role::Skips => "skips".to_owned(),
            Role::Heap => "target".to_owned(),
        };
        Vocabulary { numbers: model.slots.iter().map(|slot| (slot.term(), name(&slot.role))).collect() }
    }

    /// The name of a whole number.
    pub fn name(&self, atom: &Atom) -> Option<&str> {
        let is_atom = |term: &Term| term.parts().first().is_some_and(|part| part.0 == *atom);
        self.numbers.iter().find(|(term, _)| is_atom(term)).map(|(_, name)| name.as_str())
    }

    /// One of the two tracks of an `int`, in terms of that number.
    pub fn half(&self, track: Track) -> Option<Term> {
        self.numbers.iter().find_map(|(number, _)| {
            let Atom::Choice(choice) = &number.parts().first()?.0 else { return None };
            let (negative, is_size) = (number.less_than(&0.into()), choice.1 == track.into());
            let is_sign = choice.0 == Term::from(track).equals(&0.into());
            let (then, otherwise) = if is_size { (-number.clone() - 1, number.clone()) } else { (1.into(), 0.into()) };
            (is_size || is_sign).then(|| Term::choice(negative, then, otherwise))
        })
    }
}

/// What a sum adds and what it subtracts, each with positive coefficients.
pub fn sides(term: &Term) -> [Term; 2] {
    let added = term.parts().iter().filter(|(_, factor)| *factor > Int::ZERO);
    let constant = Term::from(term.offset().clone().max(Int::ZERO));
    let added = added.fold(constant, |sum, (atom, factor)| sum + Term::from(atom.clone()) * factor.clone());
    [added.clone(), added - term.clone()]
}
