//! Why there is no law to report.

use foregone_rules::Stop;

/// Why no law was proved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLaw {
    /// The method does not apply to these rules, for the reason given. More time would not help.
    #[error("{0}")]
    Declined(String),
    /// The method applies, but nothing that it tried could be proved.
    #[error("no pattern that could be proved was found")]
    NotFound,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl NoLaw {
    pub(crate) fn declined(reason: impl Into<String>) -> Self {
        Self::Declined(reason.into())
    }
}

impl From<foregone_rules::Error> for NoLaw {
    fn from(error: foregone_rules::Error) -> Self {
        match error {
            foregone_rules::Error::Stopped(stop) => Self::Stopped(stop),
            foregone_rules::Error::Invalid(fault) | foregone_rules::Error::TooLarge(fault) => {
                Self::Declined(fault.message)
            }
        }
    }
}
