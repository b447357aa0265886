//! Turns canvases into triangles and atlas images. It needs no GPU.

mod affine;
mod atlas;
mod blur;
mod landmarks;
mod mesh;
mod path;
mod pen;
mod reuse;
mod sprites;
mod text;

use crate::{
    assets::Assets,
    bounds::{bound, spend},
    fonts::ink,
};
use affine::{Affine, length};
pub use atlas::ATLAS_SIDE;
use atlas::Atlas;
use egui::{Rect, Vec2, vec2};
use keel_contracts::topics::canvas::{Canvas, Color, Form, Image, Paint, Point, Shape, Stamp};
pub use landmarks::{Landmark, landmarks};
pub use mesh::{BATCH_WORTH_PX, Batch, Mark, Shader};
use mesh::{Mesh, Outline};
use path::Path;
pub use path::triangulate;
use pen::Pen;
use sprites::Sprites;
use std::f32::consts::{FRAC_PI_2, TAU};
use text::{Text, Typesetter};

const STAMPS_WORTH_A_CALL: usize = 64;
const MAX_DEPTH: usize = 32;
const MAX_FRAME_SHAPES: usize = 100_000;
const MAX_FRAME_POINTS: usize = 200_000;
const MAX_FRAME_FILL_WORK: usize = 20_000_000;

/// What canvases may refer to.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    /// Each child world's canvases, from back to front.
    pub surfaces: &'a [(String, Vec<Canvas>)],
    pub assets: Assets<'a>,
    pub asset_generation: u64,
}

/// Builds each frame's mesh, and keeps glyphs and sprites between frames.
pub struct Tessellator {
    pub mesh: Mesh,
    pub atlas: Atlas,
    typesetter: Typesetter,
    sprites: Sprites,
    asset_generation: u64,
    shapes_left: usize,
    points_left: usize,
    fill_work_left: usize,
    /// The end of the pictures that may be kept for another frame, and the shapes, points and fill work that they left.
    kept: Option<(Mark, [usize; 3])>,
    /// Whether a child world has been drawn, which changes while the canvas that shows it does not.
    is_fleeting: bool,
    tracings: reuse::Tracings,
}

impl Tessellator {
    pub fn new() -> Self {
        let (mesh, atlas, sprites, asset_generation, shapes_left, points_left, fill_work_left) = Default::default();
        let (typesetter, kept, is_fleeting) = (Typesetter::new(), None, false);
        Self {
            mesh,
            atlas,
            typesetter,
            sprites,
            asset_generation,
            shapes_left,
            points_left,
            fill_work_left,
            kept,
            is_fleeting,
            tracings: Default::default(),
        }
    }

    /// Starts a frame. If it `may_resume`, and the pictures that were [kept](Self::keep) are still good, it goes on
    /// from their end, and answers with that.
    pub fn begin(&mut self, window: Vec2, library: Library, may_resume: bool) -> Option<Mark> {
        let stale = self.sprites.is_full() || self.asset_generation != library.asset_generation;
        if stale {
            (self.sprites, self.asset_generation) = (Sprites::default(), library.asset_generation);
        }
        if self.typesetter.begin() || stale || self.atlas.overflowed {
            (self.atlas, self.kept) = (Atlas::default(), None);
        }
        if let Some((mark, left)) = self.kept.filter(|_| may_resume) {
            self.mesh.rewind(mark);
            [self.shapes_left, self.points_left, self.fill_work_left] = left;
            return Some(mark);
        }
        self.tracings.turn_over(&mut self.mesh, self.kept.is_some());
        self.mesh.clear(window);
        (self.shapes_left, self.points_left) = (MAX_FRAME_SHAPES, MAX_FRAME_POINTS);
        (self.fill_work_left, self.kept, self.is_fleeting) = (MAX_FRAME_FILL_WORK, None, false);
        None
    }

