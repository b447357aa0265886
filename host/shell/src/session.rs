//! A game with its devices, UI and latest picture: all that `play` and `run` have in common.

use crate::{
    FeatureName, Game, Options, Outcome, assets,
    audio::{Heard, Mixer},
    canvas::{self, Library},
    devices::{Devices, Input},
    render::{self, Gpu, Picture, Renderer},
    scene::{self, Scene},
    ui::Ui,
};
use egui::{Vec2, vec2};
use keel_contracts::{
    Problem,
    topics::{
        Frame, Toast, Tone,
        canvas::Canvas,
        display::{Display, FrameCap, Quality},
        input::{Focus, TextEntry},
        scene::Grab,
        sound::{Loop, Music, Sound},
    },
};
use kira::backend::Backend;
use std::path::Path;

/// The longest side of a picture, in pixels.
pub const MAX_SIDE: u32 = 8192;
/// As many buses as the mixer has.
const MAX_SOUNDED: usize = 16;

pub struct Session<'a, G> {
    pub game: &'a mut G,
    pub devices: Devices,
    pub ui: Ui,
    pub display: Display,
    pub outcome: Outcome,
    /// Whether the UI eases between its states. It does not where pictures must repeat.
    pub eases: bool,
    /// It is made when a picture is first wanted, unless a window brought one.
    pub renderer: Option<Renderer>,
    /// The lowest that the last frame showed.
    pub frame_cap: Option<FrameCap>,
    /// The buses on which a sound has begun since a script last did anything.
    pub sounded: Vec<String>,
    is_hidden: bool,
    /// The number of ticks at the last frame.
    framed_ticks: u64,
    size: [u32; 2],
    scene: Scene,
    canvases: Vec<Canvas>,
    surfaces: Vec<(String, Vec<Canvas>)>,
}

