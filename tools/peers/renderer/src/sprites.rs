//! The sprites, with one image so that they batch.

use crate::{
    Index, Tick,
    crowds::{COUNT, SIZE, sprites::*},
};
use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    core_pipeline::tonemapping::Tonemapping,
    light::LightPlugin,
    pbr::PbrPlugin,
    post_process::PostProcessPlugin,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite_render::AlphaMode2d,
};

#[derive(Clone, Copy)]
pub enum Way {
    /// A `Sprite` each.
    Stock,
    /// The same, with no culling.
    Unculled,
    /// Unculled meshes that are cut out and not blended, which need no sorting.
    Masked,
}

/// The app, and its camera.
pub fn app(way: Way) -> (App, Entity) {
    let plugins = crate::plugins().set(ImagePlugin::default_nearest());
    let mut app = crate::start(plugins.disable::<PbrPlugin>().disable::<LightPlugin>().disable::<PostProcessPlugin>());
    app.insert_resource(StaticTransformOptimizations::Disabled).add_systems(Update, fly);
    let world = app.world_mut();

    let image = world.add_asset::<Image>(Image::new(
        Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        TextureDimension::D2,
        texels(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ));
    let quad = world.add_asset::<Mesh>(Rectangle::from_length(SIDE as f32));
    let cutout = ColorMaterial { texture: Some(image.clone()), alpha_mode: AlphaMode2d::Mask(0.5), ..default() };
    let cutout = world.add_asset::<ColorMaterial>(cutout);
    for index in 0..COUNT {
        let mut ship = world.spawn((Index(index), Transform::from_xyz(0.0, 0.0, index as f32 * 0.05)));
        match way {
            Way::Stock => ship.insert(Sprite::from_image(image.clone())),
            Way::Unculled => ship.insert((Sprite::from_image(image.clone()), NoFrustumCulling)),
            Way::Masked => ship.insert((Mesh2d(quad.clone()), MeshMaterial2d(cutout.clone()), NoFrustumCulling)),
        };
    }
    let camera = world.spawn((Camera2d, Tonemapping::None)).id();
    (app, camera)
}

/// Bevy places a sprite by its middle, from the picture's, with y up.
fn fly(tick: Res<Tick>, mut ships: Query<(&Index, &mut Transform)>) {
    let [left, top] = SIZE.map(|side| (side - SIDE) as f32 / 2.0);
    ships.iter_mut().for_each(|(index, mut transform)| {
        let [x, y] = corner(index.0, tick.0);
        (transform.translation.x, transform.translation.y) = (x - left, top - y);
    });
}
