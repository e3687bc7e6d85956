//! The folder that a new problem starts from: a small, complete problem that passes `verify`.

use std::path::Path;

use crate::{Result, save};

const FILES: [(&str, &str); 6] = [
    ("problem.toml", include_str!("problem.toml")),
    ("rules.game", include_str!("rules.game")),
    ("statement.md", include_str!("statement.md")),
    ("editorial.md", include_str!("editorial.md")),
    ("solution.cpp", include_str!("solution.cpp")),
    ("wrong/greedy.py", include_str!("greedy.py")),
];

/// Starts a problem in a new or empty folder, and returns the names of its files.
pub fn start_problem(folder: &Path) -> Result<Vec<&'static str>> {
    save::write_all(folder, &FILES.into_iter().map(|(name, text)| (name.into(), text.into())).collect())?;
    Ok(FILES.map(|file| file.0).into())
}
