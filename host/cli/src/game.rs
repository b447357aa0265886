//! Plugs the runtime into the shell.

use crate::{dev::Workbench, online::Visit};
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

pub struct Hosted {
    pub host: Host,
    /// Only under `keel dev`.
    pub workbench: Option<Workbench>,
    /// Only under `keel run --connect`.
    pub visit: Option<Visit>,
}

impl Game for Hosted {
    fn set_shown(&mut self, shown: bool) {
        self.host.show(shown);
    }

    fn post<E: Event>(&mut self, event: E) {
        self.host.post(&event);
    }

    fn tick(&mut self) {
        self.workbench.iter_mut().for_each(|workbench| workbench.attend(&mut self.host));
        self.host.tick();
        self.visit.iter_mut().for_each(|visit| visit.note(&self.host));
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
            screens.extend(self.workbench.iter().filter_map(|workbench| Some(("keel".into(), workbench.panel()?))));
        }
        outputs
    }

    fn skip_same_screens(&mut self, transcript: &mut Vec<u8>) -> bool {
        if self.host.children().next().is_some() {
            // The host's transcript leaves out children's screens, so this one must match nothing when they have gone.
            *transcript = vec![0];
            return false;
        }
        self.workbench.is_none() && self.host.skip_same_screens(transcript)
    }

    fn take_surfaces(&mut self) -> Vec<(String, Vec<Canvas>)> {
        self.host
            .children()
            .map(|(name, world)| (name.to_owned(), world.take().into_iter().map(|(_, canvas)| canvas).collect()))
            .collect()
    }

    fn get<S: State>(&self) -> Option<S> {
        self.host.view().get()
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
        self.host.is_finished() || self.visit.as_ref().is_some_and(Visit::is_over)
    }
}
