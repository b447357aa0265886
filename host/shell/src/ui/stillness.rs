//! When the last pass may stand for this frame too, so that a large screen costs nothing while it is only looked at.

use super::{Ui, map::Role, notices::TOOLTIP_DELAY_SECONDS};
use egui::{Pos2, Vec2};

/// All that a pass goes by, besides the screens and the theme.
#[derive(PartialEq)]
pub struct Circumstances {
    size_px: Vec2,
    scale: f32,
    focus: Option<String>,
    hovered: Option<String>,
    /// Only while more depends on it than which control it is over.
    pointer: Option<Pos2>,
    is_pointing: bool,
    is_rested: bool,
    gripped: Option<String>,
    carried: Option<String>,
    scrolls: Vec<[f32; 2]>,
    secret_texts: usize,
}

impl Ui {
    /// There are none while anything is on show that changes by itself, or is waiting for an answer.
    pub(super) fn circumstances(&self) -> Option<Circumstances> {
        let state = &self.state;
        let is_quiet =
            self.toasts.is_empty() && self.captions.is_empty() && state.asked.is_empty() && state.flinch.is_none();
        if !is_quiet || !self.typing.is_empty() || self.editing().is_some() {
            return None;
        }
        let (hovered, is_rested) = (self.map.control_under(state.pointer), state.rest_seconds >= TOOLTIP_DELAY_SECONDS);
        let is_on_tabs = hovered.is_some_and(|target| matches!(target.role, Role::Tabs { .. }));
        Some(Circumstances {
            size_px: self.size_px,
            scale: self.scale,
            focus: state.focus.clone(),
            hovered: hovered.map(|target| target.id.clone()),
            pointer: state.pointer.filter(|_| is_rested || is_on_tabs || state.carried.is_some()),
            is_pointing: state.pointing,
            is_rested,
            gripped: state.grip.as_ref().map(|grip| grip.id.clone()),
            carried: state.carried.as_ref().map(|carried| carried.id.clone()),
            scrolls: state.scrolls.values().map(|scrolled| [scrolled.offset, scrolled.goal]).collect(),
            secret_texts: state.secret_texts.len(),
        })
    }

    /// It changes whenever the UI may look different.
    pub fn edition(&self) -> u64 {
        self.passes
    }
}
