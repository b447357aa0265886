//! The pipelines and buffers that draw a frame's canvases.

use super::Gpu;
use crate::canvas::{ATLAS_SIDE, Batch, Tessellator, Vertex};

/// Clones share the same GPU objects.
#[derive(Clone)]
pub struct CanvasPass {
    /// One for each `Shader`.
    pipelines: [wgpu::RenderPipeline; 3],
    bindings: wgpu::BindGroup,
    window: wgpu::Buffer,
    atlas: wgpu::Texture,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

impl CanvasPass {
    pub fn new(Gpu { device, .. }: &Gpu, format: wgpu::TextureFormat) -> Self {
        let types = [
            wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            wgpu::BindingType::Texture {
                sample_type: Default::default(),
                view_dimension: Default::default(),
                multisampled: false,
            },
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
            .collect();
        let group =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&group)],
            ..Default::default()
        });
        let module = &device.create_shader_module(wgpu::include_wgsl!("canvas.wgsl"));
        let pipelines = ["flat_patch", "edged_patch", "textured_patch"].map(|fragment| {
            let attributes = &wgpu::vertex_attr_array![
                0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Unorm8x4
            ];
            let array_stride = size_of::<Vertex>() as u64;
            let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride,
                        step_mode: Default::default(),
                        attributes,
                    })],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        });

        let window = buffer(device, wgpu::BufferUsages::UNIFORM, 16);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let atlas = super::texture(device, [ATLAS_SIDE as u32; 2], wgpu::TextureFormat::Rgba8Unorm, usage);
        let (view, linear) = (atlas.create_view(&Default::default()), wgpu::FilterMode::Linear);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let resources = [
            window.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let bindings =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &group, entries: &entries });
        let [vertices, indices] =
            [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX].map(|usage| buffer(device, usage, 1 << 16));
        Self { pipelines, bindings, window, atlas, vertices, indices }
    }

    pub fn upload(&mut self, Gpu { device, queue, .. }: &Gpu, tessellator: &mut Tessellator, size: [u32; 2]) {
        let texel = 1.0 / ATLAS_SIDE as f32;
        queue.write_buffer(&self.window, 0, bytemuck::bytes_of(&[size[0] as f32, size[1] as f32, texel, texel]));
        let mesh = &tessellator.mesh;
        let contents: [&[u8]; 2] = [bytemuck::cast_slice(&mesh.vertices), bytemuck::cast_slice(&mesh.indices)];
        for (target, bytes) in [&mut self.vertices, &mut self.indices].into_iter().zip(contents) {
            if target.size() < bytes.len() as u64 {
                *target = buffer(device, target.usage(), bytes.len().next_power_of_two() as u64);
            }
            queue.write_buffer(target, 0, bytes);
        }
        for ([x, y], image) in tessellator.atlas.uploads.drain(..) {
            let [width, height] = image.resolution().map(|side| side as u32);
            let origin = wgpu::Origin3d { x: x as u32, y: y as u32, z: 0 };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.atlas.as_image_copy() },
                image.as_raw(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, batches: &[Batch]) {
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for batch in batches {
            pass.set_pipeline(&self.pipelines[batch.shader as usize]);
            pass.draw_indexed(batch.indices.clone(), 0, 0..1);
        }
    }
}

fn buffer(device: &wgpu::Device, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// A canvas among egui's own draw calls.
pub struct EmbeddedBatches(pub Vec<Batch>);

impl egui_wgpu::CallbackTrait for EmbeddedBatches {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        shared: &egui_wgpu::CallbackResources,
    ) {
        if let Some(canvases) = shared.get::<CanvasPass>() {
            canvases.draw(pass, &self.0);
        }
    }
}
