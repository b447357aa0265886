//! How each kind of look is made. There is nothing here but colours, shapes and words.

use campaign_contracts::{Bone, Costume};
use keel_contracts::{
    glam::{Vec3, vec3},
    prelude::*,
    topics::{
        canvas::{Color, Point},
        scene::{Burst, Material, Mesh, Part, Shader, Shape},
    },
};
use market_contracts::{finery::Ornament, looks::Kind};
use std::collections::BTreeMap;

const FINISH_SHADER: &str = "wardrobe/finish.wgsl";
const SHEEN_SHADER: &str = "wardrobe/sheen.wgsl";
/// How far from its bone anything may reach, so that no look is cover to hide behind.
const REACH_M: f32 = 1.6;
const MAX_PARTICLES_A_SECOND: u32 = 120;
const MAX_PARTICLE_M: f32 = 0.3;
/// On the left breast. It is deep enough to stand clear of the heaviest plate, and to meet the lightest.
const EMBLEM_AT: Vec3 = vec3(-0.105, -0.065, -0.14);
const EMBLEM_SIZE_M: Vec3 = vec3(0.045, 0.045, 0.06);
/// Round a weapon's decal, so that it reads on any surface.
const BORDER: Color = Color::hex(0x0a1119);
const MAX_CHEVRONS: u8 = 5;

pub type Bones = BTreeMap<Bone, Vec<Part>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Recipe {
    Material(Finish),
    ArmorFx(Aura),
    BodyProp(Prop),
    /// The look's own name.
    Title,
    Emote(Sign),
    Livery(Finish),
    /// See [`Surround::flourishes`](market_contracts::finery::Surround::flourishes).
    Nameplate(Vec<Vec<Point>>),
    VisionChip,
    Wrap(Finish),
    Decal(Emblem),
    WeaponDecal(Emblem),
    /// The look's own name, between so many chevrons.
    Prestige {
        chevrons: u8,
    },
    Club(Club),
}

/// The pattern that a look's colour makes on its ground, in the order that `finish.wgsl` knows them.
#[derive(Clone, Copy, Deserialize)]
pub enum Weave {
    Pinstripes,
    Stripes,
    Veins,
    Waves,
    Facets,
    Flecks,
}

/// A surface. It is always opaque, so it hides nobody.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    pub ground: Color,
    pub weave: Weave,
    /// How often the pattern repeats.
    per_m: f32,
    #[serde(default)]
    pub glow: f32,
    metal: f32,
    roughness: f32,
}

/// How light lies on a surface. Each is a strength, from 0.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheen {
    pub even: f32,
    pub rim: f32,
    pub bands: f32,
    bands_per_m: f32,
    bands_a_second: f32,
    pub sparkle: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aura {
    pub sheen: Sheen,
    /// Shapes of light, in their own colours.
    #[serde(default)]
    pub lights: Bones,
    #[serde(default)]
    pub streams: Vec<(Bone, Burst)>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prop {
    pub solid: Bones,
    /// Shapes of light, in the look's colour.
    pub light: Bones,
    sheen: Sheen,
    pub streams: Vec<(Bone, Burst)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    /// See [`Gestured::path`](market_contracts::finery::Gestured::path).
    pub path: Vec<Vec3>,
    pub seconds: f32,
}

/// An outline from -1 to 1 each way, with y up.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Emblem(pub Vec<Point>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Club {
    pub tag: String,
    /// Of an account's clubs, the highest is its primary.
    pub rank: u8,
}

fn channels(color: Color) -> [f32; 3] {
    [0, 1, 2].map(|channel| f32::from(color.0[channel]) / 255.0)
}

impl Finish {
    pub fn material(&self, color: Color) -> Material {
        let numbers = [channels(self.ground), channels(color), [f32::from(self.weave as u8), self.per_m, self.glow]];
        Material::new(Color::WHITE, self.metal, self.roughness).shader(Shader::new(FINISH_SHADER, numbers.concat()))
    }
}

impl Sheen {
    pub fn material(self, color: Color) -> Material {
        let Self { even, rim, bands, bands_per_m, bands_a_second, sparkle } = self;
        let numbers = [channels(color), [even, rim, sparkle], [bands, bands_per_m, bands_a_second]];
        Material::additive(Color::WHITE, 0.0).shader(Shader::new(SHEEN_SHADER, numbers.concat()))
    }
}

impl Aura {
    pub fn ornament(&self) -> Ornament {
        let costume = Costume { material: Material::additive(Color::WHITE, 0.0), bones: self.lights.clone() };
        Ornament { costume, streams: self.streams.clone() }
    }
}

impl Prop {
    pub fn ornaments(&self, color: Color) -> [Ornament; 2] {
        let solid = Costume { material: Material::new(Color::WHITE, 0.25, 0.55), bones: self.solid.clone() };
        let light = Costume { material: self.sheen.material(color), bones: self.light.clone() };
        [Ornament { costume: solid, streams: Vec::new() }, Ornament { costume: light, streams: self.streams.clone() }]
    }
}

impl Sign {
    pub fn sparks(&self, color: Color) -> Burst {
        Burst::new(40, color).speed_mps([0.1, 0.6]).seconds([0.3, 0.7]).size_m([0.03, 0.005])
    }
}

