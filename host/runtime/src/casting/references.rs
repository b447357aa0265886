//! Checks the ids that one feature's content takes from another's.

use crate::{cast::Member, catalog::Catalog};
use keel_contracts::{
    Problem,
    content::Place,
    did_you_mean,
    protocol::{ContentFile, Reference},
};
use std::collections::{BTreeMap, BTreeSet};

/// The content file in which a feature names the kinds whose ids it wants to read.
const OFFERED: &str = "offered";

/// A kind, and some ids of it.
pub type Offer = (String, Vec<String>);

pub fn reads_offers(catalog: &Catalog, feature: &str) -> bool {
    catalog.content(feature, &BTreeSet::new()).iter().flatten().any(|file| file.name == OFFERED)
}

/// Makes each row of that file the list of ids that are offered of its kind.
pub fn fill_in<'a>(content: &mut [ContentFile], offers: impl Iterator<Item = &'a Offer> + Clone) {
    for file in content.iter_mut().filter(|file| file.name == OFFERED) {
        let ids = |kind: &str| {
            let offers = offers.clone().filter(|(other, _)| other == kind);
            Vec::from_iter(offers.flat_map(|(_, ids)| ids).collect::<BTreeSet<_>>())
        };
        let rows: Vec<_> = file.place.entries().iter().map(|(kind, _)| format!("{kind:?}: {:?}", ids(kind))).collect();
        // A file with no rows stays as it is, for the feature to find fault with.
        if !rows.is_empty()
            && let Ok(place) = Place::root(file.place.location().file, format!("{{{}}}", rows.join(",\n")))
        {
            file.place = place;
        }
    }
}

/// What one feature's content offers, and what it refers to.
#[derive(Default)]
pub struct Mentions {
    pub offers: Vec<Offer>,
    pub references: Vec<Reference>,
}

/// The ids that a cast offers, by kind.
#[derive(Clone, Default, PartialEq)]
pub struct Glossary(BTreeMap<String, BTreeSet<String>>);

impl Glossary {
    pub fn of(members: &[Member]) -> Self {
        let mut glossary = Self::default();
        for (kind, ids) in members.iter().flat_map(|member| &member.mentions.offers) {
            glossary.0.entry(kind.clone()).or_default().extend(ids.iter().cloned());
        }
        glossary
    }

    /// A problem for each reference to an id that is not offered, while others of each of its kinds are.
    pub fn dangling(&self, references: &[Reference]) -> Vec<Problem> {
        let problem = |Reference { kind, id, location }: &Reference| {
            let known: Vec<_> = kind.split('|').map(|kind| self.0.get(kind)).collect::<Option<_>>()?;
            if known.iter().any(|ids| ids.contains(id)) {
                return None;
            }
            let nouns: Vec<_> = kind.split('|').filter_map(|kind| kind.rsplit('.').next()).collect();
            let (noun, known) = (nouns.join(" or ").replace('-', " "), known.into_iter().flatten());
            Some(Problem::new(format!("no {noun} named {id:?}")).at(location.clone()).help(did_you_mean(id, known)))
        };
        references.iter().filter_map(problem).collect()
    }
}
