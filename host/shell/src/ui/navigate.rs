//! Keyboard and gamepad navigation of the top modal screen.

use super::{
    Ui,
    cues::Cue,
    map::{Role, Target},
    state::Carried,
};
use egui::{Rect, Vec2};
use keel_contracts::topics::{
    input::{Control, Key, PadAxis, PadButton},
    ui::Action,
};

/// How far one press scrolls text, in points.
const SCROLL_STEP: f32 = 64.0;
/// How many presses cross a slider that has no step of its own.
const SLIDER_PRESSES: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// Toward a unit vector, with y down.
    Move(Vec2),
    /// Forward or back in the order drawn.
    Next(i32),
    Tab(i32),
    Page(f32),
    Accept,
    Grab,
    Back,
}

impl Command {
    pub fn of(control: Control, shift: bool) -> Option<Self> {
        use Control::{Key as K, Minus, Pad, Plus};
        Some(match control {
            K(Key::ArrowUp) | Pad(PadButton::DPadUp) | Plus(PadAxis::LeftY) => Self::Move(Vec2::UP),
            K(Key::ArrowDown) | Pad(PadButton::DPadDown) | Minus(PadAxis::LeftY) => Self::Move(Vec2::DOWN),
            K(Key::ArrowLeft) | Pad(PadButton::DPadLeft) | Minus(PadAxis::LeftX) => Self::Move(Vec2::LEFT),
            K(Key::ArrowRight) | Pad(PadButton::DPadRight) | Plus(PadAxis::LeftX) => Self::Move(Vec2::RIGHT),
            K(Key::Tab) => Self::Next(if shift { -1 } else { 1 }),
            Pad(PadButton::LeftBumper) => Self::Tab(-1),
            Pad(PadButton::RightBumper) => Self::Tab(1),
            K(Key::PageUp) | Plus(PadAxis::RightY) => Self::Page(-1.0),
            K(Key::PageDown) | Minus(PadAxis::RightY) => Self::Page(1.0),
            K(Key::Enter | Key::NumpadEnter) | Pad(PadButton::South) => Self::Accept,
            K(Key::Space) | Pad(PadButton::West) => Self::Grab,
            K(Key::Escape) | Pad(PadButton::East) => Self::Back,
            _ => return None,
        })
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Next(_) | Self::Page(_))
    }
}

/// The presses that move the focus from a target, rather than adjust it.
fn ways_out(from: &Target) -> impl Iterator<Item = (PadButton, Vec2)> + use<> {
    use PadButton::{DPadDown, DPadLeft, DPadRight, DPadUp};
    let is_adjusted = matches!(
        from.role,
        Role::Slider { .. } | Role::Choice { .. } | Role::Tabs { .. } | Role::Toggle(_) | Role::Tree(_)
    );
    let ways = [(DPadDown, Vec2::DOWN), (DPadUp, Vec2::UP), (DPadRight, Vec2::RIGHT), (DPadLeft, Vec2::LEFT)];
    ways.into_iter().filter(move |(_, way)| way.x == 0.0 || !is_adjusted)
}

impl Ui {
    /// Obeys a command, and says whether the UI had a use for it.
    pub(super) fn obey(&mut self, command: Command) -> bool {
        let (map, state) = (&self.map, &mut self.state);
        let focused = state.focus.as_ref().and_then(|id| map.get(id));
        let on_modal = focused.is_some_and(|target| map.reachable().any(|reachable| reachable.id == target.id));
        match (command, focused) {
            (Command::Back, _) if state.carried.is_some() => {
                state.carried = None;
                state.cues.push(Cue::Back);
            }
            // Outside a modal screen only a clicked field has the focus, and it gives the keys back when done.
            (Command::Back | Command::Accept, Some(field)) if !on_modal => {
                if command == Command::Accept {
                    state.activate(field);
                } else {
                    state.cues.push(Cue::Back);
                }
                state.focus = None;
            }
            (Command::Back, _) => {
                let Some(modal) = map.modal.as_ref().filter(|modal| modal.closable) else { return false };
                state.tell(&modal.id, Action::Back);
                state.cues.push(Cue::Back);
            }
            _ if !on_modal => return false,
            (_, None) => return false,
            (Command::Accept | Command::Grab, Some(target)) if state.carried.is_some() => state.drop_on(Some(target)),
            (Command::Accept, Some(target)) if !matches!(target.role, Role::Still | Role::Panel) => {
                state.activate(target)
            }
            (Command::Accept | Command::Grab, Some(target)) => {
                state.carried = Carried::of(target);
                if state.carried.is_none() && command == Command::Accept {
                    state.cues.push(Cue::Refuse);
                }
                return state.carried.is_some();
            }
            (Command::Tab(by), _) => {
                let tabs = map.reachable().find(|target| matches!(target.role, Role::Tabs { .. }));
                return tabs.is_some_and(|tabs| state.cycle(tabs, by));
            }
            (Command::Page(by), Some(target)) => {
                let others = map.targets.iter().filter(|other| other.screen == target.screen);
                let mut scrolls = [target].into_iter().chain(map.scrolls_around(target)).chain(others);
                return scrolls.any(|scroll| state.scroll_aloud(scroll, by * 0.6 * scroll.rect.height()));
            }
            (Command::Next(by), Some(target)) => {
                let all: Vec<_> = map.reachable().collect();
                let at = all.iter().position(|other| other.id == target.id).unwrap_or(0) as i32;
                self.step_to(&all[(at + by).rem_euclid(all.len() as i32) as usize].clone());
            }
            (Command::Move(toward), Some(target)) => {
                let target = target.clone();
                if !self.adjust(&target, toward) {
                    self.step_to(&self.destination(&target, toward).unwrap_or(target));
                }
            }
        }
        self.state.pointing = false;
        true
    }

