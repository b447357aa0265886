//! The UI tree. It is laid out here, painted by egui, and needs no GPU until it is shown.
//!
//! Each frame leaves a [`Map`], which input is tested against as it arrives.

mod captions;
mod controls;
mod cues;
mod draw;
mod field;
mod flinch;
mod intake;
mod keyboard;
mod layout;
mod look;
mod map;
mod motion;
mod navigate;
mod notices;
mod plot;
mod pointer;
mod state;
mod stillness;
mod toasts;
mod vacancy;

use crate::{Game, Secrets, bounds::bound, fonts};
use draw::Pass;
use egui::{ClippedPrimitive, Modifiers, Rect, TextureId, TexturesDelta, Vec2, epaint::ImageDelta, vec2};
pub use field::shortcut_name;
use keel_contracts::topics::{
    Toast,
    canvas::Canvas,
    display::Display,
    input::{Control, Key, MouseButton, PadButton},
    sound::Sound,
    ui::{Action, Entry, Screen, Theme},
};
use keyboard::Keyboard;
use look::Look;
pub use map::{Map, Role, Target};
use navigate::Command;
use state::{Report, State};
use std::collections::VecDeque;

/// The window's height in points, unless it is too narrow for [`MIN_WIDTH`].
const HEIGHT: f32 = 720.0;
const MIN_WIDTH: f32 = 960.0;
const REPEAT_DELAY_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.08;

/// A canvas among egui's shapes.
#[derive(PartialEq)]
pub struct Embedded {
    pub canvas: Canvas,
    pub opacity: f32,
}

pub struct Ui {
    ctx: egui::Context,
    theme: Theme,
    screens: Vec<Screen>,
    /// The game's note of the screens.
    transcript: Vec<u8>,
    /// Those of the last pass, if another like it would come out the same.
    settled: Option<stillness::Circumstances>,
    passes: u64,
    toasts: toasts::Toasts,
    captions: captions::Captions,
    usher: cues::Usher,
    size_px: Vec2,
    scale: f32,
    /// Whether nothing eases, for the player's comfort or so that screenshots repeat.
    still: bool,
    seconds: f64,
    map: Map,
    state: State,
    motions: motion::Motions,
    /// For each modal screen since there last was none: its id, its focus, the focus's place in it, and whether it has
    /// a backdrop.
    focus_memory: VecDeque<(String, String, usize, bool)>,
    /// A held control, and how long until it repeats.
    held: Option<(Control, f32)>,
    /// Whether Shift was down as it was pressed.
    held_with_shift: bool,
    /// Input that the focused field has yet to get.
    typing: Vec<egui::Event>,
    /// What egui asks of the window: the clipboard and the input method.
    pub requests: egui::PlatformOutput,
    shapes: Vec<egui::epaint::ClippedShape>,
    textures: TexturesDelta,
}

impl Ui {
    pub fn new(secrets: Secrets) -> Self {
        let ctx = egui::Context::default();
        ctx.set_fonts(fonts::definitions());
        ctx.add_font_provider(fonts::system());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        // The renderer does not filter egui's texture, which these discs would need.
        ctx.tessellation_options_mut(|options| options.prerasterized_discs = false);
        let (theme, screens, toasts, map, motions, focus_memory, held, typing, requests, shapes, textures) =
            Default::default();
        let (size_px, state) = (vec2(MIN_WIDTH, HEIGHT), State { secrets, ..State::default() });
        let (scale, still, seconds) = (1.0, true, 0.0);
        Self {
            ctx,
            theme,
            screens,
            transcript: Vec::new(),
            settled: None,
            passes: 0,
            toasts,
            captions: Default::default(),
            usher: Default::default(),
            size_px,
            scale,
            still,
            seconds,
            map,
            state,
            motions,
            focus_memory,
            held,
            held_with_shift: false,
            typing,
            requests,
            shapes,
            textures,
        }
    }

    pub fn pixels_per_point(&self) -> f32 {
        ((self.size_px.y / HEIGHT).min(self.size_px.x / MIN_WIDTH) * self.scale).max(0.25)
    }

    /// In points.
    fn window(&self) -> Rect {
        Rect::from_min_size(Default::default(), self.size_px / self.pixels_per_point())
    }

