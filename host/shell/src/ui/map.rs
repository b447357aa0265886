//! Where the last frame put everything, so that input is answered the moment that it arrives.

use super::vacancy::Clutter;
use egui::{Pos2, Rect};
use keel_contracts::topics::ui::Entry;

/// A slider's range and track.
#[derive(Clone, Copy)]
pub struct Scale {
    pub min: f32,
    pub max: f32,
    pub step: f32,
    pub track: Rect,
}

impl Scale {
    pub fn x_of(&self, value: f32) -> f32 {
        self.track.left()
            + self.track.width() * ((value - self.min) / (self.max - self.min).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    pub fn value_at(&self, x: f32) -> f32 {
        self.snap(self.min + (self.max - self.min) * (x - self.track.left()) / self.track.width().max(1.0))
    }

    /// Whether a drag between two values passes a step, or a fortieth of the range if the steps are finer.
    pub fn passes_notch(&self, from: f32, to: f32) -> bool {
        let notch = |value: f32| ((value - self.min) / self.step.max((self.max - self.min) / 40.0)).round();
        notch(from) != notch(to)
    }

    /// The nearest value that it can have. With no step of its own, it has a thousand.
    pub fn snap(&self, value: f32) -> f32 {
        let [value, min, max, step] = [value, self.min, self.max, self.step].map(f64::from);
        // A step such as 0.05 is not exact in binary, and its multiples would show that.
        let step = format!("{:.5e}", if step > 0.0 { step } else { (max - min) / 1000.0 }).parse().unwrap_or(step);
        if step > 0.0 { (min + ((value - min) / step).round() * step).clamp(min, max) as f32 } else { self.min }
    }
}

/// What a target does, with the value that its feature gave it.
#[derive(Clone)]
pub enum Role {
    /// It may have a tooltip, or be dragged or dropped on, and is otherwise only there.
    Still,
    /// It keeps clicks from the game.
    Panel,
    Button,
    Toggle(bool),
    Tree(bool),
    Choice {
        count: u32,
        selected: u32,
        back: Rect,
    },
    Tabs {
        tabs: Vec<Rect>,
        selected: u32,
    },
    Slider {
        value: f32,
        scale: Scale,
        /// Whether it is drawn as its children.
        is_picture: bool,
    },
    Field(Entry),
    /// `focusable` when it holds nothing that the focus could scroll it with.
    Scroll {
        overflow: f32,
        bar: Rect,
        focusable: bool,
    },
}

#[derive(Clone)]
pub struct Target {
    pub id: String,
    pub role: Role,
    pub rect: Rect,
    pub clip: Rect,
    /// Its screen's place in the stack.
    pub screen: usize,
    /// The scroll around it, by its place among the targets.
    pub scroll: Option<usize>,
    pub enabled: bool,
    pub autofocus: bool,
    /// Whether it is a [composer](super::field::is_composer).
    pub composes: bool,
    pub tooltip: String,
    pub drags: Option<String>,
    pub accepts: Option<String>,
}

impl Target {
    /// Whether the player can do anything with it.
    pub fn is_control(&self) -> bool {
        self.enabled && self.looks_like_control()
    }

    /// Whether the player could, were it enabled.
    pub fn looks_like_control(&self) -> bool {
        let acts = match self.role {
            Role::Still | Role::Panel => self.drags.is_some() || self.accepts.is_some(),
            Role::Scroll { focusable, .. } => focusable,
            _ => true,
        };
        acts && !self.id.is_empty()
    }
}

/// The top modal screen.
pub struct Modal {
    pub screen: usize,
    pub id: String,
    pub closable: bool,
    pub backdrop: bool,
}

#[derive(Default)]
pub struct Map {
    /// In the order drawn.
    pub targets: Vec<Target>,
    pub modal: Option<Modal>,
    pub capturing: bool,
    /// All the text that was in sight.
    pub texts: Vec<String>,
    /// What no backdrop dims, while there are toasts to keep off it.
    pub(super) clutter: Option<Clutter>,
    /// Where the key caps are that no modal screen covers, and the words beside them.
    pub hints: Vec<Rect>,
}

impl Map {
    /// The one in front, since a dialog's button may have the id of one that it covers.
    pub fn get(&self, id: &str) -> Option<&Target> {
        self.targets.iter().rfind(|target| target.id == id && !id.is_empty())
    }

    pub fn is_covered(&self, target: &Target) -> bool {
        self.modal.as_ref().is_some_and(|modal| target.screen < modal.screen)
    }

    /// What the pointer is over, from the front, as far as the first screen that is solid there.
    pub fn under(&self, pointer: Option<Pos2>) -> impl Iterator<Item = &Target> {
        let holds = move |target: &&Target| pointer.is_some_and(|at| target.rect.intersect(target.clip).contains(at));
        let mut floor = self.modal.as_ref().map_or(0, |modal| modal.screen);
        self.targets.iter().rev().filter(holds).take_while(move |target| {
            if matches!(target.role, Role::Panel) || target.is_control() {
                floor = floor.max(target.screen);
            }
            target.screen >= floor
        })
    }

    pub fn control_under(&self, pointer: Option<Pos2>) -> Option<&Target> {
        self.under(pointer).find(|target| target.is_control())
    }

    /// What the keyboard and the pad can reach.
    pub fn reachable(&self) -> impl DoubleEndedIterator<Item = &Target> + Clone {
        let screen = self.modal.as_ref().map(|modal| modal.screen);
        self.targets.iter().filter(move |target| Some(target.screen) == screen && target.is_control())
    }

    /// What can be reached from the start of a container that is the default, or all of it if none is.
    pub fn preferred(&self) -> impl Iterator<Item = &Target> {
        let screen = self.modal.as_ref().map(|modal| modal.screen);
        let on_top = self.targets.iter().filter(move |target| Some(target.screen) == screen);
        let is_start = |target: &Target| target.autofocus && matches!(target.role, Role::Still | Role::Panel);
        let start = on_top.clone().position(is_start).unwrap_or(0);
        on_top.skip(start).filter(|target| target.is_control())
    }

    /// The scrolls around a target, from the inside out.
    pub fn scrolls_around(&self, target: &Target) -> impl Iterator<Item = &Target> {
        let around = |target: &Target| target.scroll.map(|index| &self.targets[index]);
        std::iter::successors(around(target), move |scroll| around(scroll))
    }
}