    /// Keeps this frame's pictures so far.
    pub fn keep(&mut self) {
        let mark = self.mesh.mark();
        self.mesh.rewind(mark);
        self.kept = (!self.is_fleeting).then_some((mark, self.left()));
    }

    fn left(&self) -> [usize; 3] {
        [self.shapes_left, self.points_left, self.fill_work_left]
    }

    /// Fits canvases into a rectangle of pixels, and returns the draw calls that show them.
    pub fn picture(
        &mut self,
        canvases: &[Canvas],
        into: Rect,
        clip: Rect,
        opacity: f32,
        library: Library,
    ) -> Vec<Batch> {
        self.fit(canvases, into, &Pen::new(clip, opacity), library);
        self.mesh.finish()
    }

    fn fit(&mut self, canvases: &[Canvas], into: Rect, pen: &Pen, library: Library) {
        for canvas in canvases {
            if !spend(&mut self.shapes_left, 1) {
                return;
            }
            let size = Vec2::from(canvas.size);
            let transform = Affine::fitting(size, into);
            let pen = pen.within(&transform, Some(rect([0.0; 2], canvas.size)), 1.0);
            if let Some(pen) = pen.filter(|_| size.x > 0.0 && size.y > 0.0) {
                self.shapes(&canvas.shapes, &pen, library);
            }
        }
    }

    fn shapes(&mut self, shapes: &[Shape], pen: &Pen, library: Library) {
        for shape in shapes {
            if pen.depth > MAX_DEPTH || self.mesh.is_full() || !spend(&mut self.shapes_left, 1) {
                return;
            }
            self.shape(&shape.form, &pen.styled(shape), library);
        }
    }

    fn shape(&mut self, form: &Form, pen: &Pen, library: Library) {
        match *form {
            Form::Rect { at, size, radius } => self.rounded_box(rect(at, size), radius, pen),
            Form::Circle { center, radius } => self.rounded_box(disc(center, radius), radius, pen),
            Form::Arc { center, radius, sweep_radians, .. } if sweep_radians.abs() >= TAU => {
                self.rounded_box(disc(center, radius), radius, pen);
            }
            Form::Arc { center, radius, from_radians, sweep_radians } => {
                let slice = pen.half_stroke == 0.0;
                let rim = arc(center.into(), radius, from_radians, sweep_radians, pen);
                self.path(rim.chain(slice.then_some(center.into())).collect(), slice, disc(center, radius), pen);
            }
            Form::Line { from, to } => self.line(from.into(), to.into(), pen),
            Form::Polyline(ref points) | Form::Polygon(ref points) => {
                let points: Vec<Vec2> = points.iter().map(Vec2::from).collect();
                let bounds =
                    points.iter().fold(Rect::NOTHING, |bounds, point| bounds | Rect::from_pos(point.to_pos2()));
                self.path(points, matches!(form, Form::Polygon(_)), bounds, pen);
            }
            Form::Text { ref text, at, size, font, align } => {
                let text = Text { text, at: at.into(), size, font, align };
                self.typesetter.draw(&mut self.mesh, &mut self.atlas, pen, &text);
            }
            Form::Sprite { ref image, at, size } => {
                let Some((number, image)) = self.sprites.get(image, library.assets) else { return };
                let to_px = pen.to_px.after(&Affine::scaled(Vec2::from(size) / atlas::size_of(image), at.into()));
                self.atlas.draw_sprite(&mut self.mesh, (number, image), &to_px, pen.glow, &pen.brush(rect(at, size)));
            }
            Form::Stamps { ref image, ref stamps } => self.stamps(image, stamps, pen, library),
            Form::World { ref name, at, size } => {
                self.is_fleeting = true;
                // A child's own child worlds are not this world's, so they get no surfaces.
                if let Some((_, canvases)) = library.surfaces.iter().find(|surface| surface.0 == *name) {
                    self.fit(canvases, rect(at, size), pen, Library { surfaces: &[], ..library });
                }
            }
            Form::Group { ref shapes, ref transform, clip, opacity } => {
                if let Some(pen) = pen.within(&transform.into(), clip.map(|[at, size]| rect(at, size)), opacity) {
                    self.shapes(shapes, &pen, library);
                }
            }
        }
    }

