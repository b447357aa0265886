//! One frame's triangles. Everything on a canvas is convex patches, which are clipped here, so that
//! neither a clip, a blend mode nor an image ever needs a draw call of its own.

use super::affine::{self, Affine, cross};
use bytemuck::{Pod, Zeroable};
use egui::{Color32, Rect, Vec2, vec2};
use std::ops::Range;

const MAX_VERTICES: usize = 500_000;
/// How many times over a frame may paint the window.
const MAX_OVERDRAW: f32 = 48.0;
/// Past this many draw calls, the rest of a picture goes into its last one.
const MAX_BATCHES: usize = 48;
/// The pixels that a cheaper shader must save to be worth a draw call.
pub const BATCH_WORTH_PX: f32 = 24_000.0;
/// Farther than this from the window, `f32` cannot place an edge.
const MAX_COORDINATE_PX: f32 = 1e7;
/// An image that hangs farther out of the window is clipped, so that only what shows counts as overdraw.
const STAMP_MARGIN_PX: f32 = 256.0;
/// An outline that cuts nothing off.
const EVERYWHERE: [f32; 4] = [1e6, 1e6, 0.0, 0.0];

/// A fragment shader. Each can also draw what those before it draw, but a software rasterizer pays
/// for all of a shader on every pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shader {
    Flat,
    Edged,
    Textured,
    /// As `Textured`, but each vertex is a whole image, so it shares no batch with the others.
    Stamped,
}

/// One draw call.
#[derive(Clone, Debug)]
pub struct Batch {
    pub shader: Shader,
    /// Or vertices, if it is `Stamped`.
    pub indices: Range<u32>,
}

/// See `canvas.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: Vec2,
    field: Vec2,
    ramp: Vec2,
    outline: [f32; 4],
    light: [f32; 4],
    colors: [Color32; 2],
}

/// How a shape is coloured, and where it is cut off.
#[derive(Clone, Copy)]
pub struct Brush {
    /// Premultiplied, so that a colour with no alpha adds light.
    pub colors: [Color32; 2],
    /// From pixels to a point whose x, or whose length if `radial`, mixes the colours.
    pub ramp: Affine,
    pub radial: bool,
    pub clip: Rect,
}

impl Brush {
    pub fn faded(&self, opacity: f32) -> Self {
        if opacity >= 1.0 {
            return *self;
        }
        Self { colors: self.colors.map(|color| color.gamma_multiply(opacity.max(0.0))), ..*self }
    }

    pub fn tinted(&self, tint: Color32) -> Self {
        Self { colors: self.colors.map(|color| color * tint), ..*self }
    }

    pub fn additive(&self) -> Self {
        Self { colors: self.colors.map(Color32::additive), ..*self }
    }
}

/// A rounded box about the origin, in pixels. Discs and lines are rounded boxes too.
#[derive(Clone, Copy)]
pub struct Outline {
    pub half: Vec2,
    pub radius: f32,
    /// Zero fills it.
    pub half_stroke: f32,
    pub glow: f32,
}

/// Which of a patch's pixels are painted. Each `field` maps pixels to the cover's own coordinates.
#[derive(Clone, Copy)]
pub enum Cover {
    All,
    Inside {
        field: Affine,
        outline: Outline,
    },
    /// The light of one segment of a path. It fades across the ends, so that neighbours add up evenly.
    Light {
        field: Affine,
        half: Vec2,
        glow: f32,
    },
    /// Part of the atlas. `sharpness` is how many pixels a texel spans, or 1 to blend texels smoothly.
    Texels {
        field: Affine,
        sharpness: f32,
    },
}

/// An image that is placed and ready to be [stamped](Mesh::stamp) again.
pub struct Print {
    vertex: Vertex,
    bounds: Rect,
    area: f32,
}

