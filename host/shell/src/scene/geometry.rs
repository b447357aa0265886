//! Triangles, ready for the GPU.

use super::Image;
use bytemuck::{Pod, Zeroable};
use keel_contracts::{
    glam::{Vec3, Vec4},
    topics::scene::Triangles,
};
use std::{ops::Range, rc::Rc};

/// The most in one mesh.
pub const MAX_VERTICES: usize = 1_000_000;
pub const MAX_INDICES: usize = 3 * MAX_VERTICES;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// sRGB.
    pub color: [u8; 4],
    pub glow: f32,
}

/// The joints that move a model's vertex. A rigid node is a single joint.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone, Copy, Default)]
pub struct Sphere {
    pub center: Vec3,
    pub radius: f32,
}

impl Sphere {
    /// One that holds all of these, though not the smallest.
    pub fn around(spheres: impl Iterator<Item = Self> + Clone) -> Self {
        let corners = spheres.clone().map(|sphere| (sphere.center - sphere.radius, sphere.center + sphere.radius));
        let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let center = min.midpoint(max);
        Self {
            center,
            radius: spheres.map(|sphere| sphere.center.distance(center) + sphere.radius).fold(0.0, f32::max),
        }
    }

    pub fn point(center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), radius: 0.0 }
    }
}

/// A model's own material. Its colours are linear.
pub struct Finish {
    pub color: Vec4,
    pub emissive: Vec3,
    pub metal: f32,
    pub roughness: f32,
    /// Colour, metal and roughness, emissive, and normals.
    pub maps: [Option<Rc<Image>>; 4],
    pub transparent: bool,
    /// The opacity below which there is a hole.
    pub cutoff: Option<f32>,
    pub two_sided: bool,
}

/// Triangles that share a material.
pub struct Piece {
    pub indices: Range<u32>,
    pub finish: Option<Finish>,
}

#[derive(Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    /// One for each vertex of a model, and otherwise none.
    pub weights: Vec<Weights>,
    pub indices: Vec<u32>,
    pub pieces: Vec<Piece>,
    pub bounds: Sphere,
}

impl Geometry {
    /// Adds triangles, and returns which of their vertices each new vertex is.
    pub fn append(
        &mut self,
        Triangles { positions, normals, uvs, colors, indices }: &Triangles,
    ) -> Result<Vec<u32>, String> {
        let count = positions.len();
        for (name, given) in [("normals", normals.len()), ("uvs", uvs.len()), ("colors", colors.len())] {
            if given != 0 && given != count {
                return Err(format!("it has {count} positions but {given} {name}"));
            }
        }
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return Err(format!("it has {count} vertices, and a triangle uses vertex {index}"));
        }
        if !positions.iter().chain(normals).all(|vector| vector.is_finite()) {
            return Err("a position or a normal is not a number".to_owned());
        }
        let in_order = |count: usize| Vec::from_iter(0..count as u32);
        let mut corners = if indices.is_empty() { in_order(count) } else { indices.clone() };
        corners.truncate(corners.len() / 3 * 3);
        // Flat faces cannot share vertices.
        let (sources, corners) =
            if normals.is_empty() { (corners.clone(), in_order(corners.len())) } else { (in_order(count), corners) };
        if self.vertices.len() + sources.len() > MAX_VERTICES || self.indices.len() + corners.len() > MAX_INDICES {
            return Err(format!("it has over {MAX_VERTICES} vertices or triangles"));
        }
        let first = self.vertices.len() as u32;
        self.indices.extend(corners.iter().map(|corner| first + corner));
        self.vertices.extend(sources.iter().enumerate().map(|(place, &source)| {
            let source = source as usize;
            let normal = normals.get(source).copied().unwrap_or_else(|| {
                let [a, b, c] = [0, 1, 2].map(|corner| positions[sources[place / 3 * 3 + corner] as usize]);
                (b - a).cross(c - a)
            });
            Vertex {
                position: positions[source].into(),
                normal: normal.normalize_or(Vec3::Y).into(),
                uv: uvs.get(source).copied().unwrap_or_default(),
                color: colors.get(source).copied().unwrap_or_default().0,
                glow: 0.0,
            }
        }));
        Ok(sources)
    }

    /// Makes a piece of the triangles added since the last one.
    pub fn end_piece(&mut self, finish: Option<Finish>) {
        let start = self.pieces.last().map_or(0, |piece| piece.indices.end);
        self.pieces.push(Piece { indices: start..self.indices.len() as u32, finish });
    }

    /// As one piece, with its bounds.
    pub fn whole(mut self) -> Self {
        self.end_piece(None);
        Self { bounds: Sphere::around(self.vertices.iter().map(|vertex| Sphere::point(vertex.position))), ..self }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.vertices) + size_of_val(&*self.weights) + size_of_val(&*self.indices)
    }
}
