//! Plays a game in a window.

mod clock;
mod cursor;
mod pace;
mod pads;
mod sight;
mod surface;
mod translate;

use crate::{
    Game, Options, Outcome,
    audio::Mixer,
    bounds::bound,
    devices::Input,
    render::Renderer,
    script::Runner,
    session::{MAX_SIDE, Session},
    ui,
};
use clock::Clock;
use cursor::Cursor;
use keel_contracts::{
    Problem,
    topics::{Running, input::TextEntry},
};
use pace::Pace;
use pads::Pads;
use sight::Sight;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use surface::Surface;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize},
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Fullscreen, Window, WindowId},
};

/// With vsync off, frames are this far apart at least.
const MIN_FRAME: Duration = Duration::from_millis(2);
/// A view never hears of a longer frame than this.
const MAX_DELTA_SECONDS: f32 = 0.1;

/// Plays a game in a window, until it quits, is closed or has run its ticks. Call it once, on the main thread.
pub fn play(game: &mut impl Game, options: Options) -> Result<Outcome, Problem> {
    let event_loop = EventLoop::new().map_err(no_window)?;
    let mut session = Session::new(game, &options);
    session.eases = options.script.is_none();
    // ALSA would otherwise print a dozen lines of its own when there is no device.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    let mixer = Mixer::new(false).map_err(|error| log::warn!("playing with no sound: {error}")).ok();
    let (runner, pads, start) = (options.script.as_ref().map(Runner::new), Pads::open(), Instant::now());
    let (shown, clock, pace, last_frame, failure) = Default::default();
    let mut app = App {
        session,
        options: &options,
        runner,
        mixer,
        pads,
        shown,
        clock,
        pace,
        start,
        last_frame,
        focused: true,
        has_had_focus: false,
        failure,
    };
    event_loop.run_app(&mut app).map_err(no_window)?;
    app.failure.map_or(Ok(app.session.outcome), Err)
}

fn no_window(error: impl std::fmt::Display) -> Problem {
    // winit's errors start with the place in its own source.
    let error = error.to_string();
    let why = error.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*error, |(_, why)| why);
    Problem::new(format!("cannot open a window: {why}"))
        .help("start it from a desktop, or use `keel run`, which needs no display")
}

/// The window, once there is one.
struct Shown {
    surface: Surface,
    /// For the clipboard and the input method alone. Input does not go through it.
    desktop: egui_winit::State,
    window: Arc<Window>,
    cursor: Cursor,
    frame_interval: Duration,
    sight: Sight,
    /// What the window was last given or found to have.
    size: [u32; 2],
    fullscreen: bool,
    title: String,
}

struct App<'a, G> {
    session: Session<'a, G>,
    options: &'a Options,
    runner: Option<Runner>,
    mixer: Option<Mixer<kira::DefaultBackend>>,
    pads: Pads,
    shown: Option<Shown>,
    clock: Clock,
    pace: Pace,
    start: Instant,
    last_frame: Duration,
    focused: bool,
    has_had_focus: bool,
    failure: Option<Problem>,
}

