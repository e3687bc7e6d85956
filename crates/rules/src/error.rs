//! Errors that name their cause and show their place.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Source, Span, Stop};

/// The result of reading or running rules.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why rules could not be read or run.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The rules or the values are at fault.
    #[error("{0}")]
    Invalid(Box<Diagnostic>),
    /// The question makes sense, but a number or a collection is beyond a fixed limit.
    #[error("{0}")]
    TooLarge(Box<Diagnostic>),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// A message, with the text that it is about.
#[derive(Clone, Debug, Default)]
pub struct Diagnostic {
    /// The cause, in one line.
    pub message: String,
    /// The offending text.
    pub span: Option<Span>,
    /// What the span points into.
    pub source: Option<Arc<Source>>,
    /// The circumstances, such as the position and the move.
    pub notes: Vec<String>,
    /// What to try.
    pub help: Option<String>,
}

impl Error {
    /// A fault in the rules or the values.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(Box::new(Diagnostic { message: message.into(), ..Diagnostic::default() }))
    }

    /// A number or a collection beyond a fixed limit.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::TooLarge(Box::new(Diagnostic { message: message.into(), ..Diagnostic::default() }))
    }

    /// A name that is none of `known`, with a suggestion if one is close.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // The distance takes quadratic time.
        const LONGEST: usize = 80;
        let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
        let error = Self::invalid(format!("unknown {what} `{name:.LONGEST$}`"));
        let length = name.chars().count();
        let known = known.into_iter().filter(|other| other.len().max(length) <= LONGEST);
        match known.map(|other| (distance(other), other)).min_by_key(|&(distance, _)| distance) {
            Some((distance, other)) if distance <= length.div_ceil(3) && distance < length => {
                error.help(format!("did you mean `{other}`?"))
            }
            _ => error,
        }
    }

    /// Points at `span`, unless the error already has a more exact place.
    #[must_use]
    pub fn at(self, span: Span) -> Self {
        self.amend(|diagnostic| diagnostic.span = diagnostic.span.or(Some(span).filter(|span| span.end > 0)))
    }

    /// Says which text the span points into.
    #[must_use]
    pub fn within(self, source: &Arc<Source>) -> Self {
        self.amend(|diagnostic| _ = diagnostic.source.get_or_insert_with(|| source.clone()))
    }

    /// Adds a circumstance.
    #[must_use]
    pub fn note(self, note: impl Into<String>) -> Self {
        self.amend(|diagnostic| diagnostic.notes.push(note.into()))
    }

    /// Says what to try, unless the error already does.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        self.amend(|diagnostic| _ = diagnostic.help.get_or_insert_with(|| help.into()))
    }

    /// Says what to try, if there is a `hint`, in place of any guess that the error has made.
    pub(crate) fn hint(self, hint: Option<&str>) -> Self {
        self.amend(|diagnostic| diagnostic.help = hint.map(str::to_owned).or(diagnostic.help.take()))
    }

    /// The message and its place, unless a budget stopped the work.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Self::Invalid(diagnostic) | Self::TooLarge(diagnostic) => Some(diagnostic),
            Self::Stopped(_) => None,
        }
    }

    fn amend(mut self, change: impl FnOnce(&mut Diagnostic)) -> Self {
        if let Self::Invalid(diagnostic) | Self::TooLarge(diagnostic) = &mut self {
            change(diagnostic);
        }
        self
    }
}

impl Diagnostic {
    /// The report for a terminal: `error:`, the message, and the line with a caret under the place.
    pub fn render(&self, colour: bool) -> String {
        self.report(Level::ERROR, if colour { Renderer::styled() } else { Renderer::plain() })
    }

    fn report(&self, level: Level, renderer: Renderer) -> String {
        let snippet = self.source.as_ref().zip(self.span).map(|(source, span)| {
            Snippet::source(&source.text).path(&source.name).annotation(AnnotationKind::Primary.span(span.range()))
        });
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        renderer.render(&[Group::with_title(level.primary_title(&self.message))
            .elements(snippet)
            .elements(notes.chain(help))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(Level::ERROR.no_name(), Renderer::plain()))
    }
}
