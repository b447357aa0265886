//! Turns particles, trails and decals into quads.

use super::{
    uniforms::{MAX_GLOW, linear},
    view::View,
};
use crate::{
    bounds::bound,
    scene::{Image, Scene, Sphere},
};
use bytemuck::{Pod, Zeroable};
use keel_contracts::{
    glam::{FloatExt, Vec2, Vec3, Vec4, vec2},
    topics::scene::{Blend, Color, Layer, Mark, Trail},
};
use std::{ops::Range, rc::Rc};

/// How far a decal floats over its surface.
const DECAL_LIFT_M: f32 = 0.004;
const DECAL_FADE_SECONDS: f32 = 1.0;
const SCORCH_COOLING_SECONDS: f32 = 0.5;
/// Whatever is thinner than this, seen from the camera, is widened and dimmed so that it does not flicker.
const MIN_HALF_WIDTH_RAD: f32 = 0.002;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    position: [f32; 3],
    /// From -1 to 1 across its quad.
    at: [f32; 2],
    color: [f32; 4],
    mark: u16,
    covers: u16,
}

/// One end of a quad: its middle, the way to its side, where that is along the mark, and its colour.
type End = (Vec3, Vec3, f32, Vec4);

fn quad(corners: &mut Vec<Corner>, ends: [End; 2], mark: Mark, blend: Blend) {
    let (mark, covers) = (mark as u16, u16::from(blend != Blend::Additive));
    corners.extend([(0, -1.0), (0, 1.0), (1, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].map(|(end, side): (usize, f32)| {
        let (middle, across, along, color) = ends[end];
        Corner { position: (middle + across * side).into(), at: [side, along], color: color.into(), mark, covers }
    }));
}

fn patch(corners: &mut Vec<Corner>, center: Vec3, [right, up]: [Vec3; 2], color: Vec4, mark: Mark, blend: Blend) {
    quad(corners, [(center - up, right, -1.0, color), (center + up, right, 1.0, color)], mark, blend);
}

/// The light of a colour that is `share` of the way from one to another.
fn shade([from, to]: [Color; 2], share: f32, glow: f32) -> Vec4 {
    linear(from.mix(to, share)) * Vec3::splat(1.0 + bound(glow, 0.0, MAX_GLOW)).extend(1.0)
}

/// A half width that is not too thin to draw, and what to multiply the colour by for it.
fn widened(half_m: f32, at: Vec3, view: &View) -> (f32, Vec4) {
    let drawn_m = half_m.max(at.distance(view.camera.at) * MIN_HALF_WIDTH_RAD * view.spread.y).max(1e-6);
    (drawn_m, Vec4::ONE.with_w(half_m / drawn_m))
}

/// Appends the decals, and returns each run of them that shares a texture.
pub fn decals(scene: &Scene, view: &View, corners: &mut Vec<Corner>) -> Vec<(Option<Rc<Image>>, Range<u32>)> {
    let (environment, mut runs) = (&scene.environment, Vec::<(Option<Rc<Image>>, Range<u32>)>::new());
    for ((decal, texture), age_seconds, left) in scene.decals.iter() {
        let half = Vec2::from(decal.size_m.map(|side| bound(side, 0.0, 1000.0))) / 2.0;
        if !view.frustum(Layer::World).sees(Sphere { center: decal.at, radius: half.length() }) {
            continue;
        }
        let normal = decal.normal.normalize_or(Vec3::Y);
        let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let turn = Vec2::from_angle(bound(decal.turn_rad, -1e4, 1e4));
        let axis = |along: Vec2| right * along.x + normal.cross(right) * along.y;
        let sun = linear(environment.sun.color)
            * bound(environment.sun.intensity, 0.0, 100.0)
            * normal.dot(view.sun).max(0.0);
        // Whether it is in shadow is not known, so it gets half of the sun.
        let light = linear(environment.ambient) * bound(environment.ambient_intensity, 0.0, 100.0) + sun / 2.0;
        let heat = if decal.mark == Mark::Scorch { (-age_seconds / SCORCH_COOLING_SECONDS).exp() } else { 1.0 };
        let opacity =
            if decal.seconds > 0.0 { (left * (decal.seconds / DECAL_FADE_SECONDS).max(1.0)).min(1.0) } else { 1.0 };
        let color = linear(decal.color) * ((light + bound(decal.glow, 0.0, MAX_GLOW)) * heat).with_w(opacity);

        let (start, axes) = (corners.len() as u32, [axis(turn) * half.x, axis(turn.perp()) * half.y]);
        patch(corners, decal.at + normal * DECAL_LIFT_M, axes, color, decal.mark, Blend::Transparent);
        match runs.last_mut() {
            Some((last, run)) if last.as_ref().map(Rc::as_ptr) == texture.as_ref().map(Rc::as_ptr) => {
                run.end = corners.len() as u32
            }
            _ => runs.push((texture.clone(), start..corners.len() as u32)),
        }
    }
    runs
}

/// Appends a layer's particles and trails: smoke from back to front, and then light in any order.
pub fn floating(scene: &Scene, view: &View, layer: Layer, corners: &mut Vec<Corner>) -> Range<u32> {
    let (start, camera) = (corners.len() as u32, &view.camera);
    let mut motes = Vec::from_iter(scene.particles.motes().filter(|mote| mote.burst.layer == layer));
    motes.iter_mut().for_each(|mote| mote.at = view.place(layer, mote.at));
    motes.sort_by_cached_key(|mote| {
        std::cmp::Reverse((mote.burst.blend != Blend::Additive).then(|| mote.at.distance_squared(camera.at).to_bits()))
    });
    for mote in motes {
        let burst = mote.burst;
        let (half_m, dimming) = widened(burst.size_m[0].lerp(burst.size_m[1], mote.spent) / 2.0, mote.at, view);
        let tail = (view.place(layer, mote.velocity) - view.place(layer, Vec3::ZERO)) * (burst.streak_seconds / 2.0);
        if !view.frustum(layer).sees(Sphere { center: mote.at, radius: 1.5 * half_m + 2.0 * tail.length() }) {
            continue;
        }
        let sight = (mote.at - camera.at).normalize_or(Vec3::Z);
        let axes = match tail.cross(sight).try_normalize() {
            Some(across) => [across * half_m, tail + sight.cross(across) * half_m],
            None => {
                let turn = Vec2::from_angle(mote.turn_rad) * half_m;
                [turn, vec2(-turn.y, turn.x)].map(|axis| camera.rotation * axis.extend(0.0))
            }
        };
        patch(
            corners,
            mote.at - tail,
            axes,
            shade(burst.colors, mote.spent, burst.glow) * dimming,
            burst.mark,
            burst.blend,
        );
    }
    for (trail, _, left) in scene.trails.iter().filter(|(trail, ..)| trail.layer == layer) {
        ribbon(trail, left, view, corners);
    }
    start..corners.len() as u32
}

fn ribbon(trail: &Trail, left: f32, view: &View, corners: &mut Vec<Corner>) {
    let points = Vec::from_iter(trail.points.iter().map(|&point| view.place(trail.layer, point)));
    let length_m: f32 = points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let (mut gone_m, mut last) = (0.0, None);
    for (index, &point) in points.iter().enumerate() {
        let (before, after) = (points[index.saturating_sub(1)], points[(index + 1).min(points.len() - 1)]);
        gone_m += point.distance(before);
        let share = gone_m / length_m.max(1e-6);
        let (half_m, dimming) =
            widened(bound(trail.width_m[0].lerp(trail.width_m[1], share), 0.0, 100.0) / 2.0, point, view);
        let across = (after - before).cross(point - view.camera.at).normalize_or(view.camera.rotation * Vec3::X);
        let end =
            (point, across * half_m, 0.0, shade(trail.colors, share, trail.glow) * dimming * Vec4::ONE.with_w(left));
        if let Some(last) = last.replace(end) {
            quad(corners, [last, end], Mark::Soft, trail.blend);
        }
    }
}
