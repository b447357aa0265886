//! The one texture that holds every glyph, sprite and blurred glow.

use super::{
    affine::Affine,
    blur::blur,
    mesh::{Brush, Cover, Mesh},
};
use egui::{Color32, ColorImage, Rect, Vec2, vec2};
use std::collections::HashMap;

pub const ATLAS_SIDE: usize = 4096;

/// Names an image for as long as the atlas is not cleared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// By where the font rasterizer put it.
    Glyph([u16; 2]),
    /// By its number in the sprite cache.
    Sprite(usize),
}

#[derive(Clone, Copy)]
struct Placed {
    /// Where it is in the atlas.
    texels: Rect,
    /// What it covers, in the source image's texels.
    covers: Rect,
}

#[derive(Default)]
pub struct Atlas {
    /// By source and, for a glow, by its radius in quarters of an octave.
    placed: HashMap<(Source, Option<i32>), Placed>,
    cursor: [usize; 2],
    shelf_height: usize,
    pub overflowed: bool,
    /// Images that the GPU has yet to get, and where they go.
    pub uploads: Vec<([usize; 2], ColorImage)>,
}

impl Atlas {
    /// Draws an image. `to_px` maps its texels to pixels, and `image` is called if it is not yet here.
    pub fn draw(
        &mut self,
        mesh: &mut Mesh,
        source: Source,
        to_px: &Affine,
        brush: &Brush,
        image: impl Fn() -> ColorImage,
    ) {
        let whole = || {
            let image = image();
            let covers = Rect::from_min_size(Default::default(), size_of(&image));
            (image, covers)
        };
        if let Some(placed) = self.find((source, None), whole) {
            let sharpness = if matches!(source, Source::Sprite(_)) { to_px.scale().max(1.0) } else { 1.0 };
            placed.draw(mesh, to_px, sharpness, brush);
        }
    }

    /// Draws the light that spreads `glow` pixels around an image.
    pub fn draw_glow(
        &mut self,
        mesh: &mut Mesh,
        source: Source,
        to_px: &Affine,
        glow: f32,
        brush: &Brush,
        image: impl Fn() -> ColorImage,
    ) {
        let step = ((glow / to_px.scale()).log2() * 4.0).round().clamp(-8.0, 36.0) as i32;
        if let Some(placed) = self.find((source, Some(step)), || blur(&image(), (step as f32 / 4.0).exp2())) {
            placed.draw(mesh, to_px, 1.0, &brush.additive());
        }
    }

    fn find(&mut self, key: (Source, Option<i32>), make: impl FnOnce() -> (ColorImage, Rect)) -> Option<Placed> {
        if let Some(placed) = self.placed.get(&key) {
            return Some(*placed);
        }
        if self.overflowed {
            return None;
        }
        let (image, covers) = make();
        // A clear border keeps neighbours out of each other's filtering.
        let [width, height] = image.resolution().map(|side| side + 2);
        if self.cursor[0] + width > ATLAS_SIDE {
            self.cursor = [0, self.cursor[1] + std::mem::take(&mut self.shelf_height)];
        }
        self.overflowed = self.cursor[1] + height > ATLAS_SIDE;
        if self.overflowed {
            return None;
        }
        let mut bordered = ColorImage::filled([width, height], Color32::TRANSPARENT);
        for (y, row) in image.pixels().chunks(image.width()).enumerate() {
            bordered.pixels_mut()[(y + 1) * width + 1..][..row.len()].copy_from_slice(row);
        }
        let corner = egui::pos2(self.cursor[0] as f32 + 1.0, self.cursor[1] as f32 + 1.0);
        let placed = Placed { texels: Rect::from_min_size(corner, size_of(&image)), covers };
        self.uploads.push((self.cursor, bordered));
        self.placed.insert(key, placed);
        self.cursor[0] += width;
        self.shelf_height = self.shelf_height.max(height);
        Some(placed)
    }
}

impl Placed {
    fn draw(&self, mesh: &mut Mesh, to_px: &Affine, sharpness: f32, brush: &Brush) {
        let scale = self.covers.size() / self.texels.size();
        let to_px = to_px.after(&Affine::scaled(scale, self.covers.min.to_vec2() - self.texels.min.to_vec2() * scale));
        let corners = to_px.corners(self.texels.expand(0.5 / sharpness));
        mesh.patch(&corners, &Cover::Texels { field: to_px.inverse(), sharpness }, brush);
    }
}

pub fn size_of(image: &ColorImage) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}
