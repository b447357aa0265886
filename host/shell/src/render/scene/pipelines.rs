//! Makes each pipeline when it is first needed, with all that it has no use for compiled out.

use super::{
    Gpu, Step,
    sprites::Corner,
    store::Twins,
    targets::{DEPTH, DISPLAYED, LIGHT},
};
use crate::scene::{Program, Vertex, Weights};
use keel_contracts::topics::scene::{Blend, Instance};
use std::{collections::HashMap, rc::Rc};
use wgpu::{
    BindGroupLayout, BindingType, BlendState, CompareFunction, RenderPipeline, TextureFormat, vertex_attr_array,
};

/// What a lit mesh's fragment shader has to do.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub blend: Blend,
    /// 0 for none, 1 for colour alone, and 2 for all four.
    pub maps: u8,
    pub pattern: bool,
    pub cutout: bool,
    pub two_sided: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    Shadow { skinned: bool },
    Lit { skinned: bool, look: Look },
    Sky,
    Decals { textured: bool },
    Sprites,
    Highlights,
    Shrink,
    Spread,
    Develop,
    FirstDepth,
    Mask { skinned: bool, through_walls: bool },
    Effect,
    Enlarge(TextureFormat),
}

impl Job {
    /// Whether it binds maps and a depth texture as well as the frame.
    pub fn is_textured(self) -> bool {
        !matches!(self, Self::Shadow { .. } | Self::Mask { .. })
    }

    /// Its vertex and fragment stages, the format that it writes, and how it blends.
    fn stages(self, step: Step) -> (&'static str, Option<&'static str>, Option<TextureFormat>, Option<BlendState>) {
        let mesh = |skinned| if skinned { "host_skinned" } else { "host_rigid" };
        let (light, over) =
            (Some(if step.bloom { LIGHT } else { DISPLAYED }), Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        let screen = |fragment, format, blend| ("host_screen", Some(fragment), format, blend);
        let highest = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Max,
        };
        match self {
            Self::Shadow { skinned } => (mesh(skinned), None, None, None),
            Self::Lit { skinned, look } => {
                (mesh(skinned), Some("host_lit"), light, over.filter(|_| look.blend != Blend::Opaque))
            }
            Self::Sky => ("far_plane", Some("sky"), light, None),
            Self::Decals { .. } | Self::Sprites => ("quad", Some("sprite"), light, over),
            Self::Highlights => screen("highlights", light, None),
            Self::Shrink => screen("shrink", light, None),
            Self::Spread => screen("spread", light, over),
            Self::Develop => screen("develop", Some(DISPLAYED), None),
            Self::FirstDepth => screen("first_depth", None, None),
            Self::Mask { skinned, .. } => (
                mesh(skinned),
                Some("host_masked"),
                Some(DISPLAYED),
                Some(BlendState { color: highest, alpha: highest }),
            ),
            Self::Effect => screen("host_effect", Some(DISPLAYED), None),
            Self::Enlarge(format) => screen("enlarge", Some(format), None),
        }
    }

    fn depth(self) -> Option<wgpu::DepthStencilState> {
        let (writes, compare, slope_scale) = match self {
            Self::Shadow { .. } => (true, CompareFunction::Greater, -1.5),
            Self::Lit { look, .. } => (look.blend == Blend::Opaque, CompareFunction::GreaterEqual, 0.0),
            Self::Sky | Self::Sprites => (false, CompareFunction::GreaterEqual, 0.0),
            Self::Decals { .. } | Self::Mask { through_walls: false, .. } => {
                (false, CompareFunction::GreaterEqual, 1.0)
            }
            Self::Mask { through_walls: true, .. } => (false, CompareFunction::Always, 0.0),
            Self::FirstDepth => (true, CompareFunction::Always, 0.0),
            _ => return None,
        };
        Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(writes),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        })
    }

    fn buffers(self) -> Vec<Option<wgpu::VertexBufferLayout<'static>>> {
        use wgpu::{VertexAttribute, VertexStepMode};
        const VERTEX: &[VertexAttribute] =
            &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Float32];
        const INSTANCE: &[VertexAttribute] = &vertex_attr_array![5 => Float32x3, 6 => Float32x4, 7 => Float32x3, 8 => Unorm8x4, 9 => Float32x2, 10 => Unorm8x4];
        const WEIGHTS: &[VertexAttribute] = &vertex_attr_array![11 => Uint16x4, 12 => Float32x4];
        const CORNER: &[VertexAttribute] =
            &vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x4, 3 => Uint16x2];
        let all = [
            (size_of::<Vertex>(), VertexStepMode::Vertex, VERTEX),
            (size_of::<Instance>(), VertexStepMode::Instance, INSTANCE),
            (size_of::<Weights>(), VertexStepMode::Vertex, WEIGHTS),
            (size_of::<Corner>(), VertexStepMode::Vertex, CORNER),
        ];
        let used = match self {
            Self::Shadow { skinned } | Self::Lit { skinned, .. } | Self::Mask { skinned, .. } => {
                0..2 + usize::from(skinned)
            }
            Self::Decals { .. } | Self::Sprites => 3..4,
            _ => 0..0,
        };
        let layout = |&(stride, step_mode, attributes)| {
            Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        };
        all[used].iter().map(layout).collect()
    }

    /// Values for its module's `override`s.
    fn constants(self, step: Step) -> Vec<(&'static str, f64)> {
        let direct = ("HOST_DIRECT", u8::from(!step.bloom));
        let shadow_taps = if step.shadow_side == 0 { 0 } else { 1 + 3 * u8::from(step.bloom) };
        let constants = match self {
            Self::Lit { look, .. } => vec![
                direct,
                ("HOST_BLEND", look.blend as u8),
                ("HOST_MAPS", look.maps),
                ("HOST_PATTERN", look.pattern.into()),
                ("HOST_CUTOUT", look.cutout.into()),
                ("HOST_TWO_SIDED", look.two_sided.into()),
                ("HOST_SHADOW_TAPS", shadow_taps),
            ],
            Self::Decals { textured } => vec![direct, ("HOST_MAPS", textured.into())],
            _ => vec![direct],
        };
        constants.into_iter().map(|(name, value)| (name, value.into())).collect()
    }
}

