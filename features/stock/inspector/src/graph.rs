//! Puts the graph's topics in an order that keeps its edges short.

use keel_contracts::topics::inspect::FeatureReport;
use std::collections::BTreeMap;

/// Nearly every feature uses some of these, so drawing them all would hide the game's own shape.
const HOST_PREFIX: &str = "keel.";

/// A topic, and its features by their indexes.
#[derive(Debug, Default, PartialEq)]
pub struct Topic<'a> {
    pub name: &'a str,
    pub providers: Vec<usize>,
    pub consumers: Vec<usize>,
}

impl Topic<'_> {
    pub fn features(&self) -> impl Iterator<Item = usize> {
        self.providers.iter().chain(&self.consumers).copied()
    }

    /// The mean of its features' indexes.
    fn middle(&self) -> f32 {
        self.features().sum::<usize>() as f32 / self.features().count() as f32
    }
}

pub struct Graph<'a> {
    /// The game's own topics, each as level with its features as the others allow.
    pub topics: Vec<Topic<'a>>,
    /// Those of the host's topics that the selected feature uses, with that feature alone.
    pub host_topics: Vec<Topic<'a>>,
}

impl<'a> Graph<'a> {
    pub fn new(features: &[&'a FeatureReport], selected: Option<usize>) -> Self {
        let mut all = BTreeMap::<&str, Topic>::new();
        for (index, feature) in features.iter().enumerate() {
            let provided = feature.provides.iter().map(|name| (name, true));
            for (name, provides) in provided.chain(feature.consumes.iter().map(|name| (name, false))) {
                if !name.starts_with(HOST_PREFIX) || selected == Some(index) {
                    let topic = all.entry(name).or_insert_with(|| Topic { name, ..Topic::default() });
                    if provides { &mut topic.providers } else { &mut topic.consumers }.push(index);
                }
            }
        }
        let (host_topics, mut topics): (Vec<_>, Vec<_>) =
            all.into_values().partition(|topic| topic.name.starts_with(HOST_PREFIX));
        topics.sort_by(|a, b| a.middle().total_cmp(&b.middle()));
        Self { topics, host_topics }
    }
}