    pub fn context(&self) -> &egui::Context {
        &self.ctx
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn focus(&self) -> Option<&str> {
        self.state.focus.as_deref()
    }

    /// The last round's news must not lie over the words of the next.
    pub fn make_way_for_typing(&mut self) {
        self.toasts.make_way();
    }

    pub fn toast(&mut self, toast: Toast) {
        self.toasts.add(toast);
    }

    /// Writes a sound's caption on the screen for a while, if it has one.
    pub fn caption(&mut self, sound: &Sound) {
        self.captions.add(sound);
    }

    /// Takes what the views have just shown, and lays it out over their `canvases`.
    pub fn frame(
        &mut self,
        game: &mut impl Game,
        canvases: &[Canvas],
        size_px: Vec2,
        display: &Display,
        eases: bool,
        delta_seconds: f32,
    ) {
        self.finish_typing();
        self.remember_focus();
        if !game.skip_same_screens(&mut self.transcript) {
            (self.screens, self.settled) = (intake::screens(game.take(), game.take()), None);
        }
        self.state.asked.retain(|_, asked| !asked.heard);
        let theme = intake::theme(game.take());
        if theme != self.theme {
            (self.theme, self.settled) = (theme, None);
        }
        self.toasts.age(delta_seconds);
        self.captions.age(delta_seconds);
        self.age_flinch(delta_seconds);
        game.take::<Toast>().into_iter().for_each(|(_, toast)| self.toasts.add(toast));
        (self.size_px, self.scale, self.still) =
            (size_px, bound(display.ui_scale, 0.5, 2.0), display.reduced_motion || !eases);
        self.seconds += f64::from(delta_seconds);
        self.state.rest_seconds += delta_seconds;
        self.toasts.look_at(canvases, self.window());

        if self.settled.is_none() || self.settled != self.circumstances() {
            self.pass(delta_seconds);
        }
        if self.settle_focus() {
            self.pass(0.0);
        }
        let (map, state) = (&self.map, &mut self.state);
        state.scrolls.retain(|id, _| map.get(id).is_some());
        state.secret_texts.retain(|id, _| map.get(id).is_some());
        state.carried.take_if(|carried| map.get(&carried.id).is_none_or(|target| map.is_covered(target)));
        state.edited.take_if(|id| Some(&*id) != state.focus.as_ref());
        if state.keyboard.take_if(|keyboard| Some(&keyboard.field) != state.focus.as_ref()).is_some() {
            self.held = None;
        }
        self.repeat(delta_seconds);
    }

    fn pass(&mut self, delta_seconds: f32) {
        (self.settled, self.passes) = (self.circumstances(), self.passes + 1);
        self.motions.begin(delta_seconds, self.still);
        let events = std::mem::take(&mut self.typing);
        if self.screens.is_empty() && self.toasts.is_empty() && self.captions.is_empty() {
            return (self.map, self.shapes) = Default::default();
        }
        let (pixels_per_point, window) = (self.pixels_per_point(), self.window());
        let mut input = egui::RawInput {
            screen_rect: Some(window),
            time: Some(self.seconds),
            max_texture_side: Some(4096),
            events,
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
        let hovered =
            self.map.control_under(self.state.pointer).filter(|_| self.state.pointing).map(|target| target.id.clone());
        let look = Look { ctx: &self.ctx, theme: &self.theme, pixels_per_point };
        let output = self.ctx.run_ui(input, |ui| {
            let (state, motions) = (&mut self.state, &mut self.motions);
            let map = Map { clutter: (!self.toasts.is_empty()).then(|| self.toasts.clutter()), ..Map::default() };
            let mut pass = Pass { ui, look, state, motions, hovered: hovered.clone(), map };
            pass.screens(&self.screens, window, self.toasts.dock_height());
            pass.captions(&self.captions, window);
            pass.tooltip(window);
            pass.toasts(&mut self.toasts, window, self.still);
            pass.keyboard(window);
            self.map = pass.map;
        });
        self.settled.take_if(|_| self.motions.is_moving);
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        self.requests.append(output.platform_output);
    }

    /// Offers the UI a press, and says whether it took it. `label` is what the layout prints on a key.
    pub fn press(&mut self, control: Control, label: &str, modifiers: Modifiers) -> bool {
        let is_taken = self.take_press(control, label, modifiers);
        self.usher.pressed_at_seconds = (!is_taken).then_some(self.seconds);
        is_taken
    }

    fn take_press(&mut self, control: Control, label: &str, modifiers: Modifiers) -> bool {
        let field = self.editing();
        let is_secret = field == Some(Entry::Secret);
        // A real keyboard takes over with its first key. A click only puts this one away, since it may lie over anything.
        if !control.is_pad() && self.state.keyboard.take().is_some() && matches!(control, Control::Mouse(_)) {
            return true;
        }
        match control {
            _ if self.has_keyboard() => {
                self.work_keyboard(control);
                true
            }
            _ if self.map.capturing && !is_secret => false,
            Control::Pad(PadButton::South) if field.is_some() => {
                (self.state.keyboard, self.held) = (self.state.focus.as_deref().map(Keyboard::new), None);
                self.state.cues.push(cues::Cue::Click);
                true
            }
            Control::Mouse(button) => self.mouse_down(button),
            Control::Key(Key::Tab) if self.composing() => false,
            Control::Key(key) if field.is_some() && self.edit_key(key, label, modifiers) => true,
            _ => {
                self.finish_typing();
                let command = Command::of(control, modifiers.shift).filter(|command| self.obey(*command));
                if let Some(command) = command {
                    self.held = command.repeats().then_some((control, REPEAT_DELAY_SECONDS));
                    self.held_with_shift = modifiers.shift;
                }
                command.is_some()
                    || field.is_some() && !control.is_pad() && (is_secret || control != Control::Key(Key::Escape))
            }
        }
    }

    /// Ends a press that the UI took.
    pub fn release(&mut self, control: Control) {
        self.held.take_if(|held| held.0 == control);
        if control == Control::Mouse(MouseButton::Left) {
            self.left_up();
        }
    }

    /// Lets go of whatever the mouse holds, without clicking or dropping it.
    pub fn abandon(&mut self) {
        (self.state.pointer, self.state.carried) = (None, None);
    }

    fn repeat(&mut self, delta_seconds: f32) {
        let Some((control, wait_seconds)) = &mut self.held else { return };
        *wait_seconds -= delta_seconds;
        if *wait_seconds <= 0.0 {
            *wait_seconds = REPEAT_SECONDS;
            let control = *control;
            if self.has_keyboard() {
                self.work_keyboard(control);
            } else if self.map.capturing || !Command::of(control, self.held_with_shift).is_some_and(|it| self.obey(it))
            {
                self.held = None;
            }
            // A direction that is held against an end says so once.
            self.held.take_if(|_| self.state.cues.last() == Some(&cues::Cue::Refuse));
        }
    }

    /// Scrolls a widget into sight at once.
    pub fn reveal(&mut self, id: &str) {
        if let Some(target) = self.map.get(id) {
            self.state.reveal(&self.map, target);
            self.state.scrolls.values_mut().for_each(|scrolled| scrolled.offset = scrolled.goal);
            self.pass(0.0);
        }
    }

    /// Posts what the player has done since the last call.
    pub fn report(&mut self, game: &mut impl Game) {
        self.state.tell_of_carrying();
        for report in self.state.reports.drain(..) {
            match report {
                Report::Action(action) => {
                    if matches!(action.kind, Action::Click | Action::Submit) {
                        self.toasts.note_click();
                    }
                    game.post(action);
                }
                Report::Private(edit) => game.post(edit),
            }
        }
    }

    /// Posts all that the coming tick should hear.
    pub fn before_tick(&mut self, game: &mut impl Game) {
        self.finish_typing();
        self.report(game);
        self.state.asked.values_mut().for_each(|asked| asked.heard = true);
    }

    /// This frame's sounds: the menus' own, and then the game's. A refusal is shown as it is heard.
    pub fn take_sounds(&mut self, of_game: Vec<Sound>) -> Vec<Sound> {
        let answer = self.usher.attend(self.map.modal.as_ref(), &of_game, self.seconds);
        if self.state.cues.contains(&cues::Cue::Refuse) {
            self.flinch();
        }
        self.state.cues.dedup();
        self.state.cues.drain(..).chain(answer).map(cues::Cue::sound).chain(of_game).collect()
    }

    /// The last frame's triangles.
    pub fn primitives(&self) -> Vec<ClippedPrimitive> {
        if self.shapes.is_empty() {
            Vec::new()
        } else {
            self.ctx.tessellate(self.shapes.clone(), self.pixels_per_point())
        }
    }

    /// Hands over each change to the font atlas since the last call.
    pub fn upload_glyphs(&mut self, upload: impl FnMut(&ImageDelta)) {
        self.textures.set.get(&TextureId::default()).into_iter().flatten().for_each(upload);
        self.textures.clear();
    }
}

impl Drop for Ui {
    fn drop(&mut self) {
        self.textures.clear();
    }
}
