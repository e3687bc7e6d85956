//! The academy: a local site on which to learn, play and solve game problems.
//!
//! It holds no game or judging logic. Pages are rendered on the server, and a small script swaps fragments of them in.
//!
//! | Module | Job |
//! |---|---|
//! | `collection` | the problems, built in or from a coach's folders |
//! | `http` | routes, the guard against other web pages, and the embedded assets |
//! | `pages` | HTML |
//! | `text` | Markdown, LaTeX and mathematics |
//! | `judging` | submissions and trial runs, through one bounded queue |
//! | `lab` | play, tables and laws, in child processes behind another |
//! | `store` | the database |

mod collection;
mod error;
mod http;
mod judging;
mod lab;
mod pages;
mod queue;
mod site;
mod store;
mod text;

pub use collection::Collection;
pub use error::{Error, Result};
pub use lab::work;
pub use site::{Config, Server};
pub use text::latex_to_markdown;
