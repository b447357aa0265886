//! Draws a frame on the GPU, from back to front: the scene, the canvases, the UI.

mod calls;
mod gpu;
mod scene;
mod screenshot;
mod surfaces;
mod triangles;

use crate::{
    canvas::{ATLAS_SIDE, Batch, Library, Mark, Tessellator},
    scene::Scene,
    ui::{Embedded, Ui},
};
use calls::{Call, Calls};
use egui::{ClippedPrimitive, ImageData, Rect, Vec2, emath::GuiRounding, epaint::Primitive, vec2};
pub use gpu::{Gpu, instance, no_driver};
use keel_contracts::topics::{canvas::Canvas, display::Quality};
use scene::{Governor, SceneRenderer, Step};
use surfaces::Surfaces;
use triangles::{Program, Stages, Triangles};

/// The UI of one frame is cut off after this many vertices.
const MAX_UI_VERTICES: usize = 2_000_000;
/// The whole atlas takes 64 MiB, and most games fill a few rows of it.
const FIRST_ATLAS_ROWS: usize = 128;

/// All that a frame shows.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    /// The player's setting.
    pub quality: Quality,
    /// From back to front.
    pub canvases: &'a [Canvas],
    pub library: Library<'a>,
    pub ui: &'a mut Ui,
}

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    pub governor: Governor,
    /// It is made when there is first a scene.
    scene: Option<SceneRenderer>,
    /// It is made when a material first names a world.
    surfaces: Option<Surfaces>,
    tessellator: Tessellator,
    canvases: Triangles,
    ui: Triangles,
    /// The edition of the UI whose triangles the GPU has, the window that they are for, and their calls.
    ui_edition: Option<(u64, Rect)>,
    ui_calls: Vec<Call>,
}