    fn stamps(&mut self, image: &Image, stamps: &[Stamp], pen: &Pen, library: Library) {
        let Some(sprite) = self.sprites.get(image, library.assets) else { return };
        let mut stamps = &stamps[..stamps.len().min(self.shapes_left)];
        self.shapes_left -= stamps.len();
        let is_solid = matches!(pen.paint, Paint::Solid(_));
        // Only a gradient needs to know where they all are.
        let middles = stamps.iter().filter(|_| !is_solid).map(|stamp| Rect::from_pos(stamp.center.into()));
        let plain = pen.brush(middles.fold(Rect::NOTHING, Rect::union));
        let per_texel = Vec2::splat(1.0) / atlas::size_of(sprite.1);
        self.mesh.is_stamping = stamps.len() >= STAMPS_WORTH_A_CALL;
        while let Some(&Stamp { center, size, radians, tint }) = stamps.split_off_first() {
            let frame = Affine::along(if radians == 0.0 { Vec2::X } else { Vec2::angled(radians) }, center.into());
            let own = frame.after(&Affine::scaled(Vec2::from(size) * per_texel, Vec2::from(size) * -0.5));
            self.atlas.draw_sprite(&mut self.mesh, sprite, &pen.to_px.after(&own), pen.glow, &plain.tinted(ink(tint)));

            // In a crowd, most stamps differ from the one before only in their place and their tint.
            let Some(print) = self.mesh.last_print.take().filter(|_| is_solid && pen.glow == 0.0) else { continue };
            let (to_px, color) = (pen.to_px, plain.colors[0]);
            let from_px = to_px.apply(center.into());
            let copies = stamps.iter().take_while(|next| (next.size, next.radians) == (size, radians)).map(|next| {
                let color = if next.tint == Color::WHITE { color } else { color * ink(next.tint) };
                (to_px.apply(next.center.into()) - from_px, color)
            });
            stamps = &stamps[self.mesh.stamp(&print, pen.clip, copies)..];
        }
        self.mesh.is_stamping = false;
    }

    fn rounded_box(&mut self, bounds: Rect, radius: f32, pen: &Pen) {
        if !(bounds.is_finite() && bounds.is_positive()) {
            return;
        }
        let (to_px, radius) = (&pen.to_px, bound(radius, 0.0, bounds.size().min_elem() / 2.0));
        let scale = vec2(length(to_px.x), length(to_px.y));
        let square = to_px.x.dot(to_px.y).abs() < 1e-3 * scale.x * scale.y;
        if to_px.is_similar() || square && radius == 0.0 {
            let frame =
                Affine { x: to_px.x / scale.x, y: to_px.y / scale.y, origin: to_px.apply(bounds.center().to_vec2()) };
            let (half, radius) = (bounds.size() * scale / 2.0, radius * scale.x);
            let outline = Outline { half, radius, half_stroke: pen.half_stroke, glow: pen.glow };
            return self.mesh.rounded_box(&frame, outline, &pen.brush(bounds));
        }
        // A squashed or sheared box has no cheap distance function.
        let corners = affine::corners(bounds.shrink(radius)).into_iter().zip([2.0, 3.0, 0.0, 1.0]);
        let points = corners.flat_map(|(center, quarter)| arc(center, radius, quarter * FRAC_PI_2, FRAC_PI_2, pen));
        self.path(points.collect(), true, bounds, pen);
    }

    fn line(&mut self, from: Vec2, to: Vec2, pen: &Pen) {
        let brush = pen.brush(Rect::from_two_pos(from.to_pos2(), to.to_pos2()));
        let (from, to, radius) = (pen.to_px.apply(from), pen.to_px.apply(to), pen.half_stroke);
        let length = length(to - from);
        let frame = Affine::along(if length > 1e-3 { (to - from) / length } else { Vec2::X }, (from + to) / 2.0);
        let outline = Outline { half: vec2(length / 2.0 + radius, radius), radius, half_stroke: 0.0, glow: pen.glow };
        self.mesh.rounded_box(&frame, outline, &brush);
    }

