//! The textures that the passes draw into, for one size and one quality step.

use super::{CLEAR, Gpu, Step, begin, store::Store};
use wgpu::{BindGroup, LoadOp, TextureFormat, TextureView};

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub const DISPLAYED: TextureFormat = TextureFormat::Rgba8Unorm;
/// Bloom halves the picture until it is about this high.
const SMALLEST_BLOOM: u32 = 16;

/// What is drawn into when there are several samples to a pixel.
pub struct Sampled {
    light: TextureView,
    depth: TextureView,
    pub depth_binding: BindGroup,
}

pub struct Targets {
    pub size: [u32; 2],
    pub step: Step,
    pub shadow: TextureView,
    pub shadow_binding: BindGroup,
    pub sampled: Option<Sampled>,
    /// With no bloom, it is the first of `displayed`.
    pub light: TextureView,
    pub depth: TextureView,
    pub depth_binding: BindGroup,
    /// From the largest.
    pub bloom: Vec<TextureView>,
    pub mask: TextureView,
    /// Each effect reads one and writes the other.
    pub displayed: [TextureView; 2],
}

impl Targets {
    pub fn new(gpu: &Gpu, store: &Store, size: [u32; 2], step: Step) -> Self {
        let target = |[width, height]: [u32; 2], format, sample_count| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: width.max(1), height: height.max(1), depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let shadow_side = step.shadow_side.min(gpu.device.limits().max_texture_dimension_2d);
        let [shadow, depth] = [[shadow_side; 2], size].map(|size| target(size, DEPTH, 1));
        let [mask, displayed @ ..] = [(); 3].map(|()| target(size, DISPLAYED, 1));
        let halvings = if step.bloom { (size[1] / SMALLEST_BLOOM).max(2).ilog2() } else { 0 };
        Self {
            size,
            step,
            shadow_binding: store.bind_depth(&shadow),
            shadow,
            sampled: (step.samples > 1).then(|| {
                let [light, depth] = [LIGHT, DEPTH].map(|format| target(size, format, step.samples));
                Sampled { light, depth_binding: store.bind_depth(&depth), depth }
            }),
            light: if step.bloom { target(size, LIGHT, 1) } else { displayed[0].clone() },
            depth_binding: store.bind_depth(&depth),
            depth,
            bloom: (1..=halvings).map(|halving| target(size.map(|side| side >> halving), LIGHT, 1)).collect(),
            mask,
            displayed,
        }
    }

    /// The pass that meshes, the sky and sprites are drawn in.
    pub fn begin_light<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let (color, depth) = match &self.sampled {
            Some(sampled) => ((&sampled.light, Some(&self.light), CLEAR), &sampled.depth),
            None => ((&self.light, None, CLEAR), &self.depth),
        };
        begin(encoder, Some(color), Some((depth, LoadOp::Clear(0.0))))
    }
}
