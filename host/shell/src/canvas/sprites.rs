//! Decodes sprites once, and remembers those that failed.

use crate::{
    assets::{Assets, png_pixels},
    bounds::head,
    fonts::ink,
};
use egui::{Color32, ColorImage};
use keel_contracts::topics::canvas::Image;
use std::collections::HashMap;

const MAX_ART_SIDE: usize = 256;
const MAX_PNG_SIDE: usize = 2048;
const MAX_SPRITES: usize = 4096;
const MAX_TEXELS: usize = 12 << 20;

#[derive(Default)]
pub struct Sprites {
    numbers: HashMap<Image, usize>,
    images: Vec<(Image, ColorImage)>,
    /// Sprites come in runs of one image, and comparing with it is quicker than hashing.
    last: usize,
    texels: usize,
}

impl Sprites {
    pub fn is_full(&self) -> bool {
        self.images.len() >= MAX_SPRITES || self.texels >= MAX_TEXELS
    }

    /// An image and its number. One that cannot be read is a magenta check, so that it gets noticed.
    pub fn get(&mut self, image: &Image, assets: Assets) -> Option<(usize, &ColorImage)> {
        if self.images.get(self.last).is_none_or(|(last, _)| last != image) {
            self.last = self.number(image, assets)?;
        }
        Some((self.last, &self.images[self.last].1))
    }

    fn number(&mut self, image: &Image, assets: Assets) -> Option<usize> {
        match self.numbers.get(image) {
            Some(&number) => Some(number),
            None if self.is_full() => None,
            None => {
                let decoded = match image {
                    Image::Pixels { rows, palette } => pixel_art(rows, palette)?,
                    Image::File(path) => assets(path).and_then(png).unwrap_or_else(|why| {
                        log::warn!("cannot show the image {:?}: {why}", head(path, 200));
                        ColorImage::new(
                            [2, 2],
                            vec![Color32::MAGENTA, Color32::BLACK, Color32::BLACK, Color32::MAGENTA],
                        )
                    }),
                };
                self.texels += decoded.pixels().len();
                self.numbers.insert(image.clone(), self.images.len());
                self.images.push((image.clone(), decoded));
                Some(self.images.len() - 1)
            }
        }
    }
}

fn pixel_art(rows: &[String], palette: &[(char, keel_contracts::topics::canvas::Color)]) -> Option<ColorImage> {
    let width = rows.iter().map(|row| row.chars().count()).max()?;
    if !(1..=MAX_ART_SIDE).contains(&width) || rows.len().max(palette.len()) > MAX_ART_SIDE {
        return None;
    }
    let mut image = ColorImage::filled([width, rows.len()], Color32::TRANSPARENT);
    for (row, pixels) in rows.iter().zip(image.pixels_mut().chunks_mut(width)) {
        for (letter, pixel) in row.chars().zip(pixels) {
            *pixel = palette.iter().find(|entry| entry.0 == letter).map_or(*pixel, |entry| ink(entry.1));
        }
    }
    Some(image)
}

fn png(bytes: Vec<u8>) -> Result<ColorImage, String> {
    let (size, pixels) = png_pixels(&bytes, MAX_PNG_SIDE)?;
    let premultiply = |[red, green, blue, alpha]: [u8; 4]| Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    Ok(ColorImage::new(size, pixels.into_iter().map(premultiply).collect()))
}
