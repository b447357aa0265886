//! Reads the files that features name, and keeps them inside `content/`.

use crate::Game;

const MAX_BYTES: usize = 16 << 20;

/// Reads an asset by its path, or says why it cannot.
pub type Assets<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Reads an asset whose path came from a feature.
pub fn read(game: &impl Game, path: &str) -> Result<Vec<u8>, String> {
    if path.contains(['\\', ':']) || path.split('/').any(|part| matches!(part, "" | "..")) {
        return Err("write a path under content/, such as \"my-feature/ship.png\"".to_owned());
    }
    let bytes = game.asset(path).map_err(|error| error.to_string())?;
    if bytes.len() > MAX_BYTES { Err("it is over 16 MiB".to_owned()) } else { Ok(bytes) }
}
