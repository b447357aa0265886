//! A gun as it is built: its rows, its parts and the dials, worked into the numbers that rules need.

mod magazine;
mod parts;
mod steadiness;

pub use parts::Module;

use crate::{boosts::Boosts, content::*};
use keel_contracts::{glam::FloatExt, prelude::*, topics::sound::Sound};
use terra_contracts::{Channel, Overrides, Pose, Reticle, Seat, firehand::Kit};

pub fn ticks(seconds: f32) -> f32 {
    seconds * TICK_HZ as f32
}

/// A part's share as a factor, which no pile of parts can bring to nothing.
fn factor(share: f32) -> f32 {
    (1.0 + share).max(0.1)
}

#[derive(Clone, Copy)]
pub struct Gun<'a> {
    pub armory: &'a Armory,
    pub id: &'a str,
    pub class: &'a Class,
    pub receiver: &'a Receiver,
    pub frame: &'a GunFrame,
    pub feel: Feel,
    pub deltas: Deltas,
    pub optic: Option<Optic>,
    pub overrides: Overrides,
    /// Where it is carried, and what its bearer's stats do to it.
    pub seat: Option<Seat>,
    pub boosts: Boosts,
    pub receiver_id: &'a str,
    pub kit: Option<&'a Kit>,
}

/// How damage fades with distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Falloff {
    pub start_m: f32,
    pub end_m: f32,
    pub floor: f32,
}

impl Falloff {
    pub fn share(self, distance_m: f32) -> f32 {
        1.0.lerp(self.floor, ((distance_m - self.start_m) / (self.end_m - self.start_m)).clamp(0.0, 1.0))
    }
}

