//! The ids of the screen's widgets, which scripts use too.

pub const FROM_LAUNCHER: &str = "launcher.settings";
pub const FROM_PAUSE: &str = "menu.settings";

pub const PAGE: &str = "settings";
pub const TABS: &str = "settings.tabs";
pub const RESET: &str = "settings.reset";
pub const CLOSE: &str = "settings.close";
pub const FULLSCREEN: &str = "settings.fullscreen";
pub const VSYNC: &str = "settings.vsync";
pub const QUALITY: &str = "settings.quality";
pub const SUBTITLES: &str = "settings.subtitles";
pub const UI_SCALE: &str = "settings.ui_scale";
pub const REDUCED_MOTION: &str = "settings.reduced_motion";
/// A bus's name follows it.
pub const VOLUME: &str = "settings.volume.";
/// A [`Slot`](crate::rebinding::Slot) follows it.
pub const BIND: &str = "settings.bind.";

pub const DIALOG: &str = "settings.dialog";
pub const CONFIRM: &str = "settings.confirm";
pub const KEEP_BOTH: &str = "settings.keep_both";
pub const CANCEL: &str = "settings.cancel";