impl<'a, G: Game> Session<'a, G> {
    pub fn new(game: &'a mut G, options: &Options) -> Self {
        game.set_shown(true);
        let (devices, display, outcome, eases, renderer, canvases, surfaces) = Default::default();
        let ui = Ui::new(options.secrets.clone());
        let mut session = Self {
            game,
            devices,
            ui,
            display,
            outcome,
            eases,
            renderer,
            frame_cap: None,
            sounded: Vec::new(),
            is_hidden: false,
            framed_ticks: 0,
            size: [1280, 720],
            scene: Scene::default(),
            canvases,
            surfaces,
        };
        session.resize(options.size);
        session
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// A minimised window has no size, and views go on seeing the last one that it had.
    pub fn resize(&mut self, size: [u32; 2]) {
        if !size.contains(&0) {
            self.size = size.map(|side| side.min(MAX_SIDE));
        }
        self.devices.resize(self.size_px());
    }

    fn size_px(&self) -> Vec2 {
        vec2(self.size[0] as f32, self.size[1] as f32)
    }

    pub fn input(&mut self, input: Input) {
        self.devices.handle(input, &mut self.ui, self.game);
    }

    pub fn tick(&mut self) {
        self.devices.post_pointer(self.game);
        self.ui.before_tick(self.game);
        self.game.tick();
        self.outcome.ticks += 1;
    }

    /// Whether there has been a frame since the last tick.
    pub fn is_framed(&self) -> bool {
        self.framed_ticks == self.outcome.ticks
    }

    /// A window that keeps the focus can still be lost to the player, by being hidden or by stalling. The game hears of
    /// that as of the focus. A stall is known only when it is over, so it has the return alone.
    pub fn tell_of_presence(&mut self, is_present: bool) {
        if !self.devices.unfocused && !self.is_hidden {
            self.game.post(Focus { focused: is_present });
        }
    }

    /// Stops the views and the sound, until the next frame.
    pub fn hide<B: Backend<Settings: Default>>(&mut self, mixer: Option<&mut Mixer<B>>) {
        if !self.is_hidden {
            self.tell_of_presence(false);
            self.is_hidden = true;
            self.game.set_shown(false);
            self.play(mixer, Vec::new(), Vec::new(), None);
        }
    }

    /// Runs the views, and takes all that they show.
    pub fn frame<B: Backend<Settings: Default>>(
        &mut self,
        delta_seconds: f32,
        alpha: f32,
        mixer: Option<&mut Mixer<B>>,
    ) {
        if std::mem::take(&mut self.is_hidden) {
            self.game.set_shown(true);
            self.tell_of_presence(true);
            // Their moment has passed. Toasts have waited too, and are still news.
            self.game.take::<Sound>();
        }
        let (size, pending_look) = (self.size_px(), self.devices.pending_look());
        self.game.frame(Frame {
            delta_seconds,
            alpha,
            paused: false,
            size: size.into(),
            pending_look,
            mesh_lease: self.scene.mesh_lease(),
        });
        self.outcome.frames += 1;
        self.framed_ticks = self.outcome.ticks;
        self.display = self.game.get().unwrap_or_default();
        self.frame_cap = self.game.take::<FrameCap>().into_iter().map(|(_, cap)| cap).min_by_key(|cap| cap.per_second);

        for problem in self.scene.frame(self.game, delta_seconds) {
            log::error!("{problem}");
            self.ui.toast(Toast::new(problem.to_string()).tone(Tone::Error));
        }
        let mut canvases = self.game.take::<Canvas>();
        canvases.sort_by(|a, b| (a.1.layer, &a.0).cmp(&(b.1.layer, &b.0)));
        self.canvases = canvases.into_iter().map(|(_, canvas)| canvas).collect();
        self.surfaces = self.game.take_surfaces();
        self.surfaces.iter_mut().for_each(|(_, canvases)| canvases.sort_by_key(|canvas| canvas.layer));

        let (mut sounds, mut loops) = (self.game.take::<Sound>(), self.game.take::<Loop>());
        let held = loops.iter_mut().map(|(_, held)| &mut held.sound);
        for sound in sounds.iter_mut().map(|(_, sound)| sound).chain(held) {
            scene::hear(self.scene.camera.as_ref(), sound);
            if self.display.subtitles {
                self.ui.caption(sound);
            }
        }

        self.ui.frame(self.game, &self.canvases, size, &self.display, self.eases, delta_seconds);
        self.ui.report(self.game);
        self.devices.ask_to_grab(!self.game.take::<Grab>().is_empty(), &mut self.ui);
        let entry = self.game.take::<TextEntry>().pop().map(|(_, entry)| entry);
        if entry.is_some() && self.devices.text_entry.is_none() && self.ui.editing().is_none() {
            self.ui.make_way_for_typing();
        }
        self.devices.ask_for_text(entry, &self.ui, self.game);

        let sounds = self.ui.take_sounds(sounds.into_iter().map(|(_, sound)| sound).collect());
        for sound in &sounds {
            if self.sounded.len() < MAX_SOUNDED && !self.sounded.contains(&sound.bus) {
                self.sounded.push(sound.bus.clone());
            }
        }
        let music = self.game.take::<Music>().into_iter().map(|(_, music)| music).max_by_key(|music| music.priority);
        self.play(mixer, sounds, loops, music);
    }

    fn play<B: Backend<Settings: Default>>(
        &self,
        mixer: Option<&mut Mixer<B>>,
        sounds: Vec<Sound>,
        loops: Vec<(FeatureName, Loop)>,
        music: Option<Music>,
    ) {
        let asset_generation = self.game.asset_generation();
        if let Some(mixer) = mixer {
            let assets = &|path: &str| assets::read(self.game, path);
            mixer.frame(Heard { sounds, loops, music, display: &self.display, assets, asset_generation });
        }
    }

    /// Whether frames' times say anything about the quality step.
    pub fn steps_quality(&self) -> bool {
        self.scene.camera.is_some() && self.display.quality == Quality::Auto
    }

    /// All the text in the last frame.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let canvases = self.canvases.iter().chain(self.surfaces.iter().flat_map(|surface| &surface.1));
        self.ui.map().texts.iter().map(String::as_str).chain(canvases.flat_map(|canvas| canvas::texts(&canvas.shapes)))
    }

    /// Hands the last frame to the renderer.
    pub fn render<T>(&mut self, draw: impl FnOnce(&mut Renderer, Picture) -> T) -> Result<T, Problem> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(Gpu::open(&render::instance(), None)?, wgpu::TextureFormat::Rgba8Unorm)),
        };
        let assets = &|path: &str| assets::read(self.game, path);
        let library = Library { surfaces: &self.surfaces, assets, asset_generation: self.game.asset_generation() };
        let (scene, quality) = (&self.scene, self.display.quality);
        Ok(draw(renderer, Picture { scene, quality, canvases: &self.canvases, library, ui: &mut self.ui }))
    }

    pub fn screenshot(&mut self, path: &Path) -> Result<(), Problem> {
        let size = self.size;
        self.render(|renderer, picture| renderer.screenshot(path, size, picture))?
            .map_err(|error| Problem::new(format!("cannot save the screenshot {}: {error}", path.display())))
    }
}
