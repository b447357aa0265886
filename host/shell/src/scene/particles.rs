//! Particles. Each one's path is a formula of its age, so the frame rate never changes it.

use super::{is_place, lasting::Lasting};
use crate::{FeatureName, bounds::bound};
use keel_contracts::{
    Rng,
    glam::{FloatExt, Vec3},
    topics::scene::Burst,
};
use std::{
    f32::consts::{PI, TAU},
    rc::Rc,
};

const MAX_PARTICLES: usize = 8192;
const MAX_BURST: u32 = 2048;

struct Particle {
    burst: Rc<Burst>,
    from: Vec3,
    velocity: Vec3,
    turn_rad: f32,
}

/// A particle as it is now.
pub struct Mote<'a> {
    pub burst: &'a Burst,
    pub at: Vec3,
    pub velocity: Vec3,
    pub turn_rad: f32,
    /// From 0 at birth to 1 at death.
    pub spent: f32,
}

#[derive(Default)]
pub struct Particles {
    alive: Lasting<Particle, MAX_PARTICLES>,
    rng: Rng,
    born_this_frame: usize,
}

impl Particles {
    pub fn age(&mut self, seconds: f32, stays: impl Fn(&FeatureName) -> bool) {
        self.alive.age(seconds, stays);
        self.born_this_frame = 0;
    }

    /// Throws out this frame's share of `count` a second. The fraction is left to chance.
    pub fn stream(&mut self, from: FeatureName, burst: Burst, seconds: f32) {
        if seconds > 0.0 {
            let count = (burst.count as f32 * seconds + self.between([0.0, 1.0])) as u32;
            self.burst(from, Burst { count, ..burst });
        }
    }

    pub fn burst(&mut self, from: FeatureName, burst: Burst) {
        let burst = Rc::new(Burst {
            speed_mps: burst.speed_mps.map(|speed| bound(speed, -1000.0, 1000.0)),
            size_m: burst.size_m.map(|size| bound(size, 0.0, 100.0)),
            gravity_mps2: bound(burst.gravity_mps2, -1000.0, 1000.0),
            // With less, the formula for the path would lose its precision.
            drag: bound(burst.drag, 0.02, 100.0),
            streak_seconds: bound(burst.streak_seconds, 0.0, 1.0),
            ..burst
        });
        let count = (burst.count.min(MAX_BURST) as usize).min(MAX_PARTICLES - self.born_this_frame);
        if !is_place(burst.at) || !is_place(burst.scatter_m) {
            return;
        }
        self.born_this_frame += count;
        let axis = burst.direction.normalize_or(Vec3::Y);
        let ((across, over), least_rise) = (axis.any_orthonormal_pair(), bound(burst.spread_rad, 0.0, PI).cos());
        for _ in 0..count {
            let (rise, turn_rad) = (self.between([least_rise, 1.0]), self.between([0.0, TAU]));
            let sideways = (across * turn_rad.cos() + over * turn_rad.sin()) * (1.0 - rise * rise).max(0.0).sqrt();
            let velocity = (axis * rise + sideways) * self.between(burst.speed_mps);
            let start = burst.at + burst.scatter_m * Vec3::from([(); 3].map(|()| self.between([-1.0, 1.0])));
            let seconds = self.between(burst.seconds);
            self.alive.add(from.clone(), seconds, Particle { burst: burst.clone(), from: start, velocity, turn_rad });
        }
    }

    fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        least.lerp(most, (self.rng.u32() >> 8) as f32 / (1 << 24) as f32)
    }

    pub fn motes(&self) -> impl Iterator<Item = Mote<'_>> {
        self.alive.iter().map(|(Particle { burst, from, velocity, turn_rad }, seconds, left)| {
            let terminal = Vec3::NEG_Y * burst.gravity_mps2 / burst.drag;
            let (excess, lost) = (*velocity - terminal, -(-burst.drag * seconds).exp_m1());
            let at = *from + terminal * seconds + excess * (lost / burst.drag);
            Mote { burst, at, velocity: *velocity - excess * lost, turn_rad: *turn_rad, spent: 1.0 - left }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use keel_contracts::topics::scene::Color;

    fn thrown() -> Burst {
        Burst::new(1, Color::WHITE).toward(Vec3::X, 0.0).speed_mps([4.0; 2]).seconds([2.0; 2]).gravity_mps2(10.0)
    }

    #[test]
    fn a_particle_falls_in_the_same_arc_at_any_frame_rate() {
        for frames in [2, 60, 240] {
            let mut particles = Particles::default();
            particles.burst("a".into(), thrown());
            (0..frames).for_each(|_| particles.age(1.0 / frames as f32, |_| true));
            assert!(particles.motes().next().unwrap().at.distance(Vec3::new(4.0, -5.0, 0.0)) < 0.06);
        }
    }

    #[test]
    fn an_emitter_keeps_its_rate_when_frames_outnumber_its_particles() {
        let mut particles = Particles::default();
        for _ in 0..1000 {
            particles.age(0.001, |_| true);
            particles.stream("a".into(), Burst { count: 300, ..thrown() }, 0.001);
        }
        assert!((255..345).contains(&particles.motes().count()));
    }

    #[test]
    fn particles_go_with_their_feature() {
        let mut particles = Particles::default();
        ["gone", "here"].into_iter().for_each(|from| particles.burst(from.into(), thrown()));
        particles.age(0.1, |from| &**from == "here");
        assert_eq!(particles.motes().count(), 1);
    }
}
