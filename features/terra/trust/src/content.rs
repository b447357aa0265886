//! Trust's limits, thresholds, sounds and settings. `content/trust/rules.ron` says what each number is.

use keel_contracts::{prelude::*, rate::Pace, topics::sound::Sound};

pub const DAY_SECONDS: u64 = 86_400;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub pace: Pace,
    pub report_pace: Pace,
    pub cooldown_seconds: u32,
    pub merge_seconds: u32,
    pub text_chars: u32,
    pub clip_seconds: u32,
    pub closed_days: u16,
    pub open_days: u16,
    pub match_days: u16,
    pub ban_days: Vec<u16>,
    pub pager: Retries,
    pub signals: Signals,
    pub ghost_mps: f32,
    pub ghost_fast_mps: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retries {
    pub first_wait_seconds: u32,
    pub longest_wait_seconds: u32,
    pub tries: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signals {
    pub pace: Pace,
    pub malformed_seconds: u32,
    pub refused_seconds: u32,
    pub refused_a_second: u32,
    pub hitch_ticks: u32,
    pub steps: Pace,
    pub snap_degrees: f32,
    pub snaps: u32,
    pub of_engagements: u32,
    pub odd_price_factor: u32,
    pub odd_trades: Pace,
    pub trades: Pace,
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        let signals = &rules.signals;
        rules.pace.check(&place.field("pace"), loader);
        rules.report_pace.check(&place.field("report_pace"), loader);
        loader.within(&place, "text_chars", rules.text_chars, 1..=2000);
        loader.within(&place, "clip_seconds", rules.clip_seconds, 1..=30);
        loader.within(&place, "closed_days", rules.closed_days, 1..);
        loader.within(&place, "open_days", rules.open_days, 1..);
        loader.require(!rules.ban_days.contains(&0), &place.field("ban_days"), "a ban has no days", "write 1 or more");
        loader.within(&place, "ghost_mps", rules.ghost_mps, 1.0..=200.0);
        loader.within(&place, "ghost_fast_mps", rules.ghost_fast_mps, 1.0..=200.0);
        loader.within(&place, "pager.first_wait_seconds", rules.pager.first_wait_seconds, 1..);
        loader.within(&place, "pager.longest_wait_seconds", rules.pager.longest_wait_seconds, 1..);
        loader.within(&place, "pager.tries", rules.pager.tries, 1..);
        signals.steps.check(&place.field("signals").field("steps"), loader);
        signals.pace.check(&place.field("signals").field("pace"), loader);
        loader.within(&place, "signals.malformed_seconds", signals.malformed_seconds, 1..=60);
        loader.within(&place, "signals.refused_seconds", signals.refused_seconds, 1..=60);
        loader.within(&place, "signals.snap_degrees", signals.snap_degrees, 1.0..=180.0);
        loader.within(&place, "signals.of_engagements", signals.of_engagements, 1..=63);
        loader.within(&place, "signals.snaps", signals.snaps, 1..=signals.of_engagements);
        loader.within(&place, "signals.odd_price_factor", signals.odd_price_factor, 2..);
        signals.odd_trades.check(&place.field("signals").field("odd_trades"), loader);
        signals.trades.check(&place.field("signals").field("trades"), loader);
        Some(rules)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub open: Sound,
    pub granted: Sound,
    pub refused: Sound,
    pub haunt: Sound,
    pub follow: Sound,
}

impl Content for Cues {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("sounds").map(|(cues, _)| cues)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// What goes in front of `case-12` to make a page's link, as in `keel://example.org/terra-firma/`.
    pub case_link: Option<String>,
    /// Where staff on the database's other servers join this one to spectate, as `HOST` or `HOST:PORT`.
    pub address: Option<String>,
}