/// A place in a [`Mesh`], between two pictures.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub vertices: usize,
    pub indices: usize,
    area_left_px: f32,
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub batches: Vec<Batch>,
    /// Batches before this one belong to earlier pictures.
    open_batch: usize,
    /// Pixels lately drawn with a dearer shader than they needed.
    wasted_px: f32,
    area_left_px: f32,
    window: Vec2,
    /// Whether images are coming in such numbers that they are worth a draw call of their own.
    pub is_stamping: bool,
    /// The latest image that went in as a stamp.
    pub last_print: Option<Print>,
    scratch: Vec<Vec2>,
}

impl Mesh {
    pub fn clear(&mut self, window: Vec2) {
        self.window = window;
        self.rewind(Mark { area_left_px: MAX_OVERDRAW * window.x * window.y, ..Mark::default() });
    }

    /// How far it has come.
    pub fn mark(&self) -> Mark {
        Mark { vertices: self.vertices.len(), indices: self.indices.len(), area_left_px: self.area_left_px }
    }

    /// Goes back to a mark, and forgets all its batches.
    pub fn rewind(&mut self, mark: Mark) {
        self.vertices.truncate(mark.vertices);
        self.indices.truncate(mark.indices);
        self.batches.clear();
        (self.open_batch, self.area_left_px) = (0, mark.area_left_px);
    }

    /// Ends a picture, and returns its batches.
    pub fn finish(&mut self) -> Vec<Batch> {
        let first = std::mem::replace(&mut self.open_batch, self.batches.len());
        self.batches[first..].to_vec()
    }

    /// Adds a picture from another mesh, with the batches that it had there.
    pub fn copy(&mut self, from: &Self, Range { start, end }: Range<Mark>, batches: &[Batch]) {
        let (now, indices) = (self.mark(), &from.indices[start.indices..end.indices]);
        self.vertices.extend_from_slice(&from.vertices[start.vertices..end.vertices]);
        self.indices.extend(indices.iter().map(|index| index - start.vertices as u32 + now.vertices as u32));
        self.area_left_px -= start.area_left_px - end.area_left_px;
        for Batch { shader, indices } in batches {
            let place = |mark: Mark| if *shader == Shader::Stamped { mark.vertices } else { mark.indices } as u32;
            let moved = |index: u32| index - place(start) + place(now);
            self.batch(*shader, moved(indices.start)..moved(indices.end), BATCH_WORTH_PX);
        }
    }

    /// Whether this frame has reached its limits.
    pub fn is_full(&self) -> bool {
        self.vertices.len() >= MAX_VERTICES || self.area_left_px <= 0.0
    }

    /// Adds a convex polygon, in pixels.
    pub fn patch(&mut self, corners: &[Vec2], cover: &Cover, brush: &Brush) {
        let mut bounds = Rect::NOTHING;
        for corner in corners {
            if !(corner.x.abs() < MAX_COORDINATE_PX && corner.y.abs() < MAX_COORDINATE_PX) {
                return;
            }
            bounds.extend_with(corner.to_pos2());
        }
        let clip = brush.clip;
        if self.is_full() || !clip.intersects(bounds) {
            return;
        }
        if clip.contains_rect(bounds) {
            return self.fan(corners, cover, brush);
        }
        let mut kept = std::mem::take(&mut self.scratch);
        kept.clear();
        kept.extend_from_slice(corners);
        for (point, inward) in [(clip.min, Vec2::X), (clip.min, Vec2::Y), (clip.max, -Vec2::X), (clip.max, -Vec2::Y)] {
            cut(&mut kept, point.to_vec2(), inward);
        }
        self.fan(&kept, cover, brush);
        self.scratch = kept;
    }

