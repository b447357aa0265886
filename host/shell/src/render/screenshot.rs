//! Draws a frame off screen and saves it as a PNG.

use super::{Gpu, Picture, Renderer};
use std::{error::Error, path::Path};

impl Renderer {
    /// A texture to draw into and read back.
    pub fn target(&self, size: [u32; 2]) -> wgpu::Texture {
        self.gpu.texture(size, self.format, wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC)
    }

    /// Runs commands, and waits for them.
    pub fn finish(&self, commands: wgpu::CommandBuffer) {
        self.gpu.queue.submit([commands]);
        _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Automatic quality is the best here, however slow frames have been.
    pub fn screenshot(&mut self, path: &Path, size: [u32; 2], picture: Picture) -> Result<(), Box<dyn Error>> {
        let (target, quality) = (self.target(size), picture.quality);
        let commands = self.encode(&target, picture, quality);
        self.finish(commands);

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(&read_rgb(&self.gpu, &target)?)?;
        Ok(crate::output::save(path, &file)?)
    }
}

fn read_rgb(gpu @ Gpu { device, queue, .. }: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>, Box<dyn Error>> {
    let row_bytes = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = &gpu.buffer(wgpu::BufferUsages::MAP_READ, u64::from(row_bytes) * u64::from(texture.height()));
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        texture.size(),
    );
    queue.submit([encoder.finish()]);
    // A failure to map shows in `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;

    let [red, blue] = if texture.format() == wgpu::TextureFormat::Bgra8Unorm { [2, 0] } else { [0, 2] };
    let mut rgb = Vec::with_capacity(3 * texture.width() as usize * texture.height() as usize);
    for row in buffer.get_mapped_range(..)?.chunks(row_bytes as usize) {
        for pixel in row[..4 * texture.width() as usize].chunks_exact(4) {
            rgb.extend_from_slice(&[pixel[red], pixel[1], pixel[blue]]);
        }
    }
    Ok(rgb)
}