impl Emblem {
    pub fn ornament(&self, color: Color) -> Ornament {
        let part = Part::extrusion(self.0.clone(), 1.0).scale(EMBLEM_SIZE_M).at(EMBLEM_AT).color(color).glow(0.5);
        let costume = Costume { material: Material::default(), bones: [(Bone::Chest, vec![part])].into() };
        Ornament { costume, streams: Vec::new() }
    }

    /// See [`Trappings::decal`](market_contracts::finery::Trappings::decal).
    pub fn inlay(&self, color: Color) -> Mesh {
        let layer =
            |half, depth| Part::extrusion(self.0.clone(), depth).scale(vec3(half, half, 1.0)).turn_deg(Vec3::Y * 90.0);
        Mesh::parts([layer(0.5, 0.97).color(BORDER), layer(0.41, 1.0).color(color).glow(0.8)])
    }
}

/// Half of a part's size along each axis, before it is scaled.
pub fn half_size(shape: &Shape) -> Vec3 {
    let furthest = |points: &[Point], axis: usize| points.iter().map(|it| it[axis].abs()).fold(0.0, f32::max);
    match *shape {
        Shape::Box { size } | Shape::Bevelled { size, .. } | Shape::Wedge { size } => size / 2.0,
        Shape::Cylinder { radius, height } | Shape::Cone { radius, height } | Shape::Capsule { radius, height } => {
            vec3(radius, height / 2.0, radius)
        }
        Shape::Sphere { radius } => Vec3::splat(radius),
        Shape::Torus { radius, tube } => vec3(radius + tube, tube, radius + tube),
        Shape::Lathe { ref profile } => vec3(furthest(profile, 0), furthest(profile, 1), furthest(profile, 0)),
        Shape::Extrusion { ref outline, depth } => vec3(furthest(outline, 0), furthest(outline, 1), depth / 2.0),
        Shape::Plane { size: [x, z] } => vec3(x, 0.0, z) / 2.0,
    }
}

/// What is wrong, and what to do.
type Flaw = (&'static str, String);

fn require(is_so: bool, problem: &'static str, help: impl Into<String>) -> Result<(), Flaw> {
    if is_so { Ok(()) } else { Err((problem, help.into())) }
}

fn check_reach(bones: &[&Bones], streams: &[(Bone, Burst)]) -> Result<(), Flaw> {
    let is_near = |part: &Part| {
        let taper = part.taper.map(|share| share.abs().max(1.0));
        part.at.length() + (half_size(&part.shape) * part.scale * vec3(taper[0], 1.0, taper[1])).length() <= REACH_M
    };
    let help = format!("keep it within {REACH_M} m of its bone");
    let mut parts = bones.iter().flat_map(|bones| bones.values().flatten());
    require(parts.all(is_near), "a part is large enough to hide behind, and looks have no bearing on play", help)?;
    let is_fine = streams.iter().all(|(_, burst)| burst.size_m.iter().all(|size| *size <= MAX_PARTICLE_M));
    let is_thin = streams.iter().map(|(_, it)| u64::from(it.count)).sum::<u64>() <= MAX_PARTICLES_A_SECOND.into();
    let help = format!("give it {MAX_PARTICLES_A_SECOND} particles a second at most, up to {MAX_PARTICLE_M} m wide");
    require(is_fine && is_thin, "its particles are thick enough to hide in, and looks have no bearing on play", help)
}

impl Recipe {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Material(_) => Kind::Material,
            Self::ArmorFx(_) => Kind::ArmorFx,
            Self::BodyProp(_) => Kind::BodyProp,
            Self::Title => Kind::Title,
            Self::Emote(_) => Kind::Emote,
            Self::Livery(_) => Kind::Livery,
            Self::Nameplate(_) => Kind::Nameplate,
            Self::VisionChip => Kind::VisionChip,
            Self::Wrap(_) => Kind::Wrap,
            Self::Decal(_) => Kind::Decal,
            Self::WeaponDecal(_) => Kind::WeaponDecal,
            Self::Prestige { .. } => Kind::Prestige,
            Self::Club(_) => Kind::Club,
        }
    }

    pub fn check(&self) -> Result<(), Flaw> {
        match self {
            Self::ArmorFx(aura) => check_reach(&[&aura.lights], &aura.streams),
            Self::BodyProp(prop) => check_reach(&[&prop.solid, &prop.light], &prop.streams),
            Self::Emote(Sign { path, seconds }) => require(
                !path.is_empty() && path.iter().all(|point| point.length() <= 1.0) && (0.5..=5.0).contains(seconds),
                "no arm could make this emote",
                "give it a `path` of points within 1 m, and 0.5 to 5 `seconds`",
            ),
            Self::Decal(Emblem(outline)) | Self::WeaponDecal(Emblem(outline)) => require(
                outline.len() >= 3 && outline.iter().flatten().all(|it| it.abs() <= 1.0),
                "the outline does not fit a decal",
                "give it three points or more, from -1 to 1 each way",
            ),
            Self::Prestige { chevrons } => require(
                (1..=MAX_CHEVRONS).contains(chevrons),
                "the chevrons do not fit a nameplate",
                format!("give it 1 to {MAX_CHEVRONS} `chevrons`"),
            ),
            Self::Club(club) => require(
                (1..=6).contains(&club.tag.chars().count()),
                "the tag is empty or too long",
                "give it 1 to 6 characters",
            ),
            _ => Ok(()),
        }
    }
}
