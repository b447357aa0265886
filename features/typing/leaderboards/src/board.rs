//! Which boards there are, and what a run earns on them.

use keel_contracts::prelude::*;
use online_contracts::Account;
use starfall_contracts::field::{Mission, Outcome};
use typing_contracts::{passage::Sprint, profile::Profile};
use versus_contracts::Mark;

/// One wave at one tier of one sector, so that like is compared with like.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Scope {
    pub sector: String,
    pub tier: u8,
    pub wave: u32,
}

impl Scope {
    pub fn start_of(mission: Mission) -> Self {
        Self { sector: mission.sector, tier: mission.tier, wave: mission.start_wave }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Board {
    WaveScore(Scope),
    WaveScrap(Scope),
    HalfMinute,
    Minute,
    Wins,
    /// It alone is the players' own word, since no replay can show a level.
    Level,
}

impl Board {
    /// Quotes differ too much to compare, so they have none.
    pub fn of_sprint(sprint: Sprint) -> Option<Self> {
        match sprint {
            Sprint::HalfMinute => Some(Self::HalfMinute),
            Sprint::Minute => Some(Self::Minute),
            Sprint::Quote => None,
        }
    }

    /// Each cleared wave's score, and its scrap.
    pub fn marks_of(outcome: &Outcome) -> Vec<(Self, Mark)> {
        let mut marks = Vec::new();
        for result in outcome.waves.iter().filter(|result| result.is_cleared) {
            let scope = Scope { sector: outcome.mission.sector.clone(), tier: outcome.mission.tier, wave: result.wave };
            let mark = |score| Mark { score, tally: result.tally };
            marks.push((Self::WaveScore(scope.clone()), mark(result.score)));
            marks.push((Self::WaveScrap(scope), mark(result.scrap)));
        }
        marks
    }

    /// What its records' keys start with. No board's is the start of another's.
    pub fn prefix(&self, rules_version: &str) -> String {
        let wave = |name, Scope { sector, tier, wave }: &Scope| format!("{name}/{sector:?}/{tier}/{wave}");
        let name = match self {
            Self::WaveScore(scope) => wave("score", scope),
            Self::WaveScrap(scope) => wave("scrap", scope),
            Self::HalfMinute => "sprint/30".to_owned(),
            Self::Minute => "sprint/60".to_owned(),
            Self::Wins => "wins".to_owned(),
            Self::Level => "level".to_owned(),
        };
        format!("{rules_version}/{name}/")
    }
}

/// How far a player has come. An ascension outranks any level, and XP settles a tie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Level {
    pub ascensions: u16,
    pub level: u16,
    pub xp: u32,
}

impl Level {
    pub fn of(profile: &Profile) -> Self {
        Self {
            ascensions: profile.ascensions.try_into().unwrap_or(u16::MAX),
            level: profile.level.try_into().unwrap_or(u16::MAX),
            xp: profile.xp.try_into().unwrap_or(u32::MAX),
        }
    }

    pub fn mark(self) -> Mark {
        let score = u64::from(self.ascensions) << 48 | u64::from(self.level) << 32 | u64::from(self.xp);
        Mark { score, ..Mark::default() }
    }

    pub fn of_mark(Mark { score, .. }: Mark) -> Self {
        Self { ascensions: (score >> 48) as u16, level: (score >> 32) as u16, xp: score as u32 }
    }
}

/// A player's best on a board, with the pace and accuracy of that same attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Entry {
    pub account: Account,
    pub mark: Mark,
    pub unix_seconds: u64,
}
