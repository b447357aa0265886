//! How a game that is typed as a passage looks and sounds.

use super::Sheet;
use keel_contracts::{prelude::*, topics::sound::Music};
use serde::de::DeserializeOwned;

/// A feature's `look.ron`, with its own palette `P` and sounds `S`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look<P, S> {
    pub palette: P,
    pub sheet: Sheet,
    pub sounds: S,
    pub music: Music,
}

impl<P, S> Content for Look<P, S>
where
    Self: DeserializeOwned + Send + Sync + 'static,
{
    fn load(loader: &mut Loader) -> Option<Self> {
        let (look, place) = loader.value::<Self>("look")?;
        look.music.check(&place.field("music"), loader);
        Some(look)
    }
}
