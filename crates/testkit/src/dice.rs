//! Seeded choices, and templates of text that they fill.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub(crate) struct Dice(pub Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.usize(range)
    }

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
