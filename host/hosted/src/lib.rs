//! Plugs the runtime into the shell.

use keel_contracts::{
    topic::{Event, Output, State, Topic},
    topics::{
        Frame, Toast,
        canvas::Canvas,
        input::TextEntry,
        sound::{Loop, Music, Sound},
        ui::{Fill, Screen},
    },
};
use keel_runtime::{Host, restrain};
use keel_shell::{FeatureName, Game};
use std::any::Any;

/// What a child world may put before the player directly. Its pictures go to its own surface.
const PASSED_UP: [&str; 7] =
    [Sound::NAME, Loop::NAME, Music::NAME, Toast::NAME, Screen::NAME, Fill::NAME, TextEntry::NAME];

/// What a program adds to the game that it plays.
pub trait Attendant {
    /// Steps the host one tick, and does whatever goes before and after.
    fn tick(&mut self, host: &mut Host) {
        host.tick();
    }

    /// A screen to show with the game's own.
    fn panel(&self) -> Option<Screen> {
        None
    }

    /// A state topic's value, as the shell is to see it.
    fn get<S: State>(&self, host: &Host) -> Option<S> {
        host.view().get()
    }

    /// Whether to stop, though the game has not quit.
    fn is_over(&self) -> bool {
        false
    }
}

/// A host that the shell can play.
pub struct Hosted<A> {
    /// The worlds.
    pub host: Host,
    /// What the program adds.
    pub attendant: A,
}

impl<A: Attendant> Game for Hosted<A> {
    fn set_shown(&mut self, shown: bool) {
        self.host.show(shown);
    }

    fn post<E: Event>(&mut self, event: E) {
        self.host.post(&event);
    }

    fn tick(&mut self) {
        self.attendant.tick(&mut self.host);
    }

    fn frame(&mut self, frame: Frame) {
        self.host.frame(frame);
    }

    fn take<O: Output>(&mut self) -> Vec<(FeatureName, O)> {
        let mut outputs = self.host.take();
        if O::NAME != Canvas::NAME {
            let of_children = self.host.children().flat_map(|(_, world)| world.take::<O>());
            for (from, mut output) in of_children.filter(|_| PASSED_UP.contains(&O::NAME)) {
                if let Some(screen) = (&mut output as &mut dyn Any).downcast_mut::<Screen>() {
                    restrain(screen);
                }
                outputs.push((from, output));
            }
        }
        if let Some(screens) = (&mut outputs as &mut dyn Any).downcast_mut::<Vec<(FeatureName, Screen)>>() {
            screens.extend(self.attendant.panel().map(|panel| ("keel".into(), panel)));
        }
        outputs
    }

    fn skip_same_screens(&mut self, transcript: &mut Vec<u8>) -> bool {
        if self.host.children().next().is_some() || self.attendant.panel().is_some() {
            // The host's transcript leaves out their screens, so this one must match nothing when they have gone.
            *transcript = vec![0];
            return false;
        }
        self.host.skip_same_screens(transcript)
    }

    fn take_surfaces(&mut self) -> Vec<(String, Vec<Canvas>)> {
        self.host
            .children()
            .map(|(name, world)| (name.to_owned(), world.take().into_iter().map(|(_, canvas)| canvas).collect()))
            .collect()
    }

    fn get<S: State>(&self) -> Option<S> {
        self.attendant.get(&self.host)
    }

    fn state_json(&self, topic: &str) -> Option<serde_json::Value> {
        self.host.topic_json(topic)
    }

    fn asset(&self, path: &str) -> std::io::Result<Vec<u8>> {
        self.host.asset(path)
    }

    fn asset_generation(&self) -> u64 {
        self.host.asset_generation()
    }

    fn paused(&self) -> bool {
        self.host.is_paused()
    }

    fn is_active(&self, feature: &str) -> bool {
        self.host.view().is_active(feature)
    }

    fn finished(&self) -> bool {
        self.host.is_finished() || self.attendant.is_over()
    }
}
