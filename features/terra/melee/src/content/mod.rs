//! The tables of `content/melee`.

mod limits;

use keel_contracts::{
    content::Rows,
    glam::Vec3,
    prelude::*,
    topics::{
        scene::{Burst, Color, Material, Mesh},
        sound::Sound,
    },
};
use std::collections::BTreeMap;
use terra_contracts::{
    Channel, Gesture, ItemKind, Knob, Seat, Tunable, Tuning,
    mesh::{self, Authored, Domain, MELEE_SLOTS, Role, socket},
};

/// The five sockets of every melee weapon, in the order that they attach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Slot {
    #[default]
    Head,
    Guard,
    Haft,
    Pommel,
    Core,
}

impl Slot {
    pub const ALL: [Self; 5] = [Self::Head, Self::Guard, Self::Haft, Self::Pommel, Self::Core];

    pub fn socket(self) -> String {
        socket(Domain::Weapon, MELEE_SLOTS[self as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Grip {
    Wrist,
    OneHand,
    TwoHands,
}

impl Grip {
    pub fn kind(self) -> ItemKind {
        if self == Self::Wrist { ItemKind::Wrist } else { ItemKind::Melee }
    }

    pub fn label(self) -> &'static str {
        ["Wrist melee", "One-handed melee", "Two-handed melee"][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub name: String,
    pub grip: Grip,
    #[serde(default)]
    pub starter: Option<Seat>,
    /// Whether it is part of a monster's body, with no meshes and no parts.
    #[serde(default)]
    pub natural: bool,
    pub damage: f32,
    pub attack_rating: f32,
    pub swing_seconds: f32,
    /// The shares of a swing between which it can connect.
    pub window: (f32, f32),
    pub lunge_m: f32,
    pub reach_m: f32,
    /// How far to each side a cut reaches.
    pub sweep_m: f32,
    /// The most bodies that one swing can strike.
    pub cleave: u8,
    pub knockback_mps: f32,
    pub stagger_seconds: f32,
    pub draw_seconds: f32,
    #[serde(default)]
    pub burden: f32,
    /// The gestures of swings that follow one another.
    pub chain: Vec<Gesture>,
}

/// How a family looks and sounds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// Where each socket is from the grip, and the mesh on it.
    #[serde(default)]
    pub sockets: BTreeMap<Slot, (Vec3, Mesh)>,
    /// The part that takes a decal, and the middle and the size of the box that it fills there, from flank to flank.
    pub decal: Option<(Slot, Vec3, Vec3)>,
    /// How far from the grip its edge starts and ends.
    pub edge_m: (f32, f32),
    /// The colour of its trail and core, unless the core has a channel.
    pub color: Color,
    pub trail_width_m: f32,
    pub swing: Sound,
    pub impact: Sound,
}

/// What goes on a socket of any family. Numbers are factors, but for `guard_points`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fitting {
    pub name: String,
    pub slot: Slot,
    /// Whether it is the one that every weapon comes with.
    pub stock: bool,
    /// From 1 to 5. It is a finish, and changes nothing else.
    pub corp: u8,
    /// Which of its corp's five it is, from 1.
    pub variant: u8,
    pub damage: f32,
    pub attack_rating: f32,
    pub speed: f32,
    pub knockback: f32,
    /// Damage that is turned away during each swing.
    pub guard_points: f32,
    /// The share of damage that becomes an energy channel.
    pub bias: Option<(Channel, f32)>,
    pub scale: Vec3,
}

impl Default for Fitting {
    fn default() -> Self {
        let (name, slot, stock, guard_points, bias) = Default::default();
        let [damage, attack_rating, speed, knockback] = [1.0; 4];
        let (corp, variant, scale) = (1, 1, Vec3::ONE);
        Self { name, slot, stock, corp, variant, damage, attack_rating, speed, knockback, guard_points, bias, scale }
    }
}

impl Fitting {
    /// What its mesh is called on one family. An underscore would split the family's word.
    pub fn mesh_name(&self, family: &str) -> String {
        let (slot, host) = (MELEE_SLOTS[self.slot as usize], family.replace(['-', '_'], ""));
        mesh::name(Domain::Weapon, Role::Module, slot, &host, self.corp, Authored::Kit(self.variant))
    }
}

/// How a monster's swing is drawn out, so that a player can see it coming.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindUp {
    /// A factor on the swing's time.
    pub slowness: f32,
    /// In place of the family's.
    pub window: (f32, f32),
    /// A factor on its walking speed, until the window closes.
    pub pace: f32,
    pub color: Color,
    pub sound: Sound,
}

/// Factors on every family.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feel {
    pub damage: f32,
    pub speed: f32,
    pub lunge: f32,
    pub reach: f32,
    /// The share of a swing after which the other of two weapons may start.
    pub dual_share: f32,
}

impl Tunable for Feel {
    fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![
            Knob::new("melee.damage", "Damage factor", 0.1..=4.0, &mut self.damage),
            Knob::new("melee.speed", "Swing speed factor", 0.25..=2.0, &mut self.speed),
            Knob::new("melee.lunge", "Lunge factor", 0.0..=3.0, &mut self.lunge),
            Knob::new("melee.reach", "Reach factor", 0.5..=3.0, &mut self.reach),
            Knob::new("melee.dual_share", "Wait between dual strikes", 0.65..=1.0, &mut self.dual_share),
        ]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub feel: Feel,
    /// How long a press waits for the swing before it to end.
    pub buffer_seconds: f32,
    /// How long after a swing the next still continues its chain.
    pub chain_seconds: f32,
    /// How far short of a body in its way a lunge stops.
    pub standoff_m: f32,
    /// A thrust's reach and sweep, as factors on a cut's.
    pub thrust: (f32, f32),
    /// What every family must take to kill: a grunt in one blow, and an elite in two or three.
    pub grunt_points: f32,
    pub elite_points: f32,
    pub wind_up: WindUp,
    /// The finish of each corp.
    pub corps: [Color; 5],
    pub steel: Material,
    pub sparks: Burst,
}

pub struct Armory {
    pub families: Rows<Family>,
    pub looks: Rows<Look>,
    pub parts: Rows<Fitting>,
    /// Meshes that take the place of a look's, by [name](Fitting::mesh_name).
    pub models: Rows<Mesh>,
    pub rules: Rules,
}

impl Armory {
    pub fn feel(&self, tuning: Option<Tuning>) -> Feel {
        tuning.unwrap_or_default().apply(&self.rules.feel)
    }
}
