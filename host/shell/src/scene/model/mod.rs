//! glTF models. Every vertex is skinned: one in a rigid mesh has its node as its only joint.

mod file;
mod rig;

use super::{Finish, Geometry, Sphere, Weights, geometry::MAX_INDICES};
use crate::{
    assets::Assets,
    bounds::{bound, head, spend},
};
use file::{File, Images};
use gltf::{animation, material::AlphaMode, mesh::Mode};
use keel_contracts::{
    Problem, did_you_mean,
    glam::{Mat4, Vec3, Vec4},
    topics::scene::{Color, Pose, Triangles},
};
use rig::{Channel, Clip, Easing, Joint, Node, Property, Rig};
use std::{
    collections::{BTreeMap, BTreeSet},
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

const MAX_JOINTS: usize = 4096;
const MAX_PIECES: usize = 1024;
/// The most items to read from accessors, which many primitives and channels may share.
const MAX_ITEMS: usize = 4 * MAX_INDICES;

pub struct Model {
    file: String,
    pub geometry: Rc<Geometry>,
    pub rig: Rig,
    pub bytes: usize,
}

impl Model {
    /// The file's scene, or one node of it with that node at the origin.
    pub fn load(path: &str, only: Option<&str>, assets: Assets) -> Result<Self, String> {
        // The glTF crate panics on some malformed files, such as one whose joints are floats.
        let load = AssertUnwindSafe(|| Loader::new(&File::open(path, assets)?).load(path, only));
        catch_unwind(load)
            .unwrap_or_else(|_| Err("an accessor is missing, or has the wrong type for its use".to_owned()))
    }

    /// The clip that a pose names, and the time within it.
    pub fn moment(&self, Pose { clip: name, seconds, looped }: &Pose) -> Result<(&Clip, f32), Problem> {
        let clips = &self.rig.clips;
        let clip = clips.iter().find(|clip| clip.name == *name).or_else(|| clips.get(name.parse::<usize>().ok()?));
        let clip = clip.ok_or_else(|| {
            Problem::new(format!("the model {} has no animation named {:?}", self.file, head(name, 100)))
                .help(did_you_mean(name, clips.iter().map(|clip| &clip.name)))
        })?;
        Ok((clip, bound(if *looped { seconds.rem_euclid(clip.seconds) } else { *seconds }, 0.0, clip.seconds)))
    }
}

struct Loader<'a> {
    file: &'a File<'a>,
    geometry: Geometry,
    rig: Rig,
    /// From a node's number in the file to its place in the rig.
    places: BTreeMap<usize, usize>,
    /// From a skin's number in the file to its first joint in the rig.
    skins: BTreeMap<usize, usize>,
    images: Images,
    items_left: usize,
}

impl<'a> Loader<'a> {
    fn new(file: &'a File<'a>) -> Self {
        let (geometry, rig, places, skins, images) = Default::default();
        Self { file, geometry, rig, places, skins, images, items_left: MAX_ITEMS }
    }

    fn load(mut self, path: &str, only: Option<&str>) -> Result<Model, String> {
        let document = &self.file.document;
        let roots = self.add_nodes()?;
        let mut waiting = match (only, document.default_scene().or_else(|| document.scenes().next())) {
            (Some(name), _) => {
                let node = document.nodes().find(|node| node.name() == Some(name)).ok_or_else(|| {
                    let help = did_you_mean(name, document.nodes().filter_map(|node| node.name()));
                    format!("it has no node named {:?}: {help}", head(name, 100))
                })?;
                self.rig.origin = self.rig.places(None)[self.places[&node.index()]].w_axis.truncate();
                vec![node]
            }
            (None, Some(scene)) => scene.nodes().collect(),
            (None, None) => roots,
        };
        let mut shown = BTreeSet::new();
        while let Some(node) = waiting.pop() {
            if shown.insert(node.index()) {
                self.add_mesh(&node)?;
                waiting.extend(node.children());
            }
        }
        if self.geometry.indices.is_empty() {
            return Err("it has no triangles".to_owned());
        }
        self.measure_joints();
        document.animations().try_for_each(|animation| self.add_clip(&animation))?;
        let keys = self.rig.clips.iter().flat_map(|clip| &clip.channels).map(|channel| size_of_val(&*channel.values));
        let bytes = self.geometry.bytes() + keys.chain(self.images.values().map(|image| image.bytes())).sum::<usize>();
        Ok(Model { file: path.to_owned(), geometry: Rc::new(self.geometry), rig: self.rig, bytes })
    }

