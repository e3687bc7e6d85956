//! Seeded choices, and templates of text that they fill.

use std::ops::RangeInclusive;

use fastrand::Rng;

/// A seeded source of choices.
pub struct Dice(pub(crate) Rng);

impl Dice {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// True once in `count` times.
    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    /// A number in `range`.
    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.usize(range)
    }

    /// One of `options`.
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.0.usize(..options.len())].clone()
    }

    /// One of `templates`, with each `<a~b>` in it replaced by a number from `a` to `b`.
    pub fn write(&mut self, templates: &[&str]) -> String {
        let mut text = self.pick(templates).to_owned();
        while let Some(tilde) = text.find('~') {
            let (open, close) = (text[..tilde].rfind('<').unwrap(), tilde + text[tilde..].find('>').unwrap());
            let number =
                self.0.i64(text[open + 1..tilde].parse::<i64>().unwrap()..=text[tilde + 1..close].parse().unwrap());
            text.replace_range(open..=close, &number.to_string());
        }
        text
    }
}
