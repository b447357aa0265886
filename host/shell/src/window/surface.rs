//! The window's surface, kept usable through resizes, minimising and loss.

use crate::render::{self, Gpu};
use keel_contracts::Problem;
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture as Current, PresentMode, TextureFormat};
use winit::window::Window;

pub struct Surface {
    window: Arc<Window>,
    instance: wgpu::Instance,
    /// None from when it is lost until it can be made again.
    surface: Option<wgpu::Surface<'static>>,
    pub gpu: Gpu,
    config: wgpu::SurfaceConfiguration,
    stale: bool,
}

impl Surface {
    pub fn new(window: Arc<Window>) -> Result<Self, Problem> {
        let instance = render::instance();
        let surface = instance.create_surface(window.clone()).map_err(render::no_driver)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let usable = |format: &TextureFormat| {
            matches!(format.remove_srgb_suffix(), TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
        };
        let format = surface
            .get_capabilities(&gpu.adapter)
            .formats
            .into_iter()
            .filter(usable)
            .min_by_key(TextureFormat::is_srgb);
        let config = surface.get_default_config(&gpu.adapter, 1, 1).zip(format).map(|(config, format)| {
            wgpu::SurfaceConfiguration {
                format,
                view_formats: format.is_srgb().then(|| format.remove_srgb_suffix()).into_iter().collect(),
                ..config
            }
        });
        let config = config.ok_or_else(|| render::no_driver("the window has no 8-bit format"))?;
        Ok(Self { window, instance, surface: Some(surface), gpu, config, stale: true })
    }

    /// The format to draw in.
    pub fn format(&self) -> TextureFormat {
        self.config.format.remove_srgb_suffix()
    }

    /// The texture for this frame, or none if the frame should be skipped.
    pub fn acquire(&mut self, size: [u32; 2], vsync: bool) -> Option<wgpu::SurfaceTexture> {
        let [width, height] = size.map(|side| side.min(self.gpu.device.limits().max_texture_dimension_2d));
        let present_mode = if vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync };
        if self.surface.is_none() {
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let (surface, config) = (self.surface.as_ref()?, &mut self.config);
        if std::mem::take(&mut self.stale)
            || (config.width, config.height, config.present_mode) != (width, height, present_mode)
        {
            (config.width, config.height, config.present_mode) = (width, height, present_mode);
            surface.configure(&self.gpu.device, config);
        }
        match surface.get_current_texture() {
            Current::Success(texture) => return Some(texture),
            Current::Suboptimal(texture) => {
                self.stale = true;
                return Some(texture);
            }
            Current::Timeout | Current::Occluded => {}
            Current::Outdated => self.stale = true,
            Current::Lost | Current::Validation => (self.surface, self.stale) = (None, true),
        }
        None
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
    }
}
