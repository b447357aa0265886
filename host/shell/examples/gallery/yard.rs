//! A 3D scene with one of everything in it.

use crate::fake::Stage;
use keel_contracts::{
    TICK_SECONDS,
    glam::{Quat, Vec3, vec3},
    topics::scene::*,
};

const STEEL: Color = Color::hex(0x66707e);
const CYAN: Color = Color::hex(0x30d8ff);
const AMBER: Color = Color::hex(0xffa028);

pub fn floor() -> Batch {
    let material = Material::new(Color::hex(0x49525e), 0.2, 0.55).pattern(Pattern::Panels { size_m: 2.0 });
    Batch::one(&Part::plane([400.0; 2]).into(), Instance::default()).material(material).shadows(false)
}

pub fn show(tick: u64, stage: &mut Stage) {
    let seconds = tick as f32 * TICK_SECONDS;
    stage.show(Camera::new(vec3(0.0, 1.8, 7.0), 0.1 * (0.3 * seconds).sin(), -0.05));
    stage.show(Grab);
    stage.show(dusk());
    stage.show(floor());
    skyline(stage);
    solids(seconds, stage);
    fireworks(tick, stage);
    let tool = Mesh::parts([
        Part::bevelled(vec3(0.05, 0.07, 0.36), 0.01).color(STEEL),
        Part::cylinder(0.012, 0.2).turn_deg(Vec3::X * 90.0).at(Vec3::Z * -0.25).color(STEEL),
        Part::cuboid(vec3(0.004, 0.008, 0.2)).at(vec3(0.025, 0.01, 0.0)).color(CYAN).glow(3.0).mirrored(),
    ]);
    let metal = Material::new(Color::WHITE, 0.7, 0.35);
    stage.show(Batch::one(&tool, Instance::at(vec3(0.18, -0.16, -0.45))).material(metal).first_person());
}

fn dusk() -> Environment {
    let horizon = Color::hex(0x4c6884);
    Environment {
        sun: Sun { toward: vec3(-0.7, 0.35, -0.8), color: Color::hex(0xffd0a0), intensity: 2.0, ..Sun::default() },
        sky: Sky { zenith: Color::hex(0x081226), horizon, stars: 1.0, ..Sky::default() },
        fog: Fog { color: horizon, half_m: 70.0, height_m: 30.0 },
        ..Environment::default()
    }
}

fn skyline(stage: &mut Stage) {
    let towers = (0..400).map(|index| {
        let (column, row, height) = ((index % 20) as f32 - 9.5, (index / 20) as f32, 1.0 + (index * 37 % 11) as f32);
        Instance::at(vec3(column * 7.0, height / 2.0, -22.0 - row * 7.0)).scale(vec3(4.0, height, 4.0))
    });
    let grid = Pattern::Grid { size_m: 2.0, color: CYAN, glow: 2.0 };
    stage.show(
        Batch::new(&Part::default().into(), towers)
            .material(Material::new(Color::hex(0x39424e), 0.3, 0.5).pattern(grid)),
    );
}

fn solids(seconds: f32, stage: &mut Stage) {
    let parts = [
        Part::cuboid(Vec3::splat(0.9)).taper([0.5; 2]),
        Part::bevelled(Vec3::splat(0.9), 0.12),
        Part::wedge(Vec3::splat(0.9)),
        Part::cylinder(0.45, 0.9).sides(6),
        Part::sphere(0.5).sides(32),
        Part::capsule(0.3, 1.1).sides(20),
        Part::cone(0.45, 1.0).sides(20),
        Part::torus(0.4, 0.13).sides(24).turn_deg(Vec3::X * 70.0),
        Part::lathe([[0.0, -0.5], [0.35, -0.5], [0.1, -0.3], [0.1, 0.0], [0.4, 0.5], [0.0, 0.5]]).sides(20),
        Part::extrusion([[0.0, 0.5], [-0.5, -0.5], [0.0, -0.2], [0.5, -0.5]], 0.25),
    ];
    for (index, part) in parts.into_iter().enumerate() {
        let place =
            |z| Instance::new(vec3(index as f32 * 1.4 - 6.3, 0.55, z), Quat::from_rotation_y(0.5 + 0.4 * seconds));
        let (mesh, roughness) = (Mesh::from(part), 0.25 + 0.05 * (index % 4) as f32);
        stage.show(Batch::one(&mesh, place(0.0)).material(Material::new(AMBER, (index % 2) as f32, roughness)));
        stage.show(Batch::one(
            &mesh,
            place(-4.0).tint(STEEL.mix(Color::WHITE, 0.6).fade(1.0 - 0.5 * (index % 2) as f32)),
        ));
    }
    let ring = Mesh::from(Part::torus(1.2, 0.05).sides(40).turn_deg(Vec3::X * 90.0));
    stage.show(Batch::one(&ring, Instance::at(vec3(3.0, 3.0, -6.0))).material(Material::additive(CYAN, 2.0)));
    stage.show(Light::new(vec3(3.0, 1.0, 1.5), CYAN, 5.0, 5.0));
    stage.show(Light::new(vec3(-2.5, 1.0, 2.0), AMBER, 5.0, 5.0));
}

fn fireworks(tick: u64, stage: &mut Stage) {
    let sparks =
        Burst::new(120, AMBER).toward(Vec3::Y, 0.5).speed_mps([3.0, 6.0]).seconds([0.5, 1.0]).gravity_mps2(9.8);
    stage.show(sparks.at(vec3(-2.5, 0.0, 2.0)).size_m([0.04, 0.02]).streak_seconds(0.03).glow(6.0).held());
    let smoke = Burst::new(14, Color::hex(0x202428)).toward(Vec3::Y, 0.3).speed_mps([1.0, 2.0]).seconds([1.5, 2.5]);
    stage.show(smoke.at(vec3(-1.0, 1.0, -4.0)).size_m([0.6, 2.2]).glow(0.0).blend(Blend::Transparent).held());
    stage.show(Trail::new(
        (0..30).map(|step| step as f32 / 5.0).map(|x| vec3(x - 6.0, 2.8 + 0.4 * (2.0 * x).sin(), -3.0)),
        0.12,
        CYAN,
    ));
    for (index, mark) in [Mark::Soft, Mark::Disc, Mark::Ring, Mark::Square, Mark::Star].into_iter().enumerate() {
        stage.show(Decal::new(vec3(index as f32 * 0.8 - 2.2, 0.0, 3.6), Vec3::Y, 0.6, CYAN).mark(mark).glow(0.5));
    }
    if tick.is_multiple_of(60) {
        stage.show(Decal::new(vec3(0.0, 0.0, 2.2), Vec3::Y, 1.2, AMBER).mark(Mark::Scorch).glow(6.0).lasting(1.0));
        stage.show(Trail::beam(vec3(0.3, 1.5, 6.0), vec3(0.0, 0.0, 2.2), 0.03, AMBER).lasting(0.5));
    }
}
