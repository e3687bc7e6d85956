//! Checking an output without running a program.

use std::fmt;

/// Decides whether an output is right.
pub trait Check: fmt::Debug + Send + Sync {
    /// Accepts `output`, or says why it is wrong.
    fn check(&self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<(), String>;

    /// A right output to show beside a wrong one, for answer files that hold more than that.
    fn expected(&self, answer: &[u8]) -> Vec<u8> {
        answer.to_vec()
    }
}

/// Kattis's default validator: by tokens, ignoring letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    case_sensitive: bool,
    space_change_sensitive: bool,
    relative_tolerance: Option<f64>,
    absolute_tolerance: Option<f64>,
}

impl Comparison {
    /// Reads flags such as `case_sensitive` and `float_tolerance 1e-6`.
    pub fn from_flags(flags: &[String]) -> Result<Comparison, String> {
        let mut comparison = Comparison::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || match flags.next().and_then(|text| number(text.as_bytes())) {
                None => Err(format!("`{flag}` must be followed by a number")),
                given => Ok(given),
            };
            match flag.as_str() {
                "case_sensitive" => comparison.case_sensitive = true,
                "space_change_sensitive" => comparison.space_change_sensitive = true,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_tolerance" => {
                    comparison.relative_tolerance = tolerance()?;
                    comparison.absolute_tolerance = comparison.relative_tolerance;
                }
                _ => return Err(format!("the default validator has no flag `{flag}`")),
            }
        }
        Ok(comparison)
    }

    fn matches(&self, expected: &[u8], found: &[u8]) -> bool {
        if expected == found {
            return true;
        }
        if self.relative_tolerance.or(self.absolute_tolerance).is_some()
            && let Some(expected) = number(expected)
        {
            let relative = self.relative_tolerance.unwrap_or(0.0) * expected.abs();
            let allowed = relative.max(self.absolute_tolerance.unwrap_or(0.0));
            return number(found).is_some_and(|found| (found - expected).abs() <= allowed);
        }
        !self.case_sensitive && expected.eq_ignore_ascii_case(found)
    }

    /// The tokens of a text, and the runs of white space between them where those count.
    fn pieces<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let is_space = |byte: u8| byte.is_ascii_whitespace() || byte == 0x0B;
        let runs = text.chunk_by(move |&a, &b| is_space(a) == is_space(b));
        runs.filter(move |run| self.space_change_sensitive || !is_space(run[0]))
    }
}

impl Check for Comparison {
    fn check(&self, _input: &[u8], answer: &[u8], output: &[u8]) -> Result<(), String> {
        let line_of = |piece: &[u8]| {
            let before = &output[..piece.as_ptr().addr() - output.as_ptr().addr()];
            1 + before.iter().filter(|&&byte| byte == b'\n').count()
        };
        let (mut wanted, mut given) = (self.pieces(answer), self.pieces(output));
        loop {
            return Err(match (wanted.next(), given.next()) {
                (None, None) => return Ok(()),
                (Some(expected), Some(found)) if self.matches(expected, found) => continue,
                (Some(expected), Some(found)) => {
                    format!("line {}: expected {}, found {}", line_of(found), quoted(expected), quoted(found))
                }
                (Some(expected), None) => format!("the output ends where {} was expected", quoted(expected)),
                (None, Some(found)) => format!("line {}: {} follows the whole answer", line_of(found), quoted(found)),
            });
        }
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A token in quotes, cut short if it is long.
pub fn quoted(token: &[u8]) -> String {
    const SHOWN: usize = 60;
    let text = String::from_utf8_lossy(&token[..token.len().min(SHOWN)]);
    format!("{text:?}{}", if token.len() > SHOWN { "..." } else { "" })
}