#[derive(Clone)]
pub struct Layouts {
    pub frame: BindGroupLayout,
    pub maps: BindGroupLayout,
    /// With one sample to a pixel, and with several.
    pub depth: [BindGroupLayout; 2],
}

struct Compiled {
    module: wgpu::ShaderModule,
    pipelines: HashMap<(Job, Step), RenderPipeline>,
}

pub struct Pipelines {
    gpu: Gpu,
    pub layouts: Layouts,
    /// For meshes, for the backdrop, and for whole pictures.
    own: [Rc<Program>; 3],
    compiled: Twins<Program, Compiled>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::{BufferBindingType, SamplerBindingType, TextureSampleType};
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let texture = |sample_type, multisampled| BindingType::Texture {
            sample_type,
            view_dimension: Default::default(),
            multisampled,
        };
        let layouts = Layouts {
            frame: gpu.layout([
                buffer(BufferBindingType::Uniform, false),
                buffer(BufferBindingType::Uniform, true),
                buffer(BufferBindingType::Storage { read_only: true }, false),
                BindingType::Sampler(SamplerBindingType::Filtering),
                BindingType::Sampler(SamplerBindingType::Filtering),
            ]),
            maps: gpu.layout([texture(TextureSampleType::default(), false); 4]),
            depth: [false, true].map(|multisampled| {
                gpu.layout([
                    texture(TextureSampleType::Depth, multisampled),
                    BindingType::Sampler(SamplerBindingType::Comparison),
                ])
            }),
        };
        let own = [Program::plain(), Program::backdrop(), Program::darkroom()].map(Rc::new);
        Self { gpu: gpu.clone(), layouts, own, compiled: Twins::default() }
    }

    /// Makes the pipelines that a game's first shot would otherwise wait for.
    pub fn warm(&mut self, step: Step) {
        let flash =
            Job::Lit { skinned: false, look: Look { blend: Blend::Additive, two_sided: true, ..Look::default() } };
        for job in [Job::Sprites, Job::Decals { textured: false }, flash] {
            self.get(job, None, step);
        }
    }

    pub fn forget_unused(&mut self) {
        self.compiled.drop_orphans();
    }

    /// With no program, it uses the host's own.
    pub fn get(&mut self, job: Job, program: Option<&Rc<Program>>, step: Step) -> RenderPipeline {
        let (device, [mesh, backdrop, darkroom]) = (&self.gpu.device, &self.own);
        let program = program.unwrap_or(match job {
            Job::Shadow { .. } | Job::Lit { .. } | Job::Mask { .. } => mesh,
            Job::Sky | Job::Decals { .. } | Job::Sprites => backdrop,
            _ => darkroom,
        });
        let Compiled { module, pipelines } = self.compiled.of(program, || {
            let source = wgpu::ShaderSource::Wgsl(program.source.as_str().into());
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
            Compiled { module, pipelines: HashMap::new() }
        });
        pipelines.entry((job, step)).or_insert_with(|| create(device, &self.layouts, module, job, step)).clone()
    }
}

fn create(
    device: &wgpu::Device,
    layouts: &Layouts,
    module: &wgpu::ShaderModule,
    job: Job,
    step: Step,
) -> RenderPipeline {
    let groups = [&layouts.frame, &layouts.maps, &layouts.depth[usize::from(job == Job::FirstDepth)]].map(Some);
    let bind_group_layouts = if job.is_textured() { &groups[..] } else { &groups[..1] };
    let layout =
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
    let ((vertex, fragment, format, blend), constants) = (job.stages(step), &job.constants(step));
    let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let target =
        format.map(|format| Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL }));
    let is_one_sided = matches!(job, Job::Lit { look: Look { two_sided: false, .. }, .. });
    let is_sampled = matches!(job, Job::Lit { .. } | Job::Sky | Job::Decals { .. } | Job::Sprites);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: fragment,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: compilation_options.clone(),
            buffers: &job.buffers(),
        },
        fragment: fragment.map(|_| wgpu::FragmentState {
            module,
            entry_point: fragment,
            compilation_options,
            targets: target.as_slice(),
        }),
        primitive: wgpu::PrimitiveState { cull_mode: is_one_sided.then_some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: job.depth(),
        multisample: wgpu::MultisampleState { count: if is_sampled { step.samples } else { 1 }, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
