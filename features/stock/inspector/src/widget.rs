//! The ids of the inspector's widgets, which scripts use too.

pub const PANEL: &str = "inspector";
pub const CLOSE: &str = "inspector.close";
pub const FOLD: &str = "inspector.fold";
pub const DOCK: &str = "inspector.dock";
pub const SAVE: &str = "inspector.save";

pub const TIMELINE: &str = "inspector.timeline";
pub const BACK_SECOND: &str = "inspector.back-second";
pub const BACK: &str = "inspector.back";
pub const PAUSE: &str = "inspector.pause";
pub const PLAY: &str = "inspector.play";
pub const STEP: &str = "inspector.step";
pub const TAKE_OVER: &str = "inspector.take-over";

pub const TABS: &str = "inspector.tabs";
pub const FEATURES: &str = "inspector.features";
pub const TOGGLE: &str = "inspector.toggle";
pub const FILTER: &str = "inspector.filter";

/// Followed by a feature's name.
pub const FEATURE: &str = "inspector.feature.";
/// Followed by the labels that lead to a branch of the state, joined by `/`.
pub const BRANCH: &str = "inspector.state.";
/// Followed by a tab's title.
pub const PAGE: &str = "inspector.page.";
