//! Turns a recipe of parts into triangles.

use super::geometry::{Geometry, MAX_VERTICES, Vertex};
use crate::{bounds::bound, canvas::triangulate};
use keel_contracts::{
    glam::{FloatExt, Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3},
    topics::scene::{Part, Shape},
};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const MAX_OUTLINE_POINTS: usize = 256;
const MAX_OUTLINE_WORK: usize = 20_000_000;
/// A round shape with no more sides than this has flat ones.
const FACETED_SIDES: usize = 8;
/// A profile that bends by more than 40 degrees has an edge there.
const CREASE_COSINE: f32 = 0.766;

/// A shape's surface, in its own space.
#[derive(Default)]
struct Skin {
    /// Convex and anticlockwise.
    faces: Vec<Vec<Vec3>>,
    /// Rings of (radius, y) and the normal there, to be spun about Y and shaded smoothly.
    rings: Vec<(Vec2, Vec2)>,
}

pub fn add(parts: &[Part], geometry: &mut Geometry) -> Result<(), String> {
    let mut work_left = MAX_OUTLINE_WORK;
    for (number, part) in parts.iter().enumerate() {
        let sides = usize::from(part.sides.clamp(3, 64));
        let (skin, first) = (Skin::of(&part.shape, sides, &mut work_left)?, geometry.vertices.len());
        for side in [1.0, -1.0].into_iter().take(1 + usize::from(part.mirrored)) {
            Placement::new(part, &skin, side).add(&skin, sides, geometry);
        }
        if !geometry.vertices[first..].iter().all(|vertex| Vec3::from(vertex.position).is_finite()) {
            return Err(format!("part {number} has a size or a place that is not a number"));
        }
        if geometry.vertices.len() > MAX_VERTICES {
            return Err(format!("it has over {MAX_VERTICES} vertices"));
        }
    }
    Ok(())
}

impl Skin {
    fn of(shape: &Shape, sides: usize, work_left: &mut usize) -> Result<Self, String> {
        let arc = |center: Vec2, radius: f32, from: f32, sweep: f32, steps: usize| {
            (0..=steps).map(move |step| center + Vec2::from_angle(from + sweep * step as f32 / steps as f32) * radius)
        };
        let points = |given: &[[f32; 2]]| match given.len() {
            ..=MAX_OUTLINE_POINTS => Ok(Vec::from_iter(given.iter().map(|&point| Vec2::from(point)))),
            count => Err(format!("an outline has {count} points, and the most is {MAX_OUTLINE_POINTS}")),
        };
        let closed = |rim: &[Vec2], height: f32| {
            Self::spun([&[vec2(0.0, -height / 2.0)], rim, &[vec2(0.0, height / 2.0)]].concat(), sides, CREASE_COSINE)
        };
        Ok(match *shape {
            Shape::Box { size } => Self::bevelled(size.abs() / 2.0, 0.0),
            Shape::Bevelled { size, bevel } => Self::bevelled(size.abs() / 2.0, bevel),
            Shape::Wedge { size } => {
                let side = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(-0.5, 0.5)].map(|point| point * size.zy());
                let mut skin = Self::extruded(side.into(), size.x, work_left);
                skin.faces.iter_mut().flatten().for_each(|point| *point = vec3(-point.z, point.y, point.x));
                skin
            }
            Shape::Cylinder { radius, height } => {
                closed(&[vec2(radius, -height / 2.0), vec2(radius, height / 2.0)], height)
            }
            Shape::Cone { radius, height } => closed(&[vec2(radius, -height / 2.0)], height),
            Shape::Sphere { radius } => {
                Self::spun(arc(Vec2::ZERO, radius, -FRAC_PI_2, PI, sides.div_ceil(2)).collect(), sides, 0.0)
            }
            Shape::Capsule { radius, height } => {
                let (top, steps) = (Vec2::Y * (height / 2.0 - radius).max(0.0), sides.div_ceil(4));
                let ends =
                    arc(-top, radius, -FRAC_PI_2, FRAC_PI_2, steps).chain(arc(top, radius, 0.0, FRAC_PI_2, steps));
                Self::spun(ends.collect(), sides, 0.0)
            }
            Shape::Torus { radius, tube } => {
                Self::spun(arc(Vec2::X * radius, tube, PI, TAU, (sides / 2).clamp(4, 16)).collect(), sides, 0.1)
            }
            Shape::Lathe { ref profile } => Self::spun(points(profile)?, sides, CREASE_COSINE),
            Shape::Extrusion { ref outline, depth } => Self::extruded(points(outline)?, depth, work_left),
            Shape::Plane { size } => {
                let corners = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];
                let face = corners.map(|(x, z)| vec3(x * size[0].abs(), 0.0, z * size[1].abs()));
                Self { faces: vec![face.into()], ..Self::default() }
            }
        })
    }

    fn bevelled(half: Vec3, bevel: f32) -> Self {
        let bevel = bound(bevel, 0.0, half.min_element().max(0.0));
        // Where the face across `axis` ends, at the corner that has these signs.
        let corner = |signs: Vec3, axis: usize| signs * (half - bevel + Vec3::AXES[axis] * bevel);
        let quadrants = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let mut faces: Vec<Vec<Vec3>> = Vec::new();
        for [a, b, c] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let signs = |along: f32, (u, v): (f32, f32)| Vec3::AXES[a] * along + Vec3::AXES[b] * u + Vec3::AXES[c] * v;
            faces.extend([-1.0, 1.0].map(|along| quadrants.map(|quadrant| corner(signs(along, quadrant), a)).into()));
            for quadrant in quadrants.into_iter().filter(|_| bevel > 0.0) {
                let [from, to] = [-1.0, 1.0].map(|along| signs(along, quadrant));
                faces.push(vec![corner(from, b), corner(to, b), corner(to, c), corner(from, c)]);
                if a == 0 {
                    faces.extend([from, to].map(|signs| [0, 1, 2].map(|axis| corner(signs, axis)).into()));
                }
            }
        }
        faces.iter_mut().filter(|face| area(face).dot(face.iter().sum()) < 0.0).for_each(|face| face.reverse());
        Self { faces, ..Self::default() }
    }

    fn extruded(mut outline: Vec<Vec2>, depth: f32, work_left: &mut usize) -> Self {
        outline.dedup();
        if outline.len() > 1 && outline.first() == outline.last() {
            outline.pop();
        }
        if area(&Vec::from_iter(outline.iter().map(|point| point.extend(0.0)))).z < 0.0 {
            outline.reverse();
        }
        let (half, mut faces) = (depth.abs() / 2.0, Vec::new());
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            faces.push(vec![from.extend(-half), to.extend(-half), to.extend(half), from.extend(half)]);
        }
        let flat = Vec::from_iter(outline.iter().map(|point| egui::vec2(point.x, point.y)));
        triangulate(&flat, work_left, |[a, b, c]| {
            faces.push([a, b, c].map(|point| vec3(point.x, point.y, half)).into());
            faces.push([c, b, a].map(|point| vec3(point.x, point.y, -half)).into());
        });
        Self { faces, ..Self::default() }
    }

    fn spun(mut profile: Vec<Vec2>, sides: usize, crease_cosine: f32) -> Self {
        profile.iter_mut().for_each(|point| point.x = point.x.abs());
        profile.dedup();
        if profile.windows(2).map(|ends| (ends[0].x + ends[1].x) * (ends[1].y - ends[0].y)).sum::<f32>() < 0.0 {
            profile.reverse();
        }
        let mut skin = Self::default();
        for ends in profile.windows(2) {
            let (from, to) = (ends[0], ends[1]);
            if sides <= FACETED_SIDES {
                let face = |side| [(from, side), (from, side + 1), (to, side + 1), (to, side)];
                skin.faces
                    .extend((0..sides).map(|side| face(side).map(|(point, side)| spin(point, side, sides)).into()));
                continue;
            }
            let normal = -(to - from).perp().normalize_or_zero();
            match skin.rings.last_mut() {
                Some((_, before)) if before.dot(normal) > crease_cosine => *before = (*before + normal).normalize(),
                _ => skin.rings.push((from, normal)),
            }
            skin.rings.push((to, normal));
        }
        skin
    }
}

