//! The rules of each mode, the Triumphs, and the look of the pages.

use crate::recap::{Line, Means, Outcome};
use campaign_contracts::{Temper, kinds};
use keel_contracts::{
    content::{Layers, Rows},
    prelude::*,
    topics::{canvas::Color, scene::Mesh, sound::Sound},
};
use realm_contracts::Mode;
use std::collections::BTreeMap;
use terra_contracts::{FlowTier, Item};

pub struct Rules {
    pub general: General,
    pub arena: Arena,
    modes: BTreeMap<Mode, Terms>,
    pub triumphs: Rows<Triumph>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct General {
    /// The area that Continue leads to.
    pub hub: String,
    /// How many finished matches a character keeps.
    pub history: usize,
    /// How long before a kill a wound counts as an assist.
    pub assist_seconds: f32,
    /// How long a match goes on with no player in it.
    pub abandon_seconds: f32,
    pub points: Points,
    pub multipliers: Vec<Multiplier>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub kill: u32,
    pub assist: u32,
    pub capture: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multiplier {
    pub name: String,
    pub needs: Vec<Feat>,
    pub factor: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub is_scored: bool,
    pub won: String,
    pub lost: String,
    #[serde(default)]
    pub limits: Option<Limits>,
}

/// Of a mode with teams.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// For each place on a team.
    pub score: u32,
    pub seconds: f32,
    /// The profiles that its bots take in turn.
    pub bots: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    /// The area whose sites are named here.
    area: String,
    pub sides: [Side; 2],
    pub relay: RelayRules,
    pub bots: Bots,
    pub wait_seconds: f32,
    pub countdown_seconds: f32,
    pub respawn_seconds: f32,
    /// How long nothing hurts a body that has come back.
    pub shelter_seconds: f32,
    /// A spawn is no safer for being further than this from every foe.
    pub safe_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub name: String,
    pub color: Color,
    /// Sites. The team starts at the first.
    pub spawns: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelayRules {
    pub site: String,
    pub opens_seconds: f32,
    pub hold_seconds: f32,
    pub rest_seconds: f32,
    pub team_points: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bots {
    pub brain: String,
    pub temper: Temper,
    pub names: Vec<String>,
    pub guns: Vec<String>,
    /// The sites that they go round, with a call at the relay between each and the next.
    pub lanes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Category {
    MatchFeat,
    Objective,
    Flow,
    LadderPlacement,
    NoDeath,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Triumph {
    pub name: String,
    pub category: Category,
    /// How to earn it.
    pub task: String,
    pub flavor: String,
    pub needs: Vec<Feat>,
    /// Its icon: strokes, in a square from -1 to 1 with y down.
    pub glyph: Vec<Vec<(f32, f32)>>,
}

/// Something that holds of a row of the Results. A number is the least, but for a standing.
#[derive(Clone, Copy, Deserialize)]
pub enum Feat {
    Kills(u32),
    KillsBy(Means, u32),
    PrecisionKills(u32),
    Assists(u32),
    Streak(u32),
    Captures(u32),
    LifeSeconds(u32),
    Flow(FlowTier),
    In(Mode),
    /// These three hold only once the match is over.
    Ended(Outcome),
    Standing(u8),
    NoDeaths,
}

impl Feat {
    pub fn holds(self, line: &Line, mode: Mode) -> bool {
        let (tally, has_finished) = (&line.tally, !matches!(line.outcome, Outcome::Underway | Outcome::Left));
        match self {
            Self::Kills(least) => tally.kills() >= least,
            Self::KillsBy(means, least) => tally.kills_by(means) >= least,
            Self::PrecisionKills(least) => tally.precision_kills >= least,
            Self::Assists(least) => tally.assists >= least,
            Self::Streak(least) => tally.best_streak >= least,
            Self::Captures(least) => tally.captures >= least,
            Self::LifeSeconds(least) => tally.longest_life_seconds >= least,
            Self::Flow(least) => line.peak_flow >= least,
            Self::In(wanted) => mode == wanted,
            Self::Ended(outcome) => line.outcome == outcome,
            Self::Standing(worst) => has_finished && line.standing.is_some_and(|standing| standing <= worst),
            Self::NoDeaths => has_finished && tally.deaths == 0,
        }
    }
}

pub const MODES: [Mode; 4] = [Mode::Raid, Mode::Vault, Mode::Progressive, Mode::Ladder];

impl Rules {
    pub fn of(&self, mode: Mode) -> &Terms {
        &self.modes[&mode]
    }
}

fn check_seconds(fields: &[(&str, f32)], place: &Layers, loader: &mut Loader) {
    for (field, seconds) in fields {
        loader.within(place, field, *seconds, 0.1..=7200.0);
    }
}

impl General {
    fn check(&self, place: &Layers, loader: &mut Loader) {
        loader.refer(kinds::AREA, &self.hub, &place.field("hub"));
        loader.require(self.history > 0, &place.field("history"), "no match would be kept", "keep 1 or more");
        let times = [("assist_seconds", self.assist_seconds), ("abandon_seconds", self.abandon_seconds)];
        check_seconds(&times, place, loader);
        let fits = [self.points.kill, self.points.assist, self.points.capture].iter().all(|points| *points <= 10_000);
        loader.require(fits, &place.field("points"), "these are too many points", "give 10,000 at most");
        for (index, multiplier) in self.multipliers.iter().enumerate() {
            loader.within(&place.field("multipliers").item(index), "factor", multiplier.factor, 0.0..=10.0);
        }
    }
}

impl Arena {
    fn check(&self, place: &Layers, loader: &mut Loader) {
        let (relay, bots) = (place.field("relay"), place.field("bots"));
        let lists = [
            (&self.sides[0].spawns[..], place.field("sides")),
            (&self.sides[1].spawns, place.field("sides")),
            (&self.bots.lanes, bots.field("lanes")),
            (std::slice::from_ref(&self.relay.site), relay.field("site")),
        ];
        for (sites, place) in lists {
            loader.require(!sites.is_empty(), &place, "a list of sites is empty", "name one or more");
            sites.iter().for_each(|site| loader.refer(kinds::SITE, &format!("{}/{site}", self.area), &place));
        }
        loader.refer(kinds::BRAIN, &self.bots.brain, &bots.field("brain"));
        self.bots.guns.iter().for_each(|gun| loader.refer(Item::GUN, gun, &bots.field("guns")));
        let is_stocked = !self.bots.names.is_empty() && !self.bots.guns.is_empty();
        loader.require(is_stocked, &bots, "bots have no name or no gun", "list one or more of each");
        let times = [
            ("wait_seconds", self.wait_seconds),
            ("countdown_seconds", self.countdown_seconds),
            ("respawn_seconds", self.respawn_seconds),
            ("shelter_seconds", self.shelter_seconds),
        ];
        check_seconds(&times, place, loader);
        let RelayRules { opens_seconds, hold_seconds, rest_seconds, .. } = self.relay;
        let times = [("opens_seconds", opens_seconds), ("hold_seconds", hold_seconds), ("rest_seconds", rest_seconds)];
        check_seconds(&times, &relay, loader);
    }
}

impl Terms {
    fn check(&self, mode: Mode, place: &Layers, loader: &mut Loader) {
        let fits = self.limits.is_some() == mode.has_teams() && (self.is_scored || !mode.has_teams());
        let help = "give `limits` and a score to each mode with teams, and `limits` to no other";
        loader.require(fits, place, "these terms do not suit the mode", help);
        if let Some(limits) = &self.limits {
            let (place, fits) = (place.field("limits"), limits.score > 0 && !limits.bots.is_empty());
            check_seconds(&[("seconds", limits.seconds)], &place, loader);
            loader.require(fits, &place, "there is no score to reach, or no bot", "give it both");
        }
    }
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (general, arena) = (loader.value::<General>("rules"), loader.value::<Arena>("arena"));
        let (terms, triumphs) = (loader.table::<Terms>("modes"), loader.table::<Triumph>("triumphs"));
        for (id, triumph) in triumphs.iter() {
            let (has_needs, place) = (!triumph.needs.is_empty(), triumphs.place(id).field("needs"));
            loader.require(has_needs, &place, "everyone would earn this", "name a feat");
        }
        let ids = MODES.map(|mode| (mode, format!("{mode:?}").to_lowercase()));
        for (mode, id) in &ids {
            let place = terms.place(id);
            loader.lookup(&terms, id, &place).into_iter().for_each(|it| it.check(*mode, &place, loader));
        }
        let mut terms = terms.into_map();
        let modes = ids.into_iter().map(|(mode, id)| Some((mode, terms.remove(&id)?))).collect::<Option<_>>()?;
        let ((general, general_place), (arena, arena_place)) = (general?, arena?);
        general.check(&general_place, loader);
        arena.check(&arena_place, loader);
        Some(Self { general, arena, modes, triumphs })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub colors: Colors,
    /// The light round the relay, of radius 1.
    pub ring: Mesh,
    pub cues: Cues,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors {
    pub panel: Color,
    pub text: Color,
    pub muted: Color,
    pub good: Color,
    pub bad: Color,
    pub gold: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub open: Sound,
    pub close: Sound,
    pub count: Sound,
    pub begin: Sound,
    pub relay_open: Sound,
    pub captured: Sound,
    pub conceded: Sound,
    pub won: Sound,
    pub lost: Sound,
}

impl Content for Look {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("look").map(|(look, _)| look)
    }
}