impl Renderer {
    /// `format` has four 8-bit channels and is not sRGB, since colours are blended as they are written.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let ui = Program {
            source: wgpu::include_wgsl!("ui.wgsl"),
            stages: &[Stages::indexed("place", "paint")],
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let (canvases, ui) = (canvas_triangles(&gpu, format), Triangles::new(&gpu, format, ui));
        Self {
            governor: Governor::new(gpu.is_software()),
            gpu,
            format,
            scene: None,
            surfaces: None,
            tessellator: Tessellator::new(),
            canvases,
            ui,
            ui_edition: None,
            ui_calls: Vec::new(),
        }
    }

    pub fn draw(&mut self, target: &wgpu::Texture, picture: Picture) {
        let quality = self.governor.quality(picture.quality);
        let commands = self.encode(target, picture, quality);
        self.gpu.queue.submit([commands]);
    }

    pub fn scene_draw_calls(&self) -> usize {
        self.scene.as_ref().map_or(0, |scene| scene.draw_calls)
    }

    pub fn encode(&mut self, target: &wgpu::Texture, picture: Picture, quality: Quality) -> wgpu::CommandBuffer {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let has_scene = picture.scene.camera.is_some();
        if let Some(camera) = &picture.scene.camera {
            let renderer = self.scene.get_or_insert_with(|| SceneRenderer::new(&self.gpu, self.format));
            let (size, step) = ([target.width(), target.height()], Step::of(quality));
            if !picture.scene.worlds.is_empty() {
                let surfaces = self.surfaces.get_or_insert_with(|| Surfaces::new(&self.gpu));
                for (image, texture) in
                    surfaces.paint(picture.scene, camera, step.size(size)[1] as f32, picture.library)
                {
                    renderer.stand_in(image, texture);
                }
            }
            renderer.draw(&mut encoder, picture.scene, camera, size, step);
        }
        let window = Rect::from_min_size(Default::default(), vec2(target.width() as f32, target.height() as f32));
        let calls = self.prepare(window, picture);

        let view =
            &target.create_view(&wgpu::TextureViewDescriptor { format: Some(self.format), ..Default::default() });
        let mut pass = begin_on_black(&mut encoder, view);
        self.scene.iter_mut().filter(|_| has_scene).for_each(|scene| scene.show(&mut pass));
        for call in calls.iter().chain(&self.ui_calls) {
            let (triangles, stages, indices, clip) = match call {
                Call::Canvas { batch: Batch { shader, indices }, .. } => {
                    (&self.canvases, *shader as usize, indices, window)
                }
                Call::Widgets { indices, clip } => (&self.ui, 0, indices, *clip),
            };
            pass.set_scissor_rect(clip.left() as u32, clip.top() as u32, clip.width() as u32, clip.height() as u32);
            triangles.draw(&mut pass, stages, indices.clone());
        }
        drop(pass);
        encoder.finish()
    }

    /// Uploads a picture, and returns the calls that draw its canvases. The UI's triangles come first in the buffers, so
    /// that they can stay while it does not change.
    fn prepare(&mut self, window: Rect, Picture { canvases, library, ui, .. }: Picture) -> Vec<Call> {
        let edition = Some((ui.edition(), window));
        let is_same = std::mem::replace(&mut self.ui_edition, edition) == edition;
        let kept = self.tessellator.begin(window.size(), library, is_same);
        if kept.is_none() {
            self.ui_calls = self.prepare_ui(window, library, ui);
            self.tessellator.keep();
        }
        let (tessellator, mut calls) = (&mut self.tessellator, Calls::default());
        calls.picture(tessellator.picture(canvases, window, window, 1.0, library), window);
        upload(tessellator, &mut self.canvases, window.size(), kept.unwrap_or_default());
        calls.list
    }

    fn prepare_ui(&mut self, window: Rect, library: Library, ui: &mut Ui) -> Vec<Call> {
        let (tessellator, pixels_per_point, mut calls) =
            (&mut self.tessellator, ui.pixels_per_point(), Calls::default());
        let mut widgets = egui::Mesh::default();
        for ClippedPrimitive { clip_rect, primitive } in ui.primitives() {
            let clip = (clip_rect * pixels_per_point).round_to_pixels(1.0).intersect(window);
            match primitive {
                _ if !clip.is_positive() || widgets.vertices.len() > MAX_UI_VERTICES => {}
                Primitive::Mesh(mesh) => {
                    let (start, bounds) = (widgets.indices.len() as u32, mesh.calc_bounds() * pixels_per_point);
                    widgets.append(mesh);
                    calls.add(Call::Widgets { indices: start..widgets.indices.len() as u32, clip }, bounds);
                }
                Primitive::Callback(callback) => {
                    let Ok(embedded) = callback.callback.downcast::<Embedded>() else { continue };
                    let into = callback.rect * pixels_per_point;
                    let batches = tessellator.embedded(embedded, into, clip, library);
                    calls.picture(batches, into.round_to_pixels(1.0));
                }
                Primitive::Clear(_) => {}
            }
        }
        ui.upload_glyphs(|delta| {
            let ImageData::Color(image) = &delta.image;
            if delta.is_whole() {
                self.ui.resize_texture(image.resolution());
            }
            self.ui.write_texture(delta.pos.unwrap_or_default(), image);
        });
        self.ui.write(
            [(window.size() / pixels_per_point).into(), self.ui.texture_size()],
            &widgets.vertices,
            &widgets.indices,
            Mark::default(),
        );
        calls.list
    }
}

/// What draws canvases, with an empty atlas.
fn canvas_triangles(gpu: &Gpu, format: wgpu::TextureFormat) -> Triangles {
    let program = Program {
        source: wgpu::include_wgsl!("canvas.wgsl"),
        stages: &[
            Stages::indexed("place", "flat_patch"),
            Stages::indexed("place", "edged_patch"),
            Stages::indexed("place", "textured_patch"),
            Stages { vertex: "stamp", fragment: "textured_patch", step_mode: wgpu::VertexStepMode::Instance },
        ],
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Unorm8x4
        ],
    };
    let mut triangles = Triangles::new(gpu, format, program);
    triangles.resize_texture([ATLAS_SIDE, FIRST_ATLAS_ROWS]);
    triangles
}

/// Gives the GPU what is new in the atlas, and the mesh from `kept` on, for a picture of this size.
fn upload(tessellator: &mut Tessellator, triangles: &mut Triangles, size: Vec2, kept: Mark) {
    for (corner, image) in tessellator.atlas.uploads.drain(..) {
        triangles.grow_texture(corner[1] + image.height());
        triangles.write_texture(corner, &image);
    }
    let (mesh, floats) = (&tessellator.mesh, [size.into(), triangles.texture_size().map(f32::recip)]);
    triangles.write(floats, &mesh.vertices, &mesh.indices, kept);
}

fn begin_on_black<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let color_attachments =
        &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}
