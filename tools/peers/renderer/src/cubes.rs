//! The lit cubes, with one mesh and one material so that they batch, and the effects of Keel's `Medium` quality.

use crate::{
    Index, Tick,
    crowds::{COUNT, cubes::*},
};
use bevy::{
    camera::{
        Exposure,
        visibility::{NoCpuCulling, NoFrustumCulling},
    },
    core_pipeline::tonemapping::Tonemapping,
    light::{
        CascadeShadowConfigBuilder, DirectionalLightShadowMap, ShadowFilteringMethod,
        cluster::{ClusterConfig, GlobalClusterSettings},
    },
    pbr::PbrPlugin,
    post_process::bloom::Bloom,
    prelude::*,
    render::view::NoIndirectDrawing,
    sprite::SpritePlugin,
    sprite_render::SpriteRenderPlugin,
};
use std::f32::consts::PI;

/// What Khronos's tone map takes from every colour, and Keel's does not.
const TOE: f32 = 0.04;
/// The share of ambient light that matt white gives back in Bevy. In Keel it is all.
const AMBIENT_SHARE: f32 = 0.452;

/// All preprocess on the GPU. Without that, Bevy is no quicker, and its picture is black on software Vulkan.
#[derive(Clone, Copy)]
pub enum Way {
    /// Culled on the CPU, and prepared for indirect draws on the GPU.
    Stock,
    /// The CPU leaves all culling to the GPU.
    GpuCulled,
    /// No culling, and no indirect draws.
    Direct,
}

/// The app, and its camera.
pub fn app(way: Way) -> (App, Entity) {
    let pbr = PbrPlugin { add_default_deferred_lighting_plugin: false, ..default() };
    let mut app = crate::start(crate::plugins().set(pbr).disable::<SpritePlugin>().disable::<SpriteRenderPlugin>());
    app.insert_resource(GlobalAmbientLight { brightness: AMBIENT / AMBIENT_SHARE, ..default() })
        .insert_resource(DirectionalLightShadowMap { size: 2048 })
        .insert_resource(StaticTransformOptimizations::Disabled)
        .add_systems(Update, roll);
    let world = app.world_mut();
    // There is no lamp to cluster.
    world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;

    let mesh = world.add_asset::<Mesh>(Cuboid::from_length(SIDE_M));
    let material = world.add_asset::<StandardMaterial>(StandardMaterial {
        base_color: Color::srgb_u8(COLOR[0], COLOR[1], COLOR[2]),
        emissive: LinearRgba::rgb(TOE, TOE, TOE),
        perceptual_roughness: ROUGHNESS,
        ..default()
    });
    for index in 0..COUNT {
        let mut cube = world.spawn((Index(index), Mesh3d(mesh.clone()), MeshMaterial3d(material.clone())));
        match way {
            Way::Stock => {}
            Way::GpuCulled => _ = cube.insert(NoCpuCulling),
            Way::Direct => _ = cube.insert(NoFrustumCulling),
        }
    }
    world.spawn((
        DirectionalLight { illuminance: SUN * PI, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: SHADOW_M, ..default() }.build(),
        Transform::IDENTITY.looking_to(-Vec3::from(TOWARD_SUN), Vec3::Y),
    ));

    let mut camera = world.spawn((
        Camera3d::default(),
        Projection::from(PerspectiveProjection { fov: FOV_RAD, ..default() }),
        Transform::from_translation(EYE.into()).with_rotation(Quat::from_rotation_x(PITCH_RAD)),
        // This leaves light as it is given.
        Exposure { ev100: -f32::log2(1.2) },
        Tonemapping::KhronosPbrNeutral,
        // Five levels, as Keel has at this size.
        Bloom { max_mip_dimension: 64, ..Bloom::OLD_SCHOOL },
        ShadowFilteringMethod::Hardware2x2,
        ClusterConfig::None,
    ));
    match way {
        Way::Stock => {}
        Way::GpuCulled => _ = camera.insert(NoCpuCulling),
        Way::Direct => _ = camera.insert(NoIndirectDrawing),
    }
    let camera = camera.id();
    (app, camera)
}

fn roll(tick: Res<Tick>, mut cubes: Query<(&Index, &mut Transform)>) {
    cubes.iter_mut().for_each(|(index, mut transform)| {
        let (at, turn_rad) = pose(index.0, tick.0);
        (transform.translation, transform.rotation) = (at.into(), Quat::from_rotation_y(turn_rad));
    });
}