impl<G: Game> App<'_, G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let [width, height] = self.session.size();
        // A script's pixels are real ones. A player's window grows with the desktop's scale.
        let size: winit::dpi::Size = if self.runner.is_some() {
            PhysicalSize::new(width, height).into()
        } else {
            LogicalSize::new(width, height).into()
        };
        let window = Arc::new(
            event_loop
                .create_window(Window::default_attributes().with_title("Keel").with_inner_size(size))
                .map_err(no_window)?,
        );
        let surface = Surface::new(window.clone())?;
        self.session.renderer = Some(Renderer::new(surface.gpu.clone(), surface.format()));
        self.session.resize(window.inner_size().into());
        let desktop = egui_winit::State::new(
            self.session.ui.context().clone(),
            egui::ViewportId::ROOT,
            &window,
            None,
            None,
            None,
        );
        let (frame_interval, size) = (frame_interval(&window), self.session.size());
        self.shown = Some(Shown {
            surface,
            desktop,
            window,
            cursor: Cursor::default(),
            frame_interval,
            sight: Sight::default(),
            size,
            fullscreen: false,
            title: String::new(),
        });
        self.session.frame(0.0, 1.0, self.mixer.as_mut());
        // The first picture compiles the shaders, which is no time for the game to make up.
        self.present()?;
        self.start = Instant::now();
        Ok(())
    }

    fn input(&mut self, input: Input) {
        let now = self.start.elapsed();
        self.session.devices.sub_tick = self.clock.fraction(now);
        self.pace.note_input(now);
        let pastes = self.session.ui.editing().is_some() && self.session.devices.modifiers().command;
        match &input {
            // On X11 every new window says first that it has no focus. That is no loss, and must not pause a game.
            Input::Focus(false) if !self.has_had_focus => {
                (self.focused, self.session.devices.unfocused) = (false, true);
                return;
            }
            Input::Focus(focused) => (self.focused, self.has_had_focus) = (*focused, true),
            Input::KeyDown { key, label: Some(label), .. } if pastes && ui::shortcut_name(*key, label) == "V" => {
                let text = self.shown.as_mut().and_then(|shown| shown.desktop.clipboard_text());
                self.session.input(Input::Text(text.unwrap_or_default()));
            }
            _ => {}
        }
        self.session.input(input);
    }

    /// Runs the ticks that are due, and says whether the game goes on.
    fn tick(&mut self, now: Duration) -> Result<bool, Problem> {
        // A script's ticks owe nothing to real time.
        if self.clock.has_stalled(now) && self.runner.is_none() {
            self.session.tell_of_presence(true);
        }
        for _ in 0..self.clock.due(now) {
            if let Some(runner) = &mut self.runner {
                // A script must see a frame after every tick, as it does with no window.
                if !self.session.is_framed() {
                    self.session.frame(0.0, 1.0, self.mixer.as_mut());
                }
                runner.advance(&mut self.session)?;
            }
            if self.options.ticks == Some(self.session.outcome.ticks) || self.session.game.finished() {
                return Ok(false);
            }
            self.session.tick();
        }
        Ok(true)
    }

    /// Draws a frame if one is due, and says when the next is. A hidden window has none.
    fn draw(&mut self, now: Duration) -> Result<Option<Duration>, Problem> {
        let Some(shown) = &mut self.shown else { return Ok(None) };
        shown.sight.look(&shown.window, self.focused, now);
        if shown.sight.is_hidden() {
            // A script's frames go on, unseen.
            if self.runner.is_none() {
                self.session.hide(self.mixer.as_mut());
            }
            return Ok(None);
        }
        let full = if self.session.display.vsync { shown.frame_interval } else { MIN_FRAME };
        let resting = self.pace.resting(now, self.session.frame_cap, full);
        let interval = resting.unwrap_or(full);
        if now >= self.last_frame + interval {
            let delta = now - std::mem::replace(&mut self.last_frame, now);
            // A desktop may slow a window that is in the background, and a cap says nothing of what a frame costs.
            let is_telling = self.focused && resting.is_none() && self.session.steps_quality();
            if let (true, Some(renderer)) = (is_telling, &mut self.session.renderer) {
                renderer.governor.note(delta, full);
            }
            self.session.frame(
                delta.as_secs_f32().min(MAX_DELTA_SECONDS),
                self.clock.fraction(now),
                self.mixer.as_mut(),
            );
            self.present()?;
        }
        Ok(Some(self.last_frame + interval))
    }

    /// Runs all that is due, and says when to wake, unless the game has ended.
    fn step(&mut self, now: Duration) -> Result<Option<Duration>, Problem> {
        if !self.tick(now)? {
            return Ok(None);
        }
        let next_frame = self.draw(now)?.unwrap_or(Duration::MAX);
        Ok(Some(self.clock.next_tick().min(next_frame)))
    }

    fn present(&mut self) -> Result<(), Problem> {
        let (Some(shown), session) = (&mut self.shown, &mut self.session) else { return Ok(()) };
        shown.follow(session);
        let size: [u32; 2] = shown.window.inner_size().into();
        if !size.contains(&0)
            && let Some(texture) = shown.surface.acquire(size, session.display.vsync)
        {
            session.render(|renderer, picture| renderer.draw(&texture.texture, picture))?;
            shown.surface.present(texture);
        }
        Ok(())
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Problem>) {
        if !self.session.is_framed() {
            self.session.frame(0.0, 1.0, self.mixer.as_mut());
        }
        let result = result
            .and_then(|()| self.options.screenshot.as_ref().map_or(Ok(()), |path| self.session.screenshot(path)))
            .and_then(|()| self.runner.as_ref().map_or(Ok(()), |runner| runner.finish(self.session.outcome.ticks)));
        self.failure = result.err();
        // The surface and the clipboard must go while the display is still connected.
        (self.session.renderer, self.shown) = (None, None);
        event_loop.exit();
    }
}

