//! Social's limits, sounds and settings.

use keel_contracts::{prelude::*, rate::Pace, topics::sound::Sound};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub fireteam_size: usize,
    pub clan_size: usize,
    /// The shortest and the longest.
    pub clan_name_chars: (u8, u8),
    /// Friends, and requests that a player has made.
    pub max_friends: usize,
    /// Of friend requests, and of clan invites, that wait for one player.
    pub max_waiting: usize,
    pub fireteam_invite_seconds: u32,
    /// How long a player who was dropped may come back to their fireteam.
    pub rejoin_seconds: u32,
    pub clan_invite_seconds: u32,
    /// Of one player's petitions.
    pub pace: Pace,
    /// Of the Discord messages that one player causes.
    pub discord_pace: Pace,
    /// How often a server tells the others who is on it, and how long they believe it.
    pub census_seconds: (u32, u32),
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        let ((shortest, longest), (every, lasts)) = (rules.clan_name_chars, rules.census_seconds);
        loader.within(&place, "fireteam_size", rules.fireteam_size, 1..=8);
        loader.within(&place, "clan_size", rules.clan_size, 1..=200);
        loader.require(
            1 <= shortest && shortest <= longest,
            &place.field("clan_name_chars"),
            "no name would fit",
            "write two rising lengths of 1 or more",
        );
        loader.within(&place, "max_friends", rules.max_friends, 0..=200);
        rules.pace.check(&place.field("pace"), loader);
        rules.discord_pace.check(&place.field("discord_pace"), loader);
        loader.require(
            1 <= every && every < lasts && lasts <= 3600,
            &place.field("census_seconds"),
            "a census would lapse before the next",
            "write two rising times from 1 to 3600",
        );
        Some(rules)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub open: Sound,
    pub granted: Sound,
    pub refused: Sound,
    pub news: Sound,
}

impl Content for Cues {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("sounds").map(|(cues, _)| cues)
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The root of Discord's HTTP API.
    pub discord_api: String,
    /// What goes in front of an invite's code to make its link, as in `keel://example.org/terra-firma/`.
    pub invite_link: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { discord_api: "https://discord.com/api/v10".to_owned(), invite_link: None }
    }
}
