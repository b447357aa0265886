//! Where each verb puts the feet.

use keel_contracts::glam::{FloatExt, Quat, Vec3, vec3};
use std::f32::consts::PI;
use terra_contracts::{Hand, Placement, Pose, Posture, Verb, ease};

/// The ankle's height over the sole.
const ANKLE_M: f32 = 0.1;
/// The speed at which the stride is longest.
const SPRINT_MPS: f32 = 9.0;

/// How far a gait has gone from standing toward a sprint, from 0 to 1.
pub fn effort(pose: &Pose) -> f32 {
    (pose.velocity.with_y(0.0).length() / SPRINT_MPS).min(1.0)
}

/// An ankle, in the level's space. Its toes point along -Z.
pub fn ankle(pose: &Pose, posture: &Posture, foot: Hand) -> Placement {
    let (side, t) = (foot.sign(), pose.progress);
    let (arch, leads) = (libm::sinf(t * PI), foot == Hand::Left);
    let ground = Placement::new(pose.position, Quat::from_rotation_y(pose.facing));
    let hips = posture.pelvis;
    let travel = (ground.rotation.inverse() * pose.velocity.with_y(0.0)).normalize_or(Vec3::NEG_Z);
    let either = |lead: Placement, trail: Placement| if leads { lead } else { trail };
    let tucked = hips.then(at(0.13 * side, -0.33, -0.12, -0.9));
    match pose.verb {
        Verb::Walk | Verb::Sprint | Verb::Crouch => ground.then(step(pose, foot, travel)),
        Verb::WallRun(wall) => {
            let slanted = ground.rotation * Quat::from_rotation_z(0.3 * wall.sign());
            Placement::new(posture.feet - slanted * Vec3::Y * ANKLE_M * 0.5, slanted).then(step(pose, foot, travel))
        }
        Verb::Slide => {
            let out = pose.crouch;
            ground.then(either(at(-0.12, 0.13, -0.82 * out, out), at(0.12, ANKLE_M, -0.36 * out, 0.2 * out)))
        }
        Verb::Dodge | Verb::Lunge => {
            // The foot on the side of travel reaches out, and the other drives.
            let is_first = if travel.x.abs() > 0.6 { travel.x * side > 0.0 } else { leads };
            // A dodge skims the ground, and a lunge is planted.
            let (reaches, hop_m) = if pose.verb == Verb::Dodge { ([0.25, -0.45], 0.2) } else { ([0.45, -0.6], 0.0) };
            let (reach, pitch) = if is_first { (reaches[0], 0.1) } else { (reaches[1], -0.7) };
            let spread = ease(t * 5.0).min(ease((1.0 - t) * 3.0));
            let place = vec3(0.14 * side, ANKLE_M + hop_m * arch, 0.0) + travel * reach * spread;
            ground.then(Placement::new(place, Quat::from_rotation_x(pitch * spread * -travel.z)))
        }
        Verb::Roll => tucked,
        Verb::DoubleJump => hips.then(airborne(pose, foot)).lerp(tucked, ease(arch * 1.6)),
        Verb::Air => hips.then(airborne(pose, foot)),
        Verb::WallJump => hips.then(either(at(-0.2, -0.42, -0.3, -0.2), at(0.24, -0.74, 0.36, -1.1))),
        Verb::WallDash(wall) => {
            let toward = wall.sign();
            hips.then(if foot == wall {
                at(0.55 * toward, -0.5, -0.25, 0.2)
            } else {
                at(-0.3 * toward, -0.66, 0.38, -1.0)
            })
        }
        Verb::Vault(clip) => {
            let apex = match clip % Verb::VAULT_CLIPS {
                // A hurdle: one leg straight ahead, and the other folded out to the side.
                0 => either(at(-0.1, -0.25, -0.8, 1.0), at(0.42, -0.25, 0.25, -1.0)),
                // A dive: both knees drawn up between the arms.
                1 => at(0.16 * side, -0.34, 0.12, -1.2),
                // A speed vault: both legs swung out to one side.
                _ => either(at(0.2, -0.62, -0.48, 0.4), at(0.4, -0.66, -0.16, 0.0)),
            };
            hips.then(at(0.12 * side, -0.85, 0.0, 0.0).lerp(apex, ease(arch * 1.3)))
        }
        Verb::Stagger => ground.then(either(
            at(-0.17, ANKLE_M + 0.12 * arch, -0.25 * arch, 0.5 * arch),
            at(0.2, ANKLE_M, 0.4 * arch, 0.0),
        )),
        Verb::Dead => {
            let ankle = hips.then(either(at(-0.24, -0.84, 0.04, -0.4), at(0.2, -0.66, 0.05, -0.7)));
            Placement::new(ankle.position.with_y(ankle.position.y.max(pose.position.y + ANKLE_M)), ankle.rotation)
        }
    }
}

/// A foot in its cycle, from the point between the feet. It is planted, and then swings forward.
fn step(pose: &Pose, foot: Hand, travel: Vec3) -> Placement {
    let (side, effort, tall) = (foot.sign(), effort(pose), 1.0 - 0.45 * pose.crouch);
    let phase = (pose.stride + if foot == Hand::Left { 0.0 } else { 0.5 }).fract();
    let planted = 0.55_f32.lerp(0.28, effort);
    let swing = ((phase - planted) / (1.0 - planted)).max(0.0);
    let along = if phase < planted { 1.0 - 2.0 * phase / planted } else { 2.0 * ease(swing) - 1.0 };
    // The heel kicks up early in the swing.
    let lift = libm::sinf(libm::powf(swing, 0.7) * PI).max(0.0);
    let moving = travel * (along * 0.22_f32.lerp(0.52, effort) - 0.08 * effort) * tall * vec3(0.6, 1.0, 1.0);
    let place = moving + vec3(0.12 * side, ANKLE_M + lift * 0.08_f32.lerp(0.46, effort) * tall, 0.0);
    let stepping = Placement::new(place, Quat::from_rotation_x(-lift * (0.3 + effort) * (1.0 - swing)));
    let standing = vec3(0.17 * side, ANKLE_M, (0.08 + 0.1 * pose.crouch) * side);
    Placement::new(standing, Quat::from_rotation_y(-0.22 * side)).lerp(stepping, ease(effort * 9.0))
}

/// From the hips: one knee leads on the way up, and both legs reach for the ground on the way down.
fn airborne(pose: &Pose, foot: Hand) -> Placement {
    let (rising, falling) = match foot {
        Hand::Left => (at(-0.12, -0.48, -0.2, -0.4), at(-0.17, -0.78, -0.14, -0.2)),
        Hand::Right => (at(0.12, -0.76, 0.28, -0.9), at(0.17, -0.68, 0.14, -0.6)),
    };
    falling.lerp(rising, ease(0.6 + pose.velocity.y / 10.0))
}

fn at(x: f32, y: f32, z: f32, pitch: f32) -> Placement {
    Placement::new(vec3(x, y, z), Quat::from_rotation_x(pitch))
}
