//! Plugs the runtime into the shell.

use keel_contracts::{
    topic::{Event, Output, State, Topic},
    topics::{
        Frame, Toast,
        canvas::Canvas,
        sound::{Loop, Sound},
    },
};
use keel_runtime::Host;
use keel_shell::{FeatureName, Game};

/// What a child world may put before the player directly. Its pictures go to its own surface.
const PASSED_UP: [&str; 3] = [Sound::NAME, Loop::NAME, Toast::NAME];

pub struct Hosted(pub Host);

impl Game for Hosted {
    fn set_shown(&mut self, shown: bool) {
        self.0.show(shown);
    }

    fn post<E: Event>(&mut self, event: E) {
        self.0.post(&event);
    }

    fn tick(&mut self) {
        self.0.tick();
    }

    fn frame(&mut self, frame: Frame) {
        self.0.frame(frame);
    }

    fn take<O: Output>(&mut self) -> Vec<(FeatureName, O)> {
        let mut outputs = self.0.take();
        if O::NAME != Canvas::NAME {
            let of_children = self.0.children().flat_map(|(_, world)| world.take::<O>());
            outputs.extend(of_children.filter(|_| PASSED_UP.contains(&O::NAME)));
        }
        outputs
    }

    fn take_surfaces(&mut self) -> Vec<(String, Vec<Canvas>)> {
        self.0
            .children()
            .map(|(name, world)| (name.to_owned(), world.take().into_iter().map(|(_, canvas)| canvas).collect()))
            .collect()
    }

    fn get<S: State>(&self) -> Option<S> {
        self.0.view().get()
    }

    fn state_json(&self, topic: &str) -> Option<serde_json::Value> {
        self.0.view().topic_json(topic)
    }

    fn asset(&self, path: &str) -> std::io::Result<Vec<u8>> {
        self.0.asset(path)
    }

    fn asset_generation(&self) -> u64 {
        self.0.asset_generation()
    }

    fn finished(&self) -> bool {
        self.0.is_finished()
    }
}