    /// Lists every node after its parent, and returns those that have none.
    fn add_nodes(&mut self) -> Result<Vec<gltf::Node<'a>>, String> {
        let nodes = self.file.document.nodes();
        if nodes.len() > MAX_JOINTS {
            return Err(format!("it has over {MAX_JOINTS} nodes"));
        }
        let children = BTreeSet::from_iter(nodes.clone().flat_map(|node| node.children()).map(|child| child.index()));
        let roots = Vec::from_iter(nodes.clone().filter(|node| !children.contains(&node.index())));
        let mut waiting = Vec::from_iter(roots.iter().map(|root| (root.clone(), None)));
        while let Some((node, parent)) = waiting.pop() {
            let place = self.rig.nodes.len();
            if self.places.insert(node.index(), place).is_some() {
                return Err(format!("node {} has two parents", node.index()));
            }
            let (translation, rotation, scale) = node.transform().decomposed();
            self.rig.nodes.push(Node { parent, rest: [widen(translation), rotation.into(), widen(scale)] });
            waiting.extend(node.children().map(|child| (child, Some(place))));
        }
        if self.places.len() < nodes.len() { Err("a node is its own ancestor".to_owned()) } else { Ok(roots) }
    }

    fn count(&mut self, accessors: impl IntoIterator<Item = gltf::Accessor<'a>>) -> Result<(), String> {
        let fits = spend(&mut self.items_left, accessors.into_iter().map(|accessor| accessor.count()).sum());
        if fits { Ok(()) } else { Err("it has too many vertices and keyframes".to_owned()) }
    }

    fn add_joint(&mut self, node: &gltf::Node, inverse_bind: Mat4) -> Result<u16, String> {
        if self.rig.joints.len() == MAX_JOINTS {
            return Err(format!("it has over {MAX_JOINTS} joints and meshes"));
        }
        self.rig.joints.push(Joint { node: self.places[&node.index()], inverse_bind, reach: None });
        Ok(self.rig.joints.len() as u16 - 1)
    }

    fn add_skin(&mut self, skin: &gltf::Skin) -> Result<usize, String> {
        let (file, next) = (self.file, self.rig.joints.len());
        let first = *self.skins.entry(skin.index()).or_insert(next);
        if first == next {
            let mut binds =
                skin.reader(|buffer| file.buffer(&buffer)).read_inverse_bind_matrices().into_iter().flatten();
            for joint in skin.joints() {
                self.add_joint(&joint, binds.next().map_or(Mat4::IDENTITY, |bind| Mat4::from_cols_array_2d(&bind)))?;
            }
        }
        Ok(first)
    }

    fn add_mesh(&mut self, node: &gltf::Node<'a>) -> Result<(), String> {
        let (Some(mesh), file) = (node.mesh(), self.file) else { return Ok(()) };
        let rigid = Weights { joints: [self.add_joint(node, Mat4::IDENTITY)?; 4], weights: [1.0, 0.0, 0.0, 0.0] };
        let fault = |why: String| format!("mesh {}: {why}", mesh.index());
        for primitive in mesh.primitives() {
            if self.geometry.pieces.len() == MAX_PIECES {
                return Err(format!("it has over {MAX_PIECES} primitives"));
            }
            self.count(primitive.attributes().map(|(_, accessor)| accessor).chain(primitive.indices()))?;
            let Some(triangles) = triangles(file, &primitive) else { continue };
            let sources = self.geometry.append(&triangles).map_err(fault)?;
            let reader = primitive.reader(|buffer| file.buffer(&buffer));
            let mut skinned = Vec::new();
            if let (Some(skin), Some(joints), Some(weights)) =
                (node.skin(), reader.read_joints(0), reader.read_weights(0))
            {
                let (first, count) = (self.add_skin(&skin)? as u16, skin.joints().count());
                for (joints, weights) in joints.into_u16().zip(weights.into_f32()) {
                    if let Some(joint) = joints.into_iter().find(|&joint| usize::from(joint) >= count) {
                        return Err(fault(format!("its skin has {count} joints, and a vertex uses joint {joint}")));
                    }
                    let weights = weights.map(|weight| bound(weight, 0.0, 1.0));
                    let total = weights.iter().sum::<f32>().max(1e-6);
                    skinned.push(Weights {
                        joints: joints.map(|joint| first + joint),
                        weights: weights.map(|weight| weight / total),
                    });
                }
            }
            self.geometry.weights.extend(sources.iter().map(|&source| skinned.get(source as usize).unwrap_or(&rigid)));
            let material = primitive.material();
            let finish = material.index().map(|_| self.finish(&material)).transpose()?;
            self.geometry.end_piece(finish);
        }
        Ok(())
    }

    fn finish(&mut self, material: &gltf::Material) -> Result<Finish, String> {
        let pbr = material.pbr_metallic_roughness();
        let plain = [pbr.base_color_texture(), pbr.metallic_roughness_texture(), material.emissive_texture()];
        let textures = plain.map(|info| info.map(|info| info.texture()));
        let mut maps = [const { None }; 4];
        for (map, texture) in
            maps.iter_mut().zip(textures.into_iter().chain([material.normal_texture().map(|info| info.texture())]))
        {
            *map = texture.map(|texture| self.file.image(&texture.source(), &mut self.images)).transpose()?;
        }
        Ok(Finish {
            color: pbr.base_color_factor().into(),
            emissive: Vec3::from(material.emissive_factor()) * material.emissive_strength().unwrap_or(1.0),
            metal: pbr.metallic_factor(),
            roughness: pbr.roughness_factor(),
            maps,
            transparent: material.alpha_mode() == AlphaMode::Blend,
            cutoff: (material.alpha_mode() == AlphaMode::Mask).then(|| material.alpha_cutoff().unwrap_or(0.5)),
            two_sided: material.double_sided(),
        })
    }

    fn measure_joints(&mut self) {
        let mut moved = vec![Vec::new(); self.rig.joints.len()];
        for (vertex, Weights { joints, weights }) in self.geometry.vertices.iter().zip(&self.geometry.weights) {
            for (joint, _) in joints.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
                moved[usize::from(*joint)].push(Sphere::point(vertex.position));
            }
        }
        for (joint, points) in self.rig.joints.iter_mut().zip(moved).filter(|(_, points)| !points.is_empty()) {
            joint.reach = Some(Sphere::around(points.iter().copied()));
        }
    }

    fn add_clip(&mut self, animation: &gltf::Animation<'a>) -> Result<(), String> {
        use animation::{Interpolation, util::ReadOutputs};
        let name = animation.name().map_or_else(|| animation.index().to_string(), str::to_owned);
        let (file, mut channels) = (self.file, Vec::new());
        for channel in animation.channels().take(3 * self.rig.nodes.len()) {
            let (reader, sampler) = (channel.reader(|buffer| file.buffer(&buffer)), channel.sampler());
            self.count([sampler.input(), sampler.output()])?;
            let (property, values): (_, Vec<Vec4>) = match reader.read_outputs() {
                Some(ReadOutputs::Translations(values)) => (Property::Translation, values.map(widen).collect()),
                Some(ReadOutputs::Rotations(values)) => {
                    (Property::Rotation, values.into_f32().map(Vec4::from).collect())
                }
                Some(ReadOutputs::Scales(values)) => (Property::Scale, values.map(widen).collect()),
                Some(ReadOutputs::MorphTargetWeights(_)) | None => continue,
            };
            let (easing, values_per_key) = match sampler.interpolation() {
                Interpolation::Step => (Easing::Step, 1),
                Interpolation::Linear => (Easing::Linear, 1),
                Interpolation::CubicSpline => (Easing::Cubic, 3),
            };
            let times = Vec::from_iter(reader.read_inputs().into_iter().flatten());
            if times.is_empty() || values.len() != times.len() * values_per_key {
                return Err(format!("the animation {name:?} has {} times and {} values", times.len(), values.len()));
            }
            if !times.is_sorted() || !times.iter().all(|time| time.is_finite()) {
                return Err(format!("the times of the animation {name:?} are not in order"));
            }
            channels.push(Channel {
                node: self.places[&channel.target().node().index()],
                property,
                easing,
                times,
                values,
            });
        }
        let seconds = channels.iter().flat_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        self.rig.clips.push(Clip { name, seconds, channels });
        Ok(())
    }
}

