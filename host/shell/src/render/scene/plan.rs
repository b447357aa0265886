//! Culls and sorts a scene into lists of draw calls. It needs no GPU.

use super::{
    pipelines::{Job, Look},
    sprites::{self, Corner},
    uniforms::Slot,
    view::View,
};
use crate::scene::{Geometry, Group, Image, Piece, Program, Scene, Sphere};
use keel_contracts::{
    glam::{Mat4, Quat, Vec3, Vec3A, Vec4},
    topics::scene::{Blend, Instance, Layer, Pattern},
};
use std::{ops::Range, rc::Rc};

/// What is past these in one frame is not drawn.
const MAX_TRIANGLES: usize = 20_000_000;
const MAX_DRAWS: usize = 16_384;
/// Up to this many solid instances are drawn from the nearest, which saves shading what they hide.
const MAX_SORTED: usize = 1024;
/// The mask is drawn this much nearer than its surface, so that the surface does not hide it.
const MASK_BIAS: f32 = 1.003;

pub type Maps = [Option<Rc<Image>>; 4];

#[derive(Clone)]
pub struct Draw {
    pub job: Job,
    pub program: Option<Rc<Program>>,
    pub maps: Maps,
    /// A mesh and a range of the plan's instances. With none, it draws the plan's sprites.
    pub mesh: Option<(Rc<Geometry>, Range<u32>)>,
    /// Indices of a mesh, or else vertices.
    pub corners: Range<u32>,
    pub slot: u32,
    /// Its share of the depth buffer.
    pub depths: [f32; 2],
    /// It is sorted by this.
    pub distance_m: f32,
}

#[derive(Default)]
pub struct Plan {
    pub instances: Vec<Instance>,
    pub joints: Vec<[f32; 16]>,
    pub sprites: Vec<Corner>,
    pub slots: Vec<Slot>,
    pub shadows: Vec<Draw>,
    /// From front to back, and then the sky.
    pub solids: Vec<Draw>,
    /// All that can be seen through, from back to front.
    pub veils: Vec<Draw>,
    pub masks: Vec<Draw>,
    /// Each with its slot.
    pub effects: Vec<(Rc<Program>, u32)>,
    /// A group's instances that are not simply seen and solid, by [`Pile`].
    piles: [Vec<Instance>; 4],
    triangles_left: usize,
}

#[derive(Clone, Copy)]
enum Pile {
    /// Out of sight, but its shadow may not be.
    Caster,
    Faded,
    Masked,
    MaskedThroughWalls,
}

impl Plan {
    pub fn make(&mut self, scene: &Scene, view: &View) {
        [&mut self.shadows, &mut self.solids, &mut self.veils, &mut self.masks].into_iter().for_each(Vec::clear);
        self.instances.clear();
        self.joints.clear();
        self.sprites.clear();
        self.slots.clear();
        self.triangles_left = MAX_TRIANGLES;

        let sky = self.flat(Job::Sky, view, Layer::World, 0..3);
        scene.groups.iter().for_each(|group| self.add_group(group, view, !scene.effects.is_empty()));
        self.solids.sort_by(|a, b| b.depths[0].total_cmp(&a.depths[0]).then(a.distance_m.total_cmp(&b.distance_m)));
        self.solids.push(sky);
        for (texture, corners) in sprites::decals(scene, view, &mut self.sprites) {
            let draw = self.flat(Job::Decals { textured: texture.is_some() }, view, Layer::World, corners);
            self.veils.push(Draw { maps: [texture, None, None, None], distance_m: f32::INFINITY, ..draw });
        }
        for layer in [Layer::World, Layer::FirstPerson] {
            let corners = sprites::floating(scene, view, layer, &mut self.sprites);
            if !corners.is_empty() {
                let draw = self.flat(Job::Sprites, view, layer, corners);
                self.veils.push(draw);
            }
        }
        self.veils.sort_by(|a, b| a.depths[0].total_cmp(&b.depths[0]).then(b.distance_m.total_cmp(&a.distance_m)));
        let effects = scene.effects.iter();
        self.effects = effects
            .map(|(program, params)| (program.clone(), self.slot(Slot::new(Mat4::ZERO, 0).with_params(params))))
            .collect();
    }

