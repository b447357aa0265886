//! How true a gun shoots: its cone, its recoil and its kickback.

use super::{Gun, factor};
use crate::{content::*, mechanism::Heat};
use keel_contracts::glam::FloatExt;
use terra_contracts::{Look, Pose, Verb};

impl Gun<'_> {
    pub fn stability(&self) -> f32 {
        self.balanced(self.overrides.stability, self.deltas.stability)
    }

    /// How little its barrel jumps and sways.
    pub fn steadiness(&self) -> f32 {
        self.stability() * self.boosts.stability
    }

    pub fn has_counterweight(&self) -> bool {
        self.receiver.sockets.iter().any(|socket| socket.slot == Slot::Counterweight)
    }

    /// A Counterweight's dial, or else the factor that its parts give.
    fn balanced(&self, dial: Option<f32>, share: f32) -> f32 {
        let (least, most) = self.rules().counterweight_limits;
        dial.map_or(factor(share), |dial| dial.clamp(least, most))
    }

    /// The share of its recoil that comes back by itself.
    pub fn tip_settle(&self) -> f32 {
        self.overrides.tip_settle.map_or(self.rules().recoil_recovery, |share| share.clamp(0.0, 1.0))
    }

    /// What is left of the cone or the recoil, on a Frame with this reward for sustained fire.
    fn relief(&self, specialty: Specialty, heat: Heat) -> f32 {
        let share = if self.frame.specialty == Some(specialty) { self.sustain(heat.streak(self)) } else { 0.0 };
        1.0 - self.rules().sustain_relief * share
    }

    /// The half angle of the accuracy cone.
    pub fn cone(&self, pose: &Pose, heat: Heat) -> f32 {
        let (initial, last) = self.frame.cone_deg.unwrap_or(self.receiver.cone_deg);
        let aimed = initial * 1.0.lerp(factor(self.deltas.aimed_cone), pose.aim);
        let bloom = (last - initial).max(0.0) * heat.bloom(self) * self.feel.bloom;
        let footing = match pose.verb {
            Verb::Slide => self.rules().slide_deg / self.feel.slide,
            _ if !pose.grounded => self.rules().airborne_deg / self.feel.airborne,
            _ => 0.0,
        };
        let loose =
            (self.receiver.hip_deg * (1.0 - pose.aim) / self.feel.hip + footing) * factor(self.deltas.loose_cone);
        ((aimed + bloom + loose) * self.relief(Specialty::Sustained, heat) / self.boosts.accuracy).to_radians()
    }

    /// How hard a round throws the gun, in degrees.
    pub fn kick_deg(&self, heat: Heat) -> f32 {
        self.receiver.recoil_deg * self.weight() * self.relief(Specialty::Rotor, heat)
    }

    /// The turn of the aim for the next round. The Frame gives its way, and parts only its size.
    pub fn recoil(&self, heat: Heat) -> Look {
        let pattern = self.armory.patterns.get(&self.frame.pattern).filter(|pattern| !pattern.is_empty());
        let (right, up) = pattern.map_or((0.0, 1.0), |steps| steps[heat.streak(self) as usize % steps.len()]);
        let size =
            self.kick_deg(heat).to_radians() * factor(self.deltas.recoil) * self.feel.recoil / self.boosts.stability;
        Look { yaw: -right * size, pitch: up * size }
    }

    /// Before the dial on every gun's.
    pub fn bare_kickback(&self) -> f32 {
        self.balanced(self.overrides.kickback, self.deltas.kickback)
    }

    pub fn kickback(&self) -> f32 {
        self.bare_kickback() * self.feel.kickback
    }
}
