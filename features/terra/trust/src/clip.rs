//! A few seconds of poses and shots, as the server had them. A clip has no names, text, gear or accounts.

use keel_contracts::{
    glam::{Vec2, Vec3},
    prelude::*,
};
use terra_contracts::wrap_angle;

/// From one spot to the next.
pub const SPOT_TICKS: u32 = 6;

/// A body's feet, its yaw, and whether it lives. There are many, so it is stored with no names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Spot(pub Vec3, pub f32, pub bool);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Mark {
    Fired,
    Hit,
    Head,
    Kill,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Shot {
    pub tick: u64,
    pub from: Vec3,
    pub to: Vec3,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Part {
    Target,
    Reporter,
    Bystander,
    /// A monster or a bot that is not on the target's team.
    Enemy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Track {
    pub part: Part,
    pub spots: Vec<Spot>,
    pub shots: Vec<Shot>,
    /// From its last spot to the clip's end, for a body that has gone.
    #[serde(default)]
    pub gone_ticks: u32,
}

impl Track {
    /// Where it was so many ticks before the end, unless it had yet to arrive or had gone.
    pub fn before_end(&self, ticks: u32) -> Option<Spot> {
        let ticks = ticks.checked_sub(self.gone_ticks)?;
        let later = self.spots.len().checked_sub(1 + (ticks / SPOT_TICKS) as usize)?;
        let (Spot(at, yaw, lives), Spot(was_at, was_yaw, _)) = (self.spots[later], self.spots[later.saturating_sub(1)]);
        let back = (ticks % SPOT_TICKS) as f32 / SPOT_TICKS as f32;
        Some(Spot(at.lerp(was_at, back), yaw + wrap_angle(was_yaw - yaw) * back, lives))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Clip {
    pub last_tick: u64,
    /// The target's is first.
    pub tracks: Vec<Track>,
    /// What stood near the target, from above.
    pub walls: Vec<[Vec2; 4]>,
}

impl Clip {
    pub fn ticks(&self) -> u32 {
        self.tracks.first().map_or(0, |target| target.spots.len().saturating_sub(1) as u32 * SPOT_TICKS)
    }
}
