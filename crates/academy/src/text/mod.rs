//! Authors' text as HTML. Whatever it holds, it stays text: no markup of its own reaches the page.

mod latex;
mod markdown;

pub use latex::latex_to_markdown;
pub(crate) use markdown::{Markdown, sections};