/// Half a step round, so that a four-sided shape's faces, and not its corners, lie along the axes.
fn spin(point: Vec2, side: usize, sides: usize) -> Vec3 {
    let (sin, cos) = (TAU * ((side % sides) as f32 + 0.5) / sides as f32).sin_cos();
    vec3(point.x * sin, point.y, point.x * cos)
}

/// A polygon's normal, twice as long as its area.
fn area(face: &[Vec3]) -> Vec3 {
    face.windows(2).map(|edge| (edge[0] - face[0]).cross(edge[1] - face[0])).sum()
}

/// Takes a skin from its own space to the mesh's.
struct Placement<'a> {
    part: &'a Part,
    linear: Mat3,
    at: Vec3,
    min: Vec3,
    size: Vec3,
}

impl<'a> Placement<'a> {
    /// `side` is -1 for the mirrored twin.
    fn new(part: &'a Part, skin: &Skin, side: f32) -> Self {
        let points = skin.faces.iter().flatten().copied().chain(skin.rings.iter().map(|(point, _)| point.extend(0.0)));
        let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let mirror = vec3(side, 1.0, 1.0);
        let linear = Mat3::from_diagonal(mirror) * Mat3::from_quat(part.rotation()) * Mat3::from_diagonal(part.scale);
        Self { part, linear, at: part.at * mirror, min, size: (max - min).max(Vec3::splat(1e-6)) }
    }

    /// The taper's scale at a point's height.
    fn girth(&self, point: Vec3) -> Vec3 {
        let [x, z] = self.part.taper.map(|top| 1.0.lerp(top, (point.y - self.min.y) / self.size.y).max(1e-3));
        vec3(x, 1.0, z)
    }

    fn position(&self, point: Vec3) -> Vec3 {
        self.at + self.linear * (point * self.girth(point))
    }

