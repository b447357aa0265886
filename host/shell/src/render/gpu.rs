//! Finds a GPU, or a software adapter in its place.

use keel_contracts::Problem;
use std::sync::Arc;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// The graphics APIs, as `WGPU_BACKEND` narrows them. Validation layers are off unless `WGPU_VALIDATION` is set.
pub fn instance() -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(
        wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() }.with_env(),
    )
}

/// Says what to install.
pub fn no_driver<E: std::fmt::Display>(why: E) -> Problem {
    log::debug!("no adapter: {why}");
    Problem::new("there is no GPU driver to draw with").help(
        "install your GPU's Vulkan driver, or a software one: \
         on Debian or Ubuntu, `sudo apt install libvulkan1 mesa-vulkan-drivers`",
    )
}

impl Gpu {
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, Problem> {
        let open = |force_fallback_adapter| {
            let options = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::HighPerformance,
                force_fallback_adapter,
                compatible_surface: surface,
                ..Default::default()
            };
            let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|error| error.to_string())?;
            let wanted = wgpu::DeviceDescriptor {
                required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
                ..Default::default()
            };
            let (device, queue) =
                pollster::block_on(adapter.request_device(&wanted)).map_err(|error| error.to_string())?;
            Ok(Self { adapter, device, queue })
        };
        let gpu = open(false).or_else(|_| open(true)).map_err(no_driver::<String>)?;
        let adapter = gpu.adapter.get_info();
        match adapter.device_type {
            wgpu::DeviceType::Cpu => log::info!("no GPU, so drawing in software with {}", adapter.name),
            _ => log::debug!("drawing with {}", adapter.name),
        }
        // The default handler panics, and a lost frame is not worth the game.
        gpu.device.on_uncaptured_error(Arc::new(|error| log::error!("the GPU refused some work: {error}")));
        Ok(gpu)
    }

    /// A buffer that can be written to.
    pub fn buffer(&self, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// Writes `bytes` to a buffer, and says whether a larger one had to take its place.
    pub fn fill(&self, buffer: &mut wgpu::Buffer, bytes: &[u8]) -> bool {
        let grows = buffer.size() < bytes.len() as u64;
        if grows {
            *buffer = self.buffer(buffer.usage(), bytes.len().next_power_of_two() as u64);
        }
        self.queue.write_buffer(buffer, 0, bytes);
        grows
    }

    /// Bindings that are numbered in order, for both stages.
    pub fn layout(&self, types: impl IntoIterator<Item = wgpu::BindingType>) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: &Vec<_> = &(0..).zip(types).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    pub fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: &Vec<_> =
            &(0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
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
}
