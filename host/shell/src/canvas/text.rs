//! Canvas text, rasterized at the size that it has on the screen.

use super::{
    Pen,
    affine::{Affine, length},
    atlas::{Atlas, Source},
    mesh::Mesh,
};
use crate::{
    bounds::{head, spend},
    fonts,
};
use egui::{
    Color32, Vec2,
    epaint::{
        FontColorTransferFunction,
        text::{Fonts, LayoutJob, TextOptions, ViewportKey},
    },
    vec2,
};
use keel_contracts::topics::canvas::{Align, Font};

const MAX_CHARS: usize = 4096;
const MAX_FRAME_BYTES: usize = 64 << 10;
/// Larger text is enlarged from this size.
const MAX_RASTER_PX: f32 = 384.0;

pub struct Text<'a> {
    pub text: &'a str,
    pub at: Vec2,
    pub size: f32,
    pub font: Font,
    pub align: Align,
}

pub struct Typesetter {
    fonts: Fonts,
    bytes_left: usize,
}

fn options() -> TextOptions {
    TextOptions {
        max_texture_side: 4096,
        color_transfer_function: FontColorTransferFunction::Off,
        font_hinting: false,
        ..TextOptions::default()
    }
}

impl Typesetter {
    pub fn new() -> Self {
        let fonts = Fonts::new(options(), fonts::definitions()).with_font_providers(vec![fonts::system()]);
        Self { fonts, bytes_left: 0 }
    }

    /// Starts a frame, and says whether the glyphs have been thrown away to make room.
    pub fn begin(&mut self) -> bool {
        let filled = self.fonts.font_atlas_fill_ratio();
        self.fonts.begin_pass(options(), ViewportKey::default());
        self.bytes_left = MAX_FRAME_BYTES;
        self.fonts.font_atlas_fill_ratio() < filled
    }

    pub fn draw(&mut self, mesh: &mut Mesh, atlas: &mut Atlas, pen: &Pen, text: &Text) {
        let (size_px, words) = (text.size * pen.to_px.scale(), head(text.text, MAX_CHARS));
        let has_room = self.fonts.font_atlas_fill_ratio() < 0.95;
        if !(has_room && (1.0..1e5).contains(&size_px) && spend(&mut self.bytes_left, words.len())) {
            return;
        }
        let raster_px = raster_size(size_px);
        let mut job = LayoutJob::simple(
            fonts::in_visual_order(words),
            fonts::id(text.font, raster_px),
            Color32::WHITE,
            f32::INFINITY,
        );
        job.halign = [egui::Align::Min, egui::Align::Center, egui::Align::Max][text.align as usize];
        let galley = self.fonts.with_pixels_per_point(1.0).layout_job(job);
        let glyphs = || {
            let glyphs = galley.rows.iter().flat_map(|row| row.glyphs.iter().map(move |glyph| (row.pos, glyph)));
            glyphs.filter(|(_, glyph)| !glyph.uv_rect.is_nothing())
        };
        let first_glyph = galley.rows.first().and_then(|row| row.glyphs.first());
        let baseline = first_glyph.map_or(raster_px, |glyph| glyph.pos.y);

        let unit = text.size / raster_px;
        let top = text.at - vec2(0.0, (baseline - fonts::CAP_HEIGHT * raster_px / 2.0) * unit);
        let to_canvas = Affine::scaled(Vec2::splat(unit), top);
        let mut to_px = pen.to_px.after(&to_canvas);
        // Upright text lands texel on pixel.
        if length(to_px.x - Vec2::X) < 0.03 && length(to_px.y - Vec2::Y) < 0.03 && to_px.x.y == 0.0 {
            to_px = Affine::scaled(Vec2::splat(1.0), to_px.origin.round());
        }
        let brush = &pen.brush(to_canvas.bounds(galley.mesh_bounds));
        let rasters = self.fonts.texture_atlas().image();
        for glow in [Some(pen.glow).filter(|glow| *glow > 0.0).map(Some), Some(None)].into_iter().flatten() {
            for (row, glyph) in glyphs() {
                let (min, max) = (glyph.uv_rect.min, glyph.uv_rect.max);
                let image = || {
                    rasters.region_by_pixels(min.map(usize::from), [0, 1].map(|axis| (max[axis] - min[axis]).into()))
                };
                let corner = (row.to_vec2() + glyph.pos.to_vec2() + glyph.uv_rect.offset).round();
                let to_px = &Affine { origin: to_px.apply(corner), ..to_px };
                match glow {
                    Some(glow) => atlas.draw_glow(mesh, Source::Glyph(min), to_px, glow, brush, image),
                    None => atlas.draw(mesh, Source::Glyph(min), to_px, brush, image),
                }
            }
        }
    }
}

/// Rounds a size, so that text that grows and shrinks keeps reusing the same few glyphs.
fn raster_size(size_px: f32) -> f32 {
    let step = match size_px {
        ..32.0 => 0.5,
        ..96.0 => 1.0,
        ..192.0 => 4.0,
        _ => 12.0,
    };
    ((size_px / step).round() * step).min(MAX_RASTER_PX)
}