    fn slot(&mut self, slot: Slot) -> u32 {
        self.slots.push(slot);
        self.slots.len() as u32 - 1
    }

    /// A draw that has no mesh.
    fn flat(&mut self, job: Job, view: &View, layer: Layer, corners: Range<u32>) -> Draw {
        let (slot, depths) = (self.slot(Slot::new(view.frustum(layer).to_clip, 0)), View::depths(layer));
        Draw { job, program: None, maps: Maps::default(), mesh: None, corners, slot, depths, distance_m: -1.0 }
    }

    fn add_group(&mut self, group: &Group, view: &View, wants_masks: bool) {
        let (geometry, layer, first) = (&group.geometry, group.layer, self.instances.len());
        let is_solid = group.material.blend == Blend::Opaque;
        let shadow = view.shadow.as_ref().map(|(frustum, _)| frustum);
        let shadow = shadow.filter(|_| group.shadows && is_solid && layer == Layer::World);
        let (distance_m, mirrored) = self.cull(group, view, shadow.is_some(), wants_masks);
        let count = self.instances.len() - first + self.piles.iter().map(Vec::len).sum::<usize>();
        let fits = self.slots.len() < MAX_DRAWS
            && crate::bounds::spend(&mut self.triangles_left, count * geometry.indices.len() / 3);
        if count == 0 || !fits {
            return self.instances.truncate(first);
        }

        let distance = |instance: &Instance| Vec3::from(instance.at).distance_squared(view.camera.at).to_bits();
        if self.instances.len() - first <= MAX_SORTED {
            self.instances[first..].sort_unstable_by_key(distance);
        }
        if group.material.blend != Blend::Additive {
            self.piles[Pile::Faded as usize].sort_unstable_by_key(|instance| std::cmp::Reverse(distance(instance)));
        }
        let solid = first as u32..self.instances.len() as u32;
        let [casters, faded, masked, through_walls] = self.piles.each_ref().map(|pile| {
            self.instances.extend_from_slice(pile);
            (self.instances.len() - pile.len()) as u32..self.instances.len() as u32
        });
        let first_joint = self.joints.len() as u32;
        self.joints.extend(group.palette.iter().map(Mat4::to_cols_array));

        let (to_clip, skinned) = (view.frustum(layer).to_clip, !geometry.weights.is_empty());
        let draw = |job, slot, corners: &Range<u32>, instances: &Range<u32>| {
            let (mesh, corners, depths) =
                (Some((geometry.clone(), instances.clone())), corners.clone(), View::depths(layer));
            (!instances.is_empty()).then(|| Draw {
                job,
                program: None,
                maps: Maps::default(),
                mesh,
                corners,
                slot,
                depths,
                distance_m,
            })
        };
        let shadow_slot = shadow.map(|frustum| self.slot(Slot::new(frustum.to_clip, first_joint)));
        for Piece { indices, finish } in &geometry.pieces {
            let finish = finish.as_ref();
            let slot = self.slot(Slot::new(to_clip, first_joint).with_material(&group.material, finish));
            let mut maps = finish.map(|finish| finish.maps.clone()).unwrap_or_default();
            maps[0] = maps[0].take().or_else(|| group.texture.clone());
            let is_glass = finish.is_some_and(|finish| finish.transparent);
            for (instances, is_faded) in [(&solid, is_glass), (&faded, true)] {
                let blend = if is_solid && is_faded { Blend::Transparent } else { group.material.blend };
                let look = Look {
                    blend,
                    maps: if maps[1..].iter().any(Option::is_some) { 2 } else { maps[0].is_some().into() },
                    pattern: group.material.pattern != Pattern::Plain,
                    cutout: finish.is_some_and(|finish| finish.cutoff.is_some()),
                    two_sided: mirrored || blend == Blend::Additive || finish.is_some_and(|finish| finish.two_sided),
                };
                let lit = draw(Job::Lit { skinned, look }, slot, indices, instances);
                let list = if is_faded { &mut self.veils } else { &mut self.solids };
                list.extend(lit.map(|lit| Draw { program: group.program.clone(), maps: maps.clone(), ..lit }));
            }
            if let Some(slot) = shadow_slot.filter(|_| !is_glass) {
                let cast = draw(Job::Shadow { skinned }, slot, indices, &(solid.start..casters.end));
                self.shadows.extend(cast.map(|cast| Draw { depths: [0.0, 1.0], ..cast }));
            }
        }
        for (instances, through_walls) in
            [(masked, false), (through_walls, true)].into_iter().filter(|pile| !pile.0.is_empty())
        {
            let slot = self.slot(Slot::new(Mat4::from_diagonal(Vec4::ONE.with_z(MASK_BIAS)) * to_clip, first_joint));
            let whole = 0..geometry.indices.len() as u32;
            self.masks.extend(draw(Job::Mask { skinned, through_walls }, slot, &whole, &instances));
        }
    }

