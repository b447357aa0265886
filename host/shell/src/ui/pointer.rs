//! What the mouse does to the UI.

use super::{
    Ui,
    cues::Cue,
    map::{Role, Target},
    state::{Carried, Grip, SCROLL_LINE},
};
use egui::{Event, PointerButton, Pos2};
use keel_contracts::topics::{input::MouseButton, ui::Action};

/// How far a press must move to become a drag, in points.
const DRAG_START: f32 = 6.0;

impl Ui {
    /// The pointer is at these pixels, or has left the window.
    pub fn point(&mut self, at_px: Option<Pos2>) {
        let at = at_px.map(|at| at / self.pixels_per_point());
        let before = std::mem::replace(&mut self.state.pointer, at);
        // A window that opens or gains the focus is told where the pointer lies. That must not take the focus.
        let Some(at) = at.filter(|at| before.is_some_and(|before| before != *at) || self.state.grip.is_some()) else {
            return;
        };
        (self.state.pointing, self.state.rest_seconds) = (true, 0.0);
        if self.editing().is_some() {
            self.typing.push(Event::PointerMoved(at));
        }
        if self.state.grip.is_some() {
            self.pull(at);
        } else if self.editing().is_none()
            && !self.map.capturing
            && let Some(target) = self.map.control_under(Some(at))
            && self.map.reachable().any(|reachable| reachable.id == target.id)
            && !matches!(target.role, Role::Field(_) | Role::Scroll { .. })
            && self.state.focus_on(target)
        {
            self.state.cues.push(Cue::Move);
        }
    }

    /// Moves whatever the left button holds.
    fn pull(&mut self, at: Pos2) {
        let state = &mut self.state;
        let Some(&Grip { ref id, from, bar_offset }) = state.grip.as_ref() else { return };
        let Some(target) = self.map.get(id).filter(|target| target.enabled && !self.map.is_covered(target)) else {
            return;
        };
        match (&target.role, bar_offset) {
            (Role::Scroll { overflow, .. }, Some(offset)) => {
                let scrolled = state.scrolls.entry(target.id.clone()).or_default();
                let per_point = 1.0 + overflow / target.rect.height().max(1.0);
                scrolled.goal = (offset + (at.y - from.y) * per_point).clamp(0.0, *overflow);
                scrolled.offset = scrolled.goal;
            }
            // A press on a slider's label only focuses it.
            (Role::Slider { value, scale, .. }, _) if from.x >= scale.track.left() - 12.0 => {
                let (was, to) = (state.value(&target.id, *value), scale.value_at(at.x));
                if to != was {
                    state.ask(&target.id, Action::Slide(to), scale.passes_notch(was, to).then_some(Cue::Adjust));
                }
            }
            _ if state.carried.is_none() && at.distance(from) > DRAG_START => state.carried = Carried::of(target),
            _ => {}
        }
        let landing = |carried: &Carried| self.map.under(Some(at)).find(|target| carried.fits(target));
        if let Some(target) = state.carried.as_ref().and_then(landing).filter(|_| self.map.modal.is_some()) {
            state.focus_on(target);
        }
    }

    /// Says whether the UI takes this press.
    pub(super) fn mouse_down(&mut self, button: MouseButton) -> bool {
        self.finish_typing();
        let (map, state) = (&self.map, &mut self.state);
        let Some(at) = state.pointer else { return false };
        let bar =
            map.under(Some(at)).find(|target| matches!(target.role, Role::Scroll { bar, .. } if bar.contains(at)));
        let control = map.control_under(Some(at));
        match (button, bar, control) {
            (MouseButton::Left, Some(scroll), _) => {
                let bar_offset = Some(state.scrolls.get(&scroll.id).map_or(0.0, |scrolled| scrolled.offset));
                state.grip = Some(Grip { id: scroll.id.clone(), from: at, bar_offset });
                state.cues.push(Cue::Adjust);
            }
            (MouseButton::Left, _, Some(target)) => {
                let is_field = matches!(target.role, Role::Field(_));
                if is_field && state.is_focused(&target.id) {
                    self.typing.extend([Event::PointerMoved(at), left_button(at, true)]);
                } else if is_field || map.reachable().any(|reachable| reachable.id == target.id) {
                    state.focus_on(target);
                } else if map.modal.is_none() {
                    state.focus = None;
                }
                // These are taken hold of. The rest answer when they are let go.
                if is_field || matches!(target.role, Role::Slider { .. }) {
                    state.cues.push(Cue::Adjust);
                }
                state.grip = Some(Grip { id: target.id.clone(), from: at, bar_offset: None });
                self.pull(at);
            }
            (MouseButton::Right, _, Some(target)) if matches!(target.role, Role::Button) => {
                state.tell(&target.id, Action::AltClick);
                state.cues.push(Cue::Adjust);
            }
            _ => {
                if map.modal.is_none() {
                    state.focus = None;
                }
                if button == MouseButton::Left && map.under(Some(at)).any(Target::looks_like_control) {
                    state.cues.push(Cue::Refuse);
                }
                let solid = map.under(Some(at)).any(|target| !matches!(target.role, Role::Still | Role::Scroll { .. }));
                return solid || control.is_some() || map.modal.as_ref().is_some_and(|modal| modal.backdrop);
            }
        }
        true
    }

    pub(super) fn left_up(&mut self) {
        let Some(grip) = self.state.grip.take() else { return };
        if self.editing().is_some() {
            self.typing.push(left_button(self.state.pointer.unwrap_or(grip.from), false));
        }
        let (map, state) = (&self.map, &mut self.state);
        if let Some(carried) = &state.carried {
            let target = map.under(state.pointer).find(|target| carried.fits(target));
            return state.drop_on(target);
        }
        let target = map.control_under(state.pointer).filter(|target| target.id == grip.id);
        let (Some(target), Some(at)) = (target, state.pointer) else { return };
        match &target.role {
            Role::Field(_) | Role::Slider { .. } | Role::Scroll { .. } => {}
            // A click is only the start of a drag.
            Role::Still | Role::Panel => state.cues.push(Cue::Adjust),
            Role::Choice { back, .. } => _ = state.cycle(target, if back.contains(at) { -1 } else { 1 }),
            Role::Tabs { tabs, selected } => {
                let tab = tabs.iter().position(|tab| tab.contains(at)).map(|tab| tab as u32);
                match tab.filter(|tab| *tab != state.selected(&target.id, *selected)) {
                    Some(tab) => state.ask(&target.id, Action::Select(tab), Cue::Click),
                    None => state.cues.push(Cue::Adjust),
                }
            }
            _ => state.activate(target),
        }
    }

    /// Says whether the UI takes this turn of the wheel.
    pub fn wheel(&mut self, notches: f32) -> bool {
        let scrolls = || {
            self.map
                .under(self.state.pointer)
                .filter(|target| matches!(target.role, Role::Scroll { overflow, .. } if overflow > 0.0))
        };
        let scrolls: Vec<_> = scrolls().collect();
        scrolls.iter().any(|scroll| self.state.scroll_aloud(scroll, -notches * SCROLL_LINE)) || !scrolls.is_empty()
    }
}

fn left_button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Default::default() }
}