    /// Adds a part of the atlas. Glyphs and sprites come in thousands, and most need no clipping, so their corners are
    /// written straight out.
    #[inline]
    pub fn image(&mut self, texels: Rect, to_px: &Affine, sharpness: f32, brush: &Brush) {
        let fields = affine::corners(texels);
        let (corners, area) = (to_px.corners(texels), cross(to_px.x, to_px.y).abs() * texels.area());
        if self.is_stamping && brush.colors[0] == brush.colors[1] {
            let [position, right, _, below] = corners;
            let vertex = Vertex {
                position,
                field: right - position,
                ramp: below - position,
                outline: [texels.min.x, texels.min.y, texels.width(), texels.height()],
                light: [0.0, 0.0, sharpness, 0.0],
                colors: brush.colors,
            };
            let is_finite = corners.iter().all(|corner| corner.is_finite());
            let print = Print { vertex, bounds: Rect::from_points(&corners.map(Vec2::to_pos2)), area };
            if is_finite && self.stamp(&print, brush.clip, [(Vec2::ZERO, brush.colors[0])]) == 1 {
                self.last_print = Some(print);
                return;
            }
        }
        let is_whole = corners.iter().fold(true, |all, corner| all & brush.clip.contains(corner.to_pos2()));
        if !is_whole || area == 0.0 || self.is_full() {
            return self.patch(&corners, &Cover::Texels { field: to_px.inverse(), sharpness }, brush);
        }
        let (first, start) = (self.vertices.len() as u32, self.indices.len() as u32);
        let (light, colors) = ([0.0, 0.0, sharpness, f32::from(brush.radial)], brush.colors);
        self.vertices.extend(corners.iter().zip(&fields).map(|(&position, &field)| Vertex {
            position,
            field,
            ramp: brush.ramp.apply(position),
            outline: EVERYWHERE,
            light,
            colors,
        }));
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
        self.area_left_px -= area;
        self.batch(Shader::Textured, start..start + 6, area);
    }

    /// Adds copies of a print, each moved by some pixels and in a colour of its own, as far as the first that cannot be a
    /// stamp, and says how many it added. Only the window's edge can cut a stamp.
    #[inline]
    pub fn stamp(&mut self, print: &Print, clip: Rect, copies: impl IntoIterator<Item = (Vec2, Color32)>) -> usize {
        if self.batches.len() >= MAX_BATCHES || self.is_full() {
            return 0;
        }
        let (window, first) = (Rect::from_min_size(Default::default(), self.window), self.vertices.len());
        let room = if clip.contains_rect(window) { window.expand(STAMP_MARGIN_PX) } else { clip };
        let shifts = Rect::from_min_max(room.min - print.bounds.min.to_vec2(), room.max - print.bounds.max.to_vec2());
        let most = (MAX_VERTICES - first).min((self.area_left_px / print.area).ceil() as usize);
        let model = print.vertex;
        for (shift, color) in copies.into_iter().take(most).take_while(|(shift, _)| shifts.contains(shift.to_pos2())) {
            self.vertices.push(Vertex { position: model.position + shift, colors: [color; 2], ..model });
        }
        let count = self.vertices.len() - first;
        if count > 0 {
            let area = count as f32 * print.area;
            self.area_left_px -= area;
            self.batch(Shader::Stamped, first as u32..(first + count) as u32, area);
        }
        count
    }

    fn fan(&mut self, corners: &[Vec2], cover: &Cover, brush: &Brush) {
        let per_px = |glow: f32| if glow > 0.0 { 1.0 / glow } else { 0.0 };
        let (shader, field, outline, [glow, half_length, sharpness]) = match *cover {
            Cover::All => (Shader::Flat, Affine::ZERO, EVERYWHERE, [0.0; 3]),
            Cover::Inside { field, outline: Outline { half, radius, half_stroke, glow } } => {
                (Shader::Edged, field, [half.x, half.y, radius, half_stroke], [per_px(glow), 0.0, 0.0])
            }
            Cover::Light { field, half, glow } => {
                (Shader::Edged, field, [MAX_COORDINATE_PX, half.y, 0.0, 0.0], [per_px(glow), half.x, 0.0])
            }
            Cover::Texels { field, sharpness } => (Shader::Textured, field, EVERYWHERE, [0.0, 0.0, sharpness]),
        };
        let (first, mut area) = (self.vertices.len() as u32, 0.0);
        for index in 2..corners.len() {
            area += cross(corners[index - 1] - corners[0], corners[index] - corners[0]).abs() / 2.0;
        }
        if area == 0.0 {
            return;
        }
        let (light, colors) = ([glow, half_length, sharpness, f32::from(brush.radial)], brush.colors);
        for &position in corners {
            let (field, ramp) = (field.apply(position), brush.ramp.apply(position));
            self.vertices.push(Vertex { position, field, ramp, outline, light, colors });
        }
        let start = self.indices.len() as u32;
        for index in 2..corners.len() as u32 {
            self.indices.extend_from_slice(&[first, first + index - 1, first + index]);
        }
        self.area_left_px -= area;
        self.batch(shader, start..self.indices.len() as u32, area);
    }

