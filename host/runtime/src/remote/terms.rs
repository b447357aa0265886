//! What a client and a server must agree on: the shapes of the topics that cross, the content that is predicted from,
//! and the features that have a half at each end.

use crate::{
    cast::{Cast, Member, Rank},
    schema::{Topic, short_hash},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// How much of a stranger's name for something is repeated.
const NAME_CHARS: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Terms {
    /// Each topic that crosses, and its fingerprint.
    pub topics: Vec<(String, u64)>,
    features: BTreeMap<String, Part>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Part {
    version: String,
    is_mod: bool,
    /// Each predicted file's hash, and the mods that overlay it.
    content: BTreeMap<String, (u64, Vec<String>)>,
}

fn crossing<'a>(casts: &[&'a Cast]) -> BTreeMap<&'a str, &'a Arc<Topic>> {
    let topics = casts.iter().flat_map(|cast| cast.topics.values());
    topics.filter(|topic| topic.crosses()).map(|topic| (topic.name.as_str(), topic)).collect()
}

/// A feature, if the other end needs it too.
fn part(member: &Member) -> Option<(String, Part)> {
    let authority = if member.code.is_authority { &member.code } else { member.code.authority.as_ref()? };
    let predicted = &member.code.manifest.predicted_content;
    let file = |name: &String| {
        let is_its = |file: &str| file.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let layers = || member.setup.content.iter().filter(|file| is_its(&file.name));
        let texts: Vec<_> = layers().map(|file| file.place.text()).collect();
        let overlays = layers().filter_map(|file| file.overlay.clone()).collect();
        (name.clone(), (short_hash(blake3::hash(texts.join("\0").as_bytes())), overlays))
    };
    let part = Part {
        version: member.code.manifest.version.clone(),
        is_mod: member.rank == Rank::Mod,
        content: predicted.iter().map(file).collect(),
    };
    (!predicted.is_empty() || authority.topics.iter().any(|topic| topic.crosses()))
        .then(|| (member.name().to_string(), part))
}

impl Terms {
    /// Also gives its topics, in the same order.
    pub(crate) fn of(casts: &[&Cast]) -> (Self, Vec<Arc<Topic>>) {
        let topics: Vec<_> = crossing(casts).into_values().cloned().collect();
        let features = casts.iter().flat_map(|cast| &cast.members).filter_map(part).collect();
        (
            Self { topics: topics.iter().map(|topic| (topic.name.clone(), topic.fingerprint)).collect(), features },
            topics,
        )
    }

    /// The features that the other end needs too, less those of mods.
    pub(crate) fn stock_features(&self) -> impl Iterator<Item = &String> {
        self.features.iter().filter(|(_, part)| !part.is_mod).map(|(name, _)| name)
    }

    /// Holds a client's terms against a server's worlds. It gives the server's topic for each of the client's, or else
    /// each thing that is missing or differs.
    pub(crate) fn meet(&self, casts: &[&Cast]) -> Result<Vec<Option<Arc<Topic>>>, Vec<String>> {
        let (server, topics) = (Self::of(casts).0, crossing(casts));
        let mut differences = Vec::new();
        for (name, theirs) in &server.features {
            let kind = if theirs.is_mod { "the mod" } else { "the feature" };
            match self.features.get(name) {
                None => {
                    differences.push(format!("{kind} {name:?}: the server has {}, and you have none", theirs.version))
                }
                Some(ours) => differences.extend(theirs.differences(name, ours)),
            }
        }
        let extra = self.features.iter().filter(|(name, part)| part.is_mod && !server.features.contains_key(*name));
        differences.extend(extra.take(NAME_CHARS).map(|(name, Part { version, .. })| {
            format!("the mod \"{name:.NAME_CHARS$}\": the server has none, and you have {version:.NAME_CHARS$}")
        }));
        let known = self.topics.iter().map(|(name, fingerprint)| (name.as_str(), *fingerprint));
        for (name, fingerprint) in known.collect::<BTreeMap<_, _>>() {
            let Some(topic) = topics.get(name).filter(|topic| topic.fingerprint != fingerprint) else { continue };
            let mut members = casts.iter().flat_map(|cast| &cast.members);
            let user = members.find(|member| member.code.topics.iter().any(|used| used.name == name));
            let feature = user.map_or("", |member| member.name());
            let version = |terms: &Self| terms.features.get(feature).map_or("none", |part| &part.version).to_owned();
            differences.push(format!(
                "the topic `{name}` of {feature:?}: the server has shape {:08x} ({}), and you have {:08x} ({:.NAME_CHARS$})",
                topic.fingerprint >> 32,
                version(&server),
                fingerprint >> 32,
                version(self),
            ));
        }
        let shapes = self.topics.iter().map(|(name, _)| topics.get(name.as_str()).map(|topic| Arc::clone(topic)));
        if differences.is_empty() { Ok(shapes.collect()) } else { Err(differences) }
    }
}

impl Part {
    /// A stock feature's version may differ, so that a fix on a live server turns nobody away.
    fn differences(&self, name: &str, ours: &Self) -> Vec<String> {
        let mut differences = Vec::new();
        if (self.is_mod || ours.is_mod) && self.version != ours.version {
            let (theirs, ours) = (&self.version, &ours.version);
            differences.push(format!("the mod {name:?}: the server has {theirs}, and you have {ours:.NAME_CHARS$}"));
        }
        let shown = |part: &Self, file: &String| match part.content.get(file) {
            Some((hash, mods)) if mods.is_empty() => format!("{:08x} ({:.NAME_CHARS$})", hash >> 32, part.version),
            Some((hash, mods)) => format!("{:08x} (changed by {:.NAME_CHARS$})", hash >> 32, mods.join(", ")),
            None => "none".to_owned(),
        };
        for (file, (hash, _)) in &self.content {
            if ours.content.get(file).is_none_or(|(own, _)| own != hash) {
                let (theirs, ours) = (shown(self, file), shown(ours, file));
                differences.push(format!("the content {name}/{file}: the server has {theirs}, and you have {ours}"));
            }
        }
        differences
    }
}
