//! Blended, indexed triangles with one texture: what canvases and the UI are both drawn as.

use super::Gpu;
use crate::canvas::Mark;
use egui::ColorImage;
use std::ops::Range;
use wgpu::VertexStepMode;

/// A shader. It may bind four floats, the texture and a bilinear sampler, in that order.
pub struct Program<'a> {
    pub source: wgpu::ShaderModuleDescriptor<'a>,
    pub stages: &'a [Stages<'a>],
    pub attributes: &'a [wgpu::VertexAttribute],
}

/// The entry points of one pipeline.
#[derive(Clone, Copy)]
pub struct Stages<'a> {
    pub vertex: &'a str,
    pub fragment: &'a str,
    /// By instance, each vertex is drawn as two triangles.
    pub step_mode: VertexStepMode,
}

impl<'a> Stages<'a> {
    pub const fn indexed(vertex: &'a str, fragment: &'a str) -> Self {
        Self { vertex, fragment, step_mode: VertexStepMode::Vertex }
    }
}

pub struct Triangles {
    gpu: Gpu,
    pipelines: Vec<(wgpu::RenderPipeline, VertexStepMode)>,
    layout: wgpu::BindGroupLayout,
    /// Four floats, vertices and indices.
    buffers: [wgpu::Buffer; 3],
    texture: wgpu::Texture,
    bindings: wgpu::BindGroup,
}

impl Triangles {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, Program { source, stages, attributes }: Program) -> Self {
        use wgpu::{BindingType, BufferUsages};
        let device = &gpu.device;
        let types = [
            BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None },
            BindingType::Texture {
                sample_type: Default::default(),
                view_dimension: Default::default(),
                multisampled: false,
            },
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let layout = gpu.layout(types);
        let groups = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&layout)], ..Default::default() };
        let (groups, module) = (device.create_pipeline_layout(&groups), &device.create_shader_module(source));
        let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = |&Stages { vertex, fragment, step_mode }| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&groups),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })],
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
        };
        let buffers =
            [BufferUsages::UNIFORM, BufferUsages::VERTEX, BufferUsages::INDEX].map(|usage| gpu.buffer(usage, 16));
        let (texture, bindings) = bind(gpu, &layout, &buffers[0], [1; 2]);
        Self {
            gpu: gpu.clone(),
            pipelines: stages.iter().map(|stages| (pipeline(stages), stages.step_mode)).collect(),
            layout,
            buffers,
            texture,
            bindings,
        }
    }

    pub fn texture_size(&self) -> [f32; 2] {
        [self.texture.width() as f32, self.texture.height() as f32]
    }

    /// Replaces the texture with a blank one.
    pub fn resize_texture(&mut self, size: [usize; 2]) {
        (self.texture, self.bindings) = bind(&self.gpu, &self.layout, &self.buffers[0], size.map(|side| side as u32));
    }

    /// Makes the texture at least this tall, and keeps what it holds.
    pub fn grow_texture(&mut self, height: usize) {
        let old = self.texture.clone();
        if height > old.height() as usize {
            self.resize_texture([old.width() as usize, height.next_power_of_two()]);
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_texture(old.as_image_copy(), self.texture.as_image_copy(), old.size());
            self.gpu.queue.submit([encoder.finish()]);
        }
    }

    pub fn write_texture(&self, corner: [usize; 2], image: &ColorImage) {
        let [[x, y], [width, height]] = [corner, image.resolution()].map(|pair| pair.map(|value| value as u32));
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..self.texture.as_image_copy() },
            image.as_raw(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// What comes before `kept` is as it was last written.
    pub fn write<V: bytemuck::Pod>(&mut self, floats: [[f32; 2]; 2], vertices: &[V], indices: &[u32], kept: Mark) {
        let contents = [
            (bytemuck::bytes_of(&floats), 0),
            (bytemuck::cast_slice(vertices), kept.vertices * size_of::<V>()),
            (bytemuck::cast_slice(indices), kept.indices * size_of::<u32>()),
        ];
        for (buffer, (bytes, kept_bytes)) in self.buffers.iter_mut().zip(contents) {
            if buffer.size() < bytes.len() as u64 {
                self.gpu.fill(buffer, bytes);
            } else if kept_bytes < bytes.len() {
                self.gpu.queue.write_buffer(buffer, kept_bytes as u64, &bytes[kept_bytes..]);
            }
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, stages: usize, range: Range<u32>) {
        let (pipeline, step_mode) = &self.pipelines[stages];
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.buffers[1].slice(..));
        match step_mode {
            VertexStepMode::Instance => pass.draw(0..6, range),
            VertexStepMode::Vertex => {
                pass.set_index_buffer(self.buffers[2].slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(range, 0, 0..1);
            }
        }
    }
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    floats: &wgpu::Buffer,
    size: [u32; 2],
) -> (wgpu::Texture, wgpu::BindGroup) {
    use wgpu::{BindingResource, FilterMode::Linear, TextureUsages};
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
    let texture = gpu.texture(size, wgpu::TextureFormat::Rgba8Unorm, usage);
    let view = texture.create_view(&Default::default());
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: Linear,
        min_filter: Linear,
        ..Default::default()
    });
    let resources =
        [floats.as_entire_binding(), BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
    (texture, gpu.bind(layout, resources))
}
