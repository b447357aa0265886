//! The one door for input, real or scripted. It offers each press to the UI, posts the rest to the
//! game, and sees that whoever got a press gets its release.

use crate::{Game, bounds::bound, ui::Ui};
use egui::{Modifiers, Pos2, Vec2};
use keel_contracts::topics::input::{
    Axis, Button, Composing, Control, Focus, Key, KeyLabel, Pad, PadAxis, Pointer, TextEntry, Typed,
};
use std::collections::BTreeMap;

/// A stick presses past the first of these, and lets go inside the second.
const STICK_PRESS: f32 = 0.5;
const STICK_RELEASE: f32 = 0.4;
const MAX_TEXT_CHARS: usize = 4096;

pub enum Input {
    /// A key went down or repeated. `label` is what the layout prints on it, and `text` what it typed.
    KeyDown {
        key: Key,
        label: Option<String>,
        text: Option<String>,
    },
    /// Text with no key, from an input method or the clipboard.
    Text(String),
    /// What an input method has put together so far.
    Composing(String),
    Button {
        pad: u8,
        control: Control,
        down: bool,
    },
    Axis {
        pad: u8,
        axis: PadAxis,
        value: f32,
    },
    /// In pixels, or none when it has left the window.
    PointerAt(Option<Pos2>),
    Motion(Vec2),
    Wheel(Vec2),
    Focus(bool),
    Plug {
        pad: u8,
        name: String,
    },
    Pull {
        pad: u8,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Taker {
    Ui,
    /// The UI, though the game hears the release, and so knows which device to show hints for.
    UiAloud,
    Game,
}

#[derive(Default)]
pub struct Devices {
    held: BTreeMap<(u8, Control), Taker>,
    axes: BTreeMap<(u8, PadAxis), f32>,
    pads: BTreeMap<u8, String>,
    /// Its motion and wheel are what has not yet been posted.
    pointer: Pointer,
    pointer_changed: bool,
    /// Whether a view wants the cursor, and whether a modal screen needs it.
    grab_asked: bool,
    has_modal: bool,
    /// Where the game is being typed into, unless a field has the keys.
    pub text_entry: Option<TextEntry>,
    /// What the game was last told is being composed.
    composing: String,
    /// Whether the last press that the game knows of was a pad's.
    on_pad: bool,
    pub unfocused: bool,
    /// When the input now being handled happened, from 0 at the last tick to 1 at the next.
    pub sub_tick: f32,
}

impl Devices {
    pub fn handle(&mut self, input: Input, ui: &mut Ui, game: &mut impl Game) {
        match input {
            Input::KeyDown { key, label, text } => self.key_down(key, label, text, ui, game),
            Input::Text(text) => {
                self.tell_of_composing("", game);
                self.text(&text, false, ui, game);
            }
            Input::Composing(text) => self.compose(&text, ui, game),
            Input::Button { pad, control, down: true } => self.press(pad, control, None, ui, game),
            Input::Button { pad, control, down: false } => self.release(pad, control, ui, game),
            Input::Axis { pad, axis, value } => self.axis(pad, axis, bound(value, -1.0, 1.0), ui, game),
            Input::PointerAt(_) if self.is_grabbed() => {}
            Input::Motion(_) if self.grab_asked && !self.is_grabbed() => {}
            Input::PointerAt(at) => {
                ui.point(at);
                if let Some(at) = at {
                    (self.pointer.at, self.pointer_changed) = (at.into(), true);
                }
            }
            Input::Motion(by) => {
                (self.pointer.motion, self.pointer_changed) = ((by + self.pointer.motion.into()).into(), true)
            }
            Input::Wheel(by) if ui.wheel(by.y) => {}
            Input::Wheel(by) => {
                (self.pointer.wheel, self.pointer_changed) = ((by + self.pointer.wheel.into()).into(), true)
            }
            Input::Focus(focused) => {
                // The cause goes first, so that the game does not take these releases for taps.
                game.post(Focus { focused });
                self.unfocused = !focused;
                if !focused {
                    ui.abandon();
                    self.tell_of_composing("", game);
                    self.release_all(None, ui, game);
                }
            }
            Input::Plug { pad, name } => {
                if self.pads.insert(pad, name.clone()).is_none() {
                    game.post(Pad { pad, name, plugged: true });
                }
            }
            Input::Pull { pad } => {
                if let Some(name) = self.pads.remove(&pad) {
                    game.post(Pad { pad, name, plugged: false });
                }
                self.release_all(Some(pad), ui, game);
            }
        }
        ui.report(game);
    }

    /// Says, once a frame, whether a view wants the cursor.
    pub fn ask_to_grab(&mut self, asked: bool, ui: &mut Ui) {
        let was_grabbed = self.is_grabbed();
        (self.grab_asked, self.has_modal) = (asked, ui.map().modal.is_some());
        if self.is_grabbed() {
            // A hidden cursor must not click or scroll whatever it lies over.
            ui.point(None);
        } else if was_grabbed {
            ui.point(Some((Vec2::from(self.pointer.window) / 2.0).floor().to_pos2()));
        }
    }

    /// Says, once a frame, whether a view is being typed into.
    pub fn ask_for_text(&mut self, entry: Option<TextEntry>, ui: &Ui, game: &mut impl Game) {
        self.text_entry = entry.filter(|_| ui.editing().is_none());
        if self.text_entry.is_none() {
            self.tell_of_composing("", game);
        }
    }

    pub fn is_grabbed(&self) -> bool {
        self.grab_asked && !self.has_modal && !self.unfocused
    }

    pub fn resize(&mut self, window: Vec2) {
        self.pointer.window = window.into();
    }

    /// Mouse motion that has not been posted.
    pub fn pending_look(&self) -> [f32; 2] {
        self.pointer.motion
    }

    pub fn post_pointer(&mut self, game: &mut impl Game) {
        if std::mem::take(&mut self.pointer_changed) {
            game.post(self.pointer);
            (self.pointer.motion, self.pointer.wheel) = Default::default();
        }
    }

    pub fn modifiers(&self) -> Modifiers {
        let held = |keys: [Key; 2]| keys.iter().any(|&key| self.held.contains_key(&(0, Control::Key(key))));
        let (ctrl, alt) = (held([Key::ControlLeft, Key::ControlRight]), held([Key::AltLeft, Key::AltRight]));
        let mac_cmd = cfg!(target_os = "macos") && held([Key::SuperLeft, Key::SuperRight]);
        // Windows reports AltGr, which types characters, as Ctrl and Alt together.
        let command = if cfg!(target_os = "macos") { mac_cmd } else { ctrl && !alt };
        Modifiers { alt, ctrl, shift: held([Key::ShiftLeft, Key::ShiftRight]), mac_cmd, command }
    }

    fn key_down(&mut self, key: Key, label: Option<String>, text: Option<String>, ui: &mut Ui, game: &mut impl Game) {
        let (control, editing) = (Control::Key(key), ui.editing().is_some());
        let label = label.unwrap_or_else(|| key.label());
        let is_repeat = self.held.contains_key(&(0, control));
        match self.held.get(&(0, control)) {
            None => self.press(0, control, Some(label), ui, game),
            Some(Taker::Ui) if editing => _ = ui.edit_key(key, &label, self.modifiers()),
            Some(_) => {}
        }
        // A key that was held before a field gained or lost the focus types into neither.
        let types = self.held.get(&(0, control)) == Some(if editing { &Taker::Ui } else { &Taker::Game });
        if let Some(text) = text.filter(|_| types && !self.modifiers().command) {
            self.text(&text, is_repeat, ui, game);
        }
    }

    fn text(&mut self, text: &str, is_repeat: bool, ui: &mut Ui, game: &mut impl Game) {
        let text = printable(text);
        match ui.editing() {
            _ if text.is_empty() => {}
            Some(_) => ui.type_text(text),
            None => game.post(Typed { text, sub_tick: self.sub_tick, is_repeat }),
        }
    }

    fn compose(&mut self, text: &str, ui: &mut Ui, game: &mut impl Game) {
        // While an input method composes, the window hears no release. A key that was down would stick, and its next
        // press would pass for a repeat.
        for (pad, control) in self.held.keys().copied().collect::<Vec<_>>() {
            if !text.is_empty() && matches!(control, Control::Key(_)) {
                self.release(pad, control, ui, game);
            }
        }
        // A field may have taken the focus since the last frame, and what goes into one is not the game's to hear.
        let is_for_game = self.text_entry.is_some() && ui.editing().is_none();
        self.tell_of_composing(if is_for_game { text } else { "" }, game);
    }

    fn tell_of_composing(&mut self, text: &str, game: &mut impl Game) {
        let text = printable(text);
        if text != self.composing {
            self.composing.clone_from(&text);
            game.post(Composing { text });
        }
    }

    fn press(&mut self, pad: u8, control: Control, label: Option<String>, ui: &mut Ui, game: &mut impl Game) {
        if self.held.contains_key(&(pad, control)) {
            return;
        }
        // Every press of a pad is told, since a game that has just been launched knows of none.
        let is_news = ui.editing().is_none() && (control.is_pad() || self.on_pad);
        let taker = match ui.press(control, label.as_deref().unwrap_or_default(), self.modifiers()) {
            true if is_news => Taker::UiAloud,
            true => Taker::Ui,
            false => Taker::Game,
        };
        self.held.insert((pad, control), taker);
        if taker != Taker::Ui {
            self.on_pad = control.is_pad();
        }
        if taker == Taker::Game {
            if let (Control::Key(key), Some(label)) = (control, label.filter(|label| *label != control.label())) {
                game.post(KeyLabel { key, label });
            }
            self.post_button(pad, control, true, game);
        }
    }

    fn release(&mut self, pad: u8, control: Control, ui: &mut Ui, game: &mut impl Game) {
        match self.held.remove(&(pad, control)) {
            Some(Taker::Ui) => ui.release(control),
            Some(Taker::UiAloud) => {
                ui.release(control);
                self.post_button(pad, control, false, game);
            }
            Some(Taker::Game) => self.post_button(pad, control, false, game),
            None => {}
        }
    }

    fn post_button(&mut self, pad: u8, control: Control, down: bool, game: &mut impl Game) {
        if matches!(control, Control::Mouse(_)) {
            self.post_pointer(game);
        }
        game.post(Button { control, down, pad, sub_tick: self.sub_tick });
    }

    fn axis(&mut self, pad: u8, axis: PadAxis, value: f32, ui: &mut Ui, game: &mut impl Game) {
        // The way that a stick takes over the keyboard would spell out a password.
        let told = if ui.has_keyboard() { 0.0 } else { value };
        if self.axes.insert((pad, axis), told).unwrap_or(0.0) != told {
            game.post(Axis { pad, axis, value: told });
        }
        // A trigger has a button of its own.
        if !matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger) {
            let (near, far) = if value >= 0.0 {
                (Control::Plus(axis), Control::Minus(axis))
            } else {
                (Control::Minus(axis), Control::Plus(axis))
            };
            self.release(pad, far, ui, game);
            if value.abs() > STICK_PRESS {
                self.press(pad, near, None, ui, game);
            } else if value.abs() < STICK_RELEASE {
                self.release(pad, near, ui, game);
            }
        }
    }

    /// Lets go of one pad's buttons and axes, or of everything.
    fn release_all(&mut self, only_pad: Option<u8>, ui: &mut Ui, game: &mut impl Game) {
        for (pad, control) in self.held.keys().copied().collect::<Vec<_>>() {
            if only_pad.is_none_or(|only| only == pad && control.is_pad()) {
                self.release(pad, control, ui, game);
            }
        }
        for (pad, axis) in self.axes.keys().copied().collect::<Vec<_>>() {
            if only_pad.is_none_or(|only| only == pad) {
                self.axis(pad, axis, 0.0, ui, game);
            }
        }
    }
}

fn printable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_TEXT_CHARS).collect()
}
