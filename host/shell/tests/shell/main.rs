//! The shell, driven by scripts over a fake game.

mod canvas;
mod cues;
#[path = "../../examples/gallery/fake.rs"]
mod fake;
mod input;
mod keyboard;
mod limits;
mod menus;
mod models;
mod scene;
mod scripts;
mod shaders;
#[path = "../../examples/gallery/shapes.rs"]
mod shapes;
mod sound;
mod toasts;
#[path = "../../examples/gallery/widgets.rs"]
mod widgets;
#[path = "../../examples/gallery/yard.rs"]
mod yard;

use fake::{Fake, Stage};
use keel_contracts::{
    Problem,
    content::Place,
    topics::ui::{Action, UiAction},
};
use keel_shell::{Options, Outcome, Script};
use widgets::Values;

fn options(script: &str) -> Result<Options, Problem> {
    Ok(Options { script: Some(Script::parse(&Place::root("test.ron", script.to_owned())?)?), ..Options::default() })
}

/// A game that always shows the same.
fn showing(view: impl Fn(&mut Stage) + 'static) -> Fake<()> {
    Fake::new((), move |(), _, stage| view(stage))
}

fn gallery() -> Fake<Values> {
    let mut game = Fake::new(Values::default(), widgets::show);
    game.hear = Values::hear;
    game
}

struct Picture {
    width: usize,
    rgb: Vec<u8>,
}

impl Picture {
    fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.rgb.as_chunks().0[y * self.width + x]
    }
}

impl<M> Fake<M> {
    fn attempt(&mut self, script: &str) -> Result<Outcome, Problem> {
        keel_shell::run(self, options(script)?)
    }

    #[track_caller]
    fn after(mut self, script: &str) -> Self {
        if let Err(problem) = self.attempt(script) {
            panic!("{problem}");
        }
        self
    }

    fn events<E: Clone + 'static>(&self) -> Vec<E> {
        self.heard.iter().filter_map(|(_, event)| event.downcast_ref().cloned()).collect()
    }

    /// Every action but a move of the focus.
    fn actions(&self) -> Vec<(&str, Action)> {
        let actions = self.heard.iter().filter_map(|(_, event)| event.downcast_ref::<UiAction>());
        actions.filter(|action| action.kind != Action::Focus).map(|action| (&*action.id, action.kind.clone())).collect()
    }

    fn picture(&mut self, size: [u32; 2], script: &str) -> Picture {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/picture.png");
        keel_shell::run(self, Options { size, screenshot: Some(path.clone()), ..options(script).unwrap() }).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        Picture { width: reader.next_frame(&mut rgb).unwrap().width as usize, rgb }
    }
}
