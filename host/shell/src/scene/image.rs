//! Textures: PNG and JPEG, with each smaller level made ready.

use crate::{assets::png_pixels, bounds::head};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

const MAX_SIDE: usize = 4096;

pub struct Image {
    pub size: [u32; 2],
    /// The whole picture and then each half of the last, down to one pixel. Not premultiplied.
    pub levels: Vec<Vec<[u8; 4]>>,
}

impl Image {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (size, pixels) = match bytes {
            [0x89, b'P', b'N', b'G', ..] => png_pixels(bytes, MAX_SIDE)?,
            [0xff, 0xd8, ..] => jpeg_pixels(bytes)?,
            _ => return Err("it is neither a PNG nor a JPEG".to_owned()),
        };
        if size.contains(&0) || pixels.len() != size[0] * size[1] {
            return Err("its pixels do not match its size".to_owned());
        }
        Ok(Self::new(size, pixels))
    }

    pub fn new(size: [usize; 2], pixels: Vec<[u8; 4]>) -> Self {
        let (mut levels, [mut width, mut height]) = (vec![pixels], size);
        while width.max(height) > 1 {
            let (last, half_width, half_height) = (&levels[levels.len() - 1], (width / 2).max(1), (height / 2).max(1));
            let halved = (0..half_width * half_height).map(|place| {
                let (left, top) = (place % half_width * 2, place / half_width * 2);
                let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
                let four =
                    [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| last[y * width + x]);
                std::array::from_fn(|channel| {
                    ((four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8
                })
            });
            let halved = halved.collect();
            levels.push(halved);
            (width, height) = (half_width, half_height);
        }
        Self { size: size.map(|side| side as u32), levels }
    }

    pub fn bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&**level)).sum()
    }
}

fn jpeg_pixels(bytes: &[u8]) -> Result<([usize; 2], Vec<[u8; 4]>), String> {
    let options = DecoderOptions::default().set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGBA));
    let samples = decoder.decode().map_err(|error| head(error.to_string().trim(), 200).to_owned())?;
    Ok((decoder.dimensions().unwrap_or_default().into(), samples.as_chunks().0.to_vec()))
}
