//! The one texture that holds every glyph, sprite and blurred glow.

use super::{
    affine::Affine,
    blur::blur,
    mesh::{Brush, Mesh},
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
    /// From there to the source image's texels.
    to_source: Affine,
}

/// A source and, for a glow, its radius in quarters of an octave.
type Key = (Source, Option<i32>);

#[derive(Default)]
pub struct Atlas {
    placed: HashMap<Key, Placed>,
    /// It spares a run of one image from being hashed.
    last: Option<(Key, Placed)>,
    cursor: [usize; 2],
    shelf_height: usize,
    pub overflowed: bool,
    /// Images that the GPU has yet to get, and where they go.
    pub uploads: Vec<([usize; 2], ColorImage)>,
}

impl Atlas {
    /// Draws an image. `to_px` maps its texels to pixels, and `image` is called if it is not yet here.
    #[inline]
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

    /// Draws an image of the sprite cache, over its glow.
    #[inline]
    pub fn draw_sprite(
        &mut self,
        mesh: &mut Mesh,
        (number, image): (usize, &ColorImage),
        to_px: &Affine,
        glow: f32,
        brush: &Brush,
    ) {
        if glow > 0.0 {
            self.draw_glow(mesh, Source::Sprite(number), to_px, glow, brush, || image.clone());
        }
        self.draw(mesh, Source::Sprite(number), to_px, brush, || image.clone());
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

    #[inline]
    fn find(&mut self, key: Key, make: impl FnOnce() -> (ColorImage, Rect)) -> Option<&Placed> {
        if self.last.as_ref().is_none_or(|(last, _)| *last != key) {
            self.last = self.placed.get(&key).copied().or_else(|| self.place(key, make)).map(|placed| (key, placed));
        }
        self.last.as_ref().map(|(_, placed)| placed)
    }

    /// `make` gives an image, and what it covers in the source image's texels.
    #[cold]
    fn place(&mut self, key: Key, make: impl FnOnce() -> (ColorImage, Rect)) -> Option<Placed> {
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
        let (texels, scale) = (Rect::from_min_size(corner, size_of(&image)), covers.size() / size_of(&image));
        let placed =
            Placed { texels, to_source: Affine::scaled(scale, covers.min.to_vec2() - corner.to_vec2() * scale) };
        self.uploads.push((self.cursor, bordered));
        self.placed.insert(key, placed);
        self.cursor[0] += width;
        self.shelf_height = self.shelf_height.max(height);
        Some(placed)
    }
}

impl Placed {
    #[inline]
    fn draw(&self, mesh: &mut Mesh, to_px: &Affine, sharpness: f32, brush: &Brush) {
        mesh.image(self.texels.expand(0.5 / sharpness), &to_px.after(&self.to_source), sharpness, brush);
    }
}

pub fn size_of(image: &ColorImage) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}
