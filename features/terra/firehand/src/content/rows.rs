//! The rows that make a gun: Class, Receiver, Frame, and the packs of parts on its sockets.

use keel_contracts::{
    glam::Vec3,
    prelude::*,
    topics::{
        scene::{Color, Mesh},
        sound::Sound,
    },
};
use terra_contracts::{Ammo, Channel, MagFamily, OpticKind, Reticle, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Band {
    VeryLow,
    Low,
    Mid,
    MidHigh,
    High,
    VeryHigh,
}

impl Band {
    pub fn label(self) -> &'static str {
        ["Very Low", "Low", "Mid", "Mid-High", "High", "Very High"][self as usize]
    }

    pub fn of(self, values: [f32; 6]) -> f32 {
        values[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum FireMode {
    /// Fires while the trigger is held.
    FullAuto,
    /// One burst for each press.
    Burst,
    /// One round for each press.
    Semi,
    /// Fires once the trigger has been held for the charge time.
    Charge,
    /// Fires while held, and hits harder the longer it goes on.
    Beam,
    /// Draws while held, and looses on release.
    Draw,
    /// Works its action after each round, and goes on if the trigger is still held.
    Pump,
    /// One round for each press. A press before it is ready is forgotten.
    SingleShot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Cadence {
    /// Rounds a minute. For bursts, it is the average over whole bursts.
    Rpm(u32),
    ChargeMs(u32),
    DrawMs(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hold {
    OneHand,
    TwoHand,
    /// Cradled in both hands, with a counterweight for an optic.
    Handheld,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ShotType {
    Spread,
    Single,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Slot {
    Barrel,
    Mag,
    Optic,
    Counterweight,
    Stock,
    Brace,
    Grip,
    FrontGrip,
    Underlug,
}

impl Slot {
    /// Its word in the names of sockets and meshes.
    pub fn token(self) -> &'static str {
        ["barrel", "mag", "optic", "counterweight", "stock", "brace", "grip", "frontgrip", "underlug"][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    pub receivers: Vec<Reticle>,
    /// The colour of its flash and tracer.
    pub color: Color,
    pub tracer_m: f32,
    pub flash_m: f32,
    #[serde(default)]
    pub casings: bool,
    pub shot: Sound,
    pub spine: Mesh,
    /// The middle and the size of the box that a decal fills, from flank to flank.
    pub decal: Option<(Vec3, Vec3)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assist {
    pub magnetism: Band,
    pub stickiness: Band,
    pub rotation: Band,
    pub strafing: Band,
}

/// Where hip-fire falloff starts and ends, each at a RangeStat of 0 and of 100.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    pub start_m: (f32, f32),
    pub end_m: (f32, f32),
    /// The share of damage that is left beyond the end.
    pub floor: f32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Projectile {
    pub speed_mps: f32,
    pub gravity_mps2: f32,
    /// With none, it is an arrow.
    pub splash_m: f32,
    pub size_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Socket {
    pub slot: Slot,
    pub label: String,
    pub pack: String,
    pub at: Vec3,
    /// Whether its parts fit this Receiver alone, rather than its whole Class. A barrel's always do.
    #[serde(default)]
    pub keyed: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Receiver {
    pub name: String,
    pub class: String,
    pub kind: Reticle,
    pub mode: FireMode,
    /// The other fire mode that it lets a Frame choose.
    pub other_mode: Option<FireMode>,
    pub burst: Option<u32>,
    pub hold: Hold,
    pub assist: Assist,
    pub ammo: Ammo,
    #[serde(default)]
    pub channel: Channel,
    /// At Mid Impact, shared among a round's pellets or bolts.
    pub damage: f32,
    /// How many bolts share one round.
    pub bolts: Option<u32>,
    /// Whether a shot goes on through bodies.
    #[serde(default)]
    pub pierces: bool,
    pub projectile: Option<Projectile>,
    /// At a Mid magazine.
    pub magazine: u32,
    pub reserve_magazines: u32,
    pub reload_seconds: f32,
    /// The vent after a charge, or the nock after a draw.
    #[serde(default)]
    pub recover_seconds: f32,
    pub draw_seconds: f32,
    pub aim_seconds: f32,
    pub burden: f32,
    /// The half angle of the aimed cone, at first and in full bloom.
    pub cone_deg: (f32, f32),
    /// Added to it from the hip.
    pub hip_deg: f32,
    /// How many rounds bring it to full bloom.
    pub bloom_rounds: u32,
    pub recoil_deg: f32,
    pub zoom: f32,
    pub optics: Vec<OpticKind>,
    pub falloff: Curve,
    pub slug_falloff: Option<Curve>,
    /// Its sound, if not its Class's.
    pub shot: Option<Sound>,
    pub pitch: f32,
    pub sockets: Vec<Socket>,
    pub body: Mesh,
}

/// What a specialty Frame does besides firing.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Specialty {
    /// Damage fills a charge, which hip fire spends on healing allies.
    Support { damage_to_fill: f32, heals: u32, health: f32 },
    /// Plasma that goes through bodies and leaves them exposed.
    Disruption { exposed_seconds: f32 },
    /// Its bolts lie in a level line.
    LineBurst,
    /// Its blast runs on along the ground.
    Wave { length_m: f32, radius_m: f32 },
    /// Two grenades for one round.
    DoubleFire,
    /// Each blast leaves a burning pool.
    AreaDenial { seconds: f32, damage_per_second: f32 },
    /// It follows the enemy that was under the aim.
    Tracking { lock_deg: f32, turn_dps: f32 },
    /// It starts slower, and reaches its cadence as fire is sustained.
    SpinUp { from_rpm: u32 },
    /// Its cone tightens as fire is sustained.
    Sustained,
    /// Its recoil fades as fire is sustained.
    Rotor,
}

/// A gun of its own, outside the kits: it takes no parts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unique {
    pub name: String,
    pub model: Mesh,
    /// As [`Class::decal`].
    pub decal: Option<(Vec3, Vec3)>,
    pub muzzle: Vec3,
    pub shot: Sound,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GunFrame {
    pub class: String,
    pub receiver: Reticle,
    pub name: String,
    pub cadence: Cadence,
    pub mode: Option<FireMode>,
    pub burst: Option<u32>,
    /// Impact, magazine and range.
    pub bands: (Band, Band, Band),
    pub range_stat: f32,
    pub pattern: String,
    pub cone_deg: Option<(f32, f32)>,
    pub shot_type: Option<ShotType>,
    pub pellets: Option<u32>,
    pub pellet_spread_deg: Option<f32>,
    pub projectile: Option<Projectile>,
    pub specialty: Option<Specialty>,
    pub starter: Option<Seat>,
    pub unique: Option<Unique>,
}

/// All that a part may change. Those with no unit are shares, added to 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deltas {
    pub range_stat: f32,
    pub velocity: f32,
    pub pellet_spread_deg: f32,
    pub recoil: f32,
    pub kickback: f32,
    pub stability: f32,
    pub magazine: f32,
    pub reload: f32,
    pub aim_speed: f32,
    pub draw_speed: f32,
    /// To the cone down the sights.
    pub aimed_cone: f32,
    /// To what the hip, the air and a slide add to the cone.
    pub loose_cone: f32,
}

impl Deltas {
    pub fn values(&mut self) -> [&mut f32; 12] {
        [
            &mut self.range_stat,
            &mut self.pellet_spread_deg,
            &mut self.velocity,
            &mut self.recoil,
            &mut self.kickback,
            &mut self.stability,
            &mut self.magazine,
            &mut self.reload,
            &mut self.aim_speed,
            &mut self.draw_speed,
            &mut self.aimed_cone,
            &mut self.loose_cone,
        ]
    }

    pub fn plus(mut self, mut other: Self) -> Self {
        self.values().into_iter().zip(other.values()).for_each(|(sum, delta)| *sum += *delta);
        self
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Optic {
    pub kind: OpticKind,
    pub zoom_add: f32,
}

impl Optic {
    /// The least and the most that an optic of a kind adds to zoom.
    pub fn band(kind: OpticKind) -> (f32, f32) {
        match kind {
            OpticKind::Sight => (0.0, 0.3),
            OpticKind::ScopeShort => (0.4, 0.9),
            OpticKind::ScopeLong => (1.0, 5.0),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GunPart {
    pub name: String,
    /// From 1 to 5. It is a finish, and changes nothing else.
    pub corp: u8,
    #[serde(default)]
    pub deltas: Deltas,
    pub optic: Option<Optic>,
    pub family: Option<MagFamily>,
    /// How it stretches its pack's mesh.
    pub stretch: Option<Vec3>,
    /// A mesh in place of its pack's.
    pub mesh: Option<Mesh>,
}

/// The parts that a socket takes, and their mesh. The first is the one that a gun comes with.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// Its word in the names of meshes.
    pub host: String,
    pub parts: Vec<String>,
    pub family: Option<MagFamily>,
    /// From a barrel's socket to the muzzle.
    #[serde(default)]
    pub length_m: f32,
    /// Whether it turns as the gun fires.
    #[serde(default)]
    pub spins: bool,
    /// The two tips that a bowstring joins.
    pub string: Option<(Vec3, Vec3)>,
    #[serde(default)]
    pub mesh: Mesh,
}

impl Receiver {
    /// Whether a part of the socket's pack goes on this Receiver.
    pub fn takes(&self, socket: &Socket, part: &GunPart) -> bool {
        part.optic
            .map_or(socket.slot != Slot::Optic, |optic| socket.slot == Slot::Optic && self.optics.contains(&optic.kind))
    }
}