    fn path(&mut self, mut points: Vec<Vec2>, closed: bool, bounds: Rect, pen: &Pen) {
        let shows = pen.to_px.bounds(bounds).expand(pen.glow + pen.half_stroke + 1.0).intersects(pen.clip);
        if !(shows && spend(&mut self.points_left, points.len())) {
            return;
        }
        points.iter_mut().for_each(|point| *point = pen.to_px.apply(*point));
        let (Some(path), brush) = (Path::new(points, closed), pen.brush(bounds)) else { return };
        if pen.glow > 0.0 {
            path.light(&mut self.mesh, pen.half_stroke, pen.glow, &brush);
        }
        if pen.half_stroke > 0.0 {
            path.stroke(&mut self.mesh, pen.half_stroke, &brush);
        } else if closed {
            path.fill(&mut self.mesh, &brush, &mut self.fill_work_left);
        }
    }
}

/// Each piece of text among these shapes.
pub fn texts(shapes: &[Shape]) -> impl Iterator<Item = &str> {
    let mut open = vec![shapes.iter()];
    std::iter::from_fn(move || {
        loop {
            match open.last_mut()?.next().map(|shape| &shape.form) {
                Some(Form::Text { text, .. }) => return Some(text.as_str()),
                Some(Form::Group { shapes, .. }) => open.push(shapes.iter()),
                Some(_) => {}
                None => _ = open.pop(),
            }
        }
    })
}

fn rect(at: Point, size: Point) -> Rect {
    Rect::from_two_pos(at.into(), egui::Pos2::from(at) + size.into())
}

fn disc(center: Point, radius: f32) -> Rect {
    Rect::from_center_size(center.into(), Vec2::splat(2.0 * radius))
}

/// Points along a circle, close enough together to stay within a fifth of a pixel of it.
fn arc(center: Vec2, radius: f32, from: f32, sweep: f32, pen: &Pen) -> impl Iterator<Item = Vec2> + use<> {
    let radius_px = radius * length(pen.to_px.x).max(length(pen.to_px.y));
    let steps = bound((sweep.abs() * (radius_px / 1.6).sqrt()).ceil(), 1.0, 128.0);
    (0..=steps as usize).map(move |step| center + radius * Vec2::angled(from + sweep * step as f32 / steps))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw_calls(count: usize) -> usize {
        let art = Image::pixels(&["#"], &[('#', Color::WHITE)]);
        let shapes = (0..count).map(|index| match index % 5 {
            0 => Shape::circle([50.0, 50.0], 4.0).glow(4.0).additive(),
            1 => Shape::text("A", [20.0, 20.0], 12.0),
            2 => Shape::polygon([[0.0, 0.0], [9.0, 2.0], [3.0, 9.0]]).clip([0.0; 2], [5.0; 2]),
            3 => Shape::sprite(art.clone(), [5.0; 2], [8.0; 2]),
            _ => Shape::line([0.0; 2], [9.0; 2], 1.0),
        });
        let library = Library { surfaces: &[], assets: &|_| Err(String::new()), asset_generation: 0 };
        let (mut tessellator, window) = (Tessellator::new(), rect([0.0; 2], [1280.0, 720.0]));
        tessellator.begin(window.size(), library, false);
        let batches = tessellator.picture(&[Canvas::new([1280.0, 720.0]).with(shapes)], window, window, 1.0, library);
        assert!(tessellator.mesh.vertices.len() >= 4 * count);
        batches.len()
    }

    #[test]
    fn draw_calls_do_not_grow_with_the_shapes() {
        assert_eq!((draw_calls(10), draw_calls(10_000)), (2, 2));
    }
}