    #[inline]
    fn batch(&mut self, shader: Shader, indices: Range<u32>, area_px: f32) {
        let crowded = self.batches.len() >= MAX_BATCHES;
        if let Some(last) = self.batches[self.open_batch..].last_mut() {
            self.wasted_px = if last.shader == shader { 0.0 } else { self.wasted_px + area_px };
            let joins = match [last.shader, shader].map(|shader| shader == Shader::Stamped) {
                [false, false] => crowded || last.shader >= shader && self.wasted_px < BATCH_WORTH_PX,
                [is_last_stamped, is_stamped] => is_last_stamped && is_stamped,
            };
            if joins {
                (last.shader, last.indices.end) = (last.shader.max(shader), indices.end);
                return;
            }
        }
        self.wasted_px = 0.0;
        self.batches.push(Batch { shader, indices });
    }

    /// Adds a rounded box. `frame` has axes of unit length. The middle of a large box, where no edge
    /// is near, is drawn flat or, inside a stroke, not at all.
    pub fn rounded_box(&mut self, frame: &Affine, mut outline: Outline, brush: &Brush) {
        // Something thinner than a pixel is drawn a pixel wide, and fainter.
        let opacity = if outline.half_stroke > 0.0 {
            let thickness = 2.0 * outline.half_stroke;
            outline.half_stroke = outline.half_stroke.max(0.5);
            thickness
        } else {
            let thickness = (2.0 * outline.half).min(Vec2::splat(1.0));
            outline.half = outline.half.max(Vec2::splat(0.5));
            thickness.x * thickness.y
        };
        let brush = &brush.faded(opacity);
        outline.radius = outline.radius.min(outline.half.min_elem());
        let reach = outline.half_stroke + outline.glow.max(0.5);
        let cover = &Cover::Inside { field: frame.inverse(), outline };
        let about_origin = |half: Vec2| frame.corners(Rect::from_min_max((-half).to_pos2(), half.to_pos2()));
        let outer = about_origin(outline.half + Vec2::splat(reach));
        let filled = outline.half_stroke == 0.0;
        let middle = outline.half - Vec2::splat(0.3 * outline.radius + if filled { 1.0 } else { reach });
        if middle.min_elem() < 8.0 || middle.x * middle.y < if filled { BATCH_WORTH_PX / 4.0 } else { 256.0 } {
            return self.patch(&outer, cover, brush);
        }
        let inner = about_origin(middle);
        if filled {
            self.patch(&inner, &Cover::All, brush);
        }
        for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.patch(&[outer[from], outer[to], inner[to], inner[from]], cover, brush);
        }
    }
}

/// Keeps the part of a convex polygon on the `inward` side of the line through `point`.
pub fn cut(polygon: &mut Vec<Vec2>, point: Vec2, inward: Vec2) {
    let count = polygon.len();
    for index in 0..count {
        let (from, to) = (polygon[index], polygon[(index + 1) % count]);
        let depths = vec2((from - point).dot(inward), (to - point).dot(inward));
        if depths.x >= 0.0 {
            polygon.push(from);
        }
        // Always from the inside out, so that patches that share an edge cut it at the very same point.
        if depths.x > 0.0 && depths.y < 0.0 {
            polygon.push(from + (to - from) * (depths.x / (depths.x - depths.y)));
        } else if depths.x < 0.0 && depths.y > 0.0 {
            polygon.push(to + (from - to) * (depths.y / (depths.y - depths.x)));
        }
    }
    polygon.drain(..count);
}
