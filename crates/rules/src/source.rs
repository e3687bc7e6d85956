//! Named text, and places in it.

use std::ops::Range;
use std::sync::Arc;

use crate::{Error, Result, limits};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// The text of a rules file or of one value, with the name that errors call it by.
#[derive(Debug)]
pub struct Source {
    /// A file name or a short description.
    pub name: String,
    /// The text, with `\n` ending each line.
    pub text: String,
}

impl Source {
    pub(crate) fn new(name: &str, text: &str) -> Result<Arc<Self>> {
        if text.len() > limits::FILE_BYTES {
            return Err(Error::invalid(format!("{name} is larger than the limit of {} bytes", limits::FILE_BYTES)));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(Arc::new(Self { name: name.to_owned(), text }))
    }

    /// The text under `span`. It is empty for an expression that was not written by the user.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }
}
