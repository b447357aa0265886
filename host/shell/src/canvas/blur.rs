//! Blurs an image into its glow, at no more resolution than a blur needs.

use egui::{Color32, ColorImage, Rect, pos2, vec2};

/// The kernel's half width, in texels of the result.
const REACH: usize = 6;
const MAX_SIDE: f32 = 128.0;

/// The glow of `image` out to `radius` texels, and the rectangle of `image`'s texels that it covers.
pub fn blur(image: &ColorImage, radius: f32) -> (ColorImage, Rect) {
    let source = image.resolution();
    let texel = (radius / REACH as f32).max(source[0].max(source[1]) as f32 / MAX_SIDE);
    let [width, height] = source.map(|side| (side as f32 / texel).ceil() as usize + 2 * REACH);

    // Each source texel spreads its light over the cells that it overlaps.
    let overlaps = |at: usize| {
        let (from, to) = (at as f32 / texel, (at + 1) as f32 / texel);
        (from as usize..to.ceil() as usize)
            .map(move |cell| (cell + REACH, to.min(cell as f32 + 1.0) - from.max(cell as f32)))
    };
    let mut light = vec![[0.0; 4]; width * height];
    for (index, pixel) in image.pixels().iter().enumerate().filter(|(_, pixel)| pixel.a() > 0) {
        for (y, share_y) in overlaps(index / source[0]) {
            for (x, share_x) in overlaps(index % source[0]) {
                add(&mut light[y * width + x], pixel.to_array().map(f32::from), share_x * share_y);
            }
        }
    }

    let weight = |tap: usize| (1.0 - (tap.abs_diff(REACH) as f32 / (REACH as f32 + 0.5)).powi(2)).powi(3);
    let total: f32 = (0..=2 * REACH).map(weight).sum();
    let kernel: Vec<f32> = (0..=2 * REACH).map(|tap| weight(tap) / total).collect();
    for stride in [1, width] {
        let mut spread = vec![[0.0; 4]; light.len()];
        // The margin is as wide as the kernel, so no light leaves its row or the image.
        for (index, cell) in light.iter().enumerate().filter(|(_, cell)| cell[3] > 0.0) {
            for (tap, &weight) in kernel.iter().enumerate() {
                add(&mut spread[index + tap * stride - REACH * stride], *cell, weight);
            }
        }
        light = spread;
    }

    let pixels = light.into_iter().map(|cell| {
        let [red, green, blue, alpha] = cell.map(|channel| (channel + 0.5) as u8);
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    });
    let margin = REACH as f32 * texel;
    let covers = Rect::from_min_size(pos2(-margin, -margin), vec2(width as f32, height as f32) * texel);
    (ColorImage::new([width, height], pixels.collect()), covers)
}

fn add(sum: &mut [f32; 4], light: [f32; 4], share: f32) {
    for channel in 0..4 {
        sum[channel] += light[channel] * share;
    }
}