impl Shown {
    /// Makes the window what the game and the script have asked for.
    fn follow(&mut self, session: &mut Session<impl Game>) {
        let mut requests = std::mem::take(&mut session.ui.requests);
        // egui-winit takes these to be in the desktop's points, which are not the UI's.
        let scale = session.ui.pixels_per_point() / self.window.scale_factor() as f32;
        requests
            .ime
            .iter_mut()
            .for_each(|ime| (ime.rect, ime.cursor_rect) = (ime.rect * scale, ime.cursor_rect * scale));
        let at_caret = |entry| input_method_at(entry, self.window.scale_factor() as f32);
        requests.ime = requests.ime.or(session.devices.text_entry.map(at_caret));
        self.desktop.handle_platform_output(&self.window, requests);
        if session.ui.take_wish_to_paste() {
            session.input(Input::Text(self.desktop.clipboard_text().unwrap_or_default()));
        }
        self.cursor.follow(&self.window, session.devices.is_grabbed());
        if std::mem::replace(&mut self.fullscreen, session.display.fullscreen) != self.fullscreen {
            self.window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if std::mem::replace(&mut self.size, session.size()) != self.size {
            _ = self.window.request_inner_size(PhysicalSize::<u32>::from(self.size));
        }
        let title = session.game.get::<Running>().map(|running| running.0.title).unwrap_or_default();
        if title != self.title {
            self.window.set_title(&if matches!(&*title, "" | "Keel") {
                "Keel".to_owned()
            } else {
                format!("{title} · Keel").replace('\0', "")
            });
            self.title = title;
        }
    }
}

fn input_method_at(TextEntry { caret }: TextEntry, pixels_per_point: f32) -> egui::output::IMEOutput {
    let caret = caret.map(|pixels| bound(pixels, 0.0, MAX_SIDE as f32) / pixels_per_point);
    let rect = egui::Rect::from_min_size(caret.into(), egui::Vec2::splat(1.0));
    egui::output::IMEOutput {
        purpose: Default::default(),
        rect,
        cursor_rect: rect,
        should_interrupt_composition: false,
    }
}

/// A little under the monitor's period, so that vsync sets the pace where there is any.
fn frame_interval(window: &Window) -> Duration {
    let millihertz =
        window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|rate| *rate >= 20_000);
    Duration::from_secs(970) / millihertz.unwrap_or(60_000)
}

impl<G: Game> ApplicationHandler for App<'_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shown.is_none()
            && let Err(problem) = self.open(event_loop)
        {
            self.end(event_loop, Err(problem));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shown) = &mut self.shown else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(event_loop, Ok(())),
            WindowEvent::Resized(size) => {
                self.session.resize(size.into());
                shown.sight.has_no_size = size.width == 0 || size.height == 0;
                self.pace.note_input(self.start.elapsed());
                (shown.size, shown.frame_interval) = (self.session.size(), frame_interval(&shown.window));
            }
            WindowEvent::Moved(_) => shown.frame_interval = frame_interval(&shown.window),
            WindowEvent::Occluded(occluded) => shown.sight.is_covered = occluded,
            event => translate::input(event).into_iter().for_each(|input| self.input(input)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, Some(shown)) = (event, &mut self.shown)
            && shown.cursor.is_new((x, y))
            && self.focused
        {
            self.input(Input::Motion(egui::vec2(x as f32, y as f32)));
        }
    }

    /// Frames run from here, not on redraw requests, which a hidden window may never get. Waiting in
    /// the event loop, instead of in the swapchain, lets each key be timed as it arrives.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.shown.is_none() {
            return;
        }
        for input in self.pads.poll(self.focused) {
            self.input(input);
        }
        match self.step(self.start.elapsed()) {
            Ok(Some(wake)) => event_loop.set_control_flow(ControlFlow::WaitUntil(self.start + wake)),
            ended => self.end(event_loop, ended.map(drop)),
        }
    }
}
