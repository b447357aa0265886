//! The seasons and their rewards, what earns XP, and how the page looks and sounds.

use crate::link::{Lane, Slot};
use keel_contracts::{
    content::Layers,
    prelude::*,
    rate::Pace,
    topics::{canvas::Color, sound::Sound},
};
use market_contracts::{looks::OPEN_LOOK, tasks::Merit};
use std::collections::BTreeSet;

const MOST_TIERS: usize = 100;
/// A drip stays a drip.
const MOST_CREDITS: u32 = 500;
const LONGEST_ID: usize = 32;

/// Nothing else can be a reward, so none bears on play.
#[derive(Debug, PartialEq, Deserialize)]
pub enum Reward {
    Look(String),
    /// In the Basic lane alone, since Credits buy gear and the other lane is for sale.
    Credits(u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// In all, from the season's start.
    pub xp: u32,
    #[serde(default)]
    basic: Option<Reward>,
    #[serde(default)]
    advanced: Option<Reward>,
}

/// It has no end.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Season {
    /// The highest is the newest.
    pub number: u16,
    pub name: String,
    pub about: String,
    pub color: Color,
    /// Of the Advanced lane.
    pub lumenar: u32,
    pub tiers: Vec<Tier>,
}

impl Season {
    /// How many tiers this much XP has reached.
    pub fn tier_at(&self, xp: u32) -> usize {
        self.tiers.partition_point(|tier| tier.xp <= xp)
    }

    pub fn reward(&self, Slot { tier, lane }: Slot) -> Option<&Reward> {
        let tier = self.tiers.get(usize::from(tier).checked_sub(1)?)?;
        if lane == Lane::Basic { tier.basic.as_ref() } else { tier.advanced.as_ref() }
    }

    pub fn rewards(&self) -> impl Iterator<Item = (Slot, &Reward)> {
        let slots =
            (1..=self.tiers.len() as u8).flat_map(|tier| [Lane::Basic, Lane::Advanced].map(|lane| Slot { tier, lane }));
        slots.filter_map(|slot| Some((slot, self.reward(slot)?)))
    }

    fn check(&self, id: &str, place: &Layers, loader: &mut Loader) {
        let mut reject = |place: Layers, what: &str, help: &str| loader.reject(place.problem(what).help(help));
        if !(1..=LONGEST_ID).contains(&id.len()) || !id.chars().all(|it| it.is_ascii_alphanumeric() || it == '-') {
            reject(place.clone(), "a season cannot have that id", "write up to 32 letters, digits and dashes");
        }
        if self.lumenar == 0 {
            reject(place.field("lumenar"), "the Advanced lane has no price", "write 1 or more");
        }
        let rises = self.tiers.first().is_some_and(|it| it.xp > 0) && self.tiers.is_sorted_by(|a, b| a.xp < b.xp);
        if !rises || self.tiers.len() > MOST_TIERS {
            let help = "write 1 to 100 tiers, each with more `xp` than the last";
            return reject(place.field("tiers"), "these tiers are no ladder", help);
        }
        let mut looks = BTreeSet::new();
        for (Slot { tier, lane }, reward) in self.rewards() {
            let place = place.field("tiers").item(usize::from(tier) - 1).field(lane.id());
            let (what, help) = match reward {
                Reward::Look(look) if looks.insert(look) => {
                    loader.refer(OPEN_LOOK, look, &place);
                    continue;
                }
                Reward::Look(_) => ("this look is in the season twice", "an account has a look once, so give another"),
                Reward::Credits(_) if lane == Lane::Advanced => {
                    ("Credits cannot be bought, since they buy gear", "give a Look here, or move this to `basic`")
                }
                Reward::Credits(1..=MOST_CREDITS) => continue,
                Reward::Credits(_) => ("that is no drip of Credits", "write 1 to 500"),
            };
            loader.reject(place.problem(what).help(help));
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// For a daily, a weekly and a hard task.
    pub task_xp: (u32, u32, u32),
    pub match_xp: u32,
    /// On top of that.
    pub win_xp: u32,
    pub requests: Pace,
}

impl Rules {
    pub fn xp_for(&self, merit: Merit) -> u32 {
        match merit {
            Merit::Daily => self.task_xp.0,
            Merit::Weekly => self.task_xp.1,
            Merit::Hard => self.task_xp.2,
            Merit::Match => self.match_xp,
            Merit::Win => self.match_xp.saturating_add(self.win_xp),
        }
    }
}

pub struct Seasons {
    /// With their ids, the newest first. There is at least one.
    pub all: Vec<(String, Season)>,
    pub rules: Rules,
}

impl Seasons {
    pub fn get(&self, id: &str) -> Option<&Season> {
        self.all.iter().find(|(other, _)| other == id).map(|(_, season)| season)
    }

    /// This season if there is one, and else the newest.
    pub fn or_newest(&self, id: &str) -> &(String, Season) {
        self.all.iter().find(|(other, _)| other == id).unwrap_or(&self.all[0])
    }
}

impl Content for Seasons {
    fn load(loader: &mut Loader) -> Option<Self> {
        let rows = loader.table::<Season>("seasons");
        rows.iter().for_each(|(id, season)| season.check(id, &rows.place(id), loader));
        let mut all = Vec::from_iter(rows.into_map());
        all.sort_by_key(|(_, season)| std::cmp::Reverse(season.number));
        let (rules, place) = loader.value::<Rules>("rules")?;
        rules.requests.check(&place.field("requests"), loader);
        if all.is_empty() {
            loader.reject(place.problem("there is no season to play").help("write one in seasons.ron"));
        }
        Some(Self { all, rules })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub night: Color,
    pub text: Color,
    pub muted: Color,
    pub basic: Color,
    pub advanced: Color,
    pub ready: Color,
    pub lumenar: Color,
    pub tier_up: Sound,
    pub claimed: Sound,
    pub bought: Sound,
    pub refused: Sound,
}

impl Style {
    pub fn of(&self, lane: Lane) -> Color {
        if lane == Lane::Basic { self.basic } else { self.advanced }
    }
}

impl Content for Style {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("style").map(|(style, _)| style)
    }
}
