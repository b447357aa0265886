//! A body's last seconds, and cutting a clip from them.

use crate::clip::{Clip, Part, SPOT_TICKS, Shot, Spot, Track};
use keel_contracts::{
    glam::{Quat, Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use std::collections::VecDeque;
use terra_contracts::{Level, Pose, Solid};

const MOST_SHOTS: usize = 200;
const MOST_OPERATIVES: usize = 5;
const MOST_ENEMIES: usize = 12;
const MOST_WALLS: usize = 48;
/// What is this far above the target's feet counts as a wall.
const WAIST_M: f32 = 0.9;

#[derive(Default, Serialize, Deserialize)]
pub struct Reel {
    spots: VecDeque<Spot>,
    shots: VecDeque<Shot>,
    /// Of its last spot.
    #[serde(default)]
    pub rolled_tick: u64,
}

impl Reel {
    pub fn roll(&mut self, pose: &Pose, now: u64, seconds: u32) {
        let ticks = seconds * TICK_HZ;
        self.rolled_tick = now;
        self.spots.push_back(Spot(pose.position, pose.look.yaw, pose.is_alive()));
        self.spots.drain(..self.spots.len().saturating_sub(1 + (ticks / SPOT_TICKS) as usize));
        while self.shots.pop_front_if(|shot| shot.tick + u64::from(ticks) < now).is_some() {}
    }

    pub fn add(&mut self, shot: Shot) {
        self.shots.push_back(shot);
        self.shots.drain(..self.shots.len().saturating_sub(MOST_SHOTS));
    }

    fn feet(&self) -> Option<Vec3> {
        self.spots.back().map(|spot| spot.0)
    }
}

/// It has the target, the reporter, and the others and the enemies that were nearest the target. With no target there is none.
pub fn cut(mut reels: Vec<(Part, &Reel)>, last_tick: u64, ctx: &mut Ctx) -> Option<Clip> {
    let feet = reels.iter().find(|(part, _)| *part == Part::Target)?.1.feet()?;
    reels.sort_by_key(|(part, reel)| (*part, reel.feet().map_or(u32::MAX, |it| it.distance(feet) as u32)));
    let track = |(part, reel): (Part, &Reel)| Track {
        part,
        spots: reel.spots.clone().into(),
        shots: reel.shots.clone().into(),
        gone_ticks: last_tick.saturating_sub(reel.rolled_tick) as u32,
    };
    let mut enemies = reels.split_off(reels.partition_point(|(part, _)| *part != Part::Enemy));
    reels.truncate(MOST_OPERATIVES);
    enemies.truncate(MOST_ENEMIES);
    let mut solids = ctx.get::<Level>().unwrap_or_default().solids;
    solids.retain(|solid| (feet.y + WAIST_M - solid.center.y).abs() <= solid.size.y / 2.0);
    solids.sort_by_key(|solid| (solid.center.xz().distance(feet.xz()) - solid.size.xz().length() / 2.0) as i32);
    let walls = solids.iter().take(MOST_WALLS).map(footprint).collect();
    Some(Clip { last_tick, tracks: reels.into_iter().chain(enemies).map(track).collect(), walls })
}

fn footprint(solid: &Solid) -> [Vec2; 4] {
    let corner = |(x, z)| (solid.center + Quat::from_rotation_y(solid.yaw) * (Vec3::new(x, 0.0, z) * solid.size)).xz();
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner)
}