impl<'a> Gun<'a> {
    pub fn rules(&self) -> &'a Rules {
        &self.armory.rules
    }

    pub fn name(&self) -> String {
        let unique = self.frame.unique.as_ref().map(|unique| unique.name.clone());
        unique.unwrap_or_else(|| format!("{} · {}", self.receiver.name, self.frame.name))
    }

    pub fn sound(&self) -> Sound {
        let shared = || {
            let sound = self.receiver.shot.as_ref().unwrap_or(&self.class.shot).clone();
            sound.pitch(self.receiver.pitch / self.weight().sqrt())
        };
        self.frame.unique.as_ref().map_or_else(shared, |unique| unique.shot.clone())
    }

    pub fn mode(&self) -> FireMode {
        self.frame.mode.unwrap_or(self.receiver.mode)
    }

    pub fn burst(&self) -> u32 {
        self.frame.burst.or(self.receiver.burst).unwrap_or(1)
    }

    /// How fully fire has been sustained after this many rounds on end, from 0 to 1.
    pub fn sustain(&self, streak: u32) -> f32 {
        (streak as f32 / self.rules().sustain_rounds as f32).min(1.0)
    }

    /// The Frame's own number: the time of a round, a charge or a draw.
    pub fn cadence_ticks(&self, streak: u32) -> f32 {
        match (self.frame.cadence, self.frame.specialty) {
            (Cadence::Rpm(rpm), Some(Specialty::SpinUp { from_rpm })) => {
                ticks(60.0) / (from_rpm as f32).lerp(rpm as f32, self.sustain(streak))
            }
            (Cadence::Rpm(rpm), _) => ticks(60.0) / rpm as f32,
            (Cadence::ChargeMs(ms) | Cadence::DrawMs(ms), _) => ticks(ms as f32) / 1000.0,
        }
    }

    /// Between two rounds of a burst.
    pub fn burst_gap_ticks(&self) -> f32 {
        ticks(self.rules().burst_gap_seconds).min(self.cadence_ticks(0) / 2.0)
    }

    /// From the last round of a burst until the trigger works again.
    pub fn rest_ticks(&self, streak: u32) -> f32 {
        let burst = self.burst() as f32;
        match self.mode() {
            FireMode::Charge | FireMode::Draw => ticks(self.receiver.recover_seconds),
            _ => burst * self.cadence_ticks(streak) - (burst - 1.0) * self.burst_gap_ticks(),
        }
    }

    /// The average time of a round at the fastest.
    pub fn round_ticks(&self, streak: u32, power: f32) -> f32 {
        let burst = self.burst() as f32;
        let winds_up = matches!(self.mode(), FireMode::Charge | FireMode::Draw);
        let wind_up = if winds_up { self.cadence_ticks(streak) * power } else { 0.0 };
        (wind_up + (burst - 1.0) * self.burst_gap_ticks() + self.rest_ticks(streak)) / burst
    }

    /// Its Impact, as a factor on its Receiver's.
    fn weight(&self) -> f32 {
        self.frame.bands.0.of(self.rules().impact)
    }

    /// Of a whole round.
    pub fn damage(&self, streak: u32) -> f32 {
        let focus = if self.mode() == FireMode::Beam { self.rules().beam_focus * self.sustain(streak) } else { 0.0 };
        self.receiver.damage * self.weight() * self.feel.impact * (1.0 + focus)
    }

    fn disrupts(&self) -> bool {
        matches!(self.frame.specialty, Some(Specialty::Disruption { .. }))
    }

    pub fn channel(&self) -> Channel {
        if self.disrupts() { Channel::Plasma } else { self.receiver.channel }
    }

    pub fn pierces(&self) -> bool {
        self.receiver.pierces || self.disrupts()
    }

    /// How many things leave the muzzle for one round.
    pub fn pellets(&self) -> u32 {
        let double = (self.frame.specialty == Some(Specialty::DoubleFire)).then_some(2);
        self.frame.pellets.or(double).or(self.receiver.bolts).unwrap_or(1)
    }

    /// The half angle of the pellets' fan, which never leaves the cone.
    pub fn fan(&self, cone: f32) -> f32 {
        let choked = |base: f32| (base + self.deltas.pellet_spread_deg).to_radians().clamp(0.0, cone);
        if self.pellets() > 1 { self.frame.pellet_spread_deg.map_or(cone, choked) } else { 0.0 }
    }

    pub fn projectile(&self) -> Option<Projectile> {
        let projectile = self.frame.projectile.or(self.receiver.projectile)?;
        Some(Projectile { speed_mps: projectile.speed_mps * factor(self.deltas.velocity), ..projectile })
    }

    /// Factors on how fast it is drawn and aimed.
    pub fn handling(&self) -> (f32, f32) {
        (factor(self.deltas.draw_speed) * self.feel.equip, factor(self.deltas.aim_speed))
    }

    pub fn zoom(&self) -> f32 {
        self.receiver.zoom + self.optic.map_or(0.0, |optic| optic.zoom_add)
    }

    /// Before its barrel.
    pub fn bare_range_stat(&self) -> f32 {
        self.overrides.range_stat.unwrap_or(self.frame.range_stat).clamp(0.0, 100.0)
    }

    pub fn range_stat(&self) -> f32 {
        (self.bare_range_stat() + self.deltas.range_stat + self.boosts.range_stat).clamp(0.0, 100.0)
    }

    pub fn lobs(&self) -> bool {
        self.receiver.kind == Reticle::GrenadeLauncher
    }

    /// With the sights `aim` of the way up. Zoom stretches it, unless the gun lobs or has no optic.
    pub fn falloff(&self, aim: f32) -> Falloff {
        let slug = self.receiver.slug_falloff.filter(|_| self.frame.shot_type == Some(ShotType::Single));
        let Curve { start_m, end_m, floor } = slug.unwrap_or(self.receiver.falloff);
        let zooms = self.optic.is_some() && !self.lobs();
        let stretch = self.feel.range * if zooms { 1.0.lerp(self.zoom(), aim) } else { 1.0 };
        let metres = |(least, most): (f32, f32)| least.lerp(most, self.range_stat() / 100.0) * stretch;
        Falloff { start_m: metres(start_m), end_m: metres(end_m), floor }
    }

    /// The charge that healing an ally would take, if this is a Support Frame at the hip with that much.
    pub fn heal_cost(&self, pose: &Pose, charge: f32) -> Option<f32> {
        let Some(Specialty::Support { heals, .. }) = self.frame.specialty else { return None };
        Some(1.0 / heals as f32).filter(|cost| pose.aim < 0.5 && charge >= cost * 0.999)
    }
}
