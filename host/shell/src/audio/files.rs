//! Decodes each sound file once, off the game thread.

use crate::{assets::Assets, bounds::head};
use kira::sound::{static_sound::StaticSoundData, streaming::StreamingSoundData};
use std::{
    collections::BTreeMap,
    io::Cursor,
    sync::{Arc, OnceLock},
};

const MAX_FILES: usize = 256;
const MAX_SECONDS: u64 = 300;

/// A file's samples once they are decoded, or none if they could not be.
pub type Recording = Arc<OnceLock<Option<StaticSoundData>>>;

#[derive(Default)]
pub struct Files(BTreeMap<String, Recording>);

impl Files {
    pub fn get(&mut self, path: &str, assets: Assets) -> Recording {
        if let Some(recording) = self.0.get(path) {
            return recording.clone();
        }
        if self.0.len() == MAX_FILES {
            self.0.clear();
        }
        let (recording, name, bytes) = (Recording::default(), head(path, 200).to_owned(), assets(path));
        self.0.insert(path.to_owned(), recording.clone());
        let pending = recording.clone();
        std::thread::spawn(move || {
            let decoded =
                std::panic::catch_unwind(|| decode(bytes?)).unwrap_or_else(|_| Err("it is damaged".to_owned()));
            pending.get_or_init(|| decoded.map_err(|why| log::warn!("cannot play the sound {name:?}: {why}")).ok());
        });
        recording
    }
}

fn decode(bytes: Vec<u8>) -> Result<StaticSoundData, String> {
    let bytes = Cursor::new(Arc::<[u8]>::from(bytes));
    let header = StreamingSoundData::from_cursor(bytes.clone()).map_err(|error| error.to_string())?;
    if header.duration().as_secs() > MAX_SECONDS {
        return Err(format!("it is over {MAX_SECONDS} seconds long"));
    }
    StaticSoundData::from_cursor(bytes).map_err(|error| error.to_string())
}