fn widen(vector: [f32; 3]) -> Vec4 {
    Vec3::from(vector).extend(0.0)
}

/// None for points and lines.
fn triangles(file: &File, primitive: &gltf::Primitive) -> Option<Triangles> {
    let reader = primitive.reader(|buffer| file.buffer(&buffer));
    let positions = Vec::from_iter(reader.read_positions()?.map(Vec3::from));
    let order: Vec<u32> =
        reader.read_indices().map_or_else(|| (0..positions.len() as u32).collect(), |read| read.into_u32().collect());
    let indices = match primitive.mode() {
        Mode::Triangles => order,
        Mode::TriangleStrip => (2..order.len())
            .flat_map(|last| [last - 2, last - 1 + last % 2, last - last % 2])
            .map(|place| order[place])
            .collect(),
        Mode::TriangleFan => (2..order.len()).flat_map(|last| [0, last - 1, last]).map(|place| order[place]).collect(),
        _ => return None,
    };
    let srgb = |[red, green, blue, alpha]: [f32; 4]| {
        Color(egui::Rgba::from_rgb(red, green, blue).to_srgba_unmultiplied()).fade(alpha)
    };
    (!indices.is_empty()).then(|| Triangles {
        positions,
        normals: reader.read_normals().into_iter().flatten().map(Vec3::from).collect(),
        uvs: reader.read_tex_coords(0).into_iter().flat_map(|uvs| uvs.into_f32()).collect(),
        colors: reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32()).map(srgb).collect(),
        indices,
    })
}
