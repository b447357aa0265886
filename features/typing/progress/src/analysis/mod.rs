//! What a recording comes to. It is pure, and is worked out afresh from the entries, as a job, for each question.

mod patterns;
#[cfg(test)]
mod tests;
mod transcript;
mod windows;

use keel_contracts::{prelude::*, text::shorten};
pub use patterns::{Findings, Patterns, Thresholds};
use std::collections::BTreeMap;
pub use transcript::{Step, Transcript};
use typing_contracts::{
    measure::Tally,
    recording::{Deed, Scope, Window},
};

pub const LOG_LINES: usize = 40;
/// A result carries this much of its target's text.
const SHOWN_TEXT: usize = 24;

/// The activity that is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Filter {
    #[default]
    All,
    /// Enemies, bosses and mini-bosses.
    Combat,
    Only(Scope),
}

impl Filter {
    pub fn admits(self, scope: Scope) -> bool {
        match self {
            Self::All => true,
            Self::Combat => matches!(scope, Scope::Enemy | Scope::Boss | Scope::MiniBoss),
            Self::Only(only) => scope == only,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub recording: u32,
    pub filter: Filter,
    pub window_ms: u32,
    /// From 0.
    pub log_page: u32,
}

/// Some typing, with its corrections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    pub tally: Tally,
    pub corrections: u32,
    /// The part of its time that stands in for the gaps before first keys.
    pub estimated_ms: u32,
}

impl Measured {
    fn add(&mut self, deed: &Deed) {
        self.tally = self.tally + deed.tally();
        match *deed {
            Deed::Erase { .. } => self.corrections += 1,
            Deed::Engaged { ms, is_estimate: true, .. } => self.estimated_ms = self.estimated_ms.saturating_add(ms),
            _ => {}
        }
    }

    /// What was never typed, or never timed, has no speed.
    pub fn wpm(self) -> Option<f32> {
        (self.tally.correct > 0 && self.tally.active_ms > 0).then(|| self.tally.wpm())
    }
}

/// How one target went. A boss's is the sum of its parts, which follow it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetResult {
    pub id: u32,
    pub at_ms: u32,
    pub name: String,
    pub text: String,
    pub is_part: bool,
    pub fate: Option<String>,
    pub measured: Measured,
}

/// An entry, with what it takes to describe it.
#[derive(Debug, Serialize, Deserialize)]
pub struct LogLine {
    pub at_ms: u32,
    pub deed: Deed,
    pub target: Option<String>,
    pub wanted: Option<char>,
    pub latency_ms: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// Those that would show something, and differ from showing all.
    pub filters: Vec<Filter>,
    pub measured: Measured,
    pub windows: Vec<Window>,
    /// For each window, the targets that got a key in it.
    pub typed_at: Vec<Vec<String>>,
    pub targets: Vec<TargetResult>,
    /// In this recording, and with those like it.
    pub findings: Findings,
    pub pooled: Findings,
    pub pooled_sessions: u32,
    pub log: Vec<LogLine>,
    pub log_lines: u32,
}

impl Transcript {
    pub fn measured(&self, filter: Filter) -> Measured {
        let mut measured = Measured::default();
        self.steps_in(filter).for_each(|step| measured.add(&step.deed));
        measured
    }

    /// In the order that they appeared.
    pub fn results(&self, filter: Filter) -> Vec<TargetResult> {
        let mut sums = BTreeMap::<u32, Measured>::new();
        for step in &self.steps {
            let whole = self.target_of(step).and_then(|target| target.part_of);
            step.target.into_iter().chain(whole).for_each(|id| sums.entry(id).or_default().add(&step.deed));
        }
        let result = |step: &Step| {
            let Deed::Target { id, name, .. } = &step.deed else { return None };
            let target = self.targets.get(id)?;
            Some(TargetResult {
                id: *id,
                at_ms: step.at_ms,
                name: name.clone(),
                text: shorten(&String::from_iter(&target.text), SHOWN_TEXT),
                is_part: target.part_of.is_some(),
                fate: target.fate.clone(),
                measured: sums.get(id).copied().unwrap_or_default(),
            })
        };
        self.steps_in(filter).filter_map(result).collect()
    }

    fn filters(&self) -> Vec<Filter> {
        use Scope::*;
        let has = |filter: &Filter| self.targets.values().any(|target| filter.admits(target.scope));
        let scopes = [Enemy, Boss, MiniBoss, Asteroid, Repair, Paragraph].map(Filter::Only);
        [Filter::All, Filter::Combat].into_iter().chain(scopes).filter(has).collect()
    }

    /// The steps that a player would read. A note belongs to no activity, so it shows under each.
    fn log(&self, filter: Filter) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| match step.deed {
            Deed::Text { .. } | Deed::Engaged { .. } => false,
            Deed::Note { .. } | Deed::Halt { .. } | Deed::Release { .. } => true,
            _ => filter.admits(self.scope_of(step)),
        })
    }
}

/// The job's input.
#[derive(Serialize, Deserialize)]
pub struct Examine {
    pub query: Query,
    pub reels: Vec<Vec<u8>>,
    /// Those of other recordings with the same heading.
    pub alike: Vec<Vec<Vec<u8>>>,
    pub thresholds: Thresholds,
}

pub fn examine(Examine { query, reels, alike, thresholds }: Examine) -> (Query, Result<Report, String>) {
    let filter = query.filter;
    let report = Transcript::read(&reels).map(|transcript| {
        let mut patterns = Patterns::default();
        patterns.add(&transcript, filter);
        let (findings, mut pooled_sessions) = (patterns.findings(thresholds), 1);
        for other in alike.iter().filter_map(|reels| Transcript::read(reels).ok()) {
            patterns.add(&other, filter);
            pooled_sessions += 1;
        }
        let line = |step: &Step| LogLine {
            at_ms: step.at_ms,
            deed: step.deed.clone(),
            target: transcript.target_of(step).map(|target| target.name.clone()),
            wanted: transcript.context(step).map(|(_, wanted, _)| wanted),
            latency_ms: step.latency_ms,
        };
        let (windows, typed_at) = windows::of(&transcript, filter, query.window_ms).into_iter().unzip();
        Report {
            filters: transcript.filters(),
            measured: transcript.measured(filter),
            windows,
            typed_at,
            targets: transcript.results(filter),
            findings,
            pooled: patterns.findings(thresholds),
            pooled_sessions,
            log: transcript.log(filter).skip(query.log_page as usize * LOG_LINES).take(LOG_LINES).map(line).collect(),
            log_lines: transcript.log(filter).count() as u32,
        }
    });
    (query, report)
}
