//! A typist at an even rhythm, in the real host, for Outpace and Word garden.

use keel_contracts::{
    TICK_SECONDS,
    topics::{
        Date, Frame, Toast,
        canvas::{Canvas, Form, Shape},
        display::FrameCap,
        input::{Button, Control, Key, Typed},
        ui::{Action, UiAction},
    },
};
use keel_runtime::{Host, Records, Storage, Wish, Writes};
use keel_tests::Bench;
use std::sync::{Arc, Mutex};
use typing_contracts::{garden::Plot, outpace::Flight};

/// A key that no line asks for.
pub const WRONG: char = '§';
const NOON: u64 = 1_893_499_200;

#[derive(Clone, Default)]
struct Saves(Arc<Mutex<Records>>);

impl Storage for Saves {
    fn commit(&self, writes: Writes) {
        let mut records = self.0.lock().unwrap();
        for (key, value) in writes {
            match value {
                Some(value) => records.insert(key, value),
                None => records.remove(&key),
            };
        }
    }

    fn notices(&self) -> Vec<Toast> {
        Vec::new()
    }
}

pub struct Typist {
    pub host: Host,
    pub bench: Bench,
    saves: Saves,
    /// When the last key came, in ticks from the start of the next tick.
    last_key: f64,
}

impl Typist {
    pub fn new(wish: Wish) -> Self {
        keel_tests::share_libraries();
        let (bench, saves) = (Bench::new(), Saves::default());
        Self { host: start(&bench, &saves, wish, 0), bench, saves, last_key: 0.0 }
    }

    /// Starts the program again with the same saves, `day` days from the first.
    pub fn come_back(&mut self, experience: &str, day: i64) -> &mut Self {
        self.host = start(&self.bench, &self.saves, Wish::new(experience), day);
        self
    }

    pub fn wait(&mut self, ticks: u64) -> &mut Self {
        keel_tests::tick(&mut self.host, ticks);
        self
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        for down in [true, false] {
            self.host.post(&Button { control: Control::Key(key), down, pad: 0, sub_tick: 0.0 });
        }
        self.wait(1)
    }

    pub fn click(&mut self, id: &str) -> &mut Self {
        self.host.post(&UiAction { id: id.to_owned(), kind: Action::Click });
        self.wait(1)
    }

    /// What the line wants next, in either game.
    pub fn ahead(&self) -> String {
        let world = self.host.view();
        world
            .get::<Flight>()
            .map(|flight| flight.ahead)
            .or(world.get::<Plot>().map(|plot| plot.ahead))
            .unwrap_or_default()
    }

    /// Presses a key, one key's time after the last.
    pub fn key(&mut self, letter: char, wpm: f64) -> &mut Self {
        let at = (self.last_key + 720.0 / wpm).max(0.0);
        self.wait(at as u64);
        self.host.post(&Typed { text: letter.to_string(), sub_tick: at.fract() as f32, is_repeat: false });
        self.last_key = at.fract() - 1.0;
        self.wait(1)
    }

    pub fn text(&mut self, text: &str, wpm: f64) -> &mut Self {
        text.chars().fold(self, |typist, letter| typist.key(letter, wpm))
    }

    /// Types until the line asks for no more. Every `slip_every`th key is wrong, and takes a key's time.
    pub fn finish(&mut self, wpm: f64, slip_every: Option<u32>) -> &mut Self {
        for nth in 1_u32.. {
            let Some(wanted) = self.ahead().chars().next() else { break };
            self.key(if slip_every.is_some_and(|every| nth.is_multiple_of(every)) { WRONG } else { wanted }, wpm);
        }
        self
    }

    /// Draws a frame, and gives its canvases and its cap.
    pub fn frame(&mut self, delta_seconds: f32) -> (Vec<Canvas>, Option<u8>) {
        self.host.show(true);
        self.host.frame(Frame { delta_seconds, size: [1280.0, 720.0], ..Frame::default() });
        let cap = self.host.take::<FrameCap>().into_iter().map(|(_, cap)| cap.per_second).min();
        (self.host.take::<Canvas>().into_iter().map(|(_, canvas)| canvas).collect(), cap)
    }

    /// Each text on the canvas, with its own place and size.
    pub fn texts(&mut self) -> Vec<(String, [f32; 2], f32)> {
        fn gather(shapes: Vec<Shape>, by: [f32; 2], texts: &mut Vec<(String, [f32; 2], f32)>) {
            let moved = |[x, y]: [f32; 2]| [x + by[0], y + by[1]];
            for shape in shapes {
                match shape.form {
                    Form::Text { text, at, size, .. } => texts.push((text, moved(at), size)),
                    Form::Group { shapes, transform, .. } => gather(shapes, moved(transform.offset), texts),
                    _ => {}
                }
            }
        }
        let mut texts = Vec::new();
        self.frame(TICK_SECONDS).0.into_iter().for_each(|canvas| gather(canvas.shapes, [0.0; 2], &mut texts));
        texts
    }

    pub fn sees(&mut self, text: &str) -> bool {
        self.texts().iter().any(|(shown, ..)| shown.contains(text))
    }
}

fn start(bench: &Bench, saves: &Saves, wish: Wish, day: i64) -> Host {
    let mut options = bench.options();
    options.records = saves.0.lock().unwrap().clone();
    options.storage = Some(Box::new(saves.clone()));
    options.calendar.start = Some(Date { unix_seconds: NOON.saturating_add_signed(day * 86_400) });
    let mut host = keel_tests::start(options, wish);
    keel_tests::tick(&mut host, 2);
    host
}
