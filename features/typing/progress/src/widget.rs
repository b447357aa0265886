//! The ids of the widgets, which scripts use too.

use keel_contracts::topics::ui::{Action, UiAction};

pub const TABS: &str = "progress.tabs";
pub const GAME: &str = "progress.game";
pub const EXPORT: &str = "progress.export";
pub const EXPORT_COMPRESSED: &str = "progress.export-compressed";
pub const ACCURACY: &str = "progress.accuracy";
pub const MINUTE: &str = "progress.minute";
/// It goes before a suggestion's place.
pub const PRACTISE: &str = "progress.practise.";

/// It goes before a run's number.
pub const RUN: &str = "progress.run.";
pub const SHEET: Pager = Pager { back: "progress.newer", slider: "progress.sheet", on: "progress.older" };
pub const RUN_TABS: &str = "progress.run-tabs";
pub const EXPORT_RUN: &str = "progress.export-run";
pub const ANALYSE_RUN: &str = "progress.analyse";

pub const MEASURE: &str = "progress.measure";
pub const SHIFT: &str = "progress.shift";

pub const TIER: &str = "progress.tier";
/// It goes before a wave's number.
pub const WAVE: &str = "progress.wave.";
pub const COMPARE: &str = "progress.compare";

/// It goes before a recording's number.
pub const RECORDING: &str = "analysis.recording.";
pub const RECORDINGS: Pager = Pager { back: "analysis.newer", slider: "analysis.sheet", on: "analysis.older" };
pub const PARTS: &str = "analysis.tabs";
pub const FILTER: &str = "analysis.activity";
pub const WINDOW: &str = "analysis.window";
/// It goes before a window's place in the timeline, from 0.
pub const POINT: &str = "analysis.point.";
pub const CURSOR: Pager = Pager { back: "analysis.earlier", slider: "analysis.cursor", on: "analysis.later" };
pub const ROWS: Pager = Pager { back: "analysis.previous", slider: "analysis.page", on: "analysis.next" };
pub const POOLED: &str = "analysis.pooled";
pub const DRILL: &str = "analysis.drill";
pub const EXPORT_RECORDING: &str = "analysis.export";
pub const DELETE: &str = "analysis.delete";
pub const DELETE_ALL: &str = "analysis.delete-all";
/// The question before a deletion, and its two answers.
pub const QUESTION: &str = "analysis.question";
pub const CONFIRM: &str = "analysis.confirm";
pub const CANCEL: &str = "analysis.cancel";
/// The button on a run's results, the screen that it opens, and the way back.
pub const OPEN: &str = "analysis.open";
pub const OVERLAY: &str = "analysis";
pub const CLOSE: &str = "analysis.close";

/// A slider between two arrows.
pub struct Pager {
    pub back: &'static str,
    pub slider: &'static str,
    pub on: &'static str,
}

impl Pager {
    /// The page after an action, from 0. The view disables the arrow that would pass the last.
    pub fn turn(&self, page: u32, action: &UiAction) -> u32 {
        match action.kind {
            Action::Slide(to) if action.id == self.slider => (to.round() as u32).saturating_sub(1),
            Action::Click if action.id == self.back => page.saturating_sub(1),
            Action::Click if action.id == self.on => page.saturating_add(1),
            _ => page,
        }
    }
}
