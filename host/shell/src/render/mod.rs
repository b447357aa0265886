//! Draws a frame on the GPU, from back to front: the ground, the canvases, the UI.

mod canvas_pass;
mod gpu;
mod screenshot;

use crate::{
    canvas::{Library, Tessellator},
    ui::{Embedded, Ui},
};
use canvas_pass::{CanvasPass, EmbeddedBatches};
use egui::{Rect, epaint::Primitive, vec2};
pub use gpu::{Gpu, instance, no_driver};
use keel_contracts::topics::canvas::Canvas;

/// All that a frame shows.
pub struct Picture<'a> {
    /// From back to front.
    pub canvases: &'a [Canvas],
    pub library: Library<'a>,
    pub ui: &'a mut Ui,
}

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    tessellator: Tessellator,
    canvases: CanvasPass,
    ui: egui_wgpu::Renderer,
}

impl Renderer {
    /// `format` has four 8-bit channels and is not sRGB, since colours are blended as they are written.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let (canvases, ui) = (CanvasPass::new(&gpu, format), egui_wgpu::Renderer::new(&gpu.device, format, options));
        Self { gpu, format, tessellator: Tessellator::new(), canvases, ui }
    }

    pub fn draw(&mut self, target: &wgpu::Texture, Picture { canvases, library, ui }: Picture) {
        let Gpu { device, queue, .. } = &self.gpu;
        let size = [target.width(), target.height()];
        let window = Rect::from_min_size(Default::default(), vec2(size[0] as f32, size[1] as f32));
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point: ui.pixels_per_point() };

        self.tessellator.begin(window.size(), library);
        let batches = self.tessellator.picture(canvases, window, window, 1.0, library);
        let mut primitives = ui.primitives();
        for clipped in &mut primitives {
            if let Primitive::Callback(callback) = &mut clipped.primitive
                && let Some(Embedded { canvas, opacity }) = callback.callback.downcast_ref()
            {
                let [into, clip] = [callback.rect, clipped.clip_rect].map(|rect| rect * screen.pixels_per_point);
                let batches = self.tessellator.picture(
                    std::slice::from_ref(canvas),
                    into,
                    clip.intersect(window),
                    *opacity,
                    library,
                );
                // Its vertices are in the window's pixels, so its viewport is the whole window.
                *callback =
                    egui_wgpu::Callback::new_paint_callback(window / screen.pixels_per_point, EmbeddedBatches(batches));
            }
        }

        self.canvases.upload(&self.gpu, &mut self.tessellator, size);
        self.ui.callback_resources.insert(self.canvases.clone());
        ui.upload_textures(|id, delta| self.ui.update_texture(device, queue, id, delta));
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.ui.update_buffers(device, queue, &mut encoder, &primitives, &screen);

        let view =
            &target.create_view(&wgpu::TextureViewDescriptor { format: Some(self.format), ..Default::default() });
        // The ground is plain black. A pass that draws a scene belongs here, with this one loading its result.
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
            .forget_lifetime();
        self.canvases.draw(&mut pass, &batches);
        self.ui.render(&mut pass, &primitives, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}

fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}
