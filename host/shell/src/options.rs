//! What a caller asks of the shell, and what it gets back.

use crate::{Script, Secrets};
use std::path::PathBuf;

/// How to [`play`](crate::play) or [`run`](crate::run) a game.
#[derive(Clone, Debug)]
pub struct Options {
    /// The window's or the screenshot's width and height in pixels.
    pub size: [u32; 2],
    /// How many ticks to go on for. With none, `play` goes on until it is closed, and `run` until its
    /// script ends or, with no script, until the game quits.
    pub ticks: Option<u64>,
    /// Input to inject.
    pub script: Option<Script>,
    /// Where to save a PNG of the last frame.
    pub screenshot: Option<PathBuf>,
    /// For `run`: keep to 60 ticks a second.
    pub realtime: bool,
    /// For `run`: run the views each tick, even with nothing to look at them.
    pub frames: bool,
    /// For `run`: where to save its sound as a WAV file.
    pub sound: Option<PathBuf>,
    /// Where the text of secret fields goes. Give a clone to each port that needs it.
    pub secrets: Secrets,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            ticks: None,
            script: None,
            screenshot: None,
            realtime: false,
            frames: false,
            sound: None,
            secrets: Secrets::default(),
        }
    }
}

/// How a game that ended well went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// How many ticks it ran.
    pub ticks: u64,
    /// How many frames it showed.
    pub frames: u64,
}
