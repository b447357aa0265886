//! Which keys go wrong, alone and among their neighbours. Each finding is a count, and no diagnosis.

use super::{Filter, Transcript};
use keel_contracts::prelude::*;
use std::{cmp::Reverse, collections::BTreeMap};
use typing_contracts::{
    keys::{Evidence, MAX_GAP_MS},
    recording::{Deed, Verdict},
};

const LISTED: usize = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Thresholds {
    pub min_presses: u32,
    pub min_mistakes: u32,
}

/// Each measures one key, and is named by that key with its neighbours. Spaces and punctuation count as any other.
#[derive(Debug, Default, Serialize)]
pub struct Patterns {
    pub keys: BTreeMap<String, Evidence>,
    /// The second of the two.
    pub preceding: BTreeMap<String, Evidence>,
    /// The first of the two.
    pub following: BTreeMap<String, Evidence>,
    /// The middle of the three.
    pub contexts: BTreeMap<String, Evidence>,
}

/// For keys, preceding pairs, following pairs and contexts, in that order.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// From the least accurate.
    pub missed: [Vec<(String, Evidence)>; 4],
    /// Those that were never missed, from the most typed.
    pub strengths: [Vec<(String, Evidence)>; 4],
}

impl Patterns {
    pub fn add(&mut self, transcript: &Transcript, filter: Filter) {
        for step in transcript.steps_in(filter) {
            let Deed::Key { verdict: verdict @ (Verdict::Right | Verdict::Wrong), .. } = step.deed else { continue };
            let Some((before, wanted, after)) = transcript.context(step) else { continue };
            let is_right = verdict == Verdict::Right;
            let reach_ms = step.latency_ms.filter(|ms| is_right && step.is_flowing && *ms <= MAX_GAP_MS);
            let (timed, gaps_ms) = (reach_ms.is_some().into(), reach_ms.unwrap_or(0).into());
            let press = Evidence { presses: 1, right: is_right.into(), timed, gaps_ms };
            let count = |all: &mut BTreeMap<String, Evidence>, name: &[Option<char>]| {
                if let Some(name) = name.iter().copied().collect::<Option<String>>() {
                    all.entry(name).or_default().add(press);
                }
            };
            count(&mut self.keys, &[Some(wanted)]);
            count(&mut self.preceding, &[before, Some(wanted)]);
            count(&mut self.following, &[Some(wanted), after]);
            count(&mut self.contexts, &[before, Some(wanted), after]);
        }
    }

    pub fn findings(&self, Thresholds { min_presses, min_mistakes }: Thresholds) -> Findings {
        let listed = |is_wanted: &dyn Fn(u32) -> bool| {
            [&self.keys, &self.preceding, &self.following, &self.contexts].map(|all| {
                let found = all.iter().filter(|(_, it)| it.presses >= min_presses && is_wanted(it.presses - it.right));
                let mut found: Vec<_> = found.collect();
                found.sort_by_key(|(_, it)| Reverse(it.presses));
                found.sort_by(|(_, a), (_, b)| a.accuracy().total_cmp(&b.accuracy()));
                found.into_iter().take(LISTED).map(|(name, it)| (name.clone(), *it)).collect()
            })
        };
        Findings { missed: listed(&|mistakes| mistakes >= min_mistakes), strengths: listed(&|mistakes| mistakes == 0) }
    }
}

impl Findings {
    /// The worst of each kind, as a drill can look for them in words.
    pub fn drill(&self) -> Vec<String> {
        let worst = self.missed.iter().filter_map(|missed| {
            missed.iter().map(|(name, _)| name.trim()).find(|name| !name.is_empty() && !name.contains(' '))
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(worst.map(str::to_owned)))
    }
}
