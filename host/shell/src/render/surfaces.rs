//! Paints child worlds' canvases on textures, for the materials that name them.
//!
//! Each is painted at about the size that it is seen at, so it needs no mipmaps and its text is sharp.

use super::{Gpu, Triangles, canvas_triangles, upload};
use crate::{
    bounds::bound,
    canvas::{Batch, Library, Mark, Tessellator},
    scene::{Image, Scene},
};
use egui::{Rect, vec2};
use keel_contracts::{
    glam::{Quat, Vec3},
    topics::{
        canvas::Canvas,
        scene::{Camera, Layer},
    },
};
use std::{collections::BTreeMap, rc::Rc};
use wgpu::{TextureFormat, TextureUsages, TextureView};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Heights go by these steps, so that a camera on the move does not make new textures and glyphs in every frame.
const STEP_PX: f32 = 48.0;
const MAX_SIDE_PX: f32 = 4096.0;

pub struct Surfaces {
    gpu: Gpu,
    tessellator: Tessellator,
    triangles: Triangles,
    textures: BTreeMap<String, TextureView>,
}

impl Surfaces {
    pub fn new(gpu: &Gpu) -> Self {
        let triangles = canvas_triangles(gpu, FORMAT);
        Self { gpu: gpu.clone(), tessellator: Tessellator::new(), triangles, textures: BTreeMap::new() }
    }

    /// Paints each world that a scene names, and returns the textures with the images that they stand in for. A world
    /// that is not running is black. The scene's own picture is `height_px` high.
    pub fn paint<'a>(
        &mut self,
        scene: &'a Scene,
        camera: &Camera,
        height_px: f32,
        library: Library,
    ) -> Vec<(&'a Rc<Image>, TextureView)> {
        self.textures.retain(|name, _| scene.worlds.contains_key(name));
        let paint = |(name, image): (&String, &'a Rc<Image>)| {
            let surface = library.surfaces.iter().find(|surface| surface.0 == *name);
            let canvases = surface.map_or(&[][..], |surface| &surface.1);
            let aspect = canvases.first().map_or(1.0, |canvas| bound(canvas.size[0] / canvas.size[1], 0.125, 8.0));
            let seen_px = diagonal(scene, image, camera) * height_px / aspect.hypot(1.0);
            let height =
                bound((seen_px.min(height_px) / STEP_PX).ceil() * STEP_PX, STEP_PX, MAX_SIDE_PX / aspect.max(1.0));
            let texture = self.texture(name, [height * aspect, height].map(|side| side.round() as u32));
            self.draw(canvases, &texture, Library { surfaces: &[], ..library });
            (image, texture)
        };
        scene.worlds.iter().map(paint).collect()
    }

    fn texture(&mut self, name: &str, size: [u32; 2]) -> TextureView {
        let fits = |view: &&TextureView| [view.texture().width(), view.texture().height()] == size;
        if let Some(view) = self.textures.get(name).filter(fits) {
            return view.clone();
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = self.gpu.texture(size, FORMAT, usage).create_view(&Default::default());
        self.textures.insert(name.to_owned(), view.clone());
        view
    }

    /// It submits at once, since the next world's triangles go in the same buffers.
    fn draw(&mut self, canvases: &[Canvas], view: &TextureView, library: Library) {
        let size = vec2(view.texture().width() as f32, view.texture().height() as f32);
        let whole = Rect::from_min_size(Default::default(), size);
        let Self { gpu, tessellator, triangles, .. } = self;
        tessellator.begin(size, library, false);
        let batches = tessellator.picture(canvases, whole, whole, 1.0, library);
        upload(tessellator, triangles, size, Mark::default());

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = super::begin_on_black(&mut encoder, view);
        batches.into_iter().for_each(|Batch { shader, indices }| triangles.draw(&mut pass, shader as usize, indices));
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// How far across the largest thing that bears an image looks, as a share of the picture's height.
fn diagonal(scene: &Scene, image: &Rc<Image>, camera: &Camera) -> f32 {
    let bearers = scene.groups.iter().filter(|group| group.texture.as_ref().is_some_and(|own| Rc::ptr_eq(own, image)));
    let shares = bearers.flat_map(|group| {
        let (eye, fov_rad) = match group.layer {
            Layer::World => (camera.at, camera.fov_rad),
            Layer::FirstPerson => (Vec3::ZERO, camera.first_person_fov_rad),
        };
        group.instances.iter().map(move |instance| {
            let (scale, turn) = (Vec3::from(instance.scale), Quat::from_array(instance.rotation).normalize());
            let middle = Vec3::from(instance.at) + turn * (group.bounds.center * scale);
            group.bounds.radius * scale.abs().max_element() / (middle.distance(eye) * (fov_rad / 2.0).tan())
        })
    });
    shares.fold(0.0, f32::max)
}