    fn step_to(&mut self, target: &Target) {
        let cue = if self.state.focus_on(target) { Cue::Move } else { Cue::Refuse };
        self.state.cues.push(cue);
        self.state.reveal(&self.map, target);
    }

    /// Changes the focused widget's value, and says whether it takes this direction.
    fn adjust(&mut self, target: &Target, toward: Vec2) -> bool {
        let (state, id) = (&mut self.state, &target.id);
        match target.role {
            _ if toward.x == 0.0 => return state.scroll_aloud(target, toward.y * SCROLL_STEP),
            Role::Slider { value, scale, .. } => {
                let step = if scale.step > 0.0 { scale.step } else { (scale.max - scale.min) / SLIDER_PRESSES };
                let from = state.value(id, value);
                let to = scale.snap(from + toward.x * step);
                if to == from {
                    state.cues.push(Cue::Refuse);
                } else {
                    state.ask(id, Action::Slide(to), Cue::Adjust);
                }
            }
            Role::Toggle(on) | Role::Tree(on) if state.is_on(id, on) != (toward.x > 0.0) => state.activate(target),
            _ => return state.cycle(target, toward.x as i32),
        }
        true
    }

    /// Where a press leads. On their way round, up and down call at each target that no press would lead to, such as a
    /// button beside tabs, which keep left and right for themselves.
    fn destination(&self, from: &Target, toward: Vec2) -> Option<Target> {
        let next = self.neighbour(from, toward);
        if toward.y == 0.0 || next.is_some_and(|(_, wraps)| !wraps) {
            return next.map(|(to, _)| to.clone());
        }
        let next = next.map_or(from, |(to, _)| to);
        let mut stranded = self.stranded_from(next);
        if toward.y < 0.0 {
            stranded.reverse();
        }
        let called_at = stranded.iter().position(|target| target.id == from.id).map_or(0, |place| place + 1);
        Some(stranded.get(called_at).copied().unwrap_or(next).clone())
    }

    /// The first of the fewest presses that bring the focus to a target, if any do.
    pub fn way_to(&self, goal: &Target) -> Option<Control> {
        let mut reached = vec![(self.map.get(self.focus()?)?.clone(), None)];
        for nth in 0.. {
            let (from, first) = reached.get(nth)?.clone();
            if from.id == goal.id {
                return first.map(Control::Pad);
            }
            for (button, way) in ways_out(&from) {
                let to = self.destination(&from, way).filter(|to| reached.iter().all(|(seen, _)| seen.id != to.id));
                reached.extend(to.map(|to| (to, first.or(Some(button)))));
            }
        }
        None
    }

    /// The targets that no walk from neighbour to neighbour comes to, in the order drawn.
    fn stranded_from<'a>(&'a self, start: &'a Target) -> Vec<&'a Target> {
        let mut stranded: Vec<_> = self.map.reachable().filter(|target| target.id != start.id).collect();
        let mut open = vec![start];
        while let Some(from) = open.pop() {
            for (to, _) in ways_out(from).filter_map(|(_, way)| self.neighbour(from, way)) {
                open.extend(stranded.extract_if(.., |target| target.id == to.id));
            }
        }
        stranded
    }

