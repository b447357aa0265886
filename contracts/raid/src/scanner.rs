//! The whole world in miniature.

use crate::{Definition, Id, KindId, RaidState, ShotStyle, SourceId, TargetMode, ZoneId};

/// A map of the world. `u` runs from 0 to 1 across it, and `v` from 0 at the top of the playfield
/// to 1 at the bottom. A wrapping world is centred on the window.
#[derive(Clone, Debug, PartialEq)]
pub struct Scanner {
    /// In drawing order, with the craft last.
    pub blips: Vec<Blip>,
    /// The window's left edge.
    pub u0: f32,
    /// The window's right edge, never less than `u0`.
    pub u1: f32,
    /// In order of `k`, and empty once the world is lost. Where `u` falls from one sample to the
    /// next, the line has crossed the seam: do not join them.
    pub terrain: Vec<GroundSample>,
}

/// One thing on the scanner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blip {
    pub role: Role,
    pub u: f32,
    pub v: f32,
}

/// What a blip stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Craft,
    Enemy(Id, KindId),
    Target(Id, TargetMode),
    Source(SourceId),
    Zone(ZoneId),
    /// A laid mine.
    Mine(Id),
}

/// The ground at a fixed place in the world, so that the line slides and does not shimmer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundSample {
    /// Its index: `x` is `k * width / samples`.
    pub k: u32,
    pub x: f32,
    pub u: f32,
    pub v: f32,
}

impl Definition {
    /// The scanner, with the ground cut into `samples` lengths.
    pub fn scanner(&self, state: &RaidState, samples: u32) -> Scanner {
        let (world, window) = (&self.world, self.view.width / self.world.width);
        let centre = if world.wrap { state.view_x + self.view.width / 2.0 } else { world.width / 2.0 };
        let u = |x: f32| (0.5 + world.delta(centre, x) / world.width).clamp(0.0, 1.0);
        let v = |y: f32| ((y - world.top) / (world.bottom - world.top)).clamp(0.0, 1.0);
        let blip = |role, x, y| Blip { role, u: u(x), v: v(y) };
        let grounded = |role, x| blip(role, x, self.ground_at(x));

        let mut blips = Vec::new();
        blips.extend(self.zones.iter().map(|zone| grounded(Role::Zone(zone.id), zone.x0.midpoint(zone.x1))));
        blips.extend(self.sources.iter().map(|source| grounded(Role::Source(source.id), source.x)));
        let mines = state.shots.iter().filter(|shot| shot.style == ShotStyle::Mine);
        blips.extend(mines.map(|mine| blip(Role::Mine(mine.id), mine.x, mine.y)));
        let targets = state.targets.iter().filter(|target| target.mode.is_visible());
        blips.extend(targets.map(|target| blip(Role::Target(target.id, target.mode), target.x, target.y)));
        blips.extend(state.enemies.iter().map(|enemy| blip(Role::Enemy(enemy.id, enemy.kind), enemy.x, enemy.y)));
        blips.extend(state.craft.visible.then(|| blip(Role::Craft, state.craft.x, state.craft.y)));

        // A bounded world needs one more sample to reach its far end.
        let count = if state.world_lost || samples == 0 { 0 } else { samples + u32::from(!world.wrap) };
        let sample = |k| {
            let x = k as f32 * world.width / samples as f32;
            GroundSample { k, x, u: u(x), v: v(self.ground_at(x)) }
        };
        let u0 = if world.wrap { 0.5 - window / 2.0 } else { u(state.view_x) };
        Scanner { blips, u0, u1: (u0 + window).min(1.0), terrain: (0..count).map(sample).collect() }
    }
}
