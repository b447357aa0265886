//! A stand for looking at a glTF file.

use crate::{fake::Stage, yard::floor};
use keel_contracts::{
    TICK_SECONDS,
    glam::{Vec3, vec3},
    topics::scene::{Batch, Camera, Instance, Mesh},
};

/// A model at rest, beside itself in its first animation.
pub fn show(file: &str, size: f32, tick: u64, stage: &mut Stage) {
    stage.show(Camera::looking(vec3(1.5, 1.8, 3.6), Vec3::Y * 0.7));
    stage.show(floor());
    let at = |x| Batch::one(&Mesh::model(file), Instance::at(Vec3::X * x).size(size));
    stage.show(at(-1.0));
    stage.show(at(1.0).playing("0", tick as f32 * TICK_SECONDS));
}
