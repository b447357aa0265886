//! The last seconds of the bodies that no client plays, while they are near one that a client does.

use super::reel::Reel;
use keel_contracts::{glam::Vec3, prelude::*};
use std::collections::BTreeMap;
use terra_contracts::{Body, Pose, Team};

/// One is taken up inside the first, and let go outside the second.
const NEAR_M: f32 = 45.0;
const FAR_M: f32 = 60.0;
/// Every reel is in each snapshot.
const MOST_EXTRAS: usize = 64;

#[derive(Serialize, Deserialize)]
pub struct Extra {
    pub team: Team,
    pub reel: Reel,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Extras {
    pub filmed: BTreeMap<Entity, Extra>,
    /// Those that have despawned or wandered off, until no clip could have them. The oldest is first.
    gone: Vec<Extra>,
}

impl Extras {
    pub fn all(&self) -> impl Iterator<Item = &Extra> {
        self.filmed.values().chain(&self.gone)
    }

    /// Takes a spot for each that is near one of the players' `feet`.
    pub fn roll(&mut self, feet: &[Vec3], now: u64, seconds: u32, ctx: &mut Ctx) {
        for (body, pose) in ctx.rows::<Pose>().iter() {
            let is_within = |range_m| feet.iter().any(|feet| feet.distance(pose.position) <= range_m);
            if !self.filmed.contains_key(&body)
                && self.filmed.len() < MOST_EXTRAS
                && is_within(NEAR_M)
                && let Some(Body { team, peer: None, .. }) = ctx.row(body)
            {
                self.filmed.insert(body, Extra { team, reel: Reel::default() });
            }
            if let Some(extra) = self.filmed.get_mut(&body).filter(|_| is_within(FAR_M)) {
                extra.reel.roll(&pose, now, seconds);
            }
        }
        self.gone.extend(self.filmed.extract_if(.., |_, extra| extra.reel.rolled_tick < now).map(|(_, extra)| extra));
        self.gone.retain(|extra| now < extra.reel.rolled_tick + u64::from(seconds * TICK_HZ));
        self.gone.drain(..self.gone.len().saturating_sub(MOST_EXTRAS));
    }
}