    fn add(&self, skin: &Skin, sides: usize, geometry: &mut Geometry) {
        let (color, glow) = (self.part.color.0, bound(self.part.glow, 0.0, 100.0));
        let vertex = |point: Vec3, normal: Vec3, uv: [f32; 2]| {
            let (position, normal) = (self.position(point).into(), normal.normalize_or(Vec3::Y).into());
            Vertex { position, normal, uv, color, glow }
        };
        let (handedness, first_index) = (self.linear.determinant().signum(), geometry.indices.len());
        for face in &skin.faces {
            let (first, facing) = (geometry.vertices.len() as u32, area(face));
            let normal = area(&Vec::from_iter(face.iter().map(|&point| self.position(point)))) * handedness;
            geometry.vertices.extend(face.iter().map(|&point| vertex(point, normal, self.uv(point, facing))));
            geometry
                .indices
                .extend((2..face.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
        }
        let (for_normals, stride) = (self.linear.inverse().transpose(), sides as u32 + 1);
        let lean = (vec3(self.part.taper[0], 1.0, self.part.taper[1]) - 1.0) / self.size.y;
        for (ring, &(point, normal)) in skin.rings.iter().enumerate() {
            let first = geometry.vertices.len() as u32;
            geometry.vertices.extend((0..=sides).map(|side| {
                let at = spin(point, side, sides);
                let normal = spin(normal, side, sides) / self.girth(at);
                let uv = [side as f32 / sides as f32, 1.0 - (at.y - self.min.y) / self.size.y];
                vertex(at, for_normals * (normal - Vec3::Y * normal.dot(at * lean)), uv)
            }));
            let Some(&(below, _)) = skin.rings[..ring].last().filter(|(below, _)| *below != point) else { continue };
            for high in first..first + stride - 1 {
                let low = high - stride;
                // A ring on the axis is a point, and has no edge to make a triangle from.
                let halves = [(below.x, [low, low + 1, high + 1]), (point.x, [low, high + 1, high])];
                geometry.indices.extend(halves.into_iter().filter(|half| half.0 > 1e-6).flat_map(|half| half.1));
            }
        }
        if handedness < 0.0 {
            geometry.indices[first_index..].reverse();
        }
    }

    /// A picture covers each side of the shape's bounds once, upright and the right way round.
    fn uv(&self, point: Vec3, facing: Vec3) -> [f32; 2] {
        let Vec3 { x, y, z } = (point - self.min) / self.size - 0.5;
        let (across, down) = match facing.abs().max_position() {
            0 => (-z * facing.x.signum(), -y),
            1 => (x, z * facing.y.signum()),
            _ => (x * facing.z.signum(), -y),
        };
        [across + 0.5, down + 0.5]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is right only if the surface is closed and faces outward, and its normals must agree.
    fn volume(part: Part) -> f32 {
        let mut geometry = Geometry::default();
        add(&[part], &mut geometry).unwrap();
        let Geometry { vertices, indices, .. } = geometry;
        let of_triangle = |corners: &[u32; 3]| {
            let corners = corners.map(|index| vertices[index as usize]);
            let [a, b, c] = corners.map(|vertex| Vec3::from(vertex.position));
            assert!(corners.iter().all(|vertex| area(&[a, b, c]).dot(vertex.normal.into()) > -1e-5));
            a.dot(b.cross(c)) / 6.0
        };
        indices.as_chunks().0.iter().map(of_triangle).sum()
    }

    #[test]
    fn each_solid_encloses_its_volume_however_it_is_placed() {
        let ell = [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0], [1.0, 1.0], [2.0, 1.0], [2.0, 0.0]];
        let solids = [
            (Part::cuboid(vec3(1.0, 2.0, 3.0)), 6.0),
            (Part::cuboid(vec3(1.0, 3.0, 1.0)).taper([0.0; 2]), 1.0),
            (Part::bevelled(Vec3::splat(2.0), 0.5), 1.0 + 6.0 * 0.5 + 12.0 * 0.125 + 8.0 * 0.125 / 6.0),
            (Part::wedge(vec3(1.0, 2.0, 3.0)), 3.0),
            (Part::cylinder(1.0, 2.0).sides(64), TAU),
            (Part::cylinder(1.0, 2.0).sides(4), 4.0),
            (Part::cylinder(1.0, 3.0).sides(64).taper([0.5; 2]), 1.75 * PI),
            (Part::cone(1.0, 3.0).sides(64), PI),
            (Part::sphere(1.0).sides(64), 4.0 / 3.0 * PI),
            (Part::capsule(1.0, 4.0).sides(64), 10.0 / 3.0 * PI),
            (Part::torus(2.0, 0.5).sides(64), PI * PI),
            (Part::lathe([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]).sides(64), PI),
            (Part::extrusion(ell, 2.0), 6.0),
        ];
        for (part, expected) in solids {
            let placed = part.clone().at(Vec3::ONE).turn_deg(vec3(10.0, 20.0, 30.0)).scale(vec3(-1.0, 2.0, 1.0));
            for (found, expected) in [(volume(part.clone()), expected), (volume(placed.mirrored()), 4.0 * expected)] {
                assert!((found / expected - 1.0).abs() < 0.03, "{part:?} holds {found}, not {expected}");
            }
        }
    }
}
