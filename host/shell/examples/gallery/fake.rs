//! A game made of closures, for the gallery and the tests.

use keel_contracts::{
    topic::{Event, Output, State},
    topics::{Frame, canvas::Canvas},
};
use keel_shell::{FeatureName, Game};
use std::{any::Any, collections::BTreeMap, io};

/// What a view has shown.
#[derive(Default)]
pub struct Stage {
    outputs: Vec<Box<dyn Any>>,
    pub surfaces: Vec<(String, Vec<Canvas>)>,
}

impl Stage {
    pub fn show<O: Output>(&mut self, output: O) {
        self.outputs.push(Box::new(output));
    }
}

type View<M> = Box<dyn Fn(&M, u64, &mut Stage)>;

/// `M` is its state. The view also gets the number of ticks so far.
pub struct Fake<M> {
    pub model: M,
    pub hear: fn(&mut M, &dyn Any),
    pub states: Vec<Box<dyn Any>>,
    pub json: fn(&M) -> serde_json::Value,
    pub assets: BTreeMap<&'static str, Vec<u8>>,
    /// Each event, with the tick that heard it.
    pub heard: Vec<(u64, Box<dyn Any>)>,
    pub quit_at: Option<u64>,
    pub paused: bool,
    /// Assets that are written at a tick.
    pub edits: BTreeMap<u64, (&'static str, Vec<u8>)>,
    view: View<M>,
    posted: Vec<Box<dyn Any>>,
    stage: Stage,
    ticks: u64,
}

impl<M> Fake<M> {
    pub fn new(model: M, view: impl Fn(&M, u64, &mut Stage) + 'static) -> Self {
        let (states, assets, heard, quit_at, paused, edits, posted, stage, ticks) = Default::default();
        let (view, json) = (Box::new(view), |_: &M| serde_json::Value::Null);
        Self { model, hear: |_, _| (), states, json, assets, heard, quit_at, paused, edits, view, posted, stage, ticks }
    }
}

impl<M> Game for Fake<M> {
    fn set_shown(&mut self, _: bool) {}

    fn post<E: Event>(&mut self, event: E) {
        self.posted.push(Box::new(event));
    }

    fn tick(&mut self) {
        self.ticks += 1;
        self.assets.extend(self.edits.get(&self.ticks).cloned());
        for event in self.posted.drain(..) {
            (self.hear)(&mut self.model, &*event);
            self.heard.push((self.ticks, event));
        }
    }

    fn frame(&mut self, _: Frame) {
        (self.view)(&self.model, self.ticks, &mut self.stage);
    }

    fn take<O: Output>(&mut self) -> Vec<(FeatureName, O)> {
        let taken = self.stage.outputs.extract_if(.., |output| output.is::<O>());
        taken.filter_map(|output| Some(("fake".into(), *output.downcast().ok()?))).collect()
    }

    fn take_surfaces(&mut self) -> Vec<(String, Vec<Canvas>)> {
        std::mem::take(&mut self.stage.surfaces)
    }

    fn get<S: State>(&self) -> Option<S> {
        let state = self.states.iter().find_map(|state| state.downcast_ref::<S>())?;
        Some(S::decode(&mut S::encoded(std::slice::from_ref(state), &mut Default::default())))
    }

    fn state_json(&self, topic: &str) -> Option<serde_json::Value> {
        (topic == "fake.model").then(|| (self.json)(&self.model))
    }

    fn asset(&self, path: &str) -> io::Result<Vec<u8>> {
        self.assets.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn asset_generation(&self) -> u64 {
        self.edits.range(..=self.ticks).count() as u64
    }

    fn paused(&self) -> bool {
        self.paused
    }

    fn finished(&self) -> bool {
        self.quit_at == Some(self.ticks)
    }
}