    /// Appends a group's solid instances that are in sight, and piles up the others that matter. It returns
    /// how far away the far side of the nearest is, and whether any is mirrored.
    fn cull(&mut self, group: &Group, view: &View, casts: bool, wants_masks: bool) -> (f32, bool) {
        let (frustum, eye, is_solid) =
            (view.frustum(group.layer), Vec3A::from(view.camera.at), group.material.blend == Blend::Opaque);
        let shadow = view.shadow.as_ref().filter(|_| casts);
        let (own_center, mut distance_m, mut mirrored) = (Vec3A::from(group.bounds.center), f32::MAX, false);
        self.piles.iter_mut().for_each(Vec::clear);
        self.instances.reserve(group.instances.len());
        let held = (group.layer == Layer::FirstPerson).then(|| {
            let hold = |instance: &Instance| Instance {
                at: view.place(group.layer, instance.at.into()).into(),
                rotation: (view.camera.rotation * Quat::from_array(instance.rotation)).into(),
                ..*instance
            };
            Vec::from_iter(group.instances.iter().map(hold))
        });
        // Most of what comes in crowds is modelled about its middle, which turning leaves where it is.
        let is_centred = own_center == Vec3A::ZERO;
        for instance in held.as_ref().unwrap_or(&group.instances) {
            let (rotation, scale) = (Vec4::from(instance.rotation), Vec3A::from(instance.scale));
            let mut center = Vec3A::from(instance.at);
            if !is_centred {
                center += Quat::from_vec4(rotation.normalize()) * (own_center * scale);
            }
            let sphere = Sphere { center: center.into(), radius: group.bounds.radius * scale.abs().max_element() };
            let far_side_m = center.distance(eye) + sphere.radius;
            if !((far_side_m + instance.glow + instance.data).is_finite() && rotation.length_squared().is_normal()) {
                continue;
            }
            let (opacity, is_seen) = (instance.tint[3], frustum.sees(sphere));
            if is_seen {
                distance_m = distance_m.min(far_side_m);
                mirrored |= scale.element_product() < 0.0;
                match opacity {
                    u8::MAX if is_solid => self.instances.push(*instance),
                    0 => {}
                    _ => self.piles[Pile::Faded as usize].push(*instance),
                }
                if wants_masks && instance.mask != [0; 4] {
                    let pile = if instance.through_walls == 0 { Pile::Masked } else { Pile::MaskedThroughWalls };
                    self.piles[pile as usize].push(*instance);
                }
            } else if opacity == u8::MAX && shadow.is_some_and(|(frustum, _)| frustum.sees(sphere)) {
                self.piles[Pile::Caster as usize].push(*instance);
            }
        }
        (distance_m, mirrored)
    }
}
