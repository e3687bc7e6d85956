//! The games that are built into the binary.

use std::path::Path;
use std::sync::Arc;

use foregone_solver::Program;
use foregone_solver::rules::{Error, Result};
use include_dir::{Dir, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// The id and the rules of each built-in game.
pub fn games() -> impl Iterator<Item = (&'static str, &'static str)> {
    GAMES.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".game")?, file.contents_utf8()?)))
}

/// The rules in the file at `path`, or else those of the built-in game with that id.
pub fn load(path: &Path) -> Result<Arc<Program>> {
    let is_bare = |id: &&str| !id.contains(['.', '/', '\\']) && (!path.exists() || path.is_dir());
    let Some(id) = path.to_str().filter(is_bare) else { return Program::load(path) };
    match games().find(|(known, _)| known.eq_ignore_ascii_case(id)) {
        Some((id, rules)) => Program::parse(&format!("{id}.game"), rules),
        None => {
            let ids = || games().map(|(id, _)| id);
            let help = format!("name a rules file, or one of: {}", ids().collect::<Vec<_>>().join(", "));
            Err(Error::unknown("game", id, ids()).help(help))
        }
    }
}