    /// The nearest target that way, and whether it is round the edge. A scroll is walked to its end before it is left,
    /// and up and down wrap round.
    fn neighbour(&self, from: &Target, toward: Vec2) -> Option<(&Target, bool)> {
        let (along, across) = if toward.x == 0.0 { (1, 0) } else { (0, 1) };
        // Left and right keep to their row more strictly than up and down keep to their column.
        let aside_cost = if along == 1 { 2.0 } else { 30.0 };
        let span = |rect: Rect| {
            if toward[along] > 0.0 { (rect.min[along], rect.max[along]) } else { (-rect.max[along], -rect.min[along]) }
        };
        // A target in another scroll counts as being at that scroll's edge, if it is beyond it.
        let seen = |target: &Target, other: &Target| {
            let foreign = self
                .map
                .scrolls_around(target)
                .filter(|scroll| self.map.scrolls_around(other).all(|own| own.id != scroll.id));
            foreign.fold(target.rect, |rect, scroll| {
                Rect::from_min_max(scroll.rect.clamp(rect.min), scroll.rect.clamp(rect.max))
            })
        };
        let scored = self.map.reachable().filter(|to| to.id != from.id).filter_map(|to| {
            let (a, b) = (seen(from, to), seen(to, from));
            let ahead = span(b).0 - span(a).1;
            let aside = (b.min[across] - a.max[across]).max(a.min[across] - b.max[across]).max(-1.0) + 1.0;
            let wraps = ahead < -1.0;
            let allowed =
                if along == 1 { !wraps || span(b).1 <= span(a).0 + 1.0 } else { !wraps && aside < ahead + 32.0 };
            let leaves = along == 1
                && !wraps
                && from
                    .scroll
                    .is_some_and(|own| self.map.scrolls_around(to).all(|scroll| scroll.id != self.map.targets[own].id));
            let askew = (b.min[across] - a.min[across]).abs() + span(to.rect).0 - span(b).0;
            allowed.then_some(((wraps, leaves), ahead + aside_cost * aside + 0.01 * askew, to))
        });
        scored.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|((wraps, _), _, to)| (to, wraps))
    }

    /// Notes where the focus is on the top modal screen, before a frame can cover that screen.
    pub(super) fn remember_focus(&mut self) {
        let found = self.map.reachable().enumerate().find(|(_, target)| self.state.is_focused(&target.id));
        let (Some(modal), Some((place, focused))) = (&self.map.modal, found) else { return };
        // A dialog that has been closed is forgotten, so that it never opens on the answer that was last given.
        let mut is_later = self.focus_memory.iter().any(|(screen, ..)| *screen == modal.id);
        self.focus_memory.retain(|(screen, .., has_backdrop)| {
            is_later &= *screen != modal.id;
            *screen != modal.id && !(is_later && *has_backdrop)
        });
        self.focus_memory.truncate(15);
        self.focus_memory.push_front((modal.id.clone(), focused.id.clone(), place, modal.backdrop));
    }

    /// Puts the focus where it belongs after a frame has changed the screens, and says whether it moved.
    pub(super) fn settle_focus(&mut self) -> bool {
        let (map, state) = (&self.map, &mut self.state);
        let focused = state
            .focus
            .as_ref()
            .and_then(|id| map.get(id))
            .filter(|target| target.is_control() && !map.is_covered(target));
        let in_field = focused.is_some_and(|target| matches!(target.role, Role::Field(_)));
        let Some(modal) = &map.modal else {
            self.focus_memory.clear();
            return !in_field && state.focus.take().is_some();
        };
        let remembered = self.focus_memory.iter().find(|(screen, ..)| *screen == modal.id);
        // A new form starts in its field, even if it has a button with the id of the one that led to it.
        let is_new_form = remembered.is_none()
            && map.reachable().any(|target| target.autofocus && matches!(target.role, Role::Field(_)));
        if in_field || !is_new_form && map.reachable().any(|target| state.is_focused(&target.id)) {
            return false;
        }
        // Back where it was on this screen; else on the default; else on whatever took the lost widget's place, unless
        // that comes before a container that is the default.
        let successor = map.reachable().take(remembered.map_or(0, |memory| memory.2) + 1).last();
        let target = (map.reachable().find(|target| remembered.is_some_and(|(_, id, ..)| *id == target.id)))
            .or_else(|| map.reachable().find(|target| target.autofocus))
            .or_else(|| map.preferred().find(|target| successor.is_some_and(|it| it.id == target.id)))
            .or_else(|| map.preferred().next())
            .or(successor);
        let Some(target) = target else { return state.focus.take().is_some() };
        state.reveal(map, target);
        state.focus_on(target)
    }
}
